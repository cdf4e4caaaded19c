//! The part of Python's `marshal` format that profiles use: dictionaries, tuples, texts and numbers.
//!
//! The crates for it read all of Python's values, code and integers of any size included, and would outweigh the
//! readers.

/// A profile's deepest value is a text in the key of a caller.
const DEEPEST: u32 = 4;
/// On a value's code, it says that a later value may refer to this one.
const IS_KEPT: u8 = 0x80;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Number(f64),
    Text(&'a [u8]),
    /// A tuple, or a dictionary's keys and values in turn.
    List(usize),
}

pub struct Marshal<'a> {
    rest: &'a [u8],
    kept: Vec<Value<'a>>,
    lists: Vec<Vec<Value<'a>>>,
}

impl<'a> Marshal<'a> {
    /// The outermost value, and what holds the lists in it.
    pub fn read(bytes: &'a [u8]) -> Option<(Value<'a>, Self)> {
        let mut marshal = Self { rest: bytes, kept: Vec::new(), lists: Vec::new() };
        Some((marshal.value(0)?, marshal))
    }

    pub fn items(&self, value: Value) -> &[Value<'a>] {
        if let Value::List(list) = value { &self.lists[list] } else { &[] }
    }

    fn value(&mut self, depth: u32) -> Option<Value<'a>> {
        let [code] = self.take()?;
        // A list is numbered before what is in it.
        let slot = self.kept.len();
        self.kept.extend((code & IS_KEPT != 0).then_some(Value::Number(0.0)));
        let value = match code & !IS_KEPT {
            _ if depth > DEEPEST => return None,
            b'i' => Value::Number(i32::from_le_bytes(self.take()?).into()),
            b'g' => Value::Number(f64::from_le_bytes(self.take()?)),
            b'l' => Value::Number(self.long()?),
            b'z' | b'Z' => self.size::<1>().and_then(|length| self.text(length))?,
            b'a' | b'A' | b'u' | b't' | b's' => self.size::<4>().and_then(|length| self.text(length))?,
            b')' => self.size::<1>().and_then(|length| self.list(Some(length), depth))?,
            b'(' => self.size::<4>().and_then(|length| self.list(Some(length), depth))?,
            b'{' => self.list(None, depth)?,
            b'r' => self.size::<4>().and_then(|slot| self.kept.get(slot).copied())?,
            _ => return None,
        };
        if code & IS_KEPT != 0 {
            self.kept[slot] = value;
        }
        Some(value)
    }

    /// A dictionary has no length, and ends with a `0`.
    fn list(&mut self, length: Option<usize>, depth: u32) -> Option<Value<'a>> {
        let mut items = Vec::new();
        while length.map_or(!self.rest.starts_with(b"0"), |length| items.len() < length) {
            items.push(self.value(depth + 1)?);
        }
        self.rest = &self.rest[usize::from(length.is_none())..];
        self.lists.push(items);
        Some(Value::List(self.lists.len() - 1))
    }

    /// Its digits have 15 bits each, the lowest first.
    fn long(&mut self) -> Option<f64> {
        let (mut number, mut worth) = (0.0, 1.0);
        for _ in 0..self.size::<4>()? {
            (number, worth) = (number + worth * self.size::<2>()? as f64, worth * 32768.0);
        }
        Some(number)
    }

    fn text(&mut self, length: usize) -> Option<Value<'a>> {
        self.rest.split_off(..length).map(Value::Text)
    }

    fn size<const N: usize>(&mut self) -> Option<usize> {
        Some(self.take::<N>()?.iter().rfold(0, |size, &byte| size << 8 | usize::from(byte)))
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.rest.split_off(..N)?.try_into().ok()
    }
}
