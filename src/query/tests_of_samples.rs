//! A sampled profile against its twin, in which each change of stack is written out as ends and starts.

use super::axis::Axis;
use super::calls::{Direction, walk};
use super::merge::merge;
use super::range::{clip, totals};
use super::relatives::relatives;
use super::rewrite::rewrite;
use super::search::Search;
use super::window::window;
use crate::Ends::Instant;
use crate::model::trace::Trace;
use crate::testing::model::seeded;
use crate::testing::trace;
use proptest::prelude::*;

/// A sample keeps some functions of the one before, adds some, and has a weight.
type Change = (usize, Vec<usize>, i64);

fn files() -> impl Strategy<Value = [String; 2]> {
    let change = (0..12_usize, prop::collection::vec(0..4_usize, 0..6), 1..9_i64);
    prop::collection::vec(prop::collection::vec(change, 0..60), 1..3).prop_map(|tracks| {
        let (sampled, evented): (Vec<_>, Vec<_>) = tracks.iter().map(|changes| profiles(changes)).unzip();
        let frames = r#""shared":{"frames":[{"name":"a"},{"name":"b"},{"name":"c"},{"name":"d"}]}"#;
        [sampled, evented].map(|all| format!(r#"{{{frames},"profiles":[{}]}}"#, all.join(",")))
    })
}

/// One track in speedscope's two forms. It begins with all functions, so that both number them alike.
fn profiles(changes: &[Change]) -> (String, String) {
    let (mut stack, mut now, mut samples, mut events) = (Vec::new(), 0, Vec::new(), Vec::new());
    let all = [&[(0, vec![0, 1, 2, 3], 1)], changes, &[(0, Vec::new(), 0)]].concat();
    for (kept, added, weight) in &all {
        let next = [&stack[..stack.len().min(*kept)], added].concat();
        let shared = stack.iter().zip(&next).take_while(|(a, b)| a == b).count();
        let event = |kind, frame| format!(r#"{{"type":"{kind}","frame":{frame},"at":{now}}}"#);
        events.extend(stack[shared..].iter().rev().map(|&frame| event('C', frame)));
        events.extend(next[shared..].iter().map(|&frame| event('O', frame)));
        samples.push(next.clone());
        (stack, now) = (next, now + weight);
    }
    let weights = Vec::from_iter(all.iter().map(|change| change.2));
    (format!(r#"{{"samples":{samples:?},"weights":{weights:?}}}"#), format!(r#"{{"events":[{}]}}"#, events.join(",")))
}

/// Each event's time, action and link.
fn events(trace: &Trace) -> Vec<String> {
    let link = |at| if trace.events.is_end(at) { trace.events.top(at) } else { Some(trace.events.end_of(at)) };
    let line = |at| format!("{} {:?} {:?}", trace.events.time(at), trace.events.get(at).action, link(at));
    let tracks = trace.tracks.iter().map(|one| format!("{:?}", (&one.events, one.start, one.end, one.idle, one.depth)));
    (0..trace.events.len()).map(line).chain(tracks).collect()
}

macro_rules! assert_alike {
    ($twins:ident, |$trace:ident| $answer:expr) => {
        let [sampled, evented] = $twins.each_ref().map(|$trace| $answer);
        prop_assert_eq!(sampled, evented);
    };
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn samples_stand_for_the_same_events(files in files()) {
        let twins = files.map(|file| trace(&file, Instant));
        prop_assert!(twins[0].events.samples().is_some() && twins[1].events.samples().is_none());
        assert_alike!(twins, |trace| events(trace));
        assert_alike!(twins, |trace| {
            let mut stretches = Vec::new();
            trace.timeline(&mut |stretch| stretches.push((stretch.track, stretch.time, stretch.running)));
            stretches
        });
        assert_alike!(twins, |trace| Axis::equal_steps(trace.span(), [&**trace]).length());
        for direction in [Direction::Earlier, Direction::Later, Direction::Caller, Direction::Callee] {
            assert_alike!(twins, |trace| {
                Vec::from_iter((0..trace.events.len()).map(|at| walk(trace, trace.call_of(at), direction)))
            });
        }
    }

    #[test]
    fn a_range_of_samples_gives_the_same_answers(
        files in files(), start in 0..100_i64, length in 1..200_i64, power in 0..6, wanted: [bool; 4],
    ) {
        let (twins, range) = (files.map(|file| trace(&file, Instant)), start..start + length);
        let sums = |trace: &Trace, range| {
            let totals = totals(trace, range);
            (Vec::from_iter(totals.figures.iter().map(|one| (one.exclusive, one.total, one.calls > 0))), totals.idle)
        };
        assert_alike!(twins, |trace| (sums(trace, None), sums(trace, Some(&range))));
        assert_alike!(twins, |trace| events(&merge(trace, &range)));
        assert_alike!(twins, |trace| events(&clip(trace, &range)));
        assert_alike!(twins, |trace| {
            let found = relatives(trace, 1, &range);
            [found.callers, found.callees].map(|list| Vec::from_iter(list.iter().map(|one| (one.function, one.time))))
        });
        assert_alike!(twins, |trace| {
            window(trace, &Axis::linear(trace.span()), trace.tracks.len() - 1, 0..99, range.clone(), 1_i64 << power)
        });
        assert_alike!(twins, |trace| {
            let shown = |function: u32| wanted[function as usize].then_some(function);
            events(&rewrite(trace, &trace.legend, &shown, &|time| 10 * time + 3))
        });
        for forwards in [true, false] {
            assert_alike!(twins, |trace| {
                let next = |from| Search::new(trace, &wanted).next(Some(range.clone()), from, forwards);
                Vec::from_iter(std::iter::successors(next(None), |&call| next(Some(call))).take(50))
            });
        }
    }
}
