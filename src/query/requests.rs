//! The requests of a trace, and their kinds. A request is a root span with its descendants, or an app log's calls with
//! one id.

use super::medians::rank;
use crate::model::event::{CallId, FunctionId, Place};
use crate::model::sort::{order_by_time, sort_by_key};
use crate::model::time::{Time, Unit};
use crate::model::trace::{Legend, Trace};
use crate::model::tree::{Node, NodeId, Tree};
use crate::simulate::spans;
use itertools::Itertools;
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, PartialEq)]
pub struct Request {
    /// Among those of all requests. Only an app log's can have several.
    roots: Range<usize>,
    pub time: Range<Time>,
    /// Of its calls that failed, the one that ended first, since an error spreads outwards.
    pub failure: Option<NodeId>,
}

/// The requests of one root function. Routes that differ only in an id are one kind.
pub struct Kind {
    /// The first stands for all.
    pub functions: Vec<FunctionId>,
    /// `GET /users/:id`, where it has several functions.
    pub route: Option<String>,
    /// From the shortest.
    pub requests: Vec<Request>,
    /// Their lengths together.
    time: Time,
}

#[derive(Default)]
pub struct Requests {
    roots: Vec<NodeId>,
    /// That with the most time first.
    pub kinds: Vec<Kind>,
}

impl Request {
    pub fn length(&self) -> Time {
        self.time.end - self.time.start
    }
}

impl Kind {
    /// The first of its functions for any of them, and any other as it is.
    pub fn stand_in(&self, function: FunctionId) -> FunctionId {
        if self.functions.binary_search(&function).is_ok() { self.functions[0] } else { function }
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
    pub fn of(trace: &Trace) -> Self {
        let Some(tree) = trace.request_tree() else { return Self::default() };
        let logged_id = |root: NodeId| tree.node(root).trace_id.filter(|_| trace.tree.is_none());
        let roots = Vec::from_iter(tree.children(None));
        let by_id = order_by_time(&mut roots.iter().map(|&root| logged_id(root).map_or(-1, Time::from)));
        let roots = Vec::from_iter(by_id.into_iter().map(|at| roots[at as usize]));

        let (mut all, mut first) = (Vec::new(), 0);
        for own in roots.chunk_by(|&a, &b| logged_id(a).is_some() && logged_id(a) == logged_id(b)) {
            let has_failed = |&id: &NodeId| trace.facts.failure(tree.node(id).start.place).is_some();
            let failed = own.iter().flat_map(|&root| tree.family(root)).filter(has_failed);
            let failure = failed.rev().min_by_key(|&id| tree.node(id).end);
            let time = tree.node(own[0]).start.time..tree.node(own[own.len() - 1]).end;
            all.push(Request { roots: first..first + own.len(), time, failure });
            first += own.len();
        }
        let function = |request: &Request| tree.node(roots[request.roots.start]).start.function() as usize;
        let mut by_function = vec![Vec::new(); trace.figures.len()];
        all.into_iter().for_each(|request| by_function[function(&request)].push(request));
        Self { kinds: kinds(&trace.legend, &by_function), roots }
    }

    pub fn count(&self) -> usize {
        self.kinds.iter().map(|kind| kind.requests.len()).sum()
    }

    /// Each with the index of its kind.
    pub fn all(&self) -> impl Iterator<Item = (usize, &Request)> {
        self.kinds.iter().enumerate().flat_map(|(at, kind)| kind.requests.iter().map(move |request| (at, request)))
    }

    pub fn roots(&self, request: &Request) -> &[NodeId] {
        &self.roots[request.roots.clone()]
    }

    /// A request's calls, each before its callees.
    pub fn nodes(&self, tree: &Tree, request: &Request) -> impl Iterator<Item = NodeId> {
        self.roots(request).iter().flat_map(|&root| tree.family(root))
    }

    pub fn id<'a>(&self, tree: &'a Tree, request: &Request) -> Cow<'a, str> {
        id_of(tree, self.roots(request)[0])
    }

    /// By its id, also as that may have been copied: in another case, behind `0x`, or cut short where no other begins
    /// so. Of several roots with one id, it is the longest.
    pub fn find(&self, tree: &Tree, id: &str) -> Option<(usize, &Request)> {
        let start = id.trim().trim_start_matches("0x").trim_end_matches('…');
        let is_alike = |own: &str| {
            let is_cut = own.len() >= 16 && start.len() >= 6;
            own.get(..if is_cut { start.len() } else { own.len() }).is_some_and(|own| own.eq_ignore_ascii_case(start))
        };
        let (mut exact, mut alike) = (Vec::new(), Vec::new());
        for one @ (_, request) in self.all() {
            match self.id(tree, request) {
                own if own == id => exact.push(one),
                own if is_alike(&own) => alike.push(one),
                _ => {}
            }
        }
        let found = if exact.is_empty() { alike } else { exact };
        let is_one = found.iter().map(|(_, request)| self.id(tree, request)).all_equal();
        found.into_iter().filter(|_| is_one).max_by_key(|(_, request)| request.length())
    }
}

/// `by_function` has the requests of each root function.
fn kinds(legend: &Legend, by_function: &[Vec<Request>]) -> Vec<Kind> {
    let roots = (0..).zip(&legend.frames).filter(|&(function, _)| !by_function[function as usize].is_empty());
    let mut keyed =
        Vec::from_iter(roots.map(|(function, frame)| ((without_ids(&frame.name), &frame.service), function)));
    sort_by_key(&mut keyed, Clone::clone);
    let kind = |alike: &[((String, _), FunctionId)]| {
        let all = Vec::from_iter(alike.iter().flat_map(|&(_, function)| &by_function[function as usize]));
        let by_length = order_by_time(&mut all.iter().map(|request| request.length()));
        Kind {
            functions: alike.iter().map(|&(_, function)| function).collect(),
            route: (alike.len() > 1).then(|| alike[0].0.0.clone()),
            requests: by_length.into_iter().map(|at| all[at as usize].clone()).collect(),
            time: all.iter().map(|request| request.length()).sum(),
        }
    };
    let mut kinds = Vec::from_iter(keyed.chunk_by(|a, b| a.0 == b.0).map(kind));
    sort_by_key(&mut kinds, |kind| -kind.time);
    kinds
}

/// `GET /users/:id` of `GET /users/17?full`.
fn without_ids(name: &str) -> String {
    let Some((start, path)) = name.split_once('/') else { return name.into() };
    let part = |part| {
        let digits = str::bytes(part).filter(u8::is_ascii_digit).count();
        if digits > 0 && digits == part.len() || digits > 1 && part.len() > 5 { ":id" } else { part }
    };
    format!("{start}/{}", path.split('?').next().unwrap_or(path).split('/').map(part).join("/"))
}

/// The id of a root's request: its own, or else its place in the input.
fn id_of(tree: &Tree, root: NodeId) -> Cow<'_, str> {
    let (node, Place { line, column }) = (tree.node(root), tree.node(root).start.place);
    let trace_id = node.trace_id.and_then(|id| tree.trace_ids.get(id as usize));
    trace_id.map_or_else(|| format!("line {line}:{column}").into(), Cow::from)
}

/// The id of the request that a call of the tree's trace belongs to.
pub fn id_of_call(tree: &Tree, call: CallId) -> Option<String> {
    let node = tree.nodes.iter().position(|node| node.start.index == call)? as NodeId;
    Some(id_of(tree, std::iter::successors(Some(node), |&id| tree.node(id).parent).last()?).into())
}

/// The calls with one id as a trace of their own, whose clock begins with them. Given their kind, its route names their root.
pub fn only(trace: &Trace, tree: &Tree, id: &str, kind: Option<&Kind>) -> Trace {
    let (mut legend, mut is_kept) = (trace.legend.clone(), vec![false; tree.nodes.len()]);
    for root in tree.children(None).filter(|&root| id_of(tree, root) == id) {
        tree.family(root).for_each(|member| is_kept[member as usize] = true);
    }
    if let Some(Kind { functions, route: Some(route), .. }) = kind {
        legend.frames[functions[0] as usize].name = route.clone();
        legend.label_details.take();
    }
    let renamed = |node: &Node| Node {
        start: kind.map_or(node.start, |kind| node.start.of(kind.stand_in(node.start.function()))),
        ..*node
    };
    let kept = tree.filtered(&|member, node| is_kept[member as usize].then(|| renamed(node)));
    if let Some(first) = kept.nodes.first().filter(|_| legend.scale.unit == Unit::Ns) {
        legend.scale.shown = -first.start.time;
    }
    let mut only = spans::trace_of(kept, &legend);
    only.facts = trace.facts.clone();
    only.tracks.iter_mut().filter(|_| trace.tree.is_none()).for_each(|track| track.name = id.into());
    only
}
