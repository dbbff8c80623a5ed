//! A map whose materials have been decided, as a world applies it and a replay stores it.

use woundline_ballistics::{Frame, Material, Tile, find_material};
use woundline_core::{
    Error, Name, Result,
    codec::ensure,
    format::{Storable, v1},
};

#[derive(Clone)]
pub(crate) struct MapTiles {
    pub(crate) size: [u32; 2],
    /// Row by row from the bottom, as indices into `palette`.
    pub(crate) cells: Vec<u8>,
    /// Each material's name, and where it is used, for error messages.
    pub(super) palette: Vec<(String, String)>,
    /// In tiles.
    pub(super) places: Vec<(Name, [f32; 2])>,
}

impl MapTiles {
    /// The palette as tiles of one world, whose settings must have each material.
    pub(crate) fn tiles_in(&self, materials: &[Material]) -> Result<Vec<Tile>> {
        let tile = |(material, usage): &(String, String)| {
            find_material(materials, material)
                .map(Tile::new)
                .map_err(|error| Error::new(error.kind(), format!("{usage}: {error}")))
        };
        self.palette.iter().map(tile).collect()
    }

    /// The named places in the game's units.
    pub(crate) fn places_in(&self, frame: Frame) -> Vec<(Name, [f32; 2])> {
        super::places_in(&self.places, frame)
    }
}

impl std::fmt::Debug for MapTiles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("MapTiles").field("size", &self.size).finish_non_exhaustive()
    }
}

impl Storable for MapTiles {
    type Stored = v1::Map;

    fn to_stored(&self) -> v1::Map {
        let Self { size, cells, palette, places } = self.clone();
        v1::Map { size, cells, palette, places }
    }

    fn from_stored(v1::Map { size, cells, palette, places }: v1::Map) -> Result<Self> {
        woundline_ballistics::check_map_size(size[0], size[1])?;
        let is_whole = cells.len() == (size[0] * size[1]) as usize
            && cells.iter().all(|cell| usize::from(*cell) < palette.len());
        ensure(is_whole, "a map lacks tiles")?;
        Ok(Self { size, cells, palette, places })
    }
}
