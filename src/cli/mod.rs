//! The command line.

mod excerpt;
mod print;
mod source;

use crate::analyzer::Analyzer;
use crate::options::Options;
use crate::output::Theme;
use crate::time::Ends;
use clap::{Parser, ValueEnum};
use source::Source;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;

/// In a log of nested calls, which function was really running, when, and for how long?
///
/// Reads id:start:t events, CSV, JSON Lines, app logs, Chrome traces and speedscope profiles, gzipped or not.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 with a result, 1 for bad input, 2 for wrong usage or an unreadable file."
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
    /// Refuse any fault [default for everything else]
    #[arg(long)]
    strict: bool,
    /// An app log's layout, "{time} {_} {event} {name}", or a table's columns, "{name},{start:ms},{end:ms}"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pattern: Option<String>,
    /// The picture's width in pixels
    #[arg(long, default_value_t = 800, value_parser = clap::value_parser!(u32).range(320..=4000), help_heading = "SVG")]
    width: u32,
    /// The picture's colours
    #[arg(long, default_value = "auto", help_heading = "SVG")]
    theme: Theme,
    /// Draw the state after this many events
    #[arg(long, help_heading = "SVG")]
    step: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Output {
    Array,
    Table,
    Json,
    Csv,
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
        // The reader of the output has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            BAD_USAGE.into()
        }
    }
}

fn run(arguments: &Arguments) -> io::Result<u8> {
    let needs_events = matches!(arguments.format, Some(Output::Svg | Output::Folded | Output::Chrome));
    let analyzer = Analyzer::new(Options {
        n: arguments.n,
        ends: arguments.ends,
        repair: (arguments.repair || arguments.strict).then_some(arguments.repair),
        pattern: arguments.pattern.clone(),
        timeline: arguments.timeline || needs_events,
        ..Options::default()
    });
    let mut source = Source::new(arguments.file.clone());
    let analysis = source.analyze(analyzer)?;
    excerpt::tell(&analysis, &source);
    let mut out = BufWriter::new(io::stdout().lock());
    let refusal = print::print(&analysis, arguments, &mut out)?;
    out.flush()?;
    if let Some(message) = refusal {
        eprintln!("error: {message}");
    }
    Ok(if analysis.is_ok() && refusal.is_none() { 0 } else { BAD_INPUT })
}
