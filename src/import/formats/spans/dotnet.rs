//! What OpenTelemetry's console exporter for .NET prints: a block of `Activity.Key: value` lines a span, among the
//! program's own output.

use super::date_of;
use super::terminal::{Printing, unwrapped};
use crate::import::builder::Builder;
use crate::import::reader::{Certainty, Claim, Head, LineReader};
use crate::import::text::tidy::tidied;
use crate::model::bytes::{find, split_first};
use crate::model::decimal::{Decimal, integer};
use crate::model::event::Place;
use crate::model::format::Format;
use crate::model::span::Bond;

/// The first opens a block. The last counts only under the resource's heading, since a tag can have its key too.
const KEYS: [&str; 10] = [
    "Activity.TraceId:",
    "Activity.SpanId:",
    "Activity.ParentSpanId:",
    "Activity.DisplayName:",
    "Activity.StartTime:",
    "Activity.Duration:",
    "StatusCode:",
    "Activity.StatusDescription:",
    "exception.message:",
    "service.name:",
];

pub fn detect(head: &Head) -> Option<Claim> {
    (head.has(KEYS[0]) && head.has(KEYS[3]) && head.pattern().is_none())
        .then(|| Certainty::Certain.claim(Format::Spans, Dotnet::default()))
}

#[derive(Default)]
struct Dotnet {
    printing: Printing<Block>,
}

#[derive(Default)]
struct Block {
    /// Those of the [`KEYS`]. A tag's value can run over several lines and look like one of them, so the first stays.
    values: [Option<Vec<u8>>; 10],
    has_resource: bool,
    position: (Place, u32),
}

impl LineReader for Dotnet {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        let line = unwrapped(line);
        let line = tidied(&line);
        let owner = self.printing.owner(&line);
        if let Some(at) = find(&line, KEYS[0].as_bytes()) {
            owner.and_then(|(last, _)| self.printing.open.remove(last).1.write(builder));
            let mut block = Block { position: builder.position(), ..Block::default() };
            block.take(&line[at..]);
            return self.printing.begin(line[..at].trim_ascii_end(), block)?.write(builder);
        }
        match owner {
            Some((at, own)) if own.trim_ascii().is_empty() && self.printing.open[at].1.has_resource => {
                self.printing.open.remove(at).1.write(builder)
            }
            Some((at, own)) => self.printing.open[at].1.take(own.trim_ascii()),
            None if line.trim_ascii().is_empty() => None,
            None => builder.skip("other line"),
        }
    }

    fn finish(&mut self, builder: &mut Builder) -> Option<()> {
        self.printing.open.drain(..).for_each(|(_, block)| _ = block.write(builder));
        None
    }
}

impl Block {
    fn take(&mut self, line: &[u8]) -> Option<()> {
        self.has_resource |= line == b"Resource associated with Activity:";
        let keys = &KEYS[..KEYS.len() - usize::from(!self.has_resource)];
        let (slot, value) =
            keys.iter().enumerate().find_map(|(slot, key)| Some((slot, line.strip_prefix(key.as_bytes())?)))?;
        self.values[slot].get_or_insert_with(|| value.trim_ascii().into());
        Some(())
    }

    fn write(self, builder: &mut Builder) -> Option<()> {
        let [trace_id, id, parent, name, start, duration, status, description, exception, service] =
            self.values.map(Option::unwrap_or_default);
        builder.at(self.position, |builder| {
            let start = date_of(&start, "Activity.StartTime", builder)?;
            let duration = time_span(&duration).or_else(|| {
                builder.bad("This span needs an \"Activity.Duration\" like 00:00:00.0102512. Give it one.")
            })?;
            let ties = builder.ties(&trace_id, &id, &parent, Bond::Child);
            if status == b"Error" {
                builder.fail(if description.is_empty() { &exception } else { &description });
            }
            let function = builder.function_in(&name, &service)?;
            builder.traced_span(function, ties, [start, start.plus(duration)])
        })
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
