//! A file holds what the screen shows, or says what it cannot hold.

use super::{THREADS, session, table, views};
use crate::export::svg::Picture;
use crate::present::palette::Theme;
use crate::query::axis::Extent;
use crate::session::{AxisKind, Export, LeftOut, Session, View};
use crate::testing::EXAMPLE;
use crate::testing::model::{models, seeded};
use itertools::Itertools;
use proptest::prelude::*;
use serde_json::Value;
use std::collections::BTreeMap;

fn export(session: &Session, view: &View, kind: Export) -> String {
    let mut text = String::new();
    session.export(view, kind, &mut |part| text += part).unwrap();
    text
}

pub fn picture(session: &Session, view: &View) -> String {
    session.svg(view, &Picture { width: 734, theme: Theme::Light, step: None, placeholder: None })
}

/// Exclusive time, total and calls of each function that has any time.
fn figures(session: &Session, view: &View) -> BTreeMap<String, [String; 3]> {
    let rows = table(session, view).into_iter().filter(|row| row.total != "0" && !row.total.starts_with("0 "));
    let number = |text: String| text.split(' ').next().unwrap().to_owned();
    rows.map(|row| (row.label, [row.exclusive, row.total, row.calls.unwrap_or_default()].map(number))).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn exports_reopen_with_the_figures_of_the_table(one in models(1, 0), two in models(1, 0), view in views()) {
        let row = |thread, edge: &crate::testing::model::Edge| {
            format!("f{},{},{},{thread}\n", edge.function, if edge.is_end { "end" } else { "start" }, edge.time)
        };
        let rows = one.edges.iter().map(|edge| row("one", edge)).chain(two.edges.iter().map(|edge| row("two", edge)));
        let session = super::read(&format!("name,event,time,thread\n{}", String::from_iter(rows)), crate::Ends::Instant.into());
        let (file, all) = (|kind| export(&session, &view, kind), View::default());
        let shown = figures(&session, &View { search: String::new(), ..view.clone() });
        let column = |figures: &BTreeMap<String, [String; 3]>, at: usize| {
            BTreeMap::from_iter(figures.iter().map(|(name, cells)| (name.clone(), cells[at].clone())))
        };

        prop_assert_eq!(&figures(&super::session(&file(Export::Chrome)), &all), &shown);
        // With no nesting there is no `;`, and so the format has to be stated.
        let mut analyzer = crate::Analyzer::new(crate::Options { pattern: Some("{stack} {count}".into()), timeline: true, ..Default::default() });
        analyzer.feed(file(Export::Folded).as_bytes());
        let folded = figures(&Session::new(analyzer.finish(), Default::default()), &all);
        prop_assert_eq!([0, 1].map(|at| column(&folded, at)), [0, 1].map(|at| column(&shown, at)));

        let report: Value = serde_json::from_str(&file(Export::Report)).unwrap();
        let reported = report["functions"].as_array().unwrap().iter().filter(|one| one["total"] != 0).map(|one| {
            (one["name"].as_str().unwrap().into(), ["exclusive", "total", "calls"].map(|key| one[key].to_string()))
        });
        prop_assert_eq!(&BTreeMap::from_iter(reported), &shown);

        let listed = table(&session, &view).into_iter().map(|row| [row.label, row.exclusive, row.total, row.calls.unwrap_or_default()]);
        let csv = file(Export::Functions);
        prop_assert!(csv.lines().skip(1).sorted().eq(listed.map(|cells| cells.join(",")).sorted()));

        let timeline = file(Export::Timeline);
        for (name, [exclusive, ..]) in &shown {
            let stretches = timeline.lines().map(|line| Vec::from_iter(line.split(','))).filter(|cells| cells[3] == name);
            let sum: i64 = stretches.map(|cells| cells[2].parse::<i64>().unwrap() - cells[1].parse::<i64>().unwrap()).sum();
            prop_assert_eq!(&sum.to_string(), exclusive);
        }

        let picture = picture(&session, &view);
        for row in table(&session, &view) {
            let words = format!(" {}: {}.", row.label, row.so_far.unwrap_or(row.exclusive));
            prop_assert!(picture.contains(&words));
        }
    }
}

#[test]
fn each_export_is_the_file_of_its_name() {
    for (kind, start) in [
        (Export::Functions, "function,exclusive"),
        (Export::Timeline, "track,start"),
        (Export::Folded, "0 3\n0;1 4"),
        (Export::Chrome, "{\"traceEvents\""),
    ] {
        let text = export(&session(EXAMPLE), &View::default(), kind);
        assert!(text.starts_with(start), "{text}");
    }
}

#[test]
fn a_sampled_profile_comes_back_from_chrome_json_without_call_counts() {
    let all = View::default();
    let reopened = session(&export(&session("a;b 5\na 2\na;b 1\n"), &all, Export::Chrome));
    assert_eq!(
        Vec::from_iter(reopened.report(&View::default(), false).functions.iter().map(|one| one.calls)),
        [None, None]
    );
    assert!(reopened.summary().diagnostics.is_empty());
}

#[test]
fn a_file_says_what_it_leaves_out() {
    let (session, all) = (session(THREADS), View::default());
    let view = View { search: "a".into(), track_filter: Some("two".into()), step: 1, range: Some(1..9), ..all.clone() };
    let LeftOut { pictures, data } = session.left_out(&view);
    assert!(data.iter().zip_eq(["search", "filter", "step"]).all(|(sentence, word)| sentence.contains(word)));
    assert!(pictures.is_none() && session.left_out(&all).data.is_empty());
}

#[test]
fn a_long_report_has_its_timeline_only_for_a_range() {
    let session = session(&String::from_iter((0..100_001).map(|at| format!("0:start:{at}\n0:end:{at}\n"))));
    let (all, part) = (View::default(), View { range: Some(5..9), ..View::default() });
    assert!(session.left_out(&all).data[0].contains("the timeline"));
    assert!(session.left_out(&part).data.is_empty());
    assert_eq!([all, part].map(|view| export(&session, &view, Export::Report).contains("timeline")), [false, true]);
}

#[test]
fn a_picture_says_when_it_lacks_room_and_folds_make_room() {
    let rows = (0..7).flat_map(|thread| (0..6).map(move |at| format!("f,{at}ms,{}ms,t{thread}\n", 20 - at)));
    let session = session(&format!("name,start,end,thread\n{}", String::from_iter(rows)));
    let left_out = |view| session.left_out(&view).pictures;
    assert_eq!(left_out(View::default()).unwrap(), "A picture has room for only 6 tracks and 30 rows.");
    assert_eq!(
        left_out(View { folded: Some(vec![0]), ..View::default() }).unwrap(),
        "A picture has room for only 6 tracks."
    );
    assert_eq!(left_out(View { merged: true, ..View::default() }), None);
}

/// The left edge and the width of each solid rectangle of function 1 with this top, on a chart 700 pixels wide.
fn solid(picture: &str, top: &str) -> Vec<(i32, i32)> {
    let paths = picture.lines().filter(|line| line.ends_with(r##"fill="#fb9247"/>"##));
    let rectangles = paths.flat_map(|line| {
        line.split('m').skip(1).scan((0, 0), |at, path| {
            let parts = Vec::from_iter(path.split([' ', 'h', 'v']).take(3).map(|part| part.parse::<i32>().unwrap()));
            *at = (at.0 + parts[0], at.1 + parts[1]);
            Some((*at, parts[2]))
        })
    });
    rectangles.filter(|((_, y), _)| y.to_string() == top).map(|((x, _), width)| (x - 17, width + 1)).collect()
}

#[test]
fn the_picture_follows_the_view() {
    let (session, all) = (session(EXAMPLE), View::default());
    let callee = |view| solid(&picture(&session, &view), "151");
    assert_eq!(callee(all.clone()), [(200, 400)]);
    assert_eq!(callee(View { axis: AxisKind::Equal, ..all.clone() }), [(233, 234)]);
    // With no strip above it, the row is higher up.
    assert_eq!(solid(&picture(&session, &View { merged: true, ..all.clone() }), "77"), [(0, 400)]);
    assert_eq!(callee(View { zoom: Some(Extent { from: 0.5, to: 4.0 }), ..all.clone() }), [(300, 400)]);
    assert_eq!(callee(View { search: "f0".into(), ..all.clone() }), []);
    assert_eq!(callee(View { folded: Some(vec![0]), ..all.clone() }), []);
    let ranged = picture(&session, &View { range: Some(1..5), ..all });
    assert!(ranged.contains("[1,3]. For ticks 1 to 4 only.") && ranged.contains("m116 ") && ranged.contains("m516 "));
}

#[test]
fn the_picture_has_only_the_tracks_that_pass_the_filter() {
    let picture = picture(&session(THREADS), &View { track_filter: Some("TWO".into()), ..View::default() });
    assert!(picture.contains(">two<") && !picture.contains(">one<"));
}

#[test]
fn a_step_gives_away_no_later_credit_and_says_so_far() {
    let at = |step| picture(&session(EXAMPLE), &View { step, ..View::default() });
    assert_eq!([solid(&at(2), "57"), solid(&at(3), "57")], [vec![], vec![(200, 400)]]);
    assert!(at(2).contains(">+2<") && !at(2).contains(">+4<") && at(2).contains("so far") && !at(0).contains("so far"));
}

#[test]
fn the_picture_names_the_unit_of_its_array() {
    let session = session("0:start:0ms 1:start:2ms 1:end:5ms 0:end:6ms");
    assert!(picture(&session, &View::default()).contains(">[3,3] ms<"));
}
