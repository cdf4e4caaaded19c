//! Edits that mend a fault in a log's text. Each is tried before it is offered, so proposing one may be hopeful.

mod propose;
mod written;

#[cfg(test)]
mod tests;

use crate::{Analysis, Analyzer, Diagnostic, Options};
use propose::{Basis, Proposal, propose};
use serde::Serialize;

/// Puts `insert` in the place of the text between two UTF-16 offsets.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Fix {
    pub label: String,
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

/// The one that leaves the fewest faults comes first, and a deletion last. `options` are those that gave the diagnostic.
pub fn fixes(text: &str, options: &Options, fault: &Diagnostic) -> Vec<Fix> {
    // With repair on, no fault hides another, and the trace shows which ends are missing.
    let read = |parts: &[&str]| {
        let mut analyzer = Analyzer::new(Options { repair: Some(true), timeline: true, ..options.clone() });
        parts.iter().for_each(|part| analyzer.feed(part.as_bytes()));
        analyzer.finish()
    };
    let alike = |analysis: &Analysis| analysis.faults(|other| other.code == fault.code);
    let before = read(&[text]);
    let mut ranked: Vec<((bool, u32), Fix)> = Vec::new();
    for Proposal { label, bytes, insert, basis } in propose(text, &before, fault) {
        let after = read(&[&text[..bytes.start], &insert, &text[bytes.end..]]);
        let left = after.faults(|_| true);
        let cost = (basis == Basis::Deletion, left);
        let is_worth_it = match basis {
            Basis::Evident => true,
            Basis::Guess => ranked.iter().all(|&((_, other), _)| left < other),
            Basis::Deletion => left < before.faults(|_| true),
        };
        let mends = alike(&after) < alike(&before) && (after.is_ok() || !before.is_ok());
        if mends && is_worth_it {
            let [from, to] = [bytes.start, bytes.end].map(|at| text[..at].chars().map(char::len_utf16).sum());
            ranked.insert(ranked.partition_point(|&(less, _)| less <= cost), (cost, Fix { label, from, to, insert }));
        }
    }
    ranked.into_iter().map(|(_, fix)| fix).collect()
}
