//! The fast path for lines. Most lines differ from an earlier one only in their digits, and so have their fields, their
//! event word and their name in the same places. Such a line is not cut up again.
//!
//! Its promise: a line comes to what it would without this. So a line whose digits sway how it is understood leaves no
//! stencil, and one that fails by its stencil is read again without.

use super::reading::{Reading, Understood, Unread};
use super::record::Record;
use crate::import::builder::Builder;
use crate::import::interner::Interner;

const MOST: usize = 1 << 14;
const LONGEST_LINE: usize = 400;

#[derive(Default)]
pub struct Stencils {
    /// Each line with `0` for every digit.
    outlines: Interner,
    cut: Vec<(Record, Understood)>,
    /// That of the last line.
    outline: Vec<u8>,
}

impl Stencils {
    /// `None` if the line has to be cut up.
    #[inline]
    pub fn read(&mut self, line: &[u8], reading: &mut Reading, builder: &mut Builder) -> Option<Result<(), Unread>> {
        self.outline.clear();
        self.outline.extend(line.iter().map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte }));
        let (record, understood) = &mut self.cut[self.outlines.get(&self.outline)? as usize];
        record.text.copy_from_slice(line);
        match reading.read_as(understood, record, builder) {
            Ok(()) => Some(Ok(())),
            Err(Unread::Other) if reading.habits.is_log => Some(Err(Unread::Other)),
            Err(_) => None,
        }
    }

    /// Takes the last line, as it has just been cut up and read.
    pub fn add(&mut self, record: &Record, reading: &Reading) {
        let is_plain = record.text.len() == self.outline.len() && record.text.len() <= LONGEST_LINE;
        if let Some(understood) = reading.understood().filter(|_| is_plain && self.cut.len() < MOST)
            && self.outlines.intern(&self.outline) as usize == self.cut.len()
        {
            let mut record = record.clone();
            record.clock = None;
            self.cut.push((record, understood));
        }
    }
}
