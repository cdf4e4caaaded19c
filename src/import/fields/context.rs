//! A line's context is the line with each field that has a role replaced by a mark for that role. Its other fields
//! are the candidates for the thread, and a pattern can be written from it.

use super::ledger::Ledger;
use super::noise::Lead;
use super::role::{Role, Spot};
use super::split::{Field, is_key_of, split};
use super::threads::{Candidate, Cue};
use crate::import::text::words::is_level_field;
use crate::model::bytes::{among, is_blank, is_word, run};
use itertools::Itertools;
use std::ops::Range;

/// Each is weighed against every label, so there has to be a bound.
const MOST_CANDIDATES: usize = 24;
const MARKED: [Role; 4] = [Role::Time, Role::Event, Role::Name, Role::Thread];

/// `spots` are in the order of the line.
pub fn of(line: &[u8], spots: &[Spot]) -> Vec<u8> {
    let (mut context, mut at) = (Vec::new(), 0);
    let copy = |text: &[u8], context: &mut Vec<u8>| context.extend(text.iter().map(|&byte| byte.max(b' ')));
    for Spot { span, role } in spots {
        copy(&line[at..span.start.max(at)], &mut context);
        context.extend(MARKED.iter().position(|marked| marked == role).map(|mark| mark as u8));
        at = span.end.max(at);
    }
    copy(&line[at..], &mut context);
    context
}

fn marks(context: &[u8]) -> Vec<Spot> {
    let spot = |(at, &byte): (usize, &u8)| Some(Spot { span: at..at + 1, role: *MARKED.get(usize::from(byte))? });
    context.iter().enumerate().filter_map(spot).collect()
}

/// What stands before the message, which begins with the event word or with the name.
pub fn lead(context: &[u8]) -> Lead {
    let spots = marks(context);
    let event = spots.iter().position(|spot| spot.role == Role::Event);
    let end = event.map_or(0, |event| spots[event].span.start);
    let fields = split(context, 0..end);
    let texts = || fields.iter().map(|field| &context[field.span.clone()]);
    let is_prose = fields.last().is_some_and(|last| {
        let word = &context[last.span.clone()];
        let is_plain =
            word[1..].iter().all(u8::is_ascii_lowercase) && word[0].is_ascii_alphabetic() && !is_level_field(word);
        is_plain && last.key.is_empty() && context[last.span.end..end] == *b" "
    });
    let level = texts().find(|text| is_level_field(text)).map_or(0, |level| level[0]);
    let goes_on = spots.last().is_some_and(|last| last.role == Role::Event) && context[end + 1..].iter().any(is_word);
    Lead { goes_on, fields: fields.len() as u8, level, is_prose }
}

/// How a field is found in any context.
#[derive(Clone, Debug, PartialEq)]
pub enum Position {
    Key(Vec<u8>),
    /// After so many marks, and so many fields after the last of those.
    FromLeft(usize, usize),
    FromRight(usize, usize),
}

/// The fields of a context, each with every way to find it.
pub fn positions(context: &[u8]) -> Vec<(Position, Field)> {
    let ends = marks(context).into_iter().map(|mark| mark.span.start).chain([context.len()]);
    let (mut found, mut start) = (Vec::new(), 0);
    for (stretch, end) in ends.enumerate() {
        let (keyed, plain): (Vec<Field>, Vec<Field>) =
            split(context, start..end).into_iter().partition(|field| !field.key.is_empty());
        found.extend(keyed.into_iter().map(|field| (Position::Key(context[field.key.clone()].into()), field)));
        found.extend(plain.iter().enumerate().map(|(at, field)| (Position::FromLeft(stretch, at), field.clone())));
        found.extend(plain.into_iter().rev().enumerate().map(|(at, field)| (Position::FromRight(stretch, at), field)));
        start = (end + 1).min(context.len());
    }
    found
}

/// The fields that an input's contexts have.
pub struct Fields {
    pub candidates: Vec<Candidate>,
    /// For each candidate: how it is found, and a context that has it.
    positions: Vec<(Position, Vec<u8>)>,
    /// The context of the first event.
    first: Vec<u8>,
}

impl Fields {
    /// `known` is where the logger's layout has its thread.
    pub fn of(ledger: &Ledger, known: Option<&Position>) -> Self {
        let used = || ledger.kept().map(|label| label.context).unique().map(|context| ledger.contexts.name(context));
        let mut all: Vec<(Position, &[u8], Candidate)> = Vec::new();
        for context in used() {
            for (position, field) in positions(context) {
                if all.len() < 2 * MOST_CANDIDATES && all.iter().all(|(other, ..)| *other != position) {
                    let mut candidate = Candidate::new(&context[field.key], field.is_bracketed);
                    candidate.cue = if known == Some(&position) { Cue::Stated } else { candidate.cue };
                    all.push((position, context, candidate));
                }
            }
        }
        for context in (0..ledger.contexts.len() as u32).map(|context| ledger.contexts.name(context)) {
            let found = positions(context);
            for (position, _, candidate) in &mut all {
                candidate.push(
                    found
                        .iter()
                        .find(|(its, _)| its == position)
                        .map_or(&[], |(_, field)| &context[field.span.clone()]),
                );
            }
        }
        // Mostly, a field is the same counted from either side. And one that some events lack has no place in a pattern.
        let mut fields =
            Self { candidates: Vec::new(), positions: Vec::new(), first: used().next().unwrap_or_default().into() };
        for (position, context, candidate) in all {
            fn values<'a>(ledger: &'a Ledger, of: &'a Candidate) -> impl Iterator<Item = &'a [u8]> {
                ledger.kept().map(|label| of.texts.name(of.values[label.context as usize]))
            }
            let is_twin = |other: &Candidate| {
                matches!(position, Position::FromRight(..)) && values(ledger, other).eq(values(ledger, &candidate))
            };
            let is_lacking = values(ledger, &candidate).any(<[u8]>::is_empty) && candidate.cue < Cue::Stated;
            if fields.candidates.len() < MOST_CANDIDATES && !is_lacking && !fields.candidates.iter().any(is_twin) {
                fields.positions.push((position, context.into()));
                fields.candidates.push(candidate);
            }
        }
        fields
    }

    /// The pattern that takes these candidates for the thread.
    pub fn pattern(&self, threads: &[usize], style: &Style) -> String {
        let context = threads.first().map_or(&self.first, |&thread| &self.positions[thread].1);
        let (mut spots, found) = (marks(context), positions(context));
        let mut from_right = Vec::new();
        for (position, field) in found
            .into_iter()
            .filter(|(position, _)| threads.iter().any(|&thread| self.positions[thread].0 == *position))
        {
            from_right.extend(matches!(position, Position::FromRight(..)).then_some(field.span.start));
            spots.push(Spot { span: field.span, role: Role::Thread });
        }
        Spot::sort(&mut spots);
        spots.dedup();
        write_pattern(context, &spots, style, &from_right)
    }
}

/// How a pattern spells its placeholders, and how freely it finds them.
#[derive(Clone, Default)]
pub struct Style {
    /// What follows the colon, as in `{time:ms}`.
    pub time: String,
    pub event: String,
    pub name: String,
    /// Whether the time is the line's first clock time, and so needs nothing before it to be found.
    pub time_is_first_clock: bool,
    /// Whether a name before the event word is just one field.
    pub name_is_one_field: bool,
}

impl Style {
    pub fn placeholder(&self, role: Role) -> String {
        let argument = match role {
            Role::Time => &self.time,
            Role::Event => &self.event,
            Role::Name => &self.name,
            _ => "",
        };
        format!("{{{}{}{argument}}}", role.placeholder(), if argument.is_empty() { "" } else { ":" })
    }
}

/// A pattern under which lines like this one have these spots. It asks for no more than it needs to find them, so
/// that a line whose other fields differ is not lost. `from_right` are the offsets of those that are found from there.
pub fn write_pattern(line: &[u8], spots: &[Spot], style: &Style, from_right: &[usize]) -> String {
    let (mut pattern, mut at, mut before) = (String::new(), 0, None);
    // What follows a name shows where that ends, and so has to be matched to the letter.
    let mut is_pinned = false;
    for Spot { span, role } in spots {
        let mut fields = split(line, at..span.start);
        let key = fields.pop_if(|last| {
            last.key.is_empty()
                && (is_key_of(line, &last.span, &(span.start..span.end)) || is_joining(line, last, *role))
        });
        let opening = match &key {
            Some(key) => literal(&line[key.span.start..span.start]),
            None => literal(&line[span.start - usize::from(line[at..span.start].ends_with(b"["))..span.start]),
        };
        let is_found_alone = match role {
            _ if key.is_some() || from_right.contains(&span.start) => true,
            Role::Time => style.time_is_first_clock,
            Role::Name => style.name_is_one_field,
            role => *role == Role::Event,
        };
        let opening = if key.is_some() || matches!(role, Role::Name | Role::Thread) { opening } else { String::new() };
        pattern += &match before {
            Some(Role::Event) if *role == Role::Name && fields.is_empty() => " ".into(),
            Some(Role::Name) if key.is_some() && fields.iter().all(|field| !field.key.is_empty()) => {
                let joint = key.as_ref().map_or(b' ', |key| line[key.span.start - 1]);
                format!("{}{opening}", if b",|;".contains(&joint) { joint.into() } else { ' ' })
            }
            None if is_found_alone && *role != Role::Name => opening,
            _ if is_found_alone && !is_pinned => format!("{}{{...}} {opening}", closing(line, at, before)),
            _ => exactly(line, at..span.start, &fields, before),
        };
        pattern += &style.placeholder(*role);
        is_pinned = *role == Role::Name
            || from_right.contains(&span.start)
            || is_pinned && *role != Role::Event && !line[at..span.start].contains(&b'=');
        (at, before) = (span.end, Some(*role));
    }
    let fields = split(line, at..line.len());
    pattern += &match before {
        Some(Role::Name) if fields.iter().all(|field| !field.key.is_empty()) => String::new(),
        _ if is_pinned => exactly(line, at..line.len(), &fields, before),
        _ => format!("{}{{...}}", closing(line, at, before)),
    };
    pattern.trim().into()
}

/// The `at` of `main at 10:00:00`.
fn is_joining(line: &[u8], field: &Field, role: Role) -> bool {
    role == Role::Time && among(&line[field.span.clone()], "at")
}

/// What ends the placeholder before this offset.
fn closing(line: &[u8], at: usize, before: Option<Role>) -> String {
    let rest = &line[at..];
    match rest.get(run(rest, is_blank)) {
        _ if before.is_none() => String::new(),
        Some(&mark @ (b']' | b')' | b'|')) if before == Some(Role::Thread) => char::from(mark).into(),
        Some(&mark) if before == Some(Role::Thread) && mark > b' ' && !is_word(&mark) && !is_blank(&rest[0]) => {
            char::from(mark).into()
        }
        _ => " ".into(),
    }
}

/// A part of a line, with `{_}` for each field.
fn exactly(line: &[u8], within: Range<usize>, fields: &[Field], before: Option<Role>) -> String {
    let (mut text, mut at) = (Vec::new(), within.start);
    for field in fields {
        text.extend([&line[at..field.span.start], b"{_}"].concat());
        at = field.span.end;
    }
    text.extend(&line[at..within.end]);
    literal(if before.is_none() { text.trim_ascii_start() } else { &text })
}

/// Text with its padding taken out, which differs from line to line. A pattern allows for it in these places.
fn literal(text: &[u8]) -> String {
    let single = String::from_utf8_lossy(text)
        .chars()
        .map(|c| if c == '\t' { ' ' } else { c })
        .dedup_by(|a, b| *a == ' ' && *b == ' ')
        .collect::<String>();
    [(" ]", "]"), ("[ ", "["), (" )", ")"), ("( ", "("), (" |", "|"), ("| ", "|")]
        .iter()
        .fold(single, |text, (padded, tight)| text.replace(padded, tight))
}
