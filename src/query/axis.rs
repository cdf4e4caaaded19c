//! The chart's horizontal axis. An `X` is a position on it, from 0.

use crate::order::gallop;
use crate::time::{Scale, Time, Unit};
use crate::trace::Trace;
use serde::Serialize;
use std::ops::Range;

pub type X = i64;

pub struct Axis {
    span: Range<Time>,
    /// With equal steps: every time at which something happens. The n-th is at `X` n.
    steps: Option<Vec<Time>>,
}

#[derive(Serialize)]
pub struct Tick {
    /// Where its grid line is.
    pub line: X,
    /// Where its label is centred: on the line, or half a cell after it.
    pub at: f64,
    pub label: String,
}

impl Axis {
    pub fn linear(trace: &Trace) -> Self {
        Self { span: trace.span(), steps: None }
    }

    pub fn equal_steps(trace: &Trace) -> Self {
        let mut times: Vec<Time> = trace.events.iter().map(|event| event.time).collect();
        if trace.tracks.len() > 1 {
            let order = crate::order::ranking(times.len(), &|a, b| times[a].cmp(&times[b]));
            times = order.into_iter().map(|at| times[at as usize]).collect();
        }
        times.dedup();
        Self { span: trace.span(), steps: Some(times) }
    }

    pub fn length(&self) -> X {
        self.x(self.span.end)
    }

    #[inline]
    pub fn x(&self, time: Time) -> X {
        match &self.steps {
            None => time - self.span.start,
            Some(steps) => gallop(0..steps.len() as u32, |at| steps[at as usize] < time).into(),
        }
    }

    /// Past the axis's end, a time after every event.
    #[inline]
    pub fn time(&self, x: X) -> Time {
        match &self.steps {
            None => self.span.start + x,
            Some(steps) => usize::try_from(x).ok().and_then(|x| steps.get(x)).copied().unwrap_or(self.span.end + 1),
        }
    }

    /// Labels at round positions in `view`, as many as fit where one `X` is `zoom` pixels wide.
    pub fn ticks(&self, scale: &Scale, view: Range<X>, zoom: f64) -> Vec<Tick> {
        let view = view.start.max(0)..view.end.min(self.length());
        let ticks = |every: X| {
            // On a linear axis it is the times that should be round.
            let phase = if self.steps.is_some() { 0 } else { (self.span.start + scale.shown).rem_euclid(every) };
            let first = view.start - (view.start + phase).rem_euclid(every);
            let last = view.end - X::from(scale.has_cells());
            (0..).map(move |n| first + n * every).take_while(move |&x| x <= last).filter(|&x| x >= 0)
        };
        let mut strides = (0..17).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let fits = |&every: &X| {
            let room = every as f64 * zoom;
            room >= 20.0 && ticks(every).all(|x| self.tick(scale, x, view.end).label.len() as f64 * 7.5 + 14.0 <= room)
        };
        strides.find(fits).map_or(Vec::new(), |every| ticks(every).map(|x| self.tick(scale, x, view.end)).collect())
    }

    fn tick(&self, scale: &Scale, x: X, view_end: X) -> Tick {
        let shown = |x: X| self.time(x) + scale.shown;
        let label = match shown(x) {
            first if scale.has_cells() && shown(x + 1) > first + 1 => format!("{first}–{}", shown(x + 1) - 1),
            0 if scale.unit != Unit::Ticks => "0".into(),
            time => scale.exact_like(time, shown(view_end)),
        };
        Tick { line: x, at: x as f64 + if scale.has_cells() { 0.5 } else { 0.0 }, label }
    }
}
