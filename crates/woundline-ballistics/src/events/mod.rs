//! What happened to the terrain and the shapes.

mod cue;
mod hit;

use serde::{Deserialize, Serialize};
use woundline_core::source::Source;

pub(crate) use cue::CueBuffer;
pub use cue::{Cue, CueKind};
pub use hit::Hit;

use crate::{
    shapes::{Armour, ShapeId},
    terrain::{MaterialId, TileRect},
};

/// Something that happened. The world that drains it adds the tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// An explosion went off. It comes before the damage that it did.
    Explosion(Detonation),
    /// A shot was fired. It comes before the damage that it did.
    Shot(Fired),
    /// A tile was damaged or broken.
    TileDamaged(TileDamage),
    /// Tiles in this rectangle changed.
    TerrainChanged(TileRect),
    /// A shape was hit.
    Hit(Hit),
    /// A shape's armour wore out. It follows the hit that did it.
    ArmourWornOut(ShapeId, Armour),
}

/// Damage to one tile. With host-owned terrain it is only reported, for the game to apply.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TileDamage {
    /// The tile's column and row.
    pub tile: [u32; 2],
    /// What it was made of.
    pub material: MaterialId,
    /// The health that it lost.
    pub damage: u16,
    /// Whether it broke, having no health left.
    pub broken: bool,
    /// What did it, and who.
    pub source: Source,
}

/// An explosion that went off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Detonation {
    /// Its kind, as `weapon`, the number of its burst, and who is behind it.
    pub source: Source,
    /// Where.
    pub origin: [f32; 2],
    /// How far its blast reached, in the game's units.
    pub range: f32,
    /// The shards of its own that took off.
    pub shards: u32,
    /// The further shards that broken tiles threw.
    pub secondary_shards: u32,
    /// The shards that did not take off, because the pool was full of flying ones.
    pub refused_shards: u32,
    /// The tiles that the blast broke.
    pub broken_tiles: u32,
    /// Whether it should be shown with a flash, sparks and smoke.
    pub effects: bool,
}

/// A shot that was fired.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fired {
    /// Its weapon, its number, and who fired it.
    pub source: Source,
    /// Its weapon's power.
    pub power: f32,
    /// Where it began.
    pub origin: [f32; 2],
    /// Where it ended.
    pub end: [f32; 2],
    /// The shape that it ended in. That hit lands with the next step's.
    pub shape: Option<ShapeId>,
    /// The tile that it ended on.
    pub tile: Option<[u32; 2]>,
    /// The shards that it chipped off.
    pub chips: u32,
}
