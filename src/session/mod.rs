//! Everything that a front end can ask about one input.
//!
//! An answer is a pure function of the input, a [`View`] and the question's own arguments, so the order of questions
//! never matters. What is costly is cached under the parts of the view that it depends on, here and nowhere else.
//! The few questions that take no view are about the whole input.

mod chart;
mod comparison;
pub mod fence;
mod fields;
pub mod figure;
mod figure_view;
mod files;
mod focus;
mod hiding;
mod lesson;
mod loading;
mod memo;
pub mod options;
mod prose;
mod remedies;
mod requests;
mod settings;
mod summary;
mod table;
pub mod text;
mod warnings;

#[cfg(test)]
mod tests;

pub use crate::lesson::exercise::exercise;
pub use crate::lesson::solution::{Grade, Tester, grade_printed, harness_logs};
pub use crate::model::quoting::list as write_list;
pub use crate::present::requests::ListWanted;
pub use crate::query::slow::Group;
pub use crate::query::view::{AxisKind, View};
pub use chart::Layout;
pub use fields::{Line, LineFields, RoleChoice};
pub use figure_view::FigureView;
pub use files::{Export, LeftOut};
pub use lesson::{Step, Walkthrough};
pub use loading::Loading;
#[cfg(feature = "cli")]
pub(crate) use prose::Passage;
pub use remedies::Remedies;
pub use settings::Settings;
pub use summary::Summary;
pub use table::{Rows, RowsWanted};

use crate::model::event::{FunctionId, Place};
use crate::model::trace::Legend;
use crate::present::colouring::Colouring;
use crate::query::places::{Mark, Places};
use crate::query::rewrite::rewrite;
use crate::query::routes::Routes;
use crate::{Analysis, Options};
use comparison::Comparison;
use focus::Focus;
use memo::Memo;
use requests::Shown;
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

pub struct Session {
    pub(crate) analysis: Analysis,
    options: Options,
    stated_pattern: Option<String>,
    is_list_stated: bool,
    comparison: Option<Comparison>,
    /// The index of the input that `analysis` is of, and that of the earlier run that is drawn beside it.
    drawn: [usize; 2],
    shown: Memo<Vec<String>, Shown>,
    focus: Memo<View, Focus>,
    matching: Memo<String, Vec<bool>>,
    colours: Memo<Vec<Vec<FunctionId>>, Colouring>,
    /// Those of all events, hidden or not.
    places: OnceCell<Places>,
}

impl Session {
    /// `settings` are those that the input was read with.
    pub fn new(mut analysis: Analysis, settings: Settings) -> Self {
        analysis.set_aliases(&settings);
        let (shown, focus, matching, colours, places) = Default::default();
        Self {
            analysis,
            options: settings.options(),
            stated_pattern: settings.pattern.filter(|pattern| !pattern.trim().is_empty()),
            is_list_stated: settings.list.is_some(),
            comparison: None,
            drawn: [0; 2],
            shown,
            focus,
            matching,
            colours,
            places,
        }
    }

    /// The events from one place of the input up to another.
    pub fn marks(&self, view: &View, places: Range<Place>) -> Vec<Mark> {
        let focus = self.focus(view);
        focus.places.get_or_init(|| Places::of(&focus.runs.now)).marks(&focus.runs.now, places)
    }

    pub(crate) fn focus(&self, view: &View) -> Rc<Focus> {
        let View { hidden, request, group, .. } = view;
        let key = View { hidden: hidden.clone(), request: request.clone(), group: group.clone(), ..View::default() };
        self.focus.get(key, |view| Focus::new(self, view))
    }

    /// The hidden functions keep their ids, and have no calls.
    fn shown(&self, view: &View) -> Rc<Shown> {
        self.shown.get(view.hidden.clone(), |hidden| {
            let (mut trace, are_hidden) = (self.analysis.trace.clone(), self.are_hidden(hidden));
            if are_hidden.contains(&true) {
                let paired =
                    |own: FunctionId| self.comparison.as_ref().map_or(own, |both| both.pairing.ids[0][own as usize]);
                let shown = |own| (!are_hidden[paired(own) as usize]).then_some(own);
                trace = rewrite(&trace, &trace.legend, &shown, &|time| time).into();
            }
            Shown::new(trace, self.comparison.is_some())
        })
    }

    /// The functions that every answer's ids refer to: in a comparison, those of all runs.
    pub(crate) fn legend(&self) -> &Legend {
        self.comparison.as_ref().map_or(&self.analysis.trace.legend, |comparison| &comparison.pairing.legend)
    }

    /// Of the view, only an author's choice of colours changes them.
    pub fn colours(&self, view: &View) -> Rc<Colouring> {
        self.colours.get(view.style.colours.clone(), |chosen| {
            let (trace, mut exclusive) = (&self.analysis.trace, vec![0; self.legend().frames.len()]);
            // The routes that requests are compared by have one colour each, whatever their ids.
            let is_by_route = self.comparison.is_none() && chosen.is_empty() && trace.request_tree().is_some();
            let routes = is_by_route.then(|| Routes::of(&trace.legend));
            let stand_in = |id: FunctionId| routes.as_ref().map_or(id, |routes| routes.stand_in(id)) as usize;
            match &self.comparison {
                Some(Comparison { runs, pairing, .. }) => {
                    for (run, ids) in runs.iter().zip(&pairing.ids) {
                        ids.iter().zip(&run.figures).for_each(|(&id, own)| exclusive[id as usize] += own.exclusive);
                    }
                }
                None => (0..).zip(&trace.figures).for_each(|(id, own)| exclusive[stand_in(id)] += own.exclusive),
            }
            let Colouring { colours, key } = Colouring::new(&self.legend().frames, &exclusive, chosen);
            Colouring { colours: (0..colours.len() as u32).map(|id| colours[stand_in(id)]).collect(), key }
        })
    }

    /// Which functions match the search, if there is one. A text that is in no name can stand for a file or a library.
    fn matching(&self, view: &View) -> Option<Rc<Vec<bool>>> {
        let matching = |text: &String| {
            let by_name = self.legend().matching(text);
            if by_name.contains(&true) { by_name } else { self.are_hidden(std::slice::from_ref(text)) }
        };
        (!view.search.is_empty()).then(|| self.matching.get(view.search.clone(), matching))
    }
}

impl Analysis {
    fn set_aliases(&mut self, settings: &Settings) {
        if let Some(trace) = Arc::get_mut(&mut self.trace) {
            trace.legend.aliases = settings.names.clone().unwrap_or_default();
        }
    }
}
