//! A creature's outlines in any facing and posture.
//!
//! A rig is drawn from one side. Here each outline is lifted into three dimensions, at the depth of
//! its part's solid, so that it can be bent at its joint, turned, and drawn flat again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use woundline_ballistics::Geometry;
use woundline_body::{
    Anatomy,
    internal::{RIG_METRES_PER_TILE, Sections, View},
};
use woundline_core::{
    Error, Name, Result,
    check::Table,
    digest::Digest,
    math::{self, Vec2, Vec3, vec2, vec3},
    name,
    solid::Shape,
};

use super::PartRig;

/// How a body holds itself. A creature's file can give the angles of each in `[postures]`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Posture {
    /// As its rig is drawn.
    #[default]
    Standing,
    /// Low, on its feet.
    Crouching,
    /// On its front, with its head the way that it faces.
    Prone,
    /// On its back, with its feet the way that it faces.
    Lying,
}

impl Posture {
    /// Every one, in order.
    pub const ALL: &'static [Self] = &[Self::Standing, Self::Crouching, Self::Prone, Self::Lying];

    /// Its word in files and commands.
    pub fn name(self) -> &'static str {
        ["standing", "crouching", "prone", "lying"][self as usize]
    }
}

impl std::str::FromStr for Posture {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|each| each.name().eq_ignore_ascii_case(word));
        let words = Self::ALL.iter().map(|each| each.name());
        found.copied().ok_or_else(|| Error::unknown("posture", word, words))
    }
}

/// How a part is turned: first forward by `pitch`, then about the upright by `yaw`, and last in the
/// world's plane by `roll`. Each is a cosine and a sine.
///
/// It takes a vector in the creature's frame to one whose x and y are the world's, and whose z is
/// the depth towards the viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    pub(crate) yaw: Vec2,
    pub(crate) pitch: Vec2,
    pub(crate) roll: Vec2,
}

impl Turn {
    pub(crate) fn facing(yaw: Vec2) -> Self {
        Self { yaw, pitch: Vec2::X, roll: Vec2::X }
    }

    #[inline]
    pub(crate) fn apply(&self, vector: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = pitched(vector, self.pitch);
        let flat = self.roll.rotate(vec2(x * self.yaw.y - z * self.yaw.x, y));
        flat.extend(-z * self.yaw.y - x * self.yaw.x)
    }

    #[inline]
    pub(crate) fn undo(&self, vector: Vec3) -> Vec3 {
        let back = |turn: Vec2| vec2(turn.x, -turn.y);
        let (flat, depth, yaw) = (back(self.roll).rotate(vector.truncate()), vector.z, self.yaw);
        let upright = vec3(flat.x * yaw.y - depth * yaw.x, flat.y, -flat.x * yaw.x - depth * yaw.y);
        pitched(upright, back(self.pitch))
    }
}

#[inline]
fn pitched(Vec3 { x, y, z }: Vec3, pitch: Vec2) -> Vec3 {
    vec3(x, y * pitch.x + z * pitch.y, z * pitch.x - y * pitch.y)
}

#[derive(Debug)]
pub(crate) struct Skeleton {
    /// The facing in which the rig is drawn.
    pub(crate) view_degrees: f32,
    pub(crate) view: Vec2,
    /// The scale of the solids to the rig.
    pub(crate) metres_per_tile: f32,
    /// In the order of the anatomy's parts.
    pub(crate) bones: Vec<Bone>,
}

/// One part. Apart from its solid, it is in tiles along the axes of the creature's frame.
#[derive(Debug)]
pub(crate) struct Bone {
    pub(crate) solid: Shape,
    geometry: Option<Geometry>,
    parent: Option<usize>,
    /// The middle of its outline when it stands.
    pub(crate) centre: Vec3,
    /// From there to the `to` end of a capsule.
    half: Vec3,
    /// Its pitch and its centre in each posture.
    pub(crate) postures: [(Vec2, Vec3); Posture::ALL.len()],
}

impl Skeleton {
    pub(super) fn read(
        sections: &Sections<'_>,
        anatomy: &Anatomy,
        rig: &[PartRig],
    ) -> Result<Self> {
        let view_degrees = if sections.view()? == View::Side { 0.0_f32 } else { 90.0 };
        let view = math::direction(view_degrees.to_radians());
        let drawn = || {
            anatomy
                .part_shapes()
                .zip(rig)
                .filter_map(|((solid, _), rig)| Some((solid, rig.geometry?)))
        };
        let top_m =
            drawn().map(|(solid, _)| solid.centre.y + solid.extent().y).fold(0.0, math::max);
        let top = drawn()
            .filter_map(|(_, geometry)| geometry.bounds().ok())
            .map(|[_, high]| high[1])
            .fold(0.0, math::max);
        let metres_per_tile =
            if math::min(top_m, top) > 0.01 { top_m / top } else { RIG_METRES_PER_TILE };

        let turn = Turn::facing(view);
        let bones =
            anatomy.part_shapes().zip(rig).map(|((solid, parent), &PartRig { geometry, .. })| {
                let seen = turn.apply(solid.centre / metres_per_tile);
                let flat = geometry.map_or(seen.truncate(), |geometry| geometry.centre().into());
                let half = match geometry {
                    Some(Geometry::Capsule { to, .. }) => Vec2::from(to) - flat,
                    _ => Vec2::ZERO,
                };
                let (centre, half) = (turn.undo(flat.extend(seen.z)), turn.undo(half.extend(0.0)));
                let (parent, postures) =
                    (parent.map(|parent| parent as usize), [(Vec2::X, centre); Posture::ALL.len()]);
                Bone { solid, geometry, parent, centre, half, postures }
            });
        let mut skeleton = Self { view_degrees, view, metres_per_tile, bones: bones.collect() };

        let given: Option<BTreeMap<Posture, BTreeMap<Name, f32>>> =
            sections.own.section("postures", sections.inherited_parts())?;
        for &posture in Posture::ALL {
            let mut degrees = match given.as_ref().and_then(|given| given.get(&posture)) {
                Some(given) => {
                    read_degrees(&Table::new("postures").child(posture.name()), given, anatomy)?
                }
                None => skeleton.usual_degrees(posture, rig),
            };
            // A prosthesis leans as the limb that it stands in for.
            for (spare, replaced) in anatomy.spares() {
                if degrees[spare] == 0.0 {
                    degrees[spare] = replaced.map_or(0.0, |replaced| degrees[replaced]);
                }
            }
            if degrees.iter().any(|each| *each != 0.0) {
                skeleton.bend(posture, &degrees, anatomy);
            }
        }
        Ok(skeleton)
    }

    pub(super) fn hash(&self, digest: Digest) -> u64 {
        let poses = self.bones.iter().flat_map(|bone| bone.postures);
        let each = |digest: Digest, (pitch, centre): (Vec2, Vec3)| {
            digest.value(&(pitch.to_array(), centre.to_array()))
        };
        poses.fold(digest.value(&self.view_degrees), each).finish()
    }

    /// Refuses a creature that could reach past the limits of a 3D world, in any posture.
    pub(crate) fn check_reach(&self) -> Result<()> {
        self.bones.iter().try_for_each(|bone| {
            let posed =
                bone.postures.iter().map(|(_, centre)| centre.length()).fold(0.0, math::max);
            let reach =
                (posed + bone.centre.length()) * self.metres_per_tile + bone.solid.centre.length();
            woundline_core::check::within("a creature's reach in metres", reach, 0.0..=1000.0)
                .map(drop)
        })
    }

    /// A part's outline in tiles, turned so and with its middle at `centre`.
    pub(crate) fn outline(&self, kind: usize, turn: &Turn, centre: Vec2) -> Option<Geometry> {
        let bone = &self.bones[kind];
        Some(match bone.geometry? {
            Geometry::Capsule { radius, .. } => {
                let half = turn.apply(bone.half).truncate();
                Geometry::Capsule {
                    from: (centre - half).into(),
                    to: (centre + half).into(),
                    radius,
                }
            }
            Geometry::Box { size, angle, .. } => {
                // A box keeps its size from every side, and leans as its part's upright does.
                let up = turn.apply(Vec3::Y).truncate();
                let up = if up.length() < 0.3 { turn.roll.perp() } else { up };
                let mirrored = if turn.yaw.dot(self.view) < 0.0 { -angle } else { angle };
                Geometry::Box {
                    centre: centre.into(),
                    size,
                    angle: math::snap(mirrored + libm::atan2f(-up.x, up.y)),
                }
            }
            other => other.transformed(1.0, (centre - Vec2::from(other.centre())).into()),
        })
    }

    /// Pitches each part about its joint, and then sets the body on the ground over its feet.
    fn bend(&mut self, posture: Posture, degrees: &[f32], anatomy: &Anatomy) {
        let mut bent: Vec<(Vec2, Vec3)> = Vec::new();
        for (bone, degrees) in self.bones.iter().zip(degrees) {
            let parent = bone.parent.map(|parent| (&self.bones[parent], bent[parent]));
            let joint = parent.map_or(bone.centre, |(parent, _)| bone.joint_on(parent));
            let (pitch, moved_joint) = parent
                .map_or((Vec2::X, joint), |(parent, (pitch, centre))| {
                    (pitch, centre + pitched(joint - parent.centre, pitch))
                });
            let pitch = math::snap2(pitch.rotate(math::direction(degrees.to_radians())));
            bent.push((pitch, moved_joint + pitched(bone.centre - joint, pitch)));
        }
        let lowest = |pose_of: &dyn Fn(usize) -> (Vec2, Vec3)| {
            let is_usual = |kind: &usize| anatomy.spares().all(|(spare, _)| spare != *kind);
            let bottoms = (0..self.bones.len()).filter(is_usual).filter_map(|kind| {
                let (pitch, centre) = pose_of(kind);
                let turn = Turn { pitch, ..Turn::facing(Vec2::X) };
                Some(self.outline(kind, &turn, Vec2::Y * centre.y)?.bounds().ok()?[0][1])
            });
            bottoms.reduce(math::min).unwrap_or(0.0)
        };
        let rise = lowest(&|kind| (Vec2::X, self.bones[kind].centre)) - lowest(&|kind| bent[kind]);
        for (bone, (pitch, centre)) in self.bones.iter_mut().zip(bent) {
            bone.postures[posture as usize] = (pitch, math::snap3(centre + Vec3::Y * rise));
        }
    }

    /// For a creature whose file has no such posture: one that stands upright lies down whole, and
    /// any other sinks between its legs.
    fn usual_degrees(&self, posture: Posture, rig: &[PartRig]) -> Vec<f32> {
        let spans = |axis: Vec3| {
            let ends = self
                .bones
                .iter()
                .flat_map(|bone| [bone.centre - bone.half, bone.centre + bone.half]);
            let places = ends.map(|end| end.dot(axis));
            places.clone().fold(f32::MIN, math::max) - places.fold(f32::MAX, math::min)
        };
        let is_upright = spans(Vec3::Y) > math::max(spans(Vec3::X), spans(Vec3::Z));
        let (root, splay) = match (posture, is_upright) {
            (Posture::Standing, _) => (0.0, 0.0),
            (Posture::Crouching, true) => (0.0, 55.0),
            (Posture::Crouching, false) => (0.0, 15.0),
            (Posture::Prone, true) => (90.0, 0.0),
            (Posture::Prone, false) => (0.0, 35.0),
            (Posture::Lying, true) => (-90.0, 0.0),
            (Posture::Lying, false) => (180.0, 0.0),
        };
        let mut degrees = vec![0.0; self.bones.len()];
        degrees[0] = root;
        let feet = (0..self.bones.len()).filter(|kind| rig[*kind].treads);
        for (number, foot) in feet.enumerate() {
            let limb = std::iter::successors(Some(foot), |kind| self.bones[*kind].parent);
            let Some(leg) = limb.take_while(|kind| *kind != 0).last() else { continue };
            // A leg that already slants goes further that way. Others go forward and back in turn.
            let slant =
                math::snap(self.bones[leg].centre.z - self.bones[leg].joint_on(&self.bones[0]).z);
            degrees[leg] =
                splay * if slant == 0.0 { [-1.0, 1.0][number % 2] } else { slant.signum() };
        }
        degrees
    }
}

impl Bone {
    /// The end of it that is nearest to its parent.
    fn joint_on(&self, parent: &Self) -> Vec3 {
        let on_parent = |point: Vec3| {
            let along = (point - parent.centre).dot(parent.half)
                / math::max(parent.half.length_squared(), 1e-9);
            parent.centre + parent.half * along.clamp(-1.0, 1.0)
        };
        let radius = match self.geometry {
            Some(Geometry::Circle { radius, .. }) => radius,
            Some(Geometry::Box { size, .. }) => math::min(size[0], size[1]) / 2.0,
            _ => 0.0,
        };
        let [from, to] = [self.centre - self.half, self.centre + self.half];
        let end =
            if to.distance(on_parent(to)) < from.distance(on_parent(from)) { to } else { from };
        end + (on_parent(end) - end).clamp_length_max(radius)
    }
}

fn read_degrees(table: &Table, given: &BTreeMap<Name, f32>, anatomy: &Anatomy) -> Result<Vec<f32>> {
    let mut all = vec![0.0; anatomy.part_names().count()];
    for (part, &degrees) in given {
        let kind = name::position("part", part, anatomy.part_names());
        table.within(part, degrees, -360.0..=360.0)?;
        all[kind.map_err(|error| table.blame(part, error))?] = degrees;
    }
    Ok(all)
}
