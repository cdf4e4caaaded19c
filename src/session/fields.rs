//! What each field of the input's lines was taken for, and how to change that.

use super::Session;
use crate::import::records::mapping::Role;
use crate::import::records::marks::{self, Marked, Marks};
use crate::model::diagnostic::Code;
use crate::model::event::Place;
use crate::model::sort::sort_by;
use crate::query::places::Places;
use crate::{Choice, Format};
use serde::{Deserialize, Serialize};

/// A line, or a part of a long one that starts at `column`. A session keeps no text, so the front end brings it.
#[derive(Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Line {
    pub text: String,
    pub line: u32,
    pub column: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LineFields {
    pub fields: Vec<Field>,
    pub is_passed_over: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Field {
    /// In UTF-16 units, as a JavaScript string counts.
    pub from: usize,
    pub to: usize,
    pub role: Option<Role>,
    /// Whether a question is about it.
    pub is_asked: bool,
}

/// A role in the user's words, and the pattern that gives it to a field.
#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct RoleChoice {
    pub label: &'static str,
    pub pattern: String,
    pub is_current: bool,
}

impl Session {
    /// `lines` are in order. An input with no fields gives nothing for them.
    pub fn fields(&self, lines: &[Line]) -> Vec<LineFields> {
        let (Some(pattern), Some(first), Some(last)) = (self.pattern(), lines.first(), lines.last()) else {
            return Vec::new();
        };
        let (read, is_ok) = (self.lines_with_events(first.line, last.line), self.analysis.is_ok());
        let asked = self.analysis.diagnostics.iter().find(|one| !one.choices.is_empty() && !one.baseline);
        let of_line = |Line { text, line, column }: &Line| {
            let is_passed_over =
                is_ok && read.binary_search(line).is_err() && !marks::is_part_of_a_record(pattern, text);
            let marked = if *column == 1 { Marks::of(pattern, text).fields } else { Vec::new() };
            let choices = asked.filter(|_| !is_passed_over).map_or(&[][..], |asked| &asked.choices);
            let (are_asked, units) = (are_asked(&marked, choices, text), |at| text[..at].encode_utf16().count());
            let field = |(Marked { span, role, .. }, is_asked)| Field {
                from: units(span.start),
                to: units(span.end),
                role: role.filter(|_| !is_passed_over),
                is_asked,
            };
            LineFields { fields: marked.into_iter().zip(are_asked).map(field).collect(), is_passed_over }
        };
        lines.iter().map(of_line).collect()
    }

    /// What one of a line's [`Self::fields`] can be taken for.
    pub fn roles(&self, Line { text, line, .. }: &Line, field: usize) -> Vec<RoleChoice> {
        let marks = Marks::of(self.pattern().unwrap_or_default(), text);
        let choice = |&(wanted, label)| {
            let pattern = marks.pattern_with(field, wanted)?;
            Some(RoleChoice { label, pattern, is_current: Some(wanted) == marks.choice_of(field) })
        };
        // A line that was passed over needs an event word before all else.
        let is_read = !self.analysis.is_ok()
            || self.analysis.format == Format::Table
            || self.lines_with_events(*line, *line).contains(line);
        let choices = marks.choices().iter().filter(|(wanted, _)| is_read || matches!(wanted, marks::Choice::Word(_)));
        choices.filter_map(choice).collect()
    }

    /// What the user has yet to point out, in a sentence.
    pub(super) fn missing(&self) -> Option<String> {
        let missing = marks::missing(self.pattern().filter(|_| !self.analysis.is_ok())?);
        let (last, others) = missing.split_last()?;
        Some(format!("Still missing: {}{}{last}.", others.join(", "), if others.is_empty() { "" } else { " and " }))
    }

    /// `None` where the input has no fields to give roles to. Empty where none has a role yet.
    pub(super) fn pattern(&self) -> Option<&str> {
        let is_unknown = self.analysis.diagnostics.first().is_some_and(|one| one.code == Code::UnknownFormat.name());
        let has_fields = match self.analysis.format {
            Format::AppLog | Format::Table => true,
            format => format == Format::Log && is_unknown,
        };
        has_fields.then(|| self.stated_pattern.as_deref().or(self.analysis.pattern.as_deref()).unwrap_or_default())
    }

    /// In order.
    fn lines_with_events(&self, first: u32, last: u32) -> Vec<u32> {
        let (trace, lines) =
            (&self.analysis.trace, [first, last.saturating_add(1)].map(|line| Place { line, column: 1 }));
        let marks = self.places.get_or_init(|| Places::of(trace)).marks(trace, lines[0]..lines[1]);
        let mut lines = Vec::from_iter(marks.iter().map(|mark| mark.line));
        sort_by(&mut lines, Ord::cmp);
        lines
    }
}

/// For each field, whether the choices differ in it.
fn are_asked(fields: &[Marked], choices: &[Choice], line: &str) -> Vec<bool> {
    let patterns = choices.iter().filter_map(|choice| choice.pattern.as_deref());
    let readings: Vec<_> = patterns.map(|pattern| Marks::of(pattern, line).fields).collect();
    let differs = |field: &Marked| {
        let role_in = |others: &[Marked]| others.iter().find(|other| other.span.contains(&field.span.start))?.role;
        readings.iter().any(|others| role_in(others) != field.role)
    };
    // Choices that give the same roles differ in what an end means, or in the order of a date.
    let doubtful: &[Role] = match choices {
        [] => &[],
        _ if readings.is_empty() => &[Role::End],
        _ if fields.iter().any(differs) => &[],
        _ => &[Role::Time, Role::Start, Role::End, Role::Date, Role::StartDate, Role::EndDate],
    };
    fields.iter().map(|field| differs(field) || field.role.is_some_and(|role| doubtful.contains(&role))).collect()
}
