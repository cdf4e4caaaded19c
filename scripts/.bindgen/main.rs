//! `bindgen WASM FOLDER` writes the wasm's JavaScript glue and its types. With `pack`, it packs the wasm too.

mod likeness;
mod reorder;

use std::fs::{self, File};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder, pack @ ..] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: WASM FOLDER [pack]".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).out_name("core");
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    if !pack.is_empty() {
        let path = format!("{folder}/core_bg.wasm");
        fs::write(&path, reorder::reorder(&fs::read(&path)?)?)?;
        // Zopfli's gzip is about 4% smaller than zlib's. More rounds gain next to nothing.
        let options = zopfli::Options { iteration_count: 3.try_into()?, maximum_block_splits: 0, ..Default::default() };
        zopfli::compress(options, zopfli::Format::Gzip, File::open(&path)?, File::create(path + ".gz")?)?;
    }
    Ok(())
}
