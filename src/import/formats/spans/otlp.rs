//! OTLP JSON: one document, or one a line. Java logs one resource a line, with nothing around it.

use super::{Unplaced, failure, skip_items};
use crate::import::builder::Builder;
use crate::import::json::{Picker, Scanner, Stop, Value, Visit, Visitor, Walk, skip_section, starts, time_of};
use crate::import::reader::{Certainty, Claim, Head};
use crate::model::bytes::among;
use crate::model::decimal::Measure;
use crate::model::format::Format;
use crate::model::span::Bond;

/// The keys of the lists. The later ones are protobuf's own spelling, Grafana Tempo's, and those of older versions.
const RESOURCES: &str = "resourcespans resource_spans batches";
const SCOPES: &str = "scopespans scope_spans instrumentationlibraryspans";

const KEYS: [&str; 9] =
    ["traceId", "spanId", "parentSpanId", "name", "startTimeUnixNano", "endTimeUnixNano", "status", "events", "links"];

pub fn detect(head: &Head) -> Option<Claim> {
    let marks = ["resourceSpans", "resource_spans", "scopeSpans", "instrumentationLibrarySpans"];
    // An app log may mention an empty export.
    let has_spans = || head.pattern().is_none() && ["spanId", "span_id"].iter().any(|key| head.has_key(key));
    (marks.iter().any(|key| head.has_key(key)) && (starts(head).is_some() || has_spans()))
        .then(|| Certainty::Certain.claim(Format::Spans, Walk::new(Otlp::default())))
}

#[derive(Clone, Copy)]
enum Part {
    /// Anything around the list of resources.
    Wrapper,
    Resources,
    Resource,
    Scopes,
    Scope,
    Spans,
}

#[derive(Default)]
struct Otlp {
    picker: Picker,
    /// That of the present resource, once it is known.
    service: Option<Vec<u8>>,
    unplaced: Unplaced,
}

impl Visitor for Otlp {
    type Part = Part;
    const FIRST_KEYS: &str = "resourcespans resource_spans batches resource scopespans";

    fn visit(
        &mut self,
        within: Option<Part>,
        key: &[u8],
        first: u8,
        scanner: &mut Scanner,
        builder: &mut Builder,
    ) -> Result<Visit<Part>, Stop> {
        Ok(match (within, first) {
            (Some(Part::Spans), b'{') => {
                let span = self.picker.pick(&KEYS, scanner)?;
                self.span(span, builder);
                Visit::Read
            }
            (Some(Part::Wrapper), b'[') if among(key, RESOURCES) => Visit::Enter(Part::Resources),
            (Some(Part::Resources), b'{') => Visit::Enter(Part::Resource),
            (Some(Part::Wrapper | Part::Resource), b'[') if among(key, SCOPES) => Visit::Enter(Part::Scopes),
            (Some(Part::Wrapper | Part::Resource), b'{') if key == b"resource" => {
                self.service = Some(service(scanner.value()?));
                Visit::Read
            }
            (Some(Part::Wrapper), b'[') => skip_section("other list", scanner, builder)?,
            (None | Some(Part::Wrapper), b'{' | b'[') if scanner.depth < 3 && self.service.is_none() => {
                Visit::Enter(Part::Wrapper)
            }
            (Some(Part::Scopes), b'{') => Visit::Enter(Part::Scope),
            (Some(Part::Scope), b'[') if key == b"spans" => Visit::Enter(Part::Spans),
            _ => Visit::Ignore,
        })
    }

    fn leave(&mut self, part: Part, builder: &mut Builder) {
        if let Part::Wrapper | Part::Resource = part {
            let service = self.service.take().unwrap_or_default();
            self.unplaced.write(|_| &service, builder);
        }
    }
}

impl Otlp {
    fn span(&mut self, values: [Value; 9], builder: &mut Builder) -> Option<()> {
        let [trace_id, id, parent, name, start, end, status, events, links] = values;
        let start = time_of(start, "startTimeUnixNano", Measure::nanoseconds(1), builder)?;
        let end = time_of(end, "endTimeUnixNano", Measure::nanoseconds(1), builder)?;
        let ties = builder.ties(&trace_id.text(), &id.text(), &parent.text(), Bond::Child);
        failure::by_status(status, events).inspect(|message| builder.fail(message));
        skip_items(events, "span event", builder);
        skip_items(links, "span link", builder);
        self.unplaced.add(name, b"", ties, [start, end], builder);
        self.service.as_ref().map(|service| self.unplaced.write(|_| service, builder))
    }
}

fn service(resource: Value) -> Vec<u8> {
    let attribute = resource.get("attributes").items().find(|attribute| attribute.get("key").raw == b"service.name");
    let value = attribute.and_then(|attribute| attribute.get("value").members().next());
    value.map_or(Vec::new(), |(_, name)| name.text().into())
}
