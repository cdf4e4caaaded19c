//! Spans. Their parents may come later in the input, so here their ids are only numbered.

use super::Builder;
use crate::import::interner::Interner;
use crate::model::bytes::among;
use crate::model::decimal::Stamp;
use crate::model::event::{Action, FunctionId, Kind, WholeCall};
use crate::model::frame::Frame;
use crate::model::span::{Bond, Span, Ties};

#[derive(Default)]
pub struct Ids {
    traces: Interner,
    /// An id only has to be unique within its trace, so these begin with the trace's number.
    spans: Interner,
    key: Vec<u8>,
}

impl Ids {
    pub fn into_trace_ids(self) -> Vec<String> {
        (0..self.traces.len() as u32).map(|id| String::from_utf8_lossy(self.traces.name(id)).into()).collect()
    }

    fn number(&mut self, trace_id: Option<u32>, id: &[u8]) -> Option<u32> {
        self.key.clear();
        self.key.extend(trace_id.unwrap_or(u32::MAX).to_le_bytes());
        self.key.extend(id);
        (!id.is_empty()).then(|| self.spans.intern(&self.key))
    }
}

/// A column of whole numbers with a gap in it is saved as decimals by pandas.
fn plain(id: &[u8]) -> &[u8] {
    id.strip_prefix(b"0x").or(id.strip_suffix(b".0")).unwrap_or(id)
}

impl Builder {
    /// Numbers a span's ids, each of which may be empty.
    pub fn ties(&mut self, trace_id: &[u8], id: &[u8], parent: &[u8], bond: Bond) -> Ties {
        let ([trace_id, id, parent], ids) = ([trace_id, id, parent].map(plain), &mut self.span_ids);
        let trace_id = (!trace_id.is_empty()).then(|| ids.traces.intern(trace_id));
        let may_be_root = parent.iter().all(|&byte| byte == b'0')
            || parent.len() < 5 && among(parent, "- -1 null none nil nan na n/a root");
        Ties { trace_id, id: ids.number(trace_id, id), parent: ids.number(trace_id, parent), may_be_root, bond }
    }

    /// The same name in two services is two functions. `service` may be empty.
    pub fn function_in(&mut self, name: &[u8], service: &[u8]) -> Option<FunctionId> {
        let name = if name.is_empty() { b"(no name)" } else { name };
        if service.is_empty() {
            return self.function(name);
        }
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let frame = || Frame { name: text(name), service: Some(text(service)), ..Frame::default() };
        // No text has this byte.
        self.keyed_function(&[name, service].join(&0xFF), frame)
    }

    pub fn span(&mut self, function: FunctionId, ties: Ties, start: Stamp, end: Stamp) -> Option<()> {
        let call = self.whole_call(function, start, end)?;
        self.recording.spans.push(Span { call, ties });
        Some(())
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
