//! The settings as a whole. `data/settings.toml` holds the defaults and says what each means.

mod check;
mod explosive;
mod metres;
mod missiles;
mod physical;
mod round;
mod sections;
mod tuning;
mod weapon;

use std::collections::BTreeMap;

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
pub use sections::MaterialKind;
pub(crate) use sections::*;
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
