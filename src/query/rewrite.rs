//! A trace with other functions or other times, simulated afresh.

use super::sums::given_to_callers;
use crate::model::event::{Event, FunctionId};
use crate::model::samples::Sample;
use crate::model::time::Time;
use crate::model::trace::{Legend, Trace};
use crate::model::tree::Node;
use crate::simulate::machine::Machine;
use crate::simulate::samples::Sampler;
use crate::simulate::{spans, sums};

/// A call whose `function` is `None` is left out, and its callees are then those of its caller.
pub fn rewrite(
    trace: &Trace,
    legend: &Legend,
    function: &dyn Fn(FunctionId) -> Option<FunctionId>,
    time: &dyn Fn(Time) -> Time,
) -> Trace {
    let marked = |mut rewritten: Trace| {
        rewritten.facts = trace.facts.clone();
        rewritten
    };
    let changed = |event: Event| Some(event.of(function(event.function())?).at(time(event.time)));
    if let Some(tree) = &trace.tree {
        let keep = |_, node: &Node| Some(Node { start: changed(node.start)?, end: time(node.end), ..*node });
        return marked(spans::trace_of(tree.filtered(&keep), legend));
    }
    if let Some(own) = &trace.sums {
        // Sums have no decimals to gain, so their times are only moved.
        let (kept, span) = (given_to_callers(own, &|own| function(own).is_none()).mapped(function), trace.span());
        let idle = span.end - span.start - kept.running();
        return sums::trace_of(kept, legend, time(span.start), idle);
    }
    if let Some(samples) = trace.events.samples() {
        let (stacks, ids) = samples.stacks.mapped(function);
        let changed = |own: Sample| Sample { time: time(own.time), stack: ids[own.stack as usize], ..own };
        let mut sampler = Sampler::new(stacks);
        for track in &trace.tracks {
            let mut own = samples.of_events(&track.events).map(|at| changed(samples.list[at]));
            sampler.add(track.name.clone(), Some(time(track.start)..time(track.end)), &mut own);
        }
        return marked(sampler.into_trace(legend.clone()));
    }
    let mut machine = Machine::new(legend.frames.len(), true);
    for track in &trace.tracks {
        machine.idle_until(time(track.start));
        track.events.clone().filter_map(|at| changed(trace.events.get(at))).for_each(|event| machine.apply(event));
        machine.idle_until(time(track.end));
        machine.close_track(track.name.clone(), Time::MIN);
    }
    marked(machine.into_trace_like(legend))
}
