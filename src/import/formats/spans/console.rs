//! What the console exporter of OpenTelemetry's Python SDK prints: one object a span, among the program's own output.

use super::skip_items;
use crate::import::builder::Builder;
use crate::import::json::{Picker, Scanner, Stop, Value, Visit, Visitor, Walk};
use crate::import::reader::{Certainty, Claim, Head};
use crate::import::text::clock::Clock;
use crate::import::text::timestamp;
use crate::model::decimal::{Measure, Stamp};
use crate::model::format::Format;
use crate::model::span::Bond;
use crate::model::wording::quote;

const KEYS: [&str; 8] = ["name", "context", "parent_id", "start_time", "end_time", "resource", "events", "links"];

pub fn detect(head: &Head) -> Option<Claim> {
    let is_own = ["context", "span_id", "parent_id", "start_time", "end_time"].iter().all(|key| head.has_key(key));
    is_own.then(|| Certainty::Certain.claim(Format::Spans, Walk::new(Console::default())))
}

#[derive(Default)]
struct Console {
    picker: Picker,
    clock: Clock,
}

impl Visitor for Console {
    type Part = ();

    fn visit(
        &mut self,
        within: Option<()>,
        _: &[u8],
        first: u8,
        scanner: &mut Scanner,
        builder: &mut Builder,
    ) -> Result<Visit<()>, Stop> {
        let mut inside = *scanner;
        inside.cursor.skip_ascii(1);
        match (first, inside.peek()?) {
            (b'{', b'"') => {
                let span = self.picker.pick(&KEYS, scanner)?;
                self.span(span, builder)
            }
            (b'[', b'{') if within.is_none() => return Ok(Visit::Enter(())),
            _ if within.is_some() => return Ok(Visit::Ignore),
            // The program has printed a list, a dictionary or `[INFO]`.
            _ => scanner.skip_line().map(|()| builder.skip("other line"))?,
        };
        Ok(Visit::Read)
    }
}

impl Console {
    fn span(&mut self, values: [Value; 8], builder: &mut Builder) -> Option<()> {
        let [name, context, parent, start, end, resource, events, links] = values;
        let [trace_id, id] = context.each(["trace_id", "span_id"]);
        if id.raw.is_empty() {
            return builder.skip("other object");
        }
        let (start, end) = (self.time(start, "start_time", builder)?, self.time(end, "end_time", builder)?);
        let ties = builder.ties(trace_id.raw, id.raw, parent.raw, Bond::Child);
        skip_items(events, "span event", builder);
        skip_items(links, "span link", builder);
        let function = builder.function_in(&name.text(), &resource.get("attributes").get("service.name").text())?;
        builder.span(function, ties, start, end)
    }

    fn time(&mut self, value: Value, key: &str, builder: &mut Builder) -> Option<Stamp> {
        match timestamp::whole(value.raw, Measure::nanoseconds(1)).map(|time| self.clock.next(time)) {
            Some(Ok(stamp)) => Some(stamp),
            Some(Err(date)) => builder.bad(date.message()),
            None => {
                let advice = "Write it like 2026-01-31T10:30:00.5Z.";
                builder.bad(format!("This span's \"{key}\" is {}. {advice}", quote(value.raw)))
            }
        }
    }
}
