//! What can be hidden, and how it is written in a view, an attribute or a flag.

use super::abridge::tail;
use super::package::library;
use crate::model::event::FunctionId;
use crate::model::frame::Frame;
use crate::model::path::{tails, without_home};
use crate::model::quoting;
use crate::model::trace::Legend;
use crate::model::wording::{is_alike, shorten};
use itertools::Itertools;
use serde::Serialize;

#[derive(Clone, Copy)]
pub enum Hidden<'a> {
    /// `io`, or `"(words a, b)"`: whatever has these whole words in its name or its file.
    Words(&'a str),
    /// `"parse"`, `"parse (app.py)"`: a function as the table names it. Or `"(db)"`, a service.
    Named(&'a str),
    /// `"(file app.py)"`, by the tail of its path.
    File(&'a str),
    /// `"(library yaml)"`
    Library(&'a str),
}

/// Something that is hidden, or could be.
#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Hiding {
    pub label: String,
    /// For the view's list.
    pub text: String,
    /// How many functions it stands for.
    pub functions: usize,
}

impl<'a> Hidden<'a> {
    pub fn read(text: &'a str) -> Self {
        let between = |text: &'a str, start, end| text.strip_prefix(start)?.strip_suffix(end);
        let Some(name) = between(text, "\"", '"') else { return Self::Words(text) };
        let [words, file, library] = ["(words ", "(file ", "(library "].map(|kind| between(name, kind, ')'));
        words.map(Self::Words).or(file.map(Self::File)).or(library.map(Self::Library)).unwrap_or(Self::Named(name))
    }

    pub fn text(self) -> String {
        let text = match self {
            Self::Words(words) => words.into(),
            Self::Named(name) => format!("\"{name}\""),
            Self::File(tail) => format!("\"(file {tail})\""),
            Self::Library(name) => format!("\"(library {name})\""),
        };
        shorten(&text, usize::MAX)
    }

    pub fn label(self) -> String {
        match self {
            Self::File(path) => format!("the file {}", tail(&without_home(path), 32)),
            Self::Library(name) => format!("the library {}", tail(name, 32)),
            _ => shorten(&without_home(&self.text()), 100),
        }
    }

    pub fn functions(self, legend: &Legend) -> Vec<FunctionId> {
        let those = |test: &dyn Fn(FunctionId, &Frame) -> bool| -> Vec<FunctionId> {
            (0..).zip(&legend.frames).filter(|&(function, frame)| test(function, frame)).map(|(id, _)| id).collect()
        };
        let or = |found: Vec<_>, others: &dyn Fn() -> Vec<_>| if found.is_empty() { others() } else { found };
        match self {
            Self::Words(words) => those(&|function, frame| {
                let alias = legend.has_ids.then(|| legend.name(function));
                [Some(&frame.name), frame.file.as_ref(), alias.as_ref()].iter().flatten().any(|text| holds(text, words))
            }),
            Self::Named(name) => {
                let service = name.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
                let named = or(legend.named(name), &|| legend.named(&name.replace("\"\"", "\"")));
                // One function's whole name can be a part of another's.
                let whole = named.iter().copied().filter(|&function| legend.full_name(function) == name).collect();
                let named = or(whole, &|| named.clone());
                or(named, &|| those(&|_, frame| service.is_some() && frame.service.as_deref() == service))
            }
            Self::File(wanted) => {
                or(those(&|_, frame| frame.path().is_some_and(|path| is_alike(path, wanted))), &|| {
                    those(&|_, frame| frame.path().is_some_and(|path| tails(path).any(|tail| is_alike(tail, wanted))))
                })
            }
            Self::Library(name) => those(&|_, frame| library(frame) == Some(name)),
        }
    }
}

/// The texts of a view, from the attribute `hide`.
pub fn read_list(list: &str) -> Vec<String> {
    let entries = quoting::entries(list, ',').into_iter().filter(|entry| !entry.text.is_empty());
    entries.map(|entry| if entry.is_quoted { Hidden::Named(&entry.text).text() } else { entry.text }).collect()
}

pub fn write_list(texts: &[String]) -> String {
    let entry = |text: &String| match Hidden::read(text) {
        Hidden::Words(words) if quoting::is_bare(words, ',') => words.into(),
        Hidden::Words(words) => quoting::quoted(&format!("(words {words})")),
        _ => quoting::quoted(&text[1..text.len() - 1]),
    };
    texts.iter().map(entry).join(",")
}

/// The ways to hide a function, the narrowest first. Each says no more than it takes to mean that and nothing else.
pub fn offers(legend: &Legend, function: FunctionId) -> Vec<Hiding> {
    let frame = &legend.frames[function as usize];
    let offer = |label: String, hidden: Hidden| Hiding {
        label,
        text: hidden.text(),
        functions: hidden.functions(legend).len(),
    };
    let (name, source) = frame.name_and_source();
    let mut homes = frame.path().map_or(Vec::new(), |path| tails(path).collect());
    homes.extend(frame.service.as_deref());
    let mut names = vec![name.into()];
    names.extend(homes.iter().map(|home| format!("{name} ({home})")));
    if let Some(line) = source.and_then(|source| source.line) {
        names.extend(homes.iter().map(|home| format!("{name} ({home}:{line})")));
    }
    names.push(legend.label(function));
    let own = names.iter().find(|name| Hidden::Named(name).functions(legend) == [function]).unwrap_or(&names[0]);

    let mut all = vec![offer("This function".into(), Hidden::Named(own))];
    if let Some(service) = &frame.service {
        all.push(offer(format!("The service {}", tail(service, 32)), Hidden::Named(&format!("({service})"))));
    }
    let file = frame.path().and_then(|path| {
        let is_in_it = |other: FunctionId| legend.frames[other as usize].path() == Some(path);
        tails(path).map(Hidden::File).find(|file| file.functions(legend).into_iter().all(is_in_it))
    });
    let wider = file.into_iter().chain(library(frame).map(Hidden::Library));
    all.extend(wider.map(|hidden| offer(hidden.label().replacen('t', "T", 1), hidden)));
    all
}

/// Whether a text has these words, and not as a part of longer ones.
fn holds(text: &str, words: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let parts = |left: &str, right: &str| !(left.ends_with(is_letter) && right.starts_with(is_letter));
    !words.is_empty()
        && text.match_indices(words).any(|(at, _)| parts(&text[..at], words) && parts(words, &text[at + words.len()..]))
}
