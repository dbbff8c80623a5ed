//! Where a level's voxels lie, and boxes of them.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Result, check,
    math::{self, IVec3, Vec3},
    point::{MAX_METRES, Point},
};

use crate::settings::VOXEL_M;

/// The most voxels in a level, and along one side of it.
const MAX_VOXELS: u64 = 1 << 30;
const MAX_SIDE: u32 = 8192;

/// The voxels that a new level has room for. They start as air.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VoxelGrid {
    pub(crate) size: [u32; 3],
    pub(crate) voxel_m: Option<f32>,
    pub(crate) origin: [f32; 3],
}

impl VoxelGrid {
    /// So many voxels along x, y and z, from 0,0,0. The default has none, for a level of meshes.
    pub fn new(size: [u32; 3]) -> Self {
        Self { size, ..Self::default() }
    }

    /// The side of a voxel, in place of the setting `terrain.voxel_m`.
    #[must_use]
    pub fn voxel_m(self, metres: f32) -> Self {
        Self { voxel_m: Some(metres), ..self }
    }

    /// Puts the low corner of the first voxel at a point.
    #[must_use]
    pub fn origin(self, origin: [f32; 3]) -> Self {
        Self { origin, ..self }
    }

    /// Refuses a grid past the limits, before anything is allocated for it.
    #[doc(hidden)]
    pub fn check(self, usual_voxel_m: f32) -> Result<()> {
        let voxel_m =
            check::within("the side of a voxel", self.voxel_m.unwrap_or(usual_voxel_m), VOXEL_M)?;
        let [x, y, z] = self.size;
        // A brick takes its place in the table whether it is full or not.
        let padded =
            self.size.iter().map(|side| u64::from((*side).min(MAX_SIDE).next_multiple_of(8)));
        if x.max(y).max(z) > MAX_SIDE || padded.product::<u64>() > MAX_VOXELS {
            let why = format!(
                "a grid of {x} x {y} x {z} voxels of {voxel_m} m is past the limit: {MAX_SIDE} along a side, and 1024 x 1024 x 1024 in all"
            );
            return Err(Error::new(ErrorKind::Limit, why));
        }
        let origin = Point::from(self.origin).checked("the grid's origin", true)?;
        let far = (origin + Vec3::from(self.size.map(|side| side as f32)) * voxel_m).max_element();
        check::within("the far corner of the grid", far, -MAX_METRES..=MAX_METRES).map(drop)
    }
}

/// A box of voxels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct VoxelBox {
    /// The voxel with the least x, y and z.
    pub first: [u32; 3],
    /// How many there are along each axis.
    pub size: [u32; 3],
}

impl VoxelBox {
    /// The box with these two opposite corners, both included.
    pub fn between(a: [u32; 3], b: [u32; 3]) -> Self {
        let size = [0, 1, 2].map(|axis| a[axis].abs_diff(b[axis]).saturating_add(1));
        Self { first: [0, 1, 2].map(|axis| a[axis].min(b[axis])), size }
    }

    pub(crate) fn of([low, high]: [IVec3; 2]) -> Self {
        Self::between(unsigned(low), unsigned(high))
    }

    /// Its first and last voxels.
    pub(crate) fn corners(self) -> [IVec3; 2] {
        [signed(self.first), signed(self.first) + signed(self.size) - 1]
    }

    pub(crate) fn count(self) -> u64 {
        self.size.iter().fold(1, |all: u64, side| all.saturating_mul((*side).into()))
    }
}

pub(crate) fn signed(voxel: [u32; 3]) -> IVec3 {
    voxel.map(u32::cast_signed).into()
}

pub(crate) fn unsigned(cell: IVec3) -> [u32; 3] {
    cell.to_array().map(i32::cast_unsigned)
}

/// Each cell between two corners, both included: x changes fastest, then z, then y.
pub(crate) fn cells_between([low, high]: [IVec3; 2]) -> impl Iterator<Item = IVec3> {
    let rows = (low.y..high.y + 1).flat_map(move |y| (low.z..high.z + 1).map(move |z| (y, z)));
    rows.flat_map(move |(y, z)| (low.x..high.x + 1).map(move |x| math::ivec3(x, y, z)))
}

/// The corners of the smallest box that holds `corners`, if there are any, and `cell`.
pub(crate) fn including(corners: Option<[IVec3; 2]>, cell: IVec3) -> [IVec3; 2] {
    corners.map_or([cell; 2], |[low, high]| [low.min(cell), high.max(cell)])
}
