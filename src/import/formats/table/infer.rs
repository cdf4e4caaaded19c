//! Gives a table's columns their roles, by their titles and by their values.

use super::cells::Cell;
use super::layout::Layout;
use super::title::{SPAN_TITLES, TITLES, title, words};
use super::value::{event_kind, is_time};
use crate::import::fields::role::Role;
use crate::import::fields::threads::{Cue, cue_of_title, is_no_thread};
use crate::import::text::timestamp::scan_clock;
use crate::import::text::{date, words as event_words};
use crate::model::bytes::among;
use crate::model::decimal::{Decimal, Measure};
use crate::model::event::Kind;
use crate::model::question::{Choice, Question};
use crate::model::wording::quote;
use itertools::Itertools;

/// The columns that are watched in case they are the thread. Each costs time in every row.
const MOST_CANDIDATES: usize = 8;

/// A layout, or the first of several of which none is likelier than another.
pub struct Inferred {
    pub layout: Layout,
    pub doubt: Option<Question>,
}

fn cells<'a>(rows: &'a [Vec<Cell>], column: usize) -> impl Iterator<Item = &'a [u8]> + Clone {
    rows.iter().filter_map(move |row| row.get(column)).map(|cell| &**cell).filter(|cell| !cell.is_empty())
}

fn all(rows: &[Vec<Cell>], column: usize, test: impl Fn(&[u8]) -> bool) -> bool {
    cells(rows, column).next().is_some() && cells(rows, column).all(test)
}

/// `rows` are some of those below the header.
pub fn from_header(header: &[Cell], rows: &[Vec<Cell>]) -> Option<Inferred> {
    // A table of calls goes by its titles alone, since its functions may be called `b`, `e` or `start`.
    let mut layout = by_titles(header, rows, None);
    if !(layout.has(Role::Start) && layout.has_length()) {
        // Values tell the event column better than its title does: "type" and "event" can mean anything.
        let titled = || header.iter().position(|cell| among(&title(cell), "event eventtype"));
        layout = by_titles(
            header,
            rows,
            event_column(rows, header.len()).or_else(|| titled().filter(|_| !layout.has_length())),
        );
    }
    keep_one_kind_of_row(&mut layout, header, rows);
    let layout = as_spans(&layout, header, rows).unwrap_or(layout);
    layout.is_complete().then(|| Inferred { doubt: twins(&layout, header, rows), layout })
}

/// For a structured logger's objects, whose message says "enter main".
pub fn from_messages(header: &[Cell], rows: &[Vec<Cell>]) -> Option<Layout> {
    let is_message = |&column: &usize| {
        let said = |cell: &[u8]| {
            event_words::all(cell)
                .next()
                .filter(|(word, _)| word.len() < cell.len() && word.len() > 1 || word.start == 0 && cell.len() > 2)
                .map(|(_, kind)| kind)
        };
        let has_names = 2 * cells(rows, column).filter(|cell| event_kind(cell).is_some()).count()
            <= cells(rows, column).filter_map(said).count();
        among(&title(&header[column]), "msg message m mt event text log body renderedmessage")
            && has_names
            && cells(rows, column).filter_map(said).contains(&Kind::Start)
    };
    let message = (0..header.len()).find(is_message)?;
    let mut layout = by_titles(header, rows, Some(message));
    for role in [Role::Event, Role::Name, Role::Start, Role::End, Role::Duration] {
        layout.set(role, None);
    }
    layout.set(Role::Message, Some(message));
    find_time(&mut layout, header, rows);
    layout.is_complete().then_some(layout)
}

fn by_titles(header: &[Cell], rows: &[Vec<Cell>], event: Option<usize>) -> Layout {
    let titles: Vec<Vec<u8>> = header.iter().map(|cell| title(cell)).collect();
    let mut layout = Layout::new(header.len());
    layout.titles = header.iter().map(|cell| cell.to_vec()).collect();
    layout.set(Role::Event, event);
    for (role, tiers) in TITLES {
        let is_it = |at: usize, names| !layout.is_used(at) && among(&titles[at], names) && fits(*role, rows, at);
        layout.set(*role, tiers.iter().find_map(|names| (0..header.len()).find(|&at| is_it(at, names))));
    }
    for (dates, times) in [(Role::StartDate, Role::Start), (Role::EndDate, Role::End)] {
        if !layout.has(times) {
            layout.set(times, layout.column(dates));
            layout.set(dates, None);
        }
    }
    // A date is never dropped, whatever its title.
    if !layout.has(Role::Date) && !layout.has(Role::StartDate) {
        layout.set(
            Role::Date,
            (0..header.len()).find(|&at| {
                !layout.is_used(at)
                    && all(rows, at, |cell| !cell.iter().all(u8::is_ascii_digit) && date::whole(cell).is_some())
            }),
        );
    }
    layout
}

/// The layout with the roles of spans, if the rows have ids and name their parents by them.
fn as_spans(layout: &Layout, header: &[Cell], rows: &[Vec<Cell>]) -> Option<Layout> {
    let mut layout = layout.clone();
    for (role, tiers) in SPAN_TITLES {
        // Vendors put words of their own before a sure title: `trace.parent_id`, `operation_ParentId`.
        let is_it = |at: usize, names: &str| {
            let title = title(&header[at]);
            let ends_so = names == tiers[0] && names.split(' ').any(|name| title.ends_with(name.as_bytes()));
            !layout.is_used(at) && (ends_so || among(&title, names))
        };
        layout.set(*role, tiers.iter().find_map(|names| (0..header.len()).find(|&at| is_it(at, names))));
    }
    let (id, parent, name) = (layout.column(Role::Id)?, layout.column(Role::Parent)?, layout.column(Role::Name)?);
    let has_parents_in = |column: usize| cells(rows, parent).any(|one| cells(rows, column).contains(one));
    // Under such a plain title, an id that always comes with the same name may be that function's.
    let starts = rows.iter().filter(|row| layout.cell(Role::Event, row).and_then(event_kind) != Some(Kind::End));
    let keys = starts.map(|row| (layout.cell(Role::Trace, row), row.get(id), row.get(name)));
    let numbers_functions =
        among(&title(&header[id]), "id") && !keys.clone().all_unique() && keys.unique().map(|key| key.2).all_unique();
    (!numbers_functions && (has_parents_in(id) || !has_parents_in(name))).then(|| {
        // Where a span ran makes no difference to its figures.
        [Role::Thread, Role::Process].into_iter().for_each(|role| layout.set(role, None));
        layout
    })
}

/// A "method" may be that of a request.
fn fits(role: Role, rows: &[Vec<Cell>], column: usize) -> bool {
    const VERBS: [&[u8]; 7] = [b"GET", b"POST", b"PUT", b"PATCH", b"DELETE", b"HEAD", b"OPTIONS"];
    role != Role::Name || !all(rows, column, |cell| VERBS.contains(&cell))
}

/// The question about a column whose title is no surer than that of an unused one.
fn twins(layout: &Layout, header: &[Cell], rows: &[Vec<Cell>]) -> Option<Question> {
    TITLES.iter().find_map(|&(role, tiers)| {
        let chosen = layout.column(role)?;
        let names = tiers.iter().find(|names| among(&title(&header[chosen]), names))?;
        let is_twin = |&at: &usize| {
            !layout.is_used(at)
                && among(&title(&header[at]), names)
                && fits(role, rows, at)
                && !cells(rows, at).eq(cells(rows, chosen))
        };
        let twin = (0..header.len()).find(is_twin)?;
        let choice =
            |at: usize| Choice::pattern(quote(&header[at]), layout.with(chosen, None).with(at, Some(role)).pattern());
        let text =
            format!("Is {} or {} the {} column?", quote(&header[chosen]), quote(&header[twin]), role.placeholder());
        Some(Question { text, choices: vec![choice(chosen), choice(twin)] })
    })
}

/// Keeps one way of reading a row: an event with a time, or a call with two of start, end and duration.
fn keep_one_kind_of_row(layout: &mut Layout, header: &[Cell], rows: &[Vec<Cell>]) {
    let is_end = |row: &Vec<Cell>| layout.cell(Role::Event, row).and_then(event_kind) == Some(Kind::End);
    let has_timed_ends = layout.has(Role::Time) && rows.iter().any(is_end);
    if layout.has(Role::Event) && (has_timed_ends || !layout.has_length()) {
        for role in [Role::Start, Role::End, Role::Duration] {
            layout.set(role, None);
        }
        return find_time(layout, header, rows);
    }
    match [Role::Start, Role::End, Role::Duration].map(|role| layout.has(role)) {
        [true, true, _] => layout.set(Role::Duration, None),
        [true, ..] | [_, true, true] => {}
        _ => layout.set(Role::Start, layout.column(Role::Time)),
    }
    layout.set(Role::Event, None);
    layout.set(Role::Time, None);
}

/// Failing a usual title, one such as "ms" or "cpu_time" will do, and so will clock times.
fn find_time(layout: &mut Layout, header: &[Cell], rows: &[Vec<Cell>]) {
    let tells_time = |word: &Vec<u8>| Measure::named(word).is_some() || among(word, "time timestamp");
    let is_clock = |&at: &usize| all(rows, at, |cell| scan_clock(cell, None).is_some());
    let free = || (0..header.len()).filter(|&at| !layout.is_used(at) || layout.column(Role::Date) == Some(at));
    let time = layout
        .column(Role::Time)
        .or_else(|| free().find(|&at| words(&header[at]).iter().any(tells_time)))
        .or_else(|| free().find(is_clock));
    layout.set(Role::Date, layout.column(Role::Date).filter(|&date| Some(date) != time));
    layout.set(Role::Time, time);
}

/// With no header, three columns are taken at face value. Anything else is asked about.
pub fn from_values(rows: &[Vec<Cell>]) -> Option<Inferred> {
    let is_filled = |cell: &&Cell| !cell.is_empty();
    let could_be_data =
        |row: &&Vec<Cell>| row.iter().filter(is_filled).count() >= 3 && row.iter().any(|cell| is_time(cell));
    let data: Vec<Vec<Cell>> = rows.iter().filter(could_be_data).cloned().collect();
    // Any sentence with two commas has three cells.
    let lines = rows.iter().filter(|row| row.iter().flat_map(|cell| cell.iter()).any(u8::is_ascii_digit)).count();
    let first = data
        .iter()
        .find(|row| row.iter().any(|cell| event_kind(cell).is_some()))
        .or(data.first())
        .filter(|_| 2 * data.len() > lines)?;
    let Some(event) = event_column(&data, first.len()) else { return guessed_calls(&data) };

    let others = (0..first.len()).filter(|&at| at != event && !first[at].is_empty());
    let (mut times, names): (Vec<usize>, Vec<usize>) = others.partition(|&at| is_time(&first[at]));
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
    let free: Vec<usize> = names.into_iter().rev().chain(times.into_iter().rev()).take(3).collect();
    let named = |name: usize| layout.with(name, Some(Role::Name));
    // A header that lacks the name may show that this column is something else.
    let is_titled_otherwise = rows[0].get(*free.first()?).is_some_and(|cell| among(cell, "thread tid pid level"));
    let readings = free.iter().flat_map(|&name| {
        [None]
            .into_iter()
            .chain(free.iter().filter(move |&&other| other != name).map(Some))
            .map(move |thread| (name, thread))
    });
    let choice = |(name, thread): (usize, Option<&usize>)| match thread {
        Some(&thread) => Choice::pattern(
            format!("{}, in thread {}", quote(&first[name]), quote(&first[thread])),
            named(name).with(thread, Some(Role::Thread)).pattern(),
        ),
        None => Choice::pattern(quote(&first[name]), named(name).pattern()),
    };
    let text = "It is not clear which column holds the function's name. Which is it?".into();
    let doubt =
        (free.len() > 1 || is_titled_otherwise).then(|| Question { text, choices: readings.map(choice).collect() });
    Some(Inferred { layout: named(free[0]), doubt })
}

/// A name and two numbers.
fn guessed_calls(rows: &[Vec<Cell>]) -> Option<Inferred> {
    let layout = |last| Layout::new(3).with(0, Some(Role::Name)).with(1, Some(Role::Start)).with(2, Some(last));
    let is_regular = rows.iter().all(|row| row.len() == 3 && is_time(&row[1]) && is_time(&row[2]));
    (is_regular && !is_time(&rows[0][0]) && !rows[0][0].contains(&b' ')).then(|| {
        let text = format!("Is the last column, with {}, an end or a duration?", quote(&rows[0][2]));
        let choices = vec![
            Choice::pattern("An end", layout(Role::End).pattern()),
            Choice::pattern("A duration", layout(Role::Duration).pattern()),
        ];
        Inferred { layout: layout(Role::End), doubt: Some(Question { text, choices }) }
    })
}

/// The column with the most event words. One-letter words count for less, since functions get called `b` and `e`.
fn event_column(rows: &[Vec<Cell>], width: usize) -> Option<usize> {
    let weight = |cell: &[u8]| if event_kind(cell).is_some() { 2 + usize::from(cell.len() > 1) } else { 0 };
    let score = |&column: &usize| cells(rows, column).map(weight).sum::<usize>();
    let has_both =
        |column: usize| !cells(rows, column).filter(|cell| cell.len() > 1).filter_map(event_kind).all_equal();
    (0..width.min(1000)).max_by_key(score).filter(|&column| score(&column) >= rows.len().max(1) || has_both(column))
}

/// Whether each end has a value in this column that some start has too.
fn pairs_up(rows: &[Vec<Cell>], event: usize, column: usize) -> bool {
    let of_kind = |wanted| {
        let is_wanted = move |row: &&Vec<Cell>| row.get(event).and_then(|cell| event_kind(cell)) == Some(wanted);
        rows.iter().filter(is_wanted).map(|row| row.get(column))
    };
    of_kind(Kind::End).all(|end| of_kind(Kind::Start).any(|start| start == end))
}

/// The unused columns that could be the thread, the likeliest first.
pub fn candidates(layout: &Layout, rows: &[Vec<Cell>]) -> Vec<usize> {
    let cue = |column: usize| layout.titles.get(column).map_or(Cue::None, |title| cue_of_title(title));
    let could_be = |&column: &usize| {
        let (values, is_id) =
            (cells(rows, column).count(), layout.titles.get(column).is_some_and(|cell| among(&title(cell), "id")));
        let counts_rows = cells(rows, column).all_unique()
            && (values > 8 || is_id || layout.titles.get(column).is_some_and(Vec::is_empty));
        let is_other = cue(column) == Cue::Against
            || counts_rows
            || cells(rows, column).any(|cell| is_no_thread(cell) || cell.starts_with(b"{"));
        !layout.has_spans() && !layout.is_used(column) && (cue(column) >= Cue::Process || !is_other)
    };
    (0..layout.width.min(1000))
        .filter(could_be)
        .k_smallest_by_key(MOST_CANDIDATES, |&column| (std::cmp::Reverse(cue(column)), column))
        .collect()
}
