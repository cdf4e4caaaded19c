//! Single calls: their figures and their neighbours.

use crate::model::event::CallId;
use crate::model::time::Time;
use crate::model::trace::{Trace, Track};
use serde::Deserialize;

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
    let around = |event| trace.row(track, depth(trace, call)).around(event);
    let (above, below) = (&trace.tracks[..track], &trace.tracks[track + 1..]);
    let first_call = |track: &Track| track.events.clone().next();
    match direction {
        Direction::Earlier => around(call)[0],
        Direction::Later => around(call + 1)[1],
        Direction::Caller => trace.top_before(call).or_else(|| above.iter().rev().find_map(first_call)),
        Direction::Callee => trace.callees(call).next().or_else(|| below.iter().find_map(first_call)),
    }
}
