//! Strips a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass as they are, and only names are decoded.

#[derive(Default)]
pub struct Decoder {
    encoding: Option<Encoding>,
    /// Bytes that make no whole character yet.
    held: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16 { big_endian: bool },
}

impl Decoder {
    /// Appends the text of a chunk.
    pub fn decode(&mut self, chunk: &[u8], last: bool, text: &mut Vec<u8>) {
        if let Some(Encoding::Bytes) = self.encoding {
            return text.extend_from_slice(chunk);
        }
        self.held.extend_from_slice(chunk);
        if self.encoding.is_none() && (last || self.held.len() >= 4) {
            let (encoding, mark) = match self.held[..] {
                [0xEF, 0xBB, 0xBF, ..] => (Encoding::Bytes, 3),
                [0xFF, 0xFE, ..] => (Encoding::Utf16 { big_endian: false }, 2),
                [0xFE, 0xFF, ..] => (Encoding::Utf16 { big_endian: true }, 2),
                [1..=0x7F, 0, 1..=0x7F, 0, ..] => (Encoding::Utf16 { big_endian: false }, 0),
                [0, 1..=0x7F, 0, 1..=0x7F, ..] => (Encoding::Utf16 { big_endian: true }, 0),
                _ => (Encoding::Bytes, 0),
            };
            self.encoding = Some(encoding);
            self.held.drain(..mark);
        }
        match self.encoding {
            None => {}
            Some(Encoding::Bytes) => text.append(&mut self.held),
            Some(Encoding::Utf16 { big_endian }) => {
                let unit =
                    |&pair: &[u8; 2]| if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) };
                let mut pairs = self.held.as_chunks().0;
                if !last && pairs.last().is_some_and(|pair| (0xD800..0xDC00).contains(&unit(pair))) {
                    pairs = &pairs[..pairs.len() - 1];
                }
                for c in char::decode_utf16(pairs.iter().map(unit)) {
                    text.extend_from_slice(c.unwrap_or('�').encode_utf8(&mut [0; 4]).as_bytes());
                }
                self.held.drain(..pairs.len() * 2);
            }
        }
    }
}
