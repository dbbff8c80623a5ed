//! Requests for gunfire: a shot for the library to trace, or an impact that the game has traced.

use serde::{Deserialize, Serialize};
use woundline_core::point::Point;

use super::Attack;
use crate::{settings::Weapon, shapes::Group};

/// A shot to fire.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub(crate) weapon: Weapon,
    pub(crate) origin: Point,
    pub(crate) direction: Point,
    pub(crate) attack: Attack,
    pub(crate) range: Option<f32>,
    pub(crate) skipped: Option<Group>,
    pub(crate) as_metal: bool,
}

impl Shot {
    /// From `origin`, which is on the map. `direction` may have any length but 0.
    pub fn new(weapon: Weapon, origin: [f32; 2], direction: [f32; 2]) -> Self {
        Self::of(weapon, origin.into(), direction.into())
    }

    /// As [`new`](Self::new), in a 3D world.
    pub fn new_3d(weapon: Weapon, origin: [f32; 3], direction: [f32; 3]) -> Self {
        Self::of(weapon, origin.into(), direction.into())
    }

    #[doc(hidden)]
    pub fn of(weapon: Weapon, origin: Point, direction: Point) -> Self {
        Self {
            weapon,
            origin,
            direction,
            attack: Attack::default(),
            range: None,
            skipped: None,
            as_metal: false,
        }
    }

    /// Says who fired it, and what it can hit.
    #[must_use]
    pub fn attack(self, attack: Attack) -> Self {
        Self { attack, ..self }
    }

    /// How far it goes, in the game's units, in place of the setting `shots.range`. With 0, it
    /// strikes no tile.
    #[must_use]
    pub fn range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Passes through the game's shapes of this [group](crate::ShapeDef::group): the shooter's.
    #[must_use]
    pub fn skip_group(self, group: u64) -> Self {
        Self { skipped: Some(Group::Game(group)), ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn skip_body(self, body: u64) -> Self {
        Self { skipped: Some(Group::Body(body)), ..self }
    }

    /// Treats whatever tile it strikes as metal.
    #[must_use]
    pub fn as_metal(self, as_metal: bool) -> Self {
        Self { as_metal, ..self }
    }
}

/// A bullet meeting a surface, for a game that traces its own.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Impact {
    pub(crate) weapon: Weapon,
    pub(crate) point: Point,
    pub(crate) normal: Point,
    pub(crate) direction: Option<Point>,
    pub(crate) attack: Attack,
    pub(crate) as_metal: bool,
    pub(crate) harmless: bool,
}

impl Impact {
    /// At a point on the face with this normal. The tile behind the face is the one struck.
    pub fn new(weapon: Weapon, point: [f32; 2], normal: [f32; 2]) -> Self {
        Self::of(weapon, point.into(), normal.into())
    }

    /// As [`new`](Self::new), in a 3D world.
    pub fn new_3d(weapon: Weapon, point: [f32; 3], normal: [f32; 3]) -> Self {
        Self::of(weapon, point.into(), normal.into())
    }

    #[doc(hidden)]
    pub fn of(weapon: Weapon, point: Point, normal: Point) -> Self {
        Self {
            weapon,
            point,
            normal,
            direction: None,
            attack: Attack::default(),
            as_metal: false,
            harmless: false,
        }
    }

    /// The way that the bullet was going; by default, straight into the face.
    #[must_use]
    pub fn direction(self, direction: [f32; 2]) -> Self {
        self.along(direction.into())
    }

    /// As [`direction`](Self::direction), in a 3D world.
    #[must_use]
    pub fn direction_3d(self, direction: [f32; 3]) -> Self {
        self.along(direction.into())
    }

    #[doc(hidden)]
    #[must_use]
    pub fn along(self, direction: Point) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// Says who fired it, and what its chips can hit.
    #[must_use]
    pub fn attack(self, attack: Attack) -> Self {
        Self { attack, ..self }
    }

    /// Treats the surface as metal, whatever it is.
    #[must_use]
    pub fn as_metal(self, as_metal: bool) -> Self {
        Self { as_metal, ..self }
    }

    /// Shows the particles alone, with no damage to the tile and no chips.
    #[must_use]
    pub fn harmless(self, harmless: bool) -> Self {
        Self { harmless, ..self }
    }
}
