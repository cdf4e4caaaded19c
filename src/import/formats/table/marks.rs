//! The cells of one line, with the roles that a pattern gives them.

use super::cells::Syntax;
use super::keys::{Keys, Object};
use super::layout::Layout;
use crate::import::fields::role::{Marked, Role};
use crate::import::json::Scanner;
use crate::import::text::cursor::Cursor;
use crate::model::event::Place;
use std::ops::Range;

pub struct RowMarks {
    layout: Layout,
    /// Each cell's column, and where it is.
    cells: Vec<(usize, Range<usize>)>,
}

impl RowMarks {
    /// `None` if the pattern is no table's.
    pub fn of(pattern: &str, line: &[u8]) -> Option<Self> {
        let mut layout = Layout::stated(pattern).filter(|layout| layout.width > 1 || layout.is_keyed)?;
        let cells = if layout.is_keyed { members(&mut layout, line).unwrap_or_default() } else { cells(&layout, line) };
        Some(Self { layout, cells })
    }

    pub fn marks(&self) -> Vec<Marked> {
        self.cells
            .iter()
            .map(|(column, span)| Marked { span: span.clone(), role: self.layout.role_of(*column) })
            .collect()
    }

    pub fn is_keyed(&self) -> bool {
        self.layout.is_keyed
    }

    /// What a whole pattern has, and whether this one has it.
    pub fn needs(&self) -> Vec<(&'static str, bool)> {
        let has = |roles: &[Role]| roles.iter().filter(|&&role| self.layout.has(role)).count();
        let name = ("the name", has(&[Role::Name, Role::Message]) > 0);
        if has(&[Role::Time, Role::Event, Role::Message]) > 0 {
            return vec![
                ("the time", has(&[Role::Time]) > 0),
                ("the event", has(&[Role::Event, Role::Message]) > 0),
                name,
            ];
        }
        let lengths = has(&[Role::End, Role::Duration]);
        vec![
            name,
            ("the start time", has(&[Role::Start]) > 0 || lengths > 1),
            ("the end time or the duration", lengths > 0),
        ]
    }

    pub fn pattern_with(&self, field: usize, role: Option<Role>) -> Option<String> {
        let (column, mut layout) = (self.cells.get(field)?.0, self.layout.clone());
        layout.width = layout.width.max(column + 1);
        // A row is an event or a call, and a call has two of its three figures.
        let rivals: &[Role] = match role {
            Some(Role::Time) => &[Role::Start, Role::End, Role::Duration],
            Some(Role::Event) => &[Role::Start, Role::End, Role::Duration, Role::Message],
            Some(Role::Message) => &[Role::Start, Role::End, Role::Duration, Role::Event, Role::Name],
            Some(Role::Start) => &[Role::Time, Role::Event, Role::Message],
            Some(Role::End | Role::Duration) if layout.has(Role::Time) => &[Role::Time, Role::Event, Role::Message],
            Some(Role::End) if layout.has(Role::Start) => &[Role::Duration],
            Some(Role::Duration) if layout.has(Role::Start) => &[Role::End],
            _ => &[],
        };
        rivals.iter().for_each(|&rival| layout.set(rival, None));
        Some(layout.with(column, role).pattern())
    }
}

/// By the syntax under which the line comes nearest to the table's width.
fn cells(layout: &Layout, line: &[u8]) -> Vec<(usize, Range<usize>)> {
    let by = |syntax: Syntax| {
        let mut spans = Vec::new();
        syntax.spans(line, true, |span, _| spans.push(span.start..span.start + line[span].trim_ascii_end().len()));
        spans
    };
    let best = Syntax::ALL.map(by).into_iter().min_by_key(|spans| spans.len().abs_diff(layout.width));
    best.into_iter().flatten().enumerate().filter(|(_, span)| !span.is_empty()).collect()
}

fn members(layout: &mut Layout, line: &[u8]) -> Option<Vec<(usize, Range<usize>)>> {
    let (mut keys, mut cells) = (Keys::default(), Vec::new());
    let mut scanner = Scanner::new(Cursor::new(line, Place::START, true));
    scanner.cursor.skip(line.iter().position(|&byte| byte == b'{')?);
    _ = keys.read(&mut scanner, &mut Object::default(), &mut |column, before, after| {
        cells.push((column, before.cursor.offset()..after.cursor.offset()))
    });
    let columns: Vec<usize> = layout.titles.iter().map(|title| keys.titled(title)).collect::<Option<_>>()?;
    *layout = layout.moved(|column| columns[column]);
    (layout.titles, layout.width) = (keys.titles(), keys.all.len());
    Some(cells)
}
