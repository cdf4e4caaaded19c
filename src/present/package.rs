//! Whose code a function is, as far as its path or its name tells.

use crate::model::frame::Frame;
use crate::model::path::{folder, outwards, tails};

/// Folders that hold packages.
const HOLDERS: [&str; 4] = ["node_modules", "site-packages", "dist-packages", "vendor"];

/// The installed package that a file is in.
pub fn package(path: &str) -> Option<&str> {
    let (_, inside) = outwards(path).skip(1).zip(tails(path)).find(|(folder, _)| HOLDERS.contains(folder))?;
    let end = inside.match_indices(['/', '\\']).nth(inside.starts_with('@').into());
    Some(end.map_or(inside, |(slash, _)| &inside[..slash]))
}

/// `json` of `/usr/lib/python3.11/json/decoder.py`, and `re` of `C:\Python311\Lib\re.py`.
pub fn python_module(path: &str) -> Option<&str> {
    let is_library = |folder: &str| folder.starts_with("python3.") || folder == "Lib" && path.ends_with(".py");
    let (module, _) = outwards(path).zip(outwards(path).skip(1)).find(|&(_, folder)| is_library(folder))?;
    Some(module.trim_end_matches(".py"))
}

/// `net/http` of `net/http.Serve` in Go's own folder, and the module of a file in its cache.
pub fn go_package<'a>(name: &'a str, path: &'a str) -> Option<&'a str> {
    let package = name.split('.').next().filter(|_| path.ends_with(".go"))?;
    let is_standard = || folder(path).strip_suffix(package).is_some_and(|above| above.ends_with("/src/"));
    path.split_once("@v").map(|(module, _)| module).or_else(|| is_standard().then_some(package))
}

/// `std` of `std::sort`, and `json` of `json.loads`.
pub fn qualifier(name: &str) -> Option<&str> {
    let length = name.find(|c: char| !c.is_alphanumeric() && c != '_').filter(|&length| length > 1)?;
    let (qualifier, rest) = name.split_at(length);
    (rest.starts_with("::") || rest.starts_with('.')).then_some(qualifier)
}

/// What can be hidden as a whole. The names are in stored links, so they stay as they are.
pub fn library(frame: &Frame) -> Option<&str> {
    let Some(path) = frame.path() else { return qualifier(&frame.name) };
    let built_in = [
        ("of Python", path.contains("lib/python3")),
        ("of Python's import system", path.starts_with("<frozen ")),
        ("of Node", path.starts_with("node:")),
    ];
    package(path).or(built_in.into_iter().find_map(|(name, is_it)| is_it.then_some(name)))
}
