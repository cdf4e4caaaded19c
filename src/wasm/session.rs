//! One analysed input, and the figures about it.

use super::to_js;
use crate::diagnostic::Diagnostic;
use crate::event::{FunctionId, Place};
use crate::lesson::step::Cursor;
use crate::query::axis::{Axis, X};
use crate::query::calls::Places;
use crate::query::range::{Totals, totals};
use crate::query::table::{self, Row, SortBy};
use crate::recording::Format;
use crate::simulate::Analysis;
use crate::time::{Ends, Time};
use crate::trace::Trace;
use serde::Serialize;
use std::ops::Range;
use wasm_bindgen::prelude::*;

/// Answers questions about one input, and remembers how it is being looked at.
#[wasm_bindgen]
pub struct Session {
    pub(super) analysis: Analysis,
    milliseconds: f64,
    /// What the chart shows in place of the trace, in the merged view.
    pub(super) merged: Option<Trace>,
    pub(super) axis: Axis,
    /// The selected range, which `totals` are of.
    pub(super) range: Option<Range<Time>>,
    pub(super) totals: Totals,
    /// Which functions match the search, if there is one.
    pub(super) matches: Option<Vec<bool>>,
    pub(super) cursor: Cursor,
    order: Option<(SortBy, Vec<FunctionId>)>,
    places: Option<Places>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary<'a> {
    ok: bool,
    format: Format,
    ends: Ends,
    origin: String,
    has_ids: bool,
    events: u32,
    functions: u32,
    lists: u32,
    pattern: Option<&'a str>,
    diagnostics: &'a [Diagnostic],
    milliseconds: f64,
}

#[derive(Serialize)]
struct Overview {
    array: Option<String>,
    balance: String,
    range: Option<String>,
}

#[derive(Serialize)]
struct Rows {
    count: u32,
    rows: Vec<Row>,
}

impl Session {
    pub(super) fn new(analysis: Analysis, milliseconds: f64) -> Self {
        let (axis, totals) = (Axis::linear(&analysis.trace), totals(&analysis.trace, None));
        let cursor = Cursor::default();
        Self {
            analysis,
            milliseconds,
            merged: None,
            axis,
            range: None,
            totals,
            matches: None,
            cursor,
            order: None,
            places: None,
        }
    }

    /// The trace that the chart shows.
    pub(super) fn shown(&self) -> &Trace {
        self.merged.as_ref().unwrap_or(&self.analysis.trace)
    }
}

#[wasm_bindgen]
impl Session {
    /// What was read, and what was wrong with it.
    #[wasm_bindgen(unchecked_return_type = "Answer.Summary")]
    pub fn summary(&self) -> JsValue {
        let Analysis { trace, pattern, lists, diagnostics, .. } = &self.analysis;
        let scale = &trace.legend.scale;
        to_js(&Summary {
            ok: self.analysis.is_ok(),
            format: trace.legend.format,
            ends: scale.ends(),
            origin: scale.origin.to_string(),
            has_ids: trace.legend.has_ids,
            events: trace.events.len(),
            functions: trace.figures.len() as u32,
            lists: *lists,
            pattern: pattern.as_deref(),
            diagnostics,
            milliseconds: self.milliseconds,
        })
    }

    /// The report.
    #[wasm_bindgen(unchecked_return_type = "Answer.Report")]
    pub fn report(&self, timeline: bool) -> JsValue {
        to_js(&self.analysis.report_with(timeline))
    }

    /// Narrows the figures to the stretch between two positions on the axis. An empty stretch widens them again.
    pub fn narrow(&mut self, from: f64, to: f64) {
        let time = |x: f64| self.axis.time((x as X).clamp(0, self.axis.length()));
        self.range = Some(time(from)..time(to)).filter(|range| !range.is_empty());
        (self.totals, self.order) = (totals(&self.analysis.trace, self.range.as_ref()), None);
    }

    /// The array, cut after `most` entries, and what it adds up to.
    #[wasm_bindgen(unchecked_return_type = "Answer.Overview")]
    pub fn overview(&self, most: usize) -> JsValue {
        let legend = &self.analysis.trace.legend;
        let mut times = self.totals.figures.iter().map(|figures| figures.exclusive);
        to_js(&Overview {
            array: legend.has_ids.then(|| legend.scale.array(&mut times, most)),
            balance: table::balance(legend, &self.totals),
            range: self.range.as_ref().map(|range| legend.scale.stretch(range)),
        })
    }

    /// Some rows of the table, which holds only the functions that match the search.
    #[wasm_bindgen(unchecked_return_type = "Answer.Rows")]
    pub fn rows(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Answer.SortBy")] by: &str,
        reversed: bool,
        first: usize,
        most: usize,
    ) -> JsValue {
        let by = match by {
            "name" => SortBy::Name,
            "total" => SortBy::Total,
            "calls" => SortBy::Calls,
            _ => SortBy::Exclusive,
        };
        let legend = &self.analysis.trace.legend;
        self.order.take_if(|(sorted_by, _)| *sorted_by != by);
        let (_, order) = self.order.get_or_insert_with(|| (by, table::order(legend, &self.totals, by)));
        let is_listed = |function: &FunctionId| self.matches.as_ref().is_none_or(|matches| matches[*function as usize]);
        let mut listed: Vec<FunctionId> = order.iter().copied().filter(is_listed).collect();
        if reversed {
            listed.reverse();
        }
        let count = listed.len() as u32;
        to_js(&Rows { count, rows: table::rows(legend, &self.totals, &mut listed.into_iter().skip(first).take(most)) })
    }

    /// The events from one place of the input up to another.
    #[wasm_bindgen(unchecked_return_type = "Answer.Mark[]")]
    pub fn marks(&mut self, line: u32, column: u32, end_line: u32, end_column: u32) -> JsValue {
        let trace = &self.analysis.trace;
        let places = Place { line, column }..Place { line: end_line, column: end_column };
        to_js(&self.places.get_or_insert_with(|| Places::of(trace)).marks(trace, places))
    }
}
