//! What can be wrong with an input. Names and units are only known at the input's end, so faults are collected as
//! data, and put into words afterwards.

use super::diagnostic::{Code, Severity};
use super::event::{Event, FunctionId, Place};
use super::limits::Limit;
use super::program::ProgramError;
use super::question::Question;
use super::sort::sort_by_key;
use super::time::Time;

/// How many faults of one kind are kept. The rest are only counted.
pub const MOST_KEPT: u32 = 100;

#[derive(Clone, Debug)]
pub enum Fault {
    Limit(Limit),
    /// Why a reader cannot go on, in its own words.
    Unreadable(String),
    /// Why the input can only be read with a pattern, or with another one.
    NeedsPattern(String),
    /// Of several readings, none is likelier than another.
    Ambiguous(Question),
    /// What is wrong with one event, in its reader's words.
    BadEvent(String),
    /// A name or a title has bytes that are no UTF-8.
    Encoding,
    TruncatedJson,
    TruncatedGzip,
    TruncatedText,
    IdOutOfRange {
        id: u64,
        n: u64,
    },
    TimeGoesBackwards {
        by: Time,
        previous: Place,
    },
    MismatchedEnd {
        function: FunctionId,
        inner: Event,
    },
    EndWithoutStart {
        function: FunctionId,
    },
    /// The same in a window, where its start lies before the log.
    CutStart {
        function: FunctionId,
    },
    TickClaimedTwice {
        function: FunctionId,
        end: Event,
    },
    Overlap {
        function: FunctionId,
        other: Event,
        edit: Edit,
        by: Time,
    },
    /// A call's callees last longer than it does.
    Overfull {
        function: FunctionId,
    },
    DuplicateId {
        function: FunctionId,
        first: Place,
        /// Whether it is the very same span once more.
        is_repeat: bool,
    },
    ParentCycle {
        function: FunctionId,
    },
    MissingParent {
        function: FunctionId,
    },
    UnclosedCall {
        function: FunctionId,
    },
    /// The same in a window, where its end lies after the log.
    CutEnd {
        function: FunctionId,
    },
    /// A whole call with no length.
    UnfinishedCall {
        function: FunctionId,
    },
    /// A whole call with no length but its time on the processor.
    CpuTimeAsLength,
    /// There is text, but no format knows it.
    NoFormat,
    NoCalls,
    /// A recorded program has run no line.
    NotRun,
    SeveralLogs {
        lists: u32,
        read: u32,
    },
    /// A recorded program did not run to its end.
    RunStopped(ProgramError),
}

/// How an overlap is repaired.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    LaterStart,
    EarlierEnd,
}

impl Fault {
    pub fn code(&self) -> Code {
        match self {
            Self::Limit(_) => Code::Limit,
            Self::Unreadable(_) | Self::NeedsPattern(_) | Self::NoFormat => Code::UnknownFormat,
            Self::Ambiguous(_) => Code::Ambiguous,
            Self::BadEvent(_) | Self::CpuTimeAsLength => Code::BadEvent,
            Self::Encoding => Code::Encoding,
            Self::CutStart { .. } => Code::CutStart,
            Self::CutEnd { .. } => Code::CutEnd,
            Self::TruncatedJson | Self::TruncatedGzip | Self::TruncatedText => Code::Truncated,
            Self::IdOutOfRange { .. } => Code::IdOutOfRange,
            Self::TimeGoesBackwards { .. } => Code::TimeGoesBackwards,
            Self::MismatchedEnd { .. } => Code::MismatchedEnd,
            Self::EndWithoutStart { .. } => Code::EndWithoutStart,
            Self::TickClaimedTwice { .. } => Code::TickClaimedTwice,
            Self::Overlap { .. } | Self::Overfull { .. } => Code::Overlap,
            Self::DuplicateId { .. } => Code::DuplicateId,
            Self::ParentCycle { .. } => Code::ParentCycle,
            Self::MissingParent { .. } => Code::MissingParent,
            Self::UnclosedCall { .. } | Self::UnfinishedCall { .. } => Code::UnclosedCall,
            Self::NoCalls | Self::NotRun => Code::EmptyInput,
            Self::SeveralLogs { .. } => Code::SeveralLogs,
            Self::RunStopped(_) => Code::RunStopped,
        }
    }
}

/// A fault, and where it is.
#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    pub place: Place,
    /// The index of the event at fault, if it is one event's.
    pub event: Option<u32>,
}

#[derive(Clone, Default)]
pub struct Faults {
    kept: Vec<Finding>,
    /// For each code: how many there are, and the place of the earliest.
    counts: [(u32, Place); Code::COUNT],
}

impl Faults {
    pub fn count(&self, code: Code) -> u32 {
        self.counts[code as usize].0
    }

    pub fn total(&self) -> u64 {
        self.counts.iter().map(|&(count, _)| u64::from(count)).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// How many are only the cut edges of a window.
    pub fn cuts(&self) -> u64 {
        u64::from(self.count(Code::CutStart)) + u64::from(self.count(Code::CutEnd))
    }

    /// Whether reading on is pointless.
    #[inline]
    pub fn is_fatal(&self) -> bool {
        self.count(Code::Limit) > 0 || self.count(Code::UnknownFormat) > 0 || self.count(Code::Ambiguous) > 0
    }

    #[cold]
    pub fn add(&mut self, fault: Fault, place: Place) {
        self.keep(Finding { fault, place, event: None });
    }

    #[cold]
    pub fn add_at(&mut self, fault: Fault, event: Event) {
        self.keep(Finding { fault, place: event.place, event: Some(event.index) });
    }

    pub fn keep(&mut self, finding: Finding) {
        let code = finding.fault.code();
        let (count, earliest) = &mut self.counts[code as usize];
        if code == Code::Limit && *count > 0 {
            return;
        }
        let is_earliest = *count == 0 || finding.place < *earliest;
        if is_earliest {
            *earliest = finding.place;
        }
        *count = count.saturating_add(1);
        if *count <= MOST_KEPT {
            self.kept.push(finding);
        } else if is_earliest && let Some(last) = self.kept.iter_mut().rfind(|kept| kept.fault.code() == code) {
            // Tracks are simulated one after another, so the earliest fault may be found late.
            *last = finding;
        }
    }

    /// Errors first, then warnings; each in the order of the input.
    pub fn in_order(&self, repair: bool) -> Vec<&Finding> {
        let mut findings: Vec<&Finding> = self.kept.iter().collect();
        sort_by_key(&mut findings, |Finding { fault, place, .. }| {
            // Whatever is only found at the input's end may be the echo of anything before it.
            let stage = match fault.code() {
                Code::Limit | Code::UnknownFormat | Code::Ambiguous | Code::Encoding => 0,
                Code::UnclosedCall => 2,
                Code::EmptyInput => 3,
                _ => 1,
            };
            (fault.code().severity(repair), stage, *place, fault.code())
        });
        findings
    }

    /// Whether a call that another's end took along has an end of its own, further on.
    pub fn ends_later(&self, call: Event) -> bool {
        let is_its_end = |fault: &Fault| match *fault {
            Fault::EndWithoutStart { function } | Fault::CutStart { function } => function == call.function(),
            _ => false,
        };
        self.kept.iter().any(|finding| finding.place > call.place && is_its_end(&finding.fault))
    }

    pub fn first_error(&self, repair: bool) -> Option<&Finding> {
        self.in_order(repair).first().copied().filter(|first| first.fault.code().severity(repair) == Severity::Error)
    }

    /// Keeps up when the times gain decimals.
    pub fn multiply_times(&mut self, factor: Time) {
        for finding in &mut self.kept {
            if let Fault::TimeGoesBackwards { by, .. } | Fault::Overlap { by, .. } = &mut finding.fault {
                *by = by.saturating_mul(factor);
            }
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.kept.extend(other.kept);
        for (own, (count, earliest)) in self.counts.iter_mut().zip(other.counts).filter(|(_, other)| other.0 > 0) {
            *own = (own.0.saturating_add(count), if own.0 == 0 { earliest } else { earliest.min(own.1) });
        }
    }
}
