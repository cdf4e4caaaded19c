//! The requests of a trace, and their kinds. A request is a root span with its descendants, or an app log's calls with
//! one id.

use super::medians::rank;
use super::routes::Routes;
use crate::model::event::{CallId, Event, FunctionId, Place};
use crate::model::sort::{order_by_time, sort_by_key};
use crate::model::time::{Time, Unit};
use crate::model::trace::Trace;
use crate::model::tree::{Node, NodeId, Tree};
use crate::simulate::spans;
use itertools::Itertools;
use std::borrow::Cow;
use std::ops::Range;

/// How many more decimals a mean has than ticks do.
pub const MEAN_DECIMALS: u32 = 2;

#[derive(Clone, PartialEq)]
pub struct Request {
    /// Among those of all requests. Only an app log's can have several.
    roots: Range<usize>,
    pub time: Range<Time>,
    /// Of its calls that failed, the one that ended first, since an error spreads outwards.
    pub failure: Option<NodeId>,
}

/// The requests of one root function. See [`Routes`].
pub struct Kind {
    pub function: FunctionId,
    /// From the shortest.
    pub requests: Vec<Request>,
    /// Their lengths together.
    time: Time,
}

pub struct Requests {
    pub routes: Routes,
    roots: Vec<NodeId>,
    /// That with the most time first.
    pub kinds: Vec<Kind>,
}

/// A trace with its requests.
#[derive(Clone, Copy)]
pub struct Served<'a> {
    pub trace: &'a Trace,
    pub tree: &'a Tree,
    pub requests: &'a Requests,
}

impl Request {
    /// The order of a kind's requests.
    pub fn rank(&self) -> (Time, usize) {
        (self.length(), self.roots.start)
    }

    pub fn length(&self) -> Time {
        self.time.end - self.time.start
    }
}

impl Kind {
    fn of(function: FunctionId, all: &[Request]) -> Self {
        let by_length = order_by_time(&mut all.iter().map(Request::length));
        let requests = by_length.into_iter().map(|at| all[at as usize].clone()).collect();
        Self { function, requests, time: all.iter().map(Request::length).sum() }
    }

    pub fn failed(&self) -> impl Iterator<Item = &Request> {
        self.requests.iter().filter(|request| request.failure.is_some())
    }

    pub fn twice_median(&self) -> Time {
        self.percentile(50) + self.requests[self.requests.len() / 2].length()
    }

    /// The length that so many percent of its requests are within.
    pub fn percentile(&self, percent: usize) -> Time {
        self.requests[rank(self.requests.len(), percent)].length()
    }
}

impl Requests {
    pub fn of(trace: &Trace, tree: &Tree) -> Self {
        let logged_id = |root: NodeId| tree.node(root).trace_id.filter(|_| trace.tree.is_none());
        let roots = Vec::from_iter(tree.children(None));
        let by_id = order_by_time(&mut roots.iter().map(|&root| logged_id(root).map_or(-1, Time::from)));
        let roots = Vec::from_iter(by_id.into_iter().map(|at| roots[at as usize]));

        let (routes, mut by_function, mut first) =
            (Routes::of(&trace.legend), vec![Vec::new(); trace.figures.len()], 0);
        for own in roots.chunk_by(|&a, &b| logged_id(a).is_some() && logged_id(a) == logged_id(b)) {
            let has_failed = |&id: &NodeId| trace.facts.failure(tree.node(id).start.place).is_some();
            let failed = own.iter().flat_map(|&root| tree.family(root)).filter(has_failed);
            let failure = failed.rev().min_by_key(|&id| tree.node(id).end);
            let (start, end) = (tree.node(own[0]).start, tree.node(own[own.len() - 1]).end);
            let request = Request { roots: first..first + own.len(), time: start.time..end, failure };
            by_function[routes.stand_in(start.function()) as usize].push(request);
            first += own.len();
        }
        let roots_of_some = (0..).zip(&by_function).filter(|(_, all)| !all.is_empty());
        let mut kinds = Vec::from_iter(roots_of_some.map(|(function, all)| Kind::of(function, all)));
        sort_by_key(&mut kinds, |kind| -kind.time);
        Self { routes, roots, kinds }
    }

    pub fn count(&self) -> usize {
        self.kinds.iter().map(|kind| kind.requests.len()).sum()
    }
}

impl<'a> Served<'a> {
    pub fn roots(self, request: &Request) -> &'a [NodeId] {
        &self.requests.roots[request.roots.clone()]
    }

    /// The calls of some requests, each before its callees.
    pub fn nodes(self, requests: &[Request]) -> impl Iterator<Item = NodeId> {
        requests.iter().flat_map(move |request| self.roots(request)).flat_map(move |&root| self.tree.family(root))
    }

    /// A call's function, or the one that stands for its route.
    pub fn function(self, id: NodeId) -> FunctionId {
        self.requests.routes.stand_in(self.tree.node(id).start.function())
    }

    pub fn mean(self, sum: Time, count: usize) -> Time {
        let count = count.max(1) as Time;
        (sum * self.trace.legend.scale.with_decimals(MEAN_DECIMALS).1 + count / 2) / count
    }

    pub fn id(self, request: &Request) -> Cow<'a, str> {
        self.id_of_root(self.roots(request)[0])
    }

    /// The id of the request that a call of the trace belongs to.
    pub fn id_of_call(self, call: CallId) -> Option<String> {
        let node = self.tree.nodes.iter().position(|node| node.start.index == call)? as NodeId;
        Some(self.id_of_root(std::iter::successors(Some(node), |&id| self.tree.node(id).parent).last()?).into())
    }

    /// Its own, or else its place in the input.
    fn id_of_root(self, root: NodeId) -> Cow<'a, str> {
        let Node { start: Event { place: Place { line, column }, .. }, trace_id, .. } = self.tree.node(root);
        let trace_id = trace_id.and_then(|id| self.tree.trace_ids.get(id as usize));
        trace_id.map_or_else(|| format!("line {line}:{column}").into(), Cow::from)
    }

    /// A request and the index of its kind, by its id, also as that may have been copied: in another case, behind `0x`,
    /// or cut short where no other begins so. Of several roots with one id, it is the longest.
    pub fn find(self, id: &str) -> Option<(usize, &'a Request)> {
        let start = id.trim().trim_start_matches("0x").trim_end_matches('…');
        let is_alike = |own: &str| {
            let is_cut = own.len() >= 16 && start.len() >= 6;
            own.get(..if is_cut { start.len() } else { own.len() }).is_some_and(|own| own.eq_ignore_ascii_case(start))
        };
        let (mut exact, mut alike) = (Vec::new(), Vec::new());
        for (at, kind) in self.requests.kinds.iter().enumerate() {
            for request in &kind.requests {
                match self.id(request) {
                    own if own == id => exact.push((at, request)),
                    own if is_alike(&own) => alike.push((at, request)),
                    _ => {}
                }
            }
        }
        let found = if exact.is_empty() { alike } else { exact };
        let is_one = found.iter().map(|(_, request)| self.id(request)).all_equal();
        found.into_iter().filter(|_| is_one).max_by_key(|(_, request)| request.length())
    }

    /// The calls with a request's id as a trace of their own, whose clock begins with them.
    pub fn only(self, request: &Request, joins_routes: bool) -> Trace {
        let (Self { trace, tree, requests }, id) = (self, self.id(request));
        let mut is_kept = vec![false; tree.nodes.len()];
        for root in tree.children(None).filter(|&root| self.id_of_root(root) == id) {
            tree.family(root).for_each(|member| is_kept[member as usize] = true);
        }
        let named = |member, node: &Node| {
            if joins_routes { Node { start: node.start.of(self.function(member)), ..*node } } else { *node }
        };
        let kept = tree.filtered(&|member, node| is_kept[member as usize].then(|| named(member, node)));
        let mut legend = if joins_routes { &requests.routes.legend } else { &trace.legend }.clone();
        if legend.scale.unit == Unit::Ns {
            legend.scale.shown = -kept.nodes[0].start.time;
        }
        let mut only = spans::trace_of(kept, &legend);
        only.facts = trace.facts.clone();
        only.tracks.iter_mut().filter(|_| trace.tree.is_none()).for_each(|track| track.name = id.to_string());
        only
    }
}
