//! [`session::Session`] as JavaScript sees it. The methods are described there.

use super::options::read;
use super::scene::{Colours, PackedScene};
use crate::Report;
use crate::lesson::code::{CodeLine, Language};
use crate::lesson::quiz::Verdict;
use crate::lesson::step::Formulation;
use crate::model::event::Place;
use crate::model::time::Time;
use crate::present::call::Call;
use crate::present::hiding::Hiding;
use crate::present::notes::PlacedNote;
use crate::present::relatives::Relatives;
use crate::present::requests::{Kinds, ListWanted, RequestList};
use crate::present::scene::{Hit, Screen};
use crate::present::table::{Matches, Overview};
use crate::query::axis::X;
use crate::query::calls::Direction;
use crate::query::places::Mark;
use crate::session::options::Attribute;
use crate::session::{
    self, Export, FigureView, Layout, LeftOut, Line, LineFields, Remedies, RoleChoice, Rows, RowsWanted, Step, Summary,
    View, Walkthrough,
};
use js_sys::{Array, Uint8Array};
use serde::Serialize;
use std::ops::Range;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

#[derive(Serialize, Tsify)]
pub struct TimeRange(Range<Time>);

#[derive(Serialize, Tsify)]
pub struct Written(Vec<Attribute>);

#[wasm_bindgen]
pub struct Session(pub(super) session::Session);

#[wasm_bindgen]
impl Session {
    pub fn summary(&self) -> Result<Ts<Summary>> {
        to_js(self.0.summary())
    }

    pub fn marks(&self, view: Ts<View>, from: Ts<Place>, to: Ts<Place>) -> Result<Vec<Ts<Mark>>> {
        list_to_js(&self.0.marks(&view.to_rust()?, from.to_rust()?..to.to_rust()?))
    }

    pub fn fields(&self, lines: Vec<Ts<Line>>) -> Result<Vec<Ts<LineFields>>> {
        let mut read = Vec::new();
        for line in &lines {
            read.push(line.to_rust()?);
        }
        list_to_js(&self.0.fields(&read))
    }

    pub fn roles(&self, line: Ts<Line>, field: usize) -> Result<Vec<Ts<RoleChoice>>> {
        list_to_js(&self.0.roles(&line.to_rust()?, field))
    }

    pub fn remedies(&self, text: Option<String>, diagnostic: usize) -> Result<Ts<Remedies>> {
        to_js(self.0.remedies(text.as_deref(), diagnostic))
    }

    #[wasm_bindgen(js_name = figureView)]
    pub fn figure_view(&self, options: Vec<String>, is_element: bool) -> Result<Ts<FigureView>> {
        to_js(self.0.figure_view(&read(&options, is_element).0))
    }

    #[wasm_bindgen(js_name = optionsOf)]
    pub fn options_of(&self, view: Ts<View>) -> Result<Ts<Written>> {
        to_js(Written(self.0.options_of(&view.to_rust()?)))
    }

    pub fn colours(&self, view: Ts<View>) -> Result<Ts<Colours>> {
        to_js((&*self.0.colours(&view.to_rust()?)).into())
    }

    pub fn notes(&self, view: Ts<View>, pixels: f64) -> Result<Vec<Ts<PlacedNote>>> {
        list_to_js(&self.0.notes(&view.to_rust()?, pixels))
    }

    pub fn layout(&self, view: Ts<View>) -> Result<Ts<Layout>> {
        to_js(self.0.layout(&view.to_rust()?))
    }

    #[wasm_bindgen(js_name = timeBetween)]
    pub fn time_between(&self, view: Ts<View>, from: f64, to: f64) -> Result<Option<Ts<TimeRange>>> {
        self.0.time_between(&view.to_rust()?, from as X, to as X).map(TimeRange).map(to_js).transpose()
    }

    pub fn scene(&self, view: Ts<View>, screen: Ts<Screen>) -> Result<Ts<PackedScene>> {
        to_js(self.0.scene(&view.to_rust()?, &screen.to_rust()?).into())
    }

    pub fn minimap(&self, view: Ts<View>, screen: Ts<Screen>) -> Result<Ts<PackedScene>> {
        to_js(self.0.minimap(&view.to_rust()?, &screen.to_rust()?).into())
    }

    pub fn hit(&self, view: Ts<View>, screen: Ts<Screen>, x: f32, y: f64) -> Result<Ts<Hit>> {
        to_js(self.0.hit(&view.to_rust()?, &screen.to_rust()?, x, y))
    }

    #[wasm_bindgen(js_name = scrollTo)]
    pub fn scroll_to(&self, view: Ts<View>, screen: Ts<Screen>, track: usize, row: u32) -> Result<Option<f64>> {
        Ok(self.0.scroll_to(&view.to_rust()?, &screen.to_rust()?, track, row))
    }

    #[wasm_bindgen(js_name = scrollToFunction)]
    pub fn scroll_to_function(&self, view: Ts<View>, screen: Ts<Screen>, function: u32) -> Result<Option<f64>> {
        Ok(self.0.scroll_to_function(&view.to_rust()?, &screen.to_rust()?, function))
    }

    pub fn call(&self, view: Ts<View>, event: u32) -> Result<Option<Ts<Call>>> {
        self.0.call(&view.to_rust()?, event).map(to_js).transpose()
    }

    pub fn walk(&self, view: Ts<View>, event: u32, direction: Ts<Direction>) -> Result<Option<u32>> {
        Ok(self.0.walk(&view.to_rust()?, event, direction.to_rust()?))
    }

    pub fn find(&self, view: Ts<View>, from: Option<u32>, forwards: bool) -> Result<Option<u32>> {
        Ok(self.0.find(&view.to_rust()?, from, forwards))
    }

    pub fn overview(&self, view: Ts<View>, most: usize) -> Result<Ts<Overview>> {
        to_js(self.0.overview(&view.to_rust()?, most))
    }

    pub fn rows(&self, view: Ts<View>, wanted: Ts<RowsWanted>) -> Result<Ts<Rows>> {
        to_js(self.0.rows(&view.to_rust()?, &wanted.to_rust()?))
    }

    pub fn matches(&self, view: Ts<View>) -> Result<Option<Ts<Matches>>> {
        self.0.matches(&view.to_rust()?).map(to_js).transpose()
    }

    pub fn relatives(&self, view: Ts<View>, id: u32) -> Result<Option<Ts<Relatives>>> {
        self.0.relatives(&view.to_rust()?, id).map(to_js).transpose()
    }

    pub fn hidings(&self, id: u32) -> Result<Vec<Ts<Hiding>>> {
        list_to_js(&self.0.hidings(id))
    }

    pub fn hidden(&self, view: Ts<View>) -> Result<Vec<Ts<Hiding>>> {
        list_to_js(&self.0.hidden(&view.to_rust()?))
    }

    pub fn kinds(&self, view: Ts<View>) -> Result<Option<Ts<Kinds>>> {
        self.0.kinds(&view.to_rust()?).map(to_js).transpose()
    }

    pub fn requests(&self, view: Ts<View>, wanted: Ts<ListWanted>) -> Result<Option<Ts<RequestList>>> {
        self.0.requests(&view.to_rust()?, &wanted.to_rust()?).map(to_js).transpose()
    }

    pub fn step(&self, view: Ts<View>, formulation: Ts<Formulation>) -> Result<Option<Ts<Step>>> {
        self.0.step(&view.to_rust()?, formulation.to_rust()?).map(to_js).transpose()
    }

    pub fn code(
        &self,
        view: Ts<View>,
        formulation: Ts<Formulation>,
        language: Ts<Language>,
    ) -> Result<Vec<Ts<CodeLine>>> {
        list_to_js(&self.0.code(&view.to_rust()?, formulation.to_rust()?, language.to_rust()?))
    }

    pub fn check(&self, view: Ts<View>, formulation: Ts<Formulation>, answer: &str) -> Result<Ts<Verdict>> {
        to_js(self.0.check(&view.to_rust()?, formulation.to_rust()?, answer))
    }

    pub fn labels(&self) -> Vec<String> {
        self.0.labels()
    }

    pub fn walkthrough(&self, formulation: Ts<Formulation>) -> Result<Ts<Walkthrough>> {
        to_js(self.0.walkthrough(formulation.to_rust()?))
    }

    pub fn report(&self, view: Ts<View>, timeline: bool) -> Result<Ts<Report>> {
        to_js(self.0.report(&view.to_rust()?, timeline))
    }

    pub fn svg(&self, view: Ts<View>, options: Vec<String>) -> Result<String> {
        Ok(self.0.svg(&view.to_rust()?, &read(&options, false).0.picture()))
    }

    /// `attributes` are names and values in turn.
    pub fn figure(&self, attributes: Vec<String>) -> String {
        self.0.figure(attributes.as_chunks().0)
    }

    #[wasm_bindgen(js_name = leftOut)]
    pub fn left_out(&self, view: Ts<View>) -> Result<Ts<LeftOut>> {
        to_js(self.0.left_out(&view.to_rust()?))
    }

    /// The file comes in parts, which are moved out of the wasm's memory as they fill.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>[]")]
    pub fn export(&self, view: Ts<View>, kind: Ts<Export>) -> Result<Array> {
        let (parts, mut part) = (Array::new(), String::new());
        let write = &mut |text: &str| {
            part += text;
            if part.len() > 1 << 20 {
                parts.push(&Uint8Array::from(part.as_bytes()));
                part.clear();
            }
        };
        self.0.export(&view.to_rust()?, kind.to_rust()?, write).map_err(JsError::new)?;
        parts.push(&Uint8Array::from(part.as_bytes()));
        Ok(parts)
    }
}

fn list_to_js<T: Tsify + Serialize>(answers: &[T]) -> Result<Vec<Ts<T>>> {
    let mut list = Vec::new();
    for answer in answers {
        list.push(answer.into_ts()?);
    }
    Ok(list)
}

fn to_js<T: Tsify + Serialize>(answer: T) -> Result<Ts<T>> {
    Ok(answer.into_ts()?)
}
