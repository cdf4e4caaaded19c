//! Writes the result to standard output.

use super::gate::Finding;
use super::{Arguments, Output};
use crate::export::table::Table;
use crate::export::{csv, json, markdown};
use crate::model::trace::{Stretch, Trace};
use crate::model::wording::{count, shorten};
use crate::present::change::verdict;
use crate::present::table::balance;
use crate::query::order::SortBy;
use crate::session::{Export, Session, View};
use std::io::{self, Write};

/// Returns why a valid log cannot be given in the wanted format, if it cannot.
pub fn print(
    session: &Session,
    view: &View,
    arguments: &Arguments,
    findings: &[Finding],
    out: &mut impl Write,
) -> io::Result<Option<&'static str>> {
    let focus = session.focus(view);
    let (trace, is_ranked) = (&*focus.own, arguments.top.is_some() || !arguments.baseline.is_empty());
    let format =
        arguments.format.unwrap_or(if trace.legend.has_ids && !is_ranked { Output::Array } else { Output::Table });
    if format == Output::Json {
        let mut report = session.report(view, arguments.options.timeline);
        report.comparison.iter_mut().for_each(|changes| changes.truncate(arguments.top.unwrap_or(usize::MAX)));
        json::write(out, &report)?;
        return writeln!(out).map(|()| None);
    }
    let (mut result, mut refusal) = (Ok(()), None);
    let write = &mut |text: &str| {
        if result.is_ok() {
            result = out.write_all(text.as_bytes());
        }
    };
    match format {
        _ if !session.analysis.is_ok() => return Ok(None),
        Output::Array if !trace.legend.has_ids => {
            return Ok(Some("The functions are names, so there is no array. Use --format table."));
        }
        Output::Array => {
            write(&(trace.legend.scale.array(trace.figures.iter().map(|figures| figures.exclusive), usize::MAX) + "\n"))
        }
        Output::Csv if arguments.options.timeline => refusal = session.export(view, Export::Timeline, write).err(),
        Output::Csv if !is_ranked => refusal = session.export(view, Export::Functions, write).err(),
        Output::Table | Output::Markdown | Output::Csv | Output::Json => {
            ranking(session, view, arguments, format, findings, write)
        }
        Output::Svg => write(&session.svg(view, &arguments.options.picture())),
        Output::Folded => refusal = session.export(view, Export::Folded, write).err(),
        Output::Chrome => refusal = session.export(view, Export::Chrome, write).err(),
    }
    if arguments.options.timeline && matches!(format, Output::Array | Output::Table) {
        timeline(trace, write);
    }
    result.map(|()| refusal)
}

/// The heaviest functions, or those that have changed most.
fn ranking(
    session: &Session,
    view: &View,
    arguments: &Arguments,
    format: Output,
    findings: &[Finding],
    write: &mut impl FnMut(&str),
) {
    let focus = session.focus(view);
    let (trace, totals) = (&*focus.runs.now, focus.totals(view));
    let all = session.listed(view, if totals.before.is_some() { SortBy::Change } else { SortBy::Exclusive });
    let (listed, others) = all.split_at(all.len().min(arguments.top.unwrap_or(usize::MAX)));
    if format == Output::Csv {
        return csv::functions(trace, &totals, listed, write);
    }
    let (table, verdict) = (Table::new(&trace.legend, &totals, listed), verdict(&trace.legend, &totals));
    let more = (!others.is_empty()).then(|| format!("And {}.", count(others.len() as u64, "more function")));
    let caveats = session.caveats(view);
    if format == Output::Markdown {
        write(&(markdown::escape(&verdict.unwrap_or_else(|| balance(trace, &totals) + ".")) + "\n\n"));
        findings.iter().for_each(|finding| write(&format!("**{}**\n\n", markdown::escape(&finding.sentence))));
        table.markdown(write);
        return more.iter().chain(&caveats).for_each(|line| write(&format!("\n{}\n", markdown::escape(line))));
    }
    table.aligned(write);
    more.inspect(|more| write(&format!("{more}\n")));
    let sum = || format!("{}. {}", balance(trace, &totals), session.ends_in_words().unwrap_or_default());
    write(&format!("\n{}\n", verdict.unwrap_or_else(sum).trim_end()));
    let pattern =
        session.analysis.pattern.as_ref().map(|pattern| format!("Read as --pattern '{}'", shorten(pattern, 500)));
    caveats.iter().chain(&pattern).for_each(|line| write(&format!("{line}\n")));
}

fn timeline(trace: &Trace, write: &mut impl FnMut(&str)) {
    let (scale, mut shown_track) = (&trace.legend.scale, None);
    trace.timeline(&mut |Stretch { track, time, running }| {
        if shown_track.replace(track) != Some(track) {
            write(
                &format!("\n{:>14}  {:>14}  Running  {}\n", "From", "Until", shorten(&trace.tracks[track].name, 60))
                    .replace("  \n", "\n"),
            );
        }
        let who = running.map_or("(idle)".into(), |(function, _)| shorten(&trace.legend.name(function), 60));
        write(&format!("{:>14}  {:>14}  {who}\n", scale.moment(time.start), scale.moment(time.end)));
    });
}

#[cfg(test)]
mod tests {
    use super::{Arguments, Session, print};
    use crate::{Analyzer, Options};
    use clap::Parser;

    #[test]
    fn json_escapes_what_would_act_on_a_terminal() {
        let (name, mut analyzer, mut out) =
            ("a\u{7f}\u{9b}\u{202e}\u{2066}é", Analyzer::new(Options::default()), Vec::new());
        analyzer.feed(format!("name,start,end\n{name},0,1").as_bytes());
        let session = Session::new(analyzer.finish(), Default::default());
        print(
            &session,
            &Default::default(),
            &Arguments::parse_from(["exclusive-time", "--format=json"]),
            &[],
            &mut out,
        )
        .unwrap();
        let text = String::from_utf8(out).unwrap();
        assert!(text.contains(r#""a\u007f\u009b\u202e\u2066é""#), "{text}");
        assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap()["functions"][0]["name"], name);
    }
}
