//! The first records of an input, as one syntax has them, and what stands above a table's rows.

use crate::import::reader::Head;
use crate::import::records::mapping::Role;
use crate::import::records::record::{Record, Shape};
use crate::import::records::split::{Splitter, Syntax};
use crate::import::records::titles::{self, title};
use crate::import::text::number::is_time;
use crate::import::text::words;
use crate::model::bytes::{among, find, run};
use crate::model::decimal::integer;
use crate::model::event::Place;

/// Each record is read many times.
const MOST_RECORDS: usize = 600;
const MOST_BYTES: usize = 128 << 10;

#[derive(Default)]
pub struct Sample {
    pub syntax: Syntax,
    /// Those below the header.
    pub records: Vec<Record>,
    pub place: Place,
    pub top: Top,
}

/// What a table has above its rows.
#[derive(Clone, Default)]
pub struct Top {
    /// How many records that is.
    pub records: usize,
    /// Each column's title, with its unit if that has a row of its own. Empty where there is no header.
    pub titles: Vec<Vec<u8>>,
    /// Whether some of those are known.
    pub is_understood: bool,
    /// How many cells a row has.
    pub width: usize,
    /// The number of functions, as a judge's input or a program states it.
    pub n: Option<u64>,
}

/// Those that the text could have, the most particular first.
pub fn syntaxes(text: &[u8]) -> Vec<Syntax> {
    let marks: Vec<u8> = text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(4000).collect();
    let has = |part: &[u8]| find(&marks, part).is_some();
    let has_lines_of_json = text.trim_ascii_start().starts_with(b"{\"") && find(text, b"}\n{").is_some();
    let has_objects = has(b"{") && (!has_lines_of_json || has(b"[{"));
    let has_tuples = ([&b"),"[..], b"],[", b")(", b"]["].into_iter().any(has) || has(b"},{") && !has(b"\":"))
        && !has_lines_of_json
        && has(b",");
    let cells = b"\t;,| "
        .iter()
        .filter(|&&delimiter| text.contains(&delimiter) && !marks.starts_with(b"{\""))
        .map(|&delimiter| Syntax::Cells(delimiter));
    let is_list = marks.starts_with(b"[");
    let others = [
        (Syntax::Objects, has_objects && is_list),
        (Syntax::Tuples, has_tuples),
        (Syntax::Paragraphs, find(text, b"\n    in ").is_some()),
        (Syntax::Lines, !is_spread(text)),
        (Syntax::Objects, has_objects && !is_list),
    ];
    cells.chain(others.into_iter().filter_map(|(syntax, may_be)| may_be.then_some(syntax))).collect()
}

/// Whether it is all objects that are spread over lines, each of which is then a field and no record.
fn is_spread(text: &[u8]) -> bool {
    let lines: Vec<&[u8]> =
        text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()).take(200).collect();
    let leads_on = |pair: &[&[u8]]| b",{[}]".contains(&pair[0][pair[0].len() - 1]) || b"}]".contains(&pair[1][0]);
    matches!(lines[..], [b"{" | b"[{", ..] | [b"[", b"{", ..]) && lines.windows(2).all(leads_on)
}

fn cells(record: &Record) -> impl Iterator<Item = &[u8]> + Clone {
    (0..record.fields.len()).map(|cell| record.value(cell))
}

fn filled(record: &Record) -> usize {
    cells(record).filter(|cell| !cell.is_empty()).count()
}

/// How many of a row's cells are the usual titles of some role.
pub fn known_titles(record: &Record) -> usize {
    let roles = [Role::Name, Role::Event, Role::Message, Role::Time, Role::Start, Role::End, Role::Duration];
    cells(record)
        .take(100)
        .map(title)
        .filter(|title| roles.iter().any(|&role| titles::tier(title, role).is_some()))
        .count()
}

impl Sample {
    /// `None` if the records are not as that syntax would have them.
    pub fn of(head: &Head, syntax: Syntax) -> Option<Self> {
        let (mut splitter, mut cursor, mut record) = (Splitter::new(syntax), head.cursor(), Record::default());
        let is_table = matches!(syntax, Syntax::Cells(_) | Syntax::Tuples);
        let (mut places, mut records) = (Vec::new(), Vec::new());
        while (!is_table || records.len() < MOST_RECORDS)
            && let Some(place) = splitter.next(&mut cursor, &mut record)
        {
            if is_table || !record.fields.is_empty() || syntax == Syntax::Uncut {
                places.push(place);
                records.push(record.clone());
            }
        }
        let has_keys =
            records.iter().any(|record| record.fields.first().is_some_and(|first| first.shape == Shape::Keyed));
        let top = if is_table && !has_keys { top(&records, syntax, head)? } else { Top::default() };
        records.drain(..top.records);
        // Of a long head, the lines that say most. Its beginning may be nothing but a program's start-up.
        if records.len() > MOST_RECORDS {
            let is_telling = |record: &Record| {
                record.fields.is_empty()
                    || record.fields.iter().any(|field| {
                        field.is_duration
                            || matches!(words::sense(&record.text[field.span.clone()]), words::Sense::Event(_))
                    })
            };
            let first = records.iter().position(is_telling).unwrap_or(0).min(records.len() - MOST_RECORDS);
            records = records.drain(first..first + MOST_RECORDS).collect();
        }
        let mut bytes = 0;
        records.retain(|record| {
            bytes += record.text.len().min(MOST_BYTES / 8);
            bytes <= MOST_BYTES
        });
        Some(Self {
            syntax,
            records,
            place: places.get(top.records.saturating_sub(1)).copied().unwrap_or_default(),
            top,
        })
    }
}

fn top(rows: &[Record], syntax: Syntax, head: &Head) -> Option<Top> {
    let is_timed = |row: &Record| cells(row).any(is_time);
    let is_header = |row: &Record| filled(row) >= 3 && !is_timed(row);
    // A row whose time is mistyped is still data, and must not pass for a header.
    let is_data = |row: &Record| {
        filled(row) >= 3
            && (is_timed(row) || cells(row).any(|cell| among(cell, "start begin enter")) && known_titles(row) < 2)
    };
    let known = rows.iter().take(40).position(|row| is_header(row) && known_titles(row) >= 2);
    let first = known.map_or_else(|| rows.iter().position(is_data), |header| Some(header + 1))?;
    let header = known.or(first.checked_sub(1).filter(|&above| is_header(&rows[above])));
    let mut titles: Vec<Vec<u8>> =
        header.map_or(Vec::new(), |header| cells(&rows[header]).map(<[u8]>::to_vec).collect());
    let data = rows[first..].iter().find(|row| is_data(row));
    let units = rows.get(first).filter(|row| {
        header.is_some()
            && !is_timed(row)
            && cells(row).any(|cell| titles::unit(cell).is_some())
            && !cells(row).any(|cell| words::kind(cell).is_some())
    });
    titles
        .iter_mut()
        .zip(units.into_iter().flat_map(cells))
        .for_each(|(title, unit)| title.extend([b" (", unit, b")"].concat()));
    if syntax == Syntax::Cells(b' ') {
        titles = spaced_titles(titles, data?);
    }
    let width = if known.is_some() { titles.len() } else { data?.fields.len() };
    // Any sentence with two commas has three cells, and may hold the words "function", "start" and "end".
    let with_figures = rows[first..].iter().filter(|row| row.line().iter().any(u8::is_ascii_digit));
    let is_regular = 2 * with_figures.clone().filter(|row| row.fields.len() == width && is_timed(row)).count()
        > with_figures.count();
    let is_table = match known {
        Some(_) => is_regular || syntax != Syntax::Cells(b' '),
        None => {
            is_regular
                && (width == 3
                    || syntax == Syntax::Tuples
                    || header.is_some() && syntax != Syntax::Cells(b' ')
                    || head.pattern().is_some())
        }
    };
    titles.retain(|_| known.is_some() || header.is_some_and(|header| rows[header].fields.len() == width));
    let n = first.checked_sub(1).and_then(|above| stated_n(rows[above].line())).or_else(|| assigned_n(head.text));
    is_table.then_some(Top {
        records: first + usize::from(units.is_some()),
        titles,
        is_understood: known.is_some(),
        width,
        n,
    })
}

/// The titles of a header that was cut at its spaces.
fn spaced_titles(words: Vec<Vec<u8>>, first_row: &Record) -> Vec<Vec<u8>> {
    let mut titles: Vec<Vec<u8>> = Vec::new();
    for word in words {
        match titles.last_mut() {
            // `time (ms)` is one title.
            Some(title) if word.starts_with(b"(") => title.extend(word),
            _ => titles.push(word),
        }
    }
    // pandas and R number the rows in a first column that has no title.
    if first_row.fields.len() == titles.len() + 1 && matches!(first_row.value(0), [b'0' | b'1']) {
        titles.insert(0, Vec::new());
    }
    titles
}

/// A judge's input has `n`, or `n` and the number of events, on the line above the first row.
fn stated_n(line: &[u8]) -> Option<u64> {
    let mut numbers = line.trim_ascii().splitn(2, |&byte| byte == b' ').map(integer);
    numbers.next()?.filter(|_| numbers.all(|count| count.is_some()))
}

/// `n = 3`
pub fn assigned_n(text: &[u8]) -> Option<u64> {
    let value = text.trim_ascii_start().strip_prefix(b"n")?.trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start();
    integer(&value[..run(value, u8::is_ascii_digit)])
}
