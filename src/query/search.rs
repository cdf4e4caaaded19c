//! Finds the calls of some functions.

use crate::model::event::CallId;
use crate::model::time::{ALL_TIME, Time};
use crate::model::trace::{Trace, Track};
use std::ops::Range;

pub struct Search<'a> {
    trace: &'a Trace,
    /// By function.
    wanted: &'a [bool],
    /// For each stack of a sampled profile, the height of its innermost wanted function.
    innermost: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(trace: &'a Trace, wanted: &'a [bool]) -> Self {
        Self { trace, wanted, innermost: trace.events.samples().map_or(Vec::new(), |own| own.innermost(wanted)) }
    }

    pub fn earliest(&self) -> Option<CallId> {
        let firsts = self.trace.tracks.iter().filter_map(|track| self.among(track.events.clone(), true));
        firsts.min_by_key(|&call| self.trace.events.time(call))
    }

    /// The next call after `from`, or the last before it, going round at the ends. It has time in the range, or has
    /// no length and lies in it.
    pub fn next(&self, range: Option<Range<Time>>, from: Option<CallId>, forwards: bool) -> Option<CallId> {
        let (range, tracks, all) = (range.unwrap_or(ALL_TIME), &self.trace.tracks, self.trace.events.len());
        let within = |events: Range<u32>| {
            in_turn(0..tracks.len() as u32, forwards)
                .find_map(|track| self.on_track(&tracks[track as usize], &range, &events, forwards))
        };
        let ahead = from.and_then(|from| within(if forwards { from + 1..all } else { 0..from }));
        ahead.or_else(|| within(0..all))
    }

    fn on_track(&self, track: &Track, range: &Range<Time>, events: &Range<u32>, forwards: bool) -> Option<CallId> {
        let reach = |time: Time| self.trace.events.reach(track.events.clone(), time);
        let inside = self.among(reach(range.start).max(events.start)..reach(range.end).min(events.end), forwards);
        let open = self.trace.stack(self.trace.top_before(reach(range.start + 1)));
        let found = open.filter(|&call| events.contains(&call) && self.is_wanted(call)).chain(inside);
        if forwards { found.min() } else { found.max() }
    }

    /// The first or the last wanted start among some events.
    fn among(&self, events: Range<u32>, forwards: bool) -> Option<CallId> {
        let scan = |events: Range<u32>| in_turn(events, forwards).find(|&event| self.is_wanted(event));
        let Some(samples) = self.trace.events.samples().filter(|_| !events.is_empty()) else { return scan(events) };
        in_turn(samples.sample_of(events.start)..samples.sample_of(events.end - 1) + 1, forwards)
            .filter(|&at| samples.starts_within(at, self.innermost[samples.list[at].stack as usize]))
            .find_map(|at| scan(samples.first_event(at).max(events.start)..samples.first_event(at + 1).min(events.end)))
    }

    fn is_wanted(&self, event: u32) -> bool {
        let event = self.trace.events.get(event);
        !event.is_end() && self.wanted[event.function() as usize]
    }
}

fn in_turn(range: Range<u32>, forwards: bool) -> impl Iterator<Item = u32> {
    range.clone().map(move |at| if forwards { at } else { range.end - 1 - (at - range.start) })
}
