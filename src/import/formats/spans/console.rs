//! What OpenTelemetry's console exporters for Python, Go and Node print: one object a span, among the program's own
//! output, and perhaps with a container's name before each line.

use super::exporters::read_span;
use crate::import::builder::Builder;
use crate::import::json::{Printed, Value};
use crate::import::reader::{Certainty, Claim, Head, LineReader};
use crate::model::bytes::{find, split_first};
use crate::model::event::Place;
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::limits::{self, Limit};

/// Some keys of each exporter's spans, among them one that its other output and Zipkin's spans lack.
const MARKS: [[&str; 3]; 3] =
    [["context", "span_id", "parent_id"], ["SpanContext", "SpanID", "StartTime"], ["traceId", "duration", "links"]];

pub fn detect(head: &Head) -> Option<Claim> {
    MARKS.iter().find(|keys| keys.iter().all(|key| head.has(key)))?;
    let (mut trial, mut builder) = (Console::default(), Builder::default());
    head.lines().for_each(|line| _ = trial.line(line, &mut builder));
    trial.has_spans.then(|| Certainty::Certain.claim(Format::Spans, Console::default()))
}

#[derive(Default)]
struct Console {
    open: Option<Object>,
    has_spans: bool,
}

#[derive(Default)]
struct Object {
    printed: Printed,
    /// What stands before its bracket.
    prefix: Vec<u8>,
    position: (Place, u32),
}

impl Object {
    /// The line without that prefix, if it has it too.
    fn part_of<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        let split = line.split_at_checked(self.prefix.len());
        split.filter(|(own, _)| self.begins_like(own)).map_or(line, |(_, rest)| rest)
    }

    /// Whether the line opens an object that has no key. That is the next one, so this one has lost its end.
    fn is_cut_by(&self, line: &[u8]) -> bool {
        !self.printed.is_in_list() && split_first(line, b'{').is_some_and(|(before, _)| self.begins_like(before))
    }

    /// A time in the prefix will have other digits.
    fn begins_like(&self, text: &[u8]) -> bool {
        let is_alike = |(a, b): (&u8, &u8)| a == b || a.is_ascii_digit() && b.is_ascii_digit();
        text.len() <= self.prefix.len() && text.iter().zip(&self.prefix).all(is_alike)
    }
}

impl LineReader for Console {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        let (Place { line: number, .. }, index) = builder.position();
        let (mut rest, mut is_read) = (line, false);
        if self.open.as_ref().is_some_and(|open| open.is_cut_by(line)) {
            self.finish(builder);
        }
        if let Some(open) = &mut self.open {
            if open.printed.json.len() > limits::RECORD_BYTES {
                return builder.limit(Limit::Record);
            }
            (rest, is_read) = (open.printed.take(open.part_of(line))?, true);
            self.close(builder);
        }
        let (mut column, mut counted) = (1, 0);
        while let Some(at) = memchr::memchr(b'{', rest) {
            let (before, text) = line.split_at(line.len() - rest.len() + at);
            column += before[counted..].iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u32;
            counted = before.len();
            let open =
                self.open.insert(Object { position: (Place { line: number, column }, index), ..Object::default() });
            match open.printed.take(text) {
                Some(after) => (rest, is_read) = (after, true),
                None if matches!(text[1..].trim_ascii_start(), [] | [b'"', ..]) => {
                    open.prefix = before.into();
                    return None;
                }
                None => {
                    self.open = None;
                    break;
                }
            }
            self.close(builder);
        }
        if is_read || !line.iter().any(u8::is_ascii_alphanumeric) { None } else { builder.skip("other line") }
    }

    fn finish(&mut self, builder: &mut Builder) -> Option<()> {
        let Object { printed, position, .. } = self.open.take()?;
        let has = |key: &&str| find(&printed.json, key.as_bytes()).is_some();
        builder.at(position, |builder| match ["trace_id", "TraceID", "traceId", "resource"].iter().any(has) {
            true => builder.fault(Fault::TruncatedText),
            false => _ = builder.skip("other object"),
        });
        None
    }
}

impl Console {
    fn close(&mut self, builder: &mut Builder) -> Option<()> {
        let Object { printed, position, .. } = self.open.take()?;
        builder.at(position, |builder| match read_span(Value::of(&printed.json), builder) {
            true => self.has_spans = true,
            false => _ = builder.skip("other object"),
        });
        None
    }
}
