//! Samples that each name a node of a tree of stacks, as V8's and Chrome's do.

use super::builder::{Builder, TrackId};
use crate::model::column::Column;
use crate::model::decimal::{Decimal, Measure, Stamp};
use crate::model::event::{FunctionId, Place};
use crate::model::sort::order_by_time;
use crate::model::stack_tree::{EMPTY, StackId};
use rustc_hash::FxHashMap;

/// Profilers count their nodes up from 1, and a list finds those several times faster than a map.
const LISTED_IDS: u64 = 1 << 22;

/// It lasts until the next one in time. The last has no length.
#[derive(Clone, Copy)]
pub struct Sample {
    pub nanoseconds: i64,
    /// As [`Nodes::number`] has it.
    pub node: u32,
    pub place: Place,
}

#[inline]
pub fn stamp(zero: i128, nanoseconds: i64) -> Stamp {
    Stamp { value: Decimal::whole(zero + i128::from(nanoseconds)), measure: Measure::MICROSECONDS }
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// `None` for one that is no call, such as the root.
    function: Option<FunctionId>,
    /// 0 for none.
    parent: u32,
    /// Once a sample has needed it.
    stack: Option<StackId>,
    is_described: bool,
}

#[derive(Default)]
pub struct Nodes {
    nodes: Column<Node>,
    listed: Vec<u32>,
    others: FxHashMap<u64, u32>,
    /// V8 records no stack for a garbage collection. It belongs on the one that it interrupted, whose calls go on.
    pub collector: Option<FunctionId>,
    /// And what V8 does outside of any script interrupts nothing.
    pub engine: Option<FunctionId>,
}

impl Nodes {
    pub fn describe(&mut self, id: u64, function: Option<FunctionId>) {
        let node = self.number(id);
        self.nodes[node - 1] = Node { function, is_described: true, ..self.nodes[node - 1] };
    }

    pub fn adopt(&mut self, parent: u64, child: u64) {
        let (parent, child) = (self.number(parent), self.number(child));
        self.nodes[child - 1].parent = parent;
    }

    /// The number of a node with no stack, which is none of the input's.
    pub fn idle(&mut self) -> u32 {
        self.describe(u64::MAX, None);
        self.number(u64::MAX)
    }

    /// Numbers the input's ids from 1.
    pub fn number(&mut self, id: u64) -> u32 {
        if id < LISTED_IDS && id as usize >= self.listed.len() {
            self.listed.resize(id as usize + 1, 0);
        }
        let number = if id < LISTED_IDS { &mut self.listed[id as usize] } else { self.others.entry(id).or_insert(0) };
        if *number == 0 {
            self.nodes.push(Node::default());
            *number = self.nodes.len();
        }
        *number
    }

    /// Writes the samples of one track, whose times count from `zero`.
    pub fn write(&mut self, track: TrackId, zero: i128, samples: Column<Sample>, builder: &mut Builder) {
        self.visit(samples, builder, &mut |time, stack, builder| _ = builder.sample(track, stack, stamp(zero, time)));
    }

    /// Visits each change of stack, in time order. The last is to the empty one.
    pub fn visit(
        &mut self,
        mut samples: Column<Sample>,
        builder: &mut Builder,
        visit: &mut dyn FnMut(i64, StackId, &mut Builder),
    ) {
        builder.set_sampled();
        if (1..samples.len()).any(|at| samples[at].nanoseconds < samples[at - 1].nanoseconds) {
            let unsorted = std::mem::take(&mut samples);
            let order = order_by_time(&mut unsorted.iter().map(|sample| sample.nanoseconds));
            order.into_iter().for_each(|at| samples.push(unsorted[at]));
        }
        let (count, mut previous, mut unknown) = (samples.len(), 0, Vec::new());
        let mut interrupted = EMPTY;
        for (index, Sample { nanoseconds, node, place }) in (0..).zip(samples.drain()) {
            let is_last = index + 1 == count;
            if builder.has_stopped() || std::mem::replace(&mut previous, node) == node && !is_last {
                continue;
            }
            builder.move_to_event(place, index);
            let mut stack = if is_last { None } else { self.stack(node, &mut unknown, builder) };
            match stack.map(|stack| builder.recording().stacks.get(stack)).filter(|top| top.height == 1) {
                Some(top) if Some(top.function) == self.collector => {
                    stack = builder.stack_on(interrupted, top.function)
                }
                Some(top) if Some(top.function) == self.engine => interrupted = EMPTY,
                _ => interrupted = stack.unwrap_or(EMPTY),
            }
            visit(nanoseconds, stack.unwrap_or(EMPTY), builder);
        }
    }

    /// `unknown` is room for the nodes on the way to the first whose stack is known.
    fn stack(&mut self, mut node: u32, unknown: &mut Vec<u32>, builder: &mut Builder) -> Option<StackId> {
        if !self.nodes[node - 1].is_described {
            return builder.bad("This sample names a stack that the file lacks. Add that stack.");
        }
        unknown.clear();
        let mut stack = loop {
            match (node > 0).then(|| self.nodes[node - 1]) {
                None => break EMPTY,
                Some(Node { stack: Some(stack), .. }) => break stack,
                Some(_) if unknown.len() == self.nodes.len() as usize => {
                    // Cut here, so that the next sample does not go round again.
                    self.nodes[node - 1].parent = 0;
                    return builder.bad("The frames of this sample are each other's parents. Correct their parents.");
                }
                Some(Node { parent, .. }) => unknown.push(std::mem::replace(&mut node, parent)),
            }
        };
        while let Some(node) = unknown.pop() {
            let node = &mut self.nodes[node - 1];
            stack = node.function.map_or(Some(stack), |function| builder.push_stack(stack, function))?;
            node.stack = Some(stack);
        }
        Some(stack)
    }
}
