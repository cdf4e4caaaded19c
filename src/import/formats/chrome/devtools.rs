//! The samples of JavaScript in a recording of DevTools: a `Profile` event on each thread that was sampled, and then
//! `ProfileChunk`s with its `pid` and `id`, from any thread.

use super::browser_work::BrowserWork;
use super::microseconds;
use crate::import::builder::{Builder, TrackId};
use crate::import::formats::v8::V8Nodes;
use crate::import::interner::Interner;
use crate::import::json::{Scanner, Stop, Value};
use crate::import::samples::Sample;
use crate::model::column::Column;
use crate::model::decimal::{Decimal, ONE};
use crate::model::limits::{self, Limit};
use crate::model::sort::sort_by_key;
use std::ops::Range;

#[derive(Default)]
pub struct Profiles {
    keys: Interner,
    profiles: Vec<Profile>,
    tree: V8Nodes,
    count: u32,
    /// The process of the page itself, as the recording ends. Frames of other sites have their own.
    pub page: Vec<u8>,
}

#[derive(Default)]
struct Profile {
    /// Once its own event has come.
    thread: Option<(TrackId, i128)>,
    /// Until the end, their times count from their chunk's start.
    samples: Column<Sample>,
    chunks: Vec<Chunk>,
}

struct Chunk {
    written: Decimal,
    samples: Range<u32>,
    length: i64,
}

impl Profiles {
    pub fn start(&mut self, key: &[u8], track: TrackId, [ts, args]: [Value; 2], builder: &mut Builder) -> Option<()> {
        let start = Some(args.get("data").get("startTime")).filter(|time| !time.raw.is_empty()).unwrap_or(ts);
        let (start, profile) = (microseconds(start, "startTime", builder)?.value.whole, self.number(key, builder)?);
        self.profiles[profile].thread.get_or_insert((track, start));
        Some(())
    }

    pub fn chunk(&mut self, key: &[u8], [ts, args]: [Value; 2], builder: &mut Builder) -> Option<()> {
        let (profile, mut ids, mut deltas) = (self.number(key, builder)?, Vec::new(), Vec::new());
        let base = (profile as u64) << 32;
        let is_valid = self.members(base, &mut args.inside(), &mut [&mut ids, &mut deltas], builder).is_ok();
        if !is_valid || ids.len() != deltas.len() {
            return builder.bad("This chunk needs a whole number in \"timeDeltas\" for each of its \"samples\".");
        } else if ids.len() as u32 > limits::EVENTS - self.count {
            return builder.limit(Limit::Events);
        }
        let (Profile { samples, chunks, .. }, mut length) = (&mut self.profiles[profile], 0_i64);
        let (first, place) = (samples.len(), builder.position().0);
        for (&id, delta) in ids.iter().zip(deltas) {
            length = length.saturating_add(delta);
            let node = self.tree.nodes.number(((id / 1000) as u64).wrapping_add(base));
            samples.push(Sample { nanoseconds: length, node, place });
        }
        self.count += ids.len() as u32;
        chunks.push(Chunk {
            written: Decimal::parse(ts.raw, 3).unwrap_or_default(),
            samples: first..samples.len(),
            length,
        });
        Some(())
    }

    /// Looks into a frame's event for the process of the outermost frame.
    pub fn note_page(&mut self, args: Value) {
        let data = args.get("data");
        for frame in data.get("frames").items().chain([data]) {
            if let [process, Value { raw: [], .. }] = frame.each(["processId", "parent"])
                && !process.raw.is_empty()
            {
                self.page = process.raw.into();
            }
        }
    }

    pub fn has_samples(&self) -> bool {
        self.profiles.iter().any(|profile| profile.thread.is_some() && profile.samples.len() > 1)
    }

    /// Writes the samples in place of all calls, which cover the same time.
    pub fn finish(mut self, tracks: &[TrackId], builder: &mut Builder) {
        sort_by_key(&mut self.profiles, |profile| profile.thread.map(|(track, start)| (track.index(), start)));
        for of_thread in self.profiles.chunk_by_mut(|a, b| a.track() == b.track()) {
            let Some((track, zero)) = of_thread[0].thread else {
                builder.skip("profile chunk");
                continue;
            };
            let (mut samples, mut end) = (Column::default(), i64::MIN);
            for profile in of_thread.iter_mut().filter(|profile| profile.samples.len() > 0) {
                // Two profilers can sample one thread at once. The time that the earlier has covered is not counted
                // again.
                let covered = end;
                for sample in profile.timed(zero).filter(|sample| sample.nanoseconds > covered) {
                    end = end.max(sample.nanoseconds);
                    samples.push(sample);
                }
                // Its last sample must not last until the next profile's first.
                samples.push(Sample { nanoseconds: end, node: self.tree.nodes.idle(), place: builder.position().0 });
            }
            let mut work = BrowserWork::of(track, zero, &self.tree.nodes, builder);
            self.tree.nodes.visit(samples, builder, &mut |time, stack, builder| work.sample(time, stack, builder));
        }
        tracks.iter().for_each(|&track| builder.skip_calls(track, "browser event"));
    }

    pub fn skip(self, builder: &mut Builder) {
        for sample in self.profiles.iter().flat_map(|profile| profile.samples.iter()) {
            builder.move_to(sample.place);
            builder.skip("sample");
        }
    }

    fn number(&mut self, key: &[u8], builder: &mut Builder) -> Option<usize> {
        let number = self.keys.intern(key) as usize;
        self.profiles.resize_with(self.keys.len(), Profile::default);
        if number < limits::TRACKS { Some(number) } else { builder.limit(Limit::Tracks) }
    }

    /// Goes once through `args`, `data` and `cpuProfile`. The lists are of the samples and of the deltas, times 1,000.
    fn members(
        &mut self,
        base: u64,
        scanner: &mut Scanner,
        lists: &mut [&mut Vec<i64>; 2],
        builder: &mut Builder,
    ) -> Result<(), Stop> {
        scanner.object(|member| match (member.key()?.raw, member.peek()?) {
            (b"data" | b"cpuProfile", b'{') => self.members(base, member, lists, builder),
            (b"nodes", b'[') => member.list(&mut |node| self.tree.read(base, node, builder)),
            (key @ (b"samples" | b"timeDeltas"), b'[') => member.list(&mut |item| {
                let list = &mut lists[usize::from(key != b"samples")];
                let first = Decimal::parse(item.value()?.raw, 3).and_then(|one| one.rounded(ONE).whole.try_into().ok());
                list.push(first.ok_or(Stop::Invalid)?);
                while let Some((_, next)) = item.listed_integer() {
                    list.push(1000 * next as i64);
                }
                Ok(())
            }),
            _ => member.value().map(drop),
        })
    }
}

impl Profile {
    fn track(&self) -> Option<TrackId> {
        Some(self.thread?.0)
    }

    /// Its samples, with their times since `zero`. The deltas run on from chunk to chunk, which may be out of order.
    fn timed(&mut self, zero: i128) -> impl Iterator<Item = Sample> {
        sort_by_key(&mut self.chunks, |chunk| chunk.written);
        let mut start = self.thread.map_or(0, |(_, start)| (start - zero).try_into().unwrap_or(i64::MAX));
        for Chunk { samples, length, .. } in &self.chunks {
            for at in samples.clone() {
                self.samples[at].nanoseconds = self.samples[at].nanoseconds.saturating_add(start);
            }
            start = start.saturating_add(*length);
        }
        self.samples.drain()
    }
}
