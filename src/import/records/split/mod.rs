//! From text to records. Splitters nest: an object after a journal's prefix, pairs after a message, a line inside
//! Docker's `{"log": …}`.

mod brackets;
mod cells;
mod object;
mod spans;
pub mod template;
mod text;

use super::record::{Field, Record, Shape};
use crate::import::text::cursor::Cursor;
use crate::import::text::tidy::Tidy;
use crate::import::text::timestamp::{ClockScanner, Timestamp};
use crate::model::bytes::{among, find, is_word, run};
use crate::model::event::Place;
use crate::model::fault::Fault;
use crate::model::limits::Limit;
use brackets::Brackets;
use std::ops::Range;

/// Where one record ends and the next begins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Syntax {
    /// Lines of text, of JSON, or of both.
    #[default]
    Lines,
    /// Lines that run on in more deeply indented ones.
    Paragraphs,
    /// Rows with this delimiter.
    Cells(u8),
    Objects,
    /// `[(0, "start", 0), …]`
    Tuples,
    /// Lines that are left whole, for a pattern to cut.
    Uncut,
}

#[derive(Default)]
pub struct Splitter {
    syntax: Syntax,
    brackets: Brackets,
    /// For a record's first clock time, and for its others.
    clocks: [ClockScanner; 2],
    clocks_seen: usize,
    /// The last one that was seen.
    clock: Option<Timestamp>,
    scratch: [Vec<u8>; 2],
}

impl Splitter {
    pub fn new(syntax: Syntax) -> Self {
        Self { syntax, ..Self::default() }
    }

    /// Takes the next record, unless it may not be whole yet. Returns where it began.
    #[inline]
    pub fn next(&mut self, cursor: &mut Cursor, record: &mut Record) -> Option<Place> {
        record.clear();
        self.clocks_seen = 0;
        let place = match self.syntax {
            Syntax::Cells(delimiter) => return self.row(cursor, delimiter, record),
            Syntax::Objects | Syntax::Tuples => self.item(cursor, record)?,
            Syntax::Paragraphs => self.paragraph(cursor, record)?,
            Syntax::Lines | Syntax::Uncut => {
                let (place, line) = cursor.line()?;
                Tidy::append(line, &mut record.text);
                if self.syntax == Syntax::Lines {
                    self.line(record);
                }
                return Some(place);
            }
        };
        spans::add_path_of_object(record);
        Some(place)
    }

    /// Cuts all of a record's text into fields.
    #[inline]
    pub fn line(&mut self, record: &mut Record) {
        self.clocks_seen = 0;
        self.text(record, 0..record.text.len(), None);
        spans::add_path_of_object(record);
    }

    fn item(&mut self, cursor: &mut Cursor, record: &mut Record) -> Option<Place> {
        let place = self.brackets.next(cursor, self.syntax == Syntax::Tuples, &mut self.scratch[0])?;
        Tidy::append(&self.scratch[0], &mut record.text);
        record.is_broken = self.members(record, 0..record.text.len(), None, 1).is_none();
        // A nested call runs where its caller does, and counts in the unit of the file.
        let heads: Vec<Vec<u8>> =
            self.brackets.callers().rev().take(8).map(|head| head[..head.len().min(1000)].into()).collect();
        for head in heads {
            let (own, head) = (record.fields.len(), record.rewrite(0..0, &head));
            self.members(record, head, None, usize::MAX);
            const INHERITED: &str = "thread thread_id threadid tid track worker pid process unit units time_unit";
            let inherited: Vec<Field> = record.fields.drain(own..).collect();
            record
                .fields
                .extend(inherited.into_iter().filter(|field| among(&record.text[field.key.clone()], INHERITED)));
        }
        Some(place)
    }

    fn paragraph(&mut self, cursor: &mut Cursor, record: &mut Record) -> Option<Place> {
        let mut ahead = *cursor;
        let (place, first) = ahead.line()?;
        while ahead.rest().starts_with(b"    ") || ahead.rest().len() < 4 && !ahead.is_last {
            ahead.line()?;
        }
        Tidy::append(first, &mut record.text);
        let line = 0..record.text.len();
        Tidy::append(&ahead.since(cursor.offset())[first.len()..], &mut record.text);
        *cursor = ahead;
        self.text(record, line.clone(), None);
        spans::add_path_of_paragraph(record, line.end);
        Some(place)
    }

    /// Cuts a field's value up as a message, and returns which fields that makes.
    #[inline]
    pub fn open(&mut self, record: &mut Record, field: usize) -> Range<usize> {
        let (first, mut span) = (record.fields.len(), record.fields[field].span.clone());
        self.clocks_seen = record.fields.iter().filter(|field| field.shape == Shape::Clock).count();
        if record.value(field).contains(&b'{') {
            span = self.filled_in(record, span);
        }
        self.text(record, span, Some(field as u16));
        first..record.fields.len()
    }

    /// Serilog keeps a message as its template, `Entering {Method}`, with a member for each hole.
    fn filled_in(&mut self, record: &mut Record, template: Range<usize>) -> Range<usize> {
        let (filled, mut rest) = (&mut self.scratch[0], &record.text[template.clone()]);
        filled.clear();
        while let Some((open, close)) =
            find(rest, b"{").and_then(|open| Some((open, open + find(&rest[open..], b"}")?)))
        {
            let hole = rest[open + 1..close].strip_prefix(b"@").unwrap_or(&rest[open + 1..close]);
            let key = &hole[..run(hole, is_word)];
            let member =
                (0..record.fields.len()).find(|&at| record.fields[at].shape == Shape::Keyed && record.key(at) == key);
            filled.extend_from_slice(&rest[..open]);
            filled.extend_from_slice(
                member.filter(|_| filled.len() < 1 << 16).map_or(&rest[open..=close], |at| record.value(at)),
            );
            rest = &rest[close + 1..];
        }
        filled.extend_from_slice(rest);
        record.rewrite(template, filled)
    }

    /// The key of the outermost list that the last record was in.
    pub fn list(&self) -> Option<&[u8]> {
        self.brackets.callers().next()?.rsplit(|&byte| byte == b'"').nth(1)
    }

    /// What is wrong with the text's brackets so far.
    pub fn fault(&self, is_last: bool) -> Option<Fault> {
        match () {
            _ if self.brackets.is_too_deep() => Some(Fault::Limit(Limit::JsonDepth)),
            _ if self.brackets.is_too_long() => Some(Fault::Limit(Limit::Record)),
            _ => (is_last && self.brackets.callers().next().is_some()).then_some(Fault::TruncatedJson),
        }
    }
}
