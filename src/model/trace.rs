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
//! So the list is the attribution timeline too: the stretch from one event to the next belongs to [`Trace::top`].

use crate::model::column::Column;
use crate::model::event::{Action, Event, FunctionId, Kind, Place};
use crate::model::facts::CallFacts;
use crate::model::frame::Frame;
use crate::model::program::Program;
use crate::model::time::{Scale, Time};
use crate::model::tree::Tree;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The index of a start event.
pub type CallId = u32;

/// Stands for no call where an `Option` would not fit.
pub const NONE: CallId = u32::MAX;

/// Where an event of a trace leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// From a start, to the index of its end.
    EndsAt(u32),
    /// From an end, to the call that resumes.
    Resumes(Option<CallId>),
}

/// An event of a trace. Its 24 bytes are nearly all the memory that a trace takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkedEvent {
    pub time: Time,
    pub place: Place,
    action: Action,
    target: u32,
}

impl LinkedEvent {
    #[inline]
    pub fn new(function: FunctionId, time: Time, place: Place, link: Link) -> Self {
        let (kind, target) = match link {
            Link::EndsAt(end) => (Kind::Start, end),
            Link::Resumes(caller) => (Kind::End, caller.unwrap_or(NONE)),
        };
        Self { time, place, action: Action::new(kind, function), target }
    }

    #[inline]
    pub fn function(&self) -> FunctionId {
        self.action.function()
    }

    #[inline]
    pub fn is_end(&self) -> bool {
        self.action.kind() == Kind::End
    }

    #[inline]
    pub fn link(&self) -> Link {
        match self.action.kind() {
            Kind::Start => Link::EndsAt(self.target),
            Kind::End => Link::Resumes((self.target != NONE).then_some(self.target)),
        }
    }
}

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
}

/// What is known of a trace apart from its events.
#[derive(Clone, Default)]
pub struct Legend {
    pub scale: Scale,
    pub frames: Vec<Frame>,
    /// Whether the functions are `0..n`, so that their exclusive times make an array.
    pub has_ids: bool,
    pub is_sampled: bool,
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
    pub events: Column<LinkedEvent>,
    /// Only the trace of a whole recording has it.
    pub program: Option<Program>,
    /// Where the calls are spans.
    pub tree: Option<Tree>,
    pub facts: Arc<CallFacts>,
    /// The calls of each row in time order, row after row.
    calls: Vec<CallId>,
    /// Where each row begins in `calls`, and where the last one ends.
    row_starts: Vec<u32>,
    /// The first row of each track.
    first_rows: Vec<u32>,
}

/// One stretch of the attribution timeline.
pub struct Stretch {
    pub track: usize,
    pub time: Range<Time>,
    /// The running function and its depth.
    pub running: Option<(FunctionId, u32)>,
}

impl Trace {
    /// `row_sizes` has the number of calls at each depth of each track. `renumbered` maps the events' functions to
    /// those of the legend.
    pub fn new(
        legend: Legend,
        figures: Vec<Figures>,
        tracks: Vec<Track>,
        mut events: Column<LinkedEvent>,
        row_sizes: &[u32],
        renumbered: &[FunctionId],
    ) -> Self {
        let row_starts = running_sums(row_sizes.iter().copied());
        let first_rows = running_sums(tracks.iter().map(|track| track.depth));
        let mut calls = vec![0; events.len() as usize / 2];
        let mut next = row_starts.clone();
        let (mut track, mut row) = (0, 0);
        for (index, event) in (0..).zip(events.iter_mut()) {
            while index == tracks[track].events.end {
                track += 1;
                row = first_rows[track] as usize;
            }
            event.action = Action::new(event.action.kind(), renumbered[event.function() as usize]);
            if event.is_end() {
                row -= 1;
            } else {
                calls[next[row] as usize] = index;
                next[row] += 1;
                row += 1;
            }
        }
        Self {
            legend,
            figures,
            tracks,
            events,
            program: None,
            tree: None,
            facts: Arc::default(),
            calls,
            row_starts,
            first_rows,
        }
    }

    pub fn span(&self) -> Range<Time> {
        let start = self.tracks.iter().map(|track| track.start).min().unwrap_or(0);
        start..self.tracks.iter().map(|track| track.end).max().unwrap_or(0)
    }

    /// The calls at one depth of a track. They never overlap, so they are sorted by time and by index alike.
    pub fn row(&self, track: usize, depth: u32) -> &[CallId] {
        let row = (self.first_rows[track] + depth) as usize;
        &self.calls[self.row_starts[row] as usize..self.row_starts[row + 1] as usize]
    }

    /// The call that runs after an event.
    #[inline]
    pub fn top(&self, event: u32) -> Option<CallId> {
        match self.events[event].link() {
            Link::EndsAt(_) => Some(event),
            Link::Resumes(caller) => caller,
        }
    }

    /// The call that runs up to an event.
    #[inline]
    pub fn top_before(&self, event: u32) -> Option<CallId> {
        self.top(event.checked_sub(1)?)
    }

    /// The call that an event starts or ends.
    pub fn call_of(&self, event: u32) -> CallId {
        if self.events[event].is_end() { self.top_before(event).unwrap_or(event) } else { event }
    }

    /// The index of a call's end.
    #[inline]
    pub fn end_of(&self, call: CallId) -> u32 {
        self.events[call].target
    }

    /// An event, ready to be simulated again.
    #[inline]
    pub fn event(&self, index: u32) -> Event {
        let LinkedEvent { time, place, action, .. } = self.events[index];
        Event { time, action, index, place }
    }

    /// A call, its caller, and so on outwards.
    pub fn stack(&self, top: Option<CallId>) -> impl Iterator<Item = CallId> {
        std::iter::successors(top, |&call| self.top_before(call))
    }

    pub fn callees(&self, call: CallId) -> impl Iterator<Item = CallId> {
        let starts = |event: u32| (!self.events[event].is_end()).then_some(event);
        std::iter::successors(starts(call + 1), move |&callee| starts(self.end_of(callee) + 1))
    }

    #[inline]
    pub fn extent(&self, call: CallId) -> Range<Time> {
        self.events[call].time..self.events[self.end_of(call)].time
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
                let (call, between) = (self.top_before(event)?, self.events[event - 1].time..self.events[event].time);
                (!between.is_empty()).then(|| tree.waits(tree.node_of(call), between))
            })
            .flatten()
    }

    /// Visits the attribution timeline, track after track.
    pub fn timeline(&self, mut visit: impl FnMut(Stretch)) {
        for (track, Track { events, start, end, .. }) in self.tracks.iter().enumerate() {
            let mut now = *start;
            let mut reach = |time: Time, running| {
                if now < time {
                    visit(Stretch { track, time: std::mem::replace(&mut now, time)..time, running });
                }
            };
            let mut height = 0;
            for event in events.clone() {
                let (top, time) = (self.top_before(event), self.events[event].time);
                let running = top.map(|call| (self.events[call].function(), height - 1));
                for wait in self.waits_before(event) {
                    reach(wait.start, running);
                    reach(wait.end, None);
                }
                reach(time, running);
                height = if self.events[event].is_end() { height - 1 } else { height + 1 };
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
