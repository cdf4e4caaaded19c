//! A program's variables, kept as their changes.
//!
//! Frames and objects have numbers, and each is a row of slots. A frame's slots are its variables. An object's first
//! slot has its two brackets, and the others are its items.

use rustc_hash::FxHashMap;

/// No recorder writes longer rows.
pub const MOST_SLOTS: u32 = 10_000;

#[derive(Clone, PartialEq)]
pub enum Content {
    Text(String),
    Object(u32),
}

#[derive(Clone, PartialEq)]
pub struct Slot {
    pub label: String,
    pub content: Content,
}

/// The two edges of a step. Between one step and the next, a call gets its arguments.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Edge {
    pub step: u32,
    pub is_after: bool,
}

#[derive(Clone)]
pub struct Change {
    /// From when on it holds.
    pub edge: Edge,
    pub position: u32,
    pub slot: Option<Slot>,
}

#[derive(Clone, Default)]
pub struct Variables(FxHashMap<u32, Vec<Change>>);

impl Variables {
    pub fn add(&mut self, owner: u32, change: Change) {
        self.0.entry(owner).or_default().push(change);
    }

    pub fn slots(&self, owner: u32, edge: Edge) -> Vec<Option<&Slot>> {
        let mut slots = Vec::new();
        // A generator that is closed is given its variables, and then takes no step. So changes are only nearly in order.
        for change in self.0.get(&owner).into_iter().flatten().take_while(|change| change.edge.step <= edge.step + 1) {
            if change.edge <= edge {
                slots.resize(slots.len().max(change.position as usize + 1), None);
                slots[change.position as usize] = change.slot.as_ref();
            }
        }
        slots
    }
}
