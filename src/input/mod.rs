//! From chunks of bytes to a recording. Any split into chunks gives the same result.

mod app;
mod clock;
pub mod encoding;
mod json;
pub mod lines;
mod log;
mod sniff;
mod table;
mod tidy;
mod words;

use crate::diagnostic::Code;
use crate::event::Place;
use crate::limits::{self, Limit};
use crate::options::Options;
use crate::recording::{Format, Recording};
use encoding::Decoder;

/// One format's way from text to events.
trait Reader {
    /// Reads what it can of `text` and returns how many bytes that is. The rest comes again, with more behind it,
    /// unless this is the `last` of the input.
    fn read(&mut self, text: &[u8], last: bool, recording: &mut Recording) -> usize;

    /// How far it has read.
    fn place(&self) -> Place;
}

#[derive(Default)]
pub struct Input {
    pub recording: Recording,
    decoder: Decoder,
    /// Chosen once the first lines are in.
    reader: Option<Box<dyn Reader + Send>>,
    unread: Vec<u8>,
    /// How much has to be unread before another try is worth it. Doubling keeps the tries on a huge value linear.
    enough: usize,
    bytes: u64,
}

impl Input {
    pub fn feed(&mut self, chunk: &[u8], last: bool, options: &Options) {
        if self.recording.faults.is_fatal() {
            return;
        }
        self.decoder.decode(chunk, last, &mut self.unread);
        self.bytes += chunk.len() as u64;
        if self.bytes > limits::INPUT_BYTES {
            return self.recording.faults.limit(Limit::Input, self.place());
        }
        if self.unread.len() < self.enough && !last {
            return;
        }
        if self.reader.is_none() {
            match sniff::choose(&self.unread, last, options, &mut self.recording) {
                Ok(reader) => self.reader = Some(reader),
                Err(enough) => self.enough = enough,
            }
        }
        if let Some(reader) = &mut self.reader {
            let read = reader.read(&self.unread, last, &mut self.recording);
            self.unread.drain(..read);
            self.enough = (2 * self.unread.len()).min(limits::RECORD_BYTES + 1);
            if self.unread.len() > limits::RECORD_BYTES {
                self.recording.faults.limit(Limit::Record, reader.place());
            }
        }
    }

    /// Ends an input whose compressed stream broke off.
    pub fn cut_short(&mut self, options: &Options) {
        // A last event that has lost some digits would still read as one, so keep only what ends in a delimiter.
        let ends = |marks: &[u8]| self.unread.iter().rposition(|byte| marks.contains(byte));
        let whole = ends(b"\n\r}")
            .or_else(|| ends(b", ").filter(|_| self.recording.format == Format::Log))
            .map_or(0, |end| end + 1);
        self.unread.truncate(whole);
        self.feed(&[], true, options);
        if self.recording.faults.count(Code::Truncated) == 0 {
            let place = self.place();
            self.recording.faults.tell(Code::Truncated, place, "The compressed file is cut short or damaged here.");
        }
    }

    fn place(&self) -> Place {
        self.reader.as_ref().map_or(Place::START, |reader| reader.place())
    }
}
