//! What the records say, kept until the input's end.
//!
//! Only the whole input shows which field is the thread, which lines are talk and how dates are ordered. So an entry
//! has its texts as numbers, and its time as written.

use crate::import::interner::{Interner, same};
use crate::import::text::clock::{BadDate, Clock};
use crate::import::text::date::{Date, Order};
use crate::import::text::timestamp::{DAY, Since, Timestamp};
use crate::model::column::Column;
use crate::model::decimal::{Decimal, Measure, ONE, Stamp};
use crate::model::event::Place;
use crate::model::limits::{self, Limit};
use crate::model::span::Ties;
use crate::model::time::Unit;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Start,
    End,
    /// It ends a call that has no end of its own.
    Failure,
    /// An error is logged. That is the failure of the running call if it names that, or if that never ends.
    Alarm,
    /// It states a duration, and so is the end of a call or a whole one.
    Duration,
    /// A whole call, from its time to its second figure.
    Interval,
}

/// What many entries have in common.
#[derive(Clone, Copy, PartialEq)]
pub struct Form {
    pub act: Act,
    /// The first bytes of its event word.
    pub word: [u8; 8],
    pub has_second: bool,
    pub has_failed: bool,
    pub may_be_talk: bool,
}

/// A time or a duration as written.
#[derive(Clone, Copy)]
pub struct Figure {
    pub time: Timestamp,
    /// What its last digit is worth.
    pub precision: u64,
}

/// The rest of a figure, which changes seldom.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Basis {
    measure: Measure,
    since: Since,
    precision: u64,
    is_duration: bool,
}

/// A second figure takes a second one of these.
#[derive(Clone, Copy)]
pub struct Entry {
    whole: i64,
    billionths: u32,
    basis: u16,
    form: u16,
    pub name: u32,
    /// The fields that could tell its track, joined.
    pub owner: u32,
    pub place: Place,
}

/// An entry with its figures.
pub struct Timed {
    /// How many entries come before it.
    pub at: usize,
    pub entry: Entry,
    pub form: Form,
    pub time: Result<Stamp, BadDate>,
    /// With its precision.
    pub second: Option<(Stamp, u64)>,
}

impl Timed {
    /// The start and the end of the whole call that it could be, if its time is this.
    #[inline]
    pub fn extent(&self, time: Stamp) -> Option<[Stamp; 2]> {
        let (second, _) = self.second?;
        Some(if self.form.act == Act::Interval {
            [time, second]
        } else {
            [Stamp { measure: second.measure, ..time.plus(second.value.negated()) }, time]
        })
    }
}

#[derive(Default)]
pub struct Entries {
    pub rows: Column<Entry>,
    pub names: Interner,
    pub owners: Interner,
    /// Where the records are spans, or their starts and ends: the ids of each.
    pub ties: Vec<Ties>,
    pub forms: Vec<Form>,
    count: usize,
    /// The entries that tell of a failure, each with its message.
    failures: Vec<(usize, String)>,
    bases: Vec<Basis>,
    basis_numbers: FxHashMap<Basis, u16>,
    /// For the first figure and for the second.
    last_bases: [u16; 2],
    last_owner: u32,
    /// Times count from the first one.
    origin: Option<i128>,
    /// The latest end and the earliest start of the undated calls that run past midnight.
    overnight: Option<(i128, i128)>,
}

const BILLIONTH: u64 = ONE / 1_000_000_000;

impl Entries {
    #[inline]
    pub fn push(
        &mut self,
        form: Form,
        [name, owner]: [&[u8]; 2],
        place: Place,
        time: Figure,
        second: Option<Figure>,
    ) -> Result<(), Limit> {
        if self.rows.len() + 1 + u32::from(second.is_some()) > limits::EVENTS {
            return Err(Limit::Events);
        }
        let known = self.forms.iter().position(|known| *known == form).unwrap_or(self.forms.len());
        self.forms.extend((known == self.forms.len()).then_some(form));
        if self.owners.len() == 0 || !same(self.owners.name(self.last_owner), owner) {
            self.last_owner = self.owners.intern(owner);
        }
        let (name, owner) = (self.names.intern(name), self.last_owner);
        let entry = Entry { whole: 0, billionths: 0, basis: 0, form: known as u16, name, owner, place };
        self.push_figure(entry, time, 0, false)?;
        self.count += 1;
        let Some(second) = second else { return Ok(()) };
        let (from, to) = (time.time.stamp.value.whole, second.time.stamp.value.whole);
        if form.act == Act::Interval && second.time.since == Since::Midnight && to >= DAY && to - from < DAY {
            self.overnight =
                Some(self.overnight.map_or((to, from), |(latest, earliest)| (latest.max(to), earliest.min(from))));
        }
        self.push_figure(entry, second, 1, form.act != Act::Interval)
    }

    #[inline(always)]
    fn push_figure(
        &mut self,
        entry: Entry,
        Figure { time, precision }: Figure,
        position: usize,
        is_duration: bool,
    ) -> Result<(), Limit> {
        let Timestamp { stamp: Stamp { value, measure }, since } = time;
        let basis = Basis { measure, since, precision, is_duration };
        if self.bases.get(usize::from(self.last_bases[position])) != Some(&basis) {
            let next = u16::try_from(self.bases.len()).map_err(|_| Limit::Span)?;
            self.last_bases[position] = *self.basis_numbers.entry(basis).or_insert(next);
            self.bases.extend((self.last_bases[position] == next).then_some(basis));
        }
        // Ticks are rounded to nine decimals in the end, and all else to none.
        let value = if measure.unit == Unit::Ticks && value.fraction > 0 { value.rounded(BILLIONTH) } else { value };
        let origin = if is_duration { 0 } else { *self.origin.get_or_insert(value.whole) };
        let whole = value.whole.saturating_sub(origin).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let billionths = (value.fraction / BILLIONTH) as u32;
        self.rows.push(Entry { whole, billionths, basis: self.last_bases[position], ..entry });
        Ok(())
    }

    /// For the entry that is pushed next.
    pub fn note_failure(&mut self, message: String) {
        self.failures.push((self.count, message));
    }

    pub fn failure(&self, entry: usize) -> String {
        let found = self.failures.binary_search_by_key(&entry, |(own, _)| *own);
        found.map_or(String::new(), |at| self.failures[at].1.clone())
    }

    #[inline]
    pub fn form(&self, entry: &Entry) -> Form {
        self.forms[usize::from(entry.form)]
    }

    /// Each entry without its figures, which is quicker.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&Entry, Form)> {
        let mut rows = self.rows.iter();
        std::iter::from_fn(move || {
            let entry = rows.next()?;
            let form = self.form(entry);
            form.has_second.then(|| rows.next());
            Some((entry, form))
        })
    }

    #[inline(always)]
    fn timestamp(&self, Entry { whole, billionths, basis, .. }: Entry) -> Timestamp {
        let Basis { measure, since, is_duration, .. } = self.bases[usize::from(basis)];
        let origin = self.origin.filter(|_| !is_duration).unwrap_or_default();
        let value = Decimal { whole: origin + i128::from(whole), fraction: u64::from(billionths) * BILLIONTH };
        Timestamp { stamp: Stamp { value, measure }, since }
    }

    /// Puts these rows on one line of time.
    pub fn timeline<'a>(&'a self, rows: &'a mut dyn Iterator<Item = Entry>, order: Option<Order>) -> Timeline<'a> {
        // Calls come in any order, so one is on the next day if it is nearer to those that run past midnight there.
        let morning = self.overnight.map_or(i128::MIN, |(latest, earliest)| (latest - DAY + earliest) / 2);
        Timeline { entries: self, rows, clock: Clock::new(order.or(Some(Order::Ymd))), morning, last: None }
    }

    /// What the last digit of the finest time is worth. `None` where the times have no unit.
    pub fn precision(&self) -> Option<u64> {
        let times = self.bases.iter().filter(|basis| !basis.is_duration);
        times.map(|basis| (basis.measure.unit == Unit::Ns).then_some(basis.precision)).min()?
    }

    /// The finest unit of time that any figure is written in.
    pub fn finest_measure(&self) -> Measure {
        let measures = self.bases.iter().map(|basis| basis.measure).filter(|measure| measure.unit == Unit::Ns);
        measures.min_by_key(|measure| measure.worth).unwrap_or(Measure::TICKS)
    }

    pub fn dates(&self) -> impl Iterator<Item = Date> {
        self.bases.iter().filter_map(|basis| if let Since::Date(date) = basis.since { Some(date) } else { None })
    }

    /// Where the first entry with another date than this one is.
    pub fn first_not_on(&self, date: Date) -> Option<Place> {
        let is_other =
            |entry: &&Entry| matches!(self.bases[usize::from(entry.basis)].since, Since::Date(its) if its != date);
        self.rows.iter().find(is_other).map(|entry| entry.place)
    }
}

pub struct Timeline<'a> {
    entries: &'a Entries,
    rows: &'a mut dyn Iterator<Item = Entry>,
    clock: Clock,
    morning: i128,
    last: Option<Timed>,
}

impl Timeline<'_> {
    /// It lends each entry, since copying one takes longer than making it.
    pub fn advance(&mut self) -> Option<&Timed> {
        let (entries, entry) = (self.entries, self.rows.next()?);
        let (at, form) = (self.last.as_ref().map_or(0, |last| last.at + 1), entries.form(&entry));
        let first = entries.timestamp(entry);
        let Some(second) = form.has_second.then(|| self.rows.next()).flatten() else {
            return Some(self.last.insert(Timed { at, entry, form, time: self.clock.next(first), second: None }));
        };
        let (precision, second) = (entries.bases[usize::from(second.basis)].precision, entries.timestamp(second));
        let (time, second) = if form.act == Act::Interval {
            let day = Decimal::whole(if first.stamp.value.whole < self.morning { DAY } else { 0 });
            let [start, end] = [first, second].map(|time| match time.since {
                Since::Midnight => Ok(time.stamp.plus(day)),
                _ => self.clock.next(time),
            });
            (end.and(start), end.ok())
        } else {
            (self.clock.next(first), Some(second.stamp))
        };
        Some(self.last.insert(Timed { at, entry, form, time, second: second.map(|second| (second, precision)) }))
    }
}
