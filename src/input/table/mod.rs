//! Reads CSV and its relatives: a row an event, or a row a call.

pub mod cells;
mod layout;
mod number;
mod rows;

pub use layout::Layout;
pub use rows::Rows;

use super::Reader;
use super::lines::{first_line, lines};
use super::words::is_near_keyword;
use crate::event::Place;
use crate::recording::Recording;
use cells::{Cell, first_row};
use layout::{Role, is_time};

const DELIMITERS: &[u8] = b"\t;,| ";
/// How many lines are looked at to find the layout.
const SAMPLE: usize = 200;

pub struct TableReader {
    delimiter: u8,
    /// How many lines of title and header come before the data.
    preamble: u32,
    rows: Rows,
    place: Place,
}

fn sample<'a>(lines: &[&'a [u8]], delimiter: u8) -> Vec<Vec<Cell<'a>>> {
    lines.iter().take(SAMPLE).filter_map(|line| first_row(line, delimiter, true)).map(|row| row.cells).collect()
}

fn is_data(layout: &Layout, row: &[Cell]) -> bool {
    layout.times(row).any(is_time)
        && layout.cell(Role::Event, row).is_none_or(|word| is_near_keyword(word) || layout::event_kind(word).is_some())
}

impl TableReader {
    pub fn with_header(lines: &[&[u8]]) -> Option<Self> {
        DELIMITERS.iter().find_map(|&delimiter| {
            let rows = sample(lines, delimiter);
            (0..rows.len().min(40)).find_map(|at| {
                let mut header = rows[at].clone();
                if delimiter == b' ' {
                    // `time (ms)` is one title.
                    header.dedup_by(|unit, title| {
                        unit.starts_with(b"(") && {
                            title.to_mut().extend_from_slice(unit);
                            true
                        }
                    });
                }
                let below: Vec<_> = rows[at + 1..]
                    .iter()
                    .filter(|row| row.iter().any(|cell| is_time(cell)))
                    .take(20)
                    .cloned()
                    .collect();
                let mut layout = (header.len() >= 3).then(|| Layout::from_header(&header, &below))??;
                layout.take_units(&header);
                // A sentence can hold the words "function", "start" and "end" too, but has no data in step with it.
                let fits = |row: &Vec<Cell>| is_data(&layout, row) && (delimiter != b' ' || row.len() == header.len());
                let units_row = rows.get(at + 1).is_some_and(|row| is_units_row(&layout, row));
                (below.iter().any(fits) || below.is_empty() && delimiter != b' ')
                    .then(|| Self::new(layout, delimiter, &rows, at + 1 + usize::from(units_row)))
            })
        })
    }

    /// With `sure`, only a layout that is in no doubt.
    pub fn without_header(lines: &[&[u8]], delimiters: &[u8], sure: bool) -> Option<Self> {
        delimiters.iter().find_map(|&delimiter| {
            let rows = sample(lines, delimiter);
            let layout = Layout::from_values(&rows).filter(|layout| !sure || layout.doubt.is_none())?;
            let first = rows.iter().position(|row| is_data(&layout, row))?;
            Some(Self::new(layout, delimiter, &rows, first))
        })
    }

    pub fn stated(mut layout: Layout, lines: &[&[u8]]) -> Option<Self> {
        DELIMITERS.iter().find_map(|&delimiter| {
            let rows = sample(lines, delimiter);
            let first = rows.iter().position(|row| is_data(&layout, row))?;
            layout.width = layout.width.max(rows[first].len());
            Some(Self::new(layout.clone(), delimiter, &rows, first))
        })
    }

    fn new(mut layout: Layout, delimiter: u8, rows: &[Vec<Cell>], preamble: usize) -> Self {
        let (above, data) = rows.split_at(preamble);
        above.iter().rev().take(2).filter(|row| row.len() >= 3).for_each(|row| layout.take_units(row));
        let marks = || data.iter().flat_map(|row| layout.times(row)).filter(|cell| !cell.contains(&b':'));
        // Spreadsheets save with semicolons because their commas are decimal marks.
        let by_delimiter = (delimiter == b';' && marks().any(|cell| cell.contains(&b','))).then_some(b',');
        let mark = layout.decimal_mark.or(marks().find_map(number::decimal_mark)).or(by_delimiter);
        layout.decimal_mark = mark;
        Self { delimiter, preamble: preamble as u32, rows: Rows::new(layout), place: Place::START }
    }
}

fn is_units_row(layout: &Layout, row: &[Cell]) -> bool {
    let is_unit = |cell: &[u8]| cell.len() < 16 && !cell.iter().any(u8::is_ascii_digit);
    layout.times(row).all(is_unit) && layout.cell(Role::Event, row).and_then(layout::event_kind).is_none()
}

impl Reader for TableReader {
    fn read(&mut self, text: &[u8], last: bool, recording: &mut Recording) -> usize {
        if recording.pattern.is_none() {
            self.rows.announce(Place { line: self.preamble.max(1), column: 1 }, recording);
        }
        let mut at = 0;
        while at < text.len() && !recording.faults.is_fatal() {
            let length = if self.place.line <= self.preamble {
                let Some((_, length)) = first_line(&text[at..], last) else { break };
                length
            } else {
                let Some(row) = first_row(&text[at..], self.delimiter, last) else { break };
                self.rows.read(&row.cells, self.place, recording);
                row.length
            };
            self.place = lines(&text[at..at + length]).fold(self.place, |place, _| place.next_line());
            at += length;
        }
        at
    }

    fn place(&self) -> Place {
        self.place
    }
}
