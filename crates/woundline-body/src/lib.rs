//! Bodies for games: anatomy, damage, bleeding and oxygen, the same to the bit on every machine.
//!
//! This crate knows no geometry, so it serves a 3D game as well as a 2D one. The `woundline`
//! crate adds terrain, shards and a console.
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

mod ability;
mod anatomy;
mod assembly;
mod attachment;
mod autopsy;
mod bodies;
mod damage;
mod drug;
mod effect;
mod event;
mod fault;
mod forecast;
mod healing;
mod injury;
mod keywords;
mod metabolism;
mod oxygen;
mod physiology;
mod pressure;
mod pulse;
mod save;
mod settings;
mod state;
mod supply;
mod transplant;
mod treatment;
mod tree;
mod view;
mod wound;

pub use anatomy::Anatomy;
pub use assembly::{Assembly, BodyDef};
pub use autopsy::{Attacker, Autopsy, Finding};
pub use bodies::Bodies;
pub use damage::{DamageType, Harm, Layer};
pub use effect::{EffectFn, EffectState, EffectStep};
pub use event::{BodyEvent, DeathCause, Event, Faculty, ItemFate, PartRef, Severance};
pub use forecast::Forecast;
pub use oxygen::Air;
pub use physiology::Mind;
pub use settings::Settings;
pub use state::{BodyId, PartId};
pub use treatment::Treatment;
pub use view::{Breathing, PartInfo, Vitals};
pub use wound::{WoundCounts, WoundInfo, WoundKind};
pub use woundline_core::{
    Error, ErrorKind, Name, Result,
    clock::Advanced,
    error::Location,
    source::{ShardId, Source, SourceKind},
};

/// For the `woundline` crate, which reads its own sections from the same files. Not a public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::anatomy::{
        CREATURE_KEYS, CreatureFile, MAX_BPM, PRESETS, Sections, preset_text,
    };
    pub use crate::damage::check_harms;
    pub use crate::oxygen::ROOM_PERCENT;
    pub use crate::settings::SECTIONS;
}
