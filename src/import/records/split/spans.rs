//! In text, tracing-subscriber writes the spans around an event as one field: `job{id=41}:download`. This makes that
//! field of its two other layouts.

use crate::import::records::record::{Field, Record, Selector, Shape};
use crate::model::bytes::find;

const KEY: &[u8] = b"span_path";

/// `"span": {"name": "download"}, "spans": [{"id": 41, "name": "job"}]`
#[inline]
pub fn add_path_of_object(record: &mut Record) {
    let is_list = |field: &Field| field.key.len() == 5 && record.text[field.key.clone()] == *b"spans";
    let Some(list) = record.fields.iter().position(is_list) else { return };
    let value = |key: &[u8]| record.find(&Selector::Key(key.into())).map(|field| record.value(field));
    let (Some(own), mut outer) = (value(b"span"), record.value(list)) else { return };
    // Only while a span is entered is it in the list too.
    if value(b"fields.message").or_else(|| value(b"message")) == Some(b"enter") {
        outer = outer.strip_suffix(b"]").and_then(|list| list.strip_suffix(own)).unwrap_or(outer);
    }
    // Each span's name is its last member.
    let (mut path, spans) = (Vec::new(), [outer, own].concat());
    let mut rest = &spans[..];
    while let Some(at) = find(rest, b"\"name\":\"")
        && let Some(length) = find(&rest[at + 8..], b"\"")
    {
        push_span(&mut path, &rest[at + 8..at + 8 + length], &rest[..at]);
        rest = &rest[at + 9 + length..];
    }
    add(record, &path);
}

/// The lines from an offset on, with the innermost span first: `in shop::job with id: 41`.
pub fn add_path_of_paragraph(record: &mut Record, from: usize) {
    let mut path = Vec::new();
    for span in
        record.text[from..].rsplit(|&byte| byte == b'\n').filter_map(|line| line.trim_ascii().strip_prefix(b"in "))
    {
        let (qualified, fields) = span.split_at(find(span, b" with ").unwrap_or(span.len()));
        push_span(&mut path, qualified.rsplit(|&byte| byte == b':').next().unwrap_or_default(), fields);
    }
    add(record, &path);
}

fn push_span(path: &mut Vec<u8>, name: &[u8], fields: &[u8]) {
    path.extend((!path.is_empty()).then_some(b':'));
    path.extend(name.iter().map(|&byte| if byte == b':' && find(name, b"::").is_none() { b' ' } else { byte }));
    path.push(b'{');
    path.extend(fields.iter().filter(|byte| !b"[]{},\"".contains(byte)));
    path.push(b'}');
}

fn add(record: &mut Record, path: &[u8]) {
    if path.is_empty() {
        return;
    }
    let (key, span) = (record.rewrite(0..0, KEY), record.rewrite(0..0, path));
    record.push(Field { key, span, shape: Shape::Keyed, ..Field::default() });
}
