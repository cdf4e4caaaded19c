//! Time as whole numbers, and how to show it.

use crate::text;
use serde::{Serialize, Serializer};
use std::fmt;
use std::ops::Range;

/// A count of the smallest step that the input uses, from the input's first timestamp.
pub type Time = i64;

/// What an end's timestamp means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Ends {
    /// An end is the end of its tick, so `0:start:6 0:end:6` lasts one tick.
    Inclusive,
    /// Timestamps are points on a clock, and nothing is added.
    Instant,
}

/// What a report's figures count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unit {
    /// The input names no unit.
    #[default]
    Ticks,
    /// Nanoseconds, whichever unit of time the input names.
    Ns,
    /// A memory profile.
    Bytes,
}

/// An exact decimal number. It prints with every digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    digits: i64,
    decimals: u32,
}

impl Figure {
    pub(crate) fn new(mut digits: i64, mut decimals: u32) -> Self {
        while decimals > 0 && digits % 10 == 0 {
            digits /= 10;
            decimals -= 1;
        }
        Self { digits, decimals }
    }

    /// The number, if it is whole.
    pub fn as_i64(self) -> Option<i64> {
        (self.decimals == 0).then_some(self.digits)
    }

    /// The nearest float.
    pub fn as_f64(self) -> f64 {
        self.digits as f64 / 10_i64.pow(self.decimals) as f64
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (size, one) = (self.digits.unsigned_abs(), 10_u64.pow(self.decimals));
        write!(f, "{}{}", if self.digits < 0 { "-" } else { "" }, size / one)?;
        if self.decimals > 0 { write!(f, ".{:01$}", size % one, self.decimals as usize) } else { Ok(()) }
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_i64() {
            Some(whole) => serializer.serialize_i64(whole),
            None => serializer.serialize_f64(self.as_f64()),
        }
    }
}

/// What the [`Time`]s of one trace stand for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scale {
    pub unit: Unit,
    /// A `Time` counts units divided by ten to this power.
    pub decimals: u32,
    /// What was added to each end: one tick with inclusive ends, else 0.
    pub tick: Time,
    /// Where a report's times count from, in whole units.
    pub origin: i128,
    /// Added to a `Time`, it gives the time since `origin`.
    pub since_origin: Time,
    /// Added to a `Time`, it gives the time that people are shown. Clocks show the time since the first event.
    pub shown: Time,
}

impl Scale {
    pub fn ends(&self) -> Ends {
        if self.tick == 0 { Ends::Instant } else { Ends::Inclusive }
    }

    /// Whether each tick is a cell of the chart, numbered at its centre.
    pub fn has_cells(&self) -> bool {
        self.unit == Unit::Ticks && self.decimals == 0 && self.tick == 1
    }

    pub fn figure(&self, length: Time) -> Figure {
        Figure::new(length, self.decimals)
    }

    /// A length with every digit: `3`, `0.25`, `1.234567 ms`.
    pub fn exact(&self, length: Time) -> String {
        self.exact_like(length, length)
    }

    /// As [`Self::exact`], in the unit that suits `like`.
    pub fn exact_like(&self, length: Time, like: Time) -> String {
        let (decimals, suffix) = self.prefix(like);
        format!("{}{suffix}", Figure::new(length, decimals))
    }

    /// A length for a table or label. Times keep four digits; ticks are never rounded.
    pub fn brief(&self, length: Time) -> String {
        if self.unit == Unit::Ticks {
            return self.exact(length);
        }
        let (decimals, suffix) = self.prefix(length);
        let step = 10_i64.pow(length.max(1).ilog10().saturating_sub(3).min(decimals));
        format!("{}{suffix}", Figure::new((length + step / 2) / step * step, decimals))
    }

    /// A length for a sentence: `1 tick`, `1,200 ticks`, `3 ms`.
    pub fn phrase(&self, length: Time) -> String {
        match (self.unit, self.exact(length)) {
            (Unit::Ticks, one) if one == "1" => "1 tick".into(),
            (Unit::Ticks, number) => text::grouped(&number) + " ticks",
            (_, with_unit) => text::grouped(&with_unit),
        }
    }

    pub fn moment(&self, time: Time) -> String {
        self.exact(time + self.shown)
    }

    /// `tick 5`, `ticks 2 to 5`, `20 ms to 50 ms`.
    pub fn stretch(&self, time: &Range<Time>) -> String {
        match time.end - time.start {
            1 if self.has_cells() => format!("tick {}", self.moment(time.start)),
            2.. if self.has_cells() => format!("ticks {} to {}", self.moment(time.start), self.moment(time.end - 1)),
            _ => format!("{} to {}", self.moment(time.start), self.moment(time.end)),
        }
    }

    /// `[3,4]`, cut after `most` entries.
    pub fn array(&self, lengths: &mut dyn Iterator<Item = Time>, most: usize) -> String {
        let shown = text::join(&mut (&mut *lengths).take(most).map(|length| self.figure(length).to_string()), ",");
        format!("[{shown}{}]", if lengths.next().is_some() { ",…" } else { "" })
    }

    fn prefix(&self, like: Time) -> (u32, &'static str) {
        let suffixes = match self.unit {
            Unit::Ticks => return (self.decimals, ""),
            Unit::Ns => [" ns", " µs", " ms", " s"],
            Unit::Bytes => [" B", " kB", " MB", " GB"],
        };
        let power = (like.unsigned_abs().max(1).ilog10() / 3).min(3);
        (3 * power, suffixes[power as usize])
    }
}
