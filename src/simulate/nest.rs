//! Turns whole calls, in any order, into starts and ends for the machine.

use super::machine::Machine;
use crate::diagnostic::Code;
use crate::event::{Event, Span};
use crate::order::sort;
use crate::time::Time;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Whether the input writes a call after its callees. That habit settles which of two equal calls is the caller.
pub fn writes_callees_first<'a>(tracks: impl Iterator<Item = &'a [Span]>) -> bool {
    let holds = |outer: &Span, inner: &Span| {
        let (outer, inner) = ((outer.start.time, outer.end), (inner.start.time, inner.end));
        outer != inner && outer.0 <= inner.0 && inner.0 < inner.1 && inner.1 <= outer.1
    };
    let neighbours = tracks.flat_map(|spans| spans.windows(2));
    neighbours.map(|pair| i64::from(holds(&pair[1], &pair[0])) - i64::from(holds(&pair[0], &pair[1]))).sum::<i64>() > 0
}

/// Feeds one track to the machine. The ends of `spans` already include their tick.
pub fn nest(mut spans: Vec<Span>, callees_first: bool, machine: &mut Machine) {
    let flip = if callees_first { u32::MAX } else { 0 };
    let order = |span: &Span| (span.start.time, Reverse(span.end), span.start.link ^ flip);
    sort(&mut spans, &|a, b| order(a) < order(b), &mut Vec::new());
    // Calls whose start was moved wait here for their new turn.
    let mut moved: BinaryHeap<Reverse<(_, usize)>> = BinaryHeap::new();
    let mut open: Vec<Span> = Vec::new();
    let mut next = 0;
    loop {
        let index = match (moved.peek(), spans.get(next)) {
            (Some(&Reverse((turn, index))), upcoming) if upcoming.is_none_or(|span| turn < order(span)) => {
                moved.pop();
                index
            }
            (_, Some(_)) => {
                next += 1;
                next - 1
            }
            _ => break,
        };
        let span = &mut spans[index];
        close(&mut open, span.start.time, machine);
        if let Some(inner) = open.last().filter(|inner| inner.end < span.end) {
            // It must end with the innermost call that it outlasts, or start after the outermost.
            let outer = &open[open.partition_point(|outer| outer.end >= span.end)];
            if outer.end - span.start.time < span.end - inner.end {
                machine.faults.clash(Code::Overlap, span.start, edit(outer, outer.end - span.start.time));
                span.start.time = outer.end;
                moved.push(Reverse((order(span), index)));
                continue;
            }
            machine.faults.clash(Code::Overlap, span.start.ended(span.end), edit(inner, span.end - inner.end));
            span.end = inner.end;
        }
        machine.apply(span.start);
        open.push(*span);
    }
    close(&mut open, Time::MAX, machine);
}

/// The other call of an overlap, with the size of the repair in place of its time.
fn edit(other: &Span, size: Time) -> Event {
    other.start.at(size)
}

#[inline]
fn close(open: &mut Vec<Span>, time: Time, machine: &mut Machine) {
    while let Some(span) = open.pop_if(|span| span.end <= time) {
        machine.apply(span.start.ended(span.end));
    }
}
