//! The fast path: a line that holds one event and nothing else of note.
//!
//! Whatever it accepts, the general rule reads the same way. Whatever it doubts, it leaves to that rule.

use crate::decimal::digits;
use crate::event::Kind;
use crate::text::run;

pub enum Who<'a> {
    Id(u64),
    Name(&'a [u8]),
}

pub struct Plain<'a> {
    pub indent: usize,
    pub who: Who<'a>,
    pub kind: Kind,
    pub time: u64,
    /// With the line end.
    pub length: usize,
}

const IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 128 {
        table[byte] = (byte as u8).is_ascii_alphanumeric() || matches!(byte as u8, b'_' | b'.' | b'$');
        byte += 1;
    }
    table
};

#[inline]
pub fn plain(text: &[u8]) -> Option<Plain<'_>> {
    let (id, digit_count) = digits(text);
    let (indent, who, rest) =
        if (1..19).contains(&digit_count) { (0, Who::Id(id), &text[digit_count..]) } else { indented_or_named(text)? };
    let word = u64::from_le_bytes(*rest.first_chunk()?);
    let (kind, rest) = if word << 8 == u64::from_le_bytes(*b"\0:start:") {
        (Kind::Start, &rest[7..])
    } else if word << 24 == u64::from_le_bytes(*b"\0\0\0:end:") {
        (Kind::End, &rest[5..])
    } else {
        return None;
    };
    let (time, digit_count) = digits(rest);
    let line_end = match rest[digit_count..] {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        _ => return None,
    };
    let length = text.len() - rest.len() + digit_count + line_end;
    (1..=19).contains(&digit_count).then_some(Plain { indent, who, kind, time, length })
}

#[inline]
fn indented_or_named(text: &[u8]) -> Option<(usize, Who<'_>, &[u8])> {
    let indent = run(&text[..text.len().min(256)], |&byte| byte == b' ');
    let text = &text[indent..];
    let (id, digit_count) = digits(text);
    if (1..19).contains(&digit_count) {
        return Some((indent, Who::Id(id), &text[digit_count..]));
    }
    let (line, mut end) = (&text[..text.len().min(1024)], 0);
    loop {
        end += run(&line[end..], |&byte| IN_NAME[usize::from(byte)]);
        match line[end..] {
            [b':', b':', b'A'..=b'Z' | b'a'..=b'z' | b'_', ..] => end += 2,
            _ => break,
        }
    }
    let is_name = line.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_');
    is_name.then(|| (indent, Who::Name(&text[..end]), &text[end..]))
}
