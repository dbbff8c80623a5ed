//! Between Godot's coordinates and the library's. In 3D they are the same. In 2D, Godot's are pixels
//! with y down, and the library's are tiles with y up.

use godot::prelude::*;
use woundline_core::point::Point;

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// The pixel of the library's origin.
    pub(crate) origin: Vector2,
    /// The pixels in one of the library's units.
    pub(crate) pixels: f32,
}

impl Frame {
    pub(crate) const SPACE: Self = Self { origin: Vector2::ZERO, pixels: 1.0 };

    /// With the terrain's lower left corner at a pixel.
    pub(crate) fn with_corner(
        corner: Vector2,
        tile_pixels: f32,
        terrain: &woundline::Terrain,
    ) -> Self {
        let ([x, y], pixels) = (terrain.origin(), tile_pixels / terrain.tile_size());
        Self { origin: corner - Vector2::new(x, -y) * pixels, pixels }
    }

    pub(crate) fn point(self, point: impl Coordinates) -> Point {
        point.minus(self.origin).into_library(self.pixels)
    }

    pub(crate) fn vector(self, vector: impl Coordinates) -> Point {
        vector.into_library(self.pixels)
    }

    /// A 2D point comes back with a z of 0.
    pub(crate) fn point_back(self, point: Point) -> Vector3 {
        self.vector_back(point) + Vector3::new(self.origin.x, self.origin.y, 0.0)
    }

    pub(crate) fn vector_back(self, vector: Point) -> Vector3 {
        let [x, y] = vector.xy();
        vector.z().map_or(Vector3::new(x, -y, 0.0) * self.pixels, |z| Vector3::new(x, y, z))
    }
}

/// `Vector2` or `Vector3`.
pub(crate) trait Coordinates: Copy {
    fn minus(self, origin: Vector2) -> Self;
    fn into_library(self, pixels: f32) -> Point;
    fn narrowed(vector: Vector3) -> Self;
}

impl Coordinates for Vector2 {
    fn minus(self, origin: Vector2) -> Self {
        self - origin
    }

    fn into_library(self, pixels: f32) -> Point {
        [self.x / pixels, -self.y / pixels].into()
    }

    fn narrowed(vector: Vector3) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl Coordinates for Vector3 {
    fn minus(self, _: Vector2) -> Self {
        self
    }

    fn into_library(self, _: f32) -> Point {
        self.to_array().into()
    }

    fn narrowed(vector: Vector3) -> Self {
        vector
    }
}
