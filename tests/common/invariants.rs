//! What holds for every input, valid or not. The fuzz targets share this file.

use exclusive_time::{Analyzer, Figure, Format, Options, Report, Severity};

pub fn analyze_in_chunks(input: &[u8], chunk: usize, options: &Options) -> Report {
    let mut analyzer = Analyzer::new(options.clone());
    input.chunks(chunk.max(1)).for_each(|chunk| analyzer.feed(chunk));
    analyzer.finish().report()
}

/// A figure in billionths, which is exact.
pub fn exact(figure: impl ToString) -> i128 {
    let text = figure.to_string();
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    format!("{whole}{fraction:0<9}").parse().unwrap()
}

/// Reads an input whole, in chunks and for its totals alone, and checks that all three agree and add up.
pub fn check_input(input: &[u8], chunk: usize, options: &Options) -> Report {
    let mut options = options.clone();
    options.timeline = true;
    let report = analyze_in_chunks(input, input.len(), &options);
    check_report(&report);
    let chunked = analyze_in_chunks(input, chunk, &options);
    assert_eq!(chunked.diagnostics, report.diagnostics, "in chunks of {chunk}");
    if report.ok {
        assert_eq!(chunked, report, "in chunks of {chunk}");
    }

    options.timeline = false;
    let mut totals = analyze_in_chunks(input, chunk, &options);
    if report.ok {
        totals.timeline.clone_from(&report.timeline);
        assert_eq!(totals, report, "totals alone");
    } else {
        assert_eq!(totals.diagnostics.first(), report.diagnostics.first(), "totals alone");
    }
    report
}

pub fn check_report(report: &Report) {
    assert_eq!(report.ok, report.diagnostics.iter().all(|one| one.severity != Severity::Error));
    assert!(report.diagnostics.is_sorted_by_key(|one| one.severity));
    for one in &report.diagnostics {
        assert!(one.line >= 1 && one.column >= 1 && !one.message.is_empty(), "{one:?}");
        assert!(!one.message.contains(char::is_control), "{one:?}");
    }
    assert_eq!(report.ok, !report.tracks.is_empty());
    for function in &report.functions {
        // A span under another of its function adds nothing to the total, though it may outlive that one.
        let may_pass_its_total = report.format == Format::Spans && function.calls > Some(1);
        let most = if may_pass_its_total { i128::MAX } else { exact(function.total) };
        assert!((0..=most).contains(&exact(function.exclusive)), "{function:?}");
    }
    // Paths are all there or none, and none is longer than its function's calls.
    assert!(report.functions.windows(2).all(|pair| pair[0].critical.is_some() == pair[1].critical.is_some()));
    for function in report.functions.iter().filter(|function| function.critical.is_some()) {
        let critical = exact(function.critical.unwrap());
        assert!((0..=exact(function.total)).contains(&critical) && function.errors <= function.calls, "{function:?}");
    }
    let running: i128 = report.functions.iter().map(|function| exact(function.exclusive)).sum();
    let busy = report.tracks.iter().map(|track| exact(track.end) - exact(track.start) - exact(track.idle));
    assert_eq!(running, busy.sum(), "exclusive + idle = span");
    check_timeline(report);
}

/// The timeline tiles each track, and adds up to the exclusive times.
fn check_timeline(report: &Report) {
    let Some(timeline) = &report.timeline else { return };
    let mut reached: Vec<Figure> = report.tracks.iter().map(|track| track.start).collect();
    let mut earned = vec![0; report.functions.len()];
    for interval in timeline {
        assert_eq!(std::mem::replace(&mut reached[interval.track as usize], interval.end), interval.start);
        let length = exact(interval.end) - exact(interval.start);
        assert!(length > 0 && interval.function.is_some() == interval.depth.is_some(), "{interval:?}");
        if let Some(function) = interval.function {
            earned[function as usize] += length;
        }
    }
    assert!(reached.into_iter().eq(report.tracks.iter().map(|track| track.end)));
    assert!(earned.into_iter().eq(report.functions.iter().map(|function| exact(function.exclusive))));
}
