//! The options of a figure.

use super::files::picture;
use super::{THREADS, session, table, views};
use crate::query::style::Part;
use crate::session::options::{OF_ELEMENT, OF_SCRIPT, UserOptions};
use crate::session::{FigureView, Session, View};
use crate::testing::EXAMPLE;
use crate::testing::model::seeded;
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

const REQUEST: &str = "name,start,end\nhandle,0ms,100ms\nparse,10ms,30ms\nstd::sort,40ms,90ms\nparse,50ms,60ms\n";

fn shape(session: &Session, options: Value) -> FigureView {
    let written =
        options.as_object().unwrap().iter().map(|(name, value)| [name.clone(), value.as_str().unwrap().into()]);
    session.figure_view(&UserOptions::read(&Vec::from_iter(written), OF_ELEMENT).0)
}

#[track_caller]
fn view(session: &Session, options: Value) -> View {
    let FigureView { view, mistakes } = shape(session, options);
    assert_eq!(mistakes, [""; 0]);
    view
}

#[test]
fn a_range_is_written_as_the_ruler_shows_it() {
    let exclusive = |log, range| {
        let session = session(log);
        table(&session, &view(&session, json!({ "range": range }))).into_iter().map(|row| row.exclusive).join(" ")
    };
    assert_eq!(exclusive(EXAMPLE, "1..4"), "1 3");
    assert_eq!(exclusive("0:start:100 1:start:102 1:end:105 0:end:106", "101..104"), "1 3");
    assert_eq!(exclusive("0:start:0.5 1:start:2 1:end:5 0:end:6", "1.5..3"), "0.5 1");
    for range in ["20ms..60ms", "20 ms .. 0.06s", "20..60ms", "20000us..60000µs"] {
        assert_eq!(exclusive(REQUEST, range), "10 ms 20 ms 10 ms");
    }
}

#[test]
fn an_axis_gives_two_logs_one_scale() {
    let width = |log, kind| {
        let session = session(log);
        let view = view(&session, json!({ "axis": "0..200ms", "view": kind }));
        let (call, viewport) = (session.call(&view, 0).unwrap(), view.zoom.unwrap());
        (call.to - call.from) as f64 / (viewport.to - viewport.from)
    };
    for kind in ["time", "merged"] {
        let logs = [REQUEST, "handle:start:7ms handle:end:57ms", "handle:start:0s handle:end:1s"];
        assert_eq!(logs.map(|log| width(log, kind)), [0.5, 0.25, 5.0]);
    }
}

#[test]
fn a_colour_stays_with_its_name_and_is_kept_free_without_it() {
    let colours = |log| {
        let session = session(log);
        session
            .colours(&view(&session, json!({ "colors": "parse, gone, handle" })))
            .colours
            .iter()
            .map(|colour| colour.name())
            .join(" ")
    };
    assert_eq!(colours(REQUEST), "f2 f0 f3");
    assert_eq!(colours("other:start:0 other:end:1 parse:start:2 parse:end:3"), "f3 f0");
}

#[test]
fn a_figure_has_only_the_parts_that_it_needs() {
    let has = |log: &str, part| view(&session(log), json!({})).style.shows(part);
    let (flat, long) = ("0:start:0 0:end:5", String::from_iter((0..60).map(|at| format!("0:start:{at} 0:end:{at}\n"))));
    assert_eq!([has(flat, Part::Legend), has(EXAMPLE, Part::Legend)], [false, true]);
    assert_eq!([has(EXAMPLE, Part::Controls), has(&long, Part::Controls)], [false, true]);
}

#[test]
fn a_note_finds_its_anchor_among_colons() {
    let session = session(REQUEST);
    let view = view(&session, json!({ "notes": "std::sort: slow: very; parse:runs twice; 5ms: miss;" }));
    let notes = session.notes(&view, 700.0).into_iter().map(|note| (note.subject, note.text, note.x / 1e6, note.bar));
    let note = |subject: &str, text: &str, x, bar| (subject.to_owned(), text.to_owned(), x, bar);
    let expected = [
        note("At 5 ms", "miss", 5.0, None),
        note("parse", "runs twice", 20.0, Some((0, 2))),
        note("std::sort", "slow: very", 65.0, Some((0, 2))),
    ];
    assert_eq!(Vec::from_iter(notes), expected);
}

#[test]
fn a_mistake_names_its_option_and_its_value_and_leaves_the_others_alone() {
    for (log, name, value, words) in [
        (REQUEST, "show", "chart,tabel", r#""tabel" is none of chart, strip"#),
        (REQUEST, "view", "flame", r#""flame" is none of"#),
        (REQUEST, "axis", "100ms", r#"write "100ms" as two times"#),
        (REQUEST, "axis", "0..100", r#""100" needs a unit. Write times like 20ms"#),
        (REQUEST, "axis", "0..99999999999999999999s", "is too large"),
        (EXAMPLE, "axis", "0..9ms", r#""9ms" has a unit that this log does not count in"#),
        (EXAMPLE, "range", "1..2.5", r#""2.5" is finer"#),
        (REQUEST, "range", "60ms..20ms", "must end after it starts"),
        (REQUEST, "range", "1s..2s", "outside the log, which spans 0..100ms"),
        (REQUEST, "highlight", "handle,prase", r#"no function is named "prase". The nearest is "parse""#),
        (REQUEST, "colors", "red,blue", r#""red,blue" names no function"#),
        (REQUEST, "notes", "cache miss", r#"write "cache miss" as a time or a function"#),
        (REQUEST, "notes", "2s: late", r#""2s" is outside the chart"#),
        (EXAMPLE, "notes", "7: late", r#""7" is outside the chart, which spans 0..6"#),
        (REQUEST, "notes", "20: bare", r#""20" needs a unit"#),
    ] {
        let FigureView { view, mistakes } = shape(&session(log), json!({ name: value, "term": "Self" }));
        assert!(matches!(&mistakes[..], [one] if one.starts_with(name) && one.contains(words)), "{mistakes:?}");
        assert_eq!(view.style.term(), "Self");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn notes_share_no_room(notes in vec((0..=100, "[a-zW ]{0,60}x"), 1..8), pixels in 240.0..900.0) {
        let session = session(REQUEST);
        let view = view(&session, json!({ "notes": notes.iter().map(|(time, text)| format!("{time}ms: {text}")).join(";") }));
        let placed = session.notes(&view, pixels);
        prop_assert_eq!(placed.len(), notes.len());
        prop_assert!(placed.iter().all(|note| 0.0 <= note.room.from && note.room.to <= 1.0));
        for (a, b) in placed.iter().tuple_combinations() {
            prop_assert!(a.row != b.row || a.room.to < b.room.from || b.room.to < a.room.from);
        }
    }

    #[test]
    fn the_options_of_a_view_give_its_figures_again(wanted in views()) {
        let (session, wanted) = (session(EXAMPLE), View { search: String::new(), step: 0, ..wanted });
        let FigureView { view, mistakes } = session.figure_view(&UserOptions::read(&session.options_of(&wanted), OF_ELEMENT).0);
        prop_assert_eq!(mistakes, [""; 0]);
        prop_assert_eq!(session.overview(&view, 9), session.overview(&wanted, 9));
    }

    #[test]
    fn any_axis_can_be_drawn(from in -50..50, length in 1..200, kind in "time|equal|merged") {
        let session = session(THREADS);
        let view = view(&session, json!({ "view": kind, "axis": format!("{from}ms..{}ms", from + length) }));
        prop_assert!(!picture(&session, &view).contains("NaN"));
    }
}

#[test]
fn a_name_may_hold_commas_and_a_narrow_bar_has_its_last_part() {
    let session =
        session("name,start,end\n\"Cart.add(Item, int)\",0ms,10ms\nShippingClient.fetch,10ms,90ms\nlog,90ms,600ms");
    let view = view(&session, json!({ "highlight": "Cart.add(Item, int), log", "show": "chart" }));
    assert_eq!(view.style.highlight, [0, 2]);
    assert!(picture(&session, &view).contains(">fetch<"));
}

#[test]
fn with_no_table_the_legend_names_the_colours() {
    let session = session(REQUEST);
    let names = |show| picture(&session, &view(&session, json!({ "show": show }))).matches(">std::sort<").count();
    assert_eq!([names("strip"), names("strip,legend"), names("legend,table")], [0, 1, 1]);
}

#[test]
fn a_function_is_named_as_any_table_shows_it() {
    let session = session("name,start_ms,end_ms\nload (/home/ann/a.py:9),0,9\nload (/home/ann/b.py:2),1,2\n");
    for name in ["load b.py", "load (b.py)", "load b.py:2", "load (~/b.py:2)", "load (/home/ann/b.py:2)"] {
        assert_eq!(shape(&session, json!({ "highlight": name })).view.style.highlight, [1], "{name}");
    }
}

#[test]
fn a_misspelt_colour_is_told_from_one_that_is_kept_free() {
    let session = session("name,start_ms,end_ms\nhandle,0,9\nparse,1,2\nstep1,3,4\n");
    let mistakes = |colors: &str| shape(&session, json!({ "colors": colors })).mistakes;
    assert_eq!(mistakes("handle,prase"), [r#"colors: no function is named "prase". The nearest is "parse"."#]);
    assert_eq!(mistakes("handle,query,step2,parse,parser"), [""; 0]);
}

#[test]
fn every_option_takes_effect_and_an_unknown_one_is_told_where_it_is_unknown() {
    let read = |name: &str, value: &str, known| UserOptions::read(&[[name.into(), value.into()]], known);
    let values = [
        ("ends", "instant"),
        ("mode", "quiz"),
        ("theme", "dark"),
        ("repair", "false"),
        ("editable", ""),
        ("timeline", "true"),
    ];
    for known in [OF_ELEMENT, OF_SCRIPT] {
        for name in known.iter().filter(|name| !["src", "log", "baseline", "baseline-log", "page"].contains(name)) {
            let (options, mistakes) =
                read(name, values.iter().find(|(own, _)| own == name).map_or("400", |one| one.1), known);
            assert!(
                options != UserOptions::default() && mistakes.others.is_empty() && mistakes.refusals.is_empty(),
                "{name}"
            );
        }
    }
    assert_eq!(read("colours", "a", OF_SCRIPT).1.others, [r#"There is no option "colours". The nearest is "colors"."#]);
    assert_eq!(
        [read("mode", "quiz", OF_SCRIPT), read("width", "400", OF_ELEMENT)].map(|one| one.1.others.len()),
        [1, 1]
    );
}
