//! The treatments that a game can give. Their rules are in `care`.

use std::fmt;

use serde::{Deserialize, Serialize};
use woundline_core::Name;

/// Care for a part, or for the whole of the body that it is in. One for the chest or the head may
/// also be given to the root. For prostheses and severed limbs, see
/// [`Bodies::attach`](crate::Bodies::attach).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Treatment {
    /// Slows the wounds that are on the part's surface now, which helps them to clot.
    Bandage,
    /// Cuts off the blood to a limb and all beyond it. On the root, it ties off the stumps.
    Tourniquet,
    /// Gives a fractured part back some of its use. It also hurts less and heals faster.
    Splint,
    /// Takes the shards out of a part and its organs. Their wounds bleed again, and can then heal.
    Extract,
    /// Surgery: closes every wound of a part and its organs. In the chest, it also clears out air
    /// and blood.
    Suture,
    /// For the body: keeps some blood and air moving, until it is undone or the heart is restarted.
    Cpr,
    /// For the body: returns each heart that has stopped, or is held, to its own rhythm.
    Restart,
    /// For the body: this many mL of blood, as far as it has room.
    Transfusion(f64),
    /// For the body: one dose of a drug from the settings. Undoing it removes every dose.
    Drug(Name),
    /// For the chest: lets out the air and blood in it, and drains the blood round the heart. It
    /// goes on venting the chest until nothing leaks, or it is undone.
    Needle,
    /// For the chest: covers the holes through which it sucks air.
    ChestSeal,
    /// For the head: holds the airway open, until it is undone.
    Airway,
    /// For the head: a mask of oxygen, until it is undone.
    Oxygen,
    /// For the chest: returns each fibrillating heart to its own rhythm.
    Defibrillate,
    /// For the body: this many mL of a fluid from the settings, such as `saline`.
    Fluid(Name, f64),
}

impl Treatment {
    /// Whether it acts on the whole body, and so can always be given to the root.
    #[doc(hidden)]
    pub fn is_for_the_body(self) -> bool {
        match self {
            Self::Bandage | Self::Tourniquet | Self::Splint | Self::Extract | Self::Suture => false,
            Self::Cpr | Self::Restart | Self::Transfusion(_) | Self::Drug(_) | Self::Fluid(..) => {
                true
            }
            Self::Needle | Self::ChestSeal | Self::Airway | Self::Oxygen | Self::Defibrillate => {
                true
            }
        }
    }
}

/// Gives each treatment that has no parameter its word. One that is left out fails the build.
macro_rules! words {
    ($($variant:ident = $word:literal,)*) => {
        impl Treatment {
            /// The treatments that have no parameter, by their words in commands.
            #[doc(hidden)]
            pub const WORDS: &'static [(&'static str, Self)] = &[$(($word, Self::$variant)),*];
        }

        impl fmt::Display for Treatment {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $word,)*
                    Self::Transfusion(_) => "transfusion",
                    Self::Drug(name) | Self::Fluid(name, _) => name,
                })
            }
        }
    };
}

words! {
    Bandage = "bandage",
    Tourniquet = "tourniquet",
    Splint = "splint",
    Extract = "extract",
    Suture = "suture",
    Cpr = "cpr",
    Restart = "restart",
    Needle = "needle",
    ChestSeal = "chest_seal",
    Airway = "airway",
    Oxygen = "oxygen",
    Defibrillate = "defibrillate",
}
