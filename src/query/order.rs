//! The order of the table of functions.

use super::range::Totals;
use crate::model::event::FunctionId;
use crate::model::sort::sort_by;
use crate::model::trace::Legend;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum SortBy {
    Name,
    Exclusive,
    Total,
    Calls,
    /// The time on the critical path, and then the exclusive time.
    Critical,
    /// The size of the change, either way.
    Change,
}

/// Figures run from the largest down, and names from A. A function with no calls is left out, unless it is an id.
pub fn order(legend: &Legend, totals: &Totals, by: SortBy) -> Vec<FunctionId> {
    let figures = &totals.figures;
    let compare = |a: usize, b: usize| match by {
        SortBy::Name if legend.has_ids => a.cmp(&b),
        SortBy::Name => {
            let letters = |at: usize| legend.frames[at].name.bytes().map(|byte| byte.to_ascii_lowercase());
            letters(a).cmp(letters(b))
        }
        SortBy::Exclusive => figures[b].exclusive.cmp(&figures[a].exclusive),
        SortBy::Critical => {
            let key = |at: usize| (totals.critical(at as u32), figures[at].exclusive);
            key(b).cmp(&key(a))
        }
        SortBy::Total => figures[b].total.cmp(&figures[a].total),
        SortBy::Calls => figures[b].calls.cmp(&figures[a].calls),
        SortBy::Change => totals.change(b as u32).abs().cmp(&totals.change(a as u32).abs()),
    };
    let mut functions: Vec<FunctionId> =
        (0..figures.len() as u32).filter(|&one| legend.has_ids || totals.has_calls_of(one)).collect();
    sort_by(&mut functions, |&a, &b| compare(a as usize, b as usize));
    functions
}
