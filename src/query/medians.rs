//! Several runs of one program as one set of figures, and how far those move by chance.

use super::end_to_end::EndToEnd;
use super::range::Totals;
use crate::model::time::Time;
use crate::model::trace::Figures;

/// How many spreads of each side, over the root of the number of runs, make the noise. `tests/command/gate.rs` counts
/// the false alarms and the misses that this gives.
const SPREADS: f64 = 3.0;

/// From this many runs, with at least three a side, chance puts one side wholly above the other in under 3% of cases.
const RUNS_TO_STAND_APART: usize = 7;

/// Among so many sorted values, the index of the first that this many percent are within.
pub fn rank(count: usize, percent: usize) -> usize {
    (count as u64 * percent as u64).div_ceil(100) as usize - 1
}

/// Twice the median, which is always whole. There is at least one value.
pub fn twice_median(values: &mut [Time]) -> Time {
    values.sort();
    values[(values.len() - 1) / 2] + values[values.len() / 2]
}

fn median(values: &mut [Time]) -> Time {
    (twice_median(values) + 1) / 2
}

/// How far a run typically is from the median. The run that is the median tells nothing about that.
pub fn spread(values: &mut [Time]) -> Time {
    let middle = median(values);
    let is_odd = values.len() % 2 == 1;
    let others = values.iter().enumerate().filter(|&(at, _)| !is_odd || at != values.len() / 2);
    median(&mut others.map(|(_, value)| (value - middle).abs()).collect::<Vec<_>>())
}

/// The medians of the runs, with their spread if there are several. They have room for a half.
pub fn medians(runs: &[Totals]) -> Totals {
    let spread = (runs.len() > 1).then(|| combined(runs, spread).into());
    let least = |values: &mut [Time]| values.iter().copied().min().unwrap_or(0);
    let most = |values: &mut [Time]| values.iter().copied().max().unwrap_or(0);
    let extremes = (runs.len() > 1).then(|| [combined(runs, least), combined(runs, most)].into());
    Totals { spread, extremes, ..combined(runs, median) }
}

fn combined(runs: &[Totals], combine: fn(&mut [Time]) -> Time) -> Totals {
    let (scale, factor) = runs[0].scale.with_decimals(1);
    let of = |value: &dyn Fn(&Totals) -> Time| combine(&mut runs.iter().map(value).collect::<Vec<_>>());
    let figures = |function: usize| Figures {
        exclusive: of(&|run| run.figures[function].exclusive * factor),
        total: of(&|run| run.figures[function].total * factor),
        calls: of(&|run| run.figures[function].calls.into()) as u32,
    };
    let end_to_end = |first: EndToEnd| EndToEnd {
        requests: of(&|run| run.end_to_end.unwrap_or(first).requests.into()) as u32,
        mean: of(&|run| run.end_to_end.unwrap_or(first).mean * factor),
    };
    Totals {
        scale,
        figures: (0..runs[0].figures.len()).map(figures).collect(),
        running: of(&|run| run.running * factor),
        idle: of(&|run| run.idle * factor),
        end_to_end: runs[0].end_to_end.map(end_to_end),
        counts_calls: runs.iter().all(|run| run.counts_calls),
        runs: runs.len(),
        ..Totals::default()
    }
}

/// The largest change of a figure that chance explains. A side of one run is taken to vary as the other does.
pub fn noise(sides: [&Totals; 2], figure: &dyn Fn(&Totals) -> Time) -> Time {
    let [first, second] = sides.map(|side| side.spread.as_deref().map(figure));
    let spreads = first.or(second).unwrap_or(0) + second.or(first).unwrap_or(0);
    let per_run = sides.map(|side| 1.0 / side.runs as f64);
    let noise = (SPREADS * spreads as f64 * per_run[0].midpoint(per_run[1]).sqrt()).round() as Time;
    reach(sides, figure).map_or(noise, |reach| reach.min(noise))
}

/// How far the two sides reach towards each other from their medians. A greater change leaves a gap between them,
/// which counts even where the slower side also varies far more.
fn reach(mut sides: [&Totals; 2], figure: &dyn Fn(&Totals) -> Time) -> Option<Time> {
    if figure(sides[0]) > figure(sides[1]) {
        sides.reverse();
    }
    let [low, high] = sides;
    let reach = figure(&low.extremes.as_ref()?[1]) - figure(low) + figure(high) - figure(&high.extremes.as_ref()?[0]);
    (low.runs.min(high.runs) >= 3 && low.runs + high.runs >= RUNS_TO_STAND_APART).then_some(reach)
}
