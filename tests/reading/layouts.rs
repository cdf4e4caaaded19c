//! Random call trees, written as loggers write them and with their fields in any order. Each is read exactly, or is
//! asked about with the right reading among the choices.

use crate::common::model::{Model, models, seeded};
use crate::common::*;
use exclusive_time::Report;
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::BTreeMap;

/// A line of each known logger, and its threads. It has `CLOCK`, `LEVEL`, `LOGGER`, `THREAD` and `MESSAGE`.
const LOGGERS: [(&str, [&str; 2]); 22] = [
    ("2026-03-14 COMMA - LOGGER - LEVEL - MESSAGE", ["", ""]),
    ("2026-03-14 COMMA LEVEL:LOGGER:MESSAGE", ["", ""]),
    ("2026-03-14 COMMA [THREAD] MESSAGE", ["MainThread", "Thread-1 (run)"]),
    ("2026-03-14 COMMA - THREAD - LOGGER - LEVEL - MESSAGE", ["MainThread", "Thread-1 (run)"]),
    ("CLOCK [THREAD] LEVEL LOGGER - MESSAGE", ["main", "Test scheduler"]),
    ("CLOCK [THREAD] LEVEL LOGGER -- MESSAGE", ["ui", "background"]),
    ("2026-03-14 COMMA LEVEL [THREAD] LOGGER - MESSAGE", ["ui", "background"]),
    (
        "2026-03-14TCLOCK+01:00 LEVEL 4121 --- [shop] [THREAD] LOGGER   : MESSAGE",
        ["           main", "   scheduling-1"],
    ),
    ("2026-03-14 CLOCK LEVEL 4121 --- [THREAD] LOGGER   : MESSAGE", ["           main", "         poller"]),
    ("[CLOCK LEVEL] MESSAGE", ["", ""]),
    ("2026-03-14 CLOCK +01:00 [LEVEL] MESSAGE", ["", ""]),
    ("2026-03-14 CLOCK0|LEVEL|LOGGER|MESSAGE", ["", ""]),
    ("[2026-03-14 CLOCK] [LOGGER] [LEVEL] MESSAGE", ["", ""]),
    ("[2026-03-14 CLOCK] [LEVEL] [thread THREAD] MESSAGE", ["4121", "4122"]),
    ("I0314 CLOCK000 THREAD shop.cc:12] MESSAGE", ["4121", "4122"]),
    ("E20260314 CLOCK000 THREAD shop.cc:12] MESSAGE", ["  41", "  42"]),
    ("03-14 CLOCK  4121  THREAD E LOGGER: MESSAGE", ["4121", "4140"]),
    ("Mar 14 CLOCK host shop[THREAD]: MESSAGE", ["4121", "4122"]),
    ("2026-03-14TCLOCK000Z LEVEL ThreadId(THREAD) LOGGER: MESSAGE", ["01", "02"]),
    ("time=2026-03-14TCLOCKZ level=LEVEL msg=\"MESSAGE\" logger=LOGGER thread=THREAD", ["ui", "background"]),
    (
        r#"{"@t":"2026-03-14TCLOCKZ","@l":"LEVEL","@m":"MESSAGE","SourceContext":"LOGGER","ThreadId":THREAD}"#,
        ["1", "7"],
    ),
    (
        r#"{"timestamp":"2026-03-14TCLOCKZ","fields":{"message":"MESSAGE"},"target":"LOGGER","threadName":"THREAD"}"#,
        ["ui", "io"],
    ),
];

const AWKWARD_NAMES: [&str; 4] = ["GET /users", "step 1", "Vec<T>::push", "start server"];
const PLAIN_NAMES: [&str; 4] = ["load", "parse", "draw", "save"];
const NOISE: [&str; 5] = ["read 3 files", "upload done", "will exit soon", "retry start: 0", "size > 10"];
const WORDS: [[&str; 2]; 4] = [["enter", "exit"], ["Entering", "Leaving"], ["BEGIN", "END"], ["Starting", "Finished"]];

#[derive(Clone, Debug)]
struct Program {
    threads: Vec<Model>,
    words: [&'static str; 2],
    /// What an end says after its name.
    outcome: &'static str,
    /// After every so many events comes another line.
    noise_every: usize,
}

fn programs() -> impl Strategy<Value = Program> {
    let threads = prop::collection::vec(models(1, 1), 1..=2);
    (threads, select(&WORDS[..]), select(&["", " in 10ms", " -> 200"][..]), 2..20_usize)
        .prop_map(|(threads, words, outcome, noise_every)| Program { threads, words, outcome, noise_every })
}

impl Program {
    /// A tick is a millisecond. Each function has its own logger and level.
    fn log(&self, layout: &str, threads: [&str; 2], names: [&str; 4]) -> String {
        let mut events: Vec<_> = self
            .threads
            .iter()
            .enumerate()
            .flat_map(|(thread, model)| model.edges.iter().map(move |edge| (thread, edge)))
            .collect();
        events.sort_by_key(|(_, edge)| edge.time);
        let mut log = String::new();
        for (row, (thread, edge)) in (1..).zip(events) {
            let (word, name) = (self.words[usize::from(edge.is_end)], names[edge.function]);
            let clock = format!("10:00:{:02}.{:03}", edge.time / 1000, edge.time % 1000);
            let prefix = (layout.replace("COMMA", &clock.replace('.', ",")).replace("CLOCK", &clock))
                .replace("LEVEL", ["DEBUG", "INFO"][edge.function % 2])
                .replace("LOGGER", ["shop.App", "shop.Worker", "shop.db.Pool", "shop.App"][edge.function])
                .replace("THREAD", threads[thread]);
            let message = format!("{word} {name}{}", if edge.is_end { self.outcome } else { "" });
            log += &(prefix.replace("MESSAGE", &message).replace("WORD", word).replace("NAME", name) + "\n");
            if row % self.noise_every == 0 && layout.contains("MESSAGE") {
                log += &(prefix.replace("MESSAGE", NOISE[row % NOISE.len()]) + "\n");
            }
        }
        log
    }

    fn exclusive(&self, names: [&str; 4]) -> BTreeMap<String, i64> {
        let mut times = BTreeMap::new();
        for model in &self.threads {
            for (name, time) in names.into_iter().zip(model.exclusive(model.span())).filter(|&(_, time)| time > 0) {
                *times.entry(name.into()).or_default() += time * 1_000_000;
            }
        }
        times
    }
}

fn exclusive(report: &Report) -> BTreeMap<String, i64> {
    report.functions.iter().map(|one| (one.name.clone(), one.exclusive.as_i64().unwrap())).collect()
}

fn question(report: &Report) -> Option<&exclusive_time::Diagnostic> {
    report.diagnostics.iter().find(|one| one.code == "ambiguous")
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_known_loggers_lines_are_read_with_no_question(mut program in programs()) {
        let all_threads = program.threads.clone();
        for (layout, threads) in LOGGERS {
            program.threads = all_threads[..if layout.contains("THREAD") { all_threads.len() } else { 1 }].to_vec();
            let log = program.log(layout, threads, AWKWARD_NAMES);
            let report = read(&log);
            prop_assert_eq!(exclusive(&report), program.exclusive(AWKWARD_NAMES), "\n{}{:?} {:?}", log, report.pattern, report.diagnostics);
            prop_assert_eq!(question(&report), None, "\n{}", log);
            prop_assert_eq!(by_pattern(&log, report.pattern.as_deref().unwrap()).functions, report.functions, "\n{}{:?}", log, report.pattern);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn fields_may_come_in_any_order(
        program in programs(),
        thread in select(&["[THREAD]", "THREAD", "thread=THREAD"][..]),
        threads in select(&[["main", "worker-1"], ["t1", "t2"], ["ui", "background"]][..]),
        order in Just(vec![0, 1, 2, 3, 4]).prop_shuffle(),
        joint in select(&[" ", " | ", "\t", ","][..]),
    ) {
        let fields = ["CLOCK", "LEVEL", thread, "WORD", "NAME"];
        let layout = order.iter().map(|&at| fields[at]).collect::<Vec<_>>().join(joint);
        // A plain word with nothing to mark it could as well be the name, or a part of it.
        prop_assume!(!(thread == "THREAD" && threads[0] != "t1"));
        let log = program.log(&layout, threads, PLAIN_NAMES);
        let (report, expected) = (read(&log), program.exclusive(PLAIN_NAMES));
        let patterns = question(&report).map_or(vec![report.pattern.clone()], |asked| asked.choices.iter().map(|choice| choice.pattern.clone()).collect());
        let is_right = |pattern: &Option<String>| pattern.as_ref().is_some_and(|pattern| exclusive(&by_pattern(&log, pattern)) == expected);
        prop_assert!(patterns.iter().any(is_right), "\n{}{:?} {:?}", log, patterns, report.diagnostics);
        prop_assert!(question(&report).is_some() || exclusive(&report) == expected, "\n{}{:?}", log, report.pattern);
    }
}

#[test]
fn flow_tracing_and_spans() {
    let events = |layout: &str, [main, parse, start, end]: [&str; 4]| {
        let named = lines(&layout.replace("NAME", "<NAME>"), [start, end]);
        named.replace("<main>", main).replace("<parse>", parse)
    };
    let tracing = "2026-03-01T10:00:00.MILLIS000Z  INFO NAME: shop::cart: WORD";
    for log in [
        events("10:00:00.MILLIS TRACE org.shop.Cart 1ROW NAME - WORD", ["main", "parse", "Enter", "Exit with(7)"]),
        events("10:00:00.MILLIS [main] TRACE Cart NAME - WORD", ["main", "parse", "entry with (1)", "exit with (2)"]),
        events(tracing, ["main", "main:parse", "enter", "exit"]),
        events(tracing, ["main{id=1 to=\"a b\"}", "main{id=1 to=\"a b\"}:parse{row=2}", "enter", "exit"]),
        events("2026-03-01T10:00:00.MILLIS000Z  INFO NAME: WORD", ["main", "main:parse", "enter", "exit"]),
        events(
            r#"{"timestamp":"2026-03-01T10:00:00.MILLISZ","fields":{"message":"WORD"},"span":{"name":"NAME"}}"#,
            ["main", "parse", "enter", "exit"],
        ),
        events(
            " shop-41 (   41) [001] ...1 500.MILLIS000: tracing_mark_write: WORD|41|NAME",
            ["main", "parse", "B", "E"],
        )
        .replace("E|41|main", "E|41")
        .replace("E|41|parse", "E|41"),
    ] {
        assert_reads(log, IN_MS);
    }
}
