//! Samples that each name a node of a tree of stacks, as V8's and Chrome's do.

use super::builder::{Builder, TrackId};
use crate::model::decimal::{Decimal, Measure, Stamp};
use crate::model::event::{FunctionId, Kind, Place};
use crate::model::limits::{self, Limit};
use rustc_hash::FxHashMap;

/// It lasts until the next one in time. The last has no length.
pub struct Sample {
    pub nanoseconds: i128,
    /// As the input numbers it.
    pub node: u64,
    pub place: Place,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// `None` for one that is no call, such as the root.
    function: Option<FunctionId>,
    parent: Option<usize>,
    is_described: bool,
    is_on_stack: bool,
}

#[derive(Default)]
pub struct Stacks {
    nodes: Vec<Node>,
    numbers: FxHashMap<u64, usize>,
}

impl Stacks {
    pub fn describe(&mut self, id: u64, function: Option<FunctionId>) {
        let node = self.number(id);
        self.nodes[node] = Node { function, is_described: true, ..self.nodes[node] };
    }

    pub fn adopt(&mut self, parent: u64, child: u64) {
        let (parent, child) = (self.number(parent), self.number(child));
        self.nodes[child].parent = Some(parent);
    }

    fn number(&mut self, id: u64) -> usize {
        *self.numbers.entry(id).or_insert_with(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        })
    }

    /// Writes the samples of one track. Only the frames that differ from one to the next cost any time.
    pub fn write(&mut self, track: TrackId, mut samples: Vec<Sample>, builder: &mut Builder) -> Option<()> {
        builder.set_sampled();
        samples.sort_by_key(|sample| sample.nanoseconds);
        let (mut stack, mut added, mut previous) = (Vec::<usize>::new(), Vec::new(), None);
        for (index, sample) in (0..).zip(&samples) {
            let id = (index as usize + 1 < samples.len()).then_some(sample.node);
            if std::mem::replace(&mut previous, id) == id {
                continue;
            }
            builder.move_to_event(sample.place, index);
            let stamp = Stamp { value: Decimal::whole(sample.nanoseconds), measure: Measure::MICROSECONDS };
            let shared = self.climb(id, &mut added, builder);
            while let Some(node) = stack.pop_if(|top| Some(*top) != shared) {
                self.pass(node, Kind::End, track, stamp, builder)?;
            }
            for node in added.drain(..).rev() {
                self.pass(node, Kind::Start, track, stamp, builder)?;
                stack.push(node);
            }
            if stack.len() > limits::DEPTH {
                return builder.limit(Limit::Depth);
            }
        }
        Some(())
    }

    /// Lists the nodes from this one outwards that are not on the stack. Returns the first that is.
    fn climb(&mut self, id: Option<u64>, added: &mut Vec<usize>, builder: &mut Builder) -> Option<usize> {
        let mut next = self.numbers.get(&id?).copied().filter(|&node| self.nodes[node].is_described);
        if next.is_none() {
            return builder.bad("This sample names a stack that the file lacks. Add that stack.");
        }
        while let Some(node) = next.filter(|&node| !self.nodes[node].is_on_stack) {
            if added.len() == self.nodes.len() {
                // Cut here, so that the next sample does not go round again.
                self.nodes[node].parent = None;
                added.clear();
                return builder.bad("The frames of this sample are each other's parents. Correct their parents.");
            }
            added.push(node);
            next = self.nodes[node].parent;
        }
        next
    }

    fn pass(&mut self, node: usize, kind: Kind, track: TrackId, stamp: Stamp, builder: &mut Builder) -> Option<()> {
        self.nodes[node].is_on_stack = kind == Kind::Start;
        self.nodes[node].function.map_or(Some(()), |function| builder.event(track, kind, function, stamp))
    }
}
