//! Cuts a row into cells.
//!
//! It follows RFC 4180, and beyond that takes blanks around quotes and runs of spaces as one delimiter.

use crate::input::tidy::Tidy;
use crate::text::run;
use std::borrow::Cow;

/// As many as a spreadsheet has. Past these only one filled cell is kept, so that commas cannot fill the memory.
const MOST_CELLS: usize = 1 << 14;

pub type Cell<'a> = Cow<'a, [u8]>;

pub struct Row<'a> {
    pub cells: Vec<Cell<'a>>,
    /// With the line end.
    pub length: usize,
}

/// The first row of `text`, or `None` if it may not be whole yet.
pub fn first_row(text: &[u8], delimiter: u8, last: bool) -> Option<Row<'_>> {
    let is_blank = |byte: &u8| *byte == b' ' || *byte == b'\t' && delimiter != b'\t';
    let ends_cell =
        |byte: &u8| matches!(byte, b'\n' | b'\r') || *byte == delimiter || delimiter == b' ' && is_blank(byte);
    let (mut cells, mut at) = (Vec::new(), 0);
    loop {
        at += run(&text[at..], is_blank);
        let mut quoted = Vec::new();
        if text.get(at) == Some(&b'"') {
            match unquote(&text[at + 1..], &mut quoted) {
                Some(length) => at += 1 + length,
                // A quote that never closes is just a character.
                None if last => quoted.clear(),
                None => return None,
            }
        }
        let bare = &text[at..at + run(&text[at..], |byte| !ends_cell(byte))];
        at += bare.len();
        let cell: Cell = if quoted.is_empty() { bare.into() } else { [&quoted, bare].concat().into() };
        if cells.len() < MOST_CELLS || cells.len() == MOST_CELLS && !cell.is_empty() {
            cells.push(trimmed(cell));
        }
        let length = match text[at..] {
            [] | [b'\r'] if !last => return None,
            [] => at,
            [b'\r', b'\n', ..] => at + 2,
            [b'\r' | b'\n', ..] => at + 1,
            _ => {
                at += 1;
                continue;
            }
        };
        if delimiter == b' ' {
            cells.pop_if(|cell| cell.is_empty());
        }
        return Some(Row { cells, length });
    }
}

/// Copies a quoted cell. Returns its length with the closing quote.
fn unquote(text: &[u8], cell: &mut Vec<u8>) -> Option<usize> {
    let mut at = 0;
    loop {
        let length = text[at..].iter().position(|&byte| byte == b'"')?;
        cell.extend_from_slice(&text[at..at + length]);
        at += length + 1;
        if text.get(at) != Some(&b'"') {
            return Some(at);
        }
        cell.push(b'"');
        at += 1;
    }
}

pub fn trimmed(cell: Cell<'_>) -> Cell<'_> {
    match cell {
        Cow::Borrowed(cell) if Tidy::is_needless(cell) => cell.trim_ascii().into(),
        _ => Tidy::literal(&cell).trim_ascii().to_vec().into(),
    }
}
