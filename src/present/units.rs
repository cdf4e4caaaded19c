//! Times in words, with their units.

use crate::model::decimal::{Decimal, Measure};
use crate::model::limits;
use crate::model::time::{Figure, Scale, Time, Unit, power_for};
use crate::model::wording::{grouped, quote};
use jiff::{Timestamp, tz::Offset};
use std::ops::Range;

pub const SECOND: Time = 1_000_000_000;
/// From this length on, a time is written in hours, minutes and seconds.
const LONG: Time = 180 * SECOND;

impl Scale {
    /// A length with every digit: `3`, `0.25`, `1.234567 ms`, `2 h 5 min 0.5 s`.
    pub fn exact(&self, length: Time) -> String {
        self.exact_like(length, length)
    }

    /// As [`Self::exact`], in the unit that suits `like`.
    pub fn exact_like(&self, length: Time, like: Time) -> String {
        if self.unit != Unit::Ns || like < LONG || length <= 0 {
            return self.with_power(length, power_for(like));
        }
        let (minutes, rest) = (length / (60 * SECOND), length % (60 * SECOND));
        let mut parts = Vec::new();
        for (number, unit) in [(minutes / 60, "h"), (minutes % 60, "min")] {
            if number > 0 {
                parts.push(format!("{number} {unit}"));
            }
        }
        parts.extend((rest > 0).then(|| self.with_power(rest, 3)));
        parts.join(" ")
    }

    /// A length for a table or label. Times keep four digits, or two units; ticks are never rounded.
    pub fn brief(&self, length: Time) -> String {
        if length == 0 { self.on_show(0) } else { self.exact(self.shortened(length)) }
    }

    /// As [`Self::brief`], of half this length.
    pub fn brief_half(&self, twice: Time) -> String {
        let (fine, factor) = self.with_decimals(1);
        fine.brief((twice * factor + 1) / 2)
    }

    /// With two digits, which is all that a spread deserves.
    pub fn rough(&self, length: Time) -> String {
        self.brief(self.rounded(length, 2))
    }

    /// A mean for a sentence, with three digits.
    pub fn round_phrase(&self, length: Time) -> String {
        self.brief_phrase(self.rounded(length, 3))
    }

    /// One of the parts of a mean: no finer than the fourth digit of that, and in milliseconds where that has some.
    pub fn part_of(&self, length: Time, whole: Time) -> String {
        let step = if self.unit == Unit::Ticks { 1 } else { 10_i64.pow(magnitude(whole).saturating_sub(3)) };
        let length = self.shortened((length + step / 2) / step * step);
        self.exact_like(length, length.max(whole.min(SECOND / 1000)))
    }

    /// A length for a sentence: `1 tick`, `1,200 ticks`, `3 ms`.
    pub fn phrase(&self, length: Time) -> String {
        match (self.unit, self.exact(length)) {
            (Unit::Ticks, one) if one == "1" => "1 tick".into(),
            (Unit::Ticks, number) => grouped(&number) + " ticks",
            (_, with_unit) => grouped(&with_unit),
        }
    }

    pub fn brief_phrase(&self, length: Time) -> String {
        self.phrase(self.shortened(length))
    }

    pub fn moment(&self, time: Time) -> String {
        self.exact(time + self.shown)
    }

    /// "2026-03-14 10:00:27.450" where the input has dates, and else the time since it began: "+27.45 s".
    pub fn clock(&self, time: Time) -> String {
        let since_1970 = self.origin + i128::from(self.since_origin + time);
        // A smaller number, which would be before 2001, counts from a start of its own.
        match Timestamp::from_nanosecond(since_1970)
            .ok()
            .filter(|_| self.unit == Unit::Ns && since_1970 > 10_i128.pow(18))
        {
            Some(instant) => {
                let own = Offset::UTC.to_datetime(instant);
                let (date, seconds) = (format!("{}-{:02}-{:02}", own.year(), own.month(), own.day()), own.second());
                format!("{date} {:02}:{:02}:{seconds:02}.{:03}", own.hour(), own.minute(), own.millisecond())
            }
            None if time + self.shown == 0 => "0".into(),
            None if self.unit == Unit::Ns => format!("+{}", self.brief(time + self.shown)),
            None => grouped(&self.moment(time)),
        }
    }

    /// The time that the ruler shows as this text, or what is wrong with the text.
    pub fn read_moment(&self, text: &str) -> Result<Time, String> {
        let ends_part = |(at, c): &(usize, char)| c.is_ascii_digit() && text[..*at].trim_end().ends_with(['h', 'n']);
        if let Some((at, _)) = text.char_indices().find(ends_part).filter(|_| text.len() < 40) {
            return Ok(self.read_moment(text[..at].trim_end())? + self.read_moment(&text[at..])? + self.shown);
        }
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let example = format!("20{}", self.prefix(self.power_on_show).1.trim());
        let wrong = |why: &str| format!("{} {why}. Write times like {example}", quote(text.as_bytes()));
        let number = Decimal::parse(number.trim().as_bytes(), 0).ok_or_else(|| wrong("is no time"))?;
        let own_unit = (0..4).find(|&power| self.prefix(power).1.trim() == unit);
        let worth = match (own_unit, Measure::named(unit.as_bytes())) {
            (Some(power), _) => 10_u64.pow(self.prefix(power).0),
            (None, Some(measure)) if measure.unit == self.unit => measure.worth * 10_u64.pow(self.decimals),
            _ if number == Decimal::default() => 0,
            _ if unit.is_empty() => return Err(wrong("needs a unit")),
            _ => return Err(wrong("has a unit that this log does not count in")),
        };
        match number.times(worth) {
            Decimal { fraction: 1.., .. } => Err(wrong("is finer than the log's times")),
            Decimal { whole, .. } if whole.unsigned_abs() >= limits::SPAN as u128 => Err(wrong("is too large")),
            Decimal { whole, .. } => Ok(whole as Time - self.shown),
        }
    }

    /// `tick 5`, `ticks 2 to 5`, `20 ms to 50 ms`.
    pub fn stretch(&self, time: &Range<Time>) -> String {
        match time.end - time.start {
            1 if self.has_cells() => format!("tick {}", self.moment(time.start)),
            2.. if self.has_cells() => format!("ticks {} to {}", self.moment(time.start), self.moment(time.end - 1)),
            _ => format!("{} to {}", self.moment(time.start), self.moment(time.end)),
        }
    }

    /// With four digits, or as many more as it takes to give its length two.
    pub fn brief_stretch(&self, time: &Range<Time>) -> String {
        let digits = (magnitude(time.end + self.shown) + 2).saturating_sub(magnitude(time.end - time.start)).max(4);
        let rounded = |time: Time| self.rounded(time + self.shown, digits) - self.shown;
        self.stretch(&(rounded(time.start)..rounded(time.end)))
    }

    /// What arrays and the lesson count in: `ticks`, `ms`.
    pub fn unit_on_show(&self) -> &'static str {
        if self.unit == Unit::Ticks { "ticks" } else { self.prefix(self.power_on_show).1.trim_ascii_start() }
    }

    /// A length with every digit, in the unit on show: `3`, `1500 ms`.
    pub fn on_show(&self, length: Time) -> String {
        self.with_power(length, self.power_on_show)
    }

    pub fn moment_on_show(&self, time: Time) -> String {
        self.on_show(time + self.shown)
    }

    /// The entries of an array in the unit on show. After `most` of them comes "…".
    pub fn entries(&self, lengths: impl Iterator<Item = Time>, most: usize) -> Vec<String> {
        entries(lengths, self.prefix(self.power_on_show).0, most)
    }

    /// `[3,4]` in the report's unit, cut after `most` entries.
    pub fn array(&self, lengths: impl Iterator<Item = Time>, most: usize) -> String {
        format!("[{}]", entries(lengths, self.decimals, most).join(","))
    }

    pub fn array_on_show(&self, lengths: impl Iterator<Item = Time>, most: usize) -> String {
        format!("[{}]", self.entries(lengths, most).join(","))
    }

    /// As [`Self::array_on_show`], with its unit unless that is ticks: `[3,4] ms`.
    pub fn array_with_unit(&self, lengths: impl Iterator<Item = Time>, most: usize) -> String {
        self.array_on_show(lengths, most) + self.prefix(self.power_on_show).1
    }

    fn shortened(&self, length: Time) -> Time {
        match [(3600 * SECOND, 60 * SECOND), (LONG, SECOND)].into_iter().find(|&(least, _)| length >= least) {
            Some((_, step)) if self.unit == Unit::Ns => (length + step / 2) / step * step,
            _ => self.rounded(length, 4),
        }
    }

    /// Rounds half up, but never a whole second, and never a tick.
    fn rounded(&self, length: Time, digits: u32) -> Time {
        if self.unit == Unit::Ticks {
            return length;
        }
        let step = 10_i64.pow((magnitude(length) + 1).saturating_sub(digits).min(9));
        (length + step / 2).div_euclid(step) * step
    }

    fn with_power(&self, length: Time, power: u32) -> String {
        let (decimals, suffix) = self.prefix(power);
        format!("{}{suffix}", Figure::new(length, decimals))
    }

    /// The decimals and the suffix of a figure that counts in this power of 1,000.
    fn prefix(&self, power: u32) -> (u32, &'static str) {
        let suffixes = match self.unit {
            Unit::Ticks => return (self.decimals, ""),
            Unit::Ns => [" ns", " µs", " ms", " s"],
            Unit::Bytes => [" B", " kB", " MB", " GB"],
        };
        (3 * power, suffixes[power as usize])
    }
}

fn magnitude(length: Time) -> u32 {
    length.unsigned_abs().max(1).ilog10()
}

fn entries(mut lengths: impl Iterator<Item = Time>, decimals: u32, most: usize) -> Vec<String> {
    let mut entries =
        Vec::from_iter(lengths.by_ref().take(most).map(|length| Figure::new(length, decimals).to_string()));
    entries.extend(lengths.next().map(|_| "…".into()));
    entries
}
