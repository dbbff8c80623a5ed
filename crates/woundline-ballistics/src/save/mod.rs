//! The state as a whole: copied for a rollback, written, and read back checked.

mod retune;

use serde::{Deserialize, Serialize};
use woundline_core::{
    Result, check,
    codec::{Reader, Writer, ensure},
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
    tick: u64,
    next_burst: u32,
    temperature: f32,
    cooling: u64,
    evicted: u64,
    refused: u64,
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
    pub fn write_state(&self, out: &mut Writer) {
        self.write_shared(out, true);
        self.write_shapes(out);
    }

    pub(crate) fn write_shapes(&self, out: &mut Writer) {
        self.targets.shapes.all.write(out);
        out.put(&self.targets.hits);
    }

    /// Fills a new half. After an error it must be dropped.
    pub fn read_state(&mut self, input: &mut Reader<'_>) -> Result<()> {
        self.read_shared(input)?;
        self.targets.shapes.all.read(input)?;
        self.targets.shapes.mark_replaced();
        for (_, shape) in self.targets.shapes.all.iter() {
            ensure(shape.outline.is_valid(), "a hit shape is out of range")?;
            shape.armour.map_or(Ok(()), |armour| self.check_armour(armour))?;
        }
        input.take_list(&mut self.targets.hits, u32::MAX)?;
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
        self.write_tiles_and_shards(runs, &self.shards_by_id(), out);
    }

    /// In order, so that equal states make equal files. Each says whether it rests.
    pub(crate) fn shards_by_id(&self) -> Vec<(Shard, bool)> {
        let mut shards = Vec::from_iter(self.state.pool.all());
        shards.sort_unstable_by_key(|(shard, _)| shard.data.id);
        shards
    }

    pub(crate) fn write_tiles_and_shards(
        &self,
        runs: Option<TileRuns>,
        shards: &[(Shard, bool)],
        out: &mut Writer,
    ) {
        out.put(&(self.counters(), self.state.terrain.size(), runs, shards));
    }

    /// The reverse. Without tiles, those of a map of the same size stay.
    pub fn read_shared(&mut self, input: &mut Reader<'_>) -> Result<()> {
        let (counters, [width, height]): (Counters, [u32; 2]) = input.take()?;
        if self.state.terrain.size() != [width, height] {
            TileEditor::new(&self.config, &mut self.state, &mut self.output)
                .new_map(&mut self.targets, [width, height])?;
        }
        input
            .take::<Option<TileRuns>>()?
            .map_or(Ok(()), |runs| self.state.terrain.overwrite(&runs))?;
        let mut shards = Vec::new();
        input.take_list(&mut shards, self.state.pool.capacity())?;
        self.output.events.clear();
        self.replace_shards(counters, shards)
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
