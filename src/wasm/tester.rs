//! [`session::Tester`] as JavaScript sees it. The methods are described there.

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
