//! Tables for spreadsheets.

use super::names::distinct_names;
use crate::model::decimal::Decimal;
use crate::model::event::FunctionId;
use crate::model::quoting::quoted;
use crate::model::time::{Figure, Time, Unit};
use crate::model::trace::{Figures, Stretch, Trace};
use crate::model::wording::printable;
use crate::query::range::Totals;
use itertools::Itertools;

/// One row of CSV. What a spreadsheet would run as a formula gets an apostrophe before it. In much of the world it
/// splits at semicolons, whatever the quotes, so a cell can begin after each of those too.
pub fn row(cells: &[&str]) -> String {
    let cell = |cell: &&str| {
        let is_number = Decimal::parse(cell.as_bytes(), 0).is_some() && !cell.starts_with('+');
        let defused = |part: &str| {
            let is_formula =
                part.trim_start_matches(|c: char| c == '"' || c.is_whitespace()).starts_with(['=', '+', '-', '@']);
            String::from_iter((is_formula && !is_number).then_some('\'').into_iter().chain(part.chars().map(printable)))
        };
        let text = cell.split(';').map(defused).join(";");
        if text.contains([',', '"', ';']) { quoted(&text) } else { text }
    };
    cells.iter().map(cell).join(",") + "\n"
}

/// Where two runs are compared, the earlier one's figures follow, and are empty for a function that it lacks.
pub fn functions(trace: &Trace, totals: &Totals, listed: &[FunctionId], write: &mut impl FnMut(&str)) {
    let columns = if totals.paths.is_some() { 5 } else { 3 };
    let [exclusive, total, critical] = ["exclusive", "total", "critical"].map(|title| with_unit(title, trace));
    let titles = [exclusive, total, "calls".into(), critical, "errors".into()];
    let mut line = |first: &str, own: [String; 5], before: Option<[String; 5]>| {
        let mut cells = vec![first];
        for run in [Some(&own), before.as_ref()].into_iter().flatten() {
            cells.extend(run[..columns].iter().map(String::as_str));
        }
        write(&row(&cells));
    };
    let earlier_titles = totals.before.is_some().then(|| titles.each_ref().map(|title| format!("before_{title}")));
    line("function", titles, earlier_titles);
    let names = distinct_names(trace);
    for &function in listed {
        let cells = |run: &Totals| match run.figures[function as usize] {
            Figures { calls: 0, .. } if totals.before.is_some() => Default::default(),
            Figures { exclusive, total, calls } => {
                let (time, count) =
                    (|own| run.scale.figure(own).to_string(), |sum| Figure::new(run.hundredths(sum), 2).to_string());
                let calls = if run.counts_calls { count(calls) } else { String::new() };
                [time(exclusive), time(total), calls, time(run.critical(function)), count(run.errors(function))]
            }
        };
        line(&names[function as usize], cells(totals), totals.before.as_deref().map(cells));
    }
}

pub fn timeline(trace: &Trace, write: &mut impl FnMut(&str)) {
    let (names, scale) = (distinct_names(trace), &trace.legend.scale);
    let point = |time: Time| scale.figure(time + scale.since_origin).to_string();
    write(&row(&["track", &with_unit("start", trace), &with_unit("end", trace), "function", "depth"]));
    trace.timeline(&mut |Stretch { track, time, running }| {
        let (name, depth) =
            running.map_or(("", String::new()), |(function, depth)| (&names[function as usize], depth.to_string()));
        write(&row(&[&trace.tracks[track].name, &point(time.start), &point(time.end), name, &depth]));
    });
}

fn with_unit(column: &str, trace: &Trace) -> String {
    match trace.legend.scale.unit {
        Unit::Ticks => column.into(),
        Unit::Ns => format!("{column}_ns"),
        Unit::Bytes => format!("{column}_bytes"),
    }
}
