//! The stored types of 3D worlds, which version 2 added.

#![allow(missing_docs, reason = "each type mirrors a documented live one")]

use serde::{Deserialize, Serialize};

use super::{
    codes::Posture,
    v1::{Id, Properties, Tile},
};
use crate::Name;

#[derive(Serialize, Deserialize)]
pub struct VoxelGrid {
    pub size: [u32; 3],
    pub voxel_m: Option<f32>,
    pub origin: [f32; 3],
}

#[derive(Serialize, Deserialize)]
pub struct VoxelBox {
    pub first: [u32; 3],
    pub size: [u32; 3],
}

/// Its voxels are in runs: x changes fastest, then z, then y. Bricks are numbered in that order too.
#[derive(Serialize, Deserialize)]
pub struct Brick {
    pub index: u32,
    pub runs: Vec<(u16, Tile)>,
}

/// `kinds` has an index into `materials` for each triangle.
#[derive(Debug, Serialize, Deserialize)]
pub struct Mesh {
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    pub materials: Vec<Name>,
    pub kinds: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub struct ProjectileDepth {
    pub position: f32,
    pub velocity: f32,
    pub crossed: u16,
}

#[derive(Serialize, Deserialize)]
pub struct Volume {
    pub centre: [f32; 3],
    pub rotation: [f32; 4],
    pub half: [f32; 3],
    pub radii: [f32; 3],
}

#[derive(Serialize, Deserialize)]
pub enum Geometry {
    Sphere { centre: [f32; 3], radius: f32 },
    Capsule { from: [f32; 3], to: [f32; 3], radius: f32 },
    Box { centre: [f32; 3], size: [f32; 3], rotation: [f32; 4] },
    SweptEllipsoid { centre: [f32; 3], half: [f32; 3], radii: [f32; 3], rotation: [f32; 4] },
}

#[derive(Serialize, Deserialize)]
pub struct Mount {
    pub offset: [f32; 3],
    pub rotation: [f32; 4],
    pub anchor_z: f32,
    pub drift_z: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Pose {
    pub feet: [f32; 3],
    pub facing: Option<f32>,
    pub posture: Option<Posture>,
    pub parts: Vec<PartPose>,
}

#[derive(Serialize, Deserialize)]
pub struct PartPose {
    pub part: Id,
    pub centre: [f32; 3],
    pub rotation: [f32; 4],
}

#[derive(Serialize, Deserialize)]
pub enum Input {
    NewLevel(VoxelGrid),
    FillVoxels(VoxelBox, Tile),
    WriteVoxels(VoxelBox, Vec<Tile>),
    /// With the mesh's digest.
    AddMesh(u64),
    RemoveMesh(Id),
    SetPlaces(Vec<(Name, [f32; 3])>),
    /// Adds a shape, or redefines one. The name is its material's.
    DefineShape(Option<Id>, Geometry, Properties, Option<Name>),
    MoveShape(Id, Geometry),
}
