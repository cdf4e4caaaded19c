//! What the stepper and the quiz ask.

use super::{Session, View};
use crate::export::{csv, markdown};
use crate::lesson::code::{CodeLine, Language, listing};
use crate::lesson::mistakes::Approach;
use crate::lesson::program::{Run, STACK};
use crate::lesson::program_quiz::Topic;
use crate::lesson::progress::{playhead, sentence};
use crate::lesson::quiz::{self, Question, Verdict};
use crate::lesson::step::{Formulation, Move, array_of_c, stack_entry};
use crate::lesson::walkthrough::{WalkthroughRow, columns, walkthrough};
use crate::model::event::{FunctionId, Place};
use crate::model::trace::Trace;
use crate::model::variables::Edge;
use crate::present::variables::Shown;
use crate::query::axis::X;
use serde::Serialize;

/// How many entries of an array a step shows.
const ARRAY: usize = 40;

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// Its event in the log, or its line in the program's source.
    pub place: Place,
    pub track: usize,
    pub x: X,
    /// From where on the chart would give the question's answer away.
    pub before: X,
    pub edge: String,
    pub sentence: String,
    pub question: Question,
    /// The call that has just ended, and then the stack from its top.
    pub stack: Vec<Entry>,
    /// The same before the step, where its variables would give the answer away.
    pub stack_to_ask: Option<Vec<Entry>>,
    /// How many calls are on the stack, and how many of those are not listed.
    pub depth: usize,
    pub deeper: usize,
    /// What the textbook solution holds.
    pub array: Option<Vec<String>>,
    pub prev: Option<String>,
    /// What a program has printed so far.
    pub output: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum CallState {
    Popped,
    Running,
    Waiting,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Entry {
    pub function: FunctionId,
    pub label: String,
    pub state: CallState,
    /// "waiting in line 4"
    pub words: String,
    pub variables: Vec<Shown>,
}

/// The walkthrough table, and the same as text.
#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Walkthrough {
    pub columns: [&'static str; 6],
    pub rows: Vec<WalkthroughRow>,
    pub markdown: String,
    pub csv: String,
}

impl Session {
    /// The state at the view's step, if there is such a step.
    pub fn step(&self, view: &View, formulation: Formulation) -> Option<Step> {
        let focus = self.focus(view);
        let (index, trace, axis) = (focus.step_index(view)?, &*focus.own, &focus.timeline(view).axis);
        let (now, scale) = (playhead(trace, view.step), &trace.legend.scale);
        let event = Move::of(trace, now.events - 1);
        let depth = trace.stack(trace.events.top(event.index)).count();
        let mut step = Step {
            place: event.event.place,
            track: trace.track_of(event.index),
            x: axis.x(now.time),
            before: axis.x(event.prev),
            edge: event.edge(scale),
            sentence: unbroken_sums(sentence(trace, index, formulation)),
            question: quiz::ask_credit(trace, &event, formulation),
            stack: entries(trace, Edge { step: index, is_after: true }, formulation),
            stack_to_ask: None,
            depth,
            deeper: depth.saturating_sub(STACK),
            array: None,
            prev: None,
            output: None,
        };
        if let Some(run) = Run::of(trace) {
            let moment = run.moment(index);
            step.place = Place { line: if depth > 0 { moment.line } else { 0 }, column: 1 };
            step.before = if moment.is_line { step.x } else { axis.x(trace.events.time(run.subject(index))) };
            step.edge = format!("end of tick {}", now.time - 1);
            step.output = Some(run.program.output[..moment.output].into());
            let topic = run.topic(index);
            step.question = run.question(index, &topic);
            if let Topic::Variable { .. } = topic {
                step.stack_to_ask = Some(entries(trace, Edge { step: index, is_after: false }, formulation));
            }
        } else {
            let mut so_far = focus.so_far.borrow_mut().at(trace, view.step).to_vec();
            if formulation == Formulation::C {
                so_far = array_of_c(trace, now.events, &so_far);
            }
            step.array = Some(scale.entries(so_far.into_iter(), ARRAY));
            step.prev = (formulation != Formulation::C).then(|| scale.moment_on_show(now.time));
        }
        Some(step)
    }

    /// The textbook solution or the program, with the lines marked that run at the view's step.
    pub fn code(&self, view: &View, formulation: Formulation, language: Language) -> Vec<CodeLine> {
        let focus = self.focus(view);
        let (trace, index) = (&*focus.own, focus.step_index(view));
        let Some(run) = Run::of(trace) else {
            let step = index.map(|index| Move::of(trace, index));
            return listing(formulation, language, trace.legend.scale.ends(), step.as_ref());
        };
        let marked = self.step(view, formulation).map(|step| step.place.line);
        let line = |(number, text): (u32, &str)| CodeLine { text: text.into(), runs: Some(number) == marked };
        (1..).zip(run.program.source.lines()).map(line).collect()
    }

    /// Marks an answer to the question at the view's step, or the whole array where there is no such step.
    pub fn check(&self, view: &View, formulation: Formulation, answer: &str) -> Verdict {
        let focus = self.focus(view);
        let (trace, axis) = (&*focus.own, &focus.timeline(view).axis);
        match (focus.step_index(view), Run::of(trace)) {
            (Some(index), Some(run)) => run.check(index, answer),
            (Some(index), None) => quiz::check_credit(trace, &Move::of(trace, index), formulation, answer),
            (None, Some(_)) => quiz::diagnose(trace, axis, Approach::Unknown, answer),
            (None, None) => quiz::diagnose(trace, axis, Approach::of(formulation), answer),
        }
    }

    /// The labels of the functions, in the order of the array.
    pub fn labels(&self) -> Vec<String> {
        let legend = self.legend();
        (0..legend.frames.len().min(ARRAY) as u32).map(|function| legend.label(function)).collect()
    }

    pub fn walkthrough(&self, formulation: Formulation) -> Walkthrough {
        let (columns, rows) = (columns(formulation), walkthrough(&self.analysis.trace, formulation));
        let body = |line: fn(&[&str]) -> String| {
            rows.iter().map(|row| line(&row.cells.each_ref().map(String::as_str))).collect::<String>()
        };
        let markdown = markdown::row(&columns) + &markdown::row(&["---"; 6]) + &body(markdown::row);
        let csv = csv::row(&columns) + &body(csv::row);
        Walkthrough { columns, rows, markdown, csv }
    }
}

/// No line may break within a sum.
fn unbroken_sums(sentence: String) -> String {
    ['−', '+', '=']
        .into_iter()
        .fold(sentence, |text, sign| text.replace(&format!(" {sign} "), &format!("\u{a0}{sign}\u{a0}")))
}

fn entries(trace: &Trace, edge: Edge, formulation: Formulation) -> Vec<Entry> {
    let (run, index) = (Run::of(trace), edge.step);
    let (before, last) = (playhead(trace, index).events, playhead(trace, index + 1).events - 1);
    let popped = (last >= before && trace.events.is_end(last)).then(|| trace.call_of(last));
    let top = trace.events.top(last);
    let mut variables = run.map_or(Vec::new(), |run| run.variables(edge)).into_iter();
    let (mut entries, mut callee) = (Vec::new(), None);
    for call in popped.into_iter().chain(trace.stack(top).take(STACK)) {
        let (state, words) = match Some(call) {
            own if own == popped => (CallState::Popped, "popped"),
            own if own == top => (CallState::Running, "running"),
            _ => (CallState::Waiting, "waiting"),
        };
        let function = trace.events.function(call);
        let label = stack_entry(trace, call, if run.is_some() { Formulation::A } else { formulation });
        let mut entry = Entry { function, label, state, words: words.into(), variables: Vec::new() };
        if let Some(run) = run {
            let line = callee.map_or(run.moment(index).line, |callee| run.program.entry(callee).caller_line);
            entry.words = match state {
                CallState::Popped => run.outcome(call),
                CallState::Running => format!("running line {line}"),
                CallState::Waiting => format!("waiting in line {line}"),
            };
            if Some(call) != popped || top.is_none() {
                entry.variables = variables.next().unwrap_or_default();
            }
            // The arguments are as they were at the call, and would contradict the variables.
            if entry.variables.is_empty() {
                entry.label = run.name(call);
            }
        }
        entries.push(entry);
        callee = Some(call);
    }
    entries
}
