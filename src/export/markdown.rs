//! Tables for documents.

use crate::model::wording::printable;
use itertools::Itertools;

/// Text that stays text.
pub fn escape(text: &str) -> String {
    let escaped = |c: char| "\\`*_<>|&~$!(".contains(c).then_some('\\').into_iter().chain([printable(c)]);
    text.chars().flat_map(escaped).collect()
}

pub fn row(cells: &[&str]) -> String {
    format!("| {} |\n", cells.iter().map(|cell| escape(cell)).join(" | "))
}
