//! Reads CSV and its relatives: a row an event, or a row a call.

pub mod cells;
pub mod infer;
mod layout;
mod rows;
mod title;
mod value;

pub use layout::{Layout, Role};
pub use rows::Rows;

use super::Reader;
use super::lines::{first_line, lines};
use super::words::is_near_keyword;
use crate::decimal::integer;
use crate::event::Place;
use crate::recording::Recording;
use crate::text::{among, quote};
use cells::{Cell, first_row};
use value::{event_kind, is_time};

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
    let is_timed = layout.times(row).any(is_time);
    match layout.cell(Role::Event, row) {
        // A row whose time is mistyped is still data, and must not pass for a title.
        Some(word) => {
            among(word, "start begin enter") || is_timed && (event_kind(word).is_some() || is_near_keyword(word))
        }
        None => is_timed,
    }
}

impl TableReader {
    pub fn with_header(lines: &[&[u8]]) -> Option<Self> {
        DELIMITERS.iter().find_map(|&delimiter| {
            let rows = sample(lines, delimiter);
            (0..rows.len().min(40)).find_map(|at| Self::with_header_at(at, &rows, delimiter))
        })
    }

    fn with_header_at(at: usize, rows: &[Vec<Cell>], delimiter: u8) -> Option<Self> {
        let header = rows.get(at).filter(|header| header.len() >= 3)?;
        let is_timed = |row: &&Vec<Cell>| row.iter().any(|cell| is_time(cell));
        let below: Vec<_> = rows[at + 1..].iter().filter(is_timed).take(20).cloned().collect();
        let header = if delimiter == b' ' { spaced_titles(header, below.first()?) } else { header.clone() };
        let mut layout = infer::from_header(&header, &below)?;
        layout.take_units(&header);
        // A sentence can hold the words "function", "start" and "end" too, but has no data in step with it.
        let is_table = match delimiter {
            b' ' => below.iter().any(|row| is_data(&layout, row) && row.len() == header.len()),
            _ => below.is_empty() || below.iter().any(|row| layout.times(row).any(is_time)),
        };
        let has_units_row = rows.get(at + 1).is_some_and(|row| is_units_row(&layout, row));
        is_table.then(|| Self::new(layout, delimiter, rows, at + 1 + usize::from(has_units_row)))
    }

    /// With `sure`, only a layout that is in no doubt.
    pub fn without_header(lines: &[&[u8]], delimiters: &[u8], sure: bool) -> Option<Self> {
        delimiters.iter().find_map(|&delimiter| {
            let rows = sample(lines, delimiter);
            let layout = infer::from_values(&rows).filter(|layout| !sure || layout.doubt.is_none())?;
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
        // Cut at spaces, a header may be out of step with its data.
        let is_in_step = |row: &&Vec<Cell>| row.len() >= 3 && (delimiter != b' ' || row.len() == layout.width);
        for row in above.iter().rev().take(2).filter(is_in_step).collect::<Vec<_>>() {
            layout.take_units(row);
        }
        let numbers: Vec<&[u8]> =
            data.iter().flat_map(|row| layout.times(row)).filter(|cell| !cell.contains(&b':')).collect();
        let with = |mark: u8| numbers.iter().find(|cell| cell.contains(&mark));
        layout.decimal_mark = layout.decimal_mark.or(numbers.iter().find_map(|cell| value::decimal_mark(cell)));
        // Spreadsheets save with semicolons because their commas are decimal marks, and so their points may not be.
        if delimiter == b';' && layout.decimal_mark.is_none() {
            if with(b',').is_some() {
                layout.decimal_mark = Some(b',');
            } else if let Some(number) = with(b'.').filter(|cell| is_time(cell)) {
                layout.doubt = Some(format!("In {}, {} The columns are", quote(number), rows::UNSURE_MARK));
            }
        }
        Self { delimiter, preamble: preamble as u32, rows: Rows::new(layout), place: Place::START }
    }
}

/// The titles of a header that was cut at its spaces.
fn spaced_titles<'a>(header: &[Cell<'a>], first_row: &[Cell]) -> Vec<Cell<'a>> {
    let mut titles: Vec<Cell> = Vec::new();
    for cell in header {
        match titles.last_mut() {
            // `time (ms)` is one title.
            Some(title) if cell.starts_with(b"(") => title.to_mut().extend_from_slice(cell),
            _ => titles.push(cell.clone()),
        }
    }
    // pandas and R number the rows in a first column that has no title.
    if first_row.len() == titles.len() + 1 && matches!(*first_row[0], [b'0' | b'1']) {
        titles.insert(0, Cell::default());
    }
    titles
}

fn is_units_row(layout: &Layout, row: &[Cell]) -> bool {
    let is_unit = |cell: &[u8]| cell.len() < 16 && !cell.iter().any(u8::is_ascii_digit);
    let is_event = layout.cell(Role::Event, row).and_then(event_kind).is_some();
    layout.times(row).all(is_unit) && layout.times(row).any(|cell| !cell.is_empty()) && !is_event
}

/// A judge's input has `n`, or `n` and the number of events, on the line above the first row.
fn stated_n(line: &[u8]) -> Option<u64> {
    let mut numbers = line.trim_ascii().splitn(2, |&byte| byte == b' ').map(integer);
    numbers.next()?.filter(|_| numbers.all(|count| count.is_some()))
}

impl Reader for TableReader {
    fn read(&mut self, text: &[u8], last: bool, recording: &mut Recording) -> usize {
        if recording.pattern.is_none() {
            self.rows.announce(Place { line: self.preamble.max(1), column: 1 }, recording);
        }
        let mut at = 0;
        while at < text.len() && !recording.faults.is_fatal() {
            let length = if self.place.line <= self.preamble {
                let Some((line, length)) = first_line(&text[at..], last) else { break };
                recording.n = stated_n(line);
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
