//! The picture's chart: a scene's shapes as SVG, and the notes below it.

use super::REMARK;
use super::canvas::{Align, Anchor, Canvas, Font, GAP, Rectangles, rectangle, rounded};
use crate::model::wording::count;
use crate::present::notes::{self, PlacedNote, place};
use crate::present::palette::{INK, PAPER};
use crate::present::scene::shapes::{Brush, BrushKind, Rectangle, Scene, Shape, Text};
use crate::present::scene::{self, Content, Plot, Screen};
use crate::present::tracks::ShownTrack;
use crate::present::width::wrap;
use crate::query::style::Note;

const MOST_TRACKS: usize = 6;
const MOST_ROWS: u32 = 30;

/// `screen` lacks only its size. Returns the notes in words.
pub fn chart(canvas: &mut Canvas, content: &Content, screen: Screen, notes: &[Note]) -> Vec<String> {
    let (margin, tracks) = (scene::MARGIN as i32, fitting(content.tracks));
    (canvas.plot_left, canvas.anchor) = (canvas.chart_left + margin, Anchor::Plot);
    let (left, top, width) = (canvas.chart_left, canvas.y, canvas.plot_width());
    let screen = Screen { width: (width + 2 * margin) as f32, height: 10_000.0, ..screen };
    let notes = place(content.chart, notes, content.viewport, width.into());
    let Scene { height, shapes, rectangles, .. } =
        Plot::new(&Content { tracks: &tracks, ..*content }, &screen).scene(&notes);
    for shape in shapes {
        match shape {
            Shape::Boxes { brush, rectangles: own } => boxes(canvas, brush, &rectangles[own], left, top),
            Shape::Text(Text { text, x, y, size, is_bold, is_centred, colour, .. }) => {
                let (font, align) =
                    (Font::new(size.into(), colour), if is_centred { Align::Middle } else { Align::Start });
                canvas.text(left + x as i32, top + y as i32, &text, if is_bold { font.bold() } else { font }, align);
            }
        }
    }
    canvas.target("chart", &rectangle(left + margin, top, width, height as i32));
    canvas.y += height as i32;
    write_notes(canvas, content, &notes);
    (canvas.y, canvas.anchor) = (canvas.y + GAP, Anchor::Left);
    let deeper = content.tracks.iter().zip(&tracks).map(|(whole, shown)| (whole.depth - shown.depth) as usize).sum();
    for (number, noun) in [(deeper, "deeper row"), (content.chart.tracks() - tracks.len(), "more track")] {
        if number > 0 {
            canvas.paragraph(&format!("{} not shown.", count(number as u64, noun)), REMARK);
        }
    }
    notes.iter().map(|note| format!("{}: {}.", note.subject, note.text)).collect()
}

/// What a picture of these tracks has no room for, in a sentence.
pub fn left_out(tracks: &[ShownTrack]) -> Option<String> {
    let is_too_deep = tracks.iter().zip(fitting(tracks)).any(|(whole, shown)| whole.depth > shown.depth);
    let held = match (tracks.len() > MOST_TRACKS, is_too_deep) {
        (false, false) => return None,
        (true, false) => format!("{MOST_TRACKS} tracks"),
        (false, true) => format!("{MOST_ROWS} rows"),
        (true, true) => format!("{MOST_TRACKS} tracks and {MOST_ROWS} rows"),
    };
    Some(format!("A picture has room for only {held}."))
}

/// The first tracks, with as many rows each as lets all of them fit.
fn fitting(tracks: &[ShownTrack]) -> Vec<ShownTrack> {
    let tracks = &tracks[..tracks.len().min(MOST_TRACKS)];
    let rows = |most: u32| tracks.iter().map(|track| track.depth.min(most)).sum::<u32>();
    let most = (0..=MOST_ROWS).rfind(|&most| rows(most) <= MOST_ROWS).unwrap_or(0);
    tracks.iter().map(|track| ShownTrack { depth: track.depth.min(most), ..track.clone() }).collect()
}

fn boxes(
    canvas: &mut Canvas,
    Brush { kind, colour, opacity, radius, thickness }: Brush,
    all: &[Rectangle],
    left: i32,
    top: i32,
) {
    let mut paths = Rectangles::default();
    for [x, y, width, height] in all.iter().map(|rectangle| rectangle.map(|number| number as i32)) {
        let (x, y) = (left + x, top + y);
        if radius > 0.0 {
            paths.path += &rounded(x, y, width, height, radius as i32);
            paths.path += &if kind == BrushKind::Corners { rectangle(x, y, width, height) } else { String::new() };
        } else {
            paths.add(x, y, width, height);
        }
    }
    let opacity = if opacity < 100 { format!(r#" opacity=".{opacity:02}""#) } else { String::new() };
    match kind {
        BrushKind::Fill | BrushKind::Underline => canvas.fill(&paths.path, colour, &opacity),
        BrushKind::Hatch => canvas.hatch(&paths.path, colour),
        BrushKind::Corners => canvas.fill(&paths.path, colour, r#" fill-rule="evenodd""#),
        BrushKind::Outline => {
            canvas.stroke(&paths.path, colour, &format!(r#"{opacity} stroke-width="{}""#, thickness as u32))
        }
        BrushKind::Dashes => canvas.stroke(&paths.path, colour, &(opacity + r#" stroke-dasharray="3 3""#)),
    }
}

/// The scene's lines go on down to their texts. All come first, so that one that has to pass a text passes behind it.
fn write_notes(canvas: &mut Canvas, content: &Content, notes: &[PlacedNote]) {
    let (font, padding, top) = (Font::new(notes::SIZE, INK), notes::PADDING as i32, canvas.y);
    let (left, pixels, viewport) = (canvas.plot_left, f64::from(canvas.plot_width()), content.viewport);
    let lines = |note: &PlacedNote| {
        wrap(&note.text, font.size, (note.room.to - note.room.from) * pixels - 2.0 * notes::PADDING)
    };
    let mut texts = Vec::new();
    for row in 0..notes.iter().map(|note| note.row + 1).max().unwrap_or(0) {
        let y = canvas.y + 4;
        for note in notes.iter().filter(|note| note.row == row) {
            let x = left + ((note.x - viewport.from) / (viewport.to - viewport.from) * pixels + 0.5) as i32;
            let bottom = y + lines(note).len() as i32 * font.line_height();
            canvas.fill(&rectangle(x, top, 1, bottom - top), INK, "");
            canvas.y = canvas.y.max(bottom);
            texts.push((note, x, y..bottom));
        }
    }
    for (note, x, y) in texts {
        let [from, to] = [note.room.from, note.room.to].map(|part| left + (part * pixels) as i32);
        canvas.fill(&rectangle(from + 2, y.start, (to - from - 4).max(0), y.end - y.start), PAPER, "");
        let (x, align) = if note.is_left_of_line { (x - padding, Align::End) } else { (x + padding, Align::Start) };
        for (middle, line) in (y.start + font.line_height() / 2..).step_by(font.line_height() as usize).zip(lines(note))
        {
            canvas.text(x, middle, &line, font, align);
        }
    }
}
