//! The command line.

mod budget;
mod excerpt;
mod print;
mod source;

use crate::analyzer::Analyzer;
use crate::model::time::Ends;
use crate::model::wording::shorten;
use crate::present::palette::Theme;
use crate::session::{Session, Settings, Shaped, Shaping, View};
use budget::Budget;
use clap::{Parser, ValueEnum};
use source::Source;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;
const OVER_BUDGET: u8 = 3;

/// In a log of nested calls, which function was really running, when, and for how long?
///
/// Reads id:start:t events, CSV, JSON Lines, app logs, folded stacks, spans, Chrome traces, and V8 and speedscope
/// profiles, gzipped or not.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 with a result, 1 for bad input, 2 for wrong usage or an unreadable file, \
                  3 for more growth than --fail-over allows."
)]
struct Arguments {
    /// The log, or - for standard input [default: standard input]
    file: Option<PathBuf>,
    /// What to print [default: array, or table where functions are names]
    #[arg(long)]
    format: Option<Output>,
    /// Give the attribution timeline too; in CSV, in place of the functions
    #[arg(long)]
    timeline: bool,
    /// The number of functions [default: what the text says, else the largest id + 1]
    #[arg(short)]
    n: Option<u64>,
    /// What an end's timestamp means [default: inclusive for whole numbers with no unit, else instant]
    #[arg(long)]
    ends: Option<Ends>,
    /// Repair faults, with a warning for each [default for trace files]
    #[arg(long, conflicts_with = "strict")]
    repair: bool,
    /// Refuse any fault [default for everything else], and a log that begins or ends inside a call
    #[arg(long)]
    strict: bool,
    /// An app log's layout, "{time} {_} {event} {name}", or a table's columns, "{name},{start:ms},{end:ms}"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pattern: Option<String>,
    /// Which of several `logs = […]` lists to read
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    list: u32,
    /// Leave out the functions whose name or file contains this, and give their time to their callers
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    hide: Vec<String>,
    /// List only the N heaviest functions, or the N largest changes
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// An earlier run to compare with, read with the same options
    #[arg(long, value_name = "FILE", help_heading = "Comparing")]
    baseline: Option<PathBuf>,
    /// Exit with 3 if all running time (10%), or a function's total (parse=10%), grew by more than this
    #[arg(long, value_name = "[NAME=]PERCENT", requires = "baseline", help_heading = "Comparing")]
    fail_over: Vec<Budget>,
    /// The picture's width in pixels
    #[arg(long, default_value_t = 800, value_parser = clap::value_parser!(u32).range(320..=4000), help_heading = "SVG")]
    width: u32,
    /// The picture's colours
    #[arg(long, default_value = "auto", help_heading = "SVG")]
    theme: Theme,
    /// Draw the state after this many events
    #[arg(long, help_heading = "SVG")]
    step: Option<u32>,
    #[command(flatten)]
    shaping: Shaping,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Output {
    Array,
    Table,
    Json,
    Csv,
    Markdown,
    Svg,
    Folded,
    Chrome,
}

/// Runs the command.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.file.is_none() && io::stdin().is_terminal() {
        eprintln!("Reading the log from the terminal. End it with Ctrl+D, or see --help.");
    }
    match run(&arguments) {
        Ok(status) => status.into(),
        Err(error) => {
            eprintln!("error: {error}");
            BAD_USAGE.into()
        }
    }
}

fn run(arguments: &Arguments) -> io::Result<u8> {
    let (mut source, mut earlier) =
        (Source::new(arguments.file.clone()), arguments.baseline.clone().map(Some).map(Source::new));
    if source.is_stdin() && earlier.as_ref().is_some_and(Source::is_stdin) {
        return Err(io::Error::other("only one of the two runs can come from standard input"));
    }
    if arguments.shaping != Shaping::default() && arguments.format != Some(Output::Svg) {
        return Err(io::Error::other("the options that shape a picture need --format svg"));
    }
    let baseline = earlier.as_mut().map(|earlier| read(earlier, arguments)).transpose()?;
    let session = baseline.into_iter().fold(read(&mut source, arguments)?, Session::compared_with);
    excerpt::tell(&session.analysis, false, &source);
    earlier.inspect(|earlier| excerpt::tell(&session.analysis, true, earlier));
    for text in arguments.hide.iter().filter(|text| session.analysis.is_ok() && session.hidden_by(text) == 0) {
        eprintln!("note: no function's name or file contains {}, so that hides nothing", shorten(text, 200));
    }

    let Shaped { view, mistakes } =
        session.shape(View { hidden: arguments.hide.clone(), ..View::default() }, &arguments.shaping);
    if !mistakes.is_empty() {
        mistakes.iter().for_each(|mistake| eprintln!("error: --{mistake}"));
        return Ok(BAD_USAGE);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let printed = print::print(&session, &view, arguments, &mut out).and_then(|refusal| out.flush().map(|()| refusal));
    match printed {
        // The reader of the output has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(error) => return Err(error),
        Ok(None) => {}
        Ok(Some(refusal)) => {
            eprintln!("error: {refusal}");
            return Ok(BAD_INPUT);
        }
    }
    if !session.analysis.is_ok() {
        return Ok(BAD_INPUT);
    }
    let excesses = budget::excesses(&arguments.fail_over, &session, &view).map_err(io::Error::other)?;
    excesses.iter().for_each(|excess| eprintln!("error: {excess}"));
    Ok(if excesses.is_empty() { 0 } else { OVER_BUDGET })
}

fn read(source: &mut Source, arguments: &Arguments) -> io::Result<Session> {
    let is_drawn = matches!(arguments.format, Some(Output::Svg | Output::Folded | Output::Chrome));
    let settings = Settings {
        n: arguments.n.map(|n| n as f64),
        ends: arguments.ends,
        repair: (arguments.repair || arguments.strict).then_some(arguments.repair),
        pattern: arguments.pattern.clone(),
        timeline: Some(arguments.timeline || is_drawn || !arguments.hide.is_empty() || arguments.baseline.is_some()),
        list: Some(arguments.list - 1),
        ..Settings::default()
    };
    Ok(Session::new(source.analyze(Analyzer::new(settings.options()))?, settings))
}
