//! Finds where an app log's lines have their time, their event word and their name.
//!
//! A typical start is cut into fields, and each way of giving those the three roles is written as a pattern and tried
//! on the first lines. Under the right one most starts meet their ends, and the time goes forwards.

use super::event_words::EventWords;
use super::known::{Known, LAYOUTS};
use super::lines::{Lines, narrowed};
use super::pattern::{Pattern, number_length};
use crate::import::builder::Builder;
use crate::import::fields::context::{self, Position, Style, write_pattern};
use crate::import::fields::ledger::Pace;
use crate::import::fields::role::{Role, Spot};
use crate::import::fields::split::{Field, split};
use crate::import::fields::threads::{Cue, cue_of_title, look_like_threads};
use crate::import::fields::{names, noise};
use crate::import::text::date::Order;
use crate::import::text::timestamp::scan_clock;
use crate::import::text::words::{self, is_level_field};
use crate::model::bytes::{among, find, is_word, run_back};
use crate::model::decimal::Measure;
use crate::model::event::Kind;
use itertools::Itertools;
use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

/// How many starts are taken apart, and how many fields of each are tried as its time and as its name.
const SEEDS: usize = 3;
const TIMES: usize = 5;
const NAMES: usize = 6;

/// Before a name, these are likelier a field of their own than its first word.
const MAYBE_THREADS: &str = "ui gui io bg fg";

/// The first lines that could be events.
pub struct Sample<'a>(pub Vec<Cow<'a, [u8]>>);

/// How a pattern does on the sample.
pub struct Trial {
    pub lines: Lines,
    pub style: Style,
    pub pairs: u32,
    pub pace: Pace,
    /// A line's field that it takes for the time.
    pub time: Vec<u8>,
}

/// A known logger's say on the other fields.
#[derive(Default)]
pub struct Logger {
    pub thread: Option<Position>,
    pub explains_all: bool,
}

impl Trial {
    fn names(&self) -> Vec<&[u8]> {
        let ledger = &self.lines.ledger;
        ledger.kept().map(|label| ledger.names.name(label.name)).filter(|name| !name.is_empty()).unique().collect()
    }

    fn likeness(&self) -> Likeness {
        let names = self.names();
        let are = |test: fn(&[u8]) -> bool| names.iter().all(|name| test(name));
        let has_other_field = |name: &[u8]| {
            name.split(|&byte| byte == b' ').any(|word| {
                is_logger(word)
                    || is_place(word)
                    || word.len() > 3 && is_level_field(word) && !word[1].is_ascii_lowercase()
            })
        };
        if are(|name| is_level_field(name) && name.len() > 1 || names::is_outcome_word(name) || is_place(name))
            || are_threads(&names)
        {
            Likeness::Other
        } else if are(has_other_field) || are(|name| name.len() > 3 && name.iter().all(u8::is_ascii_digit)) {
            Likeness::Logger
        } else {
            Likeness::Function
        }
    }

    /// Whether most of its events pair up.
    fn is_sound(&self) -> bool {
        4 * self.pairs > self.lines.ledger.kept().map(|label| label.rows).sum()
    }

    pub fn usual_words(&self) -> EventWords {
        let ledger = &self.lines.ledger;
        EventWords::built_in(ledger.kept().map(|label| label.word).unique().map(|word| ledger.words.name(word)))
    }

    pub fn has_sound_time(&self) -> bool {
        self.pace.rises > 0 && 4 * self.pace.falls <= self.pace.rises && !self.pace.counts_lines
    }
}

/// What the texts that a trial takes for names look like.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Function,
    Logger,
    /// Levels, threads, outcomes or places in the source.
    Other,
}

/// As a field that every line has. One function may be called `main`, or `start worker-1`, and be no thread.
fn are_threads(values: &[&[u8]]) -> bool {
    let is_one = |value: &&[u8]| look_like_threads(&[value]) && !value.contains(&b' ');
    values.iter().any(|value| *value != b"main") && values.iter().all(is_one)
}

/// `app.py:10`, or what is left of that where the line's number differs between a start and its end.
fn is_place(text: &[u8]) -> bool {
    let file = text.split(|&byte| byte == b':').next().unwrap_or(text);
    let is_numbered = text[file.len()..].iter().skip(1).all(u8::is_ascii_digit) && !text.contains(&b' ');
    is_numbered
        && file.contains(&b'.')
        && among(&file[file.len() - run_back(file, is_word)..], "py rs go js ts c cc cpp h java kt cs rb php swift")
}

/// `com.shop.Cart`
fn is_logger(text: &[u8]) -> bool {
    let last = &text[text.len() - run_back(text, is_word)..];
    text.first().is_some_and(u8::is_ascii_lowercase)
        && text[..text.len() - last.len()].ends_with(b".")
        && last.first().is_some_and(u8::is_ascii_uppercase)
        && !text.contains(&b' ')
}

impl Sample<'_> {
    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|line| line.trim_ascii())
    }

    pub fn trial(&self, pattern: Pattern, words: EventWords) -> Trial {
        let (style, mut scratch) = (pattern.style.clone(), Builder::default());
        let mut lines = Lines::new(pattern, words);
        self.lines().for_each(|line| _ = lines.read(line, &mut scratch));
        lines.sift(false);
        Trial { pairs: noise::pairs(&lines.ledger), pace: lines.ledger.pace(), lines, style, time: Vec::new() }
    }

    /// Letters and arrows are also levels and decorations, so each only counts among its own kind.
    pub fn words_like(&self, word: &[u8]) -> EventWords {
        let class = |word: &[u8]| (word[0].is_ascii_alphabetic(), word[0].is_ascii_alphabetic() && word.len() > 1);
        let seen = self.lines().flat_map(|line| words::all(line).map(|(span, _)| &line[span]));
        EventWords::built_in(seen.filter(|other| class(other) == class(word)).unique())
    }

    /// The best trials, of which each takes another field for the time.
    pub fn trials(&self) -> Vec<Trial> {
        let mut best: Vec<Trial> = Vec::new();
        for (line, word) in self.seeds() {
            let seed = Seed::new(self, line, word);
            let trials: Vec<Trial> = seed.times().into_iter().filter_map(|time| seed.best_with(&time)).collect();
            // A rarer word's line may be only talk, so it has to do much better.
            let merit = |trials: &[Trial], weight: u32| {
                trials
                    .iter()
                    .map(|trial| (trial.is_sound() && trial.likeness() == Likeness::Function, weight * trial.pairs))
                    .max()
            };
            if merit(&trials, 1) > merit(&best, 2) {
                best = trials;
            }
        }
        // Of times that go forwards, the finest wins.
        let most = best.iter().map(|trial| trial.pairs).max().unwrap_or(0);
        best.retain(|trial| 10 * trial.pairs >= 9 * most);
        best.sort_by_cached_key(|trial| {
            Reverse((
                trial.has_sound_time(),
                trial.pace.has_unit,
                trial.pace.rises > 0,
                trial.pace.rises,
                trial.time.contains(&b'.'),
            ))
        });
        let known = LAYOUTS
            .iter()
            .filter(|known| known.pattern.contains("{event"))
            .find_map(|known| self.by_known(known, best.first()));
        known.map_or(best, |known| vec![known])
    }

    fn by_known(&self, known: &Known, inferred: Option<&Trial>) -> Option<Trial> {
        let first = self.lines().find(|line| find(line, known.needs.as_bytes()).is_some())?;
        let pattern = Pattern::parse(known.pattern, scan_clock(first, None).is_some()).ok()?;
        let mut trial = self.trial(pattern, EventWords::default());
        (trial.style.time_is_first_clock, trial.style.name_is_one_field) = (trial.lines.pattern.wants_clock, true);
        let tells_as_many =
            |other: &Trial| trial.pairs >= other.pairs && (trial.names().len() > 1 || other.names().len() <= 1);
        // The `1` of `step 1: enter` is no span.
        let has_names = trial.names().iter().any(|name| !name.iter().all(u8::is_ascii_digit));
        (trial.pairs > 0 && has_names && inferred.is_none_or(tells_as_many)).then_some(trial)
    }

    /// For each of the commonest words for a start, a line in which it stands as it mostly does.
    fn seeds(&self) -> Vec<(&[u8], Range<usize>)> {
        let starts = self.lines().flat_map(|line| {
            words::all(line).filter(|(_, kind)| *kind == Kind::Start).take(4).map(move |(span, _)| (line, span))
        });
        let form = |(line, span): &(&[u8], Range<usize>)| {
            (line[span.clone()].to_ascii_lowercase(), split(line, 0..span.start).len())
        };
        let starts: Vec<_> = starts.map(|start| (form(&start), start)).collect();
        let counts = starts.iter().map(|(form, _)| form).counts();
        // Beside a whole word that is as common, a `b` is likelier a thread's name than short for "begin".
        let commonest = starts.iter().sorted_by_cached_key(|(form, _)| (Reverse(counts[form]), form.0 == b"b", form.1));
        commonest.unique_by(|(form, _)| &form.0).take(SEEDS).map(|(_, start)| start.clone()).collect()
    }

    /// What the first known layout that fits says of the fields that `lines` leaves without a role.
    pub fn logger(&self, lines: &Lines) -> Logger {
        let events: Vec<_> = self
            .lines()
            .filter_map(|line| Some((line, narrowed(&lines.pattern, line, &lines.find(line)?)?.1)))
            .take(20)
            .collect();
        let fit = |known: &Known| {
            let prefix = Pattern::parse(known.pattern, lines.pattern.wants_clock)
                .ok()
                .filter(|_| !known.pattern.contains("{event"))?;
            let fits = |(line, spots): &(&[u8], Vec<Spot>)| {
                let found = prefix.find(line, &prefix.words)?;
                let start_of = |role| spots.iter().find(|spot| spot.role == role).map(|spot| spot.span.start);
                let (rest, event) = (found.spot(Role::Name)?.span.start, start_of(Role::Event)?);
                let is_same_time = start_of(Role::Time) == Some(found.spot(Role::Time)?.span.start);
                let message = event.min(start_of(Role::Name)?).max(rest);
                (is_same_time && rest <= event).then(|| {
                    (
                        found.spot(Role::Thread).cloned(),
                        split(line, rest..message).is_empty()
                            && split(line, 0..start_of(Role::Time).unwrap_or(0)).is_empty(),
                    )
                })
            };
            let fitting: Vec<_> = events.iter().filter_map(|event| Some((event, fits(event)?))).collect();
            let ((line, spots), (thread, explains_all)) =
                fitting.first().filter(|_| 4 * fitting.len() >= 3 * events.len())?;
            let thread = thread.as_ref().and_then(|thread| {
                let offset = context::of(
                    &line[..thread.span.start],
                    &spots.iter().filter(|spot| spot.span.end <= thread.span.start).cloned().collect_vec(),
                )
                .len();
                let positions = context::positions(&context::of(line, spots));
                positions.into_iter().find(|(_, field)| field.span.start == offset).map(|(position, _)| position)
            });
            Some(Logger { thread, explains_all: *explains_all })
        };
        LAYOUTS.iter().find_map(fit).unwrap_or_default()
    }
}

/// A start, taken apart.
struct Seed<'a> {
    sample: &'a Sample<'a>,
    line: &'a [u8],
    word: Range<usize>,
    before: Vec<Field>,
    after: Vec<Field>,
}

impl<'a> Seed<'a> {
    fn new(sample: &'a Sample, line: &'a [u8], word: Range<usize>) -> Self {
        Self { sample, line, before: split(line, 0..word.start), after: split(line, word.end..line.len()), word }
    }

    fn text(&self, field: &Field) -> &'a [u8] {
        &self.line[field.span.clone()]
    }

    fn is_clock(&self, field: &Field) -> bool {
        scan_clock(self.text(field), Some(Order::Ymd)).is_some_and(|(_, length)| length == field.span.len())
    }

    /// Beside a clock time, only a number with a unit could be a finer time.
    fn times(&self) -> Vec<Field> {
        let fields = || self.before.iter().chain(&self.after);
        let has_clock = fields().any(|field| scan_clock(self.text(field), None).is_some());
        let is_time = |field: &&Field| {
            let (text, key) = (self.text(field), &self.line[field.key.clone()]);
            let is_number = number_length(text, Measure::TICKS) == Some(text.len()) && cue_of_title(key) == Cue::None;
            self.is_clock(field)
                || is_number
                    && (!has_clock
                        || text.last().is_some_and(u8::is_ascii_alphabetic)
                        || self.unit_of_key(field).is_some())
        };
        fields()
            .filter(is_time)
            .k_smallest_by_key(TIMES, |field| (!self.is_clock(field), field.span.start))
            .cloned()
            .collect()
    }

    /// The `ms` of `ts_ms=5`.
    fn unit_of_key(&self, field: &Field) -> Option<&'a [u8]> {
        let key = &self.line[field.key.clone()];
        let unit = &key[key.len() - run_back(key, u8::is_ascii_alphabetic)..];
        Measure::named(unit).filter(|_| unit.len() > 1 || key.len() > 1).map(|_| unit)
    }

    /// The trial with the likeliest name. That mostly follows the event word, and else stands just before it.
    fn best_with(&self, time: &Field) -> Option<Trial> {
        let trial = |name: Range<usize>, is_one_field| self.trial(time, name, is_one_field);
        let span = self.name_after(time);
        // `load enter [ui]` has its name first, and `app enter [load]` does not.
        let is_set_apart = span.as_ref().is_some_and(|span| {
            matches!(self.line[span.start - 1..span.end], [b' ' | b'\t' | b',', b'[' | b'(', .., b']' | b')'])
        });
        let after = span.and_then(|name| trial(name, false));
        if !is_set_apart
            && after.as_ref().is_some_and(|after| after.is_sound() && after.likeness() == Likeness::Function)
        {
            return after;
        }
        let is_titled = |field: &&Field| among(&self.line[field.key.clone()], "fn func function method name span op");
        let titled =
            self.before.iter().chain(&self.after).filter(is_titled).filter_map(|field| trial(field.span.clone(), true));
        let is_free = |field: &&Field| field.span != time.span && field.key.is_empty();
        let adjacent = self.before.last().filter(|field| is_free(field) && !field.is_bracketed).and_then(|field| {
            let one = trial(field.span.clone(), self.line[..field.span.start].ends_with(b" "));
            let is_plain = |name: &&[u8]| {
                name.rsplit(|&byte| byte == b' ')
                    .skip(1)
                    .all(|word| word.iter().all(is_word) && !look_like_threads(&[word]) && !among(word, MAYBE_THREADS))
            };
            let is_as_good = |words: &Trial| {
                words.names().iter().all(is_plain) && one.as_ref().is_none_or(|one| words.pairs >= one.pairs)
            };
            trial(self.words_up_to(field), false).filter(is_as_good).or(one)
        });
        let others =
            self.before.iter().rev().skip(adjacent.is_some().into()).chain(&self.after).filter(is_free).take(NAMES);
        let others = others.filter_map(|field| Some((field.is_bracketed, trial(field.span.clone(), false)?)));
        let others = others
            .sorted_by_cached_key(|(is_bracketed, other)| (*is_bracketed, Reverse(other.names().len())))
            .map(|(_, other)| other);

        // Whatever is the same in all lines pairs up too, and would hide a fault in the names after the event word.
        let least_names = after
            .as_ref()
            .filter(|after| after.likeness() == Likeness::Function)
            .map_or(1, |after| after.names().len().clamp(1, 2));
        let rivals =
            titled.chain(adjacent).chain(others).filter(|rival| rival.pairs > 0 && rival.names().len() >= least_names);
        let is_no_rival = |trial: &Trial| least_names > 1 && trial.likeness() > Likeness::Function;
        let outdoes = |rival: &Trial| {
            is_set_apart && after.as_ref().is_some_and(|after| rival.names().len() >= after.names().len())
        };
        let rank = |trial: &Trial, position: u8| (is_no_rival(trial), !trial.is_sound(), trial.likeness(), position);
        let rivals: Vec<_> = rivals.map(|rival| (rank(&rival, if outdoes(&rival) { 0 } else { 2 }), rival)).collect();
        after
            .map(|after| (rank(&after, 1), after))
            .into_iter()
            .chain(rivals)
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, trial)| trial)
    }

    /// A field with the plain words before it: `load page`.
    fn words_up_to(&self, last: &Field) -> Range<usize> {
        let (mut start, is_sentence) = (last.span.start, self.line[last.span.end..self.word.start] == *b" ");
        for field in self.before.iter().rev().skip_while(|field| field.span != last.span).skip(1) {
            let word = self.text(field);
            if self.line[field.span.end..start] != *b" "
                || !word.iter().all(u8::is_ascii_alphabetic)
                || !is_sentence && word[0].is_ascii_uppercase() && word.iter().any(u8::is_ascii_lowercase)
                || is_level_field(word)
                || look_like_threads(&[word])
                || !field.key.is_empty()
            {
                break;
            }
            start = field.span.start;
        }
        start..last.span.end
    }

    /// All that follows the event word, but for the time and the fields that every line has first or last there.
    fn name_after(&self, time: &Field) -> Option<Range<usize>> {
        let word = &self.line[self.word.clone()];
        let like_this = self.sample.lines().filter_map(|line| {
            Some((line, words::all(line).find(|(span, _)| line[span.clone()].eq_ignore_ascii_case(word))?.0))
        });
        let plain = |line: &'a [u8], from: usize| {
            split(line, from..line.len()).into_iter().filter(|field| field.key.is_empty()).collect_vec()
        };
        let rows: Vec<(&[u8], Vec<Field>)> =
            like_this.take(100).map(|(line, span)| (line, plain(line, span.end))).collect();
        let is_column = |pick: &dyn Fn(&[Field]) -> Option<&Field>| {
            let cells: Vec<(&[u8], &Field)> =
                rows.iter().filter_map(|(line, fields)| Some((*line, pick(fields)?))).collect();
            let values: Vec<&[u8]> = cells.iter().map(|(line, field)| &line[field.span.clone()]).collect();
            let is_set_apart = |(line, field): &(&[u8], &Field)| {
                field.is_bracketed
                    && matches!(
                        line[..field.span.start].trim_ascii_end(),
                        [.., b' ' | b'\t' | b',', b'['] | [.., b'\t' | b',', b'(']
                    )
            };
            let are = |test: fn(&[u8]) -> bool| values.iter().all(|value| test(value));
            let is_one_kind = cells.iter().all(is_set_apart)
                || are(|value| is_level_field(value) && value.len() > 1)
                || are(|value| look_like_threads(&[value]))
                || are(is_place)
                || are(is_logger)
                || cells.iter().all(|(line, field)| line[..field.span.start].ends_with(b" ("))
                    && are(|value| value.iter().all(u8::is_ascii_digit))
                || are(|value| value == b"at");
            10 * cells.len() >= 9 * rows.len() && !cells.is_empty() && is_one_kind
        };
        let fields = plain(self.line, self.word.end);
        let (mut first, mut end) = (0, fields.len());
        let is_time = |field: &Field| field.span == time.span;
        while end - first > 1 {
            let (skipped, dropped) = (first, fields.len() - end);
            if fields[first + 1..end].iter().any(is_time)
                && (is_time(&fields[end - 1])
                    || !fields[first..end - 1]
                        .iter()
                        .take_while(|field| !is_time(field))
                        .all(|field| self.is_side_field(field)))
                || is_column(&|fields| fields.iter().skip(skipped + 1).nth_back(dropped))
            {
                end -= 1;
            } else if is_time(&fields[first])
                || is_column(&|fields| fields[..fields.len().saturating_sub(dropped + 1)].get(skipped))
                    && (fields[first].is_bracketed || self.text(&fields[first]) != b"main")
            {
                first += 1;
            } else {
                break;
            }
        }
        let (first, last) = fields
            .get(first)
            .zip(fields[..end].last())
            .filter(|(first, _)| !is_time(first) && self.text(first) != b"at")?;
        // Where fields are set apart by bars, tabs or commas, a name is one of them.
        let joints: &[u8] = if self.line[self.word.end..].starts_with(b",") { b"|\t," } else { b"|\t" };
        self.line[first.span.start..last.span.end].iter().all(|byte| !joints.contains(byte)).then_some(())?;
        let closing = self.line[last.span.end..].iter().take_while(|byte| b")]}>'".contains(byte)).count();
        let opening = first.is_bracketed && b"[(<".contains(&self.line[first.span.start - 1]);
        Some(first.span.start - usize::from(opening)..last.span.end + closing)
    }

    fn is_side_field(&self, field: &Field) -> bool {
        let text = self.text(field);
        is_level_field(text) || text != b"main" && look_like_threads(&[text])
    }

    fn trial(&self, time: &Field, name: Range<usize>, name_is_one_field: bool) -> Option<Trial> {
        let (text, is_clock) = (self.text(time), self.is_clock(time));
        let is_packed = is_clock && scan_clock(text, None).is_none();
        let first_clock = self.before.iter().chain(&self.after).find(|field| self.is_clock(field));
        let style = Style {
            time: if is_packed {
                Order::Ymd.word().into()
            } else {
                String::from_utf8_lossy(self.unit_of_key(time).filter(|_| !is_clock).unwrap_or_default()).into()
            },
            time_is_first_clock: first_clock.is_some_and(|first| first.span == time.span),
            name_is_one_field,
            ..Style::default()
        };
        let spots = [(time.span.clone(), Role::Time), (self.word.clone(), Role::Event), (name, Role::Name)];
        let mut spots = spots.map(|(span, role)| Spot { span, role });
        Spot::sort(&mut spots);
        spots.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start).then_some(())?;
        let pattern = Pattern::parse(&write_pattern(self.line, &spots, &style, &[]), is_clock).ok()?;
        let word = &self.line[self.word.clone()];
        let trial = self.sample.trial(pattern, self.sample.words_like(word));
        // If its own word turns out to be talk, then so is the seed.
        trial.usual_words().has(word).then_some(Trial { style, time: text.into(), ..trial })
    }
}
