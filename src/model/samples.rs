//! A sampled profile, which takes room by its samples and its stacks, however deep those are.
//!
//! From one sample to the next, the calls that the two do not share end, and then the new ones start. Those events
//! are numbered like any trace's, but never stored: each is worked out from its number when it is asked for.
//!
//! ```text
//! sample     0          1               2
//! stack      a b c      a d             (empty)
//! shared     0          1               0
//! event      0  1  2    3   4   5       6   7
//!            +a +b +c   -c  -b  +d      -d  -a
//! ```
//!
//! What concerns all of a range must go by samples or by stacks, as [`Samples::replay`] does, and never by events.

use super::column::Column;
use super::event::{Action, CallId, Event, FunctionId, Kind, Place};
use super::gallop::gallop;
use super::minima::Minima;
use super::stack_tree::{EMPTY, StackId, StackTree};
use super::time::Time;
use std::ops::Range;

/// It lasts until the next one of its track.
#[derive(Clone, Copy)]
pub struct Sample {
    pub time: Time,
    pub stack: StackId,
    pub place: Place,
}

/// Track after track. Each sample differs from the one before, and the last of a track is empty.
pub struct Samples {
    pub stacks: StackTree,
    pub list: Column<Sample>,
    /// The first event of each sample, and the number of all.
    first_events: Vec<u32>,
    /// How many functions each shares with the one before.
    shared: Minima,
    /// The height of each, inverted, so that the search for a low number finds a high stack.
    heights: Minima,
}

/// An event, as its sample and the height of the call that it starts or ends.
struct Step {
    sample: u32,
    height: u32,
    kind: Kind,
}

impl Samples {
    pub fn new(stacks: StackTree, list: Column<Sample>) -> Self {
        let [mut first_events, mut shared, mut heights] = [(); 3].map(|()| Vec::with_capacity(list.len() as usize + 1));
        let (mut events, mut before) = (0_u32, EMPTY);
        for at in 0..list.len() {
            let stack = list[at].stack;
            let (kept, height) = (stacks.shared(before, stack), stacks.get(stack).height);
            first_events.push(events);
            shared.push(kept);
            heights.push(!height);
            (events, before) = (events.saturating_add(stacks.get(before).height + height - 2 * kept), stack);
        }
        first_events.push(events);
        Self { stacks, list, first_events, shared: Minima::new(shared), heights: Minima::new(heights) }
    }

    /// For the sample after the last, how many events there are.
    pub fn first_event(&self, sample: u32) -> u32 {
        self.first_events[sample as usize]
    }

    pub fn sample_of(&self, event: u32) -> u32 {
        self.first_events.partition_point(|&first| first <= event) as u32 - 1
    }

    /// The samples that make a track's events.
    pub fn of_events(&self, events: &Range<u32>) -> Range<u32> {
        self.sample_of(events.start)..self.sample_of(events.end)
    }

    pub fn height(&self, sample: u32) -> u32 {
        !self.heights.get(sample)
    }

    pub fn action(&self, event: u32) -> Action {
        let Step { sample, height, kind } = self.step(event);
        let stack = self.list[sample - u32::from(kind == Kind::End)].stack;
        Action::new(kind, self.stacks.get(self.stacks.cut(stack, height)).function)
    }

    /// The call that runs after an event.
    pub fn top(&self, event: u32) -> Option<CallId> {
        match self.step(event) {
            Step { kind: Kind::Start, .. } => Some(event),
            Step { sample, height, .. } => self.call_in(sample - 1, height - 1),
        }
    }

    pub fn end_of(&self, call: CallId) -> u32 {
        let Step { sample, height, .. } = self.step(call);
        let ending = self.shared.next_below(sample + 1, height).expect("the last sample is empty");
        self.first_event(ending) + self.height(ending - 1) - height
    }

    /// Of the calls at one height, the last that starts before an event and the first that does not.
    pub fn around(&self, event: u32, height: u32) -> [Option<CallId>; 2] {
        let (sample, reaches) = (self.sample_of(event), !(height - 1));
        let own = (sample < self.list.len() && self.shared.get(sample) < height && height <= self.height(sample))
            .then(|| self.start_in(sample, height));
        let earlier = || self.call_in(self.heights.last_below(sample, reaches)?, height);
        let later = || {
            let below = self.shared.next_below(sample + 1, height)?;
            Some(self.start_in(self.heights.next_below(below, reaches)?, height))
        };
        [own.filter(|&own| own < event).or_else(earlier), own.filter(|&own| own >= event).or_else(later)]
    }

    /// For each stack, the height of its innermost function that is wanted, or 0.
    pub fn innermost(&self, wanted: &[bool]) -> Vec<u32> {
        let mut heights = vec![0];
        for stack in self.stacks.iter() {
            heights.push(if wanted[stack.function as usize] { stack.height } else { heights[stack.caller as usize] });
        }
        heights
    }

    /// Whether a sample starts a call of the stack's first `height` functions.
    pub fn starts_within(&self, sample: u32, height: u32) -> bool {
        self.shared.get(sample) < height
    }

    /// The samples of a track that have time in a range, or have no length and lie in it.
    pub fn in_range(&self, track: Range<u32>, range: &Range<Time>) -> impl Iterator<Item = (Sample, Time)> {
        let first = gallop(track.clone(), |at| self.list[at].time < range.start).saturating_sub(1).max(track.start);
        let after = gallop(track.clone(), |at| self.list[at].time <= range.end).min(track.end.saturating_sub(1));
        (first..after).filter_map(|at| {
            let (sample, until) = (self.list[at], self.list[at + 1].time);
            let (start, end) = (sample.time.max(range.start), until.min(range.end));
            (start < end || start == end && sample.time == until).then_some((Sample { time: start, ..sample }, end))
        })
    }

    /// Visits each stack of a range once, as a call that lasts as long as all its samples together. Each is inside its
    /// caller's, in the order of their first samples. So the sums are those of the real calls.
    pub fn replay(&self, tracks: &[Range<u32>], range: &Range<Time>, visit: &mut dyn FnMut(Event)) {
        #[derive(Clone, Copy, Default)]
        struct Sum {
            own: Time,
            first: Option<u32>,
            /// The callees are listed from the latest.
            callee: StackId,
            sibling: StackId,
        }
        let (mut sums, mut places) = (vec![Sum::default(); self.stacks.len()], Vec::new());
        for (Sample { time, mut stack, place }, end) in tracks.iter().flat_map(|one| self.in_range(one.clone(), range))
        {
            sums[stack as usize].own += end - time;
            while stack != EMPTY && sums[stack as usize].first.is_none() {
                let caller = self.stacks.get(stack).caller;
                let sibling = std::mem::replace(&mut sums[caller as usize].callee, stack);
                sums[stack as usize] = Sum { first: Some(places.len() as u32), sibling, ..sums[stack as usize] };
                places.push(place);
                stack = caller;
            }
        }
        let (mut due, mut now) = (vec![(EMPTY, Kind::Start)], 0);
        while let Some((stack, kind)) = due.pop() {
            let Sum { own, first, mut callee, .. } = sums[stack as usize];
            if let Some(first) = first {
                let action = Action::new(kind, self.stacks.get(stack).function);
                visit(Event { time: now, action, index: 0, place: places[first as usize] });
                if kind == Kind::End {
                    continue;
                }
                now += own;
                due.push((stack, Kind::End));
            }
            while callee != EMPTY {
                due.push((callee, Kind::Start));
                callee = sums[callee as usize].sibling;
            }
        }
    }

    /// The function that runs in a sample, and its depth.
    pub fn running(&self, sample: u32) -> Option<(FunctionId, u32)> {
        let stack = self.stacks.get(self.list[sample].stack);
        Some((stack.function, stack.height.checked_sub(1)?))
    }

    fn step(&self, event: u32) -> Step {
        let sample = self.sample_of(event);
        // The starts come last, up to the sample's own height.
        match self.height(sample).checked_sub(self.first_event(sample + 1) - 1 - event) {
            Some(height) if height > self.shared.get(sample) => Step { sample, height, kind: Kind::Start },
            _ => Step { sample, height: self.height(sample - 1) - (event - self.first_event(sample)), kind: Kind::End },
        }
    }

    /// The call at one height of a sample's stack. It may have started in an earlier one.
    fn call_in(&self, sample: u32, height: u32) -> Option<CallId> {
        Some(self.start_in(self.shared.last_below(sample + 1, height)?, height))
    }

    fn start_in(&self, sample: u32, height: u32) -> CallId {
        self.first_event(sample + 1) - 1 - (self.height(sample) - height)
    }
}
