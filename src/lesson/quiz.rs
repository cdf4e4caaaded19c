//! Marks a student's answers.

use super::mistakes::{Mistake, Slip};
use super::step::Move;
use crate::decimal::Measure;
use crate::event::FunctionId;
use crate::query::axis::{Axis, X};
use crate::text::{count, join, run};
use crate::time::{Scale, Time};
use crate::trace::Trace;
use serde::Serialize;

#[derive(Serialize, Default)]
pub struct Verdict {
    /// `None` where the answer could not be read, and so is not marked.
    pub right: Option<bool>,
    pub message: String,
    /// The mistakes that give this very answer.
    pub causes: Vec<Cause>,
}

#[derive(Serialize)]
pub struct Cause {
    pub title: &'static str,
    pub advice: &'static str,
    /// "f1 loses tick 5."
    pub effect: String,
    pub marks: Vec<SlipMark>,
}

#[derive(Serialize)]
pub struct SlipMark {
    pub function: FunctionId,
    pub from: X,
    pub to: X,
    pub lost: bool,
}

fn verdict(right: Option<bool>, message: String) -> Verdict {
    Verdict { right, message, causes: Vec::new() }
}

/// Marks a prediction of one step's credit.
pub fn check_credit(trace: &Trace, step: &Move, answer: &str) -> Verdict {
    let scale = &trace.legend.scale;
    let [given] = numbers(answer, scale)[..] else { return verdict(None, "Type one number, such as 3.".into()) };
    let (credit, tick) = (step.credit(), scale.tick);
    let hint = match given.and_then(|given| given.checked_sub(credit)) {
        Some(0) => return verdict(Some(true), "Right.".into()),
        _ if step.earner.is_none() => " Nobody earns anything while the stack is empty.",
        Some(off) if off == -tick && step.event.is_end() => " An end includes its own tick.",
        Some(off) if off == tick && trace.events[step.index - 1].is_end() => {
            " A caller resumes on the tick after its callee's end."
        }
        Some(off) if off == tick && !step.event.is_end() => " The tick of a start belongs to the new call.",
        _ if given == Some(trace.length(trace.call_of(step.index))) && step.event.is_end() => {
            " Only the time since the event before counts here."
        }
        _ => "",
    };
    verdict(Some(false), format!("Not quite: it is {}.{hint}", scale.exact(credit)))
}

/// Marks a whole array, and names the mistakes that would give it.
pub fn diagnose(trace: &Trace, axis: &Axis, answer: &str) -> Verdict {
    let given = numbers(answer, &trace.legend.scale);
    let n = trace.figures.len();
    if given.len() != n {
        let (wanted, got) = (count(n as u64, "number"), given.len());
        return verdict(
            None,
            format!("The array has {wanted}, one for each function, and this has {got}. Write it like [3,4]."),
        );
    }
    let wrong: Vec<FunctionId> =
        (0..n as u32).filter(|&at| given[at as usize] != Some(trace.figures[at as usize].exclusive)).collect();
    if wrong.is_empty() {
        return verdict(Some(true), "Right.".into());
    }
    let fits = |mistake: &Mistake| mistake.times(trace).into_iter().map(Some).eq(given.iter().copied());
    let mistakes = Mistake::CLASSIC.into_iter().chain(Mistake::OTHERS).filter(fits);
    let causes: Vec<Cause> = mistakes.map(|mistake| cause(trace, axis, mistake)).collect();
    let message = match causes.len() {
        0 => {
            let names = listed(&mut wrong.iter().map(|&function| trace.legend.short(function)), ", ");
            format!("Not quite, and none of the known mistakes gives this array. Look again at {names}.")
        }
        1 => "Not quite. One known mistake gives exactly this array.".into(),
        several => format!("Not quite. {several} known mistakes give this array, and this log cannot tell them apart."),
    };
    Verdict { right: Some(false), message, causes }
}

fn cause(trace: &Trace, axis: &Axis, mistake: Mistake) -> Cause {
    let (scale, times, mut slips) = (&trace.legend.scale, mistake.times(trace), mistake.slips(trace));
    // Slips that cancel out for a function would only hide the ones that made the answer wrong.
    slips.retain(|slip| times[slip.function as usize] != trace.figures[slip.function as usize].exclusive);
    let effect = |Slip { function, time, is_lost }: &Slip| {
        let when = scale.stretch(time);
        format!("{} {} {when}", trace.legend.short(*function), if *is_lost { "loses" } else { "wrongly gets" })
    };
    let mark = |slip: &Slip| SlipMark {
        function: slip.function,
        from: axis.x(slip.time.start),
        to: axis.x(slip.time.end),
        lost: slip.is_lost,
    };
    let (title, advice) = mistake.words();
    Cause {
        title,
        advice,
        effect: listed(&mut slips.iter().map(effect), "; ") + ".",
        marks: slips.iter().map(mark).collect(),
    }
}

fn listed(items: &mut dyn Iterator<Item = String>, separator: &str) -> String {
    let first = join(&mut (&mut *items).take(6), separator);
    if items.next().is_some() { format!("{first}{separator}and more") } else { first }
}

/// The numbers in an answer, or in its last brackets if it has any. One that is too fine for this log is `None`.
fn numbers(answer: &str, scale: &Scale) -> Vec<Option<Time>> {
    let answer = answer.as_bytes();
    let answer = &answer[answer.iter().rposition(|&byte| byte == b'[').unwrap_or(0)..];
    let mut rest = &answer[..run(answer, |&byte| byte != b']')];
    let mut numbers = Vec::new();
    while let Some(start) = rest.iter().position(u8::is_ascii_digit) {
        let start = start - crate::text::run_back(&rest[..start], |byte| b"-.".contains(byte)).min(2);
        let digits = start + run(&rest[start..], |byte| byte.is_ascii_digit() || b"-.".contains(byte));
        let with_unit =
            digits + run(&rest[digits..], |byte| byte.is_ascii_alphabetic() || *byte == b' ' || !byte.is_ascii());
        let measure = Measure { unit: scale.unit, worth: 1 };
        let stamp =
            measure.read(rest[start..with_unit].trim_ascii_end()).or_else(|| measure.read(&rest[start..digits]));
        let exact =
            stamp.map(|stamp| stamp.value.times(10_u64.pow(scale.decimals))).filter(|value| value.fraction == 0);
        numbers.push(exact.and_then(|value| value.whole.try_into().ok()));
        rest = &rest[with_unit..];
    }
    numbers
}
