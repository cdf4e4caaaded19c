//! Nests calls that state their durations, and lays them on the clock so that each keeps its own.
//!
//! Stamps and durations are rounded, so the times that they give need not nest. Hence two passes. The first finds each
//! call's caller: by its start and end lines, by its indentation, or by containment to within the log's precision. The
//! second goes from the callers inwards, and moves each callee as little as makes it fit.

use crate::import::records::mapping::Tree;
use crate::model::event::{FunctionId, Place};

const NONE: u32 = u32::MAX;
/// How many nanoseconds may lie between a program's stopwatch and its logger's stamp.
const LOGGING: i64 = 5_000_000;

#[derive(Clone, Copy)]
pub struct Call {
    pub function: FunctionId,
    pub track: u32,
    pub place: Place,
    /// In a tree, this is its indentation until it is laid out.
    pub end: i64,
    pub length: i64,
    /// What the last digit of its duration is worth.
    pub precision: i64,
}

#[derive(Clone, Copy)]
struct Node {
    call: Call,
    caller: u32,
    /// Its length with those of its caller's earlier callees.
    filled: i64,
    /// Whether it begins inside the call before it, by more than rounding explains.
    overlaps: bool,
}

#[derive(Default)]
struct Track {
    /// The calls that have ended, and have no caller yet.
    ended: Vec<u32>,
    /// Each call that has started, with how many had ended by then.
    open: Vec<(Call, usize)>,
}

#[derive(Default)]
pub struct Nest {
    /// Each after its callees.
    nodes: Vec<Node>,
    tracks: Vec<Track>,
    /// What the last digit of a time is worth. `None` where there is no clock.
    precision: Option<i64>,
    tree: Option<Tree>,
    /// The calls that are shorter than their callees together.
    pub overfull: Vec<Call>,
}

impl Nest {
    pub fn new(tracks: usize, precision: Option<i64>, tree: Option<Tree>) -> Self {
        Self { tracks: (0..tracks).map(|_| Track::default()).collect(), precision, tree, ..Self::default() }
    }

    /// `call` has its start in place of its end.
    pub fn start(&mut self, call: Call) {
        let track = &mut self.tracks[call.track as usize];
        track.open.push((call, track.ended.len()));
    }

    /// The function of the innermost call that has started and not ended.
    pub fn running(&self, track: u32) -> Option<FunctionId> {
        self.tracks[track as usize].open.last().map(|(call, _)| call.function)
    }

    /// Ends the running call. Its stated length counts where that is finer than the stamps, and agrees with them.
    pub fn end(&mut self, end: Call, is_stated: bool) -> Option<()> {
        let (start, first) = self.tracks[end.track as usize].open.pop()?;
        let (between, stamps) = (end.end - start.end, self.precision.unwrap_or(i64::MAX));
        let call = Call { end: end.end, ..start };
        let slack = stamps.saturating_add((between / 4).max(LOGGING));
        match self.precision {
            _ if is_stated && end.precision < stamps && (end.length - between).abs() <= slack => {
                self.adopt(Call { length: end.length, precision: end.precision, ..call }, first)
            }
            Some(precision) => {
                self.adopt(Call { length: Some(between).filter(|&length| length >= 0)?, precision, ..call }, first)
            }
            None => self.adopt(Call { length: self.sum(end.track, first), ..call }, first),
        }
        Some(())
    }

    /// A call that one line states whole.
    pub fn call(&mut self, call: Call) {
        let track = call.track;
        let Track { ended, open } = &self.tracks[track as usize];
        let (least, most) = (open.last().map_or(0, |&(_, first)| first), ended.len());
        let earlier = ended[least..].iter().rev().map(|&node| &self.nodes[node as usize].call);
        let callees = match self.tree {
            Some(Tree { has_callees_first: true, .. }) => earlier.take_while(|other| other.end > call.end).count(),
            Some(_) => {
                self.close_down_to(track, call.end);
                return self.start(call);
            }
            None if self.precision.is_none() && !open.is_empty() => 0,
            None => earlier.scan(0, |filled, other| self.holds(&call, other, filled).then_some(())).count(),
        };
        let before = (most - callees)
            .checked_sub(1)
            .filter(|&before| before >= least)
            .map(|before| self.nodes[ended[before] as usize].call);
        let overlaps = before.zip(self.precision).is_some_and(|(before, stamps)| {
            (before.end - (call.end - call.length)).min(before.length) > stamps + call.precision + before.precision
        });
        self.adopt(call, most - callees);
        self.nodes.last_mut().into_iter().for_each(|node| node.overlaps = overlaps);
    }

    /// Whether a call that ended earlier ran inside this one, beside later callees that take up `filled`.
    fn holds(&self, call: &Call, earlier: &Call, filled: &mut i64) -> bool {
        let (stamps, start) = (self.precision.unwrap_or(i64::MAX / 4), call.end - call.length);
        let slack = call.precision + earlier.precision;
        let is_inside = earlier.end - earlier.length >= start - stamps - slack;
        // Where the stamps cannot place it, the order does: it is a callee if there is room.
        if stamps > earlier.precision && stamps > earlier.length {
            *filled += earlier.length;
            return is_inside
                && earlier.end + stamps > start
                && *filled <= call.length
                && (earlier.function != call.function || call.length > stamps);
        }
        is_inside && earlier.end - earlier.length / 2 > start
    }

    /// In a tree that has callers first, ends the calls that are indented at least this far.
    fn close_down_to(&mut self, track: u32, indentation: i64) {
        while let Some((call, first)) = self.tracks[track as usize].open.pop_if(|(open, _)| open.end >= indentation) {
            self.adopt(call, first);
        }
    }

    fn sum(&self, track: u32, first: usize) -> i64 {
        let callees = self.tracks[track as usize].ended[first..].iter();
        callees.fold(0, |sum: i64, &node| sum.saturating_add(self.nodes[node as usize].call.length))
    }

    /// Makes a call the caller of those that have ended, from the `first` on.
    fn adopt(&mut self, call: Call, first: usize) {
        let (ended, own) = (&mut self.tracks[call.track as usize].ended, self.nodes.len() as u32);
        let (mut filled, mut slack, mut is_told) = (0_i64, call.precision, false);
        for callee in ended.drain(first..) {
            let node = &mut self.nodes[callee as usize];
            (filled, slack) = (filled.saturating_add(node.call.length), slack.saturating_add(node.call.precision));
            (node.caller, node.filled, is_told) = (own, filled, is_told || node.overlaps);
        }
        self.overfull.extend((filled > call.length.saturating_add(slack) && !is_told).then_some(call));
        ended.push(own);
        self.nodes.push(Node { call, caller: NONE, filled: 0, overlaps: false });
    }

    /// Ends what is still open with its track. Returns those of the calls that lack their end.
    pub fn close(&mut self) -> Vec<Call> {
        let mut unclosed = Vec::new();
        for track in 0..self.tracks.len() as u32 {
            if self.tree.is_some() {
                self.close_down_to(track, i64::MIN);
            }
            while let Some((start, first)) = self.tracks[track as usize].open.pop() {
                let last =
                    self.tracks[track as usize].ended[first..].last().map(|&node| self.nodes[node as usize].call.end);
                let end = last.unwrap_or(start.end).max(start.end);
                let between = if self.precision.is_some() { end - start.end } else { 0 };
                self.adopt(Call { end, length: between.max(self.sum(track, first)), ..start }, first);
                unclosed.push(start);
            }
        }
        unclosed
    }

    /// Visits each call with its start and its end, and each caller before its callees.
    pub fn lay_out(mut self, mut visit: impl FnMut(&Call, i64, i64)) {
        for track in self.tracks.iter().filter(|_| self.precision.is_none()) {
            track.ended.iter().fold(0_i64, |now, &root| {
                let call = &mut self.nodes[root as usize].call;
                call.end = now.saturating_add(call.length);
                call.end
            });
        }
        // For each call, and then for each track: where the callee that comes next, going backwards, has to end.
        let mut limits = vec![i64::MAX; self.nodes.len() + self.tracks.len()];
        for at in (0..self.nodes.len()).rev() {
            let Node { call, caller, filled, overlaps } = self.nodes[at];
            let (slot, earliest, start) = match self.nodes.get(caller as usize) {
                Some(Node { call: outer, .. }) => {
                    (caller as usize, (outer.end - outer.length).saturating_add(filled), outer.end - outer.length)
                }
                None => (self.nodes.len() + call.track as usize, i64::MIN, i64::MIN),
            };
            // An overlap is left as it is, for the stack machine to tell.
            let is_pinned =
                overlaps || self.nodes[at + 1..].first().is_some_and(|next| next.overlaps && next.caller == caller);
            let end = match self.precision {
                None if caller != NONE => earliest,
                _ if is_pinned => call.end,
                _ => call.end.max(earliest),
            };
            let end = end.min(limits[slot]).max(start);
            let start = end.saturating_sub(call.length).max(start);
            (limits[at], limits[slot]) = (end, if overlaps { limits[slot] } else { start });
            self.nodes[at].call = Call { end, length: end - start, ..call };
            visit(&call, start, end);
        }
    }
}
