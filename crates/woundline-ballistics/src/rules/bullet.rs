//! How pellets spread, and what a bullet does to a surface.

use woundline_core::{math, random::Random};

use crate::settings::{Round, ShotSettings, Weapon};

/// Half the width of a person. A flat world has no depth, so this decides which pellets pass beside one.
pub(crate) const TARGET_RADIUS_M: f32 = 0.25;

/// The most that a chip turns from the bullet's mirrored path, in radians.
pub(crate) const CHIP_SPREAD: f32 = 1.0;

/// Keeps the fastest chip under `chip_speed`, whatever the rounding of its direction.
const CHIP_SPEED_MARGIN: f32 = 1.0 - 1.0 / 1024.0;

/// The slopes of a pellet's path from the bore, upwards and sideways. They are even over a disc.
pub(crate) fn spread(degrees: f32, mut random: Random) -> [f32; 2] {
    let slope = libm::tanf(degrees.to_radians()) * random.unit().sqrt();
    math::snap2(math::direction(random.unit() * std::f32::consts::TAU) * slope).into()
}

/// The share of a round's pellets that meet a person at a distance. A ray stands for all of them.
pub(crate) fn pellets_on_target(round: &Round, metres: f32) -> f32 {
    let pattern_m = libm::tanf(round.spread.to_radians()) * metres;
    let share = TARGET_RADIUS_M / math::max(pattern_m, TARGET_RADIUS_M);
    math::max(share * share, 1.0 / round.pellets as f32)
}

/// The health that a piece of terrain loses to a ray that has this share of its strength left.
pub(crate) fn terrain_damage(weapon: &Weapon, share: f32) -> u32 {
    (weapon.damage_to_tiles() * f64::from(share) + 0.5) as u32
}

/// How many chips a bullet knocks off metal, and the least and greatest of their speeds.
pub(crate) fn chips(rules: &ShotSettings, power: f32) -> (u32, [f32; 2]) {
    let fastest = rules.chip_speed * CHIP_SPEED_MARGIN;
    (((power / rules.chip_above) as u32).min(rules.max_chips), [fastest / 2.0, fastest])
}
