//! How a call ended, unless it simply returned.

use crate::model::event::Event;
use crate::model::path::without_home;
use crate::model::trace::Trace;

/// So that colour is not all that tells a failure.
pub const FAILED: &str = "⚠";

/// "failed: card declined", "failed" or "cut off".
pub fn fate(trace: &Trace, start: Event) -> Option<String> {
    let Some(message) = trace.facts.failure(start.place) else {
        return trace.facts.is_cut(start.place).then(|| "cut off".into());
    };
    // A log's line often begins with what is said anyway.
    let after =
        |word: &str, text| str::strip_prefix(text, word).filter(|rest| rest.is_empty() || rest.starts_with([' ', ':']));
    let name = &trace.legend.frames[start.function() as usize].name;
    let rest = after(name, message).or_else(|| after(name, after("failed", message)?.trim_start()));
    let reason = without_home(rest.map_or(message, |rest| rest.trim_start_matches([' ', ':'])));
    Some(match after("failed", &reason) {
        _ if reason.is_empty() => "failed".into(),
        Some(_) => reason.clone(),
        None => format!("failed: {reason}"),
    })
}
