//! The request for an explosion.

use serde::{Deserialize, Serialize};
use woundline_core::{Name, point::Point};

use super::Attack;

/// An explosion to set off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Explosion {
    pub(crate) charge: Charge,
    pub(crate) origin: Point,
    pub(crate) aim: Option<Point>,
    pub(crate) attack: Attack,
    pub(crate) tile_damage: bool,
    pub(crate) pressure: bool,
    pub(crate) shards: bool,
    pub(crate) effects: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Charge {
    Named(Name),
    Custom { range: f32, tile_damage: f32 },
}

impl Charge {
    pub(crate) fn name(self) -> Name {
        match self {
            Self::Named(name) => name,
            Self::Custom { .. } => Name::lookup("custom"),
        }
    }
}

impl Explosion {
    /// An explosive from the settings: by default `mine`, `dynamite`, `turret` or `gravbag`, or the
    /// physical `grenade`, `claymore` or `mortar`.
    pub fn new(kind: &str, origin: [f32; 2]) -> Self {
        Self::at(kind, origin.into())
    }

    /// As [`new`](Self::new), in a 3D world.
    pub fn new_3d(kind: &str, origin: [f32; 3]) -> Self {
        Self::at(kind, origin.into())
    }

    #[doc(hidden)]
    pub fn at(kind: &str, origin: Point) -> Self {
        Self::of(Charge::Named(Name::lookup(kind)), origin)
    }

    /// One whose pressure and shards follow from its range, in the game's units, and its damage
    /// to the tile at its centre. A range of 0 does nothing.
    pub fn custom(range: f32, tile_damage: f32, origin: [f32; 2]) -> Self {
        Self::of(Charge::Custom { range, tile_damage }, origin.into())
    }

    /// As [`custom`](Self::custom), in a 3D world.
    pub fn custom_3d(range: f32, tile_damage: f32, origin: [f32; 3]) -> Self {
        Self::of(Charge::Custom { range, tile_damage }, origin.into())
    }

    fn of(charge: Charge, origin: Point) -> Self {
        let attack = Attack::default();
        Self {
            charge,
            origin,
            aim: None,
            attack,
            tile_damage: true,
            pressure: true,
            shards: true,
            effects: true,
        }
    }

    /// The way that its fan points, if it has one. By default that is towards +x, or for a thrown
    /// one the way that it was thrown. It may have any length but 0.
    #[must_use]
    pub fn aim(self, direction: [f32; 2]) -> Self {
        self.aimed(direction.into())
    }

    /// As [`aim`](Self::aim), in a 3D world.
    #[must_use]
    pub fn aim_3d(self, direction: [f32; 3]) -> Self {
        self.aimed(direction.into())
    }

    #[doc(hidden)]
    #[must_use]
    pub fn aimed(self, direction: Point) -> Self {
        Self { aim: Some(direction), ..self }
    }

    /// Says who is behind it, and what it can hit.
    #[must_use]
    pub fn attack(self, attack: Attack) -> Self {
        Self { attack, ..self }
    }

    /// Whether the blast and its shards damage tiles.
    #[must_use]
    pub fn tile_damage(self, tile_damage: bool) -> Self {
        Self { tile_damage, ..self }
    }

    /// Whether the blast itself hits shapes.
    #[must_use]
    pub fn pressure(self, pressure: bool) -> Self {
        Self { pressure, ..self }
    }

    /// Whether it throws shards.
    #[must_use]
    pub fn shards(self, shards: bool) -> Self {
        Self { shards, ..self }
    }

    /// Whether it shows a flash, sparks and smoke.
    #[must_use]
    pub fn effects(self, effects: bool) -> Self {
        Self { effects, ..self }
    }
}
