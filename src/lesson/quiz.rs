//! Marks a student's answers.

use super::advice::advice;
use super::mistakes::{Approach, Miscount, Mistake};
use super::step::{Formulation, Move};
use crate::model::bytes::{run, run_back};
use crate::model::decimal::Measure;
use crate::model::event::FunctionId;
use crate::model::time::{Scale, Time};
use crate::model::trace::Trace;
use crate::model::wording::count;
use crate::present::scene::MiscountMark;
use crate::query::axis::Axis;
use itertools::Itertools;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Question {
    /// The middle part is an event or a call, to be set as code.
    pub words: [String; 3],
    /// None where the answer is typed: a value of the program, or else a number.
    pub choices: Vec<String>,
    pub is_value: bool,
    /// What to show once it is answered.
    pub explanation: String,
}

#[derive(Serialize, Default)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Verdict {
    /// `None` where the answer could not be read, and so is not marked.
    pub right: Option<bool>,
    pub message: String,
    /// The mistakes that give this very answer.
    pub causes: Vec<Cause>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Cause {
    pub title: &'static str,
    pub advice: String,
    /// "f1 loses tick 5."
    pub effect: String,
    pub marks: Vec<MiscountMark>,
}

impl Verdict {
    pub fn right() -> Self {
        Self { right: Some(true), message: "Right.".into(), causes: Vec::new() }
    }

    pub fn wrong(message: String) -> Self {
        Self { right: Some(false), message, causes: Vec::new() }
    }

    pub fn unread(message: String) -> Self {
        Self { message, ..Self::default() }
    }
}

/// `hint` is given a wrong answer.
pub fn check_number(trace: &Trace, answer: &str, right: Time, hint: impl Fn(Time) -> &'static str) -> Verdict {
    let scale = &trace.legend.scale;
    match numbers(&with_decimal_point(answer, scale, right), scale)[..] {
        [Some(given)] if given == right => Verdict::right(),
        [given] => Verdict::wrong(format!("Not quite: it is {}.{}", scale.on_show(right), given.map_or("", hint))),
        _ => Verdict::unread("Type one number.".into()),
    }
}

/// One number may have a decimal comma, which is all that many keypads offer. `1,200` can be either of two numbers,
/// and the student has the benefit of the doubt.
fn with_decimal_point(answer: &str, scale: &Scale, right: Time) -> String {
    let mut groups = answer.split(',').skip(1).map(|group| run(group.as_bytes(), u8::is_ascii_digit));
    let with_point = answer.replacen(',', ".", 1);
    let is_grouped = groups.all(|digits| digits == 3) && numbers(&with_point, scale) != [Some(right)];
    match answer.contains(", ") {
        true => answer.into(),
        false if is_grouped => answer.replace(',', ""),
        false => with_point,
    }
}

pub fn ask_credit(trace: &Trace, step: &Move, formulation: Formulation) -> Question {
    let lead =
        if formulation == Formulation::C { "How much time is added at " } else { "How much time is credited at " };
    let words = [lead.into(), step.written(trace), "?".into()];
    Question { words, choices: Vec::new(), is_value: false, explanation: step.sentence(trace, formulation) }
}

/// Marks a prediction of one step's credit.
pub fn check_credit(trace: &Trace, step: &Move, formulation: Formulation, answer: &str) -> Verdict {
    let (tick, is_end, is_c) = (trace.legend.scale.tick, step.event.is_end(), formulation == Formulation::C);
    let credit = if is_c { step.since_start(trace).credit() } else { step.credit() };
    check_number(trace, answer, credit, |given| match given.saturating_sub(credit) {
        _ if is_c && !is_end => " Nothing is added at a start.",
        _ if step.earner.is_none() => " Nobody earns anything while the stack is empty.",
        off if off == -tick && is_end => " An end includes its own tick.",
        _ if is_c => " Add the whole call, from its start.",
        off if off == tick && trace.events.is_end(step.index - 1) => {
            " A caller resumes on the tick after its callee's end."
        }
        off if off == tick && !is_end => " The tick of a start belongs to the new call.",
        _ if given == trace.length(trace.call_of(step.index)) && is_end => {
            " Only the time since the event before counts here."
        }
        _ => "",
    })
}

/// Marks a whole array, and names the mistakes that would give it.
pub fn diagnose(trace: &Trace, axis: &Axis, approach: Approach, answer: &str) -> Verdict {
    let given = numbers(answer, &trace.legend.scale);
    let n = trace.figures.len();
    if given.len() != n {
        let (wanted, got) = (count(n as u64, "number"), given.len());
        // Any digits in the example could be the answer.
        let shape = ["[a]", "[a,b]", "[a,b,c]", "[a,b,c,…]"][n.clamp(1, 4) - 1];
        return Verdict::unread(format!(
            "The array has {wanted}, one for each function, and this has {got}. Write it like {shape}."
        ));
    }
    let wrong: Vec<FunctionId> =
        (0..n as u32).filter(|&at| given[at as usize] != Some(trace.figures[at as usize].exclusive)).collect();
    if wrong.is_empty() {
        return Verdict::right();
    }
    let fits = |mistake: &Mistake| mistake.times(trace).into_iter().map(Some).eq(given.iter().copied());
    let mistakes = Mistake::likely(trace, approach).filter(fits);
    let causes: Vec<Cause> = mistakes.map(|mistake| cause(trace, axis, mistake, approach)).collect();
    let message = match causes.len() {
        0 => {
            let names = listed(wrong.iter().map(|&function| trace.legend.label(function)), ", ");
            format!("Not quite, and none of the known mistakes gives this array. Look again at {names}.")
        }
        1 => "Not quite. One known mistake gives exactly this array.".into(),
        several => format!("Not quite. {several} known mistakes give this array, and this log cannot tell them apart."),
    };
    Verdict { right: Some(false), message, causes }
}

pub fn cause(trace: &Trace, axis: &Axis, mistake: Mistake, approach: Approach) -> Cause {
    let (scale, times, mut miscounts) = (&trace.legend.scale, mistake.times(trace), mistake.miscounts(trace));
    // Miscounts that cancel out for a function would only hide the ones that made the answer wrong.
    miscounts
        .retain(|miscount| times[miscount.function as usize] != trace.figures[miscount.function as usize].exclusive);
    let effect = |Miscount { function, time, is_lost }: &Miscount| {
        let when = scale.stretch(time);
        format!("{} {} {when}", trace.legend.label(*function), if *is_lost { "loses" } else { "wrongly gets" })
    };
    let mark = |miscount: &Miscount| MiscountMark {
        function: miscount.function,
        from: axis.x(miscount.time.start),
        to: axis.x(miscount.time.end),
        lost: miscount.is_lost,
    };
    let (title, advice) = advice(mistake, approach);
    Cause {
        title,
        advice,
        effect: listed(miscounts.iter().map(effect), "; ") + ".",
        marks: miscounts.iter().map(mark).collect(),
    }
}

fn listed(mut items: impl Iterator<Item = String>, separator: &str) -> String {
    let first = items.by_ref().take(6).join(separator);
    if items.next().is_some() { format!("{first}{separator}and more") } else { first }
}

/// The numbers in an answer, or in its last brackets if it has any. A bare one is in the unit on show.
/// One that is too fine for this log is `None`.
fn numbers(answer: &str, scale: &Scale) -> Vec<Option<Time>> {
    let answer = answer.as_bytes();
    let answer = &answer[answer.iter().rposition(|&byte| byte == b'[').unwrap_or(0)..];
    let mut rest = &answer[..run(answer, |&byte| byte != b']')];
    let mut numbers = Vec::new();
    while let Some(start) = rest.iter().position(u8::is_ascii_digit) {
        let start = start - run_back(&rest[..start], |byte| b"-.".contains(byte)).min(2);
        let digits = start + run(&rest[start..], |byte| byte.is_ascii_digit() || b"-.".contains(byte));
        let with_unit =
            digits + run(&rest[digits..], |byte| byte.is_ascii_alphabetic() || *byte == b' ' || !byte.is_ascii());
        let measure = Measure { unit: scale.unit, worth: 1000_u64.pow(scale.power_on_show) };
        let stamp =
            measure.read(rest[start..with_unit].trim_ascii_end()).or_else(|| measure.read(&rest[start..digits]));
        let exact =
            stamp.map(|stamp| stamp.value.times(10_u64.pow(scale.decimals))).filter(|value| value.fraction == 0);
        numbers.push(exact.and_then(|value| value.whole.try_into().ok()));
        rest = &rest[with_unit..];
    }
    numbers
}
