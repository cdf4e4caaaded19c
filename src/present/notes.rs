//! Where notes go: below the chart, each at the end of a line from what it is about.
//!
//! ```text
//! [handle..[parse....][query.......]..]
//!      |       |             |
//!      |       | runs twice  | slow
//!      | the cache is empty
//! ```

use super::width::width;
use crate::query::axis::Extent;
use crate::query::chart::Chart;
use crate::query::style::{Anchor, Note};
use serde::Serialize;

/// In pixels: the font's size, and the space on each side of the text.
pub const SIZE: f64 = 13.0;
pub const PADDING: f64 = 6.0;

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PlacedNote {
    /// What it is about, for those who cannot see its line.
    pub subject: String,
    pub text: String,
    /// Where its line is on the axis.
    pub x: f64,
    /// The track and the row of the bar that its line comes from.
    pub bar: Option<(usize, u32)>,
    /// Notes of one row never share any room.
    pub row: usize,
    /// The room for the text, in parts of the viewport from 0 to 1. The line is at one of its ends.
    pub room: Extent,
    pub is_left_of_line: bool,
}

/// The notes that are in the viewport, from left to right. That is `pixels` wide.
pub fn place(chart: &Chart, notes: &[Note], viewport: Extent, pixels: f64) -> Vec<PlacedNote> {
    let mut placed: Vec<PlacedNote> = Vec::new();
    for Note { anchor, text } in notes.iter().chain(&cuts(chart)) {
        let Some((subject, x, bar)) = locate(chart, *anchor, viewport) else { continue };
        let at = (x - viewport.from) / (viewport.to - viewport.from);
        let wanted = (width(text, SIZE) + 2.0 * PADDING + 2.0) / pixels;
        let is_left_of_line = at + wanted > 1.0 && at > 0.5;
        let room = match is_left_of_line {
            true => Extent { from: (at - wanted).max(0.0), to: at },
            false => Extent { from: at, to: (at + wanted).min(1.0) },
        };
        let note = PlacedNote { subject, text: text.clone(), x, bar, row: 0, room, is_left_of_line };
        placed.insert(placed.partition_point(|other| other.x <= x), note);
    }
    // A text goes below those whose lines would otherwise cross it.
    let (left, right): (Vec<usize>, Vec<usize>) = (0..placed.len()).partition(|&at| placed[at].is_left_of_line);
    let order: Vec<usize> = left.into_iter().chain(right.into_iter().rev()).collect();
    for (done, &at) in order.iter().enumerate() {
        let Extent { from, to } = placed[at].room;
        let earlier = order[..done].iter().map(|&other| &placed[other]);
        let overlapping = earlier.filter(|other| other.room.from <= to && from <= other.room.to);
        placed[at].row = overlapping.map(|other| other.row + 1).max().unwrap_or(0);
    }
    placed
}

/// A log that begins or ends inside a call says so at that edge.
fn cuts(chart: &Chart) -> Vec<Note> {
    let (facts, span) = (&chart.main().trace.facts, chart.main().trace.span());
    let edges = [
        (facts.begins_cut, span.start, "The log is cut here: calls that began earlier are left out."),
        (!facts.cut.is_empty(), span.end, "The log is cut here: open calls count up to their last line."),
    ];
    let cut = edges.into_iter().filter(|&(is_cut, ..)| is_cut && !chart.is_merged);
    cut.map(|(_, time, text)| Note { anchor: Anchor::Time(time), text: text.into() }).collect()
}

type Location = (String, f64, Option<(usize, u32)>);

fn locate(chart: &Chart, anchor: Anchor, viewport: Extent) -> Option<Location> {
    match anchor {
        Anchor::Time(time) => {
            let scale = &chart.main().trace.legend.scale;
            // The ruler numbers a tick at its centre.
            let cell = chart.axis.extent(&(time..time + i64::from(scale.has_cells())));
            let x = Some(cell.from.midpoint(cell.to)).filter(|x| (viewport.from..=viewport.to).contains(x))?;
            Some((format!("At {}", scale.moment(time)), x, None))
        }
        Anchor::Call(event) => {
            let (panel, call) = chart.call_of(event)?;
            let (bar, (track, depth)) = (chart.axis.extent(&panel.trace.extent(call)), panel.position(call));
            let (from, to) = (bar.from.max(viewport.from), bar.to.min(viewport.to));
            let label = panel.trace.legend.label(panel.trace.events.function(call));
            (from <= to).then_some((label, from.midpoint(to), Some((track, depth + 1))))
        }
    }
}
