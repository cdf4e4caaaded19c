//! Who calls a function, whom it calls, and its longest calls.

use super::range::replay;
use crate::event::{Event, FunctionId};
use crate::order::sort_indexes;
use crate::time::Time;
use crate::trace::{CallId, Trace};
use serde::Serialize;
use std::ops::Range;

const LISTED: usize = 50;
const LONGEST: usize = 5;

#[derive(Serialize)]
pub struct Relatives {
    pub label: String,
    pub source: Option<String>,
    pub callers: Vec<Relative>,
    pub callees: Vec<Relative>,
    pub longest: Vec<LongCall>,
}

#[derive(Serialize)]
pub struct Relative {
    pub function: FunctionId,
    pub label: String,
    /// How long such a call was on the stack. Recursion counts once.
    pub time: String,
    pub calls: Option<u32>,
}

#[derive(Serialize)]
pub struct LongCall {
    pub call: CallId,
    pub time: String,
    pub start: String,
}

/// The calls from one function to another.
#[derive(Clone, Copy, Default)]
struct Edge {
    time: Time,
    calls: u32,
    open: u32,
}

impl Edge {
    fn note(&mut self, event: &Event) {
        if event.is_end() {
            self.open -= 1;
            self.time += if self.open == 0 { event.time } else { 0 };
        } else {
            self.time -= if self.open == 0 { event.time } else { 0 };
            (self.open, self.calls) = (self.open + 1, self.calls + 1);
        }
    }
}

pub fn relatives(trace: &Trace, function: FunctionId, range: &Range<Time>) -> Relatives {
    let (legend, scale) = (&trace.legend, &trace.legend.scale);
    let mut callers = vec![Edge::default(); trace.figures.len()];
    let mut callees = callers.clone();
    let (mut stack, mut longest) = (Vec::<Event>::new(), Vec::<(Time, CallId)>::new());
    for track in &trace.tracks {
        replay(trace, track, range, |event| {
            if let Some(start) = stack.pop_if(|_| event.is_end()).filter(|start| start.function() == function) {
                let length = event.time - start.time;
                longest.insert(longest.partition_point(|&(longer, _)| longer >= length), (length, start.link));
                longest.truncate(LONGEST);
            }
            if let Some(caller) = stack.last().map(Event::function) {
                if event.function() == function {
                    callers[caller as usize].note(&event);
                }
                if caller == function {
                    callees[event.function() as usize].note(&event);
                }
            }
            if !event.is_end() {
                stack.push(event);
            }
        });
    }
    let list = |edges: Vec<Edge>| {
        let mut functions: Vec<FunctionId> =
            (0..edges.len() as u32).filter(|&at| edges[at as usize].calls > 0).collect();
        sort_indexes(&mut functions, &|a, b| edges[b].time.cmp(&edges[a].time));
        let relative = |function: FunctionId| {
            let Edge { time, calls, .. } = edges[function as usize];
            Relative {
                function,
                label: legend.short(function),
                time: scale.brief(time),
                calls: (!legend.is_sampled).then_some(calls),
            }
        };
        functions.into_iter().take(LISTED).map(relative).collect()
    };
    let long_call = |(length, call)| LongCall {
        call,
        time: scale.brief(length),
        start: scale.brief(trace.events[call].time + scale.shown),
    };
    Relatives {
        label: legend.label(function),
        source: legend.source(function),
        callers: list(callers),
        callees: list(callees),
        longest: longest.into_iter().map(long_call).collect(),
    }
}
