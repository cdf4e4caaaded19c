//! The events as the input has them, before they are simulated.
//!
//! The last line of a log can still change what the first one means (`6.5` makes all ends instants), so no tick has
//! been added to any end here.

use super::column::Column;
use super::event::{Place, WholeCall};
use super::event_list::EventList;
use super::facts::CallFacts;
use super::fault::Faults;
use super::frame::Frame;
use super::program::Program;
use super::question::{Choice, Question};
use super::samples::Sample;
use super::span::Span;
use super::stack_tree::StackTree;
use super::sums::Sums;
use super::time::{Ends, Scale};
use super::timebase::Timebase;

#[derive(Clone, Default)]
pub struct RecordedTrack {
    pub name: String,
    pub events: EventList,
    pub calls: Column<WholeCall>,
    /// In time order.
    pub samples: Column<Sample>,
    pub is_unsorted: bool,
}

#[derive(Clone)]
pub struct Function {
    pub frame: Frame,
    /// Its number, where the input has that in place of a name.
    pub id: Option<u64>,
    pub first_seen: Place,
}

/// Things of one kind that are no calls, and were passed over.
#[derive(Clone)]
pub struct Skipped {
    /// A noun that takes an s.
    pub what: &'static str,
    pub count: u32,
    pub first: Place,
}

/// A field that could be read in other ways too. It is only asked about if they would change a figure.
#[derive(Clone)]
pub struct Doubt {
    pub place: Place,
    pub text: String,
    pub in_use: Choice,
    pub others: Vec<Reading>,
}

#[derive(Clone)]
pub struct Reading {
    pub choice: Choice,
    /// The words that lead up to its figures: "If so".
    pub premise: String,
    pub recording: Recording,
}

#[derive(Clone, Default)]
pub struct Recording {
    /// A trace file's events may come in any order, and its faults are repaired by default.
    pub is_trace_file: bool,
    /// Whether lengths are given rather than ends, so that no tick is ever added.
    pub has_durations: bool,
    pub is_sampled: bool,
    /// Whether it is a part of a longer run, so that calls may cross its edges.
    pub is_window: bool,
    /// Whether its list of events has no closing bracket, which Chrome's format allows.
    pub is_left_open: bool,
    pub timebase: Timebase,
    pub functions: Vec<Function>,
    pub tracks: Vec<RecordedTrack>,
    pub stacks: StackTree,
    /// An input has either these, or events, calls and samples on its tracks.
    pub spans: Vec<Span>,
    pub trace_ids: Vec<String>,
    /// Or else it has only these.
    pub sums: Sums,
    pub facts: CallFacts,
    pub faults: Faults,
    pub skipped: Vec<Skipped>,
    pub doubts: Vec<Doubt>,
    /// Another reading, under which the input would not have its fault.
    pub hint: Option<Question>,
    /// The number of functions, where the text states it.
    pub n: Option<u64>,
    /// How many `logs = […]` lists the text has.
    pub lists: u32,
    /// The pattern that the lines or columns were read by.
    pub pattern: Option<String>,
    /// What a profile can be read for, and which of that was.
    pub metrics: Vec<String>,
    pub metric: Option<String>,
    /// What a text with no calls seems to be, and what it lacks.
    pub description: Option<String>,
    pub program: Option<Program>,
    /// How often everything read so far has been thrown away.
    pub restarts: u32,
}

impl Recording {
    pub fn is_repaired(&self, repair: Option<bool>) -> bool {
        repair.unwrap_or(self.is_trace_file)
    }

    /// Where the first whole call is, if its end could as well count a tick as not.
    pub fn doubtful_end(&self) -> Option<Place> {
        let firsts = self.tracks.iter().filter_map(|track| track.calls.iter().next());
        let first = firsts.chain(self.spans.first().map(|span| &span.call)).map(|call| call.start.place).min();
        first.filter(|_| self.scale(None).tick > 0 && !self.faults.is_fatal())
    }

    pub fn scale(&self, ends: Option<Ends>) -> Scale {
        let counts_ticks = self.timebase.is_whole_ticks() && !self.is_trace_file && !self.has_durations;
        // A line of a program is a whole tick, whatever the options say.
        self.timebase.scale(self.program.is_some() || ends.map_or(counts_ticks, |ends| ends == Ends::Inclusive))
    }
}
