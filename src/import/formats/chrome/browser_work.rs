//! Joins a thread's samples, which show only JavaScript, with its events, which show what the browser did.
//!
//! ```text
//! events    [FunctionCall..............]  [Layout..]
//!                      [Layout....]
//! samples    draw   draw   draw   draw   (program)   (program)
//!
//! result     [draw.......................][Layout..]
//!                      [Layout....]
//! ```

use crate::import::builder::{Builder, TrackId};
use crate::import::samples::{Nodes, stamp};
use crate::model::event::FunctionId;
use crate::model::recording::Recording;
use crate::model::sort::order_by_keys;
use crate::model::stack_tree::{EMPTY, StackId};
use crate::model::time::Time;

/// The browser's own work, and what DevTools calls it.
const WORK: [(&str, &str); 12] = [
    ("Layout", "Layout"),
    ("UpdateLayoutTree", "Recalculate style"),
    ("PrePaint", "Pre-paint"),
    ("Paint", "Paint"),
    ("Layerize", "Layerize"),
    ("Commit", "Commit"),
    ("HitTest", "Hit test"),
    ("ParseHTML", "Parse HTML"),
    ("ParseAuthorStyleSheet", "Parse stylesheet"),
    ("v8.compile", "Compile script"),
    ("v8.compileModule", "Compile module"),
    ("V8.CompileCode", "Compile code"),
];
/// In these, a script runs, even in the middle of that work.
const SCRIPT: [&str; 6] =
    ["FunctionCall", "EvaluateScript", "RunMicrotasks", "v8.callFunction", "v8.evaluateModule", "EventDispatch"];

/// It can be the longest event of a short recording, and is none of the page's doing.
const PROFILER: &str = "CpuProfiler::StartProfiling";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Work(&'static str),
    Script,
    Profiler,
}

fn kind(name: &str) -> Option<Kind> {
    match WORK.iter().find(|(event, _)| *event == name) {
        Some((_, label)) => Some(Kind::Work(label)),
        None if name == PROFILER => Some(Kind::Profiler),
        None => SCRIPT.contains(&name).then_some(Kind::Script),
    }
}

#[derive(Clone, Copy)]
struct Event {
    start: Time,
    end: Time,
    kind: Kind,
    /// Whether a script runs in it or around it.
    has_script: bool,
}

pub struct BrowserWork {
    track: TrackId,
    /// What the samples' times count from.
    zero: i128,
    /// The events that have not begun, the next one last.
    coming: Vec<Event>,
    open: Vec<Event>,
    has_events: bool,
    /// That of the latest sample.
    stack: Option<StackId>,
    collector: Option<FunctionId>,
    engine: Option<FunctionId>,
}

impl BrowserWork {
    pub fn of(track: TrackId, zero: i128, &Nodes { collector, engine, .. }: &Nodes, builder: &Builder) -> Self {
        let recording @ Recording { functions, tracks, .. } = builder.recording();
        let (scale, mut events) = (recording.scale(None), Vec::new());
        let shift = Time::try_from(scale.origin + i128::from(scale.since_origin) - zero).unwrap_or(Time::MAX);
        let mut add = |function: FunctionId, times: [Time; 2]| {
            let [start, end] = times.map(|time| time.saturating_add(shift));
            let kind = kind(&functions[function as usize].frame.name).filter(|_| start < end);
            events.extend(kind.map(|kind| Event { start, end, kind, has_script: kind == Kind::Script }));
        };
        tracks[track.index()].calls.iter().for_each(|call| add(call.start.function(), [call.start.time, call.end]));
        let mut starts = Vec::new();
        for event in tracks[track.index()].events.iter() {
            match event.is_end() {
                true => starts.pop().into_iter().for_each(|(function, start)| add(function, [start, event.time])),
                false => starts.push((event.function(), event.time)),
            }
        }
        let order = order_by_keys(&mut events.iter().map(|event| [event.start, !event.end, 0]));
        let (coming, has_events) = (order.iter().rev().map(|&at| events[at as usize]).collect(), !events.is_empty());
        Self { track, zero, coming, open: Vec::new(), has_events, stack: None, collector, engine }
    }

    /// Takes the next sample, after writing what the events have made of the one before.
    pub fn sample(&mut self, time: Time, stack: StackId, builder: &mut Builder) {
        loop {
            let edges = [self.coming.last().map(|event| event.start), self.open.last().map(|event| event.end)];
            let edge = edges.into_iter().flatten().fold(time, Time::min);
            while self.open.pop_if(|event| event.end <= edge).is_some() {}
            while let Some(event) = self.coming.pop_if(|event| event.start <= edge) {
                let has_script = event.has_script || self.open.last().is_some_and(|outer| outer.has_script);
                self.open.push(Event { has_script, ..event });
            }
            self.stack = if edge == time { Some(stack) } else { self.stack };
            let joined = self.stack.and_then(|stack| self.joined(stack, builder));
            joined.and_then(|joined| builder.sample(self.track, joined, stamp(self.zero, edge)));
            if edge == time {
                break;
            }
        }
    }

    fn joined(&self, stack: StackId, builder: &mut Builder) -> Option<StackId> {
        let top = (stack != EMPTY).then(|| builder.recording().stacks.get(stack).function);
        let is = |function: Option<FunctionId>| top.is_some() && top == function;
        match self.open.last() {
            Some(Event { kind: Kind::Profiler, .. }) => Some(EMPTY),
            // A sample can be from before its script returned.
            Some(&Event { kind: Kind::Work(work), has_script, .. }) if !is(self.collector) => {
                let work = builder.function(work.as_bytes())?;
                builder.stack_on(if has_script && !is(self.engine) { stack } else { EMPTY }, work)
            }
            // The browser's other chores are left out of DevTools' own table too.
            None if is(self.engine) && self.has_events => Some(EMPTY),
            _ => Some(stack),
        }
    }
}
