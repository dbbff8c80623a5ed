//! The sections of the settings that need no file of their own.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use woundline_core::{Name, stable_order};

use super::Weapon;

/// Weights by class. They need not add up to 1.
pub(crate) type Mix = BTreeMap<Name, f32>;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TerrainSettings {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) origin: [f32; 2],
    pub(crate) tile_size: f32,
    pub(crate) host_owned: bool,
    pub(crate) temperature: f32,
    pub(crate) metres_per_tile: Option<f32>,
    pub(crate) voxel_m: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShardSettings {
    pub(crate) capacity: u32,
    pub(crate) gravity: f32,
    pub(crate) max_speed: f32,
    pub(crate) full_gravity_after_s: f32,
    pub(crate) max_flight_s: f32,
    pub(crate) water_drag: f32,
    pub(crate) cooling: f32,
    pub(crate) cold_below: f32,
    pub(crate) cold_cooling: f32,
    pub(crate) stuck_life_s: f32,
    pub(crate) fade_share: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ImpactSettings {
    pub(crate) settle_below: f32,
    pub(crate) ricochet_angle: f32,
    pub(crate) ricochet_above: f32,
    pub(crate) ricochet_keeps: f32,
    pub(crate) max_ricochets: u8,
    pub(crate) shatter_keeps: f32,
    pub(crate) shatter_spread: f32,
    pub(crate) break_factor: f32,
    pub(crate) break_keeps: f32,
    pub(crate) max_breaks: u8,
    pub(crate) stick_in_soft_above: f32,
    pub(crate) stick_above: f32,
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HitSettings {
    pub(crate) shape_capacity: u32,
    pub(crate) harmless_below: f32,
    #[serde(default)]
    pub(crate) full_damage_above: f32,
    pub(crate) tread_damage: f32,
    pub(crate) tread_reach: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BlastSettings {
    pub(crate) falloff: f32,
    pub(crate) least_pressure: f32,
    pub(crate) ground_reach: f32,
    pub(crate) ground_arc: f32,
    pub(crate) secondary_shards: u32,
    pub(crate) secondary_speed: f32,
    pub(crate) secondary_mix: Mix,
    #[serde(default)]
    pub(crate) impulse: f32,
    #[serde(default)]
    pub(crate) points_per_kpa: f32,
    #[serde(default)]
    pub(crate) tile_damage_per_kpa: f32,
    #[serde(default)]
    pub(crate) room_gain: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CustomExplosion {
    pub(crate) shards: f32,
    pub(crate) max_shards: u32,
    pub(crate) speed: f32,
    pub(crate) pressure: f32,
    pub(crate) material: Name,
    pub(crate) mix: Mix,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScatterSettings {
    pub(crate) mix: Mix,
}

/// How the rules treat a material. They never look at its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MaterialKind {
    /// Shards fly through it.
    Empty,
    /// Shards fly through it, slowed and quenched.
    Liquid,
    /// A solid that shards stick in easily.
    Soft,
    /// A solid.
    Hard,
    /// A solid that shards ricochet from.
    Metallic,
}

impl MaterialKind {
    /// Whether it stops shards, rays and boxes.
    pub fn is_solid(self) -> bool {
        !matches!(self, Self::Empty | Self::Liquid)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MaterialEntry {
    pub(crate) kind: MaterialKind,
    #[serde(default)]
    pub(crate) health: u16,
    #[serde(default = "grey")]
    pub(crate) dust: [u8; 3],
    pub(crate) shards: Option<Name>,
    /// Materials are numbered by this, and then by name. Each built-in one that release 1 did not
    /// ship has it, so that no released material's id moves.
    pub(crate) order: Option<u8>,
    pub(crate) density: Option<f32>,
    pub(crate) strength_mpa: Option<f32>,
    pub(crate) thickness_m: Option<f32>,
    #[serde(default)]
    pub(crate) ricochet_angle: f32,
    #[serde(default)]
    pub(crate) brittle: bool,
}

fn grey() -> [u8; 3] {
    [128; 3]
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShardMaterial {
    pub(crate) life_s: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OnTiles {
    #[default]
    Rules,
    Bounce,
    Vanish,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClassEntry {
    pub(crate) mass_kg: f32,
    pub(crate) gravity: f32,
    pub(crate) drag: f32,
    pub(crate) speed: [f32; 2],
    pub(crate) size: [f32; 2],
    #[serde(default)]
    pub(crate) heat: f32,
    pub(crate) damage: [f32; 2],
    #[serde(default = "whole")]
    pub(crate) glancing: f32,
    #[serde(default)]
    pub(crate) embeds: f32,
    #[serde(default)]
    pub(crate) breaks_bone: f32,
    #[serde(default)]
    pub(crate) knocks_down: bool,
    #[serde(default = "whole")]
    pub(crate) life: f32,
    #[serde(default)]
    pub(crate) on_tiles: OnTiles,
    pub(crate) shatters: Option<Shattering>,
}

fn whole() -> f32 {
    1.0
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shattering {
    pub(crate) above: f32,
    pub(crate) chance: f32,
    pub(crate) into: Name,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShotSettings {
    pub(crate) range: f32,
    pub(crate) wound_damage: f32,
    pub(crate) chip_above: f32,
    pub(crate) max_chips: u32,
    pub(crate) chip_speed: f32,
    pub(crate) chip_damage: f32,
    pub(crate) chip_material: Name,
    pub(crate) chip_mix: Mix,
    #[serde(default)]
    pub(crate) full_range: f32,
}

impl ShotSettings {
    pub(crate) fn damage_of(&self, weapon: &Weapon) -> f32 {
        woundline_core::math::min(weapon.power() * self.wound_damage, 1e6)
    }
}

stable_order! {
    TerrainSettings { width, height, origin, tile_size, host_owned, temperature }
        + later { metres_per_tile, voxel_m };
    ShardSettings {
        capacity, gravity, max_speed, full_gravity_after_s, max_flight_s, water_drag, cooling,
        cold_below, cold_cooling, stuck_life_s, fade_share,
    };
    ImpactSettings {
        settle_below, ricochet_angle, ricochet_above, ricochet_keeps, max_ricochets, shatter_keeps,
        shatter_spread, break_factor, break_keeps, max_breaks, stick_in_soft_above, stick_above,
        restitution, friction,
    };
    HitSettings { shape_capacity, harmless_below, tread_damage, tread_reach }
        + later { full_damage_above };
    BlastSettings {
        falloff, least_pressure, ground_reach, ground_arc, secondary_shards, secondary_speed,
        secondary_mix,
    } + later { impulse, points_per_kpa, tile_damage_per_kpa, room_gain };
    CustomExplosion { shards, max_shards, speed, pressure, material, mix };
    ScatterSettings { mix };
    MaterialEntry { kind, health, dust, shards }
        + later { order, density, strength_mpa, thickness_m, ricochet_angle, brittle };
    ShardMaterial { life_s };
    ClassEntry {
        mass_kg, gravity, drag, speed, size, heat, damage, glancing, embeds, breaks_bone,
        knocks_down, life, on_tiles, shatters,
    };
    Shattering { above, chance, into };
    ShotSettings {
        range, wound_damage, chip_above, max_chips, chip_speed, chip_damage, chip_material,
        chip_mix,
    } + later { full_range };
}
