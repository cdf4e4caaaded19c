//! Chrome's `samples` and `stackFrames`. Whether they are read is only known at the file's end.

use super::microseconds;
use crate::import::builder::{Builder, TrackId};
use crate::import::interner::Interner;
use crate::import::json::Value;
use crate::import::samples::{Nodes, Sample};
use crate::model::column::Column;
use crate::model::decimal::ONE;
use crate::model::limits::{self, Limit};

#[derive(Default)]
pub struct Sampled {
    /// A frame's id may be any text.
    ids: Interner,
    nodes: Nodes,
    has_frames: bool,
    /// By the index of their track.
    samples: Vec<(TrackId, Column<Sample>)>,
    count: u32,
    /// The first time, which the others count from.
    zero: Option<i128>,
}

impl Sampled {
    pub fn add_frame(&mut self, id: &[u8], [name, parent]: [Value; 2], builder: &mut Builder) {
        let function = match name.raw {
            b"(root)" | b"(idle)" => None,
            [] => builder.function(b"(anonymous)"),
            _ => builder.function(&name.text()),
        };
        let id = self.ids.intern(id).into();
        self.nodes.describe(id, function);
        if !parent.raw.is_empty() {
            self.nodes.adopt(self.ids.intern(&parent.text()).into(), id);
        }
        self.has_frames = true;
    }

    pub fn add_sample(&mut self, track: TrackId, ts: Value, frame: Value, builder: &mut Builder) -> Option<()> {
        if frame.raw.is_empty() {
            return builder.skip("sample");
        } else if self.count == limits::EVENTS {
            return builder.limit(Limit::Events);
        }
        let nanoseconds = microseconds(ts, "ts", builder)?.value.rounded(ONE).whole;
        let nanoseconds = i64::try_from(nanoseconds - *self.zero.get_or_insert(nanoseconds));
        let nanoseconds = nanoseconds.ok().or_else(|| builder.limit(Limit::Span))?;
        let node = self.nodes.number(self.ids.intern(&frame.text()).into());
        self.samples.resize(self.samples.len().max(track.index() + 1), Default::default());
        let (own, samples) = &mut self.samples[track.index()];
        samples.push(Sample { nanoseconds, node, place: builder.position().0 });
        (*own, self.count) = (track, self.count + 1);
        Some(())
    }

    pub fn has_stacks(&self) -> bool {
        self.has_frames && self.count > 0
    }

    pub fn finish(mut self, is_read: bool, builder: &mut Builder) {
        for (track, samples) in self.samples {
            if is_read {
                self.nodes.write(track, self.zero.unwrap_or(0), samples, builder);
                continue;
            }
            for sample in samples.iter() {
                builder.move_to(sample.place);
                builder.skip("sample");
            }
        }
    }
}
