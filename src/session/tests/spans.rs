//! Spans against a twin that asks of every tick who is running.

use super::*;
use crate::present::palette::INK;
use crate::present::scene::Screen;
use crate::present::scene::shapes::Shape;
use crate::query::window::State;
use crate::session::ListWanted;
use std::ops::Range;

#[derive(Clone, Debug)]
struct Span {
    function: usize,
    parent: Option<usize>,
    follows: bool,
    time: Range<i64>,
}

/// A parent comes before its children, which may lie anywhere in time. The first span starts at 0.
fn forests() -> impl Strategy<Value = Vec<Span>> {
    let span = (0..FUNCTIONS, any::<prop::sample::Index>(), prop::bool::weighted(0.15), -1..6_i64, 0..14_i64);
    vec(span, 1..14).prop_map(|drawn| {
        let mut spans: Vec<Span> = Vec::new();
        for (function, parent, follows, delay, length) in drawn {
            let parent = Some(parent.index(spans.len() + 1)).filter(|&parent| parent < spans.len());
            let start =
                (parent.map_or(0, |parent| spans[parent].time.start) + delay).max(0) * i64::from(!spans.is_empty());
            spans.push(Span { function, parent, follows, time: start..start + length });
        }
        spans
    })
}

fn jaeger(spans: &[Span]) -> Session {
    let span = |(id, Span { function, parent, follows, time }): (usize, &Span)| {
        let kind = if *follows { "FOLLOWS_FROM" } else { "CHILD_OF" };
        let references =
            Vec::from_iter(parent.map(|parent| json!({ "refType": kind, "spanID": format!("s{parent}") })));
        let [start, duration] = [time.start, time.end - time.start].map(|time| time as f64 / 1000.0);
        json!({ "spanID": format!("s{id}"), "operationName": format!("f{function}"), "references": references,
            "startTime": start, "duration": duration })
    };
    session(&json!({ "spans": Vec::from_iter(spans.iter().enumerate().map(span)) }).to_string())
}

fn ancestors(spans: &[Span], of: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(spans[of].parent, |&parent| spans[parent].parent)
}

fn is_running(spans: &[Span], id: usize, tick: i64, hidden: Option<usize>) -> bool {
    let is_shown = |id: usize| Some(spans[id].function) != hidden;
    let covers = |child: usize| {
        let way: Vec<usize> =
            [child].into_iter().chain(ancestors(spans, child).take_while(|&up| !is_shown(up))).collect();
        let is_child = spans[way[way.len() - 1]].parent == Some(id) && way.iter().all(|&on| !spans[on].follows);
        is_shown(child) && is_child && spans[child].time.contains(&tick)
    };
    is_shown(id) && spans[id].time.contains(&tick) && !(0..spans.len()).any(covers)
}

fn exclusive(spans: &[Span], function: usize, ticks: Range<i64>, hidden: Option<usize>) -> i64 {
    let own = (0..spans.len()).filter(|&id| spans[id].function == function);
    own.map(|id| ticks.clone().filter(|&tick| is_running(spans, id, tick, hidden)).count() as i64).sum()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn figures_are_those_of_a_count(spans in forests(), hidden in prop::option::of(0..FUNCTIONS)) {
        let view = View { hidden: Vec::from_iter(hidden.map(|function| format!("f{function}"))), ..View::default() };
        let report = jaeger(&spans).report(&view, true);
        let mut earned = vec![0; report.functions.len()];
        for interval in report.timeline.iter().flatten() {
            let length = interval.end.as_i64().unwrap() - interval.start.as_i64().unwrap();
            interval.function.inspect(|&function| earned[function as usize] += length);
        }
        for function in 0..FUNCTIONS {
            let found = report.functions.iter().zip(&earned).find(|(one, _)| one.name == format!("f{function}"));
            let is_outermost = |&id: &usize| {
                spans[id].function == function && ancestors(&spans, id).all(|up| spans[up].function != function)
            };
            let total: i64 = (0..spans.len()).filter(is_outermost).map(|id| spans[id].time.end - spans[id].time.start).sum();
            let own = exclusive(&spans, function, 0..99, hidden);
            let is_there = hidden != Some(function) && spans.iter().any(|span| span.function == function);
            prop_assert_eq!(
                found.map(|(one, &earned)| (one.exclusive.as_i64().unwrap(), earned, one.total.as_i64().unwrap())),
                is_there.then_some((own, own, total))
            );
        }
    }

    #[test]
    fn a_range_and_its_merged_view_hold_the_time_in_it(spans in forests(), start in 0..8_i64, length in 1..9_i64) {
        let (session, range) = (jaeger(&spans), start..start + length);
        prop_assume!(spans.iter().any(|span| span.time.end > start));
        let (view, mut sum) = (View { range: Some(range.clone()), merged: true, ..View::default() }, 0);
        for row in table(&session, &view) {
            let own = exclusive(&spans, row.label[1..].parse().unwrap(), range.clone(), None);
            prop_assert_eq!(row.figure.as_i64(), Some(own));
            sum += own;
        }
        prop_assert_eq!(session.layout(&view).length, sum);
    }

    #[test]
    fn the_chart_has_each_span_beneath_its_parent_and_solid_while_it_runs(spans in forests()) {
        let (session, view) = (jaeger(&spans), View::default());
        let chart = session.focus(&view).chart(&view);
        let pieces = chart.main().window(&chart.axis, 0, 0..99, 0..99, 1);
        for tick in 0..40 {
            let here = || pieces.iter().filter(|piece| piece.x.contains(&tick));
            let running = (0..spans.len()).filter(|&id| is_running(&spans, id, tick, None)).count();
            prop_assert_eq!(here().filter(|piece| piece.state == State::Running).count(), running);
            prop_assert_eq!(here().count(), spans.iter().filter(|span| span.time.contains(&tick)).count());
        }
        for piece in pieces.iter() {
            let parent = session.walk(&view, piece.call, Direction::Caller).and_then(|parent| session.call(&view, parent));
            prop_assert!(parent.is_none_or(|parent| parent.depth + 1 < piece.row));
        }
    }
}

const REQUESTS: &str = "trace_id,span_id,parent_id,service,name,start_ms,end_ms\nt,a,,web,get,0,100\nt,b,a,web,cache,10,80\n\
                        t,c,a,store,db,20,70\nu,a,,web,put,200,500\n";

#[test]
fn a_sibling_has_its_parent_for_a_caller_and_a_stem_to_it() {
    let (session, view) = (session(REQUESTS), View::default());
    assert_eq!(session.relatives(&view, 2).unwrap().callers[0].label, "get");
    let scene = session.scene(&view, &Screen { width: 2000.0, ..screen() });
    let is_stem = |shape: &&Shape| matches!(shape, Shape::Boxes { brush, .. } if brush.colour == INK);
    let Some(Shape::Boxes { rectangles, .. }) = scene.shapes.iter().find(is_stem) else { panic!("no stem") };
    // From below the first row to the middle of the third.
    assert_eq!(
        [rectangles.len() as f32, scene.rectangles[rectangles.start][1], scene.rectangles[rectangles.start][3]],
        [2.0, 58.0, 59.0]
    );
    assert!(texts(&scene).contains(&"db · store".into()) && !texts(&scene).contains(&"Who runs".into()));
}

#[test]
fn a_chrome_export_of_spans_has_the_same_functions_parents_and_figures() {
    let table = "trace_id,span_id,parent_id,name,service,start_ms,end_ms\nt,a,,get,web,0,9\nt,b,a,x,db,1,4\n\
                 t,c,a,x,web,2,12\nt,d,c,get,web,3,3\nu,a,,get,web,5,20";
    let follower = r#"{"data":[{"traceID":"t","processes":{"p":{"serviceName":"web"}},"spans":[
        {"traceID":"t","spanID":"a","operationName":"get","startTime":1,"duration":9,"processID":"p"},
        {"traceID":"t","spanID":"b","operationName":"mail","startTime":2,"duration":3,"tags":[{"key":"error","value":"no route"}],"processID":"p",
         "references":[{"refType":"FOLLOWS_FROM","traceID":"t","spanID":"a"}]}]}]}"#;
    let gist = |session: &Session| {
        let mut functions =
            Vec::from_iter(session.report(&View::default(), false).functions.iter().map(|one| json!(one).to_string()));
        functions.sort();
        let mut stacks = String::new();
        session.export(&View::default(), crate::session::Export::Folded, &mut |text| stacks += text).unwrap();
        (
            functions,
            stacks,
            json!(session.requests(&View::default(), &ListWanted { most: 9, ..ListWanted::default() })),
            session.summary().diagnostics,
        )
    };
    for input in [table, follower] {
        let (spans, mut file) = (session(input), String::new());
        spans.export(&View::default(), crate::session::Export::Chrome, &mut |text| file += text).unwrap();
        assert!(spans.analysis.trace.tree.is_some());
        assert_eq!(gist(&session(&file)), gist(&spans));
    }
}

#[test]
fn attributes_are_read_from_the_text() {
    let read = |object: &str| {
        let text = format!("[\n é {object}, {{\"args\":{{\"next\":1}}}}");
        let found = crate::session::text::attributes(text.as_bytes(), Place::START, Place { line: 2, column: 4 });
        found.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(read(r#"{"args":{"func_args":{"n":"{'a': 5}"},"detail":"a\"b"}}"#), "func_args.n={'a': 5} detail=a\"b");
    assert_eq!(read(r#"{"attributes":[{"key":"user","value":{"intValue":"7"}}]}"#), "user=7");
    assert_eq!(read(r#"{"tags":[{"key":"error","type":"bool","value":true}]}"#), "error=true");
    assert_eq!(read("a:start:0"), "");
}
