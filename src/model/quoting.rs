//! The one quoting rule of options: a value goes in double quotes, and a quote inside it is doubled, as in CSV.

use itertools::Itertools;

pub struct Entry {
    pub text: String,
    pub is_quoted: bool,
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// The quoted value that a text begins with, and the rest, which `is_rest` has to accept. People forget to double
/// their quotes, so where that reading fails, the quotes inside stand for themselves.
pub fn unquote(text: &str, is_rest: impl Fn(&str) -> bool) -> Option<(String, &str)> {
    let inner = text.strip_prefix('"')?;
    let quotes = || inner.match_indices('"').map(|(at, _)| at);
    let lone = quotes().step_by(2).find(|&at| !inner[at + 1..].starts_with('"'));
    match lone.filter(|&end| is_rest(&inner[end + 1..])) {
        Some(end) => Some((inner[..end].replace("\"\"", "\""), &inner[end + 1..])),
        None => quotes().find(|&end| is_rest(&inner[end + 1..])).map(|end| (inner[..end].into(), &inner[end + 1..])),
    }
}

/// Blank entries are among them.
pub fn entries(list: &str, separator: char) -> Vec<Entry> {
    let is_rest = |rest: &str| rest.trim_start().chars().next().is_none_or(|next| next == separator);
    let (mut entries, mut rest) = (Vec::new(), Some(list));
    while let Some(list) = rest.map(str::trim_start) {
        let quoted = unquote(list, is_rest);
        let is_quoted = quoted.is_some();
        let (text, after) = quoted.unwrap_or_else(|| {
            let (text, after) = list.split_at(bare_length(list, separator));
            (text.trim_end().into(), after)
        });
        entries.push(Entry { text, is_quoted });
        rest = after.trim_start().strip_prefix(separator);
    }
    entries
}

/// Whether a text can stand in a list as it is.
pub fn is_bare(text: &str, separator: char) -> bool {
    !text.contains([separator, '"', '(', '[', '<']) && text == text.trim()
}

/// The list whose [`entries`] are these texts.
pub fn list(texts: &[String], separator: char) -> String {
    let entry = |text: &String| if is_bare(text, separator) { text.clone() } else { quoted(text) };
    texts.iter().map(entry).join(&separator.to_string())
}

/// A comma within brackets belongs to its name, as in `add(Item, int)`.
fn bare_length(list: &str, separator: char) -> usize {
    let mut depth = 0_u32;
    let outside = list.find(|c| {
        depth = (depth + u32::from("([<".contains(c))).saturating_sub(")]>".contains(c).into());
        c == separator && (depth == 0 || separator != ',')
    });
    outside.or_else(|| list.find(separator).filter(|_| depth > 0)).unwrap_or(list.len())
}

#[cfg(test)]
mod tests {
    use super::{entries, list};
    use crate::testing::model::seeded;
    use proptest::collection::vec;
    use proptest::prelude::*;

    fn texts(list: &str, separator: char) -> Vec<String> {
        entries(list, separator).into_iter().map(|entry| entry.text).collect()
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_list_reads_back(all in vec("[a\",; (<>)\\\\é]{0,6}", 1..5), separator in prop_oneof![Just(','), Just(';')]) {
            prop_assert_eq!(texts(&list(&all, separator), separator), all);
        }
    }

    #[test]
    fn lists_as_people_write_them() {
        assert_eq!(texts("a, add(Item, int) ,<frozen,b", ','), ["a", "add(Item, int)", "<frozen", "b"]);
        assert_eq!(texts(r#""FROM "users"", "a,b""#, ','), [r#"FROM "users""#, "a,b"]);
        assert_eq!(
            texts(r#"f: the "slow" list; "g: a; b"; h: 1 < 2"#, ';'),
            [r#"f: the "slow" list"#, "g: a; b", "h: 1 < 2"]
        );
    }
}
