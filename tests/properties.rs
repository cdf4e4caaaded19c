//! What holds for every log, on seeded random ones.

mod common;

use common::invariants::{analyze_in_chunks, check_input, exact};
use common::model::{Call, Edge, FUNCTIONS, Model, models, seeded};
use common::*;
use exclusive_time::{Ends, Figure, Options, Report};
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn whole(figure: Figure) -> i64 {
    figure.as_i64().unwrap()
}

const BILLION: i128 = 1_000_000_000;

fn assert_counts_ticks(model: &Model, tick: i64) {
    let report = read_with(model.logs(tick).join("\n"), |options| {
        options.n = Some(FUNCTIONS as u64);
        options.ends = Some(if tick == 1 { Ends::Inclusive } else { Ends::Instant });
    });
    let (span, functions) = (model.span(), report.functions.iter());
    assert_eq!(functions.clone().map(|one| whole(one.exclusive)).collect::<Vec<_>>(), model.exclusive(span.clone()));
    assert_eq!(functions.clone().map(|one| whole(one.total)).collect::<Vec<_>>(), model.total(span.clone()));
    for (id, function) in functions.enumerate() {
        assert_eq!(function.calls, Some(model.calls.iter().filter(|call| call.function == id).count() as u32));
    }
    assert_eq!(whole(report.tracks[0].idle), model.count(span, <[usize]>::is_empty));
    for interval in report.timeline.unwrap() {
        for stack in (whole(interval.start)..whole(interval.end)).map(|tick| model.stack_at(tick)) {
            assert_eq!(interval.function, stack.last().map(|&function| function as u32));
            assert_eq!(interval.depth, (stack.len() as u32).checked_sub(1));
        }
    }
}

/// The same calls in each format, with a tick as a microsecond.
fn spellings(model: &Model) -> Vec<String> {
    let events = |[start, end]: [&str; 2], layout: &str| -> String {
        let event = |edge: &Edge| {
            let layout =
                layout.replace("MICROS", &format!("{:06}", edge.time)).replace("ID", &edge.function.to_string());
            line(&layout, 0, &format!("f{}", edge.function), if edge.is_end { end } else { start }, edge.time as u32)
        };
        model.edges.iter().map(event).collect()
    };
    let calls = |layout: &str| -> String {
        let call = |call: &Call| {
            let layout = layout.replace("LENGTH", &(call.time.end - call.time.start).to_string());
            line(&layout, 0, &format!("f{}", call.function), "", call.time.start as u32)
        };
        model.calls.iter().rev().map(call).collect()
    };
    let frames = r#""shared":{"frames":[{"name":"f0"},{"name":"f1"},{"name":"f2"},{"name":"f3"}]}"#;
    let speedscope = events(["O", "C"], r#"{"type":"WORD","frame":ID,"at":TIME},"#);
    vec![
        events(["start", "end"], "NAME:WORD:TIMEus"),
        format!("name,event,time_us\r\n{}", events(["start", "end"], "\"NAME\",WORD,TIME\r")),
        format!("name;start (µs);duration\n{}", calls("NAME;TIME,0;LENGTH")),
        events(["begin", "end"], r#"{"ts_us":TIME,"type":"WORD","fn":"NAME"}"#),
        events(["Entering", "Leaving"], "2026-12-01 10:00:00,MICROS DEBUG WORD NAME"),
        format!("[\n{}]", events(["B", "E"], r#"{"ph":"WORD","name":"NAME","ts":TIME,"args":{"é":["\""]}},"#)),
        format!("{{\"traceEvents\":[\n{}]}}", calls(r#"{"ph":"X","name":"NAME","ts":TIME,"dur":LENGTH},"#)),
        format!("{{{frames},\"profiles\":[{{\"unit\":\"microseconds\",\"events\":[\n{speedscope}]}}]}}"),
    ]
}

/// Each function that is called, with its exclusive time and its total in nanoseconds, and its calls.
type Figures = Vec<(String, i64, i64, Option<u32>)>;

fn figures(report: &Report) -> Figures {
    let functions = report.functions.iter();
    let mut figures =
        Vec::from_iter(functions.map(|one| (one.name.clone(), whole(one.exclusive), whole(one.total), one.calls)));
    figures.sort();
    figures
}

/// What the [`spellings`] of a model must come to.
fn counted(model: &Model) -> Figures {
    let (exclusive, total) = (model.exclusive(model.span()), model.total(model.span()));
    let calls = |id| model.calls.iter().filter(|call| call.function == id).count() as u32;
    let called = (0..FUNCTIONS).filter(|&id| calls(id) > 0);
    called.map(|id| (format!("f{id}"), 1000 * exclusive[id], 1000 * total[id], Some(calls(id)))).collect()
}

/// Events with awkward ids, names and gaps, or a line that changes how the next is read.
const PLAIN_LINE: &str = "[ \"']{0,2}(([0-9]{1,20}|0|1|[a_Z][a1.$_]{0,3}(::[a_])?|start|end|n|logs|info):(start|end):\
                          [0-9]{1,3}[ ,\"']{0,3}){1,3}|n = 3|7|logs = \\[|\\]";

const SCRAPS: [&str; 24] = [
    "",
    "\n",
    "\r",
    "\"",
    "\\",
    ":",
    ",",
    ".5",
    "-",
    "9999999999999999999",
    "e99",
    "{",
    "}",
    "[",
    "]",
    "end",
    "start",
    "é",
    "\u{1b}[",
    "&#",
    "logs=[",
    "n=",
    "\0",
    " ",
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn inclusive_ends_equal_a_count_of_ticks(model in models(1, 0)) {
        assert_counts_ticks(&model, 1);
    }

    #[test]
    fn instant_ends_equal_a_count_of_ticks(model in models(0, 0)) {
        assert_counts_ticks(&model, 0);
    }

    /// A semicolon at the start of a line keeps it off the fast path.
    #[test]
    fn the_fast_path_equals_the_general_rule(lines in prop::collection::vec(PLAIN_LINE, 1..12)) {
        let behind = |mark: &str| lines.iter().map(|line| format!("{mark}{line}\n")).collect::<String>();
        prop_assert_eq!(repaired(behind(" ")), repaired(behind(";")));
    }

    /// By themselves they are refused as binary, so they also follow a good start, which takes them to each reader.
    #[test]
    fn arbitrary_bytes_keep_the_invariants(bytes in prop::collection::vec(any::<u8>(), 0..200), which: Index) {
        prop_assert!(!repaired(&bytes).ok);
        let edges = (0..40).map(|at| Edge { function: 0, is_end: at % 2 == 1, time: at }).collect();
        let call = |at: usize| Call { function: 0, time: at as i64..at as i64 + 1, start: at, end: at + 1, stack: vec![0] };
        let model = Model { edges, calls: (0..40).step_by(2).map(call).collect() };
        let report = repaired([which.get(&spellings(&model)).as_bytes(), &bytes].concat());
        prop_assert!(!report.ok || figures(&report) == counted(&model));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_format_gives_the_same_figures(model in models(1, 1)) {
        for text in spellings(&model) {
            let report = read(&text);
            prop_assert_eq!((figures(&report), report.diagnostics), (counted(&model), vec![]), "{}", text);
        }
    }

    #[test]
    fn any_chunking_gives_the_same_report(model in models(1, 1), chunk in 1..40_usize) {
        for text in spellings(&model) {
            let report = check_input(text.as_bytes(), chunk, &Options::default());
            let utf16: Vec<u8> = format!("\u{feff}{text}").replace("\r\n", "\n").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
            prop_assert_eq!(figures(&report), counted(&model), "{:?}", report.diagnostics);
            for saved in [gzip(&utf16), utf16] {
                prop_assert_eq!(&check_input(&saved, chunk, &Options::default()), &report);
            }
        }
    }

    /// A late decimal changes the meaning of all that was added up before it.
    #[test]
    fn totals_alone_follow_a_late_change_of_scale(model in models(1, 1), last in "9999(\\.[0-9]{1,3})?") {
        let log = format!("{}\n0:start:9000\n0:end:{last}\n", model.logs(1).join("\n"));
        let (totals, last) = (analyze_in_chunks(log.as_bytes(), 7, &Options::default()), exact(&last));
        // Where that time has a fraction, the written ends are instants, and so each is a tick earlier.
        let mut written = model.clone();
        let tick = i64::from(last % BILLION == 0);
        written.calls.iter_mut().for_each(|call| call.time.end += tick - 1);
        let mut expected = Vec::from_iter(written.exclusive(written.span()).into_iter().map(|time| i128::from(time) * BILLION));
        expected[0] += last + i128::from(tick - 9000) * BILLION;
        let found = totals.functions.iter().map(|one| exact(one.exclusive)).chain(std::iter::repeat(0));
        prop_assert_eq!(Vec::from_iter(found.take(FUNCTIONS)), expected);
    }

    #[test]
    fn a_lost_event_is_never_silent(model in models(1, 1), lost: Index) {
        let is_event = |line: &&str| line.contains(|c: char| c.is_ascii_digit()) && !line.contains("frames");
        for text in spellings(&model).iter().filter(|text| text.lines().filter(is_event).count() == model.edges.len()) {
            let line = *lost.get(&Vec::from_iter(text.split_inclusive('\n').filter(is_event)));
            prop_assert_ne!(&read(text.replacen(line, "", 1)).diagnostics, &[], "{} without {}", text, line);
        }
    }

    #[test]
    fn damaged_input_keeps_the_invariants(
        model in models(0, 0),
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, select(&SCRAPS[..])), 1..6),
    ) {
        for mut bytes in spellings(&model).into_iter().map(String::into_bytes) {
            for (at, cut, scrap) in &edits {
                let at = at.index(bytes.len());
                bytes.splice(at..bytes.len().min(at + cut), scrap.bytes());
            }
            // What needs no repair is not changed by one.
            let (strict, mended) = (read_with(&bytes, |options| options.repair = Some(false)), repaired(&bytes));
            prop_assert!(!strict.ok || strict.functions == mended.functions, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}
