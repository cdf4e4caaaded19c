//! The critical path: drawn examples, and its slow twin.

use super::common::invariants::exact;
use super::common::model::seeded;
use super::common::read;
use super::report;
use exclusive_time::Report;
use proptest::prelude::*;
use serde_json::json;

fn critical(report: &Report) -> String {
    let words =
        report.functions.iter().map(|one| format!("{}={}", one.name, exact(one.critical.unwrap()) / 1_000_000_000_000));
    let mut words = Vec::from_iter(words);
    words.sort();
    words.join(" ")
}

#[derive(Clone, Debug)]
struct Span {
    name: String,
    parent: Option<String>,
    start: i64,
    end: i64,
    is_awaited: bool,
}

/// Jaeger's JSON, which can say that a parent does not wait.
fn file(spans: &[Span]) -> String {
    let spans = spans.iter().map(|Span { name, parent, start, end, is_awaited }| {
        let kind = if *is_awaited { "CHILD_OF" } else { "FOLLOWS_FROM" };
        let references = Vec::from_iter(parent.iter().map(|parent| json!({"refType": kind, "spanID": parent})));
        json!({"traceID": "t", "spanID": name, "operationName": name, "references": references, "startTime": start, "duration": end - start})
    });
    json!({"traceID": "t", "spans": Vec::from_iter(spans)}).to_string()
}

/// A line for each span: its name, its parent's, and its bar. One of dots is not waited for.
fn drawn(picture: &str) -> String {
    let span = |line: &str| {
        let (line, marks) = (line.trim_start(), ['#', '.']);
        let (start, end) = (line.find(marks).unwrap() as i64, line.rfind(marks).unwrap() as i64 + 1);
        Span {
            name: line[..1].into(),
            parent: Some(line[2..3].into()).filter(|name| name != "-"),
            start,
            end,
            is_awaited: line.contains('#'),
        }
    };
    critical(&read(file(&Vec::from_iter(picture.lines().map(span)))))
}

#[test]
fn the_child_that_ends_last_is_on_the_path() {
    let picture = "X - ##########
                   A X  ####
                   C X   ####";
    assert_eq!(drawn(picture), "A=0 C=4 X=6");
}

#[test]
fn the_path_goes_on_from_a_childs_start() {
    let picture = "X - ############
                   A X  ###
                   B X     ######
                   D B      ##
                   E X   #####";
    assert_eq!(drawn(picture), "A=3 B=4 D=2 E=0 X=3");
}

#[test]
fn of_two_that_end_together_it_takes_the_longer() {
    let picture = "X - ########
                   A X     ###
                   B X  ######";
    assert_eq!(drawn(picture), "A=0 B=6 X=2");
}

#[test]
fn children_are_clipped_to_their_parents() {
    let picture = "X -   ########
                   A X ####
                   B X        ######
                   C B         ##########
                   D X             ##";
    assert_eq!(drawn(picture), "A=2 B=1 C=2 D=0 X=3");
}

#[test]
fn what_is_not_waited_for_is_left_out_with_all_below_it() {
    let picture = "X - ########
                   A X  ##
                   M X   ......
                   N M    ##";
    assert_eq!(drawn(picture), "A=2 M=0 N=0 X=6");
}

#[test]
fn a_span_with_no_parent_in_the_file_has_its_own_path() {
    let picture = "X - ########
                   A Z  ####
                   B A   #";
    assert_eq!(drawn(picture), "A=3 B=1 X=8");
}

#[test]
fn an_app_logs_path_is_its_requests_calls() {
    let log = "10:00:00.000 enter boot\n10:00:00.005 exit boot\n\
        10:00:01.000 request_id=a1 enter order\n10:00:01.002 request_id=b2 enter order\n\
        10:00:01.003 request_id=a1 enter pay\n10:00:01.007 request_id=a1 exit pay\n\
        10:00:01.008 request_id=b2 exit order\n10:00:01.010 request_id=a1 exit order\n";
    assert_eq!(critical(&read(log)), "boot=0 order=12000 pay=4000");
    assert_eq!(critical(&report(log, &[["request", "a1"]])), "order=6000 pay=4000");
    assert!(read("10:00:00 enter a\n10:00:01 exit a").functions[0].critical.is_none());
}

/// The contract's words, one tick at a time.
fn walk(spans: &[Span], at: usize, start: i64, end: i64, earned: &mut [i64]) {
    let mut point = end;
    while point > start {
        let children =
            spans.iter().enumerate().filter(|(_, one)| one.parent.as_ref() == Some(&spans[at].name) && one.is_awaited);
        let ending = children.filter(|(_, one)| one.end.min(end) == point && one.start.max(start) < point);
        match ending.min_by_key(|(_, one)| (one.start.max(start), one.start, one.end)) {
            Some((child, one)) => {
                walk(spans, child, one.start.max(start), point, earned);
                point = one.start.max(start);
            }
            None => (earned[at], point) = (earned[at] + 1, point - 1),
        }
    }
}

/// Children lie anywhere, as with clocks that disagree, and some parents are missing.
fn any_spans() -> impl Strategy<Value = Vec<Span>> {
    prop::collection::vec((0..100_usize, 1..25_i64, 0..25_i64, 0..10), 1..14).prop_map(|all| {
        let span = |(at, (parent, start, length, chance)): (usize, (usize, i64, i64, i32))| Span {
            name: format!("s{at:02}"),
            parent: (at > 0).then(|| if chance == 0 { "lost".into() } else { format!("s{:02}", parent % at) }),
            start,
            end: start + length,
            is_awaited: chance != 1,
        };
        all.into_iter().enumerate().map(span).collect()
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_path_equals_its_twin_and_adds_up_to_its_root(spans in any_spans()) {
        let (mut earned, mut lengths) = (vec![0; spans.len()], 0);
        for (at, root) in spans.iter().enumerate().filter(|(_, one)| one.parent.as_ref().is_none_or(|parent| parent == "lost")) {
            walk(&spans, at, root.start, root.end, &mut earned);
            lengths += root.end - root.start;
        }
        let report = report(&file(&spans), &[]);
        let expected = Vec::from_iter(spans.iter().zip(earned).map(|(span, time)| format!("{}={time}", span.name)));
        prop_assert_eq!(critical(&report), expected.join(" "));
        let sum: i128 = report.functions.iter().map(|one| exact(one.critical.unwrap())).sum();
        prop_assert_eq!(sum, exact(1000 * lengths));
    }
}
