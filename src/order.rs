//! Sorting and searching, shared so that the wasm holds one copy of each.

use std::cmp::Ordering;
use std::ops::Range;

/// Sorts indexes by what they stand for. Equal ones end up in ascending order.
#[inline(never)]
pub fn sort_indexes(indexes: &mut [u32], compare: &dyn Fn(usize, usize) -> Ordering) {
    indexes.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
}

/// The indexes `0..len`, stably sorted by what they stand for.
pub fn ranking(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<u32> {
    let mut indexes: Vec<u32> = (0..len as u32).collect();
    sort_indexes(&mut indexes, compare);
    indexes
}

/// The first index of `range` that is not `before` the target, at a cost that follows its distance from the start.
#[inline]
pub fn gallop(range: Range<u32>, before: impl Fn(u32) -> bool) -> u32 {
    let (mut low, mut stride) = (range.start, 1);
    while stride <= range.end - low && before(low + stride - 1) {
        low += stride;
        stride *= 2;
    }
    let mut high = range.end.min(low + stride - 1);
    while low < high {
        let middle = low + (high - low) / 2;
        if before(middle) { low = middle + 1 } else { high = middle }
    }
    low
}
