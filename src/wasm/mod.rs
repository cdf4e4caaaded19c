//! The only place that knows the browser. It decides nothing: it converts arguments and answers, and tsify writes
//! their TypeScript types. An argument that does not fit its type, such as a misspelt name, is an error.

mod loader;
mod options;
mod scene;
mod session;
mod tester;
mod text;

pub use loader::Loader;
pub use session::Session;

use crate::lesson::exercise::Level;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// tsify names a type as Rust does, and cannot see what these become.
#[wasm_bindgen(typescript_custom_section)]
const ALIASES: &str = "
export type CallId = number;
export type Attribute = [string, string];
export type Colour = string;
export type Figure = number;
export type FunctionId = number;
export type Time = number;
export type X = number;
";

/// A panic ends as a trap, which the host tells the user of. This leaves its cause for a bug report.
#[wasm_bindgen(start)]
pub fn log_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

#[wasm_bindgen]
pub fn exercise(seed: u32, level: Ts<Level>) -> Result<String, JsError> {
    Ok(crate::session::exercise(seed, level.to_rust()?))
}
