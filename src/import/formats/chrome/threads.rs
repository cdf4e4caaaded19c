//! A trace's threads, and the names and the order that its metadata gives them.

use crate::import::builder::{Builder, TrackId};
use crate::import::interner::{ByName, Interner, same};
use crate::import::json::Value;
use crate::model::bytes::{split_first, string};
use crate::model::decimal::Decimal;
use crate::model::sort::sort_by_key;

/// The thread on which a page's own scripts run.
const PAGE_THREAD: &str = "CrRendererMain";

/// uftrace leaves the `tid` out on a process's main thread.
#[inline(always)]
pub fn thread_of<'a>(pid: Value<'a>, tid: Value<'a>) -> (&'a [u8], &'a [u8]) {
    (pid.raw, if tid.raw.is_empty() { pid.raw } else { tid.raw })
}

fn thread_key(pid: &[u8], tid: &[u8]) -> Vec<u8> {
    [pid, b"\"", tid].concat()
}

#[derive(Default)]
pub struct Thread {
    pid: Vec<u8>,
    tid: Vec<u8>,
    pub track: TrackId,
    pub calls: u32,
    /// Whether a call of it looks like one of clang's sums of a phase.
    pub has_summary: bool,
}

#[derive(Default)]
pub struct Threads {
    all: Vec<Thread>,
    /// The thread of the last event, which is most often that of the next too.
    current: usize,
    /// What metadata events call the processes and threads, by their keys.
    names: ByName<String>,
    sort_indexes: ByName<Decimal>,
}

impl Threads {
    #[inline(always)]
    pub fn get(&mut self, (pid, tid): (&[u8], &[u8]), builder: &mut Builder) -> Option<&mut Thread> {
        if !matches!(self.all.get(self.current), Some(last) if same(&last.pid, pid) && same(&last.tid, tid)) {
            let track = builder.track(&thread_key(pid, tid))?;
            self.current = track.index();
            if self.current == self.all.len() {
                self.all.push(Thread { pid: pid.into(), tid: tid.into(), track, ..Thread::default() });
            }
        }
        self.all.get_mut(self.current)
    }

    pub fn tracks(&self) -> Vec<TrackId> {
        self.all.iter().map(|thread| thread.track).collect()
    }

    /// Takes a metadata event.
    pub fn describe(&mut self, name: &[u8], (pid, tid): (&[u8], &[u8]), args: Value) -> Option<()> {
        let (of, what) = split_first(name, b'_')?;
        let key = if of == b"process" { pid.into() } else { Some(thread_key(pid, tid)).filter(|_| of == b"thread")? };
        match what {
            b"name" => *self.names.entry(&key) = args.get("name").string(),
            b"sort_index" => *self.sort_indexes.entry(&key) = Decimal::parse(args.get("sort_index").raw, 0)?,
            _ => {}
        }
        Some(())
    }

    /// Names the tracks and orders them. With the `pid` of a page, its thread comes first, and then those of its
    /// frames.
    pub fn finish(&self, page: Option<&[u8]>, builder: &mut Builder) {
        // Processes are numbered in the order of their first tracks.
        let mut processes = Interner::default();
        self.all.iter().for_each(|thread| _ = processes.intern(&thread.pid));
        let name_of = |key: &[u8]| self.names.get(key).filter(|name| !name.is_empty()).cloned();
        let (numbered, mut ranked) = (|what: &str, id: &[u8]| format!("{what} {}", string(id)), Vec::new());
        for Thread { pid, tid, track, calls, has_summary } in &self.all {
            // uftrace names each thread as if it were a process. That cannot be meant where there is such a process.
            let as_process = || name_of(&thread_key(tid, tid)).filter(|_| processes.get(tid).is_none());
            let thread = name_of(&thread_key(pid, tid)).or_else(as_process);
            let thread = thread.unwrap_or_else(|| if tid.is_empty() { String::new() } else { numbered("Thread", tid) });
            let process = name_of(pid).unwrap_or_else(|| numbered("Process", pid));
            // A process's threads stay together, in the order of their sort indexes.
            let index = |key: &[u8]| self.sort_indexes.get(key).copied().unwrap_or_default();
            let stated = (index(pid), processes.get(pid), index(&thread_key(pid, tid)));
            let of_page = page.map(|page| (thread != PAGE_THREAD, page != pid));
            ranked.push(((of_page, (self.sort_indexes.len() > 0).then_some(stated)), *track));
            builder.name_track(*track, if processes.len() == 1 { thread } else { format!("{process} / {thread}") });
            // They would top the ranking.
            if *has_summary && *calls == 1 && self.all.len() > 1 {
                builder.skip_calls(*track, "\"Total\" summary row");
            }
        }
        sort_by_key(&mut ranked, |&(rank, _)| rank);
        builder.order_tracks(ranked.into_iter().map(|(_, track)| track).collect());
    }
}
