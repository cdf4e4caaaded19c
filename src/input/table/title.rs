//! What a column's title says, however it is spelled.

use crate::decimal::Measure;
use crate::text::among;

/// The words of a column name, in lower case: `startTime (ms)` has start, time and ms.
pub fn words(cell: &[u8]) -> Vec<Vec<u8>> {
    let mut words = vec![Vec::new()];
    for (at, byte) in cell.iter().enumerate().take(100) {
        let is_letter = byte.is_ascii_alphanumeric() || !byte.is_ascii();
        if !is_letter || byte.is_ascii_uppercase() && at > 0 && cell[at - 1].is_ascii_lowercase() {
            words.push(Vec::new());
        }
        if is_letter && let Some(word) = words.last_mut() {
            word.push(byte.to_ascii_lowercase());
        }
    }
    // `timems` has no mark before its unit.
    if let [word] = &mut words[..]
        && let Some((stem, unit)) = word.split_last_chunk::<2>()
        && among(stem, "time timestamp start end duration")
        && among(unit, "ms us ns")
    {
        let unit = word.split_off(word.len() - 2);
        words.push(unit);
    }
    words
}

/// A column name without its unit, its brackets and its punctuation.
pub fn title(cell: &[u8]) -> Vec<u8> {
    let words = words(cell.split(|byte| b"([".contains(byte)).next().unwrap_or(cell));
    let meant = words.iter().filter(|word| Measure::named(word).is_none() && !among(word, "in at utc unix epoch"));
    let title: Vec<u8> = meant.flatten().copied().collect();
    if title.is_empty() { words.concat() } else { title }
}
