//! Fields show their roles, and a few clicks make a pattern.

use crate::Analyzer;
use crate::import::records::marks::Marks;
use crate::session::{Export, Line, Session, Settings, View};
use crate::testing::EXAMPLE;
use crate::testing::model::seeded;
use itertools::Itertools;
use proptest::prelude::*;

const THREADS: &str =
    "10:00:00.000 [ui] begin paint\n10:00:00.005 [background] begin sync\n10:00:00.012 [ui] cache warm
10:00:00.025 [background] end sync\n10:00:00.040 [ui] end paint";
const POOL: &str = "10:00:00,100 INFO pool get conn aa11\n10:00:00,350 INFO pool release conn aa11";

/// A log as the page has it.
struct Page {
    log: &'static str,
    session: Session,
}

impl Page {
    fn of(log: &'static str, pattern: Option<String>) -> Self {
        let settings = Settings { timeline: Some(true), pattern, ..Settings::default() };
        let mut analyzer = Analyzer::new(settings.options());
        analyzer.feed(log.as_bytes());
        Self { log, session: Session::new(analyzer.finish(), settings) }
    }

    fn lines(&self) -> Vec<Line> {
        (1..).zip(self.log.lines()).map(|(line, text)| Line { text: text.into(), line, column: 1 }).collect()
    }

    /// Each line's marked fields, with `?` after those that are asked about, or `-` if it was passed over.
    fn shown(&self) -> Vec<String> {
        let lines = self.lines();
        let shown = lines.iter().zip(self.session.fields(&lines)).map(|(line, read)| {
            let marked = read.fields.iter().filter(|field| field.role.is_some() || field.is_asked).map(|field| {
                let (role, asked) =
                    (field.role.map_or("", |role| role.placeholder()), if field.is_asked { "?" } else { "" });
                format!("{role}={}{asked}", part(line, field.from..field.to))
            });
            marked.chain(read.is_passed_over.then(|| "-".into())).join(" ")
        });
        shown.collect()
    }

    fn menu(&self, line: usize, text: &str) -> Vec<(&'static str, String)> {
        let lines = &self.lines()[line - 1..line];
        let fields = self.session.fields(lines).remove(0).fields;
        let field = fields.iter().position(|field| part(&lines[0], field.from..field.to) == text).expect(text);
        self.session.roles(&lines[0], field).into_iter().map(|choice| (choice.label, choice.pattern)).collect()
    }

    fn click(&self, line: usize, text: &str, label: &str) -> Self {
        let chosen = self.menu(line, text).into_iter().find(|(its, _)| *its == label);
        Self::of(self.log, Some(chosen.unwrap_or_else(|| panic!("{text} as {label}: {}", self.result())).1))
    }

    /// Each function's exclusive time, or else what is missing or wrong.
    fn result(&self) -> String {
        let (report, summary) = (self.session.report(&View::default(), false), self.session.summary());
        match report.ok {
            true => report.functions.iter().map(|one| format!("{} {}", one.name, one.exclusive.as_f64())).join(", "),
            false => {
                summary.missing.unwrap_or_else(|| format!("{:?}: {}", self.session.pattern(), report.diagnostics[0]))
            }
        }
    }
}

fn part(line: &Line, units: std::ops::Range<usize>) -> String {
    String::from_utf16_lossy(&line.text.encode_utf16().collect_vec()[units])
}

#[test]
fn an_app_log_shows_its_roles_its_other_lines_and_the_field_in_doubt() {
    let shown = Page::of(THREADS, None).shown();
    assert_eq!(shown[0].replace("thread", ""), "time=10:00:00.000 =ui? event=begin name=paint");
    assert_eq!(shown[2], "-");
}

#[test]
fn a_field_becomes_the_thread_and_stops_being_it() {
    let threads = Page::of(THREADS, None).click(2, "background", "Thread");
    assert_eq!(threads.result(), "paint 40000000, sync 20000000");
    assert_eq!(threads.shown()[4], "time=10:00:00.040 thread=ui event=end name=paint");
    assert_eq!(threads.click(1, "ui", "None of these").result(), "paint 20000000, sync 20000000");
}

#[test]
fn an_unknown_log_is_read_after_four_clicks_in_any_order() {
    let clicks =
        [(1, "10:00:00,100", "Time"), (1, "get", "Start word"), (2, "release", "End word"), (1, "conn", "Name")];
    for order in clicks.into_iter().permutations(4) {
        let page = order.iter().fold(Page::of(POOL, None), |page, &(line, text, label)| {
            // While only the end word is known, the first line is no event, and the second stands in for it.
            let is_offered = page.menu(line, text).iter().any(|(its, _)| *its == label);
            if is_offered { page.click(line, text, label) } else { page.click(2, &text.replace("100", "350"), label) }
        });
        assert_eq!(page.result(), "conn aa11 250000000", "{order:?}");
    }
}

#[test]
fn what_is_missing_is_named() {
    assert_eq!(Page::of(POOL, Some("{tiem}".into())).session.summary().missing, None);
    let page = Page::of(POOL, None);
    assert_eq!(page.result(), "Still missing: the time, a start word and an end word.");
    let page = page.click(1, "10:00:00,100", "Time").click(1, "get", "Start word");
    assert_eq!(page.result(), "Still missing: an end word.");
    assert_eq!(page.click(2, "release", "End word").result(), "conn aa11 250000000");
}

#[test]
fn a_wrong_word_is_replaced_and_a_built_in_one_is_kept() {
    let page = Page::of("10:00:00 pool begin a\n10:00:02 pool release a", None).click(1, "10:00:00", "Time");
    let page = page.click(1, "pool", "Start word").click(1, "begin", "Start word").click(2, "release", "End word");
    assert_eq!(page.click(1, "a", "Name").result(), "a 2000000000");
}

#[test]
fn a_line_that_is_no_event_offers_only_what_makes_it_one() {
    let labels =
        |line, text| Page::of(THREADS, None).menu(line, text).into_iter().map(|(label, _)| label).collect_vec();
    assert_eq!(labels(3, "cache"), ["Start word", "End word"]);
    assert!(!labels(1, "begin").contains(&"End word"));
}

#[test]
fn the_menu_knows_what_a_field_is_now() {
    let page = Page::of(THREADS, None);
    let current = |line: usize, field| {
        page.session.roles(&page.lines()[line], field).into_iter().find(|one| one.is_current).map(|one| one.label)
    };
    assert_eq!([current(0, 0), current(0, 2), current(4, 2)], ["Time", "Start word", "End word"].map(Some));
}

#[test]
fn fields_are_counted_as_javascript_counts() {
    let page = Page::of("  10:00:00.000 😀 é enter 描画\n  10:00:00.010 😀 é exit 描画", None);
    assert_eq!(page.shown()[1], "time=10:00:00.010 event=exit name=描画");
}

#[test]
fn a_table_shows_its_columns_and_the_end_in_doubt() {
    let page = Page::of("name,start,end,cpu\nmain,0,100,7", None);
    assert_eq!(page.shown(), ["-", "name=main start=0 end=100?"]);
    assert_eq!(page.click(2, "7", "Duration").shown()[1], "name=main start=0 duration=7");
    assert_eq!(page.click(1, "end", "None of these").result(), "Still missing: the end time or the duration.");
}

#[test]
fn json_rows_show_their_keys() {
    let log = r#"{"ts":"10:00:00.000","ctx":{"who":"a"},"msg":"enter f"}
{"ts":"10:00:00.010","ctx":{"who":"a"},"msg":"exit f"}"#;
    let page = Page::of(log, None).click(1, "a", "Thread");
    assert_eq!(page.shown()[1], "time=10:00:00.010 thread=a event=exit name=f");
    assert_eq!(page.result(), "f 10000000");
}

#[test]
fn a_json_row_of_several_lines_is_not_passed_over() {
    let page = Page::of("[\n{\n\"name\": \"f\",\n\"start_ms\": 0,\n\"end_ms\": 4\n}\n]", None);
    assert_eq!(page.shown(), ["-", "", "", "", "", "", "-"]);
}

#[test]
fn id_logs_and_traces_have_no_fields() {
    for log in [EXAMPLE, r#"[{"ph":"X","name":"f","ts":0,"dur":9}]"#] {
        let page = Page::of(log, None);
        assert!(!page.session.summary().has_fields && page.shown().is_empty());
    }
}

#[test]
fn the_report_escapes_what_would_act_on_a_terminal() {
    let (page, mut text) = (Page::of("name,start,end\na\u{9b}\u{202e}é,0,1", None), String::new());
    page.session.export(&View::default(), Export::Report, &mut |part| text += part).unwrap();
    assert!(text.contains(r#""a\u009b\u202eé""#), "{text}");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_clicks_leave_the_fields_in_order_and_within_the_line(
        line in r#"(10:00:01|12|begin|exit|get|tid=|é|😀|：|\x1b\[|\{"a":|[ \t]| |[\[\](){}",:|=.])*"#,
        pattern in prop::sample::select(&["", "{time} {...} {event} {name}", "{name},{start},{end}", "{name=a},{time=b}"]),
        clicks in prop::collection::vec((0..6_usize, any::<prop::sample::Index>()), 0..5),
    ) {
        let mut pattern = pattern.to_owned();
        for (field, role) in clicks {
            let marks = Marks::of(&pattern, &line);
            pattern = marks.pattern_with(field, role.get(marks.choices()).0).unwrap_or(pattern);
            let fields = Marks::of(&pattern, &line).fields;
            prop_assert!(fields.iter().all(|field| line.get(field.span.clone()).is_some()), "{pattern}");
            prop_assert!(fields.iter().tuple_windows().all(|(a, b)| a.span.end <= b.span.start), "{pattern}");
        }
    }
}
