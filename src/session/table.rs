//! The functions' figures, which are those of the view's range.

use super::{Session, View};
use crate::model::event::FunctionId;
use crate::present::relatives::Relatives;
use crate::present::table::{Matches, Overview, Row};
use crate::query::order::SortBy;
use crate::{present, query};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RowsWanted {
    pub by: SortBy,
    pub reversed: bool,
    pub first: usize,
    pub most: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Rows {
    /// How many rows the whole table has.
    pub count: usize,
    pub rows: Vec<Row>,
}

impl Session {
    /// The array, cut after `most` entries, and what it adds up to.
    pub fn overview(&self, view: &View, most: usize) -> Overview {
        let focus = self.focus(view);
        present::table::overview(&focus.runs.now, &focus.totals(view), focus.selection(view).as_ref(), most)
    }

    /// Some rows of the table, which holds only the functions that match the search.
    pub fn rows(&self, view: &View, wanted: &RowsWanted) -> Rows {
        let mut listed = self.listed(view, wanted.by);
        if wanted.reversed {
            listed.reverse();
        }
        let rest = listed.get(wanted.first..).unwrap_or_default();
        Rows { count: listed.len(), rows: self.rows_of(view, &rest[..rest.len().min(wanted.most)]) }
    }

    /// `None` where there is no search.
    pub fn matches(&self, view: &View) -> Option<Matches> {
        let matching = self.matching(view)?;
        Some(present::table::matches(&self.focus(view).totals(view), &matching))
    }

    /// A function's callers, callees and longest calls.
    pub fn relatives(&self, view: &View, function: FunctionId) -> Option<Relatives> {
        let focus = self.focus(view);
        let trace = focus.runs.latest_with(function);
        let first_event = if std::ptr::eq(trace, &*focus.runs.now) { 0 } else { focus.runs.now.events.len() };
        ((function as usize) < trace.figures.len()).then(|| {
            let found = query::relatives::relatives(trace, function, &focus.range_or_all(view));
            present::relatives::relatives(trace, self.rows_of(view, &[function]).remove(0), found, first_event)
        })
    }

    /// How the table is sorted at first. A few ids read best in the order of the array.
    pub(super) fn usual_order(&self) -> SortBy {
        match self.comparison {
            Some(_) => SortBy::Change,
            None if self.legend().has_ids && self.legend().frames.len() <= 12 => SortBy::Name,
            None => SortBy::Exclusive,
        }
    }

    /// The functions of the table.
    pub(crate) fn listed(&self, view: &View, by: SortBy) -> Vec<FunctionId> {
        let matching = self.matching(view);
        let is_listed = |&function: &FunctionId| matching.as_ref().is_none_or(|matching| matching[function as usize]);
        self.focus(view).order(view, by).iter().copied().filter(is_listed).collect()
    }

    fn rows_of(&self, view: &View, functions: &[FunctionId]) -> Vec<Row> {
        let focus = self.focus(view);
        let (step, mut so_far) = (view.step.min(focus.steps), focus.so_far.borrow_mut());
        let so_far = (step > 0).then(|| so_far.at(&focus.own, step));
        present::table::rows(&focus.runs.now.legend, &focus.totals(view), so_far, functions)
    }
}
