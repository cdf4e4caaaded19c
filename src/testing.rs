//! Traces for the crate's own tests.

#[path = "../tests/common/model.rs"]
pub mod model;

use crate::model::trace::Trace;
use crate::{Analyzer, Ends, Options};
use model::{FUNCTIONS, Model};
use std::sync::Arc;

pub const EXAMPLE: &str = "0:start:0 1:start:2 1:end:5 0:end:6";

pub fn trace(log: &str, ends: Ends) -> Arc<Trace> {
    let mut analyzer = Analyzer::new(Options { ends: Some(ends), timeline: true, ..Options::default() });
    analyzer.feed(log.as_bytes());
    let analysis = analyzer.finish();
    assert!(analysis.is_ok(), "{:?}", analysis.diagnostics);
    analysis.trace
}

/// Its times are the model's, less that of the first event.
pub fn trace_of(model: &Model, ends: Ends) -> Arc<Trace> {
    trace(&format!("n = {FUNCTIONS}\n{}", model.logs((ends == Ends::Inclusive).into()).join("\n")), ends)
}

pub fn exclusive(trace: &Trace) -> Vec<i64> {
    trace.figures.iter().map(|figures| figures.exclusive).collect()
}
