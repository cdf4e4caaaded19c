//! From a point of the screen to what is there, and from a row to where it is.

use super::geometry::{FOOT, RULER};
use super::{MARGIN, Plot};
use crate::model::event::{CallId, FunctionId};
use crate::query::axis::X;
use crate::query::search::Search;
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
    /// How far to scroll, if a signpost is there.
    pub scroll: Option<f64>,
}

impl Plot<'_> {
    pub fn hit(&self, x: f32, y: f64) -> Hit {
        if let Some(post) = self.signposts().iter().find(|post| (post.top..post.top + self.geometry.title).contains(&y))
        {
            return Hit { scroll: Some(post.scroll), ..Hit::default() };
        }
        let point = y + self.screen.scrolled..y + self.screen.scrolled;
        match self.geometry.tracks_in(&point).next().filter(|_| y >= RULER && self.plot_width() > 0.0) {
            Some(at) if point.start < self.geometry.top(at) + self.geometry.title => {
                Hit { title: self.can_fold().then(|| self.content.tracks[at].index), ..Hit::default() }
            }
            at => Hit { call: at.and_then(|at| self.call_at(at, x, &point)), ..Hit::default() },
        }
    }

    /// How far to scroll for a row to be on the screen, unless it is.
    pub fn scroll_to(&self, track: usize, row: u32) -> Option<f64> {
        let at = self.geometry.place_of(track)?;
        let top = self.geometry.row_top(at, row.min(self.content.tracks[at].depth)).unwrap_or(self.geometry.top(at));
        let (Range { mut start, mut end }, title) = (self.visible(), self.geometry.title);
        for post in self.signposts() {
            if post.top == RULER { start += title } else { end -= title }
        }
        end -= if self.screen.playhead.is_some() { FOOT } else { 0.0 };
        (top < start || top + self.geometry.bar > end).then(|| (top - self.screen.height / 2.0).max(0.0))
    }

    /// How far to scroll for a call of a function to be on the screen, unless one is.
    pub fn scroll_to_function(&self, function: FunctionId) -> Option<f64> {
        let (chart, visible, stretch) = (self.content.chart, self.visible(), self.stretch());
        let window = |at| self.window(at, self.geometry.depths_in(at, &visible), stretch.clone());
        let mut shown = self.geometry.tracks_in(&visible).filter_map(window).flat_map(|(_, pieces)| pieces);
        if shown.any(|piece| piece.function == function && piece.state != State::Idle) {
            return None;
        }
        let time = chart.axis.time(stretch.start)..chart.axis.time(stretch.end.min(chart.axis.length()));
        let (track, depth) = chart.panels.iter().rev().find_map(|panel| {
            let wanted = Vec::from_iter((0..panel.trace.legend.frames.len() as u32).map(|own| own == function));
            Some(panel.position(Search::new(&panel.trace, &wanted).next(Some(time.clone()), None, true)?))
        })?;
        self.scroll_to(track, depth + 1)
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
