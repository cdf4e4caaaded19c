//! The textbook algorithm, one event at a time. Step `k` is the state after `k` events.

use crate::model::event::{CallId, Event, FunctionId};
use crate::model::time::{Scale, Time};
use crate::model::trace::Trace;
use crate::model::wording::shorten;
use serde::Deserialize;

/// The ways in which textbooks write it.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum Formulation {
    /// An end earns `t - prev + 1`.
    A,
    /// Every event first credits `t - prev`, and an end then earns 1 more.
    B,
    /// There is no `prev`. An end adds its call's whole length, and subtracts that from the caller.
    C,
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
    pub has_caller: bool,
}

impl Move {
    #[inline]
    pub fn of(trace: &Trace, index: u32) -> Self {
        let event = trace.events.get(index);
        let earner = trace.top_before(index).map(|call| trace.events.function(call));
        let is_first = earner.is_none() && trace.tracks[trace.track_of(index)].events.start == index;
        let prev = if is_first { event.time } else { trace.events.time(index - 1) };
        let t = event.time - if event.is_end() { trace.legend.scale.tick } else { 0 };
        let has_caller = if event.is_end() { trace.events.top(index).is_some() } else { earner.is_some() };
        Self { index, event, t, prev, earner, has_caller }
    }

    pub fn credit(&self) -> Time {
        if self.earner.is_some() { self.event.time - self.prev } else { 0 }
    }

    /// The same event as C sees it, which counts from its call's start.
    pub fn since_start(&self, trace: &Trace) -> Self {
        let earner = self.earner.filter(|_| self.event.is_end());
        Self { prev: trace.events.time(trace.call_of(self.index)), earner, ..*self }
    }

    /// The event as a log would write it.
    pub fn written(&self, trace: &Trace) -> String {
        let name = shorten(&trace.legend.frames[self.event.function() as usize].name, 60);
        format!(
            "{name}:{}:{}",
            if self.event.is_end() { "end" } else { "start" },
            trace.legend.scale.moment_on_show(self.t)
        )
    }

    /// Where the playhead stands: "end of tick 7".
    pub fn edge(&self, scale: &Scale) -> String {
        match self.event.is_end() {
            _ if !scale.has_cells() => format!("t = {}", scale.moment_on_show(self.event.time)),
            true => format!("end of tick {}", scale.moment_on_show(self.t)),
            false => format!("start of tick {}", scale.moment_on_show(self.t)),
        }
    }

    /// "7 − 6"
    pub fn difference(&self, scale: &Scale) -> String {
        let prev = scale.moment_on_show(self.prev);
        format!("{} − {}", scale.moment_on_show(self.t), if prev.starts_with('-') { format!("({prev})") } else { prev })
    }

    /// "7 − 6 + 1 = 2"
    pub fn sum(&self, scale: &Scale) -> String {
        let tick = if self.t == self.event.time { String::new() } else { format!(" + {}", scale.on_show(scale.tick)) };
        format!("{}{tick} = {}", self.difference(scale), scale.on_show(self.event.time - self.prev))
    }

    /// Who earns what, and why.
    pub fn sentence(&self, trace: &Trace, formulation: Formulation) -> String {
        let (legend, scale) = (&trace.legend, &trace.legend.scale);
        let at = |time: Time| format!("{}{}", if scale.has_cells() { "tick " } else { "" }, scale.moment_on_show(time));
        let (function, now, prev, sum) = (self.event.function(), at(self.t), at(self.prev), self.sum(scale));
        let who = legend.label(function);
        let name_of =
            |other: FunctionId| if other == function { format!("the outer {who}") } else { legend.label(other) };
        if formulation == Formulation::C {
            let (call, whole) = (trace.call_of(self.index), self.since_start(trace));
            let (entry, sum) = (stack_entry(trace, call, formulation), whole.sum(scale));
            return match trace.top_before(call).map(|caller| name_of(trace.events.function(caller))) {
                _ if !self.event.is_end() => {
                    format!("{who} starts at {now}. Push {entry}; nothing is added until it ends.")
                }
                Some(caller) => {
                    format!("{who} ends at {now}. Add its length, {sum}, and subtract the same from {caller}.")
                }
                None => format!("{who} ends at {now}. Add its length, {sum}. It has no caller to subtract that from."),
            };
        }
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
                let (first, tick) = (scale.on_show(self.t - self.prev), scale.on_show(scale.tick));
                format!("{} = {first}, and then {tick} more for {now} itself", self.difference(scale))
            }
            _ => sum,
        };
        let began = if trace.events.is_end(self.index - 1) { "resumed" } else { "started" };
        let ran = match self.credit() {
            0 if scale.tick > 0 && began == "resumed" => format!("ends on {now}, which its callee has used up"),
            _ if scale.has_cells() => format!("{began} at the start of {prev} and ends at the end of {now}"),
            _ => format!("{began} at {prev} and ends at {now}"),
        };
        let next = match trace.events.top(self.index) {
            Some(caller) => format!("{} resumes at {}", name_of(trace.events.function(caller)), at(self.event.time)),
            None => "the stack is now empty".into(),
        };
        format!("{who} {ran}, so it earns {earns}; {next}.")
    }
}

/// The array that C holds after so many events. `so_far` is the one that A and B hold.
pub fn array_of_c(trace: &Trace, events: u32, so_far: &[Time]) -> Vec<Time> {
    // A call that is still open has not been added, nor subtracted from its caller.
    let (mut times, mut until) = (so_far.to_vec(), trace.events.time(events - 1));
    for call in trace.stack(trace.top_before(events)).map(|call| trace.events.get(call)) {
        times[call.function() as usize] -= until - call.time;
        until = call.time;
    }
    times
}

/// A call as the stack holds it: `f1`, or under C `(f1, 2)`.
pub fn stack_entry(trace: &Trace, call: CallId, formulation: Formulation) -> String {
    let (start, legend) = (trace.events.get(call), &trace.legend);
    match formulation {
        Formulation::C => {
            format!("({},\u{a0}{})", legend.label(start.function()), legend.scale.moment_on_show(start.time))
        }
        _ => legend.label(start.function()),
    }
}
