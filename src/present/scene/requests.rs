//! What a request adds to its bars: the line of the critical path, and the marks of failure and of work beside the path.

use super::Plot;
use super::bars::{Bar, Row};
use super::shapes::{Brush, BrushKind, Layer};
use crate::model::event::CallId;
use crate::present::palette::{ALARM, INK, MUTED};
use crate::query::axis::X;
use crate::query::chart::Panel;

impl Plot<'_> {
    pub(super) fn mark_request(&self, layer: &mut Layer, row: &Row, Bar { pieces, x }: &Bar, top: f32) {
        let (call, height) = (pieces[0].call, self.geometry.bar as f32);
        let radius = if self.geometry.is_roomy() && x.end - x.start >= 12.0 { 4.0 } else { 0.0 };
        let place = [x.start, top, (x.end - x.start).max(4.0), height];
        if self.has_failed(row, call) {
            layer.add(Brush { radius, thickness: 2.0, ..Brush::new(BrushKind::Outline, ALARM) }, place);
        } else if is_beside_path(row.panel, call) && x.end - x.start >= 12.0 {
            layer.add(Brush { radius, ..Brush::new(BrushKind::Dashes, MUTED) }, place);
        }
        let Some(tree) = row.panel.trace.tree.as_ref().filter(|_| row.panel.has_path) else { return };
        let (axis, stretch, thickness) = (&self.content.chart.axis, self.stretch(), (height / 8.0).round().min(3.0));
        let (mut from, to) = (axis.time(stretch.start), axis.time(stretch.end));
        // A span can have more stretches than pixels, so each search goes on from the next pixel.
        while let Some(own) = tree.paths().own.within(tree.node_of(call), from..to).find(|own| !own.is_empty()) {
            let (left, end) = (self.pixel(axis.x(own.start) as f64), axis.x(own.end));
            let width = (self.pixel(end as f64) - left).max(1.0);
            layer.add(Brush::new(BrushKind::Underline, INK), [left, top + height - thickness, width, thickness]);
            from = axis.time(end + self.zoom().recip() as X);
        }
    }

    pub(super) fn has_failed(&self, Row { panel, number, .. }: &Row, call: CallId) -> bool {
        let (facts, events) = (&panel.trace.facts, &panel.trace.events);
        *number > 0 && !facts.failed.is_empty() && facts.failure(events.place(call)).is_some()
    }
}

pub fn is_beside_path(panel: &Panel, call: CallId) -> bool {
    panel.trace.tree.as_ref().is_some_and(|tree| panel.has_path && tree.is_beside_path(tree.node_of(call)))
}
