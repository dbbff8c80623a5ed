//! The state as a whole: copied for a rollback, written, and read back checked.

mod retune;
mod stored;

use serde::{Deserialize, Serialize};
use woundline_core::{
    Result, check,
    codec::{Reader, Writer, ensure},
    format::{SectionReader, SectionWriter, Storable, v1, v2},
    math,
};

pub use retune::renumber;

use crate::{
    ballistics::Ballistics,
    settings::TEMPERATURES,
    shapes::Grid,
    shards::{CoolingClock, Shard},
    systems::tiles::TileEditor,
    terrain::{TileRect, TileRuns},
};

/// The shared state that is neither a tile nor a shard.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Counters {
    pub(crate) tick: u64,
    pub(crate) next_burst: u32,
    pub(crate) temperature: f32,
    pub(crate) cooling: u64,
    pub(crate) evicted: u64,
    pub(crate) refused: u64,
}

impl Ballistics {
    /// Takes the state of a half with the same settings, and returns where the tiles differed. It
    /// allocates only for a map of another size.
    pub fn copy_from(&mut self, other: &Self) -> Result<Option<TileRect>> {
        if self.state.terrain.size() != other.state.terrain.size() {
            self.targets.grid = Grid::new(other.state.terrain.dimensions(), &self.config.tuning)?;
        }
        (self.state.tick, self.state.next_burst) = (other.state.tick, other.state.next_burst);
        (self.state.temperature, self.state.cooling) =
            (other.state.temperature, other.state.cooling);
        self.state.pool.copy_from(&other.state.pool);
        self.targets.shapes.all.copy_from(&other.targets.shapes.all);
        self.targets.shapes.mark_replaced();
        self.targets.hits.clone_from(&other.targets.hits);
        Ok(self.state.terrain.copy_from(&other.state.terrain))
    }

    /// Writes all of the state.
    pub fn write_state(&self, out: &mut SectionWriter) {
        let terrain = &self.state.terrain;
        self.write_with(&terrain.runs(terrain.whole()), &self.shards_by_id(), out);
    }

    fn write_with(&self, runs: &TileRuns, shards: &[(Shard, bool)], out: &mut SectionWriter) {
        let size = self.state.terrain.size();
        out.value(v2::COUNTERS, &self.counters().to_stored());
        out.value(v2::TERRAIN, &v1::Terrain { size, runs: Some(runs.to_stored()) });
        out.list(v2::SHARDS, shards);
        out.pool(v2::SHAPES, &self.targets.shapes.all);
        out.list(v2::HITS, &self.targets.hits);
    }

    /// Fills a new subsystem. After an error it must be dropped.
    pub fn read_state(&mut self, input: &mut SectionReader<'_>) -> Result<()> {
        if let Some(v1::Terrain { size, runs }) = input.value(v2::TERRAIN)? {
            self.replace_tiles(size, Option::from_stored(runs)?)?;
        }
        let counters = Option::from_stored(input.value(v2::COUNTERS)?)?.unwrap_or(self.counters());
        self.replace_shards(counters, input.list(v2::SHARDS, self.state.pool.capacity())?)?;
        input.pool(v2::SHAPES, &mut self.targets.shapes.all)?;
        self.targets.shapes.mark_replaced();
        for (_, shape) in self.targets.shapes.all.iter() {
            ensure(shape.outline.is_valid(), "a hit shape is out of range")?;
            shape.armour.map_or(Ok(()), |armour| self.check_armour(armour))?;
        }
        self.targets.hits.append(&mut input.list(v2::HITS, u32::MAX)?);
        ensure(
            self.targets
                .hits
                .iter()
                .all(|hit| (0.0..=1e12).contains(&hit.damage) && (0.0..=1.0).contains(&hit.heat)),
            "a pending hit is out of range",
        )
    }

    /// Writes what a replica shares, with or without the tiles.
    pub fn write_shared(&self, out: &mut Writer, tiles: bool) {
        let runs = tiles.then(|| self.state.terrain.runs(self.state.terrain.whole()));
        out.put(&(self.counters(), self.state.terrain.size(), runs, self.shards_by_id()));
    }

    /// In order, so that equal states make equal files. Each says whether it rests.
    pub(crate) fn shards_by_id(&self) -> Vec<(Shard, bool)> {
        let mut shards = Vec::from_iter(self.state.pool.all());
        shards.sort_unstable_by_key(|(shard, _)| shard.data.id);
        shards
    }

    /// The reverse. Without tiles, those of a map of the same size stay.
    pub fn read_shared(&mut self, input: &mut Reader<'_>) -> Result<()> {
        let (counters, size, runs) = input.take()?;
        self.replace_tiles(size, runs)?;
        let mut shards = Vec::new();
        input.take_list(&mut shards, self.state.pool.capacity())?;
        self.replace_shards(counters, shards)
    }

    fn replace_tiles(&mut self, [width, height]: [u32; 2], runs: Option<TileRuns>) -> Result<()> {
        if self.state.terrain.size() != [width, height] {
            TileEditor::new(&self.config, &mut self.state, &mut self.output)
                .new_map(&mut self.targets, [width, height])?;
        }
        self.output.events.clear();
        runs.map_or(Ok(()), |runs| self.state.terrain.overwrite(&runs))
    }

    pub(crate) fn counters(&self) -> Counters {
        Counters {
            tick: self.state.tick,
            next_burst: self.state.next_burst,
            temperature: self.state.temperature,
            cooling: self.state.cooling.0,
            evicted: self.state.pool.evicted,
            refused: self.state.pool.refused,
        }
    }

    /// Each of `shards` says whether it rests.
    pub(crate) fn replace_shards(
        &mut self,
        counters: Counters,
        mut shards: Vec<(Shard, bool)>,
    ) -> Result<()> {
        let Counters { tick, next_burst, temperature, cooling, evicted, refused } = counters;
        check::within("the temperature", temperature, TEMPERATURES)?;
        ensure(tick.max(evicted).max(refused) < 1 << 62, "a count is out of range")?;
        ensure(
            shards.len() <= self.state.pool.capacity() as usize,
            "there are more shards than fit",
        )?;
        shards.iter().try_for_each(|(shard, rests)| self.check_shard(shard, *rests))?;
        shards.sort_unstable_by_key(|(shard, _)| shard.data.id);
        ensure(shards.is_sorted_by(|a, b| a.0.data.id < b.0.data.id), "two shards have one id")?;

        (self.state.tick, self.state.next_burst, self.state.temperature) =
            (tick, next_burst, temperature);
        (self.state.cooling, self.state.pool.evicted, self.state.pool.refused) =
            (CoolingClock(cooling), evicted, refused);
        self.state.pool.clear(self.state.terrain.chunks());
        // The order in which they came to rest, which is that of their queues.
        shards.sort_by_key(|(shard, _)| !self.state.now().wrapping_sub(shard.since));
        for (shard, rests) in &shards {
            if *rests {
                self.state.pool.rest(shard);
            } else {
                self.state.pool.launch(shard, &self.config.tuning);
            }
        }
        self.state.pool.forget_transitions();
        Ok(())
    }

    pub(crate) fn check_shard(&self, shard: &Shard, rests: bool) -> Result<()> {
        let (data, tuning) = (&shard.data, &self.config.tuning);
        ensure(
            usize::from(data.class) < tuning.classes.len()
                && usize::from(data.material) < tuning.shard_materials.len()
                && usize::from(data.weapon) < tuning.weapons.len()
                && shard.velocity.abs().max_element() <= 1e6,
            "a shard's class, material, weapon or speed is out of range",
        )?;
        ensure(
            self.state.terrain.index(math::floor2(shard.position)).is_some()
                && (!rests || self.state.terrain.index(data.support(shard.position)).is_some()),
            "a shard is off the map",
        )
    }
}
