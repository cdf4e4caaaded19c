//! `--fail-over`: by how much a run may have grown, and when that cannot be told.

use crate::model::decimal::{Decimal, ONE};
use crate::model::diagnostic::{Code, Diagnostic};
use crate::model::wording::quote;
use crate::present::change::{course, headline};
use crate::query::compare::Change;
use crate::query::range::Totals;
use crate::session::{Session, View};
use std::str::FromStr;

#[derive(Clone)]
pub struct Budget {
    /// `None` for the whole run.
    function: Option<String>,
    /// As it was written, and in billionths of a percent.
    percent: (String, i128),
}

const BILLION: i128 = 1_000_000_000;

/// Where one of these was repaired, time may be missing.
const GAPS: [Code; 6] =
    [Code::Truncated, Code::RunStopped, Code::BadEvent, Code::UnclosedCall, Code::MismatchedEnd, Code::EndWithoutStart];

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

/// The last kind among a check's findings decides its exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    WithinNoise,
    Over,
    /// The runs cannot bear a verdict.
    Undecided,
    /// The check could never fail.
    Misspelt,
}

pub struct Finding {
    pub outcome: Outcome,
    pub sentence: String,
}

/// What there is to say about the budgets.
pub fn check(budgets: &[Budget], session: &Session, hidden: &[String], repairs: bool) -> Vec<Finding> {
    if budgets.is_empty() || !session.analysis.is_ok() {
        return Vec::new();
    }
    let obstacles = obstacles(session, repairs);
    let mut findings = Vec::from_iter(obstacles.into_iter().map(undecided));
    let is_decided = findings.is_empty();
    let view = View { hidden: hidden.into(), ..View::default() };
    let focus = session.focus(&view);
    let totals = focus.totals(&view);
    for budget in budgets {
        let held = budget.held(session, &totals).into_iter();
        findings.extend(held.filter_map(|held| match held {
            Ok((what, change)) => budget.judge(&what, change, &totals).filter(|_| is_decided),
            Err(finding) => Some(finding),
        }));
    }
    findings
}

fn undecided(reason: String) -> Finding {
    Finding { outcome: Outcome::Undecided, sentence: format!("--fail-over has no verdict. {reason}") }
}

fn obstacles(session: &Session, repairs: bool) -> Vec<String> {
    let diagnostics = session.analysis.diagnostics();
    let told = |one: &Diagnostic| format!("{} (line {})", one.message, one.line);
    let gap = diagnostics.iter().find(|one| GAPS.map(Code::name).contains(&one.code)).map(told);
    let unlike = || "only some of the runs lack their closing bracket, or the parents of some spans".into();
    let gap = gap.or_else(|| session.has_cut_run().then(unlike)).filter(|_| !repairs).map(|sign| {
        format!("A run is not whole, so it may look faster than it was: {sign}. Record it again, or pass --repair.")
    });
    let question = session.warnings().find(|one| one.is_question()).map(|one| {
        let flag = if one.choices.is_empty() { "--list" } else { "--pattern or --ends, as the help above says" };
        format!("A question is open: {}. Answer it with {flag}.", told(one))
    });
    gap.into_iter().chain(question).collect()
}

impl Budget {
    /// The figures that it holds, each with its name.
    fn held(&self, session: &Session, totals: &Totals) -> Vec<Result<(String, Change), Finding>> {
        let Some(name) = &self.function else {
            let (what, change) = headline(totals);
            let is_empty = change.before == 0 && change.after == 0;
            return vec![if is_empty {
                Err(undecided("Nothing runs on either side, or all is hidden.".into()))
            } else {
                Ok((what, change))
            }];
        };
        let legend = session.legend();
        let functions = Vec::from_iter(legend.named(name).into_iter().filter(|&one| totals.has_calls_of(one)));
        if functions.is_empty() {
            let name = quote(name.as_bytes());
            let sentence = format!("--fail-over names {name}, but neither side has such a function, or it is hidden.");
            return vec![Err(Finding { outcome: Outcome::Misspelt, sentence })];
        }
        let held = |function: u32| {
            let name = legend.public_name(function);
            let calls = totals.change_of(&|run| run.figures[function as usize].calls.into());
            if calls.before == 0 || calls.after == 0 {
                let side = if calls.before == 0 { "baseline" } else { "new run" };
                return Err(undecided(format!("The {side} has no call of {name}. Was it renamed?")));
            }
            Ok((format!("The total of {name}"), totals.change_of(&|run| run.figures[function as usize].total)))
        };
        functions.into_iter().map(held).collect()
    }

    fn judge(&self, what: &str, change: Change, totals: &Totals) -> Option<Finding> {
        let ((written, allowed), course) = (&self.percent, course(&totals.scale, change));
        let is_over = i128::from(change.after - change.before) * 100 * BILLION > i128::from(change.before) * allowed;
        is_over.then(|| match change.is_noise() {
            true => Finding {
                outcome: Outcome::WithinNoise,
                sentence: format!("{what} {course}. So it passes {written}, though more runs may tell otherwise."),
            },
            false => {
                Finding { outcome: Outcome::Over, sentence: format!("{what} {course}. That is more than {written}.") }
            }
        })
    }
}
