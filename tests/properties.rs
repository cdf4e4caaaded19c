//! What holds for every log, on seeded random ones.

mod common;

use common::invariants::check_input;
use common::model::{Call, Edge, FUNCTIONS, Model, models, seeded};
use common::*;
use exclusive_time::{Ends, Figure, Options, Report};
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn whole(figure: Figure) -> i64 {
    figure.as_i64().unwrap()
}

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

fn figures(report: &Report) -> Vec<(String, Figure, Figure, Option<u32>)> {
    let mut figures: Vec<_> =
        report.functions.iter().map(|one| (one.name.clone(), one.exclusive, one.total, one.calls)).collect();
    figures.sort_by(|a, b| a.0.cmp(&b.0));
    figures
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

    #[test]
    fn arbitrary_bytes_keep_the_invariants(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        repaired(bytes);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_format_gives_the_same_figures(model in models(1, 1)) {
        let reports: Vec<Report> = spellings(&model).iter().map(read).collect();
        for report in &reports {
            prop_assert_eq!(&report.diagnostics, &[]);
            prop_assert_eq!(figures(report), figures(&reports[0]));
        }
    }

    #[test]
    fn any_chunking_gives_the_same_report(model in models(1, 1), chunk in 1..40_usize) {
        for text in spellings(&model) {
            let report = check_input(text.as_bytes(), chunk, &Options::default());
            let utf16: Vec<u8> = format!("\u{feff}{text}").replace("\r\n", "\n").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
            prop_assert!(report.ok, "{:?}", report.diagnostics);
            for saved in [gzip(&utf16), utf16] {
                prop_assert_eq!(&check_input(&saved, chunk, &Options::default()), &report);
            }
        }
    }

    /// A late decimal changes the meaning of all that was added up before it.
    #[test]
    fn totals_alone_follow_a_late_change_of_scale(model in models(1, 0), last in "9999(\\.[0-9]{1,3})?") {
        let log = format!("{}\n0:start:9000\n0:end:{last}\n", model.logs(1).join("\n"));
        prop_assert!(read(log).ok);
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
            read(&bytes);
            repaired(&bytes);
        }
    }
}
