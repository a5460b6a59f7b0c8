//! `bindgen MODULE FOLDER` writes `impasse.js` and `impasse_bg.wasm`, as `wasm-bindgen --target web` would.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else { return Err("usage: bindgen MODULE FOLDER".into()) };
    Ok(Bindgen::new()
        .input_path(module)
        .out_name("impasse")
        .remove_name_section(true)
        .web(true)?
        .generate(folder)?)
}
