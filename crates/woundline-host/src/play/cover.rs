//! Cover that is no tile, such as a door or a car. Replication sends no shapes, so the server tells
//! its clients of these itself, for them to draw.

use serde::{Deserialize, Serialize};
use woundline::{Geometry, MaterialId, ShapeId, World, internal};

/// The most that a client is told of, which keeps the message under 64 kB.
pub const MAX_SENT: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoverShape {
    pub id: ShapeId,
    pub geometry: Geometry,
    pub material: MaterialId,
}

pub fn cover_shapes(world: &World) -> impl Iterator<Item = CoverShape> {
    let shapes = internal::ballistics(world).into_iter().flat_map(|all| all.cover_shapes());
    shapes.filter_map(|(id, _, geometry, material)| {
        Some(CoverShape { id, geometry: geometry.flat()?, material })
    })
}
