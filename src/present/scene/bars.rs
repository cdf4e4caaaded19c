//! The bars: solid where a call runs, and paler where it waits.
//!
//! A row's pieces are written into one line of pixels, and each run of equal pixels becomes a box. So a row never has
//! more boxes than pixels, and no two of them overlap.

use super::labels::Label;
use super::requests::is_beside_path;
use super::shapes::{Brush, BrushKind, Layer, Rectangle, Scene};
use super::{MARGIN, Plot};
use crate::present::palette::{Colour, INK, LEVEL, LINE, MUTED, PAPER, TRENDS, WAITING};
use crate::query::axis::X;
use crate::query::chart::Panel;
use crate::query::window::{Piece, State};
use std::ops::Range;

/// How opaque a call is that was too short to be sampled, and one that a lesson has yet to reach, in percent.
const SPECK: u8 = 60;
const AHEAD: u8 = 22;
/// And one that runs beside the critical path.
const BESIDE: u8 = 30;
/// In pixels: from this width on, a bar has a gap after it.
const GAPPED: f32 = 4.0;
/// And from this one on, round corners and hatching where the chart has room for those.
const WIDE: f32 = 12.0;
/// A piece narrower than a pixel is widened to two, unless another such piece is this close.
const ELBOW_ROOM: f32 = 8.0;

pub type Pixel = Option<(Colour, u8)>;

/// One call, or one stretch of the strip.
pub struct Bar<'a> {
    pub pieces: &'a [Piece],
    pub x: Range<f32>,
}

/// One row of a track, as it is drawn.
pub struct Row<'a> {
    pub panel: &'a Panel,
    pub number: u32,
    pub bars: Vec<Bar<'a>>,
    pub pixels: Vec<Pixel>,
}

impl Plot<'_> {
    /// Returns the labels, which go over the marks.
    pub(super) fn draw_bars(&self, scene: &mut Scene) -> Vec<Label> {
        let (mut layer, mut labels) = (Layer::default(), Vec::new());
        for at in self.geometry.tracks_in(&self.visible()) {
            let depths = self.geometry.depths_in(at, &self.visible());
            let Some((panel, pieces)) = self.window(at, depths, self.stretch()) else { continue };
            let is_dense = pieces.len() as f32 > self.plot_width() / 4.0;
            for pieces in pieces.chunk_by(|a, b| a.row == b.row) {
                let Some(top) = self.geometry.row_top(at, pieces[0].row).map(|top| self.y(top)) else { continue };
                let (row, height) = (self.row(panel, pieces), self.geometry.row_height(at, pieces[0].row));
                row.fill(&mut layer, top, height as f32);
                if height < self.geometry.bar {
                    continue;
                }
                for bar in &row.bars {
                    self.trim(&mut layer, &row, bar, top, is_dense);
                    self.mark_request(&mut layer, &row, bar, top);
                }
                self.outline_chosen(&mut layer, &row, top);
                labels.extend(self.labels(&row, top));
            }
        }
        layer.put_on(scene);
        labels
    }

    pub(super) fn row<'a>(&self, panel: &'a Panel, pieces: &'a [Piece]) -> Row<'a> {
        let (number, pixel) = (pieces[0].row, |x| self.pixel(x as f64));
        let [edge, horizon] = [self.screen.revealed, self.screen.horizon].map(|x| x.map_or(self.right(), pixel));
        let mut row = Row { panel, number, bars: Vec::new(), pixels: vec![None; self.right() as usize] };
        let mut slivers = Vec::new();
        for pieces in pieces.chunk_by(|a, b| a.event == b.event) {
            let (start, end) = (pieces[0].x.start, pieces[pieces.len() - 1].x.end);
            let (left, right) = (pixel(start), pixel(end));
            let is_outside = (end as f64) < self.content.viewport.from || start as f64 > self.content.viewport.to;
            let end = right - f32::from(right - left >= GAPPED * self.screen.grain.max(1.0));
            for piece in pieces.iter().filter(|piece| !is_outside && piece.state != State::Idle) {
                let (x, paint) = (pixel(piece.x.start)..pixel(piece.x.end), self.paint(panel, piece));
                if x.is_empty() && self.shows(piece.x.start as f64) {
                    slivers.push((x.start.min(self.right() - 2.0), paint, number > 0 && left == right));
                }
                row.write(x.start..x.end.min(end), paint);
            }
            let x = left..end.min(if number == 0 { edge } else { horizon });
            row.bars.extend((!is_outside && x.start <= x.end).then_some(Bar { pieces, x }));
        }
        // Widening every sliver would let a function of many short calls take over the row.
        for (at, &(x, paint, is_whole_call)) in slivers.iter().enumerate() {
            let is_near = |other: usize| slivers.get(other).is_some_and(|other| (other.0 - x).abs() <= ELBOW_ROOM);
            if !is_near(at.wrapping_sub(1)) && !is_near(at + 1) {
                row.write(x..x + 2.0, paint);
            } else if is_whole_call && row.pixels[x as usize].is_none() {
                row.write(x..x + 1.0, paint.map(|(colour, opacity)| (colour, opacity.min(SPECK))));
            }
        }
        let ahead = |pixel: Pixel| if number == 0 { Some((LINE, 45)) } else { Some((pixel?.0, AHEAD)) };
        row.pixels[edge as usize..].iter_mut().for_each(|pixel| *pixel = ahead(*pixel));
        row.write(horizon..self.right(), None);
        row
    }

    fn paint(&self, panel: &Panel, &Piece { state, function, call, .. }: &Piece) -> Pixel {
        let opacity = match state {
            _ if is_beside_path(panel, call) => BESIDE,
            State::Waiting => WAITING,
            State::Speck => SPECK,
            _ => 100,
        };
        let is_lit = self.content.lit.is_none_or(|lit| lit[function as usize]);
        if !self.screen.spotlit.map_or(is_lit, |spotlit| spotlit == function) {
            return Some((LEVEL, 20 + opacity / 3));
        }
        let trend = panel.change(call).map(|change| TRENDS[change.trend() as usize]);
        Some((trend.unwrap_or(self.content.colouring.colours[function as usize]), opacity))
    }

    /// What goes over a bar's fill: its hatching, its corners, and a span's line to its parent.
    fn trim(&self, layer: &mut Layer, row: &Row, Bar { pieces, x }: &Bar, top: f32, is_dense: bool) {
        let (first, height, width) = (&pieces[0], self.geometry.bar as f32, x.end - x.start);
        let (place, radius) = ([x.start, top, width, height], if self.geometry.is_roomy() { 4.0 } else { 0.0 });
        if width < GAPPED {
            return;
        } else if first.state == State::Idle {
            let dashes = Brush { opacity: 60, radius, ..Brush::new(BrushKind::Dashes, MUTED) };
            return layer.add(dashes, if width >= WIDE { place } else { [0.0; 4] });
        }
        if self.geometry.is_roomy() && !is_dense && width >= WIDE {
            let end = self.screen.revealed.map_or(x.end, |revealed| self.pixel(revealed as f64).min(x.end));
            for piece in *pieces {
                let (left, right) = (self.pixel(piece.x.start as f64), self.pixel(piece.x.end as f64).min(end));
                if let Some((colour, WAITING)) = self.paint(row.panel, piece).filter(|_| right - left >= WIDE / 2.0) {
                    layer.add(Brush::new(BrushKind::Hatch, colour), [left, top + height - 6.0, right - left, 6.0]);
                }
            }
            layer.add(Brush { radius, ..Brush::new(BrushKind::Corners, PAPER) }, place);
        }
        for line in self.stem(row.panel, first, top + (height / 2.0).round()).into_iter().flatten() {
            layer.add(Brush::fill(INK, 60), line);
        }
    }

    /// Neighbours share an outline, or many short calls would be nothing else.
    fn outline_chosen(&self, layer: &mut Layer, row: &Row, top: f32) {
        let is_chosen = |bar: &&Bar| row.number > 0 && self.screen.chosen == Some(bar.pieces[0].function);
        let radius = if self.geometry.is_roomy() { 4.0 } else { 0.0 };
        let brush = Brush { radius, thickness: 1.5, ..Brush::new(BrushKind::Outline, INK) };
        for run in Vec::from_iter(row.bars.iter().filter(is_chosen)).chunk_by(|a, b| b.x.start - a.x.end < GAPPED) {
            let (left, right) = (run[0].x.start, run[run.len() - 1].x.end);
            layer.add(brush, [left - 1.0, top - 1.0, (right - left + 2.0).max(5.0), self.geometry.bar as f32 + 2.0]);
        }
    }

    /// Joins a span to its parent, where a sibling lies between them.
    fn stem(&self, panel: &Panel, piece: &Piece, middle: f32) -> Option<[Rectangle; 2]> {
        let (tree, axis) = (panel.trace.tree.as_ref()?, &self.content.chart.axis);
        let node = tree.node(tree.node_of(piece.call));
        let parent = tree.node(node.parent?);
        let (track, depth) = panel.position(parent.start.index);
        let x = [node.start.time.clamp(parent.start.time, parent.end), node.start.time].map(|time| axis.x(time) as f64);
        let (top, [from, to]) = (self.row_y(track, depth + 1)? + self.geometry.bar as f32, x.map(|x| self.pixel(x)));
        ((piece.row > depth + 2 || x[0] != x[1]) && self.shows(x[1]))
            .then(|| [[from, top, 1.0, middle - top], [from.min(to), middle, (to - from).abs() + 3.0, 1.0]])
    }
}

impl Bar<'_> {
    pub fn stretch(&self) -> Range<X> {
        self.pieces[0].x.start..self.pieces[self.pieces.len() - 1].x.end
    }
}

impl Row<'_> {
    pub fn fill(&self, layer: &mut Layer, top: f32, height: f32) {
        let mut left = MARGIN;
        for run in self.pixels[MARGIN as usize..].chunk_by(|a, b| a == b) {
            if let Some((colour, opacity)) = run[0] {
                layer.add(Brush::fill(colour, opacity), [left, top, run.len() as f32, height]);
            }
            left += run.len() as f32;
        }
    }

    fn write(&mut self, x: Range<f32>, paint: Pixel) {
        self.pixels.get_mut(x.start as usize..x.end as usize).unwrap_or_default().fill(paint);
    }
}
