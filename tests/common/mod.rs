//! Shorthand for the integration tests.

// Each test binary uses its own part of this.
#![allow(dead_code)]

pub mod invariants;
pub mod model;

use exclusive_time::{Ends, Options, Report};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;

pub const EVENTS: [&str; 4] = ["0:start:0", "1:start:2", "1:end:5", "0:end:6"];

/// The report, checked for all that must hold of any input.
pub fn read_with(input: impl AsRef<[u8]>, choose: impl FnOnce(&mut Options)) -> Report {
    let mut options = Options::default();
    choose(&mut options);
    invariants::check_input(input.as_ref(), 7, &options)
}

pub fn read(input: impl AsRef<[u8]>) -> Report {
    read_with(input, |_| {})
}

pub fn repaired(input: impl AsRef<[u8]>) -> Report {
    read_with(input, |options| options.repair = Some(true))
}

pub fn as_instants(input: impl AsRef<[u8]>) -> Report {
    read_with(input, |options| options.ends = Some(Ends::Instant))
}

pub fn by_pattern(input: impl AsRef<[u8]>, pattern: &str) -> Report {
    read_with(input, |options| options.pattern = Some(pattern.into()))
}

pub fn by_metric(input: impl AsRef<[u8]>, metric: &str) -> Report {
    read_with(input, |options| options.metric = Some(metric.into()))
}

/// A file of `fixtures/recorders`.
pub fn recorded(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/recorders/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn recorded_text(file: &str) -> String {
    String::from_utf8(recorded(file)).unwrap()
}

/// A report in one line: `[3,4]`, `main=3 parse=4` or `bad-event@2:1`, and then the codes of any warnings and notes.
pub fn gist(report: &Report) -> String {
    if let Some(error) = report.diagnostics.first().filter(|_| !report.ok) {
        return format!("{}@{}:{}", error.code, error.line, error.column);
    }
    let mut words: Vec<String> = match &report.exclusive {
        Some(array) => vec![format!("[{}]", array.iter().map(|time| time.to_string()).collect::<Vec<_>>().join(","))],
        None => report.functions.iter().map(|function| format!("{}={}", function.name, function.exclusive)).collect(),
    };
    words.sort();
    words.extend(report.diagnostics.iter().map(|one| format!("+{}", one.code)));
    words.join(" ")
}

#[track_caller]
pub fn assert_reads(input: impl AsRef<[u8]>, expected: &str) {
    let report = read(&input);
    let text = String::from_utf8_lossy(input.as_ref());
    assert_eq!(gist(&report), expected, "\n{text}\n{:?} {:?}", report.pattern, report.diagnostics.first());
}

/// `main` from 0 to 100 with `parse` from 20 to 50, a line an event. The layout has `NAME`, `WORD`, `TIME`, `MILLIS`
/// (the time in three digits) and `ROW`.
pub fn lines(layout: &str, [start, end]: [&str; 2]) -> String {
    let events = [("main", start, 0), ("parse", start, 20), ("parse", end, 50), ("main", end, 100)];
    (0..).zip(events).map(|(row, (name, word, time))| line(layout, row, name, word, time)).collect()
}

pub fn line(layout: &str, row: usize, name: &str, word: &str, time: u32) -> String {
    let timed = layout.replace("TIME", &time.to_string()).replace("MILLIS", &format!("{time:03}"));
    timed.replace("ROW", &row.to_string()).replace("NAME", name).replace("WORD", word) + "\n"
}

/// What [`lines`] comes to in milliseconds.
pub const IN_MS: &str = "main=70000000 parse=30000000";

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}
