//! Enums that every format stores as a number: the variant's position.
//!
//! A new variant goes last, so old files keep their meaning. Nothing else here ever changes.

#![allow(missing_docs, reason = "each variant mirrors a documented live one")]

use serde::{Deserialize, Serialize};

use crate::Name;

#[derive(Serialize, Deserialize)]
pub enum SourceKind {
    Direct,
    Shard,
    Blast,
    Debris,
    Bullet,
}

#[derive(Serialize, Deserialize)]
pub enum WoundKind {
    Cut,
    Puncture,
    Arterial,
    Internal,
    Burn,
    Fracture,
    Stump,
    Embedded,
    Spinal,
    Pneumothorax,
}

#[derive(Serialize, Deserialize)]
pub enum DeathCause {
    Trauma,
    BloodLoss,
    HeartFailure,
    Suffocation,
    BrainCutOff,
    Killed,
    Pneumothorax,
    Tamponade,
    Hypothermia,
    Heatstroke,
    Burns,
    Sepsis,
    Overdose,
}

#[derive(Serialize, Deserialize)]
pub enum Rhythm {
    Free,
    Held,
    Arrested,
    Fibrillating,
}

#[derive(Serialize, Deserialize)]
pub enum Air {
    Oxygen(f64),
    Blocked,
    Vacuum,
}

#[derive(Serialize, Deserialize)]
pub enum Treatment {
    Bandage,
    Tourniquet,
    Splint,
    Extract,
    Suture,
    Cpr,
    Restart,
    Transfusion(f64),
    Drug(Name),
    Needle,
    ChestSeal,
    Airway,
    Oxygen,
    Defibrillate,
    Fluid(Name, f64),
}

#[derive(Serialize, Deserialize)]
pub enum AttachmentKind {
    Item(u64),
    Effect { name: Name, state: [f64; 4] },
    Dose { drug: Name, age_s: f64 },
}

#[derive(Serialize, Deserialize)]
pub enum Geometry {
    Circle { centre: [f32; 2], radius: f32 },
    Capsule { from: [f32; 2], to: [f32; 2], radius: f32 },
    Box { centre: [f32; 2], size: [f32; 2], angle: f32 },
}

#[derive(Serialize, Deserialize)]
pub enum BlowKind {
    Bullet,
    Fragment,
    Blade,
    Club,
    Bite,
    Fall,
    Blast,
    Debris,
}

#[derive(Serialize, Deserialize)]
pub enum Side {
    Front,
    Back,
    Left,
    Right,
    Above,
    Below,
}

#[derive(Serialize, Deserialize)]
pub enum Posture {
    Standing,
    Crouching,
    Prone,
    Lying,
}

#[derive(Serialize, Deserialize)]
pub enum StepKind {
    Entered,
    Crossed,
    Broke,
    Opened,
    Cut,
    Bruised,
}

#[derive(Serialize, Deserialize)]
pub enum TrackEnd {
    Exited,
    Lodged,
    Spent,
    Stopped,
}

#[derive(Serialize, Deserialize)]
pub enum Exposure {
    None,
    Air(f32),
    Water(f32),
}
