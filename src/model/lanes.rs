//! Keeps stretches of time apart that overlap, in as few lanes as can be.

use super::time::Time;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

#[derive(Default)]
pub struct Lanes {
    /// Each with the time at which it is free again.
    busy: BinaryHeap<Reverse<(Time, usize)>>,
    free: BinaryHeap<Reverse<usize>>,
}

impl Lanes {
    /// The first lane that is free for a stretch. Stretches have to come in the order of their starts.
    pub fn take(&mut self, stretch: Range<Time>) -> usize {
        while let Some(&Reverse((_, lane))) = self.busy.peek().filter(|Reverse((end, _))| *end <= stretch.start) {
            self.busy.pop();
            self.free.push(Reverse(lane));
        }
        let lane = self.free.pop().map_or(self.busy.len(), |Reverse(lane)| lane);
        self.busy.push(Reverse((stretch.end, lane)));
        lane
    }
}
