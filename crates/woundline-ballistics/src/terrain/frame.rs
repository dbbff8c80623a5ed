//! Checking the game's points and vectors, and converting between its units and tiles.

use woundline_core::{
    Error, ErrorKind, Result, check,
    math::{self, Vec2, Vec3},
    point::Point,
};

use crate::settings::Settings;

/// Where the grid lies in the game's units. A 3D world is in metres throughout, so its "tile" is a metre.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub(crate) origin: Vec2,
    pub(crate) tile_size: f32,
    pub(crate) is_3d: bool,
}

impl Frame {
    pub(crate) const METRES: Self = Self { origin: Vec2::ZERO, tile_size: 1.0, is_3d: true };

    /// That of a 2D world with these settings.
    pub fn of_tiles(settings: &Settings) -> Self {
        Self {
            origin: settings.terrain.origin.into(),
            tile_size: settings.terrain.tile_size,
            is_3d: false,
        }
    }

    /// Whether points have three coordinates.
    pub fn is_3d(self) -> bool {
        self.is_3d
    }

    /// As [`point_in`](Self::point_in), in either kind of world.
    pub fn place_in(self, what: &str, point: Point) -> Result<Vec3> {
        let point = point.checked(what, self.is_3d)?;
        Ok(math::snap3((point - self.origin.extend(0.0)) / self.tile_size))
    }

    /// As [`vector_in`](Self::vector_in), in either kind of world.
    pub fn offset_in(self, what: &str, vector: Point) -> Result<Vec3> {
        Ok(math::snap3(vector.checked(what, self.is_3d)? / self.tile_size))
    }

    /// As [`unit_vector`].
    pub fn direction_in(self, what: &str, vector: Point) -> Result<Vec3> {
        unit_vector(what, vector, self.is_3d)
    }

    /// As [`point_out`](Self::point_out), in either kind of world.
    #[inline]
    pub fn place_out(self, point: Vec3) -> Point {
        Point::new(point * self.tile_size + self.origin.extend(0.0), self.is_3d)
    }

    /// As [`vector_out`](Self::vector_out), in either kind of world.
    #[inline]
    pub fn offset_out(self, vector: Vec3) -> Point {
        Point::new(vector * self.tile_size, self.is_3d)
    }

    /// A direction with as many coordinates as the world has.
    #[inline]
    pub fn direction_out(self, direction: Vec3) -> Point {
        Point::new(direction, self.is_3d)
    }

    /// The side of a tile in the game's units.
    pub fn tile_size(self) -> f32 {
        self.tile_size
    }

    /// Checks a point from the game, and returns it in tiles.
    pub fn point_in(self, what: &str, point: [f32; 2]) -> Result<Vec2> {
        check::point(what, point)?;
        Ok(math::snap2((Vec2::from(point) - self.origin) / self.tile_size))
    }

    /// As [`point_in`](Self::point_in), for where something starts. A point that the game meant to
    /// be on a grid line is put on it, although 1.3 / 0.1 is not quite 13.
    pub fn origin_in(self, what: &str, point: [f32; 2]) -> Result<Vec2> {
        let in_tiles = self.point_in(what, point)?;
        let rounding =
            (Vec2::from(point).abs() + self.origin.abs()) / self.tile_size * (2.0 * f32::EPSILON);
        let line = math::floor2(in_tiles + 0.5).as_vec2();
        Ok(Vec2::select((in_tiles - line).abs().cmple(rounding), line, in_tiles))
    }

    /// Checks a velocity or offset from the game, and returns it in tiles.
    pub fn vector_in(self, what: &str, vector: [f32; 2]) -> Result<Vec2> {
        check::point(what, vector)?;
        Ok(math::snap2(Vec2::from(vector) / self.tile_size))
    }

    /// Checks a length from the game, and returns it in tiles.
    pub fn length_in(self, what: &str, length: f32, most_tiles: f32) -> Result<f32> {
        let length = check::within(what, length, 0.0..=most_tiles * self.tile_size)?;
        Ok(math::min(math::snap(length / self.tile_size), most_tiles))
    }

    /// A point in tiles, in the game's units.
    pub fn point_out(self, point: Vec2) -> [f32; 2] {
        (point * self.tile_size + self.origin).into()
    }

    /// A velocity or offset in tiles, in the game's units.
    pub fn vector_out(self, vector: Vec2) -> [f32; 2] {
        (vector * self.tile_size).into()
    }
}

/// Checks a direction from the game, and returns it with a length of 1.
pub fn unit_vector(what: &str, vector: Point, is_3d: bool) -> Result<Vec3> {
    let zero = || Error::new(ErrorKind::OutOfRange, format!("{what} must not be zero"));
    math::snap3(vector.checked(what, is_3d)?).try_normalize().map(math::snap3).ok_or_else(zero)
}

/// Mirrors a direction that points into a face, so that it points out. A zero normal changes nothing.
pub fn safe_direction(direction: Vec3, normal: Vec3) -> Vec3 {
    if direction.dot(normal) < 0.0 { direction.reflect(normal) } else { direction }
}
