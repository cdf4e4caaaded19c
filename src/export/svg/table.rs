//! The picture's table of functions.

use super::canvas::{Align, Anchor, Canvas, Font, GAP, MARGIN, rectangle, rounded};
use super::{REMARK, TEXT};
use crate::model::event::FunctionId;
use crate::model::trace::Legend;
use crate::model::wording::count;
use crate::present::abridge::tail;
use crate::present::change::{RowChange, Trend};
use crate::present::palette::{ALARM, Colour, FOCUS, LINE, MUTED};
use crate::present::table::{Row, rows};
use crate::present::width::width;
use crate::query::range::Totals;
use crate::query::style::Style;

const MOST_FUNCTIONS: usize = 12;
/// In pixels, as in the element's style sheet. A wider table would part the names from their figures.
const MOST_WIDTH: i32 = 616;
const WIDTH_FOR_SHARES: i32 = 476;
const WIDTH_FOR_GAPS: i32 = 560;
const ROW: i32 = 30;
const PADDING: i32 = 6;
const HEADING: Font = Font::new(12.0, MUTED).bold();
const SMALL: Font = Font::new(12.0, MUTED);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Exclusive,
    Change,
    Share,
    Total,
    Calls,
}

struct Column {
    title: String,
    /// Each figure, and in a comparison the smaller one below it.
    cells: Vec<(String, String)>,
    kind: Kind,
    /// More room before it, where there is some to spare.
    gap: i32,
}

/// Draws the first of the listed functions, and returns a sentence for each.
pub fn table(
    canvas: &mut Canvas,
    legend: &Legend,
    totals: &Totals,
    listed: &[FunctionId],
    colours: &[Colour],
    style: &Style,
    is_so_far: bool,
) -> Vec<String> {
    let (listed, others) = listed.split_at(listed.len().min(MOST_FUNCTIONS));
    let (rows, room) = (rows(legend, totals, None, listed), canvas.room().min(MOST_WIDTH));
    let mut columns = columns(&rows, style, is_so_far, room);
    let figures = |columns: &[Column]| columns.iter().map(Column::width).sum::<i32>();
    // No figure is ever cut. Where even a line of their own is too short, the last ones go.
    while figures(&columns) > room && columns.last().is_some_and(|last| last.kind != Kind::Exclusive) {
        columns.pop();
    }
    let longest = rows.iter().map(|row| width(&tail(&row.label, 18), TEXT.size) as i32).max().unwrap_or(0);
    let is_stacked = longest + 4 * PADDING + figures(&columns) > room;
    let name_room = room - 4 * PADDING - if is_stacked { 0 } else { figures(&columns) };
    let height = if is_stacked { ROW + 22 } else { ROW };

    // Until it has its full width, the table widens with the picture.
    let [edge, across] = if room < MOST_WIDTH { [Anchor::Right, Anchor::Both] } else { [Anchor::Left; 2] };
    let rule = |canvas: &mut Canvas| canvas.stroke(&format!("M{MARGIN} {}.5h{room}", canvas.y), LINE, "");
    canvas.text(MARGIN + PADDING, canvas.y + 12, "Function", HEADING, Align::Start);
    canvas.target("name", &rectangle(MARGIN, canvas.y, 70, 26));
    canvas.y += height - ROW;
    canvas.anchor = edge;
    for (column, right) in ends(&columns, room) {
        canvas.text(right, canvas.y + 12, &column.title, HEADING, Align::End);
        let part = ["exclusive", "change", "share", "total", "calls"][column.kind as usize];
        canvas.target(part, &rectangle(right - column.width() + PADDING, canvas.y, column.width(), 26));
    }
    canvas.y += 26;
    for (at, row) in rows.iter().enumerate() {
        canvas.anchored(across, rule);
        canvas.anchor = Anchor::Left;
        let is_lit = style.highlight.contains(&row.function);
        let is_faded = !is_lit && !style.highlight.is_empty();
        let (font, opacity) = if is_faded { (Font { colour: MUTED, ..TEXT }, r#" opacity=".35""#) } else { (TEXT, "") };
        let (fill, middle) = (colours[row.function as usize], canvas.y + ROW / 2);
        canvas.fill(&rounded(MARGIN + PADDING, middle - 5, 10, 10, 2), fill, opacity);
        let fits = |text: &str| width(text, TEXT.size) as i32 <= name_room;
        let label = (2..=row.label.chars().count()).rev().map(|most| tail(&row.label, most)).find(|cut| fits(cut));
        let file = row.file.as_deref().unwrap_or_default();
        let is_beside = file.is_empty() || fits(&format!("{} {file}", row.label));
        let name_font = if is_lit { font.bold() } else { font };
        let (left, label) = (MARGIN + 4 * PADDING, label.as_ref().unwrap_or(&row.label));
        canvas.text_with_aside(left, middle, label, name_font, if is_beside { file } else { "" });
        if !is_beside {
            canvas.text(left, middle + 19, &tail(file, name_room as usize / 7), SMALL, Align::Start);
        }
        let second_line = if is_beside { 0 } else { 18 };
        canvas.y += height + if is_stacked { second_line } else { 0 };
        canvas.anchor = edge;
        for (column, right) in ends(&columns, room) {
            let font = match (column.kind, row.change.as_ref().map(|change| change.trend)) {
                (Kind::Share | Kind::Total | Kind::Calls, _) => font,
                (Kind::Exclusive, _) => font.bold(),
                (_, Some(Trend::Grew)) => Font { colour: ALARM, ..font.bold() },
                (_, Some(Trend::Shrank)) => Font { colour: FOCUS, ..font.bold() },
                _ => Font { colour: MUTED, ..font.bold() },
            };
            let (figure, below) = &column.cells[at];
            canvas.text(right, canvas.y - ROW / 2, figure, font, Align::End);
            if !below.is_empty() {
                canvas.text(right, canvas.y + 1, below, SMALL, Align::End);
            }
            let bar = (f64::from(column.width() - 2 * PADDING - column.gap) * row.bar).round() as i32;
            if column.kind == Kind::Exclusive && bar > 0 {
                canvas.fill(&rectangle(right - bar, canvas.y - 5, bar, 3), fill, opacity);
            }
        }
        let small_figures = if columns.iter().all(|column| column.cells[at].1.is_empty()) { 0 } else { 12 };
        canvas.y += small_figures.max(if is_stacked { 0 } else { second_line });
        let place = rectangle(MARGIN, middle - ROW / 2, room, canvas.y - middle + ROW / 2);
        canvas.anchored(across, |canvas| canvas.target(&format!("row {at}"), &place));
    }
    canvas.anchored(across, rule);
    (canvas.y, canvas.anchor) = (canvas.y + 1 + GAP, Anchor::Left);
    if !others.is_empty() {
        canvas.paragraph(&format!("And {}.", count(others.len() as u64, "more function")), REMARK);
    }
    rows.iter().map(|row| format!("{}: {}.", row.label, row.exclusive)).collect()
}

fn columns(rows: &[Row], style: &Style, is_so_far: bool, room: i32) -> Vec<Column> {
    let column = |title: &str, kind, figure: fn(&Row) -> &str, below: fn(&RowChange) -> &str| Column {
        title: title.into(),
        cells: rows.iter().map(|row| (figure(row).into(), row.change.as_ref().map_or("", below).into())).collect(),
        kind,
        gap: if room > WIDTH_FOR_GAPS { 8 } else { 0 },
    };
    let main = column(
        if is_so_far { "So far" } else { style.term() },
        Kind::Exclusive,
        |row| &row.exclusive,
        |change| &change.spread,
    );
    if is_so_far {
        return vec![main];
    }
    let is_comparison = rows.iter().any(|row| row.change.is_some());
    let amount: fn(&Row) -> &str = |row| match &row.change {
        Some(change) if !change.exclusive.is_empty() => &change.exclusive,
        _ => "0",
    };
    let columns = [
        is_comparison.then(|| column("Change", Kind::Change, amount, |change| &change.percent)),
        Some(main),
        (room >= WIDTH_FOR_SHARES && !is_comparison).then(|| column("Share", Kind::Share, |row| &row.share, |_| "")),
        Some(column("Total", Kind::Total, |row| &row.total, |change| &change.total)),
        rows.iter().any(|row| row.calls.is_some()).then(|| {
            column("Calls", Kind::Calls, |row| row.calls.as_deref().unwrap_or_default(), |change| &change.calls)
        }),
    ];
    columns.into_iter().flatten().collect()
}

impl Column {
    fn width(&self) -> i32 {
        // Bold type is about a ninth wider.
        let size = if matches!(self.kind, Kind::Exclusive | Kind::Change) { 15.6 } else { TEXT.size };
        let cells = self.cells.iter().map(|(figure, below)| width(figure, size).max(width(below, SMALL.size)));
        cells.fold(width(&self.title, 13.4), f64::max) as i32 + 2 * PADDING + self.gap
    }
}

/// Each column, with the right edge of its text.
fn ends(columns: &[Column], room: i32) -> impl Iterator<Item = (&Column, i32)> {
    let first = MARGIN + room - columns.iter().map(Column::width).sum::<i32>() - PADDING;
    columns.iter().scan(first, |right, column| {
        *right += column.width();
        Some((column, *right))
    })
}
