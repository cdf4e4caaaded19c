//! Warnings and open questions, in boxes as high as those that the element has for them.

use super::TEXT;
use super::canvas::{Align, Anchor, Canvas, GAP, MARGIN, rectangle, rounded};
use super::lesson::button;
use crate::present::abridge::tail;
use crate::present::palette::HIGHLIGHT;
use crate::present::width::{width, wrap};

const PADDING: i32 = 11;
/// A button, with the gap above it.
const BUTTON: i32 = 36;

#[derive(Default)]
pub struct Notice {
    pub text: String,
    /// "3 repairs of this kind", if it stands for several.
    pub others: Option<String>,
    /// A question's answers, each a label and the attribute that gives it. The first is in use.
    pub choices: Vec<(String, String)>,
}

pub fn notices(canvas: &mut Canvas, notices: &[Notice]) {
    let (left, room, mut buttons) = (MARGIN + PADDING, canvas.room() - 2 * PADDING, 0);
    let lines = |text: &str| wrap(text, TEXT.size, room.into());
    for Notice { text, others, choices } in notices {
        let mut told = lines(text);
        told.extend(others.iter().map(|others| format!("► {others}")));
        let labels = Vec::from_iter(choices.iter().map(|(label, _)| tail(label, room as usize / 8)));
        let size = |text: &str| width(text, TEXT.size) as i32 + 20;
        // An attribute stands beside its button if there is room, and else below it.
        let below = Vec::from_iter(choices.iter().zip(&labels).map(|((_, attribute), label)| {
            if size(label) + size(attribute) <= room { Vec::new() } else { lines(attribute) }
        }));
        let line_count = told.len() + below.iter().map(Vec::len).sum::<usize>();
        let height = 2 * PADDING + line_count as i32 * TEXT.line_height() + choices.len() as i32 * BUTTON;
        let end = canvas.y + height + GAP;
        backdrop(canvas, height);
        canvas.y += PADDING;
        write(canvas, left, &told);
        for (at, (label, below)) in labels.iter().zip(&below).enumerate() {
            canvas.y += 7;
            button(canvas, left, size(label), label, at == 0, &format!("choice {buttons}"));
            if below.is_empty() {
                canvas.text(left + size(label) + 7, canvas.y + 14, &choices[at].1, TEXT, Align::Start);
            }
            (canvas.y, buttons) = (canvas.y + BUTTON - 7, buttons + 1);
            write(canvas, left, below);
        }
        canvas.y = end;
    }
}

/// Two ends that keep their corners, and the stretch between them.
fn backdrop(canvas: &mut Canvas, height: i32) {
    let (top, room, plot) = (canvas.y, canvas.room(), (canvas.plot_left + 8, canvas.plot_width() - 16));
    canvas.anchored(Anchor::Both, |canvas| canvas.fill(&rounded(MARGIN, top, room, height, 7), HIGHLIGHT, ""));
    canvas.anchored(Anchor::Plot, |canvas| canvas.fill(&rectangle(plot.0, top, plot.1, height), HIGHLIGHT, ""));
}

fn write(canvas: &mut Canvas, left: i32, lines: &[String]) {
    for line in lines {
        canvas.text(left, canvas.y + TEXT.line_height() / 2, line, TEXT, Align::Start);
        canvas.y += TEXT.line_height();
    }
}
