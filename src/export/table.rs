//! Tables as text, for a terminal, a pull request or an incident report.

use super::markdown;
use crate::model::trace::Legend;
use crate::model::wording::grouped;
use crate::present::change::give_or_take;
use crate::present::requests::{ListedKind, ListedRequest};
use crate::present::table::{Row, titles};
use crate::query::range::Totals;

/// A header and its rows. The name comes last.
pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn of_functions(legend: &Legend, totals: &Totals, rows: Vec<Row>) -> Self {
        let mut table = vec![Vec::new()];
        for row in rows {
            let cells = cells(legend, totals, row);
            if table.len() == 1 {
                table[0] = cells.iter().map(|&(title, _)| title.into()).collect();
            }
            table.push(cells.into_iter().map(|(_, cell)| cell).collect());
        }
        Self(table)
    }

    pub fn of_kinds(kinds: &[ListedKind]) -> Self {
        let name = |kind: &ListedKind| with(&kind.label, kind.service.as_deref().unwrap_or_default());
        let rows = kinds.iter().map(|kind| kind.figures.iter().cloned().chain([name(kind)]).collect());
        Self::new(&["Requests", "Median", "95%", "Failed", "Kind"], rows.collect())
    }

    pub fn of_requests(requests: Vec<ListedRequest>) -> Self {
        let row = |one: ListedRequest| vec![one.length, one.start, with(&one.id, &one.fate)];
        Self::new(&["Duration", "Start", "Request"], requests.into_iter().map(row).collect())
    }

    fn new(titles: &[&str], mut rows: Vec<Vec<String>>) -> Self {
        rows.insert(0, titles.iter().map(|&title| title.into()).collect());
        Self(rows)
    }

    /// No name can push the figures out of line, since it follows them.
    #[cfg(feature = "cli")]
    pub fn aligned(&self) -> String {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.0[0].len().saturating_sub(1)).map(width).collect();
        let line = |row: &Vec<String>| {
            let figures: String = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}  ")).collect();
            Some(format!("{figures}{}\n", row.last()?))
        };
        self.0.iter().filter_map(line).collect()
    }

    /// Here the name comes first.
    pub fn markdown(&self) -> String {
        let mut text = String::new();
        for (at, row) in self.0.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
            let (name, figures) = (&row[row.len() - 1..], &row[..row.len() - 1]);
            text += &markdown::row(&Vec::from_iter(name.iter().chain(figures).map(String::as_str)));
            if at == 0 {
                text += &format!("| --- |{}\n", " ---: |".repeat(figures.len()));
            }
        }
        text
    }
}

/// Each under its title.
fn cells(legend: &Legend, totals: &Totals, row: Row) -> Vec<(&'static str, String)> {
    let (function, [change_title, path_title]) = (row.function, titles(totals));
    let mut cells = Vec::new();
    let or_zero = |amount: &str| String::from(if amount.is_empty() { "0" } else { amount });
    cells.extend(row.change.as_ref().map(|change| (change_title, or_zero(&change.amount))));
    cells.extend(row.path.as_ref().map(|path| (path_title, with(&path.critical, path.remark))));
    match (&row.change, row.path.as_ref().and_then(|path| path.typical.clone())) {
        (_, Some(typical)) => cells.push(("Typical", typical)),
        (Some(change), None) => {
            let (scale, time) = (&totals.scale, totals.change_of(&|run| run.compared(function)));
            let side = |own, at: usize| grouped(&scale.brief(own)) + &give_or_take(scale, time.spreads[at]);
            cells.extend([
                ("%", change.percent.clone()),
                ("Before", side(time.before, 0)),
                ("After", side(time.after, 1)),
            ]);
            cells.push(("Total", with(&row.total, &change.total)));
        }
        (None, None) => cells.extend([("Exclusive", row.exclusive), ("Share", row.share), ("Total", row.total)]),
    }
    let (more, errors) = (row.change.map(|change| change.calls), row.path.map(|path| path.errors));
    let calls = |calls: String| with(&with(&calls, &more.unwrap_or_default()), &errors.unwrap_or_default());
    cells.extend(row.calls.map(|own| ("Calls", calls(own))));
    cells.push(("Function", legend.public_name(function)));
    cells
}

fn with(text: &str, remark: &str) -> String {
    if remark.is_empty() { text.into() } else { format!("{text} ({remark})") }
}
