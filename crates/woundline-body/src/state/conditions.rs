//! The state of a body's conditions, and of the care that is in place for them.

use crate::values::{Condition, Exposure, is_plausible};

/// The most that leaking plasma can concentrate the blood, as a thinning.
pub(crate) const THICKEST: f64 = -3.0;

/// All zero in a healthy body, which then stores and computes none of it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Conditions {
    /// The air in the chest, from 0 to 1.
    pub(crate) trapped_air: f64,
    pub(crate) chest_ml: f64,
    pub(crate) pericardial_ml: f64,
    /// The share of its haemoglobin that each mL of blood lacks, which bleeding does not change.
    pub(crate) thinning: f64,
    /// The share of the blood's volume that will leave the vessels.
    pub(crate) seeping: f64,
    pub(crate) seeped_ml: f64,
    /// The core's temperature, less the normal one.
    pub(crate) warmth_c: f64,
    pub(crate) infection: f64,
    /// From concussion, on the scale of sedation, but it can pass 1.
    pub(crate) daze: f64,
    /// What the doses in the body added up to in the last tick.
    pub(crate) sedation: f64,
    pub(crate) exposure: Exposure,
    /// The bit of each condition that an event has announced, and none has ended.
    pub(crate) announced: u32,
    pub(crate) choking: bool,
    /// Its heart has fibrillated, and has not beaten since.
    pub(crate) fibrillated: bool,
    pub(crate) needle: bool,
    pub(crate) airway: bool,
    pub(crate) oxygen: bool,
}

impl Conditions {
    pub(crate) fn is_idle(&self) -> bool {
        Self { seeped_ml: 0.0, ..*self } == Self::default()
    }

    /// Whether any would change with time alone.
    pub(crate) fn runs_its_course(&self) -> bool {
        let in_chest = self.trapped_air + self.chest_ml + self.pericardial_ml;
        [in_chest, self.thinning, self.seeping, self.warmth_c, self.infection] != [0.0; 5]
            || self.exposure != Exposure::None
    }

    /// The haemoglobin in each mL of blood, over the normal.
    pub(crate) fn concentration(&self) -> f64 {
        1.0 - self.thinning
    }

    pub(crate) fn is_valid(&self) -> bool {
        let shares = [self.trapped_air, self.seeping, self.infection, self.sedation];
        shares.iter().all(|share| (0.0..=1.0).contains(share))
            && [self.chest_ml, self.pericardial_ml, self.seeped_ml, self.daze]
                .into_iter()
                .all(is_plausible)
            && (THICKEST..=1.0).contains(&self.thinning)
            && self.warmth_c.abs() <= 2000.0
            && self.exposure.checked().is_ok()
            && self.announced >> Condition::ALL.len() == 0
    }
}
