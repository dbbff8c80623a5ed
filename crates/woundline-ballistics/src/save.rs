//! The state as a whole: copied for a rollback, written, and read back checked.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Result, check,
    codec::{Reader, Writer, ensure},
    math,
};

use crate::{
    Ballistics, ShapeId, TileRect,
    settings::TEMPERATURES,
    shapes::Grid,
    shard::{Cooling, Shard},
    terrain::Runs,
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
        if self.terrain.size() != other.terrain.size() {
            self.grid = Grid::new(other.terrain.dimensions(), &self.tuning)?;
        }
        (self.tick, self.next_burst) = (other.tick, other.next_burst);
        (self.temperature, self.cooling) = (other.temperature, other.cooling);
        self.pool.copy_from(&other.pool);
        self.shapes.all.copy_from(&other.shapes.all);
        self.shapes.forget_caches();
        self.hits.clone_from(&other.hits);
        Ok(self.terrain.copy_from(&other.terrain))
    }

    /// Takes over another half's threads and vector instructions.
    pub fn take_engine(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.engine, &mut other.engine);
    }

    /// Starts the counters of an empty half late.
    pub fn skip_to(&mut self, tick: u64, next_burst: u32) {
        (self.tick, self.next_burst) = (tick, next_burst);
    }

    /// Whether the id still stands for a shape.
    pub fn has_shape(&self, shape: ShapeId) -> bool {
        self.shapes.all.resolve(shape.0).is_some()
    }

    /// Writes all of the state.
    pub fn write_state(&self, out: &mut Writer) {
        self.write_shared(out, true);
        self.write_shapes(out);
    }

    pub(crate) fn write_shapes(&self, out: &mut Writer) {
        self.shapes.all.write(out);
        out.put(&self.hits);
    }

    /// Fills a new half. After an error it must be dropped.
    pub fn read_state(&mut self, input: &mut Reader<'_>) -> Result<()> {
        self.read_shared(input)?;
        self.shapes.all.read(input)?;
        self.shapes.forget_caches();
        for (_, shape) in self.shapes.all.iter() {
            ensure(shape.outline.is_valid(), "a hit shape is out of range")?;
            shape.armour.map_or(Ok(()), |armour| self.check_armour(armour))?;
        }
        input.take_list(&mut self.hits, u32::MAX)?;
        ensure(
            self.hits
                .iter()
                .all(|hit| (0.0..=1e12).contains(&hit.damage) && (0.0..=1.0).contains(&hit.heat)),
            "a pending hit is out of range",
        )
    }

    /// Writes what a replica shares, with or without the tiles.
    pub fn write_shared(&self, out: &mut Writer, tiles: bool) {
        let runs = tiles.then(|| self.terrain.runs(self.terrain.whole()));
        self.write_tiles_and_shards(runs, &self.shards_by_id(), out);
    }

    /// In order, so that equal states make equal files. Each says whether it rests.
    pub(crate) fn shards_by_id(&self) -> Vec<(Shard, bool)> {
        let mut shards = Vec::from_iter(self.pool.all());
        shards.sort_unstable_by_key(|(shard, _)| shard.record.id);
        shards
    }

    pub(crate) fn write_tiles_and_shards(
        &self,
        runs: Option<Runs>,
        shards: &[(Shard, bool)],
        out: &mut Writer,
    ) {
        out.put(&(self.counters(), self.terrain.size(), runs, shards));
    }

    /// The reverse. Without tiles, those of a map of the same size stay.
    pub fn read_shared(&mut self, input: &mut Reader<'_>) -> Result<()> {
        let (counters, [width, height]): (Counters, [u32; 2]) = input.take()?;
        if self.terrain.size() != [width, height] {
            self.new_map(width, height)?;
        }
        input.take::<Option<Runs>>()?.map_or(Ok(()), |runs| self.terrain.overwrite(&runs))?;
        let mut shards = Vec::new();
        input.take_list(&mut shards, self.pool.capacity())?;
        self.events.clear();
        self.replace_shards(counters, shards)
    }

    pub(crate) fn counters(&self) -> Counters {
        Counters {
            tick: self.tick,
            next_burst: self.next_burst,
            temperature: self.temperature,
            cooling: self.cooling.0,
            evicted: self.pool.evicted,
            refused: self.pool.refused,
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
        ensure(shards.len() <= self.pool.capacity() as usize, "there are more shards than fit")?;
        shards.iter().try_for_each(|(shard, rests)| self.check_shard(shard, *rests))?;
        shards.sort_unstable_by_key(|(shard, _)| shard.record.id);
        ensure(
            shards.is_sorted_by(|a, b| a.0.record.id < b.0.record.id),
            "two shards have one id",
        )?;

        (self.tick, self.next_burst, self.temperature) = (tick, next_burst, temperature);
        (self.cooling, self.pool.evicted, self.pool.refused) = (Cooling(cooling), evicted, refused);
        self.pool.clear(self.terrain.chunks());
        // The order in which they came to rest, which is that of their queues.
        shards.sort_by_key(|(shard, _)| !self.now().wrapping_sub(shard.since));
        for (shard, rests) in &shards {
            if *rests {
                self.pool.rest(shard);
            } else {
                self.pool.launch(shard, &self.tuning);
            }
        }
        self.forget_shards();
        Ok(())
    }

    pub(crate) fn check_shard(&self, shard: &Shard, rests: bool) -> Result<()> {
        let (record, tuning) = (&shard.record, &self.tuning);
        ensure(
            usize::from(record.class) < tuning.classes.len()
                && usize::from(record.material) < tuning.shard_materials.len()
                && usize::from(record.weapon) < tuning.weapons.len()
                && shard.velocity.abs().max_element() <= 1e6,
            "a shard's class, material, weapon or speed is out of range",
        )?;
        ensure(
            self.terrain.index(math::floor2(shard.position)).is_some()
                && (!rests || self.terrain.index(record.support(shard.position)).is_some()),
            "a shard is off the map",
        )
    }
}
