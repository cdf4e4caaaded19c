//! Records the event or the call that a row holds. Text tables and JSON rows both end up here.

use super::cells::Cell;
use super::layout::{Layout, Role, event_kind, is_time};
use super::number;
use crate::decimal::{Decimal, Stamp};
use crate::diagnostic::Code;
use crate::event::Place;
use crate::input::clock::{self, Clock};
use crate::input::words::is_near_keyword;
use crate::recording::Recording;
use crate::text::{among, quote};

pub struct Rows {
    pub layout: Layout,
    clock: Clock,
    /// The ends or durations so far, added up, which is how a totals row gives itself away.
    sum: Decimal,
}

impl Rows {
    pub fn new(layout: Layout) -> Self {
        Self { layout, clock: Clock::default(), sum: Decimal::default() }
    }

    /// Shows the layout, and refuses the table if that is only a guess.
    pub fn announce(&self, place: Place, recording: &mut Recording) {
        let pattern = self.layout.pattern();
        if let Some(doubt) = &self.layout.doubt {
            let message =
                format!("{doubt} Name the columns in a header row, or state them as a pattern such as {pattern}");
            recording.faults.tell(Code::UnknownFormat, place, &message);
        }
        recording.has_durations = self.layout.column(Role::Duration).is_some();
        recording.pattern = Some(pattern);
    }

    pub fn read(&mut self, row: &[Cell], place: Place, recording: &mut Recording) {
        let mut filled =
            row.iter().filter(|cell| cell.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()));
        let Some(first) = filled.next() else { return };
        let is_timed = self.layout.times(row).any(is_time);
        let is_event = self.layout.cell(Role::Event, row).and_then(event_kind).is_some();
        let is_total = among(first.strip_suffix(b":").unwrap_or(first), "total totals sum") && !is_event;
        let is_remark = !is_timed && !is_event && (filled.next().is_none() || first.starts_with(b"#"));
        if is_remark || Layout::from_header(if is_timed || is_event { &[] } else { row }, &[]).is_some() {
            return recording.skip("other row", place);
        }
        match self.record(row, is_total, place, recording) {
            Ok(()) => {}
            Err(_) if is_total => recording.skip("totals row", place),
            Err(problem) => recording.bad(place, &|| problem.clone()),
        }
    }

    fn record(&mut self, row: &[Cell], is_total: bool, place: Place, recording: &mut Recording) -> Result<(), String> {
        if row.iter().skip(self.layout.width).any(|cell| !cell.is_empty()) {
            return Err("This row has more cells than the table has columns. Put quotes around any cell that holds the delimiter.".into());
        }
        let kind = match self.layout.cell(Role::Event, row).map(|word| (word, event_kind(word))) {
            Some((word, None)) if word.is_empty() || is_near_keyword(word) => {
                return Err(format!("{} is not an event word. Write start or end.", quote(word)));
            }
            Some((_, None)) => {
                recording.skip("other row", place);
                return Ok(());
            }
            word => word.and_then(|(_, kind)| kind),
        };
        let [time, start, end, length] =
            [Role::Time, Role::Start, Role::End, Role::Duration].map(|role| self.stamp(role, row));
        let (start, end) = match (time?.filter(|_| kind.is_some()), start?, end?, length?) {
            (Some(time), ..) => (time, time),
            (_, Some(start), Some(end), _) => self.summed(end, is_total).map(|()| (start, end))?,
            (_, start, end, length) => {
                let (Some(point), Some(length)) = (start.or(end), length) else { return Ok(()) };
                if point.measure.unit != length.measure.unit {
                    return Err("Only one of this row's times has a unit. Give both in the header, as in start_s and duration_ms.".into());
                }
                self.summed(length, is_total)?;
                if start.is_some() {
                    (point, point.plus(length.value))
                } else {
                    (point.plus(length.value.negated()), point)
                }
            }
        };
        let name = self.layout.cell(Role::Name, row).filter(|name| !name.is_empty());
        let name = name.ok_or("This row names no function. Fill in its name.")?;
        let thread = [Role::Process, Role::Thread].map(|role| self.layout.cell(role, row));
        let thread = match thread {
            [Some(process), Some(thread)] => [process, b"/", thread].concat().into(),
            [process, thread] => Cell::from(thread.or(process).unwrap_or_default()),
        };
        if let Some((lane, function)) = recording.lane(&thread, place).zip(recording.function_or_id(name, place)) {
            match kind {
                Some(kind) => recording.event(lane, kind, function, start, place),
                None => recording.call(lane, function, start, end, place),
            };
        }
        Ok(())
    }

    /// Fails for a row called "Total" that holds the sum of the rows above.
    fn summed(&mut self, Stamp { value, .. }: Stamp, is_total: bool) -> Result<(), String> {
        let difference = value.plus(self.sum.negated());
        // A spreadsheet's sum may be off in its last digits.
        if is_total
            && self.sum != Decimal::default()
            && difference.whole.unsigned_abs()
                <= (value.whole.unsigned_abs() >> 20) + u128::from(difference.fraction > 0)
        {
            return Err(String::new());
        }
        self.sum = self.sum.plus(value);
        Ok(())
    }

    fn stamp(&mut self, role: Role, row: &[Cell]) -> Result<Option<Stamp>, String> {
        let Some(cell) = self.layout.cell(role, row) else { return Ok(None) };
        let measure = self.layout.measure(role);
        let date = self.layout.cell(Role::Date, row).filter(|_| role != Role::Duration);
        let dated = date.and_then(|date| clock::scan(&[date, b" ", cell].concat()));
        let stamp = match dated.or_else(|| clock::scan(cell).filter(|reading| reading.length == cell.len())) {
            Some(reading) if role == Role::Duration => Clock::default().stamp(&reading),
            Some(reading) => Some(self.clock.stamp(&reading).ok_or_else(|| {
                format!(
                    "In {}, day and month could be either way round. Write dates as 2026-01-31.",
                    quote(date.unwrap_or(cell))
                )
            })?),
            None => match number::plain(cell, self.layout.decimal_mark) {
                Some(plain) => measure.read(&plain),
                None if is_time(cell) => {
                    return Err(format!(
                        "In {}, the mark could be for decimals or for thousands. Write the number plainly, or give an \
                         example in the pattern: {{time:0,5}} or {{time:0.5}}.",
                        quote(cell)
                    ));
                }
                None => None,
            },
        };
        let problem = || format!("{} is not a time. Write a number such as 1200 or 0.5, or a clock time.", quote(cell));
        stamp.map(Some).ok_or_else(problem)
    }
}
