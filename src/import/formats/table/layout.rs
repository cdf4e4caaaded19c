//! Which column holds what, and the pattern that says so.

use super::cells::Cell;
use super::title::words;
use super::value;
use crate::import::fields::role::Role;
use crate::import::text::date::Order;
use crate::model::bytes::among;
use crate::model::decimal::Measure;
use itertools::Itertools;

const ROLES: usize = Role::ALL.len();
pub const TIMED: [Role; 4] = [Role::Time, Role::Start, Role::End, Role::Duration];

#[derive(Clone, Default)]
pub struct Layout {
    /// The column of each role.
    columns: [Option<usize>; ROLES],
    /// Each role's unit, with the word for it.
    units: [Option<(Measure, String)>; ROLES],
    /// More columns that tell threads apart, beside that of the thread.
    pub more_threads: Vec<usize>,
    pub width: usize,
    /// Each column's title, as far as there are any.
    pub titles: Vec<Vec<u8>>,
    /// Whether a pattern finds the columns by their titles, as it does the keys of JSON objects.
    pub is_keyed: bool,
    pub decimal_mark: Option<u8>,
    pub order: Option<Order>,
    pub is_stated: bool,
}

impl Layout {
    pub fn new(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    /// Reads a pattern that lists columns, `{name},{_},{event},{time:ms}`, or that names keys, `{name=span.name},…`.
    /// It may lack roles that [`Self::is_complete`] asks for.
    pub fn stated(pattern: &str) -> Option<Self> {
        let (mut layout, mut rest) = (Self { is_stated: true, ..Self::default() }, pattern);
        loop {
            let (inside, after) = rest.strip_prefix('{')?.split_once('}')?;
            let (inside, key) = inside.split_once('=').unwrap_or((inside, ""));
            let mut words = inside.split([':', ' ']);
            if let Some(placeholder) = words.next().filter(|&word| word != "_") {
                let role = Role::ALL.into_iter().find(|role| role.placeholder() == placeholder)?;
                layout.add(role, layout.width);
                for word in words.map(str::as_bytes) {
                    layout.take_unit(role, word);
                    layout.decimal_mark = value::decimal_mark(word).or(layout.decimal_mark);
                    layout.order = Order::named(word).or(layout.order);
                }
            }
            layout.titles.push(key.into());
            (layout.width, layout.is_keyed) = (layout.width + 1, layout.is_keyed || !key.is_empty());
            if after.is_empty() {
                return Some(layout);
            }
            rest = after.strip_prefix([',', ';', '\t'])?.trim_start();
        }
    }

    /// Takes units from a row above the data: `time (ms)`, `start_us`, or just `ms`.
    pub fn take_units(&mut self, row: &[Cell]) {
        for role in TIMED {
            for word in self.cell(role, row).map(words).unwrap_or_default() {
                self.take_unit(role, &word);
            }
        }
    }

    /// As [`Self::take_units`], in place of those that it has.
    pub fn replace_units(&mut self, row: &[Cell]) {
        let mut fresh = Self { units: Default::default(), ..self.clone() };
        fresh.take_units(row);
        if fresh.units.iter().any(Option::is_some) {
            self.units = fresh.units;
        }
    }

    pub fn take_unit(&mut self, role: Role, word: &[u8]) {
        let unit = &mut self.units[role as usize];
        *unit = unit.take().or_else(|| Some((Measure::named(word)?, String::from_utf8_lossy(word).into())));
    }

    /// A column's own unit. An end or a duration with none shares that of the start.
    #[inline]
    pub fn measure(&self, role: Role) -> Option<Measure> {
        let partner = if role == Role::Start { Role::End } else { Role::Start };
        Some(self.units[role as usize].as_ref().or(self.units[partner as usize].as_ref())?.0)
    }

    #[inline]
    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns[role as usize]
    }

    #[inline]
    pub fn has(&self, role: Role) -> bool {
        self.column(role).is_some()
    }

    pub fn has_length(&self) -> bool {
        self.has(Role::End) || self.has(Role::Duration)
    }

    pub fn has_spans(&self) -> bool {
        self.has(Role::Id) && self.has(Role::Parent)
    }

    /// Whether its rows are a logger's, whose messages may say anything.
    pub fn has_messages(&self) -> bool {
        let title = self.column(Role::Event).and_then(|column| self.titles.get(column));
        self.has(Role::Message)
            || title.is_some_and(|title| words(title).last().is_some_and(|last| among(last, "msg message")))
    }

    pub fn role_of(&self, column: usize) -> Option<Role> {
        let role = Role::ALL.into_iter().find(|&role| self.column(role) == Some(column));
        role.or(self.more_threads.contains(&column).then_some(Role::Thread))
    }

    pub fn is_used(&self, column: usize) -> bool {
        self.role_of(column).is_some()
    }

    /// `None` where the table has no such column; empty where this row stops short of it.
    #[inline]
    pub fn cell<'a>(&self, role: Role, row: &'a [Cell]) -> Option<&'a [u8]> {
        Some(row.get(self.column(role)?).map_or(&[], |cell| cell))
    }

    pub fn times<'a>(&self, row: &'a [Cell]) -> impl Iterator<Item = &'a [u8]> {
        TIMED.map(|role| self.cell(role, row)).into_iter().flatten()
    }

    pub fn pattern(&self) -> String {
        let first_time = TIMED.into_iter().find(|&role| self.has(role));
        let placeholder = |column: usize| {
            let Some(role) = self.role_of(column) else { return (!self.is_keyed).then(|| "{_}".into()) };
            let mark = self
                .decimal_mark
                .filter(|&mark| mark == b',' || self.is_stated)
                .map(|mark| if mark == b',' { "0,5" } else { "0.5" });
            let of_all = [mark, self.order.map(Order::word)].into_iter().flatten().filter(|_| Some(role) == first_time);
            let unit = self.units[role as usize].as_ref().map(|(_, word)| word.as_str());
            let words = [role.placeholder()].into_iter().chain(unit).chain(of_all).join(":");
            let key = self
                .titles
                .get(column)
                .filter(|_| self.is_keyed)
                .map(|key| format!("={}", String::from_utf8_lossy(key)));
            Some(format!("{{{words}{}}}", key.unwrap_or_default()))
        };
        (0..self.width).filter_map(placeholder).join(",")
    }

    pub fn set(&mut self, role: Role, column: Option<usize>) {
        self.columns[role as usize] = column;
    }

    /// As [`Self::set`], but a thread may have several columns.
    pub fn add(&mut self, role: Role, column: usize) {
        if role == Role::Thread && self.has(role) {
            self.more_threads.push(column)
        } else {
            self.set(role, Some(column))
        }
    }

    /// This layout with a column in another role, or in none.
    pub fn with(&self, column: usize, role: Option<Role>) -> Self {
        let mut layout = self.clone();
        layout.columns.iter_mut().for_each(|held| _ = held.take_if(|held| *held == column));
        layout.more_threads.retain(|&held| held != column);
        role.inspect(|&role| layout.add(role, column));
        layout
    }

    /// The same roles, in the columns that `moved` gives for the present ones.
    pub fn moved(&self, moved: impl Fn(usize) -> usize) -> Self {
        let more_threads = self.more_threads.iter().copied().map(&moved).collect();
        Self { columns: self.columns.map(|column| column.map(&moved)), more_threads, ..self.clone() }
    }

    pub fn is_complete(&self) -> bool {
        self.lack().is_none()
    }

    /// The first thing that its pattern still needs.
    pub fn lack(&self) -> Option<&'static str> {
        let has_events = self.has(Role::Event) || self.has(Role::Message);
        if !self.has(Role::Name) && !self.has(Role::Message) {
            return Some("{name}");
        } else if has_events {
            return (!self.has(Role::Time)).then_some("{time}");
        }
        match [Role::Start, Role::End, Role::Duration].map(|role| self.has(role)) {
            [true, false, false] => Some("{end} or {duration}"),
            [false, true, false] => Some("{start} or {duration}"),
            [false, false, true] => Some("{start} or {end}"),
            [false, false, false] if self.has(Role::Time) => Some("{event}"),
            [false, false, false] => Some("{start} and {end}, or {time} and {event}"),
            _ => None,
        }
    }
}
