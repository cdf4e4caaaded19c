//! The list from which a request is picked.

use crate::model::sort::order_by_time;
use crate::model::trace::Legend;
use crate::model::wording::{count, lower, shorten};
use crate::query::requests::Request;
use serde::Serialize;

const LISTED: usize = 50;

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Requests {
    /// The longest of those that match.
    pub listed: Vec<ListedRequest>,
    /// How many more match.
    pub more: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ListedRequest {
    pub id: String,
    /// "GET /cart, 120 ms"
    pub label: String,
    pub facts: String,
}

/// Those whose id or root holds `search`, in any case.
pub fn list(legend: &Legend, all: &[Request], search: &str) -> Requests {
    let (by_name, search) = (legend.matching(search), lower(search));
    let is_wanted = |request: &&Request| by_name[request.function as usize] || lower(&request.id).contains(&search);
    let (wanted, scale) = (all.iter().filter(is_wanted), &legend.scale);
    let length = |request: &Request| request.time.end - request.time.start;
    let listed = |request: &Request| ListedRequest {
        id: request.id.clone(),
        label: format!("{}, {}", legend.label(request.function), scale.brief_phrase(length(request))),
        facts: format!(
            "{} · at {} · {}",
            count(request.spans.into(), "span"),
            scale.brief(request.time.start + scale.shown),
            shorten(&request.id, 34)
        ),
    };
    let wanted = Vec::from_iter(wanted);
    let longest = order_by_time(&mut wanted.iter().map(|one| -length(one))).into_iter().take(LISTED);
    Requests {
        listed: longest.map(|at| listed(wanted[at as usize])).collect(),
        more: wanted.len().saturating_sub(LISTED),
    }
}
