//! The runs as a view has them, with its request picked and its functions hidden, and all that is cached about them.

use super::memo::Memo;
use super::{Session, View};
use crate::lesson::progress::{TimesSoFar, last_step};
use crate::model::event::FunctionId;
use crate::model::time::Time;
use crate::model::trace::Trace;
use crate::present::tracks::{ShownTrack, shown_tracks};
use crate::query::axis::Extent;
use crate::query::chart::Chart;
use crate::query::compare::Runs;
use crate::query::order::{SortBy, order};
use crate::query::places::Places;
use crate::query::range::Totals;
use crate::query::requests::only;
use crate::query::rewrite::rewrite;
use crate::query::view::AxisKind;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// A view's range, where `None` is all of the time.
type Selection = Option<Range<Time>>;
/// The time that a style has the axis cover.
type AxisSpan = Option<Range<Time>>;

pub struct Focus {
    /// The input's run with its own functions, which in a comparison are not those of `runs`.
    pub own: Arc<Trace>,
    pub runs: Runs,
    /// How many steps a lesson has.
    pub steps: u32,
    pub so_far: RefCell<TimesSoFar>,
    pub places: OnceCell<Places>,
    timeline: Memo<(AxisKind, AxisSpan), Chart>,
    merged: Memo<(Range<Time>, AxisSpan, Option<FunctionId>), Chart>,
    tracks: Memo<View, Vec<ShownTrack>>,
    totals: Memo<Selection, Totals>,
    order: Memo<(Selection, SortBy), Vec<FunctionId>>,
}

impl Focus {
    pub fn new(session: &Session, view: &View) -> Self {
        let whole = &session.analysis.trace;
        let are_hidden = if view.hidden.is_empty() { Vec::new() } else { session.are_hidden(&view.hidden) };
        let ids = session.comparison.as_ref().map(|comparison| &comparison.pairing.ids[0]);
        let is_shown = |function: FunctionId| are_hidden.get(function as usize) != Some(&true);
        let request = view.request.as_ref().filter(|_| session.comparison.is_none()).and_then(|id| only(whole, id));
        let mut own = request.map_or(whole.clone(), Arc::new);
        if are_hidden.contains(&true) {
            // The hidden functions keep their ids, and have no calls.
            let shown = |function| is_shown(ids.map_or(function, |ids| ids[function as usize])).then_some(function);
            own = rewrite(&own, &own.legend, &shown, &|time| time).into();
        }
        let runs = match &session.comparison {
            Some(comparison) => comparison.runs(&is_shown),
            None => Runs { now: own.clone(), before: None, repeats: Default::default() },
        };
        // A partial chart's calls were closed by ends that the log does not hold. Spans have no one stack to follow,
        // nor have sums or two runs, and a program's lines are those of all its functions.
        let is_steppable = own.tree.is_none()
            && own.sums.is_none()
            && runs.before.is_none()
            && own.program.is_some() == whole.program.is_some();
        let steps = if is_steppable && session.analysis.is_ok() { last_step(&own) } else { 0 };
        let (so_far, places, timeline, merged, tracks, totals, order) = Default::default();
        Self { own, runs, steps, so_far, places, timeline, merged, tracks, totals, order }
    }

    pub fn selection(&self, view: &View) -> Selection {
        view.selection(&self.runs)
    }

    pub fn range_or_all(&self, view: &View) -> Range<Time> {
        self.selection(view).unwrap_or_else(|| self.runs.span())
    }

    /// The index of the view's step, if there is such a step.
    pub fn step_index(&self, view: &View) -> Option<u32> {
        view.step.checked_sub(1).filter(|&index| index < self.steps)
    }

    /// Also while the merged view is on show.
    pub fn timeline(&self, view: &View) -> Rc<Chart> {
        let span = view.style.span.clone().filter(|_| !view.merged);
        self.timeline.get((view.axis, span), |(kind, span)| Chart::timeline(&self.runs, *kind, span))
    }

    pub fn chart(&self, view: &View) -> Rc<Chart> {
        match view.merged {
            true => self.merged.get(
                (self.range_or_all(view), view.style.span.clone(), view.centre),
                |(range, span, centre)| match *centre {
                    Some(function) => Chart::around(&self.runs, range, function),
                    None => Chart::merged(&self.runs, range, span),
                },
            ),
            false => self.timeline(view),
        }
    }

    /// There can be many, and each frame of zooming asks for them.
    pub fn tracks(&self, view: &View) -> Rc<Vec<ShownTrack>> {
        let key = View { zoom: None, step: 0, search: String::new(), ..view.clone() };
        self.tracks.get(key, |view| shown_tracks(&self.chart(view), view))
    }

    /// The merged view has no place for a range.
    pub fn range_on_axis(&self, view: &View) -> Option<Extent> {
        self.selection(view).filter(|_| !view.merged).map(|range| self.chart(view).axis.extent(&range))
    }

    pub fn totals(&self, view: &View) -> Rc<Totals> {
        self.totals.get(self.selection(view), |range| self.runs.totals(range.as_ref()))
    }

    pub fn order(&self, view: &View, by: SortBy) -> Rc<Vec<FunctionId>> {
        self.order.get((self.selection(view), by), |_| order(&self.runs.now.legend, &self.totals(view), by))
    }
}
