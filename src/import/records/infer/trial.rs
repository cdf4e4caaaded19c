//! Tries a mapping on a sample.

use super::columns::Column;
use super::sample::Sample;
use crate::import::builder::Builder;
use crate::import::records::calls::Score;
use crate::import::records::mapping::{Mapping, Role};
use crate::import::records::rank::Rank;
use crate::import::records::reading::{Habits, Reading, Unread};
use crate::import::records::record::{Record, Selector, Shape};
use crate::import::records::split::{Splitter, Syntax};
use crate::import::records::threads::{Decision, Standing, Suspect, decide};
use crate::import::records::{dates, titles};
use crate::import::text::words::Sense;
use crate::model::bytes::among;
use crate::model::decimal::Measure;
use itertools::Itertools;

/// Each is looked up in every record of the input, so there has to be a bound.
const MOST_SUSPECTS: usize = 10;

pub struct Trial {
    /// As it was tried, with no tracks but those that it came with.
    pub mapping: Mapping,
    pub habits: Habits,
    /// The fields that are worth watching in the rest of the input.
    pub suspects: Vec<Suspect>,
    pub score: Score,
    /// How many records are bad ones.
    pub bad: u64,
    /// Whether some message plainly says how long a call took.
    pub is_plain: bool,
    /// Whether most names stand apart from their event words, as other fields would.
    pub has_names_apart: bool,
}

/// A sample, and its columns.
pub struct Bench<'a> {
    pub sample: &'a Sample,
    pub columns: Vec<Column>,
    pub is_stated: bool,
}

/// Whether a record that has just been read has this field outside of what it says of its call.
fn stands_beside(selector: &Selector, record: &Record, reading: &Reading) -> bool {
    let Some(field) = record.find(selector) else { return false };
    let (start, name) = (record.fields[field].span.start, reading.said.name.clone());
    let duration = reading.said.duration.map_or(0..0, |field| record.fields[field].span.clone());
    let mut told =
        [&name, &reading.said.word, &reading.said.method, &duration].into_iter().filter(|told| !told.is_empty());
    // Messages differ in their number of words, so those beyond one cannot be counted.
    let is_outside = match selector {
        Selector::FromLeft(Shape::Word, _) | Selector::FromRight(Shape::Word, _)
            if *record.value(field) == record.text[name.clone()] =>
        {
            false
        }
        Selector::FromLeft(Shape::Word, _) if record.fields[field].sense == Sense::Took => false,
        _ if told.clone().any(|told| told.contains(&start)) => false,
        Selector::FromLeft(Shape::Word | Shape::Number, _) => {
            told.any(|told| start < told.start) && !(name.end..duration.start).contains(&start)
        }
        Selector::FromRight(..) => told.all(|told| start >= told.end),
        _ => true,
    };
    is_outside && matches!(reading.roles[field], None | Some(Role::Other))
}

impl Trial {
    pub fn merit(&self) -> i64 {
        self.score.merit() - self.bad as i64 / 2
    }

    pub fn names(&self) -> Vec<&[u8]> {
        let functions = self.score.trace.legend.frames.iter().zip(&self.score.trace.figures);
        functions.filter(|(_, figures)| figures.calls > 0).map(|(frame, _)| frame.name.as_bytes()).collect()
    }
}

impl Bench<'_> {
    pub fn column(&self, selector: &Selector) -> Option<&Column> {
        self.columns.iter().find(|column| column.selector == *selector)
    }

    /// Those that have no role yet.
    pub fn free(&self, mapping: &Mapping) -> impl Iterator<Item = &Column> + Clone {
        self.columns.iter().filter(|column| mapping.role_of(&column.selector).is_none())
    }

    /// The free columns with a title for a role, the surest first.
    pub fn titled(&self, mapping: &Mapping, role: Role) -> Vec<&Column> {
        self.free(mapping).filter(|column| column.tier(role).is_some()).ranked(|column| column.tier(role)).collect()
    }

    pub fn habits(&self, mapping: &Mapping) -> Habits {
        let is_loggers = |column: &Column| {
            column.shape() == Shape::Keyed
                && (titles::tier(&column.title, Role::Other) == Some(0) || among(&column.title, "msg message"))
        };
        let has_pairs = self.sample.syntax == Syntax::Lines
            && !self.sample.records.iter().any(|record| record.line().contains(&b'{'));
        Habits {
            is_log: mapping.has_talk() || has_pairs || !mapping.has_intervals() && self.columns.iter().any(is_loggers),
            // Spreadsheets save with semicolons because their commas are decimal marks, and so their points may not be.
            doubts_points: self.sample.syntax == Syntax::Cells(b';'),
        }
    }

    pub fn trial(&self, mapping: Mapping) -> Trial {
        let habits = self.habits(&mapping);
        let level = self.columns.iter().position(Column::is_level);
        let free = self.columns.iter().enumerate().filter(|(_, column)| mapping.role_of(&column.selector).is_none());
        let suspects = free.filter_map(|(at, column)| {
            Some((column, column.suspect(habits.is_log, level.is_some_and(|level| level < at))?))
        });
        let mut suspects = suspects
            .ranked(|(column, one)| (one.standing != Standing::Sure, column.tier(one.role)))
            .map(|(_, one)| one)
            .take(3 * MOST_SUSPECTS)
            .collect_vec();
        let watched = suspects.iter().map(|one| one.selector.clone()).collect_vec();

        // Until the unit of a duration is known, the least is the one that cannot break the nesting.
        let least = (self.lacks_unit(&mapping) == Some(Role::Duration)).then_some(Measure::nanoseconds(1));
        let (mut reading, mut splitter, mut scratch) = (
            Reading::new(mapping.with_unit(Role::Duration, least), habits, &watched),
            Splitter::default(),
            Builder::default(),
        );
        // For each suspect: in how many of the records that are read it stands beside the message.
        let (mut beside, mut read, mut bad, mut apart) = (vec![0; suspects.len()], 0, 0, 0);
        let mut is_plain = false;
        for record in &self.sample.records {
            let mut record = record.clone();
            match reading.read(&mut record, &mut splitter, &mut scratch) {
                Ok(()) => read += 1,
                Err(unread) => {
                    bad += u64::from(matches!(unread, Unread::Bad(_)));
                    continue;
                }
            }
            is_plain |= reading.said.duration.is_some() && !reading.said.may_be_talk;
            let (name, word) = (&reading.said.name, &reading.said.word);
            let between =
                record.text.get(word.end.min(name.end)..word.start.max(name.start)).filter(|_| !word.is_empty());
            let between = between.filter(|between| !between.starts_with(b"["));
            apart += usize::from(between.is_some_and(|between| between.iter().any(|byte| b"|,\t[(".contains(byte))));
            for (count, selector) in beside.iter_mut().zip(&watched) {
                *count += usize::from(stands_beside(selector, &record, &reading));
            }
        }
        let mut counts = beside.into_iter();
        suspects.retain(|one| {
            counts.next().is_some_and(|count| one.standing == Standing::Sure && count > 0 || 4 * count > 3 * read)
        });
        suspects.truncate(MOST_SUSPECTS);

        let dated =
            Mapping { order: mapping.order.or(dates::orders(&reading, &mapping).first().copied()), ..mapping.clone() };
        let Decision { mapping: decided, rival, remedy } = decide(&reading, &dated, &suspects, self.is_stated);
        // A field that changes with every call would only cost time.
        suspects.retain(|one| {
            let is_of_use = decided.role_of(&one.selector).is_some()
                || rival.iter().chain(&remedy).any(|other| other.selector == one.selector);
            is_of_use
                || one.standing == Standing::Sure
                || self
                    .column(&one.selector)
                    .is_some_and(|column| column.distinct().len() <= 8.max(column.values.len() / 4))
        });
        Trial {
            score: Score::of(&reading, &decided),
            mapping,
            habits,
            suspects,
            bad,
            is_plain,
            has_names_apart: 2 * apart > read,
        }
    }
}
