//! Single calls: their figures and their neighbours.

use crate::model::time::Time;
use crate::model::trace::{CallId, Trace, Track};
use serde::Deserialize;
use std::ops::Range;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Earlier,
    Later,
    Caller,
    Callee,
}

pub fn exclusive(trace: &Trace, call: CallId) -> Time {
    if let Some(tree) = &trace.tree {
        return tree.exclusive(tree.node_of(call), &trace.extent(call));
    }
    trace.length(call) - trace.callees(call).map(|callee| trace.length(callee)).sum::<Time>()
}

pub fn depth(trace: &Trace, call: CallId) -> u32 {
    trace.stack(trace.top_before(call)).count() as u32
}

/// The next call that way. Up from the outermost and down from the innermost lead to the neighbouring track.
pub fn walk(trace: &Trace, call: CallId, direction: Direction) -> Option<CallId> {
    if let Some(tree) = &trace.tree {
        let (id, parent) = (tree.node_of(call), tree.node(tree.node_of(call)).parent);
        let next = match direction {
            Direction::Earlier => tree.children(parent).take_while(|&sibling| sibling < id).last(),
            Direction::Later => tree.children(parent).find(|&sibling| sibling > id),
            Direction::Caller => parent,
            Direction::Callee => tree.children(Some(id)).next(),
        };
        return Some(tree.node(next?).start.index);
    }
    let track = trace.track_of(call);
    let row = trace.row(track, depth(trace, call));
    let at = row.partition_point(|&earlier| earlier < call);
    let (above, below) = (&trace.tracks[..track], &trace.tracks[track + 1..]);
    let first_call = |track: &Track| track.events.clone().next();
    match direction {
        Direction::Earlier => Some(row[at.checked_sub(1)?]),
        Direction::Later => row.get(at + 1).copied(),
        Direction::Caller => trace.top_before(call).or_else(|| above.iter().rev().find_map(first_call)),
        Direction::Callee => trace.callees(call).next().or_else(|| below.iter().find_map(first_call)),
    }
}

/// Whether a call has time in the range, or has no length and lies in it.
pub fn overlaps(trace: &Trace, call: CallId, range: &Range<Time>) -> bool {
    let extent = trace.extent(call);
    extent.start < range.end && (extent.end > range.start || extent.start == range.start)
}

/// The next wanted call after `from`, or the last before it, going round at the ends.
pub fn find(trace: &Trace, is_wanted: impl Fn(CallId) -> bool, from: Option<CallId>, forwards: bool) -> Option<CallId> {
    let count = trace.events.len();
    let mut at = from.unwrap_or(if forwards { count.checked_sub(1)? } else { 0 });
    (0..count).find_map(|_| {
        at = if forwards { at + 1 } else { at + count - 1 };
        at -= if at >= count { count } else { 0 };
        (!trace.events[at].is_end() && is_wanted(at)).then_some(at)
    })
}
