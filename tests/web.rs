//! The wasm's boundary, in a real browser: what crosses it, and in which JavaScript types.
#![cfg(all(target_arch = "wasm32", feature = "wasm"))]

use exclusive_time::wasm::{Loader, Session, exercise};
use js_sys::{Float64Array, JSON, Reflect, Uint8Array};
use tsify::{Ts, Tsify};
use wasm_bindgen::{JsCast, JsError, JsValue};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const CLASSIC: &str = "0:start:0 1:start:2 1:end:5 0:end:6";

/// Whatever JavaScript might pass, be it of the right type or not.
fn js<T: Tsify>(json: &str) -> Ts<T> {
    Ts::new_unchecked(JSON::parse(json).unwrap())
}

fn loader() -> Loader {
    let mut loader = Loader::new(js(r#"{"timeline":true}"#), 1, 0).unwrap();
    assert_eq!(loader.advance(), Some(0));
    loader
}

fn finish(mut loader: Loader) -> Session {
    assert_eq!(loader.advance(), None);
    loader.finish()
}

fn read(log: &str) -> Session {
    let mut loader = loader();
    loader.feed(&Uint8Array::from(log.as_bytes()));
    finish(loader)
}

fn field<T: Tsify>(answer: Result<Ts<T>, JsError>, name: &str) -> JsValue {
    Reflect::get(&answer.unwrap().into(), &name.into()).unwrap()
}

fn json<T: Tsify>(answer: Result<Ts<T>, JsError>, name: &str) -> String {
    JSON::stringify(&field(answer, name)).unwrap().into()
}

#[wasm_bindgen_test]
fn a_report_is_plain_objects_numbers_and_nulls() {
    let report = || read("a:start:0 a:end:0.25 b:start:1 b:end:2").report(js("{}"), true);
    assert!(field(report(), "exclusive").is_null());
    assert!(json(report(), "functions").starts_with(r#"[{"name":"a","exclusive":0.25,"total":0.25,"calls":1}"#));
    assert!(json(report(), "timeline").contains(r#"{"track":0,"start":0.25,"end":1,"function":null,"depth":null}"#));
}

#[wasm_bindgen_test]
fn the_largest_figure_crosses_with_every_digit() {
    assert_eq!(
        json(read("0:start:0 0:end:9007199254740990").report(js("{}"), false), "exclusive"),
        "[9007199254740991]"
    );
}

#[wasm_bindgen_test]
fn a_chunk_may_be_larger_than_the_buffer() {
    let log: String = (0..20_000).map(|tick| format!("0:start:{tick}\n0:end:{tick}\n")).collect();
    assert_eq!(json(read(&log).report(js("{}"), false), "exclusive"), "[20000]");
}

#[wasm_bindgen_test]
fn a_refused_input_wants_no_more() {
    let mut loader = loader();
    assert!(!loader.feed(&Uint8Array::from(&[1; 1 << 17][..])));
    assert!(json(finish(loader).summary(), "diagnostics").contains("unknown-format"));
}

#[wasm_bindgen_test]
fn a_scene_is_one_typed_array_of_pieces() {
    let region = r#"{"from":0,"to":7,"zoom":100,"tracks":[{"track":0,"depths":{"start":0,"end":1}}]}"#;
    let scene = read(CLASSIC).scene(js("{}"), js(region));
    let pieces = field(scene, "pieces").dyn_into::<Float64Array>().unwrap().to_vec();
    let calls: Vec<_> = pieces.chunks(8).filter(|piece| piece[1] == 1.0).map(|piece| &piece[2..5]).collect();
    assert_eq!(calls, [[0.0, 2.0, 0.0], [2.0, 6.0, 1.0], [6.0, 7.0, 0.0]]);
}

#[wasm_bindgen_test]
fn the_colours_are_a_byte_for_each_function() {
    assert_eq!(read(CLASSIC).colours(js("{}")).unwrap(), [0, 1]);
}

#[wasm_bindgen_test]
fn a_view_may_have_parts_that_are_undefined() {
    let view = JSON::parse(r#"{"folded":[0]}"#).unwrap();
    for part in ["zoom", "trackFilter"] {
        Reflect::set(&view, &part.into(), &JsValue::UNDEFINED).unwrap();
    }
    let layout = read(CLASSIC).layout(Ts::new_unchecked(view));
    assert_eq!(json(layout, "tracks"), r#"[{"index":0,"name":"Track 1","depth":0}]"#);
}

#[wasm_bindgen_test]
fn a_view_holds_for_one_question() {
    let session = read(CLASSIC);
    assert_eq!(field(session.overview(js(r#"{"range":{"start":1,"end":5}}"#), 10), "array"), "[1,3]");
    assert_eq!(field(session.overview(js("{}"), 10), "array"), "[3,4]");
}

#[wasm_bindgen_test]
fn a_wrong_name_is_an_error() {
    let session = read(CLASSIC);
    let takes = |right: &str, wrong: &str, is_ok: &dyn Fn(&str) -> bool| {
        assert!(is_ok(&format!("{right:?}")), "{right}");
        assert!(!is_ok(&format!("{wrong:?}")), "{wrong}");
    };
    takes("folded", "foldd", &|name| session.export(js("{}"), js(name)).is_ok());
    takes("chrome", "png", &|name| session.left_out(js("{}"), Some(js(name))).is_ok());
    takes("later", "next", &|name| session.walk(js("{}"), 0, js(name)).is_ok());
    takes("B", "D", &|name| session.walkthrough(js(name)).is_ok());
    takes("Rust", "Go", &|name| session.code(js("{}"), js(r#""A""#), js(name)).is_ok());
    takes("idle-gaps", "hard", &|name| exercise(1, js(name)).is_ok());
    takes("equal", "steps", &|name| session.layout(js(&format!(r#"{{"axis":{name}}}"#))).is_ok());
    takes("dark", "drak", &|name| session.svg(js("{}"), js(&format!(r#"{{"width":400,"theme":{name}}}"#))).is_ok());
    takes("instant", "open", &|name| Loader::new(js(&format!(r#"{{"ends":{name}}}"#)), 1, 0).is_ok());
    takes("total", "share", &|name| {
        session.rows(js("{}"), js(&format!(r#"{{"by":{name},"reversed":false,"first":0,"most":9}}"#))).is_ok()
    });
}
