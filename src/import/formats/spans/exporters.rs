//! A span as each of OpenTelemetry's console exporters spells it.

use super::{date_of, failure, skip_items};
use crate::import::builder::Builder;
use crate::import::json::{Value, time_of};
use crate::model::decimal::{Measure, Stamp};
use crate::model::span::Bond;

/// Returns whether the object is a span, be that sound or not.
pub fn read_span(object: Value, builder: &mut Builder) -> bool {
    [node, go, python].iter().find_map(|read| read(object, builder)).map(|span| span.write(builder)).is_some()
}

struct Written<'a> {
    name: Value<'a>,
    /// Those of its trace, of itself and of its parent.
    ids: [Value<'a>; 3],
    service: Value<'a>,
    times: Option<[Stamp; 2]>,
    status: Value<'a>,
    events: Value<'a>,
    links: Value<'a>,
}

impl Written<'_> {
    fn write(self, builder: &mut Builder) -> Option<()> {
        let ([trace_id, id, parent], times) = (self.ids, self.times?);
        let ties = builder.ties(trace_id.raw, id.raw, parent.raw, Bond::Child);
        failure::by_status(self.status, self.events).inspect(|message| builder.fail(message));
        skip_items(self.events, "span event", builder);
        skip_items(self.links, "span link", builder);
        let function = builder.function_in(&self.name.text(), &self.service.text())?;
        builder.traced_span(function, ties, times)
    }
}

fn python<'a>(span: Value<'a>, builder: &mut Builder) -> Option<Written<'a>> {
    let [name, context, parent, start, end, resource, status, events, links] =
        span.each(["name", "context", "parent_id", "start_time", "end_time", "resource", "status", "events", "links"]);
    let [trace_id, id] = context.each(["trace_id", "span_id"]);
    (!id.raw.is_empty() && [start, end].iter().any(|time| !time.raw.is_empty())).then(|| {
        let (service, times) =
            (resource.get("attributes").get("service.name"), dates([start, end], ["start_time", "end_time"], builder));
        Written { name, ids: [trace_id, id, parent], service, times, status, events, links }
    })
}

fn go<'a>(span: Value<'a>, builder: &mut Builder) -> Option<Written<'a>> {
    let [name, context, parent, old_parent, start, end, resource, status, events, links] = span.each([
        "Name",
        "SpanContext",
        "Parent",
        "ParentSpanID",
        "StartTime",
        "EndTime",
        "Resource",
        "Status",
        "Events",
        "Links",
    ]);
    let [trace_id, id] = context.each(["TraceID", "SpanID"]);
    (!id.raw.is_empty()).then(|| {
        let service = resource.items().find(|attribute| attribute.get("Key").raw == b"service.name");
        let (service, times) = (
            service.unwrap_or_default().get("Value").get("Value"),
            dates([start, end], ["StartTime", "EndTime"], builder),
        );
        let parent = if parent.raw.is_empty() { old_parent } else { parent.get("SpanID") };
        Written { name, ids: [trace_id, id, parent], service, times, status, events, links }
    })
}

fn node<'a>(span: Value<'a>, builder: &mut Builder) -> Option<Written<'a>> {
    let [name, trace_id, id, parent, old_parent, start, duration, resource, status, events, links] = span.each([
        "name",
        "traceId",
        "id",
        "parentSpanContext",
        "parentId",
        "timestamp",
        "duration",
        "resource",
        "status",
        "events",
        "links",
    ]);
    [trace_id, id, links].iter().all(|value| !value.raw.is_empty()).then(|| {
        let mut time = |value, key| time_of(value, key, Measure::MICROSECONDS, builder);
        let times =
            time(start, "timestamp").and_then(|start| Some([start, start.plus(time(duration, "duration")?.value)]));
        let parent = if parent.raw.is_empty() { old_parent } else { parent.get("spanId") };
        let service = resource.get("attributes").get("service.name");
        Written { name, ids: [trace_id, id, parent], service, times, status, events, links }
    })
}

fn dates([start, end]: [Value; 2], keys: [&str; 2], builder: &mut Builder) -> Option<[Stamp; 2]> {
    Some([date_of(start.raw, keys[0], builder)?, date_of(end.raw, keys[1], builder)?])
}
