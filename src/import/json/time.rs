//! A member that holds a time.

use super::scanner::Value;
use crate::import::builder::Builder;
use crate::model::decimal::{Decimal, Measure, Stamp};
use crate::model::wording::quote;

/// `measure` is nanoseconds or microseconds. `key` is for the message, if the value is no number.
#[inline(always)]
pub fn time_of(value: Value, key: &str, measure: Measure, builder: &mut Builder) -> Option<Stamp> {
    let (shift, unit) = if measure == Measure::MICROSECONDS { (3, "microseconds") } else { (0, "nanoseconds") };
    match Decimal::parse(value.raw, shift) {
        Some(value) => Some(Stamp { value, measure }),
        None => builder.bad(no_time(value, key, unit)),
    }
}

#[cold]
fn no_time(value: Value, key: &str, unit: &str) -> String {
    match value.raw {
        [] => format!("This event has no \"{key}\". Give it one, in {unit}."),
        raw => format!("This event's \"{key}\" is {}. It must be a number of {unit}.", quote(raw)),
    }
}
