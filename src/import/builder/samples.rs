//! Stacks, and the samples of them. A new stack and a sample each count as one event towards the limit.

use super::{Builder, TrackId};
use crate::model::decimal::{Decimal, Stamp};
use crate::model::event::FunctionId;
use crate::model::limits::{self, Limit};
use crate::model::samples::Sample;
use crate::model::stack_tree::{EMPTY, StackId};
use rustc_hash::FxHashMap;

/// The stacks that the input has written out.
#[derive(Default)]
pub struct Ids {
    known: FxHashMap<(StackId, FunctionId), StackId>,
    /// The latest, from its outermost function. The next often begins alike.
    latest: Vec<(FunctionId, StackId)>,
    /// By track, where the samples end that were laid end to end.
    ends: Vec<Option<Stamp>>,
}

impl Builder {
    /// A new stack, for an input that has a tree of them.
    pub fn push_stack(&mut self, caller: StackId, function: FunctionId) -> Option<StackId> {
        if self.recording.stacks.get(caller).height as usize == limits::DEPTH {
            return self.limit(Limit::Depth);
        }
        self.count(1)?;
        Some(self.recording.stacks.push(caller, function))
    }

    /// A function on top of a stack. It is the same stack each time.
    #[inline]
    pub fn stack_on(&mut self, caller: StackId, function: FunctionId) -> Option<StackId> {
        let known = self.stack_ids.known.get(&(caller, function)).copied();
        known.or_else(|| {
            self.push_stack(caller, function).inspect(|&new| _ = self.stack_ids.known.insert((caller, function), new))
        })
    }

    /// The stack of these functions, outermost first.
    pub fn stack_of(&mut self, functions: &[FunctionId]) -> Option<StackId> {
        let kept = self.stack_ids.latest.iter().zip(functions).take_while(|((old, _), new)| old == *new).count();
        self.stack_ids.latest.truncate(kept);
        let mut stack = self.stack_ids.latest.last().map_or(EMPTY, |&(_, stack)| stack);
        for &function in &functions[kept..] {
            stack = self.stack_on(stack, function)?;
            self.stack_ids.latest.push((function, stack));
        }
        Some(stack)
    }

    /// A stack that lasts until the track's next sample, which is no earlier. An empty one is idle, or ends the track.
    pub fn sample(&mut self, track: TrackId, stack: StackId, stamp: Stamp) -> Option<()> {
        (self.recording.is_sampled, self.recording.has_durations) = (true, true);
        let samples = &self.recording.tracks[track.0].samples;
        if stack != samples.len().checked_sub(1).map_or(EMPTY, |last| samples[last].stack) {
            let time = self.time(stamp)?;
            self.count(1)?;
            self.recording.tracks[track.0].samples.push(Sample { time, stack, place: self.place });
        }
        Some(())
    }

    /// A sample that has a length and no time. It starts where the track's last such one ends.
    pub fn append_sample(&mut self, track: TrackId, stack: StackId, length: Stamp) -> Option<()> {
        let start = Stamp { value: self.end_of_samples(track), ..length };
        self.stack_ids.ends.resize(self.recording.tracks.len(), None);
        self.stack_ids.ends[track.0] = Some(start.plus(length.value));
        self.sample(track, stack, start)
    }

    pub fn end_of_samples(&self, track: TrackId) -> Decimal {
        self.stack_ids.ends.get(track.0).and_then(|end| Some(end.as_ref()?.value)).unwrap_or_default()
    }

    pub(super) fn end_samples(&mut self) {
        for (track, end) in std::mem::take(&mut self.stack_ids.ends).into_iter().enumerate() {
            end.and_then(|end| self.sample(TrackId(track), EMPTY, end));
        }
    }
}
