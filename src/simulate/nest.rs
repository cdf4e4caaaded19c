//! Turns whole calls, in any order, into starts and ends for the machine.

use super::machine::Machine;
use crate::model::column::Column;
use crate::model::event::WholeCall;
use crate::model::fault::{Edit, Fault};
use crate::model::recording::RecordedTrack;
use crate::model::sort::order_by_keys;
use crate::model::time::Time;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Whether the input writes a call after its callees. That habit settles which of two equal calls is the caller.
pub fn writes_callees_first(tracks: &[RecordedTrack]) -> bool {
    let holds = |outer: &WholeCall, inner: &WholeCall| {
        let (outer, inner) = ((outer.start.time, outer.end), (inner.start.time, inner.end));
        outer != inner && outer.0 <= inner.0 && inner.0 < inner.1 && inner.1 <= outer.1
    };
    let mut votes = 0;
    for RecordedTrack { calls, .. } in tracks {
        for at in 1..calls.len() {
            votes += i64::from(holds(&calls[at], &calls[at - 1])) - i64::from(holds(&calls[at - 1], &calls[at]));
        }
    }
    votes > 0
}

/// Feeds one track to the machine. The ends of `calls` already include their tick.
pub fn nest(mut calls: Column<WholeCall>, callees_first: bool, machine: &mut Machine) {
    let flip = if callees_first { u32::MAX } else { 0 };
    let order = |call: &WholeCall| [call.start.time, -call.end, (call.start.index ^ flip).into()];
    let mut turns = if callees_first { callers_first(&calls) } else { (0..calls.len()).collect() };
    if !turns.is_sorted_by_key(|&at| order(&calls[at])) {
        turns = order_by_keys(&mut calls.iter().map(order));
    }
    // Calls whose start was moved wait here for their new turn.
    let mut moved: BinaryHeap<Reverse<(_, u32)>> = BinaryHeap::new();
    let mut open: Vec<WholeCall> = Vec::new();
    let mut next = 0;
    loop {
        let index = match (moved.peek(), turns.get(next)) {
            (Some(&Reverse((turn, index))), upcoming) if upcoming.is_none_or(|&at| turn < order(&calls[at])) => {
                moved.pop();
                index
            }
            (_, Some(&index)) => {
                next += 1;
                index
            }
            _ => break,
        };
        let call = &mut calls[index];
        close(&mut open, call.start.time, machine);
        if let Some(inner) = open.last().filter(|inner| inner.end < call.end) {
            // It must end with the innermost call that it outlasts, or start after the outermost.
            let outer = &open[open.partition_point(|outer| outer.end >= call.end)];
            let (function, delay, cut) = (call.start.function(), outer.end - call.start.time, call.end - inner.end);
            if delay < cut {
                let fault = Fault::Overlap { function, other: outer.start, edit: Edit::LaterStart, by: delay };
                machine.faults.add_at(fault, call.start);
                call.start.time = outer.end;
                moved.push(Reverse((order(call), index)));
                continue;
            }
            let fault = Fault::Overlap { function, other: inner.start, edit: Edit::EarlierEnd, by: cut };
            machine.faults.add_at(fault, call.start);
            call.end = inner.end;
        }
        machine.apply(call.start);
        open.push(*call);
    }
    close(&mut open, Time::MAX, machine);
}

/// Saves sorting the calls of a tracer that writes each as it ends: a call then comes right after all that it holds.
fn callers_first(calls: &Column<WholeCall>) -> Vec<u32> {
    let mut turns = vec![0; calls.len() as usize];
    // From the last, each call is held back until one comes that it does not hold.
    let (mut held, mut free) = (Vec::<u32>::new(), turns.len());
    for at in (0..calls.len()).rev() {
        while let Some(later) = held.pop_if(|&mut later| calls[later].start.time > calls[at].start.time) {
            free -= 1;
            turns[free] = later;
        }
        held.push(at);
    }
    turns[..free].iter_mut().zip(held).for_each(|(turn, at)| *turn = at);
    turns
}

#[inline(always)]
fn close(open: &mut Vec<WholeCall>, time: Time, machine: &mut Machine) {
    while let Some(call) = open.pop_if(|call| call.end <= time) {
        machine.apply(call.start.ended(call.end));
    }
}
