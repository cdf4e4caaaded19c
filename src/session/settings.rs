//! What a front end can say about an input.

use crate::{Ends, Options};
use serde::{Deserialize, Serialize};

/// How to read a log. What is left out is decided by the log itself.
#[derive(Default, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Settings {
    /// The number of functions. A float, so that one past 2^53 is told of the limit like any other that is too large.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub n: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends: Option<Ends>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repair: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<String>,
    /// Whether to keep the events. Without them a session knows only the totals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeline: Option<bool>,
    /// Which of several `logs = […]` lists, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<u32>,
    /// What to call the ids, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub names: Option<Vec<String>>,
}

impl Settings {
    pub fn options(&self) -> Options {
        Options {
            n: self.n.map(|n| n as u64),
            ends: self.ends,
            repair: self.repair,
            pattern: self.pattern.clone(),
            metric: self.metric.clone(),
            timeline: self.timeline.unwrap_or(false),
            list: self.list.unwrap_or(0),
        }
    }
}
