//! A file's text for showing.

use crate::import::text::decode;
use crate::model::event::Place;
use crate::session::text::{self, BlockEnd};
use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Turns one file's bytes into UTF-8.
#[wasm_bindgen]
#[derive(Default)]
pub struct Decoder(decode::Decoder);

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Decoded {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    text: Uint8Array,
    /// How many bytes it took. The rest have to be given again.
    taken: usize,
    /// Whether the text is those very bytes.
    is_unchanged: bool,
}

#[wasm_bindgen]
impl Decoder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn decode(&mut self, bytes: &[u8]) -> Result<Ts<Decoded>, JsError> {
        let (text, taken) = text::decode_part(&mut self.0, bytes);
        Ok(Decoded { text: text[..].into(), taken, is_unchanged: text == bytes[..taken] }.into_ts()?)
    }

    /// The text that was held back.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn finish(mut self) -> Vec<u8> {
        let mut text = Vec::new();
        _ = self.0.finish(&mut text);
        text
    }
}

#[wasm_bindgen(js_name = blockEnd)]
pub fn block_end(text: &[u8], start: Ts<Place>, is_last: bool) -> Result<Ts<BlockEnd>, JsError> {
    Ok(text::block_end(text, start.to_rust()?, is_last).into_ts()?)
}

/// Keys and their values.
#[derive(Serialize, Tsify)]
pub struct Attributes(Vec<(String, String)>);

#[wasm_bindgen]
pub fn attributes(text: &[u8], start: Ts<Place>, place: Ts<Place>) -> Result<Ts<Attributes>, JsError> {
    Ok(Attributes(text::attributes(text, start.to_rust()?, place.to_rust()?)).into_ts()?)
}
