//! The one place where lines and columns are counted.

use crate::model::bytes::after;
use crate::model::event::Place;

/// A position in some of the text that a [`Decoder`](super::decode::Decoder) has made. It only moves forwards.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    line: u32,
    /// The offset at which column 1 would be, if every character on this line were one byte.
    margin: i64,
    /// Whether the input ends where this text does.
    pub is_last: bool,
}

impl<'a> Cursor<'a> {
    /// `place` is that of the text's first character.
    pub fn new(text: &'a [u8], place: Place, is_last: bool) -> Self {
        Self { text, at: 0, line: place.line, margin: 1 - i64::from(place.column), is_last }
    }

    #[inline(always)]
    pub fn place(&self) -> Place {
        Place { line: self.line, column: (self.at as i64 - self.margin + 1).min(u32::MAX.into()) as u32 }
    }

    /// How many bytes are behind it.
    #[inline(always)]
    pub fn offset(&self) -> usize {
        self.at
    }

    #[inline(always)]
    pub fn rest(&self) -> &'a [u8] {
        after(self.text, self.at)
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    /// The text from an earlier offset up to here.
    #[inline(always)]
    pub fn since(&self, offset: usize) -> &'a [u8] {
        &self.text[offset..self.at]
    }

    /// Moves over any bytes.
    pub fn skip(&mut self, length: usize) {
        let mut passed = &self.rest()[..length];
        if let Some(last) = memchr::memrchr(b'\n', passed) {
            self.line = self.line.saturating_add(memchr::memchr_iter(b'\n', passed).count() as u32);
            (self.margin, passed) = ((self.at + last + 1) as i64, &passed[last + 1..]);
        }
        self.margin += passed.iter().filter(|&&byte| byte & 0xC0 == 0x80).count() as i64;
        self.at += length;
    }

    /// [`Self::skip`], for bytes that are known to be ASCII and to hold no line end.
    #[inline(always)]
    pub fn skip_ascii(&mut self, length: usize) {
        self.at += length;
    }

    /// [`Self::skip`], for bytes whose one line end is known to be their last.
    #[inline(always)]
    pub fn skip_to_next_line(&mut self, length: usize) {
        self.at += length;
        (self.line, self.margin) = (self.line.saturating_add(1), self.at as i64);
    }

    /// Takes the rest of the line, unless it may not be whole yet. Returns where that began.
    #[inline]
    pub fn line(&mut self) -> Option<(Place, &'a [u8])> {
        let (place, rest) = (self.place(), self.rest());
        match memchr::memchr(b'\n', rest) {
            Some(end) => self.skip_to_next_line(end + 1),
            None if self.is_last && !rest.is_empty() => self.skip(rest.len()),
            None => return None,
        }
        let line = &rest[..rest.len() - self.rest().len()];
        Some((place, line.strip_suffix(b"\n").unwrap_or(line)))
    }
}
