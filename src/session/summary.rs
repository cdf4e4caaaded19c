//! What was read, and what was wrong with it.

use super::{Session, View};
use crate::lesson::program::Run;
use crate::model::diagnostic::Code;
use crate::model::program::{Program, ProgramError};
use crate::model::time::{Ends, Time, Unit};
use crate::model::wording::{count, grouped};
use crate::query::requests::Kind;
use crate::{Analysis, Diagnostic, Format};
use serde::Serialize;

/// A lesson's log is one that can be stepped through by hand.
const LESSON_EVENTS: u32 = 200;
const LESSON_BYTES: u64 = 64 << 10;
/// Up to this depth, a chart leaves room for the text.
const SHALLOW: u32 = 20;
/// Nobody wants to be asked about more.
const QUIZ_EVENTS: u32 = 60;

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub ok: bool,
    pub format: Format,
    pub title: Option<&'static str>,
    pub ends_in_words: Option<&'static str>,
    /// "Times count from 1700000000.", unless they are the log's own.
    pub origin_in_words: Option<String>,
    /// Whether its ends are timestamps, which may or may not include their tick.
    pub has_written_ends: bool,
    pub is_sampled: bool,
    /// Whether it has only sums, and so no timeline.
    pub is_summed: bool,
    /// What a profile can be read for, and which of that was.
    pub metrics: Vec<String>,
    pub metric: Option<String>,
    /// Where its time begins.
    pub start: Time,
    pub events: u32,
    pub functions: usize,
    pub tracks: usize,
    /// "2 tracks · 14 events"
    pub size: String,
    /// Whether it has several requests to pick from, and whether they are most of it, so that they come first.
    pub has_requests: bool,
    pub is_of_requests: bool,
    pub is_comparison: bool,
    /// The index of the input that is drawn, on the later side and on the earlier.
    pub drawn: [usize; 2],
    /// After an error, what the chart shows.
    pub partial: Option<String>,
    /// What arrays and the quiz's answers count: "ticks", "ms".
    pub unit: &'static str,
    /// How many faults were repaired to get the answer.
    pub repairs: u32,
    /// Whether the log begins or ends inside a call.
    pub is_cut: bool,
    pub suits_lesson: bool,
    /// Whether its text is worth the room beside its chart. That of a profile is not.
    pub is_text_telling: bool,
    /// How many steps there are, and those at which a quiz asks. A partial chart has none, since its calls were closed
    /// by ends that the log does not hold.
    pub steps: u32,
    pub quiz_steps: Vec<u32>,
    pub program: Option<ProgramSummary>,
    pub lists: u32,
    pub pattern: Option<String>,
    /// Whether its lines have fields that can be given roles.
    pub has_fields: bool,
    /// Which roles no field has yet, in a sentence.
    pub missing: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ProgramSummary {
    pub source: String,
    pub input: String,
    pub output: String,
    pub error: Option<ProgramError>,
}

impl Session {
    pub fn summary(&self) -> Summary {
        let Analysis { trace, format, pattern, lists, diagnostics, cuts, .. } = &self.analysis;
        let (scale, steps) = (&trace.legend.scale, self.focus(&View::default()).steps);
        let (events, shown) = (u64::from(trace.events.len()), self.shown(&View::default()));
        let served = shown.served().filter(|served| self.analysis.is_ok() && served.requests.count() > 1);
        let is_of_requests = served.is_some_and(|served| 4 * served.tree.nodes.len() as u64 >= events);
        let (tracks, size) = match trace.tree {
            Some(_) => (0, count(events / 2, "span")),
            // Its events are only the changes from one sample to the next.
            None if trace.legend.is_sampled || trace.legend.is_summed => {
                (trace.tracks.len(), count(self.legend().frames.len() as u64, "function"))
            }
            None => (trace.tracks.len(), count(events, "event")),
        };
        let parts = match served.filter(|_| is_of_requests).map(|served| served.requests) {
            Some(requests) => match requests.kinds.iter().flat_map(Kind::failed).count() {
                0 => count(requests.count() as u64, "request") + " · ",
                failed => format!(
                    "{} · {} failed · ",
                    count(requests.count() as u64, "request"),
                    grouped(&failed.to_string())
                ),
            },
            None if tracks > 1 => count(tracks as u64, "track") + " · ",
            None => String::new(),
        };
        let is_profile = format.is_trace_file() || trace.legend.is_sampled;
        let origin =
            (scale.origin != 0 && *format == Format::Log).then(|| format!("Times count from {}.", scale.origin));
        Summary {
            ok: self.analysis.is_ok(),
            format: *format,
            title: format.title(),
            ends_in_words: self.ends_in_words(),
            origin_in_words: origin,
            has_written_ends: self.analysis.has_written_ends,
            is_sampled: trace.legend.is_sampled,
            is_summed: trace.legend.is_summed,
            metrics: self.analysis.metrics.clone(),
            metric: self.analysis.metric.clone(),
            start: trace.span().start,
            events: trace.events.len(),
            functions: self.legend().frames.len(),
            tracks: trace.tracks.len(),
            size: parts + &size,
            has_requests: served.is_some(),
            is_of_requests,
            is_comparison: self.comparison.is_some(),
            drawn: self.drawn,
            partial: self.partial(),
            unit: scale.unit_on_show(),
            repairs: if self.analysis.is_ok() { self.analysis.faults(|_| true).saturating_sub(*cuts) } else { 0 },
            is_cut: trace.facts.has_cuts(),
            suits_lesson: self.suits_lesson(),
            is_text_telling: !self.analysis.is_ok()
                || !is_profile && trace.tracks.iter().all(|track| track.depth <= SHALLOW),
            steps,
            quiz_steps: match Run::of(trace).filter(|_| steps > 0) {
                Some(run) => run.quiz_steps(),
                None if steps <= QUIZ_EVENTS => (1..=steps).collect(),
                None => Vec::new(),
            },
            program: trace.program.as_ref().filter(|_| self.comparison.is_none()).map(
                |Program { source, input, output, error, .. }| ProgramSummary {
                    source: source.clone(),
                    input: input.clone(),
                    output: output.clone(),
                    error: error.clone(),
                },
            ),
            lists: *lists,
            pattern: pattern.clone(),
            has_fields: self.pattern().is_some(),
            missing: self.missing(),
            diagnostics: diagnostics.clone(),
        }
    }

    /// How its ends were read, where they could as well be read the other way. Nobody adds a tick to a clock.
    pub(crate) fn ends_in_words(&self) -> Option<&'static str> {
        let scale = self.analysis.trace.legend.scale;
        match scale.ends() {
            _ if !self.analysis.has_written_ends => None,
            Ends::Inclusive => Some("An end includes its tick."),
            Ends::Instant => (scale.unit == Unit::Ticks).then_some("Ends are instants."),
        }
    }

    fn partial(&self) -> Option<String> {
        let is_drawn = !self.analysis.is_ok() && self.analysis.trace.events.len() > 0;
        let error = self.analysis.diagnostics.first().filter(|error| is_drawn && !error.baseline)?;
        let is = |code: Code| error.code == code.name();
        (!is(Code::UnitMismatch) && !is(Code::Limit)).then(|| match is(Code::UnclosedCall) || is(Code::Truncated) {
            true => "The chart ends the open calls where the log ends.".into(),
            false => "The chart shows only the calls that are written before the fault.".into(),
        })
    }

    /// After an error the trace is only a part, so this goes by the input: a typo must not change the page's layout.
    fn suits_lesson(&self) -> bool {
        let Analysis { trace, format, size, .. } = &self.analysis;
        let is_small = size.events <= LESSON_EVENTS && (self.analysis.is_ok() || size.bytes <= LESSON_BYTES);
        (is_small && *format == Format::Log && trace.tracks.len() <= 1 || trace.program.is_some())
            && self.comparison.is_none()
    }
}
