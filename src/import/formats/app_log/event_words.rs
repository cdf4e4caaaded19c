//! The words that `{event}` stands for.

use crate::import::text::words;
use crate::model::bytes::is_word;
use crate::model::event::Kind;
use itertools::Itertools;
use std::ops::Range;

/// With none listed, all the built-in ones.
#[derive(Clone, Default)]
pub struct EventWords(Vec<(Vec<u8>, Kind)>);

impl EventWords {
    /// Reads `get,open|release,close`: what starts a call, then what ends it. Built-in words mean the same anywhere.
    pub fn parse(list: &str) -> Option<Self> {
        let sides: Vec<Vec<&[u8]>> = list
            .split('|')
            .map(|side| side.split(',').map(|word| word.trim().as_bytes()).filter(|word| !word.is_empty()).collect())
            .collect();
        let has = |side: usize, kind| {
            sides.get(side).is_some_and(|side| side.iter().any(|word| words::kind(word) == Some(kind)))
        };
        let is_reversed = has(0, Kind::End) && !has(0, Kind::Start) || has(1, Kind::Start) && !has(1, Kind::End);
        let by_side = |side: usize| {
            (sides.len() == 2).then_some(if (side == 0) != is_reversed { Kind::Start } else { Kind::End })
        };
        let listed = sides.iter().enumerate().flat_map(|(at, side)| {
            side.iter().filter_map(move |word| Some((word.to_vec(), words::kind(word).or_else(|| by_side(at))?)))
        });
        let words = Self(listed.sorted_by_cached_key(|(word, _)| usize::MAX - word.len()).collect());
        (list.is_empty() || !words.0.is_empty()).then_some(words)
    }

    pub fn built_in<'a>(words: impl Iterator<Item = &'a [u8]>) -> Self {
        Self(words.filter_map(|word| Some((word.to_vec(), words::kind(word)?))).collect())
    }

    pub fn with(&self, word: &[u8], kind: Kind) -> Self {
        let others = self.0.iter().filter(|(listed, _)| !listed.eq_ignore_ascii_case(word)).cloned();
        Self(others.chain([(word.to_vec(), kind)]).collect())
    }

    pub fn is_any(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, word: &[u8]) -> bool {
        self.0.iter().any(|(listed, _)| listed.eq_ignore_ascii_case(word))
    }

    /// The word at an offset of a line.
    pub fn at(&self, line: &[u8], offset: usize) -> Option<(Range<usize>, Kind)> {
        let built_in = words::at(line, offset).filter(|(span, _)| self.is_any() || self.has(&line[span.clone()]));
        built_in.or_else(|| {
            let joins = |at: usize| at > 0 && is_word(&line[at - 1]) && line.get(at).is_some_and(is_word);
            let is_here =
                |word: &[u8]| line[offset..].get(..word.len()).is_some_and(|text| text.eq_ignore_ascii_case(word));
            let is_own = |word: &[u8]| {
                is_here(word) && !joins(offset) && !joins(offset + word.len()) && words::kind(word).is_none()
            };
            self.0.iter().find(|(word, _)| is_own(word)).map(|(word, kind)| (offset..offset + word.len(), *kind))
        })
    }

    /// Whether all are built in, so that [`words::all`] finds them.
    pub fn are_built_in(&self) -> bool {
        self.0.iter().all(|(word, _)| words::kind(word).is_some())
    }

    /// As a pattern lists them.
    pub fn list(&self) -> String {
        let side =
            |kind| self.0.iter().filter(|one| one.1 == kind).map(|(word, _)| String::from_utf8_lossy(word)).join(",");
        if self.is_any() { String::new() } else { format!("{}|{}", side(Kind::Start), side(Kind::End)) }
    }
}
