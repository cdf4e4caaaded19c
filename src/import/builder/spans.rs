//! Spans. Their parents may come later in the input, so here their ids are only numbered.

use super::Builder;
use crate::import::interner::Interner;
use crate::model::bytes::{among, string};
use crate::model::decimal::Stamp;
use crate::model::event::{Action, FunctionId, Kind, Place, WholeCall};
use crate::model::frame::Frame;
use crate::model::span::{Bond, Span, Ties};
use std::borrow::Cow;

/// A time with more nanoseconds than this, which is in 1973, is that of a real clock.
const REAL_TIME: i128 = 100_000_000_000_000_000;
const MOST_WAITING: usize = 10_000;

#[derive(Default)]
pub struct Ids {
    traces: Interner,
    /// An id only has to be unique within its trace, so these begin with the trace's number.
    spans: Interner,
    key: Vec<u8>,
    /// The spans that may have no start.
    waiting: Vec<Waiting>,
    has_real_clock: Option<bool>,
}

struct Waiting {
    function: FunctionId,
    ties: Ties,
    times: [Stamp; 2],
    position: (Place, u32),
}

impl Ids {
    pub fn into_trace_ids(self) -> Vec<String> {
        (0..self.traces.len() as u32).map(|id| string(self.traces.name(id))).collect()
    }

    fn number(&mut self, trace_id: Option<u32>, id: &[u8]) -> Option<u32> {
        self.key.clear();
        self.key.extend(trace_id.unwrap_or(u32::MAX).to_le_bytes());
        self.key.extend(id);
        (!id.is_empty()).then(|| self.spans.intern(&self.key))
    }
}

/// One spelling of an id. Case matters in base64 and in short names, but not in a hexadecimal number.
fn plain(id: &[u8]) -> Cow<'_, [u8]> {
    // A column of whole numbers with a gap in it is saved as decimals by pandas.
    let id = id.strip_prefix(b"0x").or(id.strip_suffix(b".0")).unwrap_or(id);
    let is_number = || id.len() >= 8 && id.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'-');
    if id.iter().any(u8::is_ascii_uppercase) && is_number() { id.to_ascii_lowercase().into() } else { id.into() }
}

impl Builder {
    /// Numbers a span's ids, each of which may be empty.
    pub fn ties(&mut self, trace_id: &[u8], id: &[u8], parent: &[u8], bond: Bond) -> Ties {
        let ([trace_id, id, parent], ids) = ([trace_id, id, parent].map(plain), &mut self.span_ids);
        let trace_id = (!trace_id.is_empty()).then(|| ids.traces.intern(&trace_id));
        let may_be_root = parent.iter().all(|&byte| byte == b'0')
            || parent.len() < 5 && among(&parent, "- -1 null none nil nan na n/a root");
        Ties { trace_id, id: ids.number(trace_id, &id), parent: ids.number(trace_id, &parent), may_be_root, bond }
    }

    /// The same name in two services is two functions. `service` may be empty.
    pub fn function_in(&mut self, name: &[u8], service: &[u8]) -> Option<FunctionId> {
        let name = if name.is_empty() { b"(no name)" } else { name };
        if service.is_empty() {
            return self.function(name);
        }
        let frame = || Frame { name: string(name), service: Some(string(service)), ..Frame::default() };
        // No text has this byte.
        self.keyed_function(&[name, service].join(&0xFF), frame)
    }

    pub fn span(&mut self, function: FunctionId, ties: Ties, start: Stamp, end: Stamp) -> Option<()> {
        let call = self.whole_call(function, start, end)?;
        self.recording.spans.push(Span { call, ties });
        Some(())
    }

    /// A span of a tracer, which writes 0 for a start that it lacks. An example may well start at 0, so
    /// such a span waits until another time has shown whether the clock is real.
    pub fn traced_span(&mut self, function: FunctionId, ties: Ties, times: [Stamp; 2]) -> Option<()> {
        let is_real = times.iter().any(|time| time.value.whole > REAL_TIME);
        let Ids { waiting, has_real_clock, .. } = &mut self.span_ids;
        waiting.push(Waiting { function, ties, times, position: (self.place, self.index) });
        if has_real_clock.is_some() || is_real || times[0].value.whole > 0 || waiting.len() == MOST_WAITING {
            has_real_clock.get_or_insert(is_real);
            self.settle_spans();
        }
        Some(())
    }

    pub(super) fn settle_spans(&mut self) {
        let mut waiting = std::mem::take(&mut self.span_ids.waiting);
        for Waiting { function, ties, times: [start, end], position: (place, index) } in waiting.drain(..) {
            self.move_to_event(place, index);
            match self.span_ids.has_real_clock {
                Some(true) if start.value.whole <= 0 => self.bad("This span has no start time. Give it one."),
                _ => self.span(function, ties, start, end),
            };
        }
        self.span_ids.waiting = waiting;
    }

    /// A span that had not ended when the input did. It lasts until the latest time so far.
    pub fn unfinished_span(&mut self, function: FunctionId, ties: Ties, start: Stamp) -> Option<()> {
        let time = self.time(start)?;
        let start = self.counted(2, Action::new(Kind::Start, function), time)?;
        self.recording.spans.push(Span { call: WholeCall { start, end: self.recording.timebase.latest() }, ties });
        self.unclosed(function);
        Some(())
    }
}
