//! The picture's histogram of requests, with the sizes of the live one.

use super::canvas::{Align, Anchor, Canvas, Font, GAP, MARGIN, Rectangles};
use super::{REMARK, TEXT};
use crate::model::wording::shorten;
use crate::present::fate::FAILED;
use crate::present::histogram::Bin;
use crate::present::palette::{ALARM, FOCUS, INK, LEVEL, LINE, MUTED};
use crate::present::requests::Kinds;

const HEIGHT: f32 = 56.0;
/// The room above the bars for the marks of failure, and below them for the labels.
const ABOVE: i32 = 14;
const BELOW: i32 = 22;

/// Returns it in words.
pub fn histogram(canvas: &mut Canvas, Kinds { listed, present, histogram, .. }: &Kinds) -> String {
    let words = &listed[*present].words;
    // They never wrap, since that would move the chart when the figure goes live.
    for (line, font) in words.iter().zip([TEXT.bold(), REMARK]) {
        canvas.text(
            MARGIN,
            canvas.y + font.line_height() / 2,
            &shorten(line, canvas.room() as usize / 8),
            font,
            Align::Start,
        );
        canvas.y += font.line_height();
    }
    canvas.y += GAP;
    (canvas.plot_left, canvas.anchor) = (canvas.chart_left + 2, Anchor::Plot);
    let (floor, width) = (canvas.y + ABOVE + HEIGHT as i32, canvas.plot_width());
    let [mut all, mut members, mut drawn, mut axis] = [(); 4].map(|()| Rectangles::default());
    let edge = |at: usize| MARGIN + 2 + at as i32 * width / histogram.len() as i32;
    for (at, Bin { height, members: part, label, has_failed, has_drawn, .. }) in histogram.iter().enumerate() {
        let (left, width, height) = (edge(at), edge(at + 1) - edge(at) - 1, HEIGHT * height);
        for (bars, height) in [(&mut all, height), (&mut members, height * part)].into_iter().filter(|bar| bar.1 > 0.0)
        {
            bars.add(left, floor - (height as i32).max(2), width, (height as i32).max(2));
        }
        if *has_failed {
            canvas.text(left + width / 2, floor - height as i32 - 8, FAILED, Font::new(10.0, ALARM), Align::Middle);
        }
        has_drawn.then(|| drawn.add(left, floor + 2, width, 3));
        label.as_ref().inspect(|label| canvas.text(left, floor + 14, label, Font::new(11.5, MUTED), Align::Start));
    }
    axis.add(edge(0), floor, width, 1);
    for (bars, colour) in [(all, LEVEL), (members, FOCUS), (drawn, INK), (axis, LINE)] {
        canvas.fill(&bars.path, colour, "");
    }
    (canvas.y, canvas.anchor) = (floor + BELOW + GAP, Anchor::Left);
    words.join(". ") + "."
}
