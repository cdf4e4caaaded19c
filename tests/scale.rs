//! Large and hostile shapes, and the limits. A quadratic step would keep these from ever ending.

mod common;

use common::gist;
use common::invariants::{analyze_in_chunks, check_report};
use exclusive_time::{Analyzer, Options, Report};

fn read(text: &str) -> Report {
    let mut options = Options::default();
    (options.timeline, options.repair) = (true, Some(true));
    analyze_in_chunks(text.as_bytes(), 1 << 16, &options)
}

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn a_deep_stack() {
    let report = read(&("0:start:0\n".repeat(200_000) + &"0:end:0\n".repeat(200_000)));
    assert_eq!((gist(&report).as_str(), report.timeline.unwrap()[0].depth), ("[1]", Some(199_999)));
}

#[test]
fn many_functions() {
    assert_eq!(read(&repeated(100_000, |at| format!("f{at}:start:{at}\nf{at}:end:{at}\n"))).functions.len(), 100_000);
}

#[test]
fn many_tracks() {
    let report = read(&repeated(10_000, |at| format!(r#"{{"ph":"X","name":"f","ts":0,"dur":1,"tid":{at}}}"#)));
    assert_eq!((gist(&report).as_str(), report.tracks.len()), ("f=10000000", 10_000));
}

#[test]
fn many_events_on_one_line() {
    let line = repeated(40_000, |at| format!("“é:start:{at}”, \"é:end:{at}\","));
    assert_eq!(gist(&read(&line)), "é=40000");
    let fault = &read(&format!("{line} x:end:40000")).diagnostics[0];
    assert_eq!(fault.column as usize, line.chars().count() + 2);
}

#[test]
fn many_faults_are_capped_and_counted() {
    let report = read(&format!("0:start:0\n{}0:end:1\n", "1:end:1\n".repeat(100_000)));
    assert_eq!(report.diagnostics.len(), 100);
    assert_eq!(report.diagnostics.iter().map(|one| one.count.unwrap_or(1)).sum::<u32>(), 100_000);
}

#[test]
fn many_overlaps() {
    check_report(&read(&repeated(20_000, |at| format!(r#"{{"ph":"X","name":"f","ts":{at},"dur":5000}}"#))));
}

#[test]
fn near_misses_on_one_line() {
    for scrap in ["):start:x ", "a:", "\"", "1 > "] {
        assert!(read(&format!("0:start:0 0:end:0\n{}", scrap.repeat(100_000))).ok);
    }
}

#[test]
fn one_wide_object_among_json_rows() {
    let wide = format!(r#"{{"name":"a","start":0,"end":0{}}}"#, r#","k":0"#.repeat(100_000));
    assert!(read(&(wide + &"\n{\"x\":1}".repeat(20_000))).ok);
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
    assert_eq!(read(&repeated(20_000, call)).functions[0].calls, Some(20_000));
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
    while !analyzer.has_stopped() {
        analyzer.feed(chunk.as_bytes());
    }
    assert_eq!(gist(&analyzer.finish().report()), "limit@1000001:1");
}

#[test]
fn many_siblings_at_once_and_a_chain_as_deep() {
    let table = |row: fn(usize) -> String| {
        read(&format!("span_id,parent_id,name,start,duration\n0,,a,0,300000\n{}", repeated(100_000, row)))
    };
    let wide = table(|at| format!("{},0,b,{at},100000\n", at + 1));
    assert_eq!((gist(&wide).as_str(), wide.tracks.len()), ("a=100001 b=10000000000", 100_000));
    let deep = table(|at| format!("{},{at},b,{},{}\n", at + 1, at + 1, 299_998 - 2 * at));
    assert_eq!((gist(&deep).as_str(), deep.tracks.len()), ("a=2 b=299998", 1));
}
