//! A list of events at 16 bytes each, in blocks as those of a [`Column`](super::column::Column).
//!
//! Touching new memory takes as long as parsing what goes into it. A place would add half as much again, so a block
//! lists its places only once an event is not right below the one before.

use super::column::BLOCK;
use super::event::{Action, Event, Place};
use super::time::Time;

#[derive(Clone, Default)]
pub struct EventList {
    blocks: Vec<Block>,
    len: u32,
}

#[derive(Clone)]
pub struct Block {
    events: Vec<Unplaced>,
    first: Place,
    /// Empty while each event has the next line, at the same column.
    places: Vec<Place>,
}

#[derive(Clone, Copy)]
pub struct Unplaced {
    pub time: Time,
    pub action: Action,
    pub index: u32,
}

impl EventList {
    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, Event { time, action, index, place }: Event) {
        if (self.len as usize).is_multiple_of(BLOCK) {
            self.add_block(place);
        }
        let block = &mut self.blocks[self.len as usize / BLOCK];
        if !block.places.is_empty() || place != block.below_first(block.events.len()) {
            block.list(place);
        }
        block.events.push(Unplaced { time, action, index });
        self.len += 1;
    }

    #[cold]
    fn add_block(&mut self, first: Place) {
        // The first block starts small, since a trace can have 100,000 short tracks.
        let events = Vec::with_capacity(if self.blocks.is_empty() { 4 } else { BLOCK });
        self.blocks.push(Block { events, first, places: Vec::new() });
    }

    #[inline(always)]
    pub fn get(&self, at: u32) -> Event {
        self.blocks[at as usize / BLOCK].get(at as usize % BLOCK)
    }

    #[inline(always)]
    pub fn unplaced(&self, at: u32) -> &Unplaced {
        &self.blocks[at as usize / BLOCK].events[at as usize % BLOCK]
    }

    #[inline(always)]
    pub fn unplaced_mut(&mut self, at: u32) -> &mut Unplaced {
        &mut self.blocks[at as usize / BLOCK].events[at as usize % BLOCK]
    }

    pub fn iter(&self) -> impl Iterator<Item = Event> {
        (0..self.len).map(|at| self.get(at))
    }

    /// Empties the list. A block that is dropped as soon as it has been read makes room for the next list's.
    pub fn take_blocks(&mut self) -> Vec<Block> {
        std::mem::take(self).blocks
    }
}

impl FromIterator<Event> for EventList {
    fn from_iter<I: IntoIterator<Item = Event>>(events: I) -> Self {
        let mut list = Self::default();
        events.into_iter().for_each(|event| list.push(event));
        list
    }
}

impl Block {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.events.len()
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Event {
        let Unplaced { time, action, index } = self.events[at];
        let place = if self.places.is_empty() { self.below_first(at) } else { self.places[at] };
        Event { time, action, index, place }
    }

    #[inline(always)]
    fn below_first(&self, lines: usize) -> Place {
        Place { line: self.first.line.wrapping_add(lines as u32), ..self.first }
    }

    #[inline(never)]
    fn list(&mut self, place: Place) {
        if self.places.is_empty() {
            self.places.reserve_exact(self.events.capacity());
            (0..self.events.len()).for_each(|at| self.places.push(self.below_first(at)));
        }
        self.places.push(place);
    }
}
