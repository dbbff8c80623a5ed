//! Rates, capacities and the effects that are data.

mod blow;
mod drug;
mod fluid;

use std::collections::BTreeMap;

use serde::Deserialize;
use woundline_core::{
    Error, ErrorKind, Name, Result,
    armour::ArmourKinds,
    check::Table,
    config::{Document, Text},
    format::defaults_for,
    stable_order, text,
};

use crate::values::{Blow, Harm, check_harms};
use blow::BlowEntry;
pub(crate) use drug::Drug;
pub(crate) use fluid::Fluid;

const WOUNDS_PER_BODY: u32 = 12;
const FORMAT_VERSION: u32 = 1;
const DEFAULTS: &str = include_str!("../../data/settings.toml");

/// The sections of a settings file that only this crate reads.
pub const SECTIONS: &[&str] = &["bodies", "effects", "drugs", "blows", "fluids"];

/// How a [`Bodies`](crate::Bodies) is set up. Values given in code are checked when it is made.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub(crate) bodies: Pools,
    pub(crate) effects: BTreeMap<Name, DataEffect>,
    pub(crate) drugs: BTreeMap<Name, Drug>,
    blows: BTreeMap<Name, BlowEntry>,
    pub(crate) fluids: BTreeMap<Name, Fluid>,
    /// These two are written out with a world's other settings, and hashed by `Bodies::hash`.
    pub(crate) armour: ArmourKinds,
    pub(crate) seed: u64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pools {
    pub(crate) metabolic_rate: f64,
    pub(crate) capacity: u32,
    pub(crate) part_capacity: u32,
    pub(crate) wound_capacity: u32,
    pub(crate) attachment_capacity: u32,
    pub(crate) max_catch_up_s: f64,
    #[serde(default)]
    pub(crate) loose_life_s: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DataEffect {
    pub(crate) duration_s: Option<f64>,
    #[serde(default)]
    pub(crate) harms: Vec<Harm>,
    #[serde(default)]
    pub(crate) heals: Vec<Harm>,
}

stable_order! {
    Settings { bodies, effects, drugs } + later { blows, fluids } - derived { armour, seed };
    Pools {
        metabolic_rate, capacity, part_capacity, wound_capacity, attachment_capacity,
        max_catch_up_s,
    } + later { loose_life_s };
    DataEffect { duration_s, harms, heals };
}

impl Pools {
    /// One for each body, and as many again for spawned parts and the remains of despawned bodies,
    /// unless there is room for too few parts to need them.
    pub(crate) fn origin_capacity(&self) -> u32 {
        self.capacity + self.part_capacity.min(self.capacity.max(1024))
    }

    /// Three for each body, at the usual ratio of wounds to bodies.
    pub(crate) fn track_capacity(&self) -> u32 {
        (self.wound_capacity / 4).max(64)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::from_toml("").expect("the built-in settings are valid")
    }
}

impl Settings {
    /// The defaults, overridden by whatever the file's `[bodies]`, `[effects]`, `[drugs]`,
    /// `[fluids]`, `[blows]` and `[armour]` name.
    pub fn from_toml(file: impl AsRef<[u8]>) -> Result<Self> {
        let text = Text::new(file.as_ref())?;
        let document = text.parse(FORMAT_VERSION)?;
        document.allow_only(&[SECTIONS, &["armour"]].concat())?;
        Self::from_document(&document)
    }

    #[doc(hidden)]
    pub fn from_document(document: &Document<'_>) -> Result<Self> {
        let text = Text::new(DEFAULTS.as_bytes())?;
        let defaults = defaults_for(document, &text)?;
        let settings = Self {
            bodies: document.require("bodies", defaults.as_ref())?,
            effects: document.require("effects", defaults.as_ref())?,
            drugs: document.require("drugs", defaults.as_ref())?,
            blows: document.section("blows", defaults.as_ref())?.unwrap_or_default(),
            fluids: document.section("fluids", defaults.as_ref())?.unwrap_or_default(),
            armour: ArmourKinds::read(document)?,
            seed: 0,
        };
        settings.check().map_err(|error| document.locate(error))?;
        Ok(settings)
    }

    /// Sets the metabolic ticks a second; 10 by default.
    #[must_use]
    pub fn with_metabolic_rate(mut self, hertz: f64) -> Self {
        self.bodies.metabolic_rate = hertz;
        self
    }

    /// Sets how many bodies and parts, attached or loose, there can be at once. They share room
    /// for 12 wounds a body. A `human` has 16 parts.
    #[must_use]
    pub fn with_capacity(mut self, bodies: u32, parts: u32) -> Self {
        (self.bodies.capacity, self.bodies.part_capacity) = (bodies, parts);
        self.bodies.wound_capacity = bodies.saturating_mul(WOUNDS_PER_BODY);
        self
    }

    /// Sets the seed from which the lines of blows are drawn; 0 by default. A world sets its own.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A blow from `[blows]`: by default `knife`, `axe`, `club`, `bite` or `fall`.
    pub fn blow(&self, name: &str) -> Result<Blow> {
        let found = self.blows.iter().find(|(key, _)| key.matches(name));
        let (name, entry) = found.ok_or_else(|| Error::unknown("blow", name, self.blows()))?;
        entry.blow(*name)
    }

    /// The names of the blows.
    pub fn blows(&self) -> impl Iterator<Item = &Name> + Clone {
        self.blows.keys()
    }

    /// The names of the kinds of armour.
    pub fn armour(&self) -> impl Iterator<Item = &Name> + Clone {
        self.armour.0.keys()
    }

    /// The metabolic ticks a second.
    pub fn metabolic_rate(&self) -> f64 {
        self.bodies.metabolic_rate
    }

    /// How many bodies there can be at once.
    pub fn body_capacity(&self) -> u32 {
        self.bodies.capacity
    }

    /// How many parts there can be at once.
    pub fn part_capacity(&self) -> u32 {
        self.bodies.part_capacity
    }

    /// How many wounds there can be at once, with those that are kept for autopsies.
    pub fn wound_capacity(&self) -> u32 {
        self.bodies.wound_capacity
    }

    /// The drugs that [`Treatment::Drug`](crate::Treatment::Drug) can name.
    pub fn drugs(&self) -> impl Iterator<Item = &Name> + Clone {
        self.drugs.keys()
    }

    /// The fluids that [`Treatment::Fluid`](crate::Treatment::Fluid) can name.
    pub fn fluids(&self) -> impl Iterator<Item = &Name> + Clone {
        self.fluids.keys()
    }

    pub(crate) fn check(&self) -> Result<()> {
        let (table, pools) = (Table::new("bodies"), &self.bodies);
        table.within("metabolic_rate", pools.metabolic_rate, 1.0..=1000.0)?;
        table.within("capacity", pools.capacity, 0..=1_000_000)?;
        table.within("part_capacity", pools.part_capacity, 0..=32_000_000)?;
        table.within("wound_capacity", pools.wound_capacity, 0..=32_000_000)?;
        table.within("attachment_capacity", pools.attachment_capacity, 0..=32_000_000)?;
        table.within("max_catch_up_s", pools.max_catch_up_s, 0.0..=3600.0)?;
        table.within("loose_life_s", pools.loose_life_s, 0.0..=1e9)?;
        self.blows.iter().try_for_each(|(name, entry)| entry.blow(*name).map(drop))?;
        for (name, effect) in &self.effects {
            let table = Table::new("effects").child(name);
            table.within("duration_s", effect.duration_s.unwrap_or(1.0), 0.001..=1e9)?;
            check_harms(&table, "harms", &effect.harms)?;
            check_harms(&table, "heals", &effect.heals)?;
            if effect.harms.is_empty() && effect.heals.is_empty() {
                check_built_in(&table, name, &["poison", "burning"], "has no `harms` or `heals`")?;
            }
        }
        self.fluids.iter().try_for_each(|(name, fluid)| fluid.check(name))?;
        self.drugs.iter().try_for_each(|(name, drug)| drug.check(name, &self.drugs))
    }
}

/// Refuses an entry that does nothing, which is probably a misspelt built-in one. A real built-in
/// entry may do nothing: the user has turned it off.
fn check_built_in(table: &Table, name: &str, built_in: &[&str], fault: &str) -> Result<()> {
    if built_in.contains(&name) {
        return Ok(());
    }
    let why = format!("is new, and {fault}{}", text::suggest(name, built_in));
    Err(table.refuse("", ErrorKind::UnknownName, why))
}
