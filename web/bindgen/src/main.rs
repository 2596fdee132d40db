//! `yarnscope-bindgen IN.wasm FOLDER` writes `player.wasm.gz` and its bindings, `player.js`.

mod order;

use std::{error::Error, fs, path::Path};

use libdeflater::{CompressionLvl, Compressor};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, folder] = &arguments[..] else { return Err("give IN.wasm and FOLDER".into()) };
    // A page that is opened from a file cannot import modules.
    Bindgen::new()
        .input_path(input)
        .out_name("player")
        .no_modules(true)?
        .typescript(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    let bound = Path::new(folder).join("player_bg.wasm");
    let wasm = order::alike_together(&fs::read(&bound)?)?;
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut packed = vec![0; compressor.gzip_compress_bound(wasm.len())];
    let length = compressor.gzip_compress(&wasm, &mut packed)?;
    fs::write(Path::new(folder).join("player.wasm.gz"), &packed[..length])?;
    Ok(fs::remove_file(bound)?)
}
