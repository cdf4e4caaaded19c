//! Sorting and searching, shared so that the wasm holds one copy of each.

use std::cmp::Ordering;
use std::ops::Range;

/// A stable merge sort that only moves what is out of place, which in a trace is little. The standard one is no
/// faster on such input, and takes several kilobytes of wasm for each type.
pub fn sort<T: Copy>(items: &mut [T], is_less: &impl Fn(&T, &T) -> bool, spare: &mut Vec<T>) {
    let middle = items.len() / 2;
    if middle == 0 {
        return;
    }
    sort(&mut items[..middle], is_less, spare);
    sort(&mut items[middle..], is_less, spare);
    let displaced = gallop(0..middle as u32, |back| is_less(&items[middle], &items[middle - 1 - back as usize]));
    let (mut placed, mut right) = (middle - displaced as usize, middle);
    spare.clear();
    spare.extend_from_slice(&items[placed..middle]);
    for left in spare {
        while right < items.len() && is_less(&items[right], left) {
            items[placed] = items[right];
            (placed, right) = (placed + 1, right + 1);
        }
        items[placed] = *left;
        placed += 1;
    }
}

/// Sorts indexes, stably, by what they stand for.
#[inline(never)]
pub fn sort_indexes(indexes: &mut [u32], compare: &dyn Fn(usize, usize) -> Ordering) {
    sort(indexes, &|&a, &b| compare(a as usize, b as usize).is_lt(), &mut Vec::new());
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
