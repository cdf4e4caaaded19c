//! The testing of solutions as JavaScript sees it. It is described at [`session::Tester`] and beside it.

use crate::session::{self, Grade};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Tester(session::Tester);

#[wasm_bindgen]
impl Tester {
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str) -> Self {
        Self(session::Tester::new(source))
    }

    pub fn batch(&self) -> String {
        self.0.batch()
    }

    pub fn take(&mut self, outcomes: &str) -> Result<Option<Ts<Grade>>, JsError> {
        Ok(self.0.take(outcomes).map(|grade| grade.into_ts()).transpose()?)
    }
}

#[wasm_bindgen(js_name = harnessLogs)]
pub fn harness_logs() -> Vec<String> {
    session::harness_logs()
}

#[wasm_bindgen(js_name = gradePrinted)]
pub fn grade_printed(source: &str, printed: &str) -> Result<Option<Ts<Grade>>, JsError> {
    Ok(session::grade_printed(source, printed).map(|grade| grade.into_ts()).transpose()?)
}
