//! Vitals.

use std::mem::offset_of;

use woundline::{DeathCause, WoundKind};

use crate::{
    boundary::structs::Extensible,
    types::common::{WlName, WlVec2},
};

/// Why a creature died.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlDeathCause {
    /// It has not.
    None,
    /// Its brain, or the part around that, was destroyed.
    Trauma,
    /// Too little blood was left.
    BloodLoss,
    /// Its heart was missing, stopped or too slow.
    HeartFailure,
    /// Its blood had too little oxygen.
    Suffocation,
    /// Its brain was cut off from the blood.
    BrainCutOff,
    /// The game killed it.
    Killed,
}

impl WlDeathCause {
    pub(crate) fn of(cause: Option<DeathCause>) -> Self {
        match cause {
            None => Self::None,
            Some(DeathCause::BloodLoss) => Self::BloodLoss,
            Some(DeathCause::HeartFailure) => Self::HeartFailure,
            Some(DeathCause::Suffocation) => Self::Suffocation,
            Some(DeathCause::BrainCutOff) => Self::BrainCutOff,
            Some(DeathCause::Killed) => Self::Killed,
            Some(_) => Self::Trauma,
        }
    }
}

/// The kinds of wound.
#[repr(u32)]
pub enum WlWoundKind {
    /// From `slash` damage.
    Cut,
    /// From `puncture` damage.
    Puncture,
    /// The part's main artery is open.
    Arterial,
    /// No bandage reaches it.
    Internal,
    /// From heat, cold, shock or acid.
    Burn,
    /// A broken bone.
    Fracture,
    /// Where another part was.
    Stump,
    /// A shard that is still there.
    Embedded,
}

pub(crate) fn wound_kind(kind: WoundKind) -> u32 {
    WoundKind::ALL.iter().take_while(|each| **each != kind).count() as u32
}

/// Bits of `WlVitals.flags`.
#[repr(u32)]
pub enum WlBodyFlags {
    /// None of them.
    None = 0,
    /// It lives.
    Alive = 1,
    /// It can act.
    Conscious = 2,
    /// It is being given CPR.
    Cpr = 4,
    /// It has a physiology, and so a pressure, a breath rate and a saturation.
    Physiology = 8,
}

/// A body at one moment.
#[repr(C)]
pub struct WlVitals {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlBodyFlags`.
    pub flags: u32,
    /// The game's own number for it.
    pub tag: u64,
    /// The blood that it holds.
    pub blood_ml: f64,
    /// The blood that it has spilled.
    pub blood_lost_ml: f64,
    /// The blood that it is losing.
    pub bleeding_ml_per_min: f64,
    /// Beats a minute.
    pub heart_rate: f64,
    /// Mean arterial pressure, in mmHg.
    pub mean_pressure: f64,
    /// Breaths a minute.
    pub breath_rate: f64,
    /// Of its blood with oxygen, as a percentage.
    pub saturation: f64,
    /// From 0 to 1.
    pub pain: f64,
    /// On all its attached parts.
    pub damage: f32,
    /// From 0 to 1, by the state of its feet and legs.
    pub walking_speed: f32,
    /// The same for its hands and arms.
    pub grip: f32,
    /// The same for its eyes.
    pub sight: f32,
    /// Where its feet are, if it is in a world.
    pub feet: WlVec2,
    /// What it died of.
    pub death: WlDeathCause,
    /// Its name.
    pub name: WlName,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlVitals {
    const FIRST_SIZE: usize = offset_of!(Self, name) + size_of::<WlName>();
}
