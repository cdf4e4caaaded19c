//! What can be wrong with an input, as it is collected and as it is told.

use crate::event::{Event, Place};
use crate::limits::Limit;
use crate::time::Time;
use serde::Serialize;
use std::fmt;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// Its kind, such as `mismatched-end`.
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
}

impl Diagnostic {
    /// The error for a valid log that cannot give what was asked for.
    pub(crate) fn unsuitable(message: &str) -> Self {
        let (severity, code) = (Severity::Error, Code::UnknownFormat.name());
        Self { severity, code, message: message.into(), line: 1, column: 1, event: None, count: None }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Line {}: {}", self.line, self.message)
    }
}

/// Where two faults share a place, the one listed first here is the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code {
    Limit,
    UnknownFormat,
    BadEvent,
    Truncated,
    IdOutOfRange,
    TimeGoesBackwards,
    MismatchedEnd,
    EndWithoutStart,
    TickClaimedTwice,
    Overlap,
    UnclosedCall,
    EmptyInput,
    SeveralLogs,
    Skipped,
}

const CODES: [&str; 14] = [
    "limit",
    "unknown-format",
    "bad-event",
    "truncated",
    "id-out-of-range",
    "time-goes-backwards",
    "mismatched-end",
    "end-without-start",
    "tick-claimed-twice",
    "overlap",
    "unclosed-call",
    "empty-input",
    "several-logs",
    "skipped",
];

impl Code {
    pub fn name(self) -> &'static str {
        CODES[self as usize]
    }

    pub fn severity(self, repair: bool) -> Severity {
        match self {
            Self::Limit | Self::UnknownFormat | Self::EmptyInput => Severity::Error,
            Self::Skipped => Severity::Note,
            _ if repair || self == Self::SeveralLogs => Severity::Warning,
            _ => Severity::Error,
        }
    }
}

pub enum Detail {
    Text(String),
    /// The event at fault and the one that it clashes with. Names and units are only known at the input's end,
    /// so the message is written then.
    Clash(Event, Event),
}

pub struct Fault {
    pub code: Code,
    pub place: Place,
    pub index: Option<u32>,
    pub detail: Detail,
}

/// How many faults of one kind are told one by one. The rest are counted.
pub const TOLD: u32 = 100;

#[derive(Default)]
pub struct Faults {
    pub kept: Vec<Fault>,
    /// For each code: how many there are, and the place of the earliest.
    tallies: [(u32, Place); CODES.len()],
}

impl Faults {
    pub fn count(&self, code: Code) -> u32 {
        self.tallies[code as usize].0
    }

    /// Whether reading on is pointless.
    pub fn is_fatal(&self) -> bool {
        self.count(Code::Limit) > 0 || self.count(Code::UnknownFormat) > 0
    }

    pub fn add(&mut self, code: Code, place: Place, index: Option<u32>, detail: &dyn Fn() -> Detail) {
        let (count, earliest) = &mut self.tallies[code as usize];
        let is_earliest = *count == 0 || place < *earliest;
        if is_earliest {
            *earliest = place;
        }
        *count = count.saturating_add(1);
        if *count <= TOLD {
            self.kept.push(Fault { code, place, index, detail: detail() });
        } else if is_earliest && let Some(last) = self.kept.iter_mut().rfind(|fault| fault.code == code) {
            // Tracks are simulated one after another, so the earliest fault may be found late.
            *last = Fault { code, place, index, detail: detail() };
        }
    }

    pub fn tell(&mut self, code: Code, place: Place, message: &str) {
        self.add(code, place, None, &|| Detail::Text(message.into()));
    }

    #[cold]
    pub fn clash(&mut self, code: Code, event: Event, other: Event) {
        self.add(code, event.place, Some(event.link), &|| Detail::Clash(event, other));
    }

    #[cold]
    pub fn limit(&mut self, limit: Limit, place: Place) {
        if self.count(Code::Limit) == 0 {
            self.tell(Code::Limit, place, limit.message());
        }
    }

    /// Keeps up when the times gain a decimal.
    pub fn multiply_times(&mut self, factor: Time) {
        for fault in &mut self.kept {
            if let Detail::Clash(event, other) = &mut fault.detail {
                event.time = event.time.saturating_mul(factor);
                other.time = other.time.saturating_mul(factor);
            }
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.kept.extend(other.kept);
        for (tally, (count, earliest)) in self.tallies.iter_mut().zip(other.tallies).filter(|(_, other)| other.0 > 0) {
            *tally = (tally.0.saturating_add(count), if tally.0 == 0 { earliest } else { earliest.min(tally.1) });
        }
    }
}
