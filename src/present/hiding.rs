//! Which functions a text hides, and the texts that hide a function, its file or its library.

use super::abridge::tail;
use crate::model::event::FunctionId;
use crate::model::frame::{Frame, Identity};
use crate::model::trace::Legend;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Hiding {
    pub label: String,
    /// For the view's list.
    pub text: String,
}

/// For each function, whether its name or its file holds one of the texts. A text in double quotes also stands for
/// exactly what it names: `"parse"`, `"parse (app.py)"`, `"parse (/srv/app.py:7)"`, or the service `"(db)"`.
pub fn hidden(legend: &Legend, texts: &[String]) -> Vec<bool> {
    let is_hidden = |(function, frame): (FunctionId, &Frame)| {
        let alias = legend.has_ids.then(|| legend.name(function));
        let names = [Some(&frame.name), frame.file.as_ref(), alias.as_ref().filter(|_| !legend.aliases.is_empty())];
        let is_named = |text: &str| text.starts_with('"') && exact_texts(legend, function).contains(&text.into());
        let holds = |text: &str| names.iter().flatten().any(|name| name.contains(text));
        texts.iter().any(|text| !text.is_empty() && (holds(text) || is_named(text)))
    };
    (0..).zip(&legend.frames).map(is_hidden).collect()
}

/// By name, by its home too, by all that is known, and by service.
fn exact_texts(legend: &Legend, function: FunctionId) -> [String; 4] {
    let frame = &legend.frames[function as usize];
    let Identity { name, home } = frame.identity();
    let service = frame.service.as_ref().map(|service| format!("({service})"));
    [Some(name.into()), home.map(|home| format!("{name} ({home})")), Some(legend.full_name(function)), service]
        .map(|text| text.map_or(String::new(), |text| format!("\"{text}\"")))
}

/// The narrowest first. Two runs may have a file in different folders, so a comparison goes by its last component.
pub fn hidings(legend: &Legend, function: FunctionId, is_comparison: bool) -> Vec<Hiding> {
    let frame = &legend.frames[function as usize];
    let (name, source) = frame.name_and_source();
    let namesakes = Vec::from_iter(legend.frames.iter().map(Frame::identity).filter(|other| other.name == name));
    let [by_name, by_home, by_all, by_service] = exact_texts(legend, function);
    let text = match namesakes.iter().filter(|&other| *other == frame.identity()).count() {
        _ if namesakes.len() == 1 => by_name,
        1 if !by_home.is_empty() => by_home,
        _ => by_all,
    };
    let mut all = vec![Hiding { label: "This function".into(), text }];
    let mut offer = |what: &str, shown: &str, text: &str| {
        all.push(Hiding { label: format!("The {what} {}", tail(shown, 32)), text: text.into() })
    };
    if let Some(service) = &frame.service {
        offer("service", service, &by_service);
    }
    if let Some((source, file)) = source.as_ref().zip(frame.identity().home) {
        offer("file", file, if is_comparison { file } else { source.path });
    }
    if let Some((shown, text)) = source.map_or_else(|| qualifier(name), |source| library(source.path)) {
        offer("library", shown, text);
    }
    all
}

/// The package that a file belongs to, and the part of the path that all its files share.
fn library(path: &str) -> Option<(&str, &str)> {
    let folders = ["node_modules", "site-packages", "dist-packages", "vendor"];
    let package = folders.into_iter().find_map(|folder| {
        let (start, name) = path.rfind(folder).map(|start| (start, start + folder.len() + 1))?;
        let slashes = path.get(name..)?.match_indices(['/', '\\']);
        let end = name + { slashes }.nth(path[name..].starts_with('@').into())?.0;
        Some((&path[name..end], &path[start..=end]))
    });
    let python = || {
        let start = path.find("lib/python3")?;
        Some(("of Python, with its packages", &path[start..=start + 4 + path[start + 4..].find('/')?]))
    };
    let built_in = [("of Node", "node:"), ("of Python's import system", "<frozen ")];
    package.or_else(python).or_else(|| built_in.into_iter().find(|(_, start)| path.starts_with(start)))
}

/// `std::` of `std::sort`, and `json.` of `json.loads`.
fn qualifier(name: &str) -> Option<(&str, &str)> {
    let length = name.find(|c: char| !c.is_alphanumeric() && c != '_').filter(|&length| length > 1)?;
    let mark = ["::", "."].into_iter().find(|mark| name[length..].starts_with(mark))?;
    Some((&name[..length], &name[..length + mark.len()]))
}
