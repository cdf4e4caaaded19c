//! What functions are called on screen: as little as tells each from all the others.

use super::abridge::abridge;
use crate::model::event::FunctionId;
use crate::model::frame::Frame;
use crate::model::path::{tails, without_home};
use crate::model::trace::Legend;
use crate::model::wording::{is_alike, lower, shorten};

/// A label says more at each of these levels of detail. From the last on, the level counts the functions that are alike.
const LINE: u32 = 1;
const FOLDER: u32 = 2;
const BRACKETS: u32 = 3;
const NUMBER: u32 = 4;
/// Comparing more functions would hold up the first chart, so then each label that drops anything has a number.
const MOST_COMPARED: usize = 50_000;

impl Legend {
    /// All of the name. An id goes by its alias, or as `f0`.
    pub fn name(&self, function: FunctionId) -> String {
        let name = &self.frames[function as usize].name;
        match self.aliases.get(function as usize) {
            _ if !self.has_ids => name.clone(),
            Some(alias) if !alias.is_empty() => alias.clone(),
            _ => format!("f{name}"),
        }
    }

    /// The service, or the file and line, where the input has them apart from the name.
    pub fn source(&self, function: FunctionId) -> Option<String> {
        let Frame { file, line, service, .. } = &self.frames[function as usize];
        Some(format!(
            "{}{}",
            service.as_ref().or(file.as_ref())?,
            line.map_or(String::new(), |line| format!(":{line}"))
        ))
    }

    /// The name and the source, cut only where they would fill a screen.
    pub fn full_name(&self, function: FunctionId) -> String {
        let source = self.source(function).map_or(String::new(), |source| format!(" ({source})"));
        shorten(&(self.name(function) + &source), 2000)
    }

    /// The full name for a text that is passed on, which has no home folder.
    pub fn public_name(&self, function: FunctionId) -> String {
        let source = self
            .source(function)
            .map_or(String::new(), |source| format!(" ({})", shorten(&without_home(&source), 300)));
        shorten(&without_home(&self.name(function)), 300) + &source
    }

    pub fn label(&self, function: FunctionId) -> String {
        self.label_and_file(function).0
    }

    /// For a sentence. It names the file or the service only where another function has the same name.
    pub fn distinct_label(&self, function: FunctionId) -> String {
        let ((label, file), name) = (self.label_and_file(function), self.frames[function as usize].name_and_source().0);
        let has_namesake = self.frames.iter().filter(|frame| frame.name_and_source().0 == name).count() > 1;
        file.filter(|_| has_namesake).map_or(label.clone(), |file| format!("{label} in {file}"))
    }

    /// No two functions have the same pair, unless an author gave two ids one alias.
    pub fn label_and_file(&self, function: FunctionId) -> (String, Option<String>) {
        if self.has_ids {
            return (abridge(&self.name(function), false), None);
        }
        let frame = &self.frames[function as usize];
        if self.frames.len() <= MOST_COMPARED {
            return describe(frame, self.label_details.get_or_init(|| details(&self.frames))[function as usize]);
        }
        let is_whole =
            |(label, file): &(String, Option<_>)| *label == frame.name && file.is_none() && !label.contains('#');
        Some(describe(frame, 0)).filter(is_whole).unwrap_or_else(|| describe(frame, NUMBER + function))
    }

    /// The functions that someone means by a name: as the log has it, with or without its file, or as a table shows it.
    pub fn named(&self, text: &str) -> Vec<FunctionId> {
        let all = || 0..self.frames.len() as u32;
        let is_meant = |&function: &FunctionId| {
            is_called(&self.frames[function as usize], text) || self.has_ids && self.name(function) == text
        };
        let is_shown_so = |&function: &FunctionId| {
            let (label, file) = self.label_and_file(function);
            [&label, &self.public_name(function)].contains(&&text.into())
                || file.is_some_and(|file| home_in(text, &label) == Some(&file))
        };
        let meant = Vec::from_iter(all().filter(is_meant));
        if meant.is_empty() { all().filter(is_shown_so).collect() } else { meant }
    }

    /// For each function, whether its name holds the text, in any case.
    pub fn matching(&self, text: &str) -> Vec<bool> {
        let text = lower(text);
        (0..self.frames.len() as u32).map(|function| lower(&self.name(function)).contains(&text)).collect()
    }
}

/// Whether a text is the function's name, alone or before its service or a tail of its path.
fn is_called(frame: &Frame, text: &str) -> bool {
    let (name, source) = frame.name_and_source();
    let is_home = |home: &str| {
        let line = source.as_ref().and_then(|source| source.line).map_or(String::new(), |line| format!(":{line}"));
        let mut homes = frame.path().into_iter().flat_map(tails).chain(frame.service.as_deref());
        homes.any(|own| is_alike(own, home.strip_suffix(&line).unwrap_or(home)))
    };
    is_alike(&frame.name, text) || is_alike(name, text) || home_in(text, name).is_some_and(is_home)
}

/// `app.py` of `parse (app.py)` or of `parse app.py`.
fn home_in<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at(text.char_indices().nth(name.chars().count())?.0);
    let home = rest.strip_prefix(' ').filter(|_| is_alike(start, name))?;
    Some(home.strip_prefix('(').and_then(|home| home.strip_suffix(')')).unwrap_or(home))
}

fn describe(frame: &Frame, detail: u32) -> (String, Option<String>) {
    let (name, source) = frame.name_and_source();
    let mut label = abridge(&without_home(name), detail >= BRACKETS);
    if detail >= NUMBER {
        label += &format!(" #{}", detail - NUMBER + 1);
    }
    let file = source.map(|source| source.abridge(detail >= FOLDER, detail >= LINE));
    (label, file.or_else(|| Some(shorten(frame.service.as_ref()?, 32))))
}

/// Raises the detail of all functions that look alike, until none do.
fn details(frames: &[Frame]) -> Vec<u32> {
    // A key is a hash above a function, so that sorting brings the alike together and no label has to be kept.
    const FUNCTION: i64 = MOST_COMPARED.next_power_of_two() as i64 - 1;
    let key = |function: usize, detail: u32| {
        let (label, file) = describe(&frames[function], detail);
        hash(&label).wrapping_add(hash(&file.unwrap_or_default()).rotate_left(32)) & !FUNCTION | function as i64
    };
    let mut details = vec![0; frames.len()];
    let mut keys: Vec<i64> = (0..frames.len()).map(|function| key(function, 0)).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        keys.sort();
        for alike in keys.chunk_by_mut(|a, b| (a ^ b) & !FUNCTION == 0).filter(|alike| alike.len() > 1) {
            for (number, entry) in (NUMBER..).zip(alike) {
                let function = (*entry & FUNCTION) as usize;
                details[function] = match details[function] {
                    NUMBER.. => continue,
                    BRACKETS => number,
                    detail => detail + 1,
                };
                (*entry, has_changed) = (key(function, details[function]), true);
            }
        }
    }
    details
}

/// FNV-1a. rustc-hash has only 32 bits in wasm, too few to keep this many apart.
fn hash(text: &str) -> i64 {
    let mix = |hash: i64, byte: u8| (hash ^ i64::from(byte)).wrapping_mul(0x100_0000_01B3);
    text.bytes().chain([0, 0]).fold(0x4BF2_9CE4_8422_2325, mix)
}
