//! Playing a replay.

use wasm_bindgen::prelude::*;

use crate::{
    js::{Result, Typed, object, read, types},
    world::World,
};

/// A replay that is being played into a world.
#[wasm_bindgen]
pub struct Replay(woundline::Replay);

#[wasm_bindgen]
impl Replay {
    /// Makes `world` what it was when the recording began.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &types::Bytes, world: &mut World) -> Result<Replay> {
        Ok(Self(woundline::Replay::open(&read::bytes("the replay", file)?, &mut world.inner)?))
    }

    /// Plays one tick with its inputs, and returns whether there is more.
    pub fn step(&mut self, world: &mut World) -> Result<bool> {
        Ok(self.0.step(&mut world.inner)?)
    }

    /// Whether the file ends early. It then plays as far as it goes.
    #[wasm_bindgen(getter, js_name = isCutOff)]
    pub fn is_cut_off(&self) -> bool {
        self.0.is_cut_off()
    }

    /// That of the build which recorded it. If it is not this build's, the replay is played unchecked.
    #[wasm_bindgen(getter, js_name = simulationVersion)]
    pub fn simulation_version(&self) -> u32 {
        self.0.simulation_version()
    }

    /// The first tick so far at which the world differed from the recording.
    pub fn divergence(&self) -> types::Divergence {
        let found = self.0.divergence().map(|it| {
            let subsystems = Vec::from_iter(it.subsystems.iter().map(ToString::to_string));
            object(&[("tick", &it.tick), ("subsystems", &subsystems)])
        });
        found.typed()
    }
}
