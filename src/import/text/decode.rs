//! The one place where bytes become text: UTF-8, or UTF-16 with its mark. What comes out is valid UTF-8, with no
//! byte-order mark, with `\n` for every line end, and with U+FFFD for any byte that is no part of a character.
//!
//! A binary profile comes out as its own tool prints it.
//!
//! `encoding_rs` would do this in one call, but its decoder keeps the tables of all other encodings in the wasm: 134 kB.

use super::gzip::Gunzip;
use crate::import::binary::{self, Print};
use crate::model::fault::Fault;
use crate::model::limits;
use std::borrow::Cow;

/// Bytes are taken in parts that stay in the processor's cache.
const PART: usize = 64 << 10;
/// How many of the first bytes are kept, to tell a file that is no text by.
const KEPT: usize = 32 << 10;

/// Takes a file's bytes in chunks that may end anywhere.
#[derive(Default)]
pub struct Decoder {
    packing: Packing,
    content: Content,
    has_begun: bool,
    /// Those that may begin a character whose rest is still to come, or all that are not known to be text.
    held: Vec<u8>,
    follows_return: bool,
    /// Unpacked, but not decoded.
    pub first_bytes: Vec<u8>,
    pub has_replaced: bool,
}

#[derive(Default)]
enum Packing {
    #[default]
    Unknown,
    /// The first byte could be gzip's.
    MaybeGzip,
    Plain,
    Gzip(Gunzip),
}

#[derive(Default)]
enum Content {
    #[default]
    Unknown,
    Text,
    Binary(Print),
}

impl Decoder {
    /// Takes some of `bytes`, and appends their text. Call it until none are left: a little gzip can be much text.
    pub fn decode(&mut self, bytes: &mut &[u8], text: &mut Vec<u8>) {
        match (&mut self.packing, &bytes[..]) {
            (_, []) => {}
            (Packing::Unknown, [0x1F, rest @ ..]) => (self.packing, *bytes) = (Packing::MaybeGzip, rest),
            (Packing::MaybeGzip, [0x8B, ..]) => self.packing = Packing::Gzip(Gunzip::Header(vec![0x1F])),
            (Packing::MaybeGzip, _) => {
                self.packing = Packing::Plain;
                self.append(&[0x1F], false, text);
            }
            (Packing::Unknown | Packing::Plain, _) => {
                let (part, rest) = bytes.split_at(bytes.len().min(PART));
                (self.packing, *bytes) = (Packing::Plain, rest);
                self.append(part, false, text);
            }
            (Packing::Gzip(gunzip), _) => {
                let unpacked = gunzip.unpack(bytes);
                self.append(&unpacked, false, text);
            }
        }
    }

    /// Appends what was held back. Only gzip and a binary profile can tell that they are not whole.
    pub fn finish(&mut self, text: &mut Vec<u8>) -> Result<(), Fault> {
        self.append(&[], true, text);
        if let Content::Binary(print) = self.content {
            let printed = binary::print(print, &std::mem::take(&mut self.held))?;
            self.append_text(&printed, true, text);
        }
        let is_whole = if let Packing::Gzip(gunzip) = &self.packing { gunzip.is_whole() } else { true };
        is_whole.then_some(()).ok_or(Fault::TruncatedGzip)
    }

    pub fn is_past_its_limit(&self) -> bool {
        self.held.len() > limits::BINARY_BYTES
    }

    fn append(&mut self, bytes: &[u8], is_last: bool, text: &mut Vec<u8>) {
        match self.content {
            Content::Text => return self.append_text(bytes, is_last, text),
            _ if self.is_past_its_limit() => return,
            _ => self.held.extend_from_slice(bytes),
        }
        if let Content::Unknown = self.content
            && (is_last || self.held.len() >= binary::SIGNATURE)
        {
            self.content = binary::printer(&self.held).map_or(Content::Text, Content::Binary);
            let first = std::mem::take(&mut self.held);
            self.append(&first, is_last, text);
        }
    }

    fn append_text(&mut self, bytes: &[u8], is_last: bool, text: &mut Vec<u8>) {
        self.first_bytes.extend_from_slice(&bytes[..bytes.len().min(KEPT - self.first_bytes.len())]);
        let joined = if self.held.is_empty() { Cow::Borrowed(bytes) } else { [&self.held, bytes].concat().into() };
        let (part, length) = characters(&joined, self.first_bytes.first_chunk(), is_last);
        let is_first = length > 0 && !std::mem::replace(&mut self.has_begun, true);
        self.has_replaced |= matches!(part, Cow::Owned(_));

        let mut rest = part.strip_prefix('\u{feff}').filter(|_| is_first).unwrap_or(&part).as_bytes();
        while let [first, after @ ..] = rest {
            if std::mem::take(&mut self.follows_return) && *first == b'\n' {
                rest = after;
            }
            let Some(end) = memchr::memchr(b'\r', rest) else { break };
            text.extend_from_slice(&rest[..end]);
            text.push(b'\n');
            (self.follows_return, rest) = (true, &rest[end + 1..]);
        }
        text.extend_from_slice(rest);
        self.held = joined[length..].into();
    }
}

/// The text of some bytes, and how many it takes. `mark` is the file's first two.
fn characters<'a>(bytes: &'a [u8], mark: Option<&[u8; 2]>, is_last: bool) -> (Cow<'a, str>, usize) {
    let unit = match mark {
        Some([0xFF, 0xFE]) => u16::from_le_bytes,
        Some([0xFE, 0xFF]) => u16::from_be_bytes,
        _ => {
            let opens = (bytes.len().saturating_sub(3)..bytes.len()).rfind(|&at| bytes[at] >= 0xC0 && !is_last);
            let whole = &bytes[..opens.unwrap_or(bytes.len())];
            let text = simdutf8::basic::from_utf8(whole).map_or_else(|_| String::from_utf8_lossy(whole), Cow::Borrowed);
            return (text, whole.len());
        }
    };
    let mut units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
    units.pop_if(|last| (0xD800..0xDC00).contains(last) && !is_last);
    (String::from_utf16_lossy(&units).into(), 2 * units.len())
}
