//! Rounded solids in three dimensions, and the lines that cross them.

use serde::Serialize;

use crate::math::{self, Vec3};

/// A line. Distances along it are counted from `origin`, and `direction` has a length of 1.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// Any point on it.
    pub origin: Vec3,
    /// The way that it runs.
    pub direction: Vec3,
}

impl Line {
    /// The point at this distance along it.
    #[inline]
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

/// An ellipsoid, with its axes along x, y and z, that is swept along a segment. That one form is
/// a sphere, an ellipsoid or a capsule, and divided by its radii it is a capsule of radius 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// The middle of the segment.
    pub centre: Vec3,
    /// From the centre to one end of the segment.
    pub half: Vec3,
    /// Each is above 0.
    pub radii: Vec3,
}

impl Serialize for Shape {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        [self.centre, self.half, self.radii].map(|each| each.to_array()).serialize(out)
    }
}

impl Shape {
    /// All that is within `radii` of the segment between two points.
    pub fn new(from: Vec3, to: Vec3, radii: Vec3) -> Self {
        Self { centre: (from + to) / 2.0, half: math::snap3((to - from) / 2.0), radii }
    }

    /// The same shape, thicker by `margin` on every side.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { radii: self.radii + margin, ..self }
    }

    /// Half the size of the upright box around it.
    pub fn extent(&self) -> Vec3 {
        self.half.abs() + self.radii
    }

    /// From the centre to its farthest point in a direction.
    pub fn support(&self, direction: Vec3) -> Vec3 {
        let lean = math::snap(self.half.dot(direction));
        let end = if lean == 0.0 { Vec3::ZERO } else { self.half * lean.signum() };
        end + (direction * self.radii).normalize_or_zero() * self.radii
    }

    /// The area of its outline, seen along a direction.
    pub fn area(&self, direction: Vec3) -> f32 {
        let seen = direction / self.radii;
        let length = 2.0 * (self.half / self.radii).cross(seen.normalize_or_zero()).length();
        (std::f32::consts::PI + 2.0 * length) * self.radii.element_product() * seen.length()
    }

    /// How far a point is from the segment, in radii: up to 1 inside.
    pub fn gauge(&self, point: Vec3) -> f32 {
        self.outward(point).length()
    }

    /// The way to a point from the segment, in radii.
    pub fn outward(&self, point: Vec3) -> Vec3 {
        from_segment((point - self.centre) / self.radii, self.half / self.radii)
    }

    /// Whether a line surely passes more than `margin` outside it. This needs no division, and
    /// rules out most shapes.
    #[inline]
    pub fn is_clear_of(&self, line: &Line, margin: f32) -> bool {
        let (offset, way) = (self.centre - line.origin, line.direction);
        let (across, reach) = (offset.cross(way), self.half.abs() + self.radii + margin);
        // The line against the box around the shape, along the three axes that could separate them.
        let turned = |vector: Vec3| Vec3::new(vector.y, vector.z, vector.x);
        let (reach, way) = (turned(reach), turned(way.abs()));
        across.abs().cmpgt(reach * turned(way) + turned(reach) * way).any()
    }

    /// The distances along a line at which it enters and leaves.
    #[inline]
    pub fn chord(&self, line: &Line) -> Option<[f32; 2]> {
        let scale = self.radii.recip();
        let (origin, way) = ((line.origin - self.centre) * scale, line.direction * scale);
        if self.half == Vec3::ZERO {
            return unit_chord(origin, way);
        }
        let half = self.half * scale;
        // Places along the segment, from -1 at one end to 1 at the other.
        let per_length = half / half.length_squared();
        let (start, rate) = (origin.dot(per_length), way.dot(per_length));
        let (across, drift) = (origin - half * start, way - half * rate);
        let through_end = |side: f32| unit_chord(origin - half * side, way);
        if drift.length_squared() < 1e-8 * way.length_squared() {
            return Some([through_end(-rate.signum())?[0], through_end(rate.signum())?[1]]);
        }
        // Where it meets the endless cylinder past an end, it meets the shape in that end's cap.
        let cylinder = unit_chord(across, drift)?;
        let surface = |index: usize| match start + rate * cylinder[index] {
            place if place.abs() <= 1.0 => Some(cylinder[index]),
            place => through_end(place.signum()).map(|chord| chord[index]),
        };
        Some([surface(0)?, surface(1)?])
    }

    /// A point inside, as seen along a line at right angles to `up` and `side`. Each share runs
    /// from -1 to 1: first across the whole outline, and then across its width at that height.
    pub fn point_within(&self, up: Vec3, up_share: f32, side: Vec3, side_share: f32) -> Vec3 {
        let level = Line { origin: self.centre + self.support(up) * up_share, direction: side };
        let [near, far] = self.chord(&level).unwrap_or_default();
        level.at((near + far + (far - near) * side_share) / 2.0)
    }

    /// The nearest parallel line that runs at least a tenth of a radius under the surface.
    pub fn pull_inside(&self, line: Line) -> Line {
        let way = (line.direction / self.radii).normalize_or_zero();
        let flat = |vector: Vec3| (vector / self.radii).reject_from_normalized(way);
        let origin = flat(line.origin - self.centre);
        let offset = from_segment(origin, flat(self.half));
        let inside = origin - offset + offset.clamp_length_max(0.9);
        Line { origin: self.centre + inside * self.radii, ..line }
    }
}

/// The way to `point` from the nearest point of the segment between `-half` and `half`.
fn from_segment(point: Vec3, half: Vec3) -> Vec3 {
    let length_squared = half.length_squared();
    if length_squared < 1e-12 {
        return point;
    }
    point - half * (point.dot(half) / length_squared).clamp(-1.0, 1.0)
}

/// Where `origin + way × t` is at a distance of 1 from zero. It is measured from the nearest
/// approach, which keeps a small shape from being lost in the square of a long distance.
#[inline]
fn unit_chord(origin: Vec3, way: Vec3) -> Option<[f32; 2]> {
    let per_square = 1.0 / way.length_squared();
    let nearest = -origin.dot(way) * per_square;
    let depth = 1.0 - (origin + way * nearest).length_squared();
    (depth > 0.0).then(|| {
        let half = (depth * per_square).sqrt();
        [nearest - half, nearest + half]
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn chords_match_marching_and_a_pulled_line_always_has_one() {
        let mut random = Random::new(3, 0, 0);
        let mut draw = |range: [f32; 2]| Vec3::from([(); 3].map(|()| random.between(range)));
        let mut crossed = 0;
        for case in 0..3000 {
            let (from, radii) = (draw([-1.0, 1.0]), draw([0.1, 0.8]));
            let to = [from, from + Vec3::Y, draw([-1.0, 1.0])][case % 3];
            let direction = if case % 5 == 0 { Vec3::Y } else { draw([-1.0, 1.0]).normalize() };
            let (shape, line) =
                (Shape::new(from, to, radii), Line { origin: draw([-1.0, 1.0]), direction });
            let chord = shape.chord(&line);
            for distance in (-200..200).map(|step| step as f32 / 40.0) {
                let inside = chord.is_some_and(|[near, far]| (near..far).contains(&distance));
                let gauge = shape.gauge(line.at(distance));
                assert!(if inside { gauge < 1.002 } else { gauge > 0.998 }, "{shape:?} {line:?}");
            }
            assert!(chord.is_none() || !shape.is_clear_of(&line, 0.0), "{shape:?} {line:?}");
            crossed += u32::from(chord.is_some());
            assert!(shape.chord(&shape.pull_inside(line)).is_some());
            let shares = draw([-0.99, 0.99]);
            assert!(shape.gauge(shape.point_within(Vec3::Y, shares.x, Vec3::Z, shares.y)) < 1.001);
        }
        assert!(crossed > 500, "{crossed}");
    }
}
