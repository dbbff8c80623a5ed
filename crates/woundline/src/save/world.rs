//! A whole world as a file.

use woundline_ballistics::{Ballistics, MeshStore, UnwrittenShards};
use woundline_body::Bodies;
use woundline_core::{
    Result,
    codec::{corrupt, ensure},
    container::{Container, Kind, Packer},
    format::{SectionReader, SectionWriter, upgrade, v2},
};

use super::{impossible, read_bodies, write_bodies};
use crate::{SIMULATION_VERSION, settings::Settings, state::State};

pub(crate) fn write_file(state: &State) -> Result<Vec<u8>> {
    let mut meshes = SectionWriter::default();
    meshes.list(v2::MESHES, &Vec::from_iter(state.meshes().iter().cloned()));
    Packer::whole(
        Kind::Save,
        &[write_state(state)?, meshes.finish()].concat(),
        state.settings.world.max_save_mib,
    )
}

/// The sections of the world in a file of any version, for [`read_state`].
pub(crate) fn unpack_file(file: &[u8], settings: &Settings) -> Result<Vec<u8>> {
    let file = Container::open(Kind::Save, file, settings.world.max_save_mib)?;
    upgrade::world(file.version, file.only_block()?).map_err(impossible)
}

pub(super) fn write_heading(state: &State, settings: &Settings, out: &mut SectionWriter) {
    out.value(v2::SIMULATION, &SIMULATION_VERSION);
    out.value(v2::SETTINGS, &settings.to_toml());
    out.value(v2::CLOCK, &(state.tick, state.mid_step));
    out.list(v2::PLACES, &state.places);
}

/// It names its meshes by their digests.
pub(crate) fn write_state(state: &State) -> Result<Vec<u8>> {
    write_with(state, Ballistics::write_state).map(|(out, _)| out.finish())
}

/// The same in steps, which several ticks can share.
pub(crate) struct HalfWritten(SectionWriter, Option<UnwrittenShards>);

impl HalfWritten {
    pub(crate) fn of(state: &State) -> Result<Self> {
        write_with(state, Ballistics::begin_writing_state).map(|(out, shards)| Self(out, shards))
    }

    /// Does the next step, and returns the block after the last.
    pub(crate) fn advance(&mut self) -> Option<Vec<u8>> {
        let is_whole = self.1.as_mut().is_none_or(|shards| shards.advance(&mut self.0));
        is_whole.then(|| std::mem::take(&mut self.0).finish())
    }
}

fn write_with<T>(
    state: &State,
    write_ballistics: fn(&Ballistics, &mut SectionWriter) -> T,
) -> Result<(SectionWriter, Option<T>)> {
    let mut out = SectionWriter::default();
    write_heading(state, &state.settings, &mut out);
    let left = state.ballistics.as_ref().map(|ballistics| write_ballistics(ballistics, &mut out));
    if let Some(bodies) = &state.bodies {
        write_bodies(&mut out, &state.rigs.creatures, bodies)?;
        state.rigs.write(&mut out);
    }
    Ok((out, left))
}

/// A file holds no code, so the registered effects are copied from `effects_of`. A mesh that is
/// among `meshes` is not built again.
pub(crate) fn read_state(
    sections: &[u8],
    mut meshes: MeshStore,
    effects_of: Option<&Bodies>,
    particles: bool,
) -> Result<State> {
    let mut input = SectionReader::new(sections, v2::TAGS)?;
    input.value(v2::SIMULATION)?;
    let settings = input.value(v2::SETTINGS)?.ok_or_else(|| corrupt("it has no settings"))?;
    let (tick, mid_step) = input.value(v2::CLOCK)?.unwrap_or_default();
    let places = input.list(v2::PLACES, u32::MAX)?;
    let mut settings = Settings::from_stored(&settings)?;
    settings.fx.set_enabled(particles);
    let mut state = State::new(&settings)?;
    ensure(tick < 1 << 50 && (tick > 0 || !mid_step), "the tick is out of range")?;
    (state.tick, state.mid_step, state.places) = (tick, mid_step, places);
    if let Some(ballistics) = &mut state.ballistics {
        input.each(v2::MESHES, |mesh| meshes.insert_stored(mesh))?;
        ballistics.read_state(&mut input, &meshes)?;
        ensure(ballistics.tick() == tick, "the clocks disagree")?;
    }
    let due = state.metabolic_ticks_by(tick - u64::from(mid_step));
    if let Some(bodies) = &mut state.bodies {
        effects_of.iter().for_each(|own| bodies.copy_effect_code(own));
        state.rigs.creatures = read_bodies(&mut input, bodies)?;
        ensure(bodies.tick() == due, "the clocks disagree")?;
        state.rigs.read(&mut input, &settings, bodies, state.ballistics.as_mut())?;
    }
    input.finish().map(|()| state)
}
