//! Zipkin's JSON, version 2: a list of spans, or a list of such lists. A span may come in pieces, anywhere in it.

use super::{failure, skip_items};
use crate::import::builder::Builder;
use crate::import::interner::Interner;
use crate::import::json::{Picker, Scanner, Stop, Value, Visit, Visitor, Walk, reach_document, time_of};
use crate::import::reader::{Certainty, Claim, Head};
use crate::model::column::Column;
use crate::model::decimal::{Decimal, Measure, Stamp};
use crate::model::event::Place;
use crate::model::format::Format;
use crate::model::limits::{self, Limit};
use crate::model::span::{Bond, Ties};
use rustc_hash::FxHashMap;

const KEYS: [&str; 11] = [
    "traceId",
    "id",
    "parentId",
    "name",
    "timestamp",
    "duration",
    "shared",
    "kind",
    "localEndpoint",
    "tags",
    "annotations",
];

pub fn detect(head: &Head) -> Option<Claim> {
    let mut scanner = Scanner::new(head.cursor());
    // Behind a prefix, these keys could as well be an app log's.
    while !scanner.peek().and_then(|_| reach_document(&mut scanner, "?")).ok()? {
        scanner.skip_line().ok()?;
    }
    // One or two lists may open before the first span.
    _ = scanner.expect(b'[').and_then(|()| scanner.expect(b'['));
    let [trace_id, id, timestamp] = scanner.each(["traceId", "id", "timestamp"]).ok()?;
    // Thirteen digits are an app's own milliseconds.
    let is_timed = timestamp.raw.is_empty() || timestamp.raw.len() != 13 && Decimal::parse(timestamp.raw, 0).is_some();
    let is_own = !trace_id.raw.is_empty() && !id.raw.is_empty() && is_timed && head.pattern().is_none();
    (is_own && ["traceId", "timestamp", "duration"].iter().all(|key| head.has_key(key)))
        .then(|| Certainty::Certain.claim(Format::Spans, Walk::new(Zipkin::default())))
}

/// What is known of a span so far. Texts are numbered.
#[derive(Clone, Copy)]
struct Piece {
    ties: Ties,
    name: Option<u32>,
    service: Option<u32>,
    failure: Option<u32>,
    start: Option<Stamp>,
    duration: Option<Stamp>,
    /// A message that is only sent or received has no duration.
    is_message: bool,
    position: (Place, u32),
}

impl Piece {
    fn is_whole(&self) -> bool {
        self.name.is_some() && self.start.is_some() && self.duration.is_some()
    }

    /// As in Zipkin, the first of each value stays.
    fn merge(&mut self, later: Self) {
        (self.name, self.service) = (self.name.or(later.name), self.service.or(later.service));
        (self.start, self.duration) = (self.start.or(later.start), self.duration.or(later.duration));
        let bond = if later.ties.bond == Bond::Shared { Bond::Shared } else { self.ties.bond };
        self.ties = Ties { bond, ..if self.ties.parent.is_some() { self.ties } else { later.ties } };
        (self.failure, self.is_message) = (self.failure.or(later.failure), self.is_message || later.is_message);
    }
}

#[derive(Default)]
struct Zipkin {
    picker: Picker,
    texts: Interner,
    spans: Column<Piece>,
    /// The first span with an id, a half and a service. Under no service is the first of any.
    known: FxHashMap<(u32, bool, Option<u32>), u32>,
}

impl Visitor for Zipkin {
    type Part = ();
    const FIRST_KEYS: &str = "traceid";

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
                let piece = self.picker.pick(&KEYS, scanner)?;
                self.piece(piece, builder);
                Visit::Read
            }
            _ => Visit::Ignore,
        })
    }

    fn finish(&mut self, _: bool, builder: &mut Builder) {
        for span in self.spans.drain() {
            self.write(span, builder);
        }
    }
}

impl Zipkin {
    fn piece(&mut self, values: [Value; 11], builder: &mut Builder) -> Option<()> {
        let [trace_id, id, parent, name, start, duration, shared, kind, endpoint, tags, annotations] = values;
        if id.raw.is_empty() && start.raw.is_empty() {
            return builder.skip("other object");
        } else if self.spans.len() == limits::EVENTS / 2 {
            return builder.limit(Limit::Events);
        }
        let mut time = |value: Value, key| match value.raw {
            [] => Some(None),
            _ => time_of(value, key, Measure::MICROSECONDS, builder).map(Some),
        };
        let (start, duration, is_shared) =
            (time(start, "timestamp")?, time(duration, "duration")?, shared.raw == b"true");
        let [name, service] = [name, endpoint.get("serviceName")]
            .map(|text| (!text.raw.is_empty()).then(|| self.texts.intern(&text.text())));
        // Older tracers share a server's id with its client, and do not say so.
        let bond = if is_shared || kind.raw == b"SERVER" { Bond::Shared } else { Bond::Child };
        let ties = builder.ties(trace_id.raw, id.raw, parent.raw, bond);
        skip_items(annotations, "span event", builder);
        let is_message = matches!(kind.raw, b"PRODUCER" | b"CONSUMER");
        let failure = failure::by_tags(tags, Value::default()).map(|message| self.texts.intern(&message));
        self.add(
            Piece { ties, name, service, failure, start, duration, is_message, position: builder.position() },
            is_shared,
        );
        Some(())
    }

    fn add(&mut self, piece: Piece, is_shared: bool) {
        let mut own = self.spans.len();
        if let Some(id) = piece.ties.id {
            let fits = |first: &Piece| {
                let is_same_service = first.service.zip(piece.service).is_none_or(|(a, b)| a == b);
                is_same_service && !(first.is_whole() && piece.is_whole())
            };
            let keys = [piece.service, None].map(|service| (id, is_shared, service));
            own = keys
                .iter()
                .filter_map(|key| self.known.get(key).copied())
                .find(|&at| fits(&self.spans[at]))
                .unwrap_or(own);
            keys.into_iter().for_each(|key| _ = self.known.entry(key).or_insert(own));
        }
        if own < self.spans.len() { self.spans[own].merge(piece) } else { self.spans.push(piece) }
    }

    fn write(&self, span: Piece, builder: &mut Builder) -> Option<()> {
        builder.move_to_event(span.position.0, span.position.1);
        let start = span.start.or_else(|| builder.bad("This span has no \"timestamp\". Give it one."))?;
        let duration = span.duration.map(|duration| duration.value).or(span.is_message.then(Decimal::default));
        let duration = duration.or_else(|| builder.bad("This span has no \"duration\". Give it one."))?;
        let [name, service] = [span.name, span.service].map(|text| text.map_or(&[][..], |text| self.texts.name(text)));
        let function = builder.function_in(name, service)?;
        span.failure.inspect(|&message| builder.fail(self.texts.name(message)));
        builder.traced_span(function, span.ties, [start, start.plus(duration)])
    }
}
