//! Questions about a finished trace.

pub mod axis;
pub mod calls;
pub mod merge;
pub mod range;
pub mod relatives;
pub mod table;
pub mod window;
