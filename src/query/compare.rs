//! Two runs, given the same functions and the same scale. After that every other query serves for both.

use super::range::{Totals, totals};
use super::rewrite::rewrite;
use crate::model::event::FunctionId;
use crate::model::frame::Frame;
use crate::model::limits;
use crate::model::time::{Scale, Time};
use crate::model::trace::{Legend, Trace};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use std::sync::Arc;

/// A run, and maybe an earlier one with the same functions.
pub struct Runs {
    pub now: Arc<Trace>,
    pub before: Option<Arc<Trace>>,
}

impl Runs {
    /// The earlier first.
    pub fn each(&self) -> impl Iterator<Item = &Trace> {
        self.before.iter().chain([&self.now]).map(|trace| &**trace)
    }

    pub fn span(&self) -> Range<Time> {
        let spans = self.each().filter(|trace| !trace.tracks.is_empty()).map(Trace::span);
        spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0)
    }

    pub fn totals(&self, range: Option<&Range<Time>>) -> Totals {
        Totals { before: self.before.as_ref().map(|before| totals(before, range).into()), ..totals(&self.now, range) }
    }
}

/// Which function of one run is which of the other.
pub struct Pairing {
    /// Those of the later run, and then those that have vanished.
    pub legend: Legend,
    /// The function in that legend for each of a run's own.
    now: Vec<FunctionId>,
    before: Vec<FunctionId>,
}

impl Pairing {
    pub fn new(now: &Legend, before: &Legend) -> Self {
        let (mut frames, mut known) = (Vec::<Frame>::new(), FxHashMap::default());
        let [now_ids, before_ids] = [now, before].map(|legend| {
            let mut seen = FxHashSet::default();
            let ids = legend.frames.iter().map(|frame| {
                let id = *known.entry(frame.identity()).or_insert(frames.len());
                if id == frames.len() {
                    frames.push(frame.clone());
                }
                // Namesakes in one file become one function, which is at no one line.
                if !seen.insert(id) {
                    frames[id] = frames[id].without_line();
                }
                id as FunctionId
            });
            ids.collect()
        });
        let (has_ids, aliases) = (now.has_ids && before.has_ids, now.aliases.clone());
        let legend = Legend { scale: now.scale, frames, has_ids, aliases, ..Legend::default() };
        Self { legend, now: now_ids, before: before_ids }
    }

    /// Each function's exclusive time in both runs together.
    pub fn exclusive(&self, now: &Trace, before: &Trace) -> Vec<Time> {
        let mut sums = vec![0; self.legend.frames.len()];
        for (&function, figures) in self.now.iter().zip(&now.figures).chain(self.before.iter().zip(&before.figures)) {
            sums[function as usize] += figures.exclusive;
        }
        sums
    }

    /// Each trace has the functions of its own run.
    pub fn runs(&self, now: &Trace, before: &Trace) -> Runs {
        let paired = |trace: &Trace, ids: &[FunctionId]| {
            let legend = Legend { is_sampled: trace.legend.is_sampled, ..self.legend.clone() };
            Arc::new(rewrite(trace, &legend, |function| Some(ids[function as usize]), |time| time))
        };
        Runs { now: paired(now, &self.now), before: Some(paired(before, &self.before)) }
    }
}

/// The trace with at least these decimals, and moved to begin at `start`. `None` if its times would pass the limit.
pub fn aligned(trace: &Arc<Trace>, decimals: u32, start: Option<Time>) -> Option<Arc<Trace>> {
    let (scale, span) = (trace.legend.scale, trace.span());
    let factor = 10_i64.pow(decimals.saturating_sub(scale.decimals));
    let running: Time = trace.figures.iter().map(|figures| figures.exclusive).sum();
    let largest = [running, span.start, span.end, scale.since_origin].map(Time::abs).into_iter().max()?;
    largest.checked_mul(factor).filter(|&largest| factor == 1 || largest < limits::SPAN)?;
    let shift = start.map_or(0, |start| start - span.start * factor);
    if (factor, shift) == (1, 0) {
        return Some(trace.clone());
    }
    let [tick, since_origin, shown] = [scale.tick, scale.since_origin, scale.shown].map(|time| time * factor);
    let scale = Scale { decimals: decimals.max(scale.decimals), tick, since_origin, shown, ..scale };
    Some(rewrite(trace, &Legend { scale, ..trace.legend.clone() }, Some, |time| time * factor + shift).into())
}

/// One stack's time in both runs.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub before: Time,
    pub after: Time,
}

/// For the merged views of two runs: the change of each one's stacks, by the ids of their calls.
pub fn stack_changes(before: &Trace, after: &Trace) -> [Vec<Change>; 2] {
    let (mut known, mut changes) = (FxHashMap::default(), Vec::<Change>::new());
    let numbers = [(before, false), (after, true)].map(|(merged, is_after)| {
        let mut numbers = vec![0; merged.events.len() as usize];
        for (call, event) in (0..).zip(merged.events.iter()).filter(|(_, event)| !event.is_end()) {
            let caller = merged.top_before(call).map(|caller| numbers[caller as usize]);
            let number = *known.entry((caller, event.function())).or_insert(changes.len());
            changes.resize(known.len(), Change::default());
            let change = &mut changes[number];
            *(if is_after { &mut change.after } else { &mut change.before }) = merged.length(call);
            numbers[call as usize] = number;
        }
        numbers
    });
    numbers.map(|numbers| numbers.into_iter().map(|number| changes[number]).collect())
}
