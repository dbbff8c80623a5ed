//! Every change that can be asked for from outside, as plain data.

mod burst;
mod explosion;
mod projectile;
mod shot;
mod throw;

use std::borrow::Cow;

pub use burst::{Attack, Burst, Scatter, ShardDef};
pub(crate) use explosion::Charge;
pub use explosion::Explosion;
pub use projectile::ProjectileDef;
use serde::{Deserialize, Serialize};
pub use shot::{Impact, Shot};
pub(crate) use throw::Launch;
pub use throw::Throw;
use woundline_core::{Name, point::Point, source::ShardId};

use crate::{
    events::{Detonation, Fired, ThrownInfo},
    level::{MeshId, MeshRef, VoxelBox, VoxelGrid},
    shapes::{AnyGeometry, Armour, ShapeDef, ShapeId},
    terrain::{Tile, TileRect},
};

/// A change to the ballistics subsystem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Input<'a> {
    /// Replaces the map with one of air, of this width and height, removes all that flies, and
    /// drops the pending hits.
    NewMap([u32; 2]),
    /// Sets every tile of a rectangle.
    Fill(TileRect, Tile),
    /// Sets a rectangle's tiles row by row, from the bottom.
    WriteTiles(TileRect, Cow<'a, [Tile]>),
    /// Sets the ambient temperature.
    Temperature(f32),
    /// Sets off an explosion.
    Explode(Explosion),
    /// Fires a shot.
    Shoot(Shot),
    /// Lands a bullet that the game traced itself.
    Impact(Impact),
    /// Throws loose shards.
    Scatter(Scatter),
    /// Adds shards as one burst.
    AddShards(Cow<'a, [ShardDef]>, Attack),
    /// Removes those of these shards that exist.
    RemoveShards(Cow<'a, [ShardId]>),
    /// Removes every shard, projectile and thrown thing.
    ClearShards,
    /// Adds a hit shape.
    AddShape(ShapeDef),
    /// Moves a hit shape.
    MoveShape(ShapeId, AnyGeometry),
    /// Changes everything about a hit shape except its id and armour.
    RedefineShape(ShapeId, ShapeDef),
    /// Removes a hit shape.
    RemoveShape(ShapeId),
    /// Puts new armour of this kind on a shape, or takes its armour off.
    SetArmour(ShapeId, Option<Name>),
    /// Changes the damage of a pending hit.
    SetHitDamage(u32, f32),
    /// Keeps a pending hit from landing.
    DropHit(u32),
    /// Puts used armour on a shape, with the durability that it has left.
    PutArmour(ShapeId, Armour),
    /// Fires projectiles.
    Fire(ProjectileDef),
    /// Throws an explosive.
    Throw(Throw),
    /// Sets the wind that projectiles feel, in metres a second.
    AirVelocity(Point),
    /// Changes a 3D level, or makes one.
    Level(LevelInput<'a>),
    /// Keeps where the hit shapes were for so many seconds.
    KeepHistory(f32),
    /// Until the next tick, resolves attacks so many ticks into that history.
    Lag(Option<f32>),
}

/// A change to the level of a 3D world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LevelInput<'a> {
    /// As [`Input::NewMap`], and makes the world 3D.
    New(VoxelGrid),
    /// Sets every voxel of a box.
    Fill(VoxelBox, Tile),
    /// Sets a box's voxels: x changes fastest, then z, then y.
    Write(VoxelBox, Cow<'a, [Tile]>),
    /// Adds a mesh.
    AddMesh(MeshRef),
    /// Removes a mesh.
    RemoveMesh(MeshId),
    /// Replaces the named places.
    SetPlaces(Cow<'a, [(Name, [f32; 3])]>),
}

impl Input<'_> {
    /// A copy that borrows nothing.
    pub fn to_static(&self) -> Input<'static> {
        match *self {
            Self::NewMap(size) => Input::NewMap(size),
            Self::Fill(rect, tile) => Input::Fill(rect, tile),
            Self::WriteTiles(rect, ref tiles) => Input::WriteTiles(rect, tiles.to_vec().into()),
            Self::Temperature(celsius) => Input::Temperature(celsius),
            Self::Explode(explosion) => Input::Explode(explosion),
            Self::Shoot(shot) => Input::Shoot(shot),
            Self::Impact(impact) => Input::Impact(impact),
            Self::Scatter(scatter) => Input::Scatter(scatter),
            Self::AddShards(ref shards, attack) => Input::AddShards(shards.to_vec().into(), attack),
            Self::RemoveShards(ref ids) => Input::RemoveShards(ids.to_vec().into()),
            Self::ClearShards => Input::ClearShards,
            Self::AddShape(def) => Input::AddShape(def),
            Self::MoveShape(shape, geometry) => Input::MoveShape(shape, geometry),
            Self::RedefineShape(shape, def) => Input::RedefineShape(shape, def),
            Self::RemoveShape(shape) => Input::RemoveShape(shape),
            Self::SetArmour(shape, kind) => Input::SetArmour(shape, kind),
            Self::SetHitDamage(hit, damage) => Input::SetHitDamage(hit, damage),
            Self::DropHit(hit) => Input::DropHit(hit),
            Self::PutArmour(shape, armour) => Input::PutArmour(shape, armour),
            Self::Fire(def) => Input::Fire(def),
            Self::Throw(throw) => Input::Throw(throw),
            Self::AirVelocity(velocity) => Input::AirVelocity(velocity),
            Self::KeepHistory(seconds) => Input::KeepHistory(seconds),
            Self::Lag(ticks) => Input::Lag(ticks),
            Self::Level(ref input) => Input::Level(match *input {
                LevelInput::New(grid) => LevelInput::New(grid),
                LevelInput::Fill(area, tile) => LevelInput::Fill(area, tile),
                LevelInput::Write(area, ref tiles) => {
                    LevelInput::Write(area, tiles.to_vec().into())
                }
                LevelInput::AddMesh(ref mesh) => LevelInput::AddMesh(mesh.clone()),
                LevelInput::RemoveMesh(mesh) => LevelInput::RemoveMesh(mesh),
                LevelInput::SetPlaces(ref places) => LevelInput::SetPlaces(places.to_vec().into()),
            }),
        }
    }

    /// Whether it replaces the whole map or level.
    pub fn is_new_map(&self) -> bool {
        matches!(self, Self::NewMap(_) | Self::Level(LevelInput::New(_)))
    }

    /// Visits, always in one order, the points that a replay stores without their z.
    pub fn visit_points(&mut self, mut visit: impl FnMut(&mut Point)) {
        match self {
            Self::Explode(Explosion { origin: point, .. })
            | Self::Scatter(Scatter { origin: point, .. })
            | Self::AirVelocity(point) => visit(point),
            Self::Shoot(Shot { origin, direction, .. })
            | Self::Fire(ProjectileDef { origin, direction, .. }) => {
                [origin, direction].into_iter().for_each(visit)
            }
            Self::Impact(Impact { point, normal, direction, .. }) => {
                [point, normal].into_iter().chain(direction).for_each(visit)
            }
            Self::AddShards(shards, _) => shards
                .to_mut()
                .iter_mut()
                .flat_map(|def| [&mut def.position, &mut def.velocity])
                .for_each(visit),
            Self::Throw(Throw {
                explosion,
                launch: Launch::Velocity(point) | Launch::Target(point),
                ..
            }) => [&mut explosion.origin, point].into_iter().for_each(visit),
            _ => {}
        }
    }

    /// The explosion that it sets off or throws.
    pub(crate) fn explosion_mut(&mut self) -> Option<&mut Explosion> {
        match self {
            Self::Explode(explosion) | Self::Throw(Throw { explosion, .. }) => Some(explosion),
            _ => None,
        }
    }
}

/// What an input made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Applied {
    /// Nothing that the caller needs to know.
    Done,
    /// A hit shape.
    Shape(ShapeId),
    /// An explosion, or none if its range was 0.
    Explosion(Option<Detonation>),
    /// A shot.
    Shot(Fired),
    /// The chips of an impact, or none if it was harmless.
    Chips(Option<Burst>),
    /// Shards.
    Burst(Burst),
    /// A thrown thing.
    Thrown(ThrownInfo),
    /// A mesh in the level.
    Mesh(MeshId),
}
