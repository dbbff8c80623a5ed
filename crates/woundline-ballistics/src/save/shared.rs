//! The clocks, tiles, shards and missiles as plain values, on their way to or from a file or a replica.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, Result, check,
    codec::{Reader, Writer, ensure},
    format::{SectionReader, SectionWriter, v2},
    math::{self, Vec3},
    point::Point,
};

use crate::{
    level::{Level, MeshStore},
    missiles::{Missiles, check_air_velocity, is_in_range},
    settings::TEMPERATURES,
    shards::{CoolingClock, Shard},
    state::{Config, Output, State, Targets},
    systems::{
        explosion::explosive,
        level::{self, Replacement},
    },
    terrain::TileRuns,
};

/// The shared state that is neither a tile nor a shard.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Counters {
    pub(super) tick: u64,
    pub(super) next_burst: u32,
    pub(super) temperature: f32,
    pub(super) cooling: u64,
    pub(super) evicted: u64,
    pub(super) refused: u64,
}

impl Counters {
    pub(crate) fn of(state: &State) -> Self {
        let State {
            tick,
            next_burst,
            temperature,
            cooling,
            ref pool,
            terrain: _,
            level: _,
            missiles: _,
        } = *state;
        let (evicted, refused) = (pool.evicted, pool.refused);
        Self { tick, next_burst, temperature, cooling: cooling.0, evicted, refused }
    }
}

/// A copy of a [`State`].
pub(crate) struct Shared {
    pub(super) counters: Counters,
    pub(super) size: [u32; 2],
    pub(super) runs: Option<TileRuns>,
    /// Each with whether it rests. They are in order of id, so that equal states make equal files.
    pub(crate) shards: Vec<(Shard, bool)>,
    pub(super) missiles: Missiles,
    /// Only one that has been read has it. One that is being written is given the state's own.
    pub(super) level: Option<Level>,
}

impl Shared {
    pub(crate) fn of(state: &State, with_tiles: bool) -> Self {
        let shards = state.pool.shards_at(&state.pool.order_of_id()).collect();
        Self { shards, ..Self::without_shards(state, with_tiles) }
    }

    pub(crate) fn without_shards(state: &State, with_tiles: bool) -> Self {
        let (terrain, shards) = (&state.terrain, Vec::new());
        let runs = (with_tiles && state.level.is_none()).then(|| terrain.runs(terrain.whole()));
        let missiles = state.missiles.clone();
        Self {
            counters: Counters::of(state),
            size: terrain.size(),
            runs,
            shards,
            missiles,
            level: None,
        }
    }

    pub(crate) fn encode(&self, level: Option<&Level>, out: &mut Writer) {
        out.put(&(self.counters, self.size, &self.runs, &self.shards, &self.missiles));
        let mut sections = SectionWriter::default();
        level
            .iter()
            .for_each(|level| level.write(&mut sections, Ok).expect("no voxel is converted"));
        out.put_bytes(&sections.finish());
    }

    pub(crate) fn decode(
        input: &mut Reader<'_>,
        fresh: &State,
        meshes: &MeshStore,
    ) -> Result<Self> {
        let ((counters, size, runs), mut shards) = (input.take()?, Vec::new());
        input.take_list(&mut shards, fresh.pool.capacity())?;
        let (missiles, mut sections) =
            (input.take()?, SectionReader::new(input.take()?, v2::TAGS)?);
        let level = Level::read(&mut sections, fresh.terrain.materials(), meshes)?;
        sections.finish().map(|()| Self { counters, size, runs, shards, missiles, level })
    }

    /// Checks it, and makes it the state. Without tiles, those of a map of the same size stay.
    pub(crate) fn restore(
        self,
        config: &mut Config,
        state: &mut State,
        targets: &mut Targets,
        output: &mut Output,
    ) -> Result<()> {
        ensure(self.level.is_none() || self.runs.is_none(), "it has both tiles and a level")?;
        if self.level.is_some() || state.level.is_some() || state.terrain.size() != self.size {
            let new = self
                .level
                .map_or(Replacement::Map(self.size), |level| Replacement::Level(level.into()));
            level::replace(config, (state, targets, output), new)?;
        }
        targets.deflected.clear();
        output.events.clear();
        self.runs.map_or(Ok(()), |runs| state.terrain.overwrite(&runs))?;
        targets.relay.incoming.clear();
        replace_missiles(config, state, &self.missiles)?;
        replace_shards(config, state, self.counters, self.shards)
    }
}

pub(crate) fn replace_missiles(config: &Config, state: &mut State, new: &Missiles) -> Result<()> {
    check_missiles(config, state, new)?;
    // One of them may throw fragments.
    if !new.thrown.is_empty() {
        state.pool.reserve_depth(false)?;
    }
    state.missiles.copy_from(new);
    Ok(())
}

/// Refuses missiles from a file or a message that the simulation could not have made.
pub(crate) fn check_missiles(config: &Config, state: &State, new: &Missiles) -> Result<()> {
    let (settings, Missiles { projectiles, thrown, air_velocity, refused }) =
        (&config.settings, new);
    for (what, count, capacity, key) in [
        ("projectiles", projectiles.len(), settings.projectiles.capacity, "projectiles.capacity"),
        ("thrown things", thrown.len(), settings.thrown.capacity, "thrown.capacity"),
    ] {
        if count > capacity as usize {
            return Err(Error::full(what, capacity, key));
        }
    }
    let fits = |vector: Vec3| state.level.is_some() || vector.z == 0.0;
    let can_fly = |position: Vec3, velocity: Vec3| {
        is_in_range(position, velocity) && fits(position) && fits(velocity)
    };
    ensure(
        check_air_velocity(Point::new(*air_velocity, true), true).is_ok()
            && fits(*air_velocity)
            && *refused < 1 << 62,
        "a count is out of range",
    )?;
    for each in projectiles.iter() {
        ensure(
            usize::from(each.round) < config.tuning.rounds.len()
                && can_fly(each.position, each.velocity),
            "a projectile's cartridge, place or speed is out of range",
        )?;
    }
    for each in thrown {
        explosive(config, state.terrain.frame, each.explosion.charge)?;
        ensure(can_fly(each.position, each.velocity), "a thrown thing is out of range")?;
    }
    Ok(())
}

/// Each of `shards` says whether it rests.
pub(crate) fn replace_shards(
    config: &Config,
    state: &mut State,
    counters: Counters,
    mut shards: Vec<(Shard, bool)>,
) -> Result<()> {
    let Counters { tick, next_burst, temperature, cooling, evicted, refused } = counters;
    check::within("the temperature", temperature, TEMPERATURES)?;
    ensure(tick.max(evicted).max(refused) < 1 << 62, "a count is out of range")?;
    ensure(shards.len() <= state.pool.capacity() as usize, "there are more shards than fit")?;
    shards.iter().try_for_each(|(shard, rests)| check_shard(config, state, shard, *rests))?;
    shards.sort_unstable_by_key(|(shard, _)| shard.data.id);
    ensure(shards.is_sorted_by(|a, b| a.0.data.id < b.0.data.id), "two shards have one id")?;

    (state.tick, state.next_burst, state.temperature) = (tick, next_burst, temperature);
    state.cooling = CoolingClock(cooling);
    (state.pool.evicted, state.pool.refused) = (evicted, refused);
    state.clear_shards();
    if shards.iter().any(|(shard, _)| shard.data.is_fragment()) {
        state.pool.reserve_depth(false)?;
    }
    // Oldest first, which puts each queue of resting shards in the order in which they expire.
    shards.sort_by_key(|(shard, _)| !state.now().wrapping_sub(shard.since));
    for (shard, rests) in &shards {
        if *rests {
            state.pool.rest(shard);
        } else {
            state.pool.launch(shard, &config.tuning);
        }
    }
    state.pool.forget_transitions();
    Ok(())
}

/// Refuses a shard from a file or a message that the simulation could not have made.
pub(crate) fn check_shard(
    config: &Config,
    state: &State,
    shard: &Shard,
    rests: bool,
) -> Result<()> {
    let (data, tuning) = (&shard.data, &config.tuning);
    ensure(
        usize::from(data.class) < tuning.classes.len()
            && usize::from(data.material) < tuning.shard_materials.len()
            && usize::from(data.weapon) < tuning.weapons.len()
            && shard.velocity.abs().max_element() <= 1e6,
        "a shard's class, material, weapon or speed is out of range",
    )?;
    let is_known =
        !data.is_fragment() || data.came_through().index() < state.terrain.materials().len();
    ensure(
        is_known && shard.position.abs().cmple(Vec3::splat(1e9)).all(),
        "a shard's past or place is out of range",
    )?;
    if state.level.is_some() {
        return Ok(());
    }
    let position = shard.position.truncate();
    ensure(
        state.terrain.index(math::floor2(position)).is_some()
            && (data.is_fragment() || [shard.position.z, shard.velocity.z] == [0.0; 2])
            && (!rests || state.terrain.index(data.support(position)).is_some()),
        "a shard is off the map",
    )
}
