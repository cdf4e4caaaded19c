//! Answers follow the view, and nothing else.

mod comparing;
mod facts;
mod fields;
mod figure_view;
mod figures;
mod files;
mod hiding;
mod programs;
mod requests;
mod scene;
mod spans;
mod sums;

use super::text::block_end;
use super::{AxisKind, RowsWanted, Session, Settings, View};
use crate::lesson::step::Formulation;
use crate::model::event::Place;
use crate::present::palette;
use crate::present::scene::Screen;
use crate::present::scene::shapes::{Scene, Shape};
use crate::present::table::Row;
use crate::query::axis::Extent;
use crate::query::calls::Direction;
use crate::query::order::SortBy;
use crate::testing::EXAMPLE;
use crate::testing::model::{FUNCTIONS, models, seeded};
use crate::{Analyzer, Ends};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

const THREADS: &str = "name,start,end,thread\nb,0ms,50ms,one\na,10ms,20ms,one\nc,5ms,15ms,two\n";

fn read(log: &str, ends: Option<Ends>) -> Session {
    let settings = Settings { timeline: Some(true), ends, ..Settings::default() };
    let mut analyzer = Analyzer::new(settings.options());
    analyzer.feed(log.as_bytes());
    Session::new(analyzer.finish(), settings)
}

fn session(log: &str) -> Session {
    read(log, None)
}

fn table(session: &Session, view: &View) -> Vec<Row> {
    session.rows(view, &RowsWanted { by: Some(SortBy::Name), reversed: false, first: 0, most: 99 }).rows
}

/// Its plot is 700 pixels wide.
fn screen() -> Screen {
    Screen { width: 704.0, height: 600.0, ..Screen::default() }
}

fn texts(scene: &Scene) -> Vec<String> {
    scene
        .shapes
        .iter()
        .filter_map(|shape| if let Shape::Text(one) = shape { Some(one.text.clone()) } else { None })
        .collect()
}

/// Few values of each part, so that a view often shares some of them with the one before it.
fn views() -> impl Strategy<Value = View> {
    let ranges = prop::option::of((-1..3_i64, 0..3_i64).prop_map(|(start, end)| 3 * start..5 * end));
    let axes = prop::sample::select(&[AxisKind::Time, AxisKind::Equal]);
    let zooms = prop::option::of((-2.0..9.0, 0.0..40.0).prop_map(|(from, to)| Extent { from, to }));
    (ranges, axes, any::<bool>(), "(F1|f|x)?", 0..9_u32, zooms, "(ONE|x)?", vec(0..3_usize, 0..2), vec("[0-2]", 0..2))
        .prop_map(|(range, axis, merged, search, step, zoom, track_filter, folded, hidden)| View {
            range,
            axis,
            merged,
            centre: (step > 5).then(|| step - 6),
            search,
            step,
            zoom,
            track_filter: Some(track_filter),
            folded: Some(folded),
            hidden,
            ..View::default()
        })
}

fn answer(session: &Session, view: &View, question: u8) -> String {
    let rows = |by| session.rows(view, &RowsWanted { by: Some(by), reversed: false, first: 0, most: 9 });
    let answer = match question {
        0 => json!(session.layout(view)),
        1 => json!(session.time_between(view, 1, 3)),
        2 => json!(format!("{:?}", session.scene(view, &screen()))),
        3 => json!(session.call(view, 1)),
        4 => json!(session.walk(view, 1, Direction::Later)),
        5 => json!(session.find(view, Some(1), true)),
        6 => json!(session.overview(view, 9)),
        7 => json!(rows(SortBy::Exclusive)),
        8 => json!(rows(SortBy::Total)),
        9 => json!(session.matches(view)),
        10 => json!(session.relatives(view, 1)),
        11 => json!(session.step(view, Formulation::A)),
        _ => json!(session.check(view, Formulation::A, "1")),
    };
    answer.to_string()
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn no_question_changes_a_later_answer(model in models(1, 0), asked in vec((views(), 0..13_u8), 60)) {
        let log = format!("n = {FUNCTIONS}\n{}", model.logs(1).join("\n"));
        let used = session(&log);
        for (view, question) in asked {
            prop_assert_eq!(answer(&used, &view, question), answer(&session(&log), &view, question));
        }
    }
}

#[test]
fn a_range_is_the_same_time_on_every_axis() {
    let (session, equal) = (session(EXAMPLE), View { axis: AxisKind::Equal, ..View::default() });
    let range = session.time_between(&equal, 1, 99);
    assert_eq!(range, Some(2..7));
    for (axis, merged, length, extent) in [
        (AxisKind::Time, false, 7, Some(Extent { from: 2.0, to: 7.0 })),
        (AxisKind::Equal, false, 3, Some(Extent { from: 1.0, to: 3.0 })),
        (AxisKind::Equal, true, 5, None),
    ] {
        let view = View { range: range.clone(), axis, merged, ..View::default() };
        let layout = session.layout(&view);
        assert_eq!((layout.length, layout.range), (length, extent));
        assert_eq!(session.overview(&view, 9).array.unwrap(), ["1", "4"]);
    }
}

#[test]
fn a_range_that_holds_no_time_is_no_range() {
    let session = session(EXAMPLE);
    for range in [3..3, 7..i64::MAX, i64::MIN..0] {
        let view = View { range: Some(range), ..View::default() };
        assert_eq!(session.overview(&view, 9), session.overview(&View::default(), 9));
    }
}

#[test]
fn a_search_narrows_the_table_and_dims_the_chart() {
    let (session, view) = (session(EXAMPLE), View { search: "F1".into(), ..View::default() });
    let rows = session.rows(&view, &RowsWanted { by: Some(SortBy::Name), reversed: false, first: 0, most: 9 });
    assert_eq!((rows.count, rows.rows[0].label.as_str()), (1, "f1"));
    assert_eq!(json!(session.matches(&view)), json!({ "functions": 1, "exclusive": "4 ticks", "share": "57.1%" }));
    let scene = session.scene(&view, &screen());
    let has =
        |colour| scene.shapes.iter().any(|shape| matches!(shape, Shape::Boxes { brush, .. } if brush.colour == colour));
    assert_eq!([palette::FUNCTIONS[0], palette::FUNCTIONS[1], palette::LEVEL].map(has), [false, true, true]);
}

#[test]
fn what_does_not_exist_has_no_answer() {
    let (session, view) = (session(EXAMPLE), View { step: 5, ..View::default() });
    assert!(session.call(&view, 4).is_none() && session.walk(&view, 4, Direction::Later).is_none());
    assert!(session.step(&view, Formulation::A).is_none() && session.relatives(&view, 2).is_none());
}

#[test]
fn equal_steps_mark_a_range_inside_their_stretches() {
    let view = View { range: Some(1..3), axis: AxisKind::Equal, ..View::default() };
    assert_eq!(session(EXAMPLE).layout(&view).range, Some(Extent { from: 0.5, to: 1.25 }));
}

#[test]
fn the_layout_has_the_tracks_that_pass_the_filter() {
    let tracks = |log, filter: &str, folded: &[usize]| {
        let view = View { track_filter: Some(filter.into()), folded: Some(folded.into()), ..View::default() };
        let shown = session(log).focus(&view).tracks(&view);
        json!(Vec::from_iter(
            shown.iter().map(|one| json!({ "index": one.index, "name": one.name, "depth": one.depth }))
        ))
    };
    assert_eq!(tracks(THREADS, "TW", &[0, 9]), json!([{ "index": 1, "name": "two", "depth": 1 }]));
    assert_eq!(tracks(THREADS, "one", &[0]), json!([{ "index": 0, "name": "one", "depth": 0 }]));
    assert_eq!(tracks(EXAMPLE, "x", &[]), json!([{ "index": 0, "name": "Track 1", "depth": 2 }]));
}

#[test]
fn a_block_ends_with_a_whole_line_or_else_a_whole_character() {
    let end = |text: &[u8], is_last| {
        let end = block_end(text, Place { line: 7, column: 3 }, is_last);
        (end.length, end.next.line, end.next.column)
    };
    let (lines, line) = ("a\n\néb".as_bytes(), "é€".as_bytes());
    assert_eq!([end(lines, false), end(lines, true)], [(3, 9, 1), (6, 9, 3)]);
    assert_eq!([0, 2, 4, 5].map(|length| end(&line[..length], false)), [(0, 7, 3), (2, 7, 4), (2, 7, 4), (5, 7, 5)]);
}

#[test]
fn an_answer_may_have_a_decimal_comma_or_grouped_digits() {
    let marked = |end: &str, answer| {
        let session = session(&format!("0:start:0 0:end:{end} 0:start:9000.5 0:end:9001"));
        session.check(&View { step: 2, ..View::default() }, Formulation::A, answer).right
    };
    assert_eq!([marked("17.5", "17,5"), marked("1200", "1,200"), marked("1.2", "1,200")], [Some(true); 3]);
    assert_eq!([marked("175", "17,5"), marked("17.5", "17, 5")], [Some(false), None]);
}
