//! Reads `function:start:time` events out of any text.

mod find;
mod plain;
mod wrapper;

use super::Reader;
use super::clock::Clock;
use super::lines::{first_line, lines};
use super::tidy::Tidy;
use crate::decimal::{Decimal, Measure, Stamp};
use crate::diagnostic::Code;
use crate::event::Place;
use crate::recording::Recording;
use crate::text::{quote, width};
use find::Found;
use plain::{Plain, Who, plain};
use wrapper::{Position, Wrapper};

/// A longer line is read in pieces of this size, so that memory does not grow with it.
const PIECE: usize = 256 << 10;
/// An event this close to the end of a piece may be cut off, and waits for the next.
const MARGIN: usize = 1 << 10;

#[derive(Default)]
pub struct LogReader {
    /// Which `logs = […]` list to read.
    wanted_list: u32,
    lists: u32,
    second_list: Place,
    place: Place,
    wrapper: Wrapper,
    clock: Clock,
    line_has_event: bool,
    /// Whether the last event was one of those that are read.
    was_wanted: bool,
}

/// Whether the text has an event, or something that was meant as one.
pub fn has_event(text: &[u8], good: bool) -> bool {
    lines(text).any(|line| {
        let (line, mut from) = (Tidy::of(line, true).text, 0);
        let is_good =
            |found: Found| found.kind.is_ok() && Clock::default().read(&line[found.time], Measure::TICKS).is_some();
        let next = || find::next(&line, from, &|_| false).inspect(|found| from = found.text.end);
        std::iter::from_fn(next).any(|found| !good || is_good(found))
    })
}

impl Reader for LogReader {
    fn read(&mut self, text: &[u8], last: bool, recording: &mut Recording) -> usize {
        let mut at = 0;
        while !recording.faults.is_fatal() {
            if self.takes_plain_events() {
                at += self.plain_events(&text[at..], recording);
            }
            let rest = &text[at..];
            let piece = &rest[..rest.len().min(PIECE)];
            at += match first_line(piece, last && piece.len() == rest.len()) {
                Some((line, length)) => {
                    self.scan(line, true, recording);
                    self.end_line(recording);
                    length
                }
                None if rest.len() > PIECE => self.scan(piece, false, recording),
                None => break,
            };
        }
        if last && self.was_wanted {
            recording.n = recording.n.or(self.wrapper.n);
        }
        if last {
            self.tell_of_lists(recording);
        }
        at
    }

    fn place(&self) -> Place {
        self.place
    }
}

impl LogReader {
    pub fn new(wanted_list: u32) -> Self {
        Self { wanted_list, ..Self::default() }
    }

    /// Whether an event with nothing of note around it would just be recorded, so that the fast path may take it.
    fn takes_plain_events(&self) -> bool {
        let is_read = self.was_wanted && (self.lists == 0 || self.wrapper.is_in_list());
        is_read && self.wrapper.is_at_rest()
    }

    #[inline(never)]
    fn plain_events(&mut self, text: &[u8], recording: &mut Recording) -> usize {
        let (mut at, mut place) = (0, self.place);
        while let Some(Plain { indent, who, kind, time, length, ends_line }) = plain(&text[at..]) {
            let here = place.right(indent as u32);
            let function = match who {
                Who::Id(id) => recording.function_by_id(id, here),
                Who::Name(name) => recording.function(name, here),
            };
            let stamp = Stamp { value: Decimal::whole(time.into()), measure: Measure::TICKS };
            (at, place) = (at + length, if ends_line { place.next_line() } else { place.right(length as u32) });
            if function.and_then(|function| recording.event(0, kind, function, stamp, here)).is_none() {
                break;
            }
        }
        // The general rule may have begun the line that has now ended.
        if place.line > self.place.line {
            self.line_has_event = true;
            self.end_line(recording);
        }
        self.place = place;
        at
    }

    /// Reads a line, or as much of a piece of one as is safe. Returns how many bytes that is.
    fn scan(&mut self, raw: &[u8], is_whole: bool, recording: &mut Recording) -> usize {
        let tidy = (!Tidy::is_needless(raw)).then(|| Tidy::of(raw, true));
        let text = tidy.as_ref().map_or(raw, |tidy| &tidy.text);
        let origin = |at: usize| tidy.as_ref().map_or(at, |tidy| tidy.origins[at] as usize);
        let horizon = if is_whole { text.len() } else { text.len().saturating_sub(MARGIN) };
        let (mut from, mut counted) = (0, 0);
        while !recording.faults.is_fatal()
            && let Some(found) = find::next(text, from, &|name| recording.names.get(name).is_some())
            && found.text.end <= horizon
        {
            self.wrapper.read(&text[from..found.text.start]);
            self.place = self.place.right(width(&raw[counted..origin(found.text.start)]));
            (from, counted) = (found.text.end, origin(found.text.start));
            if self.is_wanted(recording) {
                self.record(text, &found, recording);
            }
        }
        // Half a piece is held back, which is room for the longest name and more.
        let end = match &tidy {
            _ if is_whole => text.len(),
            Some(tidy) => from.max(tidy.origins.partition_point(|&origin| (origin as usize) < PIECE / 2)),
            None => from.max(PIECE / 2),
        };
        self.wrapper.read(&text[from..end]);
        self.place = self.place.right(width(&raw[counted..origin(end)]));
        origin(end)
    }

    /// Where the text holds `logs = […]` lists, only one of those is read.
    fn is_wanted(&mut self, recording: &mut Recording) -> bool {
        let trailing = self.wrapper.n;
        let (position, n) = self.wrapper.event();
        self.line_has_event = true;
        if position == Position::FirstOfList {
            // In `logs = […], n = 4, logs = […], n = 1`, each n belongs to the list before it.
            if self.was_wanted && self.lists > 0 {
                recording.n = recording.n.or(trailing);
            }
            if self.lists == 0 || self.lists == self.wanted_list {
                recording.restart();
            }
            self.lists += 1;
            if self.lists == 2 {
                self.second_list = self.place;
            }
        }
        let in_wanted_list = position != Position::Loose && (self.lists == self.wanted_list + 1 || self.lists == 1);
        self.was_wanted = self.lists == 0 || in_wanted_list;
        if self.was_wanted && recording.lanes.is_empty() {
            recording.n = n;
            recording.lane(b"", self.place);
        } else if !self.was_wanted && position == Position::Loose {
            recording.skip("stray event", self.place);
        }
        self.was_wanted
    }

    fn record(&mut self, text: &[u8], found: &Found, recording: &mut Recording) {
        let place = self.place;
        let stamp = found.kind.and_then(|kind| {
            let stamp = self.clock.read(&text[found.time.clone()], Measure::TICKS);
            Ok((kind, stamp.ok_or("has a time that is not a number. Write it like 1200, 0.5 or 12ms.")?))
        });
        match stamp {
            Ok((kind, stamp)) => {
                if let Some(function) = recording.function_or_id(&text[found.name.clone()], place) {
                    recording.event(0, kind, function, stamp, place);
                }
            }
            Err(problem) => recording.bad(place, &|| format!("{} {problem}", quote(&text[found.text.clone()]))),
        }
    }

    fn end_line(&mut self, recording: &mut Recording) {
        let had_event = std::mem::take(&mut self.line_has_event);
        let is_noise = std::mem::take(&mut self.wrapper.line_is_noise);
        if !had_event && is_noise && self.lists == 0 {
            recording.skip("other line", Place { column: 1, ..self.place });
        }
        self.wrapper.end_line();
        self.place = self.place.next_line();
    }

    fn tell_of_lists(&self, recording: &mut Recording) {
        recording.lists = self.lists;
        if self.lists > 1 {
            let read = if self.wanted_list < self.lists { self.wanted_list + 1 } else { 1 };
            let message = format!("The text holds {} logs, and number {read} was read.", self.lists);
            recording.faults.tell(Code::SeveralLogs, self.second_list, &message);
        }
    }
}
