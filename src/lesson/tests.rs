//! What students are shown and told.

use super::code::{Language, listing};
use super::exercise::{Level, exercise};
use super::mistakes::{Approach, Mistake};
use super::progress::TimesSoFar;
use super::quiz::{check_credit, diagnose};
use super::step::Formulation::{self, A, B, C};
use super::step::{Move, array_of_c};
use super::walkthrough::walkthrough;
use crate::Ends::{self, Inclusive, Instant};
use crate::query::axis::Axis;
use crate::testing::model::{FUNCTIONS, Model, models, seeded};
use crate::testing::{EXAMPLE, exclusive, trace, trace_of};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::process::Command;

const LEVELS: [Level; 4] = [Level::Nesting, Level::Recursion, Level::IdleGaps, Level::OneTickCalls];

fn array(times: &[i64]) -> String {
    format!("{times:?}").replace(' ', "")
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn both_formulations_agree_with_the_core(model in models(1, 0), is_inclusive: bool) {
        let trace = trace_of(&model, if is_inclusive { Inclusive } else { Instant });
        let [a, b] = [A, B].map(|formulation| walkthrough(&trace, formulation));
        prop_assert_eq!(&a[a.len() - 1].cells[5], &array(&model.exclusive(model.span())));
        for row in &a {
            let twin = b.iter().rfind(|twin| twin.step == row.step).unwrap();
            prop_assert_eq!(&twin.cells[3..], &row.cells[3..]);
        }
    }

    #[test]
    fn subtracting_gives_the_same_answer_and_its_steps_agree_with_its_table(model in models(1, 0)) {
        let (trace, mut so_far) = (trace_of(&model, Inclusive), TimesSoFar::default());
        let rows = walkthrough(&trace, C);
        prop_assert_eq!(&rows[rows.len() - 1].cells[5], &array(&model.exclusive(model.span())));
        for row in rows {
            prop_assert_eq!(&row.cells[5], &array(&array_of_c(&trace, row.step, so_far.at(&trace, row.step))));
        }
    }

    #[test]
    fn a_step_is_the_same_however_it_is_reached(model in models(1, 0), jumps: [usize; 20]) {
        let (trace, mut so_far, steps) = (trace_of(&model, Inclusive), TimesSoFar::default(), model.edges.len() + 1);
        for step in (0..steps).chain((0..steps).rev()).chain(jumps.iter().map(|jump| jump % steps)) {
            let now = step.checked_sub(1).map_or(0, |last| model.edges[last].time);
            prop_assert_eq!(so_far.at(&trace, step as u32), model.exclusive(0..now));
        }
    }
}

#[test]
fn the_walkthrough_of_the_example() {
    let rows = walkthrough(&trace(EXAMPLE, Inclusive), B);
    let column = |at: usize| rows.iter().map(|row| row.cells[at].as_str()).collect::<Vec<_>>();
    assert_eq!(column(5), ["[0,0]", "[2,0]", "[2,3]", "[2,4]", "[2,4]", "[3,4]"]);
    assert_eq!(column(4), ["0", "2", "2", "6", "6", "7"]);
}

#[test]
fn sentences() {
    let sentence = |log, ends, index, formulation| {
        let trace = trace(log, ends);
        Move::of(&trace, index).sentence(&trace, formulation)
    };
    let (recursive, idle) = ("0:start:0 0:start:2 0:end:5 0:end:7", "0:start:0 0:end:1 1:start:5 1:end:5");
    let tight = "0:start:0 1:start:0 1:end:3 0:end:3";
    let cases = [
        (recursive, Inclusive, 0, A, "f0 starts at tick 0 on an empty stack, so nobody earns anything yet."),
        (
            recursive,
            Inclusive,
            1,
            A,
            "f0 calls itself at tick 2, so the outer f0, running since tick 0, earns 2 − 0 = 2",
        ),
        (recursive, Inclusive, 2, A, "so it earns 5 − 2 + 1 = 4; the outer f0 resumes at tick 6."),
        (
            recursive,
            Inclusive,
            3,
            A,
            "f0 resumed at the start of tick 6 and ends at the end of tick 7, so it earns 7 − 6 + 1",
        ),
        (recursive, Inclusive, 3, B, "earns 7 − 6 = 1, and then 1 more for tick 7 itself; the stack is now empty."),
        (idle, Inclusive, 2, A, "f1 starts at tick 5 after an idle gap of 5 − 2 = 3, which nobody earns."),
        (tight, Inclusive, 1, A, "f1 starts at tick 0, before f0 gets to run, so f0 earns 0 − 0 = 0 and waits."),
        (tight, Inclusive, 3, A, "f0 ends on tick 3, which its callee has used up, so it earns 3 − 4 + 1 = 0;"),
        (EXAMPLE, Inclusive, 1, C, "f1 starts at tick 2. Push (f1,\u{a0}2); nothing is added until it ends."),
        (EXAMPLE, Inclusive, 2, C, "Add its length, 5 − 2 + 1 = 4, and subtract the same from f0."),
        (EXAMPLE, Instant, 2, B, "f1 started at 2 and ends at 5, so it earns 5 − 2 = 3; f0 resumes at 5."),
    ];
    for (log, ends, index, formulation, expected) in cases {
        let sentence = sentence(log, ends, index, formulation);
        assert!(sentence.contains(expected), "{sentence}");
    }
}

#[test]
fn a_wrong_array_is_diagnosed() {
    let trace = trace(EXAMPLE, Inclusive);
    let verdict = |answer| diagnose(&trace, &Axis::linear(trace.span()), Approach::Prev, answer);
    for (answer, title, effect) in [
        ("[3,3]", "Ends read as instants", "f1 loses tick 5."),
        ("4 4", "The caller resumes at t", "f0 wrongly gets tick 5."),
        ("my code printed [2, 3]", "No +1 in the credit", "f0 loses tick 6; f1 loses tick 5."),
        ("[7,4]", "Callees not subtracted", "f0 wrongly gets ticks 2 to 5."),
    ] {
        let cause = &verdict(answer).causes[0];
        assert_eq!((cause.title, cause.effect.as_str()), (title, effect));
    }
    assert_eq!(
        ["[3,4]", "[9,9]", "[3]", ""].map(|answer| verdict(answer).right),
        [Some(true), Some(false), None, None]
    );
    assert!(verdict("[9,9]").causes.is_empty() && verdict("[1,4]").causes.len() > 1);
}

#[test]
fn the_mistakes_of_subtracting_are_told_in_its_own_terms() {
    let trace = trace("0:start:0 1:start:2 2:start:3 2:end:4 1:end:7 0:end:9", Inclusive);
    for (answer, title, effect) in [
        ("[2,4,2]", "Subtracted from every caller", "f0 loses ticks 3 to 4."),
        ("[2,6,2]", "Subtracted from the bottom of the stack", "f0 loses ticks 3 to 4; f1 wrongly gets ticks 3 to 4."),
        ("[6,4,2]", "Only the callee's own time is subtracted", "f0 wrongly gets ticks 3 to 4."),
        ("[5,5,2]", "Subtracted without the +1", "f0 wrongly gets tick 7; f1 wrongly gets tick 4."),
    ] {
        let cause = diagnose(&trace, &Axis::linear(trace.span()), Approach::Subtracting, answer).causes.remove(0);
        assert_eq!((cause.title, cause.effect.as_str(), cause.advice.contains("prev")), (title, effect, false));
    }
    let marks = |index, answer| check_credit(&trace, &Move::of(&trace, index), C, answer).right;
    assert_eq!([marks(1, "0"), marks(4, "6"), marks(4, "3")], [Some(true), Some(true), Some(false)]);
}

#[test]
fn a_credit_is_marked() {
    let trace = trace(EXAMPLE, Inclusive);
    let verdict = |answer| check_credit(&trace, &Move::of(&trace, 2), A, answer);
    assert_eq!(
        ["4", "4 ticks", "3", "4.5", "x"].map(|answer| verdict(answer).right),
        [Some(true), Some(true), Some(false), Some(false), None]
    );
    assert!(verdict("3").message.ends_with("An end includes its own tick."));
}

#[test]
fn exercises_are_valid_and_tell_the_classic_mistakes_apart() {
    for (level, seed) in LEVELS.into_iter().flat_map(|level| (0..300).chain([u32::MAX]).map(move |seed| (level, seed)))
    {
        let trace = trace(&exercise(seed, level), Inclusive);
        let answers = Mistake::CLASSIC.map(|mistake| mistake.times(&trace)).into_iter().chain([exclusive(&trace)]);
        assert_eq!(std::collections::BTreeSet::from_iter(answers).len(), 5);
    }
}

/// Teachers have handed these out: a failure here is to be fixed in the code, never in the file.
#[test]
fn a_seed_gives_the_same_exercise_in_every_release() {
    let line = |level, seed| format!("{level:?} {seed}: {}\n", exercise(seed, level).trim().replace('\n', " "));
    let all: String =
        LEVELS.into_iter().flat_map(|level| [0, 1, 2026, u32::MAX].map(|seed| line(level, seed))).collect();
    assert_eq!(all, include_str!("../../tests/fixtures/exercises.txt"));
}

/// A listing, and the logs to run it on.
type Trial = (String, Vec<Vec<String>>);

/// Every listing in a language, and all that they should print.
fn trials(language: Language) -> (Vec<Trial>, String) {
    let mut runner = TestRunner::new(seeded(1));
    let models: Vec<Model> = (0..20).map(|_| models(1, 0).new_tree(&mut runner).unwrap().current()).collect();
    let trial = |(formulation, ends): (Formulation, Ends)| {
        let code = listing(formulation, language, ends, None).into_iter().map(|line| line.text + "\n").collect();
        (code, models.iter().map(|model| model.logs((ends == Inclusive).into())).collect())
    };
    let kinds = [(A, Inclusive), (B, Inclusive), (C, Inclusive), (A, Instant), (B, Instant), (C, Instant)];
    let answers = |(_, ends)| models.iter().map(move |model| format!("{:?}\n", exclusive(&trace_of(model, ends))));
    (kinds.map(trial).into(), kinds.into_iter().flat_map(answers).collect())
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{:?} is needed: {error}", command.get_program()));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).replace('\r', "")
}

#[test]
fn the_rust_that_is_shown_gives_the_answer() {
    let (trials, answers) = trials(Language::Rust);
    let block = |(code, logs): &Trial| {
        let calls = logs.iter().map(|log| format!("println!(\"{{:?}}\", exclusive_time({FUNCTIONS}, &{log:?}));\n"));
        format!("{{ {code} {} }}", calls.collect::<String>())
    };
    let folder = std::env::temp_dir().join(format!("exclusive-time-listing-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(
        folder.join("shown.rs"),
        format!("fn main() {{ {} }}", trials.iter().map(block).collect::<String>()),
    )
    .unwrap();
    output(Command::new("rustc").args(["--edition=2021", "--out-dir"]).arg(&folder).arg(folder.join("shown.rs")));
    let printed = output(&mut Command::new(folder.join("shown")));
    std::fs::remove_dir_all(&folder).unwrap();
    assert_eq!(printed, answers);
}

#[test]
fn the_python_that_is_shown_gives_the_answer() {
    let (trials, answers) = trials(Language::Python);
    let run = |(code, logs): (String, _)| {
        let script = format!("{code}\nfor log in {logs:?}: print(exclusive_time({FUNCTIONS}, log))");
        output(Command::new("python3").arg("-c").arg(script))
    };
    assert_eq!(trials.into_iter().map(run).collect::<String>(), answers);
}

#[test]
fn the_lines_that_run_are_marked() {
    let trace = trace(EXAMPLE, Inclusive);
    let lines = listing(A, Language::Python, Inclusive, Some(&Move::of(&trace, 2)));
    let marked: Vec<&str> = lines.iter().filter(|line| line.runs).map(|line| line.text.trim()).collect();
    assert_eq!(marked[1..], ["times[stack.pop()] += t - prev + 1", "prev = t + 1"]);
}
