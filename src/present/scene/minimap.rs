//! The chart in small, with no words: the first rows of each track, or where there are many tracks, their strips.

use super::Plot;
use super::shapes::{Layer, Scene};

const MOST_ROWS: usize = 15;

impl Plot<'_> {
    pub fn minimap(&self) -> Scene {
        let (tracks, mut layer) = (self.content.tracks.len().min(MOST_ROWS), Layer::default());
        let each = (MOST_ROWS / tracks.max(1)) as u32;
        let has_strips = each == 1 && self.content.has_strip;
        let depths = |at: usize| 0..if has_strips { 0 } else { each.min(self.content.tracks[at].depth) };
        let shown = (0..tracks).filter(|_| self.plot_width() > 0.0);
        let windows = Vec::from_iter(shown.filter_map(|at| self.window(at, depths(at), self.stretch())));
        let rows = Vec::from_iter(windows.iter().flat_map(|(panel, pieces)| {
            let rows = pieces.chunk_by(|a, b| a.row == b.row).filter(|row| has_strips == (row[0].row == 0));
            rows.map(|pieces| self.row(panel, pieces))
        }));
        let height = (self.screen.height as usize / rows.len().max(1)) as f32;
        rows.iter().enumerate().for_each(|(at, row)| row.fill(&mut layer, at as f32 * height, height));
        let mut scene = Scene { height: self.screen.height, ..Scene::default() };
        layer.put_on(&mut scene);
        scene
    }
}
