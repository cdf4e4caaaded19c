//! Reads the fields that hold a time or a duration.

use super::entries::Figure;
use super::mapping::{Binding, Mapping, Role};
use super::reading::Unread;
use crate::import::text::date;
use crate::import::text::timestamp::{ClockScanner, DAY, Since, Timestamp, is_pair};
use crate::import::text::{duration, number};
use crate::model::decimal::{Decimal, Measure};
use crate::model::fault::Fault;
use crate::model::wording::quote;

/// A field, and those beside it that add to its meaning.
#[derive(Clone, Copy, Default)]
pub struct Written<'a> {
    pub text: &'a [u8],
    pub date: Option<&'a [u8]>,
    pub unit: Option<&'a [u8]>,
}

#[derive(Default)]
pub struct FigureReader {
    /// For an end, and for any other time.
    clocks: [ClockScanner; 2],
    decimal_mark: Option<u8>,
    /// Whether a point, too, could be a thousands mark.
    doubts_points: bool,
}

impl FigureReader {
    pub fn new(mapping: &Mapping, doubts_points: bool) -> Self {
        Self { clocks: [mapping.order; 2].map(ClockScanner::new), decimal_mark: mapping.decimal_mark, doubts_points }
    }

    #[inline(always)]
    pub fn read(&mut self, written: Written, binding: &Binding, mapping: &Mapping) -> Result<Figure, Unread> {
        let measure = mapping.unit(binding).or_else(|| Measure::named(written.unit?)).unwrap_or(Measure::TICKS);
        let text = written.text;
        let points_are_decimal = self.decimal_mark.map_or(!self.doubts_points, |mark| mark == b'.');
        match measure.scan(text) {
            Some((stamp, length))
                if length == text.len()
                    && (mapping.order.is_none() || binding.role == Role::Duration)
                    && (points_are_decimal || !text.contains(&b'.')) =>
            {
                Ok(Figure { time: Timestamp::number(stamp), precision: duration::precision(text, stamp.measure) })
            }
            _ => self.unusual(written, binding.role, measure),
        }
    }

    fn unusual(&mut self, Written { text, date, .. }: Written, role: Role, measure: Measure) -> Result<Figure, Unread> {
        if let Some(time) = self.clock_time(text, date, role)? {
            let time = if role == Role::Duration { Timestamp::number(time.stamp) } else { time };
            return Ok(Figure { time, precision: time.stamp.measure.worth });
        }
        let mark = &mut self.decimal_mark;
        *mark = mark.or_else(|| number::decimal_mark(text).filter(|_| number::is_time(text)));
        let is_doubtful = mark.is_none() && self.doubts_points && text.contains(&b'.');
        let plain = number::plain(text, *mark).filter(|_| !is_doubtful);
        let read = |plain: &[u8]| {
            let length = duration::scan(plain).filter(|&(_, length)| length == plain.len()).map(|(stamp, _)| stamp);
            let stamp = measure.read(plain).or(length)?;
            Some(Figure { time: Timestamp::number(stamp), precision: duration::precision(plain, stamp.measure) })
        };
        match plain.as_deref().map(read) {
            _ if text.is_empty() => Err(Unread::Bad("A time is missing in this row. Fill it in.".into())),
            Some(Some(figure)) => Ok(figure),
            _ if text.ends_with("�s".as_bytes()) => Err(Unread::Fault(Fault::Encoding)),
            None if number::is_time(text) && mark.is_none() => Err(Unread::Mark(quote(text))),
            _ if is_pair(text) => Err(Unread::Bad(format!(
                "{} could be hours and minutes, or minutes and seconds. Write all three, as in 08:30:00.",
                quote(text)
            ))),
            _ => Err(Unread::Bad(format!(
                "{} is not a time. Write a number such as 1200 or 0.5, or a clock time such as 10:30:00.",
                quote(text)
            ))),
        }
    }

    #[inline]
    fn clock_time(&mut self, text: &[u8], date: Option<&[u8]>, role: Role) -> Result<Option<Timestamp>, Unread> {
        let clock = &mut self.clocks[usize::from(role == Role::End)];
        let mut whole =
            |text: &[u8]| clock.scan(text).filter(|&(_, length)| length == text.len()).map(|(time, _)| time);
        // With a date before it, `08:30` is a time of day too.
        let time = whole(text).or_else(|| whole(&[date?, b" ", text].concat()));
        let Some((time, date)) = time.zip(date).filter(|(time, _)| time.since == Since::Midnight) else {
            return Ok(time);
        };
        let read =
            date::whole(date).or_else(|| match whole(&[date, b" ", text].concat()).or_else(|| whole(date))?.since {
                Since::Date(date) => Some(date),
                _ => None,
            });
        let problem = || Unread::Bad(format!("{} is not a date. Write it like 2026-01-31.", quote(date)));
        Ok(Some(time.on(Some(read.ok_or_else(problem)?))))
    }
}

/// An end with no date of its own is on its start's day, or on the next.
#[inline]
pub fn end_after(start: Timestamp, end: Timestamp, has_own_date: impl Fn() -> bool) -> Timestamp {
    if end.since == Since::Zero || end.since != Since::Midnight && (end.since != start.since || has_own_date()) {
        return end;
    }
    let is_next_day = start.stamp.value.whole - end.stamp.value.whole > DAY / 2;
    Timestamp { since: start.since, ..end.plus(Decimal::whole(if is_next_day { DAY } else { 0 })) }
}
