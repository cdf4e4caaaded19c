//! What the summary, the table and the lesson say.

use super::{session, table};
use crate::Analyzer;
use crate::lesson::step::Formulation;
use crate::present::palette::FUNCTIONS;
use crate::session::{Session, Settings, View};
use crate::testing::EXAMPLE;
use itertools::Itertools;

const APP_LOG: &str =
    "10:00:00.000 enter main\n10:00:00.005 enter parse\n10:00:00.035 exit parse\n10:00:00.040 exit main";
const MILLISECONDS: &str = "0:start:0ms 1:start:2ms 1:end:7ms 0:end:8ms";

#[test]
fn an_array_counts_in_the_unit_that_the_log_has_unless_that_is_unwieldy() {
    for (log, array, unit) in [
        (EXAMPLE, "[3,4]", "ticks"),
        ("0:start:0 0:end:1234.5", "[1234.5]", "ticks"),
        (MILLISECONDS, "[3,5]", "ms"),
        ("0:start:0ms 1:start:0.5ms 1:end:1500.5ms 0:end:1501ms", "[1,1500]", "ms"),
        ("0:start:0ns 0:end:3000000ns", "[3]", "ms"),
        ("0:start:0s 0:end:0.000003s", "[3]", "µs"),
        ("0:start:10:00:00.000 0:end:10:00:00.040", "[40]", "ms"),
    ] {
        let session = session(log);
        assert_eq!(
            (&*format!("[{}]", session.overview(&View::default(), 9).array.unwrap().join(",")), session.summary().unit),
            (array, unit)
        );
    }
}

#[test]
fn the_lesson_counts_in_the_unit_on_show() {
    let (session, view) = (session(MILLISECONDS), View { step: 3, ..View::default() });
    let step = session.step(&view, Formulation::A).unwrap();
    assert_eq!((&*step.array.unwrap().join(","), step.before, step.x), ("2,5", 2_000_000, 7_000_000));
    let rows = session.walkthrough(Formulation::A).rows;
    assert_eq!([&rows[1].cells[2], &rows[3].cells[5]], ["f0: 2 ms − 0 ms = 2 ms", "[3,5] ms"]);
    for answer in ["5", "5 ms", "5000us", "0.005 s"] {
        assert_eq!(session.check(&view, Formulation::A, answer).right, Some(true), "{answer}");
    }
    assert_eq!(session.check(&view, Formulation::A, "5000000").message, "Not quite: it is 5 ms.");
    assert_eq!(session.check(&View::default(), Formulation::A, "[3, 5]").right, Some(true));
}

#[test]
fn a_hint_is_never_an_answer() {
    assert!(session(EXAMPLE).check(&View::default(), Formulation::A, "3").message.ends_with("Write it like [a,b]."));
    assert_eq!(
        session(EXAMPLE).check(&View { step: 2, ..View::default() }, Formulation::A, "").message,
        "Type one number."
    );
}

#[test]
fn figures_have_four_digits_and_a_call_has_all() {
    let session = session("a:start:0s a:end:103.836492s");
    let view = View { search: "a".into(), ..View::default() };
    assert_eq!(session.overview(&view, 9).balance, "103.8 s running");
    assert_eq!(session.matches(&view).unwrap().exclusive, "103.8 s");
    assert_eq!(session.call(&view, 0).unwrap().times[0], "103.836492 s");
    let range = |range| session.overview(&View { range: Some(range), ..View::default() }, 9).range.unwrap();
    assert_eq!(range(1_234_567..100_123_456_789), "1.235 ms to 100.1 s");
    assert_eq!(range(100_121_456_789..100_123_456_789), "100.1215 s to 100.1235 s");
}

#[test]
fn the_balance_names_idle_time_where_there_is_any() {
    let balance = session("0:start:0 0:end:1 0:start:4 0:end:4").overview(&View::default(), 9).balance;
    assert_eq!(balance, "3 running + 2 idle = 5 ticks");
}

#[test]
fn idle_time_is_not_summed_over_threads() {
    let log = "name,start_ms,end_ms,thread\na,0,1,one\na,8,9,one\nb,0,5,two\n";
    assert_eq!(session(log).overview(&View::default(), 9).balance, "7 ms running, summed over 2 tracks");
}

#[test]
fn names_have_an_answer_in_place_of_an_array() {
    let answer = |log| session(log).overview(&View::default(), 9).answer;
    assert_eq!(answer(APP_LOG).unwrap(), "parse took the most: 75.0% of 40 ms.");
    assert_eq!(
        answer("a:start:0 a:end:1 b:start:2 b:end:3").unwrap(),
        "a and 1 other each took the most: 50.0% of 4 ticks."
    );
    assert_eq!(
        answer("f (a.py:1);f (a.py:7) 3\nf (a.py:1) 1").unwrap(),
        "f in a.py:7 took the most: 75.0% of 4 ticks."
    );
    assert_eq!(answer(EXAMPLE), None);
}

#[test]
fn ends_are_mentioned_only_where_they_could_be_read_the_other_way() {
    let words = |log| session(log).summary().ends_in_words;
    assert_eq!(
        [EXAMPLE, "0:start:0 0:end:0.5"].map(words),
        [Some("An end includes its tick."), Some("Ends are instants.")]
    );
    assert_eq!([APP_LOG, "a;b 5", r#"[{"ph":"X","name":"a","ts":0,"dur":1}]"#].map(words), [None; 3]);
}

#[test]
fn a_partial_chart_is_said_to_be_what_it_is() {
    let partial = |log| session(log).summary().partial.unwrap_or_default();
    assert!(partial("0:start:0 1:start:2 1:end:3").contains("ends the open calls"));
    assert!(partial("0:start:0 1:start:2 0:end:3").contains("before the fault"));
    assert_eq!([EXAMPLE, "hello"].map(partial), ["", ""]);
}

#[test]
fn a_row_has_its_time_so_far_only_at_a_step() {
    let so_far = |step| table(&session(EXAMPLE), &View { step, ..View::default() }).remove(0).so_far;
    assert_eq!([0, 2, 99].map(so_far), [None, Some("2".into()), Some("3".into())]);
}

#[test]
fn the_ten_heaviest_functions_have_ten_colours() {
    let call =
        |id: i64| format!("{id}:start:{}\n{id}:end:{}\n", id * 100, id * 100 + if id % 10 == 0 { 50 } else { 1 });
    let colours = session(&String::from_iter((0..100).map(call))).colours(&View::default());
    assert!(colours.colours.iter().step_by(10).map(|colour| colour.0).all_unique());
    assert_eq!(session(EXAMPLE).colours(&View::default()).colours, FUNCTIONS[..2]);
}

#[test]
fn repairs_are_counted() {
    let repairs = |log: &str, repair| {
        let settings = Settings { repair: Some(repair), ..Settings::default() };
        let mut analyzer = Analyzer::new(settings.options());
        analyzer.feed(log.as_bytes());
        Session::new(analyzer.finish(), settings).summary().repairs
    };
    let typo = "a note\n0:start:0 1:strat:2 1:end:5 0:end:6";
    assert_eq!([repairs(typo, true), repairs(typo, false), repairs(&"0:start:0\n".repeat(250), true)], [2, 0, 250]);
}

#[test]
fn a_lesson_suits_a_short_log_of_one_track_whatever_its_typos() {
    let calls = |count| String::from_iter((0..count).map(|at| format!("0:start:{at}\n0:end:{at}\n")));
    for log in ["", "hello", "0:start:0 1:strat:2", &calls(100)] {
        assert!(session(log).summary().suits_lesson, "{log}");
    }
    let (chrome, long_typo) = (r#"[{"ph":"X","name":"a","ts":0,"dur":1}]"#, format!("1:strat:0\n{}", calls(101)));
    for log in [
        &calls(101),
        &long_typo,
        &"hello\n".repeat(20_000),
        super::THREADS,
        "a;b 5\na 2\n",
        chrome,
        "name,start,end\na,0,1",
        APP_LOG,
    ] {
        assert!(!session(log).summary().suits_lesson, "{log}");
    }
}

#[test]
fn callers_account_for_all_of_a_total() {
    let session = session("f:start:0 f:end:2 g:start:3 f:start:4 f:start:5 f:end:6 f:end:8 g:end:9");
    let relatives = session.relatives(&View::default(), 0).unwrap();
    let callers =
        relatives.callers.iter().map(|one| (one.function, &*one.label, &*one.time, one.calls.as_deref().unwrap()));
    assert_eq!(
        Vec::from_iter(callers),
        [(Some(1), "g", "5", "1 call"), (None, "(top level)", "3", "1 call"), (Some(0), "f", "in recursion", "1 call")]
    );
    assert_eq!(relatives.figures, "8 exclusive, 8 total");
}

#[test]
fn a_long_list_of_callers_ends_with_the_sum_of_the_others() {
    let call = |id| format!("{id}:start:{id} 0:start:{id} 0:end:{id} {id}:end:{id}\n");
    let callers = session(&String::from_iter((1..=60).map(call))).relatives(&View::default(), 0).unwrap().callers;
    assert_eq!((callers.len(), &*callers[50].label, &*callers[50].time), (51, "(10 others)", "10"));
}

#[test]
fn only_calls_in_the_range_are_found() {
    let session = session("f:start:0 f:end:8 f:start:9 f:end:11 f:start:12 f:end:13 f:start:14 f:end:30");
    let view = View { search: "f".into(), range: Some(9..14), ..View::default() };
    assert_eq!([None, Some(2), Some(4)].map(|from| session.find(&view, from, true)), [Some(2), Some(4), Some(2)]);
    assert_eq!(Vec::from_iter(session.relatives(&view, 0).unwrap().calls.iter().map(|one| one.call)), [4, 2, 2, 4]);
}
