//! The report of a hit on a shape.

use serde::{Deserialize, Serialize};
use woundline_core::{Name, point::Point, source::Source, through::Through, with_depth};

use crate::{settings::Bullet, shapes::ShapeId};

/// A shard, a bullet, a blast or a step on debris, meeting a hit shape. Lengths are in the game's units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// The shape.
    pub shape: ShapeId,
    /// The game's own number for the shape.
    pub shape_tag: u64,
    /// What did it, and who.
    pub source: Source,
    /// Where, on the shape.
    pub point: [f32; 2],
    /// The shape's outward normal there.
    pub normal: [f32; 2],
    /// The way that the shard, bullet or blast was going, with a length of 1; zero for debris.
    pub direction: [f32; 2],
    /// The shard's or projectile's velocity; zero for any other source.
    pub velocity: [f32; 2],
    /// The shard's weight class; empty for a blast or a bullet.
    pub class: Name,
    /// The shard's heat, from 0 to 1.
    pub heat: f32,
    /// The damage. In an event, armour has had its share; in a pending hit, not yet.
    pub damage: f32,
    /// The damage that armour took instead.
    pub absorbed: f32,
    /// The push for the game's physics, in kg times the game's units a second: the momentum that a
    /// bullet lost, or that of a shard whose class knocks down. A blast's whole push on a body or a
    /// group is in one of its hits, and the others have none.
    pub impulse: [f32; 2],
    /// Whether the shard stays in the wound.
    pub embeds: bool,
    /// Whether it breaks the bone.
    pub breaks_bone: bool,
    /// Whether the game has dropped this pending hit. Such a hit raises no event.
    pub dropped: bool,
    /// For a blast, how far the shape is from the explosion.
    pub distance: Option<f32>,
    /// What the bullet came through before it.
    pub through: Through,
    #[doc(hidden)]
    pub bullet: Option<BulletHit>,
    #[doc(hidden)]
    pub depth: Option<[f32; 5]>,
}

with_depth!(Hit {
    0: point => point_3d, 1: normal => normal_3d, 2: direction => direction_3d,
    3: velocity => velocity_3d, 4: impulse => impulse_3d
});

impl Hit {
    pub(crate) fn with_motion(self, direction: Point, velocity: Point) -> Self {
        let [point, normal, _, _, impulse] = self.points();
        self.with_points([point, normal, direction, velocity, impulse])
    }

    pub(crate) fn set_impulse(&mut self, impulse: Point) {
        self.impulse = impulse.xy();
        self.depth.iter_mut().for_each(|depth| depth[4] = impulse.vec3().z);
    }
}

/// The wave of a physical explosive, reaching a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlastWave {
    /// The body's largest shape, which stands for its chest.
    pub shape: ShapeId,
    /// The explosion.
    pub source: Source,
    /// The incident peak at that shape's middle.
    pub pressure_kpa: f32,
}

/// What a hit by a bullet or a fragment needs to become a blow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BulletHit {
    /// The bullet.
    pub bullet: Bullet,
    /// How many shapes it has met before this one. Each hit has random draws of its own.
    pub number: u8,
    /// How many ticks into the history of the shapes it met this one.
    pub lag: Option<f32>,
}
