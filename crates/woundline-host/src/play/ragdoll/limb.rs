//! One rigid part of a ragdoll, and the joint that it hangs from. Lengths are in tiles.

use woundline::{Geometry, Name, PartId};
use woundline_core::math::{self, Vec2, vec2};

use crate::play::ground::Ground;

/// The ground is felt by a row of discs along a limb, this far apart.
const DISC_SPACING: f32 = 0.2;
const MAX_DISCS: u32 = 16;

#[derive(Clone)]
pub(super) struct Limb {
    pub(super) part: PartId,
    pub(super) name: Name,
    /// As it began, about its own centre and in the game's units.
    outline: Geometry,
    /// From its centre to the last of its discs, as it began.
    pub(super) half: Vec2,
    pub(super) radius: f32,
    pub(super) centre: Vec2,
    /// How far it has turned anticlockwise since it began, in radians.
    pub(super) angle: f32,
    /// That angle's cosine and sine.
    turn: Vec2,
    pub(super) velocity: Vec2,
    pub(super) spin: f32,
    /// Its centre and turn before this step.
    before: (Vec2, Vec2),
    inverse_mass: f32,
    pub(super) inverse_inertia: f32,
    pub(super) joint: Option<Joint>,
}

#[derive(Clone, Copy)]
pub(super) struct Joint {
    /// The index of the limb that it is on.
    pub(super) parent: usize,
    /// Where it is from the parent's centre and from its own limb's, as they began.
    pub(super) anchors: [Vec2; 2],
    /// The least and the most that it can turn from how it began, in radians.
    pub(super) range: [f32; 2],
    /// The turn that straightens it, if it is a hip that should end up straight.
    pub(super) straight: Option<f32>,
}

/// The angle that turns one direction anticlockwise into another.
pub(in crate::play) fn angle_between(from: Vec2, to: Vec2) -> f32 {
    libm::atan2f(from.perp_dot(to), from.dot(to))
}

impl Limb {
    pub(super) fn new(ground: &Ground<'_>, part: PartId, name: Name, at: Geometry) -> Option<Self> {
        let (half, radius) = match at {
            Geometry::Circle { radius, .. } => (Vec2::ZERO, radius),
            Geometry::Capsule { from, to, radius } => {
                ((Vec2::from(to) - Vec2::from(from)) / 2.0, radius)
            }
            Geometry::Box { size, angle, .. } => {
                let radius = math::min(size[0], size[1]) / 2.0;
                (math::direction(angle).rotate(Vec2::from(size) / 2.0 - radius), radius)
            }
            _ => return None,
        };
        let (half, radius) = (half / ground.tile, math::max(radius / ground.tile, 0.02));
        let (centre, length) = (ground.tiles(at.centre()), half.length() + radius);
        // Masses that differ too much would need many more passes to keep the joints together.
        let mass = math::max(radius * length, 0.08);
        Some(Self {
            part,
            name,
            outline: at.transformed(1.0, (-Vec2::from(at.centre())).into()),
            half,
            radius,
            centre,
            angle: 0.0,
            turn: Vec2::X,
            velocity: Vec2::ZERO,
            spin: 0.0,
            before: (centre, Vec2::X),
            inverse_mass: 1.0 / mass,
            inverse_inertia: 1.0 / (mass * (length * length / 3.0 + 0.05)),
            joint: None,
        })
    }

    pub(super) fn is_capsule(&self) -> bool {
        matches!(self.outline, Geometry::Capsule { .. })
    }

    /// Its outline in the game's units.
    pub(super) fn outline(&self, ground: &Ground<'_>) -> Geometry {
        let turned = |point: [f32; 2]| self.turn.rotate(point.into()).into();
        let outline = match self.outline {
            Geometry::Capsule { from, to, radius } => {
                Geometry::Capsule { from: turned(from), to: turned(to), radius }
            }
            Geometry::Box { centre, size, angle } => {
                Geometry::Box { centre, size, angle: angle + self.angle }
            }
            other => other,
        };
        outline.transformed(1.0, ground.units(self.centre))
    }

    pub(super) fn bounds(&self) -> [Vec2; 2] {
        let reach = self.lever(self.half).abs() + self.radius;
        [self.centre - reach, self.centre + reach]
    }

    /// Where a point that began at `offset` from its centre is now, from that centre.
    pub(super) fn lever(&self, offset: Vec2) -> Vec2 {
        self.turn.rotate(offset)
    }

    /// The point of its axis that is nearest to another, as it began.
    fn nearest(&self, point: Vec2) -> Vec2 {
        let along =
            (point - self.centre).dot(self.half) / math::max(self.half.length_squared(), 1e-9);
        self.centre + self.half * along.clamp(-1.0, 1.0)
    }

    /// The point where it joins its parent.
    pub(super) fn pivot_on(&self, parent: &Self) -> Vec2 {
        if !self.is_capsule() {
            let towards = parent.nearest(self.centre) - self.centre;
            return self.centre + towards.clamp_length_max(self.radius);
        }
        // Seen from the side, both ends of an arm are on the trunk. Rigs are drawn from the joint.
        let gap = |end: Vec2| math::max(end.distance(parent.nearest(end)), parent.radius);
        let [from, to] = [self.centre - self.half, self.centre + self.half];
        if gap(to) + self.radius + 0.1 < gap(from) { to } else { from }
    }

    pub(super) fn rotate(&mut self, by: f32) {
        self.angle += by;
        self.turn = math::direction(self.angle);
    }

    /// How far a unit of push along `way` moves the point at `lever`.
    pub(super) fn mobility(&self, lever: Vec2, way: Vec2) -> f32 {
        let arm = lever.perp_dot(way);
        self.inverse_mass + self.inverse_inertia * arm * arm
    }

    pub(super) fn push(&mut self, lever: Vec2, push: Vec2) {
        self.centre += push * self.inverse_mass;
        self.rotate(lever.perp_dot(push) * self.inverse_inertia);
    }

    /// Moves it as if nothing held it.
    pub(super) fn fly(&mut self, seconds: f32) {
        self.before = (self.centre, self.turn);
        self.centre += self.velocity * seconds;
        self.rotate(self.spin * seconds);
    }

    /// Takes its velocity from how far it got.
    pub(super) fn measure(&mut self, seconds: f32) {
        self.velocity = math::snap2((self.centre - self.before.0) / seconds);
        self.spin = math::snap(self.before.1.perp_dot(self.turn) / seconds);
    }

    /// Pushes it out of the tiles. `friction` is how much of that push can hold it from sliding.
    pub(super) fn meet(&mut self, ground: &Ground<'_>, friction: f32) {
        if ground.solids_in(self.bounds()).next().is_none() {
            return;
        }
        let gaps = ((self.half.length() * 2.0 / DISC_SPACING) as u32 + 1).min(MAX_DISCS);
        // The ends go first, since they are the deepest in a flat floor.
        for disc in [0, gaps].into_iter().chain(1..gaps) {
            let offset = self.half * (disc as f32 / gaps as f32 * 2.0 - 1.0);
            let Some(out) = ground.way_out(self.centre + self.lever(offset), self.radius) else {
                continue;
            };
            let Some(normal) = out.try_normalize() else {
                self.centre = self.before.0;
                continue;
            };
            let lever = self.lever(offset) - normal * self.radius;
            let held = out.length() / self.mobility(lever, normal);
            self.push(lever, normal * held);

            let touching = vec2(self.turn.x, -self.turn.y).rotate(lever);
            let slid = self.centre + lever - self.before.0 - self.before.1.rotate(touching);
            let (along, most) = (normal.perp(), held * friction);
            let grip = slid.dot(along) / self.mobility(lever, along);
            self.push(lever, along * -grip.clamp(-most, most));
        }
    }
}
