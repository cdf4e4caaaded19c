//! What a front end offers beside a diagnostic.

use super::{Session, Settings};
use crate::Ends;
use crate::fix::{Fix, fixes};
use crate::model::diagnostic::{Code, Remedy};
use serde::Serialize;

/// How many of a text's lists are offered.
const MOST_LISTS: u32 = 20;

#[derive(Default, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Remedies {
    /// Edits of the text.
    pub fixes: Vec<Fix>,
    /// Other ways to read it as it is, each a label and the settings that change.
    pub readings: Vec<(String, Settings)>,
}

impl Session {
    /// For one of the summary's diagnostics. `text` is the whole input, if that can be edited.
    pub fn remedies(&self, text: Option<&str>, diagnostic: usize) -> Remedies {
        let Some(fault) = self.analysis.diagnostics.get(diagnostic) else { return Remedies::default() };
        let is = |code: Code| fault.code == code.name();
        let mut readings = Vec::new();
        if (is(Code::TickClaimedTwice) || is(Code::Overlap)) && self.legend().scale.ends() == Ends::Inclusive {
            readings
                .push(("Read ends as instants".into(), Settings { ends: Some(Ends::Instant), ..Settings::default() }));
        }
        if fault.remedies.contains(&Remedy::Repair) {
            readings.push(("Repair".into(), Settings { repair: Some(true), ..Settings::default() }));
        }
        let lists = if is(Code::SeveralLogs) { self.analysis.lists.min(MOST_LISTS) } else { 0 };
        for list in (0..lists).filter(|&list| list != self.options.list) {
            readings.push((format!("Show log {}", list + 1), Settings { list: Some(list), ..Settings::default() }));
        }
        let text = text.filter(|_| !fault.baseline && fault.run.is_none());
        Remedies { fixes: text.map_or(Vec::new(), |text| fixes(text, &self.options, fault)), readings }
    }
}
