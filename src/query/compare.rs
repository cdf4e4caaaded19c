//! Runs with the same functions and the same scale, so that every other query serves for all of them.

use super::end_to_end::end_to_end;
use super::medians::{medians, noise};
use super::range::{Totals, paths, totals};
use super::rewrite::rewrite;
use crate::model::event::FunctionId;
use crate::model::limits;
use crate::model::time::{Scale, Time};
use crate::model::trace::{Legend, Trace};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// The run that is drawn, and maybe an earlier one.
pub struct Runs {
    pub now: Arc<Trace>,
    pub before: Option<Arc<Trace>>,
    /// The other runs of the earlier side and of the later one. They count only in the figures.
    pub repeats: [Vec<Arc<Trace>>; 2],
}

impl Runs {
    pub fn of(now: Arc<Trace>) -> Self {
        Self { now, before: None, repeats: Default::default() }
    }

    /// Those that are drawn, the earlier first.
    pub fn each(&self) -> impl Iterator<Item = &Trace> {
        self.before.iter().chain([&self.now]).map(|trace| &**trace)
    }

    /// The later run, unless only the earlier one calls the function.
    pub fn latest_with(&self, function: FunctionId) -> &Trace {
        let has_it = |trace: &&Trace| trace.figures.get(function as usize).is_some_and(|figures| figures.calls > 0);
        self.each().filter(has_it).last().unwrap_or(&self.now)
    }

    pub fn are_summed(&self) -> bool {
        self.each().any(|trace| trace.legend.is_summed)
    }

    pub fn span(&self) -> Range<Time> {
        let spans = self.each().filter(|trace| !trace.tracks.is_empty()).map(Trace::span);
        spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0)
    }

    /// A range is one of the chart, so it narrows the figures to the runs that are drawn.
    pub fn totals(&self, range: Option<&Range<Time>>) -> Totals {
        let Some(before) = &self.before else {
            return Totals { paths: paths(&self.now, range), ..totals(&self.now, range) };
        };
        let [earlier, later] = self.repeats.each_ref().map(|repeats| if range.is_none() { &repeats[..] } else { &[] });
        let mut runs = Vec::new();
        for (drawn, repeats) in [(before, earlier), (&self.now, later)] {
            runs.push(&**drawn);
            runs.extend(repeats.iter().map(|run| &**run));
        }
        let mut requests = end_to_end(&runs, range).into_iter().flatten();
        let all = Vec::from_iter(runs.iter().map(|run| Totals { end_to_end: requests.next(), ..totals(run, range) }));
        let (earlier, later) = all.split_at(1 + earlier.len());
        Totals { before: Some(medians(earlier).into()), ..medians(later) }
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
    Some(rewrite(trace, &Legend { scale, ..trace.legend.clone() }, &Some, &|time| time * factor + shift).into())
}

/// One figure on both sides.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub before: Time,
    pub after: Time,
    /// The spread of each side that has several runs, and the largest change that those explain.
    pub spreads: [Option<Time>; 2],
    pub noise: Time,
}

impl Change {
    pub fn is_noise(self) -> bool {
        (1..=self.noise).contains(&(self.after - self.before).abs())
    }
}

impl Totals {
    /// Where there is no earlier side, nothing has changed.
    pub fn change_of(&self, figure: &dyn Fn(&Self) -> Time) -> Change {
        let sides = [self.before.as_deref().unwrap_or(self), self];
        let [before, after] = sides.map(figure);
        Change {
            before,
            after,
            spreads: sides.map(|side| side.spread.as_deref().map(figure)),
            noise: noise(sides, figure),
        }
    }
}

/// For the merged views of two runs: the change of each one's stacks, by the ids of their calls.
pub fn stack_changes(before: &Trace, after: &Trace) -> [Vec<Change>; 2] {
    let (mut known, mut changes) = (FxHashMap::default(), Vec::<Change>::new());
    let numbers = [(before, false), (after, true)].map(|(merged, is_after)| {
        let mut numbers = vec![0; merged.events.len() as usize];
        for call in (0..merged.events.len()).filter(|&event| !merged.events.is_end(event)) {
            let caller = merged.top_before(call).map(|caller| numbers[caller as usize]);
            let number = *known.entry((caller, merged.events.function(call))).or_insert(changes.len());
            changes.resize(known.len(), Change::default());
            let change = &mut changes[number];
            *(if is_after { &mut change.after } else { &mut change.before }) = merged.length(call);
            numbers[call as usize] = number;
        }
        numbers
    });
    numbers.map(|numbers| numbers.into_iter().map(|number| changes[number]).collect())
}
