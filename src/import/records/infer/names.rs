//! Finds the field that holds the name.
//!
//! Whatever is the same on a start and its end pairs up, a level and a logger too, and so the score cannot choose. It
//! only rules out. A title goes first, then the words next to the event word, then the field that tells most apart.

use super::columns::Column;
use super::trial::{Bench, Trial};
use crate::import::interner::{Interner, distinct};
use crate::import::records::mapping::{Mapping, Role};
use crate::import::records::name::innermost;
use crate::import::records::rank::Rank;
use crate::import::records::record::{Selector, Shape};
use crate::import::records::threads::{are_all_threads, look_like_threads};
use crate::import::text::words::{self, Sense, is_level_field};
use crate::model::bytes::is_word;
use crate::model::event::Kind;
use itertools::Itertools;
use std::cmp::Reverse;

/// How many fields with no title are tried.
const MOST_TRIED: usize = 8;

impl Bench<'_> {
    /// The trial of a mapping with the likeliest name.
    pub fn named(&self, mapping: Mapping) -> Option<Trial> {
        self.names(&mapping).into_iter().next()
    }

    /// The likeliest, and then any others that have no less to go by.
    pub fn names(&self, mapping: &Mapping) -> Vec<Trial> {
        let by = |column: &Column, role| {
            let named = mapping.with(&column.selector, role);
            self.trial(self.with_spans(&named).unwrap_or(named))
        };
        if let Some(path) = self
            .free(mapping)
            .filter(|column| is_path(column))
            .map(|path| by(path, Role::Path))
            .filter(|trial| trial.score.is_sound())
            .min_by_key(|trial| Reverse(trial.names().len()))
        {
            let said = mapping.has_message().then(|| self.trial(mapping.clone()));
            // In `app:db: query took 3 ms`, it is only a logger's.
            if said.is_none_or(|said| {
                !said.score.is_sound()
                    || said.names().len() < 2
                        && (path.score.has_pairs() && path.names().len() > 1
                            || said.names().iter().all(|name| words::kind_of_field(name).is_some()))
                    || self.has_path_title(&path)
            }) {
                return vec![path];
            }
        }
        let said = (mapping.has_message() || mapping.has(Role::Route))
            .then(|| self.trial(self.with_spans(mapping).unwrap_or(mapping.clone())));
        let said_names = said.as_ref().map_or(0, |said| said.names().len());
        let is_said_sound = said.as_ref().is_some_and(|said| said.score.is_sound());
        let first = mapping.has_message().then(|| self.trial(Mapping { has_name_first: true, ..mapping.clone() }));
        let told =
            said.iter().chain(&first).filter(|trial| trial.score.is_sound()).map(|trial| trial.names().len()).max();
        let is_method =
            |column: &&Column| column.title == b"method" && column.all(|value| words::sense(value) == Sense::Method);
        let titled =
            self.titled(mapping, Role::Name).into_iter().filter(|column| !is_method(column)).take(3).collect_vec();
        if let Some(column) = titled.first().filter(|_| !self.habits(mapping).is_log) {
            return vec![by(column, Role::Name)];
        }
        for (column, trial) in titled.iter().map(|column| (column, by(column, Role::Name))) {
            // A logger has a `name` too.
            let least = if column.title == b"name" || column.tier(Role::Name) > Some(2) {
                said_names.max(told.unwrap_or(0)) + 1
            } else {
                said_names.min(2)
            };
            let least = if column.tier(Role::Name) >= Some(2)
                && (column.title == b"id" || column.has_times())
                && is_said_sound
                && !mapping.has(Role::Event)
            {
                usize::MAX
            } else {
                least
            };
            let is_route = mapping.has(Role::Route) && column.values.len() * 10 > 9 * self.sample.records.len();
            if trial.score.explained > 0
                && (told.is_none() || trial.score.is_sound() && trial.names().len() >= least && !is_route)
                && (trial.score.is_sound() || trial.names().len() >= said_names.min(2))
            {
                return vec![trial];
            }
        }
        let is_enough =
            |said: &Trial| !said.has_names_apart && first.iter().all(|first| first.merit() <= 2 * said.merit());
        if is_said_sound && said.as_ref().is_some_and(is_enough) {
            return said.into_iter().collect();
        }

        let could_be = |column: &&Column| {
            let has_other_title = Role::ALL.iter().any(|&(role, _)| {
                column.tier(role).is_some()
                    && !matches!(role, Role::Message | Role::Event | Role::Name | Role::Path)
                    && (column.hint.is_none() || role != Role::Other)
                    && !(role.is_track() && self.sample.top.width == 3)
            });
            let is_number = column.has_times()
                && (column.shape() != Shape::Cell || !column.all(|value| value.iter().all(u8::is_ascii_digit)));
            let is_event = column.shape() == Shape::Word && column.distinct().len() < 3 && column.has(Kind::End);
            !has_other_title
                && !column.all(|value| words::sense(value) == Sense::Took)
                && !is_number
                && !is_event
                && !column.is_level()
                && column.mostly(|value| value.iter().any(is_word))
                && !matches!(column.shape(), Shape::Clock | Shape::Level)
        };
        let columns =
            self.free(mapping).filter(could_be).ranked(|column| Reverse(column.values.len())).take(MOST_TRIED);
        let (said, unsound) = if is_said_sound { (said, None) } else { (None, said) };
        let mut trials = Vec::new();
        trials.extend(said);
        trials.extend(first);
        trials.extend(columns.map(|column| by(column, Role::Name)));
        let most = trials.iter().map(Trial::merit).max().unwrap_or(0);
        // Whatever is the same in all lines would hide a fault in the names next to the event word.
        let is_good = |trial: &Trial| {
            trial.score.is_sound()
                && trial.names().len() >= said_names.min(2) - usize::from(is_said_sound && said_names > 1)
                && 2 * trial.merit() > most
        };
        let (good, others): (Vec<_>, Vec<_>) = trials.into_iter().partition(is_good);
        let rank = |trial: &Trial| {
            let names = trial.names();
            let is_next_to_word = !trial.mapping.has(Role::Name);
            let is_other = names.iter().all(|name| is_level_field(name)) || are_all_threads(&names) && names.len() > 1;
            (
                is_other && !self.is_chain(trial),
                Reverse((names.len() > 1, trial.merit() * 10 >= most * 9, is_next_to_word, names.len())),
            )
        };
        let mut namings = Interner::default();
        let mut good =
            good.into_iter().ranked(rank).filter(|trial| namings.is_new(&trial.names().concat())).collect_vec();
        let best = good.first().map(|best| {
            (rank(best).0, best.merit(), best.mapping.has_name_first && best.names().len() > 1 || self.is_chain(best))
        });
        let mut is_best = true;
        good.retain(|trial| {
            std::mem::take(&mut is_best) || best == Some((rank(trial).0, trial.merit(), false)) && self.is_plain(trial)
        });
        match good.is_empty() {
            true => unsound
                .into_iter()
                .chain(others)
                .find(|trial| trial.score.explained + trial.bad > 0)
                .into_iter()
                .collect(),
            false => good,
        }
    }

    fn has_path_title(&self, trial: &Trial) -> bool {
        let path = trial.mapping.binding(Role::Path).and_then(|path| self.column(&path.selector));
        path.is_some_and(|path| path.shape() == Shape::Keyed) && trial.mapping.has(Role::Duration)
    }

    /// Whether its names are parts of longer fields: `app:load:12`.
    fn is_chain(&self, trial: &Trial) -> bool {
        let is_in = |column: &Column, name: &[u8]| {
            column.values.iter().any(|value| value.len() > name.len() && value[innermost(value)] == *name)
        };
        trial.names().first().is_some_and(|name| self.columns.iter().any(|column| is_in(column, name)))
    }

    /// Whether nothing marks its names as something else.
    fn is_plain(&self, trial: &Trial) -> bool {
        let column = trial.mapping.binding(Role::Name).and_then(|name| self.column(&name.selector));
        let is_marked = column
            .is_some_and(|column| column.hint.is_some() || column.is_qualified() || column.shape() == Shape::Label);
        !is_marked && trial.names().iter().all(|name| name.iter().all(|byte| is_word(byte) || *byte == b' '))
    }

    /// Takes the logger's own words off the front of the names, as the `info` of `info load took 3 ms`. Returns the
    /// trial with one more word taken off too, where that word could as well be a thread.
    pub fn trimmed(&self, mut trial: Trial) -> (Trial, Option<Trial>) {
        for others in 0..4 {
            let selector = Selector::FromLeft(Shape::Word, others);
            let Some(column) = self
                .column(&selector)
                .filter(|_| trial.mapping.has_message() && trial.mapping.role_of(&selector).is_none())
            else {
                continue;
            };
            let names = trial.names();
            let firsts = names
                .iter()
                .filter_map(|name| name.split(|&byte| byte == b' ').next().filter(|first| first.len() < name.len()))
                .collect_vec();
            if firsts.is_empty()
                || firsts.len() < names.len()
                || !firsts.iter().all(|first| column.values.iter().any(|value| value == first))
            {
                continue;
            }
            let shorter = self.trial(trial.mapping.with(&selector, Role::Other));
            let (words, rest) = (distinct(firsts.iter().copied()).collect_vec(), shorter.names());
            let is_identifier = |name: &&[u8]| {
                !name[0].is_ascii_digit() && name.iter().all(|byte| is_word(byte) || b" .-".contains(byte))
            };
            let is_loggers = words.iter().all(|word| is_level_field(word))
                || look_like_threads(&words)
                || column.is_qualified()
                || column.hint.is_some();
            let is_plain =
                rest.iter().all(is_identifier) && words.iter().all(|word| words::sense(word) == Sense::Plain);
            if rest == names || rest.is_empty() || shorter.score.explained < trial.score.explained {
                break;
            } else if is_loggers
                || is_plain && (2 * shorter.score.errors < trial.score.errors || words.len() == 1 && rest.len() > 1)
            {
                trial = shorter;
            } else {
                // Any name may be of two words, so among durations there has to be more to it.
                let is_shared = rest.len() < names.len()
                    || words.iter().all(|word| firsts.iter().filter(|first| *first == word).count() > 1);
                let is_doubtful = is_plain && words.len() > 1 && (is_shared || trial.score.has_pairs());
                let threaded = is_doubtful.then(|| self.trial(trial.mapping.with(&selector, Role::Thread)));
                return (trial, threaded);
            }
        }
        (trial, None)
    }
}

/// Whether its values are spans with their callers before them, as tracing-subscriber writes them.
fn is_path(column: &Column) -> bool {
    let has_its_caller = |path: &&[u8]| {
        innermost(path)
            .start
            .checked_sub(1)
            .is_some_and(|joint| column.values.iter().any(|value| *value == path[..joint]))
    };
    let has_fields = |path: &[u8]| path.contains(&b'{');
    column.tier(Role::Path).is_some()
        || column.shape() == Shape::Label && (column.distinct().iter().any(has_its_caller) || column.mostly(has_fields))
}
