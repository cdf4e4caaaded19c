//! The warnings, for outputs that are read far from the command or the page that told of them.

use super::{Session, View};
use crate::Analysis;
use crate::export::json;
use crate::export::svg::Notice;
use crate::model::diagnostic::{Code, Diagnostic, Severity};
use crate::model::question::Choice;
use crate::model::time::Unit;
use crate::model::wording::{count, grouped, shorten};
use itertools::Itertools;

impl Session {
    /// Without the one that an author has answered by naming a list.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_answered = |one: &Diagnostic| self.is_list_stated && one.code == Code::SeveralLogs.name();
        self.analysis.diagnostics.iter().filter(move |one| one.severity == Severity::Warning && !is_answered(one))
    }

    /// What the figures rest on: their metric, what is hidden, and then the warnings.
    pub(crate) fn caveats(&self, view: &View) -> Vec<String> {
        let mut caveats = Vec::new();
        caveats.extend(self.metric_in_words());
        caveats.extend(self.hidden_in_words(view));
        caveats.extend(self.warnings_in_words());
        caveats
    }

    /// Time goes without saying, unless there is something else to choose.
    fn metric_in_words(&self) -> Option<String> {
        let Analysis { metric, metrics, trace, .. } = &self.analysis;
        let metric = metric.as_ref().filter(|_| metrics.len() > 1 || trace.legend.scale.unit != Unit::Ns)?;
        let others = metrics.iter().filter(|other| *other != metric).join(", ");
        let others =
            if others.is_empty() { others } else { format!(" The profile also has: {}.", shorten(&others, 300)) };
        Some(format!("The metric is {}.{others}", shorten(metric, 60)))
    }

    /// The first warning of each kind on each side, and how many more there are.
    fn kinds_of_warning(&self) -> Vec<(&Diagnostic, u32)> {
        let mut kinds: Vec<(&Diagnostic, u32)> = Vec::new();
        for one in self.warnings() {
            let kind =
                |one: &Diagnostic| (one.code, one.baseline, one.choices.first().map(|choice| choice.label.clone()));
            match kinds.iter_mut().find(|(first, _)| kind(first) == kind(one)) {
                Some((_, others)) => *others = others.saturating_add(one.count.unwrap_or(1)),
                None => kinds.push((one, 0)),
            }
        }
        kinds
    }

    fn warnings_in_words(&self) -> Vec<String> {
        let sentence = |(first, others): (&Diagnostic, u32)| {
            let title = if first.is_question() { "Open question" } else { "Warning" };
            let others =
                if others > 0 { format!(", and {} more like it", grouped(&others.to_string())) } else { String::new() };
            format!("{title} at line {}{others}: {}", first.line, shorten(&first.message, 400))
        };
        self.kinds_of_warning().into_iter().map(sentence).collect()
    }

    /// The warnings as the element has them.
    pub(super) fn notices(&self) -> Vec<Notice> {
        let answer = |Choice { label, pattern, ends }: &Choice| {
            let pattern = pattern.as_ref().map(|pattern| format!("pattern=\"{pattern}\""));
            let ends = ends.map(|ends| format!("ends={}", json::text(&ends)));
            (label.clone(), Vec::from_iter(pattern.into_iter().chain(ends)).join(" "))
        };
        let notice = |(first, others): (&Diagnostic, u32)| {
            let place = if first.is_question() { String::new() } else { format!("Line {}: ", first.line) };
            Notice {
                text: place + &shorten(&first.message, 400),
                others: (others > 0).then(|| count(u64::from(others) + 1, "repair") + " of this kind"),
                choices: first.choices.iter().map(answer).collect(),
            }
        };
        let mut notices = Vec::from_iter(self.kinds_of_warning().into_iter().map(notice));
        let repairs = self.summary().repairs;
        if repairs > 0 {
            let text = format!("These figures rest on {}.", count(repairs.into(), "repair"));
            notices.push(Notice { text, ..Notice::default() });
        }
        notices
    }
}
