//! One settings file for a world and its subsystems.

mod differences;

pub use differences::differences;
use serde::{Deserialize, Serialize};
use woundline_ballistics::Bullet;
use woundline_body::Blow;
use woundline_core::{
    Name, Result,
    check::Table,
    config::{Document, Text},
    format::defaults_for,
    name, stable_order,
};

const FORMAT_VERSION: u32 = 1;
const DEFAULTS: &str = include_str!("../../data/settings.toml");

/// Every tuning value of a [`World`](crate::World).
///
/// All can be set in TOML; the commonest also have a method. Values given in code are checked
/// when the world is made.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Settings {
    version: u32,
    pub(crate) world: WorldSettings,
    #[serde(flatten)]
    pub(crate) bodies: woundline_body::Settings,
    #[serde(flatten)]
    pub(crate) ballistics: woundline_ballistics::Settings,
    #[serde(flatten)]
    pub(crate) fx: woundline_fx::Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WorldSettings {
    pub(crate) seed: u64,
    pub(crate) tick_rate: f64,
    pub(crate) max_catch_up_s: f64,
    pub(crate) max_save_mib: u32,
    pub(crate) bodies: bool,
    pub(crate) ballistics: bool,
}

stable_order! {
    WorldSettings { seed, tick_rate, max_catch_up_s, max_save_mib, bodies, ballistics };
}

impl WorldSettings {
    pub(crate) fn check(&self) -> Result<()> {
        let table = Table::new("world");
        table.within("tick_rate", self.tick_rate, 1.0..=1000.0)?;
        table.within("max_save_mib", self.max_save_mib, 1..=4000)?;
        table.within("max_catch_up_s", self.max_catch_up_s, 0.0..=3600.0)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::from_toml("").expect("the built-in settings are valid")
    }
}

impl Settings {
    /// The defaults, overridden by whatever the file names. It may be UTF-8 or UTF-16. An unknown
    /// key is an error.
    pub fn from_toml(file: impl AsRef<[u8]>) -> Result<Self> {
        Self::from_document(&Text::new(file.as_ref())?.parse(FORMAT_VERSION)?)
    }

    /// Exactly the settings that [`to_toml`](Self::to_toml) wrote, in this release or an earlier one.
    /// They gain none of the entries that have been shipped since.
    #[doc(hidden)]
    pub fn from_stored(text: &str) -> Result<Self> {
        Self::from_document(&Text::new(text.as_bytes())?.parse(FORMAT_VERSION)?.stored())
    }

    fn from_document(document: &Document<'_>) -> Result<Self> {
        let defaults = Text::new(DEFAULTS.as_bytes())?;
        document.allow_only(
            &[
                &["world"],
                woundline_body::internal::SECTIONS,
                woundline_ballistics::SECTIONS,
                woundline_fx::SECTIONS,
            ]
            .concat(),
        )?;
        let world: WorldSettings =
            document.require("world", defaults_for(document, &defaults)?.as_ref())?;
        world.check().map_err(|error| document.locate(error))?;
        Ok(Self {
            version: FORMAT_VERSION,
            world,
            bodies: woundline_body::Settings::from_document(document)?,
            ballistics: woundline_ballistics::Settings::from_document(document)?,
            fx: woundline_fx::Settings::from_document(document)?,
        })
    }

    /// Every value, as a file that [`from_toml`](Self::from_toml) reads back the same.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("settings are tables of numbers and names")
    }

    /// Whether a table such as `weapons` has an entry of this name.
    pub(crate) fn has_entry(&self, table: &str, name: &str) -> bool {
        toml::Table::try_from(self)
            .is_ok_and(|all| all.get(table).and_then(|t| t.get(name)).is_some())
    }

    /// Whether a world with these settings could take the state of one with `other`.
    pub(crate) fn simulates_like(&self, other: &Self) -> bool {
        self.world == other.world
            && self.bodies == other.bodies
            && self.ballistics == other.ballistics
    }

    /// Sets the seed of all randomness; 0 by default.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.world.seed = seed;
        self
    }

    /// Sets the ticks a second; 60 by default.
    #[must_use]
    pub fn with_tick_rate(mut self, hertz: f64) -> Self {
        self.world.tick_rate = hertz;
        self
    }

    /// Sets the size of the first map in tiles; 256 × 128 by default.
    #[must_use]
    pub fn with_map_size(mut self, width: u32, height: u32) -> Self {
        self.ballistics.set_map_size(width, height);
        self
    }

    /// Sets how many shards there can be at once; 65,536 by default.
    #[must_use]
    pub fn with_shard_capacity(mut self, capacity: u32) -> Self {
        self.ballistics.set_shard_capacity(capacity);
        self
    }

    /// Leaves out bodies, for a game that has its own characters.
    #[must_use]
    pub fn without_bodies(mut self) -> Self {
        self.world.bodies = false;
        self
    }

    /// Leaves out terrain and shards, for a game that wants only bodies.
    #[must_use]
    pub fn without_ballistics(mut self) -> Self {
        self.world.ballistics = false;
        self
    }

    /// Leaves out particles, as a dedicated server does. It changes no result and no hash.
    #[must_use]
    pub fn without_particles(mut self) -> Self {
        self.fx.set_enabled(false);
        self
    }

    /// The seed of all randomness.
    pub fn seed(&self) -> u64 {
        self.world.seed
    }

    /// The ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.world.tick_rate
    }

    /// The most time that one [`advance`](crate::World::advance) makes up for after a stall.
    pub fn max_catch_up_s(&self) -> f64 {
        self.world.max_catch_up_s
    }

    /// The names of the explosives.
    pub fn explosives(&self) -> impl Iterator<Item = &Name> {
        self.ballistics.explosives()
    }

    /// The names of the weapons.
    pub fn weapons(&self) -> impl Iterator<Item = &Name> {
        self.ballistics.weapons()
    }

    /// The names of the cartridges.
    pub fn cartridges(&self) -> impl Iterator<Item = &Name> {
        self.ballistics.cartridges()
    }

    /// The cartridge of a weapon. One that has none can only [shoot](crate::World::shoot) rays.
    pub fn cartridge_of(&self, weapon: &str) -> Option<Name> {
        self.ballistics.cartridge_of(weapon)
    }

    /// The side of a tile in metres, for projectiles, thrown things and the thickness of cover.
    pub fn metres_per_tile(&self) -> f32 {
        self.ballistics.metres_per_tile()
    }

    /// The names of the kinds of armour.
    pub fn armour(&self) -> impl Iterator<Item = &Name> {
        self.bodies.armour()
    }

    /// The names that [`World::blow`](crate::World::blow) takes: the weapons, then `[blows]`, then
    /// the cartridges. The first of a name hides the others, since it may be older than they are.
    pub fn blows(&self) -> impl Iterator<Item = &Name> + Clone {
        let (weapons, blows) = (self.ballistics.weapons(), self.bodies.blows());
        let all = weapons.chain(blows).chain(self.ballistics.cartridges());
        let is_first = {
            let all = all.clone();
            move |(index, name): &(usize, &Name)| all.clone().take(*index).all(|each| each != *name)
        };
        all.enumerate().filter(is_first).map(|(_, name)| name)
    }

    /// A blow, and how many of it make one shot.
    pub(crate) fn blow(&self, name: &str) -> Result<(Blow, u32)> {
        let index = name::position("blow", name, self.blows())?;
        let name = self.blows().nth(index).expect("it was just found");
        if self.ballistics.weapons().any(|weapon| weapon == name) {
            let points = self.ballistics.bullet_damage(&self.ballistics.weapon(name)?);
            return Ok((Blow::plain_bullet(points).weapon(*name), 1));
        }
        match self.ballistics.bullet(name).filter(|_| self.bodies.blows().all(|each| each != name))
        {
            Some((bullet, speed_mps, pellets)) => {
                let points = Blow::bullet(bullet.mass_g, bullet.calibre_mm, speed_mps).points();
                Ok((bullet_blow(bullet, points).weapon(*name), pellets))
            }
            None => Ok((self.bodies.blow(name)?, 1)),
        }
    }

    /// The names of the fluids.
    pub fn fluids(&self) -> impl Iterator<Item = &Name> {
        self.bodies.fluids()
    }

    /// The names of the drugs.
    pub fn drugs(&self) -> impl Iterator<Item = &Name> {
        self.bodies.drugs()
    }

    /// The shard materials. [`ShardInstance::material`](crate::ShardInstance) indexes this list.
    pub fn shard_materials(&self) -> impl Iterator<Item = &Name> {
        self.ballistics.shard_materials()
    }

    /// The weight classes. [`ShardInstance::class`](crate::ShardInstance) indexes this list.
    pub fn classes(&self) -> impl Iterator<Item = &Name> {
        self.ballistics.classes()
    }
}

/// A bullet as a blow, at the speed that gives it this size in points.
pub(crate) fn bullet_blow(bullet: Bullet, points: f32) -> Blow {
    let blow = Blow::bullet_of(points, bullet.mass_g, bullet.calibre_mm);
    bullet.tumbles_after_m.map_or(blow, |after_m| blow.tumbles_after_m(after_m))
}
