//! Bytes go in, and a session comes out.

use super::Session;
use crate::Analyzer;
use crate::session::{self, Settings};
use js_sys::Uint8Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// Reads one input.
#[wasm_bindgen]
pub struct Loader {
    analyzer: Analyzer,
    settings: Settings,
    /// Reused for every chunk, and small enough to stay in the processor's cache.
    buffer: Vec<u8>,
}

#[wasm_bindgen]
impl Loader {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: Ts<Settings>) -> Result<Self, JsError> {
        let settings = settings.to_rust()?;
        Ok(Self { analyzer: Analyzer::new(settings.options()), settings, buffer: vec![0; 64 << 10] })
    }

    /// Returns whether it wants more.
    pub fn feed(&mut self, chunk: &Uint8Array) -> bool {
        let (length, most) = (chunk.length(), self.buffer.len() as u32);
        for start in (0..length).step_by(most as usize) {
            let part = &mut self.buffer[..most.min(length - start) as usize];
            chunk.subarray(start, start + part.len() as u32).copy_to(part);
            self.analyzer.feed(part);
        }
        !self.analyzer.has_stopped()
    }

    /// It takes the baseline over, if one is given.
    pub fn finish(self, baseline: Option<Session>) -> Session {
        let session = session::Session::new(self.analyzer.finish(), self.settings);
        Session(match baseline {
            Some(baseline) => session.compared_with(baseline.0),
            None => session,
        })
    }
}
