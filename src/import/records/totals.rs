//! Tells a spreadsheet's totals row from a call of a function named `sum`.

use super::titles::words;
use crate::model::bytes::among;
use crate::model::decimal::Decimal;

/// What the two figures of the calls so far come to.
#[derive(Default)]
pub struct Sums {
    sums: [Decimal; 2],
    rows: u64,
    /// The least first figure, and the greatest second one.
    extremes: Option<(Decimal, Decimal)>,
}

impl Sums {
    pub fn could_be_named(name: &[u8]) -> bool {
        let words = || words(name).into_iter().filter(|word| !word.is_empty());
        let is_total = |word: &Vec<u8>| among(word, "total totals subtotal sum summe gesamt average avg mean overall");
        name.len() < 24
            && words().any(|word| is_total(&word))
            && words().all(|word| is_total(&word) || among(&word, "grand sub all time"))
    }

    #[inline]
    pub fn add(&mut self, [first, second]: [Decimal; 2]) {
        (self.sums, self.rows) = ([self.sums[0].plus(first), self.sums[1].plus(second)], self.rows + 1);
        self.extremes =
            Some(self.extremes.map_or((first, second), |(least, most)| (least.min(first), most.max(second))));
    }

    /// A name in lower case is likely a function's, so then both figures have to be the sums.
    pub fn are_summed_up_by(&self, name: &[u8], [first, second]: [Decimal; 2]) -> bool {
        let is_sum = |figure: Decimal, at: usize| is_near(figure, self.sums[at], 0);
        let is_mean = || is_near(second.times(self.rows), self.sums[1], self.rows.into());
        let is_titled = name[0].is_ascii_uppercase() && (name.contains(&b' ') || name.ends_with(b":") || self.rows > 1);
        self.sums[1] != Decimal::default()
            && (is_sum(first, 0) && is_sum(second, 1)
                || is_titled
                    && (is_sum(second, 1) || self.extremes == Some((first, second)) || name[0] != b'T' && is_mean()))
    }
}

/// A spreadsheet's sum may be off in its last digits.
fn is_near(value: Decimal, sum: Decimal, slack: u128) -> bool {
    let difference = value.plus(sum.negated());
    difference.whole.unsigned_abs() <= (value.whole.unsigned_abs() >> 20) + u128::from(difference.fraction > 0) + slack
}
