//! Spans in rows, to be read as one tree. Children lie right beneath their parent, and of two that run side by side,
//! one lies beneath the other with all its descendants.
//!
//! ```text
//! request [..~~~~~~~~~~~~~~~..]
//! cache      [..~~~~..] [log]
//! redis         [....]
//! db          [.........]
//! ```

use super::axis::{Axis, X};
use super::window::{Piece, window};
use crate::model::frame::Frame;
use crate::model::lanes::Lanes;
use crate::model::sort::{order_by_keys, sort_by_key};
use crate::model::time::Time;
use crate::model::trace::{Legend, Trace, running_sums};
use crate::model::tree::{Node, NodeId, Tree};
use crate::simulate::machine::Machine;
use std::ops::Range;

pub struct TreeRows {
    /// Each node's row.
    pub rows: Vec<u32>,
    /// A track for each row, on which each wait is a call inside its span. So the usual window query draws it.
    trace: Trace,
    /// The node of each of that trace's events.
    nodes: Vec<NodeId>,
}

impl TreeRows {
    pub fn of(tree: &Tree) -> Self {
        let rows = rows(tree);
        let key = |(node, &row): (&Node, &u32)| [row.into(), node.start.time, node.end];
        let order = order_by_keys(&mut tree.nodes.iter().zip(&rows).map(key));
        let (mut machine, mut nodes) = (Machine::new(1, true), Vec::new());
        for row in order.chunk_by(|&a, &b| rows[a as usize] == rows[b as usize]) {
            for &id in row {
                let Range { start, end } = tree.node(id).extent();
                let event = tree.node(id).start.of(0);
                machine.apply(event);
                for wait in tree.waits.within(id, start..end) {
                    machine.apply(event.at(wait.start));
                    machine.apply(event.ended(wait.end));
                }
                machine.apply(event.ended(end));
                nodes.resize(machine.events.len() as usize, id);
            }
            machine.close_track(String::new(), Time::MIN);
        }
        let legend = Legend { frames: vec![Frame::default()], ..Legend::default() };
        Self { rows, trace: machine.into_trace_like(&legend), nodes }
    }

    pub fn count(&self) -> u32 {
        self.trace.tracks.len() as u32
    }

    /// As [`window`], for the rows as the depths of one track.
    pub fn window(&self, tree: &Tree, axis: &Axis, rows: Range<u32>, viewport: Range<X>, bucket: X) -> Vec<Piece> {
        let mut all = Vec::new();
        for row in rows.start..rows.end.min(self.count()) {
            let pieces = window(&self.trace, axis, row as usize, 0..1, viewport.clone(), bucket);
            for piece in pieces.into_iter().filter(|piece| piece.row > 0) {
                let start = tree.node(self.nodes[piece.call as usize]).start;
                all.push(Piece {
                    row: row + 1,
                    function: start.function(),
                    call: start.index,
                    event: start.index,
                    ..piece
                });
            }
        }
        all
    }
}

/// The rectangle that a span takes with its descendants.
#[derive(Clone)]
struct Block {
    time: Range<Time>,
    height: u32,
    /// How many rows lie between it and its parent.
    gap: u32,
}

fn rows(tree: &Tree) -> Vec<u32> {
    let mut blocks: Vec<Block> =
        tree.nodes.iter().map(|node| Block { time: node.extent(), height: 1, gap: 0 }).collect();
    for id in (0..blocks.len()).rev() {
        for child in stack_up(tree.children(Some(id as NodeId)), &mut blocks) {
            let (Block { time, height, gap }, own) = (blocks[child].clone(), &mut blocks[id]);
            own.time = own.time.start.min(time.start)..own.time.end.max(time.end);
            own.height = own.height.max(1 + gap + height);
        }
    }
    stack_up(tree.children(None), &mut blocks);
    let mut rows: Vec<u32> = Vec::with_capacity(blocks.len());
    for (node, block) in tree.nodes.iter().zip(&blocks) {
        rows.push(node.parent.map_or(0, |parent| rows[parent as usize] + 1) + block.gap);
    }
    rows
}

/// Gives siblings their gaps, and returns them. Each group that overlaps is laid out by itself, so that a tall block
/// pushes down only those near it.
fn stack_up(siblings: impl Iterator<Item = NodeId>, blocks: &mut [Block]) -> Vec<usize> {
    let mut siblings: Vec<usize> = siblings.map(|id| id as usize).collect();
    sort_by_key(&mut siblings, |&id| (blocks[id].time.start, blocks[id].time.end));
    let mut rest = &siblings[..];
    while let Some(&first) = rest.first() {
        let (mut lanes, mut heights, mut group) = (Lanes::default(), Vec::<u32>::new(), Vec::new());
        let mut reach = Time::MIN;
        while let Some(&id) = rest.first().filter(|&&id| id == first || blocks[id].time.start < reach) {
            let lane = lanes.take(blocks[id].time.clone());
            heights.resize(heights.len().max(lane + 1), 0);
            (heights[lane], reach) = (heights[lane].max(blocks[id].height), reach.max(blocks[id].time.end));
            group.push((id, lane));
            rest = &rest[1..];
        }
        let tops = running_sums(heights.into_iter());
        group.into_iter().for_each(|(id, lane)| blocks[id].gap = tops[lane]);
    }
    siblings
}
