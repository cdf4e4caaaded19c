//! What OpenTelemetry's console exporter for .NET prints: a block of `Activity.Key: value` lines a span, among the
//! program's own output.

use super::date_of;
use crate::import::builder::Builder;
use crate::import::reader::{Certainty, Claim, Head, LineReader};
use crate::import::text::tidy::tidied;
use crate::model::bytes::{find, split_first};
use crate::model::decimal::{Decimal, integer};
use crate::model::event::Place;
use crate::model::format::Format;
use crate::model::span::Bond;

/// The first opens a block. The last counts only under the resource's heading, since a tag can have its key too.
const KEYS: [&str; 7] = [
    "Activity.TraceId:",
    "Activity.SpanId:",
    "Activity.ParentSpanId:",
    "Activity.DisplayName:",
    "Activity.StartTime:",
    "Activity.Duration:",
    "service.name:",
];

pub fn detect(head: &Head) -> Option<Claim> {
    (head.has(KEYS[0]) && head.has(KEYS[3])).then(|| Certainty::Certain.claim(Format::Spans, Dotnet::default()))
}

#[derive(Default)]
struct Dotnet {
    span: Option<Block>,
    /// Whether the lines are still that span's.
    is_in_block: bool,
}

#[derive(Default)]
struct Block {
    /// Those of the [`KEYS`]. A tag's value can run over several lines and look like one of them, so the first stays.
    values: [Option<Vec<u8>>; 7],
    has_resource: bool,
    position: (Place, u32),
}

impl LineReader for Dotnet {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        let line = tidied(line);
        // A container's name may stand before the key.
        let value = |key: &str| Some(line[find(&line, key.as_bytes())? + key.len()..].trim_ascii());
        if value(KEYS[0]).is_some() {
            let position = builder.position();
            self.finish(builder);
            (self.span, self.is_in_block) = (Some(Block { position, ..Block::default() }), true);
        }
        let is_blank = line.trim_ascii().is_empty();
        let Some(span) = self.span.as_mut().filter(|_| self.is_in_block) else {
            return if is_blank { None } else { builder.skip("other line") };
        };
        span.has_resource |= value("Resource associated with Activity:").is_some();
        self.is_in_block = !(is_blank && span.has_resource);
        let keys = &KEYS[..if span.has_resource { 7 } else { 6 }];
        let (slot, value) = keys.iter().enumerate().find_map(|(slot, key)| Some((slot, value(key)?)))?;
        span.values[slot].get_or_insert_with(|| value.into());
        Some(())
    }

    fn finish(&mut self, builder: &mut Builder) -> Option<()> {
        let Block { values, position, .. } = self.span.take()?;
        let [trace_id, id, parent, name, start, duration, service] = values.map(Option::unwrap_or_default);
        builder.move_to_event(position.0, position.1);
        let start = date_of(&start, "Activity.StartTime", builder)?;
        let duration = time_span(&duration)
            .or_else(|| builder.bad("This span needs an \"Activity.Duration\" like 00:00:00.0102512. Give it one."))?;
        let (ties, function) =
            (builder.ties(&trace_id, &id, &parent, Bond::Child), builder.function_in(&name, &service)?);
        builder.traced_span(function, ties, [start, start.plus(duration)])
    }
}

/// `00:00:00.0102512` or `2.03:00:00`, in nanoseconds. With other than seven decimals or none, it has been cut.
fn time_span(text: &[u8]) -> Option<Decimal> {
    let (hours, rest) = split_first(text, b':')?;
    let (days, hours) = split_first(hours, b'.').unwrap_or((b"0", hours));
    let (minutes, seconds) = split_first(rest, b':').filter(|(_, seconds)| matches!(seconds.len(), 2 | 10))?;
    let [days, hours, minutes] = [days, hours, minutes].map(|part| integer(part).map(i128::from));
    Some(Decimal::parse(seconds, 9)?.plus(Decimal::whole(((days? * 24 + hours?) * 60 + minutes?) * 60_000_000_000)))
}
