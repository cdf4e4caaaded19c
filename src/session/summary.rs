//! What was read, and what was wrong with it.

use super::{Session, View};
use crate::lesson::program::Run;
use crate::model::diagnostic::Remedy;
use crate::model::program::{Mishap, Program};
use crate::model::time::Ends;
use crate::model::wording::count;
use crate::query::order::SortBy;
use crate::{Analysis, Diagnostic, Format};
use serde::Serialize;

/// A lesson's log is one that can be stepped through by hand.
const LESSON_EVENTS: u32 = 200;
const LESSON_BYTES: u64 = 64 << 10;
/// Nobody wants to be asked about more.
const QUIZ_EVENTS: u32 = 60;

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub ok: bool,
    pub format: Format,
    pub title: Option<&'static str>,
    pub ends: Ends,
    pub origin: String,
    pub events: u32,
    pub functions: usize,
    pub tracks: usize,
    /// "2 tracks · 14 events"
    pub size: String,
    /// How many there are to pick from.
    pub requests: usize,
    pub is_comparison: bool,
    /// The index of the input that is drawn, on the later side and on the earlier.
    pub drawn: [usize; 2],
    pub usual_order: SortBy,
    /// Whether a repair would get past the error, and do no harm.
    pub is_repairable: bool,
    /// What arrays and the quiz's answers count: "ticks", "ms".
    pub unit: &'static str,
    /// How many faults were repaired to get the answer.
    pub repairs: u32,
    /// Whether the log begins or ends inside a call.
    pub is_cut: bool,
    pub suits_lesson: bool,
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
    pub output: String,
    pub mishap: Option<Mishap>,
}

impl Session {
    pub fn summary(&self) -> Summary {
        let Analysis { trace, format, pattern, lists, diagnostics, cuts, .. } = &self.analysis;
        let (scale, steps) = (&trace.legend.scale, self.focus(&View::default()).steps);
        let (events, requests) = (u64::from(trace.events.len()), self.all_requests().len());
        let (parts, size) = match trace.tree {
            Some(_) => ((requests, "request"), count(events / 2, "span")),
            None => ((trace.tracks.len(), "track"), count(events, "event")),
        };
        Summary {
            ok: self.analysis.is_ok(),
            format: *format,
            title: format.title(),
            ends: scale.ends(),
            origin: scale.origin.to_string(),
            events: trace.events.len(),
            functions: self.legend().frames.len(),
            tracks: trace.tracks.len(),
            size: if parts.0 > 1 { format!("{} · {size}", count(parts.0 as u64, parts.1)) } else { size },
            requests,
            is_comparison: self.comparison.is_some(),
            drawn: self.drawn,
            usual_order: self.usual_order(),
            is_repairable: diagnostics.first().is_some_and(|first| first.remedies.contains(&Remedy::Repair)),
            unit: scale.unit_on_show(),
            repairs: if self.analysis.is_ok() { self.analysis.faults(|_| true).saturating_sub(*cuts) } else { 0 },
            is_cut: trace.facts.has_cuts(),
            suits_lesson: self.suits_lesson(),
            steps,
            quiz_steps: match Run::of(trace).filter(|_| steps > 0) {
                Some(run) => run.quiz_steps(),
                None if steps <= QUIZ_EVENTS => (1..=steps).collect(),
                None => Vec::new(),
            },
            program: trace.program.as_ref().filter(|_| self.comparison.is_none()).map(
                |Program { source, output, mishap, .. }| ProgramSummary {
                    source: source.clone(),
                    output: output.clone(),
                    mishap: mishap.clone(),
                },
            ),
            lists: *lists,
            pattern: pattern.clone(),
            has_fields: self.pattern().is_some(),
            missing: self.missing(),
            diagnostics: diagnostics.clone(),
        }
    }

    /// After an error the trace is only a part, so this goes by the input: a typo must not change the page's layout.
    fn suits_lesson(&self) -> bool {
        let Analysis { trace, format, size, .. } = &self.analysis;
        let is_small = size.events <= LESSON_EVENTS && (self.analysis.is_ok() || size.bytes <= LESSON_BYTES);
        let is_plain = trace.tracks.len() <= 1 && !format.is_trace_file() && !trace.legend.is_sampled;
        (is_small && is_plain && trace.tree.is_none() || trace.program.is_some()) && self.comparison.is_none()
    }
}
