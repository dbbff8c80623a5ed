//! `woundline-bind FILE.wasm FOLDER` runs wasm-bindgen, at the version that the lock file names.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(env::args_os())[..] else {
        return Err("usage: woundline-bind FILE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("woundline").web(true)?.typescript(true);
    // Its checks refuse a freed object before a call starts. An exception from within a call would
    // leave the world borrowed for good.
    bindgen.debug(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
