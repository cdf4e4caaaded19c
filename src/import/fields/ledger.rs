//! The events of an input whose fields have not all got their roles yet.
//!
//! All that a line says apart from its time is its label. A log has few distinct ones, so whatever can be decided from
//! labels costs next to nothing, however long the log is.

use super::noise::Lead;
use super::threads::Tracks;
use crate::import::builder::Builder;
use crate::import::interner::Interner;
use crate::import::text::clock::{BadDate, Clock};
use crate::import::text::date::Order;
use crate::import::text::timestamp::{DAY, Since, Timestamp};
use crate::model::column::Column;
use crate::model::decimal::{Decimal, Measure, ONE, Stamp};
use crate::model::event::{Kind, NAMELESS, Place};
use crate::model::fault::Fault;
use crate::model::limits::{self, Limit};
use crate::model::span::Ties;
use crate::model::time::Unit;
use itertools::Itertools;
use jiff::civil;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub type LabelId = u32;

/// What a line says. Its texts are numbers in the ledger's interners.
pub struct Label {
    /// `None` for a whole call.
    pub kind: Option<Kind>,
    pub word: u32,
    pub name: u32,
    /// The thread, as far as fields are known to hold it.
    pub thread: u32,
    /// The fields with no role.
    pub context: u32,
    pub service: u32,
    pub lead: Lead,
    pub rows: u32,
    pub first: Place,
    pub is_noise: bool,
}

/// A label's texts.
#[derive(Default)]
pub struct Texts<'a> {
    pub word: &'a [u8],
    pub name: &'a [u8],
    pub thread: &'a [u8],
    pub context: &'a [u8],
    pub service: &'a [u8],
}

/// How the times go from one line to the next.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    pub rises: u32,
    pub falls: u32,
    /// Whether they go up by one each time, as line numbers do.
    pub counts_lines: bool,
    pub has_unit: bool,
}

/// As large as an event, so that the builder reuses the blocks that rows leave. A whole call takes two.
#[derive(Clone, Copy)]
struct Row {
    /// Counted from the first row's.
    whole: i64,
    billionths: u32,
    label: LabelId,
    place: Place,
}

/// What the times count, from one row on.
#[derive(Clone, Copy)]
struct Counting {
    from_row: u32,
    measure: Measure,
    since: Since,
}

#[derive(Default)]
pub struct Ledger {
    pub labels: Vec<Label>,
    pub words: Interner,
    pub names: Interner,
    pub threads: Interner,
    pub contexts: Interner,
    services: Interner,
    /// Where the rows are spans, or their starts and ends: the ids of each.
    pub ties: Vec<Ties>,
    rows: Column<Row>,
    countings: Vec<Counting>,
    base: i128,
    /// The latest end and the earliest start of the undated calls that run past midnight.
    overnight: Option<(i128, i128)>,
}

const BILLIONTH: u64 = ONE / 1_000_000_000;

impl Ledger {
    pub fn label(&mut self, kind: Option<Kind>, texts: Texts, lead: Lead, first: Place) -> LabelId {
        let (word, name) = (self.words.intern(&texts.word.to_ascii_lowercase()), self.names.intern(texts.name));
        let (thread, context) = (self.threads.intern(texts.thread), self.contexts.intern(texts.context));
        let service = self.services.intern(texts.service);
        self.labels.push(Label { kind, word, name, thread, context, service, lead, rows: 0, first, is_noise: false });
        self.labels.len() as LabelId - 1
    }

    /// The labels of events and calls.
    pub fn kept(&self) -> impl Iterator<Item = &Label> + Clone {
        self.labels.iter().filter(|label| !label.is_noise && label.rows > 0)
    }

    /// An event at the builder's place.
    #[inline(always)]
    pub fn event(&mut self, label: LabelId, time: Timestamp, builder: &mut Builder) -> Option<()> {
        let Timestamp { stamp: Stamp { value, measure }, since } = time;
        if self.rows.len() == limits::EVENTS {
            return builder.limit(Limit::Events);
        }
        if !self.countings.last().is_some_and(|last| last.measure == measure && last.since == since) {
            self.base = if self.countings.is_empty() { value.whole } else { self.base };
            self.countings.push(Counting { from_row: self.rows.len(), measure, since });
        }
        // Ticks are rounded to nine decimals in the end, and all else to none.
        let value = if measure.unit == Unit::Ticks && value.fraction > 0 { value.rounded(BILLIONTH) } else { value };
        let whole = value.whole.saturating_sub(self.base).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        self.rows.push(Row {
            whole,
            billionths: (value.fraction / BILLIONTH) as u32,
            label,
            place: builder.position().0,
        });
        self.labels[label as usize].rows += 1;
        Some(())
    }

    #[inline]
    pub fn call(&mut self, label: LabelId, start: Timestamp, end: Timestamp, builder: &mut Builder) -> Option<()> {
        let (from, to) = (start.stamp.value.whole, end.stamp.value.whole);
        if end.since == Since::Midnight && to >= DAY && to - from < DAY {
            self.overnight =
                Some(self.overnight.map_or((to, from), |(latest, earliest)| (latest.max(to), earliest.min(from))));
        }
        self.event(label, start, builder)?;
        self.event(label, end, builder)
    }

    /// Each row's label, place and timestamp.
    #[inline(always)]
    fn timed(&self, rows: impl Iterator<Item = Row>) -> impl Iterator<Item = (LabelId, Place, Timestamp)> {
        let mut counting = 0;
        (0..).zip(rows).map(move |(index, Row { whole, billionths, label, place })| {
            counting += usize::from(self.countings.get(counting + 1).is_some_and(|next| next.from_row == index));
            let Counting { measure, since, .. } = self.countings[counting];
            let value = Decimal { whole: self.base + i128::from(whole), fraction: u64::from(billionths) * BILLIONTH };
            (label, place, Timestamp { stamp: Stamp { value, measure }, since })
        })
    }

    /// Visits each line or row with its time and, if it is a whole call, its end.
    #[inline(always)]
    fn visit(
        &self,
        rows: impl Iterator<Item = Row>,
        order: Order,
        mut visit: impl FnMut(LabelId, Place, Result<(Stamp, Option<Stamp>), BadDate>),
    ) {
        let (mut clock, mut rows) = (Clock::new(Some(order)), self.timed(rows));
        // Calls come in any order, so one is on the next day if it is nearer to those that run past midnight there.
        let morning = self.overnight.map_or(i128::MIN, |(latest, earliest)| (latest - DAY + earliest) / 2);
        while let Some((label, place, time)) = rows.next() {
            let times = match self.labels[label as usize] {
                Label { is_noise: true, .. } => Ok((time.stamp, None)),
                Label { kind: Some(_), .. } => clock.next(time).map(|stamp| (stamp, None)),
                _ => {
                    let end = rows.next().map_or(time, |(.., end)| end);
                    let day = Decimal::whole(if time.stamp.value.whole < morning { DAY } else { 0 });
                    let mut stamp = |time: Timestamp| match time.since {
                        Since::Midnight => Ok(time.stamp.plus(day)),
                        _ => clock.next(time),
                    };
                    stamp(time).and_then(|start| Ok((start, Some(stamp(end)?))))
                }
            };
            visit(label, place, times);
        }
    }

    pub fn copy_to(&self, tracks: &Tracks, order: Order, builder: &mut Builder) {
        self.write(self.rows.iter().copied(), tracks, order, builder);
    }

    pub fn move_to(&mut self, tracks: &Tracks, order: Order, builder: &mut Builder) {
        let rows = self.rows.drain();
        self.write(rows, tracks, order, builder);
    }

    fn write(&self, rows: impl Iterator<Item = Row>, tracks: &Tracks, order: Order, builder: &mut Builder) {
        if !self.ties.is_empty() {
            return self.write_spans(rows, order, builder);
        }
        let mut owners = vec![None; self.labels.len()];
        self.visit(rows, order, |id, place, times| {
            let (label, owner) = (&self.labels[id as usize], &mut owners[id as usize]);
            builder.move_to(place);
            if owner.is_none() && !label.is_noise && !builder.has_stopped() {
                let name = self.names.name(label.name);
                let function = if name.is_empty() { Some(NAMELESS) } else { builder.function_or_id(name) };
                *owner = builder.track(tracks.name(id)).zip(function);
            }
            match (*owner, label.kind, times) {
                (None, ..) => builder.skip("other line"),
                (_, _, Err(date)) => builder.bad(date.message()),
                (Some((track, function)), Some(kind), Ok((time, _))) => builder.event(track, kind, function, time),
                (Some((track, function)), None, Ok((start, end))) => {
                    builder.call(track, function, start, end.unwrap_or(start))
                }
            };
        });
    }

    /// A start and an end make a span by their id, however they interleave with others.
    fn write_spans(&self, rows: impl Iterator<Item = Row>, order: Order, builder: &mut Builder) {
        let (mut all_ties, mut open) = (self.ties.iter().copied(), BTreeMap::<_, Vec<_>>::new());
        self.visit(rows, order, |id, place, times| {
            let (label, ties) = (&self.labels[id as usize], all_ties.next().unwrap_or_default());
            builder.move_to(place);
            let function = builder.function_in(self.names.name(label.name), self.services.name(label.service));
            match (function, label.kind, times) {
                (None, ..) => None,
                _ if label.is_noise => builder.skip("other line"),
                (_, _, Err(date)) => builder.bad(date.message()),
                (Some(function), None, Ok((start, end))) => builder.span(function, ties, start, end.unwrap_or(start)),
                (Some(function), Some(Kind::Start), Ok((start, _))) => {
                    open.entry(ties.id).or_default().push((function, ties, start, place));
                    builder.reach(start)
                }
                (Some(function), Some(Kind::End), Ok((end, _))) => match open.get_mut(&ties.id).and_then(Vec::pop) {
                    Some((function, ties, start, place)) => {
                        builder.move_to(place);
                        builder.span(function, ties, start, end)
                    }
                    None => {
                        builder.fault(Fault::EndWithoutStart { function });
                        None
                    }
                },
            };
        });
        for (function, ties, start, place) in open.into_values().flatten() {
            builder.move_to(place);
            builder.unfinished_span(function, ties, start);
        }
    }

    /// The orders that the most dates make sense in, the likeliest first. A log covers a short time, and goes forwards.
    pub fn orders(&self) -> Vec<Order> {
        if self.countings.iter().all(|counting| !matches!(counting.since, Since::Date(date) if !date.has_order())) {
            return Vec::new();
        }
        let measure = |order| {
            let (mut faults, mut earliest, mut latest, mut before) = (0, i128::MAX, i128::MIN, i128::MIN);
            self.visit(self.rows.iter().copied(), order, |label, _, times| match times {
                _ if self.labels[label as usize].is_noise => {}
                Ok((start, end)) => {
                    let (start, end) = (start.value.whole, end.map(|end| end.value.whole));
                    faults += u32::from(end.map_or(start.saturating_add(DAY / 2) < before, |end| end < start));
                    (earliest, latest, before) = (earliest.min(start), latest.max(end.unwrap_or(start)), start);
                }
                Err(_) => faults += 1,
            });
            (faults, latest.saturating_sub(earliest), order)
        };
        let measured = Order::ALL.map(measure);
        let fewest = measured.iter().map(|&(faults, ..)| faults).min();
        let sound = measured.into_iter().filter(|&(faults, ..)| Some(faults) == fewest);
        sound.sorted_by_cached_key(|&(_, span, _)| span).map(|(.., order)| order).collect()
    }

    pub fn pace(&self) -> Pace {
        let mut times = Vec::new();
        let order = self.orders().first().copied().unwrap_or(Order::Ymd);
        self.visit(self.rows.iter().copied(), order, |label, _, time| {
            times.extend(time.ok().filter(|_| !self.labels[label as usize].is_noise).map(|(time, _)| time.value));
        });
        let steps =
            |test: fn(Decimal, Decimal) -> bool| times.windows(2).filter(|pair| test(pair[0], pair[1])).count() as u32;
        let has_unit = self.countings.iter().all(|counting| counting.measure.unit != Unit::Ticks);
        let counts_lines = !has_unit && times.len() > 2 && steps(|a, b| b != a.plus(Decimal::whole(1))) == 0;
        Pace { rises: steps(|a, b| a < b), falls: steps(|a, b| a > b), counts_lines, has_unit }
    }

    /// Where the date first changes, and from which day to which.
    pub fn first_change_of_date(&self, order: Order) -> Option<(Place, [civil::Date; 2])> {
        let mut dated = self.countings.iter().filter_map(|counting| match counting.since {
            Since::Date(date) => Some((self.rows[counting.from_row].place, date.civil(order)?)),
            _ => None,
        });
        let (_, first) = dated.next()?;
        dated.find(|&(_, date)| date != first).map(|(place, date)| (place, [first, date]))
    }

    /// How many events and calls would not nest on these tracks.
    pub fn nesting_faults(&self, tracks: &Tracks, order: Order) -> usize {
        // How far down the stack an end is looked for, which keeps this linear.
        const REACH: usize = 64;
        let mut stacks = vec![Vec::new(); tracks.count()];
        let (mut calls, mut faults) = (Vec::new(), 0);
        self.visit(self.rows.iter().copied(), order, |id, _, times| {
            let (label, track) = (&self.labels[id as usize], tracks.number(id));
            let stack: &mut Vec<u32> = &mut stacks[track];
            match (label.kind, times) {
                _ if label.is_noise => {}
                (None, Ok((start, Some(end)))) => calls.push((track, start.value, Reverse(end.value))),
                (Some(Kind::Start), _) => stack.push(label.name),
                (Some(Kind::End), _) => {
                    let is_nameless = self.names.name(label.name).is_empty();
                    let depth = stack.iter().rev().take(REACH).position(|&open| open == label.name || is_nameless);
                    faults += usize::from(depth != Some(0));
                    depth.inspect(|depth| _ = stack.remove(stack.len() - 1 - depth));
                }
                _ => {}
            }
        });
        calls.sort_unstable();
        let mut open: Vec<(usize, Decimal)> = Vec::new();
        for (track, start, Reverse(end)) in calls {
            while open.pop_if(|&mut (on, until)| on != track || until <= start).is_some() {}
            match open.last() {
                Some(&(_, until)) if until < end => faults += 1,
                _ => open.push((track, end)),
            }
        }
        faults
    }

    /// Whether a number given for each label is how deep its calls are, counted from 0 or from 1.
    pub fn is_depth(&self, number: impl Fn(&Label) -> Option<u64>) -> bool {
        let (mut depth, mut calls) = (0_i64, 0);
        let labels = self.rows.iter().map(|row| &self.labels[row.label as usize]).filter(|label| !label.is_noise);
        let offset = labels.filter_map(|label| {
            let is_start = label.kind != Some(Kind::End);
            (depth, calls) = (depth + if is_start { 1 } else { -1 }, calls + u32::from(is_start));
            is_start.then(|| number(label).map(|number| (number as i64).wrapping_sub(depth)))
        });
        // With one call each, threads 1 and 2 would look just the same.
        matches!({ offset }.all_equal_value(), Ok(Some(-1 | 0))) && calls > 2
    }
}
