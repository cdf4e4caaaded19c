//! The distinct stacks of a trace, with the time of each.

use super::range::replay;
use crate::model::event::Event;
use crate::model::time::Time;
use crate::model::trace::Trace;
use rustc_hash::FxHashMap;
use std::ops::Range;

pub struct Stack {
    /// The start of its first call.
    pub first: Event,
    /// The stack below it, which comes earlier in the list. `None` for an outermost call.
    pub caller: Option<u32>,
    pub total: Time,
    /// The exclusive time of it and of all stacks above it. That is its total, unless spans run side by side.
    pub work: Time,
}

pub fn stacks(trace: &Trace, range: &Range<Time>) -> Vec<Stack> {
    let (mut stacks, mut known, mut top) = (Vec::<Stack>::new(), FxHashMap::default(), None::<u32>);
    replay(trace, range, &mut |event| {
        if let Some(ended) = top.filter(|_| event.is_end()) {
            stacks[ended as usize].total += event.time;
            top = stacks[ended as usize].caller;
            return;
        }
        let at = *known.entry((top, event.function())).or_insert(stacks.len() as u32);
        if at as usize == stacks.len() {
            stacks.push(Stack { first: event, caller: top, total: 0, work: 0 });
        }
        stacks[at as usize].total -= event.time;
        if let Some(tree) = &trace.tree {
            stacks[at as usize].work += tree.exclusive(tree.node_of(event.index), range);
        }
        top = Some(at);
    });
    for at in (0..stacks.len()).rev() {
        match stacks[at] {
            Stack { total, .. } if trace.tree.is_none() => stacks[at].work = total,
            Stack { caller: Some(caller), work, .. } => stacks[caller as usize].work += work,
            _ => {}
        }
    }
    stacks
}
