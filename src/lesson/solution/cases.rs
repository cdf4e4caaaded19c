//! The logs that a solution is tested on. All keep to the exercise's rules: no two starts share a tick, nor do two
//! ends, and n is at most 100, a log at most 500 events, and a timestamp at most 10^9.

use crate::analyzer::trace_of;
use crate::lesson::random::Random;
use crate::model::sort::sort_by_key;
use crate::model::trace::Trace;
use itertools::{Itertools, repeat_n};
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub struct Case {
    pub n: u32,
    /// For each event, whether it is a start.
    nesting: Vec<bool>,
    /// For each call, in the order of the starts.
    ids: Vec<u32>,
    /// For each event, how much later it is than it has to be.
    delays: Vec<u32>,
}

impl Case {
    fn new(nesting: Vec<bool>, ids: Vec<u32>, delays: Vec<u32>) -> Self {
        Self { n: ids.iter().max().map_or(1, |id| id + 1), nesting, ids, delays }
    }

    /// For each event, the number of its call.
    fn calls(&self) -> Vec<usize> {
        let (mut stack, mut numbers) = (Vec::new(), 0..);
        let mut call = |&is_start: &bool| match is_start {
            true => numbers.next().inspect(|&call| stack.push(call)),
            false => stack.pop(),
        };
        self.nesting.iter().filter_map(&mut call).collect()
    }

    fn times(&self) -> Vec<u32> {
        let mut time = 0;
        let later = |(at, delay): (usize, &u32)| {
            time += delay + least_gap(&self.nesting, at);
            time
        };
        self.delays.iter().enumerate().map(later).collect()
    }

    pub fn logs(&self) -> Vec<String> {
        let event = |((call, time), &is_start): ((usize, u32), &bool)| {
            format!("{}:{}:{time}", self.ids[call], if is_start { "start" } else { "end" })
        };
        self.calls().into_iter().zip(self.times()).zip(&self.nesting).map(event).collect()
    }

    pub fn text(&self) -> String {
        format!("n = {}\n{}", self.n, self.logs().join("\n"))
    }

    pub fn trace(&self) -> Arc<Trace> {
        trace_of(&self.text())
    }

    /// The cases that are a little smaller or simpler, the boldest first.
    pub fn smaller(&self) -> Vec<Self> {
        let (calls, count, times) = (self.calls(), self.ids.len(), self.times());
        // The events that are left keep their times, on which the failure may depend.
        let without = |dropped: std::ops::Range<usize>| {
            let events = (0..calls.len()).filter(|&at| !dropped.contains(&calls[at]));
            let (nesting, times): (Vec<bool>, Vec<u32>) = events.map(|at| (self.nesting[at], times[at])).unzip();
            let gap = |at: usize| times[at] - at.checked_sub(1).map_or(0, |before| times[before]);
            Self {
                n: self.n,
                ids: (0..count).filter(|call| !dropped.contains(call)).map(|call| self.ids[call]).collect(),
                delays: (0..times.len()).map(|at| gap(at).saturating_sub(least_gap(&nesting, at))).collect(),
                nesting,
            }
        };
        let cuts = [0..count / 2, count / 2..count].into_iter().chain((0..count).map(|call| call..call + 1));
        let mut smaller: Vec<Self> = cuts.map(without).filter(|case| !case.ids.is_empty()).collect();
        let lower = |number: u32| [0, number / 2, if number < 100 { number.saturating_sub(1) } else { 0 }];
        let least_n = self.ids.iter().max().map_or(1, |id| id + 1);
        smaller.extend([least_n, least_n.max(self.n - 1)].map(|n| Self { n, ..self.clone() }));
        // Two functions are never made one, which would be harder to follow.
        let free = |id: u32| (0..id).filter(|new| !self.ids.contains(new)).map(move |new| (id, new));
        let firsts = (0..self.ids.len()).filter(|&at| !self.ids[..at].contains(&self.ids[at]));
        for (old, new) in firsts.flat_map(|at| free(self.ids[at])) {
            let ids = self.ids.iter().map(|&id| if id == old { new } else { id }).collect();
            smaller.push(Self { ids, ..self.clone() });
        }
        smaller.push(Self { delays: vec![0; calls.len()], ..self.clone() });
        for (at, delay) in (0..calls.len()).flat_map(|at| lower(self.delays[at]).map(|delay| (at, delay))) {
            let mut case = self.clone();
            case.delays[at] = delay;
            smaller.push(case);
        }
        // An event comes earlier, and those after it stay.
        for at in 1..calls.len() {
            let mut case = self.clone();
            case.delays[at] += std::mem::take(&mut case.delays[at - 1]);
            smaller.push(case);
        }
        smaller.into_iter().filter(|case| case != self).dedup().collect()
    }
}

/// Only an end may be on the tick of the start before it.
fn least_gap(nesting: &[bool], at: usize) -> u32 {
    u32::from(at > 0 && (nesting[at] || !nesting[at - 1]))
}

fn sequences(length: usize, values: u32) -> impl Iterator<Item = Vec<u32>> + Clone {
    repeat_n(0..values, length).multi_cartesian_product()
}

/// Every way for so many calls to nest.
fn nestings(calls: usize) -> impl Iterator<Item = Vec<bool>> {
    let deeper = |depth: u32, &is_start: &bool| if is_start { Some(depth + 1) } else { depth.checked_sub(1) };
    let all = sequences(2 * calls, 2).map(|bits| bits.iter().map(|&bit| bit == 0).collect_vec());
    all.filter(move |nesting| nesting.iter().try_fold(0, deeper) == Some(0))
}

/// The smallest first. Up to three calls: every nesting, with every choice of ids, and each event on time or one tick
/// late. With four: all events on time, or all late.
pub fn small() -> Vec<Case> {
    let mut cases = Vec::new();
    for calls in 1..=4 {
        let has_no_gap = |ids: &Vec<u32>| ids.iter().all(|&id| id == 0 || ids.contains(&(id - 1)));
        let appears_in_order = |ids: &Vec<u32>| (0..calls).all(|at| ids[at] == 0 || ids[..at].contains(&(ids[at] - 1)));
        let ids = sequences(calls, calls as u32).filter(|ids| has_no_gap(ids) && (calls < 4 || appears_in_order(ids)));
        let delays = sequences(2 * calls, 2).filter(|delays| calls < 4 || delays.iter().all_equal());
        let all = nestings(calls).cartesian_product(ids.collect_vec()).cartesian_product(delays.collect_vec());
        cases.extend(all.map(|((nesting, ids), delays)| Case::new(nesting, ids, delays)));
    }
    // Of logs that are equally short, one with a function for each call is the easiest to follow.
    sort_by_key(&mut cases, |case| (case.ids.len(), case.delays.iter().sum::<u32>(), u32::MAX - case.n));
    cases
}

/// From one call to 250.
pub fn large() -> Vec<Case> {
    let mut random = Random(636);
    let case = |at: u32| {
        let (n, longest) = (1 + random.below([3, 100][at as usize % 2]), [4, 100, 1_900_000][at as usize % 3]);
        random_case(&mut random, 1 + 249 * at * at / (99 * 99), n, longest)
    };
    (0..100).map(case).collect()
}

/// Few enough to be copied around: all of up to two calls, each nesting of three, and some with large numbers.
pub fn portable() -> Vec<Case> {
    let is_plain = |case: &Case| case.ids.is_sorted() && case.delays.iter().all_equal();
    let mut cases = small();
    cases.retain(|case| case.ids.len() < 3 || case.ids.len() == 3 && is_plain(case));
    cases.extend(large().into_iter().take(16).chain([large().swap_remove(49)]));
    sort_by_key(&mut cases, |case| case.ids.len());
    cases
}

/// No two known mistakes give the same arrays for all of these.
pub fn probes() -> Vec<Case> {
    let mut random = Random(1);
    (0..20).map(|_| random_case(&mut random, 8, 5, 4)).collect()
}

fn random_case(random: &mut Random, calls: u32, n: u32, longest_delay: u32) -> Case {
    let (mut nesting, mut left, mut depth) = (Vec::new(), calls, 0);
    while left + depth > 0 {
        let is_start = left > 0 && (depth == 0 || random.below(2) == 0);
        (left, depth) = if is_start { (left - 1, depth + 1) } else { (left, depth - 1) };
        nesting.push(is_start);
    }
    let ids = (0..calls).map(|_| random.below(n)).collect();
    Case { n, ids, delays: nesting.iter().map(|_| random.below(longest_delay)).collect(), nesting }
}
