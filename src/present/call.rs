//! One call in words.

use super::change::course;
use super::fate::fate;
use super::program::call_labels;
use crate::model::event::{CallId, FunctionId, Place};
use crate::model::time::Scale;
use crate::query::axis::{Axis, X};
use crate::query::calls::exclusive;
use crate::query::chart::{Panel, Role};
use crate::query::range::Totals;
use itertools::Itertools;
use serde::Serialize;
use std::ops::Range;

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Call {
    pub id: CallId,
    pub function: FunctionId,
    pub label: String,
    pub file: Option<String>,
    pub track: u32,
    pub depth: u32,
    pub from: X,
    pub to: X,
    pub places: [Place; 2],
    /// "ticks 2 to 5", or "3 ms to 28 ms, request a41f, failed"
    pub when: String,
    /// In the chart of a request: whether it is on the critical path.
    pub path: Option<String>,
    /// Its exclusive time and its total. A caller in the graph of callers has only the time that it leads to.
    pub times: [String; 2],
    /// Those of its function, unless they are the same.
    pub function_times: Option<[String; 2]>,
    /// Whether it is one of the earlier run, and so are its places.
    pub is_baseline: bool,
    /// In the merged view of a comparison: "rose 40.0%, from 10 ms to 14 ms".
    pub change: Option<String>,
}

/// `totals` are those that the table shows. `played` is how many events have happened.
pub fn call(panel: &Panel, axis: &Axis, totals: &Totals, played: u32, id: CallId) -> Call {
    let (trace, (track, depth)) = (&*panel.trace, panel.position(id));
    let figures = &totals.before.as_deref().filter(|_| panel.role == Role::Baseline).unwrap_or(totals).figures;
    let (start, Range { start: from, end: to }) = (trace.events.get(id), trace.extent(id));
    let (legend, scale, function) = (&trace.legend, &trace.legend.scale, start.function());
    let (label, file) = legend.label_and_file(function);
    let request = trace.facts.request_id(start.place).map(|id| format!("request {id}"));
    let path = trace.tree.as_ref().filter(|_| panel.has_path).map(|tree| {
        let (node, own) = (tree.node_of(id), &tree.paths().own);
        match own.length(node, from..to) {
            _ if tree.is_beside_path(node) => "Beside the critical path: making it faster saves nothing.".into(),
            _ if tree.is_passed_by(node) => {
                "It ends just after the next call starts, so the critical path gives its time to its caller.".into()
            }
            time => format!("On the critical path, with {} of its own.", scale.brief_phrase(time)),
        }
    });
    let (all, is_whole_function) = (figures[function as usize], legend.is_summed && panel.shows_who_runs());
    let own = if is_whole_function { [all.exclusive, all.total] } else { [exclusive(trace, id), to - from] };
    // The last digits of a sum of samples mean nothing.
    let words = |scale: &Scale, time| {
        if legend.is_sampled || legend.is_summed || time == 0 { scale.brief(time) } else { scale.exact(time) }
    };
    let mut times = own.map(|time| words(scale, time));
    if !panel.shows_who_runs() {
        times[0] = "–".into();
    }
    let function_times = [all.exclusive, all.total].map(|time| words(&totals.scale, time));
    let when = if legend.is_summed { "all its calls together".into() } else { scale.stretch(&(from..to)) };
    Call {
        id: panel.first_event + id,
        function,
        label: trace.program.as_ref().map_or(label, |program| call_labels(trace, program, id, played).remove(0)),
        file,
        track: track as u32,
        depth,
        from: axis.x(from),
        to: axis.x(to),
        places: [start.place, trace.events.place(trace.events.end_of(id))],
        when: [Some(when), request, fate(trace, start)].into_iter().flatten().join(", "),
        path,
        function_times: (function_times != times).then_some(function_times),
        times,
        is_baseline: panel.role == Role::Baseline,
        change: panel.change(id).map(|change| course(scale, change)),
    }
}
