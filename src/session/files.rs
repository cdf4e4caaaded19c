//! What leaves the page. Each file holds the view, as far as its format can.

use super::options::UserOptions;
use super::{Layout, Session, View};
use crate::Report;
use crate::export::chrome::chrome;
use crate::export::csv;
use crate::export::folded::folded;
use crate::export::json;
use crate::export::report::comparison;
use crate::export::svg::{self, Answers, Picture};
use crate::lesson::progress::playhead;
use crate::model::sort::sort_by_key;
use crate::model::time::Unit;
use crate::model::trace::Trace;
use crate::present::table::Overview;
use crate::query::order::SortBy;
use crate::query::range::{clip, paths};
use crate::query::style::Part;
use serde::{Deserialize, Serialize};

/// A larger report's timeline is more than a JSON reader can hold. It is left to the CSV.
const MOST_TIMELINE_EVENTS: u32 = 200_000;
const MOST_IN_MARKDOWN: usize = 15;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Export {
    Report,
    Functions,
    Timeline,
    Folded,
    Chrome,
    Markdown,
}

/// What of the view or the log the files cannot hold, in sentences.
#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct LeftOut {
    pub pictures: Option<String>,
    pub data: Vec<String>,
}

impl UserOptions {
    pub fn picture(&self) -> Picture {
        Picture { width: self.width.unwrap_or(800), theme: self.theme, step: self.step, placeholder: None }
    }
}

impl Session {
    /// The report of the whole time, without what the view hides.
    pub fn report(&self, view: &View, timeline: bool) -> Report {
        let view = View { range: None, ..view.clone() };
        self.report_of(&view, &self.focus(&view).own, timeline)
    }

    fn report_of(&self, view: &View, trace: &Trace, timeline: bool) -> Report {
        let focus = self.focus(view);
        let report =
            self.analysis.report_of(trace, paths(&focus.own, focus.selection(view).as_ref()).as_deref(), timeline);
        if self.comparison.is_none() && focus.diagnosis.is_none() {
            return report;
        }
        let Overview { verdict, reasons, .. } = self.overview(view, 0);
        Report {
            verdict: verdict.into_iter().chain(reasons).reduce(|first, next| first + " " + &next),
            comparison: Some(comparison(&focus.runs.now.legend, &focus.totals(view)).unwrap_or_default()),
            ..report
        }
    }

    pub fn svg(&self, view: &View, picture: &Picture) -> String {
        let focus = self.focus(view);
        let step = picture.step.or((view.step > 0).then_some(view.step)).filter(|_| focus.steps > 0);
        let step = step.map(|step| step.min(focus.steps));
        let played = step.map_or(u32::MAX, |step| playhead(&focus.own, step).events);
        let order = self.usual_order(view);
        // A placeholder has its warnings as notices.
        let caveats =
            if picture.placeholder.is_some() { Vec::from_iter(self.hidden_in_words(view)) } else { self.caveats(view) };
        let answers = Answers {
            runs: &focus.runs,
            totals: (*focus.totals(view)).clone(),
            overview: self.overview(view, 0),
            listed: &self.listed(view, order),
            order,
            kinds: focus.diagnosis.as_ref().and_then(|_| self.kinds(view)),
            caption: self.caption(view).filter(|_| view.style.shows(Part::Legend)),
            caveats,
        };
        self.with_content(view, played, |content| svg::svg(answers, content, view, step, picture))
    }

    /// Writes the view's range as a file, piece by piece, or says why that cannot be made.
    pub fn export(&self, view: &View, kind: Export, write: &mut impl FnMut(&str)) -> Result<(), &'static str> {
        let focus = self.focus(view);
        let clipped = focus.selection(view).map(|range| clip(&focus.own, &range));
        let trace = clipped.as_ref().unwrap_or(&focus.own);
        match kind {
            Export::Report => write(&json::text(&self.report_of(view, trace, self.has_room_for_timeline(view)))),
            Export::Functions => {
                let mut listed = self.listed(view, SortBy::Name);
                sort_by_key(&mut listed, |&function| function);
                csv::functions(&focus.runs.now, &focus.totals(view), &listed, write);
            }
            Export::Timeline => csv::timeline(trace, write),
            Export::Folded => folded(trace, write)?,
            Export::Chrome if trace.legend.scale.unit == Unit::Bytes => {
                return Err("A Chrome trace would show these bytes as time. Export them as folded stacks instead.");
            }
            Export::Chrome => chrome(trace, write),
            Export::Markdown => write(&self.markdown(view, MOST_IN_MARKDOWN, Vec::new())),
        }
        Ok(())
    }

    pub fn left_out(&self, view: &View) -> LeftOut {
        let Layout { tracks, all_tracks, .. } = self.layout(view);
        let sentences = [
            (!view.search.is_empty(), "Only the Markdown and the CSV of the functions keep to the search."),
            (tracks.len() < all_tracks, "All tracks are in them, whatever the filter."),
            (self.comparison.is_some(), "The timeline, the stacks and the Chrome trace lack the earlier run."),
            (
                self.focus(view).diagnosis.is_some(),
                "The timeline, the stacks and the Chrome trace are of all requests.",
            ),
            (
                self.focus(view).runs.are_summed(),
                "The timeline, the stacks and the Chrome trace lack totals and calls.",
            ),
            (view.step > 0, "They hold the whole run, whatever the step."),
            (!self.has_room_for_timeline(view), "The report leaves out the timeline, which has over 200,000 events."),
        ];
        LeftOut {
            pictures: svg::left_out(&self.focus(view).tracks(view)),
            data: sentences.into_iter().filter(|&(is_so, _)| is_so).map(|(_, sentence)| sentence.into()).collect(),
        }
    }

    fn has_room_for_timeline(&self, view: &View) -> bool {
        let focus = self.focus(view);
        let (Trace { events, tracks, .. }, range) = (&*focus.own, focus.selection(view).unwrap_or(focus.own.span()));
        let size = match events.samples() {
            Some(own) => tracks.iter().map(|one| own.in_range(own.of_events(&one.events), &range).count() as u32).sum(),
            None if focus.runs.are_summed() || focus.diagnosis.is_some() => events.len(),
            None => focus.totals(view).figures.iter().map(|figures| 2 * figures.calls).sum::<u32>(),
        };
        size <= MOST_TIMELINE_EVENTS
    }
}
