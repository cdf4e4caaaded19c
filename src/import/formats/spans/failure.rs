//! Whether a span failed, and with which message.

use crate::import::json::Value;
use crate::model::bytes::{among, find};
use std::borrow::Cow;

/// By OpenTelemetry's status, as OTLP or a console exporter spells it. A recorded exception has the message too.
pub fn by_status<'a>(status: Value<'a>, events: Value<'a>) -> Option<Cow<'a, [u8]>> {
    let code = member(status, "code status_code")?;
    among(code.raw, "2 error status_code_error").then(|| {
        let message = member(status, "message description").or_else(|| in_events(events));
        message.unwrap_or_default().text()
    })
}

/// By the tags of Jaeger or Zipkin. The tag `error` is true in the one, and is the message, even an empty one, in the other.
pub fn by_tags<'a>(tags: Value<'a>, logs: Value<'a>) -> Option<Cow<'a, [u8]>> {
    // Most spans have many tags and no failure.
    find(tags.raw, b"\"error\"").or_else(|| find(tags.raw, b"\"ERROR\""))?;
    let error = pairs(tags).find(|(key, _)| **key == *b"error").map(|(_, value)| value);
    let has_status = member(tags, "otel.status_code").is_some_and(|code| code.raw == b"ERROR");
    (has_status || error.is_some_and(|error| !among(error.raw, "false 0"))).then(|| {
        let message = member(tags, "otel.status_description error.message error.msg exception.message")
            .or(error.filter(|error| !error.raw.is_empty() && !among(error.raw, "true false 1")))
            .or_else(|| in_events(logs));
        message.unwrap_or_default().text()
    })
}

/// That of the last event that tells of an error.
fn in_events(events: Value) -> Option<Value> {
    let message = |event| {
        let fields = member(event, "attributes fields")?;
        let is_error = member(fields, "event level").is_some_and(|kind| among(kind.raw, "error"));
        member(fields, "exception.message error.message error.object error")
            .or_else(|| member(fields, "message").filter(|_| is_error))
    };
    events.items().filter_map(message).last()
}

/// The first value under one of these keys that is not empty.
fn member<'a>(object: Value<'a>, keys: &str) -> Option<Value<'a>> {
    pairs(object).find(|(key, value)| among(key, keys) && !value.raw.is_empty()).map(|(_, value)| value)
}

/// Those of an object, or of a list of keys and values. OTLP and Go wrap each value, with its type first.
fn pairs(object: Value) -> impl Iterator<Item = (Cow<[u8]>, Value)> {
    let listed = object.items().filter_map(|item| {
        let [key, value] = ["key", "value"].map(|name| item.members().find(|(own, _)| among(own, name)));
        let (key, value) = (key?.1, value?.1);
        Some((key.text(), value.members().last().map_or(value, |(_, inner)| inner)))
    });
    object.members().chain(listed)
}
