//! What the chart draws: a panel for each run, or for callers and for callees, on one axis.
//! Tracks and calls are numbered through all panels.

use super::axis::{Axis, X};
use super::calls::depth;
use super::compare::{Change, Runs, stack_changes};
use super::merge::{callers_and_callees, merge};
use super::search::Search;
use super::style::{Part, Style};
use super::tree_rows::TreeRows;
use super::view::AxisKind;
use super::window::{Piece, State, window};
use crate::model::event::{CallId, FunctionId};
use crate::model::time::Time;
use crate::model::trace::Trace;
use std::ops::Range;
use std::sync::Arc;

pub struct Chart {
    /// The earlier run first.
    pub panels: Vec<Panel>,
    pub axis: Axis,
    pub is_merged: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The only run, or the later one.
    Run,
    Baseline,
    Callers,
    Callees,
}

pub struct Panel {
    pub trace: Arc<Trace>,
    pub role: Role,
    /// How many runs its side has.
    pub runs: usize,
    pub first_track: usize,
    /// The later run's events come first, so that they keep their numbers.
    pub first_event: u32,
    /// Whether it is of one request, whose critical path is marked.
    pub has_path: bool,
    /// Spans are drawn as one track.
    rows: Option<TreeRows>,
    /// In the merged view of a comparison, by call.
    changes: Vec<Change>,
}

impl Chart {
    /// The axis covers the runs, and `span` too.
    pub fn timeline(runs: &Runs, kind: AxisKind, span: &Option<Range<Time>>) -> Self {
        let axis = match kind {
            AxisKind::Time => Axis::linear(covering(runs, span)),
            AxisKind::Equal => Axis::equal_steps(covering(runs, span), runs.each()),
        };
        Self { panels: panels(runs), axis, is_merged: false }
    }

    pub fn merged(runs: &Runs, range: &Range<Time>, span: &Option<Range<Time>>) -> Self {
        let merged = |trace: &Arc<Trace>| Arc::new(merge(trace, range));
        let runs =
            Runs { now: merged(&runs.now), before: runs.before.as_ref().map(merged), repeats: runs.repeats.clone() };
        let mut panels = panels(&runs);
        if let [before, after] = &mut panels[..] {
            [before.changes, after.changes] = stack_changes(&before.trace, &after.trace);
        }
        Self { panels, axis: Axis::linear(covering(&runs, span)), is_merged: true }
    }

    /// A function that has vanished is looked at in the run that had it.
    pub fn around(runs: &Runs, range: &Range<Time>, function: FunctionId) -> Self {
        let [callers, callees] = callers_and_callees(runs.latest_with(function), range, function).map(Arc::new);
        let runs = Runs { now: callees, before: Some(callers), repeats: Default::default() };
        let mut panels = panels(&runs);
        (panels[0].role, panels[1].role) = (Role::Callers, Role::Callees);
        Self { panels, axis: Axis::linear(runs.span()), is_merged: true }
    }

    /// The panel of the only run, or of the later one.
    pub fn main(&self) -> &Panel {
        &self.panels[self.panels.len() - 1]
    }

    pub fn tracks(&self) -> usize {
        self.main().tracks().end
    }

    /// Summed stacks have no order in time, and spans no CPU, so a strip would mean nothing for them.
    pub fn has_strip(&self, style: &Style) -> bool {
        style.shows(Part::Strip)
            && !self.is_merged
            && self.panels.iter().all(|panel| panel.rows.is_none() && !panel.trace.legend.is_summed)
    }

    /// A function's earliest call, in the later run if that has one.
    pub fn first_call(&self, functions: &[FunctionId]) -> Option<u32> {
        let mut wanted = vec![false; self.main().trace.figures.len()];
        functions.iter().for_each(|&function| wanted[function as usize] = true);
        let first = |panel: &Panel| Some(panel.first_event + Search::new(&panel.trace, &wanted).earliest()?);
        self.panels.iter().rev().find_map(first)
    }

    pub fn panel_of(&self, track: usize) -> Option<&Panel> {
        self.panels.iter().find(|panel| panel.tracks().contains(&track))
    }

    /// The call that an event starts or ends, by its id in its panel's trace.
    pub fn call_of(&self, event: u32) -> Option<(&Panel, CallId)> {
        self.panels.iter().find_map(|panel| {
            let own = event.checked_sub(panel.first_event).filter(|&own| own < panel.trace.events.len())?;
            Some((panel, panel.trace.call_of(own)))
        })
    }
}

fn covering(runs: &Runs, span: &Option<Range<Time>>) -> Range<Time> {
    span.iter().fold(runs.span(), |own, span| own.start.min(span.start)..own.end.max(span.end))
}

fn panels(runs: &Runs) -> Vec<Panel> {
    let panel = |trace: &Arc<Trace>, is_baseline: bool, first_track, first_event| {
        let runs = 1 + runs.repeats[usize::from(!is_baseline)].len();
        let rows = trace.tree.as_ref().map(TreeRows::of);
        let role = if is_baseline { Role::Baseline } else { Role::Run };
        let has_path = trace.tree.as_ref().is_some_and(|tree| tree.is_one_request());
        Panel { trace: trace.clone(), role, runs, first_track, first_event, has_path, rows, changes: Vec::new() }
    };
    let before = runs.before.as_ref().map(|before| panel(before, true, 0, runs.now.events.len()));
    let now = panel(&runs.now, false, before.as_ref().map_or(0, |before| before.tracks().end), 0);
    before.into_iter().chain([now]).collect()
}

impl Panel {
    pub fn tracks(&self) -> Range<usize> {
        let most = if self.rows.is_some() { 1 } else { usize::MAX };
        self.first_track..self.first_track + self.trace.tracks.len().min(most)
    }

    /// A track's name, which may be empty, and how many rows of calls it has.
    pub fn track(&self, track: usize) -> (&str, u32) {
        let own = &self.trace.tracks[track - self.first_track];
        self.rows.as_ref().map_or((&own.name, own.depth), |rows| ("", rows.count()))
    }

    /// The track and the depth at which a call is drawn.
    pub fn position(&self, call: CallId) -> (usize, u32) {
        match self.rows.as_ref().zip(self.trace.tree.as_ref()) {
            Some((rows, tree)) => (self.first_track, rows.rows[tree.node_of(call) as usize]),
            None => (self.first_track + self.trace.track_of(call), depth(&self.trace, call)),
        }
    }

    pub fn change(&self, call: CallId) -> Option<Change> {
        self.changes.get(call as usize).copied()
    }

    /// As [`window`]. The pieces have the ids of this panel's trace.
    pub fn window(&self, axis: &Axis, track: usize, depths: Range<u32>, viewport: Range<X>, bucket: X) -> Vec<Piece> {
        let mut pieces = match self.rows.as_ref().zip(self.trace.tree.as_ref()) {
            Some((rows, tree)) => rows.window(tree, axis, depths, viewport, bucket),
            None => window(&self.trace, axis, track - self.first_track, depths, viewport, bucket),
        };
        pieces.iter_mut().filter(|_| !self.shows_who_runs()).for_each(|piece| piece.state = State::Waiting);
        pieces
    }

    /// Where a graph of callers ends, nobody runs. Sums do not say who does in their callees.
    pub fn shows_who_runs(&self) -> bool {
        self.role != Role::Callers && !(self.role == Role::Callees && self.trace.legend.is_summed)
    }
}
