//! What a painter has to know: boxes and texts, in pixels, each over those before it.

use crate::model::sort::sort_by_key;
use crate::present::palette::Colour;
use serde::Serialize;
use std::ops::Range;

/// Its left, its top, its width and its height.
pub type Rectangle = [f32; 4];

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Scene {
    /// That of the whole chart, of which the screen may show a part.
    pub height: f64,
    /// How far down the ruler reaches.
    pub ruler: f32,
    pub shapes: Vec<Shape>,
    /// A dense chart has tens of thousands, so they reach JavaScript as one typed array.
    #[serde(skip)]
    pub rectangles: Vec<Rectangle>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Shape {
    /// `rectangles` are some of the scene's.
    Boxes {
        brush: Brush,
        rectangles: Range<usize>,
    },
    Text(Text),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Brush {
    pub kind: BrushKind,
    pub colour: Colour,
    /// In percent.
    pub opacity: u8,
    pub radius: f32,
    /// That of an outline, which lies inside its box.
    pub thickness: f32,
}

/// In the order in which a [`Layer`] is painted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum BrushKind {
    Fill,
    Hatch,
    /// Only what rounding would take off the box.
    Corners,
    /// A fill that lies over those.
    Underline,
    Outline,
    Dashes,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Text {
    pub text: String,
    pub x: f32,
    /// The height of the middle of its letters.
    pub y: f32,
    pub size: f32,
    pub is_bold: bool,
    /// Whether `x` is its middle, and not its start.
    pub is_centred: bool,
    pub colour: Colour,
    /// The solid fill that it lies on. An author's own may be too close to `colour`, which only a browser can tell.
    pub fill: Option<Colour>,
}

impl Brush {
    pub const fn new(kind: BrushKind, colour: Colour) -> Self {
        Self { kind, colour, opacity: 100, radius: 0.0, thickness: 1.0 }
    }

    pub const fn fill(colour: Colour, opacity: u8) -> Self {
        Self { opacity, ..Self::new(BrushKind::Fill, colour) }
    }
}

impl Text {
    pub fn new(text: String, x: f32, y: f32, size: f32, colour: Colour) -> Self {
        Self { text, x, y, size, is_bold: false, is_centred: false, colour, fill: None }
    }
}

impl Scene {
    pub fn add(&mut self, brush: Brush, rectangles: &[Rectangle]) {
        let first = self.rectangles.len();
        self.rectangles.extend(rectangles.iter().filter(|[.., width, height]| *width > 0.0 && *height > 0.0));
        if first < self.rectangles.len() {
            self.shapes.push(Shape::Boxes { brush, rectangles: first..self.rectangles.len() });
        }
    }

    pub fn write(&mut self, text: Text) {
        self.shapes.push(Shape::Text(text));
    }
}

/// Boxes gathered by brush, which makes a canvas faster and an SVG smaller.
#[derive(Default)]
pub struct Layer(Vec<(Brush, Vec<Rectangle>)>);

impl Layer {
    pub fn add(&mut self, brush: Brush, rectangle: Rectangle) {
        match self.0.iter_mut().find(|(known, _)| *known == brush) {
            Some((_, rectangles)) => rectangles.push(rectangle),
            None => self.0.push((brush, vec![rectangle])),
        }
    }

    pub fn put_on(mut self, scene: &mut Scene) {
        sort_by_key(&mut self.0, |(brush, _)| brush.kind as u8);
        self.0.into_iter().for_each(|(brush, rectangles)| scene.add(brush, &rectangles));
    }
}
