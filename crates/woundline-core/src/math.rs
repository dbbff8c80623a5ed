//! Maths that gives the same bits on every CPU.

pub use glam::{IVec2, IVec3, Vec2, Vec3, ivec2, ivec3, vec2, vec3};

/// Smaller magnitudes are snapped to zero, long before they could become denormal, which some
/// hosts flush and others do not.
pub const TINY: f32 = 1e-6;

/// The lesser, by comparing. The standard `min` picks either of two signed zeros.
#[inline]
pub fn min<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

/// The greater, by comparing.
#[inline]
pub fn max<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

/// `value`, or zero if it is below [`TINY`].
#[inline]
pub fn snap(value: f32) -> f32 {
    if value.abs() < TINY { 0.0 } else { value }
}

/// [`snap`] on both coordinates.
#[inline]
pub fn snap2(value: Vec2) -> Vec2 {
    vec2(snap(value.x), snap(value.y))
}

/// [`snap`] on all three coordinates.
#[inline]
pub fn snap3(value: Vec3) -> Vec3 {
    vec3(snap(value.x), snap(value.y), snap(value.z))
}

/// Rounds down without the library call that `floor` is on plain x86-64.
#[inline]
pub fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(truncated as f32 > value))
}

/// The tile that holds `point`.
#[inline]
pub fn floor2(point: Vec2) -> IVec2 {
    ivec2(floor(point.x), floor(point.y))
}

/// The unit vector at `radians` anticlockwise from the x axis.
pub fn direction(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    snap2(vec2(cos, sin))
}

/// The cell that holds `point`.
#[inline]
pub fn floor3(point: Vec3) -> IVec3 {
    ivec3(floor(point.x), floor(point.y), floor(point.z))
}

/// As [`direction`], within 0.001 radians and several times as fast, for a share of a whole turn.
#[inline]
pub fn rough_direction(turns: f32) -> Vec2 {
    let quarters = floor(turns * 4.0 + 0.5);
    let angle = (turns - quarters as f32 / 4.0) * std::f32::consts::TAU;
    let square = angle * angle;
    let cos = 1.0 - square * (0.5 - square * (1.0 / 24.0 - square / 720.0));
    let sin = angle * (1.0 - square * (1.0 / 6.0 - square / 120.0));
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][quarters as usize & 3].rotate(vec2(cos, sin))
}

/// Two unit vectors at right angles to a unit `axis`: a level one, and one that leans upwards.
pub fn across(axis: Vec3) -> [Vec3; 2] {
    let level = snap3(axis.cross(Vec3::Y)).normalize_or(Vec3::Z);
    [level, snap3(level.cross(axis))]
}
