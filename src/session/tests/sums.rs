//! A profile with sums and no stacks keeps its own figures in every view.

use super::*;
use crate::session::Loading;

/// `main` and `save` call `wrap`, which calls `write`, which calls itself.
const PROFILE: &str = "ncalls tottime percall cumtime percall filename:lineno(function)
1    0.010 0.0 0.100 0.0 app.py:1(main)
2    0.020 0.0 0.050 0.0 app.py:5(save)
5    0.030 0.0 0.070 0.0 lib.py:1(wrap)
9/5  0.040 0.0 0.040 0.0 lib.py:9(write)

Function was called by...
app.py:1(main) <-
app.py:5(save) <- 2 0.020 0.050 app.py:1(main)
lib.py:1(wrap) <- 3 0.018 0.042 app.py:1(main)
                  2 0.012 0.028 app.py:5(save)
lib.py:9(write) <- 5 0.025 0.040 lib.py:1(wrap)
                 4/4 0.015 0.015 lib.py:9(write)
";

fn figures(session: &Session, view: &View) -> Vec<String> {
    let rows = table(session, view);
    Vec::from_iter(
        rows.iter()
            .map(|row| format!("{} {}, {}, {}", row.label, row.exclusive, row.total, row.calls.as_ref().unwrap())),
    )
}

fn hiding(text: &str) -> View {
    View { hidden: vec![text.into()], ..View::default() }
}

#[test]
fn neither_a_range_nor_a_step_changes_a_figure() {
    let session = session(PROFILE);
    let whole = ["main 10 ms, 100 ms, 1", "save 20 ms, 50 ms, 2", "wrap 30 ms, 70 ms, 5", "write 40 ms, 40 ms, 9"];
    assert_eq!(figures(&session, &View { range: Some(0..5), step: 2, ..View::default() }), whole);
    assert_eq!((session.summary().steps, session.time_between(&View::default(), 0, 5)), (0, None));
    assert_eq!(session.call(&View::default(), 2).unwrap().times, ["30 ms", "70 ms"]);
}

#[test]
fn the_chart_says_that_there_are_no_stacks() {
    for merged in [false, true] {
        let words = texts(&session(PROFILE).scene(&View { merged, ..View::default() }, &screen()));
        assert!(words.iter().any(|text| text.contains("holds no stacks")), "{words:?}");
    }
}

#[test]
fn callers_and_callees_are_the_file_s_and_one_level_deep() {
    let session = session(PROFILE);
    let callers = |function| {
        let callers = session.relatives(&View::default(), function).unwrap().callers;
        Vec::from_iter(callers.into_iter().map(|one| format!("{} {}, {}", one.label, one.time, one.calls.unwrap())))
    };
    assert_eq!(callers(2), ["main 42 ms, 3 calls", "save 28 ms, 2 calls"]);
    assert_eq!(callers(3), ["wrap 40 ms, 5 calls", "write in recursion, 4 calls"]);
    let layout = session.layout(&View { merged: true, centre: Some(2), ..View::default() });
    assert_eq!((layout.length, layout.rows), (70_000_000, 4));
}

#[test]
fn a_hidden_function_s_time_goes_to_its_callers() {
    let session = session(PROFILE);
    assert_eq!(
        figures(&session, &hiding("wrap")),
        ["main 28 ms, 100 ms, 1", "save 32 ms, 50 ms, 2", "write 40 ms, 40 ms, 9"]
    );
    assert_eq!(figures(&session, &hiding("lib.py")), ["main 52 ms, 100 ms, 1", "save 48 ms, 50 ms, 2"]);
    assert_eq!(session.report(&hiding("main"), true).tracks[0].idle.as_i64(), Some(10_000_000));
}

fn compared(runs: [&str; 2]) -> Session {
    let mut loading = Loading::new(Settings::default(), 1, 1);
    while let Some((run, options)) = loading.wanted() {
        let mut analyzer = Analyzer::new(options);
        analyzer.feed(runs[run].as_bytes());
        loading.add(analyzer.finish());
    }
    loading.finish()
}

#[test]
fn two_runs_are_compared_by_their_own_figures() {
    let later = PROFILE.replace("9/5  0.040 0.0 0.040", "90/5 0.400 0.0 0.450").replace("lib.py:9", "lib.py:12");
    let report = compared([&later, PROFILE]).report(&View::default(), false);
    assert_eq!(
        serde_json::to_value(&report.comparison.unwrap()[0]).unwrap()["after"],
        json!({ "exclusive": 400_000_000, "total": 450_000_000, "calls": 90 })
    );
}

#[test]
fn two_metrics_are_not_compared() {
    let runs = ["page-faults", "cycles:u", "cycles:P"].map(|event| format!("app 7 1.5: 9 {event}:\n\t1 f (/app)\n"));
    assert_eq!(compared([&runs[0], &runs[1]]).summary().diagnostics[0].code, "unit-mismatch");
    assert!(compared([&runs[1], &runs[2]]).summary().ok);
}

#[test]
fn runs_are_read_for_one_metric() {
    let heap = |used| format!("PeriodType:\nSamples:\nmade/bytes used/bytes\n9 {used}: 1\nLocations\n1: 0x1\nMappings");
    for runs in [[0, 5], [5, 0]].map(|runs| runs.map(heap)) {
        let summary = compared([&runs[0], &runs[1]]).summary();
        assert_eq!((summary.ok, summary.metric.as_deref()), (true, Some("made")));
    }
}
