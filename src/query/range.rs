//! A trace as seen through a range of time.

use crate::model::event::{CallId, Event, FunctionId};
use crate::model::samples::{Sample, Samples};
use crate::model::time::{ALL_TIME, Scale, Time};
use crate::model::trace::{Figures, Trace, Track};
use crate::model::tree::{Node, NodeId, Tree};
use crate::query::end_to_end::EndToEnd;
use crate::query::slow::Means;
use crate::simulate::machine::Machine;
use crate::simulate::samples::{self, Sampler};
use crate::simulate::spans;
use std::ops::Range;

#[derive(Clone, Default)]
pub struct Totals {
    /// What its times count. That of medians can be finer than the traces'.
    pub scale: Scale,
    pub figures: Vec<Figures>,
    pub running: Time,
    pub idle: Time,
    /// By function, where there are requests and no second run.
    pub paths: Option<Vec<OnPath>>,
    /// Where these are the means of some requests, against those of the typical ones.
    pub means: Option<Means>,
    /// There, and in a comparison of runs that all have requests.
    pub end_to_end: Option<EndToEnd>,
    /// A sampled profile does not.
    pub counts_calls: bool,
    /// How many runs these are the medians of, and if several, how far each figure of a run typically is from them.
    pub runs: usize,
    pub spread: Option<Box<Totals>>,
    /// The least and the most that each figure is in any of several runs.
    pub extremes: Option<Box<[Totals; 2]>>,
    /// Those of the earlier side of a comparison.
    pub before: Option<Box<Totals>>,
}

/// What requests add to a function's figures.
#[derive(Clone, Copy, Default)]
pub struct OnPath {
    pub critical: Time,
    pub errors: u32,
}

impl Totals {
    pub fn critical(&self, function: FunctionId) -> Time {
        self.paths.as_ref().map_or(0, |paths| paths[function as usize].critical)
    }

    pub fn errors(&self, function: FunctionId) -> u32 {
        self.paths.as_ref().map_or(0, |paths| paths[function as usize].errors)
    }

    pub fn mean_length(&self) -> Time {
        self.end_to_end.map_or(0, |requests| requests.mean)
    }

    /// A count in hundredths. Among means, it is that for one request.
    pub fn hundredths(&self, count: u32) -> Time {
        let requests = self.end_to_end.filter(|_| self.paths.is_some()).map_or(1, |own| Time::from(own.requests));
        (100 * Time::from(count) + requests / 2) / requests
    }

    /// The time that two sides are compared by: that on the path for requests, and else the exclusive time.
    pub fn compared(&self, function: FunctionId) -> Time {
        if self.paths.is_some() { self.critical(function) } else { self.figures[function as usize].exclusive }
    }

    /// Whether a function is called in either run.
    pub fn has_calls_of(&self, function: FunctionId) -> bool {
        self.figures[function as usize].calls > 0
            || self.before.as_ref().is_some_and(|before| before.has_calls_of(function))
    }

    /// How much that has grown since the earlier side.
    pub fn change(&self, function: FunctionId) -> Time {
        self.before.as_ref().map_or(0, |before| self.compared(function) - before.compared(function))
    }

    /// The exclusive time of the wanted functions together.
    pub fn exclusive_of(&self, wanted: &[bool]) -> Time {
        self.figures.iter().zip(wanted).filter(|(_, is_wanted)| **is_wanted).map(|(one, _)| one.exclusive).sum()
    }
}

/// Visits the events in `range`, each call inside its caller. Calls that cross an edge start or end there. A start's
/// index is its call's id. Of samples, it visits each stack once, which gives the same sums.
pub fn replay(trace: &Trace, range: &Range<Time>, visit: &mut dyn FnMut(Event)) {
    match (&trace.tree, trace.events.samples()) {
        (Some(tree), _) => tree.replay(range, visit),
        (_, Some(samples)) => samples.replay(&sampled_tracks(trace, samples), range, visit),
        _ => trace.tracks.iter().for_each(|track| replay_track(trace, track, range, visit)),
    }
}

fn sampled_tracks(trace: &Trace, samples: &Samples) -> Vec<Range<u32>> {
    trace.tracks.iter().map(|track| samples.of_events(&track.events)).collect()
}

fn replay_track(trace: &Trace, track: &Track, range: &Range<Time>, visit: &mut dyn FnMut(Event)) {
    let before = |time: Time| trace.events.reach(track.events.clone(), time);
    // A call that only touches an edge is outside. Nothing is outside the track's own edges.
    let first = if range.start <= track.start { track.events.start } else { before(range.start + 1) };
    let last = if range.end >= track.end { track.events.end } else { before(range.end) };
    if first > last {
        return;
    }
    let open: Vec<CallId> = trace.stack(trace.top_before(first)).collect();
    for &call in open.iter().rev() {
        visit(trace.events.get(call).at(range.start));
    }
    for at in first..last {
        visit(trace.events.get(at));
    }
    for call in trace.stack(trace.top_before(last)) {
        visit(trace.events.get(call).ended(range.end));
    }
}

/// The part of a trace that lies in a range, as a trace of its own.
pub fn clip(trace: &Trace, range: &Range<Time>) -> Trace {
    match (&trace.tree, trace.events.samples()) {
        (Some(tree), _) => spans::trace_of(tree.filtered(&|_, node| node.clipped(range)), &trace.legend),
        (_, Some(samples)) => {
            let mut sampler = Sampler::new(samples.stacks.clone());
            for track in &trace.tracks {
                let inside = samples.in_range(samples.of_events(&track.events), range);
                // Each is repeated at its end, so that the last one keeps its length.
                let mut ended = inside.flat_map(|(sample, time)| [sample, Sample { time, ..sample }]);
                sampler.add(track.name.clone(), None, &mut ended);
            }
            sampler.into_trace(trace.legend.clone())
        }
        _ => simulate(trace, range, true).into_trace_like(&trace.legend),
    }
}

fn simulate(trace: &Trace, range: &Range<Time>, keeps_events: bool) -> Machine {
    let mut machine = Machine::new(trace.figures.len(), keeps_events);
    for track in &trace.tracks {
        replay_track(trace, track, range, &mut |event| machine.apply(event));
        machine.close_track(track.name.clone(), Time::MIN);
    }
    machine
}

/// The exact figures of a range, or of the whole trace.
pub fn totals(trace: &Trace, range: Option<&Range<Time>>) -> Totals {
    let figures: Vec<Figures> = match (range, &trace.tree, trace.events.samples()) {
        (None, ..) => trace.figures.clone(),
        (Some(range), Some(tree), _) => tree.figures(trace.figures.len(), &mut tree.all(), range),
        (Some(range), _, Some(own)) => samples::figures(own, &sampled_tracks(trace, own), range, trace.figures.len()),
        (Some(range), ..) => simulate(trace, range, false).accounts.iter().map(|account| account.figures).collect(),
    };
    let range = range.cloned().unwrap_or(trace.span());
    let covered = |track: &Track| (track.end.min(range.end) - track.start.max(range.start)).max(0);
    let running = figures.iter().map(|figures| figures.exclusive).sum();
    // The tracks of spans only keep them apart, so no one waits while such a track is idle.
    let idle = if trace.tree.is_some() { 0 } else { trace.tracks.iter().map(covered).sum::<Time>() - running };
    Totals {
        scale: trace.legend.scale,
        figures,
        running,
        idle,
        counts_calls: !trace.legend.is_sampled,
        runs: 1,
        ..Totals::default()
    }
}

/// For each function, in all of a trace's requests. Calls that belong to none can fail too.
pub fn paths(trace: &Trace, range: Option<&Range<Time>>) -> Option<Vec<OnPath>> {
    let (tree, range) = (trace.request_tree()?, range.unwrap_or(&ALL_TIME));
    let mut paths = on_paths(trace, tree, &mut tree.all(), range);
    if trace.tree.is_none() && !trace.facts.failed.is_empty() {
        paths.iter_mut().for_each(|path| path.errors = 0);
        replay(trace, range, &mut |event| {
            paths[event.function() as usize].errors +=
                u32::from(!event.is_end() && trace.facts.failure(event.place).is_some());
        });
    }
    Some(paths)
}

/// For each function, in some calls of those requests.
pub fn on_paths(
    trace: &Trace,
    tree: &Tree,
    nodes: &mut dyn Iterator<Item = NodeId>,
    range: &Range<Time>,
) -> Vec<OnPath> {
    let mut paths = vec![OnPath::default(); trace.figures.len()];
    for id in nodes {
        let Some(Node { start, end, .. }) = tree.node(id).clipped(range) else { continue };
        let own = &mut paths[start.function() as usize];
        own.critical += tree.paths().own.length(id, start.time..end);
        own.errors += u32::from(trace.facts.failure(start.place).is_some());
    }
    paths
}
