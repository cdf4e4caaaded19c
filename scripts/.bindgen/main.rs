//! `bindgen glue WASM FOLDER` writes the wasm's JavaScript glue and its types. `bindgen pack WASM` writes `WASM.xz`.

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use std::fs::File;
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
            let mut options = XzOptions::with_preset(6);
            options.set_check_sum_type(CheckType::Crc32);
            // The browser allocates the dictionary, and the wasm's instructions are not aligned.
            (options.lzma_options.dict_size, options.lzma_options.pb) = (2 << 20, 0);
            let mut packed = XzWriter::new(File::create(format!("{wasm}.xz"))?, options)?;
            std::io::copy(&mut File::open(wasm)?, &mut packed)?;
            Ok(packed.finish().map(drop)?)
        }
        _ => Err("usage: bindgen glue WASM FOLDER | bindgen pack WASM".into()),
    }
}
