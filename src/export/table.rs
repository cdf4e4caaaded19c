//! The table of functions as text, for a terminal or a pull request.

use super::markdown;
use crate::model::event::FunctionId;
use crate::model::trace::Legend;
use crate::model::wording::grouped;
use crate::present::change::{give_or_take, row_change};
use crate::present::table::{calls, share};
use crate::query::range::Totals;

/// A header and a row for each function. The name comes last.
pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new(legend: &Legend, totals: &Totals, functions: &[FunctionId]) -> Self {
        let (scale, brief) = (&totals.scale, |time| grouped(&totals.scale.brief(time)));
        let titles: &[&str] = match totals.before {
            Some(_) => &["Change", "%", "Before", "After", "Total", "Calls", "Function"],
            None => &["Exclusive", "Share", "Total", "Calls", "Function"],
        };
        let row = |&function: &FunctionId| {
            let now = totals.figures[function as usize];
            let (name, calls) = (legend.public_name(function), calls(legend, now.calls));
            let Some(change) = row_change(totals, function) else {
                let figures = [brief(now.exclusive), share(now.exclusive, totals.running), brief(now.total)];
                return figures.into_iter().chain(calls).chain([name]).collect();
            };
            let with = |figure: String, change: String| {
                if change.is_empty() { figure } else { format!("{figure} ({change})") }
            };
            let exclusive = totals.change_of(&|run| run.figures[function as usize].exclusive);
            let figures = [
                if change.exclusive.is_empty() { "0".into() } else { change.exclusive },
                change.percent,
                brief(exclusive.before) + &give_or_take(scale, exclusive.spreads[0]),
                brief(exclusive.after) + &give_or_take(scale, exclusive.spreads[1]),
                with(brief(now.total), change.total),
            ];
            figures.into_iter().chain(calls.map(|calls| with(calls, change.calls))).chain([name]).collect()
        };
        let titles = titles.iter().filter(|&&title| title != "Calls" || !legend.is_sampled).map(|&title| title.into());
        Self([titles.collect()].into_iter().chain(functions.iter().map(row)).collect())
    }

    /// No name can push the figures out of line, since it follows them.
    pub fn aligned(&self, write: &mut impl FnMut(&str)) {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.0[0].len() - 1).map(width).collect();
        for row in &self.0 {
            let figures: String = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}  ")).collect();
            write(&format!("{figures}{}\n", row[widths.len()]));
        }
    }

    /// Here the name comes first.
    pub fn markdown(&self, write: &mut impl FnMut(&str)) {
        for (at, row) in self.0.iter().enumerate() {
            let mut cells: Vec<&str> = row.iter().map(String::as_str).collect();
            cells.rotate_right(1);
            write(&markdown::row(&cells));
            if at == 0 {
                write(&format!("| --- |{}\n", " ---: |".repeat(cells.len() - 1)));
            }
        }
    }
}
