//! A 2D world's terrain from a `TileMapLayer`, whose cells then go when their tiles break.

use std::collections::BTreeMap;

use godot::{
    classes::{TileMapLayer, tile_set::TileShape},
    prelude::*,
};
use woundline::{Error, Result, Settings, Terrain, Tile, TileRect, World};

use crate::{frame::Frame, simulation::mistake};

/// The name of the custom data layer that gives a tile's material.
const MATERIAL: &str = "material";
/// The empty tiles on each side of the layer, for things to fly through.
const MARGIN: u32 = 64;

/// A cell's source, its place in the atlas and its alternative.
type Picture = (i32, Vector2i, i32);

struct Cell {
    coordinates: Vector2i,
    /// To put it back after a load.
    picture: Picture,
    is_broken: bool,
}

pub(crate) struct Tiles {
    layer: InstanceId,
    /// The tiles along a cell's side.
    side: u32,
    /// The lower left cell of the layer, as it was at first.
    corner: Vector2i,
    /// The material of a cell that names none.
    usual: String,
    /// By the row and the column of their first tiles.
    cells: BTreeMap<[u32; 2], Cell>,
}

impl Tiles {
    pub(crate) fn build(
        layer: &Gd<TileMapLayer>,
        (side, material): (u32, &str),
        settings: Settings,
    ) -> Result<(World, Frame, Self)> {
        let set = layer.get_tile_set().ok_or_else(|| mistake("its TileMapLayer has no TileSet"))?;
        let (at, cell) = (layer.get_global_transform(), set.get_tile_size().to_vector2());
        let pixels = at.basis_xform(cell);
        let is_upright = at.a.y == 0.0 && at.b.x == 0.0 && pixels.x > 0.0;
        if set.get_tile_shape() != TileShape::SQUARE
            || !is_upright
            || (pixels.x / pixels.y - 1.0).abs() > 1e-4
        {
            return Err(mistake(
                "the cells of its TileMapLayer must be square, and not turned or mirrored",
            ));
        }
        let used = layer.get_used_rect();
        let size = [used.size.x, used.size.y]
            .map(|cells| (cells as u32).saturating_mul(side).saturating_add(2 * MARGIN));
        let mut world = World::new(&settings.with_map_size(size[0], size[1]))?;

        let tile_pixels = pixels.x / side as f32;
        let corner = Vector2i::new(used.position.x, used.end().y - 1);
        let first = at * ((corner + Vector2i::DOWN).to_vector2() * cell);
        let margin = Vector2::new(-1.0, 1.0) * MARGIN as f32 * tile_pixels;
        let frame = Frame::with_corner(first + margin, tile_pixels, world.terrain()?);
        let (layer, usual) = (layer.instance_id(), material.to_owned());
        let mut tiles = Self { layer, side, corner, usual, cells: BTreeMap::new() };
        tiles.read(&mut world)?;
        world.clear_events();
        Ok((world, frame, tiles))
    }

    /// Writes the cells that have been set or erased since the last call, or none if one is refused.
    pub(crate) fn read(&mut self, world: &mut World) -> Result<()> {
        let layer = Gd::<TileMapLayer>::try_from_instance_id(self.layer)
            .map_err(|_| mistake("its TileMapLayer has been freed"))?;
        let has_materials = layer
            .get_tile_set()
            .is_some_and(|set| set.get_custom_data_layer_by_name(MATERIAL) >= 0);
        let (terrain, mut changed) = (world.terrain()?, Vec::new());
        for coordinates in layer.get_used_cells().iter_shared() {
            let blame =
                |error: Error| Error::new(error.kind(), format!("the cell {coordinates}: {error}"));
            let picture = (
                layer.get_cell_source_id(coordinates),
                layer.get_cell_atlas_coords(coordinates),
                layer.get_cell_alternative_tile(coordinates),
            );
            let place = self
                .place_of(coordinates, terrain)
                .ok_or_else(|| blame(mistake("it is outside the world")))?;
            if self.cells.get(&place).is_none_or(|old| old.is_broken || old.picture != picture) {
                let data = layer.get_cell_tile_data(coordinates).filter(|_| has_materials);
                let own = data.and_then(|data| {
                    data.get_custom_data(MATERIAL).try_to_relaxed::<GString>().ok()
                });
                let own = own.map(|name| name.to_string()).filter(|name| !name.trim().is_empty());
                let material = terrain
                    .material_id(own.as_deref().unwrap_or(&self.usual).trim())
                    .map_err(blame)?;
                changed.push((
                    place,
                    Tile::new(material),
                    Cell { coordinates, picture, is_broken: false },
                ));
            }
        }
        let erased = self
            .cells
            .extract_if(.., |_, it| !it.is_broken && layer.get_cell_source_id(it.coordinates) < 0);
        let erased = Vec::from_iter(erased.map(|(place, cell)| (place, Tile::default(), cell)));
        for (place @ [y, x], tile, cell) in changed.into_iter().chain(erased) {
            let is_air = tile == Tile::default();
            let was_solid =
                if is_air { self.cells.remove(&place) } else { self.cells.insert(place, cell) }
                    .is_some();
            if !is_air || was_solid || world.terrain()?.tile([x, y]) != Some(tile) {
                let rect = TileRect::between([x, y], [x, y].map(|it| it + self.side - 1));
                world.write_tiles(rect, &vec![tile; (self.side * self.side) as usize])?;
            }
        }
        Ok(())
    }

    fn place_of(&self, cell: Vector2i, terrain: &Terrain) -> Option<[u32; 2]> {
        let first = |cells: i64, size: u32| {
            let first = u32::try_from(cells * i64::from(self.side) + i64::from(MARGIN)).ok();
            first.filter(|first| *first <= size.saturating_sub(self.side))
        };
        let ([width, height], [x, y]) = (terrain.size(), self.corner.to_array().map(i64::from));
        Some([first(y - i64::from(cell.y), height)?, first(i64::from(cell.x) - x, width)?])
    }

    /// Erases each cell that has lost all its tiles, and puts back each that has some again. Without a
    /// rectangle it looks at them all.
    pub(crate) fn show(&mut self, terrain: &Terrain, changed: Option<TileRect>) {
        let Ok(mut layer) = Gd::<TileMapLayer>::try_from_instance_id(self.layer) else { return };
        let span = |first: u32, count: u32| first.saturating_sub(self.side)..=first + count;
        let [rows, columns] = changed.map_or([0..=u32::MAX, 0..=u32::MAX], |it| {
            [span(it.y, it.height), span(it.x, it.width)]
        });
        for (place, cell) in self.cells.range_mut([*rows.start(), 0]..=[*rows.end(), u32::MAX]) {
            let is_empty = |tile: [u32; 2]| {
                terrain.tile(tile).is_none_or(|it| it.material == Tile::default().material)
            };
            if !columns.contains(&place[1])
                || covered(*place, self.side).all(is_empty) == cell.is_broken
            {
                continue;
            }
            cell.is_broken = !cell.is_broken;
            let (source, atlas, alternative) = cell.picture;
            match cell.is_broken {
                true => layer.erase_cell(cell.coordinates),
                false => layer
                    .set_cell_ex(cell.coordinates)
                    .source_id(source)
                    .atlas_coords(atlas)
                    .alternative_tile(alternative)
                    .done(),
            }
        }
    }
}

/// The tiles of a cell.
fn covered([row, column]: [u32; 2], side: u32) -> impl Iterator<Item = [u32; 2]> {
    (0..side * side).map(move |index| [column + index % side, row + index / side])
}
