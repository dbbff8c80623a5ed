//! The words for what can become of a body, a part and what it carries.

use super::keywords::keywords;
use serde::{Deserialize, Serialize};
use woundline_core::described_words;

keywords! {
    /// Something that a living body can lose and regain.
    Faculty, "faculty" {
        /// Being awake.
        Consciousness = "consciousness",
        /// The beat of at least one heart.
        Heartbeat = "heartbeat",
        /// Moving air by its own effort.
        Breathing = "breathing",
    }
}

/// How a part left its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Severance {
    /// It was cut off or taken out.
    Cut,
    /// What it hung from was cut off or destroyed.
    Fell,
    /// It is an organ, and is still in the part that left.
    Carried,
}

described_words! {
    /// What became of a worn or held item.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum ItemFate {
        /// It fell from a severed part.
        Dropped = "dropped",
        /// It is gone.
        Destroyed = "destroyed",
    }
}

described_words! {
    /// Why a creature's last brain was lost.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum DeathCause {
        /// The brain, or the part around it, was destroyed by wounds or an effect.
        Trauma = "trauma",
        /// The brain starved, with too little blood left.
        BloodLoss = "blood_loss",
        /// The brain starved, with the heart missing, stopped or too slow.
        HeartFailure = "heart_failure",
        /// The brain starved, with too little oxygen in the blood.
        Suffocation = "suffocation",
        /// The brain was cut off from the body's blood.
        BrainCutOff = "brain_cut_off",
        /// The game killed the creature.
        Killed = "killed",
        /// The brain starved, with air in the chest keeping blood from the heart.
        Pneumothorax = "pneumothorax",
        /// The brain starved, with blood round the heart keeping it from filling.
        Tamponade = "tamponade",
        /// Cold stopped the heart.
        Hypothermia = "hypothermia",
        /// Heat stopped the heart.
        Heatstroke = "heatstroke",
        /// The brain starved, with too much plasma lost through burns.
        Burns = "burns",
        /// The brain starved, with the pressure brought down by infection.
        Sepsis = "sepsis",
        /// Too much of a drug stopped the heart.
        Overdose = "overdose",
    }
}

impl DeathCause {
    /// The cause as a word, such as `blood_loss`.
    pub fn name(self) -> &'static str {
        self.word()
    }
}

described_words! {
    /// What became of a piece of armour.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum ArmourFate {
        /// It absorbed all that it could.
        WornOut = "worn_out",
        /// It fell from a severed part.
        Dropped = "dropped",
        /// It went with its part.
        Destroyed = "destroyed",
    }
}

impl ArmourFate {
    /// The fate as a word, such as `worn_out`.
    pub fn name(self) -> &'static str {
        self.word()
    }
}
