//! What the line of a failure says, without the logger's own fields.

use super::record::{Record, Shape};
use crate::model::bytes::among;
use crate::model::wording::first_line;

/// Whether the value of a field for an error tells of one. A number there measures something.
pub fn is_error(value: &[u8]) -> bool {
    !among(value, "false null none nil <nil> nan n/a ok {}") && !value.iter().all(|byte| b"0123456789.-".contains(byte))
}

/// Whether it has such a field by its key. Errors are rare, so the sample that gave the roles may have had none.
#[inline]
pub fn has_error(record: &Record) -> bool {
    let is_its_key = |at: usize| matches!(record.key(at), b"err" | b"error" | b"exception");
    (0..record.fields.len())
        .any(|at| record.fields[at].shape == Shape::Keyed && is_its_key(at) && is_error(record.value(at)))
}

/// `inside` is a place within its sentence. The others are the fields of an error, of an HTTP status and of the
/// message, of which the first that says something counts.
pub fn message(record: &Record, inside: usize, [error, status, message]: [Option<usize>; 3]) -> String {
    let (fields, all) = (&record.fields, 0..record.fields.len());
    let is_plain = |at: usize| fields[at].parent.is_none() && !matches!(fields[at].shape, Shape::Keyed | Shape::Cell);
    if let Some(mut first) = all
        .clone()
        .find(|&at| fields[at].span.end > inside && !matches!(fields[at].shape, Shape::Clock | Shape::Level))
        .filter(|&at| is_plain(at))
    {
        while first > 0 && fields[first].is_joined && matches!(fields[first - 1].shape, Shape::Word | Shape::Number) {
            first -= 1;
        }
        return first_line(&record.line()[record.written(fields[first].span.clone()).start..]);
    }
    let is_reason = |&at: &usize| {
        among(record.key(at), "err error exception exc reason message error.message error_message")
            && Some(at) != message
    };
    let mut reasons = error.into_iter().chain(all.filter(is_reason)).map(|at| record.value(at));
    let reason = reasons.find(|text| is_error(text) && !text.starts_with(b"{") && !among(text, "true"));
    let status = status.map(|at| [b"status ", record.value(at)].concat());
    first_line(reason.or(status.as_deref()).or(message.map(|at| record.value(at))).unwrap_or_default())
}
