//! Gives a session an earlier run to compare with.

use super::Session;
use crate::model::diagnostic::{Code, Diagnostic, Severity};
use crate::model::event::Place;
use crate::model::limits::Limit;
use crate::model::time::Unit;
use crate::query::compare::{Pairing, aligned};

impl Session {
    /// Both have kept their events. What is wrong with the baseline, or with the pair, joins the diagnostics.
    pub fn compared_with(self, baseline: Self) -> Self {
        let Self { mut analysis, options, stated_pattern, .. } = self;
        let (now, before) = (analysis.trace.clone(), &baseline.analysis.trace);
        let of_baseline = |one: &Diagnostic| Diagnostic {
            message: format!("In the baseline: {}", one.message),
            baseline: true,
            ..one.clone()
        };
        let mut diagnostics: Vec<Diagnostic> = baseline.analysis.diagnostics.iter().map(of_baseline).collect();
        let mut refuse =
            |code, message| diagnostics.push(Diagnostic::new(Severity::Error, code, message, Place::START));
        let (scale, earlier, mut pair) = (now.legend.scale, before.legend.scale, None);
        if !analysis.is_ok() || !baseline.analysis.is_ok() {
            // The error has been told.
        } else if scale.unit != earlier.unit {
            let (theirs, ours) = (counted(earlier.unit), counted(scale.unit));
            let advice = "Record both the same way, or give the times their unit.";
            refuse(
                Code::UnitMismatch,
                format!(
                    "The baseline counts {theirs} and this run counts {ours}, so they cannot be compared. {advice}"
                ),
            );
        } else if let Some(now) = aligned(&now, earlier.decimals, None)
            && let Some(before) = aligned(before, scale.decimals, Some(now.span().start))
        {
            let pairing = Pairing::new(&now.legend, &before.legend);
            (analysis.trace, pair) = (now, Some((before, pairing)));
        } else {
            refuse(Code::Limit, Limit::Span.message().into());
        }
        analysis.diagnostics.extend(diagnostics);
        analysis.diagnostics.sort_by_key(|one| one.severity);
        Self::of(analysis, options, stated_pattern, pair)
    }
}

fn counted(unit: Unit) -> &'static str {
    match unit {
        Unit::Ticks => "ticks with no unit",
        Unit::Ns => "time",
        Unit::Bytes => "bytes",
    }
}
