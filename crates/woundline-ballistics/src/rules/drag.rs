//! What the air does to a projectile.

use woundline_core::math;

use super::drag_tables::{G1, G7, SPHERE, STEPS};
use crate::settings::{DragModel, Round};

/// One step of flight, as factors. With `u` the velocity through the air and `g` gravity, `u`
/// becomes `u × keeps + g × fall_s`, and the step moves by `u × travel_s + g × drop_s2`.
pub(crate) struct Step {
    pub(crate) keeps: f32,
    pub(crate) fall_s: f32,
    pub(crate) travel_s: f32,
    pub(crate) drop_s2: f32,
}

/// The share of its speed that a round loses in each metre.
#[inline]
fn loss_per_m(round: &Round, speed_mps: f32) -> f32 {
    let table = match round.drag {
        DragModel::G1 => &G1,
        DragModel::G7 => &G7,
        DragModel::Sphere => &SPHERE,
    };
    let place = math::min(speed_mps * (round.mach_per_mps * STEPS), (table.len() - 2) as f32);
    let step = (place as i32).clamp(0, table.len() as i32 - 2);
    let (below, above) = (table[step as usize], table[step as usize + 1]);
    (below + (above - below) * (place - step as f32)) * round.drag_per_m
}

/// Solves quadratic drag with the coefficient that the middle of the step has. Unlike a plain
/// Runge-Kutta step, it stays stable however light the projectile is.
#[inline]
pub(crate) fn step(round: &Round, speed_mps: f32, seconds: f32) -> Step {
    let length_m = speed_mps * seconds;
    let midway_mps = speed_mps / (1.0 + loss_per_m(round, speed_mps) * length_m / 2.0);
    let loss = loss_per_m(round, midway_mps) * length_m;
    let keeps = 1.0 / (1.0 + loss);
    // The exact share of the distance is ln(1 + loss) / loss, which this follows to the third order.
    let travel_s = seconds * (1.0 + loss / 6.0) / (1.0 + loss * (2.0 / 3.0));
    let fall_s = seconds * (1.0 + loss / 2.0) * keeps;
    Step { keeps, fall_s, travel_s, drop_s2: (seconds + 2.0 * fall_s) * seconds / 6.0 }
}

/// The speed that is left after a straight flight through still air.
pub(crate) fn speed_after(round: &Round, mut speed_mps: f32, metres: f32) -> f32 {
    const STRIDE_M: f32 = 20.0;
    const MOST_STRIDES: u32 = 256;
    let strides = ((metres / STRIDE_M) as u32).min(MOST_STRIDES) + 1;
    for _ in 0..strides {
        let kept = libm::expf(-loss_per_m(round, speed_mps) * metres / strides as f32);
        speed_mps = math::max(speed_mps * kept, 0.01);
    }
    speed_mps
}
