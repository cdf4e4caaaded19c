//! What the stepper and the quiz ask.

use super::{Session, to_js};
use crate::event::{FunctionId, Place};
use crate::lesson::code::{Language, listing};
use crate::lesson::quiz;
use crate::lesson::step::{Formulation, Move, stack};
use crate::query::axis::X;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// How many calls of a stack, and how many entries of an array, a step shows.
const STACK: usize = 12;
const ARRAY: usize = 40;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Step {
    place: Place,
    event: String,
    track: u32,
    x: X,
    edge: String,
    sentence: String,
    is_end: bool,
    /// The function that was pushed or popped.
    subject: Entry,
    /// After the event, outermost first.
    stack: Vec<Entry>,
    /// How many more calls are below those.
    deeper: u32,
    array: String,
    prev: String,
}

#[derive(Serialize)]
struct Entry {
    function: FunctionId,
    label: String,
}

pub(super) fn formulation(letter: &str) -> Formulation {
    if letter == "B" { Formulation::B } else { Formulation::A }
}

impl Session {
    fn step_move(&self, step: u32) -> Option<Move> {
        (1..=self.analysis.trace.events.len()).contains(&step).then(|| Move::of(&self.analysis.trace, step - 1))
    }
}

#[wasm_bindgen]
impl Session {
    /// The state after so many events, or null if there is no such step.
    #[wasm_bindgen(unchecked_return_type = "Answer.Step | null")]
    pub fn step(&mut self, number: u32, letter: &str) -> JsValue {
        let Some(step) = self.step_move(number) else { return JsValue::NULL };
        let (trace, scale) = (&self.analysis.trace, &self.analysis.trace.legend.scale);
        let entry = |function| Entry { function, label: trace.legend.short(function) };
        let (functions, deeper) = stack(trace, trace.top(step.index), STACK);
        to_js(&Step {
            place: step.event.place,
            event: step.written(trace),
            track: trace.track_of(step.index) as u32,
            x: self.axis.x(step.event.time),
            edge: step.edge(scale),
            sentence: step.sentence(trace, formulation(letter)),
            is_end: step.event.is_end(),
            subject: entry(step.event.function()),
            stack: functions.into_iter().map(entry).collect(),
            deeper: deeper as u32,
            array: scale.array(&mut self.cursor.times_at(trace, number).iter().copied(), ARRAY),
            prev: scale.moment(step.event.time),
        })
    }

    /// The textbook solution, with the lines marked that run at a step.
    #[wasm_bindgen(unchecked_return_type = "Answer.CodeLine[]")]
    pub fn code(&self, step: u32, letter: &str, language: &str) -> JsValue {
        let language = if language == "Rust" { Language::Rust } else { Language::Python };
        to_js(&listing(
            formulation(letter),
            language,
            self.analysis.trace.legend.scale.ends(),
            self.step_move(step).as_ref(),
        ))
    }

    /// The labels of the functions, in the order of the array.
    pub fn labels(&self) -> Vec<String> {
        let legend = &self.analysis.trace.legend;
        (0..legend.frames.len().min(ARRAY) as u32).map(|function| legend.short(function)).collect()
    }

    /// Marks a prediction of a step's credit, or of the whole array where there is no such step.
    #[wasm_bindgen(unchecked_return_type = "Answer.Verdict")]
    pub fn check(&self, step: u32, answer: &str) -> JsValue {
        let trace = &self.analysis.trace;
        to_js(&match self.step_move(step) {
            Some(step) => quiz::check_credit(trace, &step, answer),
            None => quiz::diagnose(trace, &self.axis, answer),
        })
    }
}
