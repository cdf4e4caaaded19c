//! How a trace is being looked at.

use super::axis::{Axis, Extent};
use super::compare::Runs;
use super::slow::Group;
use super::style::Style;
use crate::model::event::FunctionId;
use crate::model::time::Time;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The default is the whole timeline, finished.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct View {
    /// The selected stretch of time, to which the figures and the merged view are narrowed.
    pub range: Option<Range<Time>>,
    /// The merged view is always in proportion to time.
    pub axis: AxisKind,
    /// Whether the chart sums equal stacks, in place of the timeline. Its calls then have ids of their own.
    pub merged: bool,
    /// In the merged view, the function whose callers and callees are drawn in place of all stacks.
    pub centre: Option<FunctionId>,
    /// Text to look for in the functions' names, in any case. Empty for no search.
    pub search: String,
    /// How many events have been played, or 0 for the finished picture.
    pub step: u32,
    /// The stretch of the chart's axis that is on screen, if not all of it.
    pub zoom: Option<Extent>,
    /// Text to look for in the tracks' names, in any case. It narrows the chart, and no figure.
    pub track_filter: Option<String>,
    /// The tracks that show only their strip.
    pub folded: Option<Vec<usize>>,
    /// What is left out, each as `present/hiding.rs` writes it. The callers have its time.
    pub hidden: Vec<String>,
    /// The id of the one request that is looked at.
    pub request: Option<String>,
    /// Failing that, the requests that the figures compare with the typical ones. The chart is of one of them.
    pub group: Option<Group>,
    /// How an author has shaped the figure.
    pub style: Style,
}

impl View {
    /// The part of the range that lies in the runs, if any does. Sums have no time to select from.
    pub(crate) fn selection(&self, runs: &Runs) -> Option<Range<Time>> {
        let (range, span) = (self.range.as_ref().filter(|_| !runs.are_summed())?, runs.span());
        Some(range.start.max(span.start)..range.end.min(span.end)).filter(|range| !range.is_empty())
    }

    /// The part of the zoom that lies on the axis, or else all of the axis.
    pub(crate) fn viewport(&self, axis: &Axis) -> Extent {
        let all = Extent { from: 0.0, to: axis.length().max(1) as f64 };
        let zoom = self.zoom.map(|zoom| Extent { from: zoom.from.max(all.from), to: zoom.to.min(all.to) });
        zoom.filter(|zoom| zoom.to - zoom.from > 1e-6).unwrap_or(all)
    }
}

/// How the timeline is spaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum AxisKind {
    /// In proportion to time.
    #[default]
    Time,
    /// The same width from each event to the next.
    Equal,
}
