//! The oxygen in the lungs and blood of a body with a physiology, as one store at one pressure.

use serde::{Deserialize, Serialize};
use woundline_core::{Result, check, math};

use crate::{
    anatomy::{Physiology, Plan},
    metabolism::ML_PER_MMOL,
};

/// The oxygen in ordinary air.
pub const ROOM_PERCENT: f64 = 21.0;

/// In mmHg: the oxygen in moist room air, and all the dry gas in a lung.
const ROOM_TENSION: f64 = 150.0;
const LUNG_GAS_PRESSURE: f64 = 713.0;

/// What a body has to breathe.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Air {
    /// A gas with this percentage of oxygen, from 0 to 100. The default is a room's 21. For thin
    /// air, scale that by its pressure.
    Oxygen(f64),
    /// Nothing, as under water or when choked. The body lives on what its lungs hold.
    Blocked,
    /// A vacuum, which also draws out what the lungs hold.
    Vacuum,
}

impl Default for Air {
    fn default() -> Self {
        Self::Oxygen(ROOM_PERCENT)
    }
}

impl Air {
    pub(crate) fn checked(self) -> Result<Self> {
        let Self::Oxygen(percent) = self else { return Ok(self) };
        let percent = check::within("the percentage of oxygen", percent, 0.0..=100.0)?;
        Ok(Self::Oxygen(if percent < 1e-6 { 0.0 } else { percent }))
    }

    /// Its oxygen over a room's.
    pub(crate) fn richness(self) -> f64 {
        match self {
            Self::Oxygen(percent) => percent / ROOM_PERCENT,
            Self::Blocked | Self::Vacuum => 0.0,
        }
    }
}

/// Severinghaus's fit to the dissociation curve of haemoglobin (1979): the saturation from 0 to 1,
/// and its slope for each mmHg.
pub(crate) fn dissociation(tension: f64) -> (f64, f64) {
    const HALF: f64 = 23_400.0;
    let bound = tension * (tension * tension + 150.0);
    let inverse = 1.0 / (bound + HALF);
    (bound * inverse, HALF * (3.0 * tension * tension + 150.0) * inverse * inverse)
}

pub(crate) fn tension_for(saturation: f64) -> f64 {
    let (mut low, mut high) = (0.0, ROOM_TENSION);
    for _ in 0..64 {
        let middle = (low + high) / 2.0;
        if dissociation(middle).0 < saturation { low = middle } else { high = middle }
    }
    high
}

/// The saturation over the resting one, which is exactly 1 at rest.
pub(crate) fn relative_saturation(figures: &Physiology, tension: f64) -> f64 {
    dissociation(tension).0 / figures.resting_saturation
}

pub(crate) fn bound_mmol(figures: &Physiology, tension: f64, blood_ml: f64) -> f64 {
    dissociation(tension).0 * blood_ml * figures.lungs.oxygen_per_blood_ml / ML_PER_MMOL
}

/// One tick's traffic through the store.
pub(crate) struct Exchange {
    pub(crate) air: Air,
    /// Over the resting one.
    pub(crate) ventilation: f64,
    pub(crate) used_mmol_per_s: f64,
    pub(crate) blood_ml: f64,
}

impl Exchange {
    /// The tension after `seconds`. The step is implicit, so it is stable at any length.
    pub(crate) fn apply(
        &self,
        plan: &Plan,
        figures: &Physiology,
        tension: f64,
        seconds: f64,
    ) -> f64 {
        let (rest, lungs) = (figures.resting_tension, &figures.lungs);
        let ventilation =
            if self.air == Air::Vacuum { lungs.vacuum_venting } else { self.ventilation };
        // Resting breaths are those that just meet the resting demand.
        let conductance = ventilation * plan.demand_mmol_per_s / (ROOM_TENSION - rest);
        let net =
            conductance * (ROOM_TENSION * self.air.richness() - tension) - self.used_mmol_per_s;
        // Ending the approach lets a steady body sleep, and a recovered one read as it did.
        if net.abs() <= 1e-6 * plan.demand_mmol_per_s {
            return tension;
        }
        if net * (rest - tension) > 0.0 && (rest - tension).abs() < 0.01 {
            return rest;
        }
        let ml_per_mmhg = lungs.gas_ml * figures.scale / LUNG_GAS_PRESSURE
            + self.blood_ml * lungs.oxygen_per_blood_ml * dissociation(tension).1;
        math::max(
            tension + net * seconds / (ml_per_mmhg / ML_PER_MMOL + conductance * seconds),
            0.0,
        )
    }
}
