//! The parts of a name as it is written: its arguments, the path that leads to it, and a request's method.

use super::threads::is_id;
use crate::import::text::words::{self, Sense};
use crate::model::bytes::{is_word, run};
use std::ops::Range;

/// `load(3)`, `load(path="a")` and `load[7f3a9c1e]` are calls of `load`. `fill(int, double)` is a name.
#[inline]
pub fn without_arguments(text: &[u8], name: Range<usize>, keeps_empty: bool) -> Range<usize> {
    let whole = &text[name.clone()];
    if let [before @ .., b']'] = whole
        && let Some(open) =
            before.iter().rposition(|&byte| byte == b'[').filter(|&at| at > 0 && is_id(&before[at + 1..]))
    {
        return name.start..name.start + open;
    }
    let Some(open) =
        whole.ends_with(b")").then(|| whole.iter().position(|&byte| byte == b'(')).flatten().filter(|&open| open > 0)
    else {
        return name;
    };
    let arguments = &whole[open..];
    let is_value = |pair: &[u8]| {
        b"='\"".contains(&pair[1])
            || pair[1].is_ascii_digit() && !is_word(&pair[0])
            || pair == b"[]" && arguments.starts_with(b"([")
    };
    let are_values = if arguments == b"()" { !keeps_empty } else { arguments.windows(2).any(is_value) };
    if are_values { name.start..name.start + open } else { name }
}

/// `GET /cart`
pub fn is_route(name: &[u8]) -> bool {
    words::sense(&name[..run(name, u8::is_ascii_uppercase)]) == Sense::Method && name.contains(&b'/')
}

/// Where the last name of a path is: the `load` of `job{id=1}:load{rows=2}`, and of `app:load:12`.
pub fn innermost(path: &[u8]) -> Range<usize> {
    let (mut start, mut depth) = (0, 0_u32);
    for (at, &byte) in path.iter().enumerate() {
        depth = (depth + u32::from(byte == b'{')).saturating_sub((byte == b'}').into());
        let is_joint = byte == b':'
            && depth == 0
            && at > 0
            && path[at - 1] != b':'
            && path.get(at + 1).is_some_and(|next| *next != b':' && !next.is_ascii_digit());
        start = if is_joint { at + 1 } else { start };
    }
    let is_over = |at: &usize| {
        path[*at] == b'{' || path[*at] == b':' && start > 0 && path.get(at + 1).is_some_and(u8::is_ascii_digit)
    };
    start..(start + 1..path.len()).find(is_over).unwrap_or(path.len())
}
