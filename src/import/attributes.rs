//! What a trace says about one call apart from its times. No reader keeps that: it is read from the text on request.

use super::json::{Printed, Scanner, Value};
use super::text::cursor::Cursor;
use crate::model::event::Place;
use crate::model::wording::shorten;

const SECTIONS: [&str; 3] = ["args", "attributes", "tags"];
const MOST: usize = 200;
const DEEPEST: usize = 4;

/// The arguments, attributes or tags of the JSON object at `place`. `text` begins at `start`.
pub fn attributes(text: &[u8], start: Place, place: Place) -> Vec<(String, String)> {
    let mut cursor = Cursor::new(text, start, true);
    while cursor.place().line < place.line && cursor.line().is_some() {}
    while cursor.peek().is_some_and(|byte| cursor.place() < place || byte & 0xC0 == 0x80) {
        cursor.skip(1);
    }
    let (mut found, mut printed) = (Vec::new(), Printed::default());
    let sections = Scanner::new(cursor).each(SECTIONS).unwrap_or_else(|_| {
        // Node's console prints no JSON.
        let is_object = cursor.peek() == Some(b'{');
        while is_object && cursor.line().is_some_and(|(_, line)| printed.take(line).is_none()) {}
        Value::of(&printed.json).each(SECTIONS)
    });
    for section in sections {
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
