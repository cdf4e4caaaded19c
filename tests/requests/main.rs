//! Requests: their critical paths, their failures, and why some are slow.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod causes;
mod command;
mod failures;
mod paths;

use exclusive_time::session::options::{OF_SCRIPT, UserOptions};
use exclusive_time::session::{Session, View};
use exclusive_time::{Analyzer, Report};

/// A log with the view that some options give.
fn opened(log: &str, options: &[[&str; 2]]) -> (Session, View) {
    let (options, _) = UserOptions::read(&Vec::from_iter(options.iter().map(|pair| pair.map(String::from))), OF_SCRIPT);
    let mut analyzer = Analyzer::new(options.settings(false).options());
    analyzer.feed(log.as_bytes());
    let session = Session::new(analyzer.finish(), options.settings(false));
    let figure = session.figure_view(&options);
    assert_eq!(figure.mistakes, [""; 0]);
    (session, figure.view)
}

fn report(log: &str, options: &[[&str; 2]]) -> Report {
    let (session, view) = opened(log, options);
    let report = session.report(&view, false);
    assert!(report.ok, "{:?}", report.diagnostics);
    report
}
