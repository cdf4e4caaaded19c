//! The runs as a view has them, with its request picked and its functions hidden, and all that is cached about them.

use super::memo::Memo;
use super::requests::{Shown, kind_of};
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
use crate::query::requests::Request;
use crate::query::slow::{Diagnosis, Group, diagnose};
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
    pub shown: Rc<Shown>,
    /// What the files are of: that, or its picked request. In a comparison its functions are not those of `runs`.
    pub own: Arc<Trace>,
    pub runs: Runs,
    /// The request that is drawn, with the index of its kind.
    pub drawn: Option<(usize, Request)>,
    pub diagnosis: Option<Diagnosis>,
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
        let (whole, shown) = (&session.analysis.trace, session.shown(view));
        let served = || shown.served().filter(|_| session.analysis.is_ok());
        let picked = view.request.as_ref().and_then(|id| served()?.find(id));
        let group = view.group.as_ref().filter(|_| picked.is_none());
        let diagnosis = group.and_then(|group| served().map(|all| diagnose(all, kind_of(all, group), group)));
        let example = diagnosis.as_ref().and_then(|own| Some((own.kind, own.example(served()?))));
        let drawn = picked.or(example).map(|(kind, request)| (kind, request.clone()));
        let are_means = diagnosis.as_ref().is_some_and(|own| own.totals.is_some());
        let request = drawn.as_ref().and_then(|(_, request)| Some(Arc::new(served()?.only(request, are_means))));
        let own = request.clone().filter(|_| diagnosis.is_none()).unwrap_or_else(|| shown.trace.clone());
        let runs = match &session.comparison {
            Some(comparison) => comparison.runs(&session.are_hidden(&view.hidden)),
            None => Runs::of(request.unwrap_or_else(|| own.clone())),
        };
        // A partial chart's calls were closed by ends that the log does not hold. Spans have no one stack to follow,
        // nor have sums or two runs, and a program's lines are those of all its functions.
        let is_steppable = runs.now.tree.is_none()
            && own.sums.is_none()
            && runs.before.is_none()
            && own.program.is_some() == whole.program.is_some();
        let steps = if is_steppable && session.analysis.is_ok() { last_step(&own) } else { 0 };
        let (so_far, places, timeline, merged, tracks, totals, order) = Default::default();
        Self { shown, own, runs, drawn, diagnosis, steps, so_far, places, timeline, merged, tracks, totals, order }
    }

    /// The figures of many requests have no part in the time of the one that is drawn.
    pub fn selection(&self, view: &View) -> Selection {
        view.selection(&self.runs).filter(|_| self.diagnosis.is_none())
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

    /// Whether the figures are those of the whole input while one request is drawn. So a log opens whose requests are
    /// too few to compare. Where a chosen group has too few, they are those of the drawn one.
    pub fn sums_all(&self, view: &View) -> bool {
        self.diagnosis.as_ref().is_some_and(|own| own.totals.is_none()) && view.group == Some(Group::default())
    }

    pub fn totals(&self, view: &View) -> Rc<Totals> {
        self.totals.get(self.selection(view), |range| match &self.diagnosis {
            Some(Diagnosis { totals: Some(totals), .. }) => totals.clone(),
            _ if self.sums_all(view) => Runs::of(self.own.clone()).totals(None),
            _ => self.runs.totals(range.as_ref()),
        })
    }

    pub fn order(&self, view: &View, by: SortBy) -> Rc<Vec<FunctionId>> {
        self.order.get((self.selection(view), by), |_| order(&self.runs.now.legend, &self.totals(view), by))
    }
}
