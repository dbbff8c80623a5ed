//! The few numbers through which drugs and conditions change the physiology.

use woundline_core::math;

use super::{chest, fluids, infection, temperature};
use crate::{anatomy::Physiology, state::Conditions, values::Air};

/// The stupor from which a mind is in each of these states.
pub(crate) const CONFUSED: f64 = 0.25;
pub(crate) const LETHARGIC: f64 = 0.55;
pub(crate) const UNCONSCIOUS: f64 = 0.85;

/// The percentage of oxygen that a mask gives.
const MASK_PERCENT: f64 = 80.0;

/// Each is a ratio to the normal, except where it says otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Factors {
    pub(crate) pain: f64,
    pub(crate) pulse: f64,
    /// The arteries' resistance.
    pub(crate) pressure: f64,
    pub(crate) breathing: f64,
    pub(crate) clotting: f64,
    /// The blood that the veins return.
    pub(crate) filling: f64,
    /// A limit on the output.
    pub(crate) most_output: f64,
    /// A limit on the share of the lungs that works.
    pub(crate) most_lung: f64,
    /// The oxygen that saturated blood hands over.
    pub(crate) carrying: f64,
    /// How clouded the mind is, from 0.
    pub(crate) stupor: f64,
}

impl Factors {
    pub(crate) const NONE: Self = Self {
        pain: 1.0,
        pulse: 1.0,
        pressure: 1.0,
        breathing: 1.0,
        clotting: 1.0,
        filling: 1.0,
        most_output: f64::MAX,
        most_lung: 1.0,
        carrying: 1.0,
        stupor: 0.0,
    };

    /// Adds what a body's conditions do.
    pub(crate) fn with(self, now: &Conditions, figures: &Physiology) -> Self {
        let (sepsis, carrying) = (infection::sepsis(now), fluids::carrying(now));
        let chill = temperature::chill(now, figures);
        let quickening = 0.14 * math::max(now.warmth_c, 0.0) + 0.6 * (1.0 - carrying);
        Self {
            pulse: math::max(self.pulse + quickening - 4.0 * chill, 0.0),
            pressure: self.pressure * (1.0 - 0.5 * sepsis),
            breathing: self.breathing * math::max(1.0 - 1.2 * chill, 0.0),
            clotting: self.clotting * carrying * (1.0 - chill),
            filling: (1.0 - chest::tension(now, figures))
                * (1.0 - chest::tamponade(now, figures))
                * (1.0 - 0.75 * sepsis),
            most_output: if chill > 0.0 { 1.0 - chill } else { f64::MAX },
            most_lung: 1.0 - chest::collapse(now, figures) / 2.0,
            carrying,
            stupor: now.sedation + now.daze + temperature::stupor(now, figures),
            ..self
        }
    }
}

impl Conditions {
    /// What reaches the lungs of a body that is in `air`.
    pub(crate) fn breathed(&self, air: Air) -> Air {
        match air {
            Air::Oxygen(_) if self.choking => Air::Blocked,
            Air::Oxygen(percent) if self.oxygen => Air::Oxygen(math::max(percent, MASK_PERCENT)),
            _ => air,
        }
    }
}
