//! What the air does to a projectile.

use woundline_core::math;

use super::drag_tables::{G1, G7, SPHERE, STEPS};
use crate::settings::Round;

/// One step of flight, as factors. With `u` the velocity through the air and `g` gravity, `u`
/// becomes `u × keeps + g × fall_s`, and the step moves by `u × travel_s + g × drop_s2`.
pub(crate) struct Step {
    pub(crate) keeps: f32,
    pub(crate) fall_s: f32,
    pub(crate) travel_s: f32,
    pub(crate) drop_s2: f32,
}

/// The share of its speed that a round loses in each metre.
#[inline(always)]
pub(crate) fn loss_per_m(round: &Round, speed_mps: f32) -> f32 {
    let table = [&G1, &G7, &SPHERE][round.drag as usize];
    let place = math::min(speed_mps * (round.mach_per_mps * STEPS), (table.len() - 2) as f32);
    let step = (place as u8).min(table.len() as u8 - 2);
    let (below, above) = (table[usize::from(step)], table[usize::from(step) + 1]);
    (below + (above - below) * (place - f32::from(step))) * round.drag_per_m
}

/// Solves quadratic drag with the coefficient that the middle of the step has. Unlike a plain
/// Runge-Kutta step, it stays stable however light the projectile is.
#[inline]
pub(crate) fn step(round: &Round, speed_mps: f32, seconds: f32) -> Step {
    let midway_mps = midway_mps(loss_per_m(round, speed_mps), speed_mps, seconds);
    Step::new(loss_per_m(round, midway_mps), speed_mps, seconds)
}

/// The speed in the middle of a step.
#[inline(always)]
pub(crate) fn midway_mps(loss_per_m: f32, speed_mps: f32, seconds: f32) -> f32 {
    speed_mps / (1.0 + loss_per_m * (speed_mps * seconds) / 2.0)
}

impl Step {
    #[inline(always)]
    pub(crate) fn new(loss_per_m: f32, speed_mps: f32, seconds: f32) -> Self {
        let loss = loss_per_m * (speed_mps * seconds);
        let keeps = 1.0 / (1.0 + loss);
        // The exact share of the distance is ln(1 + loss) / loss, which this follows to the third order.
        let travel_s = seconds * (1.0 + loss * (1.0 / 6.0)) / (1.0 + loss * (2.0 / 3.0));
        let fall_s = seconds * (1.0 + loss / 2.0) * keeps;
        Self { keeps, fall_s, travel_s, drop_s2: (seconds + 2.0 * fall_s) * (seconds / 6.0) }
    }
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
