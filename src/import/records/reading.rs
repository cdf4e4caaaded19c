//! One way to read an input: applies a mapping to each record, and keeps what that says.

use super::entries::{Act, Entries, Figure, Form};
use super::failure;
use super::figures::{FigureReader, Written, end_after};
use super::mapping::{Binding, Mapping, Role};
use super::message::{Message, Said, is_server_error};
use super::name::innermost;
use super::record::{Field, Record, Selector, Shape};
use super::split::Splitter;
use super::totals::Sums;
use crate::import::builder::Builder;
use crate::import::text::timestamp::Timestamp;
use crate::import::text::words::{self, Sense};
use crate::model::bytes::{among, run};
use crate::model::decimal::{Decimal, Measure};
use crate::model::event::Kind;
use crate::model::fault::Fault;
use crate::model::span::Bond;
use crate::model::wording::quote;
use std::ops::Range;

/// Why a record is no event and no call.
pub enum Unread {
    /// It is some other kind of line.
    Other,
    Totals,
    Bad(String),
    /// This number's mark could be for decimals or for thousands.
    Mark(String),
    Fault(Fault),
}

/// What holds for an input under any mapping.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// A log has other lines among its events, and may be cut off. In a table, a row that is no call is a fault.
    pub is_log: bool,
    /// Whether a point could be a thousands mark.
    pub doubts_points: bool,
}

/// Where a record has what.
pub struct Understood(Said, Found);

/// For each role: the first of its fields, and that field's binding.
type Found = [Option<(u16, u16)>; Role::ALL.len()];

#[derive(Default)]
pub struct Reading {
    pub mapping: Mapping,
    pub habits: Habits,
    /// The fields that make an entry's owner: those that tell its track or its service, or that may turn out to.
    pub sides: Vec<Selector>,
    pub entries: Entries,
    /// Of the last record: the role of each field, and where its event word and its name are.
    pub roles: Vec<Option<Role>>,
    pub said: Said,
    found: Found,
    /// What each line would otherwise ask the mapping: its roles, a bit for each, and [`Mapping::has_talk`].
    bound: u32,
    has_talk: bool,
    figures: FigureReader,
    sums: Sums,
    buffers: [Vec<u8>; 2],
}

impl Reading {
    pub fn new(mapping: Mapping, habits: Habits, watched: &[Selector]) -> Self {
        let bound = mapping.bindings.iter().filter(|one| one.role.is_track() || one.role == Role::Service);
        let mut sides: Vec<Selector> = bound.map(|one| one.selector.clone()).collect();
        sides.extend(watched.iter().filter(|selector| mapping.role_of(selector).is_none()).cloned());
        let (bound, has_talk) =
            (mapping.bindings.iter().fold(0, |bound, one| bound | 1 << one.role as u32), mapping.has_talk());
        Self {
            figures: FigureReader::new(&mapping, habits.doubts_points),
            bound,
            has_talk,
            mapping,
            habits,
            sides,
            ..Self::default()
        }
    }

    /// Keeps what a record says, as that of the builder's place.
    #[inline]
    pub fn read(&mut self, record: &mut Record, splitter: &mut Splitter, builder: &mut Builder) -> Result<(), Unread> {
        self.understand(record, splitter).ok_or(Unread::Other)?;
        self.take(record, builder)
    }

    /// That of the last record, unless one with other digits could be understood otherwise: by a status, a duration of
    /// zero, a time that is none, or a digit in the pattern.
    pub fn understood(&self) -> Option<Understood> {
        let has_digits =
            || self.mapping.template.is_some() || self.mapping.vocabulary.list().contains(char::is_numeric);
        let is_plain =
            !self.said.may_have_status && self.field(Role::Duration).is_none() && self.field(Role::Time).is_some();
        (is_plain && !has_digits()).then(|| Understood(self.said.clone(), self.found))
    }

    #[inline]
    pub fn read_as(
        &mut self,
        Understood(said, found): &Understood,
        record: &Record,
        builder: &mut Builder,
    ) -> Result<(), Unread> {
        (self.said, self.found) = (said.clone(), *found);
        self.take(record, builder)
    }

    fn take(&mut self, record: &Record, builder: &mut Builder) -> Result<(), Unread> {
        let (mut form, duration) = (self.form(record)?, self.duration(record));
        let (time, second) = match form.act {
            Act::Interval => self.interval(record, duration)?,
            Act::Start => (self.time(record)?, None),
            _ => (self.time(record)?, duration.transpose()?),
        };
        form.has_second = second.is_some();
        self.keep(form, record, time, second, builder);
        Ok(())
    }

    /// Finds each field's role, and what the message says. `None` if the line does not fit the template.
    #[inline]
    pub fn understand(&mut self, record: &mut Record, splitter: &mut Splitter) -> Option<()> {
        let mapping = &self.mapping;
        self.roles.clear();
        (self.said, self.found) = Default::default();
        if let Some(template) = &mapping.template {
            let starts = 0..if mapping.tree.is_some() {
                1 + run(record.line(), |byte| !byte.is_ascii_alphanumeric())
            } else {
                usize::MAX
            };
            record.prepend(template.slots(record.line(), starts, &mapping.vocabulary, mapping.order)?);
        }
        let field_of = |role, record: &Record| record.find(&mapping.binding(role)?.selector);
        let fields = match self.has(Role::Message).then(|| field_of(Role::Message, record)).flatten() {
            Some(message) => splitter.open(record, message),
            None => 0..if mapping.reads_text { record.fields.len() } else { 0 },
        };
        // What a template takes for the name may say more, as a message would.
        let spelt = mapping
            .template
            .as_ref()
            .and_then(|_| field_of(Role::Name, record))
            .map(|name| splitter.open(record, name));
        self.roles.resize(record.fields.len(), None);
        for (index, binding) in (0..).zip(&mapping.bindings) {
            if let Some(field) = record.find(&binding.selector) {
                self.roles[field] =
                    Some(binding.role).filter(|&role| role != Role::Other).or(self.roles[field]).or(Some(Role::Other));
                self.found[binding.role as usize].get_or_insert((field as u16, index));
            }
        }
        let named = self.field(Role::Path).or(self.field(Role::Name));
        let message = Message { record, fields, roles: &self.roles, mapping };
        let mut said = if message.fields.is_empty() { Said::default() } else { message.read(named.is_some()) };
        // A start has no duration yet, so the `call` of "call ok" is none.
        let has_duration =
            self.value(Role::Duration, record).is_some_and(|text| text.iter().any(|byte| matches!(byte, b'1'..=b'9')));
        if has_duration
            && (said.kind == Some(Kind::Start)
                || said.name.is_empty() && !mapping.has(Role::Time) && mapping.vocabulary.is_any())
        {
            said = Said { name: message.rest(), has_failed: said.has_failed, ..Said::default() };
        }
        match (named, spelt) {
            (_, Some(fields)) => said.name = Message { fields, ..message }.whole(),
            (Some(field), _)
                if self.field(Role::Path).is_some()
                    || matches!(record.fields[field].shape, Shape::Cell | Shape::Keyed) =>
            {
                said.name = record.fields[field].span.clone();
            }
            (Some(field), _) => said.name = last_of_path(record, message.around(field)),
            (None, _) if mapping.has_name_first => said.name = last_of_path(record, said.name),
            (None, _) if self.has(Role::Route) => self.name_by_route(record, &mut said),
            (None, _) => {}
        }
        said.method = if named.is_some() { 0..0 } else { said.method };
        self.said = said;
        Some(())
    }

    /// Lines from within a request carry its route too, but say what they are about.
    fn name_by_route(&self, record: &Record, said: &mut Said) {
        let is_vague = |word: &[u8]| among(word, "request req response http access incoming handled served processed");
        if !said.method.is_empty()
            || self.field(Role::Status).is_none()
                && !said.name.is_empty()
                && !record.text[said.name.clone()].split(|byte| b" _.".contains(byte)).any(is_vague)
        {
            return;
        }
        let mut parts = (0..self.roles.len())
            .filter(|&field| self.roles[field] == Some(Role::Route))
            .map(|field| record.fields[field].span.clone());
        let (first, second) = (parts.next().unwrap_or_default(), parts.next());
        let is_path_first = record.text[first.clone()].contains(&b'/');
        (said.method, said.name) = match second {
            Some(second) if is_path_first => (second, first),
            Some(second) => (first, second),
            None => (0..0, first),
        };
    }

    #[inline(always)]
    fn has(&self, role: Role) -> bool {
        self.bound >> role as u32 & 1 == 1
    }

    #[inline(always)]
    fn field(&self, role: Role) -> Option<usize> {
        self.found[role as usize].map(|(field, _)| field.into())
    }

    #[inline]
    fn value<'a>(&self, role: Role, record: &'a Record) -> Option<&'a [u8]> {
        Some(record.value(self.field(role)?))
    }

    #[inline]
    fn form(&self, record: &Record) -> Result<Form, Unread> {
        let (said, is_log) = (&self.said, self.habits.is_log);
        let status = self.value(Role::Status, record);
        let is_failure = |word: &[u8]| matches!(words::sense(word), Sense::Failed | Sense::Error);
        let is_bad = |status: &[u8]| is_server_error(status) || is_failure(status) || status.ends_with(b"_ERROR");
        let mut has_failed = said.has_failed || status.is_some_and(is_bad);
        let (word, kind) = match self.value(Role::Event, record) {
            Some(word) => (word, self.mapping.vocabulary.in_field(word)),
            None => (&record.text[said.word.clone()], said.kind),
        };
        has_failed |= kind.is_none() && is_failure(word);
        // An object with a time and little else is some other kind of line.
        let filled =
            || [Role::Name, Role::Event].iter().chain(&Role::TIMED).filter(|&&role| self.field(role).is_some()).count();
        let act = match kind {
            Some(Kind::Start) => Act::Start,
            Some(Kind::End) => Act::End,
            None if (self.has(Role::Start) || self.has(Role::End)) && filled() >= 2 => Act::Interval,
            None if said.duration.or(self.field(Role::Duration)).is_some() => Act::Duration,
            None if has_failed => Act::Failure,
            None if is_log && !self.has(Role::Parent) && is_alarming(record) => Act::Alarm,
            None if is_log || filled() < 2 => return Err(Unread::Other),
            None if word.is_empty() => {
                return Err(Unread::Bad("This row has no event word. Write start or end.".into()));
            }
            None if words::is_near_keyword(word) => {
                return Err(Unread::Bad(format!("{} is not an event word. Write start or end.", quote(word))));
            }
            None => return Err(Unread::Other),
        };
        let has_error = || self.value(Role::Error, record).is_some_and(failure::is_error) || failure::has_error(record);
        has_failed |= act == Act::Alarm || act != Act::Start && status.is_none() && has_error();
        if said.name.is_empty() && (!is_log || act == Act::Interval) {
            return Err(if is_log {
                Unread::Other
            } else {
                Unread::Bad("This row names no function. Fill in its name.".into())
            });
        }
        // Of its capitals only the first counts, which keeps the forms few.
        let told = if kind.is_some() && self.has_talk { &word[..word.len().min(8)] } else { &[] };
        let letters = told.iter().rfold(0, |letters, byte| letters << 8 | u64::from(byte.to_ascii_lowercase()));
        let first = (letters & !0xFF | u64::from(told.first().copied().unwrap_or(0))).to_le_bytes();
        Ok(Form { act, word: first, has_second: false, has_failed, may_be_talk: said.may_be_talk })
    }

    #[inline(always)]
    fn figure(&mut self, role: Role, record: &Record) -> Result<Figure, Unread> {
        let Some((field, binding)) = self.found[role as usize] else {
            return Err(if self.habits.is_log {
                Unread::Other
            } else {
                Unread::Bad("A time is missing in this row. Fill it in.".into())
            });
        };
        let own_date = if role == Role::End { self.value(Role::EndDate, record) } else { None };
        let date = own_date.or(self.value(Role::StartDate, record)).or(self.value(Role::Date, record));
        if let Some((start, time)) = record.clock
            && date.is_none()
            && matches!(&record.fields[usize::from(field)], Field { shape: Shape::Clock, span, .. } if span.start == start)
            && role != Role::Duration
        {
            return Ok(Figure { time, precision: time.stamp.measure.worth });
        }
        let written = Written { text: record.value(field.into()), date, unit: self.value(Role::Unit, record) };
        self.figures.read(written, &self.mapping.bindings[usize::from(binding)], &self.mapping)
    }

    /// With no clock, how far the line is indented takes its place.
    #[inline(always)]
    fn time(&mut self, record: &Record) -> Result<Figure, Unread> {
        if self.field(Role::Time).is_some() || self.has(Role::Time) {
            return self.figure(Role::Time, record);
        }
        let start = match self.mapping.tree {
            Some(tree) if tree.by_name && self.said.method.is_empty() => record.written(self.said.name.clone()).start,
            Some(_) => record
                .fields
                .first()
                .map_or(0, |first| run(&record.text[..first.span.start], |byte| !b"[('\"".contains(byte))),
            None => 0,
        };
        let characters = record.text[..start].iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        Ok(Figure { time: Timestamp::number(Measure::TICKS.of(Decimal::whole(characters as i128))), precision: 0 })
    }

    /// The sum of its fields for that, or else what its message says.
    #[inline]
    fn duration(&mut self, record: &Record) -> Option<Result<Figure, Unread>> {
        let unit = self.value(Role::Unit, record);
        let Some((_, first)) = self.found[Role::Duration as usize] else {
            let (text, selector) = (record.value(self.said.duration?), Selector::Column(0));
            let binding = Binding { role: Role::Duration, selector, unit: None };
            return Some(self.figures.read(Written { text, ..Written::default() }, &binding, &self.mapping));
        };
        let bindings = self.mapping.bindings[usize::from(first)..].iter().filter(|one| one.role == Role::Duration);
        let parts = bindings.filter_map(|binding| {
            let text = record.value(record.find(&binding.selector)?);
            Some(self.figures.read(Written { text, date: None, unit }, binding, &self.mapping))
        });
        parts.reduce(|sum, part| {
            let (sum, part) = (sum?, part?);
            Ok(Figure { time: sum.time.plus(part.time.stamp.value), precision: sum.precision.max(part.precision) })
        })
    }

    /// A whole call's start and end.
    #[inline]
    fn interval(
        &mut self,
        record: &Record,
        duration: Option<Result<Figure, Unread>>,
    ) -> Result<(Figure, Option<Figure>), Unread> {
        let (has_start, has_end) = (self.has(Role::Start), self.has(Role::End));
        let first = self.figure(if has_start { Role::Start } else { Role::End }, record)?;
        let second = match duration {
            _ if has_start && has_end => self.figure(Role::End, record)?,
            Some(duration) => duration?,
            None => self.figure(Role::Duration, record)?,
        };
        if first.time.stamp.measure.unit != second.time.stamp.measure.unit {
            let problem =
                "Only one of this row's times has a unit. Give both in the header, as in start_s and duration_ms.";
            return Err(Unread::Bad(problem.into()));
        }
        let (name, figures) =
            (&record.text[self.said.name.clone()], [first, second].map(|figure| figure.time.stamp.value));
        if self.sums.are_summed_up_by(name, figures) && Sums::could_be_named(name) {
            return Err(Unread::Totals);
        }
        self.sums.add(figures);
        let has_own_date = || {
            self.has(Role::EndDate)
                || self.value(Role::End, record).is_some_and(|end| end.len() > 18 && !end[..3].contains(&b':'))
        };
        let [start, end] = match (has_start, has_end) {
            (true, true) => [first.time, end_after(first.time, second.time, has_own_date)],
            (true, false) => [first.time, first.time.plus(figures[1])],
            _ => [first.time.plus(figures[1].negated()), first.time],
        };
        Ok((Figure { time: start, ..first }, Some(Figure { time: end, ..first })))
    }

    #[inline]
    pub fn keep(&mut self, form: Form, record: &Record, time: Figure, second: Option<Figure>, builder: &mut Builder) {
        if self.has(Role::Id) && self.has(Role::Parent) {
            let [trace_id, id, parent] =
                [Role::Trace, Role::Id, Role::Parent].map(|role| self.value(role, record).unwrap_or_default());
            self.entries.ties.push(builder.ties(trace_id, id, parent, Bond::Child));
        }
        if form.has_failed {
            let code = self.field(Role::Status).filter(|&at| is_server_error(record.value(at)));
            let told = [self.field(Role::Error), code, self.field(Role::Message)];
            self.entries.note_failure(failure::message(record, self.said.name.start.max(self.said.word.start), told));
        }
        let [route, owner] = &mut self.buffers;
        owner.clear();
        for side in &self.sides {
            owner.extend_from_slice(record.find(side).map_or(&[], |field| record.value(field)));
            owner.push(0);
        }
        let mut name = &record.text[self.said.name.clone()];
        if !self.said.method.is_empty() {
            route.clear();
            [&record.text[self.said.method.clone()], b" ", &name[..run(name, |&byte| byte != b'?')]]
                .iter()
                .for_each(|part| route.extend_from_slice(part));
            name = route;
        }
        if let Err(limit) = self.entries.push(form, [name, owner], builder.position().0, time, second) {
            builder.limit::<()>(limit);
        }
    }

    /// Whether the last record has an event word in a field of its own.
    pub fn is_event(&self, record: &Record) -> bool {
        let word = self.mapping.binding(Role::Event).and_then(|event| record.find(&event.selector));
        word.is_some_and(|word| self.mapping.vocabulary.in_field(record.value(word)).is_some())
    }

    /// What one of the [`Self::sides`] is for an owner.
    pub fn side(&self, owner: u32, side: usize) -> &[u8] {
        match self.entries.owners.name(owner).split(|&byte| byte == 0).nth(side).unwrap_or_default() {
            [b'[', inside @ .., b']'] | [b'(', inside @ .., b')'] | [b'<', inside @ .., b'>'] | inside => inside,
        }
    }
}

fn is_alarming(record: &Record) -> bool {
    // pino and bunyan number their levels.
    let is_numbered = |at: usize| matches!(record.value(at), b"50" | b"60") && record.key(at) == b"level";
    (0..record.fields.len())
        .any(|at| record.fields[at].sense == Sense::Error || words::is_error_level(record.value(at)) || is_numbered(at))
}

fn last_of_path(record: &Record, name: Range<usize>) -> Range<usize> {
    let last = innermost(&record.text[name.clone()]);
    name.start + last.start..name.start + last.end
}
