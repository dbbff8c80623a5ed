//! Layers, damage types and the damage that one part holds.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use woundline_core::{Error, Result, check, math};

/// Defines an enum whose variants are also words in files and commands.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident, $what:literal { $($(#[$each:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$each])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            /// Every one, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Its word in files and commands.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(word: &str) -> Result<Self> {
                let found = Self::ALL.iter().find(|each| each.name().eq_ignore_ascii_case(word));
                found.copied().ok_or_else(|| Error::unknown($what, word, [$($word),*]))
            }
        }
    };
}

keywords! {
    /// A kind of tissue. A part has each at most once.
    Layer, "layer" {
        /// Flesh.
        Muscle = "muscle",
        /// Holds the part on: when it is spent, the part is severed.
        Bone = "bone",
        /// Carries blood to the part and beyond it, and bleeds when damaged.
        Circulatory = "circulatory",
        /// Nerves.
        Nerve = "nerve",
        /// The working tissue of an organ.
        Organ = "organ",
    }
}

keywords! {
    /// A kind of damage. Each layer has its own susceptibility to each.
    DamageType, "damage type" {
        /// Blunt force.
        Crush = "crush",
        /// Cuts.
        Slash = "slash",
        /// Stabs, shards and bullets.
        Puncture = "puncture",
        /// Blast waves and vacuum.
        Pressure = "pressure",
        /// Burns.
        Heat = "heat",
        /// Frostbite.
        Cold = "cold",
        /// Electricity.
        Shock = "shock",
        /// Radiation.
        Rad = "rad",
        /// Corrosion.
        Acid = "acid",
        /// Poison.
        Toxic = "toxic",
        /// Lack of oxygen.
        Oxy = "oxy",
    }
}

pub(crate) const LAYERS: usize = Layer::ALL.len();
pub(crate) const DAMAGE_TYPES: usize = DamageType::ALL.len();

/// The largest amount in one call: past any capacity, yet sums of it cannot overflow.
const MAX_AMOUNT: f32 = 1e12;

/// An amount of one type of damage to one layer, before susceptibility.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Harm {
    /// The layer that takes it.
    pub layer: Layer,
    /// The type of damage.
    #[serde(rename = "type")]
    pub kind: DamageType,
    /// How much.
    pub amount: f32,
}

impl Harm {
    /// `amount` of `kind` to `layer`.
    pub fn new(layer: Layer, kind: DamageType, amount: f32) -> Self {
        Self { layer, kind, amount }
    }

    /// The same harm, `factor` times as large.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        Self { amount: self.amount * factor, ..self }
    }

    pub(crate) fn check(self) -> Result<()> {
        check::within("the amount", self.amount, 0.0..=MAX_AMOUNT).map(drop)
    }
}

/// Checks a list of harms in a file.
pub fn check_harms(table: &check::Table, key: &str, harms: &[Harm]) -> Result<()> {
    harms.iter().enumerate().try_for_each(|(index, harm)| {
        table.child(key).child(index).within("amount", harm.amount, 0.0..=1e4)
    })
}

/// A part's damage by layer and type, with the sums that every tick reads.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Damage {
    totals: [f32; LAYERS],
    by_type: [[f32; DAMAGE_TYPES]; LAYERS],
}

impl Damage {
    pub(crate) fn total(&self) -> f32 {
        self.totals.iter().sum()
    }

    pub(crate) fn on(&self, layer: Layer) -> f32 {
        self.totals[layer as usize]
    }

    pub(crate) fn of(&self, layer: Layer, kind: DamageType) -> f32 {
        self.by_type[layer as usize][kind as usize]
    }

    /// Adds `change`, which heals when it is negative. Damage never falls below 0.
    pub(crate) fn change(&mut self, layer: Layer, kind: DamageType, change: f32) {
        let types = &mut self.by_type[layer as usize];
        types[kind as usize] = math::snap(math::max(types[kind as usize] + change, 0.0));
        // Summed afresh, so that healing all of a wound leaves exactly 0 and no trickle of blood.
        self.totals[layer as usize] = types.iter().sum();
    }
}
