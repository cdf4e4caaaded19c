//! Makes one session of earlier and later runs.

use super::{Session, Settings};
use crate::Analysis;
use crate::model::diagnostic::{Code, Diagnostic, Severity};
use crate::model::event::{FunctionId, Place};
use crate::model::limits::Limit;
use crate::model::sort::sort_by_key;
use crate::model::time::Unit;
use crate::model::trace::{Legend, Trace};
use crate::model::wording::quote;
use crate::query::compare::{Runs, aligned};
use crate::query::end_to_end::end_to_end;
use crate::query::pairing::Pairing;
use crate::query::range::totals;
use crate::query::rewrite::rewrite;
use itertools::Itertools;
use std::sync::Arc;

pub struct Comparison {
    /// The later runs and then the earlier ones, on one scale and from one start. The first of each side is drawn.
    pub runs: Vec<Arc<Trace>>,
    pub later: usize,
    /// Which input that is, of the later side and of the earlier.
    pub drawn: [usize; 2],
    pub pairing: Pairing,
    has_cut_run: bool,
}

impl Session {
    /// Whether only some runs of the comparison lack their closing bracket, or the parents of some spans.
    pub fn has_cut_run(&self) -> bool {
        self.comparison.as_ref().is_some_and(|comparison| comparison.has_cut_run)
    }

    /// All have kept their events. What is wrong with any of them, or with the whole, is in the diagnostics.
    pub(super) fn comparing(mut later: Vec<Analysis>, mut earlier: Vec<Analysis>, settings: Settings) -> Self {
        later.iter_mut().chain(&mut earlier).for_each(|run| run.set_aliases(&settings));
        let mut diagnostics = told(&later, false);
        diagnostics.extend(told(&earlier, true));
        let is_sound = later.iter().chain(&earlier).all(Analysis::is_ok);
        let comparison = is_sound.then(|| Comparison::new(&later, &earlier)).transpose().unwrap_or_else(|refusal| {
            diagnostics.push(Diagnostic::new(Severity::Error, refusal.0, refusal.1, Place::START));
            None
        });
        sort_by_key(&mut diagnostics, |one| one.severity);
        let faulty = later.iter().position(|run| !run.is_ok());
        let drawn = comparison.as_ref().map_or([faulty.unwrap_or(0), 0], |comparison| comparison.drawn);
        let own = later.swap_remove(drawn[0]);
        let trace = comparison.as_ref().map_or(own.trace, |comparison| comparison.runs[0].clone());
        Self { drawn, comparison, ..Self::new(Analysis { trace, diagnostics, ..own }, settings) }
    }
}

impl Comparison {
    fn new(later: &[Analysis], earlier: &[Analysis]) -> Result<Self, (Code, String)> {
        let scales = || later.iter().chain(earlier).map(|run| run.trace.legend.scale);
        let unit = later[0].trace.legend.scale.unit;
        if let Some((at, other)) = scales().enumerate().find(|(_, scale)| scale.unit != unit) {
            let (whose, theirs) = (if at < later.len() { "Another run" } else { "The baseline" }, counted(other.unit));
            let advice = "so they cannot be compared. Record both the same way, or give the times their unit.";
            let message = format!("{whose} counts {theirs} and this run counts {}, {advice}", counted(unit));
            return Err((Code::UnitMismatch, message));
        }
        // perf writes how an event was counted after a colon.
        let of_one_tool = later.iter().chain(earlier).filter(|run| run.format == later[0].format);
        if let Some((first, other)) =
            of_one_tool.filter_map(|run| run.metric.as_ref()?.split(':').next()).dedup().next_tuple()
        {
            let [first, other] = [first, other].map(|metric| quote(metric.as_bytes()));
            let message = format!(
                "One run counts {first} and another {other}, so they cannot be compared. Record both the same way."
            );
            return Err((Code::UnitMismatch, message));
        }
        let decimals = scales().map(|scale| scale.decimals).max().unwrap_or(0);
        let (mut runs, mut drawn) = (Vec::<Arc<Trace>>::new(), [0; 2]);
        for (side, drawn) in [later, earlier].into_iter().zip(&mut drawn) {
            *drawn = middle(side);
            for at in [*drawn].into_iter().chain((0..side.len()).filter(|at| at != drawn)) {
                let run = aligned(&side[at].trace, decimals, runs.first().map(|first| first.span().start));
                runs.push(run.ok_or((Code::Limit, Limit::Span.message().into()))?);
            }
        }
        let pairing = Pairing::new(&Vec::from_iter(runs.iter().map(|run| &run.legend)));
        // Some recorders never close their array, and a service's spans can always lack their remote parents.
        let lacks_parents = |run: &Analysis| run.diagnostics.iter().any(|one| one.code == Code::MissingParent.name());
        let has_cut_run = !later.iter().chain(earlier).map(|run| (run.is_left_open, lacks_parents(run))).all_equal();
        Ok(Self { runs, later: later.len(), drawn, pairing, has_cut_run })
    }

    /// The runs with the functions of the pairing, as far as those are shown.
    pub fn runs(&self, are_hidden: &[bool]) -> Runs {
        let paired = |(run, ids): (&Arc<Trace>, &Vec<FunctionId>)| {
            let legend = Legend {
                is_sampled: run.legend.is_sampled,
                is_summed: run.legend.is_summed,
                ..self.pairing.legend.clone()
            };
            Arc::new(rewrite(
                run,
                &legend,
                &|own| Some(ids[own as usize]).filter(|&id| !are_hidden[id as usize]),
                &|time| time,
            ))
        };
        let mut later = Vec::from_iter(self.runs.iter().zip(&self.pairing.ids).map(paired));
        let mut earlier = later.split_off(self.later);
        Runs { now: later.remove(0), before: Some(earlier.remove(0)), repeats: [earlier, later] }
    }
}

/// The run of the middle length.
fn middle(side: &[Analysis]) -> usize {
    let length = |run: &Analysis| {
        let totals = totals(&run.trace, None);
        totals
            .scale
            .figure(end_to_end(&[&run.trace], None).map_or(totals.running, |runs| runs[0].mean))
            .as_f64()
            .to_bits()
    };
    let mut lengths = Vec::from_iter(side.iter().map(length).enumerate());
    // Floats that are not negative are in the order of their bits.
    sort_by_key(&mut lengths, |&(_, length)| length);
    lengths[(lengths.len() - 1) / 2].0
}

/// The diagnostics of one side, each saying which run it is about.
fn told(side: &[Analysis], baseline: bool) -> Vec<Diagnostic> {
    let mut told = Vec::new();
    for (index, analysis) in (0_u32..).zip(side) {
        let run = (side.len() > 1).then_some(index);
        let whose = match (run, baseline) {
            (None, false) => String::new(),
            (None, true) => "In the baseline: ".into(),
            (Some(_), false) => format!("In run {}: ", index + 1),
            (Some(_), true) => format!("In run {} of the baseline: ", index + 1),
        };
        for one in &analysis.diagnostics {
            told.push(Diagnostic { message: format!("{whose}{}", one.message), baseline, run, ..one.clone() });
        }
    }
    told
}

fn counted(unit: Unit) -> &'static str {
    match unit {
        Unit::Ticks => "ticks with no unit",
        Unit::Ns => "time",
        Unit::Bytes => "bytes",
    }
}
