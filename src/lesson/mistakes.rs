//! The ways in which solutions go wrong, each run on the log at hand.

use super::step::Move;
use crate::event::FunctionId;
use crate::order::ranking;
use crate::time::{Time, Unit};
use crate::trace::Trace;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    EndsAsInstants,
    ResumesEarly,
    NoPlusOne,
    CalleesKept,
    CallerNotCredited,
    CalleeCredited,
    PrevNotMoved,
    IdleCredited,
    Overwrites,
    EndsAsTicks,
}

/// A stretch that a mistake gives a function too seldom or too often.
pub struct Slip {
    pub function: FunctionId,
    pub time: Range<Time>,
    pub is_lost: bool,
}

impl Mistake {
    /// Exercises are chosen to tell these apart, so this list can never change.
    pub const CLASSIC: [Self; 4] = [Self::EndsAsInstants, Self::ResumesEarly, Self::NoPlusOne, Self::CalleesKept];
    pub const OTHERS: [Self; 6] = [
        Self::CallerNotCredited,
        Self::CalleeCredited,
        Self::PrevNotMoved,
        Self::IdleCredited,
        Self::Overwrites,
        Self::EndsAsTicks,
    ];

    /// Its name, and how to put it right.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::EndsAsInstants => {
                ("Ends read as instants", "An end includes its tick. Credit t − prev + 1, and then set prev = t + 1.")
            }
            Self::ResumesEarly => (
                "The caller resumes at t",
                "The callee has used up tick t, so its caller resumes at t + 1. Set prev = t + 1 after an end.",
            ),
            Self::NoPlusOne => {
                ("No +1 in the credit", "The function runs through the tick of its end. Credit t − prev + 1.")
            }
            Self::CalleesKept => (
                "Callees not subtracted",
                "That is each call's whole length. While a callee runs, its caller earns nothing.",
            ),
            Self::CallerNotCredited => (
                "The caller is not credited at a start",
                "Before pushing a callee, credit the function on top t − prev.",
            ),
            Self::CalleeCredited => (
                "A start credits the new function",
                "The time before a start belongs to the caller. Credit the top first, and push afterwards.",
            ),
            Self::PrevNotMoved => {
                ("prev is not moved at a start", "The time before a start has been dealt with. Set prev = t there too.")
            }
            Self::IdleCredited => (
                "Idle time is credited",
                "While the stack is empty nobody earns anything, not even the function that ran last.",
            ),
            Self::Overwrites => {
                ("Credits overwrite each other", "A function can run several times. Add each credit with +=, not =.")
            }
            Self::EndsAsTicks => (
                "Ends read as whole ticks",
                "In this log an end is an instant. Credit t − prev and set prev = t, with no +1.",
            ),
        }
    }

    /// The array that a solution with this mistake gives.
    pub fn times(self, trace: &Trace) -> Vec<Time> {
        let mut times: Vec<Time> = vec![0; trace.figures.len()];
        self.run(trace, trace.events.len(), &mut |function, time| {
            times[function as usize] = times[function as usize].saturating_add(time.end - time.start);
        });
        times
    }

    /// Where it differs from the truth, within the first events.
    pub fn slips(self, trace: &Trace) -> Vec<Slip> {
        // Slips of a longer log could not be told apart on a chart.
        let events = trace.events.len().min(20_000);
        let mut edges: Vec<(FunctionId, Time, i32)> = Vec::new();
        self.run(trace, events, &mut |function, time| {
            edges.extend([(function, time.start, 1), (function, time.end, -1)])
        });
        for step in (0..events).map(|index| Move::of(trace, index)) {
            edges.extend(
                step.earner.into_iter().flat_map(|earner| [(earner, step.prev, -1), (earner, step.event.time, 1)]),
            );
        }
        let order = ranking(edges.len(), &|a, b| edges[a].cmp(&edges[b]));
        let (mut slips, mut surplus) = (Vec::<Slip>::new(), 0);
        for pair in order.windows(2) {
            let ((function, from, change), (_, to, _)) = (edges[pair[0] as usize], edges[pair[1] as usize]);
            surplus += change;
            match slips.last_mut() {
                _ if surplus == 0 || from == to => {}
                Some(last) if (last.function, last.time.end, last.is_lost) == (function, from, surplus < 0) => {
                    last.time.end = to
                }
                _ => slips.push(Slip { function, time: from..to, is_lost: surplus < 0 }),
            }
        }
        slips
    }

    fn run(self, trace: &Trace, events: u32, credit: &mut dyn FnMut(FunctionId, Range<Time>)) {
        let scale = &trace.legend.scale;
        let unwanted_tick = Time::from(scale.tick == 0 && scale.unit == Unit::Ticks && scale.decimals == 0);
        let mut last_credits = vec![0; if self == Self::Overwrites { trace.figures.len() } else { 0 }];
        for index in (0..events).filter(|_| self == Self::Overwrites) {
            Move::of(trace, index).earner.inspect(|&earner| last_credits[earner as usize] = index);
        }
        let (mut before, mut last_end) = (None::<Move>, trace.span().start);
        for step in (0..events).map(|index| Move::of(trace, index)) {
            let (is_end, now) = (step.event.is_end(), step.event.time);
            let follows_end = Time::from(before.as_ref().is_some_and(|before| before.event.is_end()));
            let (earner, time) = match self {
                Self::EndsAsInstants => (step.earner, step.prev - follows_end * scale.tick..step.t),
                Self::ResumesEarly => (step.earner, step.prev - follows_end * scale.tick..now),
                Self::NoPlusOne => (step.earner, step.prev..step.t),
                Self::CalleesKept => {
                    (step.earner.filter(|_| is_end), trace.events[trace.call_of(step.index)].time..now)
                }
                Self::CallerNotCredited => (step.earner.filter(|_| is_end), step.prev..now),
                Self::CalleeCredited => (step.earner.map(|_| step.event.function()), step.prev..now),
                Self::PrevNotMoved => (step.earner, last_end..now),
                Self::IdleCredited => (step.earner.or(before.map(|before| before.event.function())), step.prev..now),
                Self::Overwrites => {
                    (step.earner.filter(|&earner| last_credits[earner as usize] == step.index), step.prev..now)
                }
                Self::EndsAsTicks => {
                    (step.earner, step.prev + follows_end * unwanted_tick..now + Time::from(is_end) * unwanted_tick)
                }
            };
            if let Some(earner) = earner {
                credit(earner, time);
            }
            last_end = if is_end { now } else { last_end };
            before = Some(step);
        }
    }
}
