//! The table that a student would fill in by hand.

use super::step::{Formulation, Move, stack_entry};
use crate::model::event::CallId;
use crate::model::time::Time;
use crate::model::trace::Trace;
use itertools::Itertools;
use serde::Serialize;

/// A longer log is walked through this far.
pub const MOST_EVENTS: u32 = 500;

pub fn columns(formulation: Formulation) -> [&'static str; 6] {
    let (credit, fifth) = if formulation == Formulation::C { ("Added", "Subtracted") } else { ("Credit", "prev") };
    ["Event", "Stack before", credit, "Stack after", fifth, "Array"]
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct WalkthroughRow {
    pub step: u32,
    pub cells: [String; 6],
}

/// A row for each event. Under B an inclusive end has two, one for each of its credits.
pub fn walkthrough(trace: &Trace, formulation: Formulation) -> Vec<WalkthroughRow> {
    let (legend, scale) = (&trace.legend, &trace.legend.scale);
    let stack = |top: Option<CallId>| {
        let mut calls = trace.stack(top).map(|call| stack_entry(trace, call, formulation));
        let innermost = calls.by_ref().take(8).collect_vec();
        format!("[{}{}]", if calls.next().is_some() { "…, " } else { "" }, innermost.iter().rev().join(", "))
    };
    let (mut rows, mut times) = (Vec::new(), vec![0; trace.figures.len()]);
    for index in 0..trace.events.len().min(MOST_EVENTS) {
        let step = Move::of(trace, index);
        let step = if formulation == Formulation::C { step.since_start(trace) } else { step };
        let (before, after) = (trace.top_before(index), trace.events.top(index));
        let mut row = |event: String, credit: Time, sum: String, after: Option<CallId>, prev: Time| {
            let credit = step.earner.map_or("none".into(), |earner| {
                times[earner as usize] += credit;
                format!("{}: {sum}", legend.label(earner))
            });
            let fifth = match after.filter(|_| step.event.is_end()).map(|caller| trace.events.function(caller)) {
                _ if formulation != Formulation::C => scale.moment_on_show(prev),
                None => "none".into(),
                Some(caller) => {
                    times[caller as usize] -= step.credit();
                    format!("{}: {}", legend.label(caller), scale.on_show(step.credit()))
                }
            };
            let array = scale.array_with_unit(times.iter().copied(), 20);
            rows.push(WalkthroughRow {
                step: index + 1,
                cells: [event, stack(before), credit, stack(after), fifth, array],
            });
        };
        if formulation == Formulation::B && step.t != step.event.time {
            let first = step.t - step.prev;
            row(
                step.written(trace),
                first,
                format!("{} = {}", step.difference(scale), scale.on_show(first)),
                before,
                step.prev,
            );
            row("(pop)".into(), scale.tick, format!("{} more", scale.on_show(scale.tick)), after, step.event.time);
        } else {
            row(step.written(trace), step.credit(), step.sum(scale), after, step.event.time);
        }
    }
    rows
}
