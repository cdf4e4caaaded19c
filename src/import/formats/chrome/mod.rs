//! Chrome Trace Event JSON.

mod asynchronous;
mod sampled;

use crate::import::builder::{Builder, TrackId};
use crate::import::interner::same;
use crate::import::json::{
    Outline, Picker, Scanner, Stop, Value, Visit, Visitor, Walk, lists_records, skip_section, time_of,
};
use crate::import::reader::{Certainty, Claim, Head};
use crate::model::decimal::{Decimal, Measure, Stamp};
use crate::model::event::{FunctionId, Kind, NAMELESS, Place};
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::sort::sort_by_key;
use asynchronous::AsyncEvents;
use rustc_hash::{FxHashMap, FxHashSet};
use sampled::Sampled;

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
    Some(certainty.claim(Format::Chrome, Walk::new(Chrome { is_wrapped, ..Chrome::default() })))
}

const KEYS: [&str; 8] = ["ph", "ts", "name", "pid", "tid", "dur", "args", "tdur"];

/// The values of the [`KEYS`].
type Fields<'a> = [Value<'a>; 8];

/// uftrace leaves the `tid` out on a process's main thread.
#[inline(always)]
fn thread_of<'a>(pid: Value<'a>, tid: Value<'a>) -> (&'a [u8], &'a [u8]) {
    (pid.raw, if tid.raw.is_empty() { pid.raw } else { tid.raw })
}

#[derive(Clone, Copy)]
enum Part {
    File,
    Events,
    Samples,
    StackFrames,
}

#[derive(Clone, Default)]
struct Thread {
    pid: Vec<u8>,
    tid: Vec<u8>,
    track: TrackId,
    calls: u32,
    /// Whether a call of it looks like one of clang's sums of a phase.
    has_summary: bool,
}

#[derive(Default)]
struct Chrome {
    /// Whether an outermost object holds the events, rather than being one.
    is_wrapped: bool,
    picker: Picker,
    threads: Vec<Thread>,
    /// The thread of the last event, which is most often that of the next too.
    current: usize,
    /// What metadata events call the processes and threads, by their keys.
    names: FxHashMap<Vec<u8>, String>,
    sort_indexes: FxHashMap<Vec<u8>, Decimal>,
    /// The whole calls that have no length, and so had not ended when the trace did.
    unfinished: Vec<(TrackId, FunctionId, Stamp, (Place, u32))>,
    async_events: AsyncEvents,
    sampled: Sampled,
    has_calls: bool,
}

fn thread_key(pid: &[u8], tid: &[u8]) -> Vec<u8> {
    [pid, b"\"", tid].concat()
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
                let track = self.thread(thread_of(pid, tid), builder).map(|thread| thread.track);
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
        for &(track, function, start, (place, index)) in &self.unfinished {
            builder.move_to_event(place, index);
            builder.unfinished_call(track, function, start);
        }
        let reads_samples = self.sampled.has_stacks() && !builder.has_length();
        for thread in self.threads.iter().filter(|_| reads_samples) {
            builder.skip_track(thread.track, "zero-length call");
        }
        std::mem::take(&mut self.sampled).finish(reads_samples, builder);
        std::mem::take(&mut self.async_events).finish(!self.has_calls && !reads_samples, builder);
        self.name_tracks(builder);
        // A process's threads stay together, in the order of their sort indexes.
        let first_tracks =
            self.threads.iter().rev().map(|thread| (&thread.pid, thread.track.index())).collect::<FxHashMap<_, _>>();
        let index = |key: &[u8]| self.sort_indexes.get(key).copied().unwrap_or_default();
        let rank = |Thread { pid, tid, .. }: &Thread| (index(pid), first_tracks[pid], index(&thread_key(pid, tid)));
        if !self.sort_indexes.is_empty() {
            let mut ranked: Vec<_> = self.threads.iter().map(|thread| (rank(thread), thread.track)).collect();
            sort_by_key(&mut ranked, |&(rank, _)| rank);
            builder.order_tracks(ranked.into_iter().map(|(_, track)| track).collect());
        }
    }
}

impl Chrome {
    fn name_tracks(&self, builder: &mut Builder) {
        let name_of = |key: &[u8]| self.names.get(key).filter(|name| !name.is_empty()).cloned();
        let processes: FxHashSet<&Vec<u8>> = self.threads.iter().map(|thread| &thread.pid).collect();
        for Thread { pid, tid, track, calls, has_summary } in &self.threads {
            let numbered = |what: &str, id: &[u8]| format!("{what} {}", String::from_utf8_lossy(id));
            // uftrace names each thread as if it were a process. That cannot be meant where there is such a process.
            let as_process = || name_of(&thread_key(tid, tid)).filter(|_| !processes.contains(tid));
            let thread = name_of(&thread_key(pid, tid)).or_else(as_process);
            let thread = thread.unwrap_or_else(|| if tid.is_empty() { String::new() } else { numbered("Thread", tid) });
            let process = name_of(pid).unwrap_or_else(|| numbered("Process", pid));
            builder.name_track(*track, if processes.len() == 1 { thread } else { format!("{process} / {thread}") });
            // They would top the ranking.
            if *has_summary && *calls == 1 && self.threads.len() > 1 {
                builder.skip_track(*track, "\"Total\" summary row");
            }
        }
    }

    #[inline(always)]
    fn event(&mut self, fields: &Fields, builder: &mut Builder) -> Option<()> {
        let &[ph, ts, name, pid, tid, dur, _, tdur] = fields;
        let kind = match ph.raw {
            b"B" => Some(Kind::Start),
            b"E" => Some(Kind::End),
            b"X" => None,
            _ => return self.no_call(fields, builder),
        };
        let start = microseconds(ts, "ts", builder)?;
        self.has_calls = true;
        let thread = self.thread(thread_of(pid, tid), builder)?;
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

    #[inline(always)]
    fn thread(&mut self, (pid, tid): (&[u8], &[u8]), builder: &mut Builder) -> Option<&mut Thread> {
        if !matches!(self.threads.get(self.current), Some(last) if same(&last.pid, pid) && same(&last.tid, tid)) {
            let track = builder.track(&thread_key(pid, tid))?;
            self.current = track.index();
            if self.current == self.threads.len() {
                self.threads.push(Thread { pid: pid.into(), tid: tid.into(), track, ..Thread::default() });
            }
        }
        self.threads.get_mut(self.current)
    }

    #[inline(never)]
    fn no_call(&mut self, fields: &Fields, builder: &mut Builder) -> Option<()> {
        let &[ph, _, name, ..] = fields;
        let what = match ph.raw {
            // Our own export writes this.
            b"M" if name.raw == b"calls_are_sampled" => {
                builder.set_sampled();
                return None;
            }
            b"M" => return self.metadata(fields),
            b"b" | b"e" | b"n" | b"S" | b"T" | b"F" | b"p" => "async event",
            b"i" | b"I" | b"R" => "instant event",
            b"C" => "counter event",
            b"s" | b"t" | b"f" => "flow event",
            b"P" => "sample event",
            _ => "other event",
        };
        builder.skip(what)
    }

    fn metadata(&mut self, &[_, _, name, pid, tid, _, args, _]: &Fields) -> Option<()> {
        let (pid, tid) = thread_of(pid, tid);
        let (of, what) = name.raw.split_at(name.raw.iter().position(|&byte| byte == b'_')?);
        let key = if of == b"process" { pid.into() } else { Some(thread_key(pid, tid)).filter(|_| of == b"thread")? };
        match what {
            b"_name" => _ = self.names.insert(key, args.get("name").string()),
            b"_sort_index" => _ = self.sort_indexes.insert(key, Decimal::parse(args.get("sort_index").raw, 0)?),
            _ => {}
        }
        Some(())
    }
}

#[inline(always)]
fn microseconds(value: Value, key: &str, builder: &mut Builder) -> Option<Stamp> {
    time_of(value, key, Measure::MICROSECONDS, builder)
}
