//! The request to throw an explosive.

use serde::{Deserialize, Serialize};
use woundline_core::point::Point;

use super::Explosion;
use crate::shapes::Group;

/// An explosive to throw. It starts at its explosion's origin, and goes off wherever it then is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Throw {
    pub(crate) explosion: Explosion,
    pub(crate) launch: Launch,
    pub(crate) fuse_s: Option<f32>,
    pub(crate) skipped: Option<Group>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Launch {
    Velocity(Point),
    Target(Point),
}

impl Throw {
    /// With a velocity, in the game's units a second.
    pub fn new(explosion: Explosion, velocity: [f32; 2]) -> Self {
        Self::of(explosion, Launch::Velocity(velocity.into()))
    }

    /// As [`new`](Self::new), in a 3D world.
    pub fn new_3d(explosion: Explosion, velocity: [f32; 3]) -> Self {
        Self::of(explosion, Launch::Velocity(velocity.into()))
    }

    /// In the arc that passes through `target` with the least speed.
    pub fn at(explosion: Explosion, target: [f32; 2]) -> Self {
        Self::towards(explosion, target.into())
    }

    /// As [`at`](Self::at), in a 3D world.
    pub fn at_3d(explosion: Explosion, target: [f32; 3]) -> Self {
        Self::towards(explosion, target.into())
    }

    #[doc(hidden)]
    pub fn towards(explosion: Explosion, target: Point) -> Self {
        Self::of(explosion, Launch::Target(target))
    }

    fn of(explosion: Explosion, launch: Launch) -> Self {
        Self { explosion, launch, fuse_s: None, skipped: None }
    }

    /// The time until it goes off, in place of `thrown.fuse_s`.
    #[must_use]
    pub fn fuse_s(self, seconds: f32) -> Self {
        Self { fuse_s: Some(seconds), ..self }
    }

    /// For its first second, passes through the game's shapes of this
    /// [group](crate::ShapeDef::group): the thrower's.
    #[must_use]
    pub fn skip_group(self, group: u64) -> Self {
        Self { skipped: Some(Group::Game(group)), ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn skip_body(self, body: u64) -> Self {
        Self { skipped: Some(Group::Body(body)), ..self }
    }
}
