//! What a game reads of a body or a part. `reports` fills these in.

use serde::{Deserialize, Serialize};
use woundline_core::Name;

use super::{
    air::Air,
    event::{DeathCause, PartRef},
    ids::PartId,
    keywords::keywords,
};

keywords! {
    /// How clearly a body thinks, from best to worst.
    Mind, "state of mind" {
        /// As at rest.
        Clear = "clear",
        /// The reflex is near its limit, or the pain is strong.
        Anxious = "anxious",
        /// The brain gets markedly less oxygen.
        Confused = "confused",
        /// It gets barely enough.
        Lethargic = "lethargic",
        /// Unconscious, or dead.
        Unconscious = "unconscious",
    }
}

/// How well the oxygen in the blood covers the body's demand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Breathing {
    /// With room to spare.
    Easy,
    /// Barely.
    Difficult,
    /// Not at all.
    Suffocating,
}

impl Breathing {
    /// The state as a lower-case word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Difficult => "difficult",
            Self::Suffocating => "suffocating",
        }
    }
}

/// A body at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vitals {
    /// Its name, which may be empty.
    pub name: Name,
    /// The game's own number for it.
    pub tag: u64,
    /// False once its last brain is lost.
    pub alive: bool,
    /// Whether it can act. A `classic` body can for as long as it lives.
    pub conscious: bool,
    /// What it died of.
    pub death: Option<DeathCause>,
    /// Whether its metabolism is stopped.
    pub suspended: bool,
    /// The attached parts, organs included.
    pub parts: u32,
    /// Those of them that blood vessels reach, whether or not blood flows.
    pub perfused: u32,
    /// What the perfused parts need, in mmol a second.
    pub oxygen_demand: f64,
    /// The oxygen in the blood, in mmol.
    pub oxygen_mmol: f64,
    /// How well that covers the demand.
    pub breathing: Breathing,
    /// The damage on all attached parts.
    pub damage: f32,
    /// The blood that it holds.
    pub blood_ml: f64,
    /// The blood that it has spilled.
    pub blood_lost_ml: f64,
    /// Beats a minute of its fastest heart, or 0 without one.
    pub heart_rate: f64,
    /// The blood that it has regrown or been given.
    pub blood_gained_ml: f64,
    /// The blood that it is losing, in mL a minute.
    pub bleeding_ml_per_min: f64,
    /// From 0 to 1, by the state of its feet and legs. It is 1 for an anatomy without feet.
    pub walking_speed: f32,
    /// The same for its hands and arms.
    pub grip: f32,
    /// The same for its eyes.
    pub sight: f32,
    /// What it has to breathe.
    pub air: Air,
    /// How clearly it thinks.
    pub mind: Mind,
    /// From 0 to 1. It is 0 without a physiology.
    pub pain: f64,
    /// Whether it is being given CPR.
    pub cpr: bool,
    /// In mL a minute. This and the next three are `None` for a body without a physiology.
    pub cardiac_output: Option<f64>,
    /// Mean arterial pressure, in mmHg.
    pub mean_pressure: Option<f64>,
    /// Breaths a minute.
    pub breath_rate: Option<f64>,
    /// The blood's saturation with oxygen, as a percentage.
    pub saturation: Option<f64>,
}

/// A part at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartInfo {
    /// Which part it is, and whose.
    pub part: PartRef,
    /// The part that it is on or in.
    pub parent: Option<PartId>,
    /// Whether it belongs inside another part.
    pub organ: bool,
    /// Whether blood vessels reach it from the root of a body.
    pub perfused: bool,
    /// Whether it went short of oxygen in the last tick.
    pub starving: bool,
    /// Whether it is losing blood.
    pub bleeding: bool,
    /// The seconds that it can go on without oxygen before it starves.
    pub reserve_s: f64,
    /// The damage on all its layers.
    pub damage: f32,
    /// The damage at which it is destroyed.
    pub destroyed_at: f32,
    /// Its beats a minute, if it is a heart.
    pub heart_rate: Option<f64>,
    /// Whether it has a tourniquet around it.
    pub tourniquet: bool,
}
