//! A sample's fields as columns, and what their titles and the shapes of their values say.

use super::layouts;
use super::sample::Sample;
use crate::import::interner::distinct;
use crate::import::records::mapping::{Binding, Mapping, Role};
use crate::import::records::rank::Rank;
use crate::import::records::reading::{Habits, Reading};
use crate::import::records::record::{Record, Selector, Shape};
use crate::import::records::split::Splitter;
use crate::import::records::threads::{Standing, Suspect, are_all_threads, is_id, is_qualified};
use crate::import::records::titles;
use crate::import::text::clock::Clock;
use crate::import::text::date::{self, Order};
use crate::import::text::timestamp::{self, Since, scan_clock};
use crate::import::text::words::{self, is_level_field};
use crate::import::text::{duration, number};
use crate::model::decimal::{Decimal, Measure, Stamp};
use crate::model::event::Kind;
use crate::model::time::Unit;
use itertools::Itertools;

const MOST_COLUMNS: usize = 120;

pub struct Column {
    pub selector: Selector,
    /// As written, and without its unit and its punctuation.
    pub written_title: Vec<u8>,
    pub title: Vec<u8>,
    /// What a known layout says that it is.
    pub hint: Option<Binding>,
    /// Whether it was cut out of another field.
    pub is_inner: bool,
    /// Those that are not empty.
    pub values: Vec<Vec<u8>>,
}

/// The sample's columns, once its records are cut as this mapping has it.
pub fn of(sample: &Sample, mapping: &Mapping, layouts: &[Mapping]) -> Vec<Column> {
    let (mut reading, mut splitter) = (Reading::new(mapping.clone(), Habits::default(), &[]), Splitter::default());
    let mut records: Vec<Record> = sample.records.clone();
    records.retain_mut(|record| reading.understand(record, &mut splitter).is_some());
    let hints = layouts::hints(layouts, &records);
    let is_near = |selector: &Selector| !matches!(selector, Selector::FromLeft(_, 6..) | Selector::FromRight(_, 3..));
    let mut selectors: Vec<Selector> = Vec::new();
    let mut add = |selector: Selector| {
        if is_near(&selector) && selectors.len() < MOST_COLUMNS && !selectors.contains(&selector) {
            selectors.push(selector);
        }
    };
    (0..sample.top.titles.len()).map(Selector::Column).for_each(&mut add);
    for record in &records {
        for field in 0..record.fields.len().min(MOST_COLUMNS) {
            record.selectors(field).into_iter().for_each(&mut add);
        }
    }
    let mut columns: Vec<Column> = Vec::new();
    for selector in selectors.into_iter().ranked(|selector| matches!(selector, Selector::FromRight(..))) {
        let values =
            records.iter().filter_map(|record| Some(record.value(record.find(&selector)?).to_vec())).collect_vec();
        let written_title = match &selector {
            Selector::Column(at) => sample.top.titles.get(*at).cloned().unwrap_or_default(),
            Selector::Key(path) => path.clone(),
            _ => Vec::new(),
        };
        let short = if let Selector::Key(path) = &selector { titles::last_of(path) } else { &written_title };
        let (title, hint) = (titles::title(short), hints.iter().find(|hint| hint.selector == selector).cloned());
        // Mostly, a field is the same counted from either side.
        let is_twin = matches!(selector, Selector::FromRight(shape, _) if !matches!(shape, Shape::Word | Shape::Number))
            && columns.iter().any(|other| other.values == values);
        let is_cut_up = |record: &Record| record.find(&selector).is_some_and(|field| record.is_cut_up(field));
        let is_object = values.first().is_some_and(|first| first.starts_with(b"[{"))
            || mapping.role_of(&selector).is_none() && records.iter().take(8).any(is_cut_up);
        if !is_twin && !is_object {
            let is_inner = records.iter().find_map(|record| record.fields[record.find(&selector)?].parent).is_some();
            columns.push(Column { selector, written_title, title, hint, is_inner, values });
        }
    }
    columns
}

/// How a column's times go from one record to the next.
#[derive(Clone, Copy)]
pub struct Pace {
    pub goes_forwards: bool,
    pub has_unit: bool,
    /// Whether its last digit is less than a second, or a fraction of a tick.
    pub is_fine: bool,
}

impl Column {
    pub fn shape(&self) -> Shape {
        match self.selector {
            Selector::Column(_) => Shape::Cell,
            Selector::Key(_) => Shape::Keyed,
            Selector::FromLeft(shape, _) | Selector::FromRight(shape, _) => shape,
        }
    }

    /// How surely its title or its layout gives it a role, from 0 for the surest.
    pub fn tier(&self, role: Role) -> Option<usize> {
        match &self.hint {
            Some(hint) => (hint.role == role).then_some(0),
            None => titles::tier(&self.title, role),
        }
    }

    /// Whether more than half of its values pass a test.
    pub fn mostly(&self, test: impl Fn(&[u8]) -> bool) -> bool {
        2 * self.values.iter().filter(|value| test(value)).count() > self.values.len()
    }

    pub fn all(&self, test: impl Fn(&[u8]) -> bool) -> bool {
        !self.values.is_empty() && self.values.iter().all(|value| test(value))
    }

    pub fn distinct(&self) -> Vec<&[u8]> {
        distinct(self.values.iter().map(|value| &value[..])).collect()
    }

    pub fn has_times(&self) -> bool {
        self.mostly(|value| {
            number::is_time(value) || duration::scan(value).is_some() || scan_clock(value, Some(Order::Ymd)).is_some()
        })
    }

    pub fn has_dates(&self) -> bool {
        self.all(|value| !value.iter().all(u8::is_ascii_digit) && date::whole(value).is_some())
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.values.iter().any(|value| words::kind_of_field(value) == Some(kind))
    }

    /// Whether `20260314100000` is what all its values are like.
    pub fn has_packed_dates(&self) -> bool {
        self.all(|value| {
            !value.contains(&b':')
                && scan_clock(value, Some(Order::Ymd)).is_some_and(|(_, length)| length == value.len())
        })
    }

    /// That of its title or its layout. Failing that, of times that can only count from 1970.
    pub fn unit(&self, role: Role) -> Option<Measure> {
        let since_1970 = |&digits: &u32| {
            let range = 10_i128.pow(digits)..22 * 10_i128.pow(digits - 1);
            role != Role::Duration
                && self.all(|value| Decimal::parse(value, 0).is_some_and(|number| range.contains(&number.whole)))
        };
        let epoch =
            || [9, 12, 15, 18].into_iter().find(since_1970).map(|digits| Measure::nanoseconds(10_u64.pow(18 - digits)));
        let stated = self.hint.as_ref().and_then(|hint| hint.unit).or_else(|| titles::unit(&self.written_title));
        stated.or_else(|| epoch().filter(|_| !self.has_packed_dates()))
    }

    pub fn pace(&self) -> Pace {
        let (measure, mut clock) = (self.unit(Role::Time).unwrap_or(Measure::TICKS), Clock::new(None));
        let read = |value: &Vec<u8>| {
            timestamp::whole(
                &number::plain(value, None).filter(|_| !value.contains(&b':')).unwrap_or(value.into()),
                measure,
            )
        };
        let written = self.values.iter().filter_map(read).collect_vec();
        let times: Vec<Stamp> = written.iter().filter_map(|&time| clock.next(time).ok()).collect();
        let steps = |test: fn(Decimal, Decimal) -> bool| {
            times.windows(2).filter(|pair| test(pair[0].value, pair[1].value)).count()
        };
        let (has_unit, is_clock) = (
            times.iter().all(|time| time.measure.unit == Unit::Ns),
            written.iter().all(|time| time.since != Since::Zero),
        );
        let counts_lines = !has_unit && times.len() > 2 && steps(|a, b| b != a.plus(Decimal::whole(1))) == 0;
        let (rises, falls) = (steps(|a, b| a < b), steps(|a, b| a > b));
        let is_fine =
            times.iter().any(|time| time.value.fraction > 0 || has_unit && time.value.whole % timestamp::SECOND != 0);
        Pace { goes_forwards: is_clock || rises > 0 && 4 * falls <= rises && !counts_lines, has_unit, is_fine }
    }

    pub fn is_qualified(&self) -> bool {
        self.mostly(is_qualified)
    }

    pub fn is_level(&self) -> bool {
        self.shape() == Shape::Level
            || self.tier(Role::Other) == Some(0) && self.hint.is_none()
            || self.all(is_level_field)
    }

    /// Whether it is a bare word that a logger puts on every line, and so no part of a name beside it.
    pub fn is_loggers_word(&self, lines: usize) -> bool {
        let are_threads = self.shape() == Shape::Word && are_all_threads(&self.distinct());
        2 * self.values.len() > lines && (self.all(is_level_field) || are_threads)
    }

    /// What it could be of a track. `is_log` is whether it is a log's, whose lines carry all kinds of context.
    /// `has_level` is whether an earlier column is the level.
    pub fn suspect(&self, is_log: bool, has_level: bool) -> Option<Suspect> {
        let titled = [Role::Request, Role::Thread, Role::Process].into_iter().find(|&role| self.tier(role).is_some());
        let is_figure = |value: &[u8]| {
            value[0].is_ascii_digit()
                && (value.contains(&b'.') || duration::scan(value).is_some() || scan_clock(value, None).is_some())
        };
        let is_number = self.mostly(|value| value.iter().all(u8::is_ascii_digit));
        let has_other_title =
            Role::ALL.iter().any(|&(role, _)| !role.is_track() && titles::tier(&self.title, role).is_some());
        let standing = match self.shape() {
            _ if titled.is_some() && !self.mostly(|value| value.contains(&b'/') && titled == Some(Role::Request)) => {
                Standing::Sure
            }
            Shape::Clock | Shape::Level | Shape::Quoted => return None,
            _ if self.is_level() && (!has_level || self.mostly(|value| value[0].is_ascii_uppercase())) => return None,
            _ if self.mostly(is_figure) || self.has_dates() || self.unit(Role::Time).is_some() => return None,
            Shape::Keyed if is_log && self.title == b"id" && self.all(is_id) => Standing::Open,
            Shape::Keyed if is_log && (is_number || has_other_title) => return None,
            Shape::Cell
                if self.title.is_empty()
                    && self.hint.is_none()
                    && is_number
                    && self.distinct().len() == self.values.len() =>
            {
                return None;
            }
            Shape::Label => Standing::Weak,
            Shape::Keyed if is_log => Standing::Weak,
            _ if has_other_title || self.hint.is_some() || self.is_qualified() => Standing::Weak,
            _ => Standing::Open,
        };
        let role = titled.filter(|_| standing == Standing::Sure).unwrap_or(Role::Thread);
        Some(Suspect { selector: self.selector.clone(), role, standing, title: self.written_title.clone() })
    }
}
