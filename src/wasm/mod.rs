//! The only place that knows the browser. The trace stays on this side, behind a [`Session`]. Small answers cross as
//! plain objects, and the pieces of the chart as one typed array.

mod chart;
#[cfg(feature = "wasm-full")]
mod full;
mod lesson;
mod session;

pub use session::Session;

use crate::analyzer::Analyzer;
use crate::options::Options;
use crate::time::Ends;
use js_sys::Uint8Array;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const ANSWERS: &str = r#"import type * as Answer from "../../../www/engine/answers.js";"#;

#[wasm_bindgen]
extern "C" {
    /// The page's or the worker's.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

/// A panic ends as a trap, which the host tells the user of. This leaves its cause for a bug report.
#[wasm_bindgen(start)]
pub fn log_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

/// Reads one input.
#[wasm_bindgen]
pub struct Loader {
    analyzer: Analyzer,
    /// Reused for every chunk, and small enough to stay in the processor's cache.
    buffer: Vec<u8>,
    began: f64,
}

#[wasm_bindgen]
impl Loader {
    /// With `keep_events` false, the session can only report totals.
    #[wasm_bindgen(constructor)]
    pub fn new(
        n: Option<f64>,
        inclusive: Option<bool>,
        repair: Option<bool>,
        pattern: Option<String>,
        list: u32,
        keep_events: bool,
    ) -> Self {
        let ends = inclusive.map(|inclusive| if inclusive { Ends::Inclusive } else { Ends::Instant });
        let options = Options { n: n.map(|n| n as u64), ends, repair, pattern, timeline: keep_events, list };
        Self {
            analyzer: Analyzer::new(options),
            buffer: vec![0; 64 << 10],
            began: PERFORMANCE.with(web_sys::Performance::now),
        }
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

    /// `aliases` are what to call the ids, in order.
    pub fn finish(self, is_cut_short: bool, aliases: Vec<String>) -> Session {
        let mut analysis = if is_cut_short { self.analyzer.finish_cut_short() } else { self.analyzer.finish() };
        analysis.trace.legend.aliases = aliases;
        Session::new(analysis, PERFORMANCE.with(web_sys::Performance::now) - self.began)
    }
}

/// As JSON would have it: `None` is `null`.
fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_throw()
}
