//! Each query against a twin that looks at every tick.

use super::axis::{Axis, X};
use super::calls::{self, Direction};
use super::merge::merge;
use super::order::{SortBy, order};
use super::places::Places;
use super::range::totals;
use super::relatives::{Relative, relatives};
use super::search::Search;
use super::window::{FEW, State, bucket_width, sample, window};
use crate::Ends::{Inclusive, Instant};
use crate::model::event::Place;
use crate::model::trace::Trace;
use crate::testing::model::{FUNCTIONS, Model, models, seeded};
use crate::testing::{trace, trace_of};
use proptest::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;

/// A model that starts at 0, so that its times are the trace's and the axis's, and a range within it.
fn with_range() -> impl Strategy<Value = (Model, Range<i64>)> {
    (models(0, 0), 0..1000_i64, 0..1000_i64).prop_map(|(mut model, a, b)| {
        let Range { start, end } = model.span();
        model.edges.iter_mut().for_each(|edge| edge.time -= start);
        model.calls.iter_mut().for_each(|call| call.time = call.time.start - start..call.time.end - start);
        let [a, b] = [a, b].map(|at| at % (end - start + 1));
        (model, a.min(b)..a.max(b) + 1)
    })
}

/// The call and the state that the slow query shows on a row at a position. Specks aside.
fn shown(model: &Model, row: u32, x: X, bucket: X) -> Option<(Option<usize>, State)> {
    let first = x / bucket * bucket;
    let is_busy = model.edges.iter().filter(|edge| (first..first + bucket).contains(&edge.time)).count() > FEW as usize;
    let moment = if is_busy { sample(first, bucket).min(model.span().end - 1) } else { x };
    let stack: Vec<usize> =
        model.calls.iter().filter(|call| call.time.contains(&moment)).map(|call| call.start).collect();
    match row as usize {
        0 => Some((stack.last().copied(), if stack.is_empty() { State::Idle } else { State::Running })),
        row => Some((Some(*stack.get(row - 1)?), if row == stack.len() { State::Running } else { State::Waiting })),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_window_equals_the_slow_query((model, viewport) in with_range(), power in 0..7) {
        let (trace, bucket) = (trace_of(&model, Instant), 1_i64 << power);
        let pieces = window(&trace, &Axis::linear(trace.span()), 0, 0..99, viewport.clone(), bucket);
        for row in 0..=trace.tracks[0].depth {
            for x in viewport.start..viewport.end.min(model.span().end) {
                let here = pieces.iter().filter(|piece| piece.row == row && piece.x.contains(&x));
                let drawn: Vec<_> = here
                    .filter(|piece| piece.state != State::Speck)
                    .map(|piece| ((piece.state != State::Idle).then_some(piece.call as usize), piece.state))
                    .collect();
                prop_assert_eq!(drawn, Vec::from_iter(shown(&model, row, x, bucket)), "row {} at {}", row, x);
            }
        }
        // No row is blank in a bucket in which one of its calls starts.
        for call in model.calls.iter().filter(|call| viewport.contains(&call.time.start)) {
            let first = call.time.start / bucket * bucket;
            let touches = |x: &Range<X>| x.start < first + bucket && x.end >= first;
            prop_assert!(pieces.iter().any(|piece| piece.row as usize == call.stack.len() && touches(&piece.x)));
        }
    }

    #[test]
    fn range_totals_equal_a_count((model, range) in with_range()) {
        let totals = totals(&trace_of(&model, Instant), Some(&range));
        prop_assert_eq!(Vec::from_iter(totals.figures.iter().map(|one| one.exclusive)), model.exclusive(range.clone()));
        prop_assert_eq!(Vec::from_iter(totals.figures.iter().map(|one| one.total)), model.total(range.clone()));
        prop_assert_eq!(totals.idle, model.count(range.start..range.end.min(model.span().end), <[usize]>::is_empty));
    }

    #[test]
    fn the_merged_view_has_each_stack_once_with_its_time((model, range) in with_range()) {
        let merged = merge(&trace_of(&model, Instant), &range);
        let mut times = BTreeMap::new();
        for call in (0..merged.events.len()).filter(|&event| !merged.events.is_end(event)) {
            let mut stack: Vec<usize> =
                merged.stack(Some(call)).map(|call| merged.events.function(call) as usize).collect();
            stack.reverse();
            prop_assert!(times.insert(stack, calls::exclusive(&merged, call)).is_none());
            prop_assert!(Vec::from_iter(merged.callees(call).map(|callee| -merged.length(callee))).is_sorted());
        }
        times.retain(|_, time| *time > 0);
        let mut counted = BTreeMap::new();
        for stack in range.map(|tick| model.stack_at(tick)).filter(|stack| !stack.is_empty()) {
            *counted.entry(stack).or_insert(0) += 1;
        }
        prop_assert_eq!(times, counted);
    }

    #[test]
    fn relatives_equal_a_count((model, range) in with_range(), function in 0..FUNCTIONS) {
        let found = relatives(&trace_of(&model, Instant), function as u32, &range);
        for other in 0..FUNCTIONS {
            let listed = |list: &[Relative]| {
                list.iter().find(|one| one.function == Some(other as u32)).map_or(0, |one| one.time)
            };
            let counted =
                |pair: [usize; 2]| model.count(range.clone(), |stack| stack.windows(2).any(|two| two == pair));
            let calls_outermost = |stack: &[usize]| {
                stack.iter().position(|&one| one == function).is_some_and(|at| stack[..at].last() == Some(&other))
            };
            prop_assert_eq!(listed(&found.callers), model.count(range.clone(), calls_outermost));
            prop_assert_eq!(listed(&found.callees), counted([function, other]));
        }
        prop_assert_eq!(found.callers.iter().map(|one| one.time).sum::<i64>(), model.total(range.clone())[function]);
        let own = model.calls.iter().filter(|call| call.function == function);
        let mut lengths: Vec<i64> =
            own.map(|call| call.time.end.min(range.end) - call.time.start.max(range.start)).collect();
        lengths.sort_by_key(|length| -length);
        let longest = found.longest.iter().map(|&(length, _)| length);
        prop_assert!(longest.filter(|&length| length > 0).eq(lengths.into_iter().filter(|&length| length > 0).take(5)));
    }

    #[test]
    fn a_search_visits_the_wanted_calls_in_turn_either_way((model, range) in with_range(), wanted: [bool; FUNCTIONS]) {
        let trace = trace_of(&model, Instant);
        let has_time = |time: &Range<i64>| time.start < range.end && (time.end > range.start || time.start == range.start);
        let forwards: Vec<u32> =
            model.calls.iter().filter(|call| wanted[call.function] && has_time(&call.time)).map(|call| call.start as u32).collect();
        let backwards: Vec<u32> = forwards.iter().rev().copied().collect();
        for (is_forwards, expected) in [(true, forwards), (false, backwards)] {
            let find = |from| Search::new(&trace, &wanted).next(Some(range.clone()), from, is_forwards);
            let found = std::iter::successors(find(None), |&call| find(Some(call)));
            let twice_round = 2 * model.calls.len();
            prop_assert!(found.take(twice_round).eq(expected.into_iter().cycle().take(twice_round)));
        }
    }

    #[test]
    fn each_call_is_found_from_its_lines_and_its_neighbours((model, _) in with_range()) {
        let trace = trace_of(&model, Instant);
        for (at, call) in model.calls.iter().enumerate() {
            // `n` has the first line.
            let place = Place { line: call.end as u32 + 2, column: 1 };
            let marks = Places::of(&trace).marks(&trace, place..Place { line: place.line + 1, ..place });
            prop_assert_eq!(marks[0].call as usize, call.start);
            let walk = |direction| calls::walk(&trace, call.start as u32, direction).map(|call| call as usize);
            let later = model.calls[at + 1..].iter().find(|other| other.stack.len() == call.stack.len());
            let caller = model.calls[..at].iter().rfind(|other| other.stack.len() < call.stack.len());
            let earlier = model.calls[..at].iter().rfind(|other| other.stack.len() == call.stack.len());
            let callee = model.calls.get(at + 1).filter(|next| next.stack.len() > call.stack.len());
            prop_assert_eq!(walk(Direction::Earlier), earlier.map(|call| call.start));
            prop_assert_eq!(walk(Direction::Callee), callee.map(|call| call.start));
            prop_assert_eq!(walk(Direction::Later), later.map(|call| call.start));
            prop_assert_eq!(walk(Direction::Caller), caller.map(|call| call.start));
        }
    }
}

#[test]
fn a_function_that_owns_most_in_tiny_pieces_gets_as_much_of_the_pixels() {
    // Function 0 has 128 ticks of every 160 in 16 pieces, and function 1 has the longest piece.
    let period = |start: i64| {
        let pieces: String =
            (0..16).map(|at| format!("0:start:{}\n0:end:{}\n", start + at * 8, start + at * 8 + 7)).collect();
        format!("{pieces}1:start:{}\n1:end:{}\n", start + 128, start + 159)
    };
    let trace = trace(&(0..3200).map(|at| period(at * 160)).collect::<String>(), Inclusive);
    let axis = Axis::linear(trace.span());
    let pieces = window(&trace, &axis, 0, 0..0, 0..axis.length(), bucket_width(axis.length() as f64 / 1000.0));
    let owned: X = pieces.iter().filter(|piece| piece.function == 0).map(|piece| piece.x.end - piece.x.start).sum();
    assert!(pieces.len() <= 1000 && (76..=84).contains(&(100 * owned / axis.length())), "{owned}");
}

#[test]
fn one_tick_in_a_billion_is_drawn_and_equal_steps_widen_it() {
    let trace = trace("0:start:0 1:start:500000000 1:end:500000000 0:end:1000000000", Inclusive);
    let pieces = window(&trace, &Axis::linear(trace.span()), 0, 1..2, 0..1_000_000_001, bucket_width(1e6));
    assert!(pieces.iter().any(|piece| piece.row == 2 && piece.x == (500_000_000..500_000_001)));
    let steps = Axis::equal_steps(trace.span(), [&*trace]);
    assert_eq!((steps.x(500_000_000), steps.x(500_000_001), steps.length()), (1, 2, 3));
}

/// The second track begins before the first one ends, and ends after it.
fn two_tracks() -> std::sync::Arc<Trace> {
    trace("name,start,end,thread\nb,0,50,one\nA,10,20,one\nc,5,15,two\nc,20,70,two\n", Instant)
}

#[test]
fn equal_steps_are_in_time_order_across_tracks() {
    let trace = two_tracks();
    let axis = Axis::equal_steps(trace.span(), [&*trace]);
    assert_eq!(Vec::from_iter((0..=axis.length()).map(|x| axis.time(x))), [0, 5, 10, 15, 20, 50, 70]);
    assert!(axis.time(axis.length() + 1) > 70);
}

#[test]
fn a_walk_leads_from_track_to_track() {
    let trace = two_tracks();
    let walk = |call, direction| calls::walk(&trace, call, direction);
    assert_eq!([walk(1, Direction::Callee), walk(6, Direction::Callee)], [Some(4), None]);
    assert_eq!([walk(6, Direction::Caller), walk(0, Direction::Caller)], [Some(0), None]);
}

#[test]
fn figures_sort_from_the_largest_down_and_names_in_any_case() {
    let trace = trace("b:start:0 C:start:1 C:end:8 a:start:8 a:end:9 a:start:9 a:end:11 b:end:11", Instant);
    let names = |by| {
        let functions = order(&trace.legend, &totals(&trace, None), by);
        String::from_iter(functions.into_iter().map(|function| trace.legend.label(function)))
    };
    assert_eq!(
        [SortBy::Name, SortBy::Exclusive, SortBy::Total, SortBy::Calls].map(names),
        ["abC", "Cab", "bCa", "abC"]
    );
}

#[test]
fn ids_sort_as_numbers() {
    let trace = trace("10:start:0 10:end:1", Instant);
    assert!(order(&trace.legend, &totals(&trace, None), SortBy::Name).into_iter().eq(0..=10));
}

#[test]
fn a_range_counts_only_what_each_track_has_of_it() {
    let totals = totals(&two_tracks(), Some(&(12..60)));
    assert_eq!(Vec::from_iter(totals.figures.iter().map(|one| one.exclusive)), [30, 8, 43]);
    assert_eq!((totals.running, totals.idle, totals.exclusive_of(&[true, false, true])), (81, 5, 73));
}

#[test]
fn relatives_count_their_calls_and_come_longest_first() {
    let trace = trace("0:start:0 1:start:1 1:end:2 2:start:2 2:end:7 1:start:7 1:end:9 0:end:9", Instant);
    let callees = relatives(&trace, 0, &trace.span()).callees;
    assert_eq!(
        Vec::from_iter(callees.iter().map(|one| (one.function, one.time, one.calls))),
        [(Some(2), 5, 1), (Some(1), 3, 2)]
    );
}

#[test]
fn lines_find_their_events_throughout_a_long_log() {
    let trace = trace(&String::from_iter((0..2000).map(|at| format!("0:start:{at}\n0:end:{at}\n"))), Inclusive);
    let (places, place) = (Places::of(&trace), |event| Place { line: event + 1, column: 1 });
    for events in [0..1, 1023..1025, 2048..3073, 3999..4000] {
        let marks = places.marks(&trace, place(events.start)..place(events.end));
        assert!(marks.iter().map(|mark| mark.event).eq(events));
    }
}

#[test]
fn a_bucket_is_the_narrowest_power_of_two_that_fills_a_pixel() {
    assert_eq!([0.01, 1.0, 1.1, 4.0, 4.5, 1e6].map(bucket_width), [1, 1, 2, 4, 8, 1 << 20]);
}
