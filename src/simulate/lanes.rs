//! Feeds each lane of a recording to the machine, in time order.

use super::machine::Machine;
use super::nest;
use crate::event::{Event, Place, Span};
use crate::limits::{self, Limit};
use crate::order::ranking;
use crate::recording::{Lane, Recording};
use crate::time::{Scale, Time};

pub fn run(recording: &mut Recording, scale: Scale, repair: bool, machine: &mut Machine) {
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
