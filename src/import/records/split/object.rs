//! Cuts an object or a tuple into fields: JSON, and what JavaScript, Python, Rust and Go write in its place.
//!
//! `{"a": 1}`, `{a: 'x'}` and `(a='x')` have keys. `(0, "start")` has columns. A member that is an object is a field,
//! and so is each member of that.

use super::Splitter;
use super::text::closing_quote;
use crate::import::json::unescape;
use crate::import::records::record::{Field, Record, Shape};
use crate::import::text::tidy::Tidy;
use crate::model::bytes::{is_word, run};
use std::ops::Range;

/// A deeper object is one field.
const DEEPEST: usize = 4;

impl Splitter {
    /// Appends the members of the object that opens a part of the text, and returns its end. If it is no object with
    /// keys, nothing is appended.
    #[inline]
    pub fn object(&mut self, record: &mut Record, within: Range<usize>, parent: Option<u16>) -> Option<usize> {
        let (first, inside) = (record.fields.len(), record.text[within.start + 1..within.end].trim_ascii_start());
        let is_json = inside.starts_with(b"\"");
        let end = self.members(record, within.clone(), parent, 1);
        if end.is_some() && record.fields.get(first).is_some_and(|member| member.shape == Shape::Keyed) {
            return end;
        }
        record.fields.truncate(first);
        record.is_broken |= is_json && within.start == 0;
        // The rest of a broken object would be taken for a sentence.
        is_json.then_some(within.end)
    }

    /// `within` begins at the opening bracket.
    pub fn members(
        &mut self,
        record: &mut Record,
        within: Range<usize>,
        parent: Option<u16>,
        depth: usize,
    ) -> Option<usize> {
        let (mut at, end) = (within.start + 1, within.end);
        loop {
            at += run(&record.text[at..end], |byte| *byte <= b' ' || *byte == b',');
            if b"})]".contains(record.text[..end].get(at)?) {
                return Some(at + 1);
            }
            let mut key = at..at;
            if let Some((name, value)) = key_at(&record.text[..end], at) {
                (key, at) = (name, value);
            } else if record.text[within.start] == b'{'
                && record.fields.last().is_some_and(|last| last.parent == parent && !last.key.is_empty())
            {
                return None;
            }
            let (shape, own) = (if key.is_empty() { Shape::Cell } else { Shape::Keyed }, record.fields.len());
            let (span, after) = value_at(&record.text[..end], at)?;
            let is_object = record.text[at] == b'{' && depth < DEEPEST && record.has_room();
            let is_string = span.start > at;
            let span = if is_string { self.unescaped(record, span) } else { span };
            // A container's or a collector's wrapping holds a whole line.
            let is_line = is_string
                && (matches!(&record.text[key.clone()], b"log" | b"textPayload" | b"MESSAGE")
                    || record.text[span.clone()].starts_with(b"{\""));
            record.push(Field { span: span.clone(), key, parent, shape, ..Field::default() });
            if is_object {
                self.members(record, at..after, Some(own as u16), depth + 1)?;
            } else if is_line && depth < DEEPEST {
                self.text(record, span, Some(own as u16));
            }
            at = after + run(&record.text[after..end], |&byte| byte == b' ');
            if record.text[..end].get(at) == Some(&b'"') {
                return None;
            }
        }
    }

    #[inline]
    pub fn unescaped(&mut self, record: &mut Record, string: Range<usize>) -> Range<usize> {
        let raw = &record.text[string.clone()];
        if !raw.iter().fold(false, |any, &byte| any | (byte == b'\\')) {
            return string;
        }
        let [plain, tidy] = &mut self.scratch;
        plain.clear();
        tidy.clear();
        unescape(raw, plain);
        Tidy::append(plain, tidy);
        record.rewrite(string, tidy.trim_ascii_end())
    }
}

/// A member's key, and where its value begins.
#[inline]
fn key_at(text: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    let (key, mut end) = match text[at] {
        b'"' | b'\'' => closing_quote(&text[at..]).map(|close| (at + 1..at + close, at + close + 1))?,
        b'0'..=b'9' => return None,
        _ => Some(at + run(&text[at..], |byte| is_word(byte) || b".@$".contains(byte))).map(|end| (at..end, end))?,
    };
    end += run(&text[end..], |&byte| byte == b' ');
    end += match text[end..] {
        [b':', b':', ..] => return None,
        [b'=', b'>', ..] => 2,
        [b':' | b'=', ..] => 1,
        _ => return None,
    };
    Some((key, end + run(&text[end..], |&byte| byte <= b' ')))
}

/// A value without its quotes, and where it ends. `null` is empty.
#[inline]
fn value_at(text: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    if matches!(text.get(at)?, b'"' | b'\'') {
        let close = at + closing_quote(&text[at..])?;
        // Rust's `"main".to_string()`
        let call = if text.get(close + 1) == Some(&b'.') { value_at(text, close + 1)?.1 } else { close + 1 };
        return Some((at + 1..close, call));
    }
    let (mut end, mut depth) = (at, 0);
    loop {
        match *text.get(end)? {
            b',' | b'\n' | b'}' | b')' | b']' if depth == 0 => break,
            b'{' | b'(' | b'[' => depth += 1,
            b'}' | b')' | b']' => depth -= 1,
            b'"' | b'\'' => end += closing_quote(&text[end..])?,
            _ => {}
        }
        end += 1;
    }
    let value = text[at..end].trim_ascii_end();
    Some((at..at + if matches!(value, b"null" | b"None" | b"undefined") { 0 } else { value.len() }, end))
}
