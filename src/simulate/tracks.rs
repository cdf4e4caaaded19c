//! Feeds each track of a recording to the machine, in time order.

use super::machine::Machine;
use super::nest;
use crate::model::event::{Action, Event, Kind, Place, WholeCall};
use crate::model::fault::Fault;
use crate::model::limits::{self, Limit};
use crate::model::recording::{RecordedTrack, Recording};
use crate::model::time::{Scale, Time};
use crate::model::trace::Link;

pub fn run(recording: &mut Recording, scale: Scale, repair: bool, machine: &mut Machine) {
    let any_order = recording.is_trace_file;
    let callees_first = nest::writes_callees_first(recording.tracks.iter().map(|track| &track.calls[..]));
    let tick = if recording.has_durations { 0 } else { scale.tick };
    // Where a track has whole calls too, its starts and ends are first paired into more of them.
    let mut pairer = Machine::new(recording.functions.len(), true);
    (pairer.tick, pairer.ends_in_any_order, machine.ends_in_any_order) = (scale.tick, any_order, any_order);
    (pairer.is_window, machine.is_window) = (recording.is_window, recording.is_window);
    let mut room = limits::SPAN;

    for mut track in std::mem::take(&mut recording.tracks) {
        if track.is_unsorted && (repair || any_order) {
            sort(&mut track);
        }
        if track.calls.is_empty() {
            machine.tick = tick;
            track.events.drain().for_each(|event| machine.apply(event));
        } else {
            track.calls.iter_mut().for_each(|call| call.end += tick);
            pair(&mut track, callees_first, &mut pairer);
            machine.tick = 0;
            nest::nest(track.calls, callees_first, machine);
        }
        let closed = machine.tracks.len();
        machine.close_track(track.name, Time::MIN);
        // No function's figure is larger than the sum of the tracks' lengths.
        room -= machine.tracks.get(closed).map_or(0, |track| track.end - track.start);
        if room <= 0 {
            return machine.faults.add(Fault::Limit(Limit::Span), Place::START);
        }
    }
    machine.faults.absorb(pairer.faults);
    machine.cut.append(&mut pairer.cut);
}

fn sort(track: &mut RecordedTrack) {
    let mut events: Vec<Event> = track.events.drain().collect();
    events.sort_by_key(|event| event.time);
    track.events = events.into_iter().collect();
}

/// Makes whole calls of a track's starts and ends.
fn pair(track: &mut RecordedTrack, callees_first: bool, pairer: &mut Machine) {
    let mut indexes = Vec::new();
    for event in track.events.drain() {
        pairer.apply(event);
        indexes.resize(pairer.events.len() as usize, event.index);
    }
    pairer.close_track(String::new(), track.calls.iter().map(|call| call.end).max().unwrap_or(Time::MIN));
    let events = std::mem::take(&mut pairer.events);
    // Where callers are written last, a pair counts as written at its end. Ends that were supplied by a repair
    // share an index, so they are counted on from there, to keep the outer call the later.
    let mut least = 0;
    for (at, event) in (0..).zip(events.iter()).filter(|(_, event)| event.is_end()) {
        let opening = if let Link::Resumes(Some(caller)) = events[at - 1].link() { caller } else { at - 1 };
        least = (least + 1).max(indexes.get(at as usize).copied().unwrap_or(u32::MAX / 2));
        let index = if callees_first { least } else { indexes[opening as usize] };
        let (time, place) = (events[opening].time, events[opening].place);
        let start = Event { time, action: Action::new(Kind::Start, event.function()), index, place };
        track.calls.push(WholeCall { start, end: event.time });
    }
}
