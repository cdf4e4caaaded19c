//! Gathers an object that was printed over several lines, as JSON or by Node's `util.inspect`, and makes JSON of it.
//!
//! That is no JSON5, so no library reads it: it has `undefined`, `[Object]`, `Map(1) { 'a' => 1 }`, `... 20 more
//! items`, three kinds of quotes, texts that go on after a `+`, and colours. Every bare word becomes a text.

use crate::import::text::tidy::colour_code;
use crate::model::bytes::run;

#[derive(Default)]
pub struct Printed {
    pub json: Vec<u8>,
    /// The brackets that are open.
    open: Vec<u8>,
    follows_plus: bool,
}

impl Printed {
    /// Whether an object here would be an item of a list, and so needs no key.
    pub fn is_in_list(&self) -> bool {
        self.open.last() == Some(&b'[')
    }

    /// Takes a line, the first of which starts with the bracket. If the object ends in it, this returns the rest.
    pub fn take<'a>(&mut self, mut line: &'a [u8]) -> Option<&'a [u8]> {
        while let [first, ..] = *line {
            let mut length = 1;
            match first {
                b'"' | b'\'' | b'`' => length = self.text(line),
                b'{' | b'[' => {
                    // A class's name stands before its object, which then needs a key of its own.
                    if !self.is_in_list() && matches!(self.json.last(), Some(b'"' | b']')) {
                        self.json.extend(b"\"\":");
                    }
                    self.open.push(first);
                    self.json.push(first);
                }
                b'}' | b']' => {
                    self.open.pop();
                    self.json.push(first);
                    if self.open.is_empty() {
                        return Some(&line[1..]);
                    }
                }
                b':' | b',' => self.json.push(first),
                b'+' => self.follows_plus = true,
                0x1B => length = colour_code(line).map_or(1, |(_, length)| length),
                ..=b' ' | b'\\' | 0x80.. => {}
                _ => {
                    length = run(line, |byte| matches!(byte, b'!'..=b'~') && !b"\"'`{[]}:,\\".contains(byte)).max(1);
                    match &line[..length] {
                        b"undefined" | b"null" => self.json.extend(b"null "),
                        word => [b"\"", word, b"\""].into_iter().for_each(|part| self.json.extend(part)),
                    }
                }
            }
            line = &line[length..];
        }
        None
    }

    /// Takes the text in quotes at the start of a line, and returns its length. It ends with the line at the latest.
    fn text(&mut self, line: &[u8]) -> usize {
        if !(std::mem::take(&mut self.follows_plus) && self.json.pop_if(|last| *last == b'"').is_some()) {
            self.json.push(b'"');
        }
        let mut at = 1;
        while at < line.len() && line[at] != line[0] {
            let piece = &line[at..line.len().min(at + 1 + usize::from(line[at] == b'\\'))];
            if matches!(piece, b"\"" | b"\\") {
                self.json.push(b'\\');
            }
            self.json.extend(piece);
            at += piece.len();
        }
        self.json.push(b'"');
        line.len().min(at + 1)
    }
}
