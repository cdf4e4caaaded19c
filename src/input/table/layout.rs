//! Which column holds what, and the pattern that says so.

use super::cells::Cell;
use super::title::words;
use super::value;
use crate::decimal::Measure;
use crate::text::{decode, join};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Event,
    Name,
    Time,
    Start,
    End,
    Duration,
    Date,
    Unit,
    Thread,
    Process,
}

/// Each role's placeholder, and its usual column names from the surest to the weakest.
pub const ROLES: [(Role, &str, &[&str]); 10] = [
    (Role::Event, "event", &[]),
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
        &[
            "start starttime begin begintime started starttimestamp startts tstart",
            "from enter entry entertime entrytime calltime t0",
        ],
    ),
    (
        Role::End,
        "end",
        &[
            "end endtime stop stoptime finish finishtime ended finished endtimestamp endts tend",
            "to exit leave exittime returntime t1",
        ],
    ),
    (Role::Duration, "duration", &["duration dur", "elapsed elapsedtime length latency took"]),
    (Role::Date, "date", &["date day"]),
    (Role::Unit, "unit", &["unit timeunit"]),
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
    /// Why this is only a guess, in words that lead up to the pattern which would confirm it.
    pub doubt: Option<String>,
}

impl Layout {
    pub fn new(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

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
                    layout.decimal_mark = value::decimal_mark(word).or(layout.decimal_mark);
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
    pub fn measure(&self, role: Role) -> Option<Measure> {
        let partner = if role == Role::Start { Role::End } else { Role::Start };
        Some(self.units[role as usize].as_ref().or(self.units[partner as usize].as_ref())?.0)
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns[role as usize]
    }

    pub fn has(&self, role: Role) -> bool {
        self.column(role).is_some()
    }

    pub fn has_length(&self) -> bool {
        self.has(Role::End) || self.has(Role::Duration)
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

    pub fn set(&mut self, role: Role, column: Option<usize>) {
        self.columns[role as usize] = column;
    }

    pub fn is_complete(&self) -> bool {
        let bounds = [Role::Start, Role::End, Role::Duration].into_iter().filter(|&role| self.has(role));
        self.has(Role::Name) && if self.has(Role::Event) { self.has(Role::Time) } else { bounds.count() >= 2 }
    }
}
