//! Timestamps as the input writes them. They never pass through a float, which would lose nanoseconds at epoch size.

use crate::model::bytes::{after, lowercase, run, run_back, word_at};
use crate::model::time::Unit;

/// How many parts of one a [`Decimal`] counts.
pub const ONE: u64 = 1_000_000_000_000_000_000;
/// A number is clamped to this many whole digits. That is far past every limit, and far below overflow.
const MOST_DIGITS: i64 = 30;

/// A number exact to 18 decimal places: `whole + fraction / ONE`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal {
    pub whole: i128,
    pub fraction: u64,
}

impl Decimal {
    #[inline]
    pub fn whole(whole: i128) -> Self {
        Self { whole, fraction: 0 }
    }

    /// Reads `12`, `-0.5` or `2.5E+1`, times ten to the power of `shift`, which is at most 9.
    #[inline(never)]
    pub fn parse(text: &[u8], shift: u32) -> Option<Self> {
        match Self::parse_short(text, shift) {
            None => Self::parse_any(text, shift),
            short => short,
        }
    }

    /// The usual number, which fits a `u64` and has no more decimals than the shift takes up.
    #[inline(always)]
    fn parse_short(text: &[u8], shift: u32) -> Option<Self> {
        let (mut value, mut len) = digits(text);
        let mut shift = shift as usize;
        if len == 0 || len + shift > 19 {
            return None;
        }
        if text.get(len) == Some(&b'.') {
            let (fraction, places) = digits(after(text, len + 1));
            shift = shift.checked_sub(places)?;
            value = value * POWERS[places] + fraction;
            len += 1 + places;
        }
        (len == text.len()).then(|| Self::whole((value * POWERS[shift]).into()))
    }

    #[inline(never)]
    fn parse_any(text: &[u8], shift: u32) -> Option<Self> {
        let (negative, text) = signed(text);
        let (whole, rest) = text.split_at(run(text, u8::is_ascii_digit));
        let rest = rest.strip_prefix(b".").unwrap_or(rest);
        let (fraction, rest) = rest.split_at(run(rest, u8::is_ascii_digit));
        let exponent = match rest {
            _ if whole.is_empty() && fraction.is_empty() => return None,
            [] => 0,
            [b'e' | b'E', exponent @ ..] => {
                let (negative, exponent) = signed(exponent);
                (integer(exponent)?.min(1 << 30) as i64) * if negative { -1 } else { 1 }
            }
            _ => return None,
        };
        let mut number = Self::default();
        let mut power = whole.len() as i64 + exponent + i64::from(shift);
        for digit in whole.iter().chain(fraction).map(|digit| digit - b'0') {
            power -= 1;
            match power {
                _ if digit == 0 => {}
                MOST_DIGITS.. => return Some(Self::whole(10_i128.pow(MOST_DIGITS as u32))),
                0.. => number.whole += i128::from(digit) * 10_i128.pow(power as u32),
                -18..0 => number.fraction += u64::from(digit) * 10_u64.pow((18 + power) as u32),
                _ => break,
            }
        }
        Some(if negative { number.negated() } else { number })
    }

    pub fn negated(self) -> Self {
        Self { whole: -self.whole - i128::from(self.fraction > 0), fraction: (ONE - self.fraction) % ONE }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        let fraction = self.fraction + other.fraction;
        let carry = fraction >= ONE;
        Self {
            whole: self.whole.saturating_add(other.whole).saturating_add(carry.into()),
            fraction: if carry { fraction - ONE } else { fraction },
        }
    }

    pub fn times(self, factor: u64) -> Self {
        let fraction = u128::from(self.fraction) * u128::from(factor);
        let carry = fraction / u128::from(ONE);
        Self {
            whole: self.whole.saturating_mul(factor.into()).saturating_add(carry as i128),
            fraction: (fraction - carry * u128::from(ONE)) as u64,
        }
    }

    /// Rounded half up to a multiple of `step` parts.
    #[inline]
    pub fn rounded(self, step: u64) -> Self {
        let raised = self.plus(Self { whole: 0, fraction: step / 2 });
        Self { fraction: raised.fraction / step * step, ..raised }
    }
}

/// Whether a number has more whole digits than a [`Decimal`] holds.
#[inline]
pub fn is_clamped(number: Decimal) -> bool {
    number.whole.unsigned_abs() >= 10_u128.pow(MOST_DIGITS as u32)
}

pub const POWERS: [u64; 10] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];

fn signed(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

/// How many of eight bytes come before the first that is no digit.
#[inline(always)]
pub fn leading_digits(word: u64) -> usize {
    let word = word ^ 0x3030_3030_3030_3030;
    (((word.wrapping_add(0x7676_7676_7676_7676) | word) & 0x8080_8080_8080_8080).trailing_zeros() / 8) as usize
}

/// The value and the length of the digits at the start. The value is only right for up to 19 of them.
#[inline(always)]
pub fn digits(text: &[u8]) -> (u64, usize) {
    let (mut value, mut len) = (0_u64, 0);
    if let Some(word) = word_at(text, 0) {
        len = leading_digits(word);
        // Eight bytes at once: add up pairs, fours and the eight.
        let word = word ^ 0x3030_3030_3030_3030;
        if len == 0 {
            return (0, 0);
        }
        let word = word << (64 - 8 * len);
        let pairs = (word * 10 + (word >> 8)) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
        value = (fours.wrapping_mul(10_000) + (fours >> 32)) & 0xFFFF_FFFF;
        if len < 8 {
            return (value, len);
        }
    }
    while let Some(digit @ b'0'..=b'9') = text.get(len) {
        value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
        len += 1;
    }
    (value, len)
}

/// Text that is all digits, as a number that stops growing at the largest `u64`.
pub fn integer(text: &[u8]) -> Option<u64> {
    let text = if text.len() > 19 { &text[run(text, |&byte| byte == b'0').min(text.len() - 1)..] } else { text };
    let (value, len) = digits(text);
    (len > 0 && len == text.len()).then_some(if len > 19 { u64::MAX } else { value })
}

/// A unit as the input names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Measure {
    pub unit: Unit,
    /// How many of `unit` it is worth: 1,000 for microseconds.
    pub worth: u64,
}

impl Measure {
    pub const TICKS: Self = Self { unit: Unit::Ticks, worth: 1 };
    pub const BYTES: Self = Self { unit: Unit::Bytes, worth: 1 };
    pub const MICROSECONDS: Self = Self::nanoseconds(1_000);

    pub const fn nanoseconds(worth: u64) -> Self {
        Self { unit: Unit::Ns, worth }
    }

    pub fn named(word: &[u8]) -> Option<Self> {
        Some(Self::nanoseconds(match lowercase(word, &mut [0; 12])? {
            b"ns" | b"nsec" | b"nsecs" | b"nano" | b"nanos" | b"nanosecond" | b"nanoseconds" => 1,
            b"us" | b"usec" | b"usecs" | b"micro" | b"micros" | b"microsecond" | b"microseconds" => 1_000,
            // With the micro sign, and with the Greek letter.
            b"\xc2\xb5s" | b"\xc2\xb5sec" | b"\xce\xbcs" => 1_000,
            b"ms" | b"msec" | b"msecs" | b"milli" | b"millis" | b"millisecond" | b"milliseconds" => 1_000_000,
            b"s" | b"sec" | b"secs" | b"second" | b"seconds" => 1_000_000_000,
            b"min" | b"mins" | b"minute" | b"minutes" => 60_000_000_000,
            b"h" | b"hr" | b"hrs" | b"hour" | b"hours" => 3_600_000_000_000,
            b"bytes" => return Some(Self::BYTES),
            b"tick" | b"ticks" | b"none" => return Some(Self::TICKS),
            _ => return None,
        }))
    }

    /// The shortest word that [`Self::named`] takes for it.
    pub fn word(self) -> &'static str {
        let words = ["ns", "us", "ms", "s", "min", "h", "bytes"];
        words.into_iter().find(|word| Self::named(word.as_bytes()) == Some(self)).unwrap_or("ticks")
    }

    /// The number at the start of `text`, with the unit that follows it or else this one.
    #[inline]
    pub fn read(self, text: &[u8]) -> Option<Stamp> {
        let usual = self.scan(text).filter(|&(_, length)| length == text.len());
        usual.map(|(stamp, _)| stamp).or_else(|| self.read_any(text))
    }

    /// The usual time at the start of `text`, and its length: `12`, `0.25`, `1.5ms`. [`Self::read`] agrees with it.
    #[inline(always)]
    pub fn scan(self, text: &[u8]) -> Option<(Stamp, usize)> {
        let (whole, mut length) = Some(digits(text)).filter(|(_, length)| (1..=19).contains(length))?;
        let (mut fraction, mut places) = (0, 0);
        if let [b'.', b'0'..=b'9', ..] = after(text, length) {
            (fraction, places) = Some(digits(after(text, length + 1))).filter(|&(_, places)| places <= 18)?;
            length += 1 + places;
        }
        let (measure, unit) = match after(text, length) {
            [b'n', b's', ..] => (Self::nanoseconds(1), 2),
            [b'u', b's', ..] => (Self::MICROSECONDS, 2),
            [b'm', b's', ..] => (Self::nanoseconds(1_000_000), 2),
            [b's', ..] => (Self::nanoseconds(1_000_000_000), 1),
            _ => (self, 0),
        };
        let mut value = Decimal::whole(match u32::try_from(measure.worth) {
            // Wide multiplication is slow in wasm, and so is checking for it.
            Ok(worth) if worth == 1 || whole < 1 << 32 => (whole * u64::from(worth)).into(),
            _ => i128::from(whole) * i128::from(measure.worth),
        });
        if fraction > 0 {
            // What the fraction is worth, counted in its own last place.
            let (scaled, one) = (fraction.checked_mul(measure.worth)?, 10_u64.pow(places as u32));
            value = Decimal {
                whole: value.whole + i128::from(scaled / one),
                fraction: scaled % one * 10_u64.pow(18 - places as u32),
            };
        }
        Some((Stamp { value, measure }, length + unit))
    }

    #[inline(never)]
    fn read_any(self, text: &[u8]) -> Option<Stamp> {
        let unit = run_back(text, |byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        let (number, unit) = text.split_at(text.len() - unit);
        let measure = if unit.is_empty() { self } else { Self::named(unit)? };
        Some(measure.of(Decimal::parse(number.trim_ascii_end(), 0)?))
    }

    #[inline(always)]
    pub fn of(self, number: Decimal) -> Stamp {
        let value = match u32::try_from(self.worth).ok().zip(u32::try_from(number.whole).ok()) {
            // Wide multiplication is slow in wasm.
            Some((worth, whole)) if number.fraction == 0 => {
                Decimal::whole((u64::from(worth) * u64::from(whole)).into())
            }
            _ => number.times(self.worth),
        };
        Stamp { value, measure: self }
    }
}

/// A point or a length of time, counted in its measure's `unit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub value: Decimal,
    pub measure: Measure,
}

impl Stamp {
    #[inline]
    pub fn plus(self, length: Decimal) -> Self {
        Self { value: self.value.plus(length), ..self }
    }
}

#[cfg(test)]
mod tests;
