//! Chrome Trace Event JSON.

mod asynchronous;
mod browser_work;
mod devtools;
mod sampled;
mod threads;

use crate::import::builder::{Builder, TrackId};
use crate::import::json::{
    Outline, Picker, Scanner, Stop, Value, Visit, Visitor, Walk, lists_records, skip_section, time_of,
};
use crate::import::reader::{Certainty, Claim, Head};
use crate::model::decimal::{Decimal, Measure, Stamp};
use crate::model::event::{FunctionId, Kind, NAMELESS, Place};
use crate::model::fault::Fault;
use crate::model::format::Format;
use asynchronous::AsyncEvents;
use devtools::Profiles;
use sampled::Sampled;
use threads::{Threads, thread_of};

pub fn detect(head: &Head) -> Option<Claim> {
    let outline = Outline::of(head)?;
    let phased = outline.records.iter().filter(|keys| keys.iter().any(|key| **key == *b"ph")).count();
    let has_samples = || outline.has_section("stackFrames") || outline.has_section("samples") && head.has_key("sf");
    let (certainty, is_wrapped) = match phased {
        _ if outline.has_section("traceEvents") || has_samples() => (Certainty::Certain, true),
        1.. if 2 * phased >= outline.records.len() => (Certainty::Certain, outline.is_wrapped),
        // `traceEvents` may still come, after megabytes of other data.
        _ if outline.is_unfinished && !outline.is_wrapped && !head.is_whole => (Certainty::Guess, true),
        _ => return None,
    };
    Some(certainty.claim(Format::Chrome, Walk::new(Chrome { is_wrapped, metric: head.metric(), ..Chrome::default() })))
}

/// What a recording of DevTools can be read for: the threads with samples, or the events of all threads.
const METRICS: [&str; 2] = ["javascript", "events"];

const KEYS: [&str; 9] = ["ph", "ts", "name", "pid", "tid", "dur", "args", "tdur", "id"];

/// The values of the [`KEYS`].
type Fields<'a> = [Value<'a>; 9];

#[derive(Clone, Copy)]
enum Part {
    File,
    Events,
    Samples,
    StackFrames,
}

#[derive(Default)]
struct Chrome {
    /// Whether an outermost object holds the events, rather than being one.
    is_wrapped: bool,
    metric: Option<String>,
    picker: Picker,
    threads: Threads,
    /// The whole calls that have no length, and so had not ended when the trace did.
    unfinished: Vec<(TrackId, FunctionId, Stamp, (Place, u32))>,
    async_events: AsyncEvents,
    sampled: Sampled,
    profiles: Profiles,
    has_calls: bool,
}

impl Visitor for Chrome {
    type Part = Part;

    #[inline(always)]
    fn visit(
        &mut self,
        within: Option<Part>,
        key: &[u8],
        first: u8,
        scanner: &mut Scanner,
        builder: &mut Builder,
    ) -> Result<Visit<Part>, Stop> {
        Ok(match (within, first) {
            (None, b'{') if self.is_wrapped => Visit::Enter(Part::File),
            (None | Some(Part::Events), b'{') => {
                let start = scanner.cursor.offset();
                let mut fields = Fields::default();
                self.picker.fill(&KEYS, &mut fields, scanner)?;
                let whole = || Value::of(scanner.cursor.since(start));
                match fields[0].raw {
                    b"b" | b"e" if !self.has_calls => self.async_events.add(whole(), builder),
                    [] if whole().members().next().is_none() => None,
                    _ => self.event(&fields, builder),
                };
                Visit::Read
            }
            (None, b'[') => Visit::Enter(Part::Events),
            (Some(Part::File), b'[') if lists_records(key) => Visit::Enter(Part::Events),
            (Some(Part::File), _) if key == b"systemTraceEvents" => {
                skip_section("\"systemTraceEvents\" section", scanner, builder)?
            }
            (Some(Part::File), b'[') if key == b"samples" => Visit::Enter(Part::Samples),
            (Some(Part::File), b'{') if key == b"stackFrames" => Visit::Enter(Part::StackFrames),
            (Some(Part::File), b'[') => skip_section("other list", scanner, builder)?,
            (Some(Part::Samples), b'{') => {
                let [pid, tid, ts, frame] = scanner.each(["pid", "tid", "ts", "sf"])?;
                let track = self.threads.get(thread_of(pid, tid), builder).map(|thread| thread.track);
                track.and_then(|track| self.sampled.add_sample(track, ts, frame, builder));
                Visit::Read
            }
            (Some(Part::StackFrames), b'{') => {
                self.sampled.add_frame(key, scanner.each(["name", "parent"])?, builder);
                Visit::Read
            }
            _ => Visit::Ignore,
        })
    }

    #[inline(never)]
    fn finish(&mut self, _: bool, builder: &mut Builder) {
        let (profiles, tracks) = (std::mem::take(&mut self.profiles), self.threads.tracks());
        let metrics = || METRICS.map(String::from).into();
        if profiles.has_samples() && builder.choose_metric(metrics(), self.metric.as_deref(), 0) == Some(0) {
            let page = profiles.page.clone();
            profiles.finish(&tracks, builder);
            std::mem::take(&mut self.async_events).finish(false, builder);
            return self.threads.finish(Some(&page), builder);
        }
        profiles.skip(builder);
        for &(track, function, start, (place, index)) in &self.unfinished {
            builder.move_to_event(place, index);
            builder.unfinished_call(track, function, start);
        }
        let reads_samples = self.sampled.has_stacks() && !builder.has_length();
        for &track in tracks.iter().filter(|_| reads_samples) {
            builder.skip_calls(track, "zero-length call");
        }
        std::mem::take(&mut self.sampled).finish(reads_samples, builder);
        std::mem::take(&mut self.async_events).finish(!self.has_calls && !reads_samples, builder);
        super::dotnet_trace::drop_frames(builder);
        self.threads.finish(None, builder);
    }
}

impl Chrome {
    #[inline(always)]
    fn event(&mut self, fields: &Fields, builder: &mut Builder) -> Option<()> {
        let &[ph, ts, name, pid, tid, dur, _, tdur, _] = fields;
        let kind = match ph.raw {
            b"B" => Some(Kind::Start),
            b"E" => Some(Kind::End),
            b"X" => None,
            _ => return self.no_call(fields, builder),
        };
        let start = microseconds(ts, "ts", builder)?;
        self.has_calls = true;
        let thread = self.threads.get(thread_of(pid, tid), builder)?;
        thread.calls = thread.calls.saturating_add(1);
        let function = match name.raw {
            [] if kind == Some(Kind::End) => NAMELESS,
            [] => builder.function(b"(no name)")?,
            _ => builder.function(&name.text())?,
        };
        if let Some(kind) = kind {
            return builder.event(thread.track, kind, function, start);
        }
        if start.value == Decimal::default() && name.raw.starts_with(b"Total ") {
            thread.has_summary = true;
        }
        let track = thread.track;
        let length = match (dur.raw, tdur.raw) {
            ([], []) => {
                self.unfinished.push((track, function, start, builder.position()));
                return builder.reach(start);
            }
            ([], _) => {
                builder.fault_of_event(Fault::CpuTimeAsLength);
                microseconds(tdur, "tdur", builder)?
            }
            _ => microseconds(dur, "dur", builder)?,
        };
        builder.call(track, function, start, start.plus(length.value))
    }

    #[inline(never)]
    fn no_call(&mut self, fields: &Fields, builder: &mut Builder) -> Option<()> {
        let &[ph, ts, name, pid, tid, _, args, _, id] = fields;
        let profile = || [pid.raw, id.raw].join(&b' ');
        if matches!(name.raw, b"TracingStartedInBrowser" | b"FrameCommittedInBrowser") {
            self.profiles.note_page(args);
        }
        let what = match ph.raw {
            // Our own export writes this.
            b"M" if name.raw == b"calls_are_sampled" => {
                builder.set_sampled();
                return None;
            }
            b"M" => return self.threads.describe(name.raw, thread_of(pid, tid), args),
            b"P" if name.raw == b"ProfileChunk" => return self.profiles.chunk(&profile(), [ts, args], builder),
            b"P" if name.raw == b"Profile" => {
                let track = self.threads.get(thread_of(pid, tid), builder)?.track;
                return self.profiles.start(&profile(), track, [ts, args], builder);
            }
            b"b" | b"e" | b"n" | b"S" | b"T" | b"F" | b"p" => "async event",
            b"i" | b"I" | b"R" => "instant event",
            b"C" => "counter event",
            b"s" | b"t" | b"f" => "flow event",
            b"P" => "sample event",
            _ => "other event",
        };
        builder.skip(what)
    }
}

#[inline(always)]
fn microseconds(value: Value, key: &str, builder: &mut Builder) -> Option<Stamp> {
    time_of(value, key, Measure::MICROSECONDS, builder)
}
