//! Bodies for games: anatomy, damage, bleeding and oxygen, the same to the bit on every machine.
//!
//! This crate knows no level, so it serves a 3D game as well as a 2D one: tell it what each attack
//! hit with [`Bodies::strike`]. The `woundline` crate adds terrain, shards and a console.
//!
//! ```
//! use woundline_body::{Anatomy, Bodies, BodyDef, BodyEvent, Settings};
//!
//! let mut bodies = Bodies::new(&Settings::default())?;
//! let alice = bodies.spawn(&Anatomy::preset("classic")?, BodyDef::new())?;
//! bodies.sever(bodies.find_part(alice, "head")?)?;
//!
//! for _ in 0..60 {
//!     bodies.step(); // a tenth of a second
//! }
//! assert!(bodies.events().iter().any(|event| matches!(event.kind, BodyEvent::Died { .. })));
//! assert!(!bodies.vitals(alice)?.alive);
//! # Ok::<(), woundline_body::Error>(())
//! ```
//!
//! Many types implement serde's traits, for Woundline's own files and messages. Those forms may
//! change in any release.

// The modules form layers, and each imports only from those before it: `values` and `fault`;
// `anatomy` and `settings`; `state`; `injury`; `conditions`; `tracks` and `circulation`; `care`;
// `assembly`, `reports` and `save`; and last `bodies`.
mod anatomy;
mod assembly;
mod bodies;
mod care;
mod circulation;
mod conditions;
mod fault;
mod injury;
mod reports;
mod save;
mod settings;
mod state;
mod tracks;
mod values;

pub use anatomy::{Anatomy, Solid, SolidKind};
pub use bodies::{Bodies, Forecast};
pub use injury::effect::{EffectFn, EffectStep};
pub use reports::{
    advice::Advice,
    autopsy::{Attacker, Autopsy, Finding},
};
pub use settings::Settings;
pub use state::EffectState;
pub use values::{
    Aim, Air, ArmourFate, Assembly, Blow, BlowKind, BodyDef, BodyEvent, BodyId, BreathSign,
    Breathing, Condition, DamageType, DeathCause, Event, Exposure, Faculty, Harm, HeartRhythm,
    ItemFate, Layer, Mind, PartId, PartInfo, PartRef, PulseSign, Responsiveness, Severance, Signs,
    SkinSign, StepKind, Track, TrackEnd, TrackInfo, TrackPath, TrackStep, Treatment, Vitals,
    WoundCounts, WoundInfo, WoundKind,
};
pub use woundline_core::{
    Error, ErrorKind, Name, Result,
    armour::{Armour, Side},
    clock::Advanced,
    error::Location,
    source::{ShardId, Source, SourceKind},
    through::Through,
};

/// For the `woundline` crate, which reads its own sections from the same files. Not a public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::anatomy::{
        CREATURE_KEYS, CreatureFile, MAX_BPM, PRESETS, RIG_METRES_PER_TILE, Sections, View,
        preset_text,
    };
    pub use crate::settings::SECTIONS;
    pub use crate::tracks::{passage::Trace, posing::Posing};
    pub use crate::values::VisibleWound;
}
