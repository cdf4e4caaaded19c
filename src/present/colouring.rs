//! Which function has which colour. A few have one each. Many take that of their file or their package: one's own code
//! is vivid, packages are duller, and the runtime is grey.

use super::abridge::tail;
use super::package::{go_package, package, python_module, qualifier};
use super::palette::{Colour, FUNCTIONS, PACKAGES, RUNTIME};
use crate::model::event::FunctionId;
use crate::model::frame::Frame;
use crate::model::path::{folder, outwards, without_home};
use crate::model::sort::sort_by_key;
use crate::model::time::Time;
use itertools::Itertools;
use serde::Serialize;

/// Up to this many functions are told apart best by colours of their own.
const FEW: usize = 20;
/// The namespaces of the standard libraries whose frames come with no file.
const STANDARD: [&str; 6] = ["std", "core", "alloc", "java", "runtime", "System"];

pub struct Colouring {
    /// By function.
    pub colours: Vec<Colour>,
    /// The files and packages that have a colour to themselves, one's own first.
    pub key: Vec<KeyEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct KeyEntry {
    pub label: String,
    pub colour: Colour,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    User,
    Package,
    Runtime,
}

/// The functions of one file, folder, service, namespace or package.
struct Group<'a> {
    owner: Owner,
    name: &'a str,
    functions: Vec<usize>,
}

impl Colouring {
    /// The functions that an author has `chosen` take the first colours, in that order.
    pub fn new(frames: &[Frame], exclusive: &[Time], chosen: &[Vec<FunctionId>]) -> Self {
        let mut colouring = Self { colours: vec![RUNTIME; frames.len()], key: Vec::new() };
        let mut groups = if frames.len() > FEW && chosen.is_empty() { groups(frames) } else { Vec::new() };
        if groups.len() < 2 {
            let mut is_free = vec![true; frames.len()];
            for (&colour, functions) in FUNCTIONS.iter().cycle().zip(chosen) {
                let known = functions.iter().map(|&function| function as usize).filter(|&one| one < frames.len());
                known.filter(|&one| std::mem::take(&mut is_free[one])).for_each(|one| colouring.colours[one] = colour);
            }
            let others = Vec::from_iter(is_free.iter().positions(|&is_free| is_free));
            colouring.give_each_one(&others, exclusive, &FUNCTIONS[chosen.len().min(FUNCTIONS.len() - 1)..]);
            return colouring;
        }
        let mut weighed = Vec::from_iter(groups.drain(..).map(|group| {
            ((group.owner, -group.functions.iter().map(|&function| exclusive[function]).sum::<Time>()), group)
        }));
        sort_by_key(&mut weighed, |&(key, _)| key);
        let placed: usize =
            weighed.iter().filter(|(key, _)| key.0 != Owner::Runtime).map(|(_, one)| one.functions.len()).sum();
        let mut taken = [0; 3];
        for (_, Group { owner, name, functions }) in weighed {
            // A bundle would paint the whole chart in one colour.
            let is_file = owner == Owner::User && frames[functions[0]].service.is_none();
            if is_file && functions.len() > FEW && 5 * functions.len() > 4 * placed {
                colouring.give_each_one(&functions, exclusive, &FUNCTIONS);
                taken[owner as usize] = FUNCTIONS.len();
                continue;
            }
            let (palette, at) = ([&FUNCTIONS[..], &PACKAGES, &[RUNTIME]][owner as usize], taken[owner as usize]);
            // Those that come too late for a colour of their own share the last one.
            let colour = palette[at.min(palette.len() - 1)];
            functions.into_iter().for_each(|function| colouring.colours[function] = colour);
            match colouring.key.last_mut() {
                Some(last) if last.colour == colour => {
                    last.label = ["other files", "other packages", ""][owner as usize].into()
                }
                _ if at >= palette.len() => {}
                _ => colouring.key.push(KeyEntry { label: label(name), colour }),
            }
            taken[owner as usize] += 1;
        }
        colouring
    }

    /// The heaviest among many functions get a colour each, and the others go round.
    fn give_each_one(&mut self, functions: &[usize], exclusive: &[Time], palette: &[Colour]) {
        functions.iter().zip(palette.iter().cycle()).for_each(|(&function, &colour)| self.colours[function] = colour);
        let mut heaviest: Vec<usize> = Vec::new();
        for &function in functions.iter().filter(|_| functions.len() > palette.len()) {
            heaviest.insert(heaviest.partition_point(|&other| exclusive[other] >= exclusive[function]), function);
            heaviest.truncate(palette.len());
        }
        heaviest.into_iter().zip(palette).for_each(|(function, &colour)| self.colours[function] = colour);
    }
}

/// None where most functions do not say where they are.
fn groups(frames: &[Frame]) -> Vec<Group<'_>> {
    let has_files = frames.iter().any(|frame| frame.path().is_some());
    let mut homes = Vec::from_iter(frames.iter().map(|frame| home(frame, has_files)));
    if 2 * homes.iter().flatten().count() < frames.len() {
        return Vec::new();
    }
    let mut groups = grouped(&homes);
    // A tool that is profiled as a whole, such as a compiler, is one's own code for the moment.
    if groups.iter().all(|group| group.owner != Owner::User)
        && let Some(largest) =
            groups.iter().filter(|one| one.owner == Owner::Package).max_by_key(|one| one.functions.len())
    {
        largest.functions.iter().for_each(|&at| homes[at] = frames[at].path().map(|path| (Owner::User, path)));
        groups = grouped(&homes);
    }
    // More files than colours are told apart better by their folders, if they have several.
    let is_own = |group: &&Group| group.owner == Owner::User;
    if groups.iter().filter(is_own).count() > FUNCTIONS.len()
        && !groups.iter().filter(is_own).map(|one| folder(one.name)).all_equal()
    {
        let own = homes.iter_mut().flatten().filter(|(owner, path)| *owner == Owner::User && !folder(path).is_empty());
        own.for_each(|(_, path)| *path = &path[..=folder(path).len()]);
        groups = grouped(&homes);
    }
    groups
}

fn grouped<'a>(homes: &[Option<(Owner, &'a str)>]) -> Vec<Group<'a>> {
    let home = |&function: &usize| homes[function].unwrap_or((Owner::Runtime, "runtime"));
    let mut functions = Vec::from_iter(0..homes.len());
    sort_by_key(&mut functions, home);
    let group = |functions: &[usize]| {
        let (owner, name) = home(&functions[0]);
        Group { owner, name, functions: functions.into() }
    };
    functions.chunk_by(|a, b| home(a) == home(b)).map(group).collect()
}

/// Where others have files, a function with none is built in.
fn home(frame: &Frame, has_files: bool) -> Option<(Owner, &str)> {
    let runtime = Some((Owner::Runtime, "runtime"));
    match (&frame.service, frame.path()) {
        (Some(service), _) => Some((Owner::User, service)),
        (_, Some(path)) if path.starts_with("node:") || path.starts_with(['<', '[']) => runtime,
        (_, Some(path)) => {
            let of_system = || (path.starts_with("/usr/lib") || path.starts_with("/lib")).then_some(path);
            let package =
                package(path).or_else(|| python_module(path).or(go_package(&frame.name, path)).or(of_system()));
            Some(package.map_or((Owner::User, path), |package| (Owner::Package, package)))
        }
        _ if has_files => None,
        _ => qualifier(&frame.name)
            .and_then(|name| if STANDARD.contains(&name) { runtime } else { Some((Owner::User, name)) }),
    }
}

/// A path's last component. A folder keeps its slash, and a package its scope.
fn label(name: &str) -> String {
    let name = without_home(name);
    let last = outwards(name.trim_end_matches(['/', '\\'])).next().filter(|_| !name.starts_with('@'));
    tail(&name[last.and_then(|last| name.rfind(last)).unwrap_or(0)..], 24)
}
