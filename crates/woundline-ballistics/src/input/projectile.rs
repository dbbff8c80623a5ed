//! The request to fire projectiles.

use serde::{Deserialize, Serialize};
use woundline_core::{Name, point::Point};

use super::Attack;
use crate::shapes::Group;

/// One shot of a cartridge: a bullet, or all of its pellets.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ProjectileDef {
    pub(crate) cartridge: Name,
    pub(crate) origin: Point,
    pub(crate) direction: Point,
    pub(crate) attack: Attack,
    pub(crate) skipped: Option<Group>,
    pub(crate) speed_mps: Option<f32>,
    pub(crate) spread: Option<f32>,
}

impl ProjectileDef {
    /// A cartridge such as `rifle_762`, or a weapon that has one, such as `rifle`. `origin` may be
    /// outside the map. `direction` is that of the bore, and may have any length but 0.
    pub fn new(cartridge: &str, origin: [f32; 2], direction: [f32; 2]) -> Self {
        Self::of(cartridge, origin.into(), direction.into())
    }

    /// As [`new`](Self::new), in a 3D world.
    pub fn new_3d(cartridge: &str, origin: [f32; 3], direction: [f32; 3]) -> Self {
        Self::of(cartridge, origin.into(), direction.into())
    }

    #[doc(hidden)]
    pub fn of(cartridge: &str, origin: Point, direction: Point) -> Self {
        Self {
            cartridge: Name::lookup(cartridge),
            origin,
            direction,
            attack: Attack::default(),
            skipped: None,
            speed_mps: None,
            spread: None,
        }
    }

    /// Says who fired it, and what it can hit.
    #[must_use]
    pub fn attack(self, attack: Attack) -> Self {
        Self { attack, ..self }
    }

    /// Passes through the game's shapes of this [group](crate::ShapeDef::group), the shooter's,
    /// until it ricochets or has flown for a second.
    #[must_use]
    pub fn skip_group(self, group: u64) -> Self {
        Self { skipped: Some(Group::Game(group)), ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn skip_body(self, body: u64) -> Self {
        Self { skipped: Some(Group::Body(body)), ..self }
    }

    /// A speed at the muzzle in place of the cartridge's, as for a short barrel. One past
    /// `projectiles.max_speed_mps` is an error.
    #[must_use]
    pub fn speed_mps(self, speed_mps: f32) -> Self {
        Self { speed_mps: Some(speed_mps), ..self }
    }

    /// The most degrees by which each projectile leaves the bore's line, in place of the
    /// cartridge's, as for a shot from the hip.
    #[must_use]
    pub fn spread(self, degrees: f32) -> Self {
        Self { spread: Some(degrees), ..self }
    }
}
