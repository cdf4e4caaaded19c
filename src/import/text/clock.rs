//! Puts the timestamps of one input on one line of time. It remembers those before, to notice midnight and New Year.

use super::date::{Date, Order};
use super::timestamp::{DAY, Since, Timestamp};
use crate::model::decimal::{Decimal, Stamp};
use jiff::civil;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadDate {
    NoSuchDay,
    /// The time since the first date depends on an order that nothing has told.
    NoOrder,
}

impl BadDate {
    pub fn message(self) -> &'static str {
        match self {
            Self::NoSuchDay => "The calendar has no such date. Correct it.",
            Self::NoOrder => "Day and month could be either way round here. Write dates as 2026-01-31.",
        }
    }
}

#[derive(Default)]
pub struct Clock {
    order: Option<Order>,
    first_date: Option<Date>,
    /// The last date, and its day counted from 1970.
    last_date: Option<(Date, i64)>,
    /// The day and the time of day of the last timestamp.
    previous: Option<(i64, i128)>,
    /// For dates with no year: the day on which this year began, and whether it has had a 29 February.
    year: (i64, bool),
}

impl Clock {
    pub fn new(order: Option<Order>) -> Self {
        Self { order, ..Self::default() }
    }

    /// A time that comes after the one before, or not long before it.
    #[inline(always)]
    pub fn next(&mut self, time: Timestamp) -> Result<Stamp, BadDate> {
        let of_day = time.stamp.value.whole;
        let day = match (time.since, self.previous) {
            (Since::Zero, _) => return Ok(time.stamp),
            (Since::Date(date), _) => match self.last_date {
                Some((last, day)) if last == date => day,
                _ => self.new_day(date)?,
            },
            // Another thread's line from just before midnight.
            (_, Some((day @ 1.., before))) if of_day - before > DAY / 24 * 23 => return Ok(on(day - 1, time)),
            (_, Some((day, before))) => day + i64::from(of_day - before < -DAY / 2),
            (_, None) => 0,
        };
        self.previous = Some((day, of_day));
        Ok(on(day, time))
    }

    fn new_day(&mut self, date: Date) -> Result<i64, BadDate> {
        let first = *self.first_date.get_or_insert(date);
        let mut fitting = Order::ALL.into_iter().filter(|&order| first.civil(order).and(date.civil(order)).is_some());
        let order = self.order.or_else(|| fitting.next()).ok_or(BadDate::NoSuchDay)?;
        let civil = date.civil(order).ok_or(BadDate::NoSuchDay)?;
        let first_moves = || Order::ALL.into_iter().find_map(|order| first.civil(order)) != first.civil(order);
        if self.order.is_none() && date != first && !date.has_order() && (fitting.next().is_some() || first_moves()) {
            return Err(BadDate::NoOrder);
        }
        let day = match date.has_year() {
            true => civil.duration_since(civil::date(1970, 1, 1)).as_hours() / 24,
            false => self.yearless_day(civil),
        };
        self.last_date = Some((date, day));
        Ok(day)
    }

    /// A year is taken to have no 29 February until one turns up.
    fn yearless_day(&mut self, date: civil::Date) -> i64 {
        let in_year = |is_leap: bool| i64::from(date.day_of_year()) - i64::from(!is_leap && date.month() > 2);
        let (start, is_leap) = self.year;
        let since_last = self.last_date.map_or(0, |(_, last)| start + in_year(is_leap) - last);
        if since_last > 330 && start > 0 {
            // A line from just before New Year.
            return start + in_year(false) - 365;
        }
        if since_last < -182 {
            self.year = (start + 365 + i64::from(is_leap), false);
        }
        self.year.1 |= (date.month(), date.day()) == (2, 29);
        self.year.0 + in_year(self.year.1)
    }
}

#[inline(always)]
fn on(day: i64, time: Timestamp) -> Stamp {
    time.stamp.plus(Decimal::whole(i128::from(day) * DAY))
}
