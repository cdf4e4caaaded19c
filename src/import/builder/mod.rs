//! What every reader writes to. It numbers tracks and functions, makes times of timestamps, and keeps the limits.
//!
//! A reader says where it is with [`Builder::move_to`], and all that it then writes is from that place. A method that
//! returns `None` has noted why, and has recorded no call.

mod names;
mod samples;
mod spans;
mod sums;

use super::interner::Interner;
use crate::model::decimal::Stamp;
use crate::model::event::{Action, Event, FunctionId, Kind, Place, WholeCall};
use crate::model::event_list::Block;
use crate::model::facts::CallFacts;
use crate::model::fault::{Fault, Finding};
use crate::model::frame::Frame;
use crate::model::limits::{self, Limit};
use crate::model::program::Program;
use crate::model::question::Question;
use crate::model::recording::{Doubt, Function, Recording, Skipped};
use crate::model::time::Time;
use crate::model::timebase::Unfit;
use crate::model::wording::{first_line, quote};
use itertools::Itertools;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TrackId(usize);

impl TrackId {
    /// Tracks count from 0, in the order in which they appear.
    pub fn index(self) -> usize {
        self.0
    }
}

const NO_EVENT: (Time, Place) = (Time::MIN, Place::START);

#[derive(Default)]
pub struct Builder {
    recording: Recording,
    place: Place,
    index: u32,
    events: u32,
    track_keys: Interner,
    /// The latest event of each track.
    latest: Vec<(Time, Place)>,
    names: Interner,
    /// The function of each small id, which saves hashing its digits.
    by_id: Vec<Option<FunctionId>>,
    frames: FxHashMap<u64, Frame>,
    span_ids: spans::Ids,
    stack_ids: samples::Ids,
}

/// Where the reader is, and what it makes of the input as a whole.
impl Builder {
    pub fn new(is_trace_file: bool) -> Self {
        Self { recording: Recording { is_trace_file, ..Recording::default() }, ..Self::default() }
    }

    /// An empty one for another reading of the same input.
    pub fn sibling(&self) -> Self {
        let mut sibling = Self::new(self.recording.is_trace_file);
        (sibling.recording.is_window, sibling.recording.n) = (self.recording.is_window, self.recording.n);
        sibling
    }

    /// Goes on to the next event, line or row.
    #[inline(always)]
    pub fn move_to(&mut self, place: Place) {
        self.move_to_event(place, self.index.wrapping_add(1));
    }

    /// For an input that numbers its events.
    #[inline(always)]
    pub fn move_to_event(&mut self, place: Place, index: u32) {
        (self.place, self.index) = (place, index);
    }

    /// Writes something that began earlier, and then comes back.
    pub fn at<T>(&mut self, position: (Place, u32), write: impl FnOnce(&mut Self) -> T) -> T {
        let here = self.position();
        (self.place, self.index) = position;
        let written = write(self);
        (self.place, self.index) = here;
        written
    }

    pub fn position(&self) -> (Place, u32) {
        (self.place, self.index)
    }

    #[inline]
    pub fn has_stopped(&self) -> bool {
        self.recording.faults.is_fatal()
    }

    /// Throws away all that has been written.
    pub fn restart(&mut self) {
        let (place, restarts) = (self.place, self.recording.restarts + 1);
        *self = Self { place, ..Self::new(self.recording.is_trace_file) };
        self.recording.restarts = restarts;
    }

    pub fn set_n(&mut self, n: Option<u64>) {
        self.recording.n = n;
    }

    pub fn set_lists(&mut self, lists: u32) {
        self.recording.lists = lists;
    }

    pub fn set_pattern(&mut self, pattern: String) {
        self.recording.pattern = Some(pattern);
    }

    /// Settles which of a profile's metrics is read: the wanted one, or else the usual one.
    pub fn choose_metric(&mut self, all: Vec<String>, wanted: Option<&str>, usual: usize) -> Option<usize> {
        let chosen = wanted.map_or(Some(usual), |wanted| all.iter().position(|one| one == wanted));
        if chosen.is_none() {
            let (wanted, all) =
                (quote(wanted?.as_bytes()), all.iter().take(20).map(|one| quote(one.as_bytes())).join(", "));
            self.fault(Fault::Unreadable(format!("This profile has no metric {wanted}. Choose one of {all}.")));
        }
        self.recording.metric = chosen.and_then(|chosen| all.get(chosen).cloned());
        self.recording.metrics = all;
        chosen
    }

    pub fn describe(&mut self, description: Option<String>) {
        self.recording.description = description;
    }

    /// Its ends are the times after a call's last line, so no tick is added to them.
    pub fn set_program(&mut self, program: Program) {
        (self.recording.program, self.recording.has_durations) = (Some(program), true);
    }

    /// Says that each end was worked out from a length.
    pub fn use_durations(&mut self) {
        self.recording.has_durations = true;
    }

    pub fn set_window(&mut self, is_window: bool) {
        self.recording.is_window = is_window;
    }

    pub fn facts(&mut self) -> &mut CallFacts {
        &mut self.recording.facts
    }

    /// Notes that the call which starts here failed. The message may be empty.
    #[cold]
    pub fn fail(&mut self, message: &[u8]) {
        self.recording.facts.failed.push((self.place, first_line(message)));
    }

    /// For calls that were made up from samples, and so are not to be counted.
    pub fn set_sampled(&mut self) {
        self.recording.is_sampled = true;
    }

    pub fn set_left_open(&mut self) {
        self.recording.is_left_open = true;
    }

    pub fn event_count(&self) -> u32 {
        self.events
    }

    /// Whether any call so far lasts any time.
    pub fn has_length(&self) -> bool {
        let holds_time = |(a, b): (Event, Event)| a.time != b.time && (!a.is_end() || b.is_end());
        self.recording.tracks.iter().any(|track| {
            track.calls.iter().any(|call| call.end > call.start.time)
                || track.events.iter().tuple_windows().any(holds_time)
        })
    }

    /// Hands over the events so far, where only totals are wanted.
    pub fn take_events(&mut self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for track in &mut self.recording.tracks {
            blocks.extend(track.events.take_blocks());
        }
        blocks
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Writes what has waited for the input's end.
    pub fn close(&mut self) {
        self.end_samples();
        self.settle_spans();
    }

    pub fn finish(mut self) -> Recording {
        for function in &mut self.recording.functions {
            if let Some(frame) = function.id.and_then(|id| self.frames.remove(&id)) {
                (function.frame, function.id) = (frame, None);
            }
        }
        Recording { trace_ids: self.span_ids.into_trace_ids(), ..self.recording }
    }
}

/// Faults, and what is passed over.
impl Builder {
    #[cold]
    pub fn fault(&mut self, fault: Fault) {
        self.recording.faults.add(fault, self.place);
    }

    #[cold]
    pub fn fault_of_event(&mut self, fault: Fault) {
        self.recording.faults.keep(Finding { fault, place: self.place, event: Some(self.index) });
    }

    #[cold]
    pub fn limit<T>(&mut self, limit: Limit) -> Option<T> {
        self.fault(Fault::Limit(limit));
        None
    }

    /// `message` says what is wrong with this event, and what to do.
    #[cold]
    pub fn bad<T>(&mut self, message: impl Into<String>) -> Option<T> {
        self.fault_of_event(Fault::BadEvent(message.into()));
        None
    }

    pub fn doubt(&mut self, doubt: Doubt) {
        self.recording.doubts.push(doubt);
    }

    /// For a reader that pairs starts and ends itself.
    pub fn end_without_start(&mut self, function: FunctionId) {
        let is_cut = self.recording.is_window;
        self.fault(if is_cut { Fault::CutStart { function } } else { Fault::EndWithoutStart { function } });
    }

    pub fn unclosed(&mut self, function: FunctionId) {
        let is_cut = self.recording.is_window;
        self.recording.facts.cut.extend(is_cut.then_some(self.place));
        self.fault_of_event(if is_cut { Fault::CutEnd { function } } else { Fault::UnclosedCall { function } });
    }

    pub fn hint(&mut self, hint: Question) {
        self.recording.hint = Some(hint);
    }

    /// For an input that had bytes which are no UTF-8. Anywhere but in a name, they change nothing.
    pub fn fault_garbled_names(&mut self) {
        let Recording { functions, faults, .. } = &mut self.recording;
        for Function { frame, id, first_seen } in functions {
            let frame = id.and_then(|id| self.frames.get(&id)).unwrap_or(frame);
            if frame.name.contains(char::REPLACEMENT_CHARACTER) {
                faults.add(Fault::Encoding, *first_seen);
            }
        }
    }

    /// Notes something that is no call. `what` is a noun that takes an s.
    pub fn skip(&mut self, what: &'static str) -> Option<()> {
        match self.recording.skipped.iter_mut().find(|skipped| skipped.what == what) {
            Some(skipped) => {
                (skipped.count, skipped.first) = (skipped.count.saturating_add(1), skipped.first.min(self.place));
            }
            None => self.recording.skipped.push(Skipped { what, count: 1, first: self.place }),
        }
        None
    }
}

/// Events and whole calls.
impl Builder {
    #[inline(never)]
    pub fn event(&mut self, track: TrackId, kind: Kind, function: FunctionId, stamp: Stamp) -> Option<()> {
        self.event_inline(track, kind, function, stamp)
    }

    /// [`Self::event`], for the loop whose speed is worth a copy of it.
    #[inline(always)]
    pub fn event_inline(&mut self, track: TrackId, kind: Kind, function: FunctionId, stamp: Stamp) -> Option<()> {
        let time = self.time(stamp)?;
        let event = self.counted(1, Action::new(kind, function), time)?;
        let (latest, previous) = std::mem::replace(&mut self.latest[track.0], (time, self.place));
        if time < latest {
            self.recording.tracks[track.0].is_unsorted = true;
            if !self.recording.is_trace_file {
                self.recording.faults.add_at(Fault::TimeGoesBackwards { by: latest - time, previous }, event);
            }
        }
        self.recording.tracks[track.0].events.push(event);
        Some(())
    }

    /// A whole call. Those of a track may come in any order.
    #[inline(never)]
    pub fn call(&mut self, track: TrackId, function: FunctionId, start: Stamp, end: Stamp) -> Option<()> {
        let call = self.whole_call(function, start, end)?;
        self.recording.tracks[track.0].calls.push(call);
        Some(())
    }

    fn whole_call(&mut self, function: FunctionId, start: Stamp, end: Stamp) -> Option<WholeCall> {
        if end.value < start.value {
            return self.bad("This call ends before it starts. Correct its end or its duration.");
        }
        let (mut time, decimals) = (self.time(start)?, self.recording.timebase.decimals());
        let end = self.time(end)?;
        if self.recording.timebase.decimals() > decimals {
            time = self.time(start)?;
        }
        let start = self.counted(2, Action::new(Kind::Start, function), time)?;
        Some(WholeCall { start, end })
    }

    /// Notes that the input goes on until this time at least.
    pub fn reach(&mut self, stamp: Stamp) -> Option<()> {
        self.time(stamp).map(drop)
    }

    /// A whole call that had not ended when the input did. It lasts until the latest time so far.
    pub fn unfinished_call(&mut self, track: TrackId, function: FunctionId, start: Stamp) -> Option<()> {
        let time = self.time(start)?;
        let start = self.counted(2, Action::new(Kind::Start, function), time)?;
        self.recording.tracks[track.0].calls.push(WholeCall { start, end: self.recording.timebase.latest() });
        self.fault_of_event(Fault::UnfinishedCall { function });
        Some(())
    }

    /// An event that counts as so many towards the limit.
    #[inline(always)]
    fn counted(&mut self, events: u32, action: Action, time: Time) -> Option<Event> {
        self.count(events)?;
        Some(Event { time, action, index: self.index, place: self.place })
    }

    #[inline(always)]
    fn count(&mut self, events: u32) -> Option<()> {
        if self.events + events > limits::EVENTS {
            return self.limit(Limit::Events);
        }
        self.events += events;
        Some(())
    }

    #[inline(always)]
    fn time(&mut self, stamp: Stamp) -> Option<Time> {
        match self.recording.timebase.usual_time(stamp) {
            None => self.unusual_time(stamp),
            time => time,
        }
    }

    #[inline(never)]
    fn unusual_time(&mut self, stamp: Stamp) -> Option<Time> {
        let decimals = self.recording.timebase.decimals();
        let time = self.recording.timebase.time(stamp);
        if self.recording.timebase.decimals() > decimals {
            self.multiply_times(10_i64.pow(self.recording.timebase.decimals() - decimals));
        }
        match time {
            Ok(time) => Some(time),
            Err(Unfit::TooFar) => self.limit(Limit::Span),
            Err(Unfit::OtherUnit) => {
                self.bad("Some times have a unit and some have none. Write them all the same way.")
            }
        }
    }

    #[cold]
    fn multiply_times(&mut self, factor: Time) {
        self.recording.faults.multiply_times(factor);
        for WholeCall { start, end } in self.recording.spans.iter_mut().map(|span| &mut span.call) {
            (start.time, *end) = (start.time * factor, *end * factor);
        }
        for (track, (latest, _)) in self.recording.tracks.iter_mut().zip(&mut self.latest) {
            *latest = latest.saturating_mul(factor);
            (0..track.events.len()).for_each(|at| track.events.unplaced_mut(at).time *= factor);
            track.samples.iter_mut().for_each(|sample| sample.time *= factor);
            for WholeCall { start, end } in track.calls.iter_mut() {
                (start.time, *end) = (start.time * factor, *end * factor);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::decimal::{Decimal, Measure};

    /// Reading that many events would take a gigabyte, so the count is given a head start.
    #[test]
    fn fifty_million_events_are_the_limit_and_a_whole_call_counts_as_two() {
        let mut builder = Builder { events: 49_999_997, ..Builder::default() };
        let (track, function) = (builder.track(b"").unwrap(), builder.function(b"f").unwrap());
        let stamp = Measure::TICKS.of(Decimal::default());
        builder.call(track, function, stamp, stamp).unwrap();
        builder.event(track, Kind::Start, function, stamp).unwrap();
        assert!(!builder.has_stopped());
        assert!(builder.event(track, Kind::End, function, stamp).is_none());
        assert!(matches!(builder.finish().faults.first_error(true).unwrap().fault, Fault::Limit(Limit::Events)));
    }
}
