//! Cosmetic particles. The ballistics subsystem starts them through cues, which are its cosmetic
//! events, and they never affect the simulation.
//!
//! This crate is internal. It is pinned exactly and may change in any release. Depend on
//! `woundline`, which re-exports the types that are meant for you.

mod batch;
mod draw;
mod effect;
mod emit;
mod instance;
mod kernel;
mod noise;
mod particles;
mod ring;
mod scan;
mod settings;

pub use instance::{ParticleInstance, ParticleInstance3d};
pub use particles::{ParticleCounts, Particles};
pub use settings::{ParticlePool, SECTIONS, Settings};
