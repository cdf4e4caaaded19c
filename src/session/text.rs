//! The input's text for showing, decoded and counted just as the readers do, so that their places fit it.

pub use crate::import::attributes::attributes;

use crate::import::text::cursor::Cursor;
use crate::import::text::decode::Decoder;
use crate::model::event::Place;
use serde::Serialize;

/// A little gzip can be much text, so decoding pauses at about this many bytes.
const PART: usize = 1 << 20;

/// How much of some text is shown as one block.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct BlockEnd {
    /// In bytes.
    pub length: usize,
    /// Where the next block starts.
    pub next: Place,
}

/// The text of the first of `bytes`, and how many of them that took.
pub fn decode_part(decoder: &mut Decoder, bytes: &[u8]) -> (Vec<u8>, usize) {
    let (mut text, mut rest) = (Vec::new(), bytes);
    while !rest.is_empty() && text.len() < PART {
        decoder.decode(&mut rest, &mut text);
    }
    (text, bytes.len() - rest.len())
}

/// A block ends with its last whole line, or else with its last whole character. `start` is the place of the first.
pub fn block_end(text: &[u8], start: Place, is_last: bool) -> BlockEnd {
    let length = match memchr::memrchr(b'\n', text) {
        _ if is_last => text.len(),
        Some(line_end) => line_end + 1,
        None => whole_characters(text),
    };
    let mut cursor = Cursor::new(text, start, is_last);
    cursor.skip(length);
    BlockEnd { length, next: cursor.place() }
}

fn whole_characters(text: &[u8]) -> usize {
    // The first byte of a character of several says how many it has.
    let last = text.iter().rposition(|byte| byte & 0xC0 != 0x80);
    last.filter(|&last| last + text[last].leading_ones() as usize > text.len()).unwrap_or(text.len())
}
