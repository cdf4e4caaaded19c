//! Lengths of time that name their unit: `14ms`, `2.5 s`, Go's `1m30s`, Java's `PT0.014S`.

use super::timestamp::SECOND;
use crate::model::bytes::{is_word, run};
use crate::model::decimal::{Decimal, Measure, POWERS, Stamp, digits};
use crate::model::time::Unit;

/// A length, in the measure of its last part, and how many bytes it takes at the start of `text`.
#[inline]
pub fn scan(text: &[u8]) -> Option<(Stamp, usize)> {
    let is_iso = text.starts_with(b"PT");
    let (mut sum, mut length) = part(text, 2 * usize::from(is_iso), is_iso)?;
    while let Some((more, end)) = part(text, length + usize::from(text.get(length) == Some(&b' ')), true)
        && more.measure.worth < sum.measure.worth
        // In `2ms 850us` they are two figures.
        && (sum.measure.worth >= SECOND as u64 && more.value < Decimal::whole(sum.measure.worth.into()))
    {
        (sum, length) = (more.plus(sum.value), end);
    }
    (!text.get(length).is_some_and(is_word)).then_some((sum, length))
}

/// The number and the unit at an offset, and where they end. A lone `5m` could be metres.
#[inline]
fn part(text: &[u8], at: usize, is_one_of_several: bool) -> Option<(Stamp, usize)> {
    let number = &text[at..at + run(&text[at..], |byte| byte.is_ascii_digit() || *byte == b'.')];
    let start = at + number.len() + usize::from(text.get(at + number.len()) == Some(&b' '));
    let end = start + run(&text[start..], |byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    let measure = match &text[start..end] {
        b"m" | b"M" if is_one_of_several || text.get(end).is_some_and(u8::is_ascii_digit) => Measure::named(b"min"),
        unit => Measure::named(unit),
    };
    Some((measure.filter(|measure| measure.unit == Unit::Ns)?.read(number)?, end))
}

/// What the last digit of a number is worth, in its measure's unit.
#[inline]
pub fn precision(number: &[u8], measure: Measure) -> u64 {
    let decimals = number.iter().position(|byte| b".,".contains(byte)).map_or(0, |mark| digits(&number[mark + 1..]).1);
    if decimals == 0 { measure.worth } else { measure.worth / POWERS[decimals.min(9)] }
}
