//! Turns the timestamps of one input into [`Time`]s.

use super::decimal::{self, Decimal, ONE, Stamp};
use super::limits;
use super::time::{Scale, Time, Unit, power_for};

pub enum Unfit {
    /// It has a unit and the first timestamp has none, or the reverse.
    OtherUnit,
    TooFar,
}

#[derive(Clone, Default)]
pub struct Timebase {
    /// The whole part of the first timestamp, which times count from, and its unit.
    base: Option<(i128, Unit)>,
    decimals: u32,
    /// The finest unit that a timestamp was written in.
    tick: u64,
    earliest: Time,
    latest: Time,
}

impl Timebase {
    /// When this grows, all earlier times have to be multiplied to match.
    #[inline]
    pub fn decimals(&self) -> u32 {
        self.decimals
    }

    pub fn latest(&self) -> Time {
        self.latest
    }

    pub fn is_whole_ticks(&self) -> bool {
        self.base.is_none_or(|(_, unit)| unit == Unit::Ticks) && self.decimals == 0
    }

    /// The fast path: a whole time in the usual unit, and not before the earliest. [`Self::time`] agrees with it.
    #[inline(always)]
    pub fn usual_time(&mut self, Stamp { value, measure }: Stamp) -> Option<Time> {
        let (base, unit) = self.base?;
        let since_earliest = value.whole.wrapping_sub(base).wrapping_sub(self.earliest.into()) as u128;
        let is_usual = unit == measure.unit && measure.worth >= self.tick && value.fraction == 0 && self.decimals == 0;
        if !is_usual || since_earliest >= limits::SPAN as u128 {
            return None;
        }
        let time = self.earliest + since_earliest as Time;
        self.latest = self.latest.max(time);
        Some(time)
    }

    pub fn time(&mut self, stamp: Stamp) -> Result<Time, Unfit> {
        let time = self.since_base(stamp)?;
        let time = Time::try_from(time).unwrap_or(Time::MAX);
        let (earliest, latest) = (self.earliest.min(time), self.latest.max(time));
        if latest.saturating_sub(earliest) >= limits::SPAN {
            return Err(Unfit::TooFar);
        }
        (self.earliest, self.latest) = (earliest, latest);
        Ok(time)
    }

    fn since_base(&mut self, Stamp { value, measure }: Stamp) -> Result<i128, Unfit> {
        // Ticks keep nine decimals, as seconds would. Nanoseconds and bytes keep none.
        let Decimal { whole, fraction } =
            if measure.unit == Unit::Ticks { value.rounded(ONE / 1_000_000_000) } else { value.rounded(ONE) };
        if decimal::is_clamped(value) {
            return Err(Unfit::TooFar);
        }
        let is_first = self.base.is_none();
        let (base, unit) = *self.base.get_or_insert((whole, measure.unit));
        if unit != measure.unit {
            return Err(Unfit::OtherUnit);
        }
        self.tick = if is_first { measure.worth } else { self.tick.min(measure.worth) };
        while fraction % (ONE / 10_u64.pow(self.decimals)) != 0 {
            if self.latest - self.earliest >= limits::SPAN / 10 {
                return Err(Unfit::TooFar);
            }
            (self.decimals, self.earliest, self.latest) = (self.decimals + 1, self.earliest * 10, self.latest * 10);
        }
        let one = 10_u64.pow(self.decimals);
        let fraction = (fraction / (ONE / one)) as Time;
        if is_first {
            (self.earliest, self.latest) = (fraction, fraction);
        }
        Ok((whole - base).saturating_mul(one.into()).saturating_add(fraction.into()))
    }

    /// What the times so far stand for.
    pub fn scale(&self, ends_are_inclusive: bool) -> Scale {
        let (base, unit) = self.base.unwrap_or_default();
        let (one, earliest) = (10_i64.pow(self.decimals), self.earliest);
        let tick = if ends_are_inclusive { self.tick.max(1) as Time * one } else { 0 };
        let zero = base.saturating_mul(one.into());
        let fits = |time: Time| zero.saturating_add(time.into()).unsigned_abs() < limits::SPAN as u128;
        let (origin, since_origin) = if fits(earliest) && fits(self.latest + tick) {
            (0, zero as Time)
        } else {
            (base + i128::from(earliest.div_euclid(one)), -earliest.div_euclid(one) * one)
        };
        let shown = if unit == Unit::Ns { -earliest } else { since_origin };
        // People think in the unit that they wrote, as long as that gives figures of a few digits.
        let (written, span) = (self.tick.max(1) as Time, self.latest - earliest);
        let like = if (1..100_000).contains(&(span / written)) || span == 0 { written } else { span };
        let power_on_show = if unit == Unit::Ticks { 0 } else { power_for(like) };
        Scale { unit, decimals: self.decimals, tick, origin, since_origin, shown, power_on_show }
    }
}
