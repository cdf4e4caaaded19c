//! Calls that name their parent, and may run beside their siblings.

use super::event::WholeCall;

#[derive(Clone, Copy)]
pub struct Span {
    pub call: WholeCall,
    pub ties: Ties,
}

/// Who a span is, and whose. Its ids are numbered from 0, in the order in which the input mentions them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ties {
    /// An index into the recording's trace ids.
    pub trace_id: Option<u32>,
    pub id: Option<u32>,
    pub parent: Option<u32>,
    /// Whether the parent's id may be a filler, such as 0, that stands for none.
    pub may_be_root: bool,
    pub bond: Bond,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Bond {
    /// Its parent waits for it.
    #[default]
    Child,
    /// Its parent set it off, and does not wait.
    Follower,
    /// The server's half of a span whose id the client's half has too. It is the child of that half, and the parent
    /// of all others that name the id.
    Shared,
}
