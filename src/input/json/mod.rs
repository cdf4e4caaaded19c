//! Walks the outer structure of a JSON input, and hands each event, frame, sample or row to its format.
//!
//! Each step reads one such item whole, or nothing, so a chunk may end anywhere.

mod chrome;
mod rows;
mod scanner;
mod speedscope;

use super::Reader;
use super::table::Layout;
use crate::diagnostic::Code;
use crate::event::Place;
use crate::limits::Limit;
use crate::recording::{Format, Recording};
use crate::text::among;
use chrome::{Chrome, Fields};
use rows::JsonRows;
use scanner::{Scanner, Stop};
use speedscope::Speedscope;

/// An array or object that is walked rather than read whole.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    File,
    /// Chrome events, or rows.
    Records,
    Shared,
    Frames,
    Profiles,
    Profile,
    Events,
    Samples,
    Weights,
}

impl Inside {
    /// What a member holds, given its key and the first byte of its value.
    fn member(self, key: &[u8], first: u8) -> Option<Self> {
        Some(match (self, key, first) {
            (Self::File, b"shared", b'{') => Self::Shared,
            (Self::File, b"profiles", b'[') => Self::Profiles,
            (Self::File, _, b'[') if among(key, "traceEvents events logs calls spans records rows entries") => {
                Self::Records
            }
            (Self::Shared, b"frames", b'[') => Self::Frames,
            (Self::Profile, b"events", b'[') => Self::Events,
            (Self::Profile, b"samples", b'[') => Self::Samples,
            (Self::Profile, b"weights", b'[') => Self::Weights,
            _ => return None,
        })
    }

    fn is_object(self) -> bool {
        matches!(self, Self::File | Self::Shared | Self::Profile)
    }
}

#[derive(Default)]
pub struct JsonReader {
    inside: Vec<Inside>,
    place: Place,
    /// After a syntax error inside a file's structure, nothing more can be trusted.
    is_lost: bool,
    chrome: Chrome,
    speedscope: Speedscope,
    rows: JsonRows,
}

/// Whether a text starts as JSON objects do, after any comment or code fence.
pub fn starts(text: &[u8]) -> bool {
    let mut scanner = Scanner::new(text, Place::START);
    while matches!(scanner.peek(), Ok(b'/' | b'#' | b'`')) && scanner.skip_line(true).is_ok() {}
    let first = scanner.peek();
    scanner.at += 1;
    matches!((first, scanner.peek()), (Ok(b'{'), Ok(b'"' | b'}')) | (Ok(b'['), Ok(b'{' | b']') | Err(_)))
}

impl Reader for JsonReader {
    fn read(&mut self, text: &[u8], last: bool, recording: &mut Recording) -> usize {
        let mut scanner = Scanner::new(text, self.place);
        while !self.is_lost && !recording.faults.is_fatal() && scanner.peek().is_ok() {
            scanner.depth = self.inside.len();
            let before = scanner;
            match self.step(&mut scanner, last, recording) {
                Ok(()) => {}
                Err(Stop::TooDeep) => recording.faults.limit(Limit::JsonDepth, scanner.place()),
                Err(Stop::Invalid) if self.inside.is_empty() && resume(&mut scanner, last).is_ok() => {
                    recording.bad(before.place(), &|| "This line is not valid JSON. Correct it.".into());
                }
                Err(Stop::Invalid) if !self.inside.is_empty() => {
                    recording.bad(scanner.place(), &|| "From here on the file is not valid JSON. Correct it.".into());
                    self.is_lost = true;
                }
                Err(_) => {
                    scanner = before;
                    break;
                }
            }
        }
        self.place = scanner.place();
        if last && !recording.faults.is_fatal() {
            self.finish(scanner.peek().is_ok(), recording);
        }
        if self.is_lost { text.len() } else { scanner.at }
    }

    fn place(&self) -> Place {
        self.place
    }
}

impl JsonReader {
    pub fn new(columns: Option<Layout>) -> Self {
        let mut reader = Self::default();
        reader.rows.stated = columns;
        reader
    }

    #[inline(always)]
    fn step(&mut self, scanner: &mut Scanner, last: bool, recording: &mut Recording) -> Result<(), Stop> {
        match (self.inside.last(), scanner.peek()?) {
            (Some(Inside::Records), b'{') => self.record(scanner, recording),
            (Some(Inside::Events), b'{') => self.speedscope.event(scanner, recording),
            _ => self.unusual_step(scanner, last, recording),
        }
    }

    #[inline(never)]
    fn unusual_step(&mut self, scanner: &mut Scanner, last: bool, recording: &mut Recording) -> Result<(), Stop> {
        let (first, place) = (scanner.peek()?, scanner.place());
        let opened = match (self.inside.last().copied(), first) {
            (None, b'[') => Inside::Records,
            (None, b'{') if !self.rows.has_begun() && is_file(*scanner)? => Inside::File,
            (None, b'{') => return self.record(scanner, recording),
            (_, b'/' | b'#' | b'`') => return scanner.skip_line(last),
            (None, _) => return scanner.skip_line(last).map(|()| recording.skip("other line", place)),
            (Some(inside), b'}' | b']') if inside.is_object() == (first == b'}') => {
                self.close(place, recording);
                scanner.at += 1;
                return Ok(());
            }
            (Some(inside), _) if inside.is_object() => {
                let key = scanner.key()?.text();
                let Some(member) = inside.member(&key, scanner.peek()?) else {
                    let value = scanner.value()?;
                    if inside == Inside::Profile {
                        self.speedscope.property(&key, value, place, recording);
                    }
                    return Ok(());
                };
                match member {
                    Inside::Shared | Inside::Profiles if recording.is_empty() => recording.format = Format::Speedscope,
                    Inside::Records if *key == *b"traceEvents" => recording.format = Format::Chrome,
                    _ => {}
                }
                member
            }
            (Some(Inside::Profiles), b'{') if recording.format == Format::Speedscope => {
                self.speedscope.open_profile(place, recording);
                Inside::Profile
            }
            (Some(Inside::Frames), b'{') if recording.format == Format::Speedscope => {
                return Speedscope::frame(scanner, recording);
            }
            (Some(Inside::Samples), _) => return self.speedscope.sample(scanner, recording),
            (Some(Inside::Weights), _) => {
                return scanner.value().map(|value| self.speedscope.weight(value, place, recording));
            }
            _ => {
                scanner.value()?;
                recording.index = recording.index.wrapping_add(1);
                recording.skip("other value", place);
                return Ok(());
            }
        };
        self.inside.push(opened);
        scanner.at += 1;
        Ok(())
    }

    #[inline(never)]
    fn record(&mut self, scanner: &mut Scanner, recording: &mut Recording) -> Result<(), Stop> {
        let (before, index) = (*scanner, recording.index);
        if self.rows.has_begun() && recording.format == Format::Table {
            return self.rows.row(scanner, recording);
        }
        let fields = Fields::read(scanner)?;
        match recording.format {
            Format::Log if fields.ph.raw.is_empty() => self.rows.row(&mut { before }, recording)?,
            Format::Log | Format::Chrome => {
                recording.format = Format::Chrome;
                self.chrome.event(&fields, before.place(), recording);
            }
            _ => recording.skip("other object", before.place()),
        }
        recording.index = index.wrapping_add(1);
        Ok(())
    }

    fn close(&mut self, place: Place, recording: &mut Recording) {
        if self.inside.pop() == Some(Inside::Profile) {
            self.speedscope.close_profile(place, recording);
        }
    }

    fn finish(&mut self, has_leftovers: bool, recording: &mut Recording) {
        // A program that is still running has not written its array's `]` yet, and the format allows that.
        let is_cut = !self.is_lost && (has_leftovers || !matches!(self.inside[..], [] | [Inside::Records]));
        if is_cut {
            recording.faults.tell(Code::Truncated, self.place, "The JSON is cut short here.");
        }
        while !self.inside.is_empty() {
            self.close(self.place, recording);
        }
        match recording.format {
            Format::Chrome => self.chrome.finish(recording),
            Format::Speedscope => Speedscope::finish(is_cut || self.is_lost, recording),
            _ => {}
        }
    }
}

/// In JSON Lines the next line is a fresh start. A line that lacks its `}` is only found out there.
fn resume(scanner: &mut Scanner, last: bool) -> Result<(), Stop> {
    if scanner.peek() == Ok(b'{') && scanner.place().column == 1 { Ok(()) } else { scanner.skip_line(last) }
}

/// Whether the object that starts here holds events, rather than being one.
fn is_file(mut scanner: Scanner) -> Result<bool, Stop> {
    (scanner.at, scanner.depth) = (scanner.at + 1, 1);
    while scanner.peek()? != b'}' {
        let member = scanner.key().and_then(|key| Ok(Inside::File.member(&key.text(), scanner.peek()?)));
        match member.and_then(|member| if member.is_some() { Ok(true) } else { scanner.value().map(|_| false) }) {
            Ok(false) => {}
            Err(Stop::More) => return Err(Stop::More),
            // Reading it as a record finds the fault again, and knows where it is.
            result => return Ok(result.is_ok()),
        }
    }
    Ok(false)
}
