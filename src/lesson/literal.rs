//! Values as Python writes them, which is in more than one way.

use crate::model::bytes::run;
use crate::model::sort::sort_by;

/// The same for all spellings of a value: with either quotes, any blanks, and a set or a dictionary in any order.
/// `None` for what is no literal, or is too long to be asked for.
pub fn canonical(text: &str) -> Option<String> {
    // A tuple needs no brackets.
    let whole = format!("({text})");
    let mut rest = whole.as_str();
    let value = (text.len() < 200 && !text.trim().is_empty()).then(|| value(&mut rest))??;
    rest.is_empty().then_some(value)
}

fn value(rest: &mut &str) -> Option<String> {
    *rest = rest.trim_start();
    let first = rest.chars().next()?;
    let after = &rest[first.len_utf8()..];
    let (value, after) = match first {
        '(' | '[' | '{' => {
            *rest = after;
            return items(first, rest);
        }
        // A phone's keyboard curls its quotes.
        '\'' | '‘' | '’' => after.split_once(['\'', '’']).map(|(text, after)| (format!("'{text}'"), after))?,
        '"' | '“' | '”' => after.split_once(['"', '”']).map(|(text, after)| (format!("'{text}'"), after))?,
        _ if rest.starts_with("set()") => ("set()".into(), &rest[5..]),
        _ => {
            let (word, after) = rest
                .split_at(run(rest.as_bytes(), |&byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'.'));
            let is_number = word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
            let word = if word.contains('.') && !word.contains('e') { word.trim_end_matches('0') } else { word };
            (is_number || matches!(word, "True" | "False" | "None")).then(|| (word.into(), after))?
        }
    };
    *rest = after.trim_start();
    Some(value)
}

fn items(opening: char, rest: &mut &str) -> Option<String> {
    let closing = if opening == '(' { ')' } else { char::from(opening as u8 + 2) };
    let (mut items, mut has_comma) = (Vec::new(), false);
    while !eat(rest, closing) {
        let mut item = value(rest)?;
        if eat(rest, ':') {
            item = format!("{item}:{}", value(rest)?);
        }
        items.push(item);
        has_comma = eat(rest, ',') || (rest.starts_with(closing).then_some(has_comma)?);
    }
    if opening == '{' {
        sort_by(&mut items, String::cmp);
    }
    let is_only_grouped = opening == '(' && items.len() == 1 && !has_comma;
    if is_only_grouped { items.pop() } else { Some(format!("{opening}{}{closing}", items.join(","))) }
}

fn eat(rest: &mut &str, mark: char) -> bool {
    *rest = rest.trim_start();
    rest.strip_prefix(mark).map(|after| *rest = after).is_some()
}

#[cfg(test)]
mod tests {
    use super::canonical;

    #[test]
    fn spellings_of_one_value_agree_and_others_do_not() {
        let values: [&[&str]; 12] = [
            &["3", " 3 ", "(3)"],
            &["3.0", "3.00", "3."],
            &["'3'", "\"3\"", "“3”", "‘3’"],
            &["(3,)", "3,", "( 3 , )"],
            &["[3]", "[3,]"],
            &["[1, -2]", "[1,-2]"],
            &["[-2, 1]"],
            &["(1, 'a b')", "1,\"a b\""],
            &["(1, 'ab')"],
            &["{'a': [1], 'b': None}", "{\"b\":None,\"a\":[1]}"],
            &["{}"],
            &["set()"],
        ];
        for (one, spellings) in values.iter().enumerate() {
            for (other, others) in values.iter().enumerate() {
                let right = canonical(others[0]).unwrap();
                assert!(spellings.iter().all(|text| (canonical(text).unwrap() == right) == (one == other)));
            }
        }
    }

    #[test]
    fn what_is_no_literal_is_not_read() {
        for text in ["", "abc", "true", "[1", "[1 2]", "1) (2", "'a", "Node(1)", "[1, …]", "1 + 1", &"(".repeat(9999)]
        {
            assert_eq!(canonical(text), None, "{text}");
        }
    }
}
