//! The oxygen in the lungs and blood of a body with a physiology, as one store at one pressure.

use woundline_core::math;

use crate::{
    anatomy::{Physiology, Plan},
    values::{Air, ROOM_TENSION, dissociation},
};

/// The volume of a millimole of gas at standard temperature and pressure.
pub(crate) const ML_PER_MMOL: f64 = 22.4;

/// The pressure of all the dry gas in a lung, in mmHg.
const LUNG_GAS_PRESSURE: f64 = 713.0;

/// The saturation as a ratio to the resting one, which is exactly 1 at rest.
pub(crate) fn relative_saturation(figures: &Physiology, tension: f64) -> f64 {
    dissociation(tension).0 / figures.resting_saturation
}

/// The same in the arteries, where blood that has passed by the lungs that do not work is mixed in.
pub(crate) fn arterial_saturation(figures: &Physiology, tension: f64, lung_share: f64) -> f64 {
    relative_saturation(figures, tension)
        * (1.0 - figures.lungs.shunt * math::max(1.0 - lung_share, 0.0))
}

/// The oxygen that the blood holds.
pub(crate) fn bound_mmol(figures: &Physiology, tension: f64, blood_ml: f64) -> f64 {
    dissociation(tension).0 * blood_ml * figures.lungs.oxygen_per_blood_ml / ML_PER_MMOL
}

/// What fills and drains the store in one tick.
pub(crate) struct GasExchange {
    pub(crate) air: Air,
    /// The flow of air, as a ratio to the resting one.
    pub(crate) ventilation: f64,
    pub(crate) used_mmol_per_s: f64,
    pub(crate) blood_ml: f64,
}

impl GasExchange {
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
            conductance * (ROOM_TENSION * self.air.oxygen_ratio() - tension) - self.used_mmol_per_s;
        // Stopping when close lets a steady body sleep, and returns a recovered one exactly to rest.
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
