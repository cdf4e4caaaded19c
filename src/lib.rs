//! In a log of nested calls, which function was really running, when, and for how long?
//!
//! [`exclusive_time`] answers the classic exercise. An [`Analyzer`] streams any supported input (text logs, tables,
//! app logs, Chrome traces, speedscope profiles) into a [`Report`].

// The queries serve the page, so only a build for it uses them all, and only there is dead code a finding.
#![cfg_attr(not(all(feature = "wasm-full", feature = "cli")), allow(dead_code))]

// The vocabulary. Each group of modules imports only from those above it.
mod column;
mod decimal;
mod diagnostic;
mod event;
mod limits;
mod names;
mod options;
mod order;
mod recording;
mod text;
mod time;
mod trace;

// From bytes to a trace.
mod analyzer;
mod input;
mod simulate;

// From a trace to answers.
mod lesson;
mod output;
mod query;

// The two hosts. Neither is a public interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "wasm")]
#[doc(hidden)]
pub mod wasm;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod testing;

pub use analyzer::{Analyzer, Error, exclusive_time};
pub use diagnostic::{Diagnostic, Severity};
pub use options::Options;
pub use output::report::{FunctionReport, Interval, Report, TrackReport};
pub use recording::Format;
pub use simulate::Analysis;
pub use time::{Ends, Figure, Unit};
