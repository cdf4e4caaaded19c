//! The words for a start and an end, their likely typos, and the words for a log's levels.

use crate::model::bytes::{among, is_word, run};
use crate::model::event::Kind;
use std::ops::Range;

/// The words that are always events. The others are also everyday English, and may be turned down as such.
pub const SURE: &str = "start begin enter entering call b > end stop exit exiting leave return e <";
/// The length of the longest word.
const LONGEST: usize = 9;

#[inline]
pub fn kind(word: &[u8]) -> Option<Kind> {
    let mut lower = [0; LONGEST];
    let lower = lower.get_mut(..word.len())?;
    lower.iter_mut().zip(word).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
    match &*lower {
        b"start" | b"started" | b"starting" | b"begin" | b"enter" | b"entered" | b"entering" | b"entry" | b"call"
        | b"calling" | b"b" | b">" | b">>" | b">>>" | b"->" | b"-->" | b"=>" | b"==>" | b"\xe2\x86\x92" => {
            Some(Kind::Start)
        }
        b"end" | b"ended" | b"ending" | b"stop" | b"stopped" | b"stopping" | b"exit" | b"exited" | b"exiting"
        | b"leave" | b"leaving" | b"return" | b"returned" | b"returning" | b"finish" | b"finished" | b"completed"
        | b"done" | b"e" | b"<" | b"<<" | b"<<<" | b"<-" | b"<--" | b"<=" | b"<==" | b"\xe2\x86\x90" => Some(Kind::End),
        _ => None,
    }
}

/// The length of the word or the arrow at the start of `text`.
#[inline]
pub fn length(text: &[u8]) -> usize {
    match text {
        [0xE2, 0x86, 0x90 | 0x92, ..] => 3,
        [b'-' | b'=' | b'<' | b'>', ..] => run(text, |byte| matches!(byte, b'-' | b'=' | b'<' | b'>')),
        _ => run(text, is_word),
    }
}

/// The event word at an offset of a line, unless it is a part of something else there.
pub fn at(line: &[u8], offset: usize) -> Option<(Range<usize>, Kind)> {
    let (before, text) = line.split_at(offset);
    let (word, rest) = text.split_at(length(&text[..text.len().min(LONGEST + 1)]));
    let kind = kind(word)?;
    let spaced = rest.trim_ascii_start();
    let (next, after) = spaced.split_at(run(&spaced[..spaced.len().min(64)], is_word));
    let is_part = match word[0] {
        _ if before.last().is_some_and(|byte| is_word(byte) || b"./-<>".contains(byte)) => true,
        // `start.py`, `call-1`, `end=5`
        b'A'..=b'z' => matches!(rest, [b'=', ..]) || matches!(rest, [b'.' | b'-' | b'/', next, ..] if is_word(next)),
        // An arrow may open a tag, as in `<7> enter main`, or only be a decoration, as in `--> enter main`.
        _ if word == b"<" && spaced.len() == rest.len() && after.starts_with(b">") => true,
        _ => {
            word.len() > 1
                && next.len() > 1
                && self::kind(next).is_some()
                && matches!(after, [b' ', b'0'..=b'9' | b'A'.., ..])
        }
    };
    (!is_part).then_some((offset..offset + word.len(), kind))
}

/// Every event word of a line, from the left.
#[inline]
pub fn all(line: &[u8]) -> impl Iterator<Item = (Range<usize>, Kind)> {
    const OPENS_ONE: [bool; 256] = {
        let (mut table, firsts, mut at) = ([false; 256], b"bcdeflrsBCDEFLRS-=<>\xe2", 0);
        while at < firsts.len() {
            table[firsts[at] as usize] = true;
            at += 1;
        }
        table
    };
    let begins =
        |offset: usize| OPENS_ONE[usize::from(line[offset])] & !line[offset.saturating_sub(1)].is_ascii_alphanumeric();
    (0..line.len()).filter(move |&offset| offset == 0 || begins(offset)).filter_map(|offset| at(line, offset))
}

/// Whether someone who typed this probably meant an event word.
pub fn is_near_keyword(word: &[u8]) -> bool {
    const TYPOS: [(&str, usize); 6] =
        [("start", 2), ("end", 1), ("begin", 1), ("enter", 1), ("exit", 1), ("return", 1)];
    let is_near = |&(meant, edits): &(&str, usize)| {
        strsim::osa_distance(&String::from_utf8_lossy(word).to_lowercase(), meant) <= edits
    };
    (2..=LONGEST).contains(&word.len()) && (kind(word).is_some() || TYPOS.iter().any(is_near))
}

pub fn is_log_level(word: &[u8]) -> bool {
    among(word, "trace debug info notice warn warning error critical fatal fine verbose")
}

/// In a field of its own, a level may also be cut short.
pub fn is_level_field(field: &[u8]) -> bool {
    const MORE: &str = "information severe finer finest config crit err dbg inf wrn ftl vrb trc dbug trce fail";
    field.len() <= 11
        && (is_log_level(field)
            || among(field, MORE)
            || matches!(field, [b'V' | b'D' | b'I' | b'W' | b'E' | b'F' | b'T']))
}
