//! Feeds each track of a recording to the machine, in time order.

use super::machine::Machine;
use super::nest;
use crate::model::event::{Event, NONE, Place, WholeCall};
use crate::model::fault::Fault;
use crate::model::limits::{self, Limit};
use crate::model::recording::{RecordedTrack, Recording};
use crate::model::sort::order_by_time;
use crate::model::time::{Scale, Time};

pub fn run(recording: &mut Recording, scale: Scale, repair: bool, machine: &mut Machine) {
    let any_order = recording.is_trace_file;
    let callees_first = nest::writes_callees_first(&recording.tracks);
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
        if track.calls.len() == 0 {
            machine.tick = tick;
            track.events.take_blocks().into_iter().for_each(|block| machine.apply_all(&block));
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
    let order = order_by_time(&mut track.events.iter().map(|event| event.time));
    track.events = order.into_iter().map(|at| track.events.get(at)).collect();
}

/// Makes whole calls of a track's starts and ends.
fn pair(track: &mut RecordedTrack, callees_first: bool, pairer: &mut Machine) {
    let mut indexes = Vec::new();
    for event in std::mem::take(&mut track.events).iter() {
        pairer.apply(event);
        indexes.resize(pairer.events.len() as usize, event.index);
    }
    pairer.close_track(String::new(), track.calls.iter().map(|call| call.end).max().unwrap_or(Time::MIN));
    let events = std::mem::take(&mut pairer.events);
    // Where callers are written last, a pair counts as written at its end. Ends that were supplied by a repair
    // share an index, so they are counted on from there, to keep the outer call the later.
    let mut least = 0;
    for (at, event) in (0..).zip(events.iter()).filter(|(_, event)| event.is_end()) {
        let before = events.get(at - 1);
        let opening = if before.is_end() && before.index != NONE { before.index } else { at - 1 };
        least = (least + 1).max(indexes.get(at as usize).copied().unwrap_or(u32::MAX / 2));
        let index = if callees_first { least } else { indexes[opening as usize] };
        track.calls.push(WholeCall { start: Event { index, ..events.get(opening) }, end: event.time });
    }
}
