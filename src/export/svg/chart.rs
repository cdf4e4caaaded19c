//! The picture's chart: the ruler, the tracks, the range, the playhead and the notes. Its sizes are those of the live
//! chart, in `www/views/chart/geometry.ts`.

use super::REMARK;
use super::canvas::{Align, Anchor, Canvas, Font, GAP, MARGIN, Rectangles, rectangle, rounded};
use crate::lesson::progress::Playhead;
use crate::model::time::Time;
use crate::model::wording::{count, shorten};
use crate::present::notes::{self, PlacedNote, place};
use crate::present::palette::{FILLS, INK, LINE, MUTED, PAPER};
use crate::present::ruler::Tick;
use crate::present::scene::{Painter, Region, Scene, ScenePiece, Stem, TrackRows};
use crate::present::tracks::{ShownTrack, shown_tracks};
use crate::present::width::{width, wrap};
use crate::query::axis::{Extent, X};
use crate::query::view::View;
use crate::query::window::State;
use std::ops::Range;

pub const MOST_TRACKS: usize = 6;
pub const MOST_ROWS: u32 = 30;
const RULER: i32 = 26;
const TITLE: i32 = 26;
/// A label is set in this size, and close to the edge, if that saves it from being cut.
const TIGHT: f64 = 10.0;
const SMALL: Font = Font::new(11.5, MUTED);

/// What is drawn with one brush.
#[derive(Clone, Copy, PartialEq)]
struct Paint {
    state: State,
    colour: usize,
    is_dimmed: bool,
}

/// One call, or one stretch of the strip.
struct Bar {
    row: u32,
    top: i32,
    pieces: Vec<(Range<X>, Paint)>,
    /// The longest first.
    labels: Vec<String>,
}

struct Plot<'a> {
    canvas: &'a mut Canvas,
    painter: Painter<'a>,
    viewport: Extent,
    /// Up to where the events have been played.
    playhead: Option<X>,
    has_strip: bool,
    /// The least width of a piece where calls are dense, in pixels.
    grain: f64,
    /// The height of a bar.
    height: i32,
    /// The top of each row that has been drawn, by its track and its number.
    tops: Vec<((usize, u32), i32)>,
}

/// Returns the notes in words.
pub fn chart(
    canvas: &mut Canvas,
    painter: Painter,
    view: &View,
    range: Option<Range<Time>>,
    playhead: Option<Playhead>,
    grain: f64,
) -> Vec<String> {
    let (chart, axis, tracks) = (painter.chart, &painter.chart.axis, shown_tracks(painter.chart, view));
    if tracks.is_empty() {
        if view.track_filter.as_ref().is_some_and(|filter| !filter.is_empty()) {
            canvas.paragraph("No track passes the filter.", REMARK);
        }
        return Vec::new();
    }
    // The merged view has no place for a time.
    let range = range.filter(|_| !chart.is_merged).map(|range| axis.extent(&range));
    let playhead = playhead.filter(|_| !chart.is_merged).map(|playhead| axis.x(playhead.time));
    let height = match (tracks.iter().map(|track| track.depth + 1).sum(), chart.tracks()) {
        (..=9_u32, 1) => 34,
        (..=9, _) => 23,
        _ => 19,
    };
    let (viewport, has_strip) = (view.viewport(axis), chart.has_strip(&view.look));
    // The gutter is the room for the rows' titles.
    (canvas.plot_left, canvas.anchor) = (canvas.chart_left + if has_strip { 44 } else { 2 }, Anchor::Plot);
    let mut plot = Plot { canvas, painter, viewport, playhead, has_strip, grain, height, tops: Vec::new() };
    let notes = place(chart, &view.look.notes, viewport, plot.zoom() * (viewport.to - viewport.from));
    plot.draw(&tracks, range, &notes);
    canvas.anchor = Anchor::Left;
    notes.iter().map(|note| format!("{}: {}.", note.subject, note.text)).collect()
}

/// How many rows a track may have, for all of them to fit.
pub fn most_rows(tracks: &[ShownTrack]) -> u32 {
    let rows = |most: u32| tracks.iter().take(MOST_TRACKS).map(|track| track.depth.min(most)).sum::<u32>();
    (0..=MOST_ROWS).rfind(|&most| rows(most) <= MOST_ROWS).unwrap_or(0)
}

impl Plot<'_> {
    fn draw(&mut self, tracks: &[ShownTrack], range: Option<Extent>, notes: &[PlacedNote]) {
        let lines = self.ruler(&self.scene(Vec::new()).ticks);
        let top = self.canvas.y;
        self.canvas.y += 4;
        for track in tracks.iter().take(MOST_TRACKS) {
            self.track(track, most_rows(tracks));
        }
        let rows = top..self.canvas.y;
        self.canvas.grid(&lines.iter().map(|x| format!("M{x}.5 {top}V{}", rows.end)).collect::<String>());
        if let Some(Extent { from, to }) = range {
            self.veil(self.viewport.from..from, &rows);
            self.veil(to..self.viewport.to, &rows);
            [from, to].into_iter().for_each(|x| self.rule(x, &rows));
        }
        if let Some(x) = self.playhead {
            self.veil(x as f64..self.viewport.to, &rows);
            self.rule(x as f64, &rows);
        }
        let (left, width) = (self.canvas.plot_left, self.canvas.plot_width());
        self.canvas.target("chart", &rectangle(left, top - RULER, width, rows.end - top + RULER));
        self.notes(notes, top);
        self.canvas.y += GAP;
        self.not_shown(self.painter.chart.tracks() - tracks.len().min(MOST_TRACKS), "more track");
    }

    /// Returns where its grid lines are.
    fn ruler(&mut self, ticks: &[Tick]) -> Vec<i32> {
        let mut free = 0;
        for Tick { at, label, .. } in ticks {
            let half = width(label, SMALL.size) as i32 / 2;
            let x = self.pixel(*at).min(self.canvas.width - MARGIN - half).max(self.canvas.chart_left + half);
            if self.shows(*at) && x - half >= free {
                self.canvas.text(x, self.canvas.y + RULER / 2, label, SMALL, Align::Middle);
                free = x + half + 10;
            }
        }
        self.canvas.y += RULER;
        ticks.iter().map(|tick| tick.line as f64).filter(|&x| self.shows(x)).map(|x| self.pixel(x)).collect()
    }

    /// The lines come first, so that one that has to pass a text passes behind it.
    fn notes(&mut self, notes: &[PlacedNote], top: i32) {
        let (font, padding) = (Font::new(notes::SIZE, INK), notes::PADDING as i32);
        let (left, pixels) = (self.pixel(self.viewport.from), self.zoom() * (self.viewport.to - self.viewport.from));
        let lines = |note: &PlacedNote| {
            wrap(&note.text, font.size, (note.room.to - note.room.from) * pixels - 2.0 * notes::PADDING)
        };
        let mut texts = Vec::new();
        for row in 0..notes.iter().map(|note| note.row + 1).max().unwrap_or(0) {
            let y = self.canvas.y + 4;
            for note in notes.iter().filter(|note| note.row == row) {
                let (x, bottom) = (self.pixel(note.x), y + lines(note).len() as i32 * font.line_height());
                let start = note.bar.and_then(|bar| self.top_of(bar)).map_or(top, |top| top + self.height);
                self.canvas.stroke(&format!("M{x}.5 {start}V{bottom}"), INK, "");
                self.canvas.fill(&rounded(x - 3, start - 3, 7, 7, 3), INK, "");
                self.canvas.y = self.canvas.y.max(bottom);
                texts.push((note, x, y..bottom));
            }
        }
        for (note, x, y) in texts {
            let [from, to] = [note.room.from, note.room.to].map(|part| left + (part * pixels) as i32);
            self.canvas.fill(&rectangle(from + 2, y.start, (to - from - 4).max(0), y.end - y.start), PAPER, "");
            let (x, align) = if note.is_left_of_line { (x - padding, Align::End) } else { (x + padding, Align::Start) };
            for (middle, line) in
                (y.start + font.line_height() / 2..).step_by(font.line_height() as usize).zip(lines(note))
            {
                self.canvas.text(x, middle, &line, font, align);
            }
        }
    }

    fn track(&mut self, track: &ShownTrack, most_rows: u32) {
        let (rows, y) = (track.depth.min(most_rows), self.canvas.y);
        if self.painter.chart.tracks() > 1 {
            let (left, room) = (self.canvas.chart_left, self.canvas.width - MARGIN - self.canvas.chart_left);
            self.canvas.anchored(Anchor::Both, |canvas| {
                canvas.fill(&rectangle(left, y, room, TITLE - 2), PAPER, "");
                canvas.stroke(&format!("M{left} {y}.5h{room}"), LINE, "");
            });
            let name = shorten(&track.name, room as usize / 9);
            self.canvas.text(left, y + TITLE / 2, &name, Font::new(12.5, INK).bold(), Align::Start);
            self.canvas.y += TITLE;
        }
        let Scene { pieces, labels, stems, .. } = self.scene(vec![TrackRows { track: track.index, depths: 0..rows }]);
        let (height, gaps) = (self.height, if self.is_roomy() { [20, 4] } else { [8, 1] });
        for row in u32::from(!self.has_strip)..=rows {
            if let Some(title) = ["CPU", "Calls"].get(row as usize).filter(|_| self.has_strip) {
                self.canvas.text(self.canvas.chart_left, self.canvas.y + height / 2, title, SMALL.bold(), Align::Start);
            }
            self.tops.push(((track.index, row), self.canvas.y));
            self.canvas.y += height + gaps[usize::from(row > 0)];
        }
        let mut bars: Vec<Bar> = Vec::new();
        let (mut labels, mut at) = (labels.into_iter().peekable(), 0);
        for bar in pieces.chunk_by(|a, b| (a.piece.row, a.piece.event) == (b.piece.row, b.piece.event)) {
            let labels = labels.next_if(|(first, _)| *first == at).map_or(Vec::new(), |(_, labels)| labels);
            let pieces: Vec<_> = bar.iter().filter_map(|piece| self.visible(piece)).collect();
            let (row, top) = (bar[0].piece.row, self.top_of((track.index, bar[0].piece.row)));
            bars.extend(top.filter(|_| !pieces.is_empty()).map(|top| Bar { row, top, pieces, labels }));
            at += bar.len();
        }
        self.bars(&bars);
        bars.iter().for_each(|bar| self.label(bar));
        for Stem { track, rows, x } in stems {
            let [top, bottom] = rows.map(|row| self.top_of((track, row)).unwrap_or(y));
            let [from, to] = x.map(|x| self.pixel(x as f64));
            let path = format!("M{from}.5 {}V{}H{}", top + height, bottom + height / 2, to + 3);
            self.canvas.stroke(&path, INK, r#" opacity=".6""#);
        }
        self.canvas.y += 4;
        self.not_shown((track.depth - rows) as usize, "deeper row");
    }

    fn scene(&self, tracks: Vec<TrackRows>) -> Scene {
        self.painter
            .scene(&Region { from: self.viewport.from, to: self.viewport.to, zoom: self.zoom(), tracks }, self.grain)
    }

    /// What shows of a piece, if anything does.
    fn visible(&self, ScenePiece { piece, colour, is_dimmed, .. }: &ScenePiece) -> Option<(Range<X>, Paint)> {
        let Range { start, mut end } = piece.x;
        // The strip would give away the credits that are still to come.
        if let Some(x) = self.playhead.filter(|_| piece.row == 0) {
            end = Some(end.min(x)).filter(|_| start < x)?;
        }
        let overlaps = end as f64 > self.viewport.from && (start as f64) < self.viewport.to;
        let paint = Paint { state: piece.state, colour: (*colour).into(), is_dimmed: *is_dimmed };
        (overlaps || start == end && self.shows(start as f64)).then_some((start..end, paint))
    }

    fn bars(&mut self, bars: &[Bar]) {
        let (height, band) = (self.height, (self.height + 2) / 5);
        // One path for each paint keeps a dense chart small. The second is that of the hatched band.
        let mut paths: Vec<(Paint, Rectangles, Rectangles)> = Vec::new();
        for bar in bars {
            let right = self.pixels(bar).end;
            for &(ref x, paint) in &bar.pieces {
                let left = self.pixel(x.start as f64);
                let width = (self.pixel(x.end as f64).min(right) - left).max(1);
                let at = paths.iter().position(|(known, ..)| *known == paint).unwrap_or(paths.len());
                if at == paths.len() {
                    paths.push((paint, Rectangles::default(), Rectangles::default()));
                }
                paths[at].1.add(left, bar.top, width, height);
                if width >= self.wide() {
                    paths[at].2.add(left, bar.top + height - band, width, band);
                }
            }
        }
        for (Paint { state, colour, is_dimmed }, Rectangles { path, .. }, Rectangles { path: band, .. }) in paths {
            let opacity = |percent: u32| match if is_dimmed { percent * 3 / 10 } else { percent } {
                100 => String::new(),
                percent => format!(r#" opacity=".{percent:02}""#),
            };
            match state {
                State::Running => self.canvas.fill(&path, FILLS[colour], &opacity(100)),
                State::Speck => self.canvas.fill(&path, FILLS[colour], &opacity(60)),
                State::Idle => self.canvas.stroke(&path, MUTED, r#" stroke-dasharray="3 3" opacity=".6""#),
                State::Waiting if is_dimmed => self.canvas.fill(&path, FILLS[colour], &opacity(40)),
                State::Waiting => {
                    self.canvas.fill(&path, FILLS[colour], &opacity(24));
                    if !band.is_empty() {
                        self.canvas.hatch(&band, colour, "");
                    }
                }
            }
        }
    }

    /// Rounds a wide bar off, and writes the first of its labels that fits. Failing that, the last one, cut.
    fn label(&mut self, bar: &Bar) {
        let (Range { start: left, end: right }, paint) = (self.pixels(bar), bar.pieces[0].1);
        let (top, height, is_idle) = (bar.top, self.height, paint.state == State::Idle);
        let Some(shortest) = bar.labels.last().filter(|_| right - left >= 12) else { return };
        if self.is_roomy() && !is_idle {
            let corners = rectangle(left, top, right - left, height) + &rounded(left, top, right - left, height, 4);
            self.canvas.fill(&corners, PAPER, r#" fill-rule="evenodd""#);
        }
        let usual = if self.is_roomy() { 13.0 } else { 11.5 };
        let pad = if bar.row == 0 { 1 } else { (height / 4).min((right - left) / 8) };
        let has_room = |size, pad| width(shortest, size) <= f64::from(right - left - pad - 1);
        let (size, pad) = if !has_room(usual, pad) && has_room(TIGHT, 2) { (TIGHT, 2) } else { (usual, pad) };
        let font = Font::new(size, if paint.is_dimmed || is_idle { MUTED } else { INK });
        let fits = |label: &String| {
            (self.is_roomy() || !label.contains('\n'))
                && label.lines().all(|line| width(line, font.size) <= f64::from(right - left - pad - 1))
        };
        // A cut number would be a wrong number, and a name cut to a letter or two only clutter.
        let cuts = (4..shortest.chars().count()).rev().filter(|_| bar.row > 0).map(|most| shorten(shortest, most));
        let Some(label) = bar.labels.iter().cloned().chain(cuts).find(fits) else { return };
        let (x, align) = if bar.row == 0 { ((left + right) / 2, Align::Middle) } else { (left + pad, Align::Start) };
        let first = top + height * 47 / 100 - 7 * (label.lines().count() as i32 - 1);
        for (middle, line) in (first..).step_by(14).zip(label.lines()) {
            self.canvas.text(x, middle, line, font, align);
        }
    }

    /// Fades a stretch of the axis.
    fn veil(&mut self, x: Range<f64>, rows: &Range<i32>) {
        let (left, right) = (self.pixel(x.start), self.pixel(x.end));
        if left < right {
            self.canvas.fill(
                &rectangle(left, rows.start, right - left, rows.end - rows.start),
                PAPER,
                r#" opacity=".7""#,
            );
        }
    }

    fn rule(&mut self, x: f64, rows: &Range<i32>) {
        if self.shows(x) {
            self.canvas.stroke(&format!("M{} {}V{}", self.pixel(x), rows.start, rows.end), INK, r#" stroke-width="2""#);
        }
    }

    fn not_shown(&mut self, number: usize, noun: &str) {
        if number > 0 {
            let remark = format!("{} not shown.", count(number as u64, noun));
            self.canvas.anchored(Anchor::Left, |canvas| canvas.paragraph(&remark, REMARK));
        }
    }

    /// A narrower bar has no gap after it, and its waits are only pale.
    fn wide(&self) -> i32 {
        6.max(3 * self.grain as i32)
    }

    fn is_roomy(&self) -> bool {
        self.height >= 24
    }

    fn top_of(&self, row: (usize, u32)) -> Option<i32> {
        self.tops.iter().find(|(drawn, _)| *drawn == row).map(|&(_, top)| top)
    }

    fn shows(&self, x: f64) -> bool {
        (self.viewport.from..=self.viewport.to).contains(&x)
    }

    /// How many pixels wide one unit of the axis is.
    fn zoom(&self) -> f64 {
        f64::from(self.canvas.plot_width()) / (self.viewport.to - self.viewport.from)
    }

    fn pixel(&self, x: f64) -> i32 {
        self.canvas.plot_left
            + ((x.max(self.viewport.from).min(self.viewport.to) - self.viewport.from) * self.zoom() + 0.5) as i32
    }

    /// A bar that is wide enough leaves a gap before the next.
    fn pixels(&self, Bar { pieces, .. }: &Bar) -> Range<i32> {
        let (left, right) = (self.pixel(pieces[0].0.start as f64), self.pixel(pieces[pieces.len() - 1].0.end as f64));
        left..right - i32::from(right - left > self.wide())
    }
}
