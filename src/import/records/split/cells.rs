//! Cuts a row of CSV, or of one of its relatives, into cells.
//!
//! It follows RFC 4180, and beyond that takes blanks around quotes and runs of spaces as one delimiter.

use super::Splitter;
use crate::import::records::record::{Field, Record};
use crate::import::text::cursor::Cursor;
use crate::import::text::tidy::Tidy;
use crate::model::bytes::{run, until};
use crate::model::event::Place;

impl Splitter {
    /// Takes the next row, unless it may not be whole yet. Returns where it began.
    #[inline]
    pub fn row(&mut self, cursor: &mut Cursor, delimiter: u8, record: &mut Record) -> Option<Place> {
        let (text, place) = (Some(cursor.rest()).filter(|text| !text.is_empty())?, cursor.place());
        let is_blank = |byte: &u8| *byte == b' ' || *byte == b'\t' && delimiter != b'\t';
        let ends = [b'\n', delimiter, if delimiter == b' ' { b'\t' } else { delimiter }];
        let (mut at, mut has_quotes) = (0, false);
        let length = loop {
            at += run(&text[at..], is_blank);
            let start = at;
            if text.get(at) == Some(&b'"') {
                // A quote that never closes is just a character.
                at += quoted_length(&text[at..]).or(cursor.is_last.then_some(0))?;
                has_quotes = true;
            }
            at += until(&text[at..], ends);
            record.push(Field { span: start..start + text[start..at].trim_ascii_end().len(), ..Field::default() });
            match text.get(at) {
                None => break cursor.is_last.then_some(at)?,
                Some(b'\n') => break at + 1,
                Some(_) => at += 1,
            }
        };
        record.text.extend_from_slice(&text[..length]);
        if delimiter == b' ' {
            record.fields.pop_if(|last| last.span.is_empty());
        }
        if has_quotes || !Tidy::is_needless(&record.text) {
            (0..record.fields.len()).for_each(|cell| self.tidy_cell(record, cell));
            cursor.skip(length);
        } else if length > at {
            cursor.skip_to_next_line(length);
        } else {
            cursor.skip_ascii(length);
        }
        Some(place)
    }

    fn tidy_cell(&mut self, record: &mut Record, cell: usize) {
        let ([plain, tidy], written) = (&mut self.scratch, record.value(cell));
        plain.clear();
        tidy.clear();
        let quoted = written.first().filter(|&&first| first == b'"').and_then(|_| quoted_length(written));
        let (inside, after) = quoted.map_or((&[][..], written), |length| (&written[1..length - 1], &written[length..]));
        let mut is_second = false;
        plain.extend(inside.iter().filter(|&&byte| {
            is_second = byte == b'"' && !is_second;
            !is_second
        }));
        plain.extend_from_slice(after);
        Tidy::append(plain, tidy);
        if tidy != written {
            record.fields[cell].span = record.rewrite(record.fields[cell].span.clone(), tidy.trim_ascii());
        }
    }
}

/// With both its quotes.
fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr(b'"', &text[at..])? + 1;
        if text.get(at) != Some(&b'"') {
            return Some(at);
        }
        at += 1;
    }
}
