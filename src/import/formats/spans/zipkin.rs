//! Zipkin's JSON, version 2: a list of spans, or a list of such lists.

use super::skip_items;
use crate::import::builder::Builder;
use crate::import::json::{Picker, Scanner, Stop, Value, Visit, Visitor, Walk, after_remarks, time_of};
use crate::import::reader::{Certainty, Claim, Head};
use crate::model::decimal::{Decimal, Measure};
use crate::model::format::Format;
use crate::model::span::Bond;

const KEYS: [&str; 10] =
    ["traceId", "id", "parentId", "name", "timestamp", "duration", "shared", "kind", "localEndpoint", "annotations"];

pub fn detect(head: &Head) -> Option<Claim> {
    let mut scanner = after_remarks(head);
    // One or two lists may open before the first span.
    _ = scanner.expect(b'[').and_then(|()| scanner.expect(b'['));
    let [trace_id, id, timestamp] = scanner.each(["traceId", "id", "timestamp"]).ok()?;
    let is_timed = timestamp.raw.is_empty() || Decimal::parse(timestamp.raw, 0).is_some();
    let is_own = !trace_id.raw.is_empty() && !id.raw.is_empty() && is_timed && head.pattern().is_none();
    (is_own && ["traceId", "timestamp", "duration"].iter().all(|key| head.has_key(key)))
        .then(|| Certainty::Certain.claim(Format::Spans, Walk::new(Zipkin(Picker::default()))))
}

struct Zipkin(Picker);

impl Visitor for Zipkin {
    type Part = ();

    fn visit(
        &mut self,
        _: Option<()>,
        _: &[u8],
        first: u8,
        scanner: &mut Scanner,
        builder: &mut Builder,
    ) -> Result<Visit<()>, Stop> {
        Ok(match first {
            b'[' if scanner.depth < 2 => Visit::Enter(()),
            b'{' => {
                span(self.0.pick(&KEYS, scanner)?, builder);
                Visit::Read
            }
            _ => Visit::Ignore,
        })
    }
}

fn span(values: [Value; 10], builder: &mut Builder) -> Option<()> {
    let [trace_id, id, parent, name, start, duration, shared, kind, endpoint, annotations] = values;
    // Late data is sent as a second span of the same id, with no times.
    if start.raw.is_empty() {
        return builder.skip("untimed span");
    }
    let start = time_of(start, "timestamp", Measure::MICROSECONDS, builder)?;
    // A message that is only sent has no duration.
    let end = match duration.raw {
        [] => start,
        _ => start.plus(time_of(duration, "duration", Measure::MICROSECONDS, builder)?.value),
    };
    // Older tracers share a server's id with its client, and do not say so.
    let bond = if shared.raw == b"true" || kind.raw == b"SERVER" { Bond::Shared } else { Bond::Child };
    let ties = builder.ties(trace_id.raw, id.raw, parent.raw, bond);
    skip_items(annotations, "span event", builder);
    let function = builder.function_in(&name.text(), &endpoint.get("serviceName").text())?;
    builder.span(function, ties, start, end)
}
