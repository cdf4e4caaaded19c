//! Writes the result to standard output.

use super::{Arguments, Output};
use crate::output::export;
use crate::output::svg::{Picture, svg};
use crate::query::range::totals;
use crate::query::table::{self, SortBy};
use crate::simulate::Analysis;
use crate::text::shorten;
use crate::trace::{Stretch, Trace};
use std::io::{self, Write};

/// Returns why a valid log cannot be given in the wanted format, if it cannot.
pub fn print(analysis: &Analysis, arguments: &Arguments, out: &mut impl Write) -> io::Result<Option<&'static str>> {
    let (trace, legend) = (&analysis.trace, &analysis.trace.legend);
    let format = arguments.format.unwrap_or(if legend.has_ids { Output::Array } else { Output::Table });
    if format == Output::Json {
        serde_json::to_writer(&mut *out, &analysis.report())?;
        return writeln!(out).map(|()| None);
    }
    let (mut result, mut refusal) = (Ok(()), None);
    let write = &mut |text: &str| {
        if result.is_ok() {
            result = out.write_all(text.as_bytes());
        }
    };
    match format {
        _ if !analysis.is_ok() => return Ok(None),
        Output::Array if !legend.has_ids => {
            return Ok(Some("The functions are names, so there is no array. Use --format table."));
        }
        Output::Array => {
            write(&(legend.scale.array(&mut trace.figures.iter().map(|figures| figures.exclusive), usize::MAX) + "\n"))
        }
        Output::Table | Output::Json => functions(trace, analysis.pattern.as_deref(), write),
        Output::Csv if arguments.timeline => export::timeline_csv(trace, write),
        Output::Csv => export::functions_csv(trace, write),
        Output::Svg => {
            write(&svg(trace, &Picture { width: arguments.width, theme: arguments.theme, step: arguments.step }))
        }
        Output::Folded => refusal = export::folded(trace, write).err(),
        Output::Chrome => export::chrome(trace, write),
    }
    if arguments.timeline && matches!(format, Output::Array | Output::Table) {
        timeline(trace, write);
    }
    result.map(|()| refusal)
}

/// The name comes last, so that no name can push the figures out of line.
fn functions(trace: &Trace, pattern: Option<&str>, write: export::Sink) {
    let (legend, totals) = (&trace.legend, totals(trace, None));
    let mut lines = vec![["Exclusive", "Share", "Total", "Calls", "Function"].map(String::from)];
    for row in table::rows(legend, &totals, &mut table::order(legend, &totals, SortBy::Exclusive).into_iter()) {
        let figures = totals.figures[row.function as usize];
        let name = row.label + &row.source.map_or(String::new(), |source| format!(" ({})", shorten(&source, 300)));
        lines.push([
            legend.scale.exact(figures.exclusive),
            row.share,
            legend.scale.exact(figures.total),
            row.calls,
            name,
        ]);
    }
    let [a, b, c, d] =
        [0, 1, 2, 3].map(|column| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0));
    for [exclusive, share, total, calls, name] in lines {
        write(&format!("{exclusive:>a$}  {share:>b$}  {total:>c$}  {calls:>d$}  {name}\n"));
    }
    let ends = if legend.scale.tick > 0 { "An end includes its tick" } else { "Ends are instants" };
    write(&format!("\n{}. {ends}.\n", table::balance(legend, &totals)));
    if let Some(pattern) = pattern {
        write(&format!("Read as --pattern '{}'\n", shorten(pattern, 500)));
    }
}

fn timeline(trace: &Trace, write: export::Sink) {
    let (scale, mut shown_track) = (&trace.legend.scale, None);
    trace.timeline(&mut |Stretch { track, time, running }| {
        if shown_track.replace(track) != Some(track) {
            write(
                &format!("\n{:>14}  {:>14}  Running  {}\n", "From", "Until", shorten(&trace.tracks[track].name, 60))
                    .replace("  \n", "\n"),
            );
        }
        let who = running.map_or("(idle)".into(), |(function, _)| trace.legend.short(function));
        write(&format!("{:>14}  {:>14}  {who}\n", scale.moment(time.start), scale.moment(time.end)));
    });
}
