//! What the chart draws: the pieces of a window, with their labels and the ruler.

use super::abridge::unqualified;
use super::palette::FUNCTION_FILLS;
use super::program::call_labels;
use super::ruler::{Tick, ticks};
use crate::query::axis::X;
use crate::query::chart::{Chart, Panel};
use crate::query::window::{Piece, State, bucket_width};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A bar narrower than this many pixels gets no label.
const LABELLED: f64 = 14.0;
/// Nor one narrower than this a stem.
const STEMMED: f64 = 3.0;

/// The part of the chart that is wanted.
#[derive(Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Region {
    pub from: f64,
    pub to: f64,
    /// How many pixels wide one unit of the axis is.
    pub zoom: f64,
    pub tracks: Vec<TrackRows>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct TrackRows {
    pub track: usize,
    pub depths: Range<u32>,
}

#[derive(Debug, PartialEq)]
pub struct Scene {
    pub pieces: Vec<ScenePiece>,
    /// The first piece of a bar, and the bar's texts, the longest first.
    pub labels: Vec<(usize, Vec<String>)>,
    pub stems: Vec<Stem>,
    pub ticks: Vec<Tick>,
}

#[derive(Debug, PartialEq)]
pub struct ScenePiece {
    pub track: usize,
    pub piece: Piece,
    /// Its place in the palette.
    pub colour: u8,
    /// Whether other functions stand out.
    pub is_dimmed: bool,
}

/// A line to a span from its parent, where that is not right above it.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Stem {
    pub track: usize,
    /// The parent's row and the span's, counted as a piece's.
    pub rows: [u32; 2],
    /// Where it leaves the parent, and where the span starts.
    pub x: [X; 2],
}

/// A chart, and all that decides how its bars look. The screen and the static picture are both drawn from this.
#[derive(Clone, Copy)]
pub struct Painter<'a> {
    pub chart: &'a Chart,
    /// Each function's place in the palette.
    pub colours: &'a [u8],
    /// The functions that stand out, unless all do.
    pub lit: Option<&'a [bool]>,
    /// How many events have happened.
    pub played: u32,
}

impl Painter<'_> {
    /// A piece is at least `grain` pixels wide where calls are dense.
    pub fn scene(&self, region: &Region, grain: f64) -> Scene {
        let (viewport, zoom, axis) = ((region.from as X).max(0)..region.to.ceil() as X, region.zoom, &self.chart.axis);
        let ticks = ticks(axis, &self.chart.main().trace.legend.scale, viewport.clone(), zoom);
        let mut scene = Scene { pieces: Vec::new(), labels: Vec::new(), stems: Vec::new(), ticks };
        let bucket = bucket_width(grain / zoom);
        // A bar of a bucket or two may be a far shorter call that was sampled, so a label would mislead.
        let labelled = if bucket > 1 { LABELLED.max(3.0 * bucket as f64 * zoom) } else { LABELLED };
        for &TrackRows { track, ref depths } in &region.tracks {
            let Some(panel) = self.chart.panel_of(track) else { continue };
            let window = panel.window(axis, track, depths.clone(), viewport.clone(), bucket);
            for bar in window.chunk_by(|a, b| (a.row, a.event) == (b.row, b.event)) {
                let (first, width) = (&bar[0], (bar[bar.len() - 1].x.end - bar[0].x.start) as f64 * zoom);
                scene.labels.extend((width >= labelled).then(|| (scene.pieces.len(), self.labels(panel, first))));
                scene.stems.extend(self.stem(panel, first).filter(|_| width >= STEMMED));
                let (colour, is_dimmed) = self.fill(panel, first);
                let call = first.call.saturating_add(panel.first_event);
                let piece =
                    |piece: &Piece| ScenePiece { track, piece: Piece { call, ..piece.clone() }, colour, is_dimmed };
                scene.pieces.extend(bar.iter().map(piece));
            }
        }
        scene
    }

    /// Its place in the palette, and whether it is dimmed.
    fn fill(&self, panel: &Panel, piece: &Piece) -> (u8, bool) {
        if piece.state == State::Idle {
            return (0, false);
        }
        let by_change = panel.change(piece.call).map(|change| FUNCTION_FILLS as u8 + change.trend() as u8);
        let function = piece.function as usize;
        (by_change.unwrap_or(self.colours[function]), self.lit.is_some_and(|lit| !lit[function]))
    }

    /// A call's label and any shorter forms of it, or in the CPU strip the time that a stretch earns.
    fn labels(&self, panel: &Panel, &Piece { row, state, function, event, call, .. }: &Piece) -> Vec<String> {
        let (trace, legend) = (&*panel.trace, &panel.trace.legend);
        match &trace.program {
            _ if state == State::Idle => return vec!["idle".into()],
            Some(program) if row > 0 => return call_labels(trace, program, call, self.played),
            // A program earns its time line by line, so a stretch's sum would run ahead of the steps.
            Some(_) => return vec![String::new()],
            None if row == 0 => {
                // In a comparison, a plus would read as growth.
                let sign = if self.chart.panels.len() == 1 { "+" } else { "" };
                let length = trace.events.time(event + 1) - trace.events.time(event);
                return vec![format!("{sign}{}", legend.scale.brief(length))];
            }
            None => {}
        }
        let (label, home) = legend.label_and_file(function);
        let service = home.filter(|_| legend.frames[function as usize].service.is_some());
        let names = [Some(&*label), unqualified(&label)].into_iter().flatten();
        match (panel.change(call), service) {
            (Some(change), _) => {
                let longest = format!("{}{label} {}", change.arrow(), change.amount(&legend.scale));
                [longest.trim_end().into()]
                    .into_iter()
                    .chain(names.map(|name| format!("{}{name}", change.arrow())))
                    .collect()
            }
            (None, service) => {
                let fate = trace.facts.fate(trace.events.place(call)).filter(|_| !self.chart.is_merged);
                let longest = fate.or(service.as_deref()).map(|more| format!("{label} · {more}"));
                longest.into_iter().chain(names.map(String::from)).collect()
            }
        }
    }

    fn stem(&self, panel: &Panel, piece: &Piece) -> Option<Stem> {
        let tree = panel.trace.tree.as_ref()?;
        let node = tree.node(tree.node_of(piece.call));
        let parent = tree.node(node.parent?);
        let (track, depth) = panel.position(parent.start.index);
        let x =
            [node.start.time.clamp(parent.start.time, parent.end), node.start.time].map(|time| self.chart.axis.x(time));
        (piece.row > depth + 2 || x[0] != x[1]).then_some(Stem { track, rows: [depth + 1, piece.row], x })
    }
}
