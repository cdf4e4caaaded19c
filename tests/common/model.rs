//! Random valid logs, and what they mean when counted one tick at a time. The crate's own tests share this file.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::ops::Range;

pub const FUNCTIONS: usize = 4;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(636), failure_persistence: None, ..ProptestConfig::default() }
}

/// A start or an end, at the edge between two ticks.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub function: usize,
    pub is_end: bool,
    pub time: i64,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub function: usize,
    pub time: Range<i64>,
    /// The indexes of its two edges.
    pub start: usize,
    pub end: usize,
    /// The functions on the stack, outermost first and its own last.
    pub stack: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub edges: Vec<Edge>,
    /// In the order of their starts.
    pub calls: Vec<Call>,
}

/// Logs in which a call lasts at least `shortest` ticks, and any two edges are at least `closest` apart.
pub fn models(shortest: i64, closest: i64) -> impl Strategy<Value = Model> {
    let gap = prop_oneof![4 => 0..3_i64, 1 => 0..40_i64];
    prop::collection::vec((any::<bool>(), 0..FUNCTIONS, gap), 1..40).prop_map(move |moves| {
        let (mut model, mut open, mut now) = (Model::default(), Vec::<usize>::new(), 0);
        let mut moves = moves.into_iter();
        while let Some((closes, function, gap)) = moves.next().or(open.last().map(|_| (true, 0, 1))) {
            now += gap.max(closest);
            if let Some(call) = open.pop_if(|_| closes).map(|at| &mut model.calls[at]) {
                now = now.max(call.time.start + shortest);
                (call.time.end, call.end) = (now, model.edges.len());
                model.edges.push(Edge { function: call.function, is_end: true, time: now });
            } else {
                let stack = open.iter().map(|&at| model.calls[at].function).chain([function]).collect();
                open.push(model.calls.len());
                model.calls.push(Call { function, time: now..now, start: model.edges.len(), end: 0, stack });
                model.edges.push(Edge { function, is_end: false, time: now });
            }
        }
        model
    })
}

impl Model {
    /// The events as text. `tick` is 1 for inclusive ends and 0 for instants.
    pub fn logs(&self, tick: i64) -> Vec<String> {
        let log = |edge: &Edge| match edge.is_end {
            true => format!("{}:end:{}", edge.function, edge.time - tick),
            false => format!("{}:start:{}", edge.function, edge.time),
        };
        self.edges.iter().map(log).collect()
    }

    pub fn span(&self) -> Range<i64> {
        self.edges[0].time..self.edges[self.edges.len() - 1].time
    }

    /// The functions on the stack during a tick, outermost first.
    pub fn stack_at(&self, tick: i64) -> Vec<usize> {
        self.calls.iter().filter(|call| call.time.contains(&tick)).map(|call| call.function).collect()
    }

    /// How many of these ticks have a stack that passes a test.
    pub fn count(&self, ticks: Range<i64>, test: impl Fn(&[usize]) -> bool) -> i64 {
        ticks.filter(|&tick| test(&self.stack_at(tick))).count() as i64
    }

    pub fn exclusive(&self, ticks: Range<i64>) -> Vec<i64> {
        (0..FUNCTIONS).map(|function| self.count(ticks.clone(), |stack| stack.last() == Some(&function))).collect()
    }

    pub fn total(&self, ticks: Range<i64>) -> Vec<i64> {
        (0..FUNCTIONS).map(|function| self.count(ticks.clone(), |stack| stack.contains(&function))).collect()
    }
}
