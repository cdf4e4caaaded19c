//! What is marked on the chart: the playhead, the calls under the pointer and in the selection, a mistake's ticks, the
//! range, and the lines to the notes.

use super::geometry::{FOOT, RULER};
use super::labels::Label;
use super::shapes::{Brush, BrushKind, Scene, Text};
use super::{MARGIN, Plot, SMALL};
use crate::model::event::{CallId, FunctionId};
use crate::model::sort::sort_by_key;
use crate::present::notes::PlacedNote;
use crate::present::palette::{ALARM, Colour, INK, PAPER};
use crate::query::axis::{Extent, X};
use serde::{Deserialize, Serialize};

const TOP: f32 = RULER as f32;

#[derive(Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Playhead {
    pub x: X,
    /// "end of tick 7", for its tag.
    pub edge: String,
}

/// A stretch that a mistake loses, or counts where it should not.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct MiscountMark {
    pub function: FunctionId,
    pub from: X,
    pub to: X,
    pub lost: bool,
}

impl Plot<'_> {
    pub(super) fn draw_marks(&self, scene: &mut Scene, labels: Vec<Label>, notes: &[PlacedNote]) {
        if let Some(playhead) = self.screen.playhead.as_ref().filter(|playhead| self.shows(playhead.x as f64)) {
            self.draw_playhead(scene, playhead, &labels);
        }
        labels.into_iter().for_each(|label| scene.write(label.text));
        for (call, thickness) in [(self.screen.pointed, 1.5), (self.screen.selected, 2.5)] {
            call.and_then(|call| self.outline(scene, call, thickness));
        }
        self.screen.miscounts.iter().for_each(|miscount| self.draw_miscount(scene, miscount));
        if let Some(Extent { from, to }) = self.content.range {
            let ([left, right], height) = ([from, to].map(|x| self.pixel(x)), self.bottom() - TOP);
            scene.add(
                Brush::fill(PAPER, 70),
                &[[MARGIN, TOP, left - MARGIN, height], [right, TOP, self.right() - right, height]],
            );
            for x in [from, to].into_iter().filter(|&x| self.shows(x)) {
                scene.add(Brush::fill(INK, 100), &[[self.pixel(x) - 1.0, TOP, 2.0, height]]);
            }
        }
        for &PlacedNote { x, bar, .. } in notes {
            let below = bar.and_then(|(track, row)| self.row_y(track, row)).map(|top| top + self.geometry.bar as f32);
            let (x, top) = (self.pixel(x), below.unwrap_or(TOP).min(self.bottom()).max(TOP));
            scene.add(Brush::fill(INK, 100), &[[x, top, 1.0, self.bottom() - top]]);
            scene.add(Brush { radius: 3.5, ..Brush::fill(INK, 100) }, &[[x - 3.0, top - 3.0, 7.0, 7.0]]);
        }
    }

    /// Its line makes way for the labels that it would cross.
    fn draw_playhead(&self, scene: &mut Scene, Playhead { x, edge }: &Playhead, labels: &[Label]) {
        let (x, mut top, mut parts) = (self.pixel(*x as f64), TOP, Vec::new());
        let mut crossed = Vec::from_iter(labels.iter().map(|label| label.place));
        crossed.retain(|&[left, _, width, _]| left - 1.0 < x && x < left + width + 1.0);
        sort_by_key(&mut crossed, |place| place[1] as i64);
        for [_, y, _, height] in crossed {
            parts.push([x - 1.0, top, 2.0, y - top]);
            top = top.max(y + height);
        }
        parts.push([x - 1.0, top, 2.0, self.bottom() - 2.0 - top]);
        scene.add(Brush::fill(INK, 100), &parts);
        if !edge.is_empty() {
            self.draw_tag(scene, edge, x, self.bottom() + 1.0 - FOOT as f32, FOOT as f32 - 2.0, INK);
        }
    }

    /// Outlines a call's bar, and its stretches of the strip.
    fn outline(&self, scene: &mut Scene, event: CallId, thickness: f32) -> Option<()> {
        let (panel, call) = self.content.chart.call_of(event)?;
        let (track, depth) = panel.position(call);
        let at = self.geometry.place_of(track)?;
        let mut outline = |Extent { from, to }, row| {
            let is_on_screen = from <= self.content.viewport.to && to >= self.content.viewport.from;
            let (top, left) = (self.row_y(track, row).filter(|_| is_on_screen)?, self.pixel(from) - 1.0);
            let (width, radius) = ((self.pixel(to) - left).max(4.0), if self.geometry.is_roomy() { 5.0 } else { 0.0 });
            let brush = Brush { radius, thickness: thickness.min(width / 3.0), ..Brush::new(BrushKind::Outline, INK) };
            scene.add(brush, &[[left, top - 1.0, width, self.geometry.row_height(at, row) as f32 + 2.0]]);
            Some(())
        };
        outline(self.content.chart.axis.extent(&panel.trace.extent(call)), depth + 1);
        let (_, strip) = self.window(at, 0..0, self.stretch())?;
        for piece in
            strip.iter().filter(|piece| piece.call == call && piece.x.end <= self.screen.revealed.unwrap_or(X::MAX))
        {
            outline(Extent { from: piece.x.start as f64, to: piece.x.end as f64 }, 0);
        }
        Some(())
    }

    fn draw_miscount(&self, scene: &mut Scene, &MiscountMark { from, to, lost, .. }: &MiscountMark) {
        if to as f64 <= self.content.viewport.from || from as f64 >= self.content.viewport.to {
            return;
        }
        let (left, top, height) = (self.pixel(from as f64), self.row_y(0, 0).unwrap_or(TOP), self.geometry.bar as f32);
        let width = (self.pixel(to as f64) - left).max(2.0);
        if lost {
            scene.add(Brush::fill(PAPER, 80), &[[left, top, width, height]]);
        }
        scene.add(Brush::fill(ALARM, 10), &[[left, TOP, width, self.bottom() - TOP]]);
        scene.add(Brush { thickness: 3.0, ..Brush::new(BrushKind::Outline, ALARM) }, &[[left, top, width, height]]);
        if width > 16.0 {
            self.draw_tag(
                scene,
                if lost { "lost" } else { "extra" },
                left + width / 2.0,
                top + height + 2.0,
                17.0,
                ALARM,
            );
        }
    }

    /// Text on a rounded tag, centred on `x` as far as the edges allow.
    fn draw_tag(&self, scene: &mut Scene, text: &str, x: f32, top: f32, height: f32, colour: Colour) {
        let half = (self.measure(text, SMALL) / 2.0 + 0.4 * height).round();
        let x = x.min(self.right() - half).max(half);
        scene.add(Brush { radius: height / 2.0, ..Brush::fill(colour, 100) }, &[[x - half, top, 2.0 * half, height]]);
        scene.write(Text { is_centred: true, ..Text::new(text.into(), x, top + height / 2.0, SMALL, PAPER) });
    }
}
