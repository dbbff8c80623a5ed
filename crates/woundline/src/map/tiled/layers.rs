//! Walks a map's layers, and gathers its tile layers and places. All is in Tiled's own cells, where
//! y points down.

use std::collections::BTreeMap;

use woundline_core::{
    Error, ErrorKind, Name, Result,
    math::{IVec2, Vec2, ivec2},
    text::quote,
};

use super::{
    document::{Element, Kind, Source, malformed},
    files::{Files, beside},
    properties::Properties,
};
use crate::map::Map;

/// A tile layer or group that is not decoration.
pub(super) struct Layer<'a> {
    pub(super) element: &'a Element,
    pub(super) properties: Properties,
    /// The index of its group.
    pub(super) group: Option<usize>,
    /// With those of its groups.
    pub(super) offset: Vec2,
    pub(super) has_parallax: bool,
    pub(super) blocks: Vec<Block<'a>>,
}

/// A rectangle of cells: a whole layer, or one chunk of an infinite one.
pub(super) struct Block<'a> {
    pub(super) holder: &'a Element,
    pub(super) corner: IVec2,
    pub(super) size: IVec2,
}

/// What a template gives its objects.
#[derive(Clone, Copy, Default)]
struct Template {
    name: Option<Name>,
    is_point: bool,
    is_decoration: bool,
}

pub(super) struct Layers<'a> {
    source: &'a Source,
    /// In pixels.
    cell_size: Vec2,
    /// `None` for an infinite map.
    size: Option<[u32; 2]>,
    cells: u64,
    templates: BTreeMap<&'a str, Template>,
    /// From the bottom up, each after its group.
    pub(super) layers: Vec<Layer<'a>>,
    pub(super) places: Vec<(Name, Vec2)>,
}

fn name_of(label: &str) -> Option<Name> {
    (!label.trim().is_empty()).then(|| Name::from_label(label))
}

impl<'a> Layers<'a> {
    pub(super) fn new(source: &'a Source, cell_size: Vec2, size: Option<[u32; 2]>) -> Self {
        Self {
            source,
            cell_size,
            size,
            cells: 0,
            templates: BTreeMap::new(),
            layers: Vec::new(),
            places: Vec::new(),
        }
    }

    /// Adds the layers of the map, or of the group with this index.
    pub(super) fn add(
        &mut self,
        parent: &'a Element,
        group: Option<usize>,
        files: &mut Files<'_>,
    ) -> Result<()> {
        for element in parent
            .children
            .iter()
            .filter(|child| matches!(child.kind, Kind::Group | Kind::TileLayer | Kind::ObjectLayer))
        {
            let properties = Properties::of(element, self.source, files)?;
            if properties.decoration == Some(true) {
                continue;
            }
            let outer = group.map(|group| &self.layers[group]);
            let own_offset = Vec2::from(self.source.point(element, ["offsetx", "offsety"])?);
            let offset =
                outer.map_or(Vec2::ZERO, |outer| outer.offset) + own_offset / self.cell_size;
            let has_parallax = outer.is_some_and(|outer| outer.has_parallax)
                || ["parallaxx", "parallaxy"]
                    .iter()
                    .any(|key| element.hint(key).is_some_and(|factor| factor != 1.0));
            if element.kind == Kind::ObjectLayer {
                self.add_objects(element, offset, files)?;
                continue;
            }
            let blocks = self.blocks(element, files)?;
            self.layers.push(Layer { element, properties, group, offset, has_parallax, blocks });
            if element.kind == Kind::Group {
                self.add(element, Some(self.layers.len() - 1), files)?;
            }
        }
        Ok(())
    }

    fn blocks(&mut self, layer: &'a Element, files: &mut Files<'_>) -> Result<Vec<Block<'a>>> {
        let source = self.source;
        let has_cells = !(layer.text.trim().is_empty() && layer.cells.is_empty());
        let holders = match self.size {
            _ if layer.kind == Kind::Group => Vec::new(),
            Some(size) if source.size(layer)? != size => {
                return Err(source.blame(
                    layer.line_of("width"),
                    malformed("the layer's size is not the map's"),
                ));
            }
            Some(_) if layer.all(Kind::Chunk).next().is_some() => {
                return Err(source.blame(
                    layer.line,
                    malformed("the layer has chunks, but the map is not infinite"),
                ));
            }
            Some(_) => {
                Vec::from_iter((has_cells || layer.get("encoding").is_some()).then_some(layer))
            }
            None => {
                if has_cells {
                    let why = format!(
                        "the map is infinite, so the cells of {} that are in no chunk are left out",
                        layer.label()
                    );
                    files.warn(source, layer, why);
                }
                layer.all(Kind::Chunk).collect()
            }
        };
        holders.into_iter().map(|holder| self.block(holder)).collect()
    }

    fn block(&mut self, holder: &'a Element) -> Result<Block<'a>> {
        let source = self.source;
        let past_limit =
            |why: &str| Err(source.blame(holder.line, Error::new(ErrorKind::Limit, why)));
        let corner = match holder.kind {
            Kind::Chunk => ivec2(source.whole(holder, "x")?, source.whole(holder, "y")?),
            _ => IVec2::ZERO,
        };
        if corner.to_array().iter().any(|at| at.unsigned_abs() > 1 << 20) {
            return past_limit("a chunk lies more than a million tiles from the origin");
        }
        let [width, height] = source.size(holder)?;
        self.cells += u64::from(width * height);
        if self.cells * 4 > Map::MAX_BYTES as u64 {
            return past_limit(
                "the layers together are past the limit of 256 MiB, at 4 bytes a cell",
            );
        }
        Ok(Block { holder, corner, size: ivec2(width as i32, height as i32) })
    }

    fn add_objects(
        &mut self,
        layer: &'a Element,
        offset: Vec2,
        files: &mut Files<'_>,
    ) -> Result<()> {
        let mut unused = Vec::new();
        for object in layer.all(Kind::Object) {
            let template = object
                .get("template")
                .map(|path| self.template(object, path, files))
                .unwrap_or_default();
            let name = object.get("name").map_or(template.name, name_of);
            let is_point = object.shape.map_or(template.is_point, |shape| shape == "point");
            let Some(name) = name.filter(|_| is_point) else {
                let own = Properties::of(object, self.source, files)?.decoration;
                unused.extend((!own.unwrap_or(template.is_decoration)).then_some(object));
                continue;
            };
            let point =
                Vec2::from(self.source.point(object, ["x", "y"])?) / self.cell_size + offset;
            if !point.abs().cmplt(Vec2::splat(2e6)).all() {
                let why = format!("the point {} is nowhere near the map", quote(&name));
                return Err(self.source.blame(object.line, Error::new(ErrorKind::OutOfRange, why)));
            }
            self.places.push((name, point));
        }
        if let Some(first) = unused.first() {
            let objects = match unused.len() {
                1 => format!("{} is", first.label()),
                count => format!("{count} objects are"),
            };
            let why = format!(
                "in {}, {objects} left out: objects are no terrain, and only a named point is a place",
                layer.label()
            );
            files.warn(self.source, first, why);
        }
        Ok(())
    }

    /// Most templates are for objects that we do not use, so one that cannot be read is a warning.
    fn template(&mut self, object: &Element, path: &'a str, files: &mut Files<'_>) -> Template {
        let source = self.source;
        *self.templates.entry(path).or_insert_with(|| {
            let read =
                files.open(beside(source, path), Kind::Template).and_then(|(source, root)| {
                    let Some(object) = root.all(Kind::Object).next_back() else {
                        return Ok(Template::default());
                    };
                    Ok(Template {
                        name: object.get("name").and_then(name_of),
                        is_point: object.shape == Some("point"),
                        is_decoration: Properties::of(object, &source, files)?.decoration
                            == Some(true),
                    })
                });
            read.inspect_err(|error| files.warn(source, object, error.to_string()))
                .unwrap_or_default()
        })
    }
}
