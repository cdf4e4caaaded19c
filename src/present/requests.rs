//! The list from which a request is picked.

use crate::model::trace::Legend;
use crate::model::wording::{count, shorten};
use crate::query::requests::Request;
use itertools::Itertools;
use serde::Serialize;
use std::cmp::Reverse;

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
    let (by_name, search) = (legend.matching(search), search.to_lowercase());
    let is_wanted =
        |request: &&Request| by_name[request.function as usize] || request.id.to_lowercase().contains(&search);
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
    let longest = wanted.clone().enumerate().k_smallest_by_key(LISTED, |&(at, one)| (Reverse(length(one)), at));
    Requests { listed: longest.map(|(_, one)| listed(one)).collect(), more: wanted.count().saturating_sub(LISTED) }
}
