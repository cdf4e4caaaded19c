//! What every reader writes to: the events as the input has them, before their meaning is settled.
//!
//! The last line of a log can still change what the first one means (`6.5` makes all ends instants), so nothing is
//! added to a timestamp here.

use crate::column::Column;
use crate::decimal::{self, Decimal, ONE, Stamp};
use crate::diagnostic::{Code, Detail, Faults};
use crate::event::{Event, FunctionId, Kind, Place, Span};
use crate::limits::{self, Limit};
use crate::names::Names;
use crate::time::{Ends, Scale, Time, Unit};
use serde::Serialize;

/// The kind of input, as told from its content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Text with `id:start:t` and `id:end:t` events.
    #[default]
    Log,
    /// CSV and its relatives, or JSON rows.
    Table,
    /// An application's log lines.
    AppLog,
    /// Chrome Trace Event JSON.
    Chrome,
    /// speedscope JSON.
    Speedscope,
}

impl Format {
    /// A trace file's events may come in any order, and its faults are repaired by default.
    pub(crate) fn is_trace(self) -> bool {
        matches!(self, Self::Chrome | Self::Speedscope)
    }
}

/// The events of one track.
#[derive(Default)]
pub struct Lane {
    pub name: String,
    pub events: Column<Event>,
    pub spans: Vec<Span>,
    pub is_unsorted: bool,
    latest: Option<Event>,
}

/// A function that is described apart from its events.
#[derive(Clone, Default)]
pub struct Frame {
    pub name: String,
    pub file: Option<String>,
    pub line: Option<u32>,
}

#[derive(Default)]
pub struct Recording {
    pub format: Format,
    pub faults: Faults,
    pub lanes: Vec<Lane>,
    lane_keys: Names,
    pub names: Names,
    /// Where each function first appears.
    pub first_seen: Vec<Place>,
    /// The function of each small id plus one, which saves hashing its digits.
    by_id: Vec<u32>,
    /// In a speedscope file a function's name is an index into these.
    pub frames: Vec<Frame>,
    /// The index that the next event gets. A reader sets it where the input numbers its events another way.
    pub index: u32,
    events: u32,
    /// The whole part of the first timestamp, which times count from, and its unit.
    base: Option<(i128, Unit)>,
    pub decimals: u32,
    /// The finest unit that a timestamp was written in.
    tick: u64,
    earliest: Time,
    latest: Time,
    /// What was passed over, how often, and where first.
    pub skipped: Vec<(&'static str, u32, Place)>,
    /// The number of functions, where the text states it.
    pub n: Option<u64>,
    /// How many `logs = […]` lists the text has.
    pub lists: u32,
    /// The pattern that the lines or columns were read by.
    pub pattern: Option<String>,
    /// Whole calls come with a duration, to which no tick is ever added.
    pub has_durations: bool,
    pub is_sampled: bool,
    /// How often everything read so far has been thrown away.
    pub restarts: u32,
}

impl Recording {
    pub fn restart(&mut self) {
        *self = Self { format: self.format, restarts: self.restarts + 1, ..Self::default() };
    }

    pub fn is_empty(&self) -> bool {
        self.events == 0
    }

    /// The track with this key. A new one is named after the key.
    pub fn lane(&mut self, key: &[u8], place: Place) -> Option<usize> {
        let lane = self.lane_keys.intern(key) as usize;
        if lane >= limits::TRACKS || key.len() > limits::NAME_BYTES {
            self.faults.limit(if lane >= limits::TRACKS { Limit::Tracks } else { Limit::Name }, place);
            return None;
        }
        if lane == self.lanes.len() {
            self.lanes.push(Lane { name: crate::text::decode(key).into(), ..Lane::default() });
        }
        Some(lane)
    }

    #[cfg_attr(feature = "wasm-full", inline(always))]
    pub fn function(&mut self, name: &[u8], place: Place) -> Option<FunctionId> {
        self.names.get(name).or_else(|| self.new_function(name, place))
    }

    #[cold]
    fn new_function(&mut self, name: &[u8], place: Place) -> Option<FunctionId> {
        if name.len() > limits::NAME_BYTES || self.names.len() >= limits::FUNCTIONS {
            self.faults.limit(if name.len() > limits::NAME_BYTES { Limit::Name } else { Limit::Functions }, place);
            return None;
        }
        self.first_seen.push(place);
        Some(self.names.intern(name))
    }

    #[cfg_attr(feature = "wasm-full", inline(always))]
    pub fn function_by_id(&mut self, id: u64, place: Place) -> Option<FunctionId> {
        match usize::try_from(id).ok().and_then(|id| self.by_id.get(id)) {
            Some(&known) if known > 0 => Some(known - 1),
            _ => self.new_id(id, place),
        }
    }

    #[cold]
    fn new_id(&mut self, id: u64, place: Place) -> Option<FunctionId> {
        let function = self.function(id.to_string().as_bytes(), place)?;
        if id < limits::FUNCTIONS as u64 {
            self.by_id.resize(self.by_id.len().max(id as usize + 1), 0);
            self.by_id[id as usize] = function + 1;
        }
        Some(function)
    }

    /// The function that a text names. `7` and `007` are the same id.
    pub fn function_or_id(&mut self, name: &[u8], place: Place) -> Option<FunctionId> {
        match decimal::integer(name) {
            Some(id) if id < u64::MAX => self.function_by_id(id, place),
            _ => self.function(name, place),
        }
    }

    #[cfg_attr(feature = "wasm-full", inline(always))]
    pub fn event(&mut self, lane: usize, kind: Kind, function: FunctionId, stamp: Stamp, place: Place) -> Option<()> {
        let time = self.time(stamp, place)?;
        let event = Event::new(kind, function, time, self.count(1, place)?, place);
        let lane = &mut self.lanes[lane];
        if let Some(before) = lane.latest.replace(event)
            && time < before.time
        {
            lane.is_unsorted = true;
            if !self.format.is_trace() {
                self.faults.clash(Code::TimeGoesBackwards, event, before);
            }
        }
        lane.events.push(event);
        Some(())
    }

    #[cfg_attr(feature = "wasm-full", inline(always))]
    pub fn call(&mut self, lane: usize, function: FunctionId, start: Stamp, end: Stamp, place: Place) -> Option<()> {
        if end.value < start.value {
            self.bad(place, &|| "This call ends before it starts. Correct its end or its duration.".into());
            return None;
        }
        let (mut time, decimals) = (self.time(start, place)?, self.decimals);
        let end = self.time(end, place)?;
        if self.decimals > decimals {
            time = self.time(start, place)?;
        }
        let start = Event::new(Kind::Start, function, time, self.count(2, place)?, place);
        self.lanes[lane].spans.push(Span { start, end });
        Some(())
    }

    #[cold]
    pub fn bad(&mut self, place: Place, message: &dyn Fn() -> String) {
        self.faults.add(Code::BadEvent, place, Some(self.index), &|| Detail::Text(message()));
    }

    /// Notes something that is no call. `what` is a noun that takes an s.
    pub fn skip(&mut self, what: &'static str, place: Place) {
        match self.skipped.iter_mut().find(|(noted, ..)| *noted == what) {
            Some((_, count, _)) => *count = count.saturating_add(1),
            None => self.skipped.push((what, 1, place)),
        }
    }

    /// What the times stand for, now that all of them are known.
    pub fn scale(&self, ends: Option<Ends>) -> Scale {
        let (base, unit) = self.base.unwrap_or_default();
        let whole_ticks = unit == Unit::Ticks && self.decimals == 0 && !self.format.is_trace() && !self.has_durations;
        let inclusive = ends.map_or(whole_ticks, |ends| ends == Ends::Inclusive);
        let (one, earliest) = (10_i64.pow(self.decimals), self.earliest);
        let tick = if inclusive { self.tick.max(1) as Time * one } else { 0 };
        let zero = base.saturating_mul(one.into());
        let fits = |time: Time| zero.saturating_add(time.into()).unsigned_abs() < limits::SPAN as u128;
        let (origin, since_origin) = if fits(earliest) && fits(self.latest + tick) {
            (0, zero as Time)
        } else {
            (base + i128::from(earliest.div_euclid(one)), -earliest.div_euclid(one) * one)
        };
        let shown = if unit == Unit::Ns { -earliest } else { since_origin };
        Scale { unit, decimals: self.decimals, tick, origin, since_origin, shown }
    }

    #[cfg_attr(feature = "wasm-full", inline(always))]
    fn count(&mut self, events: u32, place: Place) -> Option<u32> {
        if self.events + events > limits::EVENTS {
            self.faults.limit(Limit::Events, place);
            return None;
        }
        self.events += events;
        let index = self.index;
        self.index = index.wrapping_add(1);
        Some(index)
    }

    #[cfg_attr(feature = "wasm-full", inline(always))]
    fn time(&mut self, stamp: Stamp, place: Place) -> Option<Time> {
        let Stamp { value, measure } = stamp;
        let time = match self.base {
            Some((base, unit))
                if unit == measure.unit && measure.worth >= self.tick && value.fraction == 0 && self.decimals == 0 =>
            {
                value.whole.saturating_sub(base)
            }
            _ => self.unusual_time(stamp, place)?,
        };
        let time = Time::try_from(time).unwrap_or(Time::MAX);
        let (earliest, latest) = (self.earliest.min(time), self.latest.max(time));
        if latest.saturating_sub(earliest) >= limits::SPAN {
            return self.overflow(place);
        }
        (self.earliest, self.latest) = (earliest, latest);
        Some(time)
    }

    /// The first time, one with decimals, or one in a finer unit than any before.
    fn unusual_time(&mut self, Stamp { value, measure }: Stamp, place: Place) -> Option<i128> {
        // Ticks keep nine decimals, as seconds would. Nanoseconds and bytes keep none.
        let Decimal { whole, fraction } =
            value.rounded(if measure.unit == Unit::Ticks { ONE / 1_000_000_000 } else { ONE });
        if decimal::is_clamped(value) {
            return self.overflow(place);
        }
        let is_first = self.base.is_none();
        let (base, unit) = *self.base.get_or_insert((whole, measure.unit));
        if unit != measure.unit {
            self.bad(place, &|| "Some times have a unit and some have none. Write them all the same way.".into());
            return None;
        }
        self.tick = if is_first { measure.worth } else { self.tick.min(measure.worth) };
        while fraction % (ONE / 10_u64.pow(self.decimals)) != 0 {
            if self.latest - self.earliest >= limits::SPAN / 10 {
                return self.overflow(place);
            }
            self.add_decimal();
        }
        let one = 10_u64.pow(self.decimals);
        let fraction = (fraction / (ONE / one)) as Time;
        if is_first {
            (self.earliest, self.latest) = (fraction, fraction);
        }
        Some((whole - base).saturating_mul(one.into()).saturating_add(fraction.into()))
    }

    fn add_decimal(&mut self) {
        self.decimals += 1;
        self.earliest *= 10;
        self.latest *= 10;
        self.faults.multiply_times(10);
        for lane in &mut self.lanes {
            for event in lane.events.iter_mut().chain(&mut lane.latest) {
                event.time *= 10;
            }
            for span in &mut lane.spans {
                span.start.time *= 10;
                span.end *= 10;
            }
        }
    }

    #[cold]
    fn overflow<T>(&mut self, place: Place) -> Option<T> {
        self.faults.limit(Limit::Span, place);
        None
    }
}
