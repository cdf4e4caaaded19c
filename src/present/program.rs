//! A program's calls in words.

use crate::model::event::CallId;
use crate::model::program::{Exit, Program};
use crate::model::trace::Trace;
use crate::model::wording::shorten;

/// The recorder shortens values, but a recording may come from anywhere.
pub fn value(text: &str) -> String {
    shorten(text, 120)
}

/// `fib(3)`
pub fn invocation(trace: &Trace, program: &Program, call: CallId) -> String {
    let name = trace.legend.label(trace.events.function(call));
    match &program.entry(call).arguments {
        Some(arguments) => format!("{name}({})", value(arguments)),
        None => name,
    }
}

/// `fib(3) → 2`, and then ever shorter forms, some on two lines. The result is there once the call's end is among the
/// events `played`.
pub fn call_labels(trace: &Trace, program: &Program, call: CallId, played: u32) -> Vec<String> {
    let (invocation, end) = (invocation(trace, program, call), trace.events.end_of(call));
    let result = match program.exit(end) {
        Exit::Returned(Some(result)) | Exit::Yielded(result) if end < played => Some(('→', value(result))),
        Exit::Raised(error) if end < played => Some(('↑', value(error))),
        _ => None,
    };
    let mut labels = Vec::from_iter(result.into_iter().flat_map(|(sign, result)| {
        [(" ", " "), ("\n", " "), ("", "")].map(|(before, after)| format!("{invocation}{before}{sign}{after}{result}"))
    }));
    let name = trace.legend.label(trace.events.function(call));
    labels.extend([invocation.clone(), format!("{name}\n{}", &invocation[name.len()..]), name]);
    labels
}
