//! Why some requests take longer: a group of them against the typical ones of their kind, as a comparison of means.

use super::causes::{Cause, causes};
use super::end_to_end::EndToEnd;
use super::medians::spread;
use super::range::{Totals, on_paths};
use super::requests::{Kind, MEAN_DECIMALS, Request, Served};
use crate::model::time::{ALL_TIME, Time};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Of fewer, the slowest 5% are less than one request.
pub const FOR_SLOWEST: usize = 20;
/// How many others any other group needs.
pub const FOR_TYPICAL: usize = 5;
/// The slowest 5% of a normal distribution lie three spreads above its median. `tests/requests/causes.rs` holds this
/// to planted causes and to chance.
const SPREADS: Time = 5;

/// Some requests of one kind. By default, the slowest 5% of the kind with the most time. For those that failed,
/// the kind is by default that with the most of them.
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

#[derive(Clone, Copy, PartialEq)]
pub enum Members {
    Slowest,
    Failed,
    Selected,
    /// The upper of two humps in the histogram.
    Slower,
    /// Those of a group that its causes do not explain.
    Others,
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
    /// A second comparison, which finds what the means of the first one hide.
    pub further: Option<Box<Diagnosis>>,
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

impl Diagnosis {
    /// The request to draw: a middling one of those that show the first cause. With no members, it is the longest.
    pub fn example<'a>(&'a self, served: Served<'a>) -> &'a Request {
        let all = &served.requests.kinds[self.kind].requests;
        let telling = self.causes.first().map_or(&self.requests, |cause| &cause.requests);
        telling.get(telling.len() / 2).unwrap_or(&all[all.len() - 1])
    }
}

pub fn diagnose(served: Served, kind: usize, group: &Group) -> Diagnosis {
    let (own, members) = (&served.requests.kinds[kind], group.members());
    let (mut chosen, mut others) = (Vec::new(), Vec::new());
    for (at, request) in own.requests.iter().enumerate() {
        let is_member = group.has(own, at);
        chosen.extend(is_member.then(|| request.clone()));
        others.extend((!is_member || members == Members::Slowest).then(|| request.clone()));
    }
    let first = compare(served, kind, members, chosen, &others);
    let further = match &first.causes[..] {
        // Where half of them are slow, so is a typical one.
        [] if members == Members::Slowest && first.totals.is_some() => {
            humps(&others).map(|(quick, slow)| compare(served, kind, Members::Slower, slow.into(), quick))
        }
        [] => None,
        // One timeout outweighs many requests that are only slow.
        causes => {
            let is_explained = |request: &Request| causes.iter().any(|cause| cause.shows_in(request));
            let rest = Vec::from_iter(first.requests.iter().filter(|request| !is_explained(request)).cloned());
            (3 * rest.len() >= first.requests.len()).then(|| compare(served, kind, Members::Others, rest, &others))
        }
    };
    Diagnosis { further: further.filter(|further| !further.causes.is_empty()).map(Box::new), ..first }
}

/// The requests below and above the widest gap in their lengths, if those double there.
fn humps(sorted: &[Request]) -> Option<(&[Request], &[Request])> {
    let gap = |&at: &usize| sorted[at].length() / sorted[at - 1].length().max(1);
    (sorted.len() / 10..=sorted.len() * 9 / 10).max_by_key(gap).filter(|at| gap(at) >= 2).map(|at| sorted.split_at(at))
}

/// The typical ones are the middle half of the others.
fn compare(served: Served, kind: usize, members: Members, requests: Vec<Request>, others: &[Request]) -> Diagnosis {
    if requests.is_empty() || others.len() < FOR_TYPICAL {
        return Diagnosis { kind, members, requests, totals: None, causes: Vec::new(), further: None };
    }
    let typical = &others[others.len() / 4..others.len() - others.len() / 4];
    let mut totals = Totals { before: Some(means(served, typical).into()), ..means(served, &requests) };
    let length = totals.change_of(&Totals::mean_length);
    let mut least = length.before / 5;
    if matches!(members, Members::Slowest | Members::Others) {
        // Some requests are always the slowest. They stand out once they leave the usual scatter, or take twice as long.
        let scatter = served.mean(spread(&mut Vec::from_iter(others.iter().map(Request::length))), 1);
        least = least.max((SPREADS * scatter).min(length.before));
    }
    let extra = (length.after - length.before).abs();
    totals.means = Some(Means { members, noise: if extra > least { extra / 5 } else { Time::MAX } });
    let causes = causes(served, &totals, &requests, typical);
    Diagnosis { kind, members, requests, totals: Some(totals), causes, further: None }
}

/// The times of one such request. Calls and errors stay sums, since they are whole.
fn means(served: Served, requests: &[Request]) -> Totals {
    let Served { trace, tree, .. } = served;
    let mut figures = tree.figures(trace.figures.len(), &mut served.nodes(requests), &ALL_TIME);
    let mut paths = on_paths(trace, tree, &mut served.nodes(requests), &ALL_TIME);
    for function in 0..figures.len() {
        let (own, path) = (std::mem::take(&mut figures[function]), std::mem::take(&mut paths[function]));
        let stand_in = served.requests.routes.stand_in(function as u32) as usize;
        let (all, all_paths) = (&mut figures[stand_in], &mut paths[stand_in]);
        (all.exclusive, all.total, all.calls) =
            (all.exclusive + own.exclusive, all.total + own.total, all.calls + own.calls);
        (all_paths.critical, all_paths.errors) = (all_paths.critical + path.critical, all_paths.errors + path.errors);
    }
    let (mean, length) = (|sum| served.mean(sum, requests.len()), requests.iter().map(Request::length).sum::<Time>());
    let idle = mean(length - paths.iter().map(|path| path.critical).sum::<Time>());
    figures.iter_mut().for_each(|own| (own.exclusive, own.total) = (mean(own.exclusive), mean(own.total)));
    paths.iter_mut().for_each(|path| path.critical = mean(path.critical));
    Totals {
        scale: trace.legend.scale.with_decimals(MEAN_DECIMALS).0,
        running: figures.iter().map(|own| own.exclusive).sum(),
        idle,
        figures,
        paths: Some(paths),
        end_to_end: Some(EndToEnd { requests: requests.len() as u32, mean: mean(length) }),
        counts_calls: true,
        runs: 1,
        ..Totals::default()
    }
}
