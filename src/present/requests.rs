//! Requests in words: their kinds, their list, and the one that is drawn.

use super::fate::{FAILED, fate};
use super::histogram::{Bin, histogram};
use crate::model::sort::order_by_time;
use crate::model::wording::{count, grouped, lower, shorten};
use crate::query::requests::{Kind, Request, Served};
use crate::query::slow::Group;
use serde::{Deserialize, Serialize};

const MOST_KINDS: usize = 100;

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Kinds {
    /// Those with the most time, and the present one.
    pub listed: Vec<ListedKind>,
    pub more: usize,
    /// An index into those.
    pub present: usize,
    pub histogram: Vec<Bin>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ListedKind {
    /// As a [`Group`] has it.
    pub name: String,
    pub label: String,
    pub service: Option<String>,
    /// Its count, its median, its 95th percentile and its failures.
    pub figures: [String; 4],
    /// The same in two short lines.
    pub words: [String; 2],
    pub failed: usize,
}

/// Which requests to list.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct ListWanted {
    /// A part of an id, of a kind's name or of a failure's message, in any case. It is looked for in all kinds.
    pub search: String,
    /// The earliest first, in place of the longest.
    pub by_start: bool,
    /// Whether that order is turned round.
    pub reversed: bool,
    /// How many.
    pub most: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RequestList {
    pub listed: Vec<ListedRequest>,
    pub more: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ListedRequest {
    pub id: String,
    pub kind: String,
    pub start: String,
    pub length: String,
    /// "⚠ charge failed: card declined", or nothing.
    pub fate: String,
}

impl Served<'_> {
    /// It is in links, so it has to find this kind again and no other.
    pub fn name(&self, kind: &Kind) -> String {
        let (legend, function) = (&self.requests.routes.legend, kind.function);
        legend.name(function) + &legend.source(function).map_or(String::new(), |source| format!(" ({source})"))
    }

    pub fn label(&self, kind: &Kind) -> String {
        self.requests.routes.legend.label(kind.function)
    }

    /// The kind that someone means by a name, or by one of its routes. Of several, it is that with the most time.
    pub fn kind_named(&self, name: &str) -> Option<usize> {
        let (kinds, routes) = (&self.requests.kinds, &self.requests.routes);
        kinds.iter().position(|kind| self.name(kind) == name).or_else(|| {
            let named = [&routes.legend, &self.trace.legend].map(|legend| legend.named(name)).concat();
            kinds.iter().position(|kind| named.iter().any(|&function| routes.stand_in(function) == kind.function))
        })
    }

    pub fn kind(&self, kind: &Kind) -> ListedKind {
        let (scale, all, failed) = (&self.trace.legend.scale, kind.requests.len(), kind.failed().count());
        let p95 = grouped(&scale.brief(kind.percentile(95)));
        let median = grouped(&scale.brief_half(kind.twice_median()));
        let [requests, failures] = [all, failed].map(|number| grouped(&number.to_string()));
        let all = count(all as u64, "request");
        ListedKind {
            name: self.name(kind),
            label: self.label(kind),
            service: self.requests.routes.legend.label_and_file(kind.function).1,
            words: [
                format!("{}: {all}, {failures} failed", self.label(kind)),
                format!("Median {median}, 95% within {p95}"),
            ],
            figures: [requests, median, p95, failures],
            failed,
        }
    }

    pub fn kinds(&self, present: usize, group: Option<&Group>, drawn: Option<&Request>) -> Kinds {
        let (all, scale) = (&self.requests.kinds, &self.trace.legend.scale);
        let shown = (0..all.len().min(MOST_KINDS)).chain((present >= MOST_KINDS).then_some(present));
        let listed = Vec::from_iter(shown.map(|at| self.kind(&all[at])));
        let histogram = histogram(scale, &all[present], group, drawn);
        Kinds { more: all.len() - listed.len(), listed, present: present.min(MOST_KINDS), histogram }
    }

    /// `is_listed` says which requests of which kind there are without a search.
    pub fn list(&self, is_listed: &dyn Fn(usize, usize) -> bool, wanted: &ListWanted) -> RequestList {
        let (search, mut found) = (lower(wanted.search.trim().trim_start_matches("0x")), Vec::new());
        let holds = |text: &str| lower(text).contains(&search);
        for (index, kind) in self.requests.kinds.iter().enumerate() {
            for (at, request) in kind.requests.iter().enumerate() {
                let is_match = || {
                    let (id, root) = (self.id(request), self.tree.node(self.roots(request)[0]).start.function());
                    let mut starts = self.nodes(std::slice::from_ref(request)).map(|id| self.tree.node(id).start);
                    holds(&id)
                        || holds(&self.trace.legend.frames[root as usize].name)
                        || request.failure.is_some()
                            && (holds(&self.fate(request))
                                || starts.any(|start| self.trace.facts.failure(start.place).is_some_and(holds)))
                };
                found.extend(if search.is_empty() { is_listed(index, at) } else { is_match() }.then_some(request));
            }
        }
        let sign = if wanted.reversed { -1 } else { 1 };
        let key = |request: &&Request| sign * if wanted.by_start { request.time.start } else { -request.length() };
        let first = order_by_time(&mut found.iter().map(key)).into_iter().take(wanted.most);
        let listed = Vec::from_iter(first.map(|at| self.request(found[at as usize])));
        RequestList { more: found.len() - listed.len(), listed }
    }

    pub fn request(&self, request: &Request) -> ListedRequest {
        let (legend, root) = (&self.trace.legend, self.tree.node(self.roots(request)[0]));
        ListedRequest {
            id: self.id(request).into(),
            kind: legend.label(root.start.function()),
            start: legend.scale.clock(request.time.start),
            length: legend.scale.brief_phrase(request.length()),
            fate: self.fate(request),
        }
    }

    /// "Request a41f: POST /order, 241 ms. ⚠ charge failed: card declined"
    pub fn caption(&self, request: &Request) -> String {
        let ListedRequest { id, kind, length, fate, .. } = self.request(request);
        format!("{}: {kind}, {length}. {fate}", shorten(&id, 64)).trim_end().trim_end_matches('.').to_owned() + "."
    }

    fn fate(&self, request: &Request) -> String {
        let failed = request.failure.map(|id| self.tree.node(id).start);
        let last = self.roots(request).last().map(|&root| self.tree.node(root).start);
        let who =
            failed.map_or(String::new(), |start| format!("{FAILED} {} ", self.trace.legend.label(start.function())));
        failed.or(last).and_then(|start| fate(self.trace, start)).map_or(String::new(), |fate| who + &fate)
    }
}
