//! Where an entity and its parts are: exact, rounded to a sample, or between two moments.

use std::{f32::consts::TAU, sync::Arc};

use serde::{Deserialize, Serialize};
use woundline::{Geometry, Geometry3d, PartId, Posture, Result, World, internal};
use woundline_ballistics::AnyGeometry::{self, Flat, Solid};
use woundline_core::{
    math::{self, Vec2, Vec3},
    point::Point,
    rotation::Rotation,
};

use crate::protocol::{
    Entity,
    bits::round,
    delta::KeyedBytes,
    samples::{Sample, SampleKind},
};

// Together these keep every point of a human within 2 cm.
const ROOT_STEPS_PER_METRE: f32 = 256.0;
const FACING_STEPS_PER_DEGREE: f32 = 4.0;
const FLAT_STEPS_PER_METRE: f32 = 56.0;
const ANGLE_STEPS_PER_RADIAN: f32 = 32.0;
const SOLID_STEPS_PER_METRE: f32 = 128.0;
/// A rotation is sent as its modified Rodrigues parameters: three numbers from -1 to 1.
const ROTATION_STEPS: f32 = 256.0;

/// Outlines are measured from the anchor, so that a walk changes only that.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pose {
    pub(crate) anchor: Point,
    pub(crate) outlines: Vec<(PartId, AnyGeometry)>,
    /// A body's facing and posture.
    pub(crate) stance: Option<(f32, Posture)>,
}

impl Pose {
    /// Becomes the entity's pose. It keeps its room.
    pub(crate) fn measure(&mut self, world: &World, entity: Entity) -> Result<()> {
        let outline = |part: PartId| Some((part, internal::pose(world, part).0?));
        self.outlines.clear();
        match entity {
            Entity::Body(body) => {
                self.anchor = internal::feet(world, body)?;
                self.stance = Some((world.facing(body)?, world.posture(body)?));
                self.outlines.extend(world.bodies()?.parts(body)?.filter_map(outline));
            }
            Entity::Loose(root) => {
                self.anchor = Point::new(internal::pose(world, root).1, world.is_3d());
                self.stance = None;
                self.outlines.extend(world.bodies()?.subtree(root)?.filter_map(outline));
            }
        }
        Ok(())
    }

    /// Encodes it in pieces, which joined decode as `Self`.
    pub(crate) fn encode(&self) -> KeyedBytes {
        let mut out = KeyedBytes::default();
        out.put((0, 0), &(self.anchor, self.outlines.len()));
        self.outlines.iter().for_each(|outline| out.put((outline.0.to_bits(), 0), outline));
        out.put((1, 0), &self.stance);
        out
    }

    /// Whether both have the same parts in the same sizes, so that a sample can turn one into the other.
    pub(crate) fn has_figure_of(&self, other: &Self) -> bool {
        let figure = |(part, outline): &(PartId, AnyGeometry)| (*part, at_rest(*outline));
        self.outlines.iter().map(figure).eq(other.outlines.iter().map(figure))
    }

    /// `joints` are those of an earlier sample, if no outline has changed since.
    pub(crate) fn sample(
        &self,
        figure: u64,
        joints: Option<Arc<[i32]>>,
        units_per_metre: f32,
    ) -> Sample {
        let scale = f64::from(ROOT_STEPS_PER_METRE) / f64::from(units_per_metre);
        let facing = self.stance.map_or(0, |(it, _)| round((it * FACING_STEPS_PER_DEGREE).into()));
        Sample {
            kind: SampleKind {
                figure,
                posture: self.stance.map_or(0, |(_, posture)| posture as u64 + 1),
                is_3d: self.anchor.z().is_some(),
                is_moving: true,
                jump: 0,
            },
            root: self.anchor.vec3().to_array().map(|each| round(f64::from(each) * scale)),
            facing,
            joints: joints.unwrap_or_else(|| self.joints(units_per_metre)),
        }
    }

    /// In 3D they are measured from the body's facing, so that a turn on the spot changes none.
    fn joints(&self, units_per_metre: f32) -> Arc<[i32]> {
        let (turn, mut joints) =
            (turn_of(self.stance.map_or(0.0, |(facing, _)| -facing)), Vec::new());
        let mut put = |values: &[f32], steps: f32| {
            joints.extend(values.iter().map(|value| round((value * steps).into()) as i32))
        };
        let steps = FLAT_STEPS_PER_METRE / units_per_metre;
        for (_, outline) in &self.outlines {
            match *outline {
                Flat(Geometry::Circle { centre, .. }) => put(&centre, steps),
                Flat(Geometry::Capsule { from, to, .. }) => put([from, to].as_flattened(), steps),
                Flat(Geometry::Box { centre, angle, .. }) => {
                    put(&centre, steps);
                    put(&[angle], ANGLE_STEPS_PER_RADIAN);
                }
                Solid(Geometry3d::SweptEllipsoid { centre, rotation, .. }) => {
                    put(&turn.apply(centre.into()).to_array(), SOLID_STEPS_PER_METRE);
                    let [x, y, z, w] = rotation_of(rotation).then(turn).to_array();
                    put(&[x, y, z], ROTATION_STEPS / (w + 1.0_f32.copysign(w)));
                }
                _ => {}
            }
        }
        for (joint, end) in self.links() {
            joints[joint] = joints[joint].wrapping_sub(joints[end]);
        }
        joints.into()
    }

    /// Each joint that is sent as its distance from an earlier one, with that one. A circle or a box
    /// after a capsule is mostly a hand or a foot, which goes where the capsule's end does.
    fn links(&self) -> Vec<(usize, usize)> {
        let (mut links, mut next, mut end) = (Vec::new(), 0, None);
        for (_, outline) in &self.outlines {
            let (count, is_capsule) = match outline {
                Flat(Geometry::Circle { .. }) => (2, false),
                Flat(Geometry::Box { .. }) => (3, false),
                Flat(Geometry::Capsule { .. }) => (4, true),
                _ => break,
            };
            links.extend(
                end.filter(|_| !is_capsule)
                    .into_iter()
                    .flat_map(|end| [(next, end), (next + 1, end + 1)]),
            );
            (end, next) = (is_capsule.then_some(next + 2), next + count);
        }
        links
    }

    /// The pose of a sample of this one's figure. `None` if it does not fit.
    pub(crate) fn with_sample(&self, sample: &Sample, units_per_metre: f32) -> Option<Self> {
        let step = f64::from(units_per_metre) / f64::from(ROOT_STEPS_PER_METRE);
        let root = sample.root.map(|each| (each as f64 * step) as f32);
        let facing = sample.facing as f32 / FACING_STEPS_PER_DEGREE;
        let stance = match sample.kind.posture.checked_sub(1) {
            Some(index) => Some((facing, *Posture::ALL.get(index as usize)?)),
            None => None,
        };
        let (turn, mut outlines) = (turn_of(facing), self.outlines.clone());
        let mut joints = sample.joints.to_vec();
        for (joint, end) in self.links() {
            joints[joint] = joints.get(joint)?.wrapping_add(joints[end]);
        }
        let mut joints = joints.iter();
        let mut take = |values: &mut [f32], steps: f32| {
            values
                .iter_mut()
                .try_for_each(|value| joints.next().map(|it| *value = *it as f32 / steps))
        };
        let steps = FLAT_STEPS_PER_METRE / units_per_metre;
        for (_, outline) in &mut outlines {
            match outline {
                Flat(Geometry::Circle { centre, .. }) => take(centre, steps)?,
                Flat(Geometry::Capsule { from, to, .. }) => {
                    take(from, steps).and(take(to, steps))?
                }
                Flat(Geometry::Box { centre, angle, .. }) => {
                    take(centre, steps)?;
                    take(std::slice::from_mut(angle), ANGLE_STEPS_PER_RADIAN)?;
                }
                Solid(Geometry3d::SweptEllipsoid { centre, rotation, .. }) => {
                    let mut parameters = [0.0; 3];
                    take(centre, SOLID_STEPS_PER_METRE)
                        .and(take(&mut parameters, ROTATION_STEPS))?;
                    let [x, y, z] = parameters.map(|each| 2.0 * each);
                    let own = rotation_of([x, y, z, 1.0 - Vec3::from(parameters).length_squared()]);
                    *centre = turn.apply((*centre).into()).into();
                    *rotation = own.then(turn).to_array();
                }
                _ => {}
            }
        }
        Some(Self { anchor: Point::new(root.into(), sample.kind.is_3d), outlines, stance })
    }

    /// So far on the way to a later pose, whose parts it has.
    pub(crate) fn lerp(&self, later: &Self, share: f32) -> Self {
        let anchor = mix(self.anchor.vec3(), later.anchor.vec3(), share);
        let outlines = later.outlines.iter().map(|(part, to)| {
            let from = self.outline(*part).map(|from| between(from, *to, share));
            (*part, from.unwrap_or(*to))
        });
        let stance = self.stance.zip(later.stance).map(|(from, to)| {
            let (nearer, turn) =
                (if share < 0.5 { from } else { to }, shorter(to.0 - from.0, 360.0));
            // A 2D body that turns round is mirrored, and never looks at the viewer on the way.
            (if turn.abs() < 135.0 { from.0 + turn * share } else { nearer.0 }, nearer.1)
        });
        let anchor = Point::new(anchor, later.anchor.z().is_some());
        Self { anchor, outlines: outlines.collect(), stance }
    }

    /// A part's outline, measured from the anchor.
    pub(crate) fn outline(&self, part: PartId) -> Option<AnyGeometry> {
        self.outlines.iter().find(|(each, _)| *each == part).map(|(_, outline)| *outline)
    }
}

/// An outline without all that a sample gives.
fn at_rest(mut outline: AnyGeometry) -> AnyGeometry {
    match &mut outline {
        Flat(Geometry::Circle { centre, .. }) => *centre = [0.0; 2],
        Flat(Geometry::Capsule { from, to, .. }) => [*from, *to] = [[0.0; 2]; 2],
        Flat(Geometry::Box { centre, angle, .. }) => (*centre, *angle) = ([0.0; 2], 0.0),
        Solid(Geometry3d::SweptEllipsoid { centre, rotation, .. }) => {
            (*centre, *rotation) = ([0.0; 3], [0.0; 4])
        }
        _ => {}
    }
    outline
}

fn between(from: AnyGeometry, mut to: AnyGeometry, share: f32) -> AnyGeometry {
    let flat = |from: [f32; 2], to: &mut [f32; 2]| {
        *to = (Vec2::from(from) + (Vec2::from(*to) - Vec2::from(from)) * share).into()
    };
    match (from, &mut to) {
        (Flat(Geometry::Circle { centre: from, .. }), Flat(Geometry::Circle { centre, .. })) => {
            flat(from, centre)
        }
        (
            Flat(Geometry::Capsule { from: a, to: b, .. }),
            Flat(Geometry::Capsule { from, to, .. }),
        ) => {
            flat(a, from);
            flat(b, to);
        }
        (
            Flat(Geometry::Box { centre: from, angle: first, .. }),
            Flat(Geometry::Box { centre, angle, .. }),
        ) => {
            flat(from, centre);
            *angle = first + shorter(*angle - first, TAU) * share;
        }
        (
            Solid(Geometry3d::SweptEllipsoid { centre: from, rotation: first, .. }),
            Solid(Geometry3d::SweptEllipsoid { centre, rotation, .. }),
        ) => {
            *centre = mix(from.into(), (*centre).into(), share).into();
            *rotation = rotation_of(first).lerp(rotation_of(*rotation), share).to_array();
        }
        _ => {}
    }
    to
}

/// Unlike `lerp`, it leaves a coordinate exact that is the same in both.
fn mix(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    from + (to - from) * share
}

/// The same change of angle, by the shorter way round.
pub(crate) fn shorter(change: f32, whole_turn: f32) -> f32 {
    change - round((change / whole_turn).into()) as f32 * whole_turn
}

/// The rotation from a facing of 0 to this one.
fn turn_of(degrees: f32) -> Rotation {
    Rotation::about(Vec3::Y, math::direction(-shorter(degrees, 360.0).to_radians()))
}

fn rotation_of(quaternion: [f32; 4]) -> Rotation {
    Rotation::new("a rotation", quaternion).unwrap_or_default()
}
