//! Finds the records of a text that has them in brackets, however its lines run: the objects of a JSON file, or the
//! items of a program's list.
//!
//! A record is handed over when it closes, and without the records inside it. So a wrapper around ten million of them
//! takes no memory, and a callee that is nested in its caller comes first.

use crate::import::text::cursor::Cursor;
use crate::model::bytes::run_back;
use crate::model::event::Place;
use crate::model::limits;

struct Open {
    text: Vec<u8>,
    place: Place,
    /// How many brackets are open outside it.
    depth: usize,
}

#[derive(Default)]
pub struct Brackets {
    open: Vec<Open>,
    brackets: Vec<u8>,
    quote: Option<u8>,
    is_escaped: bool,
    /// A buffer to use again.
    spare: Vec<u8>,
}

impl Brackets {
    /// Moves the next record to `found`. Objects are those in braces that are no member's value. Tuples are the
    /// innermost brackets of any kind.
    pub fn next(&mut self, cursor: &mut Cursor, are_tuples: bool, found: &mut Vec<u8>) -> Option<Place> {
        let (text, mut copied) = (cursor.rest(), 0);
        for (at, &byte) in text.iter().enumerate() {
            match (self.quote, byte) {
                (Some(_), _) if std::mem::take(&mut self.is_escaped) => {}
                (Some(_), b'\\') => self.is_escaped = true,
                (Some(quote), _) => self.quote = (byte != quote && byte != b'\n').then_some(quote),
                (_, b'"' | b'\'') => self.quote = Some(byte),
                (_, b'(' | b'[' | b'{') if !self.is_too_deep() => {
                    if are_tuples || byte == b'{' && (self.open.is_empty() || self.brackets.last() == Some(&b'[')) {
                        self.copy(cursor, at - std::mem::replace(&mut copied, at));
                        self.begin(cursor.place(), are_tuples);
                    }
                    self.brackets.push(byte);
                }
                (_, b')' | b']' | b'}') if !self.is_too_deep() => {
                    self.brackets.pop();
                    if self.open.last().is_some_and(|open| open.depth == self.brackets.len()) {
                        self.copy(cursor, at + 1 - copied);
                        let Open { text, place, .. } = self.open.pop()?;
                        self.spare = std::mem::replace(found, text);
                        return Some(place);
                    }
                }
                _ => {}
            }
        }
        self.copy(cursor, text.len() - copied);
        None
    }

    fn begin(&mut self, place: Place, are_tuples: bool) {
        match self.open.last_mut() {
            Some(_) if are_tuples => self.open.clear(),
            // What lies between the items of its list.
            Some(Open { text, .. }) => text.truncate(text.len() - run_back(text, |byte| b" \t\n,".contains(byte))),
            None => {}
        }
        self.spare.clear();
        self.open.push(Open { text: std::mem::take(&mut self.spare), place, depth: self.brackets.len() });
    }

    fn copy(&mut self, cursor: &mut Cursor, length: usize) {
        if let Some(Open { text, .. }) = self.open.last_mut().filter(|open| open.text.len() <= limits::RECORD_BYTES) {
            text.extend_from_slice(&cursor.rest()[..length]);
        }
        cursor.skip(length);
    }

    /// The records around the last one, from the outermost, each as far as it has been read.
    pub fn callers(&self) -> impl DoubleEndedIterator<Item = &[u8]> {
        self.open.iter().map(|open| &open.text[..])
    }

    pub fn is_too_deep(&self) -> bool {
        self.brackets.len() > limits::JSON_DEPTH
    }

    pub fn is_too_long(&self) -> bool {
        self.open.last().is_some_and(|open| open.text.len() > limits::RECORD_BYTES)
    }
}
