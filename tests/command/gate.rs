//! Comparisons and `--fail-over`, as a CI job runs them.

use assert_cmd::Command;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

/// Each test has a folder of its own, with the runs in it as `b0`, `b1`, … and `a0`, `a1`, ….
fn run(before: &[&str], after: &[&str], arguments: &str) -> Outcome {
    let test = std::thread::current().name().unwrap().to_owned();
    let folder = format!("{}/gate/{test}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::create_dir_all(&folder).unwrap();
    let mut arguments = arguments.to_owned();
    for (side, runs, word) in [("b", before, "BEFORE"), ("a", after, "AFTER")] {
        let names = Vec::from_iter((0..runs.len()).map(|at| format!("{side}{at}")));
        names.iter().zip(runs).for_each(|(name, log)| std::fs::write(format!("{folder}/{name}"), log).unwrap());
        arguments = arguments.replace(word, &names.join(" "));
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_exclusive-time"));
    let output = command.current_dir(folder).args(arguments.split_whitespace()).write_stdin(after[0]).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: output.status.code().unwrap(), out, err }
}

fn compare(before: &str, after: &str, more: &str) -> Outcome {
    run(&[before], &[after], &format!("AFTER --baseline BEFORE {more}"))
}

fn table(rows: &str) -> String {
    format!("name,start_ms,end_ms\n{rows}\n")
}

fn lasting(lengths: &[f64]) -> Vec<String> {
    lengths.iter().map(|length| table(&format!("main,0,{length:.3}"))).collect()
}

fn several(before: &[f64], after: &[f64], arguments: &str) -> Outcome {
    let [before, after] = [before, after].map(lasting);
    let [before, after] = [&before, &after].map(|logs| Vec::from_iter(logs.iter().map(String::as_str)));
    run(&before, &after, arguments)
}

#[track_caller]
fn assert_undecided(outcome: Outcome, reason: &str) {
    assert!(outcome.status == 1 && outcome.err.contains(reason), "{}: {}", outcome.status, outcome.err);
}

#[test]
fn a_run_that_is_not_whole_has_no_verdict_unless_it_may_be_repaired() {
    let event = |phase, name, ts| format!(r#"{{"ph":"{phase}","name":"{name}","ts":{ts},"pid":1,"tid":1}}"#);
    let calls = [event("B", "main", 0), event("B", "f", 1), event("E", "f", 50), event("E", "main", 100)];
    let whole = format!("[{}]", calls.join(",\n"));
    let window = "10:00:00.000 enter main\n10:00:00.010 enter f\n10:00:00.020 exit f\n";
    let spans = "span_id,parent_id,name,start_ms,end_ms\nb,a,query,1,5\nc,a,query,5,9\n";
    for (before, after) in [
        (&*whole, &whole[..whole.len() - 20]),
        (&*whole, &*format!("[{}]", calls[..3].join(","))),
        (&*format!("{window}10:00:00.100 exit main\n"), window),
    ] {
        assert_undecided(compare(before, after, "--fail-over 10%"), "not whole");
        assert_undecided(compare(after, before, "--fail-over 10%"), "In the baseline");
        assert_eq!(compare(before, after, "--fail-over 10% --repair").status, 0);
    }
    let unclosed = format!("[{},{},", calls[1], calls[2]);
    for (before, after) in [(&*format!("{spans}a,,get,0,20\n"), spans), (&whole, &unclosed)] {
        assert_undecided(compare(before, after, "--fail-over 10%"), "only some of the runs");
        assert_eq!(compare(before, after, "--fail-over 10% --repair").status, 0);
    }
    assert_eq!(compare(&unclosed, &unclosed, "--fail-over 10%").status, 0, "some recorders never close their array");
    assert_undecided(compare(&whole, &whole, "--fail-over 10% --hide main --hide f"), "Nothing runs");
    assert_eq!(compare(spans, spans, "--fail-over 10%").status, 0, "a service's parents are always elsewhere");
}

#[test]
fn a_function_that_one_side_lacks_has_no_verdict() {
    let (old, renamed) = (table("main,0,10\nparse,1,5"), table("main,0,10\nparse_all,1,9"));
    assert_undecided(compare(&old, &renamed, "--fail-over parse=10% --repair"), "The new run has no call of parse");
    assert_undecided(compare(&renamed, &old, "--fail-over parse=10%"), "The baseline has no call of parse");
}

#[test]
fn a_picture_s_options_do_not_narrow_the_check() {
    let (before, after) = (table("main,0,10"), table("main,0,20"));
    assert_eq!(compare(&before, &after, "--fail-over 10% --format svg --range 0..5ms").status, 3);
}

#[test]
fn requests_are_held_from_end_to_end() {
    let spans = |rows: &str| format!("span_id,parent_id,name,start_ms,end_ms\n{rows}\n");
    let parallel = spans("a,,get,0,40\nb,a,job,0,40\nc,a,job,0,40");
    let serial = spans("a,,get,0,70\nb,a,job,0,35\nc,a,job,35,70");
    assert_eq!(
        [(&parallel, &serial), (&serial, &parallel)].map(|(a, b)| compare(a, b, "--fail-over 10%").status),
        [3, 0]
    );

    let (two, one_slow) = (spans("a,,get,0,40\nb,,get,50,90"), spans("a,,get,0,80"));
    let outcome = compare(&two, &one_slow, "--fail-over 10%");
    assert!(outcome.status == 3 && outcome.out.contains("(2 before, 1 after) rose 100.0%"), "{}", outcome.out);

    let status = |before: &str, after: &str| compare(&spans(before), &spans(after), "--fail-over 10%").status;
    assert_eq!(status("a,,get,0,100", "a,,get,0,200\nb,,health,0,1\nc,,health,2,3"), 3);
    assert_eq!(status("a,,get,0,100\nb,,health,0,1", "a,,get,0,100"), 0);
    assert_eq!(status("a,,get,0,100\nb,,health,0,9", "a,,get,0,100\nb,,health,0,9\nc,,get,100,200"), 0);
    assert_eq!(status("a,,get,0,100\nb,,health,0,1", "a,,renamed,0,200\nb,,health,0,1"), 3);

    let log = |gap: u32| {
        let line = |ms: u32, event| format!("10:00:00.{ms:03} request_id=r1 {event}\n");
        [line(0, "enter load"), line(10, "exit load"), line(10 + gap, "enter save"), line(20 + gap, "exit save")]
            .concat()
    };
    assert_eq!(compare(&log(0), &log(50), "--fail-over 10%").status, 3);
}

#[test]
fn both_sides_have_the_same_ends() {
    let (whole, decimal) = ("f:start:0 f:end:2", "f:start:0 f:end:2.1");
    assert!(compare(whole, decimal, "").out.contains("rose 5.0%, from 2 ticks to 2.1 ticks"));
    assert!(compare(decimal, whole, "").out.contains("from 2.1 ticks to 2 ticks"));
    assert!(run(&[decimal], &[whole], "- --baseline BEFORE").out.contains("to 2 ticks"), "a stream is read again too");
    assert!(compare("f:start:0 g:start:1 g:end:1 f:end:2", "f 2\nf;g 1\n", "").out.contains("stayed at 3 ticks"));

    let (apart, touching) = ("name,start,end\nf,0,10\ng,12,22\n", "name,start,end\nf,0,10\ng,10,21\n");
    assert!(compare(apart, touching, "").out.contains("rose 5.0%"));
    assert_undecided(compare(apart, touching, "--fail-over 10% --repair"), "A question is open");
    assert_eq!(compare(apart, touching, "--fail-over 10% --ends instant").status, 0);
}

#[test]
fn both_sides_have_the_same_answer_to_a_question() {
    let log = |end: u32| {
        let mut lines = [
            (0, "main", "enter handle"),
            (10, "scheduler", "enter tick"),
            (end, "scheduler", "exit tick"),
            (100, "main", "exit handle"),
        ];
        lines.sort();
        String::from_iter(lines.map(|(ms, thread, event)| format!("10:00:00.{ms:03} [{thread}] {event}\n")))
    };
    let (nested, overlapping) = (log(95), log(110));
    let report: Value = serde_json::from_str(&compare(&nested, &overlapping, "--format json").out).unwrap();
    assert!(report["verdict"].as_str().unwrap().contains("from 185 ms to 200 ms"), "{report}");
    assert_eq!(report["diagnostics"][0]["choices"][0]["label"], "They are threads");
    assert_undecided(compare(&nested, &overlapping, "--fail-over 10%"), "A question is open");
}

#[test]
fn several_runs_give_medians_with_their_spread() {
    let (before, after) = ([100.0, 96.0, 300.0, 104.0, 98.0], [103.0, 101.0, 105.0, 111.0]);
    let Outcome { status, out, err } = several(&before, &after, "AFTER --baseline BEFORE --fail-over 1%");
    assert!(out.contains("rose 4.0%, from 100 ms ± 4 ms to 104 ms ± 2 ms, which is within the noise"), "{out}");
    assert!(out.contains("+4.0%, noise") && out.contains("medians of 5 runs before and 4 after"), "{out}");
    assert!(status == 0 && err.contains("So it passes 1%"), "{err}");
    let report: Value =
        serde_json::from_str(&several(&before, &after, "AFTER --baseline BEFORE --format json").out).unwrap();
    let side = json!({ "exclusive": 104e6 as u64, "total": 104e6 as u64, "calls": 1, "spread": { "exclusive": 2_000_000, "total": 2_000_000 } });
    assert_eq!((&report["comparison"][0]["after"], &report["functions"][0]["total"]), (&side, &json!(103_000_000)));

    assert!(several(&[1.0], &[2.0], "AFTER --baseline BEFORE").out.contains("noise was not measured"));
    let ticks = run(&["f:start:1 f:end:2", "f:start:1 f:end:3"], &["f:start:1 f:end:9"], "AFTER --baseline BEFORE");
    assert!(ticks.out.contains("from 2.5 ticks ± 0.5 to 9 ticks"), "{}", ticks.out);
}

#[test]
fn the_sides_may_be_written_in_any_order() {
    let verdict = |arguments| several(&[10.0, 11.0], &[20.0, 21.0, 22.0], arguments).out;
    assert!(verdict("AFTER --baseline BEFORE").contains("2 runs before and 3 after"));
    for other in
        ["AFTER --baseline b0 --baseline b1", "--baseline b0 --baseline b1 AFTER", "--baseline BEFORE -- AFTER"]
    {
        assert_eq!(verdict(other), verdict("AFTER --baseline BEFORE"));
    }
    for unclear in ["AFTER", "--baseline BEFORE AFTER", "--baseline BEFORE a0", "AFTER b0 --baseline BEFORE"] {
        assert_eq!(several(&[1.0, 2.0], &[1.0, 2.0], unclear).status, 2, "{unclear}");
    }
    assert!(several(&[1.0], &[2.0], "--baseline BEFORE AFTER").out.contains("rose 100.0%"));
}

#[test]
fn a_fault_is_told_with_its_own_run() {
    let good = table("main,0,1");
    let Outcome { status, err, .. } = run(&[&good, &table("main,0,1\nf,0,x")], &[&good], "AFTER --baseline BEFORE");
    assert!(status == 1 && err.contains("In run 2 of the baseline") && err.contains("(b1:3:"), "{err}");
}

#[test]
fn five_runs_a_side_with_a_tenth_of_noise_seldom_mislead() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    // Twelve even draws add up to a bell with a standard deviation of 1.
    let mut side =
        |mean: f64| [(); 5].map(|()| mean * (1.0 + 0.1 * (0..12).map(|_| random.random::<f64>() - 0.5).sum::<f64>()));
    let mut alarms = |rise: f64| {
        let fails =
            |_: &u32| several(&side(100.0), &side(100.0 * rise), "AFTER --baseline BEFORE --fail-over 10%").status == 3;
        (0..400).filter(fails).count()
    };
    let (false_alarms, caught) = (alarms(1.0), alarms(1.5));
    println!("Of 400 each: {false_alarms} false alarms, and {caught} rises caught.");
    assert!(false_alarms <= 20 && caught >= 360);
}

#[test]
fn functions_are_told_apart_by_as_much_of_their_path_as_it_takes() {
    let changes = |before: &[&str], after: &[&str]| {
        let log = |paths: &[&str], factor: usize| {
            let row = |(at, path)| format!("run ({path}:1),{},{}\n", 100 * at, 100 * at + factor * (at + 1));
            table(&String::from_iter(paths.iter().enumerate().map(row)))
        };
        let report: Value =
            serde_json::from_str(&compare(&log(before, 1), &log(after, 10), "--format json").out).unwrap();
        let pair = |one: &Value| ["before", "after"].map(|side| one[side]["total"].as_u64().unwrap_or(0) / 1_000_000);
        Vec::from_iter(report["comparison"].as_array().unwrap().iter().map(pair))
    };
    assert_eq!(
        changes(&["/x/a/__init__.py", "/x/b/__init__.py"], &["/y/b/__init__.py", "/y/a/__init__.py"]),
        [[1, 20], [2, 10]]
    );
    assert_eq!(changes(&["/x/m.py", "/x/sub/m.py"], &["/y/m.py", "/y/sub/m.py"]), [[2, 20], [1, 10]]);
    assert_eq!(changes(&["/x/b/m.py"], &["/y/a/m.py", "/y/b/m.py"]), [[1, 20], [0, 10]]);
    assert_eq!(changes(&["/x/m.py"], &["/x/m.py", "/x/sub/m.py"]), [[0, 20], [1, 10]]);
    assert_eq!(changes(&["/x/a/m.py", "/x/b/m.py"], &["/x/a/m.py", "/x/c/m.py"]), [[0, 20], [1, 10], [2, 0]]);
}

#[test]
fn outputs_for_people_carry_the_warnings_and_no_home_folder() {
    let log = "10:00:00.000 enter main (/home/ann/m.py:1)\n10:00:00.010 enter f (/home/ann/x/m.py:2)\n10:00:00.020 exit f (/home/ann/x/m.py:2)\n";
    for format in ["table", "markdown", "svg"] {
        let Outcome { out, .. } = compare(log, log, &format!("--format {format} --hide /home/ann/x/"));
        assert!(out.contains("Warning at line 1: In the baseline") && !out.contains("ann"), "{out}");
        let Outcome { out, .. } = run(&[], &["name,start,end\nf,0,10\n"], &format!("AFTER --format {format}"));
        assert!(out.contains("Open question at line 2: Does an end include its tick?"), "{out}");
    }
}

#[test]
fn a_side_that_is_wholly_slower_fails_however_much_it_varies() {
    let before = [101.0, 102.0, 103.0, 104.0, 105.0];
    for after in [&[130.0, 140.0, 200.0, 280.0, 290.0][..], &[200.0, 300.0, 500.0]] {
        assert_eq!(several(&before, after, "AFTER --baseline BEFORE --fail-over 10%").status, 3);
    }
}
