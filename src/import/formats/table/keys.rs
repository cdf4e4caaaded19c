//! Makes a row of a JSON object. A nested member is a column too, with a title such as `span.name`.

use super::cells::{Cell, trimmed};
use crate::import::interner::same;
use crate::import::json::{Scanner, Stop};

/// Later keys are not looked at, so that one wide object cannot slow down every row after it.
const MOST_COLUMNS: usize = 256;
const DEEPEST: usize = 3;

#[derive(Clone)]
pub struct Key {
    name: Vec<u8>,
    parent: Option<usize>,
    /// With those of its parents before it.
    pub title: Vec<u8>,
    /// Whether its cell is wanted, or that of a key inside it.
    pub is_wanted: bool,
}

/// The keys so far, each a column.
#[derive(Clone, Default)]
pub struct Keys {
    pub all: Vec<Key>,
}

/// An object's cells, and a scanner at each list of objects in it.
#[derive(Default)]
pub struct Object<'a> {
    pub cells: Vec<Cell<'a>>,
    pub lists: Vec<(usize, Scanner<'a>)>,
}

impl Keys {
    /// Reads the object that starts here. `visit` hears where each value is written.
    #[inline]
    pub fn read<'a>(
        &mut self,
        scanner: &mut Scanner<'a>,
        object: &mut Object<'a>,
        visit: &mut impl FnMut(usize, &Scanner, &Scanner),
    ) -> Result<(), Stop> {
        object.cells.resize(self.all.len(), Cell::default());
        self.members(scanner, None, 1, object, visit)
    }

    fn members<'a>(
        &mut self,
        scanner: &mut Scanner<'a>,
        parent: Option<usize>,
        depth: usize,
        object: &mut Object<'a>,
        visit: &mut impl FnMut(usize, &Scanner, &Scanner),
    ) -> Result<(), Stop> {
        let mut likely = parent.map_or(0, |parent| parent + 1);
        scanner.object(|member| {
            let (name, first) = (member.key()?.text(), member.peek()?);
            let is_likely = self.all.get(likely).is_some_and(|key| key.parent == parent && same(&key.name, &name));
            let Some(column) = is_likely.then_some(likely).or_else(|| self.column(&name, parent)) else {
                return member.value().map(drop);
            };
            likely = column + 1;
            if first == b'{' && depth < DEEPEST && self.all[column].is_wanted {
                return self.members(member, Some(column), depth + 1, object, visit);
            }
            let before = *member;
            if first == b'[' && member.cursor.rest()[1..].trim_ascii_start().starts_with(b"{") {
                object.lists.push((column, before));
            }
            let value = member.value()?;
            if self.all[column].is_wanted {
                object.cells.resize(self.all.len(), Cell::default());
                object.cells[column] = trimmed(value.text());
                visit(column, &before, member);
            }
            Ok(())
        })
    }

    #[inline(never)]
    fn column(&mut self, name: &[u8], parent: Option<usize>) -> Option<usize> {
        let known = self.all.iter().position(|key| key.parent == parent && key.name.eq_ignore_ascii_case(name));
        known.or_else(|| {
            let title = parent.map_or(name.into(), |parent| [&self.all[parent].title, &b"."[..], name].concat());
            (self.all.len() < MOST_COLUMNS)
                .then(|| self.all.push(Key { name: name.into(), parent, title, is_wanted: true }))?;
            Some(self.all.len() - 1)
        })
    }

    /// The column with this title. One that no object has had yet is made.
    pub fn titled(&mut self, title: &[u8]) -> Option<usize> {
        let known = self.all.iter().position(|key| key.title.eq_ignore_ascii_case(title));
        known.or_else(|| {
            title.split(|&byte| byte == b'.').try_fold(None, |parent, name| self.column(name, parent).map(Some))?
        })
    }

    pub fn titles(&self) -> Vec<Vec<u8>> {
        self.all.iter().map(|key| key.title.clone()).collect()
    }

    pub fn outermost(&self) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(|&column| self.all[column].parent.is_none())
    }

    /// Leaves the cells of all other columns empty from now on, which saves time.
    pub fn want_only(&mut self, is_wanted: impl Fn(usize) -> bool) {
        (0..self.all.len()).for_each(|column| self.all[column].is_wanted = is_wanted(column));
        for column in (0..self.all.len()).rev() {
            if let Some(parent) = self.all[column].parent {
                self.all[parent].is_wanted |= self.all[column].is_wanted;
            }
        }
    }
}
