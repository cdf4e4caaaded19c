//! Shows diagnostics on standard error, each with its line and a caret.

use super::source::Source;
use crate::Analysis;
use crate::import::text::cursor::Cursor;
use crate::import::text::decode::Decoder;
use crate::model::diagnostic::{Code, Diagnostic, Remedy, Severity};
use crate::model::event::Place;
use crate::model::wording::{count, printable, shorten};
use crate::{Choice, Ends};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use itertools::Itertools;
use std::io::{self, IsTerminal, Read, Write};

/// How many diagnostics of one kind are shown.
const SHOWN: usize = 5;
/// How many columns are shown on either side of the caret.
const CONTEXT: u32 = 50;

/// The text of a line before a place, and from it on.
#[derive(Clone, Default)]
struct Excerpt([String; 2]);

impl Excerpt {
    /// Takes what is near `place` of a line, or of a part of one, that begins at `start`.
    fn offer(&mut self, start: Place, text: &[u8], place: Place) {
        if start.line != place.line || start.column > place.column.saturating_add(CONTEXT) {
            return;
        }
        let text = String::from_utf8_lossy(text);
        for (column, c) in (start.column..=u32::MAX).zip(text.chars()) {
            if column.abs_diff(place.column) <= CONTEXT {
                self.0[usize::from(column >= place.column)].push(if c == '\t' { ' ' } else { printable(c) });
            }
        }
    }
}

/// Tells those that are about one source.
pub fn tell(analysis: &Analysis, is_about_it: impl Fn(&Diagnostic) -> bool, source: &Source) {
    let (mut shown, mut hidden) = (Vec::<&Diagnostic>::new(), 0);
    for diagnostic in analysis.diagnostics().iter().filter(|one| is_about_it(one)) {
        if shown.iter().filter(|earlier| earlier.code == diagnostic.code).count() < SHOWN {
            shown.push(diagnostic);
        } else {
            hidden += u64::from(diagnostic.count.unwrap_or(1));
        }
    }
    let places: Vec<Place> = shown.iter().map(|one| one.place()).collect();
    let mut excerpts = source.again().map(|text| excerpts(text, &places)).unwrap_or_default().into_iter();
    let is_styled = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if is_styled { Renderer::styled() } else { Renderer::plain() };

    let mut text = String::new();
    for diagnostic in &shown {
        text += &(render(diagnostic, excerpts.next().unwrap_or_default(), &source.name(), &renderer) + "\n");
        if shown
            .iter()
            .find(|first| first.choices == diagnostic.choices)
            .is_some_and(|first| std::ptr::eq(*first, *diagnostic))
        {
            text.extend(diagnostic.choices.iter().enumerate().map(|(at, choice)| {
                let is_in_use = at == 0 && diagnostic.code == Code::Ambiguous.name() && analysis.is_ok();
                format!(
                    "help: {}{}: {}\n",
                    shorten(&choice.label, 200),
                    if is_in_use { " (in use)" } else { "" },
                    flags(choice)
                )
            }));
        }
    }
    if hidden > 0 {
        text += &format!("note: {} of these kinds not shown\n", count(hidden, "more fault"));
    }
    if let Some(first) = shown.first().filter(|first| !first.remedies.is_empty()) {
        text += &format!("help: {}\n", first.remedies.iter().copied().map(help).join("; "));
    }
    // Nowhere is left to report a failure to write here.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// As a shell takes them.
fn flags(choice: &Choice) -> String {
    let pattern =
        choice.pattern.iter().map(|pattern| format!("--pattern '{}'", shorten(pattern, 2000).replace('\'', r"'\''")));
    let ends =
        choice.ends.map(|ends| format!("--ends {}", if ends == Ends::Inclusive { "inclusive" } else { "instant" }));
    pattern.chain(ends).join(" ")
}

fn help(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::InstantEnds => "--ends instant reads the ends as instants",
        Remedy::Repair => "--repair goes on, and says what it changed",
        Remedy::Pattern => "a pattern is given as --pattern 'TEXT'",
    }
}

fn render(diagnostic: &Diagnostic, excerpt: Excerpt, name: &str, renderer: &Renderer) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let [before, after] = excerpt.0;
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
    let Some(&last) = places.iter().max() else { return excerpts };
    let (mut decoder, mut chunk, mut text, mut here) = (Decoder::default(), vec![0; 1 << 16], Vec::new(), Place::START);
    let (mut bytes, mut is_last) = (&chunk[..0], false);
    while !is_last && here <= (Place { column: last.column.saturating_add(CONTEXT), ..last }) {
        if bytes.is_empty() {
            let length = source.read(&mut chunk).unwrap_or(0);
            (bytes, is_last) = (&chunk[..length], length == 0);
        }
        text.clear();
        decoder.decode(&mut bytes, &mut text);
        if is_last {
            _ = decoder.finish(&mut text);
        }
        // As the last text, it gives up a line that has only begun too.
        let mut cursor = Cursor::new(&text, here, true);
        while let Some((start, line)) = cursor.line() {
            excerpts.iter_mut().zip(places).for_each(|(excerpt, &place)| excerpt.offer(start, line, place));
        }
        here = cursor.place();
    }
    excerpts
}
