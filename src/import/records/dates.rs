//! Decides how dates such as `01/02/26` are ordered.

use super::calls::Score;
use super::mapping::Mapping;
use super::rank::Rank;
use super::reading::Reading;
use crate::import::text::date::Order;
use crate::model::sort::sort_by;
use itertools::Itertools;

/// The orders that the dates make most sense in, the likeliest first: a log covers a short time, and goes forwards.
/// There are none where the mapping or the dates themselves state theirs.
pub fn orders(reading: &Reading, mapping: &Mapping) -> Vec<Order> {
    let mut dates = Vec::from_iter(reading.entries.dates().filter(|date| !date.has_order() && mapping.order.is_none()));
    sort_by(&mut dates, Ord::cmp);
    dates.dedup();
    let possible =
        Order::ALL.into_iter().max_set_by_key(|&order| dates.iter().filter_map(|date| date.civil(order)).count());
    if dates.len() < 2 || possible.len() < 2 {
        return possible.into_iter().take(dates.len().min(1)).collect();
    }
    let score = |order| Score::of(reading, &Mapping { order: Some(order), ..mapping.clone() });
    let sound = possible.into_iter().map(|order| (order, score(order))).min_set_by_key(|(_, score)| score.errors);
    sound
        .into_iter()
        .ranked(|(_, score)| score.trace.span().end - score.trace.span().start)
        .map(|(order, _)| order)
        .collect()
}
