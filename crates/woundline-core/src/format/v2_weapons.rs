//! The stored types of projectiles, thrown things and cover, which version 2 added.

#![allow(missing_docs, reason = "each type mirrors a documented live one")]

use arrayvec::{ArrayString, ArrayVec};
use serde::{Deserialize, Serialize};

use super::v1::{Attack, Explosion, Group, Id, ShapeDef};
use crate::Name;

#[derive(Serialize, Deserialize)]
pub struct Through {
    pub names: ArrayString<36>,
    pub ricocheted: bool,
}

/// `round` counts the settings' cartridges, and then the weapons that have one.
#[derive(Serialize, Deserialize)]
pub struct Projectile {
    pub id: u64,
    pub position: [f32; 2],
    pub velocity: [f32; 2],
    pub since: u32,
    pub round: u16,
    pub ricochets: u8,
    pub crossed: Option<[u16; 2]>,
    pub attack: Attack,
}

#[derive(Serialize, Deserialize)]
pub struct ProjectilePast {
    pub skipped: Option<Group>,
    pub passed: ArrayVec<u64, 4>,
    pub contacts: u8,
    pub through: Through,
    pub origin: [f32; 2],
    pub drift: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Thrown {
    pub id: u64,
    pub position: [f32; 2],
    pub velocity: [f32; 2],
    pub since: u32,
    pub fuse: u32,
    pub explosion: Explosion,
    pub skipped: Option<Group>,
}

#[derive(Serialize, Deserialize)]
pub struct BulletHit {
    pub mass_g: f32,
    pub calibre_mm: f32,
    pub tumbles_after_m: Option<f32>,
    pub number: u8,
}

#[derive(Serialize, Deserialize)]
pub struct ProjectileDef {
    pub cartridge: Name,
    pub origin: [f32; 2],
    pub direction: [f32; 2],
    pub attack: Attack,
    pub skipped: Option<Group>,
    pub speed_mps: Option<f32>,
    pub spread: Option<f32>,
}

#[derive(Serialize, Deserialize)]
pub struct Throw {
    pub explosion: Explosion,
    pub launch: Launch,
    pub fuse_s: Option<f32>,
    pub skipped: Option<Group>,
}

#[derive(Serialize, Deserialize)]
pub enum Launch {
    Velocity([f32; 2]),
    Target([f32; 2]),
}

#[derive(Serialize, Deserialize)]
pub enum Input {
    Fire(ProjectileDef),
    Throw(Throw),
    AirVelocity([f32; 2]),
    /// Adds a shape of this material, or redefines one.
    Cover(Option<Id>, ShapeDef, Name),
}
