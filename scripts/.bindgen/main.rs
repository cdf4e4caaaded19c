//! `bindgen WASM FOLDER` writes the wasm's JavaScript glue and its types.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args())[..] else { return Err("usage: WASM FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).out_name("core");
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
