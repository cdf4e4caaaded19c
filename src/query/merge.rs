//! The classic flame graph: equal stacks summed, the heaviest first. It is a trace like any other, so the same
//! queries draw it.

use super::range::replay;
use crate::event::Event;
use crate::names::Names;
use crate::order::sort_indexes;
use crate::simulate::machine::Machine;
use crate::time::{Scale, Time};
use crate::trace::{Trace, running_sums};
use std::ops::Range;

pub fn merge(trace: &Trace, range: &Range<Time>) -> Trace {
    let nodes = stacks(trace, range);
    let mut child_counts = vec![0; nodes.len()];
    nodes[1..].iter().for_each(|node| child_counts[node.link as usize] += 1);
    let firsts = running_sums(&mut child_counts.into_iter());
    let (mut children, mut next) = (vec![0; nodes.len() - 1], firsts.clone());
    for (index, node) in (0..).zip(&nodes).skip(1) {
        children[next[node.link as usize] as usize] = index;
        next[node.link as usize] += 1;
    }
    for family in firsts.windows(2).filter(|family| family[1] - family[0] > 1) {
        sort_indexes(&mut children[family[0] as usize..family[1] as usize], &|a, b| nodes[b].time.cmp(&nodes[a].time));
    }

    let mut machine = Machine::new(trace.figures.len(), true);
    // Each open node, with the time at which it ends and the next of its children to lay out.
    let (mut open, mut now) = (vec![(0, 0, firsts[0])], 0);
    while let Some((node, end, child)) = open.last_mut() {
        if *child < firsts[*node + 1] {
            let index = children[*child as usize] as usize;
            *child += 1;
            machine.apply(nodes[index].at(now));
            open.push((index, now + nodes[index].time, firsts[index]));
        } else {
            if *node > 0 {
                now = *end;
                machine.apply(nodes[*node].ended(now));
            }
            open.pop();
        }
    }
    machine.close_track(String::new(), Time::MIN);
    let mut merged = machine.into_trace_like(&trace.legend);
    merged.legend.scale =
        Scale { unit: trace.legend.scale.unit, decimals: trace.legend.scale.decimals, ..Scale::default() };
    merged
}

/// A node for each distinct stack: its first call's start, with the stack's total as its time and the node of its
/// caller as its link. Node 0 is the empty stack.
fn stacks(trace: &Trace, range: &Range<Time>) -> Vec<Event> {
    let (mut nodes, mut keys, mut node) = (vec![Event::default()], Names::default(), 0_u32);
    for track in &trace.tracks {
        replay(trace, track, range, |event| {
            if event.is_end() {
                nodes[node as usize].time += event.time;
                node = nodes[node as usize].link;
                return;
            }
            let child = 1 + keys.intern(&(u64::from(node) << 32 | u64::from(event.function())).to_le_bytes());
            if child as usize == nodes.len() {
                nodes.push(event.at(0).linked(node));
            }
            nodes[child as usize].time -= event.time;
            node = child;
        });
    }
    nodes
}
