//! Bytes go in, and a session comes out.

use super::Session;
use crate::Analyzer;
use crate::session::{Loading, Settings};
use js_sys::Uint8Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// Reads the inputs of one session, as [`Loading`] describes.
#[wasm_bindgen]
pub struct Loader {
    loading: Loading,
    analyzer: Option<Analyzer>,
    /// Reused for every chunk, and small enough to stay in the processor's cache.
    buffer: Vec<u8>,
}

#[wasm_bindgen]
impl Loader {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: Ts<Settings>, later: usize, earlier: usize) -> Result<Self, JsError> {
        let loading = Loading::new(settings.to_rust()?, later, earlier);
        Ok(Self { loading, analyzer: None, buffer: vec![0; 64 << 10] })
    }

    /// Ends the input that has been fed, and returns the index of the one to feed next.
    pub fn advance(&mut self) -> Option<usize> {
        if let Some(analyzer) = self.analyzer.take() {
            self.loading.add(analyzer.finish());
        }
        let (input, options) = self.loading.wanted()?;
        self.analyzer = Some(Analyzer::new(options));
        Some(input)
    }

    /// Returns whether it wants more.
    pub fn feed(&mut self, chunk: &Uint8Array) -> bool {
        let Some(analyzer) = &mut self.analyzer else { return false };
        let (length, most) = (chunk.length(), self.buffer.len() as u32);
        for start in (0..length).step_by(most as usize) {
            let part = &mut self.buffer[..most.min(length - start) as usize];
            chunk.subarray(start, start + part.len() as u32).copy_to(part);
            analyzer.feed(part);
        }
        !analyzer.has_stopped()
    }

    /// Once there is no input to advance to.
    pub fn finish(self) -> Session {
        Session(self.loading.finish())
    }
}
