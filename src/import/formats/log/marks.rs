//! Where a line has its events, for editing them.

use super::find::{self, Found};
use crate::import::text::tidy::Tidy;
use std::ops::Range;

/// The bytes of an event, good or bad. One that is out of shape has no parts to go by.
#[derive(Clone)]
pub struct EventMarks {
    pub text: Range<usize>,
    /// With its quotes, if it has any.
    pub item: Range<usize>,
    pub name: Range<usize>,
    pub word: Range<usize>,
    pub time: Range<usize>,
}

pub fn event_marks(line: &[u8]) -> Vec<EventMarks> {
    let (Tidy { text: tidy, origins }, mut marks, mut from) = (Tidy::of(line, true), Vec::new(), 0);
    let raw = |part: Range<usize>| origins[part.start] as usize..origins[part.end] as usize;
    while let Some(Found { mut text, name, mut time, .. }) = find::next(&tidy, from, &|_| true) {
        // In `1:start: 1:end:5`, what follows is an event of its own, and no time.
        if tidy[..time.start].ends_with(b" ") && super::has_event(&tidy[time.clone()]) {
            text.end = tidy[..time.start].trim_ascii_end().len();
            time = text.end..text.end;
        }
        let opening = tidy[..text.start].last().filter(|&byte| find::is_quote(byte));
        let quotes = usize::from(opening.is_some() && opening == tidy.get(text.end));
        let middle = name.end..time.start.max(name.end);
        let mut letters = middle.filter(|&at| tidy[at].is_ascii_alphabetic());
        let word = letters.next().map_or(name.end..name.end, |first| first..letters.next_back().unwrap_or(first) + 1);
        from = text.end;
        let item = raw(text.start - quotes..text.end + quotes);
        marks.push(EventMarks { item, text: raw(text), name: raw(name), word: raw(word), time: raw(time) });
    }
    marks
}
