//! How an author has shaped a figure. It changes what is drawn, and never a number.

use crate::model::event::FunctionId;
use crate::model::time::Time;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The default is the page's own.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Style {
    /// The parts that are drawn, unless all are.
    pub parts: Option<Vec<Part>>,
    /// Time that the axis covers even where the log does not.
    pub span: Option<Range<Time>>,
    /// If there are any, the other functions fade.
    pub highlight: Vec<FunctionId>,
    /// For each place of the palette in turn, the functions that take it.
    pub colours: Vec<Vec<FunctionId>>,
    pub notes: Vec<Note>,
    /// The word for "Exclusive".
    pub term: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// The rows of calls.
    Chart,
    Strip,
    Array,
    Table,
    Legend,
    Controls,
    /// That of the requests which are compared.
    Histogram,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Note {
    pub anchor: Anchor,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Anchor {
    Time(Time),
    /// A call, as the chart numbers them.
    Call(u32),
}

impl Style {
    pub fn shows(&self, part: Part) -> bool {
        self.parts.as_ref().is_none_or(|parts| parts.contains(&part))
    }

    pub fn term(&self) -> &str {
        self.term.as_deref().unwrap_or("Exclusive")
    }
}
