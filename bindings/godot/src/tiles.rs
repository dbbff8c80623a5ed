//! A 2D world's terrain from a `TileMapLayer`, whose cells then go when their tiles break.

use std::collections::BTreeMap;

use godot::{
    classes::{TileMapLayer, tile_set::TileShape},
    prelude::*,
};
use woundline::{Error, MaterialKind, Result, Settings, Terrain, Tile, TileRect, World};

use crate::{frame::Frame, simulation::mistake};

/// The name of the custom data layer that gives a tile's material.
const MATERIAL: &str = "material";
/// The empty tiles on each side of the layer, for things to fly through.
const MARGIN: u32 = 64;

struct Cell {
    coordinates: Vector2i,
    /// Its source, its place in the atlas and its alternative, to put it back after a load.
    picture: (i32, Vector2i, i32),
    is_broken: bool,
}

pub(crate) struct Tiles {
    layer: InstanceId,
    /// The tiles along a cell's side.
    side: u32,
    /// By row and column, from the lower left.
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

        let (terrain, has_materials) =
            (world.terrain()?, set.get_custom_data_layer_by_name(MATERIAL) >= 0);
        let tile_pixels = pixels.x / side as f32;
        let corner = at * (Vector2i::new(used.position.x, used.end().y).to_vector2() * cell);
        let frame = Frame::with_corner(
            corner + Vector2::new(-1.0, 1.0) * MARGIN as f32 * tile_pixels,
            tile_pixels,
            terrain,
        );
        let (mut tiles, mut cells) =
            (vec![Tile::default(); size[0] as usize * size[1] as usize], BTreeMap::new());
        for coordinates in layer.get_used_cells().iter_shared() {
            let data = layer.get_cell_tile_data(coordinates).filter(|_| has_materials);
            let own = data
                .and_then(|data| data.get_custom_data(MATERIAL).try_to_relaxed::<GString>().ok());
            let own = own.map(|name| name.to_string()).filter(|name| !name.trim().is_empty());
            let id = terrain.material_id(own.as_deref().unwrap_or(material).trim());
            let id = id.map_err(|error| {
                Error::new(error.kind(), format!("the cell {coordinates}: {error}"))
            })?;
            let place = [used.end().y - 1 - coordinates.y, coordinates.x - used.position.x]
                .map(|it| it as u32);
            covered(place, side).for_each(|[x, y]| {
                tiles[y as usize * size[0] as usize + x as usize] = Tile::new(id)
            });
            if terrain.materials()[id.index()].kind != MaterialKind::Empty {
                let picture = (
                    layer.get_cell_source_id(coordinates),
                    layer.get_cell_atlas_coords(coordinates),
                    layer.get_cell_alternative_tile(coordinates),
                );
                cells.insert(place, Cell { coordinates, picture, is_broken: false });
            }
        }
        world.write_tiles(TileRect::between([0, 0], size.map(|it| it - 1)), &tiles)?;
        world.clear_events();
        Ok((world, frame, Self { layer: layer.instance_id(), side, cells }))
    }

    /// Erases each cell that has lost all its tiles, and puts back each that has some again. Without a
    /// rectangle it looks at them all.
    pub(crate) fn show(&mut self, terrain: &Terrain, changed: Option<TileRect>) {
        let Ok(mut layer) = Gd::<TileMapLayer>::try_from_instance_id(self.layer) else { return };
        let row = |y: u32| y.saturating_sub(MARGIN) / self.side;
        let rows = changed.map_or([0, u32::MAX], |rect| [row(rect.y), row(rect.y + rect.height)]);
        let columns = changed.map_or(0..=u32::MAX, |rect| row(rect.x)..=row(rect.x + rect.width));
        for (place, cell) in self.cells.range_mut([rows[0], 0]..=[rows[1], u32::MAX]) {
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
    (0..side * side).map(move |index| {
        [column * side + index % side + MARGIN, row * side + index / side + MARGIN]
    })
}
