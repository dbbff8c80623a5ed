//! A map's tilesets. Each is read when the terrain first uses one of its tiles.

use std::{collections::BTreeMap, rc::Rc};

use woundline_core::{Error, ErrorKind, Result};

use super::{
    document::{Element, Kind, Source, malformed},
    files::{Files, beside},
    properties::Properties,
};

/// The most tiles that the tilesets of one map may state.
const MAX_TILES: u32 = 1 << 20;

pub(super) struct Tileset {
    pub(super) source: Rc<Source>,
    pub(super) element: Element,
    pub(super) properties: Properties,
    /// Those that the file describes, by id.
    pub(super) tiles: BTreeMap<u32, Element>,
}

pub(super) struct Tilesets {
    source: Rc<Source>,
    /// By the number of their first tile: the map's entry, until it is read.
    unread: BTreeMap<u32, Element>,
    first_tiles: Vec<u32>,
    read: BTreeMap<u32, Tileset>,
    stated_tiles: u32,
}

impl Tilesets {
    /// Takes the entries out of the map.
    pub(super) fn new(source: Rc<Source>, map: &mut Element) -> Result<Self> {
        let (unread, read) = (BTreeMap::new(), BTreeMap::new());
        let mut all = Self { source, unread, first_tiles: Vec::new(), read, stated_tiles: 0 };
        for entry in map.children.extract_if(.., |child| child.kind == Kind::Tileset) {
            let first = all.source.whole(&entry, "firstgid")?;
            count_tiles(&mut all.stated_tiles, &all.source, &entry)?;
            // A tile belongs to the last tileset that starts at or before it.
            all.unread.split_off(&first);
            all.unread.insert(first, entry);
        }
        all.first_tiles = all.unread.keys().copied().collect();
        Ok(all)
    }

    /// The tileset of a tile's number, with the number of its first tile.
    pub(super) fn find(&mut self, tile: u32, files: &mut Files<'_>) -> Result<(u32, &Tileset)> {
        let missing = || malformed(format!("the layer uses tile {tile}, whose tileset is missing"));
        let earlier = &self.first_tiles[..self.first_tiles.partition_point(|first| *first <= tile)];
        let first = *earlier.last().ok_or_else(missing)?;
        if let Some(entry) = self.unread.remove(&first) {
            let tileset = self.open(entry, files)?;
            self.read.insert(first, tileset);
        }
        Ok((first, &self.read[&first]))
    }

    fn open(&mut self, entry: Element, files: &mut Files<'_>) -> Result<Tileset> {
        let (source, mut element) = match entry.get("source") {
            None => (self.source.clone(), entry),
            Some(path) if path.starts_with(":/") || path.starts_with("qrc:/") => {
                files.warn(
                    &self.source,
                    &entry,
                    "Tiled's built-in tiles are no terrain, and are left out",
                );
                let properties = Properties { decoration: Some(true), ..Properties::default() };
                return Ok(Tileset {
                    source: self.source.clone(),
                    element: entry,
                    properties,
                    tiles: BTreeMap::new(),
                });
            }
            Some(path) => {
                let opened = files.open(beside(&self.source, path), Kind::Tileset);
                let (source, element) =
                    opened.map_err(|error| self.source.blame(entry.line_of("source"), error))?;
                count_tiles(&mut self.stated_tiles, &source, &element)?;
                (Rc::new(source), element)
            }
        };
        // In JSON this says what the file is, and is not a class.
        if element.get("type") == Some("tileset") {
            element.take("type");
        }
        let mut tiles = BTreeMap::<u32, Element>::new();
        for mut tile in element.children.extract_if(.., |child| child.kind == Kind::Tile) {
            let id = source.whole(&tile, "id")?;
            // Old JSON describes a tile in two places.
            if let Some(mut earlier) = tiles.remove(&id) {
                tile.children.append(&mut earlier.children);
                if let (None, Some(class)) = (tile.get("type"), earlier.take("type")) {
                    tile.set("type", class, earlier.line);
                }
            }
            tiles.insert(id, tile);
        }
        let properties = Properties::of(&element, &source, files)?;
        Ok(Tileset { source, element, properties, tiles })
    }
}

impl Tileset {
    /// Warns if a tile that becomes terrain does not look like one full cell in the editor.
    pub(super) fn check_shape(
        &self,
        tile: Option<&Element>,
        cell_size: [f32; 2],
        files: &mut Files<'_>,
    ) {
        // A collection of images states only the size of its largest.
        let size = match self.element.hint("columns") {
            Some(0.0) => ["width", "height"].map(|key| tile?.hint(key)),
            _ => ["tilewidth", "tileheight"].map(|key| self.element.hint(key)),
        };
        let label = self.element.label();
        if size
            .iter()
            .zip(cell_size)
            .any(|(side, cell)| side.is_some_and(|side| side >= 1.5 * cell))
        {
            let why = format!(
                "{label} has tiles that are larger than the map's cells, but each fills only one"
            );
            files.warn(&self.source, &self.element, why);
        }
        let is_whole_tile = |shape: &Element| {
            let figures = ["x", "y", "rotation"].map(|key| shape.hint(key).unwrap_or(0.0));
            shape.shape.is_none()
                && figures == [0.0; 3]
                && ["width", "height"].map(|key| shape.hint(key)) == cell_size.map(Some)
        };
        let layers = tile.into_iter().flat_map(|tile| tile.all(Kind::ObjectLayer));
        if !layers.flat_map(|layer| layer.all(Kind::Object)).all(is_whole_tile) {
            let why = format!(
                "{label} has collision shapes, which have no effect: each tile fills its cell"
            );
            files.warn(&self.source, &self.element, why);
        }
    }
}

fn count_tiles(total: &mut u32, source: &Source, tileset: &Element) -> Result<()> {
    *total = total.saturating_add(tileset.hint("tilecount").unwrap_or(0.0) as u32);
    if *total > MAX_TILES {
        let why = format!("the tilesets together have more than {MAX_TILES} tiles");
        return Err(source.blame(tileset.line_of("tilecount"), Error::new(ErrorKind::Limit, why)));
    }
    Ok(())
}
