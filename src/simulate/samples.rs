//! Makes a trace of samples. They nest by themselves, so the machine only adds their time up, a stack at a time.

use super::machine::Machine;
use crate::model::column::Column;
use crate::model::events::Events;
use crate::model::samples::{Sample, Samples};
use crate::model::stack_tree::{EMPTY, StackTree};
use crate::model::time::Time;
use crate::model::trace::{Figures, Legend, Trace, Track};
use std::ops::Range;

/// Takes the samples track by track.
#[derive(Default)]
pub struct Sampler {
    stacks: StackTree,
    list: Column<Sample>,
    /// Until the end, their `events` are their samples.
    tracks: Vec<Track>,
}

impl Sampler {
    pub fn new(stacks: StackTree) -> Self {
        Self { stacks, ..Self::default() }
    }

    /// The track ends with its last sample, and covers `span` too. It is left out if that leaves nothing.
    pub fn add(&mut self, name: String, span: Option<Range<Time>>, samples: &mut dyn Iterator<Item = Sample>) {
        let (first, mut depth, mut running) = (self.list.len(), 0, 0);
        let mut last = Sample { time: 0, stack: EMPTY, place: Default::default() };
        for sample in samples {
            running += if last.stack == EMPTY { 0 } else { sample.time - last.time };
            if sample.stack != last.stack {
                depth = depth.max(self.stacks.get(sample.stack).height);
                self.list.push(sample);
            }
            last = sample;
        }
        if last.stack != EMPTY {
            self.list.push(Sample { stack: EMPTY, ..last });
        }
        let events = first..self.list.len();
        let own = (!events.is_empty()).then(|| self.list[first].time..self.list[events.end - 1].time);
        if let Some(Range { start, end }) = span.or(own) {
            self.tracks.push(Track { name, events, start, end, idle: end - start - running, depth, first_row: 0 });
        }
    }

    pub fn into_trace(mut self, legend: Legend) -> Trace {
        let samples = Samples::new(self.stacks, self.list);
        let own = Vec::from_iter(self.tracks.iter().map(|track| track.events.clone()));
        let figures = figures(&samples, &own, &(Time::MIN..Time::MAX), legend.frames.len());
        for Track { events, .. } in &mut self.tracks {
            *events = samples.first_event(events.start)..samples.first_event(events.end);
        }
        Trace::new(legend, figures, self.tracks, Events::Sampled(samples))
    }
}

/// A function's `calls` are its distinct stacks, and only say whether it has any.
pub fn figures(samples: &Samples, tracks: &[Range<u32>], range: &Range<Time>, functions: usize) -> Vec<Figures> {
    let mut machine = Machine::new(functions, false);
    samples.replay(tracks, range, &mut |event| machine.apply(event));
    machine.accounts.iter().map(|account| account.figures).collect()
}
