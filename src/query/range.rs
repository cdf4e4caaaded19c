//! A trace as seen through a range of time.

use crate::event::Event;
use crate::order::gallop;
use crate::simulate::machine::Machine;
use crate::time::Time;
use crate::trace::{CallId, Figures, Trace, Track};
use std::ops::Range;

pub struct Totals {
    pub figures: Vec<Figures>,
    pub running: Time,
    pub idle: Time,
}

/// Visits a track's events in `range`, well nested: calls that cross an edge start or end there. A start comes with
/// its call's id as its link.
#[inline]
pub fn replay(trace: &Trace, track: &Track, range: &Range<Time>, mut visit: impl FnMut(Event)) {
    let before = |time: Time| gallop(track.events.clone(), |event| trace.events[event].time < time);
    // A call that only touches an edge is outside. Nothing is outside the track's own edges.
    let first = if range.start <= track.start { track.events.start } else { before(range.start + 1) };
    let last = if range.end >= track.end { track.events.end } else { before(range.end) };
    if first > last {
        return;
    }
    let mut emit = |at: u32, event: Event| visit(event.linked(at));
    let open: Vec<CallId> = trace.stack(trace.top_before(first)).collect();
    for &call in open.iter().rev() {
        emit(call, trace.events[call].at(range.start));
    }
    for at in first..last {
        emit(at, trace.events[at]);
    }
    for call in trace.stack(trace.top_before(last)) {
        emit(call, trace.events[call].ended(range.end));
    }
}

/// The exact figures of a range, or of the whole trace.
pub fn totals(trace: &Trace, range: Option<&Range<Time>>) -> Totals {
    let figures: Vec<Figures> = match range {
        None => trace.figures.clone(),
        Some(range) => {
            let mut machine = Machine::new(trace.figures.len(), false);
            for track in &trace.tracks {
                replay(trace, track, range, |event| machine.apply(event));
                machine.close_track(String::new(), Time::MIN);
            }
            machine.accounts.iter().map(|account| account.figures).collect()
        }
    };
    let range = range.cloned().unwrap_or(trace.span());
    let covered = |track: &Track| (track.end.min(range.end) - track.start.max(range.start)).max(0);
    let running = figures.iter().map(|figures| figures.exclusive).sum();
    Totals { figures, running, idle: trace.tracks.iter().map(covered).sum::<Time>() - running }
}
