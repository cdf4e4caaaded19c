//! The fast path: an event with nothing but blanks, commas and quotes between it and its neighbours.
//!
//! Whatever it accepts, the general rule reads the same way. Whatever it doubts, it leaves to that rule.

use crate::model::bytes::{after, run};
use crate::model::decimal::{Measure, Stamp, digits};
use crate::model::event::Kind;

pub enum Who<'a> {
    Id(u64),
    Name(&'a [u8]),
}

pub struct Plain<'a> {
    /// How many bytes come before it.
    pub indent: usize,
    pub who: Who<'a>,
    pub kind: Kind,
    pub time: Stamp,
    /// With its closing quote, or past the line end if it is the last on its line.
    pub length: usize,
    pub ends_line: bool,
}

const IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 128 {
        table[byte] = (byte as u8).is_ascii_alphanumeric() || matches!(byte as u8, b'_' | b'.' | b'$');
        byte += 1;
    }
    table
};

#[inline(always)]
pub fn plain(text: &[u8]) -> Option<Plain<'_>> {
    let indent = filler(text);
    let (who, kind, rest) = head(after(text, indent))?;
    let (time, time_length) = Measure::TICKS.scan(rest)?;
    let (end, tail) = (text.len() - rest.len() + time_length, after(rest, time_length));
    let gap = filler(tail);
    let (length, ends_line) = match after(tail, gap) {
        [b'\n', ..] => (end + gap + 1, true),
        // A closing quote goes with this event, so that it cannot pass for the next one's opening quote.
        _ if gap > 0 && is_event(after(tail, gap)) => (end + usize::from(matches!(tail[0], b'"' | b'\'')), false),
        _ => return None,
    };
    // A quoted name reaches back to its opening quote, so that must touch it.
    let is_quoted_loosely = || {
        let closing = tail[..gap].iter().find(|byte| !b" \t".contains(byte)).filter(|&&byte| byte != b',');
        closing.is_some_and(|quote| text[..indent].contains(quote) && text[indent - 1] != *quote)
    };
    let is_sure = gap == 0 || !is_quoted_loosely();
    is_sure.then_some(Plain { indent, who, kind, time, length, ends_line })
}

#[inline(always)]
fn filler(text: &[u8]) -> usize {
    run(&text[..text.len().min(256)], |&byte| byte <= b',' && matches!(byte, b' ' | b'\t' | b',' | b'"' | b'\''))
}

#[inline(never)]
fn is_event(text: &[u8]) -> bool {
    head(text).is_some_and(|(.., time)| time.first().is_some_and(u8::is_ascii_digit))
}

/// `7:start:` or `name:end:`, and what follows.
#[inline(always)]
fn head(text: &[u8]) -> Option<(Who<'_>, Kind, &[u8])> {
    let (who, length) = match digits(text) {
        (id, length @ 1..19) => (Who::Id(id), length),
        _ => name(text).map(|name| (Who::Name(name), name.len()))?,
    };
    let rest = after(text, length);
    let word = u64::from_le_bytes(*rest.first_chunk()?);
    if word << 8 == u64::from_le_bytes(*b"\0:start:") {
        Some((who, Kind::Start, after(rest, 7)))
    } else {
        (word << 24 == u64::from_le_bytes(*b"\0\0\0:end:")).then(|| (who, Kind::End, after(rest, 5)))
    }
}

#[inline]
fn name(text: &[u8]) -> Option<&[u8]> {
    let (text, mut end) = (&text[..text.len().min(1024)], 0);
    text.first().filter(|&&first| first.is_ascii_alphabetic() || first == b'_')?;
    loop {
        end += run(after(text, end), |&byte| IN_NAME[usize::from(byte)]);
        match after(text, end) {
            [b':', b':', b'A'..=b'Z' | b'a'..=b'z' | b'_', ..] => end += 2,
            _ => return Some(&text[..end]),
        }
    }
}
