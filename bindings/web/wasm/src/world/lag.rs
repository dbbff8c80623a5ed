//! A world's calls for lag compensation.

use wasm_bindgen::prelude::*;

use super::World;
use crate::js::Result;

#[wasm_bindgen]
impl World {
    /// Keeps where every hit shape was, for lag compensation, for so many seconds: up to 2, and by default 0.
    #[wasm_bindgen(js_name = setHistory)]
    pub fn set_history(&mut self, seconds: f64) -> Result<()> {
        Ok(self.inner.set_history_s(seconds)?)
    }

    /// Until `endLagCompensation` or the next step, has shots, projectiles, casts and strikes along a line meet bodies
    /// and shapes as they were at a tick, such as a client's `poseTick`. Returns the nearest tick that the history holds.
    #[wasm_bindgen(js_name = beginLagCompensation)]
    pub fn begin_lag_compensation(&mut self, tick: f64) -> Result<f64> {
        Ok(self.inner.begin_lag_compensation(tick)?)
    }

    /// Has attacks meet the present again.
    #[wasm_bindgen(js_name = endLagCompensation)]
    pub fn end_lag_compensation(&mut self) -> Result<()> {
        Ok(self.inner.end_lag_compensation()?)
    }
}
