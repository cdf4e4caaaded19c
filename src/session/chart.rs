//! What the chart asks. A call is named by the index of its start or its end.

use super::{Session, View};
use crate::lesson::progress::playhead;
use crate::model::event::{CallId, FunctionId};
use crate::model::time::Time;
use crate::present::call::{Call, call};
use crate::present::notes::{PlacedNote, place};
use crate::present::scene::shapes::Scene;
use crate::present::scene::{Content, Hit, Plot, Screen};
use crate::query::axis::{Extent, X};
use crate::query::calls::{self, Direction};
use crate::query::chart::Role;
use crate::query::range::totals;
use crate::query::search::Search;
use serde::Serialize;
use std::ops::Range;
use std::rc::Rc;

/// The length of the chart's axis, and the tracks that pass the filter.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    pub length: X,
    pub tracks: Vec<usize>,
    /// How many there are without the filter.
    pub all_tracks: usize,
    /// How many rows of calls they have.
    pub rows: u32,
    pub range: Option<Extent>,
    /// How many steps a lesson has, which is fewer while functions are hidden.
    pub steps: u32,
    /// The id of the request that is drawn, and the caption of such a chart.
    pub request: Option<String>,
    pub caption: Option<String>,
    /// In such a chart, the row that is worth scrolling to.
    pub telling_row: Option<u32>,
}

impl Session {
    pub fn layout(&self, view: &View) -> Layout {
        let focus = self.focus(view);
        let chart = focus.chart(view);
        Layout {
            length: chart.axis.length(),
            tracks: focus.tracks(view).iter().map(|track| track.index).collect(),
            all_tracks: chart.tracks(),
            rows: focus.tracks(view).iter().map(|track| track.depth).sum(),
            range: focus.range_on_axis(view),
            steps: focus.steps,
            request: focus.drawn.as_ref().and_then(|(_, request)| Some(focus.shown.served()?.id(request).into())),
            caption: self.caption(view),
            telling_row: self.telling_row(view),
        }
    }

    /// The time between two positions on the timeline's axis, if there is any.
    pub fn time_between(&self, view: &View, from: X, to: X) -> Option<Range<Time>> {
        let focus = self.focus(view);
        let axis = &focus.timeline(view).axis;
        let time = |x: X| axis.time(x.clamp(0, axis.length()));
        Some(time(from)..time(to)).filter(|range| !range.is_empty() && !focus.runs.are_summed())
    }

    pub fn scene(&self, view: &View, screen: &Screen) -> Scene {
        self.with_plot(view, screen, |plot| plot.scene(&self.notes(view, screen.width.into())))
    }

    /// The whole chart in small, whatever the zoom.
    pub fn minimap(&self, view: &View, screen: &Screen) -> Scene {
        self.with_plot(&View { zoom: None, ..view.clone() }, screen, |plot| plot.minimap())
    }

    pub fn hit(&self, view: &View, screen: &Screen, x: f32, y: f64) -> Hit {
        self.with_plot(view, screen, |plot| plot.hit(x, y))
    }

    /// How far to scroll for a row of a track to be on the screen, unless it is. The calls at depth 0 are row 1.
    pub fn scroll_to(&self, view: &View, screen: &Screen, track: usize, row: u32) -> Option<f64> {
        self.with_plot(view, screen, |plot| plot.scroll_to(track, row))
    }

    pub fn scroll_to_function(&self, view: &View, screen: &Screen, function: FunctionId) -> Option<f64> {
        self.with_plot(view, screen, |plot| plot.scroll_to_function(function))
    }

    /// Where the notes go, if the view's zoom is this many pixels wide.
    pub fn notes(&self, view: &View, pixels: f64) -> Vec<PlacedNote> {
        let chart = self.focus(view).chart(view);
        place(&chart, &view.style.notes, view.viewport(&chart.axis), pixels)
    }

    pub fn call(&self, view: &View, event: u32) -> Option<Call> {
        let focus = self.focus(view);
        let chart = focus.chart(view);
        let (panel, id) = chart.call_of(event)?;
        // The table may be of many requests, and the chart is of one.
        let totals = if focus.diagnosis.is_some() { totals(&panel.trace, None).into() } else { focus.totals(view) };
        Some(call(panel, &chart.axis, &totals, self.played(view), id))
    }

    /// The call next to this one.
    pub fn walk(&self, view: &View, event: u32, direction: Direction) -> Option<CallId> {
        let chart = self.focus(view).chart(view);
        let (panel, id) = chart.call_of(event)?;
        // Past a panel's outermost or innermost call comes the other panel.
        let other = chart.panels.iter().find(|other| match direction {
            Direction::Caller => other.first_track < panel.first_track,
            Direction::Callee => other.first_track > panel.first_track,
            _ => false,
        });
        let first_of_other = other.filter(|other| other.trace.events.len() > 0).map(|other| other.first_event);
        let direction = match (panel.role, direction) {
            (Role::Callers, Direction::Caller) => Direction::Callee,
            (Role::Callers, Direction::Callee) => Direction::Caller,
            _ => direction,
        };
        calls::walk(&panel.trace, id, direction).map(|next| panel.first_event + next).or(first_of_other)
    }

    /// The next or the last call that matches the search and overlaps the range. It is one of the later run if any is.
    pub fn find(&self, view: &View, from: Option<u32>, forwards: bool) -> Option<CallId> {
        let (matching, focus) = (self.matching(view)?, self.focus(view));
        // The merged view holds nothing but the range.
        let (chart, range) = (focus.chart(view), focus.selection(view).filter(|_| !view.merged));
        let from = from.and_then(|event| chart.call_of(event));
        chart.panels.iter().rev().find_map(|panel| {
            let from = from.filter(|(its, _)| its.role == panel.role).map(|(_, id)| id);
            Some(panel.first_event + Search::new(&panel.trace, &matching).next(range.clone(), from, forwards)?)
        })
    }

    fn with_plot<T>(&self, view: &View, screen: &Screen, ask: impl FnOnce(Plot) -> T) -> T {
        self.with_content(view, self.played(view), |content| ask(Plot::new(content, screen)))
    }

    pub(super) fn with_content<T>(&self, view: &View, played: u32, draw: impl FnOnce(&Content) -> T) -> T {
        let focus = self.focus(view);
        let (chart, highlight) = (focus.chart(view), &view.style.highlight);
        let highlighted = || (0..self.legend().frames.len() as u32).map(|id| highlight.contains(&id)).collect();
        let lit = self.matching(view).or_else(|| (!highlight.is_empty()).then(|| Rc::new(highlighted())));
        draw(&Content {
            chart: &chart,
            tracks: &focus.tracks(view),
            has_strip: chart.has_strip(&view.style),
            viewport: view.viewport(&chart.axis),
            range: focus.range_on_axis(view),
            colouring: &self.colours(view),
            lit: lit.as_deref().map(Vec::as_slice),
            played,
        })
    }

    /// How many events have happened at the view's step. In the finished picture, all have.
    fn played(&self, view: &View) -> u32 {
        let focus = self.focus(view);
        focus.step_index(view).map_or(u32::MAX, |_| playhead(&focus.own, view.step).events)
    }
}
