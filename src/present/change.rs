//! The difference between two runs in words.

use super::table::share;
use crate::model::event::FunctionId;
use crate::model::time::{Scale, Time};
use crate::model::trace::Legend;
use crate::model::wording::grouped;
use crate::query::compare::Change;
use crate::query::range::Totals;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Trend {
    Grew,
    Shrank,
    /// Within a twentieth.
    Level,
}

/// How one function's figures have changed. What is the same is empty.
#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RowChange {
    pub trend: Trend,
    pub exclusive: String,
    /// "+40.0%", "new" or "gone".
    pub percent: String,
    pub total: String,
    pub calls: String,
}

impl Change {
    pub fn trend(self) -> Trend {
        match self.after - self.before {
            by if by.abs() <= self.before / 20 => Trend::Level,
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

/// `None` where there is only one run.
pub fn row_change(scale: &Scale, totals: &Totals, function: FunctionId) -> Option<RowChange> {
    let earlier = totals.before.as_ref()?;
    let (before, after) = (earlier.figures[function as usize], totals.figures[function as usize]);
    let exclusive = Change { before: before.exclusive, after: after.exclusive };
    let calls = Change { before: before.calls.into(), after: after.calls.into() };
    Some(RowChange {
        trend: exclusive.trend(),
        exclusive: exclusive.amount(scale),
        percent: match (before.calls, after.calls) {
            (0, 1..) => "new".into(),
            (1.., 0) => "gone".into(),
            _ => exclusive.percent(),
        },
        total: Change { before: before.total, after: after.total }.amount(scale),
        calls: match totals.counts_calls && earlier.counts_calls {
            true => calls.signed(grouped(&after.calls.abs_diff(before.calls).to_string())),
            false => String::new(),
        },
    })
}

/// "rose 40.0%, from 10 ms to 14 ms"
pub fn course(scale: &Scale, change: Change) -> String {
    let [before, after] = [change.before, change.after].map(|time| scale.brief_phrase(time));
    match change {
        _ if change.before == change.after => format!("stayed at {after}"),
        Change { before: 0, .. } => format!("rose from nothing to {after}"),
        _ => format!("{} {}, from {before} to {after}", change.verb(), change.part()),
    }
}

/// The comparison in one line, if there is one.
pub fn verdict(legend: &Legend, totals: &Totals) -> Option<String> {
    let running = Change { before: totals.before.as_ref()?.running, after: totals.running };
    let size = |function: &FunctionId| -> Time { totals.change(*function).abs() };
    let largest = (0..totals.figures.len() as u32).rev().max_by_key(size).filter(|function| size(function) > 0);
    let cause = largest.map_or("No function's exclusive time changed.".into(), |function| {
        let (label, file) = legend.label_and_file(function);
        let file = file.map_or(String::new(), |file| format!(" in {file}"));
        let amount =
            Change { before: 0, after: totals.change(function) }.signed(legend.scale.brief_phrase(size(&function)));
        format!("The largest change is {label}{file}: {amount}.")
    });
    let times = totals.before.as_ref()?.end_to_end.zip(totals.end_to_end);
    Some(match times.map(|(before, after)| Change { before, after }) {
        Some(end_to_end) => {
            let [summed, whole] = [running, end_to_end].map(|change| course(&legend.scale, change));
            format!("Time from end to end {whole}. Running time, summed over spans, {summed}. {cause}")
        }
        None => format!("Running time {}. {cause}", course(&legend.scale, running)),
    })
}
