//! The one rule that finds events in any text.
//!
//! An event is `start` or `end` between two colons. Its time is the token to the right. Its name is to the left: back
//! to the opening quote if the event is quoted, else back to a space or a separator. Whatever comes close to that
//! shape without having it is a bad event, and everything else is noise.
//!
//! For whoever changes it:
//! - A new way of writing events belongs in `tests/reading/logs.rs` first, beside the typos that must stay errors and the prose
//!   that must stay noise. Most changes here move a case from one of the three to another.
//! - `plain.rs` must go on reading the same as this rule. A property test compares them.
//! - Any look to the left or right needs a bound, unless it is sure to end in an event. One line can be a gigabyte.

use crate::import::text::timestamp::scan_clock;
use crate::import::text::words::{is_level, is_near_keyword};
use crate::model::bytes::{is_blank, is_word, run, run_back};
use crate::model::decimal::{Measure, integer};
use crate::model::event::Kind;
use std::ops::Range;

pub struct Found {
    /// Without its quotes.
    pub text: Range<usize>,
    pub name: Range<usize>,
    pub time: Range<usize>,
    pub kind: Result<Kind, &'static str>,
}

const MISSHAPEN: &str = "is not an event. Write it as function:start:time or function:end:time.";

/// The first event, good or bad, that starts at or after `from`. `is_function` tells the names seen so far.
pub fn next(text: &[u8], from: usize, is_function: &dyn Fn(&[u8]) -> bool) -> Option<Found> {
    let mut at = from;
    loop {
        at += run(&text[at..], |byte| !byte.is_ascii_alphabetic());
        let word = at..at + run(&text[at..], u8::is_ascii_alphabetic);
        if word.is_empty() {
            return None;
        }
        at = word.end;
        if let Some(found) = around(text, from, word.clone(), is_function).or_else(|| garbled(text, from, word)) {
            return Some(found);
        }
    }
}

fn keyword(word: &[u8]) -> Option<Kind> {
    match word.len() {
        5 if word.eq_ignore_ascii_case(b"start") => Some(Kind::Start),
        3 if word.eq_ignore_ascii_case(b"end") => Some(Kind::End),
        _ => None,
    }
}

pub fn is_quote(byte: &u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

/// The event that `word` is the middle of, if there is one.
fn around(text: &[u8], from: usize, word: Range<usize>, is_function: &dyn Fn(&[u8]) -> bool) -> Option<Found> {
    let is_joint = |byte: &u8| is_blank(byte) || matches!(byte, b':' | b';');
    let left = word.start - run_back(&text[from..word.start], is_joint);
    let right = word.end + run(&text[word.end..], is_joint);
    let (before, after) = (text[left..word.start].trim_ascii(), text[word.end..right].trim_ascii());
    let (kind, has_colons) = (keyword(&text[word.clone()]), before == b":" && after == b":");
    if before.is_empty() && after.is_empty() {
        return None;
    }
    // In `end:end:5` and `a:start:end:9`, the first keyword is part of the name.
    let next_word = right..right + run(&text[right..], u8::is_ascii_alphabetic);
    if after == b":"
        && keyword(&text[next_word.clone()]).is_some()
        && text[next_word.end..].trim_ascii_start().starts_with(b":")
    {
        return None;
    }
    let time = right..time_end(text, right);
    let is_timed =
        text[time.clone()].iter().find(|byte| !matches!(byte, b'-' | b'+' | b'.')).is_some_and(u8::is_ascii_digit);
    let kind_if_event = kind.filter(|_| has_colons);
    // Only what is sure to be found is worth a long look to the left, which keeps the whole search linear.
    let reach = if kind_if_event.is_some() && is_timed { from } else { left.saturating_sub(256).max(from) };
    let name = name_start(text, reach, left, time.end)..left;
    let end = time.end.max(word.end);
    let found = |kind| Some(Found { text: name.start..end, name: name.clone(), time: time.clone(), kind });

    let who = &text[name.clone()];
    if let Some(kind) = kind_if_event {
        return found(match who {
            [] if !is_timed => return None,
            [] => Err("has no function. Write its id or name before the first colon."),
            [b'-', rest @ ..] if integer(rest).is_some() => Err("has a negative id. Ids count from 0."),
            _ if time.is_empty() => Err("has no time. Write it after the second colon."),
            _ => Ok(kind),
        });
    }
    let stands_alone = is_item(text, name.start..time.end);
    let is_id = integer(who).is_some();
    let is_known = is_id || is_function(who);
    if kind.is_some() {
        // A colon is missing, doubled or mistyped. Prose has a space after its colon: `Run 1: start 10:00`.
        let clings = !before.is_empty() && !is_blank(&text[word.start - 1]);
        let is_meant = if stands_alone {
            is_known && (is_timed || time.is_empty()) || clings && is_timed && !who.is_empty()
        } else {
            clings && is_id && is_timed
        };
        return found(Err(MISSHAPEN)).filter(|_| is_meant);
    }
    // The word is wrong. A logger's `module:function:line` has that shape too, but stands beside other text.
    let word = &text[word];
    if !has_colons || !is_timed || who.is_empty() {
        return None;
    }
    let is_meant = if is_near_keyword(word) {
        is_known || stands_alone
    } else {
        is_known && stands_alone && integer(&text[time.clone()]).is_some() && !is_level(word)
    };
    found(Err("is not an event. The word in the middle must be start or end.")).filter(|_| is_meant)
}

/// A short line or quoted item around `word` that has an event's three parts, but badly joined, ordered or spelled:
/// `1 start 2`, `1:2:end`, `1:5tart:2`.
fn garbled(text: &[u8], from: usize, word: Range<usize>) -> Option<Found> {
    const REACH: usize = 24;
    let is_inside = |byte: &u8| !is_quote(byte) && *byte != b'\n';
    let start = word.start - run_back(&text[word.start.saturating_sub(REACH)..word.start], is_inside);
    let end = word.end + run(&text[word.end..text.len().min(word.end + REACH)], is_inside);
    if start < from || end - start >= REACH {
        return None;
    }
    let start = start + run(&text[start..end], is_blank);
    let item = text[start..end].trim_ascii_end();
    let has_colons = item.iter().filter(|&&byte| byte == b':').count() == 2;
    let mut parts = item.split(|byte| if has_colons { *byte == b':' } else { !is_word(byte) });
    let [first, middle, last] = [parts.next()?, parts.next()?, parts.next()?];
    let is_number = |part| integer(part).is_some();
    let is_meant = match [first, middle, last].map(is_number) {
        _ if parts.next().is_some() => false,
        [true, false, true] if has_colons => !is_level(middle),
        [true, false, true] => keyword(middle).is_some(),
        [true, false, false] => has_colons && is_near_keyword(middle),
        [false, true, true] => has_colons && keyword(first).is_some(),
        [true, true, false] => has_colons && keyword(last).is_some(),
        _ => false,
    };
    is_meant.then(|| Found { text: start..start + item.len(), name: word.clone(), time: word, kind: Err(MISSHAPEN) })
}

/// Whether this is all that its line, its quotes or its place in a list holds.
fn is_item(text: &[u8], item: Range<usize>) -> bool {
    let bounds = |byte: Option<&u8>, bracket: u8| {
        byte.is_none_or(|byte| is_quote(byte) || [b',', b'\n', bracket].contains(byte))
    };
    bounds(text[..item.start].iter().rfind(|byte| !is_blank(byte)), b'[')
        && bounds(text[item.end..].iter().find(|byte| !is_blank(byte)), b']')
}

/// Takes in all that clings to a time, so that `2x` or `1,000` is refused rather than read as 2 or 1.
fn time_end(text: &[u8], start: usize) -> usize {
    if let Some((_, length)) = scan_clock(&text[start..text.len().min(start + 256)], None)
        && !text.get(start + length).is_some_and(|next| is_word(next) || *next == b':')
    {
        return start + length;
    }
    let token = |at: usize| {
        let length =
            run(&text[at..text.len().min(at + 256)], |byte| is_word(byte) || matches!(byte, b'.' | b'-' | b'+' | b':'));
        at + length - run_back(&text[at..at + length], |byte| matches!(byte, b'.' | b':' | b'-'))
    };
    let mut end = token(start);
    while end > start
        && let Some(&joint @ (b',' | b' ')) = text.get(end)
    {
        let more = &text[end + 1..token(end + 1)];
        let following = text[end + 1 + more.len()..].trim_ascii_start();
        let belongs = match joint {
            _ if following.starts_with(b":") => false,
            b',' => integer(more).is_some(),
            _ => Measure::named(more).is_some() || more.len() == 3 && integer(more).is_some() && following.is_empty(),
        };
        if !belongs {
            break;
        }
        end += 1 + more.len();
    }
    end
}

/// Where the name that ends at `end` starts.
fn name_start(text: &[u8], from: usize, end: usize, event_end: usize) -> usize {
    if let Some(quote) = text[event_end..].iter().find(|byte| !is_blank(byte)).filter(|byte| is_quote(byte))
        && let Some(opening) = text[from..end].iter().rposition(|byte| byte == quote || *byte == b'\n')
        && text[from + opening] == *quote
        // Straight after the last event, a quote closes that one.
        && (opening > 0 || from == 0)
    {
        let start = from + opening + 1;
        return start + run(&text[start..end], is_blank);
    }
    let start = bare_name_start(text, from, end);
    let token = &text[start..end];
    // Prefixes that join on with a colon: `INFO:root:main`, `app.log:12:0`. But `file.py:12` is a name.
    if let Some(colon) =
        (1..token.len()).rfind(|&at| token[at] == b':' && token[at - 1] != b':' && token.get(at + 1) != Some(&b':'))
    {
        let (prefix, last) = (&token[..colon], &token[colon + 1..]);
        let is_file = prefix.contains(&b'.') && !prefix.contains(&b':');
        let is_level = is_level(&prefix[..run(prefix, u8::is_ascii_alphabetic)]);
        if is_level || integer(prefix).is_some() || integer(last).is_some() && !is_file {
            return start + colon + 1;
        }
    }
    // An item that is all plain words is one name: `load page:start:0`.
    let words = start - run_back(&text[from..start], |byte| is_blank(byte) || is_word(byte) && !byte.is_ascii_digit());
    if is_item(text, words..event_end)
        && integer(token).is_none()
        && !token.is_empty()
        && !text[words..start].split(is_blank).any(is_level)
    {
        return words + run(&text[words..start], is_blank);
    }
    start
}

/// Brackets that close in a name may hold anything: `f(a, b)`, `Vec<T>::push`, `<module>`.
fn bare_name_start(text: &[u8], from: usize, end: usize) -> usize {
    let mut start = end;
    while start > from {
        let opener = match text[start - 1] {
            b')' => b'(',
            b']' => b'[',
            b'}' => b'{',
            b'>' => b'<',
            b' ' | b'\t' | b'\n' | b',' | b';' | b'(' | b'[' | b'{' | b'=' | b'|' | b'"' | b'\'' | b'`' => break,
            _ => {
                start -= 1;
                continue;
            }
        };
        // A bracket with a word straight after it is a prefix or a tag: `[app]main`, `<li>0`.
        let is_prefix = start < end && is_word(&text[start]);
        let (closer, mut depth) = (text[start - 1], 0);
        let opening = text[from..start].iter().rposition(|&byte| {
            depth += i32::from(byte == closer) - i32::from(byte == opener);
            depth == 0
        });
        match opening {
            Some(opening) if !is_prefix => start = from + opening,
            // `p->next`, `operator>>`
            _ if closer == b'>' && (!is_prefix || text[..start].ends_with(b"->")) && end - start < 64 => start -= 1,
            _ => break,
        }
    }
    start + marks(&text[start..end])
}

/// The length of the comment, list or emphasis marks that touch a name: `//main`, `**main`, `+0`, `->1`.
fn marks(name: &[u8]) -> usize {
    let length = run(name, |byte| !byte.is_ascii_alphanumeric() && byte.is_ascii());
    match name {
        // A negative id is a fault.
        [b'-', b'0'..=b'9', ..] => 0,
        _ if integer(&name[length..]).is_some() && !name[..length].iter().any(|byte| b"$_.".contains(byte)) => length,
        [b'/', b'/' | b'*', ..] | [b'*', b'*', ..] | [b'-', b'-', ..] => 2,
        [b'#', ..] => 1,
        _ => 0,
    }
}

/// The event with the plain words before its id taken into its name, if they are all else on its line: `step 1`.
pub fn with_words(text: &[u8], from: usize, found: Found) -> Found {
    let before = &text[from..found.name.start];
    let start = found.name.start - run_back(before, |byte| *byte == b' ' || is_word(byte) && !byte.is_ascii_digit());
    let words = text[start..found.name.start].trim_ascii_start();
    if words.is_empty() || !is_item(text, start..found.text.end) || words.split(is_blank).any(is_level) {
        return found;
    }
    let start = found.name.start - words.len();
    Found { text: start..found.text.end, name: start..found.name.end, ..found }
}
