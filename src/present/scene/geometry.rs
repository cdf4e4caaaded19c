//! How high each part of the chart is, and where it lies before any scrolling.
//!
//! ```text
//! 0        10 ms       20 ms     the ruler
//! ▾ worker 1                     a title, where there are several tracks
//! [....][.....][......]          row 0, the strip: who runs
//! [main...............]          row 1, the calls at depth 0
//!       [parse]                  row 2
//! ```

use super::Screen;
use crate::present::tracks::ShownTrack;
use std::ops::Range;

pub const RULER: f64 = 24.0;
/// The room below the tracks for the playhead's tag.
pub const FOOT: f64 = 22.0;
const TITLE: f64 = 24.0;
const CAPTION: f64 = 18.0;
const THIN_STRIP: f64 = 8.0;
const PADDING: f64 = 4.0;
/// Up to this many rows have high bars.
const FEW_ROWS: u32 = 9;

pub struct Geometry<'a> {
    pub tracks: &'a [ShownTrack],
    /// The height of a bar.
    pub bar: f64,
    pub title: f64,
    /// The room for the words above a lone track's strip, and above its calls.
    pub caption: f64,
    pub has_strip: bool,
    pitch: f64,
    /// The top of each track, and then the bottom of the last.
    tops: Vec<f64>,
}

impl<'a> Geometry<'a> {
    pub fn new(tracks: &'a [ShownTrack], has_titles: bool, has_strip: bool, screen: &Screen) -> Self {
        let rows = tracks.iter().map(|track| track.depth).sum::<u32>() + tracks.len() as u32 * u32::from(has_strip);
        let (title, caption) = if has_titles { (TITLE, 0.0) } else { (0.0, CAPTION * f64::from(has_strip)) };
        let free = screen.room - RULER - FOOT - tracks.len() as f64 * (title + 2.0 * (caption + PADDING));
        let pitch = match (rows, has_titles) {
            _ if screen.room > 0.0 => {
                (free / f64::from(rows)).floor().min(if has_titles { 24.0 } else { 42.0 }).max(14.0)
            }
            (..=FEW_ROWS, false) => 38.0,
            (..=FEW_ROWS, true) => 24.0,
            _ => 17.0,
        };
        let bar = pitch - if pitch >= 28.0 { 4.0 } else { 1.0 };
        let mut geometry = Self { tracks, bar, title, caption, has_strip, pitch, tops: vec![RULER] };
        for (at, track) in tracks.iter().enumerate() {
            let calls = geometry.calls_top(at) - if track.depth == 0 { caption } else { 0.0 };
            geometry.tops.push(calls + f64::from(track.depth) * pitch + PADDING);
        }
        geometry
    }

    /// Whether the bars are high enough to be rounded, hatched, and labelled in larger type.
    pub fn is_roomy(&self) -> bool {
        self.bar >= 24.0
    }

    /// `at` is a place in `tracks`, or the one after the last.
    pub fn top(&self, at: usize) -> f64 {
        self.tops[at]
    }

    pub fn place_of(&self, track: usize) -> Option<usize> {
        self.tracks.binary_search_by_key(&track, |shown| shown.index).ok()
    }

    /// `None` for a row that is not shown.
    pub fn row_top(&self, at: usize, row: u32) -> Option<f64> {
        let ShownTrack { depth, is_upward, .. } = self.tracks[at];
        match row {
            0 => self.has_strip.then(|| self.tops[at] + self.title + self.caption),
            _ if row > depth => None,
            _ => Some(self.calls_top(at) + f64::from(if is_upward { depth - row } else { row - 1 }) * self.pitch),
        }
    }

    /// Below a title, a strip is thin, or it would pass for a row of calls.
    pub fn row_height(&self, at: usize, row: u32) -> f64 {
        if row == 0 && self.title > 0.0 && self.tracks[at].depth > 0 { THIN_STRIP } else { self.bar }
    }

    /// The places of the tracks that reach between two heights.
    pub fn tracks_in(&self, y: &Range<f64>) -> Range<usize> {
        let above = |y: f64| self.tops.partition_point(|&top| top <= y);
        above(y.start).saturating_sub(1)..above(y.end).min(self.tracks.len())
    }

    /// The depths of a track that reach between two heights.
    pub fn depths_in(&self, at: usize, y: &Range<f64>) -> Range<u32> {
        let ShownTrack { depth, is_upward, .. } = self.tracks[at];
        let rows = |y: f64| (y - self.calls_top(at)) / self.pitch;
        let (first, end) = ((rows(y.start) as u32).min(depth), ((rows(y.end) + 1.0) as u32).min(depth));
        if is_upward { depth - end..depth - first } else { first..end }
    }

    fn calls_top(&self, at: usize) -> f64 {
        let strip = if self.has_strip { self.row_height(at, 0) + PADDING + 2.0 * self.caption } else { 0.0 };
        self.tops[at] + self.title + strip
    }
}
