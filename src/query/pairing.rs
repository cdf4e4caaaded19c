//! Which function of one run is which of the others.
//!
//! Code is edited and checked out elsewhere, so a function is known by its name and its file's name. Folders count
//! only as far as they tell two files of one run apart.

use crate::model::event::FunctionId;
use crate::model::frame::Frame;
use crate::model::path::{folder, outwards};
use crate::model::sort::sort_by_key;
use crate::model::trace::Legend;

pub struct Pairing {
    /// Those of the first run, and then those that only the others have.
    pub legend: Legend,
    /// For each run, the function in that legend for each of its own.
    pub ids: Vec<Vec<FunctionId>>,
}

#[derive(Clone, Copy)]
struct Member<'a> {
    run: usize,
    function: usize,
    /// The part of its path that has not been looked at yet.
    folder: &'a str,
}

impl Pairing {
    pub fn new(runs: &[&Legend]) -> Self {
        let mut groups: Vec<Vec<usize>> = runs.iter().map(|legend| vec![0; legend.frames.len()]).collect();
        let all = same_functions(runs);
        for (group, members) in all.iter().enumerate() {
            members.iter().for_each(|member| groups[member.run][member.function] = group);
        }
        let (mut frames, mut known) = (Vec::<Frame>::new(), vec![None; all.len()]);
        let mut id_of = |(frame, &group): (&Frame, &usize)| {
            *known[group].get_or_insert_with(|| {
                // Namesakes in one file become one function, which is at no one line.
                let has_namesakes = all[group].windows(2).any(|pair| pair[0].run == pair[1].run);
                frames.push(if has_namesakes { frame.without_line() } else { frame.clone() });
                frames.len() as FunctionId - 1
            })
        };
        let ids = runs.iter().zip(&groups).map(|(run, groups)| run.frames.iter().zip(groups).map(&mut id_of).collect());
        let ids = ids.collect();
        let (has_ids, aliases) = (runs.iter().all(|run| run.has_ids), runs[0].aliases.clone());
        Self { legend: Legend { scale: runs[0].scale, frames, has_ids, aliases, ..Legend::default() }, ids }
    }
}

/// Each group is in the order of the runs.
fn same_functions<'a>(runs: &[&'a Legend]) -> Vec<Vec<Member<'a>>> {
    let mut keyed = Vec::new();
    for (run, legend) in runs.iter().enumerate() {
        for (function, frame) in legend.frames.iter().enumerate() {
            let (name, source) = frame.name_and_source();
            let path = source.map_or("", |source| source.path);
            let home = frame.service.as_deref().or(outwards(path).next()).unwrap_or_default();
            keyed.push(([name, home], Member { run, function, folder: folder(path) }));
        }
    }
    let (mut open, mut settled) = (grouped(keyed), Vec::new());
    while let Some(group) = open.pop() {
        match group.windows(2).any(|pair| pair[0].run == pair[1].run && pair[0].folder != pair[1].folder) {
            true => open.extend(by_next_folder(&group)),
            false => settled.push(group),
        }
    }
    settled
}

/// The folder that holds all of a run's files may be its checkout, which is no difference unless every run has it.
fn by_next_folder<'a>(group: &[Member<'a>]) -> Vec<Vec<Member<'a>>> {
    let next = |member: &Member<'a>| outwards(member.folder).next().unwrap_or_default();
    let (runs, mut keyed) = (Vec::from_iter(group.chunk_by(|a, b| a.run == b.run)), Vec::new());
    for members in &runs {
        let top = members.iter().min_by_key(|member| member.folder.len()).unwrap_or(&members[0]);
        let is_checkout = members.iter().all(|member| member.folder.starts_with(top.folder))
            && !runs.iter().all(|others| others.iter().any(|other| next(other) == next(top)));
        keyed.extend(members.iter().map(|member| {
            let key = if is_checkout && member.folder == top.folder { "" } else { next(member) };
            ([key, ""], Member { folder: folder(member.folder), ..*member })
        }));
    }
    grouped(keyed)
}

fn grouped<'a>(mut keyed: Vec<([&str; 2], Member<'a>)>) -> Vec<Vec<Member<'a>>> {
    sort_by_key(&mut keyed, |&(key, _)| key);
    keyed.chunk_by(|a, b| a.0 == b.0).map(|group| group.iter().map(|&(_, member)| member).collect()).collect()
}
