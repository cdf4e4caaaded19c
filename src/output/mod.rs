//! A trace written out for other programs and for people.

pub mod export;
mod palette;
pub mod report;
pub mod svg;

pub use palette::Theme;
