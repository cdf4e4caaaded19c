//! The chart's horizontal axis. An `X` is a position on it, from 0.

use crate::model::gallop::gallop;
use crate::model::time::Time;
use crate::model::trace::Trace;
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub type X = i64;

pub struct Axis {
    span: Range<Time>,
    /// With equal steps: every time at which something happens. The n-th is at `X` n.
    steps: Option<Vec<Time>>,
}

/// A stretch of the axis.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Extent {
    pub from: f64,
    pub to: f64,
}

impl Axis {
    pub fn linear(span: Range<Time>) -> Self {
        Self { span, steps: None }
    }

    pub fn equal_steps<'a>(span: Range<Time>, traces: impl IntoIterator<Item = &'a Trace>) -> Self {
        let mut times = vec![span.start, span.end];
        for Trace { events, .. } in traces {
            times.extend((0..events.written_len()).map(|at| events.written(at).1));
        }
        times.sort();
        times.dedup();
        Self { span, steps: Some(times) }
    }

    pub fn is_linear(&self) -> bool {
        self.steps.is_none()
    }

    pub fn extent(&self, time: &Range<Time>) -> Extent {
        Extent { from: self.position(time.start), to: self.position(time.end) }
    }

    /// As [`Self::x`], but a time between two steps lies between their positions.
    pub fn position(&self, time: Time) -> f64 {
        let x = self.x(time);
        let (before, after) = (self.time(x - 1), self.time(x));
        x as f64 - if x > 0 { (after - time) as f64 / (after - before) as f64 } else { 0.0 }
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
}
