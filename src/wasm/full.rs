//! What the element never asks. The lean build leaves it out, to stay small.

use super::lesson::formulation;
use super::{Session, to_js};
use crate::lesson::exercise::{self, LEVELS};
use crate::lesson::walkthrough::{COLUMNS, Row, walkthrough};
use crate::output::Theme;
use crate::output::export::{self, csv_row, markdown_row};
use crate::output::svg::{Picture, svg};
use crate::query::merge::merge;
use crate::query::relatives::relatives;
use crate::query::{calls, table};
use crate::time::Time;
use js_sys::{Array, Uint8Array};
use serde::Serialize;
use std::ops::Range;
use wasm_bindgen::prelude::*;

#[derive(Serialize)]
struct Matches {
    functions: u32,
    exclusive: String,
    share: String,
}

#[derive(Serialize)]
struct Walkthrough {
    columns: [&'static str; 6],
    rows: Vec<Row>,
    markdown: String,
    csv: String,
}

impl Session {
    fn range_or_all(&self) -> Range<Time> {
        self.range.clone().unwrap_or(self.analysis.trace.span())
    }
}

#[wasm_bindgen]
impl Session {
    /// Shows the selected range with equal stacks summed, or the timeline again. A new layout must follow.
    pub fn merge(&mut self, is_merged: bool) {
        self.merged = None;
        self.merged = is_merged.then(|| merge(&self.analysis.trace, &self.range_or_all()));
    }

    /// Searches the functions' names, in any case. Empty text ends the search.
    #[wasm_bindgen(unchecked_return_type = "Answer.Matches | null")]
    pub fn search(&mut self, text: &str) -> JsValue {
        let (legend, text) = (&self.analysis.trace.legend, text.to_lowercase());
        let is_match = |function| legend.label(function).to_lowercase().contains(&text);
        self.matches = (!text.is_empty()).then(|| (0..legend.frames.len() as u32).map(is_match).collect());
        to_js(&self.matches.as_ref().map(|matches| {
            let matching = || self.totals.figures.iter().zip(matches).filter(|(_, is_match)| **is_match);
            let time = matching().map(|(figures, _)| figures.exclusive).sum();
            Matches {
                functions: matching().count() as u32,
                exclusive: legend.scale.phrase(time),
                share: table::share(time, self.totals.running),
            }
        }))
    }

    /// The next or the last call that matches the search.
    pub fn find(&self, from: Option<u32>, forwards: bool) -> Option<u32> {
        calls::find(
            self.shown(),
            self.matches.as_ref()?,
            from.filter(|&from| from < self.shown().events.len()),
            forwards,
        )
    }

    /// A function's callers, callees and longest calls in the selected range.
    #[wasm_bindgen(unchecked_return_type = "Answer.Relatives")]
    pub fn relatives(&self, function: u32) -> JsValue {
        to_js(&relatives(&self.analysis.trace, function, &self.range_or_all()))
    }

    /// The walkthrough table, and the same as text.
    #[wasm_bindgen(unchecked_return_type = "Answer.Walkthrough")]
    pub fn walkthrough(&self, letter: &str) -> JsValue {
        let rows = walkthrough(&self.analysis.trace, formulation(letter));
        let body = |line: fn(&[&str]) -> String| {
            rows.iter().map(|row| line(&row.cells.each_ref().map(String::as_str))).collect::<String>()
        };
        let markdown = markdown_row(&COLUMNS) + &markdown_row(&["---"; 6]) + &body(markdown_row);
        let csv = csv_row(&COLUMNS) + &body(csv_row);
        to_js(&Walkthrough { columns: COLUMNS, rows, markdown, csv })
    }

    /// The static picture. Without `dark`, it follows its viewer's colour scheme.
    pub fn svg(&self, width: u32, dark: Option<bool>, step: Option<u32>) -> String {
        let theme = dark.map_or(Theme::Auto, |dark| if dark { Theme::Dark } else { Theme::Light });
        svg(&self.analysis.trace, &Picture { width, theme, step })
    }

    /// A file, in parts that are moved out of the wasm's memory as they fill.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>[]")]
    pub fn export(&self, #[wasm_bindgen(unchecked_param_type = "Answer.Export")] kind: &str) -> Result<Array, JsError> {
        let (trace, parts, mut part) = (&self.analysis.trace, Array::new(), String::new());
        let write = &mut |text: &str| {
            part += text;
            if part.len() > 1 << 20 {
                parts.push(&Uint8Array::from(part.as_bytes()));
                part.clear();
            }
        };
        match kind {
            "functions" => export::functions_csv(trace, write),
            "timeline" => export::timeline_csv(trace, write),
            "folded" => export::folded(trace, write).map_err(JsError::new)?,
            _ => export::chrome(trace, write),
        }
        parts.push(&Uint8Array::from(part.as_bytes()));
        Ok(parts)
    }
}

/// The exercise of a seed, at a level from 0 to 3.
#[wasm_bindgen]
pub fn exercise(seed: u32, level: usize) -> String {
    exercise::exercise(seed, LEVELS[level.min(LEVELS.len() - 1)])
}
