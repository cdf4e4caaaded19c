//! JSON objects as the rows of a table. The first that makes sense gives the columns.

use super::scanner::{Scanner, Stop};
use crate::event::Place;
use crate::input::table::cells::{Cell, trimmed};
use crate::input::table::{Layout, Role, Rows, infer};
use crate::input::words;
use crate::recording::{Format, Recording};
use crate::text::among;

/// Later members of an object are not looked at, so that one wide object cannot slow down every row after it.
const MOST_COLUMNS: usize = 256;

#[derive(Default)]
pub struct JsonRows {
    /// The columns that a pattern states, in the order of the first object's keys.
    pub stated: Option<Layout>,
    table: Option<(Vec<Cell<'static>>, Rows)>,
}

impl JsonRows {
    pub fn row(&mut self, scanner: &mut Scanner, recording: &mut Recording) -> Result<(), Stop> {
        let place = scanner.place();
        let (keys, values) = members(scanner)?;
        if keys.is_empty() {
            return Ok(());
        }
        if self.table.is_none() {
            self.table = self.begin(&keys, &values, place, recording).map(|rows| (keys.clone(), rows));
        }
        let Some((columns, rows)) = &mut self.table else {
            recording.skip("other object", place);
            return Ok(());
        };
        if keys.iter().zip(&values).any(|(key, value)| among(key, "children") && value.contains(&b'{')) {
            recording.skip("nested \"children\" list", place);
        }
        // The main thread's rows may leave their thread out.
        if !rows.layout.has(Role::Thread)
            && self.stated.is_none()
            && let Some(key) = keys.iter().find(|key| among(key, "thread tid thread_id threadid"))
        {
            rows.layout.set(Role::Thread, Some(columns.len()));
            columns.push(key.clone());
            rows.layout.width = columns.len();
            rows.announce(place, recording);
        }
        let (mut row, mut found) = (vec![Cell::default(); columns.len()], 0);
        for column in (0..columns.len()).filter(|&column| rows.layout.is_used(column)) {
            if let Some(at) = keys.iter().position(|key| key.eq_ignore_ascii_case(&columns[column])) {
                row[column] = values[at].clone();
                found += 1;
            }
        }
        // An object with a time and little else is some other kind of line.
        if found < 2 {
            recording.skip("other object", place)
        } else {
            rows.read(&row, place, recording)
        }
        Ok(())
    }

    fn begin(&self, keys: &[Cell], values: &[Cell], place: Place, recording: &mut Recording) -> Option<Rows> {
        let mut layout = self.stated.clone().or_else(|| infer::from_header(keys, &[values.to_vec()]))?;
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

/// An object's keys and its values.
fn members<'a>(scanner: &mut Scanner<'a>) -> Result<(Vec<Cell<'static>>, Vec<Cell<'a>>), Stop> {
    let (mut keys, mut values): (Vec<Cell>, Vec<Cell>) = Default::default();
    scanner.members(|key, value| {
        let value = trimmed(value.text());
        // A structured logger's "enter main" is an event and a name.
        let space = value.iter().position(|&byte| byte == b' ');
        match space.filter(|&space| among(key, "msg message") && words::kind(&value[..space]).is_some()) {
            _ if keys.len() >= MOST_COLUMNS => {}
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
    Ok((keys, values))
}
