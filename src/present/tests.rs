//! Numbers and names as people read them.

use super::ruler::ticks;
use crate::Ends::Inclusive;
use crate::model::frame::Frame;
use crate::model::time::{Scale, Unit};
use crate::model::trace::Legend;
use crate::query::axis::Axis;
use crate::testing::{EXAMPLE, trace};
use itertools::Itertools;

#[test]
fn a_brief_time_is_rounded_half_up_to_four_digits() {
    let scale = Scale { unit: Unit::Ns, ..Scale::default() };
    assert_eq!(
        [999, 1_234_499, 1_234_500, 56_789, 12_345_678_000_000].map(|length| scale.brief(length)),
        ["999 ns", "1.234 ms", "1.235 ms", "56.79 µs", "3 h 26 min"]
    );
}

#[test]
fn long_times_are_in_hours_and_minutes_and_read_back() {
    let (scale, second) = (Scale { unit: Unit::Ns, ..Scale::default() }, 1_000_000_000);
    assert_eq!(
        [179, 180, 754, 3599, 7200, 90_030].map(|seconds| scale.brief(seconds * second)),
        ["179 s", "3 min", "12 min 34 s", "59 min 59 s", "2 h", "25 h 1 min"]
    );
    assert_eq!(scale.exact(3600 * second + 1), "1 h 0.000000001 s");
    for time in [3600 * second + 1, 754 * second, 3723 * second + second / 2] {
        let text = scale.moment(time);
        assert_eq!([scale.read_moment(&text), scale.read_moment(&text.replace(' ', ""))], [Ok(time), Ok(time)]);
    }
    let labels = ticks(&Axis::linear(0..7200 * second), &scale, 0..7200 * second, 600.0 / 7200e9)
        .into_iter()
        .map(|tick| tick.label);
    assert_eq!(Vec::from_iter(labels), ["0", "30 min", "1 h", "1 h 30 min", "2 h"]);
}

#[test]
fn ticks_are_never_rounded() {
    assert_eq!(Scale { decimals: 2, ..Scale::default() }.brief(1_234_567), "12345.67");
}

#[test]
fn the_ruler_names_the_ticks_of_each_cell_that_has_room() {
    let trace = trace(EXAMPLE, Inclusive);
    let labels = |axis: Axis, zoom| {
        Vec::from_iter(ticks(&axis, &trace.legend.scale, 0..axis.length(), zoom).into_iter().map(|tick| tick.label))
    };
    assert_eq!(labels(Axis::linear(trace.span()), 15.0), ["0", "2", "4", "6"]);
    assert_eq!(labels(Axis::equal_steps(trace.span(), [&*trace]), 100.0), ["0–1", "2–5", "6"]);
}

fn legend<S: Into<String>>(names: impl IntoIterator<Item = S>) -> Legend {
    let frames = names.into_iter().map(|name| Frame { name: name.into(), ..Frame::default() }).collect();
    Legend { frames, ..Legend::default() }
}

/// Each with its file after a bar.
fn labels(legend: &Legend) -> Vec<String> {
    let label = |(label, file): (String, Option<String>)| [label].into_iter().chain(file).join(" | ");
    (0..legend.frames.len() as u32).map(|function| label(legend.label_and_file(function))).collect()
}

#[test]
fn a_label_is_the_telling_part_of_a_name() {
    for (name, label) in [
        (
            "SequenceMatcher.find_longest_match (/usr/lib/python3.11/difflib.py:305)",
            "SequenceMatcher.find_longest_match | difflib.py",
        ),
        ("work (app.py:12)", "work | app.py"),
        ("work (app.py)", "work | app.py"),
        (r"<module> (C:\Program Files (x86)\a.py:1)", "<module> | a.py"),
        ("_load (<frozen importlib._bootstrap>:1165)", "_load | <frozen importlib._bootstrap>"),
        ("retry (attempt:3)", "retry (attempt:3)"),
        ("fib(3)", "fib(3)"),
        ("std::vector<int, std::allocator<int> >::push_back(int const&) const", "std::vector<…>::push_back(…) const"),
        ("geometry::operator<<(std::ostream&, geometry::Point<double> const&)", "geometry::operator<<(…)"),
        ("<alloc::vec::Vec<T,A> as core::ops::drop::Drop>::drop::h0123456789abcdef", "alloc::vec::Vec<…>::drop"),
        (
            "org.example.shop.orders.rendering.html.OrderTemplate.formatMoney",
            "…orders.rendering.html.OrderTemplate.formatMoney",
        ),
        (
            "SELECT id, name, price FROM products WHERE price > 100 ORDER BY name",
            "SELECT id, name, price FROM products WHERE pric…",
        ),
    ] {
        assert_eq!(labels(&legend([name])), [label]);
    }
}

#[test]
fn a_label_says_only_as_much_more_as_tells_it_apart() {
    let overload = |argument| format!("shop::Cart::add({argument}, std::allocator<shop::Item> const&)");
    for (names, expected) in [
        (["f (a/x.py:1)", "f (a/y.py:1)"].map(String::from), ["f | x.py", "f | y.py"]),
        (["f (a/x.py:1)", "f (a/x.py:9)"].map(String::from), ["f | x.py:1", "f | x.py:9"]),
        (["f (/a/x.py:1)", "f (/b/x.py:1)"].map(String::from), ["f | a/x.py:1", "f | b/x.py:1"]),
        (["int", "double"].map(overload), ["shop::Cart::add(int, std…)", "shop::Cart::add(double, …)"]),
        (
            ["shop::Book", "shop::Boot"].map(overload),
            ["shop::Cart::add(shop::Bo…) #1", "shop::Cart::add(shop::Bo…) #2"],
        ),
    ] {
        assert_eq!(labels(&legend(names)), expected);
    }
}

#[test]
fn labels_stay_short_and_distinct_whatever_the_names() {
    let long = |at: u32| format!("{at}::{}::run{}", "x".repeat(60), "(<".repeat(at as usize % 3));
    let names = (0..3000).map(long).chain(["f", "f", "f #1", "f #2", "\u{1}", "\u{2}", ""].map(String::from));
    let labels = labels(&legend(names));
    assert!(labels.iter().all_unique() && labels.iter().all(|label| label.chars().count() <= 54));
}

#[test]
fn among_very_many_functions_a_label_needs_no_look_at_the_others() {
    let legend = legend((0..60_000).map(|at| if at == 0 { "main".into() } else { format!("f (/{at}/a/x.py:1)") }));
    assert_eq!([legend.label(0), legend.label(7)], ["main", "f #8"]);
    assert!(legend.label_details.get().is_none());
}

#[test]
fn a_search_and_the_full_name_have_what_a_label_drops() {
    let mut legend = legend(["work (/srv/app.py:12)", "main"]);
    (legend.frames[1].file, legend.frames[1].line) = (Some("src/main.rs".into()), Some(3));
    assert_eq!(labels(&legend), ["work | app.py", "main | main.rs"]);
    assert_eq!((legend.matching("SRV"), &*legend.full_name(1)), (vec![true, false], "main (src/main.rs:3)"));
}

#[test]
fn cprofile_s_built_ins_are_named_as_python_writes_them() {
    let names =
        ["{built-in method builtins.len}", "{built-in method time.sleep}", "{method 'sort' of 'list' objects}", "{x}"];
    assert_eq!(names.map(|name| super::abridge::abridge(name, false)), ["len", "time.sleep", "list.sort", "{x}"]);
}
