//! Undoes what chat windows, web pages, word processors, terminals and string literals do to text.

use crate::model::bytes::run;
use crate::model::decimal::integer;
use std::borrow::Cow;

/// A line whose backslashes and ampersands mean themselves.
pub fn tidied(raw: &[u8]) -> Cow<'_, [u8]> {
    if Tidy::is_needless(raw) { raw.into() } else { Tidy::of(raw, false).text.into() }
}

/// Tidied text, in UTF-8.
#[derive(Default)]
pub struct Tidy {
    pub text: Vec<u8>,
    /// For each byte of the text, and for its end, the offset of what it came from.
    pub origins: Vec<u32>,
}

impl Tidy {
    /// With `escapes`, HTML entities and backslash escapes are undone too.
    pub fn of(raw: &[u8], escapes: bool) -> Self {
        let mut tidy = Self::default();
        pieces(raw, escapes, |origin, piece, is_copy| {
            tidy.text.extend_from_slice(piece);
            tidy.origins.extend((0..piece.len()).map(|at| (origin + if is_copy { at } else { 0 }) as u32));
        });
        tidy.origins.push(raw.len() as u32);
        tidy
    }

    /// Appends tidied text whose backslashes and ampersands mean themselves.
    #[inline]
    pub fn append(raw: &[u8], text: &mut Vec<u8>) {
        match Self::is_needless(raw) {
            true => text.extend_from_slice(raw),
            false => pieces(raw, false, |_, piece, _| text.extend_from_slice(piece)),
        }
    }

    /// Whether tidying would change nothing.
    #[inline]
    pub fn is_needless(raw: &[u8]) -> bool {
        const HIGH: u64 = (u64::MAX / 255) << 7;
        let (words, rest) = raw.as_chunks();
        // A word with a control character is rare, and is looked at byte by byte.
        let may_be_suspect = |word: u64| {
            let below = |word: u64, byte: u64| word.wrapping_sub((HIGH >> 7) * byte) & !word;
            let equals = |byte: u8| below(word ^ ((HIGH >> 7) * u64::from(byte)), 1);
            (word | below(word, 0x1C) | equals(b'&') | equals(b'\\')) & HIGH != 0
        };
        let has_suspect = |bytes: &[u8]| bytes.iter().any(is_suspect);
        !words.iter().any(|&word| may_be_suspect(u64::from_le_bytes(word)) && has_suspect(&word)) && !has_suspect(rest)
    }
}

#[inline(always)]
fn is_suspect(byte: &u8) -> bool {
    matches!(byte, 0 | 0x1A | 0x1B | b'&' | b'\\' | 0x80..)
}

/// Visits each piece of the tidied text, with its offset in `raw` and whether it is just as it is there.
fn pieces(raw: &[u8], escapes: bool, mut visit: impl FnMut(usize, &[u8], bool)) {
    // Inside a string of JSON, a straightened quote would end it.
    let keeps_quotes = !escapes && raw.contains(&b'"');
    let (mut at, mut in_word) = (0, false);
    loop {
        let plain = &raw[at..at + run(&raw[at..], |byte| !is_suspect(byte))];
        visit(at, plain, true);
        (at, in_word) = (at + plain.len(), plain.last().map_or(in_word, u8::is_ascii_alphabetic));
        let rest @ [_, ..] = &raw[at..] else { return };
        let escaped = if escapes { entity(rest).or_else(|| backslash(rest, in_word)) } else { None };
        let (c, length) = escaped.or_else(|| colour_code(rest)).unwrap_or_else(|| character(rest));
        let mut buffer = [0; 4];
        let piece: &str = match c {
            '\0' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe0f}' | '\u{1a}' => "",
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{2028}' | '\u{2029}' | '\u{202f}' | '\u{3000}' => " ",
            '、' => ",",
            '“' | '”' | '„' | '«' | '»' | '＂' | '＼' if keeps_quotes => c.encode_utf8(&mut buffer),
            '“' | '”' | '„' | '«' | '»' => "\"",
            '‘' | '’' => "'",
            '−' => "-",
            // Chat programs replace the shortcode `:end:`.
            '🔚' => ":end:",
            '！'..='～' => char::from((c as u32 - 0xFEE0) as u8).encode_utf8(&mut buffer),
            _ => c.encode_utf8(&mut buffer),
        };
        visit(at, piece.as_bytes(), false);
        (at, in_word) = (at + length, piece.as_bytes().last().map_or(in_word, u8::is_ascii_alphabetic));
    }
}

/// A piece of a long line may end inside a character.
fn character(bytes: &[u8]) -> (char, usize) {
    let character = &bytes[..(bytes[0].leading_ones() as usize).clamp(1, bytes.len())];
    (String::from_utf8_lossy(character).chars().next().unwrap_or_default(), character.len())
}

pub fn colour_code(bytes: &[u8]) -> Option<(char, usize)> {
    let parameters = run(bytes.strip_prefix(b"\x1b[")?, |byte| matches!(byte, b'0'..=b'?'));
    bytes.get(2 + parameters).map(|_| ('\0', 3 + parameters))
}

fn entity(bytes: &[u8]) -> Option<(char, usize)> {
    let name = bytes.strip_prefix(b"&")?;
    let name = &name[..name.iter().take(9).position(|&byte| byte == b';')?];
    let c = match name {
        b"quot" | b"ldquo" | b"rdquo" => '"',
        b"apos" | b"lsquo" | b"rsquo" => '\'',
        b"nbsp" => ' ',
        b"lt" => '<',
        b"gt" => '>',
        b"amp" => '&',
        [b'#', b'x' | b'X', digits @ ..] => char::from_u32(hexadecimal(digits)?)?,
        [b'#', digits @ ..] => char::from_u32(integer(digits)? as u32)?,
        _ => return None,
    };
    Some((c, name.len() + 2))
}

fn backslash(bytes: &[u8], in_word: bool) -> Option<(char, usize)> {
    Some(match bytes.strip_prefix(b"\\")? {
        // `App\network` is a name.
        [b'n' | b'r' | b't', b'a'..=b'z', ..] if in_word => return None,
        [b'n' | b'r', ..] => ('\n', 2),
        [b't', ..] => ('\t', 2),
        [c @ (b'"' | b'\'' | b'\\' | b'/' | b'[' | b']'), ..] => (char::from(*c), 2),
        _ => unicode_escape(bytes)?,
    })
}

/// `\u00e9`, or a surrogate pair of two such.
pub fn unicode_escape(bytes: &[u8]) -> Option<(char, usize)> {
    let unit = |at: usize| hexadecimal(bytes.get(at..at + 6)?.strip_prefix(b"\\u")?).map(|unit| unit as u16);
    let c = char::decode_utf16([unit(0)?, unit(6).unwrap_or(0)]).next()?.unwrap_or('�');
    Some((c, 6 * c.len_utf16()))
}

fn hexadecimal(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |value, &digit| Some(value << 4 | char::from(digit).to_digit(16)?))
}
