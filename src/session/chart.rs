//! What the chart asks. A call is named by the index of its start or its end.

use super::{Session, View};
use crate::lesson::progress::playhead;
use crate::model::event::CallId;
use crate::model::time::Time;
use crate::present::call::{Call, call};
use crate::present::notes::{PlacedNote, place};
use crate::present::scene::{Painter, Region, Scene};
use crate::present::tracks::{ShownTrack, shown_tracks};
use crate::query::axis::{Extent, X};
use crate::query::calls::{self, Direction};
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
    pub tracks: Vec<ShownTrack>,
    /// How many there are without the filter.
    pub all_tracks: usize,
    pub has_strip: bool,
    /// Where the view's range is. The merged view has no place for it.
    pub range: Option<Extent>,
    /// How many steps a lesson has, which is fewer while functions are hidden.
    pub steps: u32,
}

impl Session {
    pub fn layout(&self, view: &View) -> Layout {
        let focus = self.focus(view);
        let chart = focus.chart(view);
        Layout {
            length: chart.axis.length(),
            tracks: shown_tracks(&chart, view),
            all_tracks: chart.tracks(),
            has_strip: chart.has_strip(&view.look),
            range: focus.selection(view).filter(|_| !view.merged).map(|range| chart.axis.extent(&range)),
            steps: focus.steps,
        }
    }

    /// The time between two positions on the timeline's axis, if there is any.
    pub fn time_between(&self, view: &View, from: X, to: X) -> Option<Range<Time>> {
        let axis = &self.focus(view).timeline(view).axis;
        let time = |x: X| axis.time(x.clamp(0, axis.length()));
        Some(time(from)..time(to)).filter(|range| !range.is_empty())
    }

    pub fn scene(&self, view: &View, region: &Region) -> Scene {
        self.paint(view, self.played(view), |painter| painter.scene(region, 1.0))
    }

    /// Where the notes go, if the view's zoom is this many pixels wide.
    pub fn notes(&self, view: &View, pixels: f64) -> Vec<PlacedNote> {
        let chart = self.focus(view).chart(view);
        place(&chart, &view.look.notes, view.viewport(&chart.axis), pixels)
    }

    pub fn call(&self, view: &View, event: u32) -> Option<Call> {
        let focus = self.focus(view);
        let chart = focus.chart(view);
        let (panel, id) = chart.call_of(event)?;
        Some(call(panel, &chart.axis, &focus.totals(view), self.played(view), id))
    }

    /// The call next to this one.
    pub fn walk(&self, view: &View, event: u32, direction: Direction) -> Option<CallId> {
        let chart = self.focus(view).chart(view);
        let (panel, id) = chart.call_of(event)?;
        // Past a run's outermost or innermost call comes the other run.
        let other = chart.panels.iter().find(|other| match direction {
            Direction::Caller => other.first_track < panel.first_track,
            Direction::Callee => other.first_track > panel.first_track,
            _ => false,
        });
        let first_of_other = other.filter(|other| other.trace.events.len() > 0).map(|other| other.first_event);
        calls::walk(&panel.trace, id, direction).map(|next| panel.first_event + next).or(first_of_other)
    }

    /// The next or the last call that matches the search and overlaps the range. It is one of the later run if any is.
    pub fn find(&self, view: &View, from: Option<u32>, forwards: bool) -> Option<CallId> {
        let (matching, focus) = (self.matching(view)?, self.focus(view));
        // The merged view holds nothing but the range.
        let (chart, range) = (focus.chart(view), focus.selection(view).filter(|_| !view.merged));
        let from = from.and_then(|event| chart.call_of(event));
        chart.panels.iter().rev().find_map(|panel| {
            let from = from.filter(|(its, _)| its.is_baseline == panel.is_baseline).map(|(_, id)| id);
            Some(panel.first_event + Search::new(&panel.trace, &matching).next(range.clone(), from, forwards)?)
        })
    }

    pub(super) fn paint<T>(&self, view: &View, played: u32, draw: impl FnOnce(Painter) -> T) -> T {
        let (chart, highlight) = (self.focus(view).chart(view), &view.look.highlight);
        let highlighted = || (0..self.legend().frames.len() as u32).map(|id| highlight.contains(&id)).collect();
        let lit = self.matching(view).or_else(|| (!highlight.is_empty()).then(|| Rc::new(highlighted())));
        draw(Painter { chart: &chart, colours: &self.colours(view), lit: lit.as_deref().map(Vec::as_slice), played })
    }

    /// How many events have happened at the view's step. In the finished picture, all have.
    fn played(&self, view: &View) -> u32 {
        let focus = self.focus(view);
        focus.step_index(view).map_or(u32::MAX, |_| playhead(&focus.own, view.step).events)
    }
}
