//! Tests a student's solution. The host runs it on each batch of logs, and all the judging is done here.
//!
//! The small logs come first, then the large ones. One that fails is made smaller for as long as it still does.
//! On so small a log many mistakes give the same array, so the mistake is told from the arrays for some larger ones.

mod cases;
mod printed;

#[cfg(test)]
mod tests;

use super::mistakes::{Approach, Mistake, statements};
use super::quiz::{Cause, cause};
use crate::import::formats::program::program_error;
use crate::import::json::Value;
use crate::model::program::ProgramError;
use crate::model::time::Time;
use crate::model::wording::count;
use crate::query::axis::Axis;
use cases::Case;
use itertools::Itertools;
pub use printed::{grade_printed, harness_logs};
use serde::Serialize;

/// What a solution did with one log.
#[derive(Clone, PartialEq)]
enum Outcome {
    Array(Vec<Time>),
    /// It returned something else.
    Other(String),
    Failed(ProgramError),
    /// It could not even be loaded.
    Broken(ProgramError),
}

impl Outcome {
    fn read(line: &str) -> Option<Self> {
        let (kind, value) = Value::object(line.as_bytes())?.members().next()?;
        match &*kind {
            b"array" => value.items().map(|time| time.string().parse().ok()).collect::<Option<_>>().map(Self::Array),
            b"other" => value.optional().map(Self::Other),
            b"failed" => program_error(value).map(Self::Failed),
            b"broken" => program_error(value).map(Self::Broken),
            _ => None,
        }
    }
}

/// What the student is told.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Grade {
    right: bool,
    message: String,
    /// The smallest log that it fails on, and the right array for that.
    log: Option<String>,
    expected: Option<String>,
    returned: Option<String>,
    error: Option<ProgramError>,
    cause: Option<Cause>,
}

enum Stage {
    Small,
    Large,
    Shrinking(Case, Outcome),
    Probing(Case, Outcome),
}

/// One test of one solution.
pub struct Tester {
    source: String,
    stage: Stage,
    batch: Vec<Case>,
    passed: usize,
}

impl Tester {
    /// The source only decides the terms of the advice.
    pub fn new(source: &str) -> Self {
        Self { source: source.into(), stage: Stage::Small, batch: cases::small(), passed: 0 }
    }

    /// A JSON list of `[n, logs, answer]`. The host stops at the first error, or the first array that is not the
    /// answer. Where that is `null`, any array will do.
    pub fn batch(&self) -> String {
        let is_judged = !matches!(self.stage, Stage::Probing(..));
        let rows = self.batch.iter().map(|case| (case.n, case.logs(), is_judged.then(|| answer(case))));
        serde_json::to_string(&rows.collect_vec()).unwrap_or_else(|_| unreachable!("numbers and strings are JSON"))
    }

    /// Takes a line of JSON for each log that was run. Returns the grade, unless there is another batch.
    pub fn take(&mut self, outcomes: &str) -> Option<Grade> {
        let outcomes: Vec<Outcome> = outcomes.lines().map_while(Outcome::read).collect();
        let last = self.batch.iter().zip(&outcomes).next_back();
        let failure = last.filter(|(case, outcome)| **outcome != Outcome::Array(answer(case)));
        let failure = failure.map(|(case, outcome)| (case.clone(), outcome.clone()));
        let is_cut_short = failure.is_none() && outcomes.len() < self.batch.len();
        (self.stage, self.batch) = match (std::mem::replace(&mut self.stage, Stage::Small), failure) {
            (Stage::Probing(case, outcome), _) => return Some(failed(&self.source, &case, outcome, &outcomes)),
            (_, Some((_, Outcome::Broken(error)))) => {
                let message = "The solution could not be tested.".into();
                return Some(Grade { message, error: Some(error), ..Grade::default() });
            }
            _ if is_cut_short => return Some(Grade { message: "The test broke off.".into(), ..Grade::default() }),
            (Stage::Small, None) => {
                self.passed = outcomes.len();
                (Stage::Large, cases::large())
            }
            (Stage::Large, None) => return Some(self.passed_all(outcomes.len())),
            (Stage::Shrinking(case, outcome), None) => match outcome {
                Outcome::Array(_) => (Stage::Probing(case, outcome), cases::probes()),
                _ => return Some(failed(&self.source, &case, outcome, &[])),
            },
            (_, Some((case, outcome))) => {
                let smaller = case.smaller();
                (Stage::Shrinking(case, outcome), smaller)
            }
        };
        None
    }

    fn passed_all(&self, large: usize) -> Grade {
        let message = format!(
            "Right on all {}: {} of up to 8 events, and {large} random ones of up to 500.",
            count((self.passed + large) as u64, "log"),
            count(self.passed as u64, "small one"),
        );
        Grade { right: true, message, ..Grade::default() }
    }
}

/// `probed` is what it did with the probes.
fn failed(source: &str, case: &Case, outcome: Outcome, probed: &[Outcome]) -> Grade {
    let trace = case.trace();
    let array = |times: &[Time]| trace.legend.scale.array(times.iter().copied(), 101);
    let probes = cases::probes().iter().map(Case::trace).collect_vec();
    let fits = |mistake: &Mistake| {
        let arrays = probes.iter().chain([&trace]).map(|trace| Outcome::Array(mistake.times(trace)));
        probed.len() == probes.len() && arrays.eq(probed.iter().chain([&outcome]).cloned())
    };
    let approach = Approach::of_source(source);
    let mistake = Mistake::all().find(fits).map(|mistake| match mistake {
        Mistake::ResumesEarly if approach != Approach::Subtracting && moves_past_an_end(source) => {
            Mistake::PlusOneAtStart
        }
        _ => mistake,
    });
    let cause = mistake.map(|mistake| cause(&trace, &Axis::linear(trace.span()), mistake, approach));
    let (returned, error) = match outcome {
        Outcome::Array(times) => (Some(array(&times)), None),
        Outcome::Other(value) => (Some(value), None),
        Outcome::Failed(error) | Outcome::Broken(error) => (None, Some(error)),
    };
    Grade {
        right: false,
        message: format!("The smallest log that it fails on has {}.", count(trace.events.len().into(), "event")),
        log: Some(case.text()),
        expected: Some(array(&answer(case))),
        returned,
        error,
        cause,
    }
}

fn answer(case: &Case) -> Vec<Time> {
    case.trace().figures.iter().map(|figures| figures.exclusive).collect()
}

/// Whether it has a line like `prev = t + 1`.
fn moves_past_an_end(source: &str) -> bool {
    let is_such =
        |code: &str| code.ends_with("+1") && code.contains('=') && !code.contains("+=") && !code.contains('-');
    statements(source).iter().any(|code| is_such(code))
}
