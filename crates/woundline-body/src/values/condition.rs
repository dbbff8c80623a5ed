//! The conditions that a body can have, and what surrounds it. Their rules are in `conditions`.

use serde::{Deserialize, Serialize};
use woundline_core::{Result, check};

use super::keywords::keywords;

keywords! {
    /// Something that is wrong with a body with a physiology, apart from its wounds.
    Condition, "condition" {
        /// Air is trapped in the chest. It collapses a lung, and then keeps blood from the heart.
        Pneumothorax = "pneumothorax",
        /// Blood in the chest presses on a lung.
        Haemothorax = "haemothorax",
        /// Blood round the heart keeps it from filling.
        Tamponade = "tamponade",
        /// Wounds of the face or neck choke a body that is unconscious.
        BlockedAirway = "blocked_airway",
        /// Fluids have thinned the blood.
        Anaemia = "anaemia",
        /// A heart quivers, and pumps nothing.
        Fibrillation = "fibrillation",
        /// The core is at least 2 °C too cold.
        Hypothermia = "hypothermia",
        /// The core is at least 1 °C too hot, from fever or from its surroundings.
        Hyperthermia = "hyperthermia",
        /// At least a tenth of the skin is burned.
        Burns = "burns",
        /// Wounds are infected.
        Infection = "infection",
        /// A blow to the head has dazed it.
        Concussion = "concussion",
        /// Drugs cloud its mind.
        Sedation = "sedation",
        /// It has more of a drug than is safe.
        Overdose = "overdose",
    }
}

impl Condition {
    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }

    pub(crate) fn all_in(bits: u32) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(move |each| bits & each.bit() != 0)
    }
}

keywords! {
    /// What a monitor would show of a body's heart.
    HeartRhythm, "rhythm" {
        /// It beats, at whatever rate.
        Normal = "normal",
        /// It quivers. A defibrillator mends that.
        Fibrillation = "fibrillation",
        /// It is still, or there is none.
        Asystole = "asystole",
    }
}

/// What surrounds a body, and so warms or cools it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Exposure {
    /// Nothing that matters: it keeps, or returns to, its own temperature.
    #[default]
    None,
    /// Air at this many °C, through ordinary clothes.
    Air(f32),
    /// Water at this many °C, up to the neck.
    Water(f32),
}

impl Exposure {
    pub(crate) fn checked(self) -> Result<Self> {
        match self {
            Self::None => Ok(self),
            Self::Air(celsius) => {
                check::within("the air's temperature", celsius, -273.0..=1000.0).map(Self::Air)
            }
            Self::Water(celsius) => {
                check::within("the water's temperature", celsius, -10.0..=100.0).map(Self::Water)
            }
        }
    }
}
