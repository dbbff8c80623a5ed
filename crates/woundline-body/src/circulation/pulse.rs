//! The pulse model, which `classic` uses: delivery follows the heart's rate, and damaged vessels
//! bleed at each beat.

use woundline_core::{Result, math};

use super::{
    bleeding,
    oxygen::ML_PER_MMOL,
    summary,
    tissue::{OfferAmount, OxygenOffer, ROUNDING, TissueStep},
};
use crate::{
    anatomy::Circulation,
    fault,
    state::{Blood, Part, PartSummary, State, Wound},
    values::{DeathCause, Event, Layer},
};

pub(crate) fn oxygen_capacity(circulation: &Circulation, blood_ml: f64) -> f64 {
    circulation.oxygen_per_blood_ml * blood_ml / ML_PER_MMOL
}

/// The share of the full flow that this much blood allows.
pub(crate) fn blood_factor(circulation: &Circulation, blood_ml: f64, full_ml: f64) -> f64 {
    math::min(1.0, blood_ml / (circulation.full_flow_above * full_ml))
}

/// What a part's damaged vessels lose at each beat, in mL.
pub(crate) fn bleeding_per_beat(part: &Part, ml_per_point: f64) -> f64 {
    f64::from(part.damage.on(Layer::Circulatory)) * ml_per_point
}

pub(super) fn step(
    state: &mut State,
    events: &mut Vec<Event>,
    tissue: &mut TissueStep<'_>,
    circulation: &Circulation,
    body: u32,
    root: u32,
) -> Result<(), String> {
    let summary = state.bodies[body].summary.unwrap_or_else(|| summary::rebuild(state, body));
    let (before, bpm, seconds) =
        (state.bodies[body].blood, summary.heart_rate(1.0), tissue.seconds);
    let beat = before.beat + bpm / 60.0 * seconds;
    let beats = f64::from((beat + ROUNDING) as u32);
    let mut blood = Blood { beat: beat - beats, ..before };
    if state.bodies[body].steady {
        state.bodies[body].blood = blood;
        return Ok(());
    }

    let (full_ml, pace) = (state.plan(body).full_blood_ml, state.plan(body).pacing.bleeding);
    let breathed = fault::finite("the oxygen in the blood", blood.oxygen_mmol)?
        + summary.lungs_mmol_per_s * state.bodies[body].air.oxygen_ratio() * seconds;
    let volume_ml = fault::finite("the volume of blood", blood.volume_ml)?;
    blood.oxygen_mmol = math::min(breathed, oxygen_capacity(circulation, volume_ml));
    let offer = offer(circulation, &summary, &blood, full_ml, seconds);
    let uptake = tissue.step_tree(state, events, root, offer);
    blood.oxygen_mmol = math::max(blood.oxygen_mmol - uptake.taken_mmol, 0.0);

    let (flowing, mut any_leak) = (bpm > 0.0 && volume_ml > 0.0, false);
    let mut next = Some(root);
    while let Some(part) = next {
        let ml_per_beat =
            bleeding_per_beat(&state.parts[part], circulation.bleed_ml_per_point * pace);
        let leaks = flowing
            && state.parts[part].perfused
            && (ml_per_beat > 0.0 || state.has_wound(part, Wound::is_open));
        if leaks && beats > 0.0 {
            blood.spill(ml_per_beat * beats);
            state.visit_wounds(part, |wound| {
                wound.lost_ml += blood.spill(wound.bleed_rate * beats / bpm)
            });
        }
        if !leaks || beats > 0.0 {
            bleeding::set_flag(state, events, part, leaks);
        }
        any_leak |= leaks;
        next = state.next_in(root, part);
    }
    blood.oxygen_mmol = math::min(blood.oxygen_mmol, oxygen_capacity(circulation, blood.volume_ml));

    let body = &mut state.bodies[body];
    body.steady = uptake.steady && !any_leak && blood.oxygen_mmol == before.oxygen_mmol;
    body.blood = blood;
    if !uptake.steady {
        body.summary = None;
    }
    Ok(())
}

fn offer(
    circulation: &Circulation,
    summary: &PartSummary,
    blood: &Blood,
    full_ml: f64,
    seconds: f64,
) -> OxygenOffer {
    let cardiac = summary.heart_rate(1.0) / circulation.reference_bpm;
    let volume = blood_factor(circulation, blood.volume_ml, full_ml);
    let pumped = seconds * circulation.supply_ratio * cardiac * volume;
    let covered = if pumped * summary.demand_mmol_per_s > blood.oxygen_mmol {
        blood.oxygen_mmol / summary.demand_mmol_per_s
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
    OxygenOffer { amount: OfferAmount::Even(covered), limited_by }
}
