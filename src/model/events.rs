//! The events of a trace, by their numbers: those that the stack machine has linked, or those that samples stand for.

use super::column::Column;
use super::event::{Action, CallId, Event, FunctionId, Kind, NONE, Place};
use super::event_list::EventList;
use super::gallop::gallop;
use super::samples::Samples;
use super::time::Time;
use std::ops::Range;

pub enum Events {
    Linked(Linked),
    Sampled(Samples),
}

pub struct Linked {
    /// An event's `index` is its link: from a start to its end, and from an end to the call that resumes.
    pub list: EventList,
    /// For each function as the list numbers it, the trace's.
    pub functions: Vec<FunctionId>,
    /// The calls at each depth of each track. They never overlap, so they are sorted by time and by number alike.
    pub rows: Vec<Column<CallId>>,
}

impl Events {
    pub fn len(&self) -> u32 {
        match self {
            Self::Linked(linked) => linked.list.len(),
            Self::Sampled(samples) => samples.first_event(samples.list.len()),
        }
    }

    pub fn samples(&self) -> Option<&Samples> {
        if let Self::Sampled(samples) = self { Some(samples) } else { None }
    }

    /// An event, ready to be simulated again. Its index is its number.
    pub fn get(&self, index: u32) -> Event {
        match self {
            Self::Linked(linked) => {
                let event = linked.list.get(index);
                Event { index, ..event.of(linked.functions[event.function() as usize]) }
            }
            Self::Sampled(samples) => {
                let sample = samples.list[samples.sample_of(index)];
                Event { time: sample.time, action: samples.action(index), index, place: sample.place }
            }
        }
    }

    pub fn time(&self, event: u32) -> Time {
        match self {
            Self::Linked(linked) => linked.list.unplaced(event).time,
            Self::Sampled(samples) => samples.list[samples.sample_of(event)].time,
        }
    }

    pub fn function(&self, event: u32) -> FunctionId {
        self.get(event).function()
    }

    pub fn is_end(&self, event: u32) -> bool {
        self.action(event).kind() == Kind::End
    }

    pub fn place(&self, event: u32) -> Place {
        self.get(event).place
    }

    /// The first of some events that is not before a time. It is found quickest near their start.
    pub fn reach(&self, events: Range<u32>, time: Time) -> u32 {
        match self {
            Self::Linked(linked) => gallop(events, |event| linked.list.unplaced(event).time < time),
            Self::Sampled(samples) => {
                let sample = gallop(samples.of_events(&events), |sample| samples.list[sample].time < time);
                samples.first_event(sample).clamp(events.start, events.end)
            }
        }
    }

    /// The call that runs after an event.
    pub fn top(&self, event: u32) -> Option<CallId> {
        match self {
            Self::Linked(_) if !self.is_end(event) => Some(event),
            Self::Linked(linked) => Some(linked.list.unplaced(event).index).filter(|&caller| caller != NONE),
            Self::Sampled(samples) => samples.top(event),
        }
    }

    pub fn end_of(&self, call: CallId) -> u32 {
        match self {
            Self::Linked(linked) => linked.list.unplaced(call).index,
            Self::Sampled(samples) => samples.end_of(call),
        }
    }

    /// How many the input has written: all, or one for each sample.
    pub fn written_len(&self) -> u32 {
        self.samples().map_or(self.len(), |samples| samples.list.len())
    }

    /// The number, the time and the place of one of those. A sample's is its last.
    pub fn written(&self, at: u32) -> (u32, Time, Place) {
        match self {
            Self::Linked(linked) => (at, linked.list.get(at).time, linked.list.get(at).place),
            Self::Sampled(samples) => (samples.first_event(at + 1) - 1, samples.list[at].time, samples.list[at].place),
        }
    }

    /// Its function may be numbered as the list has it.
    #[inline(always)]
    fn action(&self, event: u32) -> Action {
        match self {
            Self::Linked(linked) => linked.list.unplaced(event).action,
            Self::Sampled(samples) => samples.action(event),
        }
    }
}

/// The calls at one depth of a track, to be gone through from left to right.
pub enum Row<'a> {
    /// With how many of them have been passed.
    Linked(&'a Column<CallId>, u32),
    Sampled {
        samples: &'a Samples,
        events: Range<u32>,
        depth: u32,
    },
}

impl Row<'_> {
    /// The last call that starts before an event, and the first that does not.
    pub fn around(&mut self, event: u32) -> [Option<CallId>; 2] {
        match self {
            Self::Linked(calls, passed) => {
                *passed = gallop(*passed..calls.len(), |at| calls[at] < event);
                [(*passed > 0).then(|| calls[*passed - 1]), (*passed < calls.len()).then(|| calls[*passed])]
            }
            Self::Sampled { samples, events, depth } => {
                samples.around(event, *depth + 1).map(|call| call.filter(|call| events.contains(call)))
            }
        }
    }
}
