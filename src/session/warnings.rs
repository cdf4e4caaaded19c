//! The warnings, for outputs that are read far from the command or the page that told of them.

use super::{Session, View};
use crate::model::diagnostic::{Code, Diagnostic, Severity};
use crate::model::wording::{grouped, shorten};

impl Session {
    /// Without the one that an author has answered by naming a list.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_answered = |one: &Diagnostic| self.is_list_stated && one.code == Code::SeveralLogs.name();
        self.analysis.diagnostics.iter().filter(move |one| one.severity == Severity::Warning && !is_answered(one))
    }

    /// What the figures rest on: what is hidden, and then the warnings.
    pub(crate) fn caveats(&self, view: &View) -> Vec<String> {
        self.hidden_in_words(view).into_iter().chain(self.warnings_in_words()).collect()
    }

    /// A sentence for each kind of warning on each side.
    fn warnings_in_words(&self) -> Vec<String> {
        let mut kinds: Vec<(&Diagnostic, u32)> = Vec::new();
        for one in self.warnings() {
            let kind =
                |one: &Diagnostic| (one.code, one.baseline, one.choices.first().map(|choice| choice.label.clone()));
            match kinds.iter_mut().find(|(first, _)| kind(first) == kind(one)) {
                Some((_, others)) => *others = others.saturating_add(one.count.unwrap_or(1)),
                None => kinds.push((one, 0)),
            }
        }
        let sentence = |(first, others): (&Diagnostic, u32)| {
            let title = if first.is_question() { "Open question" } else { "Warning" };
            let others =
                if others > 0 { format!(", and {} more like it", grouped(&others.to_string())) } else { String::new() };
            format!("{title} at line {}{others}: {}", first.line, shorten(&first.message, 400))
        };
        kinds.into_iter().map(sentence).collect()
    }
}
