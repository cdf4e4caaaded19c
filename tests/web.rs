//! The wasm's boundary, in a real browser: what crosses it, and in which JavaScript types.
#![cfg(all(target_arch = "wasm32", feature = "wasm-full"))]

use exclusive_time::wasm::{Loader, Session};
use js_sys::{Float64Array, JSON, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const CLASSIC: &str = "0:start:0 1:start:2 1:end:5 0:end:6";

fn loader() -> Loader {
    Loader::new(None, None, None, None, 0, true)
}

fn read(log: &str) -> Session {
    let mut loader = loader();
    loader.feed(&Uint8Array::from(log.as_bytes()));
    loader.finish(false, Vec::new())
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap()
}

fn json(object: &JsValue, name: &str) -> String {
    JSON::stringify(&field(object, name)).unwrap().into()
}

#[wasm_bindgen_test]
fn a_report_is_plain_objects_numbers_and_nulls() {
    let report = read("a:start:0 a:end:0.25 b:start:1 b:end:2").report(true);
    assert!(field(&report, "exclusive").is_null());
    assert!(json(&report, "functions").starts_with(r#"[{"name":"a","exclusive":0.25,"total":0.25,"calls":1}"#));
    assert!(json(&report, "timeline").contains(r#"{"track":0,"start":0.25,"end":1,"function":null,"depth":null}"#));
}

#[wasm_bindgen_test]
fn the_largest_figure_crosses_with_every_digit() {
    assert_eq!(json(&read("0:start:0 0:end:9007199254740990").report(false), "exclusive"), "[9007199254740991]");
}

#[wasm_bindgen_test]
fn a_chunk_may_be_larger_than_the_buffer() {
    let log: String = (0..20_000).map(|tick| format!("0:start:{tick}\n0:end:{tick}\n")).collect();
    assert_eq!(json(&read(&log).report(false), "exclusive"), "[20000]");
}

#[wasm_bindgen_test]
fn a_refused_input_wants_no_more() {
    let mut loader = loader();
    assert!(!loader.feed(&Uint8Array::from(&[1; 1 << 17][..])));
    assert!(json(&loader.finish(false, Vec::new()).summary(), "diagnostics").contains("unknown-format"));
}

#[wasm_bindgen_test]
fn a_scene_is_one_typed_array_of_pieces() {
    let scene = read(CLASSIC).scene(0.0, 7.0, 100.0, &[0, 0, 1]);
    let pieces = field(&scene, "pieces").dyn_into::<Float64Array>().unwrap().to_vec();
    let calls: Vec<_> = pieces.chunks(7).filter(|piece| piece[1] == 1.0).map(|piece| &piece[2..5]).collect();
    assert_eq!(calls, [[0.0, 2.0, 0.0], [2.0, 6.0, 1.0], [6.0, 7.0, 0.0]]);
}

#[wasm_bindgen_test]
fn a_session_remembers_its_range() {
    let mut session = read(CLASSIC);
    session.narrow(1.0, 5.0);
    assert_eq!(field(&session.overview(10), "array"), "[1,3]");
    session.narrow(0.0, 0.0);
    assert_eq!(field(&session.overview(10), "array"), "[3,4]");
}

#[wasm_bindgen_test]
fn a_call_or_step_that_does_not_exist_is_null() {
    let mut session = read(CLASSIC);
    assert!(session.call(4).is_null() && session.step(5, "A").is_null());
    assert_eq!(session.walk(4, "later"), None);
}
