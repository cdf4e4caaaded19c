//! Small helpers for the words that users read.

use std::borrow::Cow;

/// What Windows-1252 has at 0x80 to 0x9F, where it differs from Unicode.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// UTF-8 where the bytes are that, and Windows-1252 where they are not.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(|&byte| windows_1252(byte)).collect(), Cow::Borrowed)
}

pub fn windows_1252(byte: u8) -> char {
    byte.checked_sub(0x80).and_then(|at| WINDOWS_1252.chars().nth(at.into())).unwrap_or(byte.into())
}

/// How many characters UTF-8 bytes hold.
pub fn width(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u32
}

/// Control characters would act on a terminal, and are not allowed in XML.
pub fn printable(c: char) -> char {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if c.is_control() || reorders || matches!(c, '\u{fffe}' | '\u{ffff}') { '�' } else { c }
}

/// Printable text of at most `most` characters.
pub fn shorten(text: &str, most: usize) -> String {
    let cut = text.chars().nth(most).is_some();
    text.chars().take(most.saturating_sub(cut.into())).map(printable).chain(cut.then_some('…')).collect()
}

pub fn quote(bytes: &[u8]) -> String {
    format!("\"{}\"", shorten(&decode(bytes), 60))
}

/// "1 event", "1,200 events".
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(&number.to_string()), if number == 1 { "" } else { "s" })
}

/// Puts commas into the whole part of a number.
pub fn grouped(number: &str) -> String {
    let mut text = number.to_owned();
    let mut at = run(number.as_bytes(), |&byte| byte.is_ascii_digit() || byte == b'-');
    while at > 3 + usize::from(number.starts_with('-')) {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

pub fn join(items: &mut dyn Iterator<Item = String>, separator: &str) -> String {
    let mut text = items.next().unwrap_or_default();
    for item in items {
        text += separator;
        text += &item;
    }
    text
}

pub fn find(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    (0..=haystack.len().checked_sub(needle.len())?).find(|&at| haystack[at..at + needle.len()] == *needle)
}

/// Whether a list of words, separated by spaces, has this one in any case.
pub fn among(word: &[u8], list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// How many bytes at the start pass a test.
#[inline]
pub fn run(bytes: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().position(|byte| !test(byte)).unwrap_or(bytes.len())
}

/// How many bytes at the end pass a test.
pub fn run_back(bytes: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().rev().position(|byte| !test(byte)).unwrap_or(bytes.len())
}

#[inline]
pub fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

#[inline]
pub fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..)
}
