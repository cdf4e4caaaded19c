//! The judging, with solutions in Rust. The browser tests have solutions in Python.

use super::cases::{large, portable, probes, small};
use super::{Grade, Tester, answer, grade_printed, harness_logs};
use crate::analyzer::trace_of;
use crate::lesson::mistakes::Mistake;
use itertools::Itertools;

fn grade(source: &str, solve: impl Fn(usize, &[String]) -> Vec<i64>) -> Grade {
    let mut tester = Tester::new(source);
    loop {
        let batch: Vec<(usize, Vec<String>, Option<Vec<i64>>)> = serde_json::from_str(&tester.batch()).unwrap();
        let arrays = batch.iter().map(|(n, logs, answer)| (solve(*n, logs), answer));
        let run = arrays.take_while_inclusive(|(array, answer)| answer.as_ref().is_none_or(|answer| answer == array));
        if let Some(grade) = tester.take(&run.map(|(array, _)| format!("{{\"array\":{array:?}}}\n")).join("")) {
            return grade;
        }
    }
}

fn right(n: usize, logs: &[String]) -> Vec<i64> {
    crate::exclusive_time(n, logs).unwrap().into_iter().map(|time| time as i64).collect()
}

#[test]
fn every_case_keeps_to_the_rules() {
    for case in small().iter().chain(&large()).chain(&large()[40].smaller()) {
        let logs = case.logs();
        assert_eq!(right(case.n as usize, &logs), answer(case));
        let stamps = logs.iter().map(|log| log.split_once(':').unwrap().1);
        assert!(stamps.clone().all_unique() && logs.len() <= 500 && case.n <= 100);
        assert!(
            stamps.map(|stamp| stamp.split_once(':').unwrap().1).all(|t| t.parse::<u32>().unwrap() <= 1_000_000_000)
        );
    }
    assert!(small().iter().map(|case| case.logs().len()).is_sorted());
    assert!(small().iter().map(|case| case.text()).all_unique());
}

#[test]
fn the_probes_tell_all_mistakes_apart() {
    let traces = probes().iter().map(|case| case.trace()).collect_vec();
    assert!(Mistake::all().map(|mistake| traces.iter().map(|trace| mistake.times(trace)).collect_vec()).all_unique());
}

#[test]
fn a_right_solution_is_told_how_many_logs_it_passed() {
    let grade = grade("", right);
    assert!(grade.right && grade.message.starts_with("Right on all 4,780 logs"), "{}", grade.message);
}

#[test]
fn a_mistake_is_named_in_the_terms_of_the_code() {
    let with = |mistake: Mistake, source| {
        let grade = grade(source, |n, logs| mistake.times(&trace_of(&format!("n = {n}\n{}", logs.join("\n")))));
        let cause = grade.cause.unwrap();
        (grade.log.unwrap().lines().count() - 1, cause.title, cause.advice.contains("prev"))
    };
    assert_eq!(with(Mistake::NoPlusOne, "prev = t"), (2, "No +1 in the credit", true));
    assert_eq!(with(Mistake::EndsAsInstants, ""), (2, "Ends read as instants", false));
    assert_eq!(with(Mistake::ResumesEarly, "x -= y"), (4, "Subtracted without the +1", false));
    assert_eq!(with(Mistake::PlusOneAtStart, "prev = t + 1"), (4, "A +1 at a start", true));
    assert_eq!(with(Mistake::ResumesEarly, "x += t - prev + 1"), (4, "The caller resumes at t", true));
    assert_eq!(with(Mistake::SubtractedFromAll, "x -= y"), (6, "Subtracted from every caller", false));
}

#[test]
fn a_large_failing_log_is_made_small() {
    let fails_if = |test: fn(&str) -> bool| {
        let grade = grade("", |n, logs| if logs.iter().any(|log| test(log)) { vec![] } else { right(n, logs) });
        assert!(grade.cause.is_none());
        grade.log.unwrap()
    };
    assert_eq!(fails_if(|log| log.find(':') > Some(1)), "n = 11\n10:start:0\n10:end:0");
    assert_eq!(fails_if(|log| log.rsplit(':').next().unwrap().len() > 2).lines().count(), 3);
}

#[test]
fn a_test_that_breaks_off_is_not_passed() {
    let grade = Tester::new("").take("{\"array\":[1]}\nnonsense").unwrap();
    assert_eq!((grade.right, grade.message.as_str()), (false, "The test broke off."));
}

#[test]
fn a_small_failing_log_is_made_smaller_too() {
    let one_digit =
        grade(
            "",
            |n, logs| if logs.iter().any(|log| !log[..log.len() - 1].ends_with(':')) { vec![] } else { right(n, logs) },
        );
    assert_eq!(one_digit.log.unwrap(), "n = 1\n0:start:0\n0:end:10");
}

#[test]
fn a_harness_has_few_logs_and_each_mistake_is_named_from_what_it_prints() {
    assert!(harness_logs().concat().len() < 25_000);
    for mistake in Mistake::all().filter(|mistake| *mistake != Mistake::EndsAsTicks) {
        let cases = portable();
        let case = cases.iter().find(|case| mistake.times(&case.trace()) != answer(case)).unwrap();
        let arrays =
            [case].into_iter().chain(&probes()).map(|case| format!("{:?}", mistake.times(&case.trace()))).join(" ");
        let (n, logs) = (case.n, case.logs().join(" "));
        let head =
            format!("exclusive-time: your solution is wrong.\nn = {n}\nlogs = {logs}\nexpected {:?}\n", answer(case));
        let found = grade_printed("", &format!("[debug]\n{head}returned {arrays}\n[me@home]$ ")).unwrap();
        let tested = grade("", |n, logs| mistake.times(&trace_of(&format!("n = {n}\n{}", logs.join("\n")))));
        assert_eq!((found.log, found.cause.unwrap().title), (Some(case.text()), tested.cause.unwrap().title));
        assert!(grade_printed("", &head).unwrap().message.starts_with("That is not all"));
    }
    assert!(grade_printed("", "0:start:0 0:end:1").is_none());
}
