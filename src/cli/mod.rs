//! The command line.

mod excerpt;
mod gate;
mod print;
mod site;
mod source;

use crate::analyzer::Analyzer;
use crate::session::options::{FigureOptions, UserOptions};
use crate::session::{FigureView, Loading, Session};
use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, ValueEnum};
use gate::{Budget, Outcome};
use source::Source;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;
const OVER_BUDGET: u8 = 3;

/// In a log of nested calls, which function was really running, when, and for how long?
///
/// Reads id:start:t events, CSV, JSON Lines, app logs, folded stacks, spans, Chrome traces, and the profiles of
/// DevTools, V8, perf, pprof, cProfile, pyinstrument, Austin and speedscope, gzipped or not.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 with a result, 1 for bad input or runs that --fail-over cannot judge, 2 for wrong usage or an unreadable file, \
                  3 for more growth than --fail-over allows."
)]
struct Arguments {
    /// The log, or - for standard input; with --baseline, one for each run [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to print [default: array, or table where functions are names]
    #[arg(long)]
    format: Option<Output>,
    /// List only the N heaviest functions, or the N largest changes
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Earlier runs to compare with, read in the same way; several a side measure the noise
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Comparing")]
    baseline: Vec<PathBuf>,
    /// Exit with 3 if the whole (10%), or a function's total (parse=10%), grew by more than this and the noise
    #[arg(long, value_name = "[NAME=]PERCENT", requires = "baseline", help_heading = "Comparing")]
    fail_over: Vec<Budget>,
    /// Print as HTML, with its picture, the fenced block of this page whose text is on standard input
    #[arg(long, value_name = "PAGE", help_heading = "Sites")]
    fence: Option<PathBuf>,
    /// Be an mdBook preprocessor that does so for every block
    #[arg(long, conflicts_with = "fence", help_heading = "Sites")]
    mdbook: bool,
    #[command(flatten)]
    options: UserOptions,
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
    let arguments = arguments(&Arguments::command().get_matches());
    if arguments.files.is_empty() && io::stdin().is_terminal() {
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

/// `--baseline` takes all that a shell makes of `before-*.json`. Where that leaves no FILE, it takes one, unless a
/// pattern may have been meant: a run on the wrong side would make a check pass.
fn arguments(matches: &ArgMatches) -> Arguments {
    let mut arguments = Arguments::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    let refuse = |why: &str| Arguments::command().error(ErrorKind::ArgumentConflict, why).exit();
    if let Some(flags) = matches.get_occurrences::<PathBuf>("baseline").filter(|_| arguments.files.is_empty()) {
        let sizes = Vec::from_iter(flags.map(Iterator::count));
        match sizes[..] {
            [1 | 2] => {}
            [ref others @ .., _] if !others.is_empty() && others.iter().all(|&size| size == 1) => {}
            _ => refuse(
                "it is not clear which runs are the earlier ones. Name the later ones first, or - for standard input",
            ),
        }
        arguments.files = arguments.baseline.split_off(sizes.len());
    }
    // In `--slow spans.json`, the word after the flag is no root.
    if let Some(root) = &mut arguments.options.slow
        && arguments.files.is_empty()
        && (root == "-" || Path::new(root).is_file())
    {
        arguments.files.push(std::mem::take(root).into());
    }
    let Arguments { files, baseline, .. } = &arguments;
    if files != baseline && files.len() + baseline.len() > 2 && files.iter().any(|file| baseline.contains(file)) {
        refuse("a file is on both sides of the comparison");
    }
    arguments
}

fn run(arguments: &Arguments) -> io::Result<u8> {
    if let Some(page) = &arguments.fence {
        let text = io::read_to_string(io::stdin())?;
        let html = site::draw(&text, page);
        return html.map_or(Ok(BAD_INPUT), |html| writeln!(io::stdout(), "{html}").map(|()| 0));
    }
    if arguments.mdbook {
        // mdBook first asks `supports RENDERER`. Any other renderer keeps the blocks as they are.
        let is_well = match arguments.files.last() {
            Some(renderer) => renderer.as_os_str() == "html",
            None => site::preprocess_book()?,
        };
        return Ok(if is_well { 0 } else { BAD_INPUT });
    }
    let (later, is_comparison) = (arguments.files.len().max(1), !arguments.baseline.is_empty());
    let paths = (0..later).map(|at| arguments.files.get(at)).chain(arguments.baseline.iter().map(Some));
    let mut sources = Vec::from_iter(paths.map(|path| Source::new(path.cloned(), is_comparison)));
    if later > 1 && !is_comparison {
        return Err(io::Error::other("several files are the runs of a comparison, which needs --baseline"));
    }
    if sources.iter().filter(|source| source.is_stdin()).count() > 1 {
        return Err(io::Error::other("only one of the runs can come from standard input"));
    }
    if arguments.options.figure != FigureOptions::default() && arguments.format != Some(Output::Svg) {
        return Err(io::Error::other("the options that shape a picture need --format svg"));
    }
    let session = read(&mut sources, later, arguments)?;
    for (at, source) in sources.iter().enumerate() {
        let (baseline, run) = (at >= later, at.checked_sub(later).unwrap_or(at));
        excerpt::tell(
            &session.analysis,
            |one| one.baseline == baseline && one.run.unwrap_or(0) as usize == run,
            source,
        );
    }
    let FigureView { view, mistakes } = session.figure_view(&arguments.options);
    for hiding in session.hidden(&view).iter().filter(|hiding| session.analysis.is_ok() && hiding.functions == 0) {
        eprintln!("note: {} hides nothing: it has to match whole words of a function's name or file", hiding.label);
    }
    if !mistakes.is_empty() {
        mistakes.iter().for_each(|mistake| eprintln!("error: --{mistake}"));
        return Ok(BAD_USAGE);
    }
    let findings = gate::check(&arguments.fail_over, &session, &view.hidden, arguments.options.repair);
    let mut out = BufWriter::new(io::stdout().lock());
    let printed =
        print::print(&session, &view, arguments, &findings, &mut out).and_then(|refusal| out.flush().map(|()| refusal));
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
    for finding in &findings {
        eprintln!("{}: {}", if finding.outcome == Outcome::WithinNoise { "note" } else { "error" }, finding.sentence);
    }
    Ok(match findings.iter().map(|finding| finding.outcome).max() {
        None | Some(Outcome::WithinNoise) => 0,
        Some(Outcome::Over) => OVER_BUDGET,
        Some(Outcome::Undecided) => BAD_INPUT,
        Some(Outcome::Misspelt) => BAD_USAGE,
    })
}

/// The first `later` sources are the later runs.
fn read(sources: &mut [Source], later: usize, arguments: &Arguments) -> io::Result<Session> {
    let is_drawn = matches!(arguments.format, Some(Output::Svg | Output::Folded | Output::Chrome));
    let mut loading = Loading::new(arguments.options.settings(is_drawn), later, sources.len() - later);
    while let Some((source, options)) = loading.wanted() {
        loading.add(sources[source].analyze(Analyzer::new(options))?);
    }
    Ok(loading.finish())
}
