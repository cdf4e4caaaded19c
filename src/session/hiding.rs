//! Which functions a view hides. In a comparison, one that is hidden in any run is hidden in all.

use super::{Session, View};
use crate::model::event::FunctionId;
use crate::model::wording::shorten;
use crate::present::hiding::{Hidden, Hiding, offers};
use itertools::Itertools;

impl Session {
    /// The ways to hide a function: alone, or with its file or its library.
    pub fn hidings(&self, function: FunctionId) -> Vec<Hiding> {
        let is_known = (function as usize) < self.legend().frames.len();
        if is_known { offers(self.legend(), function) } else { Vec::new() }
    }

    /// What each of the view's texts hides.
    pub fn hidden(&self, view: &View) -> Vec<Hiding> {
        let hiding = |text: &String| Hiding {
            label: Hidden::read(text).label(),
            text: text.clone(),
            functions: self.are_hidden(std::slice::from_ref(text)).into_iter().filter(|&is| is).count(),
        };
        view.hidden.iter().map(hiding).collect()
    }

    /// The same in a sentence, if anything is hidden.
    pub(super) fn hidden_in_words(&self, view: &View) -> Option<String> {
        let labels = view.hidden.iter().map(|text| Hidden::read(text).label()).join(", ");
        (!labels.is_empty())
            .then(|| format!("Hidden, with their time given to their callers: {}", shorten(&labels, 500)))
    }

    /// For each function of [`Self::legend`].
    pub(super) fn are_hidden(&self, texts: &[String]) -> Vec<bool> {
        let mut are_hidden = vec![false; self.legend().frames.len()];
        for hidden in texts.iter().map(|text| Hidden::read(text)) {
            let mut functions = hidden.functions(self.legend());
            if let Some(comparison) = &self.comparison {
                for (run, ids) in comparison.runs.iter().zip(&comparison.pairing.ids) {
                    functions.extend(hidden.functions(&run.legend).into_iter().map(|own| ids[own as usize]));
                }
            }
            functions.into_iter().for_each(|function| are_hidden[function as usize] = true);
        }
        are_hidden
    }
}
