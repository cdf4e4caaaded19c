//! Flame graphs: equal stacks summed, the heaviest first. Each is a trace like any other, so the same queries draw it.

use super::relatives::{Relative, relatives};
use super::stacks::{Stack, stacks};
use crate::model::event::{Action, Event, FunctionId, Kind};
use crate::model::sort::order_by_keys;
use crate::model::sums::Sums;
use crate::model::time::{Scale, Time};
use crate::model::trace::{Trace, running_sums};
use crate::simulate::machine::Machine;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// How many callers of a function are followed outwards. More would push its callees off the screen.
pub const CALLERS: usize = 15;

pub fn merge(trace: &Trace, range: &Range<Time>) -> Trace {
    flame_graph(trace, &stacks(trace, range))
}

/// Two graphs with a function at their root: its callers and theirs, and its callees. Both start from its outermost
/// calls, so recursion counts once and each is as wide as the function's total.
pub fn callers_and_callees(trace: &Trace, range: &Range<Time>, function: FunctionId) -> [Trace; 2] {
    if let Some(sums) = &trace.sums {
        let found = relatives(trace, function, range);
        return [found.callers, found.callees]
            .map(|relatives| flame_graph(trace, &one_level(sums, function, &relatives)));
    }
    let (all, mut callers, mut callees) = (stacks(trace, range), Graph::default(), Graph::default());
    let mut among_callees: Vec<Option<u32>> = Vec::new();
    for stack in &all {
        let caller = stack.caller.and_then(|caller| among_callees[caller as usize]);
        let is_outermost = caller.is_none() && stack.first.function() == function;
        among_callees.push((is_outermost || caller.is_some()).then(|| callees.add(caller, stack.first, stack.work)));
        if is_outermost {
            let outwards = std::iter::successors(Some(stack), |stack| Some(&all[stack.caller? as usize]));
            outwards.take(1 + CALLERS).fold(None, |inner, outer| Some(callers.add(inner, outer.first, stack.work)));
        }
    }
    [callers, callees].map(|graph| flame_graph(trace, &graph.stacks))
}

/// Sums know no more than this. Functions that call each other can have more time than fits, and are cut.
fn one_level(sums: &Sums, function: FunctionId, relatives: &[Relative]) -> Vec<Stack> {
    let stack = |function: FunctionId, caller, work| {
        let (action, place) = (Action::new(Kind::Start, function), sums.functions[function as usize].1);
        Stack { first: Event { time: 0, action, index: 0, place }, caller, work }
    };
    let Some((figures, _)) = sums.functions.get(function as usize).filter(|row| row.0.calls > 0) else {
        return Vec::new();
    };
    let (mut stacks, mut room) = (vec![stack(function, None, figures.total)], figures.total);
    for &Relative { function, time, .. } in relatives {
        let work = time.min(room);
        stacks.extend(function.filter(|_| work > 0).map(|function| stack(function, Some(0), work)));
        room -= work;
    }
    stacks
}

#[derive(Default)]
struct Graph {
    stacks: Vec<Stack>,
    known: FxHashMap<(Option<u32>, FunctionId), u32>,
}

impl Graph {
    fn add(&mut self, caller: Option<u32>, first: Event, work: Time) -> u32 {
        let at = *self.known.entry((caller, first.function())).or_insert(self.stacks.len() as u32);
        match self.stacks.get_mut(at as usize) {
            Some(stack) => stack.work += work,
            None => self.stacks.push(Stack { first, caller, work }),
        }
        at
    }
}

fn flame_graph(trace: &Trace, nodes: &[Stack]) -> Trace {
    // Siblings become neighbours, the heaviest first.
    let family = |caller: Option<u32>| caller.map_or(0, |node| node as usize + 1);
    let order = order_by_keys(&mut nodes.iter().map(|node| [family(node.caller) as i64, -node.work, 0]));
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
