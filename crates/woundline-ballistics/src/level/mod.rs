//! The level of a 3D world: its meshes and its voxels.

mod aabb;
mod grid;
mod mesh;
mod pieces;
mod query;
mod stored;
mod tree;
mod triangle;
mod voxels;
mod walk;

use serde::{Deserialize, Serialize};
use woundline_core::{
    Name, Result,
    digest::Digest,
    math::{self, Vec3},
    point::Point,
};

pub(crate) use aabb::{Aabb, Clearing};
pub use grid::{VoxelBox, VoxelGrid};
pub(crate) use grid::{cells_between, including, signed, unsigned};
pub use mesh::{MAX_TRIANGLES, Mesh, MeshRef, MeshStore};
pub(crate) use pieces::Pieces;
pub use pieces::{MeshId, check_level_size};
pub use query::LevelCast;
pub(crate) use query::{Surface, skin_at};
pub(crate) use voxels::{BrickRuns, Voxels};

use crate::terrain::{Material, MaterialId, Tile, find_material};

/// Whatever falls this far below the level is gone.
const DEPTH_BELOW_M: f32 = 50.0;

/// One voxel or one triangle of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LevelElement {
    /// The voxel at this x, y and z of the grid.
    Voxel([u32; 3]),
    /// The triangle at this place in [`Mesh::triangles`].
    Triangle(MeshId, u32),
}

/// The meshes and voxels of a 3D world, to read and to cast against. Points are in metres, with y up.
pub struct Level {
    pub(crate) voxels: Voxels,
    pub(crate) pieces: Pieces,
    places: Vec<(Name, [f32; 3])>,
    pub(crate) materials: Vec<Material>,
}

impl Level {
    pub(crate) fn new(grid: VoxelGrid, usual_voxel_m: f32, materials: &[Material]) -> Result<Self> {
        let (voxels, pieces) = (Voxels::new(grid, usual_voxel_m)?, Pieces::new()?);
        Ok(Self { voxels, pieces, places: Vec::new(), materials: materials.to_vec() })
    }

    /// Every material, air first.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// The material with this name.
    pub fn material_id(&self, name: &str) -> Result<MaterialId> {
        find_material(&self.materials, name)
    }

    /// Each mesh, with its id.
    pub fn meshes(&self) -> impl Iterator<Item = (MeshId, &Mesh)> {
        self.pieces.iter()
    }

    /// The mesh with this id.
    pub fn mesh(&self, id: MeshId) -> Result<&Mesh> {
        self.pieces.get(id)
    }

    /// How many triangles its meshes have in all.
    pub fn triangles(&self) -> u32 {
        self.pieces.triangles
    }

    /// How many voxels the grid has along x, y and z.
    pub fn grid_size(&self) -> [u32; 3] {
        unsigned(self.voxels.size)
    }

    /// The low corner of the first voxel.
    pub fn grid_origin(&self) -> [f32; 3] {
        self.voxels.origin.into()
    }

    /// The side of a voxel.
    pub fn voxel_m(&self) -> f32 {
        self.voxels.voxel_m
    }

    /// How many voxels are solid.
    pub fn solid_voxels(&self) -> u32 {
        let solid = self.materials.iter().filter(|material| material.kind.is_solid());
        solid.map(|material| self.voxels.count(material.id)).sum()
    }

    /// What a voxel holds, or `None` outside the grid.
    pub fn voxel(&self, voxel: [u32; 3]) -> Option<Tile> {
        let is_inside = self.voxels.check_box(VoxelBox { first: voxel, size: [1; 3] }).is_ok();
        is_inside.then(|| self.voxels.tile(signed(voxel)))
    }

    /// The voxel that holds a point, or `None` outside the grid.
    pub fn locate(&self, point: [f32; 3]) -> Option<[u32; 3]> {
        let point = Point::from(point).checked("the point", true).ok()?;
        Some(unsigned(math::floor3(self.voxels.in_cells(point))))
            .filter(|voxel| self.voxel(*voxel).is_some())
    }

    /// The voxels whose centres are in the box with these two opposite corners, if there are any.
    pub fn voxels_within(&self, a: [f32; 3], b: [f32; 3]) -> Result<Option<VoxelBox>> {
        let [a, b] = [a, b].map(|corner| Point::from(corner).checked("a corner of the box", true));
        let area = Aabb::around(a?, b?);
        // A centre that the game meant to be on a face of the box is in it, however it is rounded.
        let low = -math::floor3(0.501 - self.voxels.in_cells(area.low));
        let high = math::floor3(self.voxels.in_cells(area.high) - 0.499);
        let [low, high] = [low.max(math::IVec3::ZERO), high.min(self.voxels.size - 1)];
        Ok(low.cmple(high).all().then(|| VoxelBox::of([low, high])))
    }

    /// The low and high corners of the box around its meshes and its grid, if it has either.
    pub fn bounds(&self) -> Option<[[f32; 3]; 2]> {
        Some(self.extent())
            .filter(|all| *all != Aabb::EMPTY)
            .map(|all| [all.low.into(), all.high.into()])
    }

    pub(crate) fn extent(&self) -> Aabb {
        self.voxels.bounds().union(self.pieces.bounds)
    }

    /// Its named places. A name may stand more than once.
    pub fn places(&self) -> &[(Name, [f32; 3])] {
        &self.places
    }

    pub(crate) fn set_places(&mut self, places: &[(Name, [f32; 3])]) -> Result<()> {
        for (name, point) in places {
            Point::from(*point).checked(&format!("the place `{name}`"), true)?;
        }
        self.places = places.to_vec();
        Ok(())
    }

    /// The height below which nothing flies.
    pub(crate) fn bottom(&self) -> f32 {
        self.bounds().map_or(0.0, |[low, _]| low[1]) - DEPTH_BELOW_M
    }

    pub(crate) fn digest(&self) -> u64 {
        Digest::default()
            .value(&(self.voxels.digest(), self.pieces.digest(), &self.places))
            .finish()
    }

    /// Copies a level that has the same grid and materials, and returns what differed: whether any
    /// mesh did, and the box around the voxels that did.
    pub(crate) fn copy_from(&mut self, other: &Self) -> (bool, Option<VoxelBox>) {
        self.places.clone_from(&other.places);
        (
            self.pieces.copy_from(&other.pieces),
            self.voxels.copy_from(&other.voxels).map(VoxelBox::of),
        )
    }

    /// A box that holds `core` and as much of `wanted` as it can, with nothing of the level in it.
    #[inline]
    pub(crate) fn open_box(&self, core: Aabb, wanted: Aabb) -> Option<Aabb> {
        let mut clearing = Clearing::new(core, wanted);
        let margin = || 2.0 * skin_at(Vec3::max(core.low.abs(), core.high.abs()));
        let is_open = (self.voxels.is_all_air() || self.voxels.clear(&mut clearing, margin()))
            && self.pieces.clear(&mut clearing);
        is_open.then_some(clearing.open)
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut out = f.debug_struct("Level");
        out.field("triangles", &self.triangles()).field("grid_size", &self.grid_size());
        out.finish_non_exhaustive()
    }
}
