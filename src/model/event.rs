//! Starts, ends and whole calls, and where the input has them.

use crate::model::time::Time;
use serde::{Deserialize, Serialize};

/// An index into a trace's functions.
pub type FunctionId = u32;

/// The number of a start event in its trace.
pub type CallId = u32;

/// Stands for no call where an `Option` would not fit.
pub const NONE: CallId = u32::MAX;

/// The function of an end that names none, and so closes the innermost call.
pub const NAMELESS: FunctionId = u32::MAX >> 1;

/// A line and a column of the input, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Place {
    pub line: u32,
    pub column: u32,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };
    pub const END: Self = Self { line: u32::MAX, column: u32::MAX };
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

/// A function and whether it starts or ends, in four bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action(u32);

impl Action {
    #[inline(always)]
    pub fn new(kind: Kind, function: FunctionId) -> Self {
        Self(function << 1 | u32::from(kind == Kind::End))
    }

    #[inline(always)]
    pub fn function(self) -> FunctionId {
        self.0 >> 1
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        if self.0 & 1 == 1 { Kind::End } else { Kind::Start }
    }
}

/// A start or an end, on its way to the stack machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub time: Time,
    pub action: Action,
    /// Its position in what it was read from.
    pub index: u32,
    pub place: Place,
}

impl Event {
    #[inline(always)]
    pub fn function(&self) -> FunctionId {
        self.action.function()
    }

    #[inline(always)]
    pub fn is_end(&self) -> bool {
        self.action.kind() == Kind::End
    }

    #[inline(always)]
    pub fn at(self, time: Time) -> Self {
        Self { time, ..self }
    }

    /// The same event of another function.
    #[inline(always)]
    pub fn of(self, function: FunctionId) -> Self {
        Self { action: Action::new(self.action.kind(), function), ..self }
    }

    /// The end of this start's call.
    #[inline(always)]
    pub fn ended(self, time: Time) -> Self {
        Self { time, action: Action::new(Kind::End, self.function()), ..self }
    }
}

/// A call that the input gives whole.
#[derive(Clone, Copy, Debug)]
pub struct WholeCall {
    pub start: Event,
    pub end: Time,
}
