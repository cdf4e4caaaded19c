//! Options as users write them, for JavaScript. They cross as a list of names and values in turn.

use crate::session::Settings;
use crate::session::fence::{self, Fence};
use crate::session::figure::{self, Drawn};
use crate::session::options::{Mistakes, Mode, OF_ELEMENT, OF_SCRIPT, UserOptions};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What a host has to know of the options before there is a log.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    settings: Settings,
    /// With one of these, the log cannot be read at all.
    refusals: Vec<String>,
    mistakes: Vec<String>,
    mode: Mode,
    step: u32,
    is_editable: bool,
    has_timeline: bool,
}

pub fn read(written: &[String], is_element: bool) -> (UserOptions, Mistakes) {
    UserOptions::read(written.as_chunks().0, if is_element { OF_ELEMENT } else { OF_SCRIPT })
}

#[wasm_bindgen(js_name = checkOptions)]
pub fn check_options(written: Vec<String>, is_element: bool) -> Result<Ts<Checked>, JsError> {
    let (options, Mistakes { refusals, others: mistakes }) = read(&written, is_element);
    let UserOptions { mode, step, editable: is_editable, timeline: has_timeline, .. } = options;
    let (settings, step) = (options.settings(is_element), step.unwrap_or(0));
    Ok(Checked { settings, refusals, mistakes, mode, step, is_editable, has_timeline }.into_ts()?)
}

#[wasm_bindgen(js_name = writeList)]
pub fn write_list(texts: Vec<String>, separator: char) -> String {
    crate::session::write_list(&texts, separator)
}

#[wasm_bindgen(js_name = readFence)]
pub fn read_fence(text: &str) -> Result<Ts<Fence>, JsError> {
    Ok(fence::read(text).into_ts()?)
}

#[wasm_bindgen(js_name = writeFence)]
pub fn write_fence(attributes: Vec<String>) -> String {
    fence::write(attributes.as_chunks().0)
}

#[wasm_bindgen(js_name = drawFence)]
pub fn draw_fence(text: &str, src: Option<Vec<u8>>, baseline: Option<Vec<u8>>) -> Result<Ts<Drawn>, JsError> {
    Ok(figure::draw(text, [src.as_deref(), baseline.as_deref()]).into_ts()?)
}
