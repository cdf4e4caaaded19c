//! `bindgen glue WASM FOLDER` writes the wasm's JavaScript glue and its types. `bindgen pack WASM` writes `WASM.gz`.

mod likeness;
mod locals;
mod reorder;

use std::fs::{self, File};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["glue", wasm, folder] => {
            let mut bindgen = Bindgen::new();
            bindgen.input_path(wasm).web(true)?.typescript(true).out_name("core");
            Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
        }
        ["pack", wasm] => {
            // Zopfli's gzip is about 4% smaller than zlib's. More rounds gain next to nothing.
            let options =
                zopfli::Options { iteration_count: 3.try_into()?, maximum_block_splits: 0, ..Default::default() };
            let ordered = reorder::reorder(&locals::renumber(&fs::read(wasm)?)?)?;
            let packed = File::create(format!("{wasm}.gz"))?;
            Ok(zopfli::compress(options, zopfli::Format::Gzip, &ordered[..], packed)?)
        }
        _ => Err("usage: bindgen glue WASM FOLDER | bindgen pack WASM".into()),
    }
}
