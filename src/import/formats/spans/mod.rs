//! What distributed tracing writes: spans, each with an id, a parent and a service.

pub mod console;
pub mod dotnet;
mod exporters;
mod failure;
pub mod jaeger;
pub mod otlp;
mod terminal;
pub mod zipkin;

use crate::import::builder::Builder;
use crate::import::interner::Interner;
use crate::import::json::Value;
use crate::import::text::clock::Clock;
use crate::import::text::timestamp;
use crate::model::decimal::{Measure, Stamp};
use crate::model::event::Place;
use crate::model::span::Ties;
use crate::model::wording::quote;

/// Spans whose service is named elsewhere in the file, and maybe after them.
#[derive(Default)]
struct Unplaced {
    texts: Interner,
    spans: Vec<Waiting>,
}

struct Waiting {
    name: u32,
    /// The key under which its service will be named.
    process: u32,
    ties: Ties,
    times: [Stamp; 2],
    position: (Place, u32),
}

impl Unplaced {
    fn add(&mut self, name: Value, process: &[u8], ties: Ties, times: [Stamp; 2], builder: &Builder) {
        let (name, process) = (self.texts.intern(&name.text()), self.texts.intern(process));
        self.spans.push(Waiting { name, process, ties, times, position: builder.position() });
    }

    fn write<'a>(&mut self, service: impl Fn(&[u8]) -> &'a [u8], builder: &mut Builder) {
        for Waiting { name, process, ties, times, position: (place, index) } in self.spans.drain(..) {
            builder.move_to_event(place, index);
            let function = builder.function_in(self.texts.name(name), service(self.texts.name(process)));
            function.and_then(|function| builder.traced_span(function, ties, times));
        }
    }
}

/// A span's time that is written as a date. `key` is for the message.
fn date_of(text: &[u8], key: &str, builder: &mut Builder) -> Option<Stamp> {
    match timestamp::whole(text, Measure::nanoseconds(1)).map(|time| Clock::default().next(time)) {
        // Go and .NET write the year 1 for no time.
        _ if text.is_empty() || text.starts_with(b"0001-") => {
            builder.bad(format!("This span has no \"{key}\". Give it one."))
        }
        Some(Ok(stamp)) => Some(stamp),
        Some(Err(date)) => builder.bad(date.message()),
        None => builder.bad(format!("This span's \"{key}\" is {}. Write it like 2026-01-31T10:30:00.5Z.", quote(text))),
    }
}

/// Notes each item of a list that is not read.
fn skip_items(list: Value, what: &'static str, builder: &mut Builder) {
    list.items().for_each(|_| _ = builder.skip(what));
}
