//! Every format that says what it is, each in a file or folder of its own. App logs and tables are in `records`.

mod austin;
mod chrome;
mod cprofile;
mod cpuprofile;
mod dotnet_trace;
mod folded;
mod foreign;
mod log;
mod perf;
mod pprof;
pub mod program;
mod pyinstrument;
mod spans;
mod speedscope;
mod tracing_flame;
mod v8;

pub use log::marks::{EventMarks, event_marks};

use super::reader::Detect;
use super::records;

/// Of two claims that are equally certain, the earlier wins.
pub const FORMATS: &[Detect] = &[
    program::detect,
    foreign::detect,
    speedscope::detect,
    chrome::detect,
    cpuprofile::detect,
    pyinstrument::detect,
    spans::otlp::detect,
    spans::jaeger::detect,
    spans::console::detect,
    spans::zipkin::detect,
    spans::dotnet::detect,
    pprof::detect,
    cprofile::detect,
    perf::detect,
    austin::detect,
    tracing_flame::detect,
    folded::detect,
    log::detect,
    records::detect,
];
