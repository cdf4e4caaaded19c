//! Which column holds what: as a pattern states it, as a header names it, or as the values suggest.

use super::cells::Cell;
use super::number;
use crate::decimal::{Decimal, Measure};
use crate::event::Kind;
use crate::input::clock;
use crate::input::words::kind;
use crate::text::{among, decode, join, quote};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Event,
    Name,
    Time,
    Start,
    End,
    Duration,
    Date,
    Thread,
    Process,
}

/// Each role's placeholder, and its usual column names from the surest to the weakest.
const ROLES: [(Role, &str, &[&str]); 9] = [
    (Role::Event, "event", &["event type kind action phase eventtype"]),
    (
        Role::Name,
        "name",
        &[
            "function functionname func funcname fn fname method methodname symbol routine procedure",
            "name callname spanname framename operationname taskname",
            "functionid funcid fnid fid span frame call label operation op task scope section step stage activity",
            "eventname event",
            "id",
        ],
    ),
    (Role::Time, "time", &["time timestamp ts datetime eventtime", "t tick ticks clock when at elapsed offset"]),
    (
        Role::Start,
        "start",
        &["start starttime begin begintime started starttimestamp startts tstart", "from enter entry"],
    ),
    (
        Role::End,
        "end",
        &["end endtime stop stoptime finish finishtime ended finished endtimestamp endts tend", "to exit"],
    ),
    (Role::Duration, "duration", &["duration dur", "elapsed elapsedtime length latency took"]),
    (Role::Date, "date", &["date day"]),
    (Role::Thread, "thread", &["threadid tid", "thread", "threadname", "track lane worker goroutine"]),
    (Role::Process, "process", &["pid processid", "process"]),
];

#[derive(Clone, Default)]
pub struct Layout {
    /// The column of each role.
    columns: [Option<usize>; ROLES.len()],
    /// Each role's unit, with the word for it.
    units: [Option<(Measure, String)>; ROLES.len()],
    pub width: usize,
    pub decimal_mark: Option<u8>,
    /// Why this is only a guess, which the user has to confirm.
    pub doubt: Option<String>,
}

impl Layout {
    /// Reads a pattern that is a list of columns, such as `{name},{_},{event},{time:ms}`.
    pub fn stated(pattern: &str) -> Option<Self> {
        let mut layout = Self::default();
        let mut rest = pattern.as_bytes();
        loop {
            let close = rest.iter().position(|&byte| byte == b'}')?;
            let mut words = rest[..close].strip_prefix(b"{")?.split(|byte| b": ".contains(byte));
            let placeholder = words.next().filter(|&word| word != b"_");
            if let Some(word) = placeholder {
                let role = ROLES.iter().find(|(_, name, _)| name.as_bytes() == word)?.0;
                layout.set(role, Some(layout.width));
                for word in words {
                    layout.take_unit(role, word);
                    layout.decimal_mark = number::decimal_mark(word).or(layout.decimal_mark);
                }
            }
            layout.width += 1;
            rest = match &rest[close + 1..] {
                [] => return layout.is_complete().then_some(layout),
                [b',' | b';' | b'\t', rest @ ..] => rest.trim_ascii_start(),
                _ => return None,
            };
        }
    }

    pub fn from_header(header: &[Cell], rows: &[Vec<Cell>]) -> Option<Self> {
        let mut layout = Self { width: header.len(), ..Self::default() };
        let titles: Vec<Vec<u8>> = header.iter().map(|cell| title(cell)).collect();
        // Values tell the event column better than its title does: "type" and "event" can mean anything.
        layout.set(Role::Event, event_column(rows, header.len()));
        let mut doubts = Vec::new();
        for (role, placeholder, tiers) in ROLES.into_iter().skip(usize::from(!rows.is_empty())) {
            let is_free = |&column: &usize| !layout.is_used(column);
            let named =
                |names: &&str| (0..header.len()).filter(is_free).filter(|&at| among(&titles[at], names)).collect();
            let columns: Vec<usize> =
                tiers.iter().map(named).find(|columns: &Vec<_>| !columns.is_empty()).unwrap_or_default();
            if let [first, second, ..] = columns[..] {
                let (first, second) = (quote(&header[first]), quote(&header[second]));
                doubts.push((role, format!("Either {first} or {second} could be the {placeholder} column.")));
            }
            layout.set(role, columns.first().copied());
        }
        layout.settle(rows, &titles);
        layout.doubt = doubts.into_iter().find(|(role, _)| layout.column(*role).is_some()).map(|(_, doubt)| doubt);
        layout.is_complete().then_some(layout)
    }

    /// Keeps one way of reading a row: an event with a time, or a call with two of start, end and duration.
    fn settle(&mut self, rows: &[Vec<Cell>], titles: &[Vec<u8>]) {
        let has = |layout: &Self, role| layout.column(role).is_some();
        let has_ends =
            |column: usize| rows.iter().any(|row| row.get(column).and_then(|cell| event_kind(cell)) == Some(Kind::End));
        let has_length = has(self, Role::End) || has(self, Role::Duration);
        if self.column(Role::Event).is_some_and(|column| has_ends(column) && has(self, Role::Time) || !has_length) {
            [Role::Start, Role::End, Role::Duration].into_iter().for_each(|role| self.set(role, None));
            // A column that is titled by its unit alone, such as "ms".
            let timed = titles.iter().position(|title| Measure::named(title).is_some());
            return self.set(Role::Time, self.column(Role::Time).or(timed));
        }
        self.set(Role::Event, None);
        let time = self.column(Role::Time);
        match self.column(Role::Start) {
            None if !(has(self, Role::End) && has(self, Role::Duration)) => self.set(Role::Start, time),
            Some(_) if has(self, Role::End) => self.set(Role::Duration, None),
            _ => {}
        }
        self.set(Role::Time, None);
    }

    /// With no header, three columns are taken at face value. Anything else is a guess.
    pub fn from_values(rows: &[Vec<Cell>]) -> Option<Self> {
        let filled = |row: &Vec<Cell>| row.iter().filter(|cell| !cell.is_empty()).count();
        let rows: Vec<Vec<Cell>> =
            rows.iter().filter(|row| filled(row) >= 3 && row.iter().any(|cell| is_time(cell))).cloned().collect();
        let first = rows.iter().find(|row| row.iter().any(|cell| event_kind(cell).is_some())).or(rows.first())?;
        let mut layout = Self { width: first.len(), ..Self::default() };
        let event = event_column(&rows, layout.width);
        let others = (0..first.len()).filter(|&at| Some(at) != event && !first[at].is_empty());
        let (mut times, names): (Vec<usize>, Vec<usize>) = others.partition(|&at| is_time(&first[at]));
        if event.is_none() {
            let is_regular = rows.iter().all(|row| row.len() == 3 && is_time(&row[1]) && is_time(&row[2]));
            layout.doubt = Some("With no header, the last column could be an end or a duration.".into());
            [Role::Name, Role::Start, Role::End].into_iter().zip(0..).for_each(|(role, at)| layout.set(role, Some(at)));
            return (is_regular && names == [0] && !first[0].contains(&b' ')).then_some(layout);
        }
        if times.len() + names.len() > 2 {
            layout.doubt = Some("With no header, it is not clear which columns hold the name and the time.".into());
        }
        // Of two numbers the time is the one that never falls, and else the later.
        let value = |row: &Vec<Cell>, at: usize| Decimal::parse(row.get(at)?, 0);
        let rises = |&at: &usize| rows.windows(2).all(|pair| value(&pair[0], at) <= value(&pair[1], at));
        let time = times
            .iter()
            .rposition(rises)
            .filter(|_| pairs_up(&rows, event, times.last()))
            .unwrap_or(times.len().checked_sub(1)?);
        layout.set(Role::Time, Some(times.remove(time)));
        layout.set(Role::Name, names.last().or(times.last()).copied());
        layout.set(Role::Event, event);
        layout.is_complete().then_some(layout)
    }

    /// Takes units from a row above the data: `time (ms)`, `start_us`, or just `ms`.
    pub fn take_units(&mut self, row: &[Cell]) {
        for role in [Role::Time, Role::Start, Role::End, Role::Duration] {
            for word in self.cell(role, row).map(words).unwrap_or_default() {
                self.take_unit(role, &word);
            }
        }
    }

    fn take_unit(&mut self, role: Role, word: &[u8]) {
        let unit = &mut self.units[role as usize];
        *unit = unit.take().or_else(|| Some((Measure::named(word)?, decode(word).into())));
    }

    /// A column's own unit. An end or a duration with none shares that of the start.
    pub fn measure(&self, role: Role) -> Measure {
        let partner = if role == Role::Start { Role::End } else { Role::Start };
        self.units[role as usize]
            .as_ref()
            .or(self.units[partner as usize].as_ref())
            .map_or(Measure::TICKS, |unit| unit.0)
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns[role as usize]
    }

    pub fn is_used(&self, column: usize) -> bool {
        self.columns.contains(&Some(column))
    }

    /// `None` where the table has no such column; empty where this row stops short of it.
    pub fn cell<'a>(&self, role: Role, row: &'a [Cell]) -> Option<&'a [u8]> {
        Some(row.get(self.column(role)?).map_or(&[], |cell| cell))
    }

    pub fn times<'a>(&self, row: &'a [Cell]) -> impl Iterator<Item = &'a [u8]> {
        [Role::Time, Role::Start, Role::End, Role::Duration].map(|role| self.cell(role, row)).into_iter().flatten()
    }

    pub fn pattern(&self) -> String {
        let placeholder = |column| match self.columns.iter().position(|&held| held == Some(column)) {
            Some(role) => match &self.units[role] {
                Some((_, unit)) => format!("{{{}:{unit}}}", ROLES[role].1),
                None => format!("{{{}}}", ROLES[role].1),
            },
            None => "{_}".into(),
        };
        join(&mut (0..self.width).map(placeholder), ",")
    }

    fn set(&mut self, role: Role, column: Option<usize>) {
        self.columns[role as usize] = column;
    }

    fn is_complete(&self) -> bool {
        let count = |roles: &[Role]| roles.iter().filter_map(|&role| self.column(role)).count();
        count(&[Role::Name, Role::Event, Role::Time]) == 3
            || count(&[Role::Name]) == 1
                && count(&[Role::Event]) == 0
                && count(&[Role::Start, Role::End, Role::Duration]) >= 2
    }
}

pub fn event_kind(cell: &[u8]) -> Option<Kind> {
    kind(cell.strip_suffix(b".").unwrap_or(cell))
}

pub fn is_time(cell: &[u8]) -> bool {
    let is_number = |cell: &[u8]| Measure::TICKS.read(cell).is_some();
    clock::scan(cell).is_some_and(|reading| reading.length == cell.len())
        || [b'.', b','].iter().any(|&mark| number::plain(cell, Some(mark)).is_some_and(|cell| is_number(&cell)))
}

/// The column with the most event words. One-letter words count for less, since functions get called `b` and `e`.
fn event_column(rows: &[Vec<Cell>], width: usize) -> Option<usize> {
    let weight = |cell: &Cell| if event_kind(cell).is_some() { 2 + usize::from(cell.len() > 1) } else { 0 };
    let score = |&column: &usize| rows.iter().filter_map(|row| row.get(column)).map(weight).sum::<usize>();
    (0..width.min(1000)).max_by_key(score).filter(|column| score(column) >= rows.len().max(1))
}

/// Whether some end has the value that an earlier start had in this column, as ids do.
fn pairs_up(rows: &[Vec<Cell>], event: Option<usize>, column: Option<&usize>) -> bool {
    let of_kind = |wanted| {
        let is_wanted = move |row: &&Vec<Cell>| event.and_then(|at| event_kind(row.get(at)?)) == Some(wanted);
        rows.iter().filter(is_wanted).map(|row| row.get(*column?))
    };
    of_kind(Kind::End).all(|end| of_kind(Kind::Start).any(|start| start == end))
}

/// The words of a column name, in lower case: `startTime (ms)` has start, time and ms.
fn words(cell: &[u8]) -> Vec<Vec<u8>> {
    let mut words = vec![Vec::new()];
    for (at, byte) in cell.iter().enumerate().take(100) {
        let is_letter = byte.is_ascii_alphanumeric() || !byte.is_ascii();
        if !is_letter || byte.is_ascii_uppercase() && at > 0 && cell[at - 1].is_ascii_lowercase() {
            words.push(Vec::new());
        }
        if is_letter && let Some(word) = words.last_mut() {
            word.push(byte.to_ascii_lowercase());
        }
    }
    words
}

/// A column name without its unit, its brackets and its punctuation.
fn title(cell: &[u8]) -> Vec<u8> {
    let words = words(cell.split(|byte| b"([".contains(byte)).next().unwrap_or(cell));
    let meant = words.iter().filter(|word| Measure::named(word).is_none() && !among(word, "in at utc"));
    let title: Vec<u8> = meant.flatten().copied().collect();
    if title.is_empty() { words.concat() } else { title }
}
