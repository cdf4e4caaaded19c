//! Two runs, against each run counted by itself.

use super::*;
use crate::present::palette::{FUNCTIONS, TRENDS};
use crate::present::scene::Screen;
use crate::present::scene::shapes::Shape;
use crate::testing::model::Model;

fn compared(before: &str, after: &str) -> Session {
    let mut loading = crate::session::Loading::new(Settings::default(), 1, 1);
    while let Some((run, options)) = loading.wanted() {
        let mut analyzer = Analyzer::new(options);
        analyzer.feed([after, before][run].as_bytes());
        loading.add(analyzer.finish());
    }
    loading.finish()
}

/// Functions 0 and 2 are one function on two lines, and so are 1 and 3.
fn named(model: &Model, folder: &str) -> String {
    let line = |edge: &crate::testing::model::Edge| {
        let (function, phase) = (edge.function, if edge.is_end { "E" } else { "B" });
        json!({ "ph": phase, "name": format!("f{} (/{folder}/x.py:{function})", function % 2), "ts": edge.time })
            .to_string()
    };
    model.edges.iter().map(line).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn functions_match_by_name_and_file(before in models(0, 0), after in models(0, 0)) {
        let comparison = compared(&named(&before, "a"), &named(&after, "b")).report(&View::default(), false).comparison.unwrap();
        let counted = |model: &Model, function: usize| {
            let is_it = |one: &usize| one % 2 == function;
            let exclusive = model.count(model.span(), |stack| stack.last().is_some_and(is_it));
            let total = model.count(model.span(), |stack| stack.iter().any(is_it));
            let calls = model.calls.iter().filter(|call| is_it(&call.function)).count();
            json!((calls > 0).then(|| json!({ "exclusive": 1000 * exclusive, "total": 1000 * total, "calls": calls })))
        };
        for function in 0..2 {
            let entry = comparison.iter().find(|entry| entry.name.starts_with(&format!("f{function}")));
            let found = entry.map_or([json!(null), json!(null)], |entry| [json!(entry.before), json!(entry.after)]);
            prop_assert_eq!(found, [counted(&before, function), counted(&after, function)]);
        }
        let exclusive = |run: Option<crate::RunFigures>| run.map_or(0, |run| run.exclusive.as_i64().unwrap());
        prop_assert!(comparison.is_sorted_by_key(|entry| -(exclusive(entry.after) - exclusive(entry.before)).abs()));
    }
}

const BEFORE: &str = "name,start_ms,end_ms\nmain,500,540\nparse,500,530\nold,530,531\n";
const AFTER: &str = "name,start_ms,end_ms\nmain,0,20\nparse,0,5\nnew,5,11\n";

#[test]
fn both_runs_start_together_on_one_axis_and_each_call_is_its_run_s() {
    let (session, view) = (compared(BEFORE, AFTER), View::default());
    let layout = session.layout(&view);
    assert_eq!(
        (layout.length, Vec::from_iter(session.focus(&view).tracks(&view).iter().map(|one| &*one.name))),
        (40_000_000, vec!["Before", "After"])
    );
    let call = |event| {
        session.call(&view, event).map(|call| {
            (call.track, call.label, call.times[1].clone(), call.function_times.unwrap_or(call.times)[1].clone())
        })
    };
    assert_eq!(
        [call(1), call(7)],
        [
            Some((1, "parse".into(), "5 ms".into(), "5 ms".into())),
            Some((0, "parse".into(), "30 ms".into(), "30 ms".into()))
        ]
    );
    let verdict = "Running time fell 50.0%, from 40 ms to 20 ms. The largest change is parse: -25 ms. With one run a side, noise was not measured.";
    assert_eq!(session.overview(&view, 0).verdict.unwrap(), verdict);
}

#[test]
fn the_merged_view_marks_each_stack_s_change() {
    let scene = compared(BEFORE, AFTER)
        .scene(&View { merged: true, ..View::default() }, &Screen { width: 4000.0, ..super::screen() });
    let bars = super::texts(&scene).into_iter().filter(|text| !text.contains("main") && text.starts_with(['▲', '▼']));
    assert_eq!(Vec::from_iter(bars), ["▼ parse · -25 ms", "▼ old · -1 ms", "▲ new · +6 ms", "▼ parse · -25 ms"]);
    let has =
        |colour| scene.shapes.iter().any(|shape| matches!(shape, Shape::Boxes { brush, .. } if brush.colour == colour));
    assert_eq!([TRENDS[0], TRENDS[1], FUNCTIONS[0]].map(has), [true, true, false]);
}

#[test]
fn decimals_may_differ_and_a_fault_of_the_baseline_is_told_as_its_own() {
    let report = compared("a:start:0 a:end:0.25", "a:start:0.5 a:end:2").report(&View::default(), false);
    assert_eq!(json!(report.comparison)[0]["before"]["total"], 0.25);
    assert_eq!(json!(report.comparison)[0]["after"]["total"], 1.5);
    let report = compared("a:start:0", EXAMPLE).report(&View::default(), false);
    assert!(!report.ok && report.diagnostics[0].baseline && report.comparison.is_none());
}

#[test]
fn spans_that_no_longer_run_side_by_side_take_longer_from_end_to_end() {
    let spans = |rows: &str| format!("span_id,parent_id,name,start_ms,end_ms\nb,a,job,0,40\n{rows}");
    let session = compared(&spans("a,,get,0,60\nc,a,job,0,40"), &spans("a,,get,0,100\nc,a,job,40,80"));
    let verdict = session.overview(&View::default(), 0).verdict.unwrap();
    assert!(verdict.contains("end to end rose 66.7%") && verdict.contains("calls, stayed at 100 ms"), "{verdict}");
}

#[test]
fn namesakes_of_one_file_are_one_function_at_no_line() {
    let log = "name,start_ms,end_ms\n<lambda> (/a.py:1),0,9\n<lambda> (/a.py:2),1,2\nf (/a.py:3),3,4\n";
    let changes = compared(log, log).report(&View::default(), false).comparison.unwrap();
    assert_eq!(Vec::from_iter(changes.iter().map(|change| &*change.name)), ["<lambda> (/a.py)", "f (/a.py:3)"]);
}
