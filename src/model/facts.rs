//! What an input says of single calls besides their times. A call is known by the place of its start, which it keeps
//! when functions are hidden or runs are compared.

use super::event::Place;

/// Each list is in the order of the input.
#[derive(Clone, Default)]
pub struct CallFacts {
    pub failed: Vec<Place>,
    /// The calls that were still open where the log was cut off.
    pub cut: Vec<Place>,
    /// Whether the log begins inside a call.
    pub begins_cut: bool,
    /// For each call of a request, an index into `request_ids`.
    pub requests: Vec<(Place, u32)>,
    pub request_ids: Vec<String>,
}

impl CallFacts {
    /// How a call ended, in a word, unless it simply returned.
    pub fn fate(&self, call: Place) -> Option<&'static str> {
        let fates = [(&self.failed, "failed"), (&self.cut, "cut off")];
        fates.into_iter().find(|(calls, _)| calls.binary_search(&call).is_ok()).map(|(_, fate)| fate)
    }

    pub fn has_cuts(&self) -> bool {
        self.begins_cut || !self.cut.is_empty()
    }

    pub fn request(&self, call: Place) -> Option<&str> {
        Some(&self.request_ids[self.request_index(call)? as usize])
    }

    pub fn request_index(&self, call: Place) -> Option<u32> {
        Some(self.requests[self.requests.binary_search_by_key(&call, |&(start, _)| start).ok()?].1)
    }
}
