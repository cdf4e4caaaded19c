//! What to draw in a viewport, at a cost that follows its pixels and not its events.
//!
//! The slow query that this one must equal: cut the axis into buckets. In a bucket with few events, show every row's
//! state at every moment. In a busier one, show the state at one moment picked by [`sample`], and a speck on each row
//! that is empty at that moment but has a call starting in the bucket.
//!
//! Sampling makes a function that owns 80% of a region cover 80% of its pixels, however small its pieces. The moment
//! is jittered, since the middle of each bucket would alias with a loop's period.

use super::axis::{Axis, X};
use crate::model::event::{CallId, FunctionId, NONE};
use crate::model::trace::Trace;
use std::ops::Range;

/// A bucket with up to this many events is drawn exactly.
pub const FEW: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Running,
    Waiting,
    Idle,
    /// A call too short to be sampled, shown so that it does not vanish.
    Speck,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// 0 for the CPU strip, and the depth plus one for calls.
    pub row: u32,
    pub x: Range<X>,
    pub state: State,
    pub function: FunctionId,
    pub call: CallId,
    /// In the CPU strip, the event that opens this stretch.
    pub event: u32,
}

/// A stretch that is drawn in one state on every row.
struct Cell {
    x: Range<X>,
    /// The state is that just before this event.
    shown: u32,
    /// The events that fall in the cell.
    events: Range<u32>,
    is_sampled: bool,
}

/// The narrowest power of two that is at least a pixel wide. Buckets are fixed to the axis, so panning cannot shimmer.
pub fn bucket_width(x_per_pixel: f64) -> X {
    (x_per_pixel.ceil() as u64).clamp(1, 1 << 60).next_power_of_two() as X
}

/// The moment at which the bucket that starts at `x` is sampled.
pub fn sample(x: X, bucket: X) -> X {
    let mixed = (x as u64 ^ 0x5851_F42D).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    x + ((mixed ^ mixed >> 31).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 11) as X % bucket
}

/// The pieces of a track's CPU strip and of its rows at `depths`, row after row and left to right.
pub fn window(
    trace: &Trace,
    axis: &Axis,
    track: usize,
    depths: Range<u32>,
    viewport: Range<X>,
    bucket: X,
) -> Vec<Piece> {
    let cells = cells(trace, axis, track, viewport, bucket);
    let mut pieces = Vec::new();
    let tops: Vec<CallId> = cells.iter().map(|cell| trace.top_before(cell.shown).unwrap_or(NONE)).collect();
    for (cell, &call) in cells.iter().zip(&tops).filter(|(cell, _)| !cell.x.is_empty()) {
        let (state, function) =
            if call == NONE { (State::Idle, 0) } else { (State::Running, trace.events.function(call)) };
        extend(
            &mut pieces,
            Piece { row: 0, x: cell.x.clone(), state, function, call, event: cell.shown.wrapping_sub(1) },
        );
    }
    for depth in depths.start..depths.end.min(trace.tracks[track].depth) {
        let (mut row, mut last, mut next) = (trace.row(track, depth), None, None::<CallId>);
        // Where the last call ends, and the function of the latest that was drawn.
        let (mut end, mut drawn) = (0, (NONE, 0));
        for (at, (cell, &top)) in cells.iter().zip(&tops).enumerate() {
            if at == 0 || next.is_some_and(|next| next < cell.shown) {
                [last, next] = row.around(cell.shown);
                end = last.map_or(0, |call| trace.events.end_of(call));
            }
            let (call, state) = match (last, next) {
                (Some(call), _) if call == top => (call, State::Running),
                (Some(call), _) if end >= cell.shown => (call, State::Waiting),
                (Some(call), _) if cell.events.contains(&call) => (call, State::Speck),
                (_, Some(call)) if cell.events.contains(&call) => (call, State::Speck),
                _ => continue,
            };
            let x = if state == State::Speck && !cell.is_sampled { cell.x.start..cell.x.start } else { cell.x.clone() };
            if drawn.0 != call {
                drawn = (call, trace.events.function(call));
            }
            extend(&mut pieces, Piece { row: depth + 1, x, state, function: drawn.1, call, event: call });
        }
    }
    pieces
}

#[inline]
fn extend(pieces: &mut Vec<Piece>, piece: Piece) {
    match pieces.last_mut() {
        Some(last)
            if (last.row, last.event, last.state, last.x.end)
                == (piece.row, piece.event, piece.state, piece.x.start) =>
        {
            last.x.end = piece.x.end;
        }
        _ => pieces.push(piece),
    }
}

fn cells(trace: &Trace, axis: &Axis, track: usize, viewport: Range<X>, bucket: X) -> Vec<Cell> {
    let track = &trace.tracks[track];
    let (first, last) = (axis.x(track.start), axis.x(track.end));
    let x_of = |event: u32| axis.x(trace.events.time(event));
    let reach = |from: u32, x: X| trace.events.reach(from..track.events.end, axis.time(x));
    let mut cells = Vec::new();
    let mut push = |x: Range<X>, shown, events, is_sampled| {
        cells.push(Cell { x: x.start.clamp(first, last)..x.end.clamp(first, last), shown, events, is_sampled });
    };
    let mut x = viewport.start.max(first) / bucket * bucket;
    let mut next = reach(track.events.start, x);
    while x <= viewport.end && next < track.events.end {
        let mut end = x + bucket;
        let after = reach(next, end);
        if after == next {
            end = x_of(next) / bucket * bucket;
            push(x..end, next, next..next, false);
        } else if after - next > FEW {
            let moment = sample(x, bucket).min(last - 1).max(first);
            push(x..end, reach(next, moment.max(x) + 1), next..after, bucket > 1);
        } else {
            if x_of(next) > x.max(first) {
                push(x..x_of(next), next, next..next, false);
            }
            while next < after {
                let instant = next..reach(next, x_of(next) + 1);
                let until = if instant.end < after { x_of(instant.end) } else { end };
                push(x_of(next)..until, instant.end, instant.clone(), false);
                next = instant.end;
            }
        }
        (x, next) = (end, after);
    }
    cells
}
