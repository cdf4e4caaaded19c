//! The table of functions in words.

use super::change::{RowChange, row_change, verdict};
use super::fate::FAILED;
use crate::model::event::FunctionId;
use crate::model::time::{Figure, Time};
use crate::model::trace::{Legend, Trace};
use crate::model::wording::{count, grouped};
use crate::query::order::SortBy;
use crate::query::range::Totals;
use crate::query::slow::Members;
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
    /// Where there are requests.
    pub path: Option<PathCells>,
    /// The time that the table is about, as a part of the largest.
    pub bar: f64,
    pub change: Option<RowChange>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct PathCells {
    pub critical: String,
    /// "beside the path", for a function that ran and was never on the path.
    pub remark: &'static str,
    /// That of a typical request, where the others are a group's.
    pub typical: Option<String>,
    /// "⚠ 2 failed", or nothing.
    pub errors: String,
}

#[derive(Debug, Default, PartialEq, Serialize)]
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
    /// Where two runs are compared, or some requests with the typical ones.
    pub verdict: Option<String>,
    /// The sentences that explain that of requests.
    pub reasons: Vec<String>,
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
            .then(|| answer(trace, totals))
            .flatten(),
        balance: balance(trace, totals),
        is_balance_telling: totals.before.is_none() && (trace.tracks.len() > 1 || totals.idle > 0),
        verdict: verdict(legend, totals),
        reasons: Vec::new(),
        range: range.map(|range| legend.scale.brief_stretch(range)),
    }
}

/// Spans that ran beside others may lead the exclusive times, and making those faster saves nothing.
fn answer(trace: &Trace, totals: &Totals) -> Option<String> {
    let by_exclusive = leader(&trace.legend, totals, &|function| totals.figures[function as usize].exclusive, "");
    let Some(tree) = trace.tree.as_ref().filter(|_| totals.paths.is_some()) else { return Some(by_exclusive?.1) };
    let (first, by_path) =
        leader(&trace.legend, totals, &|function| totals.critical(function), " of the critical path")?;
    let other = by_exclusive.filter(|(own, _)| *own != first && !tree.is_one_request());
    Some(other.map_or(by_path.clone(), |(_, by_exclusive)| format!("{by_exclusive} {by_path}")))
}

fn leader(
    legend: &Legend,
    totals: &Totals,
    time: &dyn Fn(FunctionId) -> Time,
    of_what: &str,
) -> Option<(usize, String)> {
    let times = || (0..totals.figures.len() as u32).map(time);
    let (most, all) = (times().max().filter(|&most| most > 0)?, times().sum());
    let first = times().position(|time| time == most)?;
    let mut who = legend.distinct_label(first as FunctionId);
    let others = times().filter(|&time| time == most).count() as u64 - 1;
    if others > 0 {
        who += &format!(" and {} each", count(others, "other"));
    }
    Some((first, format!("{who} took the most{of_what}: {} of {}.", share(most, all), totals.scale.brief_phrase(all))))
}

pub fn matches(totals: &Totals, matching: &[bool]) -> Matches {
    let time = totals.exclusive_of(matching);
    Matches {
        functions: matching.iter().filter(|&&is_match| is_match).count(),
        exclusive: totals.scale.brief_phrase(time),
        share: share(time, totals.running),
    }
}

/// `usual` is the order that the table has at first.
pub fn rows(
    legend: &Legend,
    totals: &Totals,
    usual: SortBy,
    so_far: Option<&[Time]>,
    functions: &[FunctionId],
) -> Vec<Row> {
    let is_by_path = usual == SortBy::Critical || totals.means.is_some();
    let time = |function: FunctionId| {
        if is_by_path { totals.critical(function) } else { totals.figures[function as usize].exclusive }
    };
    let largest = (0..totals.figures.len() as u32).map(time).max().unwrap_or(0).max(1);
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
            calls: (!legend.is_sampled).then(|| calls(totals, figures.calls)),
            path: path_cells(totals, function),
            bar: time(function) as f64 / largest as f64,
            change: row_change(totals, function),
        }
    };
    functions.iter().map(row).collect()
}

/// A time on the path, or a change of one.
pub fn cell(totals: &Totals, time: Time) -> String {
    if time == 0 {
        return "0".into();
    }
    let length = totals.change_of(&Totals::mean_length);
    grouped(
        &totals
            .means
            .map_or_else(|| totals.scale.brief(time), |_| totals.scale.part_of(time, length.before.max(length.after))),
    )
}

/// "1,200", "2.5" or "0.05"
pub fn mean_count(hundredths: Time) -> String {
    let step = match hundredths {
        1000.. => 100,
        10.. => 10,
        _ => 1,
    };
    grouped(&Figure::new((hundredths + step / 2) / step * step, 2).to_string())
}

fn calls(totals: &Totals, calls: u32) -> String {
    mean_count(totals.hundredths(calls))
}

fn path_cells(totals: &Totals, function: FunctionId) -> Option<PathCells> {
    let (critical, errors) = (|side: &Totals| cell(totals, side.critical(function)), totals.errors(function));
    let is_beside = totals.critical(function) == 0 && totals.figures[function as usize].exclusive > 0;
    totals.paths.is_some().then(|| PathCells {
        critical: critical(totals),
        remark: if is_beside { "beside the path" } else { "" },
        typical: totals.before.as_deref().map(critical),
        errors: if errors > 0 { format!("{FAILED} {} failed", calls(totals, errors)) } else { String::new() },
    })
}

/// The titles of the columns for the change and for the path.
pub fn titles(totals: &Totals) -> [&'static str; 2] {
    match totals.means {
        Some(means) => ["Extra", if means.members == Members::Slowest { "Slow" } else { "These" }],
        None => ["Change", "On path"],
    }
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
