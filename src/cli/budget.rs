//! `--fail-over`: by how much a run may have grown.

use crate::model::decimal::{Decimal, ONE};
use crate::model::wording::quote;
use crate::present::change::course;
use crate::query::compare::Change;
use crate::session::{Session, View};
use std::str::FromStr;

#[derive(Clone)]
pub struct Budget {
    /// `None` for all running time.
    function: Option<String>,
    /// As it was written, and in billionths of a percent.
    percent: (String, i128),
}

const BILLION: i128 = 1_000_000_000;

impl FromStr for Budget {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (function, percent) = text.rsplit_once('=').map_or((None, text), |(name, rest)| (Some(name.into()), rest));
        let number = percent.strip_suffix('%').and_then(|number| Decimal::parse(number.trim().as_bytes(), 9));
        let number = number.filter(|number| (0..BILLION * BILLION).contains(&number.whole));
        Ok(Self {
            function,
            percent: (percent.into(), number.ok_or("write it like 10% or parse=10%")?.rounded(ONE).whole),
        })
    }
}

/// A sentence for each budget that is overrun. It fails for a name that neither run has, which could never be.
pub fn excesses(budgets: &[Budget], session: &Session, view: &View) -> Result<Vec<String>, String> {
    let focus = session.focus(view);
    let (legend, totals) = (&focus.runs.now.legend, focus.totals(view));
    let (Some(before), mut excesses) = (totals.before.as_deref(), Vec::new()) else { return Ok(Vec::new()) };
    for Budget { function, percent: (written, allowed) } in budgets {
        let mut changes = Vec::new();
        if let Some(name) = function {
            for (id, frame) in (0..).zip(&legend.frames).filter(|&(id, _)| totals.has_calls_of(id)) {
                let [before, after] = [before, &totals].map(|run| run.figures[id as usize].total);
                let is_meant = [&*frame.name, frame.identity().name, &legend.full_name(id)].contains(&&**name);
                changes.extend(
                    is_meant.then(|| (format!("The total of {}", legend.full_name(id)), Change { before, after })),
                );
            }
        } else {
            changes.push(("Running time".into(), Change { before: before.running, after: totals.running }));
        }
        if let Some(name) = function.as_ref().filter(|_| changes.is_empty()) {
            return Err(format!(
                "--fail-over names {}, but neither run has such a function, or it is hidden",
                quote(name.as_bytes())
            ));
        }
        for (what, change) in changes {
            if i128::from(change.after - change.before) * 100 * BILLION > i128::from(change.before) * allowed {
                excesses.push(format!("{what} {}. That is more than {written}.", course(&legend.scale, change)));
            }
        }
    }
    Ok(excesses)
}
