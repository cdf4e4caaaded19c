//! The way in: bytes go in chunk by chunk, and an analysis comes out.

use crate::diagnostic::Diagnostic;
use crate::input::Input;
use crate::options::Options;
use crate::recording::Format;
use crate::simulate::tally::Tally;
use crate::simulate::{Analysis, simulate};
use std::fmt;

/// Large chunks are read in parts that stay in the processor's cache.
const PART: usize = 64 << 10;

/// Reads one input of any supported format, as it arrives.
///
/// ```
/// use exclusive_time::{Analyzer, Options};
///
/// let mut analyzer = Analyzer::new(Options::default());
/// analyzer.feed(b"main:start:0 parse:sta");
/// analyzer.feed(b"rt:2 parse:end:5 main:end:6");
/// let report = analyzer.finish().report();
/// assert_eq!(report.functions[1].name, "parse");
/// assert_eq!(report.functions[1].exclusive.as_i64(), Some(4));
/// ```
pub struct Analyzer {
    options: Options,
    input: Input,
    tally: Option<Tally>,
}

impl Analyzer {
    /// An analyzer that has read nothing yet.
    pub fn new(options: Options) -> Self {
        Self { options, input: Input::default(), tally: None }
    }

    /// Reads the next bytes. A chunk may end anywhere. Decompress gzip first.
    pub fn feed(&mut self, chunk: &[u8]) {
        for part in chunk.chunks(PART) {
            if !self.has_stopped() {
                self.input.feed(part, false, &self.options);
                self.add_up();
            }
        }
    }

    /// Whether the input has been refused for good, so that there is no need to feed the rest.
    pub fn has_stopped(&self) -> bool {
        self.input.recording.faults.is_fatal() || self.tally.as_ref().is_some_and(Tally::is_past_a_limit)
    }

    /// Ends the input.
    pub fn finish(mut self) -> Analysis {
        self.input.feed(&[], true, &self.options);
        self.conclude()
    }

    /// Ends an input that broke off, such as a damaged gzip stream. That is a `truncated` fault.
    pub fn finish_cut_short(mut self) -> Analysis {
        self.input.cut_short(&self.options);
        self.conclude()
    }

    fn conclude(mut self) -> Analysis {
        if self.tally.is_some() {
            self.add_up();
        }
        simulate(self.input.recording, self.tally, &self.options)
    }

    /// Totals alone need no list of events, unless a repair may have to sort them.
    fn add_up(&mut self) {
        let recording = &mut self.input.recording;
        let is_in_order = recording.format == Format::Log && self.options.repair != Some(true);
        if is_in_order && !self.options.timeline && (self.tally.is_some() || !recording.is_empty()) {
            self.tally.get_or_insert_default().drain(recording);
        }
    }
}

/// Why a log has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// At least one error, the first of them first.
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.diagnostics.first().map_or(Ok(()), |first| first.fmt(f))
    }
}

impl std::error::Error for Error {}

/// The exclusive time of functions `0..n`, from events `id:start:t` and `id:end:t` whose ends include their tick.
///
/// ```
/// let logs = ["0:start:0", "1:start:2", "1:end:5", "0:end:6"];
/// assert_eq!(exclusive_time::exclusive_time(2, &logs), Ok(vec![3, 4]));
/// ```
///
/// # Errors
/// Any fault in the log, where an entry's position in `logs` is its line. Names and decimals are errors too, since
/// they make no array of whole numbers: an [`Analyzer`] takes those.
pub fn exclusive_time<S: AsRef<str>>(n: usize, logs: &[S]) -> Result<Vec<u64>, Error> {
    let mut analyzer = Analyzer::new(Options { n: Some(n as u64), ..Options::default() });
    for log in logs {
        analyzer.feed(log.as_ref().as_bytes());
        analyzer.feed(b"\n");
    }
    let analysis = analyzer.finish();
    if !analysis.is_ok() {
        return Err(Error { diagnostics: analysis.diagnostics });
    }
    let trace = &analysis.trace;
    if !trace.legend.has_ids || trace.legend.scale.decimals > 0 {
        let message = "The log has names or decimals, which make no array of whole numbers. Read it with an Analyzer.";
        return Err(Error { diagnostics: vec![Diagnostic::unsuitable(message)] });
    }
    Ok(trace.figures.iter().map(|figures| figures.exclusive as u64).collect())
}
