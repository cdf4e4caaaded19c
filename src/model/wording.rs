//! How users' own text, and counts, go into a message.

use super::bytes::run;

/// Control characters would act on a terminal, and are not allowed in XML.
pub fn printable(c: char) -> char {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if c.is_control() || reorders || matches!(c, '\u{fffe}' | '\u{ffff}') { '�' } else { c }
}

/// Printable text of at most `most` characters.
pub fn shorten(text: &str, most: usize) -> String {
    let cut = text.chars().nth(most).is_some();
    text.chars().take(most.saturating_sub(cut.into())).map(printable).chain(cut.then_some('…')).collect()
}

pub fn quote(bytes: &[u8]) -> String {
    format!("\"{}\"", shorten(&String::from_utf8_lossy(bytes), 60))
}

/// "1 event", "1,200 events".
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(&number.to_string()), if number == 1 { "" } else { "s" })
}

/// Puts commas into the whole part of a number.
pub fn grouped(number: &str) -> String {
    let mut text = number.to_owned();
    let mut at = run(number.as_bytes(), |&byte| byte.is_ascii_digit() || byte == b'-');
    while at > 3 + usize::from(number.starts_with('-')) {
        at -= 3;
        text.insert(at, ',');
    }
    text
}
