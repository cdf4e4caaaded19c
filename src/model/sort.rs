//! Sorting with few copies of the algorithm. The standard library's is compiled anew for each use, at over 1 kB of
//! download each.

use super::time::Time;
use std::cmp::Ordering;

/// The indexes of some times, from the earliest. It is stable, and quick where they are nearly in order.
pub fn order_by_time(times: &mut dyn Iterator<Item = Time>) -> Vec<u32> {
    let mut pairs: Vec<(Time, u32)> = times.zip(0..).collect();
    pairs.sort_by_key(|pair| pair.0);
    pairs.into_iter().map(|pair| pair.1).collect()
}

/// The indexes of some keys, from the least. Equal ones keep their order.
pub fn order_by_keys(keys: &mut dyn Iterator<Item = [i64; 3]>) -> Vec<u32> {
    let mut keyed: Vec<(i64, i64, i64, u32)> = keys.zip(0..).map(|([a, b, c], at)| (a, b, c, at)).collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|one| one.3).collect()
}

/// Stable. Each comparison is a call, so it is for lists that no large log waits for.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let sources = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    permute(sources, &mut |a, b| items.swap(a, b));
}

/// Brings to each place the item from its source.
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    // Each cycle of the permutation is walked once, and leaves its places pointing at themselves.
    for first in 0..sources.len() {
        let mut at = first;
        while sources[at] != first {
            let source = std::mem::replace(&mut sources[at], at);
            swap(at, source);
            at = source;
        }
        sources[at] = at;
    }
}

#[inline(never)]
fn order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..length).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::testing::model::seeded(200))]

    #[test]
    fn it_sorts_as_the_standard_library_does(mut pairs in proptest::collection::vec((0..5, 0..99), 0..40)) {
        let mut expected = pairs.clone();
        expected.sort_by_key(|pair| pair.0);
        sort_by_key(&mut pairs, |pair| pair.0);
        proptest::prop_assert_eq!(pairs, expected);
    }
}
