//! `yarnscope-bindgen IN.wasm FOLDER NAME` writes `NAME.wasm.gz` and its bindings, `NAME.js`.

mod likeness;
mod order;

use std::{error::Error, fs, path::Path};

use libdeflater::{CompressionLvl, Compressor};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [input, folder, name] = &arguments[..] else {
        return Err("give IN.wasm, FOLDER and NAME".into());
    };
    // A page that is opened from a file cannot import modules.
    Bindgen::new()
        .input_path(input)
        .out_name(name)
        .no_modules(true)?
        .typescript(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    let bound = Path::new(folder).join(format!("{name}_bg.wasm"));
    let wasm = order::alike_together(&fs::read(&bound)?)?;
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut packed = vec![0; compressor.gzip_compress_bound(wasm.len())];
    let length = compressor.gzip_compress(&wasm, &mut packed)?;
    fs::write(Path::new(folder).join(format!("{name}.wasm.gz")), &packed[..length])?;
    Ok(fs::remove_file(bound)?)
}
