//! What every fuzz target checks. The targets differ in which inputs they keep.

#[path = "../../tests/common/invariants.rs"]
mod invariants;

use exclusive_time::{Ends, Format, Options, Report};
use libfuzzer_sys::Corpus;
use serde_json::Value;

/// Keeps only what is read as `format`, so that the search stays with that reader.
pub fn check(input: &[u8], format: Format) -> Corpus {
    // The length picks the options, which leaves every byte to be a plain input that the command can replay.
    let mut options = Options::default();
    options.repair = [None, Some(true), Some(false)][input.len() % 3];
    options.ends = [None, None, None, Some(Ends::Inclusive), Some(Ends::Instant)][input.len() % 5];
    let report = invariants::check_input(input, 1 + input.len() % 7, &options);
    if matches!(report.format, Format::Chrome | Format::Speedscope) {
        agrees_with_serde_json(input, &report, &options);
    }
    if report.format == format { Corpus::Keep } else { Corpus::Reject }
}

/// For a reader that shares its format with others. Its input has one of these marks.
pub fn check_marked(input: &[u8], format: Format, marks: &[&str]) -> Corpus {
    let has = |mark: &&str| input.windows(mark.len()).any(|part| part == mark.as_bytes());
    if marks.iter().any(has) { check(input, format) } else { Corpus::Reject }
}

/// The first line is the pattern for the others.
pub fn check_pattern(input: &[u8]) {
    let (pattern, log) = input.split_at(input.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    let mut options = Options::default();
    options.pattern = Some(String::from_utf8_lossy(pattern).into());
    invariants::check_input(log, 1 + input.len() % 7, &options);
}

/// What serde_json accepts is valid to our scanner too, and means the same when serde_json has written it again.
fn agrees_with_serde_json(input: &[u8], report: &Report, options: &Options) {
    let Ok(value) = serde_json::from_slice::<Value>(input) else { return };
    let is_syntax_fault =
        |one: &exclusive_time::Diagnostic| one.code == "truncated" || one.message.contains("valid JSON");
    assert!(!report.diagnostics.iter().any(is_syntax_fault), "{:?}", report.diagnostics);

    let again = serde_json::to_vec(&value).unwrap();
    // A repeated key is dropped by serde_json, while a stream has already acted on it.
    let colons = |text: &[u8]| text.iter().filter(|&&byte| byte == b':').count();
    if colons(&again) != colons(input) {
        return;
    }
    let other = invariants::analyze_in_chunks(&again, again.len(), options);
    if other.format == report.format && report.ok {
        // A list or an object in place of a name is shown as it is spelled.
        let figures = |report: &Report| -> Vec<_> {
            report.functions.iter().map(|one| (one.name.clone(), one.exclusive, one.total, one.calls)).collect()
        };
        if !report.functions.iter().any(|function| function.name.starts_with(['[', '{'])) {
            assert_eq!(figures(&other), figures(report));
        }
    }
}
