//! A hit shape's outline or volume, as the systems ask about it. An outline runs endlessly along z.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Result,
    math::Vec3,
    point::{Point, check_dimension},
};

use super::{Geometry, Geometry3d, Outline, Volume};
use crate::terrain::Frame;

/// The depth that a blast takes an outline to have, in metres: about that of a person.
const OUTLINE_DEPTH_M: f32 = 0.3;

/// The geometry of a shape in either kind of world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AnyGeometry {
    /// In a 2D world.
    Flat(Geometry),
    /// In a 3D world.
    Solid(Geometry3d),
}

impl AnyGeometry {
    /// Its middle.
    pub fn centre(self) -> Vec3 {
        match self {
            Self::Flat(geometry) => Point::from(geometry.centre()).vec3(),
            Self::Solid(geometry) => geometry.centre().into(),
        }
    }

    /// The same, moved by `offset`.
    #[inline]
    #[must_use]
    pub fn moved(self, offset: Vec3) -> Self {
        match self {
            Self::Flat(geometry) => Self::Flat(geometry.transformed(1.0, offset.truncate().into())),
            Self::Solid(geometry) => Self::Solid(geometry.moved(offset.into())),
        }
    }

    /// The low and high corners of the upright box around it, if it is within range.
    pub fn bounds(self) -> Option<[Vec3; 2]> {
        match self {
            Self::Flat(geometry) => {
                Some(geometry.bounds().ok()?.map(|corner| Point::from(corner).vec3()))
            }
            Self::Solid(geometry) => Some(geometry.bounds().ok()?.map(Vec3::from)),
        }
    }

    /// `None` if it is 3D.
    pub fn flat(self) -> Option<Geometry> {
        if let Self::Flat(geometry) = self { Some(geometry) } else { None }
    }

    /// `None` if it is 2D.
    pub fn solid(self) -> Option<Geometry3d> {
        if let Self::Solid(geometry) = self { Some(geometry) } else { None }
    }

    /// Checks it. A volume comes with its shadow on the ground.
    #[inline]
    pub(super) fn resolve(self, frame: Frame) -> Result<(Outline, Option<Volume>)> {
        check_dimension("the shape", matches!(self, Self::Solid(_)), frame.is_3d)?;
        match self {
            Self::Flat(geometry) => Ok((Outline::new(geometry, frame)?, None)),
            Self::Solid(geometry) => {
                Volume::new(geometry).map(|volume| (volume.shadow(), Some(volume)))
            }
        }
    }
}

/// Its methods are those of [`Outline`] and [`Volume`].
#[derive(Clone, Copy)]
pub(crate) enum Form<'a> {
    Flat(&'a Outline),
    Solid(&'a Volume),
}

impl Form<'_> {
    pub(crate) fn geometry(self, frame: Frame) -> AnyGeometry {
        match self {
            Self::Flat(outline) => AnyGeometry::Flat(outline.geometry(frame)),
            Self::Solid(volume) => AnyGeometry::Solid(volume.geometry()),
        }
    }

    pub(crate) fn centre(self) -> Vec3 {
        match self {
            Self::Flat(outline) => outline.centre().extend(0.0),
            Self::Solid(volume) => volume.centre,
        }
    }

    /// The low and high corners of the upright box around it.
    pub(crate) fn bounds(self) -> [Vec3; 2] {
        match self {
            Self::Flat(outline) => {
                [outline.bounds().low, outline.bounds().high].map(|it| it.extend(0.0))
            }
            Self::Solid(volume) => [volume.bounds().low, volume.bounds().high],
        }
    }

    #[inline]
    pub(crate) fn nearest(self, point: Vec3) -> (f32, Vec3, Vec3) {
        match self {
            Self::Flat(outline) => {
                let (distance, nearest, normal) = outline.nearest(point.truncate());
                (distance, nearest.extend(point.z), normal.extend(0.0))
            }
            Self::Solid(volume) => volume.nearest(point),
        }
    }

    pub(crate) fn normal_near(self, point: Vec3) -> Vec3 {
        match self {
            Self::Flat(outline) => outline.normal_near(point.truncate()).extend(0.0),
            Self::Solid(volume) => volume.normal_near(point),
        }
    }

    pub(crate) fn holds(self, point: Vec3) -> bool {
        self.nearest(point).0 == 0.0
    }

    pub(crate) fn chord(self, entry: Vec3, direction: Vec3) -> f32 {
        match self {
            Self::Flat(outline) if direction.z == 0.0 => {
                outline.chord(entry.truncate(), direction.truncate())
            }
            Self::Flat(outline) => {
                let (flat, share) = direction.truncate().normalize_and_length();
                outline.chord(entry.truncate(), flat) / (share + 1e-3)
            }
            Self::Solid(volume) => volume.chord(entry, direction),
        }
    }

    /// A volume counts as the outline that shows as much area.
    pub(crate) fn width(self, direction: Vec3) -> f32 {
        match self {
            Self::Flat(outline) => outline.width(direction.truncate()),
            Self::Solid(volume) => volume.area(direction) / OUTLINE_DEPTH_M,
        }
    }

    #[inline]
    pub(crate) fn sweep(self, from: Vec3, delta: Vec3, radius: f32) -> Option<f32> {
        match self {
            Self::Flat(outline) => outline.sweep(from.truncate(), delta.truncate(), radius),
            Self::Solid(volume) => volume.sweep(from, delta, radius),
        }
    }
}
