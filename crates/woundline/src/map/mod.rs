//! A map that was made in an editor, ready to load into any world. Reading it needs no world:
//! which words name materials is decided when it is loaded.

mod space;
#[cfg(feature = "tiled")]
mod tiled;
mod tiles;

use std::{collections::BTreeMap, io, path::Path, sync::Arc};

pub use space::{Map3d, standing::standing_place};
pub(crate) use tiles::MapTiles;
use woundline_ballistics::{Frame, Material, Terrain};
use woundline_core::{Error, ErrorKind, Name, Result, math::Vec2, memory};

/// Tiles by material, and named places. Cloning is cheap.
#[derive(Clone)]
pub struct Map(Arc<Layout>);

#[cfg_attr(not(feature = "tiled"), allow(dead_code))]
struct Layout {
    path: String,
    size: [u32; 2],
    /// Row by row from the bottom, as indices into `palette`.
    cells: Vec<u16>,
    palette: Vec<Choice>,
    /// In tiles.
    places: Vec<(Name, [f32; 2])>,
    /// Those that hold in every world.
    warnings: Vec<Error>,
}

/// A word in the file that may name a cell's material.
#[cfg_attr(not(feature = "tiled"), allow(dead_code))]
struct Choice {
    word: String,
    if_unknown: IfUnknown,
    /// How high a cell stands in a floor plan, if the file says. It is NaN if what it says is no number.
    height_m: Option<f32>,
    /// Whether a cell starts from this choice.
    is_used: bool,
    /// Whose word it is, such as "the layer `ground`", with its file and line.
    owner: Error,
}

/// What to do if a world has no material of that name. An index is that of an earlier choice, which
/// is tried next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "tiled"), allow(dead_code))]
enum IfUnknown {
    Refuse,
    Warn(u16),
    Skip(u16),
}

impl Choice {
    fn unknown(&self, materials: &[Material]) -> Error {
        let known = materials.iter().map(|material| material.name);
        self.refuse(Error::unknown("material", &self.word, known))
    }

    /// An error about its owner, at its owner's line.
    fn refuse(&self, error: Error) -> Error {
        let error = Error::new(error.kind(), format!("{}: {error}", self.owner.message()));
        match self.owner.location().and_then(|place| Some((place.file.as_ref()?, place.line))) {
            Some((file, line)) => error.on_line(line, "", 0..0).in_file(file),
            None => error,
        }
    }
}

/// The palette as one world reads it.
struct Resolved<'a> {
    /// By choice, for those that are used.
    materials: BTreeMap<usize, &'a Material>,
    /// By choice.
    warnings: BTreeMap<usize, Error>,
}

impl Map {
    /// The largest map file, and the most that its layers may hold once decompressed, in bytes.
    pub const MAX_BYTES: usize = 256 << 20;

    /// Reads a map made in Tiled, which needs the `tiled` feature. `read_file` is asked for `path`,
    /// then for the tilesets and templates that it needs, by paths that start from it. Each may be
    /// XML or JSON. No image is read.
    pub fn from_tiled(
        path: &str,
        mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        #[cfg(feature = "tiled")]
        return tiled::read(path, &mut read_file).map(|layout| Self(Arc::new(layout)));
        #[cfg(not(feature = "tiled"))]
        {
            _ = &mut read_file;
            Err(Error::new(
                ErrorKind::Unavailable,
                format!("reading `{path}` needs the `tiled` feature"),
            ))
        }
    }

    /// The same as [`from_tiled`](Self::from_tiled).
    pub fn from_tmx(
        path: &str,
        read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        Self::from_tiled(path, read_file)
    }

    /// Whether a path ends as Tiled's maps, tilesets and templates do.
    #[doc(hidden)]
    pub fn is_tiled_file(path: impl AsRef<Path>) -> bool {
        let path = path.as_ref().to_string_lossy().to_ascii_lowercase();
        [".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".xml", ".json"]
            .iter()
            .any(|end| path.ends_with(end))
    }

    /// Its width and height in tiles.
    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    /// What will not be as its designer may expect, in a world with this terrain's materials. Each
    /// has a message, and most have a file and a line. It fails if that world would refuse the map.
    pub fn warnings(&self, terrain: &Terrain) -> Result<Vec<Error>> {
        self.warnings_for(terrain.materials())
    }

    pub(crate) fn warnings_for(&self, materials: &[Material]) -> Result<Vec<Error>> {
        let Resolved { materials, warnings } = self.resolve(materials)?;
        let is_empty = !materials.values().any(|material| material.kind.is_solid());
        let empty = is_empty.then(|| {
            let why =
                format!("`{}` has no solid tile; terrain comes only from tile layers", self.0.path);
            Error::new(ErrorKind::NotApplicable, why)
        });
        Ok(self.0.warnings.iter().cloned().chain(warnings.into_values()).chain(empty).collect())
    }

    fn resolve<'a>(&self, materials: &'a [Material]) -> Result<Resolved<'a>> {
        let mut resolved = Resolved { materials: BTreeMap::new(), warnings: BTreeMap::new() };
        let palette = &self.0.palette;
        for first in (0..palette.len()).filter(|index| palette[*index].is_used) {
            let mut index = first;
            let material = loop {
                let choice = &palette[index];
                let named = materials.iter().find(|each| each.name.matches(&choice.word));
                index = match (named, choice.if_unknown) {
                    (Some(material), _) => break material,
                    (None, IfUnknown::Refuse) => return Err(choice.unknown(materials)),
                    (None, IfUnknown::Skip(next)) => next.into(),
                    (None, IfUnknown::Warn(next)) => {
                        resolved.warnings.entry(index).or_insert_with(|| choice.unknown(materials));
                        next.into()
                    }
                };
            };
            resolved.materials.insert(first, material);
        }
        Ok(resolved)
    }

    /// The map in the materials of one world.
    pub(crate) fn tiles_for(&self, materials: &[Material]) -> Result<MapTiles> {
        let Layout { size, cells, palette, places, .. } = &*self.0;
        let (mut names, mut indices) = (Vec::new(), vec![0; palette.len()]);
        for (choice, material) in self.resolve(materials)?.materials {
            // A world has at most 256 materials.
            indices[choice] =
                names.iter().position(|name| *name == material.name).unwrap_or_else(|| {
                    names.push(material.name);
                    names.len() - 1
                }) as u8;
        }
        let mut tiles = memory::reserved(size[0] * size[1])?;
        tiles.extend(cells.iter().map(|cell| indices[usize::from(*cell)]));
        let palette =
            names.iter().map(|name: &Name| (name.to_string(), format!("in `{}`", self.0.path)));
        Ok(MapTiles {
            size: *size,
            cells: tiles,
            palette: palette.collect(),
            places: places.clone(),
        })
    }

    /// The named places in the game's units.
    pub(crate) fn places_in(&self, frame: Frame) -> Vec<(Name, [f32; 2])> {
        places_in(&self.0.places, frame)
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

fn places_in(places: &[(Name, [f32; 2])], frame: Frame) -> Vec<(Name, [f32; 2])> {
    places.iter().map(|(name, point)| (*name, frame.point_out(Vec2::from(*point)))).collect()
}

pub(crate) fn find_place<P>(
    places: impl Iterator<Item = (Name, P)> + Clone,
    word: &str,
) -> Result<P> {
    let name = Name::from_label(word);
    let mut found = places.clone().filter(|place| place.0 == name);
    match (found.next(), found.count()) {
        (Some(place), 0) => Ok(place.1),
        (Some(_), more) => Err(Error::new(
            ErrorKind::NotApplicable,
            format!("the map has {} places called `{name}`; give each its own name", more + 1),
        )),
        (None, _) => Err(Error::unknown("place", word, places.map(|place| place.0))),
    }
}
