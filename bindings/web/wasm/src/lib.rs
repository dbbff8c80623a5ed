//! The classes of the npm package. They convert arguments and results, and hold no rules.
//! Their comments become those of the package's types.

mod console;
mod creature;
mod drawing;
mod js;
mod net;
mod replay;
mod reports;
mod scenery;
mod world;

use wasm_bindgen::prelude::*;
use woundline::SimdLevel;

use crate::js::{Result, Typed, types::Texts};

#[wasm_bindgen(start)]
fn start() {
    // Without this, a panic would reach JavaScript as the word "unreachable".
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&format!("a bug in Woundline: {panic}"))
    }));
}

/// Returns the kinds of vector instructions that it tried.
#[wasm_bindgen(js_name = selfTest)]
pub fn self_test() -> Result<Texts> {
    woundline::self_test(1)?;
    Ok(Vec::from_iter(SimdLevel::available().map(SimdLevel::name)).typed())
}

#[wasm_bindgen(js_name = simulationVersion)]
pub fn simulation_version() -> u32 {
    woundline::SIMULATION_VERSION
}
