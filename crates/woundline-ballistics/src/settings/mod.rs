//! The schema of the settings. `data/settings.toml` holds the defaults and says what each means.

mod check;
mod explosive;
mod metres;
mod missiles;
mod physical;
mod round;
mod tuning;
mod weapon;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use woundline_core::{
    Name, Result,
    armour::ArmourKinds,
    config::{Document, Text},
    format::defaults_for,
    name, stable_order,
};

pub use check::MAX_FLIGHT_S;
pub(crate) use check::{
    BULLET_G, BULLET_MM, MAX_CONTACT_COUNT, MAX_RANGE, MAX_TILE_DAMAGE, SPREAD, TEMPERATURES,
    VOXEL_M,
};
pub use check::{MAX_MAP_SIDE, MAX_SHARDS};
pub(crate) use explosive::{ArcadeEntry, ExplosiveEntry, FragmentSettings, PhysicalEntry};
pub use missiles::Bullet;
pub(crate) use missiles::{CoverSettings, DragModel, ThrownSettings};
pub(crate) use physical::{FragmentSize, Physical};
pub(crate) use round::{JOULES_PER_POWER, Round};
pub(crate) use tuning::{Explosive, Tuning, Weights, index_of};
pub use weapon::{Weapon, WeaponField};

use missiles::{CartridgeEntry, ProjectileSettings};
use weapon::WeaponEntry;

const DEFAULTS: &str = include_str!("../../data/settings.toml");

/// For stored settings that state none.
const METRES_PER_TILE: f32 = 0.45;
const USUAL_VOXEL_M: f32 = 0.25;

/// Declares the sections once, for the struct, the reader and the list of valid names. Stored
/// settings may lack a `later` section, which then takes its neutral default.
macro_rules! sections {
    ($($name:ident: $type:ty,)* $(+ later { $($later:ident: $later_type:ty,)* })?) => {
        /// Every tuning value of the ballistics subsystem.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $(pub(crate) $name: $type,)*
            pub(crate) armour: ArmourKinds,
            $($(pub(crate) $later: $later_type,)*)?
        }

        stable_order! { Settings { $($name,)* armour } $(+ later { $($later),* })?; }

        /// The sections of a settings file that this crate reads.
        pub const SECTIONS: &[&str] = &[$(stringify!($name),)* "armour", $($(stringify!($later),)*)?];

        fn read<'a>(document: &Document<'a>, defaults: Option<&Document<'a>>) -> Result<Settings> {
            Ok(Settings {
                $($name: document.require(stringify!($name), defaults)?,)*
                armour: ArmourKinds::read(document)?,
                $($($later: document.section(stringify!($later), defaults)?.unwrap_or_default(),)*)?
            })
        }
    };
}

sections! {
    terrain: TerrainSettings,
    shards: ShardSettings,
    impacts: ImpactSettings,
    hits: HitSettings,
    blast: BlastSettings,
    custom_explosion: CustomExplosion,
    scatter: ScatterSettings,
    materials: BTreeMap<Name, MaterialEntry>,
    shard_materials: BTreeMap<Name, ShardMaterial>,
    classes: BTreeMap<Name, ClassEntry>,
    explosives: BTreeMap<Name, ExplosiveEntry>,
    shots: ShotSettings,
    weapons: BTreeMap<Name, WeaponEntry>,
    + later {
        cover: CoverSettings,
        projectiles: ProjectileSettings,
        cartridges: BTreeMap<Name, CartridgeEntry>,
        thrown: ThrownSettings,
        fragments: FragmentSettings,
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::from_toml("").expect("the built-in settings are valid")
    }
}

impl Settings {
    /// The defaults, overridden by whatever the file names.
    pub fn from_toml(file: impl AsRef<[u8]>) -> Result<Self> {
        let text = Text::new(file.as_ref())?;
        let document = text.parse(1)?;
        document.allow_only(SECTIONS)?;
        Self::from_document(&document)
    }

    /// The same, from a file that may have other sections too.
    pub fn from_document(document: &Document<'_>) -> Result<Self> {
        let text = Text::new(DEFAULTS.as_bytes())?;
        let mut defaults = defaults_for(document, &text)?;
        // A cartridge would hide the user's power, since it decides what the weapon pierces.
        for weapon in document.keys(&["weapons"]) {
            let has = |key: &&str| document.has_path(&["weapons", weapon, key]);
            if ["structure_damage", "knockback", "shots_per_fire"].iter().any(has) {
                defaults.iter_mut().for_each(|all| all.remove(&["weapons", weapon, "cartridge"]));
            }
        }
        // A charge replaces a built-in range and count.
        for explosive in document.keys(&["explosives"]) {
            let path = |key: &'static str| ["explosives", explosive, key];
            let has_range = |all: &&mut Document<'_>| all.has_path(&path("range"));
            if let Some(all) = defaults.as_mut().filter(has_range)
                && document.has_path(&path("charge_kg"))
            {
                all.remove(&["explosives", explosive]);
            }
        }
        let settings = read(document, defaults.as_ref())?;
        settings.check().map_err(|error| document.locate(error))?;
        Ok(settings)
    }

    /// Sets the size of the first map.
    pub fn set_map_size(&mut self, width: u32, height: u32) {
        (self.terrain.width, self.terrain.height) = (width, height);
    }

    /// Sets how many shards there can be at once.
    pub fn set_shard_capacity(&mut self, capacity: u32) {
        self.shards.capacity = capacity;
    }

    /// Sets how many projectiles there can be at once.
    pub fn set_projectile_capacity(&mut self, capacity: u32) {
        self.projectiles.capacity = capacity;
    }

    /// The side of a tile, for whatever flies in real units.
    pub fn metres_per_tile(&self) -> f32 {
        self.terrain.metres_per_tile.unwrap_or(METRES_PER_TILE)
    }

    /// The side of a voxel, for a level that states none.
    pub fn voxel_m(&self) -> f32 {
        self.terrain.voxel_m.unwrap_or(USUAL_VOXEL_M)
    }

    /// Whether an explosive throws its fragments in a fan, which can be aimed.
    pub fn has_fan(&self, explosive: &str) -> bool {
        let entry = self.explosives.get(&Name::lookup(explosive));
        matches!(entry, Some(ExplosiveEntry::Physical(PhysicalEntry { fan: Some(_), .. })))
    }

    /// The kinds of cartridge.
    pub fn cartridges(&self) -> impl Iterator<Item = &Name> + Clone {
        self.cartridges.keys()
    }

    /// The cartridge of a weapon, if it has one.
    pub fn cartridge_of(&self, weapon: &str) -> Option<Name> {
        self.weapons.get(&Name::lookup(weapon))?.cartridge
    }

    /// What can be fired as projectiles: the cartridges, and then the weapons that have one.
    pub fn rounds(&self) -> impl Iterator<Item = &Name> + Clone {
        let armed = self.weapons.iter().filter(|(_, weapon)| weapon.cartridge.is_some());
        self.cartridges().chain(armed.map(|(name, _)| name))
    }

    /// A cartridge's bullet, its speed at the muzzle, and how many of them one shot fires.
    pub fn bullet(&self, cartridge: &str) -> Option<(Bullet, f32, u32)> {
        let entry = self.cartridges.get(&Name::lookup(cartridge))?;
        Some((entry.bullet(), entry.muzzle_mps, entry.pellets))
    }

    /// How many hit shapes there can be at once.
    pub fn shape_capacity(&self) -> u32 {
        self.hits.shape_capacity
    }

    /// In tiles a second squared.
    pub fn gravity(&self) -> f32 {
        self.shards.gravity
    }

    /// The kinds of explosive.
    pub fn explosives(&self) -> impl Iterator<Item = &Name> + Clone {
        self.explosives.keys()
    }

    /// The kinds of gun.
    pub fn weapons(&self) -> impl Iterator<Item = &Name> + Clone {
        self.weapons.keys()
    }

    /// The materials of shards, in the order of their indices.
    pub fn shard_materials(&self) -> impl Iterator<Item = &Name> + Clone {
        self.shard_materials.keys()
    }

    /// The weight classes, in the order of their indices.
    pub fn classes(&self) -> impl Iterator<Item = &Name> + Clone {
        self.classes.keys()
    }

    /// A weapon, with its name.
    pub fn weapon(&self, name: &str) -> Result<Weapon> {
        let index = name::position("weapon", name, self.weapons.keys())?;
        let (name, weapon) = self.weapons.iter().nth(index).expect("it was just found");
        Ok(weapon.named(*name))
    }

    /// The damage of one of a weapon's hits, before armour.
    pub fn bullet_damage(&self, weapon: &Weapon) -> f32 {
        self.shots.damage_of(weapon)
    }
}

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
