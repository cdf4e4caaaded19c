//! What a caller can say about an input.

use crate::model::time::Ends;

/// How to read an input. The default leaves every choice to the input itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The number of functions. Default: what the text says, else the largest id + 1.
    pub n: Option<u64>,
    /// Default: inclusive for whole numbers with no unit, else instant.
    pub ends: Option<Ends>,
    /// Whether faults are repaired with a warning, or are errors. Default: repaired in trace files only.
    pub repair: Option<bool>,
    /// The layout of an app log's lines, or the columns of a table. Default: recognized from the first lines.
    pub pattern: Option<String>,
    /// What to count where a profile offers a choice, such as pprof's `alloc_space`. Default: the profile's own.
    pub metric: Option<String>,
    /// Whether to keep the events, which the attribution timeline needs.
    pub timeline: bool,
    /// Which of several `logs = […]` lists to read, from 0.
    pub(crate) list: u32,
}
