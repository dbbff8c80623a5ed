//! What a bullet does to a surface, by its weapon's power.

use crate::settings::{ShotSettings, Weapon};

/// The most that a chip turns from the bullet's mirrored path, in radians.
pub(crate) const CHIP_SPREAD: f32 = 1.0;

/// Keeps the fastest chip under `chip_speed`, whatever the rounding of its direction.
const CHIP_SPEED_MARGIN: f32 = 1.0 - 1.0 / 1024.0;

/// The health that a piece of terrain loses.
pub(crate) fn terrain_damage(weapon: &Weapon) -> u32 {
    (weapon.damage_to_tiles() + 0.5) as u32
}

/// How many chips a bullet knocks off metal, and the least and greatest of their speeds.
pub(crate) fn chips(rules: &ShotSettings, weapon: &Weapon) -> (u32, [f32; 2]) {
    let fastest = rules.chip_speed * CHIP_SPEED_MARGIN;
    (((weapon.power() / rules.chip_above) as u32).min(rules.max_chips), [fastest / 2.0, fastest])
}
