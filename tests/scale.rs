//! Large and hostile shapes, and the limits.
//!
//! Growth is counted, never timed: bytes by the allocator, and the command's instructions by valgrind. `.ci/run`
//! installs that. On a machine without it, only the bytes are held.

#![cfg(feature = "cli")]

mod common;

use common::gist;
use common::invariants::check_report;
use exclusive_time::{Analysis, Analyzer, Options, Report};
use std::process::Command;

#[derive(Debug)]
struct Cost {
    peak_bytes: u64,
    allocated_bytes: u64,
    instructions: Option<u64>,
}

fn analyzed(text: &str) -> Analysis {
    let mut options = Options::default();
    (options.timeline, options.repair) = (true, Some(true));
    let mut analyzer = Analyzer::new(options);
    text.as_bytes().chunks(1 << 16).for_each(|chunk| analyzer.feed(chunk));
    analyzer.finish()
}

/// Of reading a text, and of the command's drawing it with these arguments, in which `FILE` is the text again.
fn cost(text: &str, arguments: &[&str]) -> Cost {
    let memory = allocation_counter::measure(|| drop(analyzed(text)));
    let file = format!("{}/scale-{:?}", env!("CARGO_TARGET_TMPDIR"), std::thread::current().id());
    std::fs::write(&file, text).unwrap();
    let counter = ["--tool=cachegrind", "--cache-sim=no", &format!("--cachegrind-out-file={file}.counts")];
    let mut valgrind = Command::new("valgrind");
    valgrind.args(counter).args([env!("CARGO_BIN_EXE_exclusive-time"), &file, "--repair", "--format=svg"]);
    let instructions = valgrind.args(arguments.iter().map(|one| one.replace("FILE", &file))).output().ok().map(|run| {
        let told = String::from_utf8_lossy(&run.stderr);
        assert!(matches!(run.status.code(), Some(0 | 1)), "{told}");
        told.rsplit_once("refs:").unwrap().1.lines().next().unwrap().trim().replace(',', "").parse().unwrap()
    });
    Cost { peak_bytes: memory.bytes_max, allocated_bytes: memory.bytes_total, instructions }
}

#[track_caller]
fn assert_grows_at_most(factor: f64, small: Cost, large: Cost) {
    let figures = |cost: &Cost| [cost.peak_bytes, cost.allocated_bytes, cost.instructions.unwrap_or(0)];
    let is_within = figures(&small).into_iter().zip(figures(&large)).all(|(a, b)| b as f64 <= factor * a as f64);
    assert!(is_within, "more than {factor} times: {small:?}, then {large:?}");
}

/// Four times the size may cost five times as much, which leaves room for a sort. A quadratic step costs sixteen.
/// Returns the report of the larger.
#[track_caller]
fn linear(size: usize, shape: impl Fn(usize) -> String) -> Report {
    let large = shape(size);
    assert_grows_at_most(5.0, cost(&shape(size / 4), &[]), cost(&large, &[]));
    read(&large)
}

fn read(text: &str) -> Report {
    analyzed(text).report()
}

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn a_deep_stack() {
    let report = linear(200_000, |n| "0:start:0\n".repeat(n) + &"0:end:0\n".repeat(n));
    assert_eq!((gist(&report).as_str(), report.timeline.unwrap()[0].depth), ("[1]", Some(199_999)));
}

#[test]
fn many_functions() {
    let calls = |n| repeated(n, |at| format!("f{at}:start:{at}\nf{at}:end:{at}\n"));
    assert_eq!((linear(20_000, calls).functions.len(), read(&calls(100_000)).functions.len()), (20_000, 100_000));
}

#[test]
fn many_tracks() {
    let report = linear(10_000, |n| repeated(n, |at| format!(r#"{{"ph":"X","name":"f","ts":0,"dur":1,"tid":{at}}}"#)));
    assert_eq!((gist(&report).as_str(), report.tracks.len()), ("f=10000000", 10_000));
}

#[test]
fn many_events_on_one_line() {
    let line = |n| repeated(n, |at| format!("“é:start:{at}”, \"é:end:{at}\","));
    assert_eq!(gist(&linear(40_000, line)), "é=40000");
    let fault = &read(&format!("{} x:end:40000", line(40_000))).diagnostics[0];
    assert_eq!(fault.column as usize, line(40_000).chars().count() + 2);
}

#[test]
fn many_faults_are_capped_and_counted() {
    let report = linear(100_000, |n| format!("0:start:0\n{}0:end:1\n", "1:end:1\n".repeat(n)));
    assert_eq!(report.diagnostics.len(), 100);
    assert_eq!(report.diagnostics.iter().map(|one| one.count.unwrap_or(1)).sum::<u32>(), 100_000);
}

#[test]
fn many_overlaps() {
    let calls = |n| repeated(n, |at| format!(r#"{{"ph":"X","name":"f","ts":{at},"dur":{}}}"#, n / 4));
    check_report(&linear(20_000, calls));
}

#[test]
fn near_misses_on_one_line() {
    for scrap in ["):start:x ", "a:", "\"", "1 > "] {
        // A longer line is read in pieces, which would hide a search that has no bound.
        let line = |n| format!("0:start:0 0:end:0\n{}", scrap.repeat(n));
        assert!(linear(20_000, line).ok && read(&line(100_000)).ok);
    }
}

#[test]
fn one_wide_object_among_json_rows() {
    let wide = |n| format!(r#"{{"name":"a","start":0,"end":0{}}}"#, r#","k":0"#.repeat(n));
    assert!(linear(100_000, |n| wide(n) + &"\n{\"x\":1}".repeat(n / 5)).ok);
}

#[test]
fn lines_full_of_numbers_and_event_words() {
    let scores = repeated(150, |at| format!(" 0.{at}"));
    for words in ["batch done,", "start batch, end"] {
        assert!(!read(&repeated(600, |at| format!("10:00:00.{at:03} INFO {words} scores:{scores}\n"))).ok);
    }
}

#[test]
fn an_app_log_whose_lines_all_differ() {
    let call = |at| format!("10:00:00 [req-{at}] enter f({at}) id={at}\n10:00:00 [req-{at}] exit f -> {at} id={at}\n");
    assert_eq!(linear(20_000, |n| repeated(n, call)).functions[0].calls, Some(20_000));
}

#[test]
fn the_output_of_profilers_and_consoles() {
    let table = "ncalls tottime percall cumtime percall filename:lineno(function)\n";
    let shapes: [&dyn Fn(usize) -> String; 5] = [
        &|n| repeated(n, |at| format!("app {} {at}.5: 9 cpu-clock:\n\t{at:x} f{at}+0x1 (/app)\n\n", at % 50)),
        &|n| format!("app 7 1.5: 9 cpu-clock:\n\t1 f (/app)\n{}x {}", " ".repeat(9 * n), "7 ".repeat(9 * n)),
        &|n| table.to_owned() + &repeated(n, |at| format!("1 0.{at} 0.0 1.0 0.0 a.py:{at}(f{at})\n")),
        &|n| {
            repeated(n, |at| {
                format!("{{\n traceId: 'a', id: '{at}', timestamp: 1{at}, duration: 1, links: [] }} {{}} {{\n")
            })
        },
        &|n| {
            repeated(n, |at| {
                format!(
                    r#"{{"traceId":"a","id":"b","timestamp":1,"duration":1,"localEndpoint":{{"serviceName":"{at}"}}}}"#
                )
            })
        },
    ];
    shapes.into_iter().for_each(|shape| assert!(linear(4_000, shape).ok));
}

/// A V8 profile whose samples switch between two stacks that share nothing.
fn switching(samples: usize, depth: usize) -> String {
    let node = |id: usize| {
        let callees = match id {
            0 => format!("1,{}", depth + 1),
            _ if id.is_multiple_of(depth) => String::new(),
            _ => (id + 1).to_string(),
        };
        let name = if id == 0 { "(root)".into() } else { format!("f{id}") };
        format!(r#"{{"id":{id},"callFrame":{{"functionName":"{name}"}},"children":[{callees}]}},"#)
    };
    let (named, deltas) = (format!("{depth},{},", 2 * depth).repeat(samples / 2), "1,".repeat(samples));
    format!(r#"{{"nodes":[{}],"samples":[{named}],"timeDeltas":[{deltas}]}}"#, repeated(2 * depth + 1, node))
}

#[test]
fn samples_cost_the_same_at_any_depth() {
    let drawn = ["--baseline=FILE", "--hide=f2", "--range=1ms..200ms", "--notes=f3: here"];
    assert_grows_at_most(1.5, cost(&switching(300_000, 30), &drawn), cost(&switching(300_000, 300), &drawn));
    assert_eq!(linear(100_000, |n| switching(n, 60)).functions[59].exclusive.as_i64(), Some(50_000_000));
}

#[test]
fn an_event_takes_twenty_bytes_at_most() {
    let calls = |n| repeated(n, |at| format!("0:start:{at}\n0:end:{at}\n"));
    let peak = |text: String| allocation_counter::measure(|| drop(analyzed(&text))).bytes_max;
    assert!(peak(calls(1 << 20)) - peak(calls(1 << 19)) <= 20 << 20);
}

#[test]
fn past_a_limit() {
    let long = |bytes: usize| "x".repeat(bytes);
    let cases = [
        ("n = 1000001\n0:start:0 0:end:0".into(), "1,000,000 functions"),
        ("0:start:0 0:end:9007199254740993".into(), "2^53"),
        ("0:start:0 0:end:1e400".into(), "2^53"),
        ("tid,name,start,end\n1,a,0,5000000000000000\n2,a,0,5000000000000000".into(), "2^53"),
        (format!("tid,name,start,end\n{}", repeated(100_001, |at| format!("{at},f,0,1\n"))), "100,000 tracks"),
        (format!("{}:start:0", long(65_537)), "64 KiB"),
        (format!("a:start:0\n{}:start:0", long(600_000)), "64 KiB"),
        (format!(r#"[{{"ph":"X","ts":0,"dur":1,"name":"{}"}}]"#, long(65_537)), "64 KiB"),
        (format!(r#"{{"profiles":[{{"samples":[[{}"#, "0,".repeat(1_000_001)), "nest deeper"),
        (format!("{{\"a\":{}", "[".repeat(513)), "512"),
    ];
    for (input, limit) in cases {
        let error = &read(&input).diagnostics[0];
        assert!(error.code == "limit" && error.message.contains(limit), "{limit}: {error:?}");
    }
    assert!(read(&format!("{0}:start:0 {0}:end:0", long(65_536))).ok);
}

#[test]
fn an_endless_input_is_stopped_at_the_depth_limit() {
    let (mut analyzer, chunk) = (Analyzer::new(Options::default()), "0:start:0\n".repeat(10_000));
    (0..102).for_each(|_| analyzer.feed(chunk.as_bytes()));
    assert!(analyzer.has_stopped());
    assert_eq!(gist(&analyzer.finish().report()), "limit@1000001:1");
}

#[test]
fn many_requests_of_one_kind_or_each_of_its_own() {
    for names in [1, usize::MAX] {
        let request = |at: usize| {
            format!("t{at},a,,get{},{at},{},ok\nt{at},b,a,db,{at},{},error\n", at % names, 9 + at % 97, at % 97)
        };
        let table = |n| format!("trace_id,span_id,parent_id,name,start,duration,status\n{}", repeated(n, request));
        assert_grows_at_most(5.0, cost(&table(4_000), &["--slow"]), cost(&table(16_000), &["--slow"]));
    }
}

#[test]
fn many_siblings_at_once_and_a_chain_as_deep() {
    let table = |n, row: &dyn Fn(usize) -> String| {
        format!("span_id,parent_id,name,start,duration\n0,,a,0,300000\n{}", repeated(n, row))
    };
    let wide = |n| table(n, &|at| format!("{},0,b,{at},100000\n", at + 1));
    let deep = |n| table(n, &|at| format!("{},{at},b,{},{}\n", at + 1, at + 1, 299_998 - 2 * at));
    assert_eq!([linear(20_000, wide).tracks.len(), linear(20_000, deep).tracks.len()], [20_000, 1]);
    let [wide, deep] = [wide(100_000), deep(100_000)].map(|text| read(&text));
    assert_eq!((gist(&wide).as_str(), wide.tracks.len()), ("a=100001 b=10000000000", 100_000));
    assert_eq!((gist(&deep).as_str(), deep.tracks.len()), ("a=2 b=299998", 1));
}
