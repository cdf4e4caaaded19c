//! The picture's table of functions.

use super::TEXT;
use super::canvas::{Align, Anchor, Canvas, Font, GAP, MARGIN, rectangle, rounded};
use crate::present::abridge::tail;
use crate::present::change::{RowChange, Trend};
use crate::present::palette::{ALARM, Colour, FOCUS, LINE, MUTED};
use crate::present::table::{PathCells, Row, titles};
use crate::present::width::width;
use crate::query::order::SortBy;
use crate::query::range::Totals;
use crate::query::style::Style;

pub const MOST_FUNCTIONS: usize = 12;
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
    Critical,
    Typical,
}

struct Column {
    title: String,
    /// Each figure, and in a comparison the smaller one below it.
    cells: Vec<(String, String)>,
    kind: Kind,
    /// Whether its figures are those that the table is about.
    is_main: bool,
    /// More room before it, where there is some to spare.
    gap: i32,
}

/// Returns a sentence for each row. `order` is the one that they are in.
pub fn table(
    canvas: &mut Canvas,
    rows: &[Row],
    totals: &Totals,
    order: SortBy,
    colours: &[Colour],
    style: &Style,
    is_so_far: bool,
) -> Vec<String> {
    let room = canvas.room().min(MOST_WIDTH);
    let mut columns = columns(rows, totals, order, style, is_so_far, room);
    // The live table keeps all its columns, so a row has room for the small figures of any.
    let are_tall =
        Vec::from_iter((0..rows.len()).map(|at| columns.iter().any(|column| !column.cells[at].1.is_empty())));
    let figures = |columns: &[Column]| columns.iter().map(Column::width).sum::<i32>();
    // No figure is ever cut. Where even a line of their own is too short, the last ones go.
    while figures(&columns) > room && columns.last().is_some_and(|last| !last.is_main) {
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
        let part = ["exclusive", "change", "share", "total", "calls", "critical", "typical"][column.kind as usize];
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
                (Kind::Critical, _) if !column.cells[at].1.is_empty() => SMALL,
                _ if column.is_main => font.bold(),
                (kind, _) if kind != Kind::Change => font,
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
            if column.is_main && bar > 0 {
                canvas.fill(&rectangle(right - bar, canvas.y - 5, bar, 3), fill, opacity);
            }
        }
        let small_figures = if are_tall[at] { 12 } else { 0 };
        canvas.y += small_figures.max(if is_stacked { 0 } else { second_line });
        let place = rectangle(MARGIN, middle - ROW / 2, room, canvas.y - middle + ROW / 2);
        canvas.anchored(across, |canvas| canvas.target(&format!("row {at}"), &place));
    }
    canvas.anchored(across, rule);
    (canvas.y, canvas.anchor) = (canvas.y + 1 + GAP, Anchor::Left);
    let cells = columns.iter().find(|column| column.is_main).map_or(&[][..], |main| &main.cells);
    rows.iter().zip(cells).map(|(row, (figure, _))| format!("{}: {figure}.", row.label)).collect()
}

fn columns(rows: &[Row], totals: &Totals, order: SortBy, style: &Style, is_so_far: bool, room: i32) -> Vec<Column> {
    let (is_comparison, has_paths, are_means) =
        (totals.before.is_some(), totals.paths.is_some(), totals.means.is_some());
    let (main, [change, path]) =
        (if are_means || order == SortBy::Critical { Kind::Critical } else { Kind::Exclusive }, titles(totals));
    let columns = [
        (is_comparison, Kind::Change, change),
        (has_paths, Kind::Critical, path),
        (are_means, Kind::Typical, "Typical"),
        (!are_means, Kind::Exclusive, if is_so_far { "So far" } else { style.term() }),
        (room >= WIDTH_FOR_SHARES && !is_comparison && !has_paths, Kind::Share, "Share"),
        (!are_means, Kind::Total, "Total"),
        (rows.iter().any(|row| row.calls.is_some()), Kind::Calls, "Calls"),
    ];
    let column = |(_, kind, title): (bool, Kind, &str)| Column {
        title: title.into(),
        cells: rows.iter().map(|row| cell(row, kind)).collect(),
        kind,
        is_main: kind == main,
        gap: if room > WIDTH_FOR_GAPS { 8 } else { 0 },
    };
    columns.into_iter().filter(|&(is_there, kind, _)| is_there && (!is_so_far || kind == main)).map(column).collect()
}

fn cell(row: &Row, kind: Kind) -> (String, String) {
    let change = |part: fn(&RowChange) -> &str| row.change.as_ref().map_or("", part);
    let path = |part: fn(&PathCells) -> &str| row.path.as_ref().map_or("", part);
    let calls = format!("{} {}", change(|own| &own.calls), path(|own| &own.errors));
    let (figure, below) = match kind {
        Kind::Change => {
            (Some(change(|own| &own.amount)).filter(|own| !own.is_empty()).unwrap_or("0"), change(|own| &own.percent))
        }
        Kind::Critical => path(|own| own.remark).split_once(' ').unwrap_or((path(|own| &own.critical), "")),
        Kind::Typical => (path(|own| own.typical.as_deref().unwrap_or_default()), ""),
        Kind::Exclusive => (&*row.exclusive, change(|own| &own.spread)),
        Kind::Share => (&*row.share, ""),
        Kind::Total => (&*row.total, change(|own| &own.total)),
        Kind::Calls => (row.calls.as_deref().unwrap_or_default(), calls.trim()),
    };
    (figure.into(), below.into())
}

impl Column {
    fn width(&self) -> i32 {
        // Bold type is about a ninth wider.
        let size = if self.is_main || self.kind == Kind::Change { 15.6 } else { TEXT.size };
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
