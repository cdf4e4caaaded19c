//! Records the event or the call that a row holds. Text tables and JSON rows both end up here.

use super::cells::Cell;
use super::infer;
use super::layout::{Layout, Role};
use super::value::{self, event_kind, is_time};
use crate::decimal::{Decimal, Measure, Stamp};
use crate::diagnostic::Code;
use crate::event::{FunctionId, Place};
use crate::input::clock::{self, Clock, UNSURE_DATE};
use crate::input::words::is_near_keyword;
use crate::recording::Recording;
use crate::text::{among, quote};

pub const UNSURE_MARK: &str = "the mark could be for decimals or for thousands. Write the number plainly, or add an \
                               example to a time in the pattern, as in {end:0,5} or {time:ms:0.5}.";

pub struct Rows {
    pub layout: Layout,
    clock: Clock,
    /// The two numbers of each call so far, added up, which is how a totals row gives itself away.
    sums: [Decimal; 2],
}

impl Rows {
    pub fn new(layout: Layout) -> Self {
        Self { layout, clock: Clock::default(), sums: Default::default() }
    }

    /// Shows the layout, and refuses the table if that is only a guess.
    pub fn announce(&self, place: Place, recording: &mut Recording) {
        let pattern = self.layout.pattern();
        if let Some(doubt) = &self.layout.doubt {
            recording.faults.tell(Code::UnknownFormat, place, &format!("{doubt} {pattern}"));
        }
        recording.has_durations = self.layout.has(Role::Duration);
        recording.pattern = Some(pattern);
    }

    pub fn read(&mut self, row: &[Cell], place: Place, recording: &mut Recording) {
        let mut filled =
            row.iter().filter(|cell| cell.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()));
        let Some(first) = filled.next() else { return };
        let is_event = self.layout.cell(Role::Event, row).and_then(event_kind).is_some();
        if !is_event && !self.layout.times(row).any(is_time) {
            let is_remark = filled.next().is_none() || first.starts_with(b"#");
            if is_remark || infer::from_header(row, &[]).is_some() {
                return recording.skip("other row", place);
            }
        }
        let is_total = among(first.strip_suffix(b":").unwrap_or(first), "total totals sum") && !is_event;
        let result = if row.iter().skip(self.layout.width).any(|cell| !cell.is_empty()) {
            Err("This row has more cells than there are columns. Quote any cell that holds the delimiter.".into())
        } else if let Some(word) = self.layout.cell(Role::Event, row) {
            self.event(word, row, place, recording)
        } else {
            self.call(row, is_total, place, recording)
        };
        match result {
            Ok(()) => {}
            Err(_) if is_total => recording.skip("totals row", place),
            Err(problem) => recording.bad(place, &|| problem.clone()),
        }
    }

    fn event(&mut self, word: &[u8], row: &[Cell], place: Place, recording: &mut Recording) -> Result<(), String> {
        match event_kind(word) {
            Some(kind) => {
                let time = self.stamp(Role::Time, row)?;
                if let Some((lane, function)) = self.owner(row, place, recording)? {
                    recording.event(lane, kind, function, time, place);
                }
            }
            None if word.is_empty() => return Err("This row has no event word. Write start or end.".into()),
            None if is_near_keyword(word) => {
                return Err(format!("{} is not an event word. Write start or end.", quote(word)));
            }
            None => recording.skip("other row", place),
        }
        Ok(())
    }

    fn call(&mut self, row: &[Cell], is_total: bool, place: Place, recording: &mut Recording) -> Result<(), String> {
        let roles = match (self.layout.has(Role::Start), self.layout.has(Role::End)) {
            (true, true) => [Role::Start, Role::End],
            (true, false) => [Role::Start, Role::Duration],
            _ => [Role::End, Role::Duration],
        };
        let (first, second) = (self.stamp(roles[0], row)?, self.stamp(roles[1], row)?);
        if first.measure.unit != second.measure.unit {
            return Err(
                "Only one of this row's times has a unit. Give both in the header, as in start_s and duration_ms."
                    .into(),
            );
        }
        if is_total
            && self.sums[1] != Decimal::default()
            && is_near(first.value, self.sums[0])
            && is_near(second.value, self.sums[1])
        {
            recording.skip("totals row", place);
            return Ok(());
        }
        self.sums = [self.sums[0].plus(first.value), self.sums[1].plus(second.value)];
        let (start, end) = match roles {
            [_, Role::End] => (first, second),
            [Role::Start, _] => (first, first.plus(second.value)),
            _ => (first.plus(second.value.negated()), first),
        };
        if let Some((lane, function)) = self.owner(row, place, recording)? {
            recording.call(lane, function, start, end, place);
        }
        Ok(())
    }

    /// The row's lane and function, or `None` past a limit.
    fn owner(
        &self,
        row: &[Cell],
        place: Place,
        recording: &mut Recording,
    ) -> Result<Option<(usize, FunctionId)>, String> {
        let name = self.layout.cell(Role::Name, row).filter(|name| !name.is_empty());
        let name = name.ok_or("This row names no function. Fill in its name.")?;
        let thread = match [Role::Process, Role::Thread].map(|role| self.layout.cell(role, row)) {
            [Some(process), Some(thread)] => [process, b"/", thread].concat().into(),
            [process, thread] => Cell::from(thread.or(process).unwrap_or_default()),
        };
        Ok(recording.lane(&thread, place).zip(recording.function_or_id(name, place)))
    }

    fn stamp(&mut self, role: Role, row: &[Cell]) -> Result<Stamp, String> {
        let cell = self.layout.cell(role, row).filter(|cell| !cell.is_empty());
        let cell = cell.ok_or("A time is missing in this row. Fill it in.")?;
        // An end goes by its start, and so may be on the day after the row's date.
        let follows = role == Role::Time || role == Role::End && self.layout.has(Role::Start);
        let date =
            self.layout.cell(Role::Date, row).filter(|_| role == Role::Time || !follows && role != Role::Duration);
        let dated = date.and_then(|date| clock::whole(&[date, b" ", cell].concat()));
        let Some(reading) = dated.or_else(|| clock::whole(cell)) else { return self.number(role, cell, row) };
        let stamp = match role {
            Role::Duration => Some(reading.on(0)),
            _ if follows => self.clock.next(&reading),
            _ => self.clock.any(&reading),
        };
        stamp.ok_or_else(|| format!("In {}, {UNSURE_DATE}", quote(date.unwrap_or(cell))))
    }

    fn number(&self, role: Role, cell: &[u8], row: &[Cell]) -> Result<Stamp, String> {
        let of_row = || self.layout.cell(Role::Unit, row).and_then(Measure::named);
        let measure = self.layout.measure(role).or_else(of_row).unwrap_or(Measure::TICKS);
        match value::plain(cell, self.layout.decimal_mark).map(|plain| measure.read(&plain)) {
            Some(Some(stamp)) => Ok(stamp),
            None if is_time(cell) => Err(format!("In {}, {UNSURE_MARK}", quote(cell))),
            _ => Err(format!(
                "{} is not a time. Write a number such as 1200 or 0.5, or a clock time such as 10:30:00.",
                quote(cell)
            )),
        }
    }
}

/// A spreadsheet's sum may be off in its last digits.
fn is_near(value: Decimal, sum: Decimal) -> bool {
    let difference = value.plus(sum.negated());
    difference.whole.unsigned_abs() <= (value.whole.unsigned_abs() >> 20) + u128::from(difference.fraction > 0)
}
