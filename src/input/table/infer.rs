//! Works out a table's layout from its header, or from its values where it has none.

use super::cells::Cell;
use super::layout::{Layout, ROLES, Role};
use super::title::{title, words};
use super::value::{event_kind, is_time};
use crate::decimal::{Decimal, Measure};
use crate::event::Kind;
use crate::text::{among, quote};

const ADVICE: &str = "Name the columns in a header row, or state them as a pattern such as";

/// `rows` are some of those below the header.
pub fn from_header(header: &[Cell], rows: &[Vec<Cell>]) -> Option<Layout> {
    // A table of calls goes by its titles alone, since its functions may be called `b`, `e` or `start`.
    let mut layout = by_titles(header, None);
    if !(layout.has(Role::Start) && layout.has_length()) {
        // Values tell the event column better than its title does: "type" and "event" can mean anything.
        let titled = || header.iter().position(|cell| among(&title(cell), "event eventtype"));
        layout =
            by_titles(header, event_column(rows, header.len()).or_else(|| titled().filter(|_| !layout.has_length())));
    }
    settle(&mut layout, header, rows);
    layout.doubt = twins(&layout, header);
    layout.is_complete().then_some(layout)
}

fn by_titles(header: &[Cell], event: Option<usize>) -> Layout {
    let titles: Vec<Vec<u8>> = header.iter().map(|cell| title(cell)).collect();
    let mut layout = Layout::new(header.len());
    layout.set(Role::Event, event);
    for (role, _, tiers) in &ROLES[1..] {
        let named = |names: &&str| (0..header.len()).find(|&at| !layout.is_used(at) && among(&titles[at], names));
        layout.set(*role, tiers.iter().find_map(named));
    }
    layout
}

/// The doubt about a column whose title is no surer than that of an unused one.
fn twins(layout: &Layout, header: &[Cell]) -> Option<String> {
    ROLES[1..].iter().find_map(|&(role, placeholder, tiers)| {
        let chosen = &header[layout.column(role)?];
        let names = tiers.iter().find(|names| among(&title(chosen), names))?;
        let twin = (0..header.len()).find(|&at| !layout.is_used(at) && among(&title(&header[at]), names))?;
        Some(format!(
            "Either {} or {} could be the {placeholder} column. {ADVICE}",
            quote(chosen),
            quote(&header[twin])
        ))
    })
}

/// Keeps one way of reading a row: an event with a time, or a call with two of start, end and duration.
fn settle(layout: &mut Layout, header: &[Cell], rows: &[Vec<Cell>]) {
    let is_end = |row: &Vec<Cell>| layout.cell(Role::Event, row).and_then(event_kind) == Some(Kind::End);
    let has_timed_ends = layout.has(Role::Time) && rows.iter().any(is_end);
    if layout.has(Role::Event) && (has_timed_ends || !layout.has_length()) {
        for role in [Role::Start, Role::End, Role::Duration] {
            layout.set(role, None);
        }
        // Failing a usual title, one such as "ms" or "cpu_time" will do.
        let tells_time = |word: &Vec<u8>| Measure::named(word).is_some() || among(word, "time timestamp");
        let timed = (0..header.len()).find(|&at| !layout.is_used(at) && words(&header[at]).iter().any(tells_time));
        return layout.set(Role::Time, layout.column(Role::Time).or(timed));
    }
    match [Role::Start, Role::End, Role::Duration].map(|role| layout.has(role)) {
        [true, true, _] => layout.set(Role::Duration, None),
        [true, ..] | [_, true, true] => {}
        _ => layout.set(Role::Start, layout.column(Role::Time)),
    }
    layout.set(Role::Event, None);
    layout.set(Role::Time, None);
}

/// With no header, three columns are taken at face value. Anything else is a guess.
pub fn from_values(rows: &[Vec<Cell>]) -> Option<Layout> {
    let could_be_data = |row: &&Vec<Cell>| {
        row.iter().filter(|cell| !cell.is_empty()).count() >= 3 && row.iter().any(|cell| is_time(cell))
    };
    let data: Vec<Vec<Cell>> = rows.iter().filter(could_be_data).cloned().collect();
    let first = data.iter().find(|row| row.iter().any(|cell| event_kind(cell).is_some())).or(data.first())?;
    let Some(event) = event_column(&data, first.len()) else { return guessed_calls(&data) };

    let others = (0..first.len()).filter(|&at| at != event && !first[at].is_empty());
    let (mut times, names): (Vec<usize>, Vec<usize>) = others.partition(|&at| is_time(&first[at]));
    let is_unclear = times.len() + names.len() > 2;
    // Of two numbers the time is the later, unless that pairs up as ids do and an earlier one never falls.
    let last = times.len().checked_sub(1)?;
    let rises = |&at: &usize| {
        let value = |row: &Vec<Cell>| Decimal::parse(row.get(at)?, 0);
        data.windows(2).all(|pair| value(&pair[0]) <= value(&pair[1]))
    };
    let time = times.iter().rposition(rises).filter(|_| pairs_up(&data, event, times[last])).unwrap_or(last);

    let mut layout = Layout::new(first.len());
    layout.set(Role::Event, Some(event));
    layout.set(Role::Time, Some(times.remove(time)));
    layout.set(Role::Name, names.last().or(times.last()).copied());
    // A header that lacks the name may show that this column is something else.
    let is_titled_otherwise = layout.cell(Role::Name, &rows[0]).is_some_and(|cell| among(cell, "thread tid pid level"));
    if is_unclear || is_titled_otherwise {
        layout.doubt = Some(format!("It is not clear which columns hold the name and the time. {ADVICE}"));
    }
    layout.is_complete().then_some(layout)
}

/// A name and two numbers.
fn guessed_calls(rows: &[Vec<Cell>]) -> Option<Layout> {
    let mut layout = Layout::new(3);
    for (column, role) in [Role::Name, Role::Start, Role::End].into_iter().enumerate() {
        layout.set(role, Some(column));
    }
    layout.doubt = Some(format!("The last column could be an end or a duration. {ADVICE}"));
    let is_regular = rows.iter().all(|row| row.len() == 3 && is_time(&row[1]) && is_time(&row[2]));
    (is_regular && !is_time(&rows[0][0]) && !rows[0][0].contains(&b' ')).then_some(layout)
}

/// The column with the most event words. One-letter words count for less, since functions get called `b` and `e`.
fn event_column(rows: &[Vec<Cell>], width: usize) -> Option<usize> {
    let weight = |cell: &Cell| if event_kind(cell).is_some() { 2 + usize::from(cell.len() > 1) } else { 0 };
    let score = |&column: &usize| rows.iter().filter_map(|row| row.get(column)).map(weight).sum::<usize>();
    (0..width.min(1000)).max_by_key(score).filter(|column| score(column) >= rows.len().max(1))
}

/// Whether each end has a value in this column that some start has too.
fn pairs_up(rows: &[Vec<Cell>], event: usize, column: usize) -> bool {
    let of_kind = |wanted| {
        let is_wanted = move |row: &&Vec<Cell>| row.get(event).and_then(|cell| event_kind(cell)) == Some(wanted);
        rows.iter().filter(is_wanted).map(|row| row.get(column))
    };
    of_kind(Kind::End).all(|end| of_kind(Kind::Start).any(|start| start == end))
}
