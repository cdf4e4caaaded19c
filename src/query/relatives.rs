//! Who calls a function, whom it calls, and how long its calls are.

use super::medians::{rank, twice_median};
use super::range::replay;
use crate::model::event::{CallId, Event, FunctionId};
use crate::model::sort::sort_by_key;
use crate::model::sums::{Calls, Sums};
use crate::model::time::Time;
use crate::model::trace::Trace;
use std::cmp::Reverse;
use std::ops::Range;

/// How many calls are listed.
const MOST: usize = 5;

/// Each list runs from the longest time down.
pub struct Relatives {
    /// Their times add up to the function's total: a call within another call of it adds only to the count.
    pub callers: Vec<Relative>,
    pub callees: Vec<Relative>,
    pub longest: Vec<(Time, CallId)>,
    /// The middle call, or the shorter of two, and that of the 95th percentile.
    pub usual: Vec<(Time, CallId)>,
    /// Twice the median length of its calls.
    pub twice_median: Time,
}

pub struct Relative {
    /// `None` for the top level.
    pub function: Option<FunctionId>,
    /// How long such a call was on the stack. Recursion counts once.
    pub time: Time,
    pub calls: u32,
    /// Whether some of those calls lie within others, and so add no time.
    pub is_recursive: bool,
}

/// The calls from one function to another.
#[derive(Clone, Copy, Default)]
struct Edge {
    time: Time,
    calls: u32,
    is_recursive: bool,
}

impl Edge {
    /// Only the outermost of the calls that `open` counts is timed.
    fn note(&mut self, event: &Event, open: &mut u32) {
        if event.is_end() {
            *open -= 1;
            self.time += if *open == 0 { event.time } else { 0 };
        } else {
            self.time -= if *open == 0 { event.time } else { 0 };
            self.is_recursive |= *open > 0;
            (*open, self.calls) = (*open + 1, self.calls + 1);
        }
    }
}

pub fn relatives(trace: &Trace, function: FunctionId, range: &Range<Time>) -> Relatives {
    if let Some(sums) = &trace.sums {
        return in_sums(sums, function);
    }
    let top_level = trace.figures.len();
    let (mut callers, mut open) = (vec![Edge::default(); top_level + 1], 0);
    let (mut callees, mut open_callees) = (callers.clone(), vec![0; top_level]);
    let (mut stack, mut longest) = (Vec::<Event>::new(), Vec::<(Time, CallId)>::new());
    let (mut lengths, mut calls) = (Vec::new(), Vec::new());
    replay(trace, range, &mut |event| {
        // A run of samples is not one call.
        let is_call = |start: &Event| start.function() == function && !trace.legend.is_sampled;
        if let Some(start) = stack.pop_if(|_| event.is_end()).filter(is_call) {
            let length = event.time - start.time;
            longest.insert(longest.partition_point(|&(longer, _)| longer >= length), (length, start.index));
            lengths.push(length);
            calls.push(start.index);
            longest.truncate(MOST);
        }
        let (caller, callee) = (stack.last().map(Event::function), event.function());
        if callee == function {
            callers[caller.map_or(top_level, |caller| caller as usize)].note(&event, &mut open);
        }
        if caller == Some(function) {
            callees[callee as usize].note(&event, &mut open_callees[callee as usize]);
        }
        if !event.is_end() {
            stack.push(event);
        }
    });
    let mut sorted = lengths.clone();
    let twice_median = if calls.is_empty() { 0 } else { twice_median(&mut sorted) };
    let at = |percent| {
        let length = sorted[rank(sorted.len(), percent)];
        Some((length, calls[lengths.iter().position(|&own| own == length)?]))
    };
    let usual = [50, 95].into_iter().filter(|_| !calls.is_empty()).filter_map(at).collect();
    Relatives { callers: list(callers), callees: list(callees), longest, usual, twice_median }
}

/// The file's own, which has only some of them, or none, if it is a printed table.
fn in_sums(sums: &Sums, function: FunctionId) -> Relatives {
    let mut callers = vec![Edge::default(); sums.functions.len() + 1];
    let mut callees = callers.clone();
    for &Calls { caller, callee, figures } in &sums.calls {
        let is_recursive = caller == callee;
        let edge = Edge { time: if is_recursive { 0 } else { figures.total }, calls: figures.calls, is_recursive };
        if callee == function {
            callers[caller as usize] = edge;
        }
        if caller == function {
            callees[callee as usize] = edge;
        }
    }
    Relatives {
        callers: list(callers),
        callees: list(callees),
        longest: Vec::new(),
        usual: Vec::new(),
        twice_median: 0,
    }
}

/// The last edge is that of the top level.
fn list(edges: Vec<Edge>) -> Vec<Relative> {
    let mut list = Vec::new();
    for (at, &Edge { time, calls, is_recursive }) in edges.iter().enumerate() {
        if calls > 0 {
            let function = (at + 1 < edges.len()).then_some(at as FunctionId);
            list.push(Relative { function, time, calls, is_recursive });
        }
    }
    sort_by_key(&mut list, |relative| Reverse(relative.time));
    list
}
