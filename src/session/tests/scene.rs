//! What the chart draws, and what a point of it is.

use super::{THREADS, screen, session, texts, views};
use crate::present::palette::{FUNCTIONS, INK, WAITING};
use crate::present::scene::shapes::{BrushKind, Rectangle, Scene, Shape};
use crate::present::scene::{Playhead, Screen};
use crate::query::calls::Direction;
use crate::session::View;
use crate::testing::EXAMPLE;
use crate::testing::model::{self, models, seeded};
use proptest::prelude::*;

/// Each with its brush's kind, colour and opacity.
fn boxes(scene: &Scene, is_wanted: impl Fn(BrushKind, u8, u8) -> bool) -> Vec<Rectangle> {
    let own = |shape: &Shape| match shape {
        Shape::Boxes { brush, rectangles } if is_wanted(brush.kind, brush.colour.0, brush.opacity) => {
            scene.rectangles[rectangles.clone()].to_vec()
        }
        _ => Vec::new(),
    };
    scene.shapes.iter().flat_map(own).collect()
}

fn nested(depth: u32) -> String {
    let calls = (0..depth).map(|at| format!("f{at},{at}ms,{}ms\n", 9 * depth - at));
    format!("name,start,end\n{}", String::from_iter(calls))
}

#[test]
fn a_bar_is_solid_where_it_runs_and_hatched_where_it_waits() {
    let scene = session(EXAMPLE).scene(&View::default(), &screen());
    let of_caller =
        |kind, opacity| boxes(&scene, |own, colour, alpha| (own, colour, alpha) == (kind, FUNCTIONS[0].0, opacity));
    let across =
        |boxes: Vec<Rectangle>| Vec::from_iter(boxes.iter().filter(|one| one[1] > 80.0).map(|one| [one[0], one[2]]));
    assert_eq!(across(of_caller(BrushKind::Fill, 100)), [[2.0, 200.0], [602.0, 99.0]]);
    assert_eq!(across(of_caller(BrushKind::Fill, WAITING)), [[202.0, 400.0]]);
    assert_eq!(across(of_caller(BrushKind::Hatch, 100)), [[202.0, 400.0]]);
}

#[test]
fn a_deep_or_a_dense_chart_has_no_hatching() {
    let calls = String::from_iter((1..400).map(|at| format!("1:start:{} 1:end:{}\n", 100 + 2 * at, 100 + 2 * at)));
    for log in [nested(20), format!("0:start:0 1:start:1 1:end:90 {calls} 0:end:999")] {
        assert!(
            boxes(&session(&log).scene(&View::default(), &screen()), |kind, _, _| kind == BrushKind::Hatch).is_empty()
        );
    }
}

#[test]
fn a_run_of_narrow_calls_has_one_label_unless_others_fill_much_of_it() {
    let labels = |other: u32| {
        let pair = |at: u32| format!("parse,{},{}\nsave,{1},{}\n", 10 * at, 10 * at + 10 - other, 10 * at + 10);
        let log = format!("name,start_ms,end_ms\n{}", String::from_iter((0..150).map(pair)));
        texts(&session(&log).scene(&View::default(), &screen())).iter().filter(|text| *text == "parse").count()
    };
    assert_eq!([labels(1), labels(5)], [1, 0]);
}

#[test]
fn only_the_rows_on_the_screen_are_drawn_and_any_can_be_scrolled_to() {
    let (session, view) = (session(&nested(500)), View::default());
    let scrolled = session.scroll_to(&view, &screen(), 0, 401).unwrap();
    let there = Screen { scrolled, ..screen() };
    let names = texts(&session.scene(&view, &there));
    assert!(names.contains(&"f400".into()) && !names.contains(&"f300".into()) && names.len() < 60);
    assert_eq!(session.scroll_to(&view, &there, 0, 401), None);
}

#[test]
fn the_playhead_crosses_no_label() {
    let session = session("a_long_name:start:0 b:start:1 b:end:50 a_long_name:end:99");
    let screen = Screen { playhead: Some(Playhead { x: 1, edge: String::new() }), revealed: Some(1), ..screen() };
    let scene = session.scene(&View::default(), &screen);
    let is_it =
        |shape: &Shape| if let Shape::Text(one) = shape { (one.text == "a_long_name").then_some(one.y) } else { None };
    let y = scene.shapes.iter().find_map(is_it).unwrap();
    let line = |x| {
        let screen = Screen { playhead: Some(Playhead { x, edge: String::new() }), ..super::screen() };
        boxes(&session.scene(&View::default(), &screen), |_, colour, _| colour == INK.0)
    };
    let crosses = |x| line(x).iter().any(|[_, top, _, height]| (*top..top + height).contains(&y));
    assert_eq!([crosses(5), crosses(60)], [false, true]);
}

#[test]
fn a_title_folds_its_track_only_where_that_is_offered() {
    let (session, view) = (session(THREADS), View::default());
    let title = |is_live| session.hit(&view, &Screen { is_live, ..screen() }, 30.0, 35.0).title;
    assert_eq!([title(true), title(false)], [Some(0), None]);
}

/// Three threads, of which the first fills the screen.
fn deep_threads() -> String {
    let calls = (0..60).map(|at| format!("f{at},{at}ms,{}ms,main\n", 200 - at));
    format!("name,start,end,thread\n{}work,1ms,99ms,w1\nwork,2ms,99ms,w2\n", String::from_iter(calls))
}

#[test]
fn signposts_name_the_tracks_out_of_view_and_lead_to_them() {
    let (session, view) = (session(&deep_threads()), View::default());
    let at = |scrolled| Screen { scrolled, is_live: true, ..screen() };
    let posts = |scrolled| {
        Vec::from_iter(
            texts(&session.scene(&view, &at(scrolled))).into_iter().filter(|text| text.starts_with(['↑', '↓'])),
        )
    };
    assert_eq!(posts(0.0), ["↓ w1 and 1 more track"]);
    assert_eq!(posts(300.0), ["↑ main", "↓ w1 and 1 more track"]);
    assert_eq!(session.hit(&view, &at(300.0), 99.0, 30.0).scroll, Some(0.0));
    assert!(posts(session.hit(&view, &at(0.0), 99.0, 590.0).scroll.unwrap()).is_empty());
}

#[test]
fn a_function_is_scrolled_to_unless_it_is_in_view() {
    let (session, view) = (session(&deep_threads()), View::default());
    let [work, near] = ["work", "f3"].map(|name| session.legend().named(name)[0]);
    let scrolled = session.scroll_to_function(&view, &screen(), work).unwrap();
    assert!(texts(&session.scene(&view, &Screen { scrolled, ..screen() })).contains(&"work".into()));
    assert_eq!(session.scroll_to_function(&view, &screen(), near), None);
}

#[test]
fn a_search_that_is_in_no_name_finds_a_file() {
    let session = session(
        r#"{"nodes":[{"id":1,"callFrame":{"functionName":"(root)"},"children":[2]},{"id":2,"callFrame":{"functionName":"lex","url":"file:///app/marked.js","lineNumber":3}}],"startTime":0,"endTime":9,"samples":[2,2],"timeDeltas":[1,1]}"#,
    );
    let found = |search: &str| session.matches(&View { search: search.into(), ..View::default() }).unwrap().functions;
    assert_eq!([found("marked.js"), found("other.js")], [1, 0]);
}

const SHARED: &str = "main;a;f 3\nmain;a;f;f;g 1\nmain;b;f;g 6\nmain;b 20\n";

fn around(function: u32) -> View {
    View { merged: true, centre: Some(function), ..View::default() }
}

#[test]
fn callers_stand_above_their_function_and_callees_below() {
    let session = session(SHARED);
    let names = texts(&session.scene(&around(2), &screen()));
    let expected = [
        "f · 10",
        "b · 6",
        "a · 4",
        "main · 6",
        "main · 4",
        "f · 10",
        "g · 6",
        "f · 1",
        "g · 1",
        "Callers of f",
        "Callees of f",
    ];
    assert_eq!(names[..expected.len()], expected);

    let label = |call| session.call(&around(2), call).unwrap().label;
    let upwards = std::iter::successors(Some(0), |&call| session.walk(&around(2), call, Direction::Caller));
    assert_eq!(Vec::from_iter(upwards.map(label)), ["f", "f", "b", "main"]);
    assert_eq!(session.hit(&around(2), &screen(), 50.0, 55.0).call.map(label).unwrap(), "main");
}

#[test]
fn a_long_chain_of_callers_says_where_it_stops() {
    let names = texts(&session(&nested(40)).scene(&around(39), &screen()));
    assert!(names.contains(&"Callers of f39, up to 15 away".into()));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn both_graphs_are_as_wide_as_the_function_s_total(model in models(1, 0), function in 0..model::FUNCTIONS) {
        let session = session(&format!("n = {}\n{}", model::FUNCTIONS, model.logs(1).join("\n")));
        let (view, figures) = (around(function as u32), session.analysis.trace.figures[function]);
        for panel in &session.focus(&view).chart(&view).panels {
            prop_assert_eq!(panel.trace.span(), 0..figures.total);
        }
        prop_assert_eq!(session.focus(&view).chart(&view).main().trace.figures[function].exclusive, figures.exclusive);
    }

    #[test]
    fn a_point_of_a_bar_is_a_call_of_its_colour(model in models(1, 0), view in views(), width in 0.0..900.0_f32) {
        let session = session(&format!("n = {}\n{}", model::FUNCTIONS, model.logs(1).join("\n")));
        let (view, screen) = (View { search: String::new(), ..view }, Screen { width, ..screen() });
        let scene = session.scene(&view, &screen);
        for (function, colour) in (0..).zip(&FUNCTIONS) {
            let bars = boxes(&scene, |kind, own, _| kind == BrushKind::Fill && own == colour.0);
            for [left, top, width, height] in bars.into_iter().filter(|bar| bar[2] > 8.0) {
                let call = session.hit(&view, &screen, left + width / 2.0, f64::from(top + height / 2.0)).call;
                prop_assert_eq!(call.and_then(|call| session.call(&view, call)).map(|call| call.function), Some(function));
            }
        }
        session.minimap(&view, &screen);
    }
}
