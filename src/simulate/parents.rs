//! Finds each span's parent, and notes and repairs what is wrong with their ids.

use crate::model::fault::{Fault, Faults};
use crate::model::span::{Bond, Span};
use crate::model::time::Time;
use crate::model::tree::{Node, NodeId};

/// The spans that have an id: the usual one, and the shared half.
type Holders = [Option<NodeId>; 2];

/// `tick` is added to each end. The nodes' parents form no cycle.
pub fn link(mut spans: Vec<Span>, tick: Time, faults: &mut Faults) -> Vec<Node> {
    let holders = drop_repeats(&mut spans, faults);
    let holders_of = |id: Option<u32>| id.and_then(|id| holders.get(id as usize).copied()).unwrap_or_default();
    let node = |Span { call, ties }: Span| {
        let other_half = holders_of(ties.id)[0].filter(|_| ties.bond == Bond::Shared);
        let [usual, shared] = holders_of(ties.parent);
        let parent = other_half.or(shared).or(usual);
        if parent.is_none() && !ties.may_be_root {
            faults.add_at(Fault::MissingParent { function: call.start.function() }, call.start);
        }
        let is_awaited = ties.bond != Bond::Follower;
        Node { start: call.start, end: call.end + tick, parent, is_awaited, trace_id: ties.trace_id }
    };
    let mut nodes: Vec<Node> = spans.into_iter().map(node).collect();
    break_cycles(&mut nodes, faults);
    nodes
}

/// Of two different spans with one id both stay, and the first has the children.
fn drop_repeats(spans: &mut Vec<Span>, faults: &mut Faults) -> Vec<Holders> {
    let ids = spans.iter().filter_map(|span| span.ties.id).max().map_or(0, |last| last as usize + 1);
    let (mut holders, mut kept) = (vec![Holders::default(); ids], Vec::<Span>::with_capacity(spans.len()));
    for span in spans.drain(..) {
        let (own, half) = (kept.len() as NodeId, usize::from(span.ties.bond == Bond::Shared));
        let holder = span.ties.id.map_or(own, |id| *holders[id as usize][half].get_or_insert(own));
        if let Some(first) = kept.get(holder as usize) {
            let facts = |Span { call, ties }: &Span| (call.start.action, call.start.time, call.end, ties.parent);
            let (function, is_repeat) = (span.call.start.function(), facts(first) == facts(&span));
            faults.add_at(Fault::DuplicateId { function, first: first.call.start.place, is_repeat }, span.call.start);
            if is_repeat {
                continue;
            }
        }
        kept.push(span);
    }
    *spans = kept;
    holders
}

/// The span of a cycle that starts first becomes a root.
fn break_cycles(nodes: &mut [Node], faults: &mut Faults) {
    // For each node, the one from which the climb began that passed it.
    let mut climbs = vec![None; nodes.len()];
    for first in 0..nodes.len() {
        let mut next = Some(first);
        while let Some(id) = next.filter(|&id| climbs[id].is_none()) {
            (climbs[id], next) = (Some(first), nodes[id].parent.map(|parent| parent as usize));
        }
        let Some(met) = next.filter(|&id| climbs[id] == Some(first)) else { continue };
        let cycle = std::iter::successors(Some(met), |&id| Some(nodes[id].parent? as usize).filter(|&id| id != met));
        let earliest = cycle.min_by_key(|&id| (nodes[id].start.time, id)).unwrap_or(met);
        let start = nodes[earliest].start;
        nodes[earliest].parent = None;
        faults.add_at(Fault::ParentCycle { function: start.function() }, start);
    }
}
