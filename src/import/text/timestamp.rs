//! Timestamps as written: a number, or a time of day with any date before it and any zone after it.
//!
//! A clock time is read whole or not at all, so that no date, "PM" or zone is ever dropped.

use super::date::{Date, Order, Rest};
use crate::model::bytes::is_word;
use crate::model::decimal::{Decimal, Measure, POWERS, Stamp, digits};

pub const SECOND: i128 = 1_000_000_000;
pub const DAY: i128 = 86_400 * SECOND;

/// What a timestamp counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Since {
    /// It is a plain number.
    Zero,
    /// The start of a day that it does not name.
    Midnight,
    Date(Date),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timestamp {
    pub stamp: Stamp,
    pub since: Since,
}

impl Timestamp {
    pub fn number(stamp: Stamp) -> Self {
        Self { stamp, since: Since::Zero }
    }

    /// A time of day, on the date that stands elsewhere in its line or row.
    #[inline]
    pub fn on(self, date: Option<Date>) -> Self {
        match (self.since, date) {
            (Since::Midnight, Some(date)) => Self { since: Since::Date(date), ..self },
            _ => self,
        }
    }

    pub fn plus(self, length: Decimal) -> Self {
        Self { stamp: self.stamp.plus(length), ..self }
    }
}

/// A clock time as far as its minute.
#[derive(Clone, Copy)]
struct Minute {
    date: Option<Date>,
    hour: i64,
    minute: i64,
    /// Whether the seconds follow with no colon, as in `T100059`.
    is_packed: bool,
    has_weekday: bool,
}

/// Finds the clock times of one input. Neighbours mostly share their minute, so it reads that only once.
#[derive(Default)]
pub struct ClockScanner {
    /// With `ymd` stated, `20260314100000` is a clock time too. Otherwise it could as well be a count.
    order: Option<Order>,
    last: Option<(Vec<u8>, Minute)>,
}

impl ClockScanner {
    pub fn new(order: Option<Order>) -> Self {
        Self { order, last: None }
    }

    /// The clock time at the start of `text`, and its length.
    #[inline]
    pub fn scan(&mut self, text: &[u8]) -> Option<(Timestamp, usize)> {
        if !self.last.as_ref().is_some_and(|(written, _)| text.starts_with(written)) {
            let (minute, length) = minute(text, self.order)?;
            self.last = Some((text[..length].into(), minute));
        }
        let (written, minute) = self.last.as_ref()?;
        after_minute(*minute, text, written.len())
    }
}

/// The clock time at the start of `text`, and its length.
pub fn scan_clock(text: &[u8], order: Option<Order>) -> Option<(Timestamp, usize)> {
    let (minute, length) = minute(text, order)?;
    after_minute(minute, text, length)
}

/// The clock time, or the number in `measure`, that is all of `text`.
pub fn whole(text: &[u8], measure: Measure) -> Option<Timestamp> {
    let clock = || scan_clock(text, None).filter(|&(_, length)| length == text.len()).map(|(time, _)| time);
    measure.read(text).map(Timestamp::number).or_else(clock)
}

/// Whether it is all like `08:30`, which takes a date to be a time of day.
pub fn is_pair(text: &[u8]) -> bool {
    let mut rest = Rest(text);
    rest.number(1, 2).and_then(|_| rest.after(b":")?.number(2, 2)).is_some() && rest.0.is_empty()
}

fn minute(text: &[u8], order: Option<Order>) -> Option<(Minute, usize)> {
    if !text[..text.len().min(12)].iter().any(u8::is_ascii_digit) && !text.first()?.is_ascii_uppercase() {
        return None;
    }
    let mut rest = Rest(text);
    let has_weekday = rest.skip_weekday();
    let dates = [Rest::date, Rest::packed_date, Rest::glog_date, Rest::yearless_date];
    let dated = dates.into_iter().find_map(|date| {
        rest.attempt(|rest| {
            let date = date(rest)?;
            let is_joined = rest.after(b"Tt :,_-").is_some();
            let is_packed = match digits(rest.0).1 {
                _ if !date.has_year() => false,
                6 if is_joined => true,
                6 | 9 => order == Some(Order::Ymd),
                _ => false,
            };
            time_of_day(rest, Some(date), is_packed).filter(|_| is_joined || is_packed)
        })
    });
    let minute = dated.or_else(|| time_of_day(&mut rest, None, false).filter(|_| !has_weekday))?;
    Some((Minute { has_weekday, ..minute }, text.len() - rest.0.len()))
}

fn time_of_day(rest: &mut Rest, date: Option<Date>, is_packed: bool) -> Option<Minute> {
    let (hour, minute) = match is_packed {
        true => (rest.fixed(2)?, rest.fixed(2)?),
        false => (rest.number(1, 2)?, rest.after(b":")?.number(2, 2)?),
    };
    (hour <= 24 && minute < 60).then_some(Minute { date, hour, minute, is_packed, has_weekday: false })
}

#[inline]
fn after_minute(minute: Minute, text: &[u8], at: usize) -> Option<(Timestamp, usize)> {
    let (Minute { mut date, mut hour, is_packed, .. }, mut rest) = (minute, Rest(&text[at..]));
    let second = match rest.0 {
        _ if is_packed => Some(rest.fixed(2)?),
        [b':', ..] => Some(rest.after(b":")?.number(2, 2)?),
        // With no date before it and no AM after it, 08:30 could as well be minutes and seconds.
        [b'.' | b'0'..=b'9', ..] => return None,
        _ if half_of_day(&mut Rest(rest.0)).is_some() => None,
        _ => date.filter(|date| date.has_year()).map(|_| None)?,
    };
    let (mut fraction, mut worth) = (Decimal::default(), SECOND as u64);
    let places = if is_packed && digits(rest.0).1 == 3 {
        Some(rest.0)
    } else {
        rest.0.split_first().filter(|(mark, _)| b".,:".contains(mark)).map(|(_, places)| places)
    };
    if let Some(places) = places.filter(|_| second.is_some())
        && let (value, count @ 1..) = digits(places)
    {
        worth = POWERS[9 - count.min(9)];
        fraction = match count {
            ..=9 => Decimal::whole((value * worth).into()),
            _ => Decimal::parse(&[b"0.", &places[..count]].concat(), 9)?,
        };
        rest.0 = &places[count..];
    }
    if let Some(is_afternoon) = rest.attempt(half_of_day) {
        hour = hour % 12 + if is_afternoon { 12 } else { 0 };
    }
    let named = rest.attempt(named_zone);
    let zone = rest.attempt(offset).or(named).unwrap_or(0);
    if let Some(yearless) = date.filter(|date| minute.has_weekday && !date.has_year()) {
        date = rest.attempt(|rest| rest.late_year(yearless)).or(date);
    }
    let seconds = (hour * 60 + minute.minute - zone) * 60
        + second.filter(|&second| second <= 60).or(second.is_none().then_some(0))?;
    let value = fraction.plus(Decimal::whole((seconds * SECOND as i64).into()));
    let stamp = Stamp { value, measure: Measure::nanoseconds(worth) };
    Some((Timestamp { stamp, since: date.map_or(Since::Midnight, Since::Date) }, text.len() - rest.0.len()))
}

/// Whether it is after noon.
#[inline]
fn half_of_day(rest: &mut Rest) -> Option<bool> {
    let (half, after) = match rest.0.strip_prefix(b" ").unwrap_or(rest.0) {
        [half, b'm' | b'M', after @ ..] | [half, b'.', b'm' | b'M', b'.', after @ ..] => {
            (half.to_ascii_lowercase(), after)
        }
        _ => return None,
    };
    rest.0 = after;
    (matches!(half, b'a' | b'p') && !after.first().is_some_and(is_word)).then_some(half == b'p')
}

/// Minutes east of UTC. Only a change of zone matters, so the list is of those that change with the season.
#[inline]
fn named_zone(rest: &mut Rest) -> Option<i64> {
    rest.0 = rest.0.strip_prefix(b" ").unwrap_or(rest.0);
    let hours = match rest.word()? {
        b"Z" | b"z" | b"UTC" | b"utc" | b"GMT" | b"WET" => 0,
        b"CET" | b"BST" | b"WEST" | b"MEZ" => 1,
        b"CEST" | b"EET" | b"MESZ" => 2,
        b"EEST" | b"MSK" => 3,
        b"JST" | b"KST" => 9,
        b"AEST" => 10,
        b"AEDT" => 11,
        b"NZST" => 12,
        b"NZDT" => 13,
        b"ADT" => -3,
        b"EDT" | b"AST" => -4,
        b"EST" | b"CDT" => -5,
        b"CST" | b"MDT" => -6,
        b"MST" | b"PDT" => -7,
        b"PST" | b"AKDT" => -8,
        b"AKST" => -9,
        _ => return None,
    };
    (!rest.0.first().is_some_and(is_word)).then_some(hours * 60)
}

/// Minutes east of UTC.
#[inline]
fn offset(rest: &mut Rest) -> Option<i64> {
    let (is_spaced, sign, after) = match rest.0 {
        [b' ', sign @ (b'+' | b'-'), after @ ..] => (true, *sign, after),
        [sign @ (b'+' | b'-'), after @ ..] => (false, *sign, after),
        _ => return None,
    };
    rest.0 = after;
    let (hours, minutes) = match rest.attempt(|rest| rest.number(4, 4)) {
        Some(both) => (both / 100, both % 100),
        None => {
            let hours = rest.number(1, 2)?;
            (hours, rest.attempt(|rest| rest.after(b":")?.number(2, 2)).or((!is_spaced).then_some(0))?)
        }
    };
    let is_whole = !rest.0.first().is_some_and(u8::is_ascii_alphanumeric);
    (is_whole && hours <= 14 && minutes % 15 == 0).then_some((hours * 60 + minutes) * if sign == b'-' { -1 } else { 1 })
}
