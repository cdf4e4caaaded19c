//! A function's callers, callees and longest calls in words.

use super::table::Row;
use crate::model::event::{CallId, FunctionId};
use crate::model::time::Time;
use crate::model::trace::{Legend, Trace};
use crate::model::wording::{count, grouped};
use crate::query::relatives as query;
use serde::Serialize;

const LISTED: usize = 50;

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Relatives {
    pub full_name: String,
    /// "3 ms exclusive, 7 ms total · median call 2 ms"
    pub figures: String,
    pub callers: Vec<Relative>,
    pub callees: Vec<Relative>,
    /// A sampled profile has none.
    pub longest: Vec<LongCall>,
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
pub struct LongCall {
    pub call: CallId,
    pub time: String,
    pub start: String,
}

/// The chart numbers the events of `trace` from `first_event`.
pub fn relatives(trace: &Trace, row: Row, found: query::Relatives, first_event: u32) -> Relatives {
    let (legend, scale) = (&trace.legend, &trace.legend.scale);
    let long_call = |(length, call): (Time, CallId)| LongCall {
        call: first_event + call,
        time: grouped(&scale.brief(length)),
        start: scale.brief(trace.events.time(call) + scale.shown),
    };
    let (fine, factor) = scale.with_room_for_halves();
    let median = found
        .twice_median
        .filter(|_| found.longest.len() > 1)
        .map(|twice| grouped(&fine.brief((twice * factor + 1) / 2)));
    let figures = match first_event {
        0 => format!("{} exclusive, {} total", row.exclusive, row.total),
        _ => "only in the earlier run".into(),
    };
    Relatives {
        full_name: row.full_name,
        figures: figures + &median.map_or(String::new(), |median| format!(" · median call {median}")),
        callers: list(legend, &found.callers),
        callees: list(legend, &found.callees),
        longest: found.longest.into_iter().map(long_call).collect(),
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
