//! A dense scene has tens of thousands of pieces, so they cross as one typed array.

use crate::present::ruler::Tick;
use crate::present::scene::{Scene, ScenePiece, Stem};
use crate::query::window::Piece;
use js_sys::Float64Array;
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct PackedScene {
    /// Eight numbers for each: track, row, from, to, state, function, call, colour. A dimmed state is 4 higher.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pieces: Float64Array,
    /// The first piece of a bar, and the bar's texts, the longest first.
    labels: Vec<(usize, Vec<String>)>,
    stems: Vec<Stem>,
    ticks: Vec<Tick>,
}

impl From<Scene> for PackedScene {
    fn from(Scene { pieces, labels, stems, ticks }: Scene) -> Self {
        let numbers: Vec<[f64; 8]> = pieces.into_iter().map(numbers).collect();
        Self { pieces: numbers.as_flattened().into(), labels, stems, ticks }
    }
}

fn numbers(ScenePiece { track, piece, colour, is_dimmed }: ScenePiece) -> [f64; 8] {
    let Piece { row, x, state, function, call, .. } = piece;
    let state = state as u32 + 4 * u32::from(is_dimmed);
    [track as f64, row.into(), x.start as f64, x.end as f64, state.into(), function.into(), call.into(), colour.into()]
}
