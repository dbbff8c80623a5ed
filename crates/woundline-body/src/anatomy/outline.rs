//! The solid that a part gets from its outline in `[rig]`, when `[solids]` gives it none.

use serde::Deserialize;
use woundline_core::{
    math::{self, Vec2, Vec3, vec3},
    solid::Shape,
};

/// The scale at which a rig stands for a solid. The released human is 4 tiles and 1.8 m tall.
pub const RIG_METRES_PER_TILE: f32 = 0.45;

/// The side from which a creature's rig is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// As in a mirror, with its right at +x.
    #[default]
    Front,
    /// Facing +x.
    Side,
}

/// An entry of `[rig]`, less the keys that only a world reads.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct RigEntry {
    pub(super) shape: Option<Outline>,
    #[serde(default)]
    pub(super) reach: f32,
    #[serde(default)]
    pub(super) blast: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Outline {
    Circle {
        #[serde(alias = "center")]
        centre: [f32; 2],
        radius: f32,
    },
    Capsule {
        from: [f32; 2],
        to: [f32; 2],
        radius: f32,
    },
    Box {
        #[serde(alias = "center")]
        centre: [f32; 2],
        size: [f32; 2],
        #[serde(default)]
        angle: f32,
    },
}

impl Outline {
    /// As deep as the outline is thick. `None` if its figures are such as a world refuses.
    pub(super) fn solid(self, view: View) -> Option<Shape> {
        let (from, to, radius) = match self {
            Self::Circle { centre, radius } => (centre.into(), centre.into(), radius),
            Self::Capsule { from, to, radius } => (from.into(), to.into(), radius),
            Self::Box { centre, size: [width, height], angle } => {
                let radius = math::min(width, height) / 2.0;
                let half = math::direction(angle).rotate(Vec2::new(width, height) / 2.0 - radius);
                (Vec2::from(centre) - half, Vec2::from(centre) + half, radius)
            }
        };
        let lift = |point: Vec2| match view {
            View::Front => vec3(point.x, point.y, 0.0) * RIG_METRES_PER_TILE,
            View::Side => vec3(0.0, point.y, -point.x) * RIG_METRES_PER_TILE,
        };
        let radius = math::max(radius * RIG_METRES_PER_TILE, 0.001);
        let in_range = [from.x, from.y, to.x, to.y, radius].iter().all(|each| each.abs() <= 1e4);
        in_range.then(|| Shape::new(lift(from), lift(to), Vec3::splat(radius)))
    }
}
