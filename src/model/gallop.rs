//! A search that is quick where the answer is near.

use std::ops::Range;

/// The first index of `range` that is not `before` the target, at a cost that follows its distance from the start.
#[inline(always)]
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
