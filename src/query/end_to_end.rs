//! How long a request takes in each run of a comparison.
//!
//! Running time counts side-by-side work twice and gaps not at all, and a plain mean moves with the mix of requests: one
//! more health check would make a service look faster. So each kind, known by its root function, weighs the same in
//! every run: as much as in the first.

use crate::model::sort::sort_by_key;
use crate::model::time::Time;
use crate::model::trace::Trace;
use std::ops::Range;

/// Some requests together.
#[derive(Clone, Copy, Default)]
struct Kind {
    count: Time,
    time: Time,
}

#[derive(Clone, Copy)]
pub struct EndToEnd {
    pub requests: u32,
    pub mean: Time,
}

/// For each run, if all have requests. The runs have the same functions.
pub fn end_to_end(runs: &[&Trace], range: Option<&Range<Time>>) -> Option<Vec<EndToEnd>> {
    let kinds = Vec::from_iter(runs.iter().map(|run| kinds(run, range.unwrap_or(&run.span()))));
    let shared = Vec::from_iter((0..kinds[0].len()).filter(|&at| kinds.iter().all(|run| run[at].count > 0)));
    let sum = |kinds: &mut dyn Iterator<Item = Kind>| {
        kinds.fold(Kind::default(), |sum, one| Kind { count: sum.count + one.count, time: sum.time + one.time })
    };
    let of_shared = |run: &[Kind]| sum(&mut shared.iter().map(|&at| run[at]));
    let wholes = Vec::from_iter(kinds.iter().map(|run| sum(&mut run.iter().copied())));
    // Where much of the time is in kinds that another run lacks, as after a renaming, none can be left out.
    let is_alike =
        !shared.is_empty() && kinds.iter().zip(&wholes).all(|(run, whole)| 10 * of_shared(run).time >= 9 * whole.time);
    let mean = |(run, whole): (&Vec<Kind>, &Kind)| {
        let weighed = |&at: &usize| run[at].time as f64 / run[at].count as f64 * kinds[0][at].count as f64;
        let mean = match is_alike {
            true => shared.iter().map(weighed).sum::<f64>() / of_shared(&kinds[0]).count as f64,
            false => whole.time as f64 / whole.count as f64,
        };
        (whole.count > 0).then_some(EndToEnd { requests: whole.count as u32, mean: mean.round() as Time })
    };
    kinds.iter().zip(&wholes).map(mean).collect()
}

/// By function. A request lasts from the start of its first outermost call to the end of its last, within the range.
fn kinds(trace: &Trace, range: &Range<Time>) -> Vec<Kind> {
    let mut kinds = vec![Kind::default(); trace.figures.len()];
    let Some(tree) = trace.request_tree() else { return kinds };
    let mut roots = Vec::from_iter(tree.children(None).map(|root| tree.node(root)));
    sort_by_key(&mut roots, |root| root.trace_id);
    for roots in roots.chunk_by(|a, b| a.trace_id.is_some() && a.trace_id == b.trace_id) {
        let (first, end) = (roots[0].start, roots.iter().map(|root| root.end).max());
        let length = end.unwrap_or(0).min(range.end) - first.time.max(range.start);
        if length >= 0 {
            let kind = &mut kinds[first.function() as usize];
            (kind.count, kind.time) = (kind.count + 1, kind.time + length);
        }
    }
    kinds
}
