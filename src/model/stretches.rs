//! Stretches of time for each node of a tree, all in one list.

use super::time::Time;
use std::ops::Range;

#[derive(Default)]
pub struct Stretches {
    all: Vec<Range<Time>>,
    /// For each node, where those of the next begin.
    ends: Vec<u32>,
}

impl Stretches {
    /// Adds one to the open node, whose stretches come in the order of their starts. Those that meet become one.
    pub fn add(&mut self, stretch: Range<Time>) {
        let first = self.first(self.ends.len());
        match self.all[first..].last_mut() {
            Some(last) if stretch.start <= last.end => last.end = last.end.max(stretch.end),
            _ if stretch.is_empty() => {}
            _ => self.all.push(stretch),
        }
    }

    /// Goes on to the next node.
    pub fn close(&mut self) {
        self.ends.push(self.all.len() as u32);
    }

    /// The parts of a node's stretches that lie in a range, in order.
    pub fn within(&self, node: u32, range: Range<Time>) -> impl Iterator<Item = Range<Time>> {
        let own = &self.all[self.first(node as usize)..self.ends[node as usize] as usize];
        let from_first = own[own.partition_point(|one| one.end <= range.start)..].iter();
        let inside = from_first.take_while(move |one| one.start < range.end);
        inside.map(move |one| one.start.max(range.start)..one.end.min(range.end))
    }

    /// The length of those parts together.
    pub fn length(&self, node: u32, range: Range<Time>) -> Time {
        self.within(node, range).map(|part| part.end - part.start).sum()
    }

    fn first(&self, node: usize) -> usize {
        node.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }
}
