//! Loading a map, and its named places.

use woundline_ballistics::{self as ballistics, Tile, TileRect};
use woundline_core::{Name, Result};

use crate::{Map, World, input::Input, journal::Entry, map::find_place};

/// Rows written at a time, so that the largest map needs no second copy of itself.
const BAND: u32 = 64;

/// Maps that were made in an editor.
impl World {
    /// Replaces the terrain and the named places, and removes every shard and particle. Bodies and
    /// shapes stay.
    pub fn load_map(&mut self, map: &Map) -> Result<()> {
        self.apply(Input::LoadMap(map.clone())).map(drop)
    }

    /// The map's named places. A name may stand more than once.
    pub fn places(&self) -> &[(Name, [f32; 2])] {
        &self.places
    }

    /// The one place with this name.
    pub fn place(&self, name: &str) -> Result<[f32; 2]> {
        find_place(&self.places, name)
    }

    pub(crate) fn lay_out(&mut self, map: &Map) -> Result<()> {
        let palette = map.tiles_in(self.terrain()?)?;
        let (half, [width, height]) = (self.ballistics_mut()?, map.size());
        half.apply(&ballistics::Input::NewMap([width, height]))?;
        for (y, cells) in
            (0..).step_by(BAND as usize).zip(map.cells().chunks((BAND * width) as usize))
        {
            let tiles: Vec<Tile> = cells.iter().map(|cell| palette[usize::from(*cell)]).collect();
            let rect = TileRect { x: 0, y, width, height: BAND.min(height - y) };
            half.apply(&ballistics::Input::WriteTiles(rect, tiles.into()))?;
        }
        let places = map.places_in(half.frame());
        self.forget_map();
        self.collect_events();
        self.log(|| Entry::Places(places.clone()));
        self.places = places;
        Ok(())
    }

    pub(crate) fn forget_map(&mut self) {
        self.places.clear();
        self.triggers.clear();
        self.clear_particles();
    }
}
