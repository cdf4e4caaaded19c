//! JSON objects as the rows of a table. The first that makes sense gives the columns.

use super::scanner::{Scanner, Stop};
use crate::event::Place;
use crate::input::table::cells::{Cell, trimmed};
use crate::input::table::{Layout, Rows};
use crate::input::words;
use crate::recording::{Format, Recording};
use crate::text::among;

#[derive(Default)]
pub struct JsonRows {
    /// The columns that a pattern states, in the order of the first object's keys.
    pub stated: Option<Layout>,
    table: Option<(Vec<Cell<'static>>, Rows)>,
}

impl JsonRows {
    pub fn row(&mut self, scanner: &mut Scanner, recording: &mut Recording) -> Result<(), Stop> {
        let place = scanner.place();
        let (mut keys, mut values): (Vec<Cell>, Vec<Cell>) = Default::default();
        scanner.members(|key, value| {
            let value = trimmed(value.text());
            // A structured logger's "enter main" is an event and a name.
            let space = value.iter().position(|&byte| byte == b' ');
            match space.filter(|&space| among(key, "msg message") && words::kind(&value[..space]).is_some()) {
                Some(space) => {
                    keys.extend([b"event"[..].into(), b"function"[..].into()]);
                    values.extend([value[..space].to_vec().into(), value[space + 1..].to_vec().into()]);
                }
                None => {
                    keys.push(key.to_vec().into());
                    values.push(value);
                }
            }
        })?;
        if self.table.is_none() {
            self.table = self.begin(&keys, &values, place, recording).map(|rows| (keys.clone(), rows));
        }
        match &mut self.table {
            _ if keys.is_empty() => {}
            Some((columns, rows)) => {
                let cell = |column: usize| {
                    let at = rows
                        .layout
                        .is_used(column)
                        .then(|| keys.iter().position(|key| key.eq_ignore_ascii_case(&columns[column])));
                    at.flatten().map(|at| values[at].clone())
                };
                let row: Vec<_> = (0..columns.len()).map(cell).collect();
                // An object with a time and little else is some other kind of line.
                if row.iter().flatten().count() < 2 {
                    recording.skip("other object", place);
                } else {
                    rows.read(&row.into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>(), place, recording);
                }
            }
            None => recording.skip("other object", place),
        }
        Ok(())
    }

    fn begin(&self, keys: &[Cell], values: &[Cell], place: Place, recording: &mut Recording) -> Option<Rows> {
        let mut layout = self.stated.clone().or_else(|| Layout::from_header(keys, &[values.to_vec()]))?;
        layout.take_units(keys);
        layout.width = keys.len();
        let rows = Rows::new(layout);
        recording.format = Format::Table;
        rows.announce(place, recording);
        Some(rows)
    }

    pub fn has_begun(&self) -> bool {
        self.table.is_some()
    }
}
