//! What is too long to cross as a list of values, and so crosses as a typed array.

use crate::present::colouring::{Colouring, KeyEntry};
use crate::present::palette::{self, Colour};
use crate::present::scene::shapes::Scene;
use js_sys::{Float32Array, Uint8Array};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct PackedScene {
    scene: Scene,
    /// The scene's rectangles, four numbers each.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    numbers: Float32Array,
}

#[derive(Serialize, Tsify)]
pub struct Colours {
    palette: Vec<Colour>,
    /// Each function's place in the palette.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    places: Uint8Array,
    key: Vec<KeyEntry>,
}

impl From<Scene> for PackedScene {
    fn from(scene: Scene) -> Self {
        Self { numbers: scene.rectangles.as_flattened().into(), scene }
    }
}

impl From<&Colouring> for Colours {
    fn from(Colouring { colours, key }: &Colouring) -> Self {
        let places = Vec::from_iter(colours.iter().map(|colour| colour.0));
        Self { palette: palette::all().collect(), places: places[..].into(), key: key.clone() }
    }
}
