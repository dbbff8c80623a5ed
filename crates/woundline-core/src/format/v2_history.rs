//! What version 2 stores of the history of hit shapes. A released type never changes.

#![allow(missing_docs, reason = "each field mirrors a documented live one")]

use serde::{Deserialize, Serialize};

use super::{v1, v2_space};

#[derive(Serialize, Deserialize)]
pub struct History {
    pub seconds: f32,
    pub lag: Option<f32>,
    /// Newest first. Each is in order of slot.
    pub ticks: Vec<Vec<(v1::Id, Place)>>,
}

#[derive(Serialize, Deserialize)]
pub enum Place {
    Flat(v1::Outline, Option<[f32; 7]>),
    Solid(v2_space::Volume),
}
