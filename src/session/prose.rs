//! The figures of a view as a text for people, in a terminal or as Markdown.

use super::{ListWanted, Session, View};
use crate::export::markdown::escape;
use crate::export::table::Table;
use crate::model::event::FunctionId;
use crate::model::wording::count;
use crate::present::table::Overview;
use crate::query::order::SortBy;

/// How many kinds and requests are listed.
const FEW: usize = 10;

pub enum Passage {
    /// What a reader has to see.
    Finding(String),
    Words(String),
    Table(Table),
}

impl Passage {
    pub fn markdown(&self) -> String {
        match self {
            Self::Finding(words) => format!("**{}**\n", escape(words)),
            Self::Words(words) => escape(words) + "\n",
            Self::Table(table) => table.markdown(),
        }
    }
}

impl Session {
    /// The heaviest functions, or those that have changed most, and how many others there are.
    pub(crate) fn ranking(&self, view: &View, most: usize) -> (Vec<FunctionId>, usize) {
        let order = Some(self.usual_order(view)).filter(|&usual| usual != SortBy::Name);
        let mut listed = self.listed(view, order.unwrap_or(SortBy::Exclusive));
        let others = listed.drain(most.min(listed.len())..).count();
        (listed, others)
    }

    /// What the table is about, and what it shows.
    pub(crate) fn lead(&self, view: &View) -> Vec<Passage> {
        let (focus, Overview { verdict, reasons, balance, range, answer, .. }) =
            (self.focus(view), self.overview(view, 0));
        let mut passages = Vec::new();
        match (&focus.diagnosis, self.kinds(view).filter(|_| focus.drawn.is_some())) {
            (Some(_), Some(kinds)) => {
                passages.push(Passage::Words(kinds.listed[kinds.present].words.join(". ") + "."));
                passages.extend(verdict.map(Passage::Finding));
                passages.extend(reasons.into_iter().chain([balance + ":"]).map(Passage::Words));
            }
            (None, Some(_)) => {
                passages.extend(self.caption(&View { merged: true, ..view.clone() }).map(Passage::Finding));
                passages.extend(answer.map(Passage::Words));
            }
            _ => passages.push(Passage::Words(verdict.unwrap_or(balance + "."))),
        }
        passages.extend(range.map(|range| Passage::Words(format!("For {range} only."))));
        passages
    }

    /// The table of functions, and where requests are compared, those to look at and the other kinds.
    pub(crate) fn tables(&self, view: &View, most: usize) -> Vec<Passage> {
        let (focus, (listed, others)) = (self.focus(view), self.ranking(view, most));
        let functions = Table::of_functions(&focus.runs.now.legend, &focus.totals(view), self.rows_of(view, &listed));
        let more =
            |others: usize, noun| (others > 0).then(|| Passage::Words(format!("And {}.", count(others as u64, noun))));
        let mut passages = vec![Passage::Table(functions)];
        passages.extend(more(others, "more function"));
        if let Some(kinds) = self.kinds(view).filter(|_| focus.diagnosis.is_some()) {
            let longest = self.requests(view, &ListWanted { most: FEW / 2, ..ListWanted::default() });
            passages.extend(
                longest
                    .filter(|list| !list.listed.is_empty())
                    .map(|list| Passage::Table(Table::of_requests(list.listed))),
            );
            let (first, others) = kinds.listed.split_at(kinds.listed.len().min(FEW));
            passages.extend((first.len() > 1).then(|| Passage::Table(Table::of_kinds(first))));
            passages.extend(more(others.len() + kinds.more, "more kind"));
        }
        passages
    }

    /// `findings` follow its first words.
    pub(crate) fn markdown(&self, view: &View, most: usize, findings: Vec<String>) -> String {
        let mut passages = self.lead(view);
        passages.extend(findings.into_iter().map(Passage::Finding));
        passages.extend(self.tables(view, most));
        passages.extend(self.caveats(view).into_iter().map(Passage::Words));
        Vec::from_iter(passages.iter().map(Passage::markdown)).join("\n")
    }
}
