//! How many requests of a kind take how long. Each bin is wider than the one before by about the same factor, so that one
//! timeout does not squeeze all others into a single bin.

use crate::model::time::{Scale, Time};
use crate::model::wording::count;
use crate::query::requests::{Kind, Request};
use crate::query::slow::Group;
use serde::Serialize;
use std::ops::Range;

const MOST_BINS: usize = 36;
/// How many labels there is room for.
const LABELS: usize = 6;
/// The first two digits of the edges between two powers of ten, from fine to coarse.
const DECADES: [&[Time]; 4] = [
    &[10, 11, 12, 13, 14, 16, 18, 20, 22, 24, 27, 30, 33, 36, 40, 45, 50, 55, 60, 70, 80, 90],
    &[10, 12, 15, 20, 25, 30, 40, 50, 60, 80],
    &[10, 20, 50],
    &[10],
];

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Bin {
    pub lengths: Range<Time>,
    /// "50 ms to 55 ms: 12 requests, 1 failed"
    pub words: String,
    /// Some bins have their start written below them.
    pub label: Option<String>,
    /// From 0 to 1. It grows with the root of the count, so that a lone request shows beside a thousand.
    pub height: f32,
    /// The part of its requests that are in the group.
    pub members: f32,
    pub has_failed: bool,
    pub has_drawn: bool,
}

pub fn histogram(scale: &Scale, kind: &Kind, group: Option<&Group>, drawn: Option<&Request>) -> Vec<Bin> {
    let reach = |length: Time| kind.requests.partition_point(|request| request.length() < length);
    let edges = edges(kind.requests[0].length(), kind.percentile(100));
    let most = edges.windows(2).map(|pair| reach(pair[1]) - reach(pair[0])).max().unwrap_or(1);
    let labelled = labelled(&edges[..edges.len() - 1]);
    let bin = |(at, pair): (usize, &[Time])| {
        let (lengths, own) = (pair[0]..pair[1], reach(pair[0])..reach(pair[1]));
        let failed = kind.requests[own.clone()].iter().filter(|request| request.failure.is_some()).count();
        let members = own.clone().filter(|&at| group.is_some_and(|group| group.has(kind, at))).count();
        let words = format!("{}: {}", between(scale, &lengths), count(own.len() as u64, "request"));
        Bin {
            words: if failed > 0 { format!("{words}, {failed} failed") } else { words },
            label: labelled.contains(&at).then(|| scale.brief(lengths.start)),
            height: (own.len() as f32 / most as f32).sqrt(),
            members: members as f32 / own.len().max(1) as f32,
            has_failed: failed > 0,
            has_drawn: drawn.is_some_and(|request| lengths.contains(&request.length())),
            lengths,
        }
    };
    edges.windows(2).enumerate().map(bin).collect()
}

fn between(scale: &Scale, lengths: &Range<Time>) -> String {
    format!("{} to {}", scale.brief(lengths.start), scale.brief_phrase(lengths.end))
}

/// The roundest starts of bins that leave room for their words.
fn labelled(starts: &[Time]) -> Vec<usize> {
    let (room, mut chosen) = (starts.len().div_ceil(LABELS), Vec::<usize>::new());
    for wanted in [&["", "1"][..], &["2", "5"], &["3", "4", "6", "7", "8", "9"], &[]] {
        for (at, start) in starts[..=starts.len() - room].iter().enumerate() {
            let digits = start.to_string();
            let is_wanted = wanted.contains(&digits.trim_end_matches('0')) || wanted.is_empty() && chosen.len() < 3;
            chosen.extend((is_wanted && chosen.iter().all(|other| other.abs_diff(at) >= room)).then_some(at));
        }
    }
    chosen
}

/// Round numbers, from at most the least length to past the most.
fn edges(least: Time, most: Time) -> Vec<Time> {
    let every: Vec<Time> = (10..100).collect();
    let with = |digits: &[Time]| {
        let mut edges = Vec::new();
        for power in 0..17 {
            edges.extend(digits.iter().map(|digits| digits * 10_i64.pow(power) / 10));
        }
        edges.dedup();
        edges.truncate(edges.partition_point(|&edge| edge <= most) + 1);
        // From nothing, no factor leads anywhere.
        let lowest = if least == 0 { most / 1000 } else { least };
        edges.drain(..edges.partition_point(|&edge| edge <= lowest).saturating_sub(1));
        if least == 0 {
            edges.insert(0, 0);
        }
        edges
    };
    let mut tried = [&every[..]].into_iter().chain(DECADES).map(with);
    tried.find(|edges| edges.len() <= MOST_BINS + 1).unwrap_or_default()
}
