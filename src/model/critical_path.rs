//! What each root of a tree was waiting for. It is found backwards from the root's end.
//!
//! ```text
//! X  [==--------------======]     At each point the path takes the child that ends last, at or before that point,
//! A    [........]                 and goes on from that child's start. What no such child covers is the span's own (=).
//! C     [=============]           A ends after C has started, so it is beside the path.
//! ```
//!
//! Children are first clipped to their parent, so a path adds up to its root's duration whatever the clocks say.
//! `tests/requests/paths.rs` has the slow twin.

use super::sort::order_by_keys;
use super::stretches::Stretches;
use super::time::Time;
use super::tree::{NodeId, Tree};
use std::ops::Range;

pub struct Paths {
    /// Where each node is itself on the path, and not through a child.
    pub own: Stretches,
    /// Whether the path goes through each node at all.
    pub are_on: Vec<bool>,
}

impl Paths {
    pub fn of(tree: &Tree) -> Self {
        // The part of each node that the path covers. A parent comes before its children, and so sets theirs in time.
        let mut parts = Vec::from_iter(tree.nodes.iter().map(|node| node.parent.is_none().then(|| node.extent())));
        let (mut own, mut children) = (Stretches::default(), Vec::new());
        for id in 0..tree.nodes.len() {
            if let Some(part) = parts[id].clone() {
                children.clear();
                children.extend(tree.awaited(id as NodeId, &part));
                let mut from = part.start;
                for (child, time) in on_path(&children, part.end).into_iter().rev() {
                    own.add(from..time.start);
                    (from, parts[*child as usize]) = (time.end, Some(time.clone()));
                }
                own.add(from..part.end);
            }
            own.close();
        }
        Self { own, are_on: parts.iter().map(Option::is_some).collect() }
    }
}

/// The latest first. Of two that end together the longer one counts.
fn on_path(children: &[(NodeId, Range<Time>)], mut point: Time) -> Vec<&(NodeId, Range<Time>)> {
    let latest_first = order_by_keys(&mut children.iter().map(|(_, time)| [-time.end, time.start, 0]));
    let mut taken = Vec::new();
    for child @ (_, time) in latest_first.into_iter().map(|at| &children[at as usize]) {
        if time.end <= point {
            point = time.start;
            taken.push(child);
        }
    }
    taken
}
