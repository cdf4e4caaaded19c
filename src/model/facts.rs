//! What an input says of single calls besides their times. A call is known by the place of its start, which it keeps
//! when functions are hidden or runs are compared.

use super::event::Place;
use std::sync::Arc;

/// Each list is in the order of the input.
#[derive(Clone, Default)]
pub struct CallFacts {
    /// Each with its message, which may be empty.
    pub failed: Vec<(Place, String)>,
    /// The calls that were still open where the log was cut off.
    pub cut: Vec<Place>,
    /// Whether the log begins inside a call.
    pub begins_cut: bool,
    /// The calls of an app log's requests, each with an index into `request_ids`. An HTTP request needs no id.
    pub requests: Vec<(Place, Option<u32>)>,
    pub request_ids: Arc<Vec<String>>,
}

impl CallFacts {
    /// The message of a call that failed.
    pub fn failure(&self, call: Place) -> Option<&str> {
        Some(&self.failed[self.failed.binary_search_by_key(&call, |(start, _)| *start).ok()?].1)
    }

    pub fn is_cut(&self, call: Place) -> bool {
        self.cut.binary_search(&call).is_ok()
    }

    pub fn has_cuts(&self) -> bool {
        self.begins_cut || !self.cut.is_empty()
    }

    pub fn request_id(&self, call: Place) -> Option<&str> {
        Some(&self.request_ids[self.request_of(call)?? as usize])
    }

    pub fn request_of(&self, call: Place) -> Option<Option<u32>> {
        Some(self.requests[self.requests.binary_search_by_key(&call, |&(start, _)| start).ok()?].1)
    }
}
