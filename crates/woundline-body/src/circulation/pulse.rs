//! The circulation of `classic`: delivery follows the heart's rate, and damage bleeds at each beat.

use woundline_core::{Result, math};

use super::tick::{Amount, ML_PER_MMOL, Offer, ROUNDING};
use crate::{
    anatomy::Circulation,
    bodies::Bodies,
    injury::fault::finite,
    state::{Blood, PartSummary},
    values::{DeathCause, Layer},
};

pub(crate) fn oxygen_capacity(circulation: &Circulation, blood_ml: f64) -> f64 {
    circulation.oxygen_per_blood_ml * blood_ml / ML_PER_MMOL
}

pub(crate) fn blood_factor(circulation: &Circulation, blood_ml: f64, full_ml: f64) -> f64 {
    math::min(1.0, blood_ml / (circulation.full_flow_above * full_ml))
}

fn offer(
    circulation: &Circulation,
    supply: &PartSummary,
    blood: &Blood,
    full_ml: f64,
    seconds: f64,
) -> Offer {
    let cardiac = supply.heart_rate(1.0) / circulation.reference_bpm;
    let volume = blood_factor(circulation, blood.volume_ml, full_ml);
    let pumped = seconds * circulation.supply_ratio * cardiac * volume;
    let covered = if pumped * supply.demand_mmol_per_s > blood.oxygen_mmol {
        blood.oxygen_mmol / supply.demand_mmol_per_s
    } else {
        pumped
    };
    let limited_by = if pumped >= seconds {
        DeathCause::Suffocation
    } else if volume < cardiac {
        DeathCause::BloodLoss
    } else {
        DeathCause::HeartFailure
    };
    Offer { amount: Amount::Even(covered), limited_by }
}

impl Bodies {
    pub(crate) fn step_by_pulse(
        &mut self,
        body: u32,
        root: u32,
        circulation: &Circulation,
        seconds: f64,
    ) -> Result<(), String> {
        let supply = self.state.bodies[body].summary.unwrap_or_else(|| self.rebuild_summary(body));
        let (before, bpm) = (self.state.bodies[body].blood, supply.heart_rate(1.0));
        let beat = before.beat + bpm / 60.0 * seconds;
        let beats = f64::from((beat + ROUNDING) as u32);
        let mut blood = Blood { beat: beat - beats, ..before };
        if self.state.bodies[body].steady {
            self.state.bodies[body].blood = blood;
            return Ok(());
        }

        let (full_ml, pace) =
            (self.state.plan(body).full_blood_ml, self.state.plan(body).pacing.bleeding);
        let breathed = finite("the oxygen in the blood", blood.oxygen_mmol)?
            + supply.lungs_mmol_per_s * self.state.bodies[body].air.oxygen_ratio() * seconds;
        let volume_ml = finite("the volume of blood", blood.volume_ml)?;
        blood.oxygen_mmol = math::min(breathed, oxygen_capacity(circulation, volume_ml));
        let uptake =
            self.step_parts(root, offer(circulation, &supply, &blood, full_ml, seconds), seconds);
        blood.oxygen_mmol = math::max(blood.oxygen_mmol - uptake.taken_mmol, 0.0);

        let (flowing, mut sealed) = (bpm > 0.0 && volume_ml > 0.0, true);
        let mut next = Some(root);
        while let Some(part) = next {
            let ml_per_beat = self.bleeding_per_beat(part, circulation.bleed_ml_per_point * pace);
            let leaks = flowing
                && self.state.parts[part].perfused
                && (ml_per_beat > 0.0 || self.has_open_wound(part));
            if leaks && beats > 0.0 {
                blood.spill(ml_per_beat * beats);
                self.state.visit_wounds(part, |wound| {
                    wound.lost_ml += blood.spill(wound.bleed_rate * beats / bpm)
                });
            }
            if !leaks || beats > 0.0 {
                self.set_bleeding(part, leaks);
            }
            sealed &= !leaks;
            next = self.state.next_in(root, part);
        }
        blood.oxygen_mmol =
            math::min(blood.oxygen_mmol, oxygen_capacity(circulation, blood.volume_ml));

        let state = &mut self.state.bodies[body];
        state.steady = uptake.steady && sealed && blood.oxygen_mmol == before.oxygen_mmol;
        state.blood = blood;
        if !uptake.steady {
            state.summary = None;
        }
        Ok(())
    }

    pub(crate) fn bleeding_per_beat(&self, part: u32, ml_per_point: f64) -> f64 {
        f64::from(self.state.parts[part].damage.on(Layer::Circulatory)) * ml_per_point
    }

    fn has_open_wound(&self, part: u32) -> bool {
        self.state.wounds_on(part).any(|(_, wound)| wound.bleed_rate > 0.0)
    }
}
