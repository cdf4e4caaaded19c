//! At the input's end: decides what only all of it can show, fills the builder, and hands it the other readings.

use super::calls::{record, recording};
use super::dates;
use super::mapping::{Mapping, Role};
use super::reading::Reading;
use super::threads::{Decision, Other, Suspect, decide};
use crate::import::builder::Builder;
use crate::import::text::date::Order;
use crate::model::question::{Choice, Question};
use crate::model::recording::{self, Doubt};

/// Returns the mapping with its tracks, whose pattern reads the same.
pub fn conclude(reading: &mut Reading, suspects: &[Suspect], is_stated: bool, builder: &mut Builder) -> Mapping {
    let (stated, orders) = (reading.mapping.order, dates::orders(reading, &reading.mapping));
    let in_order = |mapping: &Mapping, order| Mapping { order, ..mapping.clone() };
    let Decision { mapping: dated, rival, remedy } =
        decide(reading, &in_order(&reading.mapping, stated.or(orders.first().copied())), suspects, is_stated);
    let mapping = in_order(&dated, stated);
    let choice = |other: &Other, mapping: &Mapping, splits: bool| {
        let labels = if other.role == Role::Request {
            ["They are no requests", "They are requests"]
        } else {
            ["One thread", "They are threads"]
        };
        Choice::pattern(labels[usize::from(splits)], in_order(mapping, stated).pattern())
    };
    let noun = |other: &Other| if other.role == Role::Request { "requests" } else { "threads" };
    if let Some(other) = remedy {
        let text = format!(
            "The calls would nest if {} were {}{}.",
            other.values,
            if other.splits { "" } else { "no " },
            noun(&other)
        );
        builder.hint(Question { text, choices: vec![choice(&other, &other.mapping, other.splits)] });
    }
    if let Some(other) = rival {
        let (premise, recording) =
            (if other.splits { "If so" } else { "If not" }.into(), recording(reading, &other.mapping, builder));
        let others =
            vec![recording::Reading { choice: choice(&other, &other.mapping, other.splits), premise, recording }];
        let text = format!("Are {} {}?", other.values, noun(&other));
        builder.doubt(Doubt { place: other.place, text, in_use: choice(&other, &mapping, !other.splits), others });
    }
    if let [order, rivals @ ..] = &orders[..]
        && let Some(first) = reading.entries.dates().next().filter(|_| !rivals.is_empty())
        && let Some(([Some(first), Some(second)], place)) = reading
            .entries
            .dates()
            .find(|&date| date != first)
            .map(|second| [first, second].map(|date| date.civil(*order)))
            .zip(reading.entries.first_not_on(first))
    {
        let words = |order| match order {
            Order::Ymd => ("Year, month, day", "With the year first"),
            Order::Dmy => ("Day before month", "With the day first"),
            Order::Mdy => ("Month before day", "With the month first"),
        };
        let choice = |order| Choice::pattern(words(order).0, in_order(&mapping, Some(order)).pattern());
        let other = |&order| recording::Reading {
            choice: choice(order),
            premise: words(order).1.into(),
            recording: recording(reading, &in_order(&mapping, Some(order)), builder),
        };
        let others = rivals.iter().map(other).collect();
        builder.doubt(Doubt {
            place,
            text: format!("Are these dates {first} and {second}?"),
            in_use: choice(*order),
            others,
        });
    }
    record(reading, &dated, builder);
    mapping
}
