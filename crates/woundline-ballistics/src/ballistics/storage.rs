//! The methods by which the `woundline` crate, which owns the files, copies, writes and reads the state.

use woundline_core::{
    Result,
    codec::{Reader, Writer},
    format::{SectionReader, SectionWriter},
};

use super::Ballistics;
use crate::{
    events::Event,
    level::MeshStore,
    save::{self, Shared, retune},
    settings::Settings,
    shards::Shard,
    terrain::Terrain,
};

/// The shards of a state whose other sections have been written.
pub struct UnwrittenShards(Vec<(Shard, bool)>);

impl UnwrittenShards {
    /// Does the next of two steps, sorting and writing, and returns whether their sections are now added.
    pub fn advance(&mut self, out: &mut SectionWriter) -> bool {
        let is_sorted = self.0.is_sorted_by_key(|(shard, _)| shard.data.id);
        match is_sorted {
            true => save::write_shards(self.0.iter().copied(), out),
            false => self.0.sort_unstable_by_key(|(shard, _)| shard.data.id),
        }
        is_sorted
    }
}

impl Ballistics {
    /// Takes the state of a subsystem with the same settings, and returns the event for the tiles or the
    /// level, if they differed. It allocates only for a map or a grid of another size.
    pub fn copy_from(&mut self, other: &Self) -> Result<Option<Event>> {
        let Self { config, state, targets, output, .. } = self;
        save::copy(config, (state, targets, output), (&other.state, &other.targets))
            .inspect(|_| self.reserve())
    }

    /// Writes all of the state but the meshes themselves.
    pub fn write_state(&self, out: &mut SectionWriter) {
        self.write_all_but_shards(out);
        save::write_shards(self.state.pool.shards_at(&self.state.pool.order_of_id()), out);
    }

    /// As [`write_state`](Self::write_state), but the shards are only copied, which is far quicker.
    pub fn begin_writing_state(&self, out: &mut SectionWriter) -> UnwrittenShards {
        self.write_all_but_shards(out);
        UnwrittenShards(self.state.pool.all().collect())
    }

    fn write_all_but_shards(&self, out: &mut SectionWriter) {
        let materials = save::shape_materials(&self.targets);
        save::write(&Shared::without_shards(&self.state, true), &self.targets, materials, out);
        self.state
            .level
            .iter()
            .for_each(|level| level.write(out, Ok).expect("no voxel is converted"));
    }

    /// As [`write_state`](Self::write_state), for a subsystem with `settings` to read.
    pub fn write_retuned(&self, settings: &Settings, out: &mut SectionWriter) -> Result<()> {
        let shared = retune::renumbered(&self.config, &self.state, settings)?;
        let materials = retune::shape_materials(&self.state, &self.targets, settings)?;
        let materials = materials.iter().map(|(slot, id)| (*slot, id));
        save::write(&shared, &self.targets, materials, out);
        save::write_shards(shared.shards.iter().copied(), out);
        let (old, new) = (&self.state.terrain, Terrain::new(settings, 1, 1)?);
        self.state
            .level
            .iter()
            .try_for_each(|level| level.write(out, |tile| retune::renumber_tile(tile, old, &new)))
    }

    /// Fills a new subsystem. After an error it must be dropped.
    pub fn read_state(&mut self, input: &mut SectionReader<'_>, meshes: &MeshStore) -> Result<()> {
        let Self { config, state, targets, output, .. } = self;
        save::read_shared(state, input, meshes)?.restore(config, state, targets, output)?;
        save::read_targets(config, state.level.is_some(), targets, input)
            .inspect(|()| self.reserve())
    }

    /// Writes what a replica shares as a message, with or without the tiles.
    pub fn write_shared(&self, out: &mut Writer, tiles: bool) {
        Shared::of(&self.state, tiles).encode(self.state.level.as_deref(), out);
    }

    /// The reverse. Without tiles, those of a map of the same size stay.
    pub(crate) fn read_shared(&mut self, input: &mut Reader<'_>, meshes: &MeshStore) -> Result<()> {
        let Self { config, state, targets, output, .. } = self;
        Shared::decode(input, state, meshes)?
            .restore(config, state, targets, output)
            .inspect(|()| self.reserve())
    }
}
