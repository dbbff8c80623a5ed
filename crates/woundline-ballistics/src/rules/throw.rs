//! How a thrown thing is aimed, and how it bounces and rolls.

use woundline_core::math;

use crate::settings::ThrownSettings;

/// It rolls on a surface that it meets more slowly than this.
const BOUNCES_ABOVE_MPS: f32 = 0.7;

/// It breaks through something brittle that it meets faster than this, and keeps this share of its speed.
const BREAKS_ABOVE_MPS: f32 = 3.0;
pub(crate) const BREAK_KEEPS: f32 = 0.7;

/// How fast it is thrown at a target where there is no gravity.
const WEIGHTLESS_MPS: f32 = 15.0;

/// The time of the arc that reaches a target with the least speed.
pub(crate) fn flight_s(distance_m: f32, gravity_mps2: f32) -> f32 {
    if gravity_mps2 < 0.01 {
        return distance_m / WEIGHTLESS_MPS;
    }
    (2.0 * distance_m / gravity_mps2).sqrt()
}

pub(crate) fn is_bounce(closing_mps: f32) -> bool {
    closing_mps > BOUNCES_ABOVE_MPS
}

pub(crate) fn breaks_brittle(closing_mps: f32) -> bool {
    closing_mps > BREAKS_ABOVE_MPS
}

/// The speeds away from a surface and along it after a contact. Friction takes speed in proportion
/// to the impulse from the surface, and never reverses it.
pub(crate) fn rebound(rules: &ThrownSettings, closing: f32, sliding: f32) -> (f32, f32) {
    let (away, friction) = if is_bounce(closing) {
        (closing * rules.restitution, rules.friction)
    } else {
        (0.0, rules.rolling_friction)
    };
    (away, math::max(sliding - friction * (closing + away), 0.0))
}
