//! What a picture needs to stand in for a live figure that has a text box, a stepper or a quiz: those parts, at rest.
//! Their sizes are the element's, so that nothing moves when it takes over.

use super::canvas::{Align, Anchor, Canvas, Font, GAP, MARGIN, rectangle, rounded};
use super::{MONO, REMARK, TEXT};
use crate::model::wording::shorten;
use crate::present::palette::{Colour, INK, LINE, MUTED, PAPER};
use crate::present::width::width;

const CODE: Font = Font { attributes: MONO, ..Font::new(13.3, INK) };
const CHARACTER: i32 = 8;
/// More is scrolled to.
const MOST_HEIGHT: i32 = 328;
/// The room for line numbers, and the least for a chart beside the text.
const INDENT: i32 = 53;
const CHART_WIDTH: i32 = 336;

/// The state of a stepper.
pub struct Stepper {
    pub position: String,
    pub sentence: String,
    /// "So far [2,0]"
    pub values: Vec<String>,
    pub stack: Vec<Stacked>,
}

pub struct Stacked {
    pub label: String,
    pub state: String,
    pub colour: Colour,
    pub variables: String,
}

/// Draws a log beside the chart if there is room, and else above it, as a program always is. Returns where it ends.
pub fn listing(canvas: &mut Canvas, text: &str, is_program: bool) -> i32 {
    let longest = text.lines().map(|line| line.chars().count() as i32).max().unwrap_or(0);
    let own = (INDENT + longest * CHARACTER + 7).max(160);
    let is_beside = !is_program && own + 21 + CHART_WIDTH <= canvas.room();
    let (top, room) = (canvas.y, if is_beside { own } else { canvas.room() });
    let (mut y, height) = (top, if is_program { 19 } else { 23 });
    for (number, line) in (1..).zip(text.lines().take((MOST_HEIGHT / height) as usize)) {
        let (middle, blanks) = (y + height / 2, (line.len() - line.trim_start().len()).min(20) as i32);
        let left = MARGIN + INDENT + blanks * CHARACTER;
        canvas.text(MARGIN + INDENT - 19, middle, &format!("{number}"), Font { colour: MUTED, ..CODE }, Align::End);
        canvas.text(
            left,
            middle,
            &shorten(line.trim_start(), ((MARGIN + room - left) / CHARACTER) as usize),
            CODE,
            Align::Start,
        );
        y += height;
    }
    canvas.target("log", &rectangle(MARGIN, top, room, y - top));
    *(if is_beside { &mut canvas.chart_left } else { &mut canvas.y }) =
        if is_beside { MARGIN + own + 21 } else { y + GAP };
    y + GAP
}

pub fn stepper(canvas: &mut Canvas, Stepper { position, sentence, values, stack }: &Stepper) {
    let mut left = MARGIN;
    for (at, (label, width)) in [("Back", 56), ("Play", 62), ("Next", 54)].into_iter().enumerate() {
        button(canvas, left, width, label, at == 1, &format!("button {at}"));
        left += width + 6;
    }
    let is_wrapped = left + 48 + width(position, TEXT.size) as i32 > canvas.width - MARGIN;
    canvas.y += if is_wrapped { 28 } else { 0 };
    let (x, align, anchor) = if is_wrapped {
        (MARGIN, Align::Start, Anchor::Left)
    } else {
        (canvas.width - MARGIN, Align::End, Anchor::Right)
    };
    canvas.anchored(anchor, |canvas| canvas.text(x, canvas.y + 14, position, Font { colour: MUTED, ..TEXT }, align));
    canvas.y += 36;
    let least = canvas.y + 44 + GAP;
    canvas.paragraph(sentence, Font::new(15.7, INK));
    canvas.y = canvas.y.max(least);
    for value in values {
        canvas.text(MARGIN, canvas.y + 11, &shorten(value, canvas.room() as usize / 9), TEXT, Align::Start);
        canvas.y += 27;
    }
    for Stacked { label, state, colour, variables } in stack {
        let (top, right) = (canvas.y + 4, canvas.width - MARGIN - 16);
        canvas.fill(&rounded(MARGIN + 6, top, 6, 28, 3), *colour, "");
        canvas.text(MARGIN + 20, top + 14, &shorten(label, canvas.room() as usize / 16), CODE, Align::Start);
        canvas.anchored(Anchor::Right, |canvas| canvas.text(right, top + 14, &shorten(state, 18), TEXT, Align::End));
        canvas.y += 32;
        if !variables.is_empty() {
            canvas.text(MARGIN + 20, canvas.y + 9, &shorten(variables, canvas.room() as usize / 9), CODE, Align::Start);
            canvas.y += 22;
        }
    }
    canvas.y += if stack.is_empty() { 0 } else { 6 + GAP };
}

/// A question would be answered on the picture, so it only invites.
pub fn quiz(canvas: &mut Canvas) {
    let end = canvas.y + 160;
    canvas.paragraph("Predict who earns each tick.", TEXT.bold());
    button(canvas, MARGIN, 120, "Start the quiz", true, "answer");
    canvas.y = end;
}

/// The element's last lines.
pub fn footnotes(canvas: &mut Canvas, has_code: bool, remark: &str) {
    if has_code {
        canvas.target("code", &rectangle(MARGIN, canvas.y, 60, 20));
        canvas.paragraph("► Code", TEXT);
    }
    if !remark.is_empty() {
        canvas.paragraph(remark, REMARK);
    }
}

pub fn button(canvas: &mut Canvas, left: i32, width: i32, label: &str, is_primary: bool, part: &str) {
    let outline = rounded(left, canvas.y, width, 29, 5);
    if is_primary {
        canvas.fill(&outline, INK, "")
    } else {
        canvas.stroke(&outline, LINE, r#" stroke-width="1.5""#)
    }
    let font = Font { colour: if is_primary { PAPER } else { INK }, ..TEXT };
    canvas.text(left + width / 2, canvas.y + 14, label, font, Align::Middle);
    canvas.target(part, &outline);
}
