//! From the input's lines to the trace's events.

use crate::model::event::{FunctionId, Place};
use crate::model::trace::{CallId, Trace};
use serde::Serialize;
use std::ops::Range;

/// An event, by where the input has it.
#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Mark {
    pub line: u32,
    pub column: u32,
    pub event: u32,
    pub call: CallId,
    pub function: FunctionId,
}

/// Finds events by their place. Most inputs are nearly in time order, so it is enough to know each block's bounds.
pub struct Places(Vec<(Place, Place)>);

impl Places {
    const BLOCK: u32 = 1 << 10;
    const MOST_MARKS: usize = 20_000;

    pub fn of(trace: &Trace) -> Self {
        let mut bounds = vec![(Place::END, Place::START); trace.events.len().div_ceil(Self::BLOCK) as usize];
        for (at, event) in trace.events.iter().enumerate() {
            let (first, last) = &mut bounds[at / Self::BLOCK as usize];
            (*first, *last) = (event.place.min(*first), event.place.max(*last));
        }
        Self(bounds)
    }

    pub fn marks(&self, trace: &Trace, places: Range<Place>) -> Vec<Mark> {
        let blocks = (0..).zip(&self.0).filter(|(_, (first, last))| *first < places.end && *last >= places.start);
        let events =
            blocks.flat_map(|(block, _)| block * Self::BLOCK..trace.events.len().min((block + 1) * Self::BLOCK));
        let mark = |event: u32| {
            let Place { line, column } = trace.events[event].place;
            Mark { line, column, event, call: trace.call_of(event), function: trace.events[event].function() }
        };
        events.filter(|&event| places.contains(&trace.events[event].place)).take(Self::MOST_MARKS).map(mark).collect()
    }
}
