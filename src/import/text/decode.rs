//! The one place where bytes become text: UTF-8, or UTF-16 with its mark. What comes out is valid UTF-8, with no
//! byte-order mark, with `\n` for every line end, and with U+FFFD for any byte that is no part of a character.

use super::gzip::Gunzip;

/// Bytes are taken in parts that stay in the processor's cache.
const PART: usize = 64 << 10;
/// How many of the first bytes are kept, to tell a file that is no text by.
const KEPT: usize = 32 << 10;

/// Takes a file's bytes in chunks that may end anywhere.
pub struct Decoder {
    packing: Packing,
    characters: encoding_rs::Decoder,
    part: String,
    follows_return: bool,
    /// Unpacked, but not decoded.
    pub first_bytes: Vec<u8>,
    pub has_replaced: bool,
}

enum Packing {
    Unknown,
    /// The first byte could be gzip's.
    MaybeGzip,
    Plain,
    Gzip(Box<Gunzip>),
}

impl Default for Decoder {
    fn default() -> Self {
        let (part, follows_return, first_bytes, has_replaced) = Default::default();
        let characters = encoding_rs::UTF_8.new_decoder();
        Self { packing: Packing::Unknown, characters, part, follows_return, first_bytes, has_replaced }
    }
}

impl Decoder {
    /// Takes some of `bytes`, and appends their text. Call it until none are left: a little gzip can be much text.
    pub fn decode(&mut self, bytes: &mut &[u8], text: &mut Vec<u8>) {
        match (&mut self.packing, &bytes[..]) {
            (_, []) => {}
            (Packing::Unknown, [0x1F, rest @ ..]) => (self.packing, *bytes) = (Packing::MaybeGzip, rest),
            (Packing::MaybeGzip, [0x8B, ..]) => {
                let mut gunzip = Box::<Gunzip>::default();
                gunzip.unpack(&mut &[0x1F][..]);
                self.packing = Packing::Gzip(gunzip);
            }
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

    /// Appends what was held back. Returns whether the file was whole, which only gzip can tell.
    pub fn finish(&mut self, text: &mut Vec<u8>) -> bool {
        self.append(&[], true, text);
        let is_whole = if let Packing::Gzip(gunzip) = &mut self.packing { gunzip.finish() } else { true };
        // A decoder that has been told of the end must not be used again.
        self.characters = encoding_rs::UTF_8.new_decoder();
        is_whole
    }

    fn append(&mut self, bytes: &[u8], is_last: bool, text: &mut Vec<u8>) {
        self.first_bytes.extend_from_slice(&bytes[..bytes.len().min(KEPT - self.first_bytes.len())]);
        self.part.clear();
        self.part.reserve(self.characters.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        self.has_replaced |= self.characters.decode_to_string(bytes, &mut self.part, is_last).2;

        let mut rest = self.part.as_bytes();
        while let [first, after @ ..] = rest {
            if std::mem::take(&mut self.follows_return) && *first == b'\n' {
                rest = after;
            }
            let Some(end) = memchr::memchr(b'\r', rest) else { return text.extend_from_slice(rest) };
            text.extend_from_slice(&rest[..end]);
            text.push(b'\n');
            (self.follows_return, rest) = (true, &rest[end + 1..]);
        }
    }
}
