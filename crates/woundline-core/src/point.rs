//! A point or a vector as the game gives it, with two coordinates or three.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Error, ErrorKind, Result, check,
    math::{Vec2, Vec3},
};

/// A point or a vector of a 2D or a 3D world. Each world refuses the other kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Point {
    /// Of a 2D world.
    Xy([f32; 2]),
    /// Of a 3D world.
    Xyz([f32; 3]),
}

impl Default for Point {
    fn default() -> Self {
        Self::Xy([0.0; 2])
    }
}

impl From<[f32; 2]> for Point {
    fn from(point: [f32; 2]) -> Self {
        Self::Xy(point)
    }
}

impl From<[f32; 3]> for Point {
    fn from(point: [f32; 3]) -> Self {
        Self::Xyz(point)
    }
}

impl Point {
    /// A 2D one drops the z.
    #[inline]
    pub fn new(vector: Vec3, is_3d: bool) -> Self {
        Self::join(vector.truncate().into(), is_3d.then_some(vector.z))
    }

    /// The shorter of the two forms that holds a vector whole, for a message.
    pub fn compact(vector: Vec3) -> Self {
        Self::new(vector, vector.z.to_bits() != 0)
    }

    /// The reverse of [`xy`](Self::xy) and [`z`](Self::z).
    #[inline]
    pub fn join([x, y]: [f32; 2], z: Option<f32>) -> Self {
        z.map_or(Self::Xy([x, y]), |z| Self::Xyz([x, y, z]))
    }

    /// Its first two coordinates.
    #[inline]
    pub fn xy(self) -> [f32; 2] {
        let (Self::Xy([x, y]) | Self::Xyz([x, y, _])) = self;
        [x, y]
    }

    /// Its third coordinate, if it has one.
    #[inline]
    pub fn z(self) -> Option<f32> {
        if let Self::Xyz([.., z]) = self { Some(z) } else { None }
    }

    /// With a z of 0 if it has none.
    #[inline]
    pub fn vec3(self) -> Vec3 {
        Vec2::from(self.xy()).extend(self.z().unwrap_or(0.0))
    }

    /// Its two or three coordinates.
    pub fn coordinates(&self) -> &[f32] {
        match self {
            Self::Xy(all) => all,
            Self::Xyz(all) => all,
        }
    }

    /// Refuses one that is of the other kind of world, or out of range.
    #[inline]
    pub fn checked(self, what: &str, is_3d: bool) -> Result<Vec3> {
        check_dimension(what, self.z().is_some(), is_3d)?;
        let most = if is_3d { MAX_METRES } else { check::MAX_COORDINATE };
        for each in self.coordinates() {
            check::within(what, *each, -most..=most)?;
        }
        Ok(self.vec3())
    }
}

/// The largest coordinate or speed in a 3D world. An `f32` resolves 2 mm there.
pub const MAX_METRES: f32 = 30_000.0;

/// Refuses something that is 2D in a 3D world, or the reverse.
#[inline]
pub fn check_dimension(what: &str, is_3d: bool, world_is_3d: bool) -> Result<()> {
    if is_3d == world_is_3d {
        return Ok(());
    }
    let [own, world] = [is_3d, world_is_3d].map(|each| 2 + u8::from(each));
    Err(Error::new(
        ErrorKind::NotApplicable,
        format!("{what} is {own}D, and this world is {world}D"),
    ))
}

/// "1,2" or "1,2,3", with the precision that the format asks for.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.coordinates().iter().enumerate().try_for_each(|(index, each)| {
            f.write_str(if index > 0 { "," } else { "" })?;
            // What rounds to zero would keep its sign, as in "-0.0".
            let is_zero =
                |digits: usize| !format!("{each:.digits$}").contains(|c| matches!(c, '1'..='9'));
            if each.is_finite() && f.precision().is_some_and(is_zero) { &0.0 } else { each }.fmt(f)
        })
    }
}

/// The x and y of each point, and their z if they have one. They are all of one kind.
#[inline]
pub fn split<const N: usize>(points: [Point; N]) -> ([[f32; 2]; N], Option<[f32; N]>) {
    (points.map(Point::xy), points[0].z().map(|_| points.map(|point| point.vec3().z)))
}

/// For a report whose released fields are `[f32; 2]`, and whose hidden field `depth` holds their z
/// in a 3D world: defines a method for each that gives all three coordinates.
#[macro_export]
macro_rules! with_depth {
    ($type:ident { $($index:literal: $field:ident => $method:ident),* }) => {
        impl $type {
            $(#[doc = concat!("[`", stringify!($field), "`](Self::", stringify!($field), ") with its z, which is 0 in a 2D world.")]
            #[inline]
            pub fn $method(&self) -> [f32; 3] {
                self.points()[$index].vec3().into()
            })*

            #[doc(hidden)]
            #[inline]
            pub fn points(&self) -> [$crate::point::Point; [$($index),*].len()] {
                [$($crate::point::Point::join(self.$field, self.depth.map(|all| all[$index]))),*]
            }

            #[doc(hidden)]
            #[inline]
            #[must_use]
            pub fn with_points(self, points: [$crate::point::Point; [$($index),*].len()]) -> Self {
                let ([$($field),*], depth) = $crate::point::split(points);
                Self { $($field,)* depth, ..self }
            }
        }
    };
}
