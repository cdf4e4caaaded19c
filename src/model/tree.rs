//! Spans, by who is whose parent. A trace of spans has this beside its tracks, which only keep the spans apart.
//!
//! ```text
//! request  [..~~~~~~~~~~~~..]     It waits (~) while any of its children runs,
//! cache       [......]            on its own track or on another.
//! db             [.......]
//! ```

use super::critical_path::Paths;
use super::event::{CallId, Event};
use super::sort::order_by_keys;
use super::stretches::Stretches;
use super::time::Time;
use super::trace::{Figures, running_sums};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// An index into a tree's nodes.
pub type NodeId = u32;

#[derive(Clone, Copy)]
pub struct Node {
    /// Once the tree is on tracks, its index is the span's [`CallId`].
    pub start: Event,
    pub end: Time,
    pub parent: Option<NodeId>,
    /// Whether its parent waits for it.
    pub is_awaited: bool,
    pub trace_id: Option<u32>,
}

impl Node {
    pub fn extent(&self) -> Range<Time> {
        self.start.time..self.end
    }

    /// The part that lies in a range. One that only touches an edge is outside, unless it has no length.
    pub fn clipped(&self, range: &Range<Time>) -> Option<Self> {
        let (start, end) = (self.start.time.max(range.start), self.end.min(range.end));
        let is_inside = start < end || start == end && self.extent().is_empty();
        is_inside.then(|| Self { start: self.start.at(start), end, ..*self })
    }
}

pub struct Tree {
    /// Each is followed by its descendants. Siblings are in the order of their starts.
    pub nodes: Vec<Node>,
    pub trace_ids: Arc<Vec<String>>,
    /// For each node, the first one after its descendants.
    afters: Vec<NodeId>,
    /// Where each node waits for a child.
    pub waits: Stretches,
    paths: OnceLock<Paths>,
    /// The node of each call, by the call's id.
    by_call: Vec<NodeId>,
}

impl Tree {
    /// `nodes` may be in any order, but their parents form no cycle.
    pub fn new(nodes: Vec<Node>, trace_ids: Arc<Vec<String>>) -> Self {
        let nodes = in_preorder(nodes);
        let mut afters: Vec<NodeId> = (1..=nodes.len() as u32).collect();
        for (at, node) in nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                afters[parent as usize] = afters[parent as usize].max(afters[at]);
            }
        }
        let (waits, paths, by_call) = Default::default();
        let (tree, mut waits) = (Self { nodes, trace_ids, afters, waits, paths, by_call }, Stretches::default());
        for (id, node) in (0..).zip(&tree.nodes) {
            tree.awaited(id, &node.extent()).for_each(|(_, covered)| waits.add(covered));
            waits.close();
        }
        Self { waits, ..tree }
    }

    /// The tree of the nodes that `keep` returns. A node whose parent goes is the child of the nearest one left.
    pub fn filtered(&self, keep: &dyn Fn(NodeId, &Node) -> Option<Node>) -> Self {
        // For each node: what its children's parent is now, and whether that waits for them.
        let (mut heirs, mut nodes) = (Vec::<(Option<NodeId>, bool)>::new(), Vec::new());
        for (id, node) in (0..).zip(&self.nodes) {
            let (parent, waits) = node.parent.map_or((None, true), |parent| heirs[parent as usize]);
            let is_awaited = waits && node.is_awaited;
            let kept = keep(id, node).map(|kept| Node { parent, is_awaited, ..kept });
            heirs.push(kept.map_or((parent, is_awaited), |_| (Some(nodes.len() as NodeId), true)));
            nodes.extend(kept);
        }
        Self::new(nodes, self.trace_ids.clone())
    }

    /// Notes which call of the trace each node has become.
    pub fn set_calls(&mut self, calls: &[CallId]) {
        self.by_call = vec![0; 2 * calls.len()];
        for ((id, node), &call) in (0..).zip(&mut self.nodes).zip(calls) {
            (node.start.index, self.by_call[call as usize]) = (call, id);
        }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn node_of(&self, call: CallId) -> NodeId {
        self.by_call[call as usize]
    }

    /// A node and its descendants.
    pub fn family(&self, id: NodeId) -> Range<NodeId> {
        id..self.afters[id as usize]
    }

    /// Those of `None` are the roots.
    pub fn children(&self, parent: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        let (first, after) = parent.map_or((0, self.nodes.len() as NodeId), |id| (id + 1, self.afters[id as usize]));
        let inside = move |id: NodeId| (id < after).then_some(id);
        std::iter::successors(inside(first), move |&child| inside(self.afters[child as usize]))
    }

    /// How many spans are ever one inside the other.
    pub fn depth(&self) -> usize {
        let mut depths = Vec::with_capacity(self.nodes.len());
        self.nodes.iter().for_each(|node| depths.push(node.parent.map_or(0, |parent| depths[parent as usize]) + 1));
        depths.into_iter().max().unwrap_or(0)
    }

    /// The children that a node waits for, each with its part of a range.
    pub fn awaited(&self, id: NodeId, range: &Range<Time>) -> impl Iterator<Item = (NodeId, Range<Time>)> {
        let awaited = self.children(Some(id)).filter(|&child| self.node(child).is_awaited);
        awaited.filter_map(|child| Some((child, self.node(child).clipped(range)?.extent())))
    }

    pub fn paths(&self) -> &Paths {
        self.paths.get_or_init(|| Paths::of(self))
    }

    pub fn is_beside_path(&self, id: NodeId) -> bool {
        !self.paths().are_on[id as usize] && !self.node(id).extent().is_empty() && !self.is_passed_by(id)
    }

    /// Whether a span is off the path only because it ends just after the next one starts, as where clocks disagree.
    /// The path then gives its parent all but the last 2% of its time.
    pub fn is_passed_by(&self, id: NodeId) -> bool {
        let Node { start, end, parent, is_awaited, .. } = *self.node(id);
        let given = parent.and_then(|parent| self.paths().own.within(parent, start.time..end).next());
        is_awaited && given.is_some_and(|given| given.start == start.time && 50 * (end - given.end) < end - start.time)
    }

    /// Whether all its spans are of one request's id, or under one root.
    pub fn is_one_request(&self) -> bool {
        let id = self.nodes.first().and_then(|first| first.trace_id);
        self.children(None).skip(1).all(|root| id.is_some() && self.node(root).trace_id == id)
    }

    pub fn all(&self) -> Range<NodeId> {
        0..self.nodes.len() as NodeId
    }

    /// How long a node runs within a range.
    pub fn exclusive(&self, id: NodeId, range: &Range<Time>) -> Time {
        let part = self.node(id).clipped(range).map(|part| part.extent());
        part.map_or(0, |part| part.end - part.start - self.waits.length(id, part))
    }

    /// Visits the start and the end of each span in a range, nested by parents. Times go back between siblings.
    pub fn replay(&self, range: &Range<Time>, visit: &mut dyn FnMut(Event)) {
        let mut open: Vec<(NodeId, Event)> = Vec::new();
        for (id, part) in (0..).zip(&self.nodes).filter_map(|(id, node)| Some((id, node.clipped(range)?))) {
            while let Some((_, end)) = open.pop_if(|(after, _)| *after <= id) {
                visit(end);
            }
            visit(part.start);
            open.push((self.afters[id as usize], part.start.ended(part.end)));
        }
        open.into_iter().rev().for_each(|(_, end)| visit(end));
    }

    /// Those of some whole families. A total counts a span unless one of its ancestors has the same function.
    pub fn figures(
        &self,
        functions: usize,
        nodes: &mut dyn Iterator<Item = NodeId>,
        range: &Range<Time>,
    ) -> Vec<Figures> {
        let (mut all, mut outermost) = (vec![Figures::default(); functions], vec![0..0; functions]);
        for id in nodes {
            let Some(Node { start, end, .. }) = self.node(id).clipped(range) else { continue };
            let (figures, outermost) = (&mut all[start.function() as usize], &mut outermost[start.function() as usize]);
            if !outermost.contains(&id) {
                (*outermost, figures.total) = (self.family(id), figures.total + end - start.time);
            }
            figures.exclusive += self.exclusive(id, range);
            figures.calls += 1;
        }
        all
    }
}

fn in_preorder(nodes: Vec<Node>) -> Vec<Node> {
    let family = |parent: Option<NodeId>| parent.map_or(0, |id| id as usize + 1);
    // Siblings become neighbours.
    let order = order_by_keys(&mut nodes.iter().map(|node| [family(node.parent) as i64, node.start.time, node.end]));
    let mut sizes = vec![0; nodes.len() + 1];
    nodes.iter().for_each(|node| sizes[family(node.parent)] += 1);
    let firsts = running_sums(sizes.into_iter());
    let children = |parent| order[firsts[family(parent)] as usize..firsts[family(parent) + 1] as usize].iter();

    let (mut sorted, mut open) = (Vec::with_capacity(nodes.len()), vec![(None, children(None))]);
    while let Some((parent, waiting)) = open.last_mut() {
        let Some(&id) = waiting.next() else {
            open.pop();
            continue;
        };
        sorted.push(Node { parent: *parent, ..nodes[id as usize] });
        open.push((Some(sorted.len() as NodeId - 1), children(Some(id))));
    }
    sorted
}
