//! The methods by which the `woundline` crate, which owns the files, copies, writes and reads the state.

use woundline_core::{
    Result,
    codec::{Reader, Writer},
    format::{SectionReader, SectionWriter},
};

use super::Ballistics;
use crate::{
    save::{self, Shared, retune},
    settings::Settings,
    terrain::TileRect,
};

impl Ballistics {
    /// Takes the state of a subsystem with the same settings, and returns where the tiles differed.
    /// It allocates only for a map of another size.
    pub fn copy_from(&mut self, other: &Self) -> Result<Option<TileRect>> {
        let Self { config, state, targets, .. } = self;
        save::copy(config, (state, targets), (&other.state, &other.targets))
    }

    /// Writes all of the state.
    pub fn write_state(&self, out: &mut SectionWriter) {
        let materials = save::shape_materials(&self.targets);
        save::write(&Shared::of(&self.state, true), &self.targets, materials, out);
    }

    /// As [`write_state`](Self::write_state), for a subsystem with `settings` to read.
    pub fn write_retuned(&self, settings: &Settings, out: &mut SectionWriter) -> Result<()> {
        let shared = retune::renumbered(&self.config, &self.state, settings)?;
        let materials = retune::shape_materials(&self.state, &self.targets, settings)?;
        save::write(&shared, &self.targets, materials.iter().map(|(slot, id)| (*slot, id)), out);
        Ok(())
    }

    /// Fills a new subsystem. After an error it must be dropped.
    pub fn read_state(&mut self, input: &mut SectionReader<'_>) -> Result<()> {
        let Self { config, state, targets, output, .. } = self;
        save::read_shared(state, input)?.restore(config, state, targets, output)?;
        save::read_targets(config, targets, input)
    }

    /// Writes what a replica shares as a message, with or without the tiles.
    pub fn write_shared(&self, out: &mut Writer, tiles: bool) {
        Shared::of(&self.state, tiles).encode(out);
    }

    /// The reverse. Without tiles, those of a map of the same size stay.
    pub(crate) fn read_shared(&mut self, input: &mut Reader<'_>) -> Result<()> {
        let Self { config, state, targets, output, .. } = self;
        Shared::decode(input, state.pool.capacity())?.restore(config, state, targets, output)
    }
}
