//! The tracks that a view shows.

use crate::model::path::without_home;
use crate::model::wording::lower;
use crate::query::chart::{Chart, Role};
use crate::query::merge::CALLERS;
use crate::query::style::Part;
use crate::query::view::View;

const NO_STACKS: &str = "This file holds no stacks, only sums";

#[derive(Clone, Debug, PartialEq)]
pub struct ShownTrack {
    pub index: usize,
    pub name: String,
    /// How many rows of calls it shows below its strip.
    pub depth: u32,
    /// Whether its first row is the lowest, as that of callers is.
    pub is_upward: bool,
}

/// The merged view's tracks are none of those that can be folded or filtered.
pub fn shown_tracks(chart: &Chart, view: &View) -> Vec<ShownTrack> {
    let filter = lower(view.track_filter.as_deref().unwrap_or_default().trim());
    let (mut tracks, has_calls) = (Vec::new(), view.style.shows(Part::Chart));
    for panel in chart.panels.iter().filter(|_| has_calls || chart.has_strip(&view.style)) {
        let side = if panel.role == Role::Baseline { "Before" } else { "After" };
        let run = if panel.runs > 1 { format!("{side}, the middle one of {} runs", panel.runs) } else { side.into() };
        for (number, index) in (1..).zip(panel.tracks()) {
            let (name, depth) = panel.track(index);
            let name = if name.is_empty() { format!("Track {number}") } else { without_home(name) };
            let root = || panel.trace.legend.label(panel.trace.events.function(0));
            let is_summed = panel.trace.legend.is_summed;
            let name = match (chart.panels.len(), panel.tracks().len()) {
                (1, _) if is_summed => NO_STACKS.into(),
                (1, _) => name,
                _ if is_summed && !matches!(panel.role, Role::Callers | Role::Callees) => {
                    format!("{run} · {NO_STACKS}")
                }
                _ if panel.role == Role::Callers && depth as usize > CALLERS => {
                    format!("Callers of {}, up to {CALLERS} away", root())
                }
                _ if panel.role == Role::Callers => format!("Callers of {}", root()),
                _ if panel.role == Role::Callees => format!("Callees of {}", root()),
                (_, 1) => run.clone(),
                _ => format!("{run} · {name}"),
            };
            tracks.push(ShownTrack {
                index,
                name,
                depth: if has_calls { depth } else { 0 },
                is_upward: panel.role == Role::Callers,
            });
        }
    }
    for &index in view.folded.iter().flatten().filter(|_| !chart.is_merged) {
        if let Some(track) = tracks.get_mut(index) {
            track.depth = 0;
        }
    }
    tracks.retain(|track| chart.is_merged || chart.tracks() == 1 || lower(&track.name).contains(&filter));
    tracks
}
