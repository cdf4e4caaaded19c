//! The words for a start and an end, and their likely typos.

use crate::event::Kind;
use crate::text::among;

const STARTS: &str = "start begin enter entering call b > started starting entered entry -> --> >> >>> =>";
const ENDS: &str =
    "end stop exit exiting leave return e < ended finish finished exited leaving returned <- <-- << <<< <=";

pub fn kind(word: &[u8]) -> Option<Kind> {
    match word.len() {
        ..=8 if among(word, STARTS) => Some(Kind::Start),
        ..=8 if among(word, ENDS) => Some(Kind::End),
        _ => None,
    }
}

/// Whether someone who typed this probably meant `start` or `end`.
pub fn is_near_keyword(word: &[u8]) -> bool {
    word.len() > 1 && word.len() < 9 && (kind(word).is_some() || within(word, b"start", 2) || within(word, b"end", 1))
}

/// Whether so many added, dropped, changed or swapped letters turn one word into the other.
fn within(typed: &[u8], meant: &[u8], edits: u32) -> bool {
    match (typed, meant) {
        ([], rest) | (rest, []) => rest.len() <= edits as usize,
        ([a, typed @ ..], [b, meant @ ..]) if a.eq_ignore_ascii_case(b) => within(typed, meant, edits),
        _ if edits == 0 => false,
        ([a, b, typed @ ..], [c, d, meant @ ..]) if [a, b] == [d, c] && within(typed, meant, edits - 1) => true,
        _ => [(1, 1), (1, 0), (0, 1)].iter().any(|&(a, b)| within(&typed[a..], &meant[b..], edits - 1)),
    }
}

pub fn is_log_level(word: &[u8]) -> bool {
    among(word, "trace debug info notice warn warning error critical fatal fine verbose")
}
