//! An event as the text has it, and how to add or remove one without breaking what wraps it.

use crate::import::formats::{EventMarks, event_marks};
use crate::model::event::Place;
use std::ops::Range;

/// The bytes of the line that a place is on, without its line end, and the place's offset in that line.
pub fn line_at(text: &str, place: Place) -> Option<(Range<usize>, usize)> {
    let mut start = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
    for _ in 1..place.line {
        start += text[start..].find('\n')? + 1;
    }
    let line = text[start..].split('\n').next()?;
    Some((start..start + line.len(), line.char_indices().nth(place.column as usize - 1)?.0))
}

/// A line with its line end, or the last one with the line end before it.
pub fn whole_line(text: &str, line: Range<usize>) -> Range<usize> {
    let start = text[..line.start].strip_suffix('\n').map_or(line.start, str::len);
    if line.end < text.len() { line.start..line.end + 1 } else { start..line.end }
}

/// What sets an event apart from the next.
enum Wrapper {
    /// It shares its line, and this lies between it and its neighbour.
    Glue(Range<usize>),
    /// It is its line's only item of a list with commas.
    List,
    /// Whatever else is on its line belongs to it.
    Line,
}

pub struct Written<'a> {
    text: &'a str,
    line: Range<usize>,
    /// In bytes of the whole text.
    pub marks: EventMarks,
    wrapper: Wrapper,
}

impl<'a> Written<'a> {
    pub fn at(text: &'a str, place: Place) -> Option<Self> {
        let (line, offset) = line_at(text, place)?;
        let mut events = event_marks(text[line.clone()].as_bytes());
        let at = events.iter().position(|event| event.text.end > offset)?;
        for EventMarks { text, item, name, word, time } in &mut events {
            for part in [text, item, name, word, time] {
                *part = line.start + part.start..line.start + part.end;
            }
        }
        // The reader may have taken more words into the name: `step 1`.
        let mut marks = events[at].clone();
        for part in [&mut marks.text, &mut marks.item, &mut marks.name] {
            part.start = part.start.min(line.start + offset);
        }
        let (before, after) = (text[..marks.item.start].trim_end(), text[marks.item.end..line.end].trim_start());
        let wrapper = match (events[..at].last(), events.get(at + 1)) {
            (_, Some(next)) => Wrapper::Glue(marks.text.end..next.text.start),
            (Some(last), _) => Wrapper::Glue(last.text.end.min(marks.text.start)..marks.text.start),
            _ if before.ends_with([',', '[', '{']) || after.starts_with([',', ']', '}']) => Wrapper::List,
            _ => Wrapper::Line,
        };
        Some(Self { text, line, marks, wrapper })
    }

    pub fn get(&self, part: &Range<usize>) -> &'a str {
        self.text.get(part.clone()).unwrap_or_default()
    }

    /// `start` or `end` in this event's case.
    pub fn cased(&self, word: &str) -> String {
        let capitals = self.get(&self.marks.word).bytes().take(2).take_while(u8::is_ascii_uppercase).count();
        let (upper, lower) = word.split_at([0, 1, word.len()][capitals]);
        upper.to_ascii_uppercase() + lower
    }

    /// An end that is spelt as this event is.
    pub fn end(&self, name: &str, time: &str) -> String {
        let EventMarks { name: own_name, word, time: own_time, .. } = &self.marks;
        let (left, right) = (self.get(&(own_name.end..word.start)), self.get(&(word.end..own_time.start)));
        [name, left, &self.cased("end"), right, time].concat()
    }

    /// Where to insert what, for other events to stand before or after this one.
    pub fn insertion(&self, events: &[String], is_after: bool) -> (usize, String) {
        let EventMarks { text, item, .. } = &self.marks;
        let (prefix, suffix) = (self.get(&(self.line.start..text.start)), self.get(&(text.end..self.line.end)));
        let (opening, closing) = (self.get(&(item.start..text.start)), self.get(&(text.end..item.end)));
        let glue = match &self.wrapper {
            Wrapper::Glue(glue) => self.get(glue).into(),
            Wrapper::List if prefix.contains('[') && suffix.contains(']') => [closing, ",", opening].concat(),
            Wrapper::List => [closing, ",\n", &prefix[..prefix.len() - prefix.trim_start().len()], opening].concat(),
            Wrapper::Line => {
                // A comment is about its own line.
                let suffix = if suffix.trim_start().starts_with(['#', '/']) { "" } else { suffix };
                let lines = [prefix, &events.join(&[suffix, "\n", prefix].concat()), suffix].concat();
                return if is_after { (self.line.end, format!("\n{lines}")) } else { (self.line.start, lines + "\n") };
            }
        };
        let events = events.join(&glue);
        if is_after { (text.end, glue + &events) } else { (text.start, events + &glue) }
    }

    /// What to remove with the event, for no quote, comma or blank line to stay behind.
    pub fn removal(&self) -> Range<usize> {
        let EventMarks { text, item, .. } = &self.marks;
        match &self.wrapper {
            Wrapper::Glue(glue) => glue.start.min(text.start)..glue.end.max(text.end),
            Wrapper::Line => whole_line(self.text, self.line.clone()),
            Wrapper::List => match self.text[item.end..].trim_start().strip_prefix(',') {
                Some(rest) if rest.trim_start().starts_with([']', '}', ')']) || rest.trim_start().is_empty() => {
                    self.text[..item.start].trim_end().len()..self.text.len() - rest.len()
                }
                Some(rest) => item.start..self.text.len() - rest.trim_start().len(),
                None => self.text[..item.start].trim_end().strip_suffix(',').map_or(item.start, str::len)..item.end,
            },
        }
    }
}
