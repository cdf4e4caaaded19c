//! The difference between two runs in words.

use super::table::{cell, mean_count, share};
use crate::model::event::FunctionId;
use crate::model::time::{Scale, Time};
use crate::model::trace::Legend;
use crate::model::wording::{count, grouped};
use crate::query::compare::Change;
use crate::query::range::Totals;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Trend {
    Grew,
    Shrank,
    /// Within a twentieth, or within the noise.
    Level,
}

/// How one function's figures have changed. What is the same is empty.
#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RowChange {
    pub trend: Trend,
    /// That of the exclusive time, or for requests of the time on the path.
    pub amount: String,
    /// "+40.0%", "+2.0%, noise", "new" or "gone".
    pub percent: String,
    /// "± 2 ms", where the later side has several runs that differ.
    pub spread: String,
    pub total: String,
    pub calls: String,
}

impl Change {
    pub fn trend(self) -> Trend {
        match self.after - self.before {
            by if by.abs() <= self.noise.max(self.before / 20) => Trend::Level,
            1.. => Trend::Grew,
            _ => Trend::Shrank,
        }
    }

    /// A mark for the trend, so that colour is not all that tells it. It goes first, where a cut label keeps it.
    pub fn arrow(self) -> &'static str {
        match self.trend() {
            Trend::Grew => "▲ ",
            Trend::Shrank => "▼ ",
            Trend::Level => "",
        }
    }

    /// "+12 ms", or nothing.
    pub fn amount(self, scale: &Scale) -> String {
        self.signed(grouped(&scale.brief((self.after - self.before).abs())))
    }

    /// "+40.0%", or nothing where there is no change or nothing to measure it by.
    pub fn percent(self) -> String {
        if self.before == 0 { String::new() } else { self.signed(self.part()) }
    }

    fn part(self) -> String {
        grouped(&share((self.after - self.before).abs(), self.before))
    }

    fn signed(self, size: String) -> String {
        match self.after - self.before {
            0 => String::new(),
            1.. => format!("+{size}"),
            _ => format!("-{size}"),
        }
    }

    fn verb(self) -> &'static str {
        if self.after > self.before { "rose" } else { "fell" }
    }
}

/// `None` where nothing is compared.
pub fn row_change(totals: &Totals, function: FunctionId) -> Option<RowChange> {
    let (scale, earlier, at) = (&totals.scale, totals.before.as_ref()?, function as usize);
    let time = totals.change_of(&|run| run.compared(function));
    let calls = totals.change_of(&|run| run.hundredths(run.figures[at].calls));
    Some(RowChange {
        trend: totals.means.map_or(time, |means| Change { noise: means.noise, ..time }).trend(),
        amount: Some(cell(totals, (time.after - time.before).abs()))
            .filter(|size| size.contains(|digit| ('1'..='9').contains(&digit)))
            .map_or(String::new(), |size| time.signed(size)),
        percent: match (calls.before, calls.after) {
            _ if totals.means.is_some() => String::new(),
            (0, 1..) => "new".into(),
            (1.., 0) => "gone".into(),
            _ if time.is_noise() && time.before > 0 => time.percent() + ", noise",
            _ => time.percent(),
        },
        spread: give_or_take(scale, time.spreads[1].filter(|&spread| spread > 0)).trim_start().into(),
        total: totals.change_of(&|run| run.figures[at].total).amount(scale),
        calls: match totals.counts_calls && earlier.counts_calls {
            true if totals.means.is_some() && calls.trend() == Trend::Level => String::new(),
            true if totals.means.is_some() => format!("not {}", mean_count(calls.before)),
            true => calls.signed(mean_count((calls.after - calls.before).abs())),
            false => String::new(),
        },
    })
}

/// " ± 2 ms", or nothing.
pub fn give_or_take(scale: &Scale, spread: Option<Time>) -> String {
    spread.map_or(String::new(), |spread| format!(" ± {}", grouped(&scale.rough(spread))))
}

/// "rose 40.0%, from 10 ms to 14 ms"
pub fn course(scale: &Scale, change: Change) -> String {
    let side = |time, at: usize| scale.brief_phrase(time) + &give_or_take(scale, change.spreads[at]);
    let (before, after) = (side(change.before, 0), side(change.after, 1));
    let course = match change {
        _ if change.before == change.after => format!("stayed at {after}"),
        Change { before: 0, .. } => format!("rose from nothing to {after}"),
        _ => format!("{} {}, from {before} to {after}", change.verb(), change.part()),
    };
    if change.is_noise() { course + ", which is within the noise" } else { course }
}

/// The figure that says whether the whole got slower, and its name.
pub fn headline(totals: &Totals) -> (String, Change) {
    let requests = totals.change_of(&|run| run.end_to_end.map_or(0, |run| run.requests.into()));
    let what = match [requests.before, requests.after] {
        _ if totals.end_to_end.is_none() => return ("Running time".into(), totals.change_of(&|run| run.running)),
        [1, 1] => "Time from end to end".into(),
        [before, after] if before == after => "The mean time of a request from end to end".into(),
        [before, after] => format!("The mean time of a request from end to end ({before} before, {after} after)"),
    };
    (what, totals.change_of(&Totals::mean_length))
}

/// The comparison of runs in a few sentences, if there is one.
pub fn verdict(legend: &Legend, totals: &Totals) -> Option<String> {
    let (scale, earlier, (what, change)) =
        (&totals.scale, totals.before.as_ref().filter(|_| totals.means.is_none())?, headline(totals));
    let summed = match totals.end_to_end.is_some() {
        true => {
            format!(" Running time, summed over all calls, {}.", course(scale, totals.change_of(&|run| run.running)))
        }
        false => String::new(),
    };
    let (basis, unchanged) = match [earlier.runs, totals.runs] {
        [1, 1] => ("With one run a side, noise was not measured.".into(), ""),
        [before, after] => (
            format!("These are the medians of {} before and {after} after.", count(before as u64, "run")),
            " beyond the noise",
        ),
    };
    let exclusive = |function: FunctionId| totals.change_of(&|run| run.figures[function as usize].exclusive);
    let changed = (0..totals.figures.len() as u32).rev().filter(|&one| totals.change(one).abs() > exclusive(one).noise);
    let cause = match changed.max_by_key(|&function| totals.change(function).abs()) {
        Some(function) => {
            let (label, file) = legend.label_and_file(function);
            let file = file.map_or(String::new(), |file| format!(" in {file}"));
            let amount = exclusive(function).signed(scale.brief_phrase(totals.change(function).abs()));
            format!("The largest change{unchanged} is {label}{file}: {amount}.")
        }
        None => format!("No function's exclusive time changed{unchanged}."),
    };
    Some(format!("{what} {}.{summed} {cause} {basis}", course(scale, change)))
}
