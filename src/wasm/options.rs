//! Options as authors write them, for JavaScript. [`quoting`] and [`fence`] describe the rules.

use crate::model::{quoting, wording};
use crate::session::fence::{self, Fence};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = readList)]
pub fn read_list(list: &str) -> Vec<String> {
    quoting::entries(list, ',').into_iter().map(|entry| entry.text).collect()
}

#[wasm_bindgen(js_name = writeList)]
pub fn write_list(texts: Vec<String>, separator: char) -> String {
    crate::session::write_list(&texts, separator)
}

#[wasm_bindgen(js_name = readFence)]
pub fn read_fence(text: &str, known: Vec<String>) -> Result<Ts<Fence>, JsError> {
    Ok(fence::read(text, &known).into_ts()?)
}

#[wasm_bindgen(js_name = writeFence)]
pub fn write_fence(names: Vec<String>, values: Vec<String>, log: &str) -> String {
    fence::write(&Vec::from_iter(names.into_iter().zip(values).map(Into::into)), log)
}

#[wasm_bindgen(js_name = noOption)]
pub fn no_option(name: &str, known: Vec<String>) -> String {
    wording::no_option(name, &known)
}
