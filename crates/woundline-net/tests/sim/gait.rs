//! A human who jogs, posed joint by joint as a game's animation would pose him, in 2D or 3D.

use std::f32::consts::TAU;

use woundline::{
    BodyDef, BodyId, Creature, Geometry, Geometry3d, PartId, PartPose, PartPose3d, Pose, Pose3d,
    ProjectileDef, World, internal,
};
use woundline_core::{
    math::{self, Vec2, Vec3},
    rotation::Rotation,
};

pub(crate) const SPEED_MPS: f32 = 2.5;
const STRIDES_PER_S: f32 = 1.4;
/// The radius of the circle that he runs in 3D. In 2D he runs to and fro across it.
const LAP_M: f32 = 4.0;
const BOB_M: f32 = 0.03;

/// Each part, with the height of the joint that it swings from, and its swing in radians.
const JOINTS: [(&str, f32, f32); 10] = [
    ("torso", 0.9, 0.06),
    ("head", 0.9, 0.05),
    ("arm_left", 1.4, -0.55),
    ("hand_left", 1.4, -0.6),
    ("arm_right", 1.4, 0.55),
    ("hand_right", 1.4, 0.6),
    ("leg_left", 0.82, 0.55),
    ("foot_left", 0.82, 0.6),
    ("leg_right", 0.82, -0.55),
    ("foot_right", 0.82, -0.6),
];

pub(crate) struct Runner {
    pub(crate) body: BodyId,
    /// The middle of his lap, in the game's units.
    home: Vec3,
    /// His own start into the lap and the stride, in seconds.
    lead_s: f32,
    /// In 2D, the facing that he keeps. Without one he faces the way that he runs.
    pub(crate) facing: Option<f32>,
    /// Each part's middle in metres when he stands, with its joint's height and its swing.
    parts: Vec<(PartId, Vec3, f32, f32)>,
}

/// The game's units in a metre.
pub(crate) fn metre(world: &World) -> f32 {
    woundline::internal::units_per_metre(world)
}

/// The middle and the far points of a part's shape, in either kind of world.
pub(crate) fn landmarks(flat: Option<Geometry>, solid: Option<Geometry3d>) -> Vec<Vec3> {
    let lifted = |point: Vec2| point.extend(0.0);
    match (flat, solid) {
        (Some(Geometry::Capsule { from, to, .. }), _) => {
            let [from, to] = [from, to].map(Vec2::from);
            [from.midpoint(to), from, to].map(lifted).into()
        }
        (Some(Geometry::Box { centre, size, angle }), _) => {
            let corner = math::direction(angle).rotate(Vec2::from(size) / 2.0);
            [Vec2::ZERO, corner, -corner].map(|each| lifted(Vec2::from(centre) + each)).into()
        }
        (Some(other), _) => vec![lifted(other.centre().into())],
        (_, Some(Geometry3d::SweptEllipsoid { centre, half, radii, rotation })) => {
            let far =
                Rotation::new("", rotation).unwrap().apply(Vec3::from(half) + Vec3::from(radii));
            [Vec3::ZERO, far, -far].map(|each| Vec3::from(centre) + each).into()
        }
        _ => Vec::new(),
    }
}

impl Runner {
    pub(crate) fn spawn(
        world: &mut World,
        human: &Creature,
        home: Vec3,
        def: BodyDef,
        lead_s: f32,
    ) -> Self {
        let body = match world.is_3d() {
            true => world.spawn_3d(human, home.into(), def),
            false => world.spawn(human, home.truncate().into(), def),
        };
        let body = body.unwrap();
        let parts = JOINTS.map(|(name, joint_m, swing)| {
            let part = world.bodies().unwrap().find_part(body, name).unwrap();
            let middle = match world.is_3d() {
                true => {
                    let solid = human.anatomy().solids().find(|solid| solid.name == name).unwrap();
                    Vec3::from(solid.from).midpoint(solid.to.into())
                }
                false => {
                    let centre = Vec2::from(world.part_geometry(part).unwrap().unwrap().centre());
                    (centre.extend(0.0) - home) / metre(world)
                }
            };
            (part, middle, joint_m, swing)
        });
        Self { body, home, lead_s, facing: None, parts: parts.into() }
    }

    pub(crate) fn pose(&self, world: &mut World, seconds: f32) {
        let (time, bodies) = (seconds + self.lead_s, world.bodies().unwrap());
        let (lap, stride) = (
            math::direction(time * SPEED_MPS / LAP_M),
            math::direction(time * STRIDES_PER_S * TAU),
        );
        let bob = Vec3::Y * BOB_M * (stride.y * stride.y);
        let is_attached = |part: PartId| bodies.part(part).is_ok_and(|info| info.part.attached);
        let parts = self.parts.iter().filter(|(part, ..)| is_attached(*part));
        if world.is_3d() {
            let forward = lap.perp();
            let turn = Rotation::about(Vec3::Y, Vec2::new(-forward.y, -forward.x));
            let parts = Vec::from_iter(parts.map(|(part, middle, joint_m, swing)| {
                let (bend, joint) = (
                    Rotation::about(Vec3::X, math::direction(swing * stride.y)),
                    Vec3::Y * *joint_m,
                );
                let centre = turn.apply(joint + bend.apply(*middle - joint) + bob);
                PartPose3d::new(*part, centre.into(), bend.then(turn).to_array())
            }));
            let feet = self.home + Vec3::new(lap.x, 0.0, lap.y) * LAP_M;
            let facing = (time * SPEED_MPS / LAP_M).to_degrees() + 90.0;
            world.pose_body_3d(self.body, Pose3d::new(feet.into()).facing(facing).parts(&parts))
        } else {
            let (metre, wide) =
                (metre(world), if self.facing == Some(Pose::FRONT) { 1.0 } else { 0.0 });
            let parts = Vec::from_iter(parts.map(|(part, middle, joint_m, swing)| {
                let (angle, joint) = (swing * stride.y, Vec2::new(middle.x * wide, *joint_m));
                let centre = joint + math::direction(angle).rotate(Vec2::Y * (middle.y - joint_m));
                PartPose::new(*part, ((centre + bob.truncate()) * metre).into(), angle)
            }));
            let feet = self.home.truncate() + Vec2::X * lap.x * LAP_M * metre;
            let facing = self.facing.unwrap_or(if lap.y < 0.0 { Pose::RIGHT } else { Pose::LEFT });
            world.pose_body(self.body, Pose::new(feet.into()).facing(facing).parts(&parts))
        }
        .unwrap();
    }
}

pub(crate) fn chest(world: &World, body: BodyId) -> Vec3 {
    internal::feet(world, body).unwrap().vec3() + Vec3::Y * 1.3 * metre(world)
}

/// From one runner's chest to `miss_m` above another's.
pub(crate) fn carbine_shot(world: &World, bodies: [BodyId; 2], miss_m: f32) -> ProjectileDef {
    let [from, to] = bodies.map(|body| chest(world, body));
    let way = to + Vec3::Y * miss_m * metre(world) - from;
    match world.is_3d() {
        true => ProjectileDef::new_3d("carbine", from.into(), way.into()),
        false => ProjectileDef::new("carbine", from.truncate().into(), way.truncate().into()),
    }
}
