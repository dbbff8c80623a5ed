//! The fragments of a physical explosive: their masses, their drag, and what a surface does to them.

use woundline_core::{math, random::Random};

use super::cover::Cover;
use crate::settings::{FragmentSettings, FragmentSize};

/// A flat world has no depth, so a fragment that has drifted this far from its plane passes beside a
/// person. It gives a person's outline the area that they show in 3D.
pub(crate) const TARGET_RADIUS_M: f32 = 0.16;

/// How many times as hard as air water drags.
pub(crate) const WATER_DRAG: f32 = 800.0;

/// One that neither lodges nor glances off is crushed, and comes away no faster than this.
pub(crate) const MAX_REBOUND_MPS: f32 = 8.0;

/// A ragged fragment tumbles off a surface at any slope up to this.
const MAX_RICOCHET_SLOPE: f32 = 0.6;

/// By Mott's law: the share that is heavier than m is exp(−√(2m / mean)).
#[inline]
pub(crate) fn mass_kg(mean_kg: f32, random: &mut Random) -> f32 {
    let log = libm::logf(1.0 - random.unit());
    mean_kg * log * log / 2.0
}

/// Quadratic drag for one step, in which a fragment would lose the share `loss` at its first rate.
/// Returns the shares that are left of its speed and of its way. Both are exactly 1 without drag.
#[inline(always)]
pub(crate) fn coast(loss: f32) -> (f32, f32) {
    // The way's share is ln(1 + loss) / loss. A loss can be 20 or more, so the root is taken first.
    let root = (1.0 + loss).sqrt();
    let rest = root - 1.0;
    (1.0 / (1.0 + loss), (2.0 + rest * (1.0 / 3.0)) / ((1.0 + root) * (1.0 + rest * (2.0 / 3.0))))
}

/// The share of its speed that is left after a distance.
#[inline]
pub(crate) fn kept_over(drag: f32, distance: f32) -> f32 {
    libm::expf(-math::min(drag * distance, 20.0))
}

/// The speeds away from a surface and along it after a ricochet.
pub(crate) fn ricochet(rules: &FragmentSettings, sliding: f32, mut random: Random) -> (f32, f32) {
    let slope = random.between([0.02, MAX_RICOCHET_SLOPE]);
    let along = sliding * rules.ricochet_keeps / (1.0 + slope * slope).sqrt();
    (along * slope, along)
}

/// The speed with which it comes out of so much of a material.
#[inline]
pub(crate) fn speed_after(
    cover: &Cover,
    size: &FragmentSize,
    speed_mps: f32,
    length_m: f32,
) -> f32 {
    let joules = size.mass_kg * speed_mps * speed_mps / 2.0;
    let left = cover.energy_after([size.mass_kg, size.area_m2], joules, length_m);
    if left == 0.0 { 0.0 } else { math::min((2.0 * left / size.mass_kg).sqrt(), speed_mps) }
}
