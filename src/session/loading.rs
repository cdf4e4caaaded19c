//! Reads the runs of a session, and sees to it that they are all read in one way.
//!
//! Each is first read by itself. Where that leaves two with different ends, metrics or answers to a question, one
//! of them is read again. So a host asks which input is wanted next, until none is.

use super::{Session, Settings};
use crate::model::diagnostic::{Code, Diagnostic, Severity};
use crate::model::sort::sort_by_key;
use crate::model::time::Unit;
use crate::{Analysis, Choice, Ends, Options};

pub struct Loading {
    settings: Settings,
    /// How many runs are the later ones, and how many there are. The earlier ones come last.
    later: usize,
    count: usize,
    runs: Vec<Analysis>,
    /// The runs to read again, from the last to the first, and how.
    again: Vec<(usize, Choice)>,
}

impl Loading {
    /// There is at least one later run, and only one unless there are earlier ones.
    pub fn new(mut settings: Settings, later: usize, earlier: usize) -> Self {
        settings.timeline = settings.timeline.max((earlier > 0).then_some(true));
        Self { settings, later, count: later + earlier, runs: Vec::new(), again: Vec::new() }
    }

    /// The index of the input to analyze next, and the options for that.
    pub fn wanted(&self) -> Option<(usize, Options)> {
        let options = self.settings.options();
        if self.runs.len() < self.count {
            return Some((self.runs.len(), options));
        }
        let (run, Choice { pattern, ends, .. }) = self.again.last()?.clone();
        let metric = options.metric.or(common_metric(&self.runs, run).cloned());
        Some((run, Options { pattern: pattern.or(options.pattern), ends: ends.or(options.ends), metric, ..options }))
    }

    /// Takes the analysis of the input that was wanted.
    pub fn add(&mut self, mut analysis: Analysis) {
        if let Some((run, choice)) = self.again.pop() {
            let questions = self.runs[run].questions().filter_map(|question| still_open(question, &choice));
            for (at, question) in questions.enumerate() {
                analysis.diagnostics.insert(at, question);
            }
            sort_by_key(&mut analysis.diagnostics, |one| one.severity);
            self.runs[run] = analysis;
            return;
        }
        self.runs.push(analysis);
        if self.runs.len() == self.count {
            self.again =
                (0..self.count).rev().filter_map(|run| Some((run, common_reading(&self.runs, run)?))).collect();
        }
    }

    pub fn finish(mut self) -> Session {
        let earlier = self.runs.split_off(self.later);
        match earlier.is_empty() {
            true => Session::new(self.runs.remove(0), self.settings),
            false => Session::comparing(self.runs, earlier, self.settings),
        }
    }
}

/// What a run has to take over from the others, if anything.
fn common_reading(runs: &[Analysis], run: usize) -> Option<Choice> {
    let own = &runs[run];
    // A run has instant ends because its times allow no others, and inclusive ones only by custom.
    let has_ends = |run: &Analysis, ends| {
        let scale = run.trace.legend.scale;
        run.is_ok() && run.has_written_ends && scale.unit == Unit::Ticks && scale.ends() == ends
    };
    let needs_instants = has_ends(own, Ends::Inclusive) && runs.iter().any(|other| has_ends(other, Ends::Instant));

    // A run that raises no question has the answer. Failing that, the first to raise it decides.
    let patterns = |run: &Analysis| -> Vec<String> {
        run.questions().flat_map(|question| &question.choices).filter_map(|choice| choice.pattern.clone()).collect()
    };
    let (sure, choices) = (runs.iter().filter(|other| patterns(other).is_empty()), patterns(own));
    let leaders = sure.chain(&runs[..run]).filter(|other| other.is_ok());
    let pattern = leaders.filter_map(|other| other.pattern.clone()).find(|pattern| choices.contains(pattern));
    let pattern = pattern.filter(|pattern| !own.is_ok() || own.pattern.as_ref() != Some(pattern));

    let choice = Choice { label: String::new(), pattern, ends: needs_instants.then_some(Ends::Instant) };
    (choice.pattern.is_some() || needs_instants || common_metric(runs, run) != own.metric.as_ref()).then_some(choice)
}

/// The first of a run's metrics that any run was read for.
fn common_metric(runs: &[Analysis], run: usize) -> Option<&String> {
    runs[run].metrics.iter().find(|metric| runs.iter().any(|other| other.metric.as_ref() == Some(metric)))
}

/// Options keep a question from being asked, but nobody has answered it. `None` for one that will be asked again.
fn still_open(question: &Diagnostic, taken: &Choice) -> Option<Diagnostic> {
    let mut question = Diagnostic { severity: Severity::Warning, ..question.clone() };
    let is_about_ends = question.choices.first()?.ends.is_some();
    let is_taken = |one: &Choice| if is_about_ends { one.ends == taken.ends } else { one.pattern == taken.pattern };
    if let Some(at) = question.choices.iter().position(is_taken) {
        question.choices[..=at].rotate_right(1);
        let [first, second] = [0, 1].map(|at| question.choices.get(at).map_or("", |choice| &choice.label));
        question.message =
            format!("Which holds here: “{first}” or “{second}”? The first was taken, as for another run.");
    }
    (if is_about_ends { taken.ends.is_some() } else { taken.pattern.is_some() }).then_some(question)
}

impl Analysis {
    fn questions(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|one| one.code == Code::Ambiguous.name())
    }
}
