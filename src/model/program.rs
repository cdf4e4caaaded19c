//! What the recording of a program holds besides its calls: the source, the values, the input and output, and each line
//! run.

use super::time::Time;
use super::variables::Variables;
use serde::Serialize;

#[derive(Clone, Default)]
pub struct Program {
    pub source: String,
    /// One for each event of the trace.
    pub passages: Vec<Passage>,
    /// One for each line that was run, and one for each call that was left.
    pub moments: Vec<Moment>,
    pub variables: Variables,
    /// The lines that `input()` can read.
    pub input: String,
    pub output: String,
    pub error: Option<ProgramError>,
}

/// How a call is entered or left. Values are as the recorder wrote them.
#[derive(Clone)]
pub enum Passage {
    Entry(Entry),
    Exit(Exit),
}

#[derive(Clone, Default)]
pub struct Entry {
    /// `None` for what is not called: the top level, or the body of a class.
    pub arguments: Option<String>,
    /// The line in which the caller waits.
    pub caller_line: u32,
    /// Whether it is a generator that goes on.
    pub is_resumed: bool,
    /// The number under which its variables are kept. Version 1 of the recording has none.
    pub frame: Option<u32>,
}

#[derive(Clone)]
pub enum Exit {
    Returned(Option<String>),
    Yielded(String),
    Raised(String),
    /// The run was stopped first.
    Never,
}

/// The state after a step.
#[derive(Clone, Copy)]
pub struct Moment {
    /// How many lines have been run.
    pub time: Time,
    /// How many events of the trace have happened.
    pub events: u32,
    /// The line that was run, or the last one of the call that was left.
    pub line: u32,
    /// How many bytes have been printed.
    pub output: usize,
    /// Whether the step ran a line. Otherwise it left a call.
    pub is_line: bool,
}

/// Why a program did not run to its end.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ProgramError {
    pub message: String,
    pub line: Option<u32>,
}

impl Program {
    pub fn entry(&self, start: u32) -> &Entry {
        match &self.passages[start as usize] {
            Passage::Entry(entry) => entry,
            Passage::Exit(_) => unreachable!("event {start} is an end"),
        }
    }

    pub fn exit(&self, end: u32) -> &Exit {
        match &self.passages[end as usize] {
            Passage::Exit(exit) => exit,
            Passage::Entry(_) => unreachable!("event {end} is a start"),
        }
    }
}
