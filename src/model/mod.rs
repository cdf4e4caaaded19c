//! The nouns that every other folder speaks in.

pub mod bytes;
pub mod column;
pub mod decimal;
pub mod diagnostic;
pub mod event;
pub mod facts;
pub mod fault;
pub mod format;
pub mod frame;
pub mod lanes;
pub mod limits;
pub mod options;
pub mod path;
pub mod program;
pub mod question;
pub mod quoting;
pub mod recording;
pub mod sort;
pub mod span;
pub mod time;
pub mod timebase;
pub mod trace;
pub mod tree;
pub mod wording;
