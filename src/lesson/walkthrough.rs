//! The table that a student would fill in by hand.

use super::step::{Formulation, Move, stack};
use crate::text::join;
use crate::time::Time;
use crate::trace::{CallId, Trace};
use serde::Serialize;

/// A longer log is walked through this far.
pub const MOST_EVENTS: u32 = 500;
pub const COLUMNS: [&str; 6] = ["Event", "Stack before", "Credit", "Stack after", "prev", "Array"];

#[derive(Serialize)]
pub struct Row {
    pub step: u32,
    pub cells: [String; 6],
}

/// A row for each event. Under B an inclusive end has two, one for each of its credits.
pub fn walkthrough(trace: &Trace, formulation: Formulation) -> Vec<Row> {
    let (legend, scale) = (&trace.legend, &trace.legend.scale);
    let stack = |top: Option<CallId>| {
        let (functions, hidden) = stack(trace, top, 8);
        let names = join(&mut functions.into_iter().map(|function| legend.short(function)), ", ");
        format!("[{}{names}]", if hidden > 0 { "…, " } else { "" })
    };
    let (mut rows, mut times) = (Vec::new(), vec![0; trace.figures.len()]);
    for index in 0..trace.events.len().min(MOST_EVENTS) {
        let step = Move::of(trace, index);
        let (before, after) = (trace.top_before(index), trace.top(index));
        let mut row = |event: String, credit: Time, sum: String, after: Option<CallId>, prev: Time| {
            let credit = step.earner.map_or("none".into(), |earner| {
                times[earner as usize] += credit;
                format!("{}: {sum}", legend.short(earner))
            });
            let array = scale.array(&mut times.iter().copied(), 20);
            rows.push(Row {
                step: index + 1,
                cells: [event, stack(before), credit, stack(after), scale.moment(prev), array],
            });
        };
        if formulation == Formulation::B && step.t != step.event.time {
            let first = step.t - step.prev;
            row(
                step.written(trace),
                first,
                format!("{} = {}", step.difference(scale), scale.exact(first)),
                before,
                step.prev,
            );
            row("(pop)".into(), scale.tick, format!("{} more", scale.exact(scale.tick)), after, step.event.time);
        } else {
            row(step.written(trace), step.credit(), step.sum(scale), after, step.event.time);
        }
    }
    rows
}
