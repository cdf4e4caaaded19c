//! Cuts text into rows and cells.
//!
//! It follows RFC 4180, and beyond that takes blanks around quotes and runs of spaces as one delimiter.

use crate::import::text::cursor::Cursor;
use crate::import::text::tidy::Tidy;
use crate::model::bytes::run;
use crate::model::event::Place;
use std::borrow::Cow;
use std::ops::Range;

/// As many as a spreadsheet has. Past these only one filled cell is kept, so that commas cannot fill the memory.
const MOST_CELLS: usize = 1 << 14;

pub type Cell<'a> = Cow<'a, [u8]>;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Delimited(u8),
    /// A program's list of tuples or lists: `[(0, "start", 0), …]`. Each innermost pair of brackets is a row.
    Tuples,
}

impl Syntax {
    pub const SPACES: Self = Self::Delimited(b' ');
    pub const ALL: [Self; 6] = [
        Self::Tuples,
        Self::Delimited(b'\t'),
        Self::Delimited(b';'),
        Self::Delimited(b','),
        Self::Delimited(b'|'),
        Self::SPACES,
    ];

    /// Takes the next row, unless it may not be whole yet. Returns where it began.
    #[inline]
    pub fn row<'a>(self, text: &mut Cursor<'a>, cells: &mut Vec<Cell<'a>>) -> Option<Place> {
        let (rest, place) = (text.rest(), text.place());
        cells.clear();
        if let Self::Delimited(delimiter) = self
            && let Some(length) = plain_row(rest, delimiter, cells)
        {
            text.skip_to_next_line(length);
            return Some(place);
        }
        cells.clear();
        let row = self.spans(rest, text.is_last, |_, cell| {
            if cells.len() < MOST_CELLS || cells.len() == MOST_CELLS && !cell.is_empty() {
                cells.push(trimmed(cell));
            }
        })?;
        if self == Self::SPACES {
            cells.pop_if(|cell| cell.is_empty());
        }
        text.skip(row.start);
        let place = text.place();
        text.skip(row.len());
        Some(place)
    }

    /// Visits each cell of the first row, with where it is written. Returns where the row is.
    pub fn spans<'a>(
        self,
        text: &'a [u8],
        is_last: bool,
        mut visit: impl FnMut(Range<usize>, Cell<'a>),
    ) -> Option<Range<usize>> {
        let (delimiter, row, quotes) = match self {
            Self::Delimited(delimiter) => (delimiter, 0..text.len(), &b"\""[..]),
            Self::Tuples => innermost_brackets(text).map(|row| (b',', row.start + 1..row.end - 1, &b"\"'"[..]))?,
        };
        let is_tuple = self == Self::Tuples;
        let is_blank = |byte: &u8| *byte == b' ' || *byte == b'\t' && delimiter != b'\t' || *byte == b'\n' && is_tuple;
        let ends_cell =
            |byte: &u8| *byte == b'\n' && !is_tuple || *byte == delimiter || delimiter == b' ' && is_blank(byte);
        let (text, mut at) = (Some(&text[..row.end]).filter(|text| !text.is_empty())?, row.start);
        loop {
            at += run(&text[at..], is_blank);
            let (start, mut quoted) = (at, Vec::new());
            if let Some(&quote) = text.get(at).filter(|byte| quotes.contains(byte)) {
                match unquote(&text[at + 1..], quote, &mut quoted) {
                    Some(length) => at += 1 + length,
                    // A quote that never closes is just a character.
                    None if is_last || is_tuple => quoted.clear(),
                    None => return None,
                }
            }
            let bare = &text[at..at + run(&text[at..], |byte| !ends_cell(byte))];
            at += bare.len();
            visit(start..at, if quoted.is_empty() { bare.into() } else { [&quoted, bare].concat().into() });
            match text.get(at) {
                None if is_tuple => return Some(row.start - 1..at + 1),
                None => return is_last.then_some(0..at),
                Some(b'\n') => return Some(0..at + 1),
                Some(_) => at += 1,
            }
        }
    }
}

/// The usual row, which is a line of ASCII with no quotes and no padding. Returns its length with the line end.
#[inline]
fn plain_row<'a>(text: &'a [u8], delimiter: u8, cells: &mut Vec<Cell<'a>>) -> Option<usize> {
    const IS_PLAIN: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], b'!');
        while byte < 0x7F {
            table[byte as usize] = !matches!(byte, b'"' | b',' | b';' | b'|');
            byte += 1;
        }
        table
    };
    let (mut start, mut at) = (0, 0);
    loop {
        at += run(&text[at..], |&byte| IS_PLAIN[usize::from(byte)]);
        match *text.get(at)? {
            end if end == delimiter || end == b'\n' => {
                let cell = &text[start..at];
                if cell.last() == Some(&b' ') || cell.is_empty() && delimiter == b' ' || cells.len() == MOST_CELLS {
                    return None;
                }
                cells.push(cell.into());
                if end == b'\n' {
                    return Some(at + 1);
                }
                start = at + 1;
            }
            b' ' if at > start => {}
            b',' | b';' | b'|' => {}
            _ => return None,
        }
        at += 1;
    }
}

/// The first pair of brackets with no others inside, quoted ones aside.
fn innermost_brackets(text: &[u8]) -> Option<Range<usize>> {
    let (mut open, mut quote) = (None, None);
    for (at, &byte) in text.iter().enumerate() {
        match (quote, byte) {
            (Some(_), b'\n') => quote = None,
            (Some(mark), _) => quote = (byte != mark).then_some(mark),
            (_, b'"' | b'\'') => quote = Some(byte),
            (_, b'(' | b'[' | b'{') => open = Some(at),
            (_, b')' | b']' | b'}') if let Some(open) = open => return Some(open..at + 1),
            _ => {}
        }
    }
    None
}

/// Copies a quoted cell. Returns its length with the closing quote.
fn unquote(text: &[u8], quote: u8, cell: &mut Vec<u8>) -> Option<usize> {
    let mut at = 0;
    loop {
        let length = memchr::memchr(quote, &text[at..])?;
        cell.extend_from_slice(&text[at..at + length]);
        at += length + 1;
        if text.get(at) != Some(&quote) {
            return Some(at);
        }
        cell.push(quote);
        at += 1;
    }
}

#[inline]
pub fn trimmed(cell: Cell<'_>) -> Cell<'_> {
    match cell {
        Cow::Borrowed(cell) if Tidy::is_needless(cell) => cell.trim_ascii().into(),
        _ => Tidy::literal(&cell).trim_ascii().to_vec().into(),
    }
}
