//! `function:start:time` events that stand behind a logger's prefix, which may name their thread: `[Thread-1] f:end:6`.

use super::conclude::conclude;
use super::entries::{Act, Figure, Form};
use super::mapping::Mapping;
use super::reading::{Habits, Reading};
use super::record::{Record, Selector, Shape};
use super::split::Splitter;
use super::threads::{Standing, Suspect, is_qualified};
use crate::import::builder::Builder;
use crate::import::records::mapping::Role;
use crate::import::text::timestamp::Timestamp;
use crate::model::event::Kind;

const LONGEST_PREFIX: usize = 500;

#[derive(Default)]
pub struct Prefixed {
    reading: Reading,
    suspects: Vec<Suspect>,
    splitter: Splitter,
    /// The prefix of the line's first event, which holds for the others on it too, with each field as a cell.
    record: Record,
    has_prefix: bool,
}

impl Prefixed {
    /// For events with prefixes like this one, if that has a field which could be a thread.
    pub fn like(prefix: &[u8]) -> Option<Self> {
        let mut prefixed = Self::default();
        prefixed.cut(Some(prefix).filter(|prefix| prefix.len() < LONGEST_PREFIX)?);
        let (record, mut pattern, mut at) = (&prefixed.record, Vec::new(), 0);
        for (column, field) in record.fields.iter().enumerate().filter(|(_, field)| field.span.end <= prefix.len()) {
            pattern.extend([prefix.get(at..field.span.start)?, b"{_}"].concat());
            at = field.span.end;
            if matches!(field.shape, Shape::Bracket | Shape::Word | Shape::Number | Shape::Keyed)
                && !is_qualified(record.value(column))
            {
                let (selector, title) = (Selector::Column(column), record.key(column).into());
                prefixed.suspects.push(Suspect { selector, role: Role::Thread, standing: Standing::Open, title });
            }
        }
        pattern.extend([&prefix[at..], b"{name}:{event}:{time}"].concat());
        let watched: Vec<Selector> = prefixed.suspects.iter().map(|one| one.selector.clone()).collect();
        prefixed.reading =
            Reading::new(Mapping::parse(&String::from_utf8_lossy(&pattern)).ok()?, Habits::default(), &watched);
        (!watched.is_empty()).then_some(prefixed)
    }

    fn cut(&mut self, prefix: &[u8]) {
        self.record.clear();
        self.record.text.extend_from_slice(prefix);
        self.splitter.line(&mut self.record);
    }

    pub fn knows_function(&self, name: &[u8]) -> bool {
        self.reading.entries.names.get(name).is_some()
    }

    pub fn end_line(&mut self) {
        self.has_prefix = false;
    }

    pub fn event(&mut self, prefix: &[u8], name: &[u8], kind: Kind, time: Timestamp, builder: &mut Builder) {
        if !std::mem::replace(&mut self.has_prefix, true) {
            self.cut(&prefix[..prefix.len().min(LONGEST_PREFIX)]);
        }
        let (act, length) = (if kind == Kind::Start { Act::Start } else { Act::End }, self.record.text.len());
        self.record.text.extend_from_slice(name);
        self.reading.said.name = length..length + name.len();
        let form = Form { act, word: [0; 8], has_second: false, has_failed: false, may_be_talk: false };
        self.reading.keep(form, &self.record, Figure { time, precision: 0 }, None, builder);
        self.record.text.truncate(length);
    }

    pub fn finish(mut self, builder: &mut Builder) {
        conclude(&mut self.reading, &self.suspects, false, builder);
    }
}
