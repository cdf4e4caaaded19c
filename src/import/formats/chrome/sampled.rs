//! Chrome's `samples` and `stackFrames`. Whether they are read is only known at the file's end.

use super::microseconds;
use crate::import::builder::{Builder, TrackId};
use crate::import::interner::Interner;
use crate::import::json::Value;
use crate::import::samples::{Sample, Stacks};
use crate::model::decimal::ONE;
use crate::model::limits::{self, Limit};
use crate::model::sort::sort_by_key;

#[derive(Default)]
pub struct Sampled {
    /// A frame's id may be any text.
    ids: Interner,
    stacks: Stacks,
    has_frames: bool,
    samples: Vec<(TrackId, Sample)>,
}

impl Sampled {
    pub fn add_frame(&mut self, id: &[u8], [name, parent]: [Value; 2], builder: &mut Builder) {
        let function = match name.raw {
            b"(root)" | b"(idle)" => None,
            [] => builder.function(b"(anonymous)"),
            _ => builder.function(&name.text()),
        };
        let id = self.ids.intern(id).into();
        self.stacks.describe(id, function);
        if !parent.raw.is_empty() {
            self.stacks.adopt(self.ids.intern(&parent.text()).into(), id);
        }
        self.has_frames = true;
    }

    pub fn add_sample(&mut self, track: TrackId, ts: Value, frame: Value, builder: &mut Builder) -> Option<()> {
        if frame.raw.is_empty() {
            return builder.skip("sample");
        } else if self.samples.len() == limits::EVENTS as usize {
            return builder.limit(Limit::Events);
        }
        let nanoseconds = microseconds(ts, "ts", builder)?.value.rounded(ONE).whole;
        let node = self.ids.intern(&frame.text()).into();
        self.samples.push((track, Sample { nanoseconds, node, place: builder.position().0 }));
        Some(())
    }

    pub fn has_stacks(&self) -> bool {
        self.has_frames && !self.samples.is_empty()
    }

    pub fn finish(mut self, is_read: bool, builder: &mut Builder) {
        let mut by_track: Vec<(TrackId, Vec<Sample>)> = Vec::new();
        sort_by_key(&mut self.samples, |(track, _)| track.index());
        for (track, sample) in self.samples {
            match by_track.last_mut() {
                _ if !is_read => {
                    builder.move_to(sample.place);
                    builder.skip("sample");
                }
                Some((last, samples)) if *last == track => samples.push(sample),
                _ => by_track.push((track, vec![sample])),
            }
        }
        for (track, samples) in by_track {
            self.stacks.write(track, samples, builder);
        }
    }
}
