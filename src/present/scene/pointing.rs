//! From a point of the screen to what is there, and from a row to where it is.

use super::geometry::{FOOT, RULER};
use super::{MARGIN, Plot};
use crate::model::event::CallId;
use crate::query::axis::X;
use crate::query::window::{Piece, State};
use serde::Serialize;
use std::ops::Range;

/// A bar within this many pixels counts too, and a narrow one wins, or it could never be hit.
const REACH: f64 = 2.0;

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Hit {
    pub call: Option<CallId>,
    /// The track whose title is there, if a click on that folds it.
    pub title: Option<usize>,
}

impl Plot<'_> {
    pub fn hit(&self, x: f32, y: f64) -> Hit {
        let point = y + self.screen.scrolled..y + self.screen.scrolled;
        match self.geometry.tracks_in(&point).next().filter(|_| y >= RULER && self.plot_width() > 0.0) {
            Some(at) if point.start < self.geometry.top(at) + self.geometry.title => {
                let can_fold = self.screen.can_fold && !self.content.chart.is_merged;
                Hit { call: None, title: can_fold.then(|| self.content.tracks[at].index) }
            }
            at => Hit { call: at.and_then(|at| self.call_at(at, x, &point)), title: None },
        }
    }

    /// How far to scroll for a row to be on the screen, unless it is.
    pub fn scroll_to(&self, track: usize, row: u32) -> Option<f64> {
        let at = self.geometry.place_of(track)?;
        let top = self.geometry.row_top(at, row.min(self.content.tracks[at].depth)).unwrap_or(self.geometry.top(at));
        let Range { start, end } = self.visible();
        let end = end - if self.screen.playhead.is_some() { FOOT } else { 0.0 };
        (top < start || top + self.geometry.bar > end).then(|| (top - self.screen.height / 2.0).max(0.0))
    }

    fn call_at(&self, at: usize, x: f32, point: &Range<f64>) -> Option<CallId> {
        let depths = self.geometry.depths_in(at, point);
        let is_on_strip = self
            .geometry
            .row_top(at, 0)
            .is_some_and(|top| (top..top + self.geometry.row_height(at, 0)).contains(&point.start));
        let row = if is_on_strip { 0 } else { depths.clone().next()? + 1 };
        let (x, reach) = (self.content.viewport.from + f64::from(x - MARGIN) / self.zoom(), REACH / self.zoom());
        let (panel, pieces) =
            self.window(at, depths, ((x - 4.0 * reach) as X).max(0)..(x + 4.0 * reach).ceil() as X)?;
        let extent = |bar: &[Piece]| bar[0].x.start as f64..bar[bar.len() - 1].x.end as f64;
        let is_near = |bar: &&[Piece]| {
            bar[0].row == row
                && bar[0].state != State::Idle
                && extent(bar).start - reach <= x
                && x <= extent(bar).end + reach
        };
        let near = || pieces.chunk_by(|a, b| (a.row, a.event) == (b.row, b.event)).filter(is_near);
        let is_narrow = |bar: &&[Piece]| extent(bar).end - extent(bar).start < 2.0 * reach;
        let under = near().find(|bar| extent(bar).contains(&x));
        let bar = under.filter(is_narrow).or_else(|| near().find(is_narrow)).or(under)?;
        Some(panel.first_event + bar[0].call)
    }
}
