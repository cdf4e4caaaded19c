//! From the input's lines to the trace's events.

use crate::model::event::{CallId, FunctionId, Place};
use crate::model::trace::Trace;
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
        let mut bounds = vec![(Place::END, Place::START); trace.events.written_len().div_ceil(Self::BLOCK) as usize];
        for at in 0..trace.events.written_len() {
            let ((first, last), place) = (&mut bounds[(at / Self::BLOCK) as usize], trace.events.written(at).2);
            (*first, *last) = (place.min(*first), place.max(*last));
        }
        Self(bounds)
    }

    pub fn marks(&self, trace: &Trace, places: Range<Place>) -> Vec<Mark> {
        let blocks = (0..).zip(&self.0).filter(|(_, (first, last))| *first < places.end && *last >= places.start);
        let mut marks = Vec::new();
        for (block, _) in blocks {
            for at in block * Self::BLOCK..trace.events.written_len().min((block + 1) * Self::BLOCK) {
                let (event, _, place) = trace.events.written(at);
                if marks.len() == Self::MOST_MARKS {
                    return marks;
                } else if places.contains(&place) {
                    let (call, function) = (trace.call_of(event), trace.events.function(event));
                    marks.push(Mark { line: place.line, column: place.column, event, call, function });
                }
            }
        }
        marks
    }
}
