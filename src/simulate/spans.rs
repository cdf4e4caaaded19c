//! Makes a trace of a tree of spans. A span goes on its parent's track where it nests there, and else on the first
//! track that is free. So a sibling is never inside another.

use super::machine::Machine;
use crate::model::lanes::Lanes;
use crate::model::sort::order_by_time;
use crate::model::time::{ALL_TIME, Time};
use crate::model::trace::{Legend, Trace};
use crate::model::tree::{NodeId, Tree};

pub fn trace_of(mut tree: Tree, legend: &Legend) -> Trace {
    let (mut machine, mut calls) = (Machine::new(legend.frames.len(), true), vec![0; tree.nodes.len()]);
    let mut running = Vec::new();
    for (number, track) in (1..).zip(tracks(&tree)) {
        let mut open: Vec<NodeId> = Vec::new();
        for &(id, caller) in &track {
            close(&tree, &mut open, caller, &mut machine);
            calls[id as usize] = machine.events.len();
            machine.apply(tree.node(id).start);
            open.push(id);
        }
        close(&tree, &mut open, None, &mut machine);
        machine.close_track(format!("Track {number}"), Time::MIN);
        running.push(track.iter().map(|&(id, _)| tree.exclusive(id, &ALL_TIME)).sum::<Time>());
    }
    tree.set_calls(&calls);
    // The machine takes a span for running while it waits for a child on another track.
    let mut trace = machine.into_trace_like(legend);
    trace.figures = tree.figures(legend.frames.len(), &mut tree.all(), &ALL_TIME);
    trace.tracks.iter_mut().zip(running).for_each(|(track, running)| track.idle = track.end - track.start - running);
    trace.tree = Some(tree);
    trace
}

fn close(tree: &Tree, open: &mut Vec<NodeId>, down_to: Option<NodeId>, machine: &mut Machine) {
    while let Some(node) = open.pop_if(|top| Some(*top) != down_to).map(|id| tree.node(id)) {
        machine.apply(node.start.ended(node.end));
    }
}

/// The spans of each track in time order, each with the one that it is nested in.
fn tracks(tree: &Tree) -> Vec<Vec<(NodeId, Option<NodeId>)>> {
    let order = order_by_time(&mut tree.nodes.iter().map(|node| node.start.time));
    let (mut lanes, mut track_of) = (Lanes::default(), vec![None; tree.nodes.len()]);
    let (mut tracks, mut stacks) = (Vec::<Vec<_>>::new(), Vec::<Vec<NodeId>>::new());
    for id in order {
        let (node, start) = (tree.node(id), tree.node(id).start.time);
        let holder = node.parent.filter(|&parent| node.is_awaited && node.end <= tree.node(parent).end);
        let nest = holder.and_then(|parent| Some((parent, track_of[parent as usize]?))).filter(|&(parent, track)| {
            let stack: &mut Vec<NodeId> = &mut stacks[track];
            while stack.pop_if(|top| *top != parent && tree.node(*top).end <= start).is_some() {}
            stack.last() == Some(&parent)
        });
        let track = nest.map_or_else(|| lanes.take(node.extent()), |(_, track)| track);
        if track == tracks.len() {
            tracks.push(Vec::new());
            stacks.push(Vec::new());
        } else if nest.is_none() {
            stacks[track].clear();
        }
        tracks[track].push((id, nest.map(|(parent, _)| parent)));
        stacks[track].push(id);
        track_of[id as usize] = Some(track);
    }
    tracks
}
