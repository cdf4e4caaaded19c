//! A sample of each well-known logger. `fixtures/loggers/README.md` says how each was made.

use crate::common::*;

const EXPECTED: &str = include_str!("../fixtures/loggers/expected.txt");

#[test]
fn each_sample_is_read_with_no_option() {
    for (logger, expected) in EXPECTED.lines().map(|line| line.split_once(' ').unwrap()) {
        let log = std::fs::read(format!("{}/tests/fixtures/loggers/{logger}.log", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let report = read(&log);
        // zap writes a duration as a bare number.
        let notes = if logger == "zap" { " +ambiguous" } else { "" };
        assert_eq!(gist(&report).replace(" +skipped", ""), format!("{expected}{notes}"), "{logger}");
        assert_eq!(by_pattern(&log, report.pattern.as_deref().unwrap()).functions, report.functions, "{logger}");
    }
}

#[test]
fn each_known_layout_has_a_sample() {
    let layouts = include_str!("../../src/import/records/infer/layouts.txt").lines();
    for name in layouts.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_whitespace().next()) {
        assert!(EXPECTED.lines().any(|line| line.starts_with(&format!("{name} "))), "{name}");
    }
}
