//! A trace written out for other programs and for people.

pub mod export;
mod palette;
pub mod report;
pub mod svg;

// Only the hosts that draw pictures ask for it.
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub use palette::Theme;
