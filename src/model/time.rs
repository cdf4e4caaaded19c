//! Time as whole numbers, and what they count.

use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

/// A count of the smallest step that the input uses, from the input's first timestamp.
pub type Time = i64;

pub const ALL_TIME: std::ops::Range<Time> = Time::MIN..Time::MAX;

/// What an end's timestamp means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Ends {
    /// An end is the end of its tick, so `0:start:6 0:end:6` lasts one tick.
    Inclusive,
    /// Timestamps are points on a clock, and nothing is added.
    Instant,
}

/// What a report's figures count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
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
    /// The power of 1,000 that arrays on screen and the lesson count in: 2 for milliseconds.
    pub power_on_show: u32,
}

/// The power of 1,000 that suits a length, up to that of seconds.
pub fn power_for(length: Time) -> u32 {
    (length.unsigned_abs().max(1).ilog10() / 3).min(3)
}

impl Scale {
    pub fn ends(&self) -> Ends {
        if self.tick == 0 { Ends::Instant } else { Ends::Inclusive }
    }

    /// Whether each tick is a cell of the chart, numbered at its centre.
    pub fn has_cells(&self) -> bool {
        self.unit == Unit::Ticks && self.decimals == 0 && self.tick == 1
    }

    /// A finer scale for medians and means, and how many of its steps make one of these. A nanosecond is only rounded.
    pub fn with_decimals(self, more: u32) -> (Self, Time) {
        let more = if self.unit == Unit::Ticks { more } else { 0 };
        (Self { decimals: self.decimals + more, ..self }, 10_i64.pow(more))
    }

    pub fn figure(&self, length: Time) -> Figure {
        Figure::new(length, self.decimals)
    }
}
