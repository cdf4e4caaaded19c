//! What a field can stand for.

use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Event,
    Name,
    Time,
    Start,
    End,
    Duration,
    Date,
    StartDate,
    EndDate,
    Unit,
    Thread,
    Process,
    /// An event word and a name in one cell.
    Message,
    /// A span's own id.
    Id,
    Parent,
    /// The id of a span's request.
    Trace,
    Service,
}

impl Role {
    pub const ALL: [Self; 17] = [
        Self::Event,
        Self::Name,
        Self::Time,
        Self::Start,
        Self::End,
        Self::Duration,
        Self::Date,
        Self::StartDate,
        Self::EndDate,
        Self::Unit,
        Self::Thread,
        Self::Process,
        Self::Message,
        Self::Id,
        Self::Parent,
        Self::Trace,
        Self::Service,
    ];

    /// What a pattern calls it.
    pub fn placeholder(self) -> &'static str {
        match self {
            Self::Event => "event",
            Self::Name => "name",
            Self::Time => "time",
            Self::Start => "start",
            Self::End => "end",
            Self::Duration => "duration",
            Self::Date => "date",
            Self::StartDate => "startdate",
            Self::EndDate => "enddate",
            Self::Unit => "unit",
            Self::Thread => "thread",
            Self::Process => "process",
            Self::Message => "message",
            Self::Id => "id",
            Self::Parent => "parent",
            Self::Trace => "trace",
            Self::Service => "service",
        }
    }
}

/// Where a line has a field with a role.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub span: Range<usize>,
    pub role: Role,
}

impl Spot {
    /// From left to right.
    pub fn sort(spots: &mut [Self]) {
        spots.sort_by_cached_key(|spot| spot.span.start);
    }
}

/// A field of a line, with or without a role.
#[derive(Clone, Debug, PartialEq)]
pub struct Marked {
    pub span: Range<usize>,
    pub role: Option<Role>,
}
