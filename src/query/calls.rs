//! Single calls: their figures, their neighbours, and their lines in the input.

use super::axis::{Axis, X};
use crate::event::{FunctionId, Place};
use crate::time::Time;
use crate::trace::{CallId, Figures, Trace};
use serde::Serialize;
use std::ops::Range;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    pub id: CallId,
    /// The index of its end.
    pub end: u32,
    pub function: FunctionId,
    pub label: String,
    pub source: Option<String>,
    pub track: u32,
    pub depth: u32,
    pub from: X,
    pub to: X,
    pub places: [Place; 2],
    /// "ticks 2 to 5"
    pub when: String,
    pub exclusive: String,
    pub total: String,
    pub function_exclusive: String,
    pub function_total: String,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Earlier,
    Later,
    Caller,
    Callee,
}

/// An event, by where the input has it.
#[derive(Serialize)]
pub struct Mark {
    pub line: u32,
    pub column: u32,
    pub event: u32,
    pub call: CallId,
    pub function: FunctionId,
}

pub fn exclusive(trace: &Trace, call: CallId) -> Time {
    trace.length(call) - trace.callees(call).map(|callee| trace.length(callee)).sum::<Time>()
}

/// `figures` are those that the table shows.
pub fn describe(trace: &Trace, axis: &Axis, figures: &[Figures], id: CallId) -> Call {
    let (start, Range { start: from, end: to }) = (trace.events[id], trace.extent(id));
    let (legend, scale, function) = (&trace.legend, &trace.legend.scale, start.function());
    Call {
        id,
        end: start.link,
        function,
        label: crate::text::shorten(&legend.label(function), 300),
        source: legend.source(function),
        track: trace.track_of(id) as u32,
        depth: depth(trace, id),
        from: axis.x(from),
        to: axis.x(to),
        places: [start.place, trace.events[start.link].place],
        when: scale.stretch(&(from..to)),
        exclusive: scale.exact(exclusive(trace, id)),
        total: scale.exact(to - from),
        function_exclusive: scale.exact(figures[function as usize].exclusive),
        function_total: scale.exact(figures[function as usize].total),
    }
}

fn depth(trace: &Trace, call: CallId) -> u32 {
    trace.stack(trace.top_before(call)).count() as u32
}

/// The next call that way. Up from the outermost and down from the innermost lead to the neighbouring track.
pub fn walk(trace: &Trace, call: CallId, direction: Direction) -> Option<CallId> {
    let track = trace.track_of(call);
    let row = trace.row(track, depth(trace, call));
    let at = row.partition_point(|&earlier| earlier < call);
    let first_of = |track: usize| Some(trace.tracks.get(track)?.events.start);
    match direction {
        Direction::Earlier => Some(row[at.checked_sub(1)?]),
        Direction::Later => row.get(at + 1).copied(),
        Direction::Caller => trace.top_before(call).or_else(|| first_of(track.checked_sub(1)?)),
        Direction::Callee => trace.callees(call).next().or_else(|| first_of(track + 1)),
    }
}

/// The next call of a wanted function after `from`, or the last before it, going round at the ends.
pub fn find(trace: &Trace, wanted: &[bool], from: Option<CallId>, forwards: bool) -> Option<CallId> {
    let count = trace.events.len();
    let mut at = from.unwrap_or(if forwards { count.checked_sub(1)? } else { 0 });
    (0..count).find_map(|_| {
        at = if forwards { at + 1 } else { at + count - 1 };
        at -= if at >= count { count } else { 0 };
        (!trace.events[at].is_end() && wanted[trace.events[at].function() as usize]).then_some(at)
    })
}

/// Finds events by their place. Most inputs are nearly in time order, so it is enough to know each block's bounds.
pub struct Places(Vec<(Place, Place)>);

impl Places {
    const BLOCK: u32 = 1 << 10;
    const MOST_MARKS: usize = 20_000;

    pub fn of(trace: &Trace) -> Self {
        let mut bounds = vec![(Place::END, Place::START); trace.events.len().div_ceil(Self::BLOCK) as usize];
        for (at, event) in trace.events.iter().enumerate() {
            let (first, last) = &mut bounds[at / Self::BLOCK as usize];
            (*first, *last) = (event.place.min(*first), event.place.max(*last));
        }
        Self(bounds)
    }

    pub fn marks(&self, trace: &Trace, places: Range<Place>) -> Vec<Mark> {
        let blocks = (0..).zip(&self.0).filter(|(_, (first, last))| *first < places.end && *last >= places.start);
        let events =
            blocks.flat_map(|(block, _)| block * Self::BLOCK..trace.events.len().min((block + 1) * Self::BLOCK));
        let mark = |event: u32| {
            let Place { line, column } = trace.events[event].place;
            Mark { line, column, event, call: trace.call_of(event), function: trace.events[event].function() }
        };
        events.filter(|&event| places.contains(&trace.events[event].place)).take(Self::MOST_MARKS).map(mark).collect()
    }
}
