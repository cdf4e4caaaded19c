//! Steps through JSON text without building anything.
//!
//! A general streaming parser is three times slower here, where most of a trace is text to be stepped over. Commas
//! count as white space, since real traces have `[,` and `,]`.

use crate::import::interner::same;
use crate::import::text::cursor::Cursor;
use crate::import::text::tidy::unicode_escape;
use crate::model::bytes::{after, string, word_at};
use crate::model::decimal::{digits, integer, leading_digits};
use crate::model::event::Place;
use crate::model::limits;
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
    pub is_string: bool,
    is_escaped: bool,
}

impl<'a> Value<'a> {
    /// A value that has been read as a whole, from its first bracket to its last.
    pub fn of(raw: &'a [u8]) -> Self {
        Self { raw, is_string: false, is_escaped: false }
    }

    #[inline(always)]
    pub fn text(self) -> Cow<'a, [u8]> {
        if !self.is_escaped {
            return self.raw.into();
        }
        let mut text = Vec::new();
        unescape(self.raw, &mut text);
        text.into()
    }

    /// A scanner for what is inside an array or an object.
    pub fn inside(self) -> Scanner<'a> {
        Scanner::new(Cursor::new(self.raw, Place::START, true))
    }

    /// A text that is one whole object.
    pub fn object(text: &'a [u8]) -> Option<Self> {
        let mut scanner = Self::of(text).inside();
        (scanner.members(&mut |_, _| {}).is_ok() && scanner.peek().is_err()).then_some(Self::of(text))
    }

    /// The keys and values of an object. Anything else has none.
    pub fn members(self) -> impl Iterator<Item = (Cow<'a, [u8]>, Self)> {
        let mut scanner = self.inside();
        let is_object = scanner.expect(b'{').is_ok();
        std::iter::from_fn(move || Some((is_object.then(|| scanner.key())?.ok()?.text(), scanner.value().ok()?)))
    }

    /// Empty where it has no such member.
    pub fn get(self, key: &str) -> Self {
        self.members().find(|(own, _)| **own == *key.as_bytes()).map_or(Self::default(), |(_, value)| value)
    }

    /// As [`Self::get`], for several keys in one pass.
    pub fn each<const N: usize>(self, keys: [&str; N]) -> [Self; N] {
        self.inside().each(keys).unwrap_or([Self::default(); N])
    }

    /// The values of an array. Anything else has none.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let mut scanner = self.inside();
        let is_array = scanner.expect(b'[').is_ok();
        std::iter::from_fn(move || is_array.then(|| scanner.value())?.ok())
    }

    /// An index or an id. Some writers give every number a point.
    #[inline(always)]
    pub fn integer(self) -> Option<u64> {
        integer(if let [whole @ .., b'.', b'0'] = self.raw { whole } else { self.raw })
    }

    /// A line's number.
    pub fn small(self) -> Option<u32> {
        self.integer()?.try_into().ok()
    }

    /// `None` for `null` and for a member that is not there, but not for `""`.
    pub fn optional(self) -> Option<String> {
        (self.is_string || !self.raw.is_empty()).then(|| self.string())
    }

    pub fn string(self) -> String {
        string(&self.text())
    }
}

/// Which of the wanted keys a key is. Protobuf's `span_id` counts as its `spanId`.
pub fn slot_of(keys: &[&str], key: &[u8]) -> Option<usize> {
    let is_respelt = |wanted: &&str| {
        let letters = key.iter().filter(|&&byte| byte != b'_').map(u8::to_ascii_lowercase);
        wanted.bytes().any(|byte| byte.is_ascii_uppercase())
            && letters.eq(wanted.bytes().map(|byte| byte.to_ascii_lowercase()))
    };
    let slot = keys.iter().position(|wanted| same(wanted.as_bytes(), key));
    slot.or_else(|| key.contains(&b'_').then(|| keys.iter().position(is_respelt))?)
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
    pub cursor: Cursor<'a>,
    /// How many arrays and objects it is inside.
    pub depth: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(cursor: Cursor<'a>) -> Self {
        Self { cursor, depth: 0 }
    }

    /// The next byte that is not white space or a comma.
    #[inline(always)]
    pub fn peek(&mut self) -> Result<u8, Stop> {
        loop {
            match self.cursor.peek().ok_or(Stop::More)? {
                byte if byte > b',' || byte == b'"' => return Ok(byte),
                b',' | b' ' | b'\t' => self.cursor.skip_ascii(1),
                b'\n' => self.cursor.skip_to_next_line(1),
                byte => return Ok(byte),
            }
        }
    }

    #[inline(always)]
    pub fn expect(&mut self, mark: u8) -> Result<(), Stop> {
        if self.peek()? != mark {
            return Err(Stop::Invalid);
        }
        self.cursor.skip_ascii(1);
        Ok(())
    }

    pub fn skip_line(&mut self) -> Result<(), Stop> {
        self.cursor.line().map(drop).ok_or(Stop::More)
    }

    /// A member's key and the colon after it.
    #[inline(never)]
    pub fn key(&mut self) -> Result<Value<'a>, Stop> {
        if self.peek()? != b'"' {
            return Err(Stop::Invalid);
        }
        let key = self.string()?;
        self.expect(b':').map(|()| key)
    }

    /// Visits the members of the object that starts here.
    pub fn members(&mut self, visit: &mut dyn FnMut(&[u8], Value<'a>)) -> Result<(), Stop> {
        self.object(|inside| {
            visit(&inside.key()?.text(), inside.value()?);
            Ok(())
        })
    }

    /// The values of these keys in the object that starts here.
    pub fn each<const N: usize>(&mut self, keys: [&str; N]) -> Result<[Value<'a>; N], Stop> {
        let mut values = [Value::default(); N];
        self.fill(&keys, &mut values).map(|()| values)
    }

    /// One copy serves every number of keys.
    #[inline(never)]
    fn fill(&mut self, keys: &[&str], values: &mut [Value<'a>]) -> Result<(), Stop> {
        self.members(&mut |key, value| slot_of(keys, key).into_iter().for_each(|slot| values[slot] = value))
    }

    /// Calls `member` at each key of the object that starts here, to read that key and its value.
    pub fn object(&mut self, mut member: impl FnMut(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        self.expect(b'{')?;
        let mut inside = Self { depth: self.depth + 1, ..*self };
        let mut result = Ok(());
        while result.is_ok() && inside.peek() != Ok(b'}') {
            result = member(&mut inside);
        }
        self.cursor = inside.cursor;
        result.map(|()| self.cursor.skip_ascii(1))
    }

    /// Calls `item` at each value of the array that starts here, to read it and perhaps some that follow.
    pub fn list(&mut self, item: &mut dyn FnMut(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        self.expect(b'[')?;
        while self.expect(b']').is_err() {
            item(self)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub fn value(&mut self) -> Result<Value<'a>, Stop> {
        self.value_inline()
    }

    /// [`Self::value`], for the loop whose speed is worth a copy of it.
    #[inline(always)]
    pub fn value_inline(&mut self) -> Result<Value<'a>, Stop> {
        let first = self.peek()?;
        let start = self.cursor.offset();
        match first {
            b'"' => return self.string(),
            b'{' | b'[' => {
                let result;
                (*self, result) = self.skip_nested();
                result?;
            }
            _ => self.bare()?,
        }
        let raw = self.cursor.since(start);
        Ok(Value::of(if let b"null" = raw { &[] } else { raw }))
    }

    /// The next of a list's values, if it is a short whole number between two commas. Nearly all of V8's are.
    #[inline(always)]
    pub fn listed_integer(&mut self) -> Option<(Place, u64)> {
        let [b',', rest @ ..] = self.cursor.rest() else { return None };
        let (value, length @ 1..10) = digits(rest) else { return None };
        let [b',', ..] = after(rest, length) else { return None };
        self.cursor.skip_ascii(1);
        let place = self.cursor.place();
        self.cursor.skip_ascii(length);
        Some((place, value))
    }

    /// A number, or a word such as `true` or `NaN`.
    #[inline(always)]
    fn bare(&mut self) -> Result<(), Stop> {
        let start = self.cursor.offset();
        self.cursor.skip_ascii(word_at(self.cursor.rest(), 0).map_or(0, leading_digits));
        while IS_BARE[usize::from(self.cursor.peek().ok_or(Stop::More)?)] {
            self.cursor.skip_ascii(1);
        }
        if self.cursor.offset() == start { Err(Stop::Invalid) } else { Ok(()) }
    }

    #[inline(always)]
    fn string(&mut self) -> Result<Value<'a>, Stop> {
        const ONES: u64 = u64::MAX / 255;
        let (text, mut at) = (after(self.cursor.rest(), 1), 0);
        // Eight bytes at a time, up to the first quote, backslash, line end or byte of a wide character.
        while let Some(word) = word_at(text, at) {
            let equals = |byte: u8| (word ^ (ONES * u64::from(byte))).wrapping_sub(ONES);
            let stops = (equals(b'"') | equals(b'\\') | equals(b'\n') | word) & (ONES * 0x80);
            if stops != 0 {
                at += stops.trailing_zeros() as usize / 8;
                if text[at] != b'"' {
                    break;
                }
                self.cursor.skip_ascii(at + 2);
                return Ok(Value { raw: &text[..at], is_string: true, is_escaped: false });
            }
            at += 8;
        }
        let value = unusual_string(text).ok_or(Stop::More)?;
        // By way of a copy, so that this scanner can stay in registers.
        let mut cursor = self.cursor;
        cursor.skip(value.raw.len() + 2);
        self.cursor = cursor;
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
                mark @ (b'{' | b'[' | b'}' | b']' | b':') => {
                    depth = depth + usize::from(matches!(mark, b'{' | b'[')) - usize::from(matches!(mark, b'}' | b']'));
                    self.cursor.skip_ascii(1);
                }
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
            b'"' => return Some(Value { raw: &text[..at], is_string: true, is_escaped }),
            b'\\' => (at, is_escaped) = (at + 2, true),
            _ => at += 1,
        }
    }
}

#[inline(never)]
pub fn unescape(raw: &[u8], text: &mut Vec<u8>) {
    let (start, mut rest) = (text.len(), raw);
    loop {
        let (byte, length) = match rest {
            [] => return,
            [b'\\', b'u', ..] if let Some((c, length)) = unicode_escape(rest) => {
                text.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
                rest = &rest[length..];
                continue;
            }
            [b'\\', escape, ..] => match b"\"'\\/bfnrt".iter().position(|known| known == escape) {
                Some(at) => (b"\"'\\/\x08\x0c\n\r\t"[at], 2),
                // PyTorch writes Windows paths as they are. Then the `\n` of `torch\nn\modules` is no escape either.
                None => {
                    text.truncate(start);
                    return text.extend_from_slice(raw);
                }
            },
            [byte, ..] => (*byte, 1),
        };
        text.push(byte);
        rest = &rest[length..];
    }
}
