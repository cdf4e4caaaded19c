//! Random call trees in layouts that are put together at random, each under plain names and under confusing ones.
//!
//! A reader that guesses cannot be right on all of these. So this counts how often it is wrong in silence, and how often
//! it refuses. A question counts as right if one of its choices is.

use crate::common::model::{Model, models, seeded};
use exclusive_time::{Analyzer, Options, Report};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::collections::BTreeMap;

const CASES: usize = 1200;

const PLAIN: [&str; 4] = ["load", "parse", "draw", "save"];
const CONFUSING: &[&str] =
    &["main", "info", "ui", "start_job", "worker", "debug", "b", "e", "t1", "stop_all", "time", "io", "error", "call"];

const STAMPS: &[&str] = &[
    "2026-03-14T10:00:SECOND.MILLIZ",
    "2026-03-14T10:00:SECOND.MILLI000+01:00",
    "2026-03-14 10:00:SECOND,MILLI",
    "2026/03/14 10:00:SECOND.MILLI000",
    "10:00:SECOND.MILLI",
    "Mar 14 10:00:SECOND.MILLI",
    "17734824SECOND.MILLI",
    "17734824SECONDMILLI",
];

/// `OWNER` is the thread or the request.
const LINES: &[&str] = &[
    "STAMP MESSAGE",
    "STAMP LEVEL OWNER MESSAGE",
    "STAMP OWNER LEVEL LOGGER - MESSAGE",
    "STAMP - LOGGER - LEVEL - OWNER MESSAGE",
    "[STAMP] [LEVEL] OWNER MESSAGE",
    "[STAMP LEVEL LOGGER] OWNER MESSAGE",
    "LEVEL STAMP app.py:ROW OWNER MESSAGE",
    "STAMP | LEVEL | LOGGER | OWNER MESSAGE",
    "STAMP\\tLEVEL\\tLOGGER\\tOWNER MESSAGE",
    "STAMP LEVEL 4121 OWNER LOGGER: MESSAGE",
    "STAMP LEVEL MESSAGE OWNER",
    "STAMP level: MESSAGE OWNER seq=ROW",
    "STAMP LEVEL OWNER MESSAGE {\"user\":\"uROW\",\"rows\":ROW}",
    "\x1b[2mSTAMP\x1b[0m \x1b[32mLEVEL\x1b[0m OWNER \x1b[1mMESSAGE\x1b[0m",
    "time=\"STAMP\" level=level msg=\"MESSAGE\" PAIR",
    "ts=\"STAMP\" caller=app.go:ROW level=level PAIR msg=\"MESSAGE\" n=ROW",
    r#"{"time":"STAMP","level":"LEVEL",MEMBER"msg":"MESSAGE"}"#,
    r#"{"level":30,"pid":41,"name":"shop",MEMBER"message":"MESSAGE","seq":ROW,"@timestamp":"STAMP"}"#,
];

/// What a container or a journal puts around a line. `QUOTED` is the line as a JSON string.
const WRAPPINGS: &[&str] = &[
    "LINE",
    "LINE",
    "LINE",
    "web-1  | LINE",
    "Mar 14 10:00:SECOND host shop[4121]: LINE",
    "2026-03-14T10:00:SECOND.MILLI000000Z stdout F LINE",
    "[pod/shop-7d9f/app] LINE",
    r#"{"log":QUOTED,"stream":"stdout","time":"2026-03-14T10:00:SECOND.MILLI000000Z"}"#,
];

/// A start and an end. With no start, each call is one line.
const MESSAGES: &[[&str; 2]] = &[
    ["enter NAME", "exit NAME"],
    ["Entering NAME()", "Leaving NAME()"],
    ["Starting NAME", "Finished NAME in LENGTH ms"],
    ["NAME started", "NAME finished"],
    ["BEGIN NAME", "END NAME"],
    ["--> NAME", "<-- NAME"],
    ["NAME: start", "NAME: end"],
    ["Calling NAME with 3 rows", "NAME returned 7"],
    ["", "NAME took LENGTHms"],
    ["", "NAME completed in LENGTH ms"],
    ["", "NAME done (LENGTH.0ms)"],
    ["", "Executed NAME in LENGTHms"],
];

/// The key, the values, and how a line of text has one. Several of them run at once.
const OWNERS: &[(&str, [&str; 2], &str)] = &[
    ("thread", ["main", "worker-1"], "[VALUE]"),
    ("thread", ["ui", "background"], "[VALUE]"),
    ("thread", ["MainThread", "Thread-1"], "VALUE"),
    ("tid", ["4121", "4140"], "KEY=VALUE"),
    ("request_id", ["a1", "b2"], "KEY=VALUE"),
    ("trace_id", ["7f3a9c1e", "c41d02be"], "[VALUE]"),
];

const NOISE: &[&str] = &[
    "read 3 files",
    "Starting upload of 3 files",
    "will exit soon",
    "retry in 5s",
    "cache size > 10",
    "user signed in",
];

#[derive(Debug)]
struct Case {
    owners: Vec<Model>,
    owner: (&'static str, [&'static str; 2], &'static str),
    stamp: &'static str,
    line: &'static str,
    wrapping: &'static str,
    messages: [&'static str; 2],
    /// A line that is no event comes after every so many.
    noise_every: usize,
    confusing: Vec<&'static str>,
}

fn cases() -> impl Strategy<Value = Case> {
    let owners = prop::collection::vec(models(1, 1), 1..=2);
    let confusing = prop::sample::subsequence(CONFUSING, 4).prop_shuffle();
    let layout = (select(OWNERS), select(STAMPS), select(LINES), select(WRAPPINGS), select(MESSAGES));
    (owners, layout, 4..30_usize, confusing).prop_map(|(mut owners, layout, noise_every, confusing)| {
        let (owner, stamp, line, wrapping, messages) = layout;
        owners.truncate(if line == LINES[0] { 1 } else { 2 });
        Case { owners, owner, stamp, line, wrapping, messages, noise_every, confusing }
    })
}

impl Case {
    /// A tick is a millisecond.
    fn log(&self, names: &[&str]) -> String {
        let mut events = Vec::new();
        for (owner, model) in self.owners.iter().enumerate() {
            for call in &model.calls {
                let length = (call.time.end - call.time.start).to_string();
                let [start, end] =
                    self.messages.map(|text| text.replace("LENGTH", &length).replace("NAME", names[call.function]));
                events.extend((!start.is_empty()).then_some((call.time.start, owner, call.function, start)));
                events.push((call.time.end, owner, call.function, end));
            }
        }
        events.sort();
        let mut log = String::new();
        for (row, (time, owner, function, message)) in (1..).zip(events) {
            log += &self.line(row, time, owner, function, &message);
            if row % self.noise_every == 0 {
                log += &self.line(row, time, owner, function, NOISE[row % NOISE.len()]);
            }
        }
        log
    }

    fn line(&self, row: usize, time: i64, owner: usize, function: usize, message: &str) -> String {
        let (key, values, in_text) = self.owner;
        let line = (self.line.replace("STAMP", self.stamp).replace("\\t", "\t"))
            .replace("LEVEL", ["DEBUG", "INFO"][function % 2])
            .replace("=level", "=info")
            .replace("level: ", "info: ")
            .replace("LOGGER", ["shop.App", "shop.Worker", "shop.db.Pool", "shop.App"][function])
            .replace("OWNER", in_text)
            .replace("PAIR", "KEY=VALUE")
            .replace("MEMBER", r#""KEY":"VALUE","#)
            .replace("KEY", key)
            .replace("VALUE", values[owner])
            .replace("ROW", &(100 + row * 7 % 13).to_string())
            .replace("MESSAGE", message);
        let quoted = serde_json::to_string(&format!("{line}\n")).unwrap();
        let wrapped = self.wrapping.replace("LINE", &line).replace("QUOTED", &quoted);
        wrapped.replace("SECOND", &format!("{:02}", time / 1000)).replace("MILLI", &format!("{:03}", time % 1000))
            + "\n"
    }

    fn exclusive(&self, names: &[&str]) -> BTreeMap<String, i64> {
        let mut times = BTreeMap::new();
        for model in &self.owners {
            for (name, time) in names.iter().zip(model.exclusive(model.span())).filter(|&(_, time)| time > 0) {
                *times.entry(name.to_string()).or_default() += time * 1_000_000;
            }
        }
        times
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Right,
    Asked,
    Refused,
    Wrong,
}

fn read(log: &str, pattern: Option<String>) -> Report {
    let mut options = Options::default();
    options.pattern = pattern;
    let mut analyzer = Analyzer::new(options);
    analyzer.feed(log.as_bytes());
    analyzer.finish().report()
}

fn outcome(case: &Case, names: &[&str]) -> Outcome {
    let (log, expected) = (case.log(names), case.exclusive(names));
    let is_right = |report: &Report| {
        let times = report.functions.iter().map(|one| (one.name.clone(), one.exclusive.as_f64() as i64));
        report.ok && BTreeMap::from_iter(times) == expected
    };
    let report = read(&log, None);
    let choices = report.diagnostics.iter().filter(|one| one.code == "ambiguous").flat_map(|one| &one.choices);
    let outcome = match Vec::from_iter(choices) {
        choices if choices.iter().any(|choice| is_right(&read(&log, choice.pattern.clone()))) => Outcome::Asked,
        choices if !choices.is_empty() || !report.ok => Outcome::Refused,
        _ if is_right(&report) && is_right(&read(&log, report.pattern.clone())) => Outcome::Right,
        _ => Outcome::Wrong,
    };
    if outcome > Outcome::Asked {
        println!("{outcome:?}: {:?} {}, not {expected:?}\n{log}", report.pattern, crate::common::gist(&report));
    }
    outcome
}

#[test]
fn few_logs_are_misread_or_refused_and_no_renaming_changes_a_figure_unasked() {
    let (mut runner, mut counts, mut changed) = (TestRunner::new(seeded(0)), BTreeMap::<_, usize>::new(), 0);
    for _ in 0..CASES {
        let case = cases().new_tree(&mut runner).unwrap().current();
        let outcomes = [&PLAIN[..], &case.confusing].map(|names| outcome(&case, names));
        outcomes.iter().for_each(|&outcome| *counts.entry(outcome).or_default() += 1);
        changed += usize::from(outcomes.contains(&Outcome::Wrong) && outcomes[0] != outcomes[1]);
    }
    println!("{counts:?}");
    let count = |outcome| counts.get(&outcome).copied().unwrap_or(0);
    assert!(count(Outcome::Wrong) * 400 <= 2 * CASES && count(Outcome::Refused) * 100 <= 2 * CASES, "{counts:?}");
    assert!(count(Outcome::Asked) * 5 <= 2 * CASES, "{counts:?}");
    assert_eq!(changed, 0);
}
