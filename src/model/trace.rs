//! What the stack machine produced. It never changes afterwards.
//!
//! One list holds every event, track after track, each track in time order and well nested. A start links to its
//! end, and an end links to the call that resumes. A call is known by the index of its start.
//!
//! ```text
//! depth 0   [f0........................]      index   0     1     2     3     4     5
//! depth 1       [f1....]    [f2....]          event  +f0   +f1   -f1   +f2   -f2   -f0
//!           0   1      2    3      4   5      link    5     2     0     4     0    NONE
//!
//! rows: depth 0 is [0], depth 1 is [1, 3]
//! ```
//!
//! So the list is the attribution timeline too: the stretch from one event to the next belongs to [`Events::top`].

use crate::model::event::{CallId, FunctionId};
use crate::model::events::{Events, Row};
use crate::model::facts::CallFacts;
use crate::model::frame::Frame;
use crate::model::program::Program;
use crate::model::sums::Sums;
use crate::model::time::{Scale, Time};
use crate::model::tree::{Node, NodeId, Tree};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub exclusive: Time,
    pub total: Time,
    pub calls: u32,
}

#[derive(Clone, Default)]
pub struct Track {
    pub name: String,
    pub events: Range<u32>,
    pub start: Time,
    pub end: Time,
    pub idle: Time,
    /// How many calls were ever on its stack at once.
    pub depth: u32,
    /// How many rows the tracks before it have.
    pub first_row: u32,
}

/// What is known of a trace apart from its events.
#[derive(Clone, Default)]
pub struct Legend {
    pub scale: Scale,
    pub frames: Vec<Frame>,
    /// Whether the functions are `0..n`, so that their exclusive times make an array.
    pub has_ids: bool,
    pub is_sampled: bool,
    /// Whether the input has sums and no stacks, so that a bar is all the exclusive time of a function.
    pub is_summed: bool,
    /// What to call the ids, where a docs author has said.
    pub aliases: Vec<String>,
    /// How much each function's label has to say to be distinct. It is worked out for the first label.
    pub label_details: OnceLock<Vec<u32>>,
}

pub struct Trace {
    pub legend: Legend,
    pub figures: Vec<Figures>,
    pub tracks: Vec<Track>,
    /// Empty where only the totals were asked for.
    pub events: Events,
    /// Only the trace of a whole recording has it.
    pub program: Option<Program>,
    /// Where the calls are spans.
    pub tree: Option<Tree>,
    /// Where the input has no more than these.
    pub sums: Option<Sums>,
    pub facts: Arc<CallFacts>,
    /// See [`Self::request_tree`].
    pub logged_requests: OnceLock<Tree>,
}

/// One stretch of the attribution timeline.
pub struct Stretch {
    pub track: usize,
    pub time: Range<Time>,
    /// The running function and its depth.
    pub running: Option<(FunctionId, u32)>,
}

impl Trace {
    pub fn new(legend: Legend, figures: Vec<Figures>, tracks: Vec<Track>, events: Events) -> Self {
        let (program, tree, sums, facts, logged_requests) = Default::default();
        Self { legend, figures, tracks, events, program, tree, sums, facts, logged_requests }
    }

    /// The calls that belong to requests, if any do. Those of an app log become spans, so that one path serves both.
    pub fn request_tree(&self) -> Option<&Tree> {
        let logged = || self.logged_requests.get_or_init(|| self.logged_requests());
        self.tree
            .as_ref()
            .or_else(|| (!self.facts.requests.is_empty()).then(logged))
            .filter(|tree| !tree.nodes.is_empty())
    }

    fn logged_requests(&self) -> Tree {
        let (mut nodes, mut open) = (Vec::<Node>::new(), Vec::<NodeId>::new());
        for event in (0..self.events.len()).map(|at| self.events.get(at)) {
            if event.is_end() {
                open.pop().inspect(|&id| nodes[id as usize].end = event.time);
                continue;
            }
            let parent = open.last().copied();
            let request =
                parent.map_or_else(|| self.facts.request_of(event.place), |id| Some(nodes[id as usize].trace_id));
            if let Some(trace_id) = request {
                open.push(nodes.len() as NodeId);
                nodes.push(Node { start: event, end: event.time, parent, is_awaited: true, trace_id });
            }
        }
        Tree::new(nodes, self.facts.request_ids.clone())
    }

    pub fn span(&self) -> Range<Time> {
        let start = self.tracks.iter().map(|track| track.start).min().unwrap_or(0);
        start..self.tracks.iter().map(|track| track.end).max().unwrap_or(0)
    }

    pub fn row(&self, track: usize, depth: u32) -> Row<'_> {
        let track = &self.tracks[track];
        match &self.events {
            Events::Linked(linked) => Row::Linked(&linked.rows[(track.first_row + depth) as usize], 0),
            Events::Sampled(samples) => Row::Sampled { samples, events: track.events.clone(), depth },
        }
    }

    /// The call that runs up to an event.
    pub fn top_before(&self, event: u32) -> Option<CallId> {
        self.events.top(event.checked_sub(1)?)
    }

    /// The call that an event starts or ends.
    pub fn call_of(&self, event: u32) -> CallId {
        if self.events.is_end(event) { self.top_before(event).unwrap_or(event) } else { event }
    }

    /// A call, its caller, and so on outwards.
    pub fn stack(&self, top: Option<CallId>) -> impl Iterator<Item = CallId> {
        std::iter::successors(top, |&call| self.top_before(call))
    }

    pub fn callees(&self, call: CallId) -> impl Iterator<Item = CallId> {
        let starts = |event: u32| (!self.events.is_end(event)).then_some(event);
        std::iter::successors(starts(call + 1), move |&callee| starts(self.events.end_of(callee) + 1))
    }

    pub fn extent(&self, call: CallId) -> Range<Time> {
        self.events.time(call)..self.events.time(self.events.end_of(call))
    }

    pub fn length(&self, call: CallId) -> Time {
        let extent = self.extent(call);
        extent.end - extent.start
    }

    pub fn track_of(&self, event: u32) -> usize {
        self.tracks.partition_point(|track| track.events.end <= event)
    }

    /// Where, between an event and the one before it, a span waits for a child on another track. Its own is then idle.
    pub fn waits_before(&self, event: u32) -> impl Iterator<Item = Range<Time>> {
        self.tree
            .iter()
            .filter_map(move |tree| {
                let (call, between) = (self.top_before(event)?, self.events.time(event - 1)..self.events.time(event));
                (!between.is_empty()).then(|| tree.waits.within(tree.node_of(call), between))
            })
            .flatten()
    }

    /// Visits the attribution timeline, track after track.
    pub fn timeline(&self, visit: &mut dyn FnMut(Stretch)) {
        for (track, Track { events, start, end, .. }) in self.tracks.iter().enumerate() {
            let mut now = *start;
            let mut reach = |time: Time, running| {
                if now < time {
                    visit(Stretch { track, time: std::mem::replace(&mut now, time)..time, running });
                }
            };
            if let Some(samples) = self.events.samples() {
                for sample in samples.of_events(events) {
                    reach(samples.list[sample].time, sample.checked_sub(1).and_then(|before| samples.running(before)));
                }
            } else {
                let mut height = 0;
                for event in events.clone() {
                    let running = self.top_before(event).map(|call| (self.events.function(call), height - 1));
                    for wait in self.waits_before(event) {
                        reach(wait.start, running);
                        reach(wait.end, None);
                    }
                    reach(self.events.time(event), running);
                    height = if self.events.is_end(event) { height - 1 } else { height + 1 };
                }
            }
            reach(*end, None);
        }
    }
}

/// 0, the first size, the sum of the first two, and so on up to the sum of all.
pub fn running_sums(sizes: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut sums = vec![0];
    for size in sizes {
        sums.push(sums[sums.len() - 1] + size);
    }
    sums
}
