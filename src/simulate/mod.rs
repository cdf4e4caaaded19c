//! From a recording to a trace. The faults that this finds are added to the recording's.

pub mod doubts;
pub mod machine;
mod nest;
mod numbering;
mod parents;
pub mod samples;
pub mod spans;
pub mod sums;
pub mod tally;
mod tracks;

use crate::model::diagnostic::Code;
use crate::model::event::{FunctionId, NAMELESS, Place};
use crate::model::fault::{Fault, Finding};
use crate::model::frame::Frame;
use crate::model::limits::{self, Limit};
use crate::model::options::Options;
use crate::model::recording::{RecordedTrack, Recording};
use crate::model::samples::Sample;
use crate::model::sort::sort_by_key;
use crate::model::stack_tree::EMPTY;
use crate::model::time::{Scale, Time, Unit, power_for};
use crate::model::trace::{Legend, Trace};
use crate::model::tree::Tree;
use machine::Machine;
use numbering::Numbering;
use samples::Sampler;
use tally::Tally;

pub struct Simulation {
    /// After an error, only the part before it.
    pub trace: Trace,
    /// What the textbook solution would print, where it counts a tick twice.
    pub textbook: Option<Vec<Time>>,
}

/// `tally` has already taken the recording's events, where there is one.
pub fn simulate(recording: &mut Recording, tally: Option<Tally>, options: &Options) -> Simulation {
    let (repair, scale) = (recording.is_repaired(options.repair), recording.scale(options.ends));
    let has = |is_there: fn(&RecordedTrack) -> bool| recording.tracks.iter().any(is_there);
    let has_calls = has(|track| track.events.len() + track.calls.len() > 0);
    let mut simulation = if !recording.spans.is_empty() {
        Simulation { trace: simulate_spans(recording, scale, repair), textbook: None }
    } else if !recording.sums.functions.is_empty() {
        Simulation { trace: simulate_sums(recording, repair), textbook: None }
    } else if has(|track| track.samples.len() > 0) && !has_calls {
        Simulation { trace: simulate_samples(recording, scale, options), textbook: None }
    } else {
        samples_as_events(recording);
        simulate_tracks(recording, tally, scale, options)
    };
    let mut facts = std::mem::take(&mut recording.facts);
    sort_by_key(&mut facts.cut, |&start| start);
    sort_by_key(&mut facts.failed, |&(start, _)| start);
    facts.begins_cut = recording.faults.count(Code::CutStart) > 0;
    simulation.trace.facts = facts.into();
    simulation
}

fn simulate_tracks(recording: &mut Recording, tally: Option<Tally>, scale: Scale, options: &Options) -> Simulation {
    let repair = recording.is_repaired(options.repair);
    let mut machine = match tally {
        Some(tally) => tally.into_machine(scale.ends()),
        // A report has the critical paths of requests, and those need their events.
        None => Machine::new(0, options.timeline || !recording.facts.requests.is_empty()),
    };
    machine.accounts.resize(recording.functions.len(), Default::default());
    if !recording.faults.is_fatal() {
        tracks::run(recording, scale, repair, &mut machine);
    }
    recording.faults.absorb(std::mem::take(&mut machine.faults));
    recording.facts.cut.append(&mut machine.cut);

    let by_id = numbering::by_id(recording, options.n.or(recording.n), repair);
    let has_ids = by_id.is_some();
    let Numbering { frames, renumbered } = by_id.unwrap_or_else(|| {
        numbering::by_appearance(recording, machine.accounts.iter().map(|one| one.figures.calls > 0).collect())
    });
    if machine.tracks.is_empty() && !recording.faults.is_fatal() {
        add_no_calls(recording);
    }
    let textbook = (has_ids && recording.faults.count(Code::TickClaimedTwice) > 0)
        .then(|| textbook_times(&machine, frames.len(), &renumbered));

    let legend = Legend { scale, frames, has_ids, is_sampled: recording.is_sampled, ..Legend::default() };
    let trace = machine.into_trace(legend, &renumbered);
    let error = recording.faults.first_error(repair);
    let mut trace = match error {
        Some(error) => part_before(&trace, valid_until(error)),
        None => trace,
    };
    // A program that has run no line still has its source.
    trace.program = recording.program.take().filter(|program| error.is_none() || program.passages.is_empty());
    Simulation { trace, textbook }
}

fn simulate_samples(recording: &mut Recording, scale: Scale, options: &Options) -> Trace {
    let repair = recording.is_repaired(options.repair);
    let (mut is_sampled, mut called) = (vec![false; recording.stacks.len()], vec![false; recording.functions.len()]);
    for sample in recording.tracks.iter().flat_map(|track| track.samples.iter()) {
        let mut stack = sample.stack;
        while stack != EMPTY && !std::mem::replace(&mut is_sampled[stack as usize], true) {
            called[recording.stacks.get(stack).function as usize] = true;
            stack = recording.stacks.get(stack).caller;
        }
    }
    let by_id = numbering::by_id(recording, options.n.or(recording.n), repair);
    let has_ids = by_id.is_some();
    let Numbering { frames, renumbered } = by_id.unwrap_or_else(|| numbering::by_appearance(recording, called));
    let legend = Legend { scale, frames, has_ids, is_sampled: true, ..Legend::default() };

    let cut = recording.faults.first_error(repair).map_or(Place::END, valid_until);
    let (stacks, ids) = recording.stacks.mapped(&|own| Some(renumbered[own as usize]).filter(|&id| id != NAMELESS));
    let (mut sampler, mut room) = (Sampler::new(stacks), limits::SPAN);
    for RecordedTrack { name, mut samples, .. } in std::mem::take(&mut recording.tracks) {
        room -= samples.len().checked_sub(1).map_or(0, |last| samples[last].time - samples[0].time);
        if room <= 0 {
            recording.faults.add(Fault::Limit(Limit::Span), Place::START);
            return Sampler::default().into_trace(legend);
        }
        let kept = samples.drain().filter(|sample| sample.place < cut);
        sampler.add(name, None, &mut kept.map(|sample| Sample { stack: ids[sample.stack as usize], ..sample }));
    }
    let trace = sampler.into_trace(legend);
    if trace.events.len() > limits::SAMPLED_EVENTS {
        recording.faults.add(Fault::Limit(Limit::SampledEvents), Place::START);
        return Sampler::default().into_trace(trace.legend);
    } else if trace.tracks.is_empty() && cut == Place::END {
        add_no_calls(recording);
    }
    trace
}

/// For a file that has both. Such a file writes each stack out, so its events are no more than its bytes.
fn samples_as_events(recording: &mut Recording) {
    let (mut sampler, mut sampled) = (Sampler::new(std::mem::take(&mut recording.stacks)), Vec::new());
    for track in recording.tracks.iter_mut().filter(|track| track.samples.len() > 0) {
        sampler.add(String::new(), Some(0..0), &mut track.samples.drain());
        sampled.push(track);
    }
    let frames = vec![Frame::default(); if sampled.is_empty() { 0 } else { recording.functions.len() }];
    let trace = sampler.into_trace(Legend { frames, ..Legend::default() });
    if trace.events.len() > limits::EVENTS {
        return recording.faults.add(Fault::Limit(Limit::Events), Place::START);
    }
    for (track, own) in sampled.into_iter().zip(&trace.tracks) {
        track.is_unsorted |= track.events.len() > 0;
        track.events = track.events.iter().chain(own.events.clone().map(|at| trace.events.get(at))).collect();
    }
}

fn simulate_spans(recording: &mut Recording, scale: Scale, repair: bool) -> Trace {
    let tick = if recording.has_durations { 0 } else { scale.tick };
    let mut nodes = parents::link(std::mem::take(&mut recording.spans), tick, &mut recording.faults);
    let mut called = vec![false; recording.functions.len()];
    nodes.iter().for_each(|node| called[node.start.function() as usize] = true);
    let Numbering { frames, renumbered } = numbering::by_appearance(recording, called);
    nodes.iter_mut().for_each(|node| node.start = node.start.of(renumbered[node.start.function() as usize]));

    let mut tree = Tree::new(nodes, std::mem::take(&mut recording.trace_ids).into());
    if tree.nodes.iter().fold(0, |sum: Time, node| sum.saturating_add(node.end - node.start.time)) >= limits::SPAN {
        recording.faults.add(Fault::Limit(Limit::Span), Place::START);
    } else if tree.depth() > limits::DEPTH {
        recording.faults.add(Fault::Limit(Limit::Depth), Place::START);
    }
    if let Some(cut) = recording.faults.first_error(repair).map(valid_until) {
        tree = tree.filtered(&|_, node| (node.start.place < cut).then_some(*node));
    }
    let legend = Legend { scale, frames, ..Legend::default() };
    let trace = spans::trace_of(tree, &legend);
    if trace.tracks.len() <= limits::TRACKS {
        return trace;
    }
    recording.faults.add(Fault::Limit(Limit::Tracks), Place::START);
    spans::trace_of(Tree::new(Vec::new(), Default::default()), &legend)
}

fn simulate_sums(recording: &mut Recording, repair: bool) -> Trace {
    let mut sums = std::mem::take(&mut recording.sums);
    if sums.running() >= limits::SPAN || sums.functions.iter().any(|(figures, _)| figures.total >= limits::SPAN) {
        recording.faults.add(Fault::Limit(Limit::Span), Place::START);
    }
    let cut = recording.faults.first_error(repair).map_or(Place::END, valid_until);
    let is_listed = Vec::from_iter(sums.functions.iter().map(|(figures, place)| figures.calls > 0 && *place < cut));
    let Numbering { frames, renumbered } = numbering::by_appearance(recording, is_listed);
    sums = sums.mapped(&|own| renumbered.get(own as usize).copied().filter(|&id| id != NAMELESS));
    let scale = Scale { unit: Unit::Ns, power_on_show: power_for(sums.running()), ..Scale::default() };
    sums::trace_of(
        sums,
        &Legend { scale, frames, is_summed: true, is_sampled: recording.is_sampled, ..Legend::default() },
        0,
        0,
    )
}

fn textbook_times(machine: &Machine, n: usize, renumbered: &[FunctionId]) -> Vec<Time> {
    let mut times = vec![0; n];
    for (account, &function) in machine.accounts.iter().zip(renumbered) {
        times[function as usize] = account.figures.exclusive.wrapping_add(account.textbook_surplus);
    }
    times
}

/// Where the input stops making sense.
fn valid_until(error: &Finding) -> Place {
    match error.fault.code() {
        Code::Limit | Code::UnknownFormat | Code::Ambiguous => Place::START,
        Code::UnclosedCall | Code::Truncated => Place::END,
        _ => error.place,
    }
}

fn add_no_calls(recording: &mut Recording) {
    let first = recording.skipped.first().map(|skipped| skipped.first);
    let is_unknown =
        first.is_some() && recording.faults.is_empty() && !recording.is_trace_file && recording.pattern.is_none();
    let fault = match recording.program {
        Some(_) => Fault::NotRun,
        None if is_unknown => Fault::NoFormat,
        None => Fault::NoCalls,
    };
    recording.faults.add(fault, first.unwrap_or_default());
}

/// The calls that began before a place in the input. Those that are open there end one tick after the last event.
fn part_before(trace: &Trace, cut: Place) -> Trace {
    let mut machine = Machine::new(trace.figures.len(), true);
    for track in &trace.tracks {
        let mut until = Time::MIN;
        for at in track.events.clone() {
            let event = trace.events.get(at);
            if event.place < cut && trace.events.place(trace.call_of(at)) < cut {
                machine.apply(event);
                until = event.time + if event.is_end() { 0 } else { trace.legend.scale.tick };
            }
        }
        machine.close_track(track.name.clone(), until);
    }
    machine.into_trace_like(&trace.legend)
}
