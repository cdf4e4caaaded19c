//! The words for a start and an end, and their likely typos.

use crate::event::Kind;
use crate::text::among;

/// The words that are always events. The others are also everyday English, and may be turned down as such.
pub const SURE: &str = "start begin enter entering call b > end stop exit exiting leave return e <";
const STARTS: &str = "start begin enter entering call b > started starting entered entry calling → -> --> >> >>> =>";
const ENDS: &str = "end stop exit exiting leave return e < ended ending finish finished exited leaving returned \
                    returning stopped stopping completed done ← <- <-- << <<< <=";
/// The length of the longest of them.
pub const LONGEST: usize = 9;

pub fn kind(word: &[u8]) -> Option<Kind> {
    match word.len() {
        ..=LONGEST if among(word, STARTS) => Some(Kind::Start),
        ..=LONGEST if among(word, ENDS) => Some(Kind::End),
        _ => None,
    }
}

/// Whether someone who typed this probably meant an event word.
pub fn is_near_keyword(word: &[u8]) -> bool {
    const TYPOS: [(&str, u32); 6] = [("start", 2), ("end", 1), ("begin", 1), ("enter", 1), ("exit", 1), ("return", 1)];
    (2..=LONGEST).contains(&word.len())
        && (kind(word).is_some() || TYPOS.iter().any(|&(meant, edits)| within(word, meant.as_bytes(), edits)))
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
