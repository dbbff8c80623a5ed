//! `woundline-bind FILE.wasm FOLDER` runs wasm-bindgen, at the version that the lock file names.

use std::{env, error::Error, fs};

use wasm_bindgen_cli_support::Bindgen;

/// An entry of the section `target_features`: used, and the length of its name.
const MULTIVALUE: &[u8] = b"+\x0amultivalue";

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(env::args_os())[..] else {
        return Err("usage: woundline-bind FILE.wasm FOLDER".into());
    };
    // Where a module lists multiple return values, wasm-bindgen makes an array for each `Result`.
    let mut module = fs::read(wasm)?;
    if let Some(sign) = module.windows(MULTIVALUE.len()).rposition(|bytes| bytes == MULTIVALUE) {
        module[sign] = b'-';
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_bytes("woundline", module).out_name("woundline").web(true)?.typescript(true);
    // Its checks refuse a freed object before a call starts. An exception from within a call would
    // leave the world borrowed for good.
    bindgen.debug(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
