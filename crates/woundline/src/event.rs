//! What happened in a world.

use serde::{Deserialize, Serialize};
use woundline_ballistics::{Armour, Detonation, Fired, Hit, ShapeId, TileDamage, TileRect, Weapon};
use woundline_body::{BodyEvent, ItemFate, PartRef};

/// Something that happened, and when.
///
/// Events come in the order in which they happened. A call raises its own at once: an explosion,
/// for one, then its damage to tiles. A step raises damage to tiles by shards, then each hit
/// followed by all that it caused, then what the metabolic tick found, if one was due.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The ticks that had run, including the one that raised it.
    pub tick: u64,
    /// What happened.
    pub kind: EventKind,
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// An explosion went off.
    Explosion(Detonation),
    /// A shot was fired.
    Shot(Fired),
    /// A blast, shard or bullet damaged or broke a tile.
    TileDamaged(TileDamage),
    /// Tiles within this rectangle changed, by damage or because the game wrote them.
    TerrainChanged(TileRect),
    /// A shard, a bullet, a blast or debris underfoot met a hit shape.
    #[non_exhaustive]
    Hit {
        /// Where, how hard, and from whom.
        hit: Hit,
        /// The part that the shape stood for, unless it was one of the game's own.
        part: Option<PartRef>,
    },
    /// A shape no longer has its armour.
    #[non_exhaustive]
    ArmourLost {
        /// The shape.
        shape: ShapeId,
        /// The part that the shape stood for, unless it was one of the game's own.
        part: Option<PartRef>,
        /// The armour as it was left.
        armour: Armour,
        /// What became of it.
        fate: ArmourFate,
    },
    /// A departing part no longer holds its weapon.
    #[non_exhaustive]
    WeaponLost {
        /// The part.
        part: PartRef,
        /// The weapon.
        weapon: Weapon,
        /// What became of it.
        fate: ItemFate,
    },
    /// Something befell a body or a part.
    Body(BodyEvent),
}

/// What became of a piece of armour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ArmourFate {
    /// It absorbed all that it could.
    WornOut,
    /// It fell from a severed part.
    Dropped,
    /// It went with its part.
    Destroyed,
}

impl ArmourFate {
    /// The fate as a word, such as `worn_out`.
    pub fn name(self) -> &'static str {
        match self {
            Self::WornOut => "worn_out",
            Self::Dropped => "dropped",
            Self::Destroyed => "destroyed",
        }
    }
}
