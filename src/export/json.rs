//! JSON that is safe to print. The format allows some characters that would act on a terminal or reorder its text.

use crate::model::bytes::string;
use crate::model::wording::printable;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{self, Write};

pub fn write(out: &mut impl Write, value: &(impl Serialize + ?Sized)) -> serde_json::Result<()> {
    value.serialize(&mut Serializer::with_formatter(out, Escaping))
}

pub fn text(value: &(impl Serialize + ?Sized)) -> String {
    let mut bytes = Vec::new();
    // `expect` would link the words for every error.
    write(&mut bytes, value).unwrap_or_else(|_| unreachable!("a list of bytes takes any JSON"));
    string(&bytes)
}

struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut written = 0;
        for (at, c) in fragment.char_indices().filter(|&(_, c)| printable(c) != c) {
            write!(out, "{}\\u{:04x}", &fragment[written..at], c as u32)?;
            written = at + c.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}
