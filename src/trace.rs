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

use crate::column::Column;
use crate::event::{Event, FunctionId};
use crate::recording::{Format, Frame};
use crate::time::{Scale, Time};
use std::ops::Range;

/// The index of a start event.
pub type CallId = u32;

/// The link of an end that leaves the stack empty.
pub const NONE: u32 = u32::MAX;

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
    pub format: Format,
    pub scale: Scale,
    pub frames: Vec<Frame>,
    /// Whether the functions are `0..n`, so that their exclusive times make an array.
    pub has_ids: bool,
    pub is_sampled: bool,
    /// What to call the ids, where a docs author has said.
    pub aliases: Vec<String>,
}

impl Legend {
    pub fn label(&self, function: FunctionId) -> String {
        let name = &self.frames[function as usize].name;
        match self.aliases.get(function as usize) {
            _ if !self.has_ids => name.clone(),
            Some(alias) if !alias.is_empty() => alias.clone(),
            _ => format!("f{name}"),
        }
    }

    /// The label, short enough for a sentence.
    pub fn short(&self, function: FunctionId) -> String {
        crate::text::shorten(&self.label(function), 60)
    }

    /// The file and line, which tell two functions of one name apart.
    pub fn source(&self, function: FunctionId) -> Option<String> {
        let Frame { file, line, .. } = &self.frames[function as usize];
        Some(format!("{}{}", file.as_ref()?, line.map_or(String::new(), |line| format!(":{line}"))))
    }
}

pub struct Trace {
    pub legend: Legend,
    pub figures: Vec<Figures>,
    pub tracks: Vec<Track>,
    /// Empty where only the totals were asked for.
    pub events: Column<Event>,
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
        mut events: Column<Event>,
        row_sizes: &[u32],
        renumbered: &[FunctionId],
    ) -> Self {
        let row_starts = running_sums(&mut row_sizes.iter().copied());
        let first_rows = running_sums(&mut tracks.iter().map(|track| track.depth));
        let mut calls = vec![0; events.len() as usize / 2];
        let mut next = row_starts.clone();
        let (mut track, mut row) = (0, 0);
        for (index, event) in (0..).zip(events.iter_mut()) {
            if index == tracks[track].events.end {
                track += 1;
                row = first_rows[track] as usize;
            }
            *event = event.with_function(renumbered[event.function() as usize]);
            if event.is_end() {
                row -= 1;
            } else {
                calls[next[row] as usize] = index;
                next[row] += 1;
                row += 1;
            }
        }
        Self { legend, figures, tracks, events, calls, row_starts, first_rows }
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
        let Event { link, .. } = self.events[event];
        if self.events[event].is_end() { (link != NONE).then_some(link) } else { Some(event) }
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

    /// A call, its caller, and so on outwards.
    pub fn stack(&self, top: Option<CallId>) -> impl Iterator<Item = CallId> {
        std::iter::successors(top, |&call| self.top_before(call))
    }

    pub fn callees(&self, call: CallId) -> impl Iterator<Item = CallId> {
        let starts = |event: u32| (!self.events[event].is_end()).then_some(event);
        std::iter::successors(starts(call + 1), move |&callee| starts(self.events[callee].link + 1))
    }

    #[inline]
    pub fn extent(&self, call: CallId) -> Range<Time> {
        self.events[call].time..self.events[self.events[call].link].time
    }

    pub fn length(&self, call: CallId) -> Time {
        let extent = self.extent(call);
        extent.end - extent.start
    }

    pub fn track_of(&self, event: u32) -> usize {
        self.tracks.partition_point(|track| track.events.end <= event)
    }

    /// Visits the attribution timeline, track after track.
    pub fn timeline(&self, visit: &mut dyn FnMut(Stretch)) {
        for (track, Track { events, .. }) in self.tracks.iter().enumerate() {
            let mut height = 0;
            for event in events.start..events.end.saturating_sub(1) {
                height = if self.events[event].is_end() { height - 1 } else { height + 1 };
                let time = self.events[event].time..self.events[event + 1].time;
                if !time.is_empty() {
                    let running = self.top(event).map(|call| (self.events[call].function(), height - 1));
                    visit(Stretch { track, time, running });
                }
            }
        }
    }
}

/// 0, the first size, the sum of the first two, and so on up to the sum of all.
pub fn running_sums(sizes: &mut dyn Iterator<Item = u32>) -> Vec<u32> {
    let mut sums = vec![0];
    for size in sizes {
        sums.push(sums[sums.len() - 1] + size);
    }
    sums
}
