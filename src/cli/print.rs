//! Writes the result to standard output.

use super::gate::Finding;
use super::{Arguments, Output};
use crate::export::{csv, json};
use crate::model::trace::{Stretch, Trace};
use crate::model::wording::shorten;
use crate::session::{Export, Passage, Session, View};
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
    let (trace, most) = (&*focus.own, arguments.top.unwrap_or(usize::MAX));
    let is_ranked = arguments.top.is_some() || !arguments.baseline.is_empty() || view.group.is_some();
    let format =
        arguments.format.unwrap_or(if trace.legend.has_ids && !is_ranked { Output::Array } else { Output::Table });
    if format == Output::Json {
        let mut report = session.report(view, arguments.options.timeline);
        report.comparison.iter_mut().for_each(|changes| changes.truncate(most));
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
        Output::Csv => csv::functions(&focus.runs.now, &focus.totals(view), &session.ranking(view, most).0, write),
        Output::Markdown => {
            write(&session.markdown(view, most, findings.iter().map(|one| one.sentence.clone()).collect()))
        }
        Output::Table | Output::Json => write(&table(session, view, most)),
        Output::Svg => write(&session.svg(view, &arguments.options.picture())),
        Output::Folded => refusal = session.export(view, Export::Folded, write).err(),
        Output::Chrome => refusal = session.export(view, Export::Chrome, write).err(),
    }
    if arguments.options.timeline && matches!(format, Output::Array | Output::Table) {
        timeline(trace, write);
    }
    result.map(|()| refusal)
}

/// The heaviest functions, or those that have changed most. The cause of slow requests comes before its figures.
fn table(session: &Session, view: &View, most: usize) -> String {
    let plain = |passage: &Passage| match passage {
        Passage::Finding(words) | Passage::Words(words) => format!("{words}\n"),
        Passage::Table(table) => format!("\n{}", table.aligned()),
    };
    let [lead, tables] =
        [session.lead(view), session.tables(view, most)].map(|all| String::from_iter(all.iter().map(plain)));
    let (is_of_requests, summary) = (view.request.is_some() || view.group.is_some(), session.summary());
    let ends =
        session.ends_in_words().filter(|_| !summary.is_comparison).map_or(String::new(), |ends| format!(" {ends}"));
    let mut text =
        if is_of_requests { lead + &tables } else { format!("{}\n{}{ends}\n", &tables[1..], lead.trim_end()) };
    let hint = (summary.is_of_requests && !is_of_requests)
        .then(|| format!("{}. --slow says why some are slow.", summary.size));
    let pattern = summary.pattern.map(|pattern| format!("Read as --pattern '{}'", shorten(&pattern, 500)));
    let remarks =
        String::from_iter(session.caveats(view).into_iter().chain(pattern).chain(hint).map(|line| line + "\n"));
    text += if is_of_requests && !remarks.is_empty() { "\n" } else { "" };
    text + &remarks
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
