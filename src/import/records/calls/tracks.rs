//! The track of each entry: its request, or else its thread.

use crate::import::interner::Interner;
use crate::import::records::mapping::{Mapping, Role};
use crate::import::records::reading::Reading;
use crate::model::limits;
use itertools::Itertools;
use std::collections::VecDeque;

pub struct Tracks {
    pub names: Interner,
    /// For each owner, its index in `names`.
    pub of_owner: Vec<u32>,
    pub are_requests: Vec<bool>,
}

impl Tracks {
    pub fn of(reading: &Reading, mapping: &Mapping) -> Self {
        let sides = |role| reading.sides.iter().positions(move |side| mapping.role_of(side) == Some(role));
        let (requests, mut threads) = (sides(Role::Request).collect_vec(), sides(Role::Process).collect_vec());
        threads.extend(sides(Role::Thread));
        let (mut tracks, mut name) =
            (Self { names: Interner::default(), of_owner: Vec::new(), are_requests: Vec::new() }, Vec::new());
        for owner in 0..reading.entries.owners.len() as u32 {
            // Loggers fill the place of a request's id where there is none.
            let is_id = |id: &[u8]| {
                !matches!(id, b"" | b"-" | b"None" | b"N/A" | b"null" | b"none")
                    && (id.len() < 16 || id.iter().any(|&digit| digit != b'0'))
            };
            let is_request = requests.first().is_some_and(|&side| is_id(reading.side(owner, side)));
            name.clear();
            for part in if is_request { &requests } else { &threads }
                .iter()
                .map(|&side| reading.side(owner, side))
                .filter(|part| !part.is_empty())
            {
                name.extend((!name.is_empty()).then_some(b'/'));
                name.extend_from_slice(part);
            }
            tracks.of_owner.push(tracks.names.intern(&name));
            tracks.are_requests.resize(tracks.names.len(), is_request);
        }
        tracks
    }

    /// For each track, the one that it is drawn on. Past the limit, a request takes the place of one that is long over.
    pub fn shared(&self, reading: &Reading) -> Vec<u32> {
        let mut places: Vec<u32> = (0..self.names.len() as u32).collect();
        if places.len() <= limits::TRACKS {
            return places;
        }
        let mut extents = vec![(usize::MAX, 0); places.len()];
        for (at, (entry, _)) in reading.entries.iter().enumerate() {
            let (first, last) = &mut extents[self.of_owner[entry.owner as usize] as usize];
            (*first, *last) = (at.min(*first), at);
        }
        let room = limits::TRACKS.saturating_sub(self.are_requests.iter().filter(|is_request| !**is_request).count());
        let mut taken: VecDeque<(u32, usize)> = VecDeque::new();
        for request in self.are_requests.iter().positions(|&is_request| is_request) {
            let (first, last) = extents[request];
            let over =
                taken.iter().take(if taken.len() < room { 0 } else { 1000 }).position(|&(_, until)| until < first);
            if let Some(over) = over {
                taken.rotate_left(over);
                places[request] = taken.pop_front().map_or(places[request], |(place, _)| place);
            }
            taken.push_back((places[request], last));
        }
        places
    }
}
