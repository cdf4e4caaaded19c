//! Jaeger's JSON: one trace, or several in a list or under `data`.

use super::{Unplaced, failure, skip_items};
use crate::import::builder::Builder;
use crate::import::interner::ByName;
use crate::import::json::{Picker, Scanner, Stop, Value, Visit, Visitor, Walk, time_of};
use crate::import::reader::{Certainty, Claim, Head};
use crate::model::decimal::Measure;
use crate::model::format::Format;
use crate::model::span::Bond;

const KEYS: [&str; 11] = [
    "traceID",
    "spanID",
    "parentSpanID",
    "references",
    "operationName",
    "startTime",
    "duration",
    "processID",
    "process",
    "tags",
    "logs",
];

pub fn detect(head: &Head) -> Option<Claim> {
    let is_own = ["spans", "spanID", "operationName"].iter().all(|key| head.has_key(key));
    is_own.then(|| Certainty::Certain.claim(Format::Spans, Walk::new(Jaeger::default())))
}

#[derive(Clone, Copy)]
enum Part {
    Traces,
    /// A trace, or the answer that has them under `data`.
    Trace,
    Spans,
}

#[derive(Default)]
struct Jaeger {
    picker: Picker,
    /// The service of each process of the present trace.
    services: ByName<Vec<u8>>,
    unplaced: Unplaced,
}

impl Visitor for Jaeger {
    type Part = Part;
    const FIRST_KEYS: &str = "data traceid";

    fn visit(
        &mut self,
        within: Option<Part>,
        key: &[u8],
        first: u8,
        scanner: &mut Scanner,
        builder: &mut Builder,
    ) -> Result<Visit<Part>, Stop> {
        match (within, first, key) {
            (Some(Part::Spans), b'{', _) => {
                let span = self.picker.pick(&KEYS, scanner)?;
                self.span(span, builder);
            }
            (None | Some(Part::Traces), b'{', _) => return Ok(Visit::Enter(Part::Trace)),
            (None, b'[', _) | (Some(Part::Trace), b'[', b"data") if scanner.depth < 2 => {
                return Ok(Visit::Enter(Part::Traces));
            }
            (Some(Part::Trace), b'[', b"spans") => return Ok(Visit::Enter(Part::Spans)),
            (Some(Part::Trace), b'{', b"processes") => {
                for (id, process) in scanner.value()?.members() {
                    *self.services.entry(&id) = process.get("serviceName").text().into();
                }
            }
            _ => return Ok(Visit::Ignore),
        }
        Ok(Visit::Read)
    }

    fn leave(&mut self, part: Part, builder: &mut Builder) {
        if let Part::Trace = part {
            let services = std::mem::take(&mut self.services);
            self.unplaced.write(|process| services.get(process).map_or(&[], |service| service), builder);
        }
    }
}

impl Jaeger {
    fn span(&mut self, values: [Value; 11], builder: &mut Builder) -> Option<()> {
        let [trace_id, id, parent, references, name, start, duration, process_id, process, tags, logs] = values;
        let start = time_of(start, "startTime", Measure::MICROSECONDS, builder)?;
        let end = start.plus(time_of(duration, "duration", Measure::MICROSECONDS, builder)?.value);
        // Of several references, the first to a parent in the same trace counts, or else the first of any kind.
        let references = references.items().map(|reference| reference.each(["refType", "traceID", "spanID"]));
        let own =
            references.filter(|[_, trace, _]| trace.raw.is_empty() || trace.raw.eq_ignore_ascii_case(trace_id.raw));
        let (parent, bond) = match own.min_by_key(|[kind, ..]| kind.raw == b"FOLLOWS_FROM") {
            Some([kind, _, parent]) if kind.raw == b"FOLLOWS_FROM" => (parent, Bond::Follower),
            Some([.., parent]) => (parent, Bond::Child),
            None => (parent, Bond::Child),
        };
        let ties = builder.ties(trace_id.raw, id.raw, parent.raw, bond);
        failure::by_tags(tags, logs).inspect(|message| builder.fail(message));
        skip_items(logs, "span event", builder);
        let service = process.get("serviceName").text();
        if service.is_empty() {
            self.unplaced.add(name, &process_id.text(), ties, [start, end], builder);
            return Some(());
        }
        let function = builder.function_in(&name.text(), &service)?;
        builder.traced_span(function, ties, [start, end])
    }
}
