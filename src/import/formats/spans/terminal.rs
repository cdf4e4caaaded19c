//! The lines of several programs in one terminal, each behind its own prefix, as Docker Compose shows them.

use crate::import::json::Value;
use std::borrow::Cow;

/// More programs than this are not told apart.
const MOST: usize = 16;

/// What each program is in the middle of printing, with the text that stood before its first line.
#[derive(Default)]
pub struct Printing<T> {
    pub open: Vec<(Vec<u8>, T)>,
}

impl<T> Printing<T> {
    /// The index of the one that a line belongs to, and the line without its prefix.
    pub fn owner<'a>(&self, line: &'a [u8]) -> Option<(usize, &'a [u8])> {
        let at = self.open.iter().rposition(|(prefix, _)| begins_like(line, prefix))?;
        Some((at, &line[self.open[at].0.len()..]))
    }

    /// Returns the oldest, if that has to make room.
    pub fn begin(&mut self, prefix: &[u8], new: T) -> Option<T> {
        self.open.push((prefix.into(), new));
        (self.open.len() > MOST).then(|| self.open.remove(0).1)
    }
}

/// A time in a prefix has other digits in each line. A lone digit is the number of a container.
fn begins_like(line: &[u8], prefix: &[u8]) -> bool {
    let is_digit = |at: usize| prefix.get(at).is_some_and(u8::is_ascii_digit);
    let may_differ = |at: usize| is_digit(at) && (is_digit(at.wrapping_sub(1)) || is_digit(at + 1));
    let is_alike = |at: usize| line[at] == prefix[at] || may_differ(at) && line[at].is_ascii_digit();
    prefix.len() <= line.len() && (0..prefix.len()).all(is_alike)
}

/// Docker's own files have each line inside JSON.
pub fn unwrapped(line: &[u8]) -> Cow<'_, [u8]> {
    if line.starts_with(b"{\"log\":\"") { Value::of(line).get("log").text() } else { line.into() }
}
