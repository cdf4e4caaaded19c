//! Options as authors write them, for JavaScript. Attributes cross as a list of names and values in turn.

use crate::model::wording;
use crate::session::attributes::{Attributes, Checked};
use crate::session::fence::{self, Fence};
use crate::session::figure::{self, Drawn};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = writeList)]
pub fn write_list(texts: Vec<String>, separator: char) -> String {
    crate::session::write_list(&texts, separator)
}

#[wasm_bindgen(js_name = checkAttributes)]
pub fn check_attributes(attributes: Vec<String>) -> Result<Ts<Checked>, JsError> {
    Ok(Attributes(attributes.as_chunks().0).check().into_ts()?)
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

#[wasm_bindgen(js_name = noOption)]
pub fn no_option(name: &str, known: Vec<String>) -> String {
    wording::no_option(name, &known)
}
