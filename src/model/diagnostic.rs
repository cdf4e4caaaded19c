//! What users are told about an input.

use super::event::Place;
use super::question::Choice;
use serde::Serialize;
use std::fmt;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// There is no result.
    Error,
    /// There is a result, and the message says what was done to get it.
    Warning,
    /// Something was passed over.
    Note,
}

/// One thing to know about an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// Its kind, such as `mismatched-end`.
    #[cfg_attr(feature = "wasm", tsify(type = "Code"))]
    pub code: &'static str,
    /// What is wrong, and what to do or what was done.
    pub message: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, in characters from 1.
    pub column: u32,
    /// In a trace file, the event's index, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<u32>,
    /// How many cases it stands for, where it sums up several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// Other ways to read the input. For the code `ambiguous`, the one in use comes first, if one is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "wasm", tsify(optional))]
    pub choices: Vec<Choice>,
    /// Whether it is about the baseline of a comparison, and so are its line and column.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "wasm", tsify(optional))]
    pub baseline: bool,
    /// Where its side of a comparison has several runs, the index of the one that it is about, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<u32>,
    #[serde(skip)]
    pub(crate) remedies: &'static [Remedy],
}

/// An option that gets past a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    InstantEnds,
    Repair,
    Pattern,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, code: Code, message: String, Place { line, column }: Place) -> Self {
        Self {
            severity,
            code: code.name(),
            message,
            line,
            column,
            event: None,
            count: None,
            choices: Vec::new(),
            baseline: false,
            run: None,
            remedies: &[],
        }
    }

    pub(crate) fn is_question(&self) -> bool {
        [Code::Ambiguous, Code::SeveralLogs].map(Code::name).contains(&self.code)
    }

    pub(crate) fn place(&self) -> Place {
        Place { line: self.line, column: self.column }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Line {}: {}", self.line, self.message)
    }
}

/// Where two faults share a place, the one listed first here is the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    Limit,
    UnknownFormat,
    Ambiguous,
    Encoding,
    BadEvent,
    Truncated,
    IdOutOfRange,
    TimeGoesBackwards,
    MismatchedEnd,
    EndWithoutStart,
    TickClaimedTwice,
    Overlap,
    DuplicateId,
    ParentCycle,
    UnclosedCall,
    EmptyInput,
    /// An end without a start, and an unclosed call, at the edges of a log that is a window on a longer run.
    #[serde(skip)]
    CutStart,
    #[serde(skip)]
    CutEnd,
    SeveralLogs,
    RunStopped,
    UnitMismatch,
    MissingParent,
    Skipped,
}

impl Code {
    pub const COUNT: usize = Self::Skipped as usize + 1;

    pub fn name(self) -> &'static str {
        match self {
            Self::Limit => "limit",
            Self::UnknownFormat => "unknown-format",
            Self::Ambiguous => "ambiguous",
            Self::Encoding => "encoding",
            Self::BadEvent => "bad-event",
            Self::Truncated => "truncated",
            Self::IdOutOfRange => "id-out-of-range",
            Self::TimeGoesBackwards => "time-goes-backwards",
            Self::MismatchedEnd => "mismatched-end",
            Self::EndWithoutStart | Self::CutStart => "end-without-start",
            Self::TickClaimedTwice => "tick-claimed-twice",
            Self::Overlap => "overlap",
            Self::DuplicateId => "duplicate-id",
            Self::ParentCycle => "parent-cycle",
            Self::UnclosedCall | Self::CutEnd => "unclosed-call",
            Self::EmptyInput => "empty-input",
            Self::SeveralLogs => "several-logs",
            Self::RunStopped => "run-stopped",
            Self::UnitMismatch => "unit-mismatch",
            Self::MissingParent => "missing-parent",
            Self::Skipped => "skipped",
        }
    }

    pub fn severity(self, repair: bool) -> Severity {
        match self {
            Self::Limit | Self::UnknownFormat | Self::Ambiguous | Self::EmptyInput | Self::UnitMismatch => {
                Severity::Error
            }
            Self::MissingParent | Self::Skipped => Severity::Note,
            Self::CutStart | Self::CutEnd | Self::SeveralLogs | Self::RunStopped => Severity::Warning,
            _ if repair => Severity::Warning,
            _ => Severity::Error,
        }
    }
}
