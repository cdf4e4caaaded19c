//! The code that the page shows. The files in `code/` run as they are; a comment such as `# @start` says at which
//! steps its line is marked.

use super::step::{Formulation, Move};
use crate::model::time::Ends;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum Language {
    Python,
    Rust,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct CodeLine {
    pub text: String,
    pub runs: bool,
}

/// The code for this kind of ends, with the lines marked that run at a step.
pub fn listing(formulation: Formulation, language: Language, ends: Ends, step: Option<&Move>) -> Vec<CodeLine> {
    let source = match (formulation, language) {
        (Formulation::A, Language::Python) => include_str!("code/a.py"),
        (Formulation::B, Language::Python) => include_str!("code/b.py"),
        (Formulation::C, Language::Python) => include_str!("code/c.py"),
        (Formulation::A, Language::Rust) => include_str!("code/a.rs"),
        (Formulation::B, Language::Rust) => include_str!("code/b.rs"),
        (Formulation::C, Language::Rust) => include_str!("code/c.rs"),
    };
    let line = |line: &str| {
        let (code, tag) = line.split_once(" @").unwrap_or((line, ""));
        let code = if tag.is_empty() { code } else { code.trim_end_matches([' ', '#', '/']) };
        let text = if ends == Ends::Instant { code.replacen(" + 1", "", 1) } else { code.into() };
        let runs = step.is_some_and(|step| match tag {
            "event" => true,
            "credit" => step.earner.is_some(),
            "pause" => step.earner.is_some() && !step.event.is_end(),
            "start" => !step.event.is_end(),
            "end" | "tick" => step.event.is_end(),
            "subtract" => step.event.is_end() && step.has_caller,
            _ => false,
        });
        (tag != "tick" || ends == Ends::Inclusive).then_some(CodeLine { text, runs })
    };
    source.lines().filter_map(line).collect()
}
