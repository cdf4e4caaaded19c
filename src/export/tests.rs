//! Names survive the files that other programs read.

use super::chrome::chrome;
use super::folded::folded;
use crate::Ends::Inclusive;
use crate::model::trace::Trace;
use crate::testing::{EXAMPLE, trace};

/// The example, in which one function runs for 3 ticks and its callee for 4.
fn named(caller: &str, callee: &str) -> Trace {
    let mut trace = std::sync::Arc::into_inner(trace(EXAMPLE, Inclusive)).unwrap();
    trace.legend.frames[0].name = caller.into();
    trace.legend.frames[1].name = callee.into();
    trace
}

fn folded_text(trace: &Trace) -> String {
    let mut text = String::new();
    folded(trace, &mut |part| text += part).unwrap();
    text
}

#[test]
fn a_folded_name_that_ends_in_a_number_stands_apart_from_its_weight() {
    for name in ["step 1", "step 1.5", "step 1.", " 7"] {
        assert_eq!(folded_text(&named(name, "f")), format!("{name}  3\n{name};f 4\n"));
    }
}

#[test]
fn other_folded_names_stay_as_they_are() {
    for name in ["7", "step1", "step 1a", "1 step", "python 3.1.2", "f (a.py:14)"] {
        assert_eq!(folded_text(&named("f", name)), format!("f 3\nf;{name} 4\n"));
    }
}

#[test]
fn a_chrome_trace_escapes_what_would_act_on_a_terminal() {
    let name = "\"\\\n\u{1b}\u{7f}\u{9b}\u{202e}\u{2066}é";
    let mut text = String::new();
    chrome(&named(name, "f"), &mut |part| text += part);
    assert!(text.contains(r#""\"\\\n\u001b\u007f\u009b\u202e\u2066é""#), "{text}");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap()["traceEvents"][1]["name"], name);
}
