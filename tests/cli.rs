//! The command, as a shell runs it.

#![cfg(feature = "cli")]

mod common;

use assert_cmd::Command;
use common::model::{models, seeded};
use common::{as_instants, gist, gzip, read};
use exclusive_time::Report;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const LOG: &str = "0:start:0\n1:start:2\n1:end:5\n0:end:6\n";

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_exclusive-time"));
    command.current_dir(env!("CARGO_TARGET_TMPDIR"));
    let output = command.args(arguments.split_whitespace()).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

#[track_caller]
fn print(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    let Run { status, out, err } = run(arguments, input);
    assert_eq!(status, 0, "{err}");
    out
}

#[test]
fn the_array_and_its_options() {
    assert_eq!(print("", LOG), "[3,4]\n");
    assert_eq!(print("- -n 3 --ends instant", LOG), "[3,3,0]\n");
    assert_eq!(print("--repair", "0:start:0 1:start:2 0:end:6"), "[2,5]\n");
    assert_eq!(print("--pattern {name},{start},{duration}", "0,5,2"), "[2]\n");
}

#[test]
fn names_make_a_table() {
    let table = "\
Exclusive  Share  Total  Calls  Function
        4  57.1%      4      1  parse
        3  42.9%      7      1  main

7 ticks running. An end includes its tick.
";
    assert_eq!(print("", "main:start:0 parse:start:2 parse:end:5 main:end:6"), table);
    assert!(print("", "name,start,end\na,0,1").ends_with("--pattern '{name},{start},{end}'\n"));
}

#[test]
fn csv_and_folded_stacks() {
    assert_eq!(print("--format csv", LOG), "function,exclusive,total,calls\n0,3,7,1\n1,4,4,1\n");
    assert_eq!(print("--format csv --timeline", LOG), "track,start,end,function,depth\n,0,2,0,0\n,2,6,1,1\n,6,7,0,0\n");
    assert_eq!(print("--format folded", LOG), "0 3\n0;1 4\n");
}

/// Later releases may add to the report, but all of this has to stay.
#[test]
fn the_report_keeps_version_1() {
    let report: Value = serde_json::from_str(&print("--format json --timeline", LOG)).unwrap();
    let promised: Value = serde_json::from_str(include_str!("fixtures/report-v1.json")).unwrap();
    for (key, value) in promised.as_object().unwrap() {
        assert_eq!(&report[key], value, "{key}");
    }
}

#[test]
fn exit_codes() {
    let json = run("--format json", "0:start:0");
    assert_eq!((json.status, &serde_json::from_str::<Value>(&json.out).unwrap()["ok"]), (1, &json!(false)));
    for (arguments, input, status) in [
        ("", "0:start:0", 1),
        ("--format array", "a:start:0 a:end:0", 1),
        ("--strict", r#"[{"ph":"B","name":"a","ts":0}]"#, 1),
        ("--format pdf", "", 2),
        ("--repair --strict", "", 2),
        ("no-such-file", "", 2),
        ("src", "", 2),
    ] {
        let run = run(arguments, input);
        assert_eq!((run.status, run.out.as_str()), (status, ""), "{arguments}");
        assert!(run.err.starts_with("error"), "{}", run.err);
    }
}

#[test]
fn a_caret_marks_the_fault() {
    let Run { err, .. } = run("", "0:start:0\r\né 1:strat:2\r\n0:end:6");
    assert!(err.starts_with("error[bad-event]: \"1:strat:2\""), "{err}");
    assert!(err.contains("(<stdin>:2:3)") && err.contains("2 | é 1:strat:2\n  |   ^\n"), "{err}");
}

#[test]
fn a_file_is_told_by_its_content() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("gzipped-log.csv");
    std::fs::write(&path, [gzip(&LOG[..15]), gzip(&LOG[15..])].concat()).unwrap();
    Command::new(env!("CARGO_BIN_EXE_exclusive-time")).arg(&path).assert().success().stdout("[3,4]\n");
}

#[test]
fn gzip_that_is_cut_short_keeps_whole_events_only() {
    let whole = gzip((0..9_000).map(|at| format!("0:start:{at}00\n0:end:{at}49\n")).collect::<String>());
    for cut in [whole.len() / 7, whole.len() / 2, whole.len() - 30, whole.len() - 4] {
        let refused = run("", &whole[..cut]);
        assert!(refused.status == 1 && refused.err.starts_with("error[truncated]"), "{}", refused.err);
        let kept = run("--repair", &whole[..cut]);
        assert!(kept.status == 0 && !kept.err.contains("bad-event") && !kept.err.contains("backwards"), "{}", kept.err);
    }
    assert!(run("", &whole[..12]).err.starts_with("error[truncated]"));
}

#[test]
fn hostile_names_stay_text() {
    let names = ["</script><b>&\"", "=1+1", "\u{1b}]0;x\u{7}\u{9b}2J", "a;b\nc 9"];
    let event = |(at, name)| json!({"ph": "X", "name": name, "ts": at, "dur": 1, "tid": name});
    let trace = Value::from_iter(names.into_iter().enumerate().map(event)).to_string();
    for format in ["table --timeline", "csv", "csv --timeline", "svg", "folded", "chrome"] {
        let out = print(&format!("--format {format}"), trace.as_str());
        assert!(!out.contains(|c: char| c.is_control() && c != '\n'), "{format}: {out:?}");
    }
    let csv = print("--format csv", trace.as_str());
    assert!(csv.contains("\n\"</script><b>&\"\"\",") && csv.contains("\n'=1+1,"), "{csv}");
    let svg = print("--format svg", trace.as_str());
    assert!(svg.contains("&lt;/script&gt;&lt;b&gt;&amp;") && !svg.contains("<b>"), "{svg}");
    assert_eq!(print("--format folded", trace.as_str()).lines().filter(|line| !line.contains(';')).count(), 4);
    assert_eq!(gist(&read(print("--format chrome", trace.as_str()))), gist(&read(&trace)));
    assert!(!run("", "\u{1b}]0;x\u{7}:end:0").err.contains(['\u{1b}', '\u{7}']));
}

/// After a change that is meant, run the tests with `INSTA_UPDATE=always` and look at the pictures.
#[test]
fn golden_pictures() {
    let request = "name,start,end\nhandle,0ms,100ms\nparse,10ms,30ms\nquery,40ms,90ms\nparse,50ms,60ms\n";
    let faster = "name,start,end\nhandle,0ms,60ms\nparse,10ms,15ms\nquery,20ms,50ms\n";
    let spans = "span_id,parent_id,name,start_ms,end_ms\na,,handle,0,100\nb,a,prices,10,60\nc,a,stock,20,90\n";
    std::fs::write(format!("{}/request.csv", env!("CARGO_TARGET_TMPDIR")), request).unwrap();
    let notes = "--notes=35ms:miss;parse:twice;95ms:</script><b>&\"";
    for (name, arguments, log) in [
        ("ids", "", "0:start:0 1:start:2 1:start:3 1:end:3 1:end:5 0:end:6 2:start:9 2:end:11"),
        ("step", "--theme light --step 2", LOG),
        ("equal", "--theme light --view equal --range 20ms..60ms --term Self", request),
        ("merged", "--theme dark --view merged --highlight parse", request),
        ("notes", &format!("--theme light --width 320 {notes}"), request),
        ("axis", "--theme light --show chart --axis 0..100ms --colors query,parse,handle", faster),
        ("comparison", "--theme light --baseline request.csv", faster),
        ("spans", "--theme light", spans),
    ] {
        insta::assert_binary_snapshot!(&format!("{name}.svg"), print(&format!("--format svg {arguments}"), log).into());
    }
}

#[test]
fn a_mistake_in_a_picture_is_wrong_usage() {
    for (arguments, words) in [
        ("--format svg --highlight f7", "--highlight: no function is named \"f7\""),
        ("--format svg --list 2", "--list: there is no list 2"),
        ("--range 1..4", "need --format svg"),
    ] {
        let Run { status, out, err } = run(arguments, LOG);
        assert!(status == 2 && out.is_empty() && err.contains(words), "{err}");
    }
    assert_eq!(print("--list 2", r#"logs = ["0:start:0","0:end:1"] logs = ["0:start:0","0:end:6"]"#), "[7]\n");
}

#[test]
fn a_picture_has_a_bounded_size() {
    let deep = "0:start:0\n".repeat(30_000) + &"0:end:0\n".repeat(30_000);
    let event =
        |at: u32| format!(r#"{{"ph":"X","name":"f{at}","ts":{},"dur":{},"tid":{}}}"#, at / 50 * 9, at % 7, at % 50);
    for log in [deep, (0..30_000).map(event).collect()] {
        assert!(print("--format svg", log).len() < 1_000_000);
    }
}

#[test]
fn folded_stacks_too_large_to_write_are_refused() {
    let log: String = (0..50_000).map(|at| format!("0:start:{at}\n")).collect();
    let Run { status, out, err } = run("--repair --format folded", log);
    assert!(status == 1 && out.is_empty() && err.contains("1 GiB"), "{err}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_folded_export_reads_back_the_same(model in models(1, 1), prefix in "|f|step |Load the page, no\\. |a 1:") {
        let log = model.logs(1).iter().map(|log| format!("\"{prefix}{log}\"\n")).collect::<String>();
        let running = |report: Report| {
            let functions = report.functions.into_iter().filter(|one| one.exclusive.as_f64() > 0.0);
            BTreeMap::from_iter(functions.map(|one| (one.name, one.exclusive)))
        };
        prop_assert_eq!(running(read(print("--format folded", log.as_str()))), running(read(&log)));
    }

    #[test]
    fn a_chrome_export_reads_back_the_same(model in models(0, 0)) {
        let log = model.logs(0).iter().map(|log| format!("f{log}ns\n")).collect::<String>();
        let (before, after) = (as_instants(&log), read(print("--format chrome", log.as_str())));
        prop_assert_eq!((after.functions, after.timeline), (before.functions, before.timeline));
        prop_assert_eq!(after.diagnostics, []);
    }
}

/// Compares `now`, on standard input, with a run in which `parse` takes 4 ms of 10 and `old` takes 1.
fn compared(test: &str, arguments: &str, now: &str) -> Run {
    let path = format!("{}/{test}.log", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, "name,start_ms,end_ms\nmain,0,10\nparse (/a/x.py:14),2,6\nold,7,8\n").unwrap();
    run(&format!("--baseline {test}.log {arguments}"), now)
}

const SLOWER: &str = "name,start_ms,end_ms\nmain,0,11\nparse (/b/x.py:15),2,8\n<b>|,9,9.5\n";

#[test]
fn a_comparison_as_a_table_and_as_a_report() {
    let Run { status, out, .. } = compared("table", "--format markdown --top 3", SLOWER);
    assert_eq!(status, 0);
    insta::assert_snapshot!(out, @r"
    Running time rose 10.0%, from 10 ms to 11 ms. The largest change is parse in x.py: +2 ms. With one run a side, noise was not measured.

    | Function | Change | % | Before | After | Total | Calls |
    | --- | ---: | ---: | ---: | ---: | ---: | ---: |
    | parse (/b/x.py:15) | +2 ms | +50.0% | 4 ms | 6 ms | 6 ms (+2 ms) | 1 |
    | old | -1 ms | gone | 1 ms | 0 ms | 0 ms (-1 ms) | 0 (-1) |
    | main | -500 µs | -10.0% | 5 ms | 4.5 ms | 11 ms (+1 ms) | 1 |

    And 1 more function.
    ");
    let report: Value = serde_json::from_str(&compared("report", "--format json", SLOWER).out).unwrap();
    let vanished =
        json!({ "name": "old", "before": { "exclusive": 1_000_000, "total": 1_000_000, "calls": 1 }, "after": null });
    assert_eq!((&report["comparison"][1], report["functions"].as_array().unwrap().len()), (&vanished, 3));
    assert!(compared("escape", "--format markdown", SLOWER).out.contains(r"| \<b\>\| |"));
}

#[test]
fn a_budget_fails_only_when_it_is_passed() {
    for (budget, status) in
        [("10%", 0), ("9.99%", 3), ("parse=50%", 0), ("parse=49%", 3), ("old=0%", 1), ("<b>|=900%", 1)]
    {
        let run = compared("budget", &format!("--fail-over {budget}"), SLOWER);
        assert_eq!((run.status, run.err.contains("more than")), (status, status == 3), "{budget}");
        assert!(run.out.contains("Running time rose"));
    }
    for wrong in ["10", "-5%", "prase=10%"] {
        assert_eq!(compared("budget", &format!("--fail-over={wrong}"), SLOWER).status, 2, "{wrong}");
    }
    assert_eq!(run("--fail-over 10%", LOG).status, 2);
}

#[test]
fn runs_in_different_units_are_refused() {
    let Run { status, err, .. } = compared("units", "", LOG);
    assert!(status == 1 && err.contains("The baseline counts time and this run counts ticks"), "{err}");
}

#[test]
fn hiding_gives_the_time_to_the_caller() {
    assert_eq!(print("--hide 1", LOG), "[7,0]\n");
    let report: Value = serde_json::from_str(&print("--hide main --format json --timeline", SLOWER)).unwrap();
    assert_eq!((&report["tracks"][0]["idle"], &report["timeline"][1]["function"]), (&json!(4_500_000), &json!(0)));
    assert!(run("--hide nothing", LOG).err.contains("hides nothing"));
}

#[test]
fn markdown_mentions_and_links_nothing() {
    let out = print("--format markdown", "name,start_ms,end_ms\nask @ann|x about #12 www.a.io a:smile:b,0,1\n");
    assert!(out.contains(r"| ask `@ann`\|x about `#12` `www.a.io` `a:smile:b` |"), "{out}");
}

#[test]
fn no_part_of_a_cell_starts_a_formula_whichever_mark_a_spreadsheet_splits_at() {
    let out = print("--format csv", "name,start_ms,end_ms\n\"a;=1+1; @b;\"\"-c\",0,1\n");
    assert!(out.contains("\"a;'=1+1;' @b;'\"\"-c\","), "{out}");
}
