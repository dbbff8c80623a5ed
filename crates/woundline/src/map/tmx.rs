//! Turns Tiled's layers and objects into materials and named places.

use std::{
    collections::BTreeMap,
    io::{self, Cursor},
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
};

use tiled::{
    ChunkData, Layer, LayerTile, LayerType, ObjectShape, Properties, PropertyValue, TileLayer,
};
use woundline_ballistics::check_map_size;
use woundline_core::{
    Error, ErrorKind, Name, Result,
    math::{self, IVec2, Vec2, ivec2, vec2},
    memory,
    text::{self, quote},
};

use super::{Layout, precheck::precheck};

const DEFAULT_MATERIAL: &str = "rock";

struct Files<'a> {
    read: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    seen: Vec<PathBuf>,
    tileset_tiles: u32,
}

impl tiled::ResourceReader for Files<'_> {
    type Resource = Cursor<String>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Cursor<String>> {
        let name = path.to_string_lossy();
        // `tiled` keeps what it has read, so it asks twice only for a template that uses itself.
        if self.seen.iter().any(|seen| seen == path) {
            return Err(Error::new(ErrorKind::Syntax, format!("`{name}` refers to itself")));
        }
        let what = if self.seen.is_empty() { "map" } else { "map's tileset or template" };
        let unreadable = |error: io::Error| {
            Error::new(ErrorKind::Unavailable, format!("cannot read the {what} `{name}`: {error}"))
        };
        let bytes = (self.read)(&name).map_err(unreadable)?;
        self.seen.push(path.to_owned());
        precheck(&bytes, &mut self.tileset_tiles)
            .map(Cursor::new)
            .map_err(|error| error.in_file(&name))
    }
}

pub(super) fn read(
    path: &str,
    read: &mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Layout> {
    let path = path.replace('\\', "/");
    let mut loader = tiled::Loader::with_reader(Files { read, seen: Vec::new(), tileset_tiles: 0 });
    let invalid = |why: &dyn std::fmt::Display| {
        Error::new(ErrorKind::Syntax, format!("`{path}` is not a valid map: {why}"))
    };
    // `tiled` panics on some bad sizes. This catches any that the precheck has missed.
    let map = match catch_unwind(AssertUnwindSafe(|| loader.load_tmx_map(&path))) {
        Ok(Ok(map)) => map,
        Ok(Err(tiled::Error::ResourceLoadingError { err, .. })) => {
            return Err(err.downcast().map_or_else(|other| invalid(&other), |ours| *ours));
        }
        Ok(Err(error)) => return Err(invalid(&error)),
        Err(_) => return Err(invalid(&"its sizes do not agree")),
    };
    let mut builder = LayoutBuilder {
        path: &path,
        tile_size: vec2(map.tile_width as f32, map.tile_height as f32),
        layers: Vec::new(),
        places: Vec::new(),
    };
    map.layers().try_for_each(|layer| builder.add_layer(layer, None, Vec2::ZERO))?;
    builder.build((!map.infinite()).then(|| ivec2(map.width as i32, map.height as i32)))
}

/// The layers and places that are not decoration, in Tiled's own cells, where y points down.
struct LayoutBuilder<'a> {
    path: &'a str,
    tile_size: Vec2,
    /// From the bottom up, each with its name and material.
    layers: Vec<(TileLayer<'a>, String, Option<String>)>,
    places: Vec<(Name, Vec2)>,
}

fn property<'a>(properties: &'a Properties, key: &str) -> Option<&'a PropertyValue> {
    // Of two spellings, take the first in sorted order, as the order of a hash map varies.
    properties
        .iter()
        .filter(|(name, _)| name.trim().eq_ignore_ascii_case(key))
        .min_by_key(|(name, _)| *name)
        .map(|(_, value)| value)
}

impl<'a> LayoutBuilder<'a> {
    fn refuse(&self, kind: ErrorKind, why: impl std::fmt::Display) -> Error {
        Error::new(kind, format!("in `{}`, {why}", self.path))
    }

    fn material(&self, properties: &Properties, owner: &str) -> Result<Option<String>> {
        match property(properties, "material") {
            None => Ok(None),
            Some(PropertyValue::StringValue(name)) => {
                Ok(Some(text::fold(name.trim())).filter(|name| !name.is_empty()))
            }
            Some(_) => Err(self
                .refuse(ErrorKind::Syntax, format!("the `material` of {owner} must be a string"))),
        }
    }

    fn is_decoration(&self, layer: &Layer<'_>, owner: &str) -> Result<bool> {
        match property(&layer.properties, "decoration") {
            None => Ok(layer.user_type.eq_ignore_ascii_case("decoration")),
            Some(PropertyValue::BoolValue(value)) => Ok(*value),
            Some(PropertyValue::StringValue(word))
                if ["true", "false"].contains(&text::fold(word.trim()).as_str()) =>
            {
                Ok(word.trim().len() == 4)
            }
            Some(_) => Err(self.refuse(
                ErrorKind::Syntax,
                format!("the `decoration` of {owner} must be true or false"),
            )),
        }
    }

    fn add_layer(&mut self, layer: Layer<'a>, material: Option<&str>, offset: Vec2) -> Result<()> {
        let owner = format!("the layer {}", quote(&layer.name));
        if self.is_decoration(&layer, &owner)? {
            return Ok(());
        }
        let material = self.material(&layer.properties, &owner)?.or(material.map(String::from));
        let offset = offset + vec2(layer.offset_x, layer.offset_y) / self.tile_size;
        match layer.layer_type() {
            LayerType::Group(group) => group
                .layers()
                .try_for_each(|inner| self.add_layer(inner, material.as_deref(), offset))?,
            LayerType::Tiles(tiles) if offset.abs().cmplt(Vec2::splat(0.5)).all() => {
                self.layers.push((tiles, owner, material))
            }
            LayerType::Tiles(_) => {
                let why = format!(
                    "{owner} is offset by half a tile or more; reset its offset, or mark it as `decoration`"
                );
                return Err(self.refuse(ErrorKind::Unavailable, why));
            }
            LayerType::Objects(objects) => {
                for object in objects.objects().filter(|object| {
                    matches!(object.shape, ObjectShape::Point(..)) && !object.name.trim().is_empty()
                }) {
                    let point = vec2(object.x, object.y) / self.tile_size + offset;
                    if !point.abs().cmplt(Vec2::splat(2e6)).all() {
                        return Err(self.refuse(
                            ErrorKind::OutOfRange,
                            format!("the point {} is nowhere near the map", quote(&object.name)),
                        ));
                    }
                    self.places.push((Name::from_label(&object.name), point));
                }
            }
            LayerType::Image(_) => {}
        }
        Ok(())
    }

    /// An infinite map is as large as its chunks and places.
    fn extent(&self) -> Option<(IVec2, IVec2)> {
        let side = ivec2(ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
        let layers = self.layers.iter().filter_map(|(layer, ..)| {
            if let TileLayer::Infinite(layer) = layer { Some(layer) } else { None }
        });
        let chunks = layers
            .flat_map(|layer| layer.chunks())
            .map(|(at, _)| (IVec2::from(at) * side, (IVec2::from(at) + 1) * side));
        let places =
            self.places.iter().map(|(_, point)| (math::floor2(*point), -math::floor2(-*point)));
        chunks.chain(places).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    fn build(&self, finite: Option<IVec2>) -> Result<Layout> {
        let bounds = finite.map(|size| (IVec2::ZERO, size)).or_else(|| self.extent());
        let (low, high) = bounds.ok_or_else(|| {
            self.refuse(ErrorKind::OutOfRange, "an infinite map has no tiles, and so no size")
        })?;
        let size = (high - low).to_array().map(|side| side as u32);
        check_map_size(size[0], size[1]).map_err(|error| self.refuse(error.kind(), error))?;

        let mut cells: Vec<u8> = memory::zeroed(size[0] * size[1])?;
        let mut palette = vec![(String::from("air"), String::new())];
        for (layer, owner, material) in &self.layers {
            let mut known: BTreeMap<(usize, u32), u8> = BTreeMap::new();
            for (cell, index) in cells.iter_mut().zip(0..) {
                let Some(tile) = layer
                    .get_tile(low.x + index % size[0] as i32, high.y - 1 - index / size[0] as i32)
                else {
                    continue;
                };
                let key = (tile.tileset_index(), tile.id());
                *cell = match known.get(&key) {
                    Some(index) => *index,
                    None => *known.entry(key).or_insert(self.palette_index(
                        &mut palette,
                        &tile,
                        owner,
                        material.as_deref(),
                    )?),
                };
            }
        }
        let places = self
            .places
            .iter()
            .map(|(name, point)| (*name, [point.x - low.x as f32, high.y as f32 - point.y]));
        Ok(Layout { size, cells, palette, places: places.collect() })
    }

    /// The index in the palette of a tile's material, or else of its layer's. A new one is added.
    fn palette_index(
        &self,
        palette: &mut Vec<(String, String)>,
        tile: &LayerTile<'_>,
        layer: &str,
        inherited: Option<&str>,
    ) -> Result<u8> {
        let owner =
            format!("tile {} of the tileset {}", tile.id(), quote(&tile.get_tileset().name));
        let own = tile
            .get_tile()
            .map(|tile| self.material(&tile.properties, &owner))
            .transpose()?
            .flatten();
        let usage = format!("in `{}`, {}", self.path, if own.is_some() { &owner } else { layer });
        let material = own.as_deref().or(inherited).unwrap_or(DEFAULT_MATERIAL);
        let index = palette.iter().position(|(name, _)| name == material).unwrap_or_else(|| {
            palette.push((material.to_owned(), usage));
            palette.len() - 1
        });
        index
            .try_into()
            .map_err(|_| self.refuse(ErrorKind::Limit, "there are more than 256 materials"))
    }
}
