//! What version 2 stores of a body's conditions. A released type never changes.

#![allow(missing_docs, reason = "each field mirrors a documented live one")]

use serde::{Deserialize, Serialize};

use super::codes;

#[derive(Serialize, Deserialize)]
pub struct Conditions {
    pub trapped_air: f64,
    pub chest_ml: f64,
    pub pericardial_ml: f64,
    pub thinning: f64,
    pub seeping: f64,
    pub seeped_ml: f64,
    pub warmth_c: f64,
    pub infection: f64,
    pub daze: f64,
    pub sedation: f64,
    pub exposure: codes::Exposure,
    pub announced: u32,
    pub choking: bool,
    pub fibrillated: bool,
    pub needle: bool,
    pub airway: bool,
    pub oxygen: bool,
}
