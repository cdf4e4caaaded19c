//! From a recording to a trace and its diagnostics.

mod explain;
mod lanes;
mod legend;
pub mod machine;
mod nest;
pub mod tally;

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::event::{FunctionId, Place};
use crate::limits::Limit;
use crate::options::Options;
use crate::recording::{Format, Recording};
use crate::text::shorten;
use crate::time::Time;
use crate::trace::{Legend, Trace};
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
        lanes::run(&mut recording, scale, repair, &mut machine);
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

    let textbook = (legend.has_ids && recording.faults.count(Code::TickClaimedTwice) > 0)
        .then(|| textbook_array(&machine, &legend, &renumbered));
    let diagnostics = Explainer { recording: &recording, legend: &legend, repair, textbook }.diagnostics();

    let mut trace = machine.into_trace(legend, &renumbered);
    if let Some(error) = diagnostics.first().filter(|first| first.severity == Severity::Error) {
        trace = part_before(&trace, if recording.faults.is_fatal() { Place::START } else { valid_until(error) });
    }
    Analysis { trace, diagnostics, pattern: recording.pattern, lists: recording.lists, keeps_events: options.timeline }
}

/// What the textbook solution would print.
fn textbook_array(machine: &Machine, legend: &Legend, renumbered: &[FunctionId]) -> String {
    let mut times = vec![0; legend.frames.len()];
    for (account, &function) in machine.accounts.iter().zip(renumbered) {
        times[function as usize] = account.figures.exclusive.wrapping_add(account.textbook_surplus);
    }
    legend.scale.array(&mut times.into_iter(), 100)
}

/// Where the input stops making sense.
fn valid_until(error: &Diagnostic) -> Place {
    let is_at_the_end = [Code::UnclosedCall, Code::Truncated].iter().any(|code| code.name() == error.code);
    if is_at_the_end { Place::END } else { Place { line: error.line, column: error.column } }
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
    let hint = match &recording.pattern {
        Some(pattern) => {
            format!("Check that lines fit {}, with event words such as start and end.", shorten(pattern, 200))
        }
        None => ACCEPTED.into(),
    };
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
