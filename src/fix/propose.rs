//! The edits that might mend each kind of fault.

use super::written::{Written, line_at, whole_line};
use crate::import::interner::distinct;
use crate::import::text::words;
use crate::model::decimal::Decimal;
use crate::model::diagnostic::{Code, Severity};
use crate::model::event::{Kind, Place};
use crate::model::sort::sort_by_key;
use crate::model::trace::Trace;
use crate::model::wording::shorten;
use crate::{Analysis, Diagnostic, Format};
use std::ops::Range;

const KEYWORDS: [&str; 2] = ["start", "end"];

pub struct Proposal {
    pub label: String,
    pub bytes: Range<usize>,
    pub insert: String,
    pub basis: Basis,
}

/// What speaks for an edit.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    /// It is evidently what was meant.
    Evident,
    /// It is only worth offering if it leaves fewer faults than all before it.
    Guess,
    /// It loses what was written, so it goes last, and may leave no other fault in its place.
    Deletion,
}

/// `repaired` is the text as read with repair on.
pub fn propose(text: &str, repaired: &Analysis, fault: &Diagnostic) -> Vec<Proposal> {
    let proposals = match repaired.format {
        Format::Log => for_event(text, &repaired.trace, fault),
        format if format.is_trace_file() => None,
        _ => for_line(text, &repaired.trace, fault),
    };
    proposals.unwrap_or_default()
}

/// In an app log or a table.
fn for_line(text: &str, trace: &Trace, fault: &Diagnostic) -> Option<Vec<Proposal>> {
    let (line, _) = line_at(text, fault.place())?;
    let mut proposals = typos(text, fault.line);
    for word in text[line].split(|c: char| !c.is_alphanumeric() && c != '.') {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        proposals.extend(
            with_digits(word).map(|time| edit(format!("Change {word} to {time}"), start..start + word.len(), time)),
        );
    }
    // An end that comes too early is a good line. It is the call above its own that has none.
    let running = events_at(trace, fault.place()).find(|&at| trace.events.is_end(at));
    let stray = running
        .filter(|_| fault.code == Code::MismatchedEnd.name())
        .map_or(fault.place(), |end| trace.events.place(trace.call_of(end)));
    let (line, _) = line_at(text, stray)?;
    let is = |code: Code| fault.code == code.name();
    // A start or an end at the edge of a cut log lacks its partner too, but is a good line, and no error.
    let is_lone = (is(Code::EndWithoutStart) || is(Code::UnclosedCall)) && fault.severity == Severity::Error;
    let is_stray = is_lone || is(Code::BadEvent) || is(Code::MismatchedEnd);
    if is_stray && !is_named_in_unread_line(text, trace, stray) {
        proposals.push(deletion(&format!("line {}", stray.line), whole_line(text, line)));
    }
    Some(proposals)
}

/// An event is good if its partner is there, in words that were not understood: `enter pay`, then `pay ended early`.
fn is_named_in_unread_line(text: &str, trace: &Trace, place: Place) -> bool {
    let Some(name) = events_at(trace, place).next().map(|event| name(trace, event)) else { return false };
    let mut is_read = vec![false; text.lines().count() + 1];
    for at in 0..trace.events.len() {
        is_read.get_mut(trace.events.place(at).line as usize).into_iter().for_each(|is_read| *is_read = true);
    }
    let is_partner = |line: &str| {
        let is_word = |(at, _)| {
            !line[..at].ends_with(char::is_alphanumeric) && !line[at + name.len()..].starts_with(char::is_alphanumeric)
        };
        line.match_indices(name).any(is_word) && event_words(line).next().is_some()
    };
    text.lines().zip(&is_read[1..]).any(|(line, is_read)| !is_read && is_partner(line))
}

fn event_words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| words::kind(word.as_bytes()).is_some())
}

/// A line with a misspelt event word is passed over, so the fault shows at another line. These are the nearest few.
fn typos(text: &str, fault_line: u32) -> Vec<Proposal> {
    let used: Vec<&str> = distinct(text.lines().flat_map(event_words).filter(|word| word.len() > 2)).collect();
    let mut found = Vec::new();
    for (number, line) in (1_u32..).zip(text.lines()).filter(|(_, line)| event_words(line).next().is_none()) {
        for word in line.split(|c: char| !c.is_alphabetic()).filter(|word| words::is_near_keyword(word.as_bytes())) {
            let meant = used.iter().find(|used| strsim::osa_distance(word, used) == 1);
            found.extend(meant.map(|meant| (number, word, meant)));
        }
    }
    sort_by_key(&mut found, |(number, ..)| number.abs_diff(fault_line));
    let nearest = found.into_iter().take(3);
    let proposal = |(number, word, meant): (u32, &str, &&str)| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        edit(format!("Change {word} in line {number} to {meant}"), start..start + word.len(), (*meant).into())
    };
    nearest.map(proposal).collect()
}

fn for_event(text: &str, trace: &Trace, fault: &Diagnostic) -> Option<Vec<Proposal>> {
    let (place, is) = (fault.place(), |code: Code| fault.code == code.name());
    let event = Written::at(text, place)?;
    let mut proposals = Vec::new();
    if is(Code::BadEvent) {
        proposals = respellings(&event);
        proposals.extend(plain_time(&event));
        proposals.extend(reshaping(&event));
    }
    if is(Code::BadEvent) || is(Code::EndWithoutStart) {
        proposals.push(deletion(&shorten(event.get(&event.marks.text), 40), event.removal()));
    }
    if is(Code::MismatchedEnd) {
        proposals.push(inner_ends(&event, trace, place));
    }
    if is(Code::MismatchedEnd) || is(Code::EndWithoutStart) {
        proposals.extend(end_of_running_call(&event, trace, place));
    }
    if is(Code::UnclosedCall) {
        proposals.extend(last_ends(text, trace, place));
    }
    if is(Code::TickClaimedTwice) {
        proposals.extend(later(event.get(&event.marks.time), 1).map(|time| change(&event.marks.time, time)));
    }
    Some(proposals)
}

/// The nearer of `start` and `end`, or both in a tie. The other is a guess.
fn respellings(event: &Written) -> Vec<Proposal> {
    let word = event.get(&event.marks.word).to_ascii_lowercase();
    if word.is_empty() || KEYWORDS.contains(&&*word) {
        return Vec::new();
    }
    let distances = match words::kind(word.as_bytes()) {
        Some(Kind::Start) => [0, 1],
        Some(Kind::End) => [1, 0],
        None => KEYWORDS.map(|keyword| strsim::osa_distance(&word, keyword)),
    };
    let nearer = usize::from(distances[1] < distances[0]);
    let respelling = |at: usize| Proposal {
        basis: if distances[at] > distances[nearer] { Basis::Guess } else { Basis::Evident },
        ..change(&event.marks.word, event.cased(KEYWORDS[at]))
    };
    vec![respelling(nearer), respelling(1 - nearer)]
}

/// `2x` is 2, `1,000` is 1000, and `1O` is 10.
fn plain_time(event: &Written) -> Option<Proposal> {
    let time = event.get(&event.marks.time);
    let bare = || time.trim_matches(|c: char| !c.is_ascii_digit() && c != '-').replace([',', '_', '\''], "");
    let number = with_digits(time).unwrap_or_else(bare);
    (Decimal::parse(number.as_bytes(), 0).is_some() && number != time).then(|| change(&event.marks.time, number))
}

/// The number that a word is, if its letters are only digits that look like them.
fn with_digits(word: &str) -> Option<String> {
    let number = word.replace(['O', 'o'], "0").replace(['l', 'I'], "1");
    let has_digits = word.len() == 1 || word.contains(|c: char| c.is_ascii_digit());
    (has_digits && number != word && number.chars().all(|c| matches!(c, '0'..='9' | '.'))).then_some(number)
}

/// `1 start 2` and `1:2:start` have the right parts.
fn reshaping(event: &Written) -> Option<Proposal> {
    let written = event.get(&event.marks.text);
    let mut parts: Vec<&str> = written.split([':', ';', ',', ' ', '\t']).filter(|part| !part.is_empty()).collect();
    let word = parts.remove(parts.iter().position(|part| KEYWORDS.contains(&&*part.to_ascii_lowercase()))?);
    let [name, time] = parts[..] else { return None };
    Some(change(&event.marks.text, [name, word, time].join(":")))
}

/// The repair has ended the calls above this one at its place.
fn inner_ends(end: &Written, trace: &Trace, place: Place) -> Proposal {
    let ended = events_at(trace, place);
    let mut ends: Vec<String> = ended.map(|at| end.end(name(trace, at), end.get(&end.marks.time))).collect();
    ends.pop();
    add(end, &ends, false)
}

fn end_of_running_call(end: &Written, trace: &Trace, place: Place) -> Option<Proposal> {
    let last = (0..trace.events.len()).rfind(|&at| trace.events.place(at) < place && !is_made_up(trace, at))?;
    let renamed = end.end(name(trace, trace.events.top(last)?), end.get(&end.marks.time));
    Some(Proposal { basis: Basis::Guess, ..change(&end.marks.text, renamed) })
}

/// Ends the call that starts at a place, and first those above it, after the last event of its track.
fn last_ends(text: &str, trace: &Trace, place: Place) -> Option<Proposal> {
    let call = events_at(trace, place).next()?;
    let last = (call..trace.events.end_of(call)).rfind(|&at| !is_made_up(trace, at))?;
    let written = Written::at(text, trace.events.place(last))?;
    let time = written.get(&written.marks.time);
    // In the exercise, no two ends share a tick.
    let ticks = u32::from(trace.events.is_end(last))..;
    let end = |(ticks, at)| {
        let later = later(time, ticks).filter(|_| trace.legend.scale.has_cells());
        written.end(name(trace, at), later.as_deref().unwrap_or(time))
    };
    Some(add(&written, &ticks.zip(last + 1..=trace.events.end_of(call)).map(end).collect::<Vec<_>>(), true))
}

fn events_at(trace: &Trace, place: Place) -> impl Iterator<Item = u32> {
    (0..trace.events.len()).filter(move |&at| trace.events.place(at) == place)
}

/// The repair gives the end of an unclosed call the place of its start.
fn is_made_up(trace: &Trace, event: u32) -> bool {
    trace.events.is_end(event) && trace.events.place(event) == trace.events.place(trace.call_of(event))
}

fn name(trace: &Trace, event: u32) -> &str {
    &trace.legend.frames[trace.events.function(event) as usize].name
}

fn later(time: &str, ticks: u32) -> Option<String> {
    Some(time.parse::<i64>().ok()?.checked_add(ticks.into())?.to_string())
}

fn add(beside: &Written, ends: &[String], is_after: bool) -> Proposal {
    let what = if ends.len() > 2 { format!("{} ends", ends.len()) } else { shorten(&ends.join(" and "), 60) };
    let (at, insert) = beside.insertion(ends, is_after);
    edit(format!("Add {what}"), at..at, insert)
}

fn change(bytes: &Range<usize>, insert: String) -> Proposal {
    edit(format!("Change to {}", shorten(&insert, 40)), bytes.clone(), insert)
}

fn deletion(what: &str, bytes: Range<usize>) -> Proposal {
    Proposal { basis: Basis::Deletion, ..edit(format!("Delete {what}"), bytes, String::new()) }
}

fn edit(label: String, bytes: Range<usize>, insert: String) -> Proposal {
    Proposal { label, bytes, insert, basis: Basis::Evident }
}
