//! The two kinds of line that `perf script` prints.

use crate::model::bytes::{opening_bracket, split_first, split_last, take_word};
use crate::model::decimal::{Decimal, integer};

/// The line that opens a sample. `perf script -F` can leave out any of its fields.
#[derive(Default)]
pub struct Opening<'a> {
    /// The command, which may hold spaces and digits, and its ids.
    pub thread: &'a [u8],
    pub time: Option<Decimal>,
    pub period: Option<u64>,
    pub event: &'a [u8],
    /// The one frame of a sample that has no stack.
    pub rest: &'a [u8],
}

impl<'a> Opening<'a> {
    pub fn of(line: &'a [u8]) -> Option<Self> {
        let (mut rest, mut follows_id) = (line, false);
        while !rest.is_empty() {
            // With no time, `app 7 cycles:` would pass for a period of 7.
            if let Some(opening) = Self::after_thread(rest).filter(|opening| opening.time.is_some() || follows_id) {
                return Some(Self { thread: &line[..line.len() - rest.len()], ..opening });
            }
            follows_id = take_word(&mut rest).last().is_some_and(u8::is_ascii_digit);
        }
        None
    }

    fn after_thread(mut rest: &'a [u8]) -> Option<Self> {
        if let [b'[', b'0'..=b'9' | b'-', ..] = rest {
            take_word(&mut rest);
        }
        let (mut own, mut after) = (Self { rest, ..Self::default() }, rest);
        let mut word = take_word(&mut after);
        if let [seconds @ .., b':'] = word
            && seconds.contains(&b'.')
            && let Some(time) = Decimal::parse(seconds, 9)
        {
            (own.time, own.rest, word) = (Some(time), after, take_word(&mut after));
        }
        let period = integer(word);
        match if period.is_some() { take_word(&mut after) } else { word } {
            [event @ .., b':'] if event.first().is_some_and(u8::is_ascii_alphabetic) => {
                own = Self { period, event, rest: after, ..own }
            }
            [] => own = Self { period, rest: after, ..own },
            // With no event after it, a number is the address of a frame.
            _ => {}
        }
        (own.time.is_some() || own.period.is_some() && !own.event.is_empty()).then_some(own)
    }

    /// The event without its settings, as in `page-faults/period=5/`. Processors with two kinds of core have
    /// `cpu_core/cycles/` and `cpu_atom/cycles/`, which add up.
    pub fn metric(&self) -> &'a [u8] {
        match split_first(self.event, b'/') {
            _ if self.event.is_empty() => b"samples",
            Some((b"cpu_core" | b"cpu_atom", rest)) => split_first(rest, b'/').map_or(rest, |(event, _)| event),
            Some((event, settings)) if settings.contains(&b'=') && event != b"cpu" => event,
            _ => self.event,
        }
    }
}

/// `1197 transpose+0x12 (/app/matrix)` as its symbol and its file.
pub fn frame(mut line: &[u8]) -> Option<(&[u8], Option<&[u8]>)> {
    let address = take_word(&mut line);
    if address.is_empty() || !address.iter().all(u8::is_ascii_hexdigit) {
        return None;
    }
    Some(symbol(line.trim_ascii_end()))
}

pub fn symbol(text: &[u8]) -> (&[u8], Option<&[u8]>) {
    let with_file = || {
        let inner = text.strip_suffix(b")")?;
        let (symbol, file) = inner.split_at(opening_bracket(inner)?);
        Some((symbol.strip_suffix(b" ")?, Some(&file[1..])))
    };
    let (symbol, file) = with_file().unwrap_or((text, None));
    let without_offset = split_last(symbol, b'+').filter(|(_, offset)| offset.starts_with(b"0x"));
    (without_offset.map_or(symbol, |(symbol, _)| symbol), file)
}
