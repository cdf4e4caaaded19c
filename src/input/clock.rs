//! Clock times: a time of day, with or without a date before it and a zone after it.

use crate::decimal::{Decimal, Measure, Stamp, digits};
use crate::text::{among, run};

const SECOND: i128 = 1_000_000_000;
const DAY: i128 = 86_400 * SECOND;
const MONTHS: &[u8] = b"janfebmaraprmayjunjulaugsepoctnovdec";

pub const UNSURE_DATE: &str = "day and month could be either way round. Write dates as 2026-01-31.";

#[derive(Clone, Copy, PartialEq)]
struct Date {
    /// Since 1970.
    days: i64,
    /// Whether day and month could be the other way round.
    is_unsure: bool,
    has_year: bool,
}

/// A clock time as written.
pub struct Reading {
    pub length: usize,
    date: Option<Date>,
    nanoseconds: Decimal,
    /// What its last digit is worth.
    worth: u64,
}

impl Reading {
    /// Its time of day, on a day counted from 1970.
    pub fn on(&self, day: i128) -> Stamp {
        Stamp { value: self.nanoseconds.plus(Decimal::whole(day * DAY)), measure: Measure::nanoseconds(self.worth) }
    }
}

/// Reads the clock times of one input. It remembers the ones before, to notice midnight.
#[derive(Default)]
pub struct Clock {
    /// The day and the time of day of the last reading.
    previous: Option<(i128, i128)>,
    first_date: Option<Date>,
    first_time_of_day: Option<i128>,
}

impl Clock {
    /// A clock time, or a number in `measure`, that is all of `text`.
    pub fn read(&mut self, text: &[u8], measure: Measure) -> Option<Stamp> {
        match whole(text) {
            Some(reading) => self.next(&reading),
            None => measure.read(text),
        }
    }

    /// A time that comes after the one before. `None` where dates such as 01/02/2026 differ, since the time between
    /// them would be a guess.
    pub fn next(&mut self, reading: &Reading) -> Option<Stamp> {
        let time = reading.nanoseconds.whole;
        let (day, before) = self.previous.unwrap_or((0, time));
        // Another thread's line from just before midnight.
        if reading.date.is_none() && time - before > DAY / 24 * 23 && day > 0 {
            return Some(reading.on(day - 1));
        }
        self.settle(reading, day + i128::from(time - before < -DAY / 2))
    }

    /// A time among others in any order. Only one that is most of a day from the first is on another day.
    pub fn any(&mut self, reading: &Reading) -> Option<Stamp> {
        let time = reading.nanoseconds.whole;
        let first = *self.first_time_of_day.get_or_insert(time);
        self.settle(reading, (first - time) / (DAY / 4 * 3))
    }

    /// `likely_day` serves where the reading has no date.
    fn settle(&mut self, reading: &Reading, likely_day: i128) -> Option<Stamp> {
        let mut day = likely_day;
        if let Some(date) = reading.date {
            let first = *self.first_date.get_or_insert(date);
            if first != date && (first.is_unsure || date.is_unsure) {
                return None;
            }
            let is_next_year = !date.has_year && date.days < first.days - 182;
            day = (date.days + if is_next_year { 365 } else { 0 }).into();
        }
        self.previous = Some((day, reading.nanoseconds.whole));
        Some(reading.on(day))
    }
}

/// The clock time that is all of `text`.
pub fn whole(text: &[u8]) -> Option<Reading> {
    scan(text).filter(|reading| reading.length == text.len())
}

/// The clock time at the start of `text`.
pub fn scan(text: &[u8]) -> Option<Reading> {
    let mut rest = Rest(text);
    let date = [Rest::date, Rest::yearless_date].into_iter().find_map(|date| {
        rest.attempt(|rest| date(rest).filter(|_| rest.skip(b"T :,_") > 0 && rest.is_at_time_of_day()))
    });
    let mut hour = rest.number(1, 2)?;
    let minute = rest.after(b":")?.number(2, 2)?;
    // With no date before it, 08:30 could as well be minutes and seconds.
    let has_seconds = rest.0.starts_with(b":") || !date?.has_year || rest.0.starts_with(b".");
    let second = if has_seconds { rest.after(b":")?.number(2, 2)? } else { 0 };
    let (mut fraction, mut worth) = (Decimal::default(), 1_000_000_000);
    if let [b'.' | b',' | b':', places @ ..] = rest.0
        && has_seconds
        && let count @ 1.. = run(places, u8::is_ascii_digit)
    {
        fraction = Decimal::parse(&[b"0.", &places[..count]].concat(), 9)?;
        worth /= 10_u64.pow(count.min(9) as u32);
        rest.0 = &places[count..];
    }
    if let Some(half) = rest.attempt(|rest| rest.spaced_word().filter(|word| among(word, "am pm"))) {
        hour = hour % 12 + if among(half, "pm") { 12 } else { 0 };
    }
    rest.attempt(|rest| rest.spaced_word().filter(|word| among(word, "z utc gmt")));
    let zone = rest.attempt(Rest::zone).unwrap_or(0);
    let seconds = (hour * 60 + minute - zone) * 60 + second;
    (hour <= 24 && minute < 60 && second <= 60).then(|| Reading {
        length: text.len() - rest.0.len(),
        date,
        nanoseconds: fraction.plus(Decimal::whole(i128::from(seconds) * SECOND)),
        worth,
    })
}

fn days_since_1970(year: i64, month: i64, day: i64) -> Option<i64> {
    // Years that begin in March have their leap day last.
    let (year, months) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let days = year * 365 + year / 4 - year / 100 + year / 400 + (months * 153 + 2) / 5 + day - 719_469;
    ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some(days)
}

/// What is left to read.
#[derive(Clone, Copy)]
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    /// Reads nothing unless all of `read` succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut copy = *self;
        let value = read(&mut copy)?;
        *self = copy;
        Some(value)
    }

    fn skip(&mut self, any_of: &[u8]) -> usize {
        let count = run(&self.0[..self.0.len().min(2)], |byte| any_of.contains(byte));
        self.0 = &self.0[count..];
        count
    }

    fn after(&mut self, any_of: &[u8]) -> Option<&mut Self> {
        (self.skip(any_of) > 0).then_some(self)
    }

    fn number(&mut self, fewest: usize, most: usize) -> Option<i64> {
        let (value, count) = digits(self.0);
        self.0 = &self.0[count..];
        (fewest..=most).contains(&count).then_some(value as i64)
    }

    fn spaced_word(&mut self) -> Option<&'a [u8]> {
        self.skip(b" ");
        let (word, rest) = self.0.split_at(run(self.0, u8::is_ascii_alphabetic));
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }

    /// A number, or a month's name as its number negated.
    fn date_part(&mut self) -> Option<i64> {
        if self.0.first()?.is_ascii_digit() {
            return self.number(1, 4);
        }
        let word = self.spaced_word()?.get(..3)?;
        Some(-1 - MONTHS.chunks(3).position(|month| month.eq_ignore_ascii_case(word))? as i64)
    }

    fn is_at_time_of_day(mut self) -> bool {
        self.number(1, 2).is_some() && self.0.starts_with(b":")
    }

    fn date(&mut self) -> Option<Date> {
        let first = self.date_part()?;
        let dotted = self.0.first() == Some(&b'.');
        let (second, third) = (self.after(b"-/. ")?.date_part()?, self.after(b"-/., ")?.date_part()?);
        let (year, month, day, is_unsure) = match (first, second) {
            (1000.., _) => (first, second.abs(), third, false),
            _ if third < 1000 => return None,
            (..0, _) | (_, 13..) => (third, first.abs(), second, false),
            _ => (third, second.abs(), first, !dotted && second > 0 && first <= 12 && first != second),
        };
        Some(Date { days: days_since_1970(year, month, day)?, is_unsure, has_year: true })
    }

    /// syslog's `Dec  1` and logcat's `12-01`.
    fn yearless_date(&mut self) -> Option<Date> {
        let (month, day) = match self.0 {
            [_, _, _, b' ', ..] => (-self.date_part()?, self.after(b" ")?.number(1, 2)?),
            _ => (self.number(2, 2)?, self.after(b"-")?.number(2, 2)?),
        };
        Some(Date { days: days_since_1970(1970, month, day)?, is_unsure: false, has_year: false })
    }

    /// Minutes east of UTC.
    fn zone(&mut self) -> Option<i64> {
        let is_spaced = self.skip(b" ") > 0;
        let (&sign, rest) = self.0.split_first().filter(|(sign, _)| matches!(sign, b'+' | b'-'))?;
        self.0 = rest;
        let (hours, minutes) = match self.attempt(|rest| rest.number(4, 4)) {
            Some(both) => (both / 100, both % 100),
            None => {
                let hours = self.number(2, 2)?;
                (hours, self.attempt(|rest| rest.after(b":")?.number(2, 2)).or((!is_spaced).then_some(0))?)
            }
        };
        let is_whole = !self.0.first().is_some_and(u8::is_ascii_alphanumeric);
        (is_whole && hours <= 14 && minutes % 15 == 0)
            .then_some((hours * 60 + minutes) * if sign == b'-' { -1 } else { 1 })
    }
}
