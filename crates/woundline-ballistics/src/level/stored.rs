//! A level in a file or a message.

use woundline_core::{
    Result,
    codec::corrupt,
    format::{SectionReader, SectionWriter, Storable, v2, v2_space},
    storable,
};

use super::{BrickRuns, Level, MeshId, MeshStore, VoxelBox, VoxelGrid};
use crate::terrain::{Material, Tile};

storable! {
    struct VoxelGrid => v2_space::VoxelGrid { size, voxel_m, origin };
    struct VoxelBox => v2_space::VoxelBox { first, size };
    struct BrickRuns => v2_space::Brick { index, runs };
    newtype MeshId => woundline_core::format::v1::Id;
}

impl Level {
    /// Writes all but the meshes themselves. `convert` may give each voxel another material.
    pub(crate) fn write(
        &self,
        out: &mut SectionWriter,
        convert: impl Fn(Tile) -> Result<Tile>,
    ) -> Result<()> {
        let mut bricks = self.voxels.all_runs();
        for (_, tile) in bricks.iter_mut().flat_map(|brick| &mut brick.runs) {
            *tile = convert(*tile)?;
        }
        out.value(v2::VOXEL_GRID, &self.voxels.grid().to_stored());
        out.list(v2::BRICKS, &bricks);
        out.pool(v2::PIECES, &self.pieces.digests);
        out.list(v2::LEVEL_PLACES, &self.places);
        Ok(())
    }

    /// `None` if the sections are those of a 2D world.
    pub(crate) fn read(
        input: &mut SectionReader<'_>,
        materials: &[Material],
        meshes: &MeshStore,
    ) -> Result<Option<Self>> {
        let Some(grid) = Option::<VoxelGrid>::from_stored(input.value(v2::VOXEL_GRID)?)? else {
            return Ok(None);
        };
        let voxel_m = grid.voxel_m.ok_or_else(|| corrupt("its voxels have no size"))?;
        let mut level = Self::new(grid, voxel_m, materials)?;
        for brick in input.list(v2::BRICKS, level.voxels.brick_count())? {
            level.overwrite(&brick)?;
        }
        level.voxels.reserve();
        input.pool(v2::PIECES, &mut level.pieces.digests)?;
        for (slot, digest) in
            Vec::from_iter(level.pieces.digests.iter().map(|(slot, digest)| (slot, *digest)))
        {
            level.pieces.restore(slot, meshes.get(digest)?, materials)?;
        }
        level.set_places(&input.list(v2::LEVEL_PLACES, u32::MAX)?)?;
        Ok(Some(level))
    }

    /// Checks a brick from a file or a message, sets it, and returns whether it changed.
    pub(crate) fn overwrite(&mut self, brick: &BrickRuns) -> Result<bool> {
        brick.runs.iter().try_for_each(|(_, tile)| tile.check(&self.materials))?;
        self.voxels.overwrite(brick)
    }
}
