//! How far a lesson has got. A log's step is an event. A program's is a line that it runs, or a call that it leaves.

use super::program::Run;
use super::step::{Formulation, Move};
use crate::model::event::FunctionId;
use crate::model::time::Time;
use crate::model::trace::Trace;

pub fn last_step(trace: &Trace) -> u32 {
    trace.program.as_ref().map_or(trace.events.len(), |program| program.moments.len() as u32)
}

#[derive(Clone, Copy)]
pub struct Playhead {
    /// How many events have been played.
    pub events: u32,
    pub time: Time,
}

/// `step` is at most the last.
pub fn playhead(trace: &Trace, step: u32) -> Playhead {
    match (step.checked_sub(1), &trace.program) {
        (None, _) => Playhead { events: 0, time: trace.span().start },
        (Some(last), None) => Playhead { events: step, time: trace.events.time(last) },
        (Some(last), Some(program)) => {
            let moment = program.moments[last as usize];
            Playhead { events: moment.events, time: moment.time }
        }
    }
}

/// What happens at the step with this index.
pub fn sentence(trace: &Trace, index: u32, formulation: Formulation) -> String {
    match Run::of(trace) {
        Some(run) => run.sentence(index),
        None => Move::of(trace, index).sentence(trace, formulation),
    }
}

/// Who earns how much at the step with this index.
fn credit(trace: &Trace, index: u32) -> Option<(FunctionId, Time)> {
    let (before, after) = (playhead(trace, index), playhead(trace, index + 1));
    // A call starts with its first line, where a log's event comes after the time that it credits.
    let played = if trace.program.is_some() { after.events } else { before.events };
    Some((trace.events.function(trace.top_before(played)?), after.time - before.time))
}

/// The exclusive times so far. Each step's credit can be given or taken back, so a step costs the same either way.
#[derive(Default)]
pub struct TimesSoFar {
    step: u32,
    times: Vec<Time>,
}

impl TimesSoFar {
    pub fn at(&mut self, trace: &Trace, step: u32) -> &[Time] {
        // Both ends are known without any work, so start from whichever of the three is nearest.
        let last = last_step(trace);
        if self.times.is_empty() || step < step.abs_diff(self.step) {
            *self = Self { step: 0, times: vec![0; trace.figures.len()] };
        }
        if last - step < step.abs_diff(self.step) {
            *self = Self { step: last, times: trace.figures.iter().map(|figures| figures.exclusive).collect() };
        }
        let sign = if step > self.step { 1 } else { -1 };
        for (function, credit) in (step.min(self.step)..step.max(self.step)).filter_map(|index| credit(trace, index)) {
            self.times[function as usize] += sign * credit;
        }
        self.step = step;
        &self.times
    }
}
