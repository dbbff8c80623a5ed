//! What happened to bodies.

use serde::{Deserialize, Serialize};
use woundline_core::{Name, source::Source};

use super::{
    ids::{BodyId, PartId},
    keywords::keywords,
    wound::WoundKind,
};

/// Something that happened, and when.
///
/// Events come in the order in which they happened. Within a metabolic tick, changes of
/// state and `Fault` come first, body by body and then for loose parts. Then come the losses
/// that they caused: each part before what was on it or in it, and `Died` after its brain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The metabolic ticks that had run, including the one that raised it.
    pub tick: u64,
    /// What happened.
    pub kind: BodyEvent,
}

/// A part as it was at the time of an event. By the time it is read, the ids may be stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartRef {
    /// The part.
    pub id: PartId,
    /// Its name, such as `arm_left`.
    pub name: Name,
    /// The game's own number for it.
    pub tag: u64,
    /// Whether it was in a body, and not loose.
    pub attached: bool,
    /// The body that it was in or came from. `None` for a part that was spawned loose.
    pub body: Option<BodyId>,
    /// That body's name, or the name under which the part was spawned loose.
    pub body_name: Name,
    /// The game's own number for that body.
    pub body_tag: u64,
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BodyEvent {
    /// A part was hurt from outside. Starvation and effects do not raise this.
    #[non_exhaustive]
    Wounded {
        /// The part.
        part: PartRef,
        /// What its layers took in all, after susceptibility.
        damage: f32,
        /// What did it, and who.
        source: Source,
    },
    /// A part has used up its reserve and begins to take `oxy` damage.
    #[non_exhaustive]
    Starving {
        /// The part.
        part: PartRef,
    },
    /// A part begins to lose blood.
    #[non_exhaustive]
    Bleeding {
        /// The part.
        part: PartRef,
    },
    /// A part that was [`Starving`](Self::Starving) has oxygen again.
    #[non_exhaustive]
    StoppedStarving {
        /// The part.
        part: PartRef,
    },
    /// A part that was [`Bleeding`](Self::Bleeding) has stopped, other than by leaving its body.
    #[non_exhaustive]
    StoppedBleeding {
        /// The part.
        part: PartRef,
    },
    /// A part has a new wound, which may have merged with an older one.
    #[non_exhaustive]
    WoundOpened {
        /// The part.
        part: PartRef,
        /// The kind of wound.
        kind: WoundKind,
        /// What did it, and who.
        source: Source,
    },
    /// A living body with a physiology has lost consciousness, its heartbeat or its breathing.
    /// For each faculty, this and [`FacultyRegained`](Self::FacultyRegained) alternate.
    #[non_exhaustive]
    FacultyLost {
        /// The creature.
        body: BodyId,
        /// Its name.
        name: Name,
        /// The game's own number for it.
        tag: u64,
        /// What it lost.
        faculty: Faculty,
    },
    /// A body has regained a faculty.
    #[non_exhaustive]
    FacultyRegained {
        /// The creature.
        body: BodyId,
        /// Its name.
        name: Name,
        /// The game's own number for it.
        tag: u64,
        /// What it regained.
        faculty: Faculty,
    },
    /// A part has left its body, and still exists.
    #[non_exhaustive]
    Severed {
        /// The part.
        part: PartRef,
        /// How it left.
        how: Severance,
    },
    /// A part has been destroyed.
    #[non_exhaustive]
    Destroyed {
        /// The part.
        part: PartRef,
    },
    /// The game has removed a part, or the body or part that held it.
    #[non_exhaustive]
    Despawned {
        /// The part.
        part: PartRef,
    },
    /// A departing part no longer wears or holds an item.
    #[non_exhaustive]
    ItemLost {
        /// The part.
        part: PartRef,
        /// The game's own number for the item.
        item: u64,
        /// What became of it.
        fate: ItemFate,
    },
    /// A creature has died. This is raised once.
    #[non_exhaustive]
    Died {
        /// The creature.
        body: BodyId,
        /// Its name.
        name: Name,
        /// The game's own number for it.
        tag: u64,
        /// Why.
        cause: DeathCause,
        /// The worst wound of the attacker with the largest [share](crate::Autopsy), or without a
        /// physiology the last blow. `None` if no wound led to the death.
        source: Option<Source>,
    },
    /// Stepping a part or body failed, and that step was given up. Everything else went on.
    #[non_exhaustive]
    Fault {
        /// The part, or the root of the body.
        part: PartRef,
        /// The panic's message, or the value that was not finite.
        message: String,
    },
}

impl BodyEvent {
    /// The body that it happened to, or that its part came from.
    pub fn body(&self) -> Option<BodyId> {
        match self {
            Self::FacultyLost { body, .. }
            | Self::FacultyRegained { body, .. }
            | Self::Died { body, .. } => Some(*body),
            Self::Wounded { part, .. }
            | Self::Starving { part }
            | Self::Bleeding { part }
            | Self::StoppedStarving { part }
            | Self::StoppedBleeding { part }
            | Self::WoundOpened { part, .. }
            | Self::Severed { part, .. }
            | Self::Destroyed { part }
            | Self::Despawned { part }
            | Self::ItemLost { part, .. }
            | Self::Fault { part, .. } => part.body,
        }
    }
}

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

/// What became of a worn or held item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ItemFate {
    /// It fell from a severed part.
    Dropped,
    /// It is gone.
    Destroyed,
}

/// Why a creature's last brain was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum DeathCause {
    /// The brain, or the part around it, was destroyed by wounds or an effect.
    Trauma,
    /// It starved, with too little blood left.
    BloodLoss,
    /// It starved, with the heart missing, stopped or too slow.
    HeartFailure,
    /// It starved, with too little oxygen in the blood.
    Suffocation,
    /// It was cut off from the body's blood.
    BrainCutOff,
    /// The game killed the creature.
    Killed,
}

impl DeathCause {
    /// The cause as a word, such as `blood_loss`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Trauma => "trauma",
            Self::BloodLoss => "blood_loss",
            Self::HeartFailure => "heart_failure",
            Self::Suffocation => "suffocation",
            Self::BrainCutOff => "brain_cut_off",
            Self::Killed => "killed",
        }
    }
}
