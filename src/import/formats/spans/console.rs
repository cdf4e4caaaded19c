//! What OpenTelemetry's console exporters for Python, Go and Node print: one object a span, among the program's own
//! output, and perhaps with a container's name before each line.

use super::exporters::read_span;
use super::terminal::{Printing, unwrapped};
use crate::import::builder::Builder;
use crate::import::json::{Printed, Value};
use crate::import::reader::{Certainty, Claim, Head, LineReader};
use crate::model::bytes::find;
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
    (trial.has_spans && head.pattern().is_none()).then(|| Certainty::Certain.claim(Format::Spans, Console::default()))
}

#[derive(Default)]
struct Console {
    printing: Printing<Object>,
    has_spans: bool,
}

#[derive(Default)]
struct Object {
    printed: Printed,
    /// Whether any line of it is. A copy may have lost that.
    is_indented: bool,
    position: (Place, u32),
}

impl LineReader for Console {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()> {
        let line = &*unwrapped(line);
        // A logger has its prefix on the first line only.
        let is_bare = matches!(line, [b' ' | b'\t' | b'"' | b'}', ..]);
        let latest = self.printing.open.len().checked_sub(1).filter(|_| is_bare).map(|at| (at, line));
        let Some((at, own)) = self.printing.owner(line).or(latest) else { return self.begin(line, 0, builder) };
        let object = &mut self.printing.open[at].1;
        let is_indented = matches!(own, [b' ' | b'\t', ..]) || own.starts_with("\u{a0}".as_bytes());
        if own.starts_with(b"{") && !object.printed.is_in_list() {
            // It has no key, so it is the next object, and this one has lost its end.
            cut(self.printing.open.remove(at).1, builder);
            return self.begin(line, 0, builder);
        } else if !is_indented && !own.starts_with(b"}") && object.is_indented {
            // Another thread has printed in between.
            return self.begin(line, 0, builder);
        } else if object.printed.json.len() > limits::RECORD_BYTES {
            return builder.limit(Limit::Record);
        }
        object.is_indented |= is_indented;
        let rest = object.printed.take(own)?;
        let object = self.printing.open.remove(at).1;
        self.read(object, builder);
        self.begin(line, line.len() - rest.len(), builder)
    }

    fn finish(&mut self, builder: &mut Builder) -> Option<()> {
        self.printing.open.drain(..).for_each(|(_, object)| cut(object, builder));
        None
    }
}

impl Console {
    /// Takes the objects that begin in a line, from an offset on.
    fn begin(&mut self, line: &[u8], mut from: usize, builder: &mut Builder) -> Option<()> {
        let ((mut place, index), mut counted) = (builder.position(), 0);
        while let Some(at) = memchr::memchr(b'{', &line[from..]) {
            let (before, text) = line.split_at(from + at);
            place.column += before[counted..].iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u32;
            counted = before.len();
            let mut object = Object { position: (place, index), ..Object::default() };
            match object.printed.take(text) {
                Some(rest) => from = line.len() - rest.len(),
                None if matches!(text.trim_ascii_end(), [.., b'{' | b'[' | b',']) => {
                    return self.printing.begin(before, object).map(|old| cut(old, builder));
                }
                None => {
                    cut(object, builder);
                    return None;
                }
            }
            self.read(object, builder);
        }
        if from > 0 || !line.iter().any(u8::is_ascii_alphanumeric) { None } else { builder.skip("other line") }
    }

    fn read(&mut self, object: Object, builder: &mut Builder) {
        match builder.at(object.position, |builder| read_span(Value::of(&object.printed.json), builder)) {
            true => self.has_spans = true,
            false if Value::object(&object.printed.json).is_some() => {
                _ = builder.at(object.position, |builder| builder.skip("other object"))
            }
            false => cut(object, builder),
        }
    }
}

/// For an object that is not whole.
fn cut(Object { printed, position, .. }: Object, builder: &mut Builder) {
    let has = |key: &&str| find(&printed.json, key.as_bytes()).is_some();
    builder.at(position, |builder| match ["trace_id", "TraceID", "traceId", "resource"].iter().any(has) {
        true => builder.fault(Fault::TruncatedText),
        false => _ = builder.skip("other object"),
    });
}
