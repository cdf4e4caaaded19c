//! Clock times: a time of day, with or without a date before it and a zone after it.

use crate::decimal::{Decimal, Measure, Stamp, digits};
use crate::text::{among, run};

const SECOND: i128 = 1_000_000_000;
const DAY: i128 = 86_400 * SECOND;
const MONTHS: &[u8] = b"janfebmaraprmayjunjulaugsepoctnovdec";

/// A clock time as written.
pub struct Reading {
    pub length: usize,
    /// Since 1970, and whether day and month could be the other way round.
    days: Option<(i64, bool)>,
    nanoseconds: Decimal,
    /// What its last digit is worth.
    worth: u64,
}

/// Reads the clock times of one input. It remembers the ones before, to notice midnight.
#[derive(Default)]
pub struct Clock {
    midnights: i128,
    previous: Option<i128>,
    first_date: Option<(i64, bool)>,
}

impl Clock {
    /// A clock time, or a number in `measure`, that is all of `text`.
    pub fn read(&mut self, text: &[u8], measure: Measure) -> Option<Stamp> {
        match scan(text) {
            Some(reading) if reading.length == text.len() => self.stamp(&reading),
            _ => measure.read(text),
        }
    }

    /// `None` where dates such as 01/02/2026 differ, since the time between them would be a guess.
    pub fn stamp(&mut self, reading: &Reading) -> Option<Stamp> {
        let days = match reading.days {
            Some(date) => {
                let first = *self.first_date.get_or_insert(date);
                (first == date || !(first.1 || date.1)).then_some(date.0.into())?
            }
            None => self.days_so_far(reading.nanoseconds.whole),
        };
        let value = reading.nanoseconds.plus(Decimal::whole(days * DAY));
        Some(Stamp { value, measure: Measure::nanoseconds(reading.worth) })
    }

    fn days_so_far(&mut self, time_of_day: i128) -> i128 {
        let change = time_of_day - self.previous.unwrap_or(time_of_day);
        // Another thread's line from just before midnight.
        if change > DAY / 24 * 23 && self.midnights > 0 {
            return self.midnights - 1;
        }
        self.midnights += i128::from(change < -DAY / 2);
        self.previous = Some(time_of_day);
        self.midnights
    }
}

/// The clock time at the start of `text`.
pub fn scan(text: &[u8]) -> Option<Reading> {
    let mut rest = Rest(text);
    let days = rest.attempt(|rest| rest.date().filter(|_| rest.skip(b"T :,_") > 0));
    let mut hour = rest.number(1, 2)?;
    let (minute, second) = (rest.after(b":")?.number(2, 2)?, rest.after(b":")?.number(2, 2)?);
    let (mut fraction, mut worth) = (Decimal::default(), 1_000_000_000);
    if let [b'.' | b',' | b':', places @ ..] = rest.0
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
        days,
        nanoseconds: fraction.plus(Decimal::whole(i128::from(seconds) * SECOND)),
        worth,
    })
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

    fn date(&mut self) -> Option<(i64, bool)> {
        let first = self.date_part()?;
        let dotted = self.0.first() == Some(&b'.');
        let (second, third) = (self.after(b"-/. ")?.date_part()?, self.after(b"-/., ")?.date_part()?);
        let (year, month, day, is_unsure) = match (first, second) {
            (1000.., _) => (first, second.abs(), third, false),
            _ if third < 1000 => return None,
            (..0, _) | (_, 13..) => (third, first.abs(), second, false),
            _ => (third, second.abs(), first, !dotted && second > 0 && first <= 12 && first != second),
        };
        // Years that begin in March have their leap day last.
        let (year, months) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
        let days = year * 365 + year / 4 - year / 100 + year / 400 + (months * 153 + 2) / 5 + day - 719_469;
        ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some((days, is_unsure))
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
