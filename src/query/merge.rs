//! The classic flame graph: equal stacks summed, the heaviest first. It is a trace like any other, so the same
//! queries draw it.

use super::stacks::{Stack, stacks};
use crate::model::sort::sort_by_key;
use crate::model::time::{Scale, Time};
use crate::model::trace::{Trace, running_sums};
use crate::simulate::machine::Machine;
use std::cmp::Reverse;
use std::ops::Range;

pub fn merge(trace: &Trace, range: &Range<Time>) -> Trace {
    let nodes = stacks(trace, range);
    // Siblings become neighbours, the heaviest first.
    let mut order: Vec<u32> = (0..nodes.len() as u32).collect();
    sort_by_key(&mut order, |&node| (nodes[node as usize].caller, Reverse(nodes[node as usize].work)));
    let family = |caller: Option<u32>| caller.map_or(0, |node| node as usize + 1);
    let mut sizes = vec![0; nodes.len() + 1];
    nodes.iter().for_each(|node| sizes[family(node.caller)] += 1);
    let firsts = running_sums(sizes.into_iter());
    let callees = |caller| order[firsts[family(caller)] as usize..firsts[family(caller) + 1] as usize].iter();

    let mut machine = Machine::new(trace.figures.len(), true);
    // For each open node: its end, and the callees that are still to be laid out.
    let (mut open, mut now) = (vec![(None, callees(None))], 0);
    while let Some((end, waiting)) = open.last_mut() {
        if let Some(&callee) = waiting.next() {
            let Stack { first, work, .. } = nodes[callee as usize];
            machine.apply(first.at(now));
            open.push((Some(first.ended(now + work)), callees(Some(callee))));
            continue;
        }
        if let Some(end) = *end {
            now = end.time;
            machine.apply(end);
        }
        open.pop();
    }
    machine.close_track(String::new(), Time::MIN);
    let mut merged = machine.into_trace_like(&trace.legend);
    merged.legend.scale = Scale { tick: 0, origin: 0, since_origin: 0, shown: 0, ..trace.legend.scale };
    merged
}
