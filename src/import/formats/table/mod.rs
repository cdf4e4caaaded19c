//! Reads CSV and its relatives, and JSON rows: a row an event, or a row a call.

mod cells;
mod infer;
mod json;
mod keys;
mod layout;
pub mod marks;
mod rows;
mod title;
mod totals;
mod value;

pub use json::detect_messages;

use crate::import::builder::Builder;
use crate::import::fields::role::Role;
use crate::import::reader::{Certainty, Claim, Head, Reader, Refusal};
use crate::import::text::cursor::Cursor;
use crate::import::text::date::Order;
use crate::import::text::timestamp::scan_clock;
use crate::import::text::words::is_near_keyword;
use crate::model::bytes::{among, run};
use crate::model::decimal::integer;
use crate::model::event::Place;
use crate::model::fault::Fault;
use crate::model::question::Question;
use cells::{Cell, Syntax};
use infer::Inferred;
use layout::Layout;
use rows::Rows;
use value::{event_kind, is_time};

/// How many rows are looked at to find the layout.
const SAMPLE: usize = 200;

pub fn detect(head: &Head) -> Option<Claim> {
    let stated = match head.pattern() {
        Some(pattern) => Some(Layout::stated(pattern).filter(|layout| layout.width > 1)?),
        None => None,
    };
    if let Some(lack) = stated.as_ref().and_then(Layout::lack) {
        let problem = format!("The pattern needs a column for {lack}.");
        return Some(Certainty::Certain.claim(Refusal(Fault::NeedsPattern(problem))));
    }
    let as_json = json::detect(head, stated.as_ref());
    if as_json.as_ref().is_some_and(|claim| claim.certainty == Certainty::Certain) {
        return as_json;
    }
    let fits = |syntax: &Syntax| if *syntax == Syntax::Tuples { has_tuples(head) } else { as_json.is_none() };
    let samples: Vec<Sample> = Syntax::ALL.into_iter().filter(fits).map(|syntax| Sample::of(head, syntax)).collect();
    let claim = match stated {
        Some(layout) => {
            samples.iter().find_map(|sample| sample.stated(&layout)).map(|reader| Certainty::Certain.claim(reader))
        }
        None => samples
            .iter()
            .find_map(Sample::with_header)
            .map(|reader| Certainty::Certain.claim(reader))
            .or_else(|| samples.iter().filter_map(Sample::without_header).rev().max_by_key(|claim| claim.certainty)),
    };
    claim.or(as_json)
}

/// Whether brackets open twice in a row, or the first lines with a digit are each a pair of brackets.
fn has_tuples(head: &Head) -> bool {
    let marks: Vec<u8> = head.text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(500).collect();
    let is_tuple = |line: &[u8]| {
        matches!(
            line.trim_ascii(),
            [b'(', .., b')'] | [b'[', .., b']'] | [b'(' | b'[' | b'{', .., b')' | b']' | b'}', b',']
        ) && line.contains(&b',')
    };
    let is_nested = marks.windows(2).any(|pair| matches!(pair, b"[[" | b"[(" | b"[{" | b"((" | b"{{" | b"{("));
    is_nested && marks.windows(3).any(|three| matches!(three, b"],[" | b"),(" | b"},{"))
        || head.lines().filter(|line| line.iter().any(u8::is_ascii_digit)).take(4).all(is_tuple)
}

/// The first rows, as one syntax has them.
struct Sample<'a> {
    syntax: Syntax,
    rows: Vec<Vec<Cell<'a>>>,
    places: Vec<Place>,
    /// What a program says before its list.
    n: Option<u64>,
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

impl<'a> Sample<'a> {
    fn of(head: &Head<'a>, syntax: Syntax) -> Self {
        let (mut text, mut cells) = (head.cursor(), Vec::new());
        let (places, rows) =
            std::iter::from_fn(|| Some((syntax.row(&mut text, &mut cells)?, cells.clone()))).take(SAMPLE).unzip();
        let assigned =
            head.text.trim_ascii_start().strip_prefix(b"n").and_then(|rest| rest.trim_ascii_start().strip_prefix(b"="));
        let n = assigned.map(<[u8]>::trim_ascii_start).and_then(|rest| integer(&rest[..run(rest, u8::is_ascii_digit)]));
        Self { syntax, rows, places, n }
    }

    fn with_header(&self) -> Option<Table> {
        (0..self.rows.len().min(40)).find_map(|at| self.with_header_at(at))
    }

    fn with_header_at(&self, at: usize) -> Option<Table> {
        let header = self
            .rows
            .get(at)
            .filter(|header| (3..1000).contains(&header.len()) && !header.iter().any(|cell| is_time(cell)))?;
        let is_timed = |row: &&Vec<Cell>| row.iter().any(|cell| is_time(cell));
        let below: Vec<_> = self.rows[at + 1..].iter().filter(is_timed).take(20).cloned().collect();
        let header = if self.syntax == Syntax::SPACES { spaced_titles(header, below.first()?) } else { header.clone() };
        let mut inferred = infer::from_header(&header, &below)?;
        let layout = &mut inferred.layout;
        layout.take_units(&header);
        // A sentence can hold the words "function", "start" and "end" too, but has no data in step with it.
        let is_table = match self.syntax {
            Syntax::SPACES => below.iter().any(|row| is_data(layout, row) && row.len() == header.len()),
            _ => {
                below.is_empty()
                    || below.iter().any(|row| layout.times(row).any(|cell| is_time(cell) || cell.contains(&b':')))
            }
        };
        let has_units_row = self.rows.get(at + 1).is_some_and(|row| is_units_row(layout, row));
        is_table.then(|| self.table(inferred, at + 1 + usize::from(has_units_row)))
    }

    fn without_header(&self) -> Option<Claim> {
        let inferred = infer::from_values(&self.rows)?;
        let first = self.rows.iter().position(|row| is_data(&inferred.layout, row))?;
        let is_message = |row: &Vec<Cell>| {
            is_data(&inferred.layout, row) && (row.len() > 3 || row.iter().any(|cell| cell.contains(&b'|')))
        };
        let certainty = match self.syntax {
            // With no header to show that it is a table, an app log's reader may make more of it.
            _ if inferred.doubt.is_some() && (first == 0 || self.syntax == Syntax::SPACES) => Certainty::Guess,
            // It could as well be an app log.
            Syntax::SPACES if self.rows[first..].iter().any(is_message) => Certainty::Guess,
            Syntax::SPACES => Certainty::Likely,
            _ => Certainty::Certain,
        };
        Some(certainty.claim(self.table(inferred, first)))
    }

    fn stated(&self, layout: &Layout) -> Option<Table> {
        let first = self.rows.iter().position(|row| is_data(layout, row)).filter(|_| !layout.is_keyed)?;
        let mut layout = layout.clone();
        layout.width = layout.width.max(self.rows[first].len());
        layout.titles = self.rows[..first]
            .iter()
            .rfind(|row| row.len() == layout.width)
            .map_or(Vec::new(), |row| row.iter().map(|cell| cell.to_vec()).collect());
        Some(self.table(Inferred { layout, doubt: None }, first))
    }

    /// `preamble` is how many rows of title and header come before the data.
    fn table(&self, Inferred { mut layout, doubt }: Inferred, preamble: usize) -> Table {
        let (above, data) = self.rows.split_at(preamble);
        // Cut at spaces, a header may be out of step with its data.
        let is_in_step =
            |row: &&Vec<Cell>| row.len() >= 3 && (self.syntax != Syntax::SPACES || row.len() == layout.width);
        for row in above.iter().rev().take(2).filter(is_in_step).collect::<Vec<_>>() {
            layout.take_units(row);
        }
        let numbers: Vec<&[u8]> =
            data.iter().flat_map(|row| layout.times(row)).filter(|cell| !cell.contains(&b':')).collect();
        let is_packed =
            |cell: &&[u8]| scan_clock(cell, Some(Order::Ymd)).is_some_and(|(_, length)| length == cell.len());
        if !numbers.is_empty() && numbers.iter().all(is_packed) {
            layout.order = layout.order.or(Some(Order::Ymd));
        }
        // Spreadsheets save with semicolons because their commas are decimal marks, and so their points may not be.
        let has_semicolons = self.syntax == Syntax::Delimited(b';');
        let comma = numbers.iter().any(|cell| has_semicolons && cell.contains(&b',')).then_some(b',');
        layout.decimal_mark =
            layout.decimal_mark.or(numbers.iter().find_map(|cell| value::decimal_mark(cell))).or(comma);
        let mut rows = Rows::new(layout, data);
        rows.doubts_points = has_semicolons;
        let n = above.last().and_then(|row| stated_n(&row.join(&b' '))).or(self.n);
        let doubt = doubt.map(|doubt| (self.places[preamble.saturating_sub(1)], doubt));
        Table { syntax: self.syntax, preamble, rows, n, doubt }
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

struct Table {
    syntax: Syntax,
    /// How many rows of title and header are still to come.
    preamble: usize,
    rows: Rows,
    n: Option<u64>,
    doubt: Option<(Place, Question)>,
}

impl Reader for Table {
    fn read(&mut self, text: &mut Cursor, builder: &mut Builder) {
        if let Some((place, question)) = self.doubt.take() {
            builder.move_to(place);
            builder.fault(Fault::Ambiguous(question));
        }
        let mut cells = Vec::new();
        while !builder.has_stopped()
            && let Some(place) = self.syntax.row(text, &mut cells)
        {
            builder.move_to(place);
            match self.preamble {
                0 => self.rows.read(&cells, builder),
                _ => self.preamble -= 1,
            }
        }
        if text.is_last && !builder.has_stopped() {
            builder.set_n(self.n);
            self.rows.finish(builder);
        }
    }
}
