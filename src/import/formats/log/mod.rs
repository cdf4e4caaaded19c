//! Reads `function:start:time` events out of any text.

mod find;
pub mod marks;
mod plain;
mod wrapper;

use crate::import::builder::{Builder, TrackId};
use crate::import::interner::distinct;
use crate::import::reader::{Certainty, Claim, Head, Reader};
use crate::import::records::look_like_threads;
use crate::import::records::prefixed::Prefixed;
use crate::import::text::clock::Clock;
use crate::import::text::cursor::Cursor;
use crate::import::text::tidy::Tidy;
use crate::import::text::timestamp;
use crate::model::bytes::find as find_text;
use crate::model::decimal::{Measure, integer};
use crate::model::event::Place;
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::question::Question;
use crate::model::wording::quote;
use find::Found;
use plain::{Plain, Who, plain};
use wrapper::{Position, Wrapper};

/// A longer line is read in pieces of this size, so that memory does not grow with it.
const PIECE: usize = 256 << 10;
/// An event this close to the end of a piece may be cut off, and waits for the next.
const MARGIN: usize = 1 << 10;

#[derive(Default)]
struct LogReader {
    /// Which `logs = […]` list to read.
    wanted_list: u32,
    lists: u32,
    second_list: Place,
    has_begun: bool,
    track: Option<TrackId>,
    wrapper: Wrapper,
    clock: Clock,
    /// Whether `step 1:start:0` is of a function `step 1`, rather than of id 1 behind a prefix.
    numbers_end_names: bool,
    /// Holds the events back, where their prefixes could name threads.
    prefixed: Option<Prefixed>,
    /// What else the text could be, if it turns out to have no events.
    hint: Option<Question>,
    line_has_event: bool,
    /// Whether the last event was one of those that are read.
    was_wanted: bool,
}

pub fn detect(head: &Head) -> Option<Claim> {
    let mut census = Census::default();
    head.text.split(|&byte| byte == b'\n').filter(|_| head.pattern().is_none()).for_each(|line| census.add(line));
    let certainty = match census.events {
        // Events may still come, after any amount of noise.
        0 if census.bad_events == 0 => Certainty::Unlikely,
        0 => Certainty::Guess,
        events if events + census.bad_events > census.other_records => Certainty::Certain,
        // One line of an app log or a table can look like an event.
        _ => Certainty::Possible,
    };
    let words: Vec<&[u8]> = distinct(census.words_before_ids.iter().map(|words| words.trim_ascii())).collect();
    let numbers_end_names =
        (census.has_names || words.len() > 1) && !look_like_threads(&words) && !words.contains(&&b"main"[..]);
    let prefixed = census.prefixed.filter(|_| 2 * census.prefixed_lines > census.events);
    Some(certainty.claim(
        Format::Log,
        LogReader {
            wanted_list: head.options.list,
            numbers_end_names,
            prefixed,
            hint: (census.events == 0).then(|| super::folded::hint(head)).flatten(),
            ..LogReader::default()
        },
    ))
}

pub fn has_event(line: &[u8]) -> bool {
    find_text(line, b":").is_some() && events(line).any(|found| is_good(line, &found))
}

/// The events of a tidy line, and what was meant as one.
fn events(line: &[u8]) -> impl Iterator<Item = Found> {
    let mut from = 0;
    std::iter::from_fn(move || find::next(line, from, &|_| false).inspect(|found| from = found.text.end))
}

fn is_good(line: &[u8], found: &Found) -> bool {
    found.kind.is_ok() && timestamp::whole(&line[found.time.clone()], Measure::TICKS).is_some()
}

/// What the first lines hold.
#[derive(Default)]
struct Census {
    events: usize,
    bad_events: usize,
    /// Lines with figures, and JSON objects, that have no event.
    other_records: usize,
    prefixed_lines: usize,
    prefixed: Option<Prefixed>,
    has_names: bool,
    words_before_ids: Vec<Vec<u8>>,
}

impl Census {
    fn add(&mut self, raw: &[u8]) {
        let (line, before) = (Tidy::of(raw, true).text, self.events);
        for found in events(&line) {
            if !is_good(&line, &found) {
                self.bad_events += 1;
                continue;
            }
            let prefix = &line[..found.text.start];
            if let Some(prefixed) =
                (self.events == before && !prefix.is_empty()).then(|| Prefixed::like(prefix)).flatten()
            {
                self.prefixed_lines += 1;
                self.prefixed.get_or_insert(prefixed);
            }
            self.events += 1;
            match integer(&line[found.name.clone()]) {
                Some(_) => self.words_before_ids.extend(
                    Some(prefix[find::with_words(&line, 0, found).name.start..].to_vec())
                        .filter(|words| !words.is_empty()),
                ),
                None => self.has_names = true,
            }
        }
        let objects = memchr::memmem::find_iter(&line, b"{\"").count();
        let has_figures = line.iter().any(u8::is_ascii_digit);
        self.other_records += objects.max(has_figures.into()).saturating_sub(self.events - before);
    }
}

impl Reader for LogReader {
    fn read(&mut self, text: &mut Cursor, builder: &mut Builder) {
        while !builder.has_stopped() {
            if let Some(track) = self.track.filter(|_| self.takes_plain_events()) {
                self.plain_events(text, track, builder);
            }
            let (rest, line) = (text.rest(), text.place().line);
            let piece = &rest[..rest.len().min(PIECE)];
            match memchr::memchr(b'\n', piece) {
                Some(end) => {
                    self.scan(text, end, true, builder);
                    text.skip(1);
                }
                None if rest.len() > PIECE => {
                    self.scan(text, PIECE, false, builder);
                    continue;
                }
                None if text.is_last && !rest.is_empty() => self.scan(text, rest.len(), true, builder),
                None => break,
            }
            self.end_line(line, builder);
        }
        if text.is_last && !builder.has_stopped() {
            self.finish(builder);
        }
    }
}

impl LogReader {
    /// Whether an event with nothing of note around it would just be recorded, so that the fast path may take it.
    fn takes_plain_events(&self) -> bool {
        let is_read = self.was_wanted && (self.lists == 0 || self.wrapper.is_in_list());
        is_read && self.wrapper.is_at_rest()
    }

    #[inline(never)]
    fn plain_events(&mut self, text: &mut Cursor, track: TrackId, builder: &mut Builder) {
        let (first_line, mut cursor) = (text.place().line, *text);
        while let Some(Plain { indent, who, kind, time, length, ends_line }) = plain(cursor.rest()) {
            cursor.skip_ascii(indent);
            builder.move_to(cursor.place());
            if ends_line {
                cursor.skip_to_next_line(length - indent)
            } else {
                cursor.skip_ascii(length - indent)
            }
            let function = match who {
                Who::Id(id) => builder.function_by_id(id),
                Who::Name(name) => builder.function(name),
            };
            let Some(function) = function else { break };
            if builder.event_inline(track, kind, function, time).is_none() {
                break;
            }
        }
        *text = cursor;
        // The general rule may have begun the line that has now ended.
        if text.place().line > first_line {
            self.line_has_event = true;
            self.end_line(first_line, builder);
        }
    }

    /// Reads a line of this length, or as much of a piece of one as is safe.
    fn scan(&mut self, cursor: &mut Cursor, length: usize, is_whole: bool, builder: &mut Builder) {
        let raw = &cursor.rest()[..length];
        let tidy = (!Tidy::is_needless(raw)).then(|| Tidy::of(raw, true));
        let text = tidy.as_ref().map_or(raw, |tidy| &tidy.text);
        let origin = |at: usize| tidy.as_ref().map_or(at, |tidy| tidy.origins[at] as usize);
        let horizon = if is_whole { text.len() } else { text.len().saturating_sub(MARGIN) };
        let (mut from, mut counted) = (0, 0);
        while !builder.has_stopped()
            && let Some(found) = find::next(text, from, &|name| {
                builder.knows_function(name) || self.prefixed.as_ref().is_some_and(|held| held.knows_function(name))
            })
            && found.text.end <= horizon
        {
            let is_id = || self.numbers_end_names && integer(&text[found.name.clone()]).is_some();
            let found = if is_id() { find::with_words(text, from, found) } else { found };
            self.wrapper.read(&text[from..found.text.start]);
            cursor.skip(origin(found.text.start) - counted);
            builder.move_to(cursor.place());
            (from, counted) = (found.text.end, origin(found.text.start));
            if self.is_wanted(builder) {
                self.record(text, &found, builder);
            }
        }
        // Half a piece is held back, which is room for the longest name and more.
        let end = match &tidy {
            _ if is_whole => text.len(),
            Some(tidy) => from.max(tidy.origins.partition_point(|&origin| (origin as usize) < PIECE / 2)),
            None => from.max(PIECE / 2),
        };
        self.wrapper.read(&text[from..end]);
        cursor.skip(origin(end) - counted);
    }

    /// Where the text holds `logs = […]` lists, only one of those is read.
    fn is_wanted(&mut self, builder: &mut Builder) -> bool {
        let trailing = self.wrapper.n;
        let (position, n) = self.wrapper.event();
        self.line_has_event = true;
        if position == Position::FirstOfList {
            // In `logs = […], n = 4, logs = […], n = 1`, each n belongs to the list before it.
            if self.was_wanted && self.lists > 0 {
                builder.set_n(builder.recording().n.or(trailing));
            }
            if self.lists == 0 || self.lists == self.wanted_list {
                builder.restart();
                (self.track, self.prefixed, self.has_begun) = (None, None, false);
            }
            self.lists += 1;
            if self.lists == 2 {
                self.second_list = builder.position().0;
            }
        }
        let in_wanted_list = position != Position::Loose && (self.lists == self.wanted_list + 1 || self.lists == 1);
        self.was_wanted = self.lists == 0 || in_wanted_list;
        if self.was_wanted && !std::mem::replace(&mut self.has_begun, true) {
            builder.set_n(n);
            self.track = self.prefixed.is_none().then(|| builder.track(b"")).flatten();
        } else if !self.was_wanted && position == Position::Loose {
            builder.skip("stray event");
        }
        self.was_wanted
    }

    fn record(&mut self, text: &[u8], found: &Found, builder: &mut Builder) -> Option<()> {
        let timed = found.kind.and_then(|kind| {
            let time = timestamp::whole(&text[found.time.clone()], Measure::TICKS);
            Ok((kind, time.ok_or("has a time that is not a number. Write it like 1200, 0.5 or 12ms.")?))
        });
        let (kind, time) = timed
            .map_or_else(|problem| builder.bad(format!("{} {problem}", quote(&text[found.text.clone()]))), Some)?;
        if let Some(prefixed) = &mut self.prefixed {
            prefixed.event(&text[..found.text.start], &text[found.name.clone()], kind, time, builder);
            return Some(());
        }
        let stamp = self.clock.next(time).map_or_else(|date| builder.bad(date.message()), Some)?;
        let function = builder.function_or_id(&text[found.name.clone()])?;
        builder.event(self.track?, kind, function, stamp)
    }

    fn end_line(&mut self, line: u32, builder: &mut Builder) {
        let had_event = std::mem::take(&mut self.line_has_event);
        let is_noise = std::mem::take(&mut self.wrapper.line_is_noise);
        if !had_event && is_noise && self.lists == 0 {
            builder.move_to(Place { line, column: 1 });
            builder.skip("other line");
        }
        self.wrapper.end_line();
        self.prefixed.iter_mut().for_each(Prefixed::end_line);
    }

    fn finish(&mut self, builder: &mut Builder) {
        if let Some(prefixed) = self.prefixed.take() {
            prefixed.finish(builder);
        }
        if self.was_wanted {
            builder.set_n(builder.recording().n.or(self.wrapper.n));
        }
        self.hint.take().filter(|_| builder.event_count() == 0).into_iter().for_each(|hint| builder.hint(hint));
        builder.set_lists(self.lists);
        if self.lists > 1 {
            let read = if self.wanted_list < self.lists { self.wanted_list + 1 } else { 1 };
            builder.move_to(self.second_list);
            builder.fault(Fault::SeveralLogs { lists: self.lists, read });
        }
    }
}
