//! The words above the tracks, and the signposts to those that are scrolled out of view.

use super::geometry::RULER;
use super::labels::Label;
use super::shapes::{Brush, Scene, Text};
use super::{MARGIN, Plot};
use crate::model::wording::{count, shorten};
use crate::present::palette::{INK, LINE, MUTED, PAPER};

/// A title that is pinned to an edge of the screen.
pub struct Signpost {
    words: String,
    pub top: f64,
    /// How far to scroll for its track to be at the top.
    pub scroll: f64,
}

impl Plot<'_> {
    pub(super) fn draw_titles(&self, scene: &mut Scene) {
        let geometry = &self.geometry;
        if geometry.title == 0.0 {
            return;
        }
        for at in geometry.tracks_in(&self.visible()) {
            let mark = match geometry.tracks[at].depth {
                _ if !self.can_fold() => "",
                0 => "▸ ",
                _ => "▾ ",
            };
            self.draw_title(scene, format!("{mark}{}", self.track_name(at)), self.y(geometry.top(at)));
        }
        for Signpost { words, top, .. } in self.signposts() {
            scene.add(Brush::fill(PAPER, 100), &[[0.0, top as f32, self.screen.width, geometry.title as f32]]);
            self.draw_title(scene, words, top as f32);
        }
    }

    /// What stands above a lone track's strip, and above its calls.
    pub(super) fn captions(&self) -> Vec<Label> {
        let caption = |(row, words): (u32, &str)| {
            let y = self.y(self.geometry.row_top(0, row)?) - 9.0;
            let text = Text { is_bold: true, ..Text::new(words.into(), MARGIN, y, 11.0, MUTED) };
            Some(Label { text, place: [MARGIN, y - 7.0, self.measure(words, 13.0), 14.0] })
        };
        (0..).zip(["Who runs", "Calls"]).filter(|_| self.geometry.caption > 0.0).filter_map(caption).collect()
    }

    /// A deep track fills the screen, and would hide both its own name and that there are others.
    pub(super) fn signposts(&self) -> Vec<Signpost> {
        let (geometry, visible) = (&self.geometry, self.visible());
        if !self.screen.is_live || geometry.title == 0.0 || self.screen.playhead.is_some() {
            return Vec::new();
        }
        let post = |at: usize, words, top| Signpost { words, top, scroll: geometry.top(at) - RULER };
        let shown = geometry.tracks_in(&(visible.start..visible.end - geometry.title));
        let is_cut =
            |&at: &usize| geometry.top(at) < visible.start && geometry.top(at + 1) > visible.start + geometry.title;
        let above = shown.clone().next().filter(is_cut).map(|at| post(at, format!("↑ {}", self.track_name(at)), RULER));
        let below = (shown.end < geometry.tracks.len()).then(|| {
            let words = match geometry.tracks.len() - shown.end - 1 {
                0 => format!("↓ {}", self.track_name(shown.end)),
                more => format!("↓ {} and {}", self.track_name(shown.end), count(more as u64, "more track")),
            };
            post(shown.end, words, self.screen.height - geometry.title)
        });
        above.into_iter().chain(below).collect()
    }

    pub(super) fn can_fold(&self) -> bool {
        self.screen.is_live && !self.content.chart.is_merged && self.content.chart.tracks() > 1
    }

    fn draw_title(&self, scene: &mut Scene, words: String, top: f32) {
        scene.write(Text { is_bold: true, ..Text::new(words, MARGIN, top + 13.0, 12.5, INK) });
        scene.add(Brush::fill(LINE, 100), &[[MARGIN, top, self.plot_width(), 1.0]]);
    }

    fn track_name(&self, at: usize) -> String {
        shorten(&self.geometry.tracks[at].name, self.screen.width as usize / 9)
    }
}
