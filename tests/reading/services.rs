//! Logs as services write them, and the exercise as interviews vary it. The cases are in `fixtures/services.txt`.

use crate::common::*;
use exclusive_time::{Report, Unit};
use itertools::Itertools;

/// As `gist`, but in milliseconds, and with each kind of warning once.
fn brief(report: &Report) -> String {
    if !report.ok || report.unit != Unit::Ns {
        return gist(report).replace(" +skipped", "");
    }
    let figures = report.functions.iter().map(|one| format!("{}={}", one.name, one.exclusive.as_f64() / 1e6)).sorted();
    let warnings = report.diagnostics.iter().map(|one| one.code).filter(|&code| code != "skipped").unique();
    figures.chain(warnings.map(|code| format!("+{code}"))).join(" ")
}

fn cases() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let cases = include_str!("../fixtures/services.txt").split("\n## ").skip(1);
    cases.map(|case| case.splitn(3, '\n').collect_tuple().unwrap())
}

#[test]
fn each_case_comes_to_what_it_says() {
    for (title, expected, log) in cases() {
        let report = read(log);
        assert_eq!(format!("=> {}", brief(&report)), expected, "{title}: {:?}", report.pattern);
    }
}

#[test]
fn each_pattern_that_is_shown_or_offered_reads_the_log() {
    for (title, _, log) in cases() {
        let report = read(log);
        if let Some(pattern) = report.pattern.as_deref().filter(|_| report.ok) {
            assert_eq!(by_pattern(log, pattern).functions, report.functions, "{title}: {pattern}");
        }
        for diagnostic in &report.diagnostics {
            let patterns = diagnostic.choices.iter().filter_map(|choice| choice.pattern.as_deref()).collect_vec();
            assert!(patterns.iter().all_unique() && patterns.iter().all(|one| by_pattern(log, one).ok), "{title}");
        }
    }
}

#[test]
fn strict_keeps_a_cut_an_error() {
    let strict = |log| gist(&read_with(log, |options| options.repair = Some(false)));
    assert_eq!(strict("10:00:00 exit a\n10:00:01 enter b\n10:00:02 exit b\n"), "end-without-start@1:1");
    assert_eq!(strict("10:00:00 enter a\n10:00:01 enter b\n10:00:02 exit b\n"), "unclosed-call@1:1");
}

#[test]
fn a_stated_pattern_is_obeyed() {
    let log = lines("10:00:00.MILLIS WORD Shop.NAME()", ["e", "x"]);
    assert_eq!(gist(&by_pattern(log, "{time} {event:e|x} {name}")), "Shop.main()=70000000 Shop.parse()=30000000");
    let log = "10:00:00.050 r1 parse ~30ms\n10:00:00.090 r2 parse ~80ms\n10:00:00.100 r1 main ~100ms\n";
    assert_eq!(gist(&by_pattern(log, "{time} {request} {name} ~{duration}")), "main=70000000 parse=110000000");
}

/// A line that differs from an earlier one only in its digits takes a faster path.
#[test]
fn other_digits_are_read_as_themselves() {
    let log = "10:00:01.000 step 1 took 100ms\n10:00:02.000 step 2 took 200ms\n10:00:03.000 step 1 took 300ms\n";
    assert_reads(log, "step 1=400000000 step 2=200000000");
    let log = "10:77:00 enter a\n10:00:01 enter a\n10:00:02 exit a\n10:99:03 exit a\n";
    assert_eq!(read(log).functions[0].calls, Some(1));
    let row = |(name, event, time)| format!("{{\"name\":\"{name}\",\"event\":\"{event}\",\"time_ns\":{time}}}\n");
    let rows = [("f1", "start", 10), ("f2", "start", 20), ("f2", "end", 25), ("f1", "end", 40)];
    assert_reads(rows.map(row).concat(), "f1=25 f2=5");
}

#[test]
fn the_least_number_is_no_duration() {
    assert!(!read("10:00:00 enter main\n10:00:01 load duration_ns=-9223372036854775808\n10:00:02 save took 5ms").ok);
}
