//! Reads fields first, and gives them their roles afterwards.
//!
//! A reader of lines or rows knows where their time, their event word and their name are. But which field is the
//! thread, which lines are only talk, where a name ends and how dates are ordered, only the whole input can show. So
//! it writes to a [`Ledger`](ledger::Ledger), and [`conclude`] decides, asks where it cannot, and fills the builder.

pub mod context;
pub mod ledger;
pub mod names;
pub mod noise;
pub mod role;
pub mod split;
pub mod threads;

use super::builder::Builder;
use super::text::date::Order;
use crate::model::question::{Choice, Question};
use crate::model::recording::{Doubt, Reading};
use ledger::Ledger;
use threads::{Candidate, Freedom, Tracks};

/// What a reader knows of its input's fields.
pub struct Survey<'a> {
    /// The fields that have no role yet.
    pub candidates: &'a [Candidate],
    pub freedom: Freedom,
    pub stated_order: Option<Order>,
    /// The pattern that takes these candidates for the thread, and states this order of dates.
    pub pattern: &'a dyn Fn(&[usize], Option<Order>) -> String,
}

/// Writes the likeliest reading to the builder, and the others beside it. Returns the likeliest one's pattern.
pub fn conclude(mut ledger: Ledger, survey: Survey, builder: &mut Builder) -> String {
    let Survey { candidates, freedom, stated_order, pattern } = survey;
    let orders = stated_order.map_or_else(|| ledger.orders(), |order| vec![order]);
    let order = orders.first().copied().unwrap_or(Order::Ymd);
    let decision = threads::decide(&ledger, order, candidates, freedom);
    let tracks = Tracks::of(&ledger, candidates, &decision.threads);
    let in_use = pattern(&decision.threads, stated_order);
    let reading = |choice: Choice, premise: &str, tracks: &Tracks, order| {
        let mut other = builder.sibling();
        ledger.copy_to(tracks, order, &mut other);
        Reading { choice, premise: premise.into(), recording: other.finish() }
    };

    let mut doubts = Vec::new();
    if let Some(doubtful) = decision.doubtful {
        let (text, place) = (candidates[doubtful].question(&ledger), candidates[doubtful].place(&ledger));
        let split = Choice::pattern("They are threads", pattern(&[doubtful], stated_order));
        let joined = Choice::pattern("One thread", pattern(&[], stated_order));
        let (in_use, other) = match decision.threads.is_empty() {
            true => (joined, reading(split, "If so", &Tracks::of(&ledger, candidates, &[doubtful]), order)),
            false => (split, reading(joined, "If not", &Tracks::of(&ledger, candidates, &[]), order)),
        };
        doubts.push(Doubt { place, text, in_use, others: vec![other] });
    }
    if let Some((place, dates)) = ledger.first_change_of_date(order).filter(|_| orders.len() > 1) {
        let words = |order| match order {
            Order::Ymd => ("Year, month, day", "With the year first"),
            Order::Dmy => ("Day before month", "With the day first"),
            Order::Mdy => ("Month before day", "With the month first"),
        };
        let choice = |order| Choice::pattern(words(order).0, pattern(&decision.threads, Some(order)));
        let others = orders[1..].iter().map(|&order| reading(choice(order), words(order).1, &tracks, order)).collect();
        doubts.push(Doubt {
            place,
            text: format!("Are these dates {} and {}?", dates[0], dates[1]),
            in_use: choice(order),
            others,
        });
    }
    doubts.into_iter().for_each(|doubt| builder.doubt(doubt));
    if let Some(helpful) = decision.would_nest {
        let text = format!("The calls would nest if {} were threads.", candidates[helpful].values_in_words(&ledger));
        let threads: Vec<usize> = decision.threads.iter().copied().chain([helpful]).collect();
        let choices = vec![Choice::pattern("They are threads", pattern(&threads, stated_order))];
        builder.explain_nesting(Question { text, choices });
    }
    ledger.move_to(&tracks, order, builder);
    in_use
}
