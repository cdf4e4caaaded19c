//! Shows what a pattern takes each field of a line for, and changes that. So nobody has to write a pattern.

use super::fields::role::{Marked, Role};
use super::formats::{LineMarks, RowMarks};
use super::text::tidy::Tidy;

/// A longer line is no event, and is shown plain.
const LONGEST: usize = 4000;

/// The fields of a line from left to right, in bytes of `line`. `name` is that of its function, if it is an event.
pub fn fields(pattern: &str, line: &str, name: Option<&str>) -> Vec<Marked> {
    if line.len() > LONGEST {
        return Vec::new();
    }
    let tidy = Tidy::of(line.as_bytes(), false);
    let marks = RowMarks::of(pattern, &tidy.text)
        .map_or_else(|| LineMarks::of(pattern, &tidy.text, name.map(str::as_bytes)).marks(), |row| row.marks());
    // A broken colour code can end within a character.
    let origin = |at: usize| line.floor_char_boundary(tidy.origins[at] as usize);
    marks.into_iter().map(|Marked { span, role }| Marked { span: origin(span.start)..origin(span.end), role }).collect()
}

/// The roles that a field can be given under this pattern, each with the user's words for it.
pub fn roles(pattern: &str) -> &'static [(Option<Role>, &'static str)] {
    match RowMarks::of(pattern, b"") {
        Some(_) => &[
            (Some(Role::Name), "Name"),
            (Some(Role::Thread), "Thread"),
            (Some(Role::Time), "Time"),
            (Some(Role::Event), "Event"),
            (Some(Role::Message), "Event and name"),
            (Some(Role::Start), "Start time"),
            (Some(Role::End), "End time"),
            (Some(Role::Duration), "Duration"),
            (Some(Role::Date), "Date"),
            (Some(Role::Id), "Span id"),
            (Some(Role::Parent), "Parent id"),
            (None, "None of these"),
        ],
        None => &[
            (Some(Role::Time), "Time"),
            (Some(Role::Thread), "Thread"),
            (Some(Role::Start), "Start word"),
            (Some(Role::End), "End word"),
            (Some(Role::Name), "Name"),
            (None, "None of these"),
        ],
    }
}

/// Which of the [`roles`] one of the line's [`fields`] has now.
pub fn role_of(pattern: &str, line: &str, name: Option<&str>, field: usize) -> Option<Role> {
    let tidy = Tidy::of(line.as_bytes(), false);
    match RowMarks::of(pattern, &tidy.text) {
        Some(row) => row.marks().get(field)?.role,
        None => LineMarks::of(pattern, &tidy.text, name.map(str::as_bytes)).role_of(field),
    }
}

/// What the pattern still lacks, in the user's words.
pub fn missing(pattern: &str) -> Vec<&'static str> {
    let needs = RowMarks::of(pattern, b"").map_or_else(|| LineMarks::needs(pattern), |row| row.needs());
    needs.into_iter().filter_map(|(words, is_met)| (!is_met).then_some(words)).collect()
}

/// Whether the line goes on with a JSON row that began above it, so that it is read though no event is placed on it.
pub fn is_part_of_a_row(pattern: &str, line: &str) -> bool {
    line.trim_start().starts_with(['"', '}']) && RowMarks::of(pattern, b"").is_some_and(|row| row.is_keyed())
}

/// The pattern under which one of the line's [`fields`] has another role, or none. `None` if it cannot have that.
pub fn pattern_with(pattern: &str, line: &str, name: Option<&str>, field: usize, role: Option<Role>) -> Option<String> {
    let tidy = Tidy::of(line.as_bytes(), false);
    match RowMarks::of(pattern, &tidy.text) {
        Some(row) => row.pattern_with(field, role),
        None => LineMarks::of(pattern, &tidy.text, name.map(str::as_bytes)).pattern_with(field, role),
    }
}
