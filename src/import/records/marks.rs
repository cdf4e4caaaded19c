//! Shows what a pattern takes each field of a line for, and changes that. So nobody has to write a pattern.

use super::mapping::{Binding, Mapping, Role};
use super::reading::{Habits, Reading};
use super::record::{Record, Selector, Shape};
use super::split::{Splitter, Syntax};
use crate::import::text::cursor::Cursor;
use crate::import::text::tidy::Tidy;
use crate::import::text::words;
use crate::model::event::{Kind, Place};
use std::ops::Range;

/// A longer line is no event, and is shown plain.
const LONGEST: usize = 4000;

/// A field of a line, with or without a role.
#[derive(Clone, Debug, PartialEq)]
pub struct Marked {
    /// In bytes of the line as it is written.
    pub span: Range<usize>,
    pub role: Option<Role>,
    /// Its index in the line's record.
    field: usize,
}

/// What a click can make of a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Role(Role),
    /// An event word, in a message or in a template.
    Word(Kind),
}

/// One line, as a pattern has it.
pub struct Marks {
    mapping: Mapping,
    record: Record,
    /// From left to right.
    pub fields: Vec<Marked>,
}

impl Marks {
    /// The pattern may be empty, or still lack placeholders.
    pub fn of(pattern: &str, line: &str) -> Self {
        let mut mapping = Mapping::parse(pattern).unwrap_or_default();
        mapping.reads_text |= mapping.bindings.is_empty();
        let tidy = Tidy::of(if line.len() > LONGEST { b"" } else { line.as_bytes() }, false);
        let (mut reading, mut splitter) = (Reading::new(mapping.clone(), Habits::default(), &[]), Splitter::default());
        let mut record = record(&mapping, &tidy.text);
        for (takes_numbers, is_open_ended) in [(false, false), (false, true), (true, false), (true, true)] {
            reading
                .mapping
                .template
                .iter_mut()
                .for_each(|template| (template.takes_numbers, template.is_open_ended) = (takes_numbers, is_open_ended));
            if reading.understand(&mut record, &mut splitter).is_some() {
                break;
            }
        }
        let (said, roles) = (&reading.said, &reading.roles);
        let mut fields: Vec<Marked> = Vec::new();
        // A field that was cut into others is shown as those.
        for (field, written) in record
            .fields
            .iter()
            .enumerate()
            .filter(|&(field, written)| !record.is_cut_up(field) && !written.span.is_empty())
        {
            let overlaps = |told: &Range<usize>| told.start < written.span.end && written.span.start < told.end;
            let role = match roles.get(field).copied().flatten() {
                Some(Role::Route | Role::Path) => Some(Role::Name),
                Some(role) if role != Role::Other => Some(role),
                _ if overlaps(&said.word) => Some(Role::Event),
                _ if overlaps(&said.name) || overlaps(&said.method) => Some(Role::Name),
                _ => (said.duration == Some(field)).then_some(Role::Duration),
            };
            // A broken colour code can end within a character.
            let origin = |at: usize| line.floor_char_boundary(tidy.origins[at.min(tidy.text.len())] as usize);
            let span = record.written(written.span.clone());
            let span = origin(span.start)..origin(span.end);
            if !span.is_empty()
                && fields.iter().all(|other| other.span.end <= span.start || span.end <= other.span.start)
            {
                fields.insert(
                    fields.partition_point(|other| other.span.start < span.start),
                    Marked { span, role, field },
                );
            }
        }
        Self { mapping, record, fields }
    }

    /// What a field can be made, each in the user's words.
    pub fn choices(&self) -> &'static [(Choice, &'static str)] {
        use Choice::{Role as As, Word};
        match self.mapping.has_talk() {
            true => &[
                (As(Role::Time), "Time"),
                (Word(Kind::Start), "Start word"),
                (Word(Kind::End), "End word"),
                (As(Role::Name), "Name"),
                (As(Role::Duration), "Duration"),
                (As(Role::Thread), "Thread"),
                (As(Role::Request), "Request id"),
                (As(Role::Other), "None of these"),
            ],
            false => &[
                (As(Role::Name), "Name"),
                (As(Role::Thread), "Thread"),
                (As(Role::Request), "Request id"),
                (As(Role::Time), "Time"),
                (As(Role::Event), "Event"),
                (As(Role::Message), "Event and name"),
                (As(Role::Start), "Start time"),
                (As(Role::End), "End time"),
                (As(Role::Duration), "Duration"),
                (As(Role::Date), "Date"),
                (As(Role::Id), "Span id"),
                (As(Role::Parent), "Parent id"),
                (As(Role::Other), "None of these"),
            ],
        }
    }

    /// Which of the [`Self::choices`] one of the [`Self::fields`] is now.
    pub fn choice_of(&self, field: usize) -> Option<Choice> {
        let Marked { role, field, .. } = self.fields.get(field)?;
        let kind = self
            .mapping
            .vocabulary
            .in_field(self.record.value(*field))
            .filter(|_| *role == Some(Role::Event) && self.mapping.has_talk());
        Some(kind.map_or(Choice::Role(role.unwrap_or(Role::Other)), Choice::Word))
    }

    /// The pattern under which one of the [`Self::fields`] is something else. `None` if it cannot be that.
    pub fn pattern_with(&self, field: usize, choice: Choice) -> Option<String> {
        let (marked, mut mapping) = (self.fields.get(field)?, self.mapping.clone());
        let (text, shape) = (self.record.value(marked.field), self.record.fields[marked.field].shape);
        let word = self.fields.iter().find(|other| other.role == Some(Role::Event));
        let is_in_template = shape == Shape::Cell || shape == Shape::Keyed || mapping.template.is_none();
        let role = match choice {
            // A built-in word keeps its meaning, and a time is never the same twice.
            Choice::Word(kind)
                if words::kind(text).is_some_and(|own| own != kind)
                    || !matches!(shape, Shape::Word | Shape::Label | Shape::Cell)
                    || text.iter().any(|byte| b",|:=".contains(byte)) =>
            {
                return None;
            }
            Choice::Word(kind) => {
                word.inspect(|word| mapping.vocabulary.remove(self.record.value(word.field)));
                let is_known = self.mapping.vocabulary.is_any()
                    && words::kind(text).is_some()
                    && self.mapping.has(Role::Time)
                    && word.is_some_and(|word| word.field == marked.field);
                (!is_known).then(|| mapping.vocabulary.add(text, kind));
                return Some(
                    if shape == Shape::Cell { self.moved(mapping, marked.field, Role::Event)? } else { mapping }
                        .pattern(),
                );
            }
            Choice::Role(role) => role,
        };
        let could_be = match role {
            Role::Time | Role::Duration if mapping.has_talk() => text[0].is_ascii_digit() || shape == Shape::Clock,
            _ => true,
        };
        // What a message says is found anew in each line.
        if marked.role == Some(role) || !could_be || !is_in_template {
            return (marked.role == Some(role)).then(|| mapping.pattern());
        }
        Some(self.moved(mapping, marked.field, role)?.pattern())
    }

    /// The mapping with a role in another field, and without those that cannot stand beside it.
    fn moved(&self, mapping: Mapping, field: usize, role: Role) -> Option<Mapping> {
        // A row is an event or a call, and a call has two of its three figures.
        let rivals: &[Role] = match role {
            Role::Time => &[Role::Start, Role::End],
            Role::Event => &[Role::Start, Role::End, Role::Duration, Role::Message],
            Role::Message => &[Role::Start, Role::End, Role::Event, Role::Name],
            Role::Start => &[Role::Time, Role::Event, Role::Message],
            Role::End if mapping.has(Role::Time) => &[Role::Time, Role::Event, Role::Message],
            Role::End if mapping.has(Role::Start) => &[Role::Duration],
            Role::Duration if mapping.has(Role::Start) => &[Role::End],
            Role::Name => &[Role::Path, Role::Route],
            _ => &[],
        };
        let selectors = self.record.selectors(field);
        let is_after_message = self.fields.iter().any(|other| other.role == Some(Role::Event) && other.field < field)
            && role != Role::Name;
        let bound = selectors.iter().find(|selector| mapping.role_of(selector).is_some());
        let selector = bound.or(if is_after_message { selectors.last() } else { selectors.first() })?;
        let unit = mapping
            .binding(role)
            .filter(|binding| binding.selector == *selector)
            .and_then(|binding: &Binding| binding.unit);
        let mut mapping = mapping
            .without(rivals)
            .without(&Vec::from_iter((!role.is_track()).then_some(role)))
            .with(selector, role)
            .with_unit(role, unit);
        mapping.has_name_first &= role != Role::Name;
        Some(mapping)
    }
}

/// A table's line is cut by the delimiter under which it comes nearest to the pattern's width.
fn record(mapping: &Mapping, line: &[u8]) -> Record {
    let by = |syntax| {
        let mut record = Record::default();
        Splitter::new(syntax).next(&mut Cursor::new(line, Place::START, true), &mut record);
        record
    };
    let width = mapping.bindings.iter().filter(|binding| matches!(binding.selector, Selector::Column(_))).count();
    let rows = b"\t;,| ".iter().map(|&delimiter| by(Syntax::Cells(delimiter)));
    let nearest = rows.min_by_key(|row| (row.fields.len() < width, row.fields.len()));
    nearest
        .filter(|_| width > 0 && mapping.template.is_none() && !line.starts_with(b"{"))
        .unwrap_or_else(|| by(Syntax::Lines))
}

/// What the pattern still lacks, in the user's words.
pub fn missing(pattern: &str) -> Vec<&'static str> {
    let Ok(mapping) = Mapping::parse(pattern) else { return Vec::new() };
    if pattern.is_empty() {
        vec!["the time", "a start word", "an end word"]
    } else {
        mapping.lacks().into_iter().map(|(_, words)| words).collect()
    }
}

/// Whether the line goes on with a record that began above it, so that it is read though no event is placed on it.
pub fn is_part_of_a_record(pattern: &str, line: &str) -> bool {
    line.trim_start().starts_with(['"', '}']) && pattern.contains('=')
        || line.starts_with("    ") && pattern.contains("{path=")
}
