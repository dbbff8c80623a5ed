//! What happened to the terrain and the shapes.

use serde::{Deserialize, Serialize};
use woundline_core::source::Source;

use crate::{Armour, Detonation, Fired, Hit, MaterialId, ShapeId, TileRect};

/// Something that happened. The world above gives it its tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Comes before the damage that it did.
    Explosion(Detonation),
    /// Comes before the damage that it did.
    Shot(Fired),
    /// A tile was damaged or broken.
    TileDamaged(TileDamage),
    /// Tiles in this rectangle changed.
    TerrainChanged(TileRect),
    /// A shape was hit.
    Hit(Hit),
    /// The hit before it used up a shape's armour.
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
    /// Whether that was all that it had left.
    pub broken: bool,
    /// What did it, and who.
    pub source: Source,
}
