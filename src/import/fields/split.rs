//! Cuts a line of an app log into fields.

use super::threads::{Cue, cue_of_title};
use crate::import::text::timestamp::scan_clock;
use crate::import::text::words::is_level_field;
use crate::model::bytes::{is_blank, is_word, run, run_back};
use crate::model::decimal::Measure;
use std::ops::Range;

/// No logger puts this many before its message.
const MOST_FIELDS: usize = 64;
const LONGEST_GROUP: usize = 200;

#[derive(Clone, Debug)]
pub struct Field {
    /// Without its brackets, its quotes and its key.
    pub span: Range<usize>,
    /// The `tid` of `tid=7` or `Thread 7`. Empty where it has none.
    pub key: Range<usize>,
    pub is_bracketed: bool,
}

/// The first fields in a part of a line. Punctuation between them belongs to none.
pub fn split(line: &[u8], within: Range<usize>) -> Vec<Field> {
    let (line, mut at) = (&line[..within.end], within.start);
    let mut fields: Vec<Field> = Vec::new();
    while at < line.len() && fields.len() < MOST_FIELDS {
        let rest = &line[at..];
        let group = group(rest);
        let (span, length) = group.clone().unwrap_or_else(|| {
            let length = word(rest);
            (0..length, length.max(1))
        });
        let span = at + span.start..at + span.end;
        if line[span.clone()].iter().any(is_word) {
            let key = fields.pop_if(|last| last.key.is_empty() && is_key_of(line, &last.span, &span));
            let key = key.map_or(span.start..span.start, |key| key.span);
            fields.push(Field { span, key, is_bracketed: group.is_some() });
        }
        at += length;
    }
    fields
}

/// Whether one field names the next.
pub fn is_key_of(line: &[u8], key: &Range<usize>, value: &Range<usize>) -> bool {
    let (key, joint) = (&line[key.clone()], line[key.end..value.start].trim_ascii());
    // `Thread 7` has a key, but in `worker DEBUG` and `MainThread app` the first is a thread's name.
    let is_titled = || {
        cue_of_title(key) >= Cue::Process
            && line.get(value.start).is_some_and(|first| first.is_ascii_digit() || joint == b":")
    };
    let is_name = key.iter().all(|byte| is_word(byte) || b".@".contains(byte)) && !key[0].is_ascii_digit();
    is_name
        && (matches!(joint, b"=" | b"=\"" | b"='")
            || joint.starts_with(b"\":")
            || matches!(joint, b"" | b":" | b"(" | b"#") && !key.starts_with(b"Main") && is_titled())
}

/// The inside of the brackets that `text` opens with, and their length, if they hold one field.
fn group(text: &[u8]) -> Option<(Range<usize>, usize)> {
    let close = *b"])>".get(b"[(<".iter().position(|open| Some(open) == text.first())?)?;
    let mut depth = 0;
    let end = text.iter().take(LONGEST_GROUP).position(|&byte| {
        depth += i32::from(byte == text[0]) - i32::from(byte == close);
        depth == 0
    })?;
    let start = 1 + run(&text[1..end], is_blank);
    let inside = text[start..end].trim_ascii_end();
    let has_level = !is_level_field(inside)
        && inside.split(|byte| !is_word(byte)).any(|word| word.len() > 2 && is_level_field(word));
    let has_more = scan_clock(inside, None).is_some_and(|(_, length)| length < inside.len());
    let is_one = !has_level && !has_more && !inside.iter().any(|byte| *byte < b' ' || b"=|".contains(byte));
    is_one.then_some((start..start + inside.len(), end + 1))
}

/// The length of the field that `text` starts with.
fn word(text: &[u8]) -> usize {
    if let Some((_, length)) = scan_clock(text, None) {
        return length;
    }
    let is_inside = |byte: &u8| *byte > b' ' && !b"|,;=\"'[](){}<>".contains(byte);
    let word = &text[..run(text, is_inside)];
    // `DEBUG:root:` and `D/Tag` are two fields each, but `app.py:10` and `Vec::push` are one.
    let is_joint =
        |&at: &usize| word[at] == b':' && word[at - 1] != b':' && word.get(at + 1).is_some_and(u8::is_ascii_alphabetic);
    let word = &word[..(1..word.len()).find(is_joint).unwrap_or(word.len())];
    let first = run(word, is_word);
    match word.get(first) {
        Some(b':') if first == 0 => 0,
        Some(b':' | b'/') if is_level_field(&word[..first]) => first,
        _ => {
            let unit = text[word.len()..].strip_prefix(b" ").map_or(&[][..], |after| &after[..run(after, is_word)]);
            let has_unit = word.last().is_some_and(u8::is_ascii_digit)
                && Measure::named(unit).is_some()
                && Measure::TICKS.read(word).is_some();
            if has_unit { word.len() + 1 + unit.len() } else { word.len() - run_back(word, |&byte| byte == b':') }
        }
    }
}
