//! The words that start and end a call in one log.

use crate::import::text::words::{self, Sense};
use crate::model::bytes::{is_word, run};
use crate::model::event::Kind;
use itertools::Itertools;

/// With none listed, all the built-in ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vocabulary(Vec<(Vec<u8>, Kind)>);

impl Vocabulary {
    pub fn of(start: &[u8], end: &[u8]) -> Self {
        Self(vec![(start.into(), Kind::Start), (end.into(), Kind::End)])
    }

    /// For a field with these values. Beside `enter` and `exit`, `new` and `close` tell of the same calls again.
    pub fn among(values: &[&[u8]]) -> Self {
        let plain = Self(values.iter().filter_map(|value| Some((value.to_vec(), words::kind(value)?))).collect());
        let has_other =
            |kind| values.iter().any(|value| words::kind(value).is_none() && words::kind_of_field(value) == Some(kind));
        if [Kind::Start, Kind::End].into_iter().all(|kind| plain.has(kind) && has_other(kind)) {
            plain
        } else {
            Self::default()
        }
    }

    /// Reads `get,open|release,close`: what starts a call, then what ends it. Built-in words keep their meaning on
    /// either side, but a letter only among its like: the `e` of `e|x` is short for "enter".
    pub fn parse(list: &str) -> Option<Self> {
        let sides: Vec<Vec<&[u8]>> = list
            .split('|')
            .map(|side| side.split(',').map(|word| word.trim().as_bytes()).filter(|word| !word.is_empty()).collect())
            .collect();
        let are_built_in = sides.iter().flatten().all(|word| words::kind(word).is_some());
        let built_in = |word: &[u8]| words::kind(word).filter(|_| are_built_in || !matches!(word, [b'A'..=b'z']));
        let has = |side: usize, kind| {
            sides.get(side).is_some_and(|side| side.iter().any(|word| built_in(word) == Some(kind)))
        };
        let is_reversed = has(0, Kind::End) && !has(0, Kind::Start) || has(1, Kind::Start) && !has(1, Kind::End);
        let by_side = |side: usize| {
            (sides.len() == 2).then_some(if (side == 0) != is_reversed { Kind::Start } else { Kind::End })
        };
        let listed = sides.iter().enumerate().flat_map(|(at, side)| {
            side.iter().filter_map(move |word| Some((word.to_vec(), built_in(word).or_else(|| by_side(at))?)))
        });
        Some(Self(listed.collect())).filter(|listed| list.is_empty() || !listed.is_any())
    }

    /// As a pattern lists them.
    pub fn list(&self) -> String {
        let side =
            |kind| self.0.iter().filter(|one| one.1 == kind).map(|(word, _)| String::from_utf8_lossy(word)).join(",");
        if self.is_any() { String::new() } else { format!("{}|{}", side(Kind::Start), side(Kind::End)) }
    }

    pub fn is_any(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.0.iter().any(|one| one.1 == kind)
    }

    pub fn add(&mut self, word: &[u8], kind: Kind) {
        self.remove(word);
        self.0.push((word.into(), kind));
    }

    pub fn remove(&mut self, word: &[u8]) {
        self.0.retain(|(listed, _)| !listed.eq_ignore_ascii_case(word));
    }

    #[inline]
    fn listed(&self, word: &[u8]) -> Option<Kind> {
        self.0.iter().find(|(listed, _)| listed.eq_ignore_ascii_case(word)).map(|&(_, kind)| kind)
    }

    /// What a word of a message does. A lone letter has to be listed.
    #[inline]
    pub fn in_message(&self, word: &[u8], sense: Sense) -> Option<Kind> {
        match sense {
            _ if !self.is_any() => self.listed(word),
            Sense::Event(kind) if !matches!(word, [b'A'..=b'z']) => Some(kind),
            _ => None,
        }
    }

    /// What a field does that holds nothing but the word.
    #[inline]
    pub fn in_field(&self, field: &[u8]) -> Option<Kind> {
        if self.is_any() { words::kind_of_field(field) } else { self.listed(field) }
    }

    /// The length of the word at an offset of a line, unless it is a part of something else there, as in `start.py`.
    pub fn length_at(&self, line: &[u8], offset: usize, takes_signs: bool) -> Option<usize> {
        let (before, text) = line.split_at(offset);
        let is_sign = |byte: &u8| b"-=<>".contains(byte);
        let length = if self.is_any() {
            let word =
                &text[..run(&text[..text.len().min(16)], if is_sign(text.first()?) { is_sign } else { is_word })];
            let is_long = word.len() > 1 && word[0].is_ascii_alphabetic();
            let is_part = before.last().is_some_and(|byte| b"./-<>".contains(byte));
            let is_told = matches!(words::sense(word), Sense::Event(_) | Sense::Failed);
            (is_told && !is_part && (is_long || takes_signs)).then_some(word.len())?
        } else {
            let is_here = |word: &&Vec<u8>| text.get(..word.len()).is_some_and(|text| text.eq_ignore_ascii_case(word));
            self.0.iter().map(|(word, _)| word).filter(is_here).map(Vec::len).max()?
        };
        let goes_on = match text[length..] {
            [b'.' | b'-' | b'/', next, ..] if self.is_any() => is_word(&next),
            [next, ..] => is_word(&next) || next == b'=',
            [] => false,
        };
        (!goes_on || !text[length - 1].is_ascii_alphanumeric()).then_some(length)
    }
}
