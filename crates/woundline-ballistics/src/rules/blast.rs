//! What a blast does at a distance. The caller decides what is sheltered from it.

use woundline_core::math;

use crate::settings::{BlastSettings, CustomExplosion, Explosive};

/// The share of a blast's strength that is left at `distance`.
fn falloff(rules: &BlastSettings, explosive: &Explosive, distance: f32) -> f32 {
    if distance >= explosive.range {
        return 0.0;
    }
    math::snap(libm::powf(1.0 - distance / explosive.range, rules.falloff))
}

/// The health that a piece of terrain loses.
pub(crate) fn terrain_damage(rules: &BlastSettings, explosive: &Explosive, distance: f32) -> u32 {
    let share = match &explosive.physical {
        Some(_) if distance >= explosive.range => 0.0,
        Some(physical) => physical.crushing_kpa(distance) * rules.tile_damage_per_kpa,
        None => falloff(rules, explosive, distance),
    };
    (explosive.tile_damage * share + 0.5) as u32
}

/// The damage of the pressure to a target that `share` of it reaches, or `None` if it is too weak
/// to count as a hit.
pub(crate) fn pressure_damage(
    rules: &BlastSettings,
    explosive: &Explosive,
    distance: f32,
    share: f32,
) -> Option<f32> {
    let whole = match &explosive.physical {
        Some(physical) => physical.felt_kpa(physical.incident_kpa(distance)) * rules.points_per_kpa,
        None => explosive.pressure * falloff(rules, explosive, distance),
    };
    let damage = math::snap(math::min(whole * share, 1e6));
    (damage > 0.0 && damage >= rules.least_pressure).then_some(damage)
}

/// The impulse of that pressure on something this wide, in newton seconds.
pub(crate) fn impulse(rules: &BlastSettings, damage: f32, width_m: f32) -> f32 {
    rules.impulse * damage * width_m
}

/// Derives the pressure and shards of a custom explosion from its range and its damage to terrain.
/// The material and mix of its shards are those of `base`.
pub(crate) fn custom(
    rules: &CustomExplosion,
    base: Explosive,
    range: f32,
    tile_damage: f32,
) -> Explosive {
    let strength = range * tile_damage.sqrt();
    Explosive {
        range,
        tile_damage,
        pressure: tile_damage * rules.pressure,
        shards: [((strength * rules.shards + 0.5) as u32).min(rules.max_shards); 2],
        speed: strength.sqrt() * rules.speed,
        ..base
    }
}
