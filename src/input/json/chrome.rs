//! Chrome Trace Event JSON.

use super::scanner::{Key, Scanner, Stop, Value};
use crate::decimal::{Decimal, Measure, Stamp};
use crate::event::{Kind, NAMELESS, Place};
use crate::names::{Names, same};
use crate::recording::Recording;
use crate::text::{decode, quote};

const KEYS: [Key; 8] = [
    Key::new("ph"),
    Key::new("ts"),
    Key::new("name"),
    Key::new("pid"),
    Key::new("tid"),
    Key::new("dur"),
    Key::new("args"),
    Key::new("tdur"),
];

pub struct Fields<'a> {
    pub ph: Value<'a>,
    name: Value<'a>,
    ts: Value<'a>,
    dur: Value<'a>,
    tdur: Value<'a>,
    pid: Value<'a>,
    tid: Value<'a>,
    args: Value<'a>,
    is_empty: bool,
}

impl<'a> Fields<'a> {
    #[inline(always)]
    pub fn read(scanner: &mut Scanner<'a>) -> Result<Self, Stop> {
        let ([ph, ts, name, pid, tid, dur, args, tdur], has_members) = scanner.pick(&KEYS)?;
        Ok(Self { ph, name, ts, dur, tdur, pid, tid, args, is_empty: !has_members })
    }

    /// uftrace leaves the `tid` out on a process's main thread.
    #[inline(always)]
    fn thread(&self) -> (&'a [u8], &'a [u8]) {
        (self.pid.raw, if self.tid.raw.is_empty() { self.pid.raw } else { self.tid.raw })
    }
}

#[derive(Default)]
pub struct Chrome {
    /// The `pid` and `tid` of each lane.
    threads: Vec<(Vec<u8>, Vec<u8>)>,
    /// The lane of the last event, which is most often that of the next too.
    lane: usize,
    /// What metadata events call the processes and threads.
    named: Names,
    names: Vec<String>,
}

fn thread_key(pid: &[u8], tid: &[u8]) -> Vec<u8> {
    [pid, b"\"", tid].concat()
}

impl Chrome {
    #[inline(always)]
    pub fn event(&mut self, fields: &Fields, place: Place, recording: &mut Recording) -> Option<()> {
        let kind = match fields.ph.raw {
            b"B" => Some(Kind::Start),
            b"E" => Some(Kind::End),
            b"X" => None,
            _ => return self.no_call(fields, place, recording),
        };
        let start = Stamp { value: microseconds(fields.ts, "ts", place, recording)?, measure: Measure::MICROSECONDS };
        let lane = self.lane(fields.thread(), place, recording)?;
        let function = match fields.name.raw {
            [] if kind == Some(Kind::End) => NAMELESS,
            [] => recording.function(b"(no name)", place)?,
            _ => recording.function(&fields.name.text(), place)?,
        };
        if let Some(kind) = kind {
            return recording.event(lane, kind, function, start, place);
        }
        let length =
            microseconds(if fields.dur.raw.is_empty() { fields.tdur } else { fields.dur }, "dur", place, recording)?;
        recording.call(lane, function, start, start.plus(length), place)
    }

    #[inline(always)]
    fn lane(&mut self, (pid, tid): (&[u8], &[u8]), place: Place, recording: &mut Recording) -> Option<usize> {
        if !self.threads.get(self.lane).is_some_and(|last| same(&last.0, pid) && same(&last.1, tid)) {
            self.lane = recording.lane(&thread_key(pid, tid), place)?;
            if self.lane == self.threads.len() {
                self.threads.push((pid.into(), tid.into()));
            }
        }
        Some(self.lane)
    }

    #[inline(never)]
    fn no_call(&mut self, fields: &Fields, place: Place, recording: &mut Recording) -> Option<()> {
        let what = match fields.ph.raw {
            [] if fields.is_empty => return None,
            b"M" => return self.metadata(fields),
            b"b" | b"e" | b"n" | b"S" | b"T" | b"F" | b"p" => "async event",
            b"i" | b"I" | b"R" => "instant event",
            b"C" => "counter event",
            b"s" | b"t" | b"f" => "flow event",
            b"P" => "sample event",
            _ => "other event",
        };
        recording.skip(what, place);
        None
    }

    fn metadata(&mut self, fields: &Fields) -> Option<()> {
        let (pid, tid) = fields.thread();
        let key = match fields.name.raw {
            b"process_name" => pid.into(),
            b"thread_name" => thread_key(pid, tid),
            _ => return None,
        };
        let mut name = String::new();
        let take_name = |key: &[u8], value: Value| {
            if key == b"name" {
                name = value.string()
            }
        };
        Scanner::new(fields.args.raw, Place::START).members(take_name).ok()?;
        let number = self.named.intern(&key) as usize;
        self.names.resize(self.named.len(), String::new());
        self.names[number] = name;
        Some(())
    }

    pub fn finish(&self, recording: &mut Recording) {
        let name_of =
            |key: &[u8]| self.named.get(key).map(|at| self.names[at as usize].clone()).filter(|name| !name.is_empty());
        let is_one_process = self.threads.windows(2).all(|pair| pair[0].0 == pair[1].0);
        let scale = recording.scale(None);
        let zero = (scale.origin == 0).then_some(-scale.since_origin);
        let mut summaries = Vec::new();
        for (lane, (pid, tid)) in recording.lanes.iter_mut().zip(&self.threads) {
            // uftrace names each thread as if it were a process.
            let thread = name_of(&thread_key(pid, tid)).or_else(|| name_of(&thread_key(tid, tid)));
            let thread = thread
                .unwrap_or_else(|| if tid.is_empty() { String::new() } else { format!("Thread {}", decode(tid)) });
            let process = || name_of(pid).unwrap_or_else(|| format!("Process {}", decode(pid)));
            lane.name = if is_one_process { thread } else { format!("{} / {thread}", process()) };
            // clang's sums of each phase would top the ranking.
            if let [only] = lane.spans[..]
                && self.threads.len() > 1
                && lane.events.len() == 0
                && Some(only.start.time) == zero
                && recording.names.name(only.start.function()).starts_with(b"Total ")
            {
                summaries.push(only.start.place);
                lane.spans.clear();
            }
        }
        summaries.into_iter().for_each(|place| recording.skip("\"Total\" summary row", place));
    }
}

#[inline(always)]
fn microseconds(value: Value, key: &str, place: Place, recording: &mut Recording) -> Option<Decimal> {
    let nanoseconds = Decimal::parse(value.raw, 3);
    if nanoseconds.is_none() {
        recording.bad(place, &|| match value.raw {
            [] => format!("This event has no \"{key}\". Give it one, in microseconds."),
            raw => format!("This event's \"{key}\" is {}. It must be a number of microseconds.", quote(raw)),
        });
    }
    nanoseconds
}
