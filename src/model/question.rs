//! Where an input can fairly be read in two ways.

use super::time::Ends;
use serde::Serialize;

/// One way to read an input, as the options that give it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Choice {
    /// A few words, fit for a button.
    pub label: String,
    /// The value for [`Options::pattern`](crate::Options::pattern).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// The value for [`Options::ends`](crate::Options::ends).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends: Option<Ends>,
}

impl Choice {
    pub(crate) fn pattern(label: impl Into<String>, pattern: String) -> Self {
        Self { label: label.into(), pattern: Some(pattern), ends: None }
    }
}

/// A question, and its answers.
#[derive(Clone, Debug)]
pub struct Question {
    /// It names the field, and quotes its values.
    pub text: String,
    /// The one in use first, if one is.
    pub choices: Vec<Choice>,
}
