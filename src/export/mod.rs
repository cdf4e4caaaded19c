//! A trace written out for other programs and for people. A file can be larger than the log, so it is handed to a
//! `write` function piece by piece.

pub mod chrome;
pub mod csv;
pub mod figure;
pub mod folded;
pub mod json;
pub mod markdown;
mod names;
pub mod report;
pub mod svg;
pub mod table;

#[cfg(test)]
mod tests;
