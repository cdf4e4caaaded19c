//! Stable sorting with one copy of the algorithm. The standard library's is compiled anew for each use, at over 1 kB
//! of download each, so only the sorts that a large log waits for use it directly.

use std::cmp::Ordering;

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Each cycle of the permutation is walked once, and leaves its places pointing at themselves.
    for first in 0..items.len() {
        let mut at = first;
        while sources[at] != first {
            let source = std::mem::replace(&mut sources[at], at);
            items.swap(at, source);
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

#[cfg(all(test, not(target_arch = "wasm32")))]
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
