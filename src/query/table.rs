//! The table of functions, sorted and in words.

use super::range::Totals;
use crate::event::FunctionId;
use crate::order::ranking;
use crate::text::grouped;
use crate::time::{Figure, Time};
use crate::trace::Legend;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq)]
pub enum SortBy {
    Name,
    Exclusive,
    Total,
    Calls,
}

#[derive(Serialize)]
pub struct Row {
    pub function: FunctionId,
    pub label: String,
    pub source: Option<String>,
    pub figure: Figure,
    pub exclusive: String,
    pub share: String,
    pub total: String,
    pub calls: String,
    /// The exclusive time as a part of the largest.
    pub bar: f64,
}

/// Figures run from the largest down, and names from A.
pub fn order(legend: &Legend, totals: &Totals, by: SortBy) -> Vec<FunctionId> {
    let figures = &totals.figures;
    ranking(figures.len(), &|a, b| match by {
        SortBy::Name if legend.has_ids => a.cmp(&b),
        SortBy::Name => {
            let letters = |at: usize| legend.frames[at].name.bytes().map(|byte| byte.to_ascii_lowercase());
            letters(a).cmp(letters(b))
        }
        SortBy::Exclusive => figures[b].exclusive.cmp(&figures[a].exclusive),
        SortBy::Total => figures[b].total.cmp(&figures[a].total),
        SortBy::Calls => figures[b].calls.cmp(&figures[a].calls),
    })
}

pub fn rows(legend: &Legend, totals: &Totals, functions: &mut dyn Iterator<Item = FunctionId>) -> Vec<Row> {
    let largest = totals.figures.iter().map(|figures| figures.exclusive).max().unwrap_or(0).max(1);
    let row = |function: FunctionId| {
        let figures = totals.figures[function as usize];
        Row {
            function,
            label: crate::text::shorten(&legend.label(function), 300),
            source: legend.source(function),
            figure: legend.scale.figure(figures.exclusive),
            exclusive: grouped(&legend.scale.brief(figures.exclusive)),
            share: share(figures.exclusive, totals.running),
            total: grouped(&legend.scale.brief(figures.total)),
            calls: if legend.is_sampled { "–".into() } else { grouped(&figures.calls.to_string()) },
            bar: figures.exclusive as f64 / largest as f64,
        }
    };
    functions.map(row).collect()
}

/// A part of the running time, in percent.
pub fn share(part: Time, whole: Time) -> String {
    // Both are below 2^53, so a thousand times either fits.
    match (part as u64 * 1000 + whole as u64 / 2).checked_div(whole as u64).unwrap_or(0) {
        0 if part > 0 => "<0.1%".into(),
        permille => format!("{}.{}%", permille / 10, permille % 10),
    }
}

/// "14 running + 2 idle = 16 ticks"
pub fn balance(legend: &Legend, totals: &Totals) -> String {
    let scale = &legend.scale;
    let (running, idle) = (grouped(&scale.exact(totals.running)), grouped(&scale.exact(totals.idle)));
    format!("{running} running + {idle} idle = {}", scale.phrase(totals.running + totals.idle))
}
