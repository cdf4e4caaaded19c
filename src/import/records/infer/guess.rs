//! Proposes mappings from known layouts, titles and the shapes of values, and keeps the one that the stack machine
//! makes most of. The order of the proposals only breaks ties.

use super::columns::Column;
use super::trial::{Bench, Trial};
use crate::import::interner::distinct;
use crate::import::records::mapping::{Mapping, Role, Tree};
use crate::import::records::rank::Rank;
use crate::import::records::record::{Selector, Shape};
use crate::import::records::split::Syntax;
use crate::import::records::threads::{Standing, is_id};
use crate::import::records::vocabulary::Vocabulary;
use crate::import::text::date::Order;
use crate::import::text::timestamp::is_pair;
use crate::import::text::words::{self, Sense};
use crate::import::text::{duration, number};
use crate::model::bytes::{among, find};
use crate::model::decimal::Measure;
use crate::model::event::Kind;
use itertools::Itertools;
use std::cmp::Reverse;

/// How many fields are tried as the time, and how many words for a start and for an end.
const TIMES: usize = 4;
const WORDS: usize = 3;

/// Keeps the better of two. A later one has to be clearly better.
pub fn better(best: Option<Trial>, other: Option<Trial>, margin: i64) -> Option<Trial> {
    match (best, other) {
        (Some(best), Some(other)) if other.merit() <= best.merit() + best.merit().max(0) * margin / 100 => Some(best),
        (best, other) => other.or(best),
    }
}

impl Bench<'_> {
    /// `base` says where the message is, if there is one.
    pub fn guess(&self, base: &Mapping) -> Option<Trial> {
        let base = self.with_titled_columns(base);
        let bare = self.without_loggers_words(&base).and_then(|bare| self.best_trial(bare));
        // Functions may have the names of levels and threads. Then those words are no mere parts of names.
        let gains = |bare: &Trial, whole: &Trial| {
            let is_part = |name: &&[u8]| whole.names().iter().any(|longer| find(longer, name).is_some());
            let is_plainer = bare.names().len() > whole.names().len() || bare.names().iter().all(is_part);
            bare.merit() > whole.merit() || 10 * bare.merit() >= 9 * whole.merit() && is_plainer
        };
        match (bare, self.best_trial(base)) {
            (Some(bare), Some(whole)) if !gains(&bare, &whole) => Some(whole),
            (bare, whole) => bare.or(whole),
        }
    }

    /// The mapping with no name in the bare levels and threads on either side of the message, if there are any.
    fn without_loggers_words(&self, base: &Mapping) -> Option<Mapping> {
        let is_loggers = |selector: &Selector| {
            self.column(selector).is_some_and(|column| column.is_loggers_word(self.sample.records.len()))
        };
        // The last word of a line is counted from the right.
        let word = |others| Selector::FromLeft(Shape::Word, others);
        let lines = |others| self.column(&word(others)).map_or(0, |column| column.values.len());
        let left = (0..).take_while(|&others| 2 * lines(others + 1) > lines(others)).map(word).collect_vec();
        let prefix = &left[..left.iter().rposition(is_loggers).map_or(0, |last| last + 1)];
        let others =
            [Selector::FromLeft(Shape::Label, 0), Selector::FromRight(Shape::Word, 0)].into_iter().filter(is_loggers);
        let bare = prefix
            .iter()
            .cloned()
            .chain(others)
            .fold(base.clone(), |mapping, selector| mapping.with(&selector, Role::Other));
        (bare != *base && base.reads_text).then_some(bare)
    }

    fn best_trial(&self, base: Mapping) -> Option<Trial> {
        let intervals = self.intervals(&base).and_then(|mapping| self.named(self.with_units(mapping)));
        if intervals.as_ref().is_some_and(|trial| !trial.habits.is_log) {
            return intervals;
        }
        let mut best = None;
        for time in self.times(&base) {
            let timed = self.with_durations(base.with(&time.selector, Role::Time));
            let trials = self.tellings(&timed).into_iter().map(|mapping| self.named(self.with_units(mapping)));
            let trials = trials.flatten().filter(|trial| trial.mapping.vocabulary.is_any() || trial.score.has_pairs());
            best = better(best, trials.fold(None, |best, trial| better(best, Some(trial), 0)), 25);
        }
        if best.as_ref().is_none_or(|best| !best.score.is_sound() || !best.score.has_clock()) && base.has_message() {
            best = better(best, self.without_clock(&self.with_units(self.with_durations(base))), 0);
        }
        better(best, intervals, 0)
    }

    /// The roles that go by titles alone.
    fn with_titled_columns(&self, base: &Mapping) -> Mapping {
        let mut mapping = base.clone();
        let is_method = |column: &&Column| column.all(|value| words::sense(value) == Sense::Method);
        let method = self.titled(base, Role::Route).into_iter().find(is_method);
        let path =
            self.titled(base, Role::Route).into_iter().find(|column| column.mostly(|value| value.starts_with(b"/")));
        if let Some((method, path)) = method.zip(path).filter(|_| self.habits(base).is_log) {
            mapping = mapping.with(&method.selector, Role::Route).with(&path.selector, Role::Route);
        }
        for role in [Role::StartDate, Role::EndDate, Role::Date, Role::Unit, Role::Status] {
            let fits = |column: &&Column| match role {
                Role::Unit => true,
                // With `started` among them, they are event words.
                Role::Status => !(column.has(Kind::Start) && column.has(Kind::End)),
                _ => !column.has_times() || column.has_dates() || column.has_packed_dates(),
            };
            mapping = self
                .titled(&mapping, role)
                .into_iter()
                .find(fits)
                .map_or(mapping.clone(), |column| mapping.with(&column.selector, role));
        }
        // A date is never dropped, whatever its title.
        let date = self
            .free(&mapping)
            .find(|column| column.has_dates() && 2 * column.values.len() > self.sample.records.len());
        if let Some(date) = date.filter(|_| !mapping.has(Role::Date) && !mapping.has(Role::StartDate)) {
            mapping = mapping.with(&date.selector, Role::Date);
        }
        // What a known layout has before its message is no part of a name.
        let hinted = self.columns.iter().filter(|column| {
            column.hint.as_ref().is_some_and(|hint| hint.role.is_track()) && column.shape() != Shape::Keyed
        });
        hinted.fold(mapping, |mapping, column| mapping.with(&column.selector, Role::Other))
    }

    /// The mapping with the roles of spans, if the records have ids and name their parents by them.
    pub fn with_spans(&self, mapping: &Mapping) -> Option<Mapping> {
        let mut spans = mapping.clone();
        for role in [Role::Parent, Role::Id, Role::Trace, Role::Service, Role::Error] {
            spans =
                self.titled(&spans, role).first().map_or(spans.clone(), |column| spans.with(&column.selector, role));
        }
        let column = |role| self.column(&spans.binding(role)?.selector);
        let (id, parent, name) = (column(Role::Id)?, column(Role::Parent)?, column(Role::Name));
        let has_parents_in = |column: &Column| parent.values.iter().any(|one| column.values.contains(one));
        // Under such a plain title, an id that always comes with the same name may be that function's.
        let is_repeated = id.distinct().len() * if mapping.has(Role::Event) { 2 } else { 1 } < id.values.len();
        let numbers_functions = id.title == b"id"
            && is_repeated
            && !spans.has(Role::Trace)
            && name.is_some_and(|name| name.distinct().len() == id.distinct().len());
        (!numbers_functions && (has_parents_in(id) || !name.is_some_and(has_parents_in))).then_some(spans)
    }

    /// A record as a call with two of its start, its end and its duration.
    fn intervals(&self, base: &Mapping) -> Option<Mapping> {
        let find = |role| {
            self.titled(base, role).into_iter().find(|column| {
                column.has_times()
                    || self.sample.top.is_understood && (column.values.len() < 3 || column.mostly(is_pair))
            })
        };
        let [start, end, duration, time] = [Role::Start, Role::End, Role::Duration, Role::Time].map(find);
        let dated =
            |role| self.titled(&base.without(&[role]), role).first().copied().filter(|column| column.has_times());
        let (start, end) = (start.or_else(|| dated(Role::StartDate)), end.or_else(|| dated(Role::EndDate)));
        let has_events = self.columns.iter().any(|column| {
            column.tier(Role::Name).is_none()
                && column.mostly(|value| words::kind_of_field(value).is_some())
                && column.has(Kind::End)
        });
        let roles = match (start, end, duration) {
            (Some(start), Some(end), _) => [(start, Role::Start), (end, Role::End)],
            (Some(start), _, Some(duration)) => [(start, Role::Start), (duration, Role::Duration)],
            (_, Some(end), Some(duration)) if !has_events => [(end, Role::End), (duration, Role::Duration)],
            (_, Some(end), _) if !has_events => [(time?, Role::Start), (end, Role::End)],
            _ => return None,
        };
        let plain = if self.titled(base, Role::Name).is_empty() {
            base.clone()
        } else {
            Mapping { reads_text: false, ..base.without(&[Role::Message]) }
        };
        Some(roles.into_iter().fold(plain, |mapping, (column, role)| mapping.with(&column.selector, role)))
    }

    /// The fields that could be the time, the likeliest first. A logger's own time is nearer the truth than that of
    /// the container or the journal around it, unless it is coarser.
    pub fn times(&self, base: &Mapping) -> Vec<&Column> {
        let most = self
            .columns
            .iter()
            .filter(|column| column.has_times())
            .map(|column| column.values.len())
            .max()
            .unwrap_or(0);
        let is_other = |column: &Column| {
            let has_title = |role| column.tier(role).is_some();
            !has_title(Role::Time)
                && Role::ALL.iter().any(|&(role, _)| has_title(role) && role != Role::Date)
                && column.title != b"ms"
        };
        let is_titled = |column: &Column| {
            column.tier(Role::Time).is_some_and(|tier| column.has_times() || tier == 0 && self.sample.top.is_understood)
        };
        let has_clock = self.columns.iter().any(|column| {
            column.shape() != Shape::Number
                && column.has_times()
                && column.pace().has_unit
                && column.mostly(|value| value.contains(&b':'))
        });
        let free =
            self.columns.iter().filter(|column| matches!(base.role_of(&column.selector), None | Some(Role::Date)));
        let times = free.filter(|column| {
            is_titled(column) || column.has_times() && !is_other(column) && 10 * column.values.len() >= most
        });
        let times = times
            .map(|column| (column, column.pace()))
            .filter(|(column, pace)| pace.has_unit && pace.goes_forwards || !has_clock || is_titled(column));
        let depth = |column: &Column| match column.selector {
            Selector::Key(_) if column.tier(Role::Time) == Some(0) => (column.is_inner, usize::MAX),
            Selector::FromLeft(Shape::Clock, others) => (column.is_inner, others + 1),
            Selector::Column(at) if self.sample.top.titles.is_empty() => (false, at),
            _ => (false, 0),
        };
        let ranked = times.ranked(|(column, pace)| {
            let tier = column.tier(Role::Time).filter(|_| column.shape() == Shape::Cell).unwrap_or(9);
            (tier, Reverse((pace.goes_forwards, pace.has_unit, pace.is_fine, depth(column), is_titled(column))))
        });
        let ranked = ranked.collect_vec();
        // A time that has a fault is not outdone by a number that never changes.
        let some_go_forwards = ranked.iter().any(|(_, pace)| pace.goes_forwards);
        let sound = ranked.into_iter().filter(|(column, pace)| {
            pace.goes_forwards || is_titled(column) || !some_go_forwards && column.distinct().len() > 1
        });
        sound.map(|(column, _)| column).take(TIMES).collect()
    }

    /// Keys that never stand together are each the duration of some lines. tracing-subscriber has it in two parts.
    fn with_durations(&self, mapping: Mapping) -> Mapping {
        let has_units = |column: &&Column| {
            column.shape() == Shape::Keyed
                && column.all(|value| duration::scan(value).is_some())
                && among(&column.title, "time t d dt")
        };
        let is_second_time = |column: &&Column| {
            mapping.has(Role::Time) && column.title == b"time" && column.unit(Role::Duration).is_some()
        };
        let titled = self
            .titled(&mapping, Role::Duration)
            .into_iter()
            .chain(self.free(&mapping).filter(|column| has_units(column) || is_second_time(column)));
        let (mut lines, mut with_them) = (0, mapping.clone());
        // Serilog's `{Elapsed} ms` has its unit in the message.
        let has_unit = |column: &Column| column.mostly(|value| duration::scan(value).is_some());
        let is_said = self.has_said_durations();
        for column in titled.filter(|column| {
            column.has_times() && (!is_said || has_unit(column) || column.unit(Role::Duration).is_some())
        }) {
            let is_part = column.title == b"idle" && lines > 0;
            if is_part
                || column.title != b"idle"
                    && lines + column.values.len() <= self.sample.records.len()
                    && (lines == 0 || !self.stand_together(&with_them, column))
            {
                (lines, with_them) = (lines + column.values.len(), with_them.with(&column.selector, Role::Duration));
            }
        }
        with_them
    }

    /// Whether messages state durations.
    fn has_said_durations(&self) -> bool {
        let are_durations = |column: &Column| column.mostly(|value| duration::scan(value).is_some());
        self.columns.iter().any(|column| column.shape() == Shape::Number && are_durations(column))
    }

    fn stand_together(&self, mapping: &Mapping, column: &Column) -> bool {
        let durations = || mapping.bindings.iter().filter(|binding| binding.role == Role::Duration);
        self.sample.records.iter().any(|record| {
            record.find(&column.selector).is_some() && durations().any(|one| record.find(&one.selector).is_some())
        })
    }

    /// The ways in which a record could tell what happens: by a field of its own, in its message, or by a duration.
    fn tellings(&self, timed: &Mapping) -> Vec<Mapping> {
        let plain = Mapping { reads_text: timed.reads_text, ..timed.without(&[Role::Message]) };
        let is_log = self.habits(&plain).is_log;
        let cells = self.columns.iter().filter(|column| {
            matches!(column.shape(), Shape::Cell | Shape::Keyed) && plain.role_of(&column.selector).is_none()
        });
        let told = |column: &Column| column.values.iter().filter(|value| words::kind_of_field(value).is_some()).count();
        // Beside durations, ends alone will do, but not the `close` of some other field.
        let is_titled = |column: &Column| column.tier(Role::Event).or(column.tier(Role::Message)).is_some();
        let fits = |column: &Column| {
            !timed.has(Role::Duration) || column.has(Kind::End) && (column.has(Kind::Start) || is_titled(column))
        };
        let events = cells.clone().filter(|column| told(column) > 0 && fits(column));
        // Functions get called `b`, `e` and `start`.
        let events = events.ranked(|column| {
            (
                column.tier(Role::Name).is_some_and(|tier| tier < 2),
                Reverse(told(column)),
                column.all(|value| value.len() == 1),
            )
        });
        let with_event = |column: &Column| {
            let mapping = if is_log { plain.clone() } else { plain.without(&[Role::Duration]) };
            Mapping { vocabulary: Vocabulary::among(&column.distinct()), ..mapping.with(&column.selector, Role::Event) }
        };
        let mut all = events.take(2).map(with_event).collect_vec();
        if timed.has_message() {
            all.extend(
                [Vocabulary::default()]
                    .into_iter()
                    .chain(self.vocabularies())
                    .map(|vocabulary| Mapping { vocabulary, ..timed.clone() }),
            );
        } else if timed.has(Role::Duration) {
            // A table's time is the start of its call, and a logger's the end.
            let from_start = timed.binding(Role::Time).map(|time| timed.with(&time.selector, Role::Start));
            all.extend(
                from_start.into_iter().chain([timed.clone()]).ranked(|mapping| mapping.has(Role::Time) != is_log),
            );
        }
        // Any two words will do that take turns as starts and ends do.
        for column in
            self.free(timed).filter(|column| column.values.len() >= 4 && !column.has_times() && !column.is_level())
        {
            let is_text = matches!(column.shape(), Shape::Word | Shape::Label);
            if let [start, end] = column.distinct()[..]
                && !self.has_said_durations()
                && (is_text || !column.has(Kind::End))
                && words::kind_of_field(start) != Some(Kind::End)
                && !is_id(start)
                && column.suspect(true, true).is_none_or(|one| one.standing != Standing::Sure)
                && column.values.last().is_some_and(|last| last == end)
                && column.values.iter().filter(|value| *value == start).count() * 2 == column.values.len()
                && column.values.windows(2).any(|pair| pair[0] == pair[1])
            {
                let mapping = if is_text {
                    timed.clone()
                } else if cells.clone().any(|cell| cell.selector == column.selector) {
                    with_event(column)
                } else {
                    continue;
                };
                all.extend(
                    (all.is_empty() || !timed.has(Role::Duration))
                        .then(|| Mapping { vocabulary: Vocabulary::of(start, end), ..mapping }),
                );
            }
        }
        all
    }

    /// The commonest words for a start, each with the commonest for an end.
    fn vocabularies(&self) -> Vec<Vocabulary> {
        let texts = self.columns.iter().filter(|column| {
            matches!(column.selector, Selector::FromLeft(Shape::Word | Shape::Label | Shape::Bracket, _))
        });
        let all = texts
            .flat_map(|column| &column.values)
            .filter(|word| word.len() < 12 && !word.contains(&b'.') && !word.contains(&b':'))
            .collect_vec();
        let commonest = |kind| {
            let words = distinct(all.iter().copied())
                .filter(|word| words::kind_of_field(word) == Some(kind) && !among(word, "in out s"));
            let count = |word| all.iter().filter(|&&other| other == word).count();
            words.ranked(|&word| (Reverse(count(word)), word)).take(WORDS).collect_vec()
        };
        let pairs = commonest(Kind::Start).into_iter().cartesian_product(commonest(Kind::End));
        // A function may be called `b`, but no log has that for a start and `exit` for an end.
        let are_alike = |(start, end): &(&Vec<u8>, &Vec<u8>)| (start.len() == 1) == (end.len() == 1);
        pairs.filter(are_alike).map(|(start, end)| Vocabulary::of(start, end)).collect()
    }

    /// Durations with no time: a tree by its indentation or its braces, or a list.
    fn without_clock(&self, base: &Mapping) -> Option<Trial> {
        if self.sample.syntax != Syntax::Lines
            || !base.has(Role::Duration)
                && !self.sample.records.iter().any(|record| record.fields.iter().any(|field| field.is_duration))
        {
            return None;
        }
        let told = [Vocabulary::default()]
            .into_iter()
            .chain(self.vocabularies())
            .map(|vocabulary| Mapping { vocabulary, ..base.clone() });
        let paired = told.map(|mapping| self.trial(mapping)).filter(|trial| trial.score.has_pairs());
        let trees = [false, true]
            .into_iter()
            .cartesian_product([false, true])
            .map(|(by_name, has_callees_first)| Tree { by_name, has_callees_first });
        let trees = trees.filter_map(|tree| self.named(Mapping { tree: Some(tree), ..base.clone() }));
        let trees = trees.ranked(|trial| (trial.score.errors, Reverse(trial.score.depth())));
        paired.chain(trees).fold(None, |best, trial| better(best, Some(trial), 0))
    }

    /// The mapping with what its columns' titles and values say of units, dates and decimal marks.
    pub fn with_units(&self, mut mapping: Mapping) -> Mapping {
        let of_file = mapping
            .binding(Role::Unit)
            .and_then(|unit| self.column(&unit.selector))
            .filter(|unit| unit.distinct().len() == 1);
        let of_file = of_file.and_then(|unit| Measure::named(&unit.values[0]));
        let (mut order, mut mark) = (mapping.order, mapping.decimal_mark);
        for binding in mapping.bindings.iter_mut().filter(|binding| Role::TIMED.contains(&binding.role)) {
            let Some(column) = self.column(&binding.selector) else { continue };
            let mut numbers = column.values.iter().filter(|value| !value.contains(&b':'));
            binding.unit = binding.unit.or_else(|| column.unit(binding.role)).or(of_file);
            order = order.or(column
                .has_packed_dates()
                .then_some(Order::Ymd)
                .filter(|_| column.mostly(|value| value.iter().all(u8::is_ascii_digit))));
            let has_commas =
                self.sample.syntax == Syntax::Cells(b';') && numbers.clone().any(|value| value.contains(&b','));
            let needs_stating = |&mark: &u8| {
                mark == b','
                    || self.sample.syntax == Syntax::Cells(b';')
                    || column.values.iter().any(|value| value.contains(&b','))
            };
            mark = mark
                .or(numbers.find_map(|value| number::decimal_mark(value)).filter(needs_stating))
                .or(has_commas.then_some(b','));
        }
        Mapping { order, decimal_mark: mark, ..mapping }
    }
}
