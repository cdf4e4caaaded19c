//! Reads each record by the plan, and says what is wrong with those that are no calls.

use super::conclude::conclude;
use super::infer::{Plan, known_titles};
use super::mapping::{Mapping, Role};
use super::reading::{Reading, Unread};
use super::record::{Record, Selector, Shape};
use super::split::{Splitter, Syntax};
use super::stencils::Stencils;
use super::threads::{Standing, Suspect};
use super::titles::{self, title};
use super::totals::Sums;
use crate::import::builder::Builder;
use crate::import::reader::Reader;
use crate::import::text::cursor::Cursor;
use crate::import::text::number::is_time;
use crate::model::bytes::{find, is_word};
use crate::model::decimal::Measure;
use crate::model::event::Place;
use crate::model::fault::Fault;
use crate::model::question::{Choice, Question};
use crate::model::recording::{self, Doubt};

const BROKEN: &str = "This is not valid JSON. Correct it.";

pub struct RecordReader {
    plan: Plan,
    may_be_cut: bool,
    splitter: Splitter,
    record: Record,
    reading: Reading,
    /// Where there are these, the splitter leaves each line whole.
    stencils: Option<Stencils>,
    /// Those of the plan's rivals.
    rivals: Vec<Reading>,
    /// How many records of title and header are still to come.
    top: usize,
    /// The most fields that a record with a call has had.
    widest: usize,
    /// The key of the list that the calls are in.
    list: Option<Vec<u8>>,
    /// The last record if it is no valid JSON, and whether it has its closing brace.
    broken: Option<(Place, bool)>,
}

impl Reader for RecordReader {
    fn read(&mut self, text: &mut Cursor, builder: &mut Builder) {
        builder.move_to(self.plan.place);
        self.plan.fault.take().into_iter().for_each(|fault| builder.fault(fault));
        while !builder.has_stopped()
            && let Some(place) = self.splitter.next(text, &mut self.record)
        {
            if let Some((broken, _)) = self.broken.take_if(|_| self.record.line().iter().any(is_word)) {
                builder.move_to(broken);
                builder.bad::<()>(BROKEN);
            }
            builder.move_to(place);
            if self.top > 0 {
                self.top -= 1;
            } else if let Err(unread) = self.by_stencil(builder) {
                self.explain(unread, builder);
            }
        }
        if let Some(fault) = self.splitter.fault(text.is_last).filter(|_| !builder.has_stopped()) {
            builder.move_to(text.place());
            builder.fault(fault);
        }
        if text.is_last && !builder.has_stopped() {
            self.finish(builder);
        }
    }
}

impl RecordReader {
    /// With `may_be_cut`, a log with a clock is a window on a longer run.
    pub fn new(plan: Plan, may_be_cut: bool) -> Self {
        let watched: Vec<Selector> = plan.suspects.iter().map(|one| one.selector.clone()).collect();
        let reading = |mapping: &Mapping| Reading::new(mapping.clone(), plan.habits, &watched);
        let rivals =
            plan.rivals.iter().flat_map(|rivals| &rivals.others).map(|(.., mapping)| reading(mapping)).collect();
        let is_quick = plan.syntax == Syntax::Lines && plan.rivals.is_none();
        let splitter = Splitter::new(if is_quick { Syntax::Uncut } else { plan.syntax });
        let (reading, top) = (reading(&plan.mapping), plan.top.records);
        Self {
            plan,
            may_be_cut,
            splitter,
            record: Record::default(),
            reading,
            stencils: is_quick.then(Stencils::default),
            rivals,
            top,
            widest: 0,
            list: None,
            broken: None,
        }
    }

    #[inline]
    fn by_stencil(&mut self, builder: &mut Builder) -> Result<(), Unread> {
        let Some(stencils) = &mut self.stencils else { return self.record(builder) };
        stencils.read(&self.record.text, &mut self.reading, builder).unwrap_or_else(|| {
            self.splitter.line(&mut self.record);
            let read = self.record(builder);
            if let Some(stencils) = self.stencils.as_mut().filter(|_| !self.record.is_broken) {
                stencils.add(&self.record, &self.reading);
            }
            read
        })
    }

    #[inline]
    fn record(&mut self, builder: &mut Builder) -> Result<(), Unread> {
        let (record, plan) = (&mut self.record, &self.plan);
        if record.is_broken && plan.mapping.bindings.iter().any(|binding| matches!(binding.selector, Selector::Key(_)))
        {
            self.broken = Some((builder.position().0, record.line().trim_ascii_end().ends_with(b"}")));
            return Ok(());
        } else if plan.top.width > 0 && record.fields.iter().skip(plan.top.width).any(|cell| !cell.span.is_empty()) {
            return Err(Unread::Bad(
                "This row has more cells than there are columns. Quote any cell that holds the delimiter.".into(),
            ));
        } else if self.splitter.list().zip(self.list.as_deref()).is_some_and(|(its, list)| its != list) {
            return Err(Unread::Other);
        }
        for rival in &mut self.rivals {
            _ = rival.read(&mut record.clone(), &mut self.splitter, &mut builder.sibling());
        }
        if record.fields.len() > self.widest && !plan.is_stated {
            self.watch_new_keys();
        }
        self.reading.read(&mut self.record, &mut self.splitter, builder)?;
        if self.list.is_none() && self.plan.syntax == Syntax::Objects {
            self.list = self.splitter.list().map(<[u8]>::to_vec);
        }
        Ok(())
    }

    /// The main thread's lines may leave their thread out, and those of start-up have no request.
    #[cold]
    fn watch_new_keys(&mut self) {
        self.widest = self.record.fields.len();
        for selector in (0..self.widest)
            .filter(|&at| self.record.fields[at].shape == Shape::Keyed)
            .flat_map(|at| self.record.selectors(at))
        {
            let Selector::Key(path) = &selector else { continue };
            let is_new = !self.reading.sides.contains(&selector)
                && self.plan.mapping.role_of(&selector).is_none()
                && self.reading.sides.len() < 16;
            let role = [Role::Request, Role::Thread]
                .into_iter()
                .find(|&role| titles::tier(&title(titles::last_of(path)), role).is_some_and(|tier| tier < 3));
            if let Some(role) = role.filter(|_| is_new) {
                self.reading.sides.push(selector.clone());
                self.plan.suspects.push(Suspect { title: path.clone(), selector, role, standing: Standing::Sure });
            }
        }
    }

    #[cold]
    fn explain(&mut self, unread: Unread, builder: &mut Builder) -> Option<()> {
        let (record, is_table) = (&self.record, self.plan.top.width > 0);
        if let (Unread::Other, true) = (&unread, self.plan.habits.is_log && !is_table) {
            return record.line().iter().any(is_word).then(|| builder.skip("other line"))?;
        }
        let cells = || (0..record.fields.len()).map(|cell| record.value(cell)).filter(|cell| cell.iter().any(is_word));
        let is_event = self.reading.is_event(record);
        if is_table && !is_event && !cells().any(is_time) {
            let first = cells().next()?;
            if cells().count() == 1 || first.starts_with(b"#") {
                return builder.skip("other row");
            } else if known_titles(record) >= 2 {
                return self.next_header(builder);
            }
        }
        match unread {
            Unread::Other if is_table => builder.skip("other row"),
            Unread::Other => self.other_object(builder),
            Unread::Bad(_) if !is_event && cells().next().is_some_and(Sums::could_be_named) => {
                builder.skip("totals row")
            }
            Unread::Totals => builder.skip("totals row"),
            Unread::Bad(problem) => builder.bad(problem),
            Unread::Fault(fault) => {
                builder.fault(fault);
                None
            }
            Unread::Mark(number) => {
                let choice = |label, mark| {
                    Choice::pattern(label, Mapping { decimal_mark: Some(mark), ..self.plan.mapping.clone() }.pattern())
                };
                let marks = if number.contains(',') { [b',', b'.'] } else { [b'.', b','] };
                let choices = vec![choice("Decimals", marks[0]), choice("Thousands", marks[1])];
                let text = format!("In {number}, is the mark for decimals or for thousands?");
                builder.fault(Fault::Ambiguous(Question { text, choices }));
                None
            }
        }
    }

    /// A wrapper around the rows is nothing of note, unless it has their unit where that was not seen in time.
    fn other_object(&self, builder: &mut Builder) -> Option<()> {
        let (record, mapping) = (&self.record, &self.plan.mapping);
        let is_unit = |&at: &usize| {
            titles::tier(&title(record.key(at)), Role::Unit).is_some() && Measure::named(record.value(at)).is_some()
        };
        let is_wrapper = self.plan.syntax == Syntax::Objects
            && self.reading.entries.rows.len() > 0
            && find(record.line(), b"[]").is_some();
        if is_wrapper
            && (0..record.fields.len()).any(|at| is_unit(&at))
            && !mapping.has(Role::Unit)
            && self.reading.entries.precision().is_none()
        {
            builder.fault(Fault::NeedsPattern(
                "The unit comes too long after the rows. Move it before them, or state it in a pattern.".into(),
            ));
        }
        let what = if record.line().trim_ascii_start().starts_with(b"{") { "other object" } else { "other line" };
        (!is_wrapper && record.line().iter().any(is_word)).then(|| builder.skip(what))?
    }

    /// Files get joined, and each brings its header.
    fn next_header(&mut self, builder: &mut Builder) -> Option<()> {
        let (record, mapping) = (&self.record, &mut self.reading.mapping);
        let cell = |selector: &Selector| record.find(selector).map_or(&[][..], |cell| record.value(cell));
        let has_units = mapping
            .bindings
            .iter()
            .any(|one| Role::TIMED.contains(&one.role) && titles::unit(cell(&one.selector)).is_some());
        for binding in mapping.bindings.iter_mut().filter(|binding| binding.role != Role::Other) {
            let (its, Selector::Column(column)) = (title(cell(&binding.selector)), &binding.selector) else { continue };
            let is_same = self.plan.top.titles.get(*column).is_none_or(|first| title(first) == its);
            if !is_same && !self.plan.is_stated && titles::tier(&its, binding.role).is_none() {
                builder.fault(Fault::Unreadable(
                    "This header has other columns than the first. Split the table here, or make them alike.".into(),
                ));
            } else if has_units && Role::TIMED.contains(&binding.role) {
                binding.unit = titles::unit(cell(&binding.selector));
            }
        }
        builder.skip("other row")
    }

    fn finish(&mut self, builder: &mut Builder) {
        if let Some((place, is_closed)) = self.broken {
            builder.move_to(place);
            // A log that is copied while it is written may end anywhere.
            match is_closed {
                true => _ = builder.bad::<()>(BROKEN),
                false if self.plan.habits.is_log => _ = builder.skip("other line"),
                false => builder.fault(Fault::TruncatedJson),
            }
        }
        let Plan { suspects, is_stated, habits, top, place, rivals, mapping: first, .. } = &mut self.plan;
        let has_clock = self.reading.entries.precision().is_some() || !first.has(Role::Time);
        builder.set_n(top.n);
        builder.set_window(self.may_be_cut && habits.is_log && has_clock);
        // A later header's units hold only for the rows below it.
        self.reading.mapping = first.clone();
        let pattern = conclude(&mut self.reading, suspects, *is_stated, builder).pattern();
        if let Some(rivals) = rivals.take() {
            let other = |((label, premise, _), reading): ((String, String, Mapping), &mut Reading)| {
                let mut other = builder.sibling();
                let choice = Choice::pattern(label, conclude(reading, suspects, *is_stated, &mut other).pattern());
                recording::Reading { choice, premise, recording: other.finish() }
            };
            let others = rivals.others.into_iter().zip(&mut self.rivals).map(other).collect();
            builder.doubt(Doubt {
                place: *place,
                text: rivals.text,
                in_use: Choice::pattern(rivals.label, pattern.clone()),
                others,
            });
        }
        builder.set_pattern(pattern);
    }
}
