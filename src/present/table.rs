//! The table of functions in words.

use super::change::{RowChange, row_change, verdict};
use crate::model::event::FunctionId;
use crate::model::time::{Figure, Time};
use crate::model::trace::{Legend, Trace};
use crate::model::wording::{count, grouped};
use crate::query::range::Totals;
use serde::Serialize;
use std::ops::Range;

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Row {
    pub function: FunctionId,
    pub label: String,
    pub file: Option<String>,
    pub full_name: String,
    pub figure: Figure,
    pub exclusive: String,
    /// The exclusive time up to the view's step, if it has one.
    pub so_far: Option<String>,
    pub share: String,
    pub total: String,
    /// A sampled profile has no count.
    pub calls: Option<String>,
    /// The exclusive time as a part of the largest.
    pub bar: f64,
    pub change: Option<RowChange>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// In the unit on show. Only ids make an array.
    pub array: Option<Vec<String>>,
    /// Where there is neither an array nor a verdict: which function took the most.
    pub answer: Option<String>,
    pub balance: String,
    /// Whether the balance says more than that the figures add up.
    pub is_balance_telling: bool,
    pub range: Option<String>,
    /// Where two runs are compared.
    pub verdict: Option<String>,
}

/// What the functions that match a search add up to.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Matches {
    pub functions: usize,
    pub exclusive: String,
    pub share: String,
}

/// The array is cut after `most` entries.
pub fn overview(trace: &Trace, totals: &Totals, range: Option<&Range<Time>>, most: usize) -> Overview {
    let (legend, times) = (&trace.legend, totals.figures.iter().map(|figures| figures.exclusive));
    Overview {
        array: legend.has_ids.then(|| totals.scale.entries(times, most)),
        answer: (!legend.has_ids && totals.before.is_none() && trace.program.is_none())
            .then(|| answer(legend, totals))
            .flatten(),
        balance: balance(trace, totals),
        is_balance_telling: trace.tracks.len() > 1 || totals.idle > 0,
        verdict: verdict(legend, totals),
        range: range.map(|range| legend.scale.brief_stretch(range)),
    }
}

fn answer(legend: &Legend, totals: &Totals) -> Option<String> {
    let times = || totals.figures.iter().map(|figures| figures.exclusive);
    let most = times().max().filter(|&most| most > 0)?;
    let first = times().position(|time| time == most)?;
    let (mut who, file) = legend.label_and_file(first as FunctionId);
    if legend
        .frames
        .iter()
        .filter(|frame| frame.name_and_source().0 == legend.frames[first].name_and_source().0)
        .count()
        > 1
    {
        who.extend(file.map(|file| format!(" in {file}")));
    }
    let others = times().filter(|&time| time == most).count() as u64 - 1;
    if others > 0 {
        who += &format!(" and {} each", count(others, "other"));
    }
    Some(format!(
        "{who} took the most: {} of {}.",
        share(most, totals.running),
        totals.scale.brief_phrase(totals.running)
    ))
}

pub fn matches(totals: &Totals, matching: &[bool]) -> Matches {
    let time = totals.exclusive_of(matching);
    Matches {
        functions: matching.iter().filter(|&&is_match| is_match).count(),
        exclusive: totals.scale.brief_phrase(time),
        share: share(time, totals.running),
    }
}

pub fn rows(legend: &Legend, totals: &Totals, so_far: Option<&[Time]>, functions: &[FunctionId]) -> Vec<Row> {
    let largest = totals.figures.iter().map(|figures| figures.exclusive).max().unwrap_or(0).max(1);
    let row = |&function: &FunctionId| {
        let figures = totals.figures[function as usize];
        let (label, file) = legend.label_and_file(function);
        Row {
            function,
            label,
            file,
            full_name: legend.full_name(function),
            figure: totals.scale.figure(figures.exclusive),
            exclusive: grouped(&totals.scale.brief(figures.exclusive)),
            so_far: so_far.map(|times| grouped(&legend.scale.brief(times[function as usize]))),
            share: share(figures.exclusive, totals.running),
            total: grouped(&totals.scale.brief(figures.total)),
            calls: calls(legend, figures.calls),
            bar: figures.exclusive as f64 / largest as f64,
            change: row_change(totals, function),
        }
    };
    functions.iter().map(row).collect()
}

pub fn calls(legend: &Legend, calls: u32) -> Option<String> {
    (!legend.is_sampled).then(|| grouped(&calls.to_string()))
}

/// A part of the running time, in percent.
pub fn share(part: Time, whole: Time) -> String {
    match (part as u128 * 1000 + whole as u128 / 2).checked_div(whole as u128).unwrap_or(0) {
        0 if part > 0 => "<0.1%".into(),
        permille => format!("{}.{}%", permille / 10, permille % 10),
    }
}

/// "14 running + 2 idle = 16 ticks", or "14 ticks running".
pub fn balance(trace: &Trace, &Totals { scale, running, idle, .. }: &Totals) -> String {
    let brief = |time| grouped(&scale.brief(time));
    match idle {
        _ if trace.program.is_some() => format!("{} in all", scale.phrase(running)),
        _ if trace.tree.is_some() => {
            format!("{} in all, summed over spans that may overlap", scale.brief_phrase(running))
        }
        // A thread that has nothing to do keeps nobody waiting.
        _ if trace.tracks.len() > 1 => {
            format!(
                "{} running, summed over {}",
                scale.brief_phrase(running),
                count(trace.tracks.len() as u64, "track")
            )
        }
        0 => format!("{} running", scale.brief_phrase(running)),
        _ => format!("{} running + {} idle = {}", brief(running), brief(idle), scale.brief_phrase(running + idle)),
    }
}
