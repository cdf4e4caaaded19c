//! A program's variables as they are shown: nested, with a mark on each object that is held in several places.

use super::program::value;
use crate::model::variables::{Content, Edge, Slot, Variables};
use serde::Serialize;
use std::fmt;

/// For each variable. The recorder keeps a few more than these up to date.
const MOST_OBJECTS: usize = 32;
/// In characters: an object that is wider than the first, and holds one that is wider than the second, is tall.
const WIDE: [usize; 2] = [30, 8];
/// The label of the field that leads on to a linked list's next node.
const LINK: &str = "→";

#[derive(Default, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Shown {
    /// A variable's name, or what comes before an item, such as `'a': `.
    pub label: String,
    /// Those with the same mark are one object, at any step.
    pub mark: Option<u32>,
    /// An object's opening bracket, and all of anything else.
    pub text: String,
    pub items: Vec<Shown>,
    pub closing: String,
    pub next: Option<Box<Shown>>,
    /// Whether the step put it there, and whether it took something out of it.
    pub is_assigned: bool,
    pub has_lost: bool,
    /// Whether each item has a line of its own, as the rows of a table and the branches of a tree do.
    pub is_tall: bool,
}

impl Shown {
    /// How deep inside it the step's change is, if there is one.
    pub fn change_depth(&self) -> Option<u32> {
        let inside = self.items.iter().chain(self.next.as_deref()).filter_map(Self::change_depth).min();
        if self.is_assigned { Some(0) } else { self.has_lost.then_some(1).or(inside.map(|depth| depth + 1)) }
    }
}

/// The value, without its label.
impl fmt::Display for Shown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if self.text.is_empty() { "…" } else { &self.text })?;
        for (at, item) in self.items.iter().enumerate() {
            write!(out, "{}{}{item}", if at > 0 { ", " } else { "" }, item.label)?;
        }
        out.write_str(&self.closing)?;
        self.next.as_ref().map_or(Ok(()), |next| write!(out, " {LINK} {next}"))
    }
}

/// The variables of each of these frames.
pub fn shown(variables: &Variables, frames: &[Option<u32>], edge: Edge) -> Vec<Vec<Shown>> {
    let mut reader = Reader { variables, edge, holders: Vec::new(), shared: Vec::new(), seen: Vec::new() };
    // Only the first reading finds out what is shared.
    reader.frames(frames);
    for &(object, holder) in &reader.holders {
        let has_another = reader.holders.iter().any(|other| other.0 == object && other.1 != holder);
        if has_another && !reader.shared.contains(&object) {
            reader.shared.push(object);
        }
    }
    reader.frames(frames)
}

/// A frame or an object, and the position of one of its slots.
type Holder = (u32, usize);

struct Reader<'a> {
    variables: &'a Variables,
    edge: Edge,
    holders: Vec<(u32, Holder)>,
    shared: Vec<u32>,
    /// The objects in the variable that is being read.
    seen: Vec<u32>,
}

impl Reader<'_> {
    fn frames(&mut self, frames: &[Option<u32>]) -> Vec<Vec<Shown>> {
        frames.iter().map(|frame| frame.map_or(Vec::new(), |frame| self.row(frame, true).0)).collect()
    }

    /// Also returns whether the step has emptied a slot.
    fn row(&mut self, owner: u32, is_frame: bool) -> (Vec<Shown>, bool) {
        let before = self.variables.slots(owner, Edge { is_after: false, ..self.edge });
        let (mut row, mut has_lost) = (Vec::new(), false);
        for (position, slot) in self.variables.slots(owner, self.edge).into_iter().enumerate() {
            let is_changed = match (before.get(position).copied().flatten(), slot) {
                (Some(old), Some(new)) => old.content != new.content || !is_frame && old.label != new.label,
                (old, new) => old.is_some() != new.is_some(),
            };
            if is_frame {
                self.seen.clear();
            }
            match slot {
                Some(slot) => {
                    let label = value(if is_frame { self.variables.name(owner, position) } else { &slot.label });
                    row.push(Shown { label, is_assigned: is_changed, ..self.value(slot, (owner, position)) });
                }
                None => has_lost |= is_changed,
            }
        }
        (row, has_lost)
    }

    fn value(&mut self, slot: &Slot, holder: Holder) -> Shown {
        let object = match &slot.content {
            Content::Text(text) => return Shown { text: value(text), ..Shown::default() },
            Content::Object(object) => *object,
        };
        if !self.holders.contains(&(object, holder)) {
            self.holders.push((object, holder));
        }
        // In a doubly linked list, the node before has its turn in the chain, or none.
        let leads_here = |other: &Slot| other.label == LINK && other.content == Content::Object(holder.0);
        if slot.label != LINK && self.variables.slots(object, self.edge).into_iter().flatten().any(leads_here) {
            return Shown { mark: self.variables.mark(object), ..Shown::default() };
        }
        let mark = self.variables.mark(object).filter(|_| self.shared.contains(&object));
        // The mark alone stands for an object that comes again, which ends a cycle. One with none inside is repeated.
        let is_repeat = self.seen.contains(&object) && self.holders.iter().any(|(_, holder)| holder.0 == object);
        if is_repeat || self.seen.len() == MOST_OBJECTS {
            return Shown { mark, ..Shown::default() };
        }
        self.seen.push(object);
        let (mut items, has_lost) = self.row(object, false);
        let brackets = if items.is_empty() { Shown::default() } else { items.remove(0) };
        let next = items.pop_if(|item| item.label == LINK).map(|next| Box::new(Shown { label: String::new(), ..next }));
        let shown = Shown { mark, text: brackets.label, items, closing: brackets.text, has_lost, ..Shown::default() };
        let is_wide = |shown: &Shown, most| !shown.items.is_empty() && shown.to_string().chars().count() > most;
        let is_tall = is_wide(&shown, WIDE[0]) && shown.items.iter().any(|item| is_wide(item, WIDE[1]));
        Shown { next, is_tall, ..shown }
    }
}
