//! In a log of nested calls, which function was really running, when, and for how long?
//!
//! [`exclusive_time`] answers the classic exercise. An [`Analyzer`] streams any supported input (text logs, tables,
//! app logs, Chrome traces, profiles, spans, folded stacks, programs' recordings) into a [`Report`].

// Each of these imports only from those above it.
mod model;

mod simulate;

mod import;

mod query;

mod present;

mod analyzer;

mod fix;

mod lesson;

mod export;

// What the front end asks, and the two hosts. None of them is a public interface.
#[doc(hidden)]
pub mod session;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "wasm")]
#[doc(hidden)]
pub mod wasm;

#[cfg(test)]
mod testing;

pub use analyzer::{Analysis, Analyzer, Error, exclusive_time};
pub use export::report::{Comparison, FunctionReport, Interval, Report, RunFigures, Spread, TrackReport};
pub use model::diagnostic::{Diagnostic, Severity};
pub use model::format::Format;
pub use model::options::Options;
pub use model::question::Choice;
pub use model::time::{Ends, Figure, Unit};
