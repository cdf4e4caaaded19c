//! Tables for documents.

use crate::model::wording::printable;
use itertools::Itertools;

/// Text that stays text. A forge links and notifies even behind a backslash, so such words become code.
pub fn escape(text: &str) -> String {
    let text: String = text.chars().map(printable).collect();
    let is_break = |c: char| " `|".contains(c);
    let piece = |piece: &str| {
        let (word, rest) = piece.split_at(piece.find(is_break).unwrap_or(piece.len()));
        let word = if is_live(word) { format!("`{word}`") } else { backslashed(word).replace("](", "]\\(") };
        word + &backslashed(rest)
    };
    text.split_inclusive(is_break).map(piece).collect()
}

fn backslashed(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\`*_<>|&~$!".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub fn row(cells: &[&str]) -> String {
    format!("| {} |\n", cells.iter().map(|cell| escape(cell)).join(" | "))
}

/// Whether it would be a mention, a reference, a link or an emoji.
fn is_live(word: &str) -> bool {
    let is_emoji = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let is_numbered = |mark| word.split(mark).skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    ["@", "://", "www."].iter().any(|mark| word.contains(mark))
        || ["#", "!", "GH-"].into_iter().any(is_numbered)
        || word.rsplit_once(':').is_some_and(|(closed, _)| closed.split(':').skip(1).any(is_emoji))
}
