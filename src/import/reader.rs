//! What a format has to provide: a `detect` function, and a reader.

use super::builder::Builder;
use super::text::cursor::Cursor;
use crate::model::bytes::find;
use crate::model::event::Place;
use crate::model::fault::Fault;
use crate::model::format::Format;
use crate::model::options::Options;

pub trait Reader: Send {
    /// Reads as far as it can. What it leaves comes again with more behind it, unless the text is the last.
    fn read(&mut self, text: &mut Cursor, builder: &mut Builder);
}

/// A reader that takes a line at a time. The builder is at that line already.
pub trait LineReader: Send {
    fn line(&mut self, line: &[u8], builder: &mut Builder) -> Option<()>;

    /// After each line, a fast path may take some more. It must make of them what [`Self::line`] would.
    fn usual_lines(&mut self, _text: &mut Cursor) {}

    fn finish(&mut self, _builder: &mut Builder) -> Option<()> {
        None
    }
}

impl<R: LineReader> Reader for R {
    fn read(&mut self, text: &mut Cursor, builder: &mut Builder) {
        read_lines(self, text, builder);
    }
}

fn read_lines(reader: &mut dyn LineReader, text: &mut Cursor, builder: &mut Builder) {
    while !builder.has_stopped()
        && let Some((place, line)) = text.line()
    {
        builder.move_to_event(place, place.line - 1);
        reader.line(line, builder);
        reader.usual_lines(text);
    }
    if text.is_last && !builder.has_stopped() {
        reader.finish(builder);
    }
}

/// Looks at the start of an input, and offers a reader if the format is its own.
pub type Detect = fn(&Head) -> Option<Claim>;

/// The start of an input.
pub struct Head<'a> {
    /// The first few, before they became text.
    pub bytes: &'a [u8],
    pub text: &'a [u8],
    /// Whether that is all of it.
    pub is_whole: bool,
    pub options: &'a Options,
}

impl<'a> Head<'a> {
    pub fn cursor(&self) -> Cursor<'a> {
        Cursor::new(self.text, Place::START, self.is_whole)
    }

    /// The lines that it has whole.
    pub fn lines(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let mut cursor = self.cursor();
        std::iter::from_fn(move || Some(cursor.line()?.1))
    }

    pub fn has(&self, text: &str) -> bool {
        find(self.text, text.as_bytes()).is_some()
    }

    /// Whether some JSON object in it has this key, at any depth.
    pub fn has_key(&self, key: &str) -> bool {
        let quoted = format!("\"{key}\"");
        let mut finds = memchr::memmem::find_iter(self.text, &quoted);
        finds.any(|at| self.text[at + quoted.len()..].trim_ascii_start().starts_with(b":"))
    }

    pub fn metric(&self) -> Option<String> {
        self.options.metric.clone().filter(|metric| !metric.is_empty())
    }

    pub fn pattern(&self) -> Option<&'a str> {
        self.options.pattern.as_deref().map(str::trim).filter(|pattern| !pattern.is_empty())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Nothing speaks for it but that no other format will have it.
    Unlikely,
    /// It counts only when looking further has not helped.
    Guess,
    Possible,
    Likely,
    /// The text has marks that only this format has.
    Certain,
}

pub struct Claim {
    pub certainty: Certainty,
    pub format: Format,
    pub reader: Box<dyn Reader>,
}

impl Certainty {
    pub fn claim(self, format: Format, reader: impl Reader + 'static) -> Claim {
        Claim { certainty: self, format, reader: Box::new(reader) }
    }
}

/// The reader of an input that cannot be read.
pub struct Refusal(pub Fault);

impl Reader for Refusal {
    fn read(&mut self, _: &mut Cursor, builder: &mut Builder) {
        builder.fault(self.0.clone());
    }
}
