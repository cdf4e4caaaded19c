//! The textbook algorithm, one event at a time. Step `k` is the state after `k` events.

use crate::event::{Event, FunctionId};
use crate::time::{Scale, Time};
use crate::trace::{CallId, Trace};

/// The two ways in which textbooks write it. They differ only in how an end is credited.
#[derive(Clone, Copy, PartialEq)]
pub enum Formulation {
    /// An end earns `t - prev + 1`.
    A,
    /// Every event first credits `t - prev`, and an end then earns 1 more.
    B,
}

/// What one event does.
pub struct Move {
    pub index: u32,
    pub event: Event,
    /// The timestamp as the log writes it, with no tick added.
    pub t: Time,
    /// `prev` before the event, or its own time where it is the first of its track.
    pub prev: Time,
    /// Who was running up to the event.
    pub earner: Option<FunctionId>,
}

impl Move {
    #[inline]
    pub fn of(trace: &Trace, index: u32) -> Self {
        let event = trace.events[index];
        let earner = trace.top_before(index).map(|call| trace.events[call].function());
        let is_first = earner.is_none() && trace.tracks[trace.track_of(index)].events.start == index;
        let prev = if is_first { event.time } else { trace.events[index - 1].time };
        Self { index, event, t: event.time - if event.is_end() { trace.legend.scale.tick } else { 0 }, prev, earner }
    }

    pub fn credit(&self) -> Time {
        if self.earner.is_some() { self.event.time - self.prev } else { 0 }
    }

    /// The event as a log would write it.
    pub fn written(&self, trace: &Trace) -> String {
        let name = crate::text::shorten(&trace.legend.frames[self.event.function() as usize].name, 60);
        format!("{name}:{}:{}", if self.event.is_end() { "end" } else { "start" }, trace.legend.scale.moment(self.t))
    }

    /// Where the playhead stands: "end of tick 7".
    pub fn edge(&self, scale: &Scale) -> String {
        match self.event.is_end() {
            _ if !scale.has_cells() => format!("t = {}", scale.moment(self.event.time)),
            true => format!("end of tick {}", scale.moment(self.t)),
            false => format!("start of tick {}", scale.moment(self.t)),
        }
    }

    /// "7 − 6"
    pub fn difference(&self, scale: &Scale) -> String {
        let prev = scale.moment(self.prev);
        format!("{} − {}", scale.moment(self.t), if prev.starts_with('-') { format!("({prev})") } else { prev })
    }

    /// "7 − 6 + 1 = 2"
    pub fn sum(&self, scale: &Scale) -> String {
        let tick = if self.t == self.event.time { String::new() } else { format!(" + {}", scale.exact(scale.tick)) };
        format!("{}{tick} = {}", self.difference(scale), scale.exact(self.event.time - self.prev))
    }

    /// Who earns what, and why.
    pub fn sentence(&self, trace: &Trace, formulation: Formulation) -> String {
        let (legend, scale) = (&trace.legend, &trace.legend.scale);
        let at = |time: Time| format!("{}{}", if scale.has_cells() { "tick " } else { "" }, scale.moment(time));
        let (function, now, prev, sum) = (self.event.function(), at(self.t), at(self.prev), self.sum(scale));
        let who = legend.short(function);
        let name_of =
            |other: FunctionId| if other == function { format!("the outer {who}") } else { legend.short(other) };
        let Some(earner) = self.earner else {
            return match self.event.time - self.prev {
                0 => format!("{who} starts at {now} on an empty stack, so nobody earns anything yet."),
                _ => format!("{who} starts at {now} after an idle gap of {sum}, which nobody earns."),
            };
        };
        if !self.event.is_end() {
            let (starts, earner) = (if earner == function { "calls itself" } else { "starts" }, name_of(earner));
            return match self.credit() {
                0 => {
                    format!("{who} {starts} at {now}, before {earner} gets to run, so {earner} earns {sum} and waits.")
                }
                _ => format!("{who} {starts} at {now}, so {earner}, running since {prev}, earns {sum} and waits."),
            };
        }
        let earns = match formulation {
            Formulation::B if scale.tick > 0 => {
                let (first, tick) = (scale.exact(self.t - self.prev), scale.exact(scale.tick));
                format!("{} = {first}, and then {tick} more for {now} itself", self.difference(scale))
            }
            _ => sum,
        };
        let began = if trace.events[self.index - 1].is_end() { "resumed" } else { "started" };
        let ran = match self.credit() {
            0 if scale.tick > 0 && began == "resumed" => format!("ends on {now}, which its callee has used up"),
            _ if scale.has_cells() => format!("{began} at the start of {prev} and ends at the end of {now}"),
            _ => format!("{began} at {prev} and ends at {now}"),
        };
        let next = match trace.top(self.index) {
            Some(caller) => format!("{} resumes at {}", name_of(trace.events[caller].function()), at(self.event.time)),
            None => "the stack is now empty".into(),
        };
        format!("{who} {ran}, so it earns {earns}; {next}.")
    }
}

/// The exclusive times so far. Each event's credit can be given or taken back, so a step costs the same either way.
#[derive(Default)]
pub struct Cursor {
    step: u32,
    times: Vec<Time>,
}

impl Cursor {
    pub fn times_at(&mut self, trace: &Trace, step: u32) -> &[Time] {
        // Both ends are known without any work, so start from whichever of the three is nearest.
        let last = trace.events.len();
        if self.times.is_empty() || step < step.abs_diff(self.step) {
            *self = Self { step: 0, times: vec![0; trace.figures.len()] };
        }
        if last - step < step.abs_diff(self.step) {
            *self = Self { step: last, times: trace.figures.iter().map(|figures| figures.exclusive).collect() };
        }
        let sign = if step > self.step { 1 } else { -1 };
        for index in step.min(self.step)..step.max(self.step) {
            if let Some(call) = trace.top_before(index) {
                let credit = trace.events[index].time - trace.events[index - 1].time;
                self.times[trace.events[call].function() as usize] += sign * credit;
            }
        }
        self.step = step;
        &self.times
    }
}

/// The innermost `most` functions on the stack, outermost first, and how many more there are.
pub fn stack(trace: &Trace, top: Option<CallId>, most: usize) -> (Vec<FunctionId>, usize) {
    let mut calls = trace.stack(top);
    let mut functions: Vec<FunctionId> = calls.by_ref().take(most).map(|call| trace.events[call].function()).collect();
    functions.reverse();
    (functions, calls.count())
}
