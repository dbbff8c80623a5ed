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
use woundline_core::{Name, source::ShardId};

use crate::{
    events::{Detonation, Fired, ThrownInfo},
    shapes::{Armour, Geometry, ShapeDef, ShapeId},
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
    MoveShape(ShapeId, Geometry),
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
    AirVelocity([f32; 2]),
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
}
