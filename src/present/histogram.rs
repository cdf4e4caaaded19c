//! How many requests of a kind take how long. Each bin is wider than the one before by the same factor, so that one
//! timeout does not squeeze all others into a single bin.

use crate::model::time::{Scale, Time};
use crate::model::wording::count;
use crate::query::requests::{Kind, Request};
use crate::query::slow::Group;
use serde::Serialize;
use std::ops::Range;

const MOST_BINS: usize = 36;
const LABELS: usize = 4;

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
    let bin = |(at, pair): (usize, &[Time])| {
        let (lengths, own) = (pair[0]..pair[1], reach(pair[0])..reach(pair[1]));
        let failed = kind.requests[own.clone()].iter().filter(|request| request.failure.is_some()).count();
        let members = own.clone().filter(|&at| group.is_some_and(|group| group.has(kind, at))).count();
        let words = format!("{}: {}", between(scale, &lengths), count(own.len() as u64, "request"));
        Bin {
            words: if failed > 0 { format!("{words}, {failed} failed") } else { words },
            label: (at % (edges.len() - 1).div_ceil(LABELS) == 0).then(|| scale.brief(lengths.start)),
            height: (own.len() as f32 / most as f32).sqrt(),
            members: members as f32 / own.len().max(1) as f32,
            has_failed: failed > 0,
            has_drawn: drawn.is_some_and(|request| lengths.contains(&request.length())),
            lengths,
        }
    };
    edges.windows(2).enumerate().map(bin).collect()
}

pub fn between(scale: &Scale, lengths: &Range<Time>) -> String {
    format!("{} to {}", scale.brief(lengths.start), scale.brief_phrase(lengths.end))
}

/// Round numbers, from at most the least length to past the most.
fn edges(least: Time, most: Time) -> Vec<Time> {
    let round = |length: Time| length - length % 10_i64.pow(length.max(1).ilog10().saturating_sub(1));
    // From nothing, no factor leads anywhere.
    let floor = most / 1000;
    let with_growth = |percent: Time| {
        let mut edges = vec![round(least)];
        while let Some(&last) = edges.last().filter(|&&last| last <= most) {
            let step = 10_i64.pow(last.max(1).ilog10().saturating_sub(1));
            edges.push(round((last + (last * percent / 100).max(step)).max(if last == 0 { floor } else { 0 })));
        }
        edges
    };
    let mut tried = [2, 5, 10, 15, 25, 50, 100, 1000].into_iter().map(with_growth);
    tried.find(|edges| edges.len() <= MOST_BINS + 1).unwrap_or_default()
}
