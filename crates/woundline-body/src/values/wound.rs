//! Wounds as a game sees them.

use serde::{Deserialize, Serialize};
use woundline_core::{Name, source::Source};

use super::keywords::keywords;

keywords! {
    /// A kind of wound.
    WoundKind, "kind of wound" {
        /// From `slash` damage.
        Cut = "cut",
        /// From `puncture` damage.
        Puncture = "puncture",
        /// The part's main artery is open.
        Arterial = "arterial",
        /// From `crush` or `pressure` damage, or in an organ. No bandage reaches it.
        Internal = "internal",
        /// From `heat`, `cold`, `shock` or `acid` damage.
        Burn = "burn",
        /// A broken bone.
        Fracture = "fracture",
        /// Where another part was. It is on the part that remains.
        Stump = "stump",
        /// A shard that is still there. It does not heal until it is extracted.
        Embedded = "embedded",
        /// The spinal cord is cut where it runs through the part.
        Spinal = "spinal",
        /// Air leaks into the chest: from a lung, or through the wall if a track made it.
        Pneumothorax = "pneumothorax",
    }
}

/// A wound at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WoundInfo {
    /// Its kind.
    pub kind: WoundKind,
    /// The name of the part that it was opened on.
    pub part: Name,
    /// For a stump, the part that is missing.
    pub stump_of: Option<Name>,
    /// In points of damage. It shrinks as the wound heals.
    pub size: f32,
    /// What it loses now, at the body's present pressure.
    pub bleeding_ml_per_min: f64,
    /// What it has lost.
    pub lost_ml: f64,
    /// What did it, and who. Of wounds that have merged, it is the first one's.
    pub source: Source,
    /// How many wounds have merged into this one.
    pub count: u32,
    /// The simulated time at which it was opened.
    pub opened_s: f64,
    /// Whether it is bandaged, or has the splint or chest seal that its kind takes.
    pub dressed: bool,
    /// Whether it is a stump with a tourniquet of its own.
    pub tied: bool,
    /// Where a track made it, in its part's [frame](crate::Aim). Of wounds that have merged, it is
    /// the first one's.
    pub place: Option<[f32; 3]>,
    /// Whether a track came out there.
    pub exit: bool,
    /// The structure that it is in, such as `liver`.
    pub structure: Option<Name>,
}

/// How full the pool of wounds is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WoundCounts {
    /// The wounds on parts, and those that are kept for autopsies.
    pub held: u32,
    /// How many wounds have ever been dropped, for lack of both room and a wound to merge into.
    pub refused: u64,
}
