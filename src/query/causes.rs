//! Which functions make some requests differ from the typical ones, and in what manner.

use super::range::Totals;
use super::requests::{Request, Served};
use crate::model::event::FunctionId;
use crate::model::sort::sort_by_key;
use crate::model::time::{ALL_TIME, Time};
use std::slice::from_ref;

const MOST: usize = 3;

pub struct Cause {
    /// `None` for the time between the calls of an app log.
    pub function: Option<FunctionId>,
    /// Its part of the difference.
    pub amount: Time,
    /// The members in which it shows. They are at least one.
    pub requests: Vec<Request>,
    /// What it does in a typical request, and in one of those.
    pub sides: [Work; 2],
    /// A child that the path passes by only just, so that its time is counted here.
    pub waits_for: Option<FunctionId>,
}

/// A function in one request, as a mean. Counts are in hundredths.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub calls: Time,
    pub errors: Time,
    pub critical: Time,
    pub exclusive: Time,
    /// The exclusive time of its longest call.
    pub longest: Time,
    pub has_callees: bool,
}

impl Cause {
    pub fn shows_in(&self, request: &Request) -> bool {
        self.requests.binary_search_by_key(&request.rank(), Request::rank).is_ok()
    }
}

/// The largest first, if they make up half of the difference. `totals` are those of `members` against `typical`.
pub fn causes(served: Served, totals: &Totals, members: &[Request], typical: &[Request]) -> Vec<Cause> {
    let (length, noise) = (totals.change_of(&Totals::mean_length), totals.means.map_or(0, |means| means.noise));
    let (extra, sign) = ((length.after - length.before).abs(), (length.after - length.before).signum());
    let grown = |figure: &dyn Fn(&Totals) -> Time| {
        let change = totals.change_of(figure);
        sign * (change.after - change.before)
    };
    // A function that has not changed can come onto the path because another has.
    let has_changed = |&function: &FunctionId| {
        let at = function as usize;
        grown(&|side| side.figures[at].exclusive).max(grown(&|side| side.figures[at].total)) > noise
    };
    let suspects = (0..totals.figures.len() as u32).filter(has_changed).map(Some).chain([None]);
    let amount = |function: Option<FunctionId>| grown(&|side| function.map_or(side.idle, |one| side.critical(one)));
    let mut found = Vec::from_iter(suspects.map(|one| (one, amount(one))).filter(|&(_, amount)| amount > noise));
    sort_by_key(&mut found, |&(_, amount)| -amount);
    found.truncate(MOST);
    if 2 * found.iter().map(|&(_, amount)| amount).sum::<Time>() < extra {
        return Vec::new();
    }
    let cause = |(function, amount): (Option<FunctionId>, Time)| {
        let usual = work(served, function, typical);
        let shows =
            |one: &&Request| 4 * sign * (work(served, function, from_ref(one)).critical - usual.critical) >= amount;
        let requests = Vec::from_iter(members.iter().filter(shows).cloned());
        let is_waited_for = |&id: &u32| {
            let node = served.tree.node(id);
            served.tree.is_passed_by(id)
                && node.parent.map(|parent| served.function(parent)) == function
                && 2 * served.mean(node.end - node.start.time, 1) > amount
        };
        let waits_for =
            served.nodes(from_ref(requests.get(requests.len() / 2)?)).find(is_waited_for).map(|id| served.function(id));
        Some(Cause { function, amount, sides: [usual, work(served, function, &requests)], waits_for, requests })
    };
    found.into_iter().filter_map(cause).collect()
}

/// With no function, only `critical` counts: it is the time between the calls.
fn work(served: Served, function: Option<FunctionId>, requests: &[Request]) -> Work {
    let (Served { trace, tree, .. }, mut sum) = (served, Work::default());
    for request in requests {
        let mut longest = 0;
        for id in served.nodes(from_ref(request)).filter(|&id| function.is_none_or(|own| own == served.function(id))) {
            let exclusive = tree.exclusive(id, &ALL_TIME);
            (sum.calls, sum.exclusive, longest) = (sum.calls + 100, sum.exclusive + exclusive, longest.max(exclusive));
            sum.errors += 100 * Time::from(trace.facts.failure(tree.node(id).start.place).is_some());
            sum.critical += tree.paths().own.length(id, ALL_TIME);
            sum.has_callees |= tree.family(id).len() > 1;
        }
        sum.longest += longest;
    }
    if function.is_none() {
        sum.critical = requests.iter().map(Request::length).sum::<Time>() - sum.critical;
    }
    let [critical, exclusive, longest] =
        [sum.critical, sum.exclusive, sum.longest].map(|sum| served.mean(sum, requests.len()));
    let [calls, errors] = [sum.calls, sum.errors].map(|sum| sum / requests.len().max(1) as Time);
    Work { calls, errors, critical, exclusive, longest, ..sum }
}
