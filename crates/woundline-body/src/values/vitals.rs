//! What a game reads of a body or a part. `reports` fills these in.

use serde::{Deserialize, Serialize};
use woundline_core::{Name, describe::FINE, described_struct, described_words};

use super::{
    air::Air,
    condition::{Condition, HeartRhythm},
    event::PartRef,
    ids::PartId,
    keywords::keywords,
    outcome::DeathCause,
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

described_words! {
    /// How well the oxygen in the blood covers the body's demand.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum Breathing {
        /// With room to spare.
        Easy = "easy",
        /// Barely.
        Difficult = "difficult",
        /// Not at all.
        Suffocating = "suffocating",
    }
}

impl Breathing {
    /// The state as a lower-case word.
    pub fn name(self) -> &'static str {
        self.word()
    }
}

// JSON, replication, C and C# all follow this list. Add a vital at its end.
described_struct! {
    /// A body at one moment.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct Vitals {
        /// The body's name, which may be empty.
        pub name: Name,
        /// The game's own number for the body.
        pub tag: u64,
        /// Whether it lives, which it does until its last brain is lost.
        pub alive: bool,
        /// Whether it is awake. A `classic` body is for as long as it lives.
        pub conscious: bool,
        /// What the body died of.
        pub death: Option<DeathCause>,
        /// Whether its metabolism is stopped.
        pub suspended: bool,
        /// The number of attached parts, organs included.
        pub parts: u32,
        /// The number of parts that blood vessels reach, whether or not blood flows.
        pub perfused: u32,
        /// What the perfused parts need, in mmol a second.
        pub oxygen_demand: f64,
        /// The oxygen in the blood, in mmol.
        pub oxygen_mmol: f64,
        /// How well the oxygen in the blood covers the demand.
        pub breathing: Breathing,
        /// The damage on all attached parts.
        pub damage: f32,
        /// The blood that it holds.
        pub blood_ml: f64 => FINE,
        /// The blood that it has spilled.
        pub blood_lost_ml: f64 => FINE,
        /// Beats a minute of its fastest heart, or 0 without one.
        pub heart_rate: f64,
        /// The blood that it has regrown or been given.
        pub blood_gained_ml: f64 => FINE,
        /// The blood that it is losing, in mL a minute.
        pub bleeding_ml_per_min: f64,
        /// How well it can walk, from 0 to 1, by the state of its feet and legs. It is 1 for an
        /// anatomy without feet.
        pub walking_speed: f32,
        /// How well it can grip, from 0 to 1, by the state of its hands and arms.
        pub grip: f32,
        /// How well it can see, from 0 to 1, by the state of its eyes.
        pub sight: f32,
        /// What it has to breathe.
        pub air: Air,
        /// How clearly it thinks.
        pub mind: Mind,
        /// Its pain, from 0 to 1. It is 0 without a physiology.
        pub pain: f64,
        /// Whether it is being given CPR.
        pub cpr: bool,
        /// The blood that its hearts pump, in mL a minute. It needs a physiology.
        pub cardiac_output: Option<f64>,
        /// Mean arterial pressure, in mmHg. It needs a physiology.
        pub mean_pressure: Option<f64>,
        /// Breaths a minute. It needs a physiology.
        pub breath_rate: Option<f64>,
        /// The blood's saturation with oxygen, as a percentage. It needs a physiology.
        pub saturation: Option<f64>,
        /// Whether it cannot act: it is dead, unconscious, cut off from its brain, paralysed from
        /// the neck, or without any hand or foot.
        pub downed: bool,
        /// The haemoglobin in its blood. It needs a physiology.
        pub haemoglobin_g: Option<f64>,
        /// In °C. It needs a physiology.
        pub core_temperature: Option<f64>,
        /// The air that is trapped in its chest, from 0 to 1.
        pub pneumothorax: f64,
        /// How far infection has gone, from 0 to 1.
        pub infection: f64,
        /// How deeply drugs sedate it, from 0 to 1.
        pub sedation: f64,
        /// The rhythm of its heart.
        pub rhythm: HeartRhythm,
        /// The blood that lies in its chest.
        pub chest_blood_ml: f64,
        /// The blood that lies round its heart.
        pub pericardial_blood_ml: f64,
        /// The share of its skin that is burned.
        pub burned: f32,
        /// The plasma and saline that have left its vessels, other than by bleeding.
        pub fluid_lost_ml: f64,
        /// Whether a needle vents its chest.
        pub needle: bool,
        /// Whether its airway is held open.
        pub airway: bool,
        /// Whether it is being given oxygen.
        pub oxygen: bool,
        /// One bit for each condition that it has, or had when it died. The lowest is the first
        /// in the list of conditions.
        pub condition_bits: u32,
    }
}

impl Vitals {
    /// The conditions that it has, or had when it died.
    pub fn conditions(&self) -> impl Iterator<Item = Condition> + Clone + use<> {
        Condition::all_in(self.condition_bits)
    }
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
