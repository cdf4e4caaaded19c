//! The kinds, the list, the histogram and the chart of requests, and how a view holds them.

use super::{screen, session, texts};
use crate::model::event::Place;
use crate::present::palette::ALARM;
use crate::present::scene::shapes::{BrushKind, Shape};
use crate::query::order::SortBy;
use crate::session::options::{OF_ELEMENT, UserOptions};
use crate::session::{Export, Group, ListWanted, RowsWanted, Session, View};
use crate::testing::model::seeded;
use proptest::prelude::*;

/// An hour apart: 40 of `get`, of which two are slow and `r5` fails, and one `put`.
fn spans() -> Session {
    let request = |at: usize| {
        let (start, db, status) =
            (at * 3_600_000, if at % 20 == 7 { 300 } else { 40 + at % 5 }, if at == 5 { "error" } else { "ok" });
        format!(
            "r{at},a,,get,{start},{},ok\nr{at},b,a,db,{},{db},{status}\nr{at},c,a,ads,{},30,ok\n",
            db + 20,
            start + 10,
            start + 10
        )
    };
    let header = "trace_id,span_id,parent_id,name,start_ms,duration_ms,status\nput1,a,,put,5,9,ok\n";
    session(&String::from_iter([header.into()].into_iter().chain((0..40).map(request))))
}

fn of(group: Group) -> View {
    View { group: Some(group), ..View::default() }
}

fn one(id: &str) -> View {
    View { request: Some(id.into()), ..View::default() }
}

fn ids(session: &Session, view: &View, wanted: ListWanted) -> String {
    let list = session.requests(view, &ListWanted { most: 3, ..wanted }).unwrap();
    format!("{} +{}", Vec::from_iter(list.listed.into_iter().map(|one| one.id)).join(" "), list.more)
}

#[test]
fn kinds_come_with_their_figures_and_the_most_time_first() {
    let (session, view) = (spans(), of(Group::default()));
    let kinds = session.kinds(&view).unwrap();
    let rows = Vec::from_iter(kinds.listed.iter().map(|kind| format!("{} {}", kind.label, kind.figures.join("|"))));
    assert_eq!(rows, ["get 40|62 ms|64 ms|1", "put 1|9 ms|9 ms|0"]);
    assert_eq!(session.summary().size, "41 requests · 1 failed · 121 spans");
    // The chart is of a slow one, and not of the hours between them.
    assert_eq!(session.layout(&view).length, 320_000_000);
}

#[test]
fn the_list_sorts_finds_and_keeps_to_a_selection() {
    let (session, view, search) =
        (spans(), of(Group::default()), |text: &str| ListWanted { search: text.into(), ..ListWanted::default() });
    assert_eq!(ids(&session, &view, ListWanted::default()), "r7 r27 r4 +37");
    assert_eq!(ids(&session, &view, ListWanted { reversed: true, ..ListWanted::default() }), "r0 r5 r10 +37");
    assert_eq!(ids(&session, &view, ListWanted { by_start: true, ..ListWanted::default() }), "r0 r1 r2 +37");
    assert_eq!(
        ["R27", "PUT", "db failed"].map(|text| ids(&session, &view, search(text))),
        ["r27 +0", "put1 +0", "r5 +0"]
    );
    assert_eq!(ids(&session, &of(Group { failed: true, ..Group::default() }), ListWanted::default()), "r5 +0");
    let selected = of(Group { lengths: Some(100_000_000..400_000_000), ..Group::default() });
    assert_eq!(ids(&session, &selected, ListWanted::default()), "r7 r27 +0");
    assert_eq!(ids(&session, &View { request: Some("put1".into()), ..selected }, ListWanted::default()), "put1 +0");
}

#[test]
fn a_requests_table_ranks_by_the_path_and_its_chart_marks_that() {
    let (session, view) = (spans(), one("r5"));
    let rows = session.rows(&view, &RowsWanted { by: None, reversed: false, first: 0, most: 9 });
    let paths = rows.rows.iter().map(|row| (&*row.label, row.path.as_ref().unwrap()));
    let cells =
        Vec::from_iter(paths.map(|(label, path)| format!("{label} {}|{}|{}", path.critical, path.remark, path.errors)));
    assert!(rows.by == SortBy::Critical);
    assert_eq!(cells, ["db 40 ms||⚠ 1 failed", "get 20 ms||", "ads 0|beside the path|"]);

    let scene = session.scene(&view, &screen());
    let widths = |is_wanted: &dyn Fn(BrushKind, bool) -> bool| {
        let boxes = scene.shapes.iter().filter_map(|shape| match shape {
            Shape::Boxes { brush, rectangles } if is_wanted(brush.kind, brush.colour == ALARM) => {
                Some(rectangles.clone())
            }
            _ => None,
        });
        Vec::from_iter(boxes.flatten().map(|at| scene.rectangles[at][2]))
    };
    assert_eq!(widths(&|kind, _| kind == BrushKind::Underline), [117.0, 117.0, 466.0]);
    assert_eq!((widths(&|_, is_alarm| is_alarm).len(), widths(&|kind, _| kind == BrushKind::Dashes).len()), (1, 1));
    for text in ["0", "⚠ db · failed", "ads · beside the path"] {
        assert!(texts(&scene).iter().any(|own| own.starts_with(text)), "{text} in {:?}", texts(&scene));
    }
}

#[test]
fn a_functions_calls_lead_to_their_requests() {
    let (session, view) = (spans(), of(Group::default()));
    let calls = session.relatives(&view, 2).unwrap().calls;
    let told = Vec::from_iter(calls.iter().take(3).map(|one| format!("{} {}", one.rank, one.time)));
    assert_eq!(told, ["Median 42 ms", "95th percentile 44 ms", "Longest 300 ms"]);
    for call in calls {
        let (id, place) = call.elsewhere.unwrap();
        let found = session.marks(&one(&id), place..Place { column: place.column + 1, ..place });
        assert_eq!(session.call(&one(&id), found[0].call).unwrap().times[1], call.time);
    }
}

#[test]
fn options_give_the_view_back() {
    let session = spans();
    let kind = Some("get".into());
    let groups = [
        Group { kind, ..Group::default() },
        Group { failed: true, ..Group::default() },
        Group { lengths: Some(63_000_000..400_000_000), ..Group::default() },
    ];
    let ranged = View { range: Some(7 * 3_600_000_000_000..7 * 3_600_000_000_000 + 5_000_000), ..one("r7") };
    let markdown = |view: &View| {
        let mut text = String::new();
        session.export(view, Export::Markdown, &mut |part| text += part).unwrap();
        text
    };
    for view in groups.map(of).into_iter().chain([one("r5"), ranged]) {
        let figure = session.figure_view(&UserOptions::read(&session.options_of(&view), OF_ELEMENT).0);
        assert_eq!((figure.mistakes, markdown(&figure.view)), (Vec::new(), markdown(&view)));
        assert_ne!(markdown(&view), markdown(&View::default()));
    }
}

#[test]
fn the_chart_is_scrolled_to_the_call_that_tells() {
    let rows = (0..50).map(|at| format!("{},0,shard,1,{},\n", at + 1, if at == 30 { 90 } else { 20 }));
    let log = format!("span_id,parent_id,name,start,end,error\n0,,get,0,91,\n{}", String::from_iter(rows));
    // Of calls that start together, the longest lies lowest.
    let row = |log: &str| session(log).layout(&View::default()).telling_row;
    assert_eq!([row(&log), row(&log.replacen("20,\n", "20,late\n", 1))], [Some(51), Some(2)]);
}

#[test]
fn hiding_gives_a_cause_to_its_caller() {
    let reasons = |hidden: &[&str]| {
        let view = View { hidden: hidden.iter().map(|&text| text.into()).collect(), ..of(Group::default()) };
        spans().overview(&view, 0).reasons.remove(0)
    };
    assert!(reasons(&[]).starts_with("db accounts for") && reasons(&["db"]).starts_with("get accounts for"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_histogram_holds_each_request_once(lengths in prop::collection::vec((0..99_i64, 0..13_u32), 1..30)) {
        let lengths = Vec::from_iter(lengths.into_iter().map(|(digits, power)| digits * 10_i64.pow(power)));
        let rows = lengths.iter().enumerate().map(|(at, length)| format!("t{at},a,,get,0,{length}\n"));
        let session = session(&format!("trace_id,span_id,parent_id,name,start_ns,duration_ns\n{}", String::from_iter(rows)));
        let bins = session.kinds(&of(Group::default())).unwrap().histogram;
        prop_assert!(bins.len() <= 36 && bins.windows(2).all(|pair| pair[0].lengths.end == pair[1].lengths.start));
        prop_assert!(lengths.iter().all(|length| bins.iter().any(|bin| bin.lengths.contains(length) && bin.height > 0.0)));
    }
}
