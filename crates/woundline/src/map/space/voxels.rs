//! Voxels on their way into a level, in blocks that are each one input.

#![cfg_attr(not(feature = "vox"), allow(dead_code))]

use std::collections::BTreeMap;

use woundline_ballistics::{LevelInput, Material, MaterialId, Tile, VoxelBox, find_material};

/// The side of a block.
pub(super) const SIDE: u32 = 16;

/// What a file says that a voxel is made of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stuff {
    Air,
    Plain,
    Glass,
    Metal,
}

pub(super) struct VoxelModel {
    pub(super) size: [u32; 3],
    /// By their first voxels. In each, x changes fastest, then z, then y.
    blocks: BTreeMap<[u32; 3], Vec<Stuff>>,
}

/// The input that writes the block that starts at `first`, as far as it is within a grid.
pub(super) fn block(
    first: [u32; 3],
    grid: [u32; 3],
    voxel: impl Fn([u32; 3]) -> Tile,
) -> Option<LevelInput<'static>> {
    let size @ [width, height, depth] = [0, 1, 2].map(|axis| SIDE.min(grid[axis] - first[axis]));
    let places =
        (0..height).flat_map(|y| (0..depth).flat_map(move |z| (0..width).map(move |x| [x, y, z])));
    let voxels = Vec::from_iter(places.map(voxel));
    voxels
        .iter()
        .any(|each| *each != Tile::default())
        .then(|| LevelInput::Write(VoxelBox { first, size }, voxels.into()))
}

fn index([x, y, z]: [u32; 3]) -> usize {
    ((y % SIDE * SIDE + z % SIDE) * SIDE + x % SIDE) as usize
}

impl VoxelModel {
    pub(super) fn new(size: [u32; 3]) -> Self {
        Self { size, blocks: BTreeMap::new() }
    }

    pub(super) fn set(&mut self, at: [u32; 3], stuff: Stuff) {
        let block = self.blocks.entry(at.map(|each| each / SIDE * SIDE));
        block.or_insert_with(|| vec![Stuff::Air; SIDE.pow(3) as usize])[index(at)] = stuff;
    }

    pub(super) fn inputs(
        &self,
        materials: &[Material],
        plain: MaterialId,
    ) -> Vec<LevelInput<'static>> {
        let [glass, metal] =
            ["glass", "metal"].map(|name| find_material(materials, name).unwrap_or(plain));
        let tiles = [MaterialId::AIR, plain, glass, metal].map(Tile::new);
        let each = self.blocks.iter();
        each.filter_map(|(first, all)| {
            block(*first, self.size, |at| tiles[all[index(at)] as usize])
        })
        .collect()
    }
}
