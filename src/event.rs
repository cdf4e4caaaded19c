//! Starts, ends and whole calls, and where the input has them.

use crate::time::Time;
use serde::Serialize;

/// An index into a trace's functions.
pub type FunctionId = u32;

/// The function of an end that names none, and so closes the innermost call.
pub const NAMELESS: FunctionId = u32::MAX >> 1;

/// A line and a column of the input, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Place {
    pub line: u32,
    pub column: u32,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };
    pub const END: Self = Self { line: u32::MAX, column: u32::MAX };

    pub fn right(self, columns: u32) -> Self {
        Self { column: self.column.saturating_add(columns), ..self }
    }

    pub fn next_line(self) -> Self {
        Self { line: self.line.saturating_add(1), column: 1 }
    }
}

impl Default for Place {
    fn default() -> Self {
        Self::START
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Start,
    End,
}

/// 24 bytes, which is nearly all the memory that a trace takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Event {
    pub time: Time,
    function_and_kind: u32,
    /// As read: the event's index in the input. In a [`Trace`](crate::trace::Trace): a link to another event.
    pub link: u32,
    pub place: Place,
}

impl Event {
    #[inline]
    pub fn new(kind: Kind, function: FunctionId, time: Time, link: u32, place: Place) -> Self {
        Self { time, function_and_kind: function << 1 | u32::from(kind == Kind::End), link, place }
    }

    #[inline]
    pub fn function(&self) -> FunctionId {
        self.function_and_kind >> 1
    }

    #[inline]
    pub fn is_end(&self) -> bool {
        self.function_and_kind & 1 == 1
    }

    #[inline]
    pub fn with_function(self, function: FunctionId) -> Self {
        Self { function_and_kind: function << 1 | self.function_and_kind & 1, ..self }
    }

    #[inline]
    pub fn at(self, time: Time) -> Self {
        Self { time, ..self }
    }

    #[inline]
    pub fn linked(self, link: u32) -> Self {
        Self { link, ..self }
    }

    /// The end of this start's call.
    #[inline]
    pub fn ended(self, time: Time) -> Self {
        Self { time, function_and_kind: self.function_and_kind | 1, ..self }
    }
}

/// A call that the input gives whole.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: Event,
    pub end: Time,
}
