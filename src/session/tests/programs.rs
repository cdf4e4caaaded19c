//! Stepping through the recording of a program.

use super::session;
use crate::lesson::step::Formulation::A;
use crate::session::{Session, Step, View};

/// `print(fib(2))`, as version 1 of the recorder wrote it. Users have stored such files.
const FIB: &str = include_str!("../../../tests/fixtures/recording-v1.jsonl");

fn at(step: u32) -> View {
    View { step, ..View::default() }
}

fn steps(session: &Session) -> Vec<Step> {
    (1..=session.summary().steps).map(|step| session.step(&at(step), A).unwrap()).collect()
}

fn recording(records: &str) -> Session {
    session(&format!("{{\"exclusive-time-recording\":1,\"source\":\"\"}}\n{}", records.replace(' ', "\n")))
}

#[test]
fn each_line_and_each_return_is_a_step() {
    let steps = steps(&session(FIB));
    let told = Vec::from_iter(steps.iter().map(|step| (step.place.line, step.sentence.as_str())));
    assert_eq!(
        told,
        [
            (1, "The program starts with line 1, which only defines a function. Each line that is run takes one tick."),
            (7, "program runs line 7. That makes 2 ticks of its own."),
            (2, "program calls fib(2), and waits for it. fib(2) runs line 2."),
            (4, "fib(2) runs line 4. That makes 2 ticks of its own."),
            (2, "fib(2) calls fib(1), and waits for it. fib(1) runs line 2."),
            (3, "fib(1) runs line 3. That makes 2 ticks of its own."),
            (4, "fib(1) returns 1 after 2 ticks of its own. fib(2) goes on in line 4."),
            (2, "fib(2) calls fib(0), and waits for it. fib(0) runs line 2."),
            (3, "fib(0) runs line 3. That makes 2 ticks of its own."),
            (4, "fib(0) returns 0 after 2 ticks of its own. fib(2) goes on in line 4."),
            (7, "fib(2) returns 1 after 6 ticks, 2 of them its own. program goes on in line 7. It prints \"1\"."),
            (0, "The program is done after 8 ticks, 2 of them its own."),
        ]
    );
    let stack = |step: &Step| Vec::from_iter(step.stack.iter().map(|call| format!("{} {}", call.label, call.words)));
    assert_eq!(stack(&steps[5]), ["fib(1) running", "fib(2) waiting in line 4", "program waiting in line 7"]);
    assert_eq!(stack(&steps[6]), ["fib(1) returned 1", "fib(2) running", "program waiting in line 7"]);
    assert_eq!([9, 10].map(|step| steps[step].output.clone().unwrap()), ["", "1\n"]);
}

#[test]
fn a_result_appears_once_its_call_has_returned() {
    let session = session(FIB);
    let label = |step| session.call(&at(step), 2).unwrap().label;
    assert_eq!([6, 7, 0].map(label), ["fib(1)", "fib(1) → 1", "fib(1) → 1"]);
    assert_eq!(session.call(&View { merged: true, ..at(0) }, 2).unwrap().label, "fib");
    let picture = super::files::picture(&session, &at(7));
    assert!(picture.contains("fib(1) → 1") && !picture.contains("fib(2) →") && picture.contains("Step 7 of 12"));
    assert!(picture.contains("fib: 4. program: 2."), "{picture}");
}

#[test]
fn the_quiz_asks_who_runs_next_and_whose_ticks_they_are() {
    let session = session(FIB);
    assert_eq!(session.summary().quiz_steps, [2, 3, 4, 7, 11]);
    let question = session.step(&at(4), A).unwrap().question;
    assert_eq!(question.words.concat(), "fib(2) is in line 4. Who runs the next line?");
    assert_eq!(question.choices, ["fib(0)", "fib(1)", "fib(2)", "program"]);
    let marks = [(4, "fib(1)"), (4, "fib(2)"), (11, "2"), (11, "6"), (0, "[2,6]")];
    let marks = marks.map(|(step, answer)| session.check(&at(step), A, answer).right.unwrap());
    assert_eq!(marks, [true, false, true, false, true]);
}

#[test]
fn a_run_that_was_stopped_keeps_its_chart_and_says_so() {
    let session = recording(r#"{"call":{"name":"program"}} 1 {"call":{"name":"f"}} 2 {"end":{"message":"Enough."}}"#);
    let summary = session.summary();
    assert_eq!((summary.ok, summary.steps, summary.repairs), (true, 2, 0));
    assert_eq!(summary.diagnostics[0].message, "The program stopped. Enough.");
    assert!(steps(&session)[1].sentence.ends_with("Here the run was stopped."));
}

#[test]
fn a_call_that_runs_no_line_has_no_bar() {
    let session =
        recording(r#"{"call":{"name":"a"}} 1 {"resume":{"name":"g"}} {"return":null} {"return":null} {"end":null}"#);
    assert_eq!(session.labels(), ["a"]);
}

#[test]
fn a_program_that_was_not_run_still_has_its_source() {
    let summary = session(FIB.lines().next().unwrap()).summary();
    assert!(!summary.ok && summary.program.unwrap().source.starts_with("def fib"));
}

#[test]
fn a_damaged_recording_is_refused_with_its_cause() {
    let first = |text: &str| session(text).summary().diagnostics.remove(0);
    assert_eq!(first(&FIB[..FIB.len() - 40]).code, "truncated");
    assert!(first(&FIB.replace("recording\":1", "recording\":2")).message.contains("newer version"));
    assert_eq!(first(&FIB.replace("\n4\n", "\nfour\n")).line, 7);
    assert!(!recording(r#"{"return":null} {"end":null}"#).summary().ok && !session(&FIB.repeat(2)).summary().ok);
    for cut in 0..FIB.len() {
        steps(&session(&FIB[..cut]));
    }
}
