//! Turns whole calls, in any order, into starts and ends for the machine.

use super::machine::Machine;
use crate::model::event::WholeCall;
use crate::model::fault::{Edit, Fault};
use crate::model::time::Time;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Whether the input writes a call after its callees. That habit settles which of two equal calls is the caller.
pub fn writes_callees_first<'a>(tracks: impl Iterator<Item = &'a [WholeCall]>) -> bool {
    let holds = |outer: &WholeCall, inner: &WholeCall| {
        let (outer, inner) = ((outer.start.time, outer.end), (inner.start.time, inner.end));
        outer != inner && outer.0 <= inner.0 && inner.0 < inner.1 && inner.1 <= outer.1
    };
    let neighbours = tracks.flat_map(|calls| calls.windows(2));
    neighbours.map(|pair| i64::from(holds(&pair[1], &pair[0])) - i64::from(holds(&pair[0], &pair[1]))).sum::<i64>() > 0
}

/// Feeds one track to the machine. The ends of `calls` already include their tick.
pub fn nest(mut calls: Vec<WholeCall>, callees_first: bool, machine: &mut Machine) {
    let flip = if callees_first { u32::MAX } else { 0 };
    let order = |call: &WholeCall| (call.start.time, Reverse(call.end), call.start.index ^ flip);
    calls.sort_unstable_by_key(order);
    // Calls whose start was moved wait here for their new turn.
    let mut moved: BinaryHeap<Reverse<(_, usize)>> = BinaryHeap::new();
    let mut open: Vec<WholeCall> = Vec::new();
    let mut next = 0;
    loop {
        let index = match (moved.peek(), calls.get(next)) {
            (Some(&Reverse((turn, index))), upcoming) if upcoming.is_none_or(|call| turn < order(call)) => {
                moved.pop();
                index
            }
            (_, Some(_)) => {
                next += 1;
                next - 1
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

#[inline(always)]
fn close(open: &mut Vec<WholeCall>, time: Time, machine: &mut Machine) {
    while let Some(call) = open.pop_if(|call| call.end <= time) {
        machine.apply(call.start.ended(call.end));
    }
}
