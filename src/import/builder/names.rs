//! Tracks and functions, which are numbered as the input names them.

use super::{Builder, NO_EVENT, TrackId};
use crate::model::bytes::string;
use crate::model::decimal::integer;
use crate::model::event::{FunctionId, Place};
use crate::model::frame::Frame;
use crate::model::limits::{self, Limit};
use crate::model::recording::{Function, RecordedTrack, Recording};

impl Builder {
    /// The track with this key. A new one is named after the key.
    #[inline]
    pub fn track(&mut self, key: &[u8]) -> Option<TrackId> {
        self.track_keys.get(key).map(|track| TrackId(track as usize)).or_else(|| self.new_track(key))
    }

    #[cold]
    fn new_track(&mut self, key: &[u8]) -> Option<TrackId> {
        self.admit(key, self.track_keys.len() < limits::TRACKS, Limit::Tracks)?;
        let name = string(key);
        self.recording.tracks.push(RecordedTrack { name, ..RecordedTrack::default() });
        self.latest.push(NO_EVENT);
        Some(TrackId(self.track_keys.intern(key) as usize))
    }

    pub fn name_track(&mut self, track: TrackId, name: String) {
        self.recording.tracks[track.0].name = name;
    }

    /// Puts all tracks in a new order, when nothing more is written to them.
    pub fn order_tracks(&mut self, order: Vec<TrackId>) {
        self.recording.tracks = order.iter().map(|track| std::mem::take(&mut self.recording.tracks[track.0])).collect();
    }

    /// Leaves out the calls that a track holds, with a note. `what` is a noun that takes an s.
    pub fn skip_calls(&mut self, track: TrackId, what: &'static str) {
        let RecordedTrack { events, calls, .. } = &mut self.recording.tracks[track.0];
        let (events, calls) = (std::mem::take(events), std::mem::take(calls));
        self.latest[track.0] = NO_EVENT;
        for start in events.iter().filter(|event| !event.is_end()).chain(calls.iter().map(|call| call.start)) {
            self.place = start.place;
            self.skip(what);
        }
    }

    pub fn knows_function(&self, name: &[u8]) -> bool {
        self.names.get(name).is_some()
    }

    #[inline(always)]
    pub fn function(&mut self, name: &[u8]) -> Option<FunctionId> {
        match self.names.get(name) {
            None => self.new_function(name, None),
            known => known,
        }
    }

    #[inline(always)]
    pub fn function_by_id(&mut self, id: u64) -> Option<FunctionId> {
        match id < self.by_id.len() as u64 {
            true if let Some(function) = self.by_id[id as usize] => Some(function),
            _ => self.function_by_rare_id(id),
        }
    }

    /// The function that a text names. `7` and `007` are the same id.
    #[inline]
    pub fn function_or_id(&mut self, name: &[u8]) -> Option<FunctionId> {
        match name.first().filter(|first| first.is_ascii_digit()).and_then(|_| integer(name)) {
            Some(id) if id < u64::MAX => self.function_by_id(id),
            id => self.names.get(name).or_else(|| self.new_function(name, id)),
        }
    }

    #[cold]
    fn function_by_rare_id(&mut self, id: u64) -> Option<FunctionId> {
        let digits = id.to_string().into_bytes();
        let function = self.names.get(&digits).or_else(|| self.new_function(&digits, Some(id)))?;
        if id < limits::FUNCTIONS as u64 {
            self.by_id.resize(self.by_id.len().max(id as usize + 1), None);
            self.by_id[id as usize] = Some(function);
        }
        Some(function)
    }

    #[cold]
    fn new_function(&mut self, name: &[u8], id: Option<u64>) -> Option<FunctionId> {
        self.admit(name, self.names.len() < limits::FUNCTIONS, Limit::Functions)?;
        let frame = Frame { name: string(name), ..Frame::default() };
        self.recording.functions.push(Function { frame, id, first_seen: self.place });
        Some(self.names.intern(name))
    }

    /// The function with this key, where a name is not enough to tell it from others.
    #[inline]
    pub fn keyed_function(&mut self, key: &[u8], frame: impl FnOnce() -> Frame) -> Option<FunctionId> {
        self.names.get(key).or_else(|| {
            let frame = frame();
            self.admit(frame.name.as_bytes(), self.names.len() < limits::FUNCTIONS, Limit::Functions)?;
            self.recording.functions.push(Function { frame, id: None, first_seen: self.place });
            Some(self.names.intern(key))
        })
    }

    /// A function of a source file, or of a program or library. `file` may be empty.
    pub fn function_at(&mut self, name: &[u8], file: &[u8], line: Option<u32>) -> Option<FunctionId> {
        let file_name = || (!file.is_empty()).then(|| string(file));
        let frame = || Frame { name: string(name), file: file_name(), line, service: None };
        // No text has this byte.
        self.keyed_function(&[name, file, &line.unwrap_or(0).to_le_bytes()].join(&0xFF), frame)
    }

    /// Describes the function with this id, before or after its events. It is then known by its name.
    pub fn frame(&mut self, id: u64, frame: Frame) -> Option<()> {
        self.admit(frame.name.as_bytes(), id < limits::FUNCTIONS as u64, Limit::Functions)?;
        self.frames.insert(id, frame);
        Some(())
    }

    /// Leaves out the events of each id that no frame describes. Returns those ids, and where each first appears.
    pub fn drop_ids_without_frames(&mut self) -> Vec<(u64, Place)> {
        let lacking = |function: &Function| function.id.filter(|id| !self.frames.contains_key(id));
        let functions = &self.recording.functions;
        let dropped = functions.iter().filter_map(|one| Some((lacking(one)?, one.first_seen))).collect();
        self.drop_functions(&Vec::from_iter(functions.iter().map(|one| lacking(one).is_some())));
        dropped
    }

    /// That of each function, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.recording
            .functions
            .iter()
            .map(|one| &*one.id.and_then(|id| self.frames.get(&id)).unwrap_or(&one.frame).name)
    }

    /// Leaves out the events and the samples' frames of some functions, so that their time is their callers'.
    pub fn drop_functions(&mut self, is_dropped: &[bool]) {
        if !is_dropped.contains(&true) {
            return;
        }
        let Recording { tracks, stacks, .. } = &mut self.recording;
        let is_kept = |function: FunctionId| is_dropped.get(function as usize) != Some(&true);
        let (kept, ids) = stacks.mapped(&|function| is_kept(function).then_some(function));
        *stacks = kept;
        for track in tracks {
            track.events = track.events.iter().filter(|event| is_kept(event.function())).collect();
            track.samples.iter_mut().for_each(|sample| sample.stack = ids[sample.stack as usize]);
        }
    }

    fn admit(&mut self, name: &[u8], has_room: bool, limit: Limit) -> Option<()> {
        match name.len() {
            _ if !has_room => self.limit(limit),
            ..=limits::NAME_BYTES => Some(()),
            _ => self.limit(Limit::Name),
        }
    }
}
