//! Records the event or the call that a row holds. Text tables and JSON rows both end up here.

use super::cells::Cell;
use super::infer;
use super::layout::Layout;
use super::totals::Sums;
use super::value::{self, event_kind, is_time};
use crate::import::builder::Builder;
use crate::import::fields::ledger::{LabelId, Ledger, Texts};
use crate::import::fields::noise::{self, Lead};
use crate::import::fields::role::Role;
use crate::import::fields::threads::{Candidate, Freedom};
use crate::import::fields::{Survey, conclude, names};
use crate::import::interner::Interner;
use crate::import::text::date::{self, Order};
use crate::import::text::timestamp::{ClockScanner, DAY, Since, Timestamp};
use crate::import::text::words::{self, is_near_keyword};
use crate::model::bytes::is_word;
use crate::model::decimal::{Decimal, Measure};
use crate::model::event::Kind;
use crate::model::fault::Fault;
use crate::model::question::{Choice, Question};
use crate::model::span::Bond;
use crate::model::wording::quote;
use itertools::Itertools;

/// Why a row is no event and no call.
enum Unread {
    /// It is some other kind of row.
    Other,
    Bad(String),
    /// This number's mark could be for decimals or for thousands.
    Mark(String),
}

/// What a row says happened, and to which function.
struct Said<'a> {
    /// A whole call has none.
    kind: Option<Kind>,
    /// The event word, if it was found in a message.
    word: &'a [u8],
    name: &'a [u8],
    lead: Lead,
}

pub struct Rows {
    pub layout: Layout,
    /// The columns that could be the thread.
    pub candidates: Vec<usize>,
    /// Whether a point, too, could be a thousands mark.
    pub doubts_points: bool,
    ledger: Ledger,
    /// The columns that make a row's label, and each distinct text of those so far.
    labelled: Vec<usize>,
    seen: Interner,
    /// For each of those, its label, and whether its name could be that of a totals row.
    labels: Vec<(LabelId, bool)>,
    key: Vec<u8>,
    clocks: [ClockScanner; 2],
    sums: Sums,
}

impl Rows {
    pub fn new(layout: Layout, sample: &[Vec<Cell>]) -> Self {
        let candidates = infer::candidates(&layout, sample);
        let roles = [Role::Name, Role::Event, Role::Message, Role::Thread, Role::Process, Role::Service];
        let labelled = roles
            .into_iter()
            .filter_map(|role| layout.column(role))
            .chain(layout.more_threads.clone())
            .chain(candidates.clone())
            .collect();
        let (ledger, seen, labels, key, sums) = Default::default();
        let clocks = [layout.order; 2].map(ClockScanner::new);
        Self { layout, candidates, doubts_points: false, ledger, labelled, seen, labels, key, clocks, sums }
    }

    /// Watches a column that has only now turned up.
    pub fn add_candidate(&mut self, column: usize) {
        self.candidates.push(column);
        self.labelled.push(column);
    }

    /// Whether a column's cells are looked at.
    pub fn needs(&self, column: usize) -> bool {
        self.layout.is_used(column) || self.candidates.contains(&column)
    }

    #[inline]
    pub fn read(&mut self, row: &[Cell], builder: &mut Builder) {
        if let Err(unread) = self.record(row, builder) {
            self.explain(unread, row, builder);
        }
    }

    #[inline]
    fn record(&mut self, row: &[Cell], builder: &mut Builder) -> Result<(), Unread> {
        if row.iter().skip(self.layout.width).any(|cell| !cell.is_empty()) {
            return Err(Unread::Bad(
                "This row has more cells than there are columns. Quote any cell that holds the delimiter.".into(),
            ));
        }
        self.key.clear();
        for &column in &self.labelled {
            self.key.extend_from_slice(row.get(column).map_or(&[], |cell| cell));
            self.key.push(0);
        }
        let (label, may_be_total) = match self.seen.get(&self.key) {
            Some(seen) => self.labels[seen as usize],
            None => self.label(row, builder)?,
        };
        if self.layout.has(Role::Time) {
            let time = self.time(Role::Time, row)?;
            self.ledger.event(label, time, builder);
            self.tie(row, builder);
            return Ok(());
        }
        let roles = match (self.layout.has(Role::Start), self.layout.has(Role::End)) {
            (true, true) => [Role::Start, Role::End],
            (true, false) => [Role::Start, Role::Duration],
            _ => [Role::End, Role::Duration],
        };
        let (first, second) = (self.time(roles[0], row)?, self.time(roles[1], row)?);
        if first.stamp.measure.unit != second.stamp.measure.unit {
            return Err(Unread::Bad(
                "Only one of this row's times has a unit. Give both in the header, as in start_s and duration_ms."
                    .into(),
            ));
        }
        let figures = [first.stamp.value, second.stamp.value];
        if may_be_total && self.sums.are_summed_up_by(self.layout.cell(Role::Name, row).unwrap_or_default(), figures) {
            builder.skip("totals row");
            return Ok(());
        }
        self.sums.add(figures);
        let (start, end) = match roles {
            [_, Role::End] => (first, self.end_after(first, second, row)),
            [Role::Start, _] => (first, first.plus(figures[1])),
            _ => (first.plus(figures[1].negated()), first),
        };
        self.ledger.call(label, start, end, builder);
        self.tie(row, builder);
        Ok(())
    }

    #[inline]
    fn tie(&mut self, row: &[Cell], builder: &mut Builder) {
        if self.layout.has_spans() {
            let [trace_id, id, parent] =
                [Role::Trace, Role::Id, Role::Parent].map(|role| self.layout.cell(role, row).unwrap_or_default());
            self.ledger.ties.push(builder.ties(trace_id, id, parent, Bond::Child));
        }
    }

    /// An end with no date of its own is on its start's day, or on the next.
    #[inline]
    fn end_after(&self, start: Timestamp, end: Timestamp, row: &[Cell]) -> Timestamp {
        let has_own_date = || {
            self.layout.has(Role::EndDate)
                || self.layout.cell(Role::End, row).is_some_and(|cell| cell.len() > 18 && !cell[..3].contains(&b':'))
        };
        if end.since == Since::Zero || end.since != Since::Midnight && (end.since != start.since || has_own_date()) {
            return end;
        }
        let is_next_day = start.stamp.value.whole - end.stamp.value.whole > DAY / 2;
        Timestamp { since: start.since, ..end.plus(Decimal::whole(if is_next_day { DAY } else { 0 })) }
    }

    #[cold]
    fn label(&mut self, row: &[Cell], builder: &Builder) -> Result<(LabelId, bool), Unread> {
        let (layout, cell) = (&self.layout, |&column: &usize| row.get(column).map_or(&[][..], |cell| cell));
        let threads = [Role::Process, Role::Thread]
            .into_iter()
            .filter_map(|role| layout.column(role))
            .chain(layout.more_threads.clone());
        let thread = threads.map(|column| cell(&column)).collect_vec().join(&b'/');
        let context = self.candidates.iter().map(cell).collect_vec().join(&0);
        let Said { kind, word, name, lead } = match (layout.cell(Role::Message, row), layout.cell(Role::Event, row)) {
            (Some(message), _) => said(message).ok_or(Unread::Other)?,
            (_, word) => {
                let kind = word.map(|word| self.kind(word)).transpose()?;
                let name = layout.cell(Role::Name, row).filter(|name| !name.is_empty());
                let name = name.ok_or_else(|| Unread::Bad("This row names no function. Fill in its name.".into()))?;
                Said { kind, word: &[], name, lead: Lead::default() }
            }
        };
        let service = layout.cell(Role::Service, row).unwrap_or_default();
        let label = self.ledger.label(
            kind,
            Texts { word, name, thread: &thread, context: &context, service },
            lead,
            builder.position().0,
        );
        self.seen.intern(&self.key);
        self.labels.push((label, Sums::could_be_named(name)));
        Ok((label, Sums::could_be_named(name)))
    }

    fn kind(&self, word: &[u8]) -> Result<Kind, Unread> {
        if self.layout.has_messages() {
            return words::kind(word).ok_or(Unread::Other);
        }
        event_kind(word).ok_or_else(|| match word {
            [] => Unread::Bad("This row has no event word. Write start or end.".into()),
            _ if is_near_keyword(word) => {
                Unread::Bad(format!("{} is not an event word. Write start or end.", quote(word)))
            }
            _ => Unread::Other,
        })
    }

    #[inline(always)]
    fn time(&mut self, role: Role, row: &[Cell]) -> Result<Timestamp, Unread> {
        let cell = self.layout.cell(role, row).unwrap_or_default();
        let measure = self
            .layout
            .measure(role)
            .or_else(|| Measure::named(self.layout.cell(Role::Unit, row)?))
            .unwrap_or(Measure::TICKS);
        let points_are_decimal = self.layout.decimal_mark.map_or(!self.doubts_points, |mark| mark == b'.');
        match measure.scan(cell) {
            Some((stamp, length))
                if length == cell.len()
                    && self.layout.order.is_none()
                    && (points_are_decimal || !cell.contains(&b'.')) =>
            {
                Ok(Timestamp::number(stamp))
            }
            _ => self.unusual_time(role, cell, measure, row),
        }
    }

    fn unusual_time(&mut self, role: Role, cell: &[u8], measure: Measure, row: &[Cell]) -> Result<Timestamp, Unread> {
        let own_date =
            if role == Role::End && self.layout.has(Role::EndDate) { Role::EndDate } else { Role::StartDate };
        let date =
            self.layout.cell(own_date, row).or(self.layout.cell(Role::Date, row)).filter(|_| role != Role::Duration);
        let clock = &mut self.clocks[usize::from(role == Role::End)];
        let mut whole =
            |text: &[u8]| clock.scan(text).filter(|&(_, length)| length == text.len()).map(|(time, _)| time);
        // With a date before it, `08:30` is a time of day too.
        let time = whole(cell).or_else(|| whole(&[date?, b" ", cell].concat()));
        if let Some(time) = time {
            let Some(date) = date.filter(|_| time.since == Since::Midnight) else { return Ok(time) };
            let read = date::whole(date).or_else(|| {
                match whole(&[date, b" ", cell].concat()).or_else(|| whole(date))?.since {
                    Since::Date(date) => Some(date),
                    _ => None,
                }
            });
            return read
                .map(|date| time.on(Some(date)))
                .ok_or_else(|| Unread::Bad(format!("{} is not a date. Write it like 2026-01-31.", quote(date))));
        }
        let mark = &mut self.layout.decimal_mark;
        *mark = mark.or_else(|| value::decimal_mark(cell).filter(|_| is_time(cell)));
        let is_doubtful = mark.is_none() && self.doubts_points && cell.contains(&b'.');
        match value::plain(cell, *mark).filter(|_| !is_doubtful).map(|plain| measure.read(&plain)) {
            _ if cell.is_empty() => Err(Unread::Bad("A time is missing in this row. Fill it in.".into())),
            Some(Some(stamp)) => Ok(Timestamp::number(stamp)),
            None if is_time(cell) && mark.is_none() => Err(Unread::Mark(quote(cell))),
            _ => Err(Unread::Bad(format!(
                "{} is not a time. Write a number such as 1200 or 0.5, or a clock time such as 10:30:00.",
                quote(cell)
            ))),
        }
    }

    #[cold]
    fn explain(&mut self, unread: Unread, row: &[Cell], builder: &mut Builder) -> Option<()> {
        let mut filled =
            row.iter().filter(|cell| cell.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()));
        let first = filled.next()?;
        let is_event = self.layout.cell(Role::Event, row).and_then(event_kind).is_some();
        if !is_event && !self.layout.is_keyed && !self.layout.times(row).any(is_time) {
            if filled.next().is_none() || first.starts_with(b"#") {
                return builder.skip("other row");
            } else if let Some(header) = infer::from_header(row, &[]) {
                return self.next_header(row, &header.layout, builder);
            }
        }
        match unread {
            Unread::Other => builder.skip(if self.layout.has_messages() { "other line" } else { "other row" }),
            Unread::Bad(_) if !is_event && Sums::could_be_named(first) => builder.skip("totals row"),
            Unread::Bad(problem) => builder.bad(problem),
            Unread::Mark(number) => {
                let choice = |label, mark| {
                    let mut layout = self.layout.clone();
                    (layout.decimal_mark, layout.is_stated) = (Some(mark), true);
                    Choice::pattern(label, layout.pattern())
                };
                let marks = if number.contains(',') { [b',', b'.'] } else { [b'.', b','] };
                let choices = vec![choice("Decimals", marks[0]), choice("Thousands", marks[1])];
                builder.fault(Fault::Ambiguous(Question {
                    text: format!("In {number}, is the mark for decimals or for thousands?"),
                    choices,
                }));
                None
            }
        }
    }

    /// Files get joined, and each brings its header.
    fn next_header(&mut self, row: &[Cell], its: &Layout, builder: &mut Builder) -> Option<()> {
        let agrees = |role: Role| its.column(role).is_none_or(|column| self.layout.role_of(column) == Some(role));
        if !self.layout.is_stated && !Role::ALL.into_iter().all(agrees) {
            let problem = "This header has other columns than the first. Split the table here, or make them alike.";
            builder.fault(Fault::Unreadable(problem.into()));
        }
        self.layout.replace_units(row);
        builder.skip("other row")
    }

    pub fn finish(&mut self, builder: &mut Builder) {
        let (layout, mut ledger) = (&self.layout, std::mem::take(&mut self.ledger));
        if layout.has(Role::Duration) {
            builder.use_durations();
        }
        if layout.has(Role::Message) {
            noise::mark_prose(&mut ledger);
            names::share(&mut ledger);
            noise::mark_unpaired(&mut ledger, |_| false);
        }
        let title = |&column: &usize| layout.titles.get(column).map_or(&[][..], |title| title);
        let mut candidates: Vec<Candidate> =
            self.candidates.iter().map(|column| Candidate::new(title(column), false)).collect();
        for context in 0..ledger.contexts.len() as u32 {
            let mut cells = ledger.contexts.name(context).split(|&byte| byte == 0);
            candidates.iter_mut().for_each(|candidate| candidate.push(cells.next().unwrap_or_default()));
        }
        let freedom = match layout.has(Role::Thread) {
            _ if layout.is_stated => Freedom::None,
            true => Freedom::Little,
            false => Freedom::Full,
        };
        let pattern = |threads: &[usize], order: Option<Order>| {
            let mut layout = layout.clone();
            threads.iter().for_each(|&thread| layout.add(Role::Thread, self.candidates[thread]));
            layout.order = order;
            layout.pattern()
        };
        let pattern = conclude(
            ledger,
            Survey { candidates: &candidates, freedom, stated_order: layout.order, pattern: &pattern },
            builder,
        );
        builder.set_pattern(pattern);
    }
}

/// The event that a message tells of, as "enter main" or as "main started".
fn said(message: &[u8]) -> Option<Said<'_>> {
    let (word, kind) = words::all(message).min_by_key(|(word, _)| word.len() == 1)?;
    let (before, after) = (&message[..word.start], &message[word.end..]);
    let [name_before, name_after] = [before, after].map(|text| &text[names::find(text).span]);
    let has_words_before = before.iter().any(is_word);
    let is_name_first = has_words_before && (name_after.is_empty() || names::is_outcome_word(name_after));
    let lead = Lead {
        fields: has_words_before.into(),
        level: 0,
        goes_on: is_name_first && after.iter().any(is_word),
        is_prose: has_words_before && !is_name_first,
    };
    let name = if is_name_first { name_before } else { name_after };
    Some(Said { kind: Some(kind), word: &message[word], name, lead })
}
