//! A function's callers, callees and longest calls in words.

use crate::model::event::{CallId, FunctionId, Place};
use crate::model::time::Time;
use crate::model::trace::{Legend, Trace};
use crate::model::wording::{count, grouped};
use crate::query::relatives as query;
use serde::Serialize;

const LISTED: usize = 50;
const RANKS: [&str; 7] =
    ["Median", "95th percentile", "Longest", "2nd longest", "3rd longest", "4th longest", "5th longest"];

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Relatives {
    pub full_name: String,
    /// "3 ms exclusive, 7 ms total"
    pub figures: String,
    pub callers: Vec<Relative>,
    pub callees: Vec<Relative>,
    /// Its median call, that of the 95th percentile, and its longest ones. A lone call and samples have none.
    pub calls: Vec<RankedCall>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Relative {
    /// `None` for the top level, and for the sum of those that a long list leaves out.
    pub function: Option<FunctionId>,
    pub label: String,
    pub file: Option<String>,
    pub time: String,
    /// "3 calls", unless the profile is sampled.
    pub calls: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RankedCall {
    pub rank: &'static str,
    pub call: CallId,
    pub time: String,
    pub start: String,
    /// Where another request has to be drawn for it: that one's id, and the call's place, by which it is found there.
    pub elsewhere: Option<(String, Place)>,
}

/// The chart numbers the events of `trace` from `first_event`. `request` gives a call's, if that has to be drawn for it.
pub fn relatives(
    trace: &Trace,
    function: FunctionId,
    figures: String,
    found: query::Relatives,
    first_event: u32,
    request: &dyn Fn(CallId) -> Option<String>,
) -> Relatives {
    let (legend, scale) = (&trace.legend, &trace.legend.scale);
    let ranked = |(&(length, call), rank): (&(Time, CallId), _)| RankedCall {
        rank,
        call: first_event + call,
        time: grouped(&if rank == RANKS[0] { scale.brief_half(found.twice_median) } else { scale.brief(length) }),
        start: scale.brief(trace.events.time(call) + scale.shown),
        elsewhere: request(call).map(|id| (id, trace.events.place(call))),
    };
    let calls = found.usual.iter().chain(&found.longest).filter(|_| found.longest.len() > 1);
    Relatives {
        full_name: legend.full_name(function),
        figures,
        callers: list(legend, &found.callers),
        callees: list(legend, &found.callees),
        calls: calls.zip(RANKS).map(ranked).collect(),
    }
}

fn list(legend: &Legend, found: &[query::Relative]) -> Vec<Relative> {
    let relative = |function, (label, file), time: Time, calls: u32, is_recursive: bool| Relative {
        function,
        label,
        file,
        time: if time == 0 && is_recursive { "in recursion".into() } else { grouped(&legend.scale.brief(time)) },
        calls: (!legend.is_sampled).then(|| count(calls.into(), "call")),
    };
    let (listed, others) = found.split_at(found.len().min(LISTED));
    let mut list = Vec::new();
    for one in listed {
        let label = one.function.map_or(("(top level)".into(), None), |function| legend.label_and_file(function));
        list.push(relative(one.function, label, one.time, one.calls, one.is_recursive));
    }
    if !others.is_empty() {
        let (time, calls) = others.iter().fold((0, 0), |(time, calls): (Time, u32), one| {
            (time.saturating_add(one.time), calls.saturating_add(one.calls))
        });
        list.push(relative(None, (format!("({})", count(others.len() as u64, "other")), None), time, calls, false));
    }
    list
}
