//! Reads an application's log: lines with a time, an event word and a name, among other lines.

mod pattern;
mod recognize;

use super::Reader;
use super::clock::{Clock, UNSURE_DATE};
use super::lines::first_line;
use super::tidy::Tidy;
use crate::diagnostic::Code;
use crate::event::Place;
use crate::recording::Recording;
use crate::text::quote;
use pattern::{Fields, Pattern};
use recognize::Sample;

pub struct AppReader {
    /// Or what is wrong with the stated one.
    pattern: Result<Pattern, String>,
    clock: Clock,
    place: Place,
}

impl AppReader {
    pub fn stated(pattern: &str, lines: &[&[u8]]) -> Self {
        Self::new(Sample::new(lines).fit(pattern))
    }

    /// With `by_clock` the lines have clock times, and without it plain numbers.
    pub fn recognize(lines: &[&[u8]], by_clock: bool) -> Option<Self> {
        Some(Self::new(Ok(Sample::new(lines).recognize(by_clock)?)))
    }

    fn new(pattern: Result<Pattern, String>) -> Self {
        Self { pattern, clock: Clock::default(), place: Place::START }
    }
}

impl Reader for AppReader {
    fn read(&mut self, text: &[u8], last: bool, recording: &mut Recording) -> usize {
        let pattern = match &self.pattern {
            Ok(pattern) => pattern,
            Err(problem) => {
                recording.faults.tell(Code::UnknownFormat, self.place, problem);
                return text.len();
            }
        };
        recording.pattern.get_or_insert_with(|| pattern.text.clone());
        let mut at = 0;
        while !recording.faults.is_fatal()
            && let Some((line, length)) = first_line(&text[at..], last)
        {
            match pattern.read(&Tidy::literal(line)) {
                Some(fields) => {
                    record(fields, pattern, &mut self.clock, self.place, recording);
                }
                None if line.trim_ascii().is_empty() => {}
                None => recording.skip("other line", self.place),
            }
            (at, self.place) = (at + length, self.place.next_line());
        }
        at
    }

    fn place(&self) -> Place {
        self.place
    }
}

fn record(fields: Fields, pattern: &Pattern, clock: &mut Clock, place: Place, recording: &mut Recording) -> Option<()> {
    let Some(stamp) = clock.read(fields.time, pattern.measure) else {
        recording.bad(place, &|| format!("In {}, {UNSURE_DATE}", quote(fields.time)));
        return None;
    };
    let (lane, function) = (recording.lane(fields.thread, place)?, recording.function_or_id(fields.name, place)?);
    recording.event(lane, fields.kind(), function, stamp, place)
}
