//! Tells events from lines that only happen to hold an event word, such as "call failed" or "will exit soon".
//!
//! Lines of one form are judged together and over the whole input, so a line means the same wherever it stands. A form
//! is noise if none of its lines is needed to pair another. A stray line of a form that does pair is a fault.

use super::ledger::{Label, Ledger};
use super::names::is_outcome_word;
use crate::import::text::words::SURE;
use crate::model::bytes::among;
use crate::model::event::Kind;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// What stands around a line's event word.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Lead {
    pub fields: u8,
    /// Whether words follow an event word that comes after the name.
    pub goes_on: bool,
    /// The first letter of its level.
    pub level: u8,
    /// Whether it ends in a plain word, as a sentence would.
    pub is_prose: bool,
}

/// A stray end changes no figure, so it may be told apart by its level too.
fn form(label: &Label) -> (u32, Lead) {
    (label.word, Lead { level: if label.kind == Some(Kind::End) { label.lead.level } else { 0 }, ..label.lead })
}

fn signed_rows(label: &Label) -> i64 {
    i64::from(label.rows) * if label.kind == Some(Kind::End) { -1 } else { 1 }
}

/// For each name, how many starts and how many ends it has.
fn counts(ledger: &Ledger) -> Vec<[u32; 2]> {
    let mut counts = vec![[0; 2]; ledger.names.len()];
    ledger
        .kept()
        .for_each(|label| counts[label.name as usize][usize::from(label.kind == Some(Kind::End))] += label.rows);
    counts
}

/// How many starts have an end of their name, or one with no name.
pub fn pairs(ledger: &Ledger) -> u32 {
    let counts = counts(ledger);
    let nameless = ledger.names.get(b"").map_or(0, |name| counts[name as usize][1]);
    let (named, starts): (u32, u32) =
        (counts.iter().map(|[starts, ends]| starts.min(ends)).sum(), counts.iter().map(|one| one[0]).sum());
    (named + nameless).min(starts)
}

fn mark(ledger: &mut Ledger, is_noise: impl Fn(&Ledger, &Label) -> bool) {
    for at in 0..ledger.labels.len() {
        ledger.labels[at].is_noise |= is_noise(ledger, &ledger.labels[at]);
    }
}

/// Marks the lines that sit inside a sentence, where most events do not.
pub fn mark_prose(ledger: &mut Ledger) {
    let plain = ledger.kept().filter(|label| !label.lead.is_prose);
    let shortest = plain.clone().map(|label| label.lead.fields).min();
    if !plain.filter_map(|label| label.kind).all_equal() {
        mark(ledger, |_, label| label.lead.is_prose && Some(label.lead.fields) > shortest);
    }
}

/// Marks the forms that pair with nothing. Lines with a `trusted` word are events whatever they do.
pub fn mark_unpaired(ledger: &mut Ledger, trusted: impl Fn(&[u8]) -> bool) {
    let is_nameless = |ledger: &Ledger, label: &Label| ledger.names.name(label.name).is_empty();
    let is_sure = |ledger: &Ledger, label: &Label| among(ledger.words.name(label.word), SURE);
    let before = counts(ledger);
    let is_paired = |label: &Label| before[label.name as usize].iter().all(|&rows| rows > 0);
    let has_named_pairs = ledger.kept().any(|label| is_paired(label) && !is_nameless(ledger, label));
    mark(ledger, |ledger, label| is_nameless(ledger, label) && (has_named_pairs || label.kind == Some(Kind::Start)));
    mark(ledger, |ledger, label| !is_paired(label) && is_outcome_word(ledger.names.name(label.name)));
    if !has_named_pairs {
        // Every end closes the innermost call, or the log breaks off before its first end.
        let has_sure = ledger.kept().any(|label| is_sure(ledger, label));
        return mark(ledger, |ledger, label| {
            has_sure && !is_sure(ledger, label) && !trusted(ledger.words.name(label.word))
        });
    }

    // Among "enter" and "exit" lines, "Starting server" and "Stopped server" are no call.
    let mut has_sure_word = vec![false; before.len()];
    ledger.kept().for_each(|label| has_sure_word[label.name as usize] |= is_sure(ledger, label));
    let rows = |is_sure| {
        ledger
            .kept()
            .filter(|label| is_paired(label) && has_sure_word[label.name as usize] == is_sure)
            .map(|label| label.rows)
            .sum::<u32>()
    };
    if rows(false) < rows(true) {
        let used: Vec<u32> = ledger
            .kept()
            .filter(|label| is_paired(label) && has_sure_word[label.name as usize])
            .map(|label| label.word)
            .unique()
            .collect();
        mark(ledger, |ledger, label| {
            !is_sure(ledger, label) && !used.contains(&label.word) && !trusted(ledger.words.name(label.word))
        });
    }

    let mut surplus: Vec<i64> =
        counts(ledger).iter().map(|&[starts, ends]| i64::from(starts) - i64::from(ends)).collect();
    let mut forms: FxHashMap<(u32, Lead), FxHashMap<u32, i64>> = FxHashMap::default();
    for label in ledger.kept() {
        *forms.entry(form(label)).or_default().entry(label.name).or_default() += signed_rows(label);
    }
    let word_rows = ledger.kept().into_grouping_map_by(|label| label.word).fold(0, |rows, _, label| rows + label.rows);
    let mut noise = Vec::new();
    for (&(word, lead), names) in
        forms.iter().sorted_by_cached_key(|((word, lead), _)| (word_rows[word], *word, lead.fields, lead.level))
    {
        let is_surplus = |(&name, &rows): (&u32, &i64)| surplus[name as usize] * rows.signum() >= rows.abs();
        // A function's own end, in a form of its own, is a fault if it is one too many.
        let is_used_elsewhere = || {
            forms.iter().any(|(other, its)| {
                other.0 == word
                    && other.1 != lead
                    && names.keys().any(|&name| its.contains_key(&name) && !before[name as usize].contains(&0))
            })
        };
        if names.iter().all(is_surplus) && !is_used_elsewhere() && !trusted(ledger.words.name(word)) {
            names.iter().for_each(|(&name, rows)| surplus[name as usize] -= rows);
            noise.push((word, lead));
        }
    }
    mark(ledger, |_, label| noise.contains(&form(label)));
}
