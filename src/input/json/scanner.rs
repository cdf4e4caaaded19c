//! Steps through JSON text without building anything. It knows its line and column.
//!
//! A general streaming parser is three times slower here, where most of a trace is text to be stepped over. Commas
//! count as white space, since real traces have `[,` and `,]`.

use crate::event::Place;
use crate::input::tidy::unicode_escape;
use crate::limits;
use crate::text::width;
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// The text ends before the value does.
    More,
    Invalid,
    TooDeep,
}

/// A value as written. A string is without its quotes, and `null` is empty.
#[derive(Clone, Copy, Default)]
pub struct Value<'a> {
    pub raw: &'a [u8],
    is_escaped: bool,
}

impl<'a> Value<'a> {
    #[inline(always)]
    pub fn text(self) -> Cow<'a, [u8]> {
        if self.is_escaped { unescape(self.raw).into() } else { self.raw.into() }
    }

    pub fn string(self) -> String {
        crate::text::decode(&self.text()).into()
    }
}

/// A key of up to five letters. With its quotes and its colon it fits a word, so one comparison finds it.
pub struct Key {
    name: &'static [u8],
    word: u64,
    mask: u64,
}

impl Key {
    pub const fn new(name: &'static str) -> Self {
        let (name, mut bytes, mut at) = (name.as_bytes(), [0; 8], 0);
        while at < name.len() {
            bytes[at + 1] = name[at];
            at += 1;
        }
        (bytes[0], bytes[at + 1], bytes[at + 2]) = (b'"', b'"', b':');
        Self { name, word: u64::from_le_bytes(bytes), mask: u64::MAX >> (8 * (5 - name.len())) }
    }
}

/// The bytes of a number or a bare word: all of ASCII above a comma but brackets and the colon, and an exponent's plus.
const IS_BARE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], b'+');
    while byte < 0x80 {
        table[byte as usize] = !matches!(byte, b',' | b':' | b'[' | b']' | b'{' | b'}');
        byte += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a [u8],
    pub at: usize,
    line: u32,
    /// The offset at which column 1 would be, if every character on this line were one byte.
    margin: i64,
    /// How many arrays and objects it is inside.
    pub depth: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8], place: Place) -> Self {
        Self { text, at: 0, line: place.line, margin: 1 - i64::from(place.column), depth: 0 }
    }

    #[inline(always)]
    pub fn place(&self) -> Place {
        Place { line: self.line, column: (self.at as i64 - self.margin + 1).min(u32::MAX.into()) as u32 }
    }

    /// The next byte that is not white space or a comma.
    #[inline(always)]
    pub fn peek(&mut self) -> Result<u8, Stop> {
        loop {
            match *self.text.get(self.at).ok_or(Stop::More)? {
                byte if byte > b',' || byte == b'"' => return Ok(byte),
                b',' | b' ' | b'\t' => {}
                b'\r' if *self.text.get(self.at + 1).ok_or(Stop::More)? == b'\n' => {}
                b'\n' | b'\r' => (self.line, self.margin) = (self.line.saturating_add(1), self.at as i64 + 1),
                byte => return Ok(byte),
            }
            self.at += 1;
        }
    }

    pub fn skip_line(&mut self, last: bool) -> Result<(), Stop> {
        let rest = &self.text[self.at..];
        self.at +=
            rest.iter().position(|byte| b"\n\r".contains(byte)).or(last.then_some(rest.len())).ok_or(Stop::More)?;
        Ok(())
    }

    /// A member's key and the colon after it.
    #[inline(always)]
    pub fn key(&mut self) -> Result<Value<'a>, Stop> {
        if self.peek()? != b'"' {
            return Err(Stop::Invalid);
        }
        let key = self.string()?;
        if self.peek()? != b':' {
            return Err(Stop::Invalid);
        }
        self.at += 1;
        Ok(key)
    }

    /// Visits the members of the object that starts here.
    pub fn members(&mut self, mut visit: impl FnMut(&[u8], Value<'a>)) -> Result<(), Stop> {
        self.object(|inside| {
            visit(&inside.key()?.text(), inside.value()?);
            Ok(())
        })
    }

    /// The values of some short keys in the object that starts here, and whether it has any member at all.
    #[inline(always)]
    pub fn pick<const N: usize>(&mut self, keys: &[Key; N]) -> Result<([Value<'a>; N], bool), Stop> {
        let (mut values, mut has_members) = ([Value::default(); N], false);
        self.object(|inside| {
            let word = inside.text[inside.at..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word));
            let mut slot = keys.iter().position(|key| word & key.mask == key.word);
            match slot {
                Some(slot) => inside.at += keys[slot].name.len() + 3,
                None => {
                    let name = inside.key()?.text();
                    slot = keys.iter().position(|key| key.name == &*name);
                }
            }
            let value = inside.value()?;
            if let Some(slot) = slot {
                values[slot] = value;
            }
            has_members = true;
            Ok(())
        })?;
        Ok((values, has_members))
    }

    #[inline(always)]
    fn object(&mut self, mut member: impl FnMut(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        if self.peek()? != b'{' {
            return Err(Stop::Invalid);
        }
        // A copy lives in registers.
        let mut inside = Self { at: self.at + 1, depth: self.depth + 1, ..*self };
        let mut result = Ok(());
        while result.is_ok() && inside.peek() != Ok(b'}') {
            result = member(&mut inside);
        }
        *self = Self { at: inside.at + usize::from(result.is_ok()), depth: self.depth, ..inside };
        result
    }

    #[inline(always)]
    pub fn value(&mut self) -> Result<Value<'a>, Stop> {
        let first = self.peek()?;
        let start = self.at;
        match first {
            b'"' => return self.string(),
            b'{' | b'[' => {
                let result;
                (*self, result) = self.skip_nested();
                result?;
            }
            _ => self.bare()?,
        }
        let raw = &self.text[start..self.at];
        Ok(Value { raw: if first == b'n' && raw == b"null" { &[] } else { raw }, is_escaped: false })
    }

    /// A number, or a word such as `true` or `NaN`.
    #[inline(always)]
    fn bare(&mut self) -> Result<(), Stop> {
        let start = self.at;
        while IS_BARE[usize::from(*self.text.get(self.at).ok_or(Stop::More)?)] {
            self.at += 1;
        }
        if self.at == start { Err(Stop::Invalid) } else { Ok(()) }
    }

    #[inline(always)]
    fn string(&mut self) -> Result<Value<'a>, Stop> {
        const ONES: u64 = u64::MAX / 255;
        let start = self.at + 1;
        let mut at = start;
        // Eight bytes at a time, up to the first quote, backslash or byte of a wide character.
        while let Some(&word) = self.text[at..].first_chunk() {
            let word = u64::from_le_bytes(word);
            let equals = |byte: u8| (word ^ (ONES * u64::from(byte))).wrapping_sub(ONES);
            let stops = (equals(b'"') | equals(b'\\') | word) & (ONES * 0x80);
            if stops != 0 {
                at += stops.trailing_zeros() as usize / 8;
                if self.text[at] != b'"' {
                    break;
                }
                self.at = at + 1;
                return Ok(Value { raw: &self.text[start..at], is_escaped: false });
            }
            at += 8;
        }
        let value = unusual_string(&self.text[start..]).ok_or(Stop::More)?;
        self.margin += value.raw.len() as i64 - i64::from(width(value.raw));
        self.at = start + value.raw.len() + 1;
        Ok(value)
    }

    /// Takes and returns the scanner by value, so that the caller's can stay in registers.
    #[inline(never)]
    fn skip_nested(mut self) -> (Self, Result<(), Stop>) {
        let mut depth = self.depth;
        let result = (|| loop {
            match self.peek()? {
                b'"' => drop(self.string()?),
                b'{' | b'[' if depth >= limits::JSON_DEPTH => return Err(Stop::TooDeep),
                b'{' | b'[' => (depth, self.at) = (depth + 1, self.at + 1),
                b'}' | b']' => (depth, self.at) = (depth - 1, self.at + 1),
                b':' => self.at += 1,
                _ => self.bare()?,
            }
            if depth == self.depth {
                return Ok(());
            }
        })();
        (self, result)
    }
}

#[inline(never)]
fn unusual_string(text: &[u8]) -> Option<Value<'_>> {
    let (mut at, mut is_escaped) = (0, false);
    loop {
        match text.get(at)? {
            b'"' => return Some(Value { raw: &text[..at], is_escaped }),
            b'\\' => (at, is_escaped) = (at + 2, true),
            _ => at += 1,
        }
    }
}

#[inline(never)]
fn unescape(mut raw: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(raw.len());
    loop {
        let (byte, length) = match raw {
            [] => return text,
            [b'\\', b'u', ..] if let Some((c, length)) = unicode_escape(raw) => {
                text.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
                raw = &raw[length..];
                continue;
            }
            [b'\\', escape, ..] => {
                (b"bfnrt".iter().position(|known| known == escape).map_or(*escape, |at| b"\x08\x0c\n\r\t"[at]), 2)
            }
            [byte, ..] => (*byte, 1),
        };
        text.push(byte);
        raw = &raw[length..];
    }
}
