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
    /// The exclusive time of it and of all stacks above it. That is its total, unless spans run side by side.
    pub work: Time,
}

pub fn stacks(trace: &Trace, range: &Range<Time>) -> Vec<Stack> {
    let (mut stacks, mut known, mut top) = (Vec::<Stack>::new(), FxHashMap::default(), None::<u32>);
    replay(trace, range, &mut |event| {
        if let Some(ended) = top.filter(|_| event.is_end()) {
            stacks[ended as usize].work += if trace.tree.is_none() { event.time } else { 0 };
            top = stacks[ended as usize].caller;
            return;
        }
        let at = *known.entry((top, event.function())).or_insert(stacks.len() as u32);
        if at as usize == stacks.len() {
            stacks.push(Stack { first: event, caller: top, work: 0 });
        }
        stacks[at as usize].work +=
            trace.tree.as_ref().map_or(-event.time, |tree| tree.exclusive(tree.node_of(event.index), range));
        top = Some(at);
    });
    for at in (0..stacks.len()).rev().filter(|_| trace.tree.is_some()) {
        if let Stack { caller: Some(caller), work, .. } = stacks[at] {
            stacks[caller as usize].work += work;
        }
    }
    stacks
}
