//! The one place where bytes become text. What comes out is valid UTF-8, with no byte-order mark, and with `\n` for
//! every line end.

use super::gzip::Gunzip;

/// Bytes are taken in parts that stay in the processor's cache.
const PART: usize = 64 << 10;
/// What Windows-1252 has at 0x80 to 0x9F, where it differs from Unicode.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Takes a file's bytes in chunks that may end anywhere.
#[derive(Default)]
pub struct Decoder {
    packing: Packing,
    characters: Characters,
}

#[derive(Default)]
enum Packing {
    #[default]
    Unknown,
    /// The first byte could be gzip's.
    MaybeGzip,
    Plain,
    Gzip(Box<Gunzip>),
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
                self.characters.decode(&[0x1F], false, text);
            }
            (Packing::Unknown | Packing::Plain, _) => {
                let (part, rest) = bytes.split_at(bytes.len().min(PART));
                (self.packing, *bytes) = (Packing::Plain, rest);
                self.characters.decode(part, false, text);
            }
            (Packing::Gzip(gunzip), _) => self.characters.decode(&gunzip.unpack(bytes), false, text),
        }
    }

    /// Appends what was held back. Returns whether the file was whole, which only gzip can tell.
    pub fn finish(&mut self, text: &mut Vec<u8>) -> bool {
        self.characters.decode(&[], true, text);
        if let Packing::Gzip(gunzip) = &mut self.packing { gunzip.finish() } else { true }
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    /// A byte that is no part of a UTF-8 character is taken for Windows-1252.
    Utf8,
    Utf16 {
        big_endian: bool,
    },
}

#[derive(Default)]
struct Characters {
    encoding: Option<Encoding>,
    /// Bytes that make no whole character yet.
    held: Vec<u8>,
    follows_return: bool,
}

impl Characters {
    fn decode(&mut self, chunk: &[u8], is_last: bool, text: &mut Vec<u8>) {
        let joined = if self.held.is_empty() { Vec::new() } else { [&self.held, chunk].concat() };
        let mut bytes = if joined.is_empty() { chunk } else { &joined };
        if self.encoding.is_none() && (is_last || bytes.len() >= 4) {
            let (encoding, mark) = match bytes {
                [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
                [0xFF, 0xFE, ..] => (Encoding::Utf16 { big_endian: false }, 2),
                [0xFE, 0xFF, ..] => (Encoding::Utf16 { big_endian: true }, 2),
                [1..=0x7F, 0, 1..=0x7F, 0, ..] => (Encoding::Utf16 { big_endian: false }, 0),
                [0, 1..=0x7F, 0, 1..=0x7F, ..] => (Encoding::Utf16 { big_endian: true }, 0),
                _ => (Encoding::Utf8, 0),
            };
            (self.encoding, bytes) = (Some(encoding), &bytes[mark..]);
        }
        let held = match self.encoding {
            None => bytes,
            Some(Encoding::Utf8) => self.utf8(bytes, is_last, text),
            Some(Encoding::Utf16 { big_endian }) => self.utf16(bytes, big_endian, is_last, text),
        };
        self.held = held.to_vec();
    }

    fn utf8<'a>(&mut self, mut bytes: &'a [u8], is_last: bool, text: &mut Vec<u8>) -> &'a [u8] {
        while let Err(error) = simdutf8::compat::from_utf8(bytes) {
            let (valid, rest) = bytes.split_at(error.valid_up_to());
            self.push(valid, text);
            if error.error_len().is_none() && !is_last {
                return rest;
            }
            let character = WINDOWS_1252.chars().nth(usize::from(rest[0] - 0x80)).unwrap_or(rest[0].into());
            self.push(character.encode_utf8(&mut [0; 4]).as_bytes(), text);
            bytes = &rest[1..];
        }
        self.push(bytes, text);
        &[]
    }

    fn utf16<'a>(&mut self, bytes: &'a [u8], big_endian: bool, is_last: bool, text: &mut Vec<u8>) -> &'a [u8] {
        let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        let mut units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        units.pop_if(|first_of_pair| !is_last && (0xD800..0xDC00).contains(first_of_pair));
        self.push(String::from_utf16_lossy(&units).as_bytes(), text);
        &bytes[2 * units.len()..]
    }

    fn push(&mut self, mut utf8: &[u8], text: &mut Vec<u8>) {
        while let [first, rest @ ..] = utf8 {
            if std::mem::take(&mut self.follows_return) && *first == b'\n' {
                utf8 = rest;
            }
            let Some(end) = memchr::memchr(b'\r', utf8) else { return text.extend_from_slice(utf8) };
            text.extend_from_slice(&utf8[..end]);
            text.push(b'\n');
            (self.follows_return, utf8) = (true, &utf8[end + 1..]);
        }
    }
}
