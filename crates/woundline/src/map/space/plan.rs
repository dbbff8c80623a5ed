//! A Tiled map as a floor plan: each tile is a column of voxels as wide as the tile.

use woundline_ballistics::{LevelInput, Material, Tile, VoxelBox, VoxelGrid, find_material};
use woundline_core::{Error, ErrorKind, Name, Result, check};

use super::voxels::{SIDE, block};
use crate::map::Map;

/// How high a solid tile stands if the map does not say. A liquid stands one voxel deep.
const WALL_M: f32 = 2.7;
const HIGHEST_M: f32 = 100.0;

pub(super) fn places(map: &Map, tile_m: f32) -> Vec<(Name, [f32; 3])> {
    let depth = map.size()[1] as f32;
    map.0
        .places
        .iter()
        .map(|(name, [x, y])| (*name, [x * tile_m, 0.0, (depth - y) * tile_m]))
        .collect()
}

pub(super) fn inputs(
    map: &Map,
    materials: &[Material],
    tile_m: f32,
) -> Result<(VoxelGrid, Vec<LevelInput<'static>>)> {
    let (layout, [width, depth]) = (&*map.0, map.size());
    // For each choice, its material and how many voxels high it stands.
    let mut columns = vec![(Tile::default(), 0); layout.palette.len()];
    for (index, material) in
        map.resolve(materials)?.materials.into_iter().filter(|(_, material)| material.name != "air")
    {
        let choice = &layout.palette[index];
        let height_m =
            choice.height_m.unwrap_or(if material.kind.is_solid() { WALL_M } else { tile_m });
        if height_m.is_nan() {
            return Err(choice
                .refuse(Error::new(ErrorKind::Syntax, "its `height` must be a number of metres")));
        }
        check::within("its `height` in metres", height_m, 0.0..=HIGHEST_M)
            .map_err(|error| choice.refuse(error))?;
        columns[index] = (
            Tile::new(material.id),
            ((height_m / tile_m + 0.5) as u32).max((height_m > 0.0).into()),
        );
    }
    let highest = columns
        .iter()
        .map(|(_, height)| *height)
        .max()
        .unwrap_or(0)
        .max((WALL_M / tile_m + 0.5) as u32);
    let size = [width, 1 + highest, depth];
    let grid = VoxelGrid::new(size).voxel_m(tile_m).origin([0.0, -tile_m, 0.0]);
    grid.check(tile_m)?;

    let floor = Tile::new(find_material(materials, "bedrock")?);
    let starts = |axis: usize| (0..size[axis]).step_by(SIDE as usize);
    let firsts =
        starts(1).flat_map(|y| starts(2).flat_map(move |z| starts(0).map(move |x| [x, y, z])));
    let walls = firsts.filter_map(|first| {
        block(first, size, |[x, y, z]| {
            let cell = layout.cells[((depth - 1 - first[2] - z) * width + first[0] + x) as usize];
            let (tile, height) = columns[usize::from(cell)];
            if (1..=height).contains(&(first[1] + y)) { tile } else { Tile::default() }
        })
    });
    Ok((
        grid,
        walls
            .chain([LevelInput::Fill(VoxelBox { first: [0; 3], size: [width, 1, depth] }, floor)])
            .collect(),
    ))
}
