//! The way in: bytes go in chunk by chunk, and an analysis comes out.

use crate::import::Importer;
use crate::model::diagnostic::{Code, Diagnostic, Severity};
use crate::model::event::Place;
use crate::model::format::Format;
use crate::model::options::Options;
use crate::model::trace::Trace;
use crate::present::messages::Messages;
use crate::simulate::tally::Tally;
use crate::simulate::{Simulation, doubts, simulate};
use std::fmt;
use std::sync::Arc;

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
    importer: Importer,
    tally: Option<Tally>,
    bytes: u64,
}

impl Analyzer {
    /// An analyzer that has read nothing yet.
    pub fn new(options: Options) -> Self {
        Self { options, importer: Importer::default(), tally: None, bytes: 0 }
    }

    /// Reads the next bytes, which may be gzipped. A chunk may end anywhere.
    pub fn feed(&mut self, mut chunk: &[u8]) {
        self.bytes += chunk.len() as u64;
        while !chunk.is_empty() && !self.has_stopped() {
            self.importer.feed(&mut chunk, &self.options);
            self.add_up();
        }
    }

    /// Whether the input has been refused for good, so that there is no need to feed the rest.
    pub fn has_stopped(&self) -> bool {
        self.importer.builder.has_stopped() || self.tally.as_ref().is_some_and(Tally::is_past_a_limit)
    }

    /// Ends the input.
    pub fn finish(self) -> Analysis {
        self.analyze(true)
    }

    /// Ends an input that broke off, such as a damaged compressed stream. That is a `truncated` fault.
    pub fn finish_cut_short(self) -> Analysis {
        self.analyze(false)
    }

    fn analyze(mut self, is_whole: bool) -> Analysis {
        // Where reading stopped early, the rest is missing by design.
        if !self.has_stopped() {
            self.importer.finish(is_whole, &self.options);
            self.add_up();
        }
        let size = Size { bytes: self.bytes, events: self.importer.builder.event_count() };
        let (format, mut recording) = (self.importer.format, self.importer.builder.finish());
        let doubts = std::mem::take(&mut recording.doubts);
        let (Simulation { trace, textbook }, about_ends) =
            match recording.doubtful_end().filter(|_| self.options.ends.is_none()) {
                Some(place) => doubts::with_either_ends(&mut recording, place, &self.options),
                None => (simulate(&mut recording, self.tally, &self.options), None),
            };
        let options = Options {
            ends: Some(trace.legend.scale.ends()).filter(|_| about_ends.is_some()).or(self.options.ends),
            ..self.options.clone()
        };
        let mut questions = doubts::weigh(doubts, (&recording, &trace), &options);
        questions.extend(about_ends);
        let repair = recording.is_repaired(self.options.repair);
        let diagnostics =
            Messages { recording: &recording, legend: &trace.legend, repair, textbook, questions }.diagnostics();
        let cuts = recording.faults.cuts() as u32;
        let has_written_ends = !recording.is_trace_file && !recording.has_durations && trace.program.is_none();
        let (pattern, lists, keeps_events) = (recording.pattern, recording.lists, self.options.timeline);
        Analysis {
            trace: trace.into(),
            format,
            diagnostics,
            cuts,
            pattern,
            metrics: recording.metrics,
            metric: recording.metric,
            lists,
            keeps_events,
            has_written_ends,
            is_left_open: recording.is_left_open,
            size,
        }
    }

    /// Totals alone need no list of events, unless a repair may have to sort them.
    fn add_up(&mut self) {
        let Importer { format, builder, .. } = &mut self.importer;
        let is_in_order = *format == Format::Log && self.options.repair != Some(true);
        if is_in_order && !self.options.timeline && builder.recording().tracks.len() == 1 {
            let blocks = builder.take_events();
            self.tally.get_or_insert_default().add(builder.recording(), &blocks);
        }
    }
}

/// Everything that was learnt from one input.
pub struct Analysis {
    /// After an error, only the part before it.
    pub(crate) trace: Arc<Trace>,
    pub(crate) format: Format,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// How many of the faults are only the cut edges of a window.
    pub(crate) cuts: u32,
    pub(crate) pattern: Option<String>,
    /// What a profile can be read for, and which of that was.
    pub(crate) metrics: Vec<String>,
    pub(crate) metric: Option<String>,
    pub(crate) lists: u32,
    pub(crate) keeps_events: bool,
    /// Whether its calls end at timestamps, which may or may not include their tick.
    pub(crate) has_written_ends: bool,
    pub(crate) is_left_open: bool,
    pub(crate) size: Size,
}

/// How much input there was, before an error and after it.
pub(crate) struct Size {
    pub bytes: u64,
    pub events: u32,
}

impl Analysis {
    /// Whether there is a result.
    pub fn is_ok(&self) -> bool {
        self.diagnostics.first().is_none_or(|first| first.severity != Severity::Error)
    }

    /// Errors first, then warnings, then notes.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// How many faults the wanted diagnostics stand for. Questions and notes are none.
    pub(crate) fn faults(&self, is_wanted: impl Fn(&Diagnostic) -> bool) -> u32 {
        let no_faults =
            [Code::Ambiguous, Code::SeveralLogs, Code::RunStopped, Code::MissingParent, Code::Skipped].map(Code::name);
        let faults = self.diagnostics.iter().filter(|one| !no_faults.contains(&one.code) && is_wanted(one));
        faults.fold(0, |sum, one| sum.saturating_add(one.count.unwrap_or(1)))
    }
}

/// For a log that is known to be valid.
pub(crate) fn trace_of(log: &str) -> Arc<Trace> {
    let mut analyzer = Analyzer::new(Options { timeline: true, ..Options::default() });
    analyzer.feed(log.as_bytes());
    analyzer.finish().trace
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
        let error = Diagnostic::new(Severity::Error, Code::UnknownFormat, message.into(), Place::START);
        return Err(Error { diagnostics: vec![error] });
    }
    Ok(trace.figures.iter().map(|figures| figures.exclusive as u64).collect())
}
