//! Dates as logs write them. Some, such as `01/02/26`, only get their meaning from an order that is found later.

use crate::model::bytes::{among, run};
use crate::model::decimal::digits;
use jiff::civil;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Order {
    Ymd,
    Dmy,
    Mdy,
}

impl Order {
    pub const ALL: [Self; 3] = [Self::Ymd, Self::Dmy, Self::Mdy];

    /// How a pattern says it, as in `{time:dmy}`.
    pub fn word(self) -> &'static str {
        ["ymd", "dmy", "mdy"][self as usize]
    }

    pub fn named(word: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|order| among(word, order.word()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    /// As written. A date with no year has it last, as `None`.
    numbers: (i16, i16, Option<i16>),
    /// `None` where the way it is written does not tell.
    order: Option<Order>,
}

impl Date {
    pub fn has_year(self) -> bool {
        self.numbers.2.is_some()
    }

    pub fn has_order(self) -> bool {
        self.order.is_some()
    }

    /// The day in the calendar, if there is one. With no year, it is in a leap year.
    pub fn civil(self, order: Order) -> Option<civil::Date> {
        let (year, month, day) = match (self.order.unwrap_or(order), self.numbers) {
            (Order::Ymd, (year, month, day)) => (year, month, day?),
            (Order::Dmy, (day, month, year)) | (Order::Mdy, (month, day, year)) => (year.unwrap_or(2000), month, day),
        };
        let year = match year {
            ..69 => year + 2000,
            69..100 => year + 1900,
            _ => year,
        };
        civil::Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
    }
}

/// The date that is all of `text`. Without a year it would be too much like any other pair of numbers.
pub fn whole(text: &[u8]) -> Option<Date> {
    let mut rest = Rest(text);
    rest.skip_weekday();
    rest.attempt(Rest::date).or_else(|| rest.packed_date()).filter(|_| rest.0.is_empty())
}

/// What is left to read of a date or a time.
#[derive(Clone, Copy)]
pub struct Rest<'a>(pub &'a [u8]);

impl<'a> Rest<'a> {
    /// Reads nothing unless all of `read` succeeds.
    #[inline]
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut copy = *self;
        let value = read(&mut copy)?;
        *self = copy;
        Some(value)
    }

    /// Takes one or two of these marks, as in `Dec  1` and `1, 2026`.
    #[inline]
    pub fn after(&mut self, marks: &[u8]) -> Option<&mut Self> {
        let count = run(&self.0[..self.0.len().min(2)], |byte| marks.contains(byte));
        self.0 = &self.0[count..];
        (count > 0).then_some(self)
    }

    #[inline]
    pub fn number(&mut self, fewest: usize, most: usize) -> Option<i64> {
        let (value, count) = digits(self.0);
        self.0 = &self.0[count..];
        (fewest..=most).contains(&count).then_some(value as i64)
    }

    /// So many digits, though more may follow.
    pub fn fixed(&mut self, count: usize) -> Option<i64> {
        let (taken, rest) = self.0.split_at_checked(count)?;
        self.0 = rest;
        Rest(taken).number(count, count)
    }

    #[inline]
    pub fn word(&mut self) -> Option<&'a [u8]> {
        let (word, rest) = self.0.split_at(run(self.0, u8::is_ascii_alphabetic));
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }

    pub fn skip_weekday(&mut self) -> bool {
        const DAYS: &str = "mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday";
        self.attempt(|rest| rest.word().filter(|word| among(word, DAYS)).and_then(|_| rest.after(b", ").map(drop)))
            .is_some()
    }

    fn month_name(&mut self) -> Option<i16> {
        let word = self.word().filter(|word| word.len() >= 3)?;
        let is_it = |month: &&str| month.as_bytes().get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        Some(1 + MONTHS.iter().position(is_it)? as i16)
    }

    /// A number with how many digits it has, or a month's name with none.
    fn part(&mut self) -> Option<(i16, usize)> {
        match digits(self.0).1 {
            0 => Some((self.month_name()?, 0)),
            length @ (1 | 2 | 4) => Some((self.number(1, 4)? as i16, length)),
            _ => None,
        }
    }

    fn joint(&mut self) -> Option<u8> {
        if let Some(rest) = ["年", "月"].iter().find_map(|mark| self.0.strip_prefix(mark.as_bytes())) {
            self.0 = rest;
            return Some(b'-');
        }
        let mark = *self.0.first()?;
        self.after(b"-/., ").map(|_| mark)
    }

    pub fn date(&mut self) -> Option<Date> {
        let (first, joint, second, other_joint, third) =
            (self.part()?, self.joint()?, self.part()?, self.joint()?, self.part()?);
        self.0 = self.0.strip_prefix("日".as_bytes()).unwrap_or(self.0);
        let order = match [first.1, second.1, third.1] {
            // In `worker-1 Mar 14` and `4121 Mar 14`, the first number is no part of the date.
            [1 | 2, 0, 2] | [4, ..] if joint == b' ' && !(1970..2100).contains(&first.0) => return None,
            [4, 0, 1 | 2] => Some(Order::Ymd),
            // The 10 of `Feb 28 10:00` is no year.
            [.., 2] if self.0.starts_with(b":") => return None,
            [0, 1 | 2, 2 | 4] => Some(Order::Mdy),
            [1 | 2, 0, 2 | 4] => Some(Order::Dmy),
            _ if joint != other_joint || joint == b',' => return None,
            [4, 1 | 2, 1 | 2] => Some(Order::Ymd),
            [1 | 2, 1 | 2, 4] => (joint == b'.').then_some(Order::Dmy),
            [1 | 2, 1 | 2, 2] if joint != b' ' => None,
            _ => return None,
        };
        Some(Date { numbers: (first.0, second.0, Some(third.0)), order })
    }

    /// `20261201`
    pub fn packed_date(&mut self) -> Option<Date> {
        let numbers = (self.fixed(4)? as i16, self.fixed(2)? as i16, Some(self.fixed(2)? as i16));
        matches!(numbers, (1970..2100, 1..=12, Some(1..=31))).then_some(Date { numbers, order: Some(Order::Ymd) })
    }

    /// syslog's `Dec  1`, logcat's `12-01`, and `1 Dec` or `12/01`.
    pub fn yearless_date(&mut self) -> Option<Date> {
        let (first, joint, second) = (self.part()?, self.joint()?, self.part()?);
        let order = match (first.1, joint, second.1) {
            (0, ..) => Some(Order::Mdy),
            (.., 0) => Some(Order::Dmy),
            (2, b'-', 2) if first.0 <= 12 => Some(Order::Mdy),
            (2, b'/' | b'-', 2) => None,
            _ => return None,
        };
        let date = Date { numbers: (first.0, second.0, None), order };
        (order.is_some() || Order::ALL.iter().any(|&order| date.civil(order).is_some())).then_some(date)
    }

    /// glog writes its level and its date as one word: `I1201`, `W20261201`.
    pub fn glog_date(&mut self) -> Option<Date> {
        self.0 = self.0.split_first().filter(|(level, _)| b"IWEF".contains(level))?.1;
        self.attempt(Self::packed_date).or_else(|| {
            Some(Date { numbers: (self.fixed(2)? as i16, self.fixed(2)? as i16, None), order: Some(Order::Mdy) })
        })
    }

    /// The year that `ctime` puts after the time.
    pub fn late_year(&mut self, date: Date) -> Option<Date> {
        let year = self.after(b" ")?.number(4, 4)? as i16;
        Some(Date { numbers: (date.numbers.0, date.numbers.1, Some(year)), ..date })
    }
}
