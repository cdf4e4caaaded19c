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

impl Excerpt {
    /// Takes a byte of the character at `here`, if that is near the place.
    fn offer(&mut self, byte: u8, here: Place, place: Place) {
        let side = &mut self.0[usize::from(here >= place)];
        // Bytes that continue no character take no column, so there can be any number of them.
        if place.line == here.line && place.column.abs_diff(here.column) <= CONTEXT && side.len() < 1000 {
            side.push(byte);
        }
    }
}

pub fn tell(analysis: &Analysis, source: &Source) {
    let (mut shown, mut hidden) = (Vec::<&Diagnostic>::new(), 0);
    for diagnostic in analysis.diagnostics() {
        if shown.iter().filter(|earlier| earlier.code == diagnostic.code).count() < SHOWN {
            shown.push(diagnostic);
        } else {
            hidden += u64::from(diagnostic.count.unwrap_or(1));
        }
    }
    let places: Vec<Place> = shown.iter().map(|one| Place { line: one.line, column: one.column }).collect();
    let mut excerpts = source.again().map(|text| excerpts(text, &places)).unwrap_or_default().into_iter();
    let is_styled = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if is_styled { Renderer::styled() } else { Renderer::plain() };

    let mut text = String::new();
    for diagnostic in &shown {
        text += &(render(diagnostic, excerpts.next().unwrap_or_default(), &source.name(), &renderer) + "\n");
    }
    if hidden > 0 {
        text += &format!("note: {} of these kinds not shown\n", count(hidden, "more fault"));
    }
    text += shown.first().map_or("", |first| help(first));
    // Nowhere is left to report a failure to write here.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// The options that get past an error.
fn help(first: &Diagnostic) -> &'static str {
    let is = |code: Code| first.code == code.name();
    if first.severity != Severity::Error || is(Code::Limit) {
        ""
    } else if is(Code::UnknownFormat) || is(Code::EmptyInput) {
        if first.message.contains("{name}") { "help: a pattern is given as --pattern 'TEXT'\n" } else { "" }
    } else if is(Code::TickClaimedTwice) {
        "help: --ends instant reads the ends as instants; --repair goes on, and says what it changed\n"
    } else {
        "help: --repair goes on, and says what it changed\n"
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
                        excerpt.offer(byte, here, *place);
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
