//! Why some requests take longer: a group of them against the typical ones of their kind, as a comparison of means.

use super::end_to_end::EndToEnd;
use super::medians::spread;
use super::range::{OnPath, Totals, on_paths};
use super::requests::{Kind, Request, Requests};
use crate::model::event::FunctionId;
use crate::model::sort::sort_by_key;
use crate::model::time::{ALL_TIME, Time};
use crate::model::trace::Trace;
use crate::model::tree::Tree;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Of fewer, the slowest 5% are less than one request.
pub const FOR_SLOWEST: usize = 20;
/// How many others any other group needs.
pub const FOR_TYPICAL: usize = 5;
/// The slowest 5% of a normal distribution lie three spreads above its median. `tests/requests/causes.rs` holds this
/// to planted causes and to chance.
const SPREADS: Time = 5;

/// Some requests of one kind. By default, the slowest 5% of the kind with the most time.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Group {
    /// The name of their root.
    pub kind: Option<String>,
    /// Those that failed.
    pub failed: bool,
    /// Or else those that took this long.
    pub lengths: Option<Range<Time>>,
}

/// In the order of the words for them in `present`.
#[derive(Clone, Copy, PartialEq)]
pub enum Members {
    Slowest,
    Failed,
    Selected,
}

/// What [`Totals`] are the means of.
#[derive(Clone, Copy)]
pub struct Means {
    pub members: Members,
    /// The largest change of a function's time on the path that explains nothing.
    pub noise: Time,
}

pub struct Diagnosis {
    pub kind: usize,
    pub members: Members,
    /// From the shortest.
    pub requests: Vec<Request>,
    /// With the typical requests as the earlier side. `None` where either side has too few.
    pub totals: Option<Totals>,
    /// The largest first. They are none where nothing stands out.
    pub causes: Vec<Cause>,
    /// The one to draw.
    pub example: Request,
}

pub struct Cause {
    /// `None` for the time between the calls of an app log.
    pub function: Option<FunctionId>,
    pub amount: Time,
    /// The members in which it shows.
    pub requests: Vec<Request>,
}

impl Group {
    pub(crate) fn members(&self) -> Members {
        match self {
            Self { failed: true, .. } => Members::Failed,
            Self { lengths: Some(_), .. } => Members::Selected,
            _ => Members::Slowest,
        }
    }

    /// `at` is an index into the kind's requests.
    pub(crate) fn has(&self, kind: &Kind, at: usize) -> bool {
        let (request, all) = (&kind.requests[at], kind.requests.len());
        match (self.failed, &self.lengths) {
            (true, _) => request.failure.is_some(),
            (_, Some(lengths)) => lengths.contains(&request.length()),
            _ => all >= FOR_SLOWEST && at >= all - all.div_ceil(20),
        }
    }
}

/// The requests of one kind.
struct OfKind<'a> {
    trace: &'a Trace,
    tree: &'a Tree,
    requests: &'a Requests,
    kind: &'a Kind,
}

pub fn diagnose(trace: &Trace, tree: &Tree, requests: &Requests, kind: usize, group: &Group) -> Diagnosis {
    let (of_kind, members) = (OfKind { trace, tree, requests, kind: &requests.kinds[kind] }, group.members());
    let (mut chosen, mut others) = (Vec::new(), Vec::new());
    for (at, request) in of_kind.kind.requests.iter().enumerate() {
        let is_member = group.has(of_kind.kind, at);
        chosen.extend(is_member.then(|| request.clone()));
        others.extend((!is_member || members == Members::Slowest).then(|| request.clone()));
    }
    let totals =
        (!chosen.is_empty() && others.len() >= FOR_TYPICAL).then(|| of_kind.compare(&chosen, &others, members));
    let causes = totals.as_ref().map_or(Vec::new(), |totals| of_kind.causes(totals, &chosen));
    let telling = causes.first().map(|cause| &cause.requests).filter(|own| !own.is_empty()).unwrap_or(&chosen);
    let example = telling.get(telling.len() / 2).unwrap_or_else(|| &others[others.len() - 1]).clone();
    Diagnosis { kind, members, requests: chosen, totals, causes, example }
}

impl OfKind<'_> {
    /// The typical ones are the middle half of the others.
    fn compare(&self, chosen: &[Request], others: &[Request], members: Members) -> Totals {
        let typical = self.means(&others[others.len() / 4..others.len() - others.len() / 4]);
        let mut totals = Totals { before: Some(typical.into()), ..self.means(chosen) };
        let length = totals.change_of(&Totals::mean_length);
        // Some requests are always the slowest. They stand out once they leave the usual scatter, or take twice as long.
        let scatter = spread(&mut Vec::from_iter(others.iter().map(Request::length))) * self.factor();
        let least = (length.before / 5).max(if members == Members::Slowest {
            (SPREADS * scatter).min(length.before)
        } else {
            0
        });
        let extra = (length.after - length.before).abs();
        totals.means = Some(Means { members, noise: if extra > least { extra / 5 } else { Time::MAX } });
        totals
    }

    fn factor(&self) -> Time {
        self.trace.legend.scale.with_decimals(2).1
    }

    /// The times of one such request. Calls and errors stay sums, since they are whole.
    fn means(&self, requests: &[Request]) -> Totals {
        let nodes = || requests.iter().flat_map(|request| self.requests.nodes(self.tree, request));
        let mut figures = self.tree.figures(self.trace.figures.len(), &mut nodes(), &ALL_TIME);
        let mut paths = on_paths(self.trace, self.tree, &mut nodes(), &ALL_TIME);
        for &function in &self.kind.functions[1..] {
            let (own, OnPath { critical, errors }) =
                (std::mem::take(&mut figures[function as usize]), std::mem::take(&mut paths[function as usize]));
            let (all, path) =
                (&mut figures[self.kind.functions[0] as usize], &mut paths[self.kind.functions[0] as usize]);
            (all.exclusive, all.total, all.calls) =
                (all.exclusive + own.exclusive, all.total + own.total, all.calls + own.calls);
            (path.critical, path.errors) = (path.critical + critical, path.errors + errors);
        }
        let count = requests.len() as Time;
        let mean = |sum: Time| (sum * self.factor() + count / 2) / count;
        let length: Time = requests.iter().map(Request::length).sum();
        let idle = mean(length - paths.iter().map(|path| path.critical).sum::<Time>());
        figures.iter_mut().for_each(|own| (own.exclusive, own.total) = (mean(own.exclusive), mean(own.total)));
        paths.iter_mut().for_each(|path| path.critical = mean(path.critical));
        Totals {
            scale: self.trace.legend.scale.with_decimals(2).0,
            running: figures.iter().map(|own| own.exclusive).sum(),
            idle,
            figures,
            paths: Some(paths),
            end_to_end: Some(EndToEnd { requests: count as u32, mean: mean(length) }),
            counts_calls: true,
            runs: 1,
            ..Totals::default()
        }
    }

    /// Up to three, if they make up half of the difference.
    fn causes(&self, totals: &Totals, chosen: &[Request]) -> Vec<Cause> {
        let (length, noise) = (totals.change_of(&Totals::mean_length), totals.means.map_or(0, |means| means.noise));
        let (extra, sign) = ((length.after - length.before).abs(), (length.after - length.before).signum());
        let grown = |figure: &dyn Fn(&Totals) -> Time| {
            let change = totals.change_of(figure);
            sign * (change.after - change.before)
        };
        // A function that has not changed can come onto the path because another has.
        let has_changed = |&function: &FunctionId| grown(&|side| side.figures[function as usize].exclusive) > noise;
        let suspects = (0..totals.figures.len() as u32).filter(has_changed).map(Some).chain([None]);
        let figure =
            |function: Option<FunctionId>| move |side: &Totals| function.map_or(side.idle, |one| side.critical(one));
        let mut found =
            Vec::from_iter(suspects.map(|one| (one, grown(&figure(one)))).filter(|&(_, amount)| amount > noise));
        sort_by_key(&mut found, |&(_, amount)| -amount);
        found.truncate(3);
        if 2 * found.iter().map(|&(_, amount)| amount).sum::<Time>() < extra {
            return Vec::new();
        }
        let cause = |(function, amount): (Option<FunctionId>, Time)| {
            let usual = totals.change_of(&figure(function)).before;
            let shows = |request: &&Request| 4 * sign * (self.time_of(function, request) - usual) >= amount;
            Cause { function, amount, requests: chosen.iter().filter(shows).cloned().collect() }
        };
        found.into_iter().map(cause).collect()
    }

    /// A cause's time on one request's path, on the scale of the means.
    fn time_of(&self, function: Option<FunctionId>, request: &Request) -> Time {
        let is_meant = |own: FunctionId| function.is_none_or(|function| self.kind.stand_in(own) == function);
        let nodes = self.requests.nodes(self.tree, request).filter(|&id| is_meant(self.tree.node(id).start.function()));
        let time: Time = nodes.map(|id| self.tree.paths().own.length(id, ALL_TIME)).sum();
        self.factor() * if function.is_some() { time } else { request.length() - time }
    }
}
