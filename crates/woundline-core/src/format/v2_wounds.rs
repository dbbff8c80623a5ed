//! The stored types of wound tracks, armour on bodies and poses, which version 2 added.

#![allow(missing_docs, reason = "each type mirrors a documented live one")]

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    codes::{Air, BlowKind, Posture, Side, StepKind, TrackEnd},
    v1::{Id, PackedSource, Source},
};
use crate::Name;

#[derive(Serialize, Deserialize)]
pub struct WoundDetail {
    pub site: Site,
    pub structure: Option<u16>,
    pub repaid_ml: f64,
}

#[derive(Serialize, Deserialize)]
pub enum Site {
    Unknown,
    Entry([f32; 3]),
    Inside([f32; 3]),
    Exit([f32; 3]),
}

/// `kind` is an index into the names.
#[derive(Serialize, Deserialize)]
pub struct Worn {
    pub kind: u32,
    pub durability: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Culprit {
    pub source: PackedSource,
    pub organs: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Track {
    pub next: Option<u32>,
    pub source: PackedSource,
    pub at_s: f32,
    pub energy_j: f32,
    pub end: TrackEnd,
    pub armour: Option<u16>,
    pub steps: ArrayVec<Step, 12>,
    pub lines: ArrayVec<[[f32; 3]; 2], 3>,
}

/// `kind` counts the parts of the file's anatomies, and `structure` that part's structures.
#[derive(Serialize, Deserialize)]
pub struct Step {
    pub kind: u32,
    pub structure: Option<u8>,
    pub what: StepKind,
}

#[derive(Serialize, Deserialize)]
pub struct Stance {
    pub facing: Option<f32>,
    pub posture: Posture,
}

#[derive(Serialize, Deserialize)]
pub struct Attitude {
    pub yaw: [f32; 2],
    pub pitch: [f32; 2],
    pub roll: [f32; 2],
    pub depth: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Blow {
    pub kind: BlowKind,
    pub strength: Strength,
    pub width_m: f32,
    pub heat: f32,
    pub distance_m: Option<f32>,
    pub embeds: bool,
    pub breaks_bone: bool,
    pub source: Source,
}

#[derive(Serialize, Deserialize)]
pub enum Strength {
    Physical { mass_kg: f32, speed_mps: f32 },
    Points { points: f32, depth_m: f32 },
    Tumbling { mass_kg: f32, speed_mps: f32, after_m: f32 },
}

#[derive(Serialize, Deserialize)]
pub struct Aim {
    pub approach: Approach,
    pub structure: Name,
}

#[derive(Serialize, Deserialize)]
pub enum Approach {
    Side(Side),
    Line { point: [f32; 3], direction: [f32; 3] },
}

#[derive(Serialize, Deserialize)]
pub struct Pose {
    pub feet: [f32; 2],
    pub facing: Option<f32>,
    pub posture: Option<Posture>,
    pub parts: Vec<PartPose>,
}

#[derive(Serialize, Deserialize)]
pub struct PartPose {
    pub part: Id,
    pub centre: [f32; 2],
    pub angle: f32,
}

#[derive(Serialize, Deserialize)]
pub enum AttackInput {
    Strike(Id, Blow, Aim),
    StrikeAt(Id, Blow, [f32; 2], [f32; 2]),
    Sever(Id, Source),
    Destroy(Id, Source),
    Kill(Id, Source),
    Effect(Id, Name, [f64; 4], Source),
    Air(Id, Air, Source),
    Drug(Id, Name, Source),
}
