//! What a trace says about one call apart from its times. No reader keeps that: it is read from the text on request.

use super::json::{Scanner, Value};
use super::text::cursor::Cursor;
use crate::model::event::Place;
use crate::model::wording::shorten;

const MOST: usize = 200;
const DEEPEST: usize = 4;

/// The arguments, attributes or tags of the JSON object at `place`. `text` begins at `start`.
pub fn attributes(text: &[u8], start: Place, place: Place) -> Vec<(String, String)> {
    let mut cursor = Cursor::new(text, start, true);
    while cursor.place().line < place.line && cursor.line().is_some() {}
    while cursor.peek().is_some_and(|byte| cursor.place() < place || byte & 0xC0 == 0x80) {
        cursor.skip(1);
    }
    let mut found = Vec::new();
    for section in Scanner::new(cursor).each(["args", "attributes", "tags"]).unwrap_or_default() {
        flatten("", section, 0, &mut found);
    }
    found
}

fn flatten(path: &str, value: Value, depth: usize, found: &mut Vec<(String, String)>) {
    let below = |key: &[u8]| match String::from_utf8_lossy(key) {
        // OTLP wraps each value in its type.
        key if depth > 0 && key.ends_with("Value") && value.members().count() == 1 => path.into(),
        key if path.is_empty() => key.into_owned(),
        key => format!("{path}.{key}"),
    };
    if depth == 0 {
        // OTLP and Jaeger have a list of keys and values.
        for [key, value] in value.items().map(|item| item.each(["key", "value"])) {
            flatten(&key.string(), value, 1, found);
        }
    }
    if depth == 0 || depth < DEEPEST && value.members().next().is_some() {
        value.members().for_each(|(key, value)| flatten(&below(&key), value, depth + 1, found));
    } else if found.len() < MOST && !value.raw.is_empty() {
        found.push((shorten(path, 200), shorten(&value.string().replace(['\n', '\t'], " "), 2000)));
    }
}
