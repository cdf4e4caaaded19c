//! A program's variables, kept as their changes.
//!
//! Frames and objects have numbers, and each is a row of slots. A frame's slots are its variables, each
//! named by the first change at its position. An object's first
//! slot has its two brackets, and the others are its items.

use rustc_hash::FxHashMap;

/// No recorder writes longer rows.
pub const MOST_SLOTS: u32 = 10_000;

#[derive(Clone, PartialEq)]
pub enum Content {
    Text(String),
    Object(u32),
}

#[derive(Clone)]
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
struct Row {
    /// Counts the objects alone, from 1, so that it stays small.
    mark: u32,
    changes: Vec<Change>,
}

#[derive(Clone, Default)]
pub struct Variables {
    rows: FxHashMap<u32, Row>,
    objects: u32,
}

impl Variables {
    pub fn add_frame(&mut self, frame: u32) {
        self.rows.entry(frame).or_default();
    }

    pub fn add(&mut self, owner: u32, change: Change) {
        let new_object = || {
            self.objects += 1;
            Row { mark: self.objects, changes: Vec::new() }
        };
        self.rows.entry(owner).or_insert_with(new_object).changes.push(change);
    }

    pub fn mark(&self, object: u32) -> Option<u32> {
        Some(self.rows.get(&object)?.mark)
    }

    pub fn name(&self, frame: u32, position: usize) -> &str {
        let first = self.changes(frame).iter().find(|change| change.position as usize == position);
        first.and_then(|change| change.slot.as_ref()).map_or("", |slot| &slot.label)
    }

    fn changes(&self, owner: u32) -> &[Change] {
        self.rows.get(&owner).map_or(&[], |row| &row.changes)
    }

    pub fn slots(&self, owner: u32, edge: Edge) -> Vec<Option<&Slot>> {
        let mut slots = Vec::new();
        // A generator that is closed is given its variables, and then takes no step. So changes are only nearly in order.
        for change in self.changes(owner).iter().take_while(|change| change.edge.step <= edge.step + 1) {
            if change.edge <= edge {
                slots.resize(slots.len().max(change.position as usize + 1), None);
                slots[change.position as usize] = change.slot.as_ref();
            }
        }
        slots
    }
}
