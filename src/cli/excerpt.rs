//! Shows diagnostics on standard error, each with its line and a caret.

use super::source::Source;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::event::Place;
use crate::input::encoding::Decoder;
use crate::simulate::Analysis;
use crate::text::{count, decode, printable};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::io::{self, IsTerminal, Read, Write};

/// How many diagnostics of one kind are shown.
const SHOWN: usize = 5;
/// How many columns are shown on either side of the caret.
const CONTEXT: u32 = 50;

/// The text of a line before a place, and from it on.
#[derive(Clone, Default)]
struct Excerpt([Vec<u8>; 2]);

pub fn tell(analysis: &Analysis, source: &Source) {
    let all = analysis.diagnostics();
    let is_early =
        |&(at, one): &(usize, &Diagnostic)| all[..at].iter().filter(|other| other.code == one.code).count() < SHOWN;
    let shown: Vec<&Diagnostic> = all.iter().enumerate().filter(is_early).map(|(_, one)| one).collect();
    let places: Vec<Place> = shown.iter().map(|one| Place { line: one.line, column: one.column }).collect();
    let excerpts = source.again().map(|text| excerpts(text, &places)).unwrap_or_default();
    let is_styled = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if is_styled { Renderer::styled() } else { Renderer::plain() };
    let mut stderr = io::stderr().lock();
    for (at, diagnostic) in shown.iter().enumerate() {
        let text = render(diagnostic, excerpts.get(at).cloned().unwrap_or_default(), &source.name(), &renderer);
        // Nowhere is left to report a failure to write here.
        let _ = writeln!(stderr, "{text}");
    }
    let cases = |diagnostic: &Diagnostic| u64::from(diagnostic.count.unwrap_or(1));
    if let more @ 1.. = all.iter().map(cases).sum::<u64>() - shown.iter().map(|one| cases(one)).sum::<u64>() {
        let _ = writeln!(stderr, "note: {} of these kinds not shown", count(more, "more fault"));
    }
    let is_repairable = |first: &Diagnostic| {
        ![Code::Limit, Code::UnknownFormat, Code::EmptyInput].iter().any(|code| code.name() == first.code)
    };
    if let Some(first) = all.first().filter(|first| first.severity == Severity::Error && is_repairable(first)) {
        let instant = if first.code == Code::TickClaimedTwice.name() {
            "--ends instant reads the ends as instants; "
        } else {
            ""
        };
        let _ = writeln!(stderr, "help: {instant}--repair goes on, and says what it changed");
    }
}

fn render(diagnostic: &Diagnostic, excerpt: Excerpt, name: &str, renderer: &Renderer) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let [before, after] = excerpt
        .0
        .map(|bytes| decode(&bytes).chars().map(|c| if c == '\t' { ' ' } else { printable(c) }).collect::<String>());
    let line = format!("{before}{after}");
    let event = diagnostic.event.map_or(String::new(), |index| format!(", event {index}"));
    let message: String = diagnostic.message.chars().map(printable).collect();
    let title = format!("{message} ({name}:{}:{}{event})", diagnostic.line, diagnostic.column);
    let caret =
        AnnotationKind::Primary.span(before.len()..before.len() + after.chars().next().map_or(0, char::len_utf8));
    let snippet = Snippet::source(&line).line_start(diagnostic.line as usize).annotation(caret);
    renderer.render(&[level.primary_title(title).id(diagnostic.code).elements((!line.is_empty()).then_some(snippet))])
}

fn excerpts(mut source: impl Read, places: &[Place]) -> Vec<Excerpt> {
    let mut excerpts = vec![Excerpt::default(); places.len()];
    let Some(last) = places.iter().max().map(|last| last.right(CONTEXT)) else { return excerpts };
    let (mut decoder, mut chunk, mut text) = (Decoder::default(), vec![0; 1 << 16], Vec::new());
    // The place of the last byte read.
    let (mut here, mut previous) = (Place { line: 1, column: 0 }, 0);
    let mut is_wanted = places.iter().any(|place| place.line == 1);
    while here <= last {
        let length = source.read(&mut chunk).unwrap_or(0);
        decoder.decode(&chunk[..length], length == 0, &mut text);
        for byte in text.drain(..) {
            match (std::mem::replace(&mut previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\n' | b'\r') => {
                    here = Place { column: 0, ..here.next_line() };
                    is_wanted = places.iter().any(|place| place.line == here.line);
                }
                _ if is_wanted => {
                    here = here.right(u32::from(byte & 0xC0 != 0x80));
                    for (place, excerpt) in places.iter().zip(&mut excerpts) {
                        let side = &mut excerpt.0[usize::from(here >= *place)];
                        if place.line == here.line && place.column.abs_diff(here.column) <= CONTEXT && side.len() < 1000
                        {
                            side.push(byte);
                        }
                    }
                }
                _ => {}
            }
        }
        if length == 0 {
            break;
        }
    }
    excerpts
}
