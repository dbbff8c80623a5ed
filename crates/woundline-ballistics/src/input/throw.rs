//! The request to throw an explosive.

use serde::{Deserialize, Serialize};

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
    Velocity([f32; 2]),
    Target([f32; 2]),
}

impl Throw {
    /// With a velocity, in the game's units a second.
    pub fn new(explosion: Explosion, velocity: [f32; 2]) -> Self {
        Self { explosion, launch: Launch::Velocity(velocity), fuse_s: None, skipped: None }
    }

    /// In the arc that passes through `target` with the least speed.
    pub fn at(explosion: Explosion, target: [f32; 2]) -> Self {
        Self { launch: Launch::Target(target), ..Self::new(explosion, [0.0; 2]) }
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
