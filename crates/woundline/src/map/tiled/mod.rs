//! Reads a map made in Tiled. `xml` and `json` turn a file into a `document`; `layers`, `tilesets`
//! and `terrain` find what it means.

mod cells;
mod document;
mod files;
mod json;
mod layers;
mod palette;
mod properties;
mod terrain;
mod tilesets;
mod xml;

use std::{io, rc::Rc};

use woundline_ballistics::check_map_size;
use woundline_core::{
    Error, ErrorKind, Result,
    math::{self, IVec2, Vec2, ivec2, vec2},
    memory,
    text::quote,
};

use self::{
    document::{Element, Kind, Source, malformed},
    files::Files,
    layers::Layers,
    palette::Palette,
    properties::Properties,
    terrain::Painter,
    tilesets::Tilesets,
};
use super::Layout;

/// An infinite map grows by squares of this many cells, whatever the size of its file's chunks.
const CHUNK_SIDE: i32 = 16;

pub(super) fn read(
    path: &str,
    read: &mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Layout> {
    let mut files = Files::new(read);
    let (source, mut map) = files.open(path.replace('\\', "/"), Kind::Map)?;
    let source = Rc::new(source);
    let cell_size = cell_size(&source, &map, &mut files)?;
    let is_infinite = matches!(map.get("infinite"), Some("1" | "true"));
    let stated_size = (!is_infinite).then(|| source.size(&map)).transpose()?;
    let tilesets = Tilesets::new(source.clone(), &mut map)?;
    let mut layers = Layers::new(&source, cell_size, stated_size);
    layers.add(&map, None, &mut files)?;

    let stated =
        stated_size.map(|[width, height]| [IVec2::ZERO, ivec2(width as i32, height as i32)]);
    let bounds @ [low, high] = stated.or_else(|| extent(&layers)).ok_or_else(|| {
        let why = "an infinite map has no tiles, and so no size";
        source.blame(map.line_of("infinite"), Error::new(ErrorKind::OutOfRange, why))
    })?;
    let size = (high - low).to_array().map(|side| side as u32);
    check_map_size(size[0], size[1])
        .map_err(|error| source.blame(map.line_of("infinite"), error))?;

    let (mut palette, properties) = (Palette::new(), Properties::of(&map, &source, &mut files)?);
    if properties.decoration == Some(true) {
        files.warn(&source, &map, "`decoration` has no effect on a whole map");
    }
    let fallback = palette.choose((&source, &map), &properties, palette::DEFAULT)?;
    let cells = memory::zeroed(size[0] * size[1])?;
    let mut painter = Painter {
        source: &source,
        files: &mut files,
        tilesets,
        palette,
        cell_size,
        fallback,
        bounds,
        cells,
    };
    (0..layers.layers.len()).try_for_each(|index| painter.paint(&layers.layers, index))?;
    let Painter { palette, cells, .. } = painter;

    let places = layers
        .places
        .iter()
        .map(|(name, point)| (*name, [point.x - low.x as f32, high.y as f32 - point.y]));
    Ok(Layout {
        path: source.path.clone(),
        size,
        palette: palette.finish(&cells),
        cells,
        places: places.collect(),
        warnings: files.warnings,
    })
}

/// Checks the map's grid, and returns the size of a cell in pixels.
fn cell_size(source: &Source, map: &Element, files: &mut Files<'_>) -> Result<Vec2> {
    let orientation = map.get("orientation").unwrap_or_default();
    if orientation != "orthogonal" {
        let why = format!(
            "the orientation {} is not supported; the map must be orthogonal",
            quote(orientation)
        );
        return Err(
            source.blame(map.line_of("orientation"), Error::new(ErrorKind::Unavailable, why))
        );
    }
    let [width, height]: [u32; 2] =
        [source.whole(map, "tilewidth")?, source.whole(map, "tileheight")?];
    if width == 0 || height == 0 {
        let why = "`tilewidth` and `tileheight` must be above 0";
        return Err(source.blame(map.line_of("tilewidth"), malformed(why)));
    }
    if width != height {
        let why = format!(
            "the cells of {width} x {height} pixels become squares, so the map looks stretched"
        );
        files.warn(source, map, why);
    }
    Ok(vec2(width as f32, height as f32))
}

/// An infinite map is as large as its chunks and places.
fn extent(layers: &Layers<'_>) -> Option<[IVec2; 2]> {
    let round_down = |at: IVec2| at.div_euclid(IVec2::splat(CHUNK_SIDE)) * CHUNK_SIDE;
    let blocks = layers.layers.iter().flat_map(|layer| &layer.blocks);
    let chunks =
        blocks.map(|block| [round_down(block.corner), -round_down(-block.corner - block.size)]);
    let places =
        layers.places.iter().map(|(_, point)| [math::floor2(*point), -math::floor2(-*point)]);
    chunks.chain(places).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
