//! Stepping through the recording of a program.

use super::session;
use crate::lesson::step::Formulation::A;
use crate::present::variables::Shown;
use crate::session::lesson::Entry;
use crate::session::{Session, Step, View};
use itertools::Itertools;

/// `print(fib(2))`, as version 1 of the recorder wrote it. Users have stored such files.
const FIB: &str = include_str!("../../../tests/fixtures/recording-v1.jsonl");

/// Backtracking with a shared list, as version 2 wrote it.
const SUBSETS: &str = include_str!("../../../tests/fixtures/recording-v2.jsonl");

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
            (3, "fib(1) returns 1 after 2 ticks of its own. fib(2) goes on in line 4."),
            (2, "fib(2) calls fib(0), and waits for it. fib(0) runs line 2."),
            (3, "fib(0) runs line 3. That makes 2 ticks of its own."),
            (3, "fib(0) returns 0 after 2 ticks of its own. fib(2) goes on in line 4."),
            (4, "fib(2) returns 1 after 6 ticks, 2 of them its own. program goes on in line 7. It prints \"1\"."),
            (0, "The program is done after 8 ticks, 2 of them its own."),
        ]
    );
    let stack = |step: &Step| Vec::from_iter(step.stack.iter().map(|call| format!("{} {}", call.label, call.words)));
    assert_eq!(stack(&steps[5]), ["fib(1) running line 3", "fib(2) waiting in line 4", "program waiting in line 7"]);
    assert_eq!(stack(&steps[6]), ["fib(1) returned 1", "fib(2) running line 4", "program waiting in line 7"]);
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
    assert!(first(&FIB.replace("recording\":1", "recording\":3")).message.contains("newer version"));
    assert_eq!(first(&FIB.replace("\n4\n", "\nfour\n")).line, 7);
    assert!(!recording(r#"{"return":null} {"end":null}"#).summary().ok && !session(&FIB.repeat(2)).summary().ok);
    for text in [FIB, &SUBSETS[..900]] {
        for cut in 0..text.len() {
            steps(&session(&text[..cut]));
        }
    }
    for change in ["[0]", r#"["a",0,"1"]"#, r#"[0,4000000000,"1"]"#] {
        assert!(!recording(&format!(r#"{{"call":{{"name":"a","frame":0}}}} 1 {change} {{"end":null}}"#)).summary().ok);
    }
}

/// Each with its mark, and a star where the step has changed it.
fn variables(stack: &[Entry]) -> Vec<String> {
    let words = |one: &Shown| {
        let mark = one.mark.map_or(String::new(), |mark| format!("#{mark}"));
        format!("{}={mark}{one}{}", one.label, if one.change_depth().is_some() { "*" } else { "" })
    };
    stack.iter().map(|call| call.variables.iter().map(words).join(" ")).collect()
}

#[test]
fn each_frame_has_its_variables_as_they_are_after_the_step() {
    let steps = steps(&session(SUBSETS));
    assert_eq!(variables(&steps[2].stack), ["rest=[1, 2] taken=[]", ""]);
    assert_eq!(variables(&steps[9].stack), ["", "rest=[2] taken=#2[] n=1*", "rest=[1, 2] taken=#2[]", ""]);
    assert_eq!(variables(&steps[10].stack), ["rest=[2] taken=#2[2]* n=1", "rest=[1, 2] taken=#2[2]*", ""]);
    assert!(steps[10].sentence.ends_with("Now taken is [2], for all who hold that object."));
    let pop = steps.iter().find(|step| step.place.line == 8).unwrap();
    assert_eq!(variables(&pop.stack)[0], "rest=[2] taken=#2[]* n=2");
}

#[test]
fn the_quiz_asks_for_results_and_variables_and_shows_neither() {
    let session = session(SUBSETS);
    let asked = |words: &str| {
        let has_words = |&step: &u32| session.step(&at(step), A).unwrap().question.words.concat().ends_with(words);
        session.summary().quiz_steps.into_iter().find(has_words).unwrap()
    };
    let marks = |step, answers: [&str; 3]| answers.map(|answer| session.check(&at(step), A, answer).right);
    let step = asked("pick([1, 2], []) starts here. What will this call return?");
    assert_eq!(marks(step, [" 4", "'4'", "four"]), [Some(true), Some(false), None]);
    let step = asked("Line 6 has just run. What is taken now?");
    assert_eq!(marks(step, ["[ 2, ]", "2", "[2"]), [Some(true), Some(false), None]);
    let shown = session.step(&at(step), A).unwrap().stack_to_ask.unwrap();
    assert_eq!(variables(&shown)[0], "rest=[2] taken=#2[] n=1");
}

#[test]
fn a_cycle_ends_at_its_mark_and_a_long_chain_is_cut() {
    let nodes = |count: u32| {
        let node = |at: u32| format!(r#"[{at},0,["N(",")"],["","{at}"],["→",{}]]"#, at % count + 1);
        let all = (1..=count).map(node).join(" ");
        let session =
            recording(&format!(r#"{{"call":{{"name":"a","frame":0}}}} 1 {all} [0,0,["x",1]] 2 {{"end":null}}"#));
        variables(&steps(&session)[1].stack).remove(0)
    };
    assert_eq!(nodes(2), "x=#1N(1) → N(2) → …");
    assert!(nodes(5000).ends_with("N(32) → …"));
}

#[test]
fn a_function_called_program_is_not_the_top_level() {
    let calls = r#"{"call":{"name":"program","line":1}} 1 {"call":{"name":"program","line":1,"args":""}} 2"#;
    assert!(recording(&format!(r#"{calls} {{"end":null}}"#)).labels().iter().all_unique());
    assert_eq!(recording(&format!(r#"{calls} {{"end":null}}"#)).labels().len(), 2);
}

#[test]
fn a_doubly_linked_list_is_one_chain_and_the_sentence_names_the_nearest_variable() {
    let nodes = r#"[1,0,["N(",")"],["prev=","None"],["→",2]] [2,0,["N(",")"],["prev=","None"],["→","None"]]"#;
    let records = format!(r#"1 {nodes} [0,0,["a",1],["b",2]] 2 [2,1,["prev=",1]] {{"end":null}}"#);
    let steps = steps(&recording(&format!(r#"{{"call":{{"name":"a","frame":0}}}} {records}"#)));
    assert_eq!(variables(&steps[1].stack), ["a=#1N(prev=None) → N(prev=…) → None* b=#2N(prev=…) → None*"]);
    assert!(steps[1].sentence.contains("Now b is"), "{}", steps[1].sentence);
}
