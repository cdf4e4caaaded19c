//! The functions' figures, which are those of the view's range.

use super::{Session, View};
use crate::model::event::FunctionId;
use crate::model::time::{ALL_TIME, Scale};
use crate::model::trace::Figures;
use crate::model::wording::grouped;
use crate::present::relatives::Relatives;
use crate::present::slow::sentences;
use crate::present::table::{Matches, Overview, Row, balance, titles};
use crate::query::order::SortBy;
use crate::{present, query};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RowsWanted {
    /// With none, or one that this table has no column for, it is in its usual order.
    #[serde(default)]
    pub by: Option<SortBy>,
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
    /// Those of the columns for the change and for the path.
    pub titles: [&'static str; 2],
    /// The order that they are in, and the one that the table has at first.
    pub by: SortBy,
    pub usual: SortBy,
}

impl Session {
    /// The array, cut after `most` entries, and what it adds up to.
    pub fn overview(&self, view: &View, most: usize) -> Overview {
        let focus = self.focus(view);
        let (totals, range) = (focus.totals(view), focus.selection(view));
        let Some((diagnosis, served)) = focus.diagnosis.as_ref().and_then(|own| Some((own, focus.shown.served()?)))
        else {
            return present::table::overview(&focus.runs.now, &totals, range.as_ref(), most);
        };
        let mut reasons = sentences(served, diagnosis);
        let balance = match totals.means {
            Some(_) => "Time on the critical path, as the mean for one request".into(),
            None if focus.sums_all(view) => format!("All requests: {}", balance(&focus.own, &totals)),
            None => "The request that is drawn".into(),
        };
        Overview { verdict: Some(reasons.remove(0)), reasons, balance, is_balance_telling: true, ..Overview::default() }
    }

    /// Some rows of the table, which holds only the functions that match the search.
    pub fn rows(&self, view: &View, wanted: &RowsWanted) -> Rows {
        let (totals, usual) = (self.focus(view).totals(view), self.usual_order(view));
        let has_column = |by: &SortBy| match by {
            SortBy::Change => totals.before.is_some(),
            SortBy::Critical => totals.paths.is_some(),
            SortBy::Exclusive | SortBy::Total => totals.means.is_none(),
            SortBy::Name | SortBy::Calls => true,
        };
        let by = wanted.by.filter(has_column).unwrap_or(usual);
        let mut listed = self.listed(view, by);
        if wanted.reversed && wanted.by == Some(by) {
            listed.reverse();
        }
        let rest = listed.get(wanted.first..).unwrap_or_default();
        let rows = self.rows_of(view, &rest[..rest.len().min(wanted.most)]);
        Rows { count: listed.len(), rows, titles: titles(&totals), by, usual }
    }

    /// `None` where there is no search.
    pub fn matches(&self, view: &View) -> Option<Matches> {
        let matching = self.matching(view)?;
        Some(present::table::matches(&self.focus(view).totals(view), &matching))
    }

    /// A function's callers, callees and calls. Where requests are compared, they are those of the whole input.
    pub fn relatives(&self, view: &View, function: FunctionId) -> Option<Relatives> {
        let focus = self.focus(view);
        let trace = if focus.diagnosis.is_some() { &focus.own } else { focus.runs.latest_with(function) };
        let is_earlier = focus.runs.before.as_deref().is_some_and(|before| std::ptr::eq(trace, before));
        let (whole, totals) = (trace.figures.get(function as usize)?, focus.totals(view));
        let words = |scale: &Scale, own: &Figures| {
            let [exclusive, total] = [own.exclusive, own.total].map(|time| grouped(&scale.brief(time)));
            format!("{exclusive} exclusive, {total} total")
        };
        let figures = match focus.diagnosis {
            _ if is_earlier => "only in the earlier run".into(),
            Some(_) => words(&trace.legend.scale, whole) + " in all requests",
            None => words(&totals.scale, &totals.figures[function as usize]),
        };
        let found = query::relatives::relatives(trace, function, &focus.selection(view).unwrap_or(ALL_TIME));
        let many = focus
            .shown
            .served()
            .filter(|own| std::ptr::eq(trace, own.trace) && (focus.diagnosis.is_some() || own.requests.count() > 1));
        let first_event = if is_earlier { focus.runs.now.events.len() } else { 0 };
        Some(present::relatives::relatives(trace, function, figures, found, first_event, &|call| {
            many?.id_of_call(call)
        }))
    }

    /// How the table is sorted at first. A few ids read best in the order of the array.
    pub(super) fn usual_order(&self, view: &View) -> SortBy {
        let focus = self.focus(view);
        match if focus.sums_all(view) { &focus.own.tree } else { &focus.runs.now.tree } {
            _ if focus.totals(view).before.is_some() => SortBy::Change,
            Some(tree) if tree.is_one_request() => SortBy::Critical,
            _ if self.legend().has_ids && self.legend().frames.len() <= 12 => SortBy::Name,
            _ => SortBy::Exclusive,
        }
    }

    /// The functions of the table.
    pub(crate) fn listed(&self, view: &View, by: SortBy) -> Vec<FunctionId> {
        let matching = self.matching(view);
        let is_listed = |&function: &FunctionId| matching.as_ref().is_none_or(|matching| matching[function as usize]);
        self.focus(view).order(view, by).iter().copied().filter(is_listed).collect()
    }

    pub(super) fn rows_of(&self, view: &View, functions: &[FunctionId]) -> Vec<Row> {
        let focus = self.focus(view);
        let (step, mut so_far) = (view.step.min(focus.steps), focus.so_far.borrow_mut());
        let so_far = (step > 0).then(|| so_far.at(&focus.own, step));
        present::table::rows(&focus.runs.now.legend, &focus.totals(view), self.usual_order(view), so_far, functions)
    }
}
