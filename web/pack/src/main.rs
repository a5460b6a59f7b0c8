//! `pack BUILT DIST` writes the modules in the folder BUILT as `wasm-bindgen --target web` would, and compresses the solver.
//!
//! A static host may compress WebAssembly with gzip, or not at all. LZMA leaves a quarter less than gzip, on any host.

use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [built, dist] = arguments.as_slice() else { return Err("usage: pack BUILT DIST".into()) };
    for name in ["solver", "unpack"] {
        let module = built.join(name).with_extension("wasm");
        Bindgen::new().input_path(module).remove_name_section(true).web(true)?.generate(dist)?;
    }
    let plain = dist.join("solver_bg.wasm");
    let solver = fs::read(&plain)?;
    let mut packed =
        LzmaWriter::new_use_header(Vec::new(), &LzmaOptions::with_preset(6), Some(solver.len() as u64))?;
    packed.write_all(&solver)?;
    fs::write(dist.join("solver.lzma"), packed.finish()?)?;
    Ok(fs::remove_file(plain)?)
}
