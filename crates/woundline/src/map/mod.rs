//! A map that was made in an editor, ready to load into any world.

#[cfg(feature = "tiled")]
mod precheck;
#[cfg(feature = "tiled")]
mod tmx;

use std::{io, sync::Arc};

use woundline_ballistics::{Frame, Terrain, Tile};
use woundline_core::{
    Error, ErrorKind, Name, Result,
    codec::ensure,
    format::{Storable, v1},
    math::Vec2,
};

/// Tiles by material, and named places. Cloning is cheap.
#[derive(Clone)]
pub struct Map(Arc<Layout>);

#[derive(Clone)]
struct Layout {
    size: [u32; 2],
    /// Row by row from the bottom, as indices into `palette`.
    cells: Vec<u8>,
    /// Each material's name, and where the file first uses it, for error messages.
    palette: Vec<(String, String)>,
    /// In tiles.
    places: Vec<(Name, [f32; 2])>,
}

impl Map {
    /// The largest map file, and the most that its layers may hold once decompressed, in bytes.
    pub const MAX_BYTES: usize = 256 << 20;

    /// Reads a map made in Tiled, which needs the `tiled` feature. `read_file` is asked for `path`,
    /// then for its tilesets and templates by paths that start from it. No image is read.
    pub fn from_tmx(
        path: &str,
        mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        #[cfg(feature = "tiled")]
        return tmx::read(path, &mut read_file).map(|layout| Self(Arc::new(layout)));
        #[cfg(not(feature = "tiled"))]
        {
            _ = &mut read_file;
            Err(Error::new(
                ErrorKind::Unavailable,
                format!("reading `{path}` needs the `tiled` feature"),
            ))
        }
    }

    /// Its width and height in tiles.
    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    pub(crate) fn cells(&self) -> &[u8] {
        &self.0.cells
    }

    /// The palette as tiles of one world, whose settings must have each material.
    pub(crate) fn tiles_in(&self, terrain: &Terrain) -> Result<Vec<Tile>> {
        let tile = |(material, usage): &(String, String)| {
            terrain
                .material_id(material)
                .map(Tile::new)
                .map_err(|error| Error::new(error.kind(), format!("{usage}: {error}")))
        };
        self.0.palette.iter().map(tile).collect()
    }

    /// The named places in the game's units.
    pub(crate) fn places_in(&self, frame: Frame) -> Vec<(Name, [f32; 2])> {
        self.0
            .places
            .iter()
            .map(|(name, point)| (*name, frame.point_out(Vec2::from(*point))))
            .collect()
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Map")
            .field("size", &self.0.size)
            .field("places", &self.0.places)
            .finish_non_exhaustive()
    }
}

impl Storable for Map {
    type Stored = v1::Map;

    fn to_stored(&self) -> v1::Map {
        let Layout { size, cells, palette, places } = Layout::clone(&self.0);
        v1::Map { size, cells, palette, places }
    }

    fn from_stored(v1::Map { size, cells, palette, places }: v1::Map) -> Result<Self> {
        woundline_ballistics::check_map_size(size[0], size[1])?;
        let is_whole = cells.len() == (size[0] * size[1]) as usize
            && cells.iter().all(|cell| usize::from(*cell) < palette.len());
        ensure(is_whole, "a map lacks tiles")?;
        Ok(Self(Arc::new(Layout { size, cells, palette, places })))
    }
}

pub(crate) fn find_place(places: &[(Name, [f32; 2])], word: &str) -> Result<[f32; 2]> {
    let name = Name::from_label(word);
    let mut found = places.iter().filter(|place| place.0 == name);
    match (found.next(), found.count()) {
        (Some(place), 0) => Ok(place.1),
        (Some(_), more) => Err(Error::new(
            ErrorKind::NotApplicable,
            format!("the map has {} places called `{name}`; give each its own name", more + 1),
        )),
        (None, _) => Err(Error::unknown("place", word, places.iter().map(|place| place.0))),
    }
}
