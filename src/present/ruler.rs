//! The labels along the chart's axis.

use super::units::SECOND;
use crate::model::time::{Scale, Unit};
use crate::query::axis::{Axis, X};
use std::ops::Range;

/// The round steps from ten seconds to half a day.
const CLOCK_STRIDES: [X; 13] = [10, 20, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 6 * 3600, 12 * 3600];

pub struct Tick {
    /// Where its grid line is.
    pub line: X,
    /// Where its label is centred: on the line, or half a cell after it.
    pub at: f64,
    pub label: String,
}

/// Labels at round positions in `viewport`, as many as fit where one `X` is `zoom` pixels wide.
pub fn ticks(axis: &Axis, scale: &Scale, viewport: Range<X>, zoom: f64) -> Vec<Tick> {
    let viewport = viewport.start.max(0)..viewport.end.min(axis.length());
    let ticks = |every: X| {
        // On a linear axis it is the times that should be round.
        let phase = if axis.is_linear() { (axis.time(0) + scale.shown).rem_euclid(every) } else { 0 };
        let first = viewport.start - (viewport.start + phase).rem_euclid(every);
        let last = viewport.end - X::from(scale.has_cells());
        let positions = (0..).map(move |n| first + n * every).take_while(move |&x| x <= last).filter(|&x| x >= 0);
        positions.map(|x| tick(axis, scale, x, viewport.end))
    };
    let tens = |powers: u32| (0..powers).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let is_clock = scale.unit == Unit::Ns && axis.is_linear();
    let of_clock =
        CLOCK_STRIDES.into_iter().chain(tens(3).map(|days| days * 24 * 3600)).map(|seconds| seconds * SECOND);
    let mut strides = tens(if is_clock { 10 } else { 17 }).chain(of_clock.filter(|_| is_clock));
    let fits = |&every: &X| {
        let room = every as f64 * zoom;
        room >= 20.0 && ticks(every).all(|tick| tick.label.len() as f64 * 7.5 + 14.0 <= room)
    };
    strides.find(fits).map_or(Vec::new(), |every| ticks(every).collect())
}

/// All labels are in the unit that suits the time at `last`.
fn tick(axis: &Axis, scale: &Scale, x: X, last: X) -> Tick {
    let shown = |x: X| axis.time(x) + scale.shown;
    let label = match shown(x) {
        first if scale.has_cells() && shown(x + 1) > first + 1 => format!("{first}–{}", shown(x + 1) - 1),
        0 if scale.unit != Unit::Ticks => "0".into(),
        time => scale.exact_like(time, shown(last)),
    };
    Tick { line: x, at: x as f64 + if scale.has_cells() { 0.5 } else { 0.0 }, label }
}
