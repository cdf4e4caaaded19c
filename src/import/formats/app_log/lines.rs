//! Reads lines by one pattern into a ledger.
//!
//! Matching a pattern is slow. But a log says the same few things again and again, at other times. So what each line
//! came to is remembered by its text without its time, and most lines cost one timestamp and one lookup.

use super::event_words::EventWords;
use super::pattern::{Match, Pattern, number_length};
use crate::import::builder::Builder;
use crate::import::fields::ledger::{LabelId, Ledger, Texts};
use crate::import::fields::role::{Role, Spot};
use crate::import::fields::split::split;
use crate::import::fields::{context, names, noise};
use crate::import::interner::Interner;
use crate::import::text::date::{self, Date};
use crate::import::text::tidy::Tidy;
use crate::import::text::timestamp::{ClockScanner, Since, Timestamp};
use crate::import::text::words;
use crate::model::bytes::{is_word, run_back};
use crate::model::decimal::Measure;
use itertools::Itertools;
use std::ops::Range;

/// Lines that carry ids or arguments never come again, and would only fill the memory.
const MOST_REMEMBERED: usize = 1 << 18;

pub struct Lines {
    pub pattern: Pattern,
    /// The words that pair up in the first lines. They go first where a line has several.
    usual: EventWords,
    pub ledger: Ledger,
    seen: Interner,
    /// For each line seen: its label, and a date that stands apart from its time.
    meanings: Vec<Option<(LabelId, Option<Date>)>>,
    /// Where the last event had its time.
    time_offset: usize,
    clocks: ClockScanner,
    key: Vec<u8>,
}

impl Lines {
    pub fn new(pattern: Pattern, usual: EventWords) -> Self {
        let (ledger, seen, meanings, key) = Default::default();
        Self { clocks: ClockScanner::new(pattern.order), pattern, usual, ledger, seen, meanings, time_offset: 0, key }
    }

    /// Returns whether the line may be an event.
    #[inline]
    pub fn read(&mut self, raw: &[u8], builder: &mut Builder) -> bool {
        let tidy = Tidy::literal(raw);
        let line = tidy.trim_ascii();
        let mut time = self.time_at(line, self.time_offset);
        let mut meaning = time.and_then(|_| self.seen.get(&self.key)).map(|seen| self.meanings[seen as usize]);
        if meaning.is_none() && self.has_event_word(line) {
            let found = self.find(line);
            if let Some(spot) = found.as_ref().and_then(|found| found.spot(Role::Time)) {
                self.time_offset = spot.span.start;
                time = self.time_at(line, self.time_offset);
            }
            meaning = time.map(|time| self.remember(line, found, time, builder));
        }
        let Some((time, (label, date))) = time.zip(meaning.flatten()) else { return false };
        self.ledger.event(label, time.on(date), builder);
        true
    }

    /// The timestamp at this offset. It leaves the rest of the line in `key`.
    #[inline]
    fn time_at(&mut self, line: &[u8], offset: usize) -> Option<Timestamp> {
        let (before, text) = line.split_at_checked(offset)?;
        let (time, length) = self.clocks.scan(text).or_else(|| {
            let measure = self.pattern.measure.unwrap_or(Measure::TICKS);
            let length = number_length(text, measure).filter(|_| !self.pattern.wants_clock)?;
            Some((Timestamp::number(measure.read(&text[..length])?), length))
        })?;
        self.key.clear();
        self.key.extend_from_slice(before);
        self.key.push(b'\n');
        self.key.extend_from_slice(&text[length..]);
        Some(time)
    }

    #[inline]
    fn has_event_word(&self, line: &[u8]) -> bool {
        let is_in_a_sentence = |before: &[u8]| {
            matches!(before, [.., b'a'..=b'z', b'a'..=b'z', b' '])
                && before.rsplit(|byte| !is_word(byte)).nth(1).is_some_and(|word| !words::is_level_field(word))
        };
        // An unusual word in mid-sentence is talk. It would be found out in the end, but at a cost for each line.
        let counts = |span: Range<usize>| {
            self.usual.is_any()
                || self.usual.has(&line[span.clone()])
                || self.pattern.words.has(&line[span.clone()])
                || !is_in_a_sentence(&line[..span.start])
                || !self.ledger.labels.first().is_some_and(|first| !first.lead.is_prose && self.is_word_first())
        };
        !self.pattern.words.are_built_in() || words::all(line).any(|(span, _)| counts(span))
    }

    fn is_word_first(&self) -> bool {
        self.pattern.text.find("{event") < self.pattern.text.find("{name")
    }

    pub fn find(&self, line: &[u8]) -> Option<Match> {
        let by_usual = if self.usual.is_any() { None } else { self.pattern.find(line, &self.usual) };
        by_usual.or_else(|| self.pattern.find(line, &self.pattern.words))
    }

    fn remember(
        &mut self,
        line: &[u8],
        found: Option<Match>,
        time: Timestamp,
        builder: &Builder,
    ) -> Option<(LabelId, Option<Date>)> {
        if let Some(seen) = self.seen.get(&self.key) {
            return self.meanings[seen as usize];
        }
        let meaning = found.and_then(|found| {
            let (name, spots) = narrowed(&self.pattern, line, &found)?;
            let context = context::of(line, &spots);
            let texts = |role| spots.iter().filter(move |spot| spot.role == role).map(|spot| &line[spot.span.clone()]);
            let thread = texts(Role::Thread).collect_vec().join(&b'/');
            let texts = Texts {
                word: texts(Role::Event).next()?,
                name: &line[name],
                thread: &thread,
                context: &context,
                service: b"",
            };
            let label = self.ledger.label(found.kind, texts, context::lead(&context), builder.position().0);
            Some((label, (time.since == Since::Midnight).then(|| date_in(&context)).flatten()))
        });
        if self.seen.len() < MOST_REMEMBERED {
            self.seen.intern(&self.key);
            self.meanings.push(meaning);
        }
        meaning
    }

    /// Cuts the names down, and marks the lines that are no events. `is_stated` is whether the user wrote the pattern.
    pub fn sift(&mut self, is_stated: bool) {
        noise::mark_prose(&mut self.ledger);
        names::share(&mut self.ledger);
        let is_own = |word: &[u8]| is_stated && self.pattern.words.has(word) && words::kind(word).is_none();
        noise::mark_unpaired(&mut self.ledger, is_own);
    }
}

/// Where the name is, and the spots with the `key=value` fields after the name left out of its own.
pub fn narrowed(pattern: &Pattern, line: &[u8], found: &Match) -> Option<(Range<usize>, Vec<Spot>)> {
    let mut spots = found.spots.clone();
    let spot = &mut spots.iter_mut().find(|spot| spot.role == Role::Name)?.span;
    let (start, text) = (spot.start, &line[spot.clone()]);
    let name = if pattern.names_a_span() { names::innermost_span(text) } else { names::find(text) };
    spot.end =
        start + name.fields_from - run_back(&text[name.span.end..name.fields_from], |byte| b" \t,|".contains(byte));
    Some((start + name.span.start..start + name.span.end, spots))
}

fn date_in(context: &[u8]) -> Option<Date> {
    split(context, 0..context.len()).into_iter().find_map(|field| date::whole(&context[field.span]))
}
