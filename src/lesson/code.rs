//! The code that the page shows. The files in `code/` run as they are; a comment such as `# @start` says at which
//! steps its line is marked.

use super::step::{Formulation, Move};
use crate::text::find;
use crate::time::Ends;
use serde::Serialize;

#[derive(Clone, Copy)]
pub enum Language {
    Python,
    Rust,
}

#[derive(Serialize)]
pub struct Line {
    pub text: String,
    pub runs: bool,
}

/// The code for this kind of ends, with the lines marked that run at a step.
pub fn listing(formulation: Formulation, language: Language, ends: Ends, step: Option<&Move>) -> Vec<Line> {
    let source: &[u8] = match (formulation, language) {
        (Formulation::A, Language::Python) => include_bytes!("code/a.py"),
        (Formulation::B, Language::Python) => include_bytes!("code/b.py"),
        (Formulation::A, Language::Rust) => include_bytes!("code/a.rs"),
        (Formulation::B, Language::Rust) => include_bytes!("code/b.rs"),
    };
    let line = |line: &[u8]| {
        let (code, tag) = match find(line, b" @") {
            Some(at) => (line[..at - 2].trim_ascii_end(), &line[at + 2..]),
            None => (line, &[][..]),
        };
        let mut code = code.to_vec();
        if let Some(at) = find(&code, b" + 1").filter(|_| ends == Ends::Instant) {
            code.drain(at..at + 4);
        }
        let runs = step.is_some_and(|step| match tag {
            b"event" => true,
            b"credit" => step.earner.is_some(),
            b"pause" => step.earner.is_some() && !step.event.is_end(),
            b"start" => !step.event.is_end(),
            b"end" | b"tick" => step.event.is_end(),
            _ => false,
        });
        (tag != b"tick" || ends == Ends::Inclusive).then(|| Line { text: crate::text::decode(&code).into(), runs })
    };
    crate::input::lines::lines(source).filter_map(line).collect()
}
