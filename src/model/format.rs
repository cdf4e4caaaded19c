//! The kinds of input.

use serde::Serialize;

/// The kind of input, as told from its content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Text with `id:start:t` and `id:end:t` events.
    #[default]
    Log,
    /// CSV and its relatives, or JSON rows.
    Table,
    /// An application's log lines.
    AppLog,
    /// Chrome Trace Event JSON.
    Chrome,
    /// speedscope JSON.
    Speedscope,
    /// Folded stacks, such as `main;parse 5`.
    Folded,
    /// The recording of a Python program, in which a tick is a line that was run.
    Program,
    /// OpenTelemetry, Jaeger or Zipkin JSON.
    Spans,
    /// V8's sampled profile, as Node and Chrome write it.
    Cpuprofile,
    /// The samples of Linux's perf, as `perf script` prints them.
    Perf,
    /// A pprof profile, or what `pprof -raw` prints of it.
    Pprof,
    /// The sums of Python's cProfile: a `.prof` file, or the printed table.
    Cprofile,
    /// pyinstrument's JSON.
    Pyinstrument,
    /// Austin's samples, as text.
    Austin,
}

impl Format {
    pub(crate) fn is_trace_file(self) -> bool {
        !matches!(self, Self::Log | Self::Table | Self::AppLog | Self::Folded | Self::Program)
    }

    /// What a reader of the page is told that it is, unless that goes without saying.
    pub(crate) fn title(self) -> Option<&'static str> {
        match self {
            Self::Log => None,
            Self::Table => Some("A table"),
            Self::AppLog => Some("An app log"),
            Self::Chrome => Some("A Chrome trace"),
            Self::Speedscope => Some("A speedscope profile"),
            Self::Folded => Some("Folded stacks"),
            Self::Program => Some("A program"),
            Self::Spans => Some("Spans"),
            Self::Cpuprofile => Some("A V8 profile"),
            Self::Perf => Some("Samples of perf"),
            Self::Pprof => Some("A pprof profile"),
            Self::Cprofile => Some("Sums of cProfile"),
            Self::Pyinstrument => Some("A pyinstrument profile"),
            Self::Austin => Some("Samples of Austin"),
        }
    }
}
