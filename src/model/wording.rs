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

/// As much of a failure's message as is kept. A stack trace often follows it.
pub fn first_line(message: &[u8]) -> String {
    shorten(String::from_utf8_lossy(message).trim().lines().next().unwrap_or_default(), 200).trim_end().into()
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

/// Whether two texts are the same once they are printable, as a name is that was copied from the screen.
pub fn is_alike(a: &str, b: &str) -> bool {
    a.chars().map(printable).eq(b.chars().map(printable))
}

/// Whether a word is a slip of the fingers away from another. Names that differ in their digits are no such slip.
pub fn is_typo(word: &str, meant: &str) -> bool {
    let letters = |text: &str| String::from_iter(text.chars().filter(|c| !c.is_ascii_digit()).take(100));
    let most = (meant.chars().count() / 4).min(2);
    (1..=most).contains(&strsim::osa_distance(&letters(word), &letters(meant)))
}

pub fn nearest(word: &str, known: impl Iterator<Item = String>) -> String {
    known.min_by_key(|other| strsim::osa_distance(other, &shorten(word, 100))).unwrap_or_default()
}

pub fn no_option(name: &str, known: &[&str]) -> String {
    let [name, nearest] =
        [name, &nearest(name, known.iter().map(|&one| one.into()))].map(|text| quote(text.as_bytes()));
    format!("There is no option {name}. The nearest is {nearest}.")
}

/// For comparing in any case.
pub fn lower(text: &str) -> String {
    // The browser has Unicode's tables already, and a second copy is 9 kB.
    #[cfg(all(feature = "wasm", target_arch = "wasm32"))]
    return if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        js_sys::JsString::from(text).to_lower_case().into()
    };
    #[cfg(not(all(feature = "wasm", target_arch = "wasm32")))]
    text.to_lowercase()
}
