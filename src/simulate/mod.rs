//! From a recording to a trace and its diagnostics.

mod explain;
mod legend;
pub mod machine;
mod nest;
pub mod tally;

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::event::{Event, Place, Span};
use crate::limits::{self, Limit};
use crate::options::Options;
use crate::order::ranking;
use crate::recording::{Format, Lane, Recording};
use crate::time::{Scale, Time};
use crate::trace::Trace;
use explain::Explainer;
use machine::Machine;
use tally::Tally;

/// Everything that was learnt from one input.
pub struct Analysis {
    /// After an error, only the part before it.
    pub(crate) trace: Trace,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) pattern: Option<String>,
    pub(crate) lists: u32,
    pub(crate) keeps_events: bool,
}

impl Analysis {
    /// Whether there is a result.
    pub fn is_ok(&self) -> bool {
        self.diagnostics.first().is_none_or(|first| first.severity != Severity::Error)
    }

    /// Errors first, then warnings, then notes.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

/// `tally` has already taken the recording's events, where there is one.
pub fn simulate(mut recording: Recording, tally: Option<Tally>, options: &Options) -> Analysis {
    let repair = options.repair.unwrap_or(recording.format.is_trace());
    let scale = recording.scale(options.ends);
    let mut machine = match tally {
        Some(tally) => tally.into_machine(scale.ends()),
        None => Machine::new(recording.names.len(), options.timeline),
    };
    if !recording.faults.is_fatal() {
        run(&mut recording, scale, repair, &mut machine);
    }
    recording.faults.absorb(std::mem::take(&mut machine.faults));

    machine.accounts.resize(recording.names.len(), Default::default());
    let stated = options.n.or(recording.n);
    let (legend, renumbered) = legend::settle(&mut recording, &machine.accounts, stated, scale);
    if repair && !legend.has_ids && recording.faults.count(Code::IdOutOfRange) > 0 {
        recording.faults.limit(Limit::Functions, Place::START);
    }
    if machine.tracks.is_empty() {
        tell_of_no_calls(&mut recording);
    }

    let mut textbook = String::new();
    if legend.has_ids && recording.faults.count(Code::TickClaimedTwice) > 0 {
        let mut times = vec![0; legend.frames.len()];
        for (account, &function) in machine.accounts.iter().zip(&renumbered) {
            times[function as usize] = account.figures.exclusive.wrapping_add(account.textbook_surplus);
        }
        textbook = format!(" and print {}", scale.array(&mut times.into_iter(), 100));
    }
    let diagnostics = Explainer { recording: &recording, legend: &legend, repair, textbook }.diagnostics();

    let mut trace = machine.into_trace(legend, &renumbered);
    if let Some(error) = diagnostics.first().filter(|first| first.severity == Severity::Error) {
        let place = Place { line: error.line, column: error.column };
        let is_at_the_end = [Code::UnclosedCall, Code::Truncated].iter().any(|code| code.name() == error.code);
        let cut = if recording.faults.is_fatal() {
            Place::START
        } else if is_at_the_end {
            Place::END
        } else {
            place
        };
        trace = part_before(&trace, cut);
    }
    Analysis { trace, diagnostics, pattern: recording.pattern, lists: recording.lists, keeps_events: options.timeline }
}

fn run(recording: &mut Recording, scale: Scale, repair: bool, machine: &mut Machine) {
    let any_order = recording.format.is_trace();
    let callees_first = nest::writes_callees_first(recording.lanes.iter().map(|lane| &lane.spans[..]));
    // Where a track has whole calls too, its starts and ends are first paired into more of them.
    let mut pairer = Machine::new(recording.names.len(), true);
    (pairer.tick, pairer.ends_in_any_order, machine.ends_in_any_order) = (scale.tick, any_order, any_order);
    let mut room = limits::SPAN;

    for mut lane in std::mem::take(&mut recording.lanes) {
        if lane.is_unsorted && (repair || any_order) {
            sort(&mut lane);
        }
        if lane.spans.is_empty() {
            machine.tick = scale.tick;
            lane.events.drain().for_each(|event| machine.apply(event));
        } else {
            let tick = if recording.has_durations { 0 } else { scale.tick };
            lane.spans.iter_mut().for_each(|span| span.end += tick);
            pair(&mut lane, callees_first, &mut pairer);
            machine.tick = 0;
            nest::nest(lane.spans, callees_first, machine);
        }
        let closed = machine.tracks.len();
        machine.close_track(lane.name, Time::MIN);
        // No function's figure is larger than the sum of the tracks' spans.
        room -= machine.tracks.get(closed).map_or(0, |track| track.end - track.start);
        if room <= 0 {
            return machine.faults.limit(Limit::Span, Place::START);
        }
    }
    machine.faults.absorb(pairer.faults);
}

fn sort(lane: &mut Lane) {
    let events: Vec<Event> = lane.events.drain().collect();
    for at in ranking(events.len(), &|a, b| events[a].time.cmp(&events[b].time)) {
        lane.events.push(events[at as usize]);
    }
}

/// Makes whole calls of a lane's starts and ends.
fn pair(lane: &mut Lane, callees_first: bool, pairer: &mut Machine) {
    let mut indexes = Vec::new();
    for event in lane.events.drain() {
        pairer.apply(event);
        indexes.resize(pairer.events.len() as usize, event.link);
    }
    pairer.close_track(String::new(), lane.spans.iter().map(|span| span.end).max().unwrap_or(Time::MIN));
    let events = std::mem::take(&mut pairer.events);
    // Where callers are written last, a pair counts as written at its end. Ends that were supplied by a repair
    // share an index, so they are counted on from there, to keep the outer call the later.
    let mut least = 0;
    for (at, event) in (0..).zip(events.iter()).filter(|(_, event)| event.is_end()) {
        let call = if events[at - 1].is_end() { events[at - 1].link } else { at - 1 };
        let mut start = events[call];
        least = (least + 1).max(indexes.get(at as usize).copied().unwrap_or(u32::MAX / 2));
        start.link = if callees_first { least } else { indexes[call as usize] };
        lane.spans.push(Span { start, end: event.time });
    }
}

fn tell_of_no_calls(recording: &mut Recording) {
    const ACCEPTED: &str = "Give events such as 0:start:0 and 0:end:6, a table with name, event and time columns, \
                            log lines with a time and an enter or exit word, or a Chrome trace or speedscope file.";
    let place = recording.skipped.first().map_or(Place::START, |&(.., place)| place);
    let held = explain::passed_over(recording);
    let (code, problem) = match recording.format {
        _ if recording.faults.is_fatal() => return,
        _ if held.is_empty() => (Code::EmptyInput, "There are no calls here.".into()),
        Format::Log if recording.faults.kept.is_empty() => (Code::UnknownFormat, "No events were found here.".into()),
        _ => (Code::EmptyInput, format!("There are no calls here, only {held}.")),
    };
    let hint =
        if recording.pattern.is_some() { "Check the pattern, and that there are rows for it." } else { ACCEPTED };
    recording.faults.tell(code, place, &format!("{problem} {hint}"));
    recording.skipped.clear();
}

/// The calls that began before a place in the input. Those that are open there end one tick after the last event.
fn part_before(trace: &Trace, cut: Place) -> Trace {
    let mut machine = Machine::new(trace.figures.len(), true);
    for track in &trace.tracks {
        let mut until = Time::MIN;
        for at in track.events.clone() {
            let event = trace.events[at];
            if event.place < cut && trace.events[trace.call_of(at)].place < cut {
                machine.apply(event);
                until = event.time + if event.is_end() { 0 } else { trace.legend.scale.tick };
            }
        }
        machine.close_track(track.name.clone(), until);
    }
    machine.into_trace_like(&trace.legend)
}
