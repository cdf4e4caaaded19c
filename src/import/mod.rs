//! From chunks of bytes to a recording. Any split into chunks gives the same result.

pub mod attributes;
mod binary;
pub mod builder;
mod detect;
pub mod formats;
pub mod interner;
pub mod json;
mod reader;
pub mod records;
mod samples;
pub mod text;
mod unknown;

use crate::model::diagnostic::Code;
use crate::model::event::Place;
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::limits::{self, Limit};
use crate::model::options::Options;
use builder::Builder;
use detect::{Detection, detect};
use reader::{Certainty, Reader};
use text::cursor::Cursor;
use text::decode::Decoder;

#[derive(Default)]
pub struct Importer {
    pub format: Format,
    pub builder: Builder,
    decoder: Decoder,
    /// Chosen once the first lines are in.
    reader: Option<Box<dyn Reader>>,
    unread: Vec<u8>,
    /// For saying what the input is, if it has no calls. Empty where it has said so itself.
    first_text: Vec<u8>,
    /// Where in `unread` each chunk ends that no reader has been offered.
    chunk_ends: Vec<usize>,
    /// Where `unread` begins.
    place: Place,
    bytes_read: u64,
    /// How much has to be unread before another try is worth it. Doubling keeps the tries on a huge value linear.
    enough: usize,
}

impl Importer {
    /// Takes some of `bytes`. Call it until none are left.
    pub fn feed(&mut self, bytes: &mut &[u8], options: &Options) {
        self.decoder.decode(bytes, &mut self.unread);
        if self.decoder.is_past_its_limit() {
            return self.fault(Fault::Limit(Limit::Binary));
        }
        self.advance(false, options);
    }

    /// `is_whole` is false where the host knows that the input broke off.
    pub fn finish(&mut self, is_whole: bool, options: &Options) {
        match self.decoder.finish(&mut self.unread) {
            Ok(()) if is_whole => self.advance(true, options),
            Ok(()) | Err(Fault::TruncatedGzip) => self.finish_cut_short(options),
            Err(fault) => self.fault(fault),
        }
        self.builder.close();
        if self.builder.event_count() == 0 {
            self.builder.describe(unknown::describe(&self.first_text));
        }
        if self.decoder.has_replaced {
            self.builder.fault_garbled_names();
        }
    }

    fn finish_cut_short(&mut self, options: &Options) {
        // A last event that has lost some digits would still read as one, so keep only what ends in a delimiter.
        let ends = |marks: &[u8]| self.unread.iter().rposition(|byte| marks.contains(byte));
        let kept = ends(b"\n}").or_else(|| ends(b", ").filter(|_| self.format == Format::Log)).map_or(0, |end| end + 1);
        self.unread.truncate(kept);
        self.chunk_ends.clear();
        self.advance(true, options);
        if self.builder.recording().faults.count(Code::Truncated) == 0 {
            self.fault(Fault::TruncatedGzip);
        }
    }

    fn advance(&mut self, is_last: bool, options: &Options) {
        self.chunk_ends.push(self.unread.len());
        if self.reader.is_none() && (is_last || self.unread.len() >= self.enough) {
            match detect(&self.decoder.first_bytes, &self.unread, is_last, options) {
                Detection::Needs(enough) => self.enough = enough,
                Detection::Found(claim) => {
                    (self.format, self.builder) = (claim.format, Builder::new(claim.format.is_trace_file()));
                    (self.reader, self.enough) = (Some(claim.reader), 0);
                    if claim.certainty < Certainty::Certain || !claim.format.is_trace_file() {
                        self.first_text = self.unread[..self.unread.len().min(unknown::ENOUGH)].into();
                    }
                }
            }
        }
        let Some(reader) = &mut self.reader else { return };
        // The reader gets the first chunks one by one too, so that a short test can cut it off anywhere.
        let (mut read, chunks) = (0, self.chunk_ends.len());
        for (number, end) in (1..).zip(self.chunk_ends.drain(..)) {
            let is_last = is_last && number == chunks;
            if !self.builder.has_stopped() && (is_last || end - read >= self.enough) {
                let mut text = Cursor::new(&self.unread[read..end], self.place, is_last);
                reader.read(&mut text, &mut self.builder);
                (read, self.place) = (read + text.offset(), text.place());
                self.enough = (2 * (end - read)).min(limits::RECORD_BYTES + 1);
            }
        }
        self.unread.drain(..read);
        self.bytes_read += read as u64;
        if self.unread.len() > limits::RECORD_BYTES {
            self.fault(Fault::Limit(Limit::Record));
        } else if self.bytes_read > limits::INPUT_BYTES {
            self.fault(Fault::Limit(Limit::Input));
        }
    }

    fn fault(&mut self, fault: Fault) {
        self.builder.move_to(self.place);
        self.builder.fault(fault);
    }
}
