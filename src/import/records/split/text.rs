//! Cuts free text into fields by their shapes. Objects and `key=value` pairs may stand anywhere in it.
//!
//! For whoever changes it: it runs on every byte of a log, so look at each once, and bound any look ahead.

use super::Splitter;
use crate::import::records::record::{Field, Record, Shape};
use crate::import::text::duration;
use crate::import::text::timestamp::scan_clock;
use crate::import::text::words::{self, Sense};
use crate::model::bytes::{is_blank, is_word, lowercase, run, run_back, until};
use crate::model::decimal::Measure;
use std::ops::Range;

/// How far a closing bracket or quote is looked for.
const REACH: usize = 300;

/// A field, in offsets from where it begins.
struct Token {
    shape: Shape,
    key: Range<usize>,
    span: Range<usize>,
    length: usize,
    is_duration: bool,
}

impl Token {
    fn new(shape: Shape, span: Range<usize>, length: usize) -> Self {
        Self { shape, key: 0..0, span, length, is_duration: false }
    }
}

impl Splitter {
    /// Appends the fields of a part of the record's text.
    pub fn text(&mut self, record: &mut Record, within: Range<usize>, parent: Option<u16>) {
        let (mut at, mut last_end) = (within.start, None);
        while at < within.end && record.has_room() {
            let rest = &record.text[at..within.end];
            if IS_GAP[usize::from(rest[0])] && !rest.starts_with(b"::") {
                at += 1;
                continue;
            }
            if rest[0] == b'{'
                && let Some(end) = self.object(record, at..within.end, parent)
            {
                (at, last_end) = (end, None);
                continue;
            }
            let rest = &record.text[at..within.end];
            let follows_comma = at > within.start && record.text[at - 1] == b',';
            let Token { shape, key, span, length, is_duration } = self.token(rest, follows_comma);
            if !span.is_empty() || !key.is_empty() {
                let is_wordy = matches!(shape, Shape::Word | Shape::Label | Shape::Bracket);
                let sense = if is_wordy { words::sense(&rest[span.clone()]) } else { Sense::Plain };
                let is_joined = last_end == Some(at.wrapping_sub(1)) && record.text[at - 1] == b' ';
                let (key, span) = (at + key.start..at + key.end, at + span.start..at + span.end);
                let is_string = shape == Shape::Keyed && record.text[span.start - 1] == b'"';
                let span = if is_string { self.unescaped(record, span) } else { span };
                if shape == Shape::Clock {
                    record.clock = self.clock.map(|time| (span.start, time));
                }
                record.push(Field { span, key, parent, shape, sense, is_duration, is_joined });
                last_end = Some(at + length);
            }
            at += length;
        }
    }

    #[inline]
    fn token(&mut self, text: &[u8], follows_comma: bool) -> Token {
        match text[0] {
            b'[' | b'(' => bracket(text),
            b'"' | b'\'' | b'`' => quoted(text).unwrap_or(Token::new(Shape::Word, 0..0, 1)),
            b'0'..=b'9' => self.clock(text).or_else(|| number(text, follows_comma)).unwrap_or_else(|| word(text)),
            b'P' if text.starts_with(b"PT") => number(text, false).unwrap_or_else(|| word(text)),
            // A month, a weekday, or glog's level before its date.
            b'A'..=b'Z' if self.clocks_seen == 0 => self.clock(text).unwrap_or_else(|| word(text)),
            first if first.is_ascii_alphabetic() => word(text),
            _ => mark(text).unwrap_or_else(|| word(text)),
        }
    }

    #[inline]
    fn clock(&mut self, text: &[u8]) -> Option<Token> {
        let digits = run(text, u8::is_ascii_digit);
        let may_be_one = match text.get(digits)? {
            b':' | b'-' | b'/' | b'T' | b't' | b'_' | 0x80.. => true,
            b'.' => digits <= 4 && text.get(digits + 2..(digits + 4).min(text.len()))?.contains(&b'.'),
            b' ' => digits == 8 || self.clocks_seen == 0,
            _ => digits == 0,
        };
        let scanner = &mut self.clocks[self.clocks_seen.min(1)];
        let (time, length) = may_be_one.then(|| scanner.scan(text))??;
        self.clock = Some(time);
        self.clocks_seen += 1;
        Some(Token::new(Shape::Clock, 0..length, length))
    }
}

const fn table(marks: &[u8]) -> [bool; 256] {
    let (mut table, mut at) = ([false; 256], 0);
    while at < marks.len() {
        table[marks[at] as usize] = true;
        at += 1;
    }
    table
}

const IS_GAP: [bool; 256] = table(b" \t\n,;|:])");
const ENDS_LETTERS: [bool; 256] = table(b" \t\n,;|:=[](){}<\"");

/// An arrow or a brace, which may be an event word. Other punctuation, and a tree's drawing, is passed over.
fn mark(text: &[u8]) -> Option<Token> {
    let arrow = match text {
        [0xE2, 0x86, 0x90 | 0x92, ..] => 3,
        [0xE2, 0x94..=0x97, _, ..] => return Some(Token::new(Shape::Word, 0..0, 3)),
        [b'{', b' ', ..] | [b'{'] | [b'}', ..] => 1,
        // `<module>`
        [b'<', next, ..] if is_word(next) && closed(text).is_some() => return None,
        _ => run(text, |byte| b"-=<>".contains(byte)),
    };
    if arrow > 0 && (words::kind(&text[..arrow]).is_some() || b"{}".contains(&text[0])) {
        return Some(Token::new(Shape::Word, 0..arrow, arrow));
    }
    let marks = run(text, |byte| b"-=<>+*#!".contains(byte));
    let is_lone = !text[..run(text, |byte| !is_blank(byte))].iter().take(REACH).any(is_word)
        && !matches!(text, [b'/'] | [b'/', b' ' | b'"' | b'?', ..]);
    (marks > 0 || is_lone).then(|| Token::new(Shape::Word, 0..0, marks.max(1)))
}

fn quoted(text: &[u8]) -> Option<Token> {
    let end = closing_quote(&text[..text.len().min(REACH)])?;
    // An access log quotes its request: `"GET /cart HTTP/1.1"`.
    let is_request = words::sense(&text[1..1 + run(&text[1..], u8::is_ascii_uppercase)]) == Sense::Method;
    (!is_request).then(|| Token::new(Shape::Quoted, 1..end, end + 1))
}

/// The offset of the bracket that closes the one that `text` opens with.
fn closed(text: &[u8]) -> Option<usize> {
    let (close, mut depth) = (if text[0] == b'(' { b')' } else { text[0] + 2 }, 0);
    text.iter().take(REACH).position(|&byte| {
        depth += i32::from(byte == text[0]) - i32::from(byte == close);
        depth == 0
    })
}

/// Brackets that hold more than one field are only a gap.
#[inline]
fn bracket(text: &[u8]) -> Token {
    let gap = Token::new(Shape::Word, 0..0, 1);
    let Some(end) = closed(text) else { return gap };
    let start = 1 + run(&text[1..end], is_blank);
    let inside = text[start..end].trim_ascii_end();
    let (first, more) = inside.split_at(run(inside, is_word));
    let has_more = !more.is_empty()
        && (inside.iter().any(|byte| b"=|{".contains(byte))
            || inside.contains(&b':') && scan_clock(inside, None).is_some()
            || first.first().is_some_and(u8::is_ascii_digit) && more.split(is_blank).any(words::is_level)
            || matches!(more, [b' ' | b'/' | b':', ..])
                && (words::is_level(first) || words::sense(first) == Sense::Took));
    if has_more || inside.first().is_some_and(u8::is_ascii_digit) && duration::scan(inside).is_some() {
        return gap;
    }
    let (start, end, length) = (start, start + inside.len(), end + 1);
    let joint = run(more, |byte| b" :#".contains(byte));
    if joint > 0 && is_key(first, &more[joint..], true) {
        return Token {
            key: start..start + first.len(),
            ..Token::new(Shape::Keyed, end - more.len() + joint..end, length)
        };
    }
    // Tracers write a trace's id with a span's after it, and maybe a service's name before: `[shop,4bf92f…,00f067…]`.
    let is_id = |part: &&[u8]| matches!(part.len(), 16 | 32) && part.iter().all(u8::is_ascii_hexdigit);
    let id = (inside.len() > 32).then(|| inside.split(|byte| b",-".contains(byte)).take(3).find(is_id)).flatten();
    let start_of = |part: &[u8]| part.as_ptr().addr() - text.as_ptr().addr();
    Token::new(Shape::Bracket, id.map_or(start..end, |id| start_of(id)..start_of(id) + id.len()), length)
}

/// Whether a word with no `=` after it is the key of what follows: `thread 7`, `request_id: a1`, `(thread main)`.
#[inline]
fn is_key(word: &[u8], value: &[u8], is_set_apart: bool) -> bool {
    let is_number = value.first().is_some_and(u8::is_ascii_digit);
    if !is_number && !is_set_apart {
        return false;
    }
    match lowercase(word, &mut [0; 16]).unwrap_or_default() {
        b"thread" | b"tid" | b"pid" | b"goroutine" => is_number || is_set_apart && !value.is_empty(),
        b"req" | b"request" | b"rid" | b"trace" | b"task" => {
            is_set_apart && value.iter().take(8).any(u8::is_ascii_digit)
        }
        b"time.busy" | b"time.idle" => is_set_apart && is_number,
        [.., b'_' | b'-' | b't' | b'q' | b'e' | b'n' | b'k', b'i', b'd'] => is_set_apart && !value.is_empty(),
        _ => false,
    }
}

#[inline]
fn number(text: &[u8], follows_comma: bool) -> Option<Token> {
    // `1,234 ms`, unless commas set the fields apart.
    let digits = run(text, u8::is_ascii_digit);
    let group =
        if !follows_comma && (1..=3).contains(&digits) && text.get(digits) == Some(&b',') { digits + 1 } else { 0 };
    if let Some((_, length)) = duration::scan(&text[group..]) {
        return Some(Token { is_duration: true, ..Token::new(Shape::Number, 0..group + length, group + length) });
    }
    let (_, length) = Measure::TICKS.scan(text)?;
    let (is_whole, length) = match text[length..] {
        // A micro sign that was not saved as UTF-8 makes no other kind of line of it.
        [0xEF, 0xBF, 0xBD, b's', ..] => {
            return Some(Token { is_duration: true, ..Token::new(Shape::Number, 0..length + 4, length + 4) });
        }
        [] | [b'.' | b':'] | [b'.' | b':', b' ', ..] => (true, length),
        [next, ..] => (next != b':' && IS_GAP[usize::from(next)] || next == b'"', length),
    };
    is_whole.then(|| Token::new(Shape::Number, 0..length, length))
}

/// A word with the brackets that cling to it, such as `Vec<T>::push(a, b)` or `job{id=1}:load:`, or else a pair.
#[inline]
fn word(text: &[u8]) -> Token {
    let (mut end, mut colon) = (0, None);
    loop {
        end += run(&text[end..], |&byte| !ENDS_LETTERS[usize::from(byte)]);
        end += match text[end..] {
            [b':', b':', ..] => 2,
            // grep puts a file's name before a line's date.
            [b':', b'0'..=b'9', _, _, _, b'-', ..] if scan_clock(&text[end + 1..], None).is_some() => break,
            [b':', next, ..] if !IS_GAP[usize::from(next)] => {
                colon.get_or_insert(end);
                1
            }
            [b'=', b'=', ..] => 2,
            [b'=', ..] if end > 0 && colon.is_none() && !text[..end].ends_with(b"operator") && text[0] != b'/' => {
                return pair(text, end, end + 1);
            }
            [b'=', ..] => 1,
            [b'(' | b'[' | b'{' | b'<', ..] if end > 0 && stands_apart(&text[..end], &text[end..]) => break,
            [b'(' | b'[' | b'{' | b'<', ..] => closed(&text[end..]).unwrap_or(0) + 1,
            _ => break,
        };
    }
    let is_label = text.get(end) == Some(&b':');
    if let Some(colon) = colon.filter(|&colon| falls_apart(text, colon, end, is_label)) {
        return match is_key(&text[..colon], &text[colon + 1..], true) {
            true => pair(text, colon, colon + 1),
            false => number(&text[..colon], false)
                .map_or_else(|| labelled(text, colon, true), |token| Token { length: colon, ..token }),
        };
    }
    let value = end + usize::from(is_label) + 1;
    if text.get(value - 1) == Some(&b' ') && is_key(&text[..end], &text[value..], is_label) {
        return pair(text, end, value);
    }
    labelled(text, end.max(1), is_label)
}

#[inline]
fn labelled(text: &[u8], end: usize, is_label: bool) -> Token {
    let word = &text[..end - run_back(&text[1..end], |&byte| byte == b'.')];
    let shape = match word {
        [_, b'A'..=b'Z', ..] if words::is_level(word) => Shape::Level,
        _ if is_label => Shape::Label,
        _ => Shape::Word,
    };
    Token::new(shape, 0..word.len(), end)
}

/// Whether brackets are a field of their own: `enter(main)`, `with(7)`, `app[41]`, `INFO[10:00:00]`, `Tag( 41):`.
fn stands_apart(word: &[u8], brackets: &[u8]) -> bool {
    let inside = &brackets[1..];
    let is_number = match inside[run(inside, |byte| byte.is_ascii_digit() || *byte == b' ')..] {
        [b']', ..] => inside[0] != b']',
        [b')', b':', ..] => word.contains(&b'/'),
        _ => false,
    };
    is_number
        || brackets[0] == b'[' && word.iter().all(u8::is_ascii_uppercase) && words::is_level(word)
        || !brackets.starts_with(b"()")
            && matches!(words::sense(word), Sense::Event(_) | Sense::Link)
            && brackets[0] != b'{'
}

/// Whether a word's first colon sets two fields apart: `DEBUG:root:enter`, `enter:main`, `query:14ms`, `f:start:0`.
/// It does not in `outer:inner:` or `app.py:12`.
fn falls_apart(text: &[u8], colon: usize, end: usize, is_label: bool) -> bool {
    let (first, mut later) = (&text[..colon], text[colon + 1..end].split(|&byte| byte == b':'));
    let is_told = |part: &[u8]| part.len() > 1 && matches!(words::sense(part), Sense::Event(_) | Sense::Took);
    let last = later.next_back().unwrap_or_default();
    first.first().is_some_and(u8::is_ascii_uppercase) && words::is_level(first)
        || !is_label
            && (is_told(first)
                || is_told(last)
                || is_key(first, last, true)
                || duration::scan(last).is_some()
                || end == text.len() && later.next_back().is_some_and(is_told))
}

/// A key that ends at one offset, and its value, which starts at another.
#[inline]
fn pair(text: &[u8], key: usize, start: usize) -> Token {
    let rest = &text[start..];
    let bare = || {
        let group = rest.first().filter(|first| b"[({".contains(first)).and_then(|_| closed(rest)).unwrap_or(0);
        let length = group + run(&rest[group..], |&byte| byte == b':' || !IS_GAP[usize::from(byte)]).max(group.min(1));
        // A time may hold blanks: `14 ms`, `2026-01-31 10:00:00`.
        let longer = match (rest.first(), rest.get(length)) {
            (Some(b'0'..=b'9'), Some(b' ' | b','))
                if length >= 8 && rest[..length].iter().any(|byte| b"-/:".contains(byte)) =>
            {
                scan_clock(rest, None).map(|(_, length)| length)
            }
            (Some(b'0'..=b'9'), Some(b' ')) => {
                duration::scan(rest).map(|(_, length)| length).filter(|&end| rest.get(end) != Some(&b'='))
            }
            _ => None,
        };
        (0..longer.unwrap_or(length), longer.unwrap_or(length))
    };
    let (span, length) = match rest.first() {
        Some(b'"' | b'\'') => closing_quote(rest).map_or_else(bare, |end| (1..end, end + 1)),
        _ => bare(),
    };
    Token { key: 0..key, ..Token::new(Shape::Keyed, start + span.start..start + span.end, start + length) }
}

/// The offset of the quote that closes the one that `text` opens with.
#[inline]
pub fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += until(text.get(at..)?, [text[0], b'\\']);
        if *text.get(at)? == text[0] {
            return Some(at);
        }
        at += 2;
    }
}
