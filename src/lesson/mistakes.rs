//! The ways in which solutions go wrong, each run on the log at hand.

use super::step::{Formulation, Move};
use crate::model::event::{CallId, FunctionId};
use crate::model::sort::sort_by_key;
use crate::model::time::{Time, Unit};
use crate::model::trace::Trace;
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
    SubtractedFromAll,
    SubtractedFromBottom,
    OwnTimeSubtracted,
    PrevNotMovedAtEnd,
    StartNotMoved,
    LengthOverwrites,
    /// It always gives the same array as `ResumesEarly`, so only the source can tell.
    PlusOneAtStart,
}

/// How a solution goes about it, which decides the terms in which it is advised.
#[derive(Clone, Copy, PartialEq)]
pub enum Approach {
    /// It credits the time since `prev`.
    Prev,
    /// It subtracts each call from its caller.
    Subtracting,
    Unknown,
}

impl Approach {
    pub fn of(formulation: Formulation) -> Self {
        if formulation == Formulation::C { Self::Subtracting } else { Self::Prev }
    }

    pub fn of_source(source: &str) -> Self {
        let has = |text| statements(source).iter().any(|code| code.contains(text));
        match (has("-="), has("prev")) {
            (true, _) => Self::Subtracting,
            (false, true) => Self::Prev,
            (false, false) => Self::Unknown,
        }
    }
}

/// Without comments and blanks, in Python or in a language with braces.
pub fn statements(source: &str) -> Vec<String> {
    let mut statements = Vec::new();
    for line in source.lines() {
        let end = line.find('#').or(line.find("//")).unwrap_or(line.len());
        statements.extend(line[..end].split(';').map(|code| code.replace(' ', "")));
    }
    statements
}

/// A stretch that a mistake gives a function too seldom or too often.
pub struct Miscount {
    pub function: FunctionId,
    pub time: Range<Time>,
    pub is_lost: bool,
}

impl Mistake {
    /// Exercises are chosen to tell these apart, so this list can never change.
    pub const CLASSIC: [Self; 4] = [Self::EndsAsInstants, Self::ResumesEarly, Self::NoPlusOne, Self::CalleesKept];
    const OF_PREV: [Self; 5] =
        [Self::CallerNotCredited, Self::CalleeCredited, Self::PrevNotMoved, Self::IdleCredited, Self::Overwrites];
    const OF_SUBTRACTING: [Self; 3] = [Self::SubtractedFromAll, Self::SubtractedFromBottom, Self::OwnTimeSubtracted];
    /// On a short log these mostly give what a commoner one gives, so they are not named for a single array.
    const RARE: [Self; 3] = [Self::PrevNotMovedAtEnd, Self::StartNotMoved, Self::LengthOverwrites];

    /// Those that arrays can tell apart.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::CLASSIC
            .into_iter()
            .chain(Self::OF_PREV)
            .chain([Self::EndsAsTicks])
            .chain(Self::OF_SUBTRACTING)
            .chain(Self::RARE)
    }

    /// Those that are worth trying on a log, for someone who takes this approach.
    pub fn likely(trace: &Trace, approach: Approach) -> impl Iterator<Item = Self> {
        // Subtracting from every caller takes time in proportion to the events times the depth.
        let is_small = trace.events.len() <= 2000;
        Self::all().filter(move |mistake| match mistake {
            _ if trace.program.is_some() => *mistake == Self::CalleesKept,
            _ if Self::RARE.contains(mistake) => false,
            _ if Self::OF_PREV.contains(mistake) => approach != Approach::Subtracting,
            _ => is_small || !Self::OF_SUBTRACTING.contains(mistake),
        })
    }

    /// The array that a solution with this mistake gives.
    pub fn times(self, trace: &Trace) -> Vec<Time> {
        let mut times: Vec<Time> = vec![0; trace.figures.len()];
        self.run(trace, trace.events.len(), |function, time| {
            times[function as usize] = times[function as usize].saturating_add(time.end - time.start);
        });
        times
    }

    /// Where it differs from the truth, within the first events.
    pub fn miscounts(self, trace: &Trace) -> Vec<Miscount> {
        // Miscounts of a longer log could not be told apart on a chart.
        let events = trace.events.len().min(20_000);
        let mut edges: Vec<(FunctionId, Time, i32)> = Vec::new();
        self.run(trace, events, |function, time| edges.extend([(function, time.start, 1), (function, time.end, -1)]));
        for step in (0..events).map(|index| Move::of(trace, index)) {
            edges.extend(
                step.earner.into_iter().flat_map(|earner| [(earner, step.prev, -1), (earner, step.event.time, 1)]),
            );
        }
        sort_by_key(&mut edges, |&edge| edge);
        let (mut miscounts, mut surplus) = (Vec::<Miscount>::new(), 0);
        for pair in edges.windows(2) {
            let ((function, from, change), (_, to, _)) = (pair[0], pair[1]);
            surplus += change;
            match miscounts.last_mut() {
                _ if surplus == 0 || from == to => {}
                Some(last) if (last.function, last.time.end, last.is_lost) == (function, from, surplus < 0) => {
                    last.time.end = to
                }
                _ => miscounts.push(Miscount { function, time: from..to, is_lost: surplus < 0 }),
            }
        }
        miscounts
    }

    fn run(self, trace: &Trace, events: u32, mut credit: impl FnMut(FunctionId, Range<Time>)) {
        let scale = &trace.legend.scale;
        let unwanted_tick = Time::from(scale.tick == 0 && scale.unit == Unit::Ticks && scale.decimals == 0);
        let overwrites = matches!(self, Self::Overwrites | Self::LengthOverwrites);
        let mut last_credits = vec![0; if overwrites { trace.figures.len() } else { 0 }];
        for index in (0..events).filter(|_| overwrites) {
            Move::of(trace, index).earner.inspect(|&earner| last_credits[earner as usize] = index);
        }
        let (mut before, mut last_end, mut last_start) = (None::<Move>, trace.span().start, 0);
        for step in (0..events).map(|index| Move::of(trace, index)) {
            let (is_end, now) = (step.event.is_end(), step.event.time);
            let follows_end = Time::from(before.as_ref().is_some_and(|before| before.event.is_end()));
            let (earner, time) = match self {
                Self::EndsAsInstants => (step.earner, step.prev - follows_end * scale.tick..step.t),
                Self::ResumesEarly => (step.earner, step.prev - follows_end * scale.tick..now),
                Self::NoPlusOne => (step.earner, step.prev..step.t),
                Self::CalleesKept => {
                    (step.earner.filter(|_| is_end), trace.events.time(trace.call_of(step.index))..now)
                }
                Self::CallerNotCredited => (step.earner.filter(|_| is_end), step.prev..now),
                Self::CalleeCredited => (step.earner.map(|_| step.event.function()), step.prev..now),
                Self::PrevNotMoved => (step.earner, last_end..now),
                Self::PrevNotMovedAtEnd => (step.earner, last_start..now),
                Self::StartNotMoved => {
                    (step.earner, trace.top_before(step.index).map_or(now, |call| trace.events.time(call))..now)
                }
                Self::PlusOneAtStart => (step.earner, step.prev..now + Time::from(!is_end) * scale.tick),
                Self::LengthOverwrites => (
                    step.earner.filter(|&earner| last_credits[earner as usize] == step.index),
                    step.since_start(trace).prev..now,
                ),
                Self::IdleCredited => (step.earner.or(before.map(|before| before.event.function())), step.prev..now),
                Self::Overwrites => {
                    (step.earner.filter(|&earner| last_credits[earner as usize] == step.index), step.prev..now)
                }
                Self::SubtractedFromAll | Self::SubtractedFromBottom | Self::OwnTimeSubtracted => {
                    if is_end {
                        self.subtract(trace, trace.call_of(step.index), &mut credit);
                    }
                    (step.earner.filter(|_| is_end), step.since_start(trace).prev..now)
                }
                Self::EndsAsTicks => {
                    (step.earner, step.prev + follows_end * unwanted_tick..now + Time::from(is_end) * unwanted_tick)
                }
            };
            if let Some(earner) = earner {
                credit(earner, time);
            }
            (last_end, last_start) = if is_end { (now, last_start) } else { (last_end, now) };
            before = Some(step);
        }
    }

    /// A stretch that runs backwards takes its time away.
    fn subtract(self, trace: &Trace, call: CallId, credit: &mut impl FnMut(FunctionId, Range<Time>)) {
        let (Range { start, end }, callers) = (trace.extent(call), trace.stack(trace.top_before(call)));
        let mut credit = |caller: CallId, time| credit(trace.events.function(caller), time);
        match self {
            Self::SubtractedFromAll => callers.for_each(|caller| credit(caller, end..start)),
            Self::SubtractedFromBottom => callers.last().into_iter().for_each(|bottom| credit(bottom, end..start)),
            // Each call hands up what is left of its length, so the sign flips from caller to caller.
            _ => callers
                .zip([end..start, start..end].into_iter().cycle())
                .for_each(|(caller, time)| credit(caller, time)),
        }
    }
}
