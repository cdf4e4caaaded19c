//! What the chart asks.

use super::{Session, to_js};
use crate::query::axis::{Axis, Tick, X};
use crate::query::calls::{self, Direction};
use crate::query::window::{Piece, State, bucket_width, window};
use crate::text::shorten;
use js_sys::Float64Array;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// A bar narrower than this many pixels gets no label.
const LABELLED: f64 = 14.0;

#[derive(Serialize)]
struct Layout<'a> {
    length: X,
    names: Vec<&'a str>,
    depths: Vec<u32>,
    range: Option<Span>,
}

#[derive(Serialize)]
struct Span {
    from: X,
    to: X,
}

#[derive(Serialize)]
struct Scene {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pieces: Float64Array,
    /// The first piece of a bar, and the bar's text.
    labels: Vec<(u32, String)>,
    ticks: Vec<Tick>,
}

#[wasm_bindgen]
impl Session {
    /// Chooses the axis, and returns its length and the tracks.
    #[wasm_bindgen(unchecked_return_type = "Answer.Layout")]
    pub fn layout(&mut self, equal_steps: bool) -> JsValue {
        self.axis = if equal_steps { Axis::equal_steps(self.shown()) } else { Axis::linear(self.shown()) };
        let tracks = &self.shown().tracks;
        let (names, depths) = tracks.iter().map(|track| (&*track.name, track.depth)).unzip();
        let range = self.range.as_ref().filter(|_| self.merged.is_none());
        let range = range.map(|range| Span { from: self.axis.x(range.start), to: self.axis.x(range.end) });
        to_js(&Layout { length: self.axis.length(), names, depths, range })
    }

    /// What to draw between two positions, where one unit of the axis is `zoom` pixels wide. `rows` has three numbers
    /// for each wanted track: the track, its first depth, and the depth after its last.
    ///
    /// Each piece is seven numbers: track, row, from, to, state, function, call. A state is 4 higher where the
    /// function does not match the search.
    #[wasm_bindgen(unchecked_return_type = "Answer.Scene")]
    pub fn scene(&self, from: f64, to: f64, zoom: f64, rows: &[u32]) -> JsValue {
        let (trace, view) = (self.shown(), (from as X).max(0)..to.ceil() as X);
        let (mut numbers, mut labels) = (Vec::new(), Vec::new());
        for &[track, first, end] in rows.as_chunks().0.iter().filter(|rows| (rows[0] as usize) < trace.tracks.len()) {
            let pieces = window(trace, &self.axis, track as usize, first..end, view.clone(), bucket_width(1.0 / zoom));
            for bar in pieces.chunk_by(|a, b| (a.row, a.event) == (b.row, b.event)) {
                let Piece { row, function, event, state, .. } = bar[0];
                if (bar[bar.len() - 1].x.end - bar[0].x.start) as f64 * zoom >= LABELLED {
                    let text = match state {
                        State::Idle => "idle".into(),
                        _ if row > 0 => shorten(&trace.legend.label(function), 120),
                        _ => format!(
                            "+{}",
                            trace.legend.scale.brief(trace.events[event + 1].time - trace.events[event].time)
                        ),
                    };
                    labels.push((numbers.len() as u32 / 7, text));
                }
                let is_dimmed =
                    state != State::Idle && self.matches.as_ref().is_some_and(|matches| !matches[function as usize]);
                for piece in bar {
                    let state = piece.state as u32 + 4 * u32::from(is_dimmed);
                    let (from, to) = (piece.x.start as f64, piece.x.end as f64);
                    numbers.extend([
                        track.into(),
                        row.into(),
                        from,
                        to,
                        state.into(),
                        function.into(),
                        piece.call.into(),
                    ]);
                }
            }
        }
        to_js(&Scene {
            pieces: Float64Array::from(&numbers[..]),
            labels,
            ticks: self.axis.ticks(&trace.legend.scale, view, zoom),
        })
    }

    /// A call of the chart, or null if there is no such call.
    #[wasm_bindgen(unchecked_return_type = "Answer.Call | null")]
    pub fn call(&self, id: u32) -> JsValue {
        let trace = self.shown();
        to_js(
            &(id < trace.events.len())
                .then(|| calls::describe(trace, &self.axis, &self.totals.figures, trace.call_of(id))),
        )
    }

    /// The call next to this one.
    pub fn walk(
        &self,
        id: u32,
        #[wasm_bindgen(unchecked_param_type = "Answer.Direction")] direction: &str,
    ) -> Option<u32> {
        let direction = match direction {
            "earlier" => Direction::Earlier,
            "later" => Direction::Later,
            "caller" => Direction::Caller,
            _ => Direction::Callee,
        };
        let trace = self.shown();
        calls::walk(trace, (id < trace.events.len()).then(|| trace.call_of(id))?, direction)
    }
}
