//! Walks through the outer arrays and objects of a JSON input, and offers each value in them to a format.
//!
//! A step either reads one value whole or enters it. If the text ends first, the step is undone, and is made again
//! when there is more. So a chunk may end anywhere, as long as a visitor writes nothing before its value is whole.

use super::document::reach_document;
use super::scanner::{Scanner, Stop};
use crate::import::builder::Builder;
use crate::import::reader::Reader;
use crate::import::text::cursor::Cursor;
use crate::model::fault::Fault;
use crate::model::limits::Limit;

/// What a visitor did with a value.
pub enum Visit<Part> {
    Read,
    /// It has read some that follow too, and the list has had this many values so far.
    ReadUpTo(u32),
    /// It wants the values inside, one by one.
    Enter(Part),
    /// It has no use for it, and has left the scanner where it was.
    Ignore,
}

pub trait Visitor: Send {
    /// The format's name for an array or object that it has entered.
    type Part: Copy + Send;

    /// For a format that is printed among other lines, the keys that its documents begin with.
    const FIRST_KEYS: &str = "";

    /// `first` is the value's first byte. `key` is empty outside objects.
    fn visit(
        &mut self,
        within: Option<Self::Part>,
        key: &[u8],
        first: u8,
        scanner: &mut Scanner,
        builder: &mut Builder,
    ) -> Result<Visit<Self::Part>, Stop>;

    fn leave(&mut self, _part: Self::Part, _builder: &mut Builder) {}

    fn finish(&mut self, _is_whole: bool, _builder: &mut Builder) {}
}

/// Passes over the value that starts here, with a note unless it is empty.
pub fn skip_section<Part>(
    what: &'static str,
    scanner: &mut Scanner,
    builder: &mut Builder,
) -> Result<Visit<Part>, Stop> {
    if scanner.value()?.raw.iter().any(u8::is_ascii_alphanumeric) {
        builder.skip(what);
    }
    Ok(Visit::Read)
}

struct Open<Part> {
    part: Part,
    closer: u8,
    values: u32,
}

pub struct Walk<V: Visitor> {
    visitor: V,
    open: Vec<Open<V::Part>>,
    outermost_values: u32,
    /// After a syntax error inside a file's structure, nothing more can be trusted.
    is_lost: bool,
}

impl<V: Visitor> Reader for Walk<V> {
    fn read(&mut self, text: &mut Cursor, builder: &mut Builder) {
        let mut scanner = Scanner::new(*text);
        while !self.is_lost && !builder.has_stopped() && scanner.peek().is_ok() {
            scanner.depth = self.open.len();
            let before = scanner;
            if let Err(stop) = self.step(&mut scanner, builder)
                && self.recover(stop, &before, &mut scanner, builder).is_err()
            {
                scanner = before;
                break;
            }
        }
        *text = scanner.cursor;
        if self.is_lost {
            text.skip(text.rest().len());
        }
        if text.is_last && !builder.has_stopped() {
            self.finish(text, builder);
        }
    }
}

impl<V: Visitor> Walk<V> {
    pub fn new(visitor: V) -> Self {
        Self { visitor, open: Vec::new(), outermost_values: 0, is_lost: false }
    }

    #[inline(always)]
    fn step(&mut self, scanner: &mut Scanner, builder: &mut Builder) -> Result<(), Stop> {
        let (within, closer, values) = match self.open.last_mut() {
            Some(Open { part, closer, values }) => (Some(*part), Some(*closer), values),
            None => (None, None, &mut self.outermost_values),
        };
        let is_other_line = !V::FIRST_KEYS.is_empty() && within.is_none() && !reach_document(scanner, V::FIRST_KEYS)?;
        builder.move_to_event(scanner.cursor.place(), *values);
        let key = match scanner.peek()? {
            b'{' if closer != Some(b'}') && !is_other_line => Default::default(),
            b'/' | b'#' | b'`' => return scanner.skip_line(),
            first if Some(first) == closer => {
                self.leave(builder);
                scanner.cursor.skip_ascii(1);
                return Ok(());
            }
            _ if closer == Some(b'}') => scanner.key()?.text(),
            first if within.is_none() && (first != b'[' || is_other_line) => {
                scanner.skip_line()?;
                builder.skip("other line");
                return Ok(());
            }
            _ => Default::default(),
        };
        let first = scanner.peek()?;
        let visit = self.visitor.visit(within, &key, first, scanner, builder)?;
        if let Visit::Ignore = visit {
            scanner.value()?;
            if closer != Some(b'}') {
                builder.skip("other value");
            }
        }
        *values = if let Visit::ReadUpTo(count) = visit { count } else { values.wrapping_add(1) };
        if let Visit::Enter(part) = visit {
            self.open.push(Open { part, closer: if first == b'{' { b'}' } else { b']' }, values: 0 });
            scanner.cursor.skip_ascii(1);
        }
        Ok(())
    }

    /// Notes why a step failed, and gets past it. Fails where only more text can help.
    #[cold]
    fn recover(
        &mut self,
        stop: Stop,
        before: &Scanner,
        scanner: &mut Scanner,
        builder: &mut Builder,
    ) -> Result<(), Stop> {
        let index = builder.position().1;
        builder.move_to_event(scanner.cursor.place(), index);
        match stop {
            Stop::More => return Err(stop),
            Stop::TooDeep => builder.fault(Fault::Limit(Limit::JsonDepth)),
            Stop::Invalid if self.open.is_empty() => {
                // In JSON Lines the next line is a fresh start. A line that lacks its `}` is only found out there.
                if scanner.peek() != Ok(b'{') || scanner.cursor.place().column > 1 {
                    scanner.skip_line()?;
                }
                builder.move_to_event(before.cursor.place(), index);
                builder.bad::<()>("This line is not valid JSON. Correct it.");
            }
            Stop::Invalid => {
                builder.bad::<()>("From here on the file is not valid JSON. Correct it.");
                self.is_lost = true;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn leave(&mut self, builder: &mut Builder) {
        if let Some(open) = self.open.pop() {
            self.visitor.leave(open.part, builder);
        }
    }

    fn finish(&mut self, text: &Cursor, builder: &mut Builder) {
        // A program that is still running has not written its array's `]` yet, and Chrome's format allows that.
        let is_closed = text.rest().is_empty() && matches!(self.open[..], [] | [Open { closer: b']', .. }]);
        builder.move_to(text.place());
        if !is_closed && !self.is_lost {
            builder.fault(Fault::TruncatedJson);
        } else if !self.open.is_empty() {
            builder.set_left_open();
        }
        while !self.open.is_empty() {
            self.leave(builder);
        }
        self.visitor.finish(is_closed && !self.is_lost, builder);
    }
}
