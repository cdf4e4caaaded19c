//! Every format that says what it is, each in a file or folder of its own. App logs and tables are in `records`.

mod chrome;
mod cpuprofile;
mod folded;
mod foreign;
mod log;
pub mod program;
mod spans;
mod speedscope;

pub use log::marks::{EventMarks, event_marks};

use super::reader::Detect;
use super::records;

/// Of two claims that are equally certain, the earlier wins.
pub const FORMATS: &[Detect] = &[
    foreign::detect,
    program::detect,
    speedscope::detect,
    chrome::detect,
    cpuprofile::detect,
    spans::otlp::detect,
    spans::jaeger::detect,
    spans::zipkin::detect,
    spans::console::detect,
    folded::detect,
    log::detect,
    records::detect,
];
