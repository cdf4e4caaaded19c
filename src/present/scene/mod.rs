//! The chart as shapes, with every place, colour and label decided. The canvas and the SVG only paint them.

mod bars;
mod geometry;
mod labels;
mod marks;
mod minimap;
mod pointing;
mod requests;
pub mod shapes;
mod titles;

pub use marks::{MiscountMark, Playhead};
pub use pointing::Hit;

use super::colouring::Colouring;
use super::notes::PlacedNote;
use super::palette::{LINE, MUTED, PAPER};
use super::ruler::{Tick, ticks};
use super::tracks::ShownTrack;
use super::width::measured;
use crate::model::event::{CallId, FunctionId};
use crate::query::axis::{Extent, X};
use crate::query::chart::{Chart, Panel};
use crate::query::window::{Piece, bucket_width};
use geometry::{FOOT, Geometry, RULER};
use serde::Deserialize;
use shapes::{Brush, Scene, Text};
use std::ops::Range;

/// The room on each side of the plot, for the outline of a bar at its edge.
pub const MARGIN: f32 = 2.0;
const SMALL: f32 = 11.5;

/// The box that the chart is drawn in, and what is marked on it. Pixels are those of a font size of 14.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Screen {
    pub width: f32,
    pub height: f64,
    /// How far the tracks are scrolled.
    pub scrolled: f64,
    /// The height that the rows should fit into, or 0.
    pub room: f64,
    pub has_foot: bool,
    /// Whether clicks fold tracks and scroll to them.
    pub is_live: bool,
    /// The least width of a piece where calls are dense, if more than a pixel.
    pub grain: f32,
    /// The font's widths in em, from the blank to the tilde. With none, a wide font is reckoned with.
    pub widths: Vec<f32>,
    /// The one function that keeps its colour.
    pub spotlit: Option<FunctionId>,
    /// The function whose calls are outlined.
    pub chosen: Option<FunctionId>,
    pub pointed: Option<CallId>,
    pub selected: Option<CallId>,
    pub playhead: Option<Playhead>,
    /// From here on, the calls are shown but not who runs.
    pub revealed: Option<X>,
    /// From here on, nothing is shown.
    pub horizon: Option<X>,
    pub miscounts: Vec<MiscountMark>,
}

/// What a view shows of a chart.
pub struct Content<'a> {
    pub chart: &'a Chart,
    pub tracks: &'a [ShownTrack],
    pub has_strip: bool,
    pub viewport: Extent,
    pub range: Option<Extent>,
    pub colouring: &'a Colouring,
    /// The functions that keep their colour, unless all do.
    pub lit: Option<&'a [bool]>,
    /// How many events have happened.
    pub played: u32,
}

/// That content on a screen.
pub struct Plot<'a> {
    content: &'a Content<'a>,
    screen: &'a Screen,
    geometry: Geometry<'a>,
}

impl<'a> Plot<'a> {
    pub fn new(content: &'a Content<'a>, screen: &'a Screen) -> Self {
        let has_titles = content.chart.tracks() > 1 || content.chart.main().trace.legend.is_summed;
        let geometry = Geometry::new(content.tracks, has_titles, content.has_strip, screen);
        Self { content, screen, geometry }
    }

    pub fn scene(&self, notes: &[PlacedNote]) -> Scene {
        let mut scene = Scene { height: self.height(), ruler: RULER as f32, ..Scene::default() };
        if self.content.tracks.is_empty() || self.plot_width() <= 0.0 {
            return scene;
        }
        let chart = self.content.chart;
        let ticks = ticks(&chart.axis, &chart.main().trace.legend.scale, self.stretch(), self.zoom());
        let ticks = Vec::from_iter(ticks.into_iter().filter(|tick| self.shows(tick.at)));
        let lines = |top: f32, bottom: f32| {
            let line = |tick: &Tick| [self.pixel(tick.line as f64).min(self.right() - 1.0), top, 1.0, bottom - top];
            Vec::from_iter(ticks.iter().filter(|tick| self.shows(tick.line as f64)).map(line))
        };
        // Lines behind the bars help to count ticks, and only stripe a deep chart.
        if self.geometry.is_roomy() {
            scene.add(
                Brush::fill(LINE, 100),
                &lines(RULER as f32, self.y(self.geometry.top(self.content.tracks.len()))),
            );
        }
        let mut labels = self.draw_bars(&mut scene);
        labels.extend(self.captions());
        self.draw_marks(&mut scene, labels, notes);
        self.draw_titles(&mut scene);
        if self.screen.scrolled > 0.0 {
            scene.add(Brush::fill(PAPER, 100), &[[0.0, 0.0, self.screen.width, RULER as f32]]);
        }
        scene.add(Brush::fill(MUTED, 35), &lines(RULER as f32 - 5.0, RULER as f32));
        self.number_ruler(&mut scene, ticks);
        scene
    }

    fn height(&self) -> f64 {
        let foot = if self.screen.has_foot { FOOT } else { 0.0 };
        if self.content.tracks.is_empty() { 0.0 } else { self.geometry.top(self.content.tracks.len()) + foot }
    }

    fn number_ruler(&self, scene: &mut Scene, ticks: Vec<Tick>) {
        let mut free = 0.0;
        for Tick { at, label, .. } in ticks {
            let half = self.measure(&label, SMALL) / 2.0;
            let x = self.pixel(at).min(self.screen.width - half).max(half);
            if x - half >= free {
                scene.write(Text { is_centred: true, ..Text::new(label, x, 10.0, SMALL, MUTED) });
                free = x + half + 10.0;
            }
        }
    }

    /// The pieces of some depths of a track, and of its strip if that is shown.
    fn window(&self, at: usize, depths: Range<u32>, stretch: Range<X>) -> Option<(&'a Panel, Vec<Piece>)> {
        let (chart, track) = (self.content.chart, self.content.tracks[at].index);
        let panel = chart.panel_of(track)?;
        let mut pieces = panel.window(&chart.axis, track, depths, stretch, self.bucket());
        pieces.retain(|piece| piece.row > 0 || self.geometry.has_strip);
        Some((panel, pieces))
    }

    /// Where a row of a track is on the screen, if the chart has it.
    fn row_y(&self, track: usize, row: u32) -> Option<f32> {
        Some(self.y(self.geometry.row_top(self.geometry.place_of(track)?, row)?))
    }

    /// The heights of the whole chart that are on the screen.
    fn visible(&self) -> Range<f64> {
        self.screen.scrolled + RULER..self.screen.scrolled + self.screen.height.max(RULER)
    }

    /// Places far outside are brought close, since a canvas is inexact with huge numbers.
    fn y(&self, top: f64) -> f32 {
        (top - self.screen.scrolled).min(self.screen.height + 100.0).max(-100.0).round() as f32
    }

    fn bottom(&self) -> f32 {
        self.screen.height.min(self.height()) as f32
    }

    fn right(&self) -> f32 {
        self.screen.width.floor() - MARGIN
    }

    fn plot_width(&self) -> f32 {
        self.right() - MARGIN
    }

    /// How many pixels wide one unit of the axis is.
    fn zoom(&self) -> f64 {
        f64::from(self.plot_width()) / (self.content.viewport.to - self.content.viewport.from)
    }

    fn bucket(&self) -> X {
        bucket_width(f64::from(self.screen.grain.max(1.0)) / self.zoom())
    }

    fn stretch(&self) -> Range<X> {
        self.content.viewport.from as X..self.content.viewport.to.ceil() as X
    }

    fn shows(&self, x: f64) -> bool {
        (self.content.viewport.from..=self.content.viewport.to).contains(&x)
    }

    /// The nearest whole pixel of the plot.
    fn pixel(&self, x: f64) -> f32 {
        let offset = (x - self.content.viewport.from) * self.zoom();
        MARGIN + (offset.min(self.plot_width().into()) + 0.5) as u32 as f32
    }

    fn measure(&self, text: &str, size: f32) -> f32 {
        measured(text, &self.screen.widths) * size
    }
}
