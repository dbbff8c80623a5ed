//! The schema of cartridges, projectiles, thrown things and cover.
//!
//! Each section's default is what stored settings that lack it get: nothing flies, and a shot ends
//! in the first thing that it meets.

use serde::{Deserialize, Serialize};
use woundline_core::stable_order;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CoverSettings {
    pub(crate) through_bodies: bool,
    pub(crate) solid_density: f32,
    pub(crate) liquid_density: f32,
    pub(crate) ricochet_keeps: f32,
    pub(crate) max_ricochets: u8,
    pub(crate) blast_halved_by: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ProjectileSettings {
    pub(crate) capacity: u32,
    pub(crate) gravity_mps2: f32,
    pub(crate) air_density: f32,
    pub(crate) sound_mps: f32,
    pub(crate) max_speed_mps: f32,
    pub(crate) max_flight_s: f32,
    pub(crate) spent_below_mps: f32,
    pub(crate) tile_damage_per_j: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ThrownSettings {
    pub(crate) capacity: u32,
    pub(crate) fuse_s: f32,
    pub(crate) max_speed_mps: f32,
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
    pub(crate) rolling_friction: f32,
    pub(crate) water_drag: f32,
}

/// The standard shape whose drag a ballistic coefficient scales.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DragModel {
    #[serde(alias = "G1")]
    G1,
    #[serde(alias = "G7")]
    G7,
    Sphere,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CartridgeEntry {
    pub(crate) mass_g: f32,
    #[serde(alias = "caliber_mm")]
    pub(crate) calibre_mm: f32,
    pub(crate) muzzle_mps: f32,
    pub(crate) drag: DragModel,
    pub(crate) ballistic_coefficient: f32,
    #[serde(default = "one")]
    pub(crate) pellets: u32,
    #[serde(default)]
    pub(crate) spread: f32,
    pub(crate) tumbles_after_m: Option<f32>,
}

fn one() -> u32 {
    1
}

impl CartridgeEntry {
    pub(crate) fn bullet(&self) -> Bullet {
        let Self { mass_g, calibre_mm, tumbles_after_m, .. } = *self;
        Bullet { mass_g, calibre_mm, tumbles_after_m }
    }
}

/// What a body needs to know of a bullet, apart from its speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bullet {
    /// Of one pellet.
    pub mass_g: f32,
    /// Its diameter.
    pub calibre_mm: f32,
    /// The depth of flesh after which it turns sideways, if it does.
    pub tumbles_after_m: Option<f32>,
}

stable_order! {
    CoverSettings {
        through_bodies, solid_density, liquid_density, ricochet_keeps, max_ricochets,
        blast_halved_by,
    };
    ProjectileSettings {
        capacity, gravity_mps2, air_density, sound_mps, max_speed_mps, max_flight_s,
        spent_below_mps, tile_damage_per_j,
    };
    ThrownSettings {
        capacity, fuse_s, max_speed_mps, restitution, friction, rolling_friction, water_drag,
    };
    CartridgeEntry {
        mass_g, calibre_mm, muzzle_mps, drag, ballistic_coefficient, pellets, spread,
        tumbles_after_m,
    };
}
