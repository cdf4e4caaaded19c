//! The requests of an input, as far as hiding leaves them. A comparison is of whole files, and so has none.

use super::{Session, View};
use crate::model::time::ALL_TIME;
use crate::model::trace::Trace;
use crate::present::requests::{Kinds, ListWanted, RequestList};
use crate::query::requests::{Requests, Served};
use crate::query::slow::{Group, Members};
use std::cell::OnceCell;
use std::sync::Arc;

/// The input's run without its hidden functions.
pub struct Shown {
    pub trace: Arc<Trace>,
    /// `None` in a comparison.
    requests: Option<OnceCell<Requests>>,
}

impl Shown {
    pub fn new(trace: Arc<Trace>, is_compared: bool) -> Self {
        Self { trace, requests: (!is_compared).then(OnceCell::new) }
    }

    pub fn served(&self) -> Option<Served<'_>> {
        let (requests, tree) = (self.requests.as_ref()?, self.trace.request_tree()?);
        Some(Served { trace: &self.trace, tree, requests: requests.get_or_init(|| Requests::of(&self.trace, tree)) })
    }
}

impl Session {
    /// The kinds of request, with the histogram of the one that the view is about.
    pub fn kinds(&self, view: &View) -> Option<Kinds> {
        let focus = self.focus(view);
        let (served, (kind, group)) = (focus.shown.served()?, self.kind_and_group(view)?);
        Some(served.kinds(kind, group, focus.drawn.as_ref().map(|(_, request)| request)))
    }

    /// Those of that kind, or with a selection only those in it. The slowest lead that list anyway.
    pub fn requests(&self, view: &View, wanted: &ListWanted) -> Option<RequestList> {
        let shown = self.shown(view);
        let (served, (kind, group)) = (shown.served()?, self.kind_and_group(view)?);
        let selection = group.filter(|group| group.members() != Members::Slowest);
        let has = |at: usize| selection.is_none_or(|group| group.has(&served.requests.kinds[kind], at));
        Some(served.list(&|own, at| own == kind && has(at), wanted))
    }

    /// Which request is drawn, and how its path is marked.
    pub(super) fn caption(&self, view: &View) -> Option<String> {
        let focus = self.focus(view);
        let which = focus.drawn.as_ref().and_then(|(_, request)| {
            let lead = match &focus.diagnosis {
                Some(diagnosis) if diagnosis.requests.is_empty() => "The longest, ",
                Some(_) => "One of them, ",
                None => "Request ",
            };
            Some(format!("{lead}{}", focus.shown.served()?.caption(request)))
        });
        let is_marked =
            focus.runs.now.tree.as_ref().is_some_and(|tree| tree.is_one_request() && !tree.nodes.is_empty());
        let key = (is_marked && !view.merged).then(|| "The underlined parts are the critical path.".into());
        [which, key].into_iter().flatten().reduce(|first, second| first + " " + &second)
    }

    /// That of the call that failed innermost, or else of the one with the most time on the path.
    pub(super) fn telling_row(&self, view: &View) -> Option<u32> {
        let (focus, chart) = (self.focus(view), self.focus(view).chart(view));
        let (panel, tree) = (chart.main(), chart.main().trace.tree.as_ref().filter(|_| chart.main().has_path)?);
        let seeks_failure = view.group.as_ref().is_some_and(|group| group.failed) || focus.diagnosis.is_none();
        let failed =
            tree.all().filter(|&id| seeks_failure && panel.trace.facts.failure(tree.node(id).start.place).is_some());
        let longest = || tree.all().max_by_key(|&id| tree.paths().own.length(id, ALL_TIME));
        Some(panel.position(tree.node(failed.last().or_else(longest)?).start.index).1 + 1)
    }

    /// A request of another kind than the group's takes the view to its own.
    fn kind_and_group<'a>(&self, view: &'a View) -> Option<(usize, Option<&'a Group>)> {
        let focus = self.focus(view);
        let (served, group) = (focus.shown.served()?, view.group.as_ref());
        let of_group = group.map(|group| kind_of(served, group));
        let kind = focus.drawn.as_ref().map_or(0, |&(kind, _)| kind);
        Some((kind, group.filter(|_| of_group == Some(kind))))
    }
}

/// A name that the log no longer has is as good as none.
pub fn kind_of(served: Served, group: &Group) -> usize {
    let kinds = (0..served.requests.kinds.len()).rev().filter(|_| group.failed);
    let most_failed = || kinds.max_by_key(|&at| served.requests.kinds[at].failed().count());
    group.kind.as_ref().and_then(|name| served.kind_named(name)).or_else(most_failed).unwrap_or(0)
}
