//! A line, a row or an object, cut into fields. It knows nothing of their roles.

use crate::import::interner::same;
use crate::import::text::timestamp::Timestamp;
use crate::import::text::words::Sense;
use std::ops::Range;

/// Later fields are not looked at, so that one wide record cannot fill the memory.
const MOST_FIELDS: usize = 1 << 10;

/// How a field is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shape {
    /// One of a row's columns, or what a pattern's placeholder took.
    #[default]
    Cell,
    /// `key=value`, or a member of an object.
    Keyed,
    Clock,
    /// `[main]`, `(41)`
    Bracket,
    /// With or without a unit.
    Number,
    /// `DEBUG`. In lower case it could as well be a name, and is a word.
    Level,
    /// `shop:`
    Label,
    Quoted,
    Word,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// Without its key, its brackets and its quotes.
    pub span: Range<usize>,
    pub key: Range<usize>,
    /// The field that it was cut out of.
    pub parent: Option<u16>,
    pub shape: Shape,
    pub sense: Sense,
    /// Whether it is a number with a unit of time.
    pub is_duration: bool,
    /// Whether just one space lies between it and the field before, as in a sentence.
    pub is_joined: bool,
}

/// How a field is found in any record.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Selector {
    Column(usize),
    /// `msg`, or `span.name` for one inside another.
    Key(Vec<u8>),
    /// After so many others of its shape.
    FromLeft(Shape, usize),
    FromRight(Shape, usize),
}

/// It is reused from line to line, so that reading allocates nothing.
#[derive(Clone, Default)]
pub struct Record {
    /// As written, and then any parts of it that had to be rewritten, such as strings with escapes.
    pub text: Vec<u8>,
    /// For each rewritten part: where it begins, and what it stands for.
    rewritten: Vec<(usize, Range<usize>)>,
    pub fields: Vec<Field>,
    /// Where its last clock time begins, and what that is, so that it need not be read again.
    pub clock: Option<(usize, Timestamp)>,
    /// Whether it opens as an object and is none.
    pub is_broken: bool,
}

impl Record {
    pub fn clear(&mut self) {
        self.text.clear();
        self.rewritten.clear();
        self.fields.clear();
        (self.clock, self.is_broken) = (None, false);
    }

    #[inline]
    pub fn has_room(&self) -> bool {
        self.fields.len() < MOST_FIELDS
    }

    #[inline]
    pub fn push(&mut self, field: Field) {
        if self.has_room() {
            self.fields.push(field);
        }
    }

    #[inline]
    pub fn value(&self, field: usize) -> &[u8] {
        &self.text[self.fields[field].span.clone()]
    }

    #[inline]
    pub fn key(&self, field: usize) -> &[u8] {
        &self.text[self.fields[field].key.clone()]
    }

    /// Whether other fields were cut out of this one.
    pub fn is_cut_up(&self, field: usize) -> bool {
        self.fields.iter().any(|other| other.parent == Some(field as u16))
    }

    /// Puts cells before the other fields.
    pub fn prepend(&mut self, cells: Vec<Range<usize>>) {
        self.fields.iter_mut().flat_map(|field| &mut field.parent).for_each(|parent| *parent += cells.len() as u16);
        self.fields.splice(0..0, cells.into_iter().map(|span| Field { span, ..Field::default() }));
    }

    /// The text as it is written.
    pub fn line(&self) -> &[u8] {
        &self.text[..self.rewritten.first().map_or(self.text.len(), |&(start, _)| start)]
    }

    /// Appends another spelling of a part of the text, and returns where that is.
    pub fn rewrite(&mut self, part: Range<usize>, spelling: &[u8]) -> Range<usize> {
        self.rewritten.push((self.text.len(), part));
        self.text.extend_from_slice(spelling);
        self.text.len() - spelling.len()..self.text.len()
    }

    /// Where a part of the text is written. In a rewritten part that is only near enough.
    pub fn written(&self, span: Range<usize>) -> Range<usize> {
        let Some((start, part)) = self.rewritten.iter().rfind(|(start, _)| *start <= span.start) else { return span };
        let moved = |at: usize| (part.start + at - start).min(part.end);
        self.written(moved(span.start).min(part.end.saturating_sub(1))..moved(span.end))
    }

    /// The field, unless it is missing or empty.
    #[inline]
    pub fn find(&self, selector: &Selector) -> Option<usize> {
        let of_shape = |shape| (0..self.fields.len()).filter(move |&at| self.fields[at].shape == shape);
        let field = match *selector {
            Selector::Column(column) => Some(column).filter(|&column| column < self.fields.len()),
            Selector::Key(ref path) => (0..self.fields.len()).find(|&at| self.has_path(at, path)),
            Selector::FromLeft(shape, others) => of_shape(shape).nth(others),
            Selector::FromRight(shape, others) => of_shape(shape).nth_back(others),
        };
        field.filter(|&field| !self.fields[field].span.is_empty())
    }

    #[inline]
    fn has_path(&self, field: usize, path: &[u8]) -> bool {
        let (Field { key, parent, .. }, text) = (&self.fields[field], &self.text);
        if key.is_empty() || key.len() > path.len() || parent.is_none() && key.len() != path.len() {
            return false;
        }
        let ((outer, own), key) = (path.split_at(path.len() - key.len()), &text[key.clone()]);
        (own[0] | 0x20 == key[0] | 0x20 && (same(own, key) || own.eq_ignore_ascii_case(key)))
            && match parent.filter(|&parent| !self.key(parent.into()).is_empty()) {
                Some(parent) => outer.strip_suffix(b".").is_some_and(|outer| self.has_path(parent.into(), outer)),
                None => outer.is_empty(),
            }
    }

    fn path(&self, field: usize) -> Vec<u8> {
        match self.fields[field].parent.filter(|&parent| !self.key(parent.into()).is_empty()) {
            Some(parent) => [&self.path(parent.into()), &b"."[..], self.key(field)].concat(),
            None => self.key(field).into(),
        }
    }

    /// Each way to find a field.
    pub fn selectors(&self, field: usize) -> Vec<Selector> {
        let shape = self.fields[field].shape;
        let alike = |fields: &[Field]| fields.iter().filter(|other| other.shape == shape).count();
        match shape {
            Shape::Cell => vec![Selector::Column(field)],
            Shape::Keyed => vec![Selector::Key(self.path(field))],
            Shape::Level | Shape::Quoted => vec![Selector::FromLeft(shape, alike(&self.fields[..field]))],
            _ => vec![
                Selector::FromLeft(shape, alike(&self.fields[..field])),
                Selector::FromRight(shape, alike(&self.fields[field + 1..])),
            ],
        }
    }
}
