//! Rotations in three dimensions. `glam`'s quaternion adds in another order on each kind of CPU.

use crate::{
    Error, ErrorKind, Result,
    math::{self, Vec2, Vec3},
};

/// A unit quaternion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation {
    vector: Vec3,
    scalar: f32,
}

impl Default for Rotation {
    fn default() -> Self {
        Self { vector: Vec3::ZERO, scalar: 1.0 }
    }
}

impl Rotation {
    /// Checks a quaternion from the game, in the order x, y, z, w. It may have any length but 0.
    pub fn new(what: &str, quaternion: [f32; 4]) -> Result<Self> {
        for each in quaternion {
            crate::check::within(what, each, -1e6..=1e6)?;
        }
        let [x, y, z, w] = quaternion.map(math::snap);
        let length = (x * x + y * y + z * z + w * w).sqrt();
        if length == 0.0 {
            let why = format!("{what} must not be zero; no rotation is 0, 0, 0, 1");
            return Err(Error::new(ErrorKind::OutOfRange, why));
        }
        // One that is already a unit keeps its bits, so that a stored one comes back the same.
        let length = if (length - 1.0).abs() < 1e-4 { 1.0 } else { length };
        Ok(Self {
            vector: math::snap3(Vec3::new(x, y, z) / length),
            scalar: math::snap(w / length),
        })
    }

    /// About a unit axis, by the angle that has this cosine and sine.
    pub fn about(axis: Vec3, turn: Vec2) -> Self {
        let halfway = if turn.x > 0.0 { turn + Vec2::X } else { Vec2::new(turn.y, 1.0 - turn.x) };
        let half = math::snap2(halfway.normalize());
        Self { vector: axis * half.y, scalar: half.x }
    }

    /// The least one that takes one unit vector to another.
    pub fn arc(from: Vec3, to: Vec3) -> Self {
        let normal = from.cross(to);
        let axis = math::snap3(normal).try_normalize().unwrap_or_else(|| math::across(from)[0]);
        Self::about(axis, Vec2::new(from.dot(to), normal.length()))
    }

    /// In the order x, y, z, w.
    pub fn to_array(self) -> [f32; 4] {
        [self.vector.x, self.vector.y, self.vector.z, self.scalar]
    }

    /// This rotation, and then another.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let vector = self.vector * next.scalar + next.vector * self.scalar;
        Self {
            vector: math::snap3(vector + next.vector.cross(self.vector)),
            scalar: math::snap(self.scalar * next.scalar - self.vector.dot(next.vector)),
        }
    }

    /// So far on the shorter way to another. Its pace is even only over a small angle.
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        let agrees = self.vector.dot(other.vector) + self.scalar * other.scalar >= 0.0;
        let [own, theirs] = [1.0 - share, if agrees { share } else { -share }];
        let vector = self.vector * own + other.vector * theirs;
        let scalar = self.scalar * own + other.scalar * theirs;
        let length = (vector.dot(vector) + scalar * scalar).sqrt();
        Self { vector: math::snap3(vector / length), scalar: math::snap(scalar / length) }
    }

    /// Turns a vector.
    #[inline]
    pub fn apply(self, vector: Vec3) -> Vec3 {
        let twice = self.vector.cross(vector) * 2.0;
        vector + twice * self.scalar + self.vector.cross(twice)
    }

    /// Turns a vector back.
    #[inline]
    pub fn undo(self, vector: Vec3) -> Vec3 {
        Self { vector: -self.vector, ..self }.apply(vector)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_anticlockwise_and_composes_in_order() {
        for degrees in (-360..=360).step_by(15) {
            let turn = math::direction((degrees as f32).to_radians());
            let turned = Rotation::about(Vec3::Z, turn).apply(Vec3::X);
            assert!(turned.distance(turn.extend(0.0)) < 1e-5, "{degrees}");
        }
        let both = Rotation::about(Vec3::Z, Vec2::Y).then(Rotation::about(Vec3::X, Vec2::Y));
        assert!(both.apply(Vec3::X).distance(Vec3::Z) < 1e-5);
        assert!(both.undo(Vec3::Z).distance(Vec3::X) < 1e-5);
    }
}
