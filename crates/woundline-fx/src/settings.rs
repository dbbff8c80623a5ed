//! Particles as data: effects share a count among emitters, and emitters describe one kind each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Name, Result,
    check::Table,
    config::{Document, Text},
    format::defaults_for,
};

const DEFAULTS: &str = include_str!("../data/settings.toml");

/// The most particles in all pools together, or in one playing of an effect.
pub(crate) const MAX_PARTICLES: u32 = 4_000_000;

/// The sections of a settings file that this crate reads.
pub const SECTIONS: &[&str] = &["particles", "particle_effects", "emitters"];

/// Every tuning value of particles.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Settings {
    pub(crate) particles: General,
    pub(crate) particle_effects: BTreeMap<Name, Effect>,
    pub(crate) emitters: BTreeMap<Name, Emitter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct General {
    pub(crate) enabled: bool,
    pub(crate) lit_capacity: u32,
    pub(crate) glowing_capacity: u32,
    pub(crate) spark_capacity: u32,
    pub(crate) wind: [f32; 2],
    pub(crate) eddy_size: f32,
    pub(crate) eddy_drift: f32,
    pub(crate) front_speed: f32,
    pub(crate) muzzle_reach: f32,
    pub(crate) impact_reach: f32,
    pub(crate) reference_power: f32,
    pub(crate) soft: Conduction,
    pub(crate) hard: Conduction,
    pub(crate) metallic: Conduction,
}

/// Factors on an impact, by what it struck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Conduction {
    pub(crate) reach: f32,
    pub(crate) density: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Effect {
    pub(crate) count: [u32; 2],
    #[serde(default)]
    pub(crate) keep_count: bool,
    pub(crate) mix: BTreeMap<Name, f32>,
}

/// The pools of particles. Each wants one draw call, with its own blending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParticlePool {
    /// Dust, smoke, steam and chunks, which take the scene's light.
    Lit,
    /// Flashes, fire and embers, which add their own.
    Glowing,
    /// Sparks, which add their own light and are stretched along their velocity.
    Sparks,
}

impl ParticlePool {
    /// Every pool, in the order in which to draw them.
    pub const ALL: &'static [Self] = &[Self::Lit, Self::Glowing, Self::Sparks];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Start {
    #[default]
    Point,
    Surfaces,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum When {
    #[default]
    Always,
    Cold,
    Hot,
    Metallic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Aim {
    #[default]
    Any,
    Up,
    Normal,
    Forward,
    Back,
    Outward,
    Along,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Emitter {
    pub(crate) pool: ParticlePool,
    #[serde(default)]
    pub(crate) from: Start,
    #[serde(default)]
    pub(crate) when: When,
    #[serde(default)]
    pub(crate) aim: Aim,
    #[serde(default)]
    pub(crate) spread: f32,
    #[serde(default)]
    pub(crate) scatter: f32,
    #[serde(default = "one")]
    pub(crate) reach: f32,
    pub(crate) speed: [f32; 2],
    pub(crate) life_s: [f32; 2],
    #[serde(default)]
    pub(crate) delay_s: [f32; 2],
    pub(crate) size: [f32; 2],
    #[serde(default = "one")]
    pub(crate) growth: f32,
    #[serde(default)]
    pub(crate) stretch_s: f32,
    #[serde(alias = "color")]
    pub(crate) colour: [u8; 4],
    #[serde(alias = "end_color")]
    pub(crate) end_colour: Option<[u8; 4]>,
    #[serde(default)]
    pub(crate) tint: f32,
    #[serde(default)]
    pub(crate) gravity: f32,
    #[serde(default)]
    pub(crate) drag: f32,
    #[serde(default)]
    pub(crate) lift: f32,
    #[serde(default)]
    pub(crate) turbulence: f32,
}

fn one() -> f32 {
    1.0
}

impl Settings {
    /// The defaults, overridden by whatever this crate's sections of the file name.
    pub fn from_document(document: &Document<'_>) -> Result<Self> {
        let text = Text::new(DEFAULTS.as_bytes())?;
        let defaults = defaults_for(document, &text)?;
        let settings = Self {
            particles: document.require("particles", defaults.as_ref())?,
            particle_effects: document.require("particle_effects", defaults.as_ref())?,
            emitters: document.require("emitters", defaults.as_ref())?,
        };
        settings.check().map_err(|error| document.locate(error))?;
        Ok(settings)
    }

    /// Whether a world is to have particles.
    pub fn enabled(&self) -> bool {
        self.particles.enabled
    }

    /// Turns particles on or off.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.particles.enabled = enabled;
    }

    /// The effects that can be played.
    pub fn effects(&self) -> impl Iterator<Item = &Name> + Clone {
        self.particle_effects.keys()
    }

    fn check(&self) -> Result<()> {
        self.particles.check()?;
        for (name, effect) in &self.particle_effects {
            let table = Table::new("particle_effects").child(name);
            table.span("count", effect.count, 0..=MAX_PARTICLES)?;
            for (emitter, weight) in &effect.mix {
                table.child("mix").within(emitter, *weight, 0.0..=1e6)?;
                if !self.emitters.contains_key(emitter) {
                    return Err(table
                        .child("mix")
                        .blame(emitter, Error::unknown("emitter", emitter, self.emitters.keys())));
                }
            }
        }
        self.emitters
            .iter()
            .try_for_each(|(name, emitter)| emitter.check(&Table::new("emitters").child(name)))
    }
}

impl General {
    pub(crate) fn capacities(&self) -> [u32; 3] {
        [self.lit_capacity, self.glowing_capacity, self.spark_capacity]
    }

    fn check(&self) -> Result<()> {
        let table = Table::new("particles");
        for (key, capacity) in ["lit_capacity", "glowing_capacity", "spark_capacity"]
            .into_iter()
            .zip(self.capacities())
        {
            table.within(key, capacity, 0..=MAX_PARTICLES)?;
        }
        if self.capacities().iter().sum::<u32>() > MAX_PARTICLES {
            return Err(table.refuse(
                "",
                ErrorKind::Limit,
                format!("has capacities that add up to more than {MAX_PARTICLES}"),
            ));
        }
        self.wind
            .into_iter()
            .try_for_each(|speed| table.within("wind", speed, -1000.0..=1000.0))?;
        table.within("eddy_size", self.eddy_size, 0.1..=1000.0)?;
        table.within("eddy_drift", self.eddy_drift, 0.0..=100.0)?;
        table.within("front_speed", self.front_speed, 0.1..=1e6)?;
        table.within("muzzle_reach", self.muzzle_reach, 0.0..=128.0)?;
        table.within("impact_reach", self.impact_reach, 0.0..=128.0)?;
        table.within("reference_power", self.reference_power, 1.0..=1e6)?;
        for (key, conduction) in
            [("soft", self.soft), ("hard", self.hard), ("metallic", self.metallic)]
        {
            table.child(key).within("reach", conduction.reach, 0.0..=8.0)?;
            table.child(key).within("density", conduction.density, 0.0..=8.0)?;
        }
        Ok(())
    }
}

impl Emitter {
    fn check(&self, table: &Table) -> Result<()> {
        table.within("spread", self.spread, 0.0..=180.0)?;
        table.within("scatter", self.scatter, 0.0..=1000.0)?;
        table.within("reach", self.reach, 0.0..=1.0)?;
        table.span("speed", self.speed, 0.0..=1000.0)?;
        table.span("life_s", self.life_s, 0.001..=3600.0)?;
        table.span("delay_s", self.delay_s, 0.0..=3600.0)?;
        table.span("size", self.size, 0.0..=1000.0)?;
        table.within("growth", self.growth, 0.0..=100.0)?;
        table.within("stretch_s", self.stretch_s, 0.0..=10.0)?;
        table.within("tint", self.tint, 0.0..=1.0)?;
        table.within("gravity", self.gravity, -10.0..=10.0)?;
        table.within("drag", self.drag, 0.0..=100.0)?;
        table.within("lift", self.lift, -1000.0..=1000.0)?;
        table.within("turbulence", self.turbulence, 0.0..=1000.0)
    }
}

#[cfg(test)]
pub(crate) fn from_toml(file: &str) -> Settings {
    Settings::from_document(&Text::new(file.as_bytes()).unwrap().parse(1).unwrap()).unwrap()
}
