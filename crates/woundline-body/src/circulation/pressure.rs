//! The pressure model, which `human` uses. This is the order of its tick: drugs act, blood
//! circulates, parts draw on it, the lungs refill it, wounds bleed, faculties change and tissue heals.

use woundline_core::Result;

use super::{
    bleeding,
    drugs::{self, DrugFactors},
    faculties, healing,
    oxygen::GasExchange,
    physiology::{self, Conditions},
    summary,
    tissue::{OfferAmount, OxygenOffer, TissueStep},
};
use crate::{
    anatomy::{Anatomy, Physiology, Plan},
    fault,
    injury::incapacity,
    settings::Settings,
    state::{Body, State},
    values::{DeathCause, Event},
};

pub(super) fn step(
    state: &mut State,
    events: &mut Vec<Event>,
    tissue: &mut TissueStep<'_>,
    settings: &Settings,
    slot: u32,
) -> Result<(), String> {
    let (cached, seconds) = (state.bodies[slot].summary, tissue.seconds);
    let summary = cached.unwrap_or_else(|| summary::rebuild(state, slot));
    let body = &state.bodies[slot];
    let (blood, before, could_bleed) = (body.blood, body.physiology, can_bleed(body));
    let (alive, root) = (body.death.is_none(), body.root);
    fault::finite("the volume of blood", blood.volume_ml)?;
    let sum = before.pressure + before.oxygen_tension + before.pang;
    fault::finite("the state of the circulation", sum)?;

    let drugs = match root {
        Some(root) if summary.has_doses => drugs::age_doses(state, settings, root, seconds),
        _ => DrugFactors::NONE,
    };
    let offer = if alive {
        let body = &mut state.bodies[slot];
        let (plan, figures) = plan_and_figures(state.anatomies.get(body.anatomy));
        // A body that has lost its root has no vessels to hold its blood.
        let (air, blood_ml) = (body.air, root.map_or(0.0, |_| blood.volume_ml));
        let now = Conditions { plan, figures, summary: &summary, drugs, air, blood_ml, seconds };
        physiology::circulate(&mut body.physiology, &now)
    } else {
        OxygenOffer::nothing(DeathCause::HeartFailure)
    };

    // While every part has a full reserve and is offered enough, stepping them would change nothing.
    let [ordinary, vital] = summary.min_supply_ratios;
    let plenty = matches!(offer.amount, OfferAmount::ByVessel(offered)
        if offered[0] * ordinary >= seconds && offered[1] * vital >= seconds);
    let mut used_mmol_per_s = if root.is_some() { summary.demand_mmol_per_s } else { 0.0 };
    let mut stale = summary.parts_changing || summary.has_doses;
    if let Some(root) = root.filter(|_| summary.parts_changing || !plenty) {
        let uptake = tissue.step_tree(state, events, root, offer);
        used_mmol_per_s = uptake.taken_mmol / seconds;
        stale |= !uptake.steady;
    }

    if alive {
        let body = &mut state.bodies[slot];
        let (plan, figures) = plan_and_figures(state.anatomies.get(body.anatomy));
        let (air, blood_ml) = (body.air, blood.volume_ml);
        let ventilation = physiology::ventilation(&body.physiology, plan, &summary, air);
        let exchange = GasExchange { air, ventilation, used_mmol_per_s, blood_ml };
        body.physiology.oxygen_tension =
            exchange.apply(plan, figures, before.oxygen_tension, seconds);
        let times = [seconds, seconds * drugs.clotting];
        stale |= bleeding::bleed(body, &mut state.wounds, summary.first_open, plan, figures, times);
        faculties::update(state, events, slot, &summary);
        stale |= summary.needs_healing && healing::heal_when_due(state, events, slot, seconds);
    }
    let limit_s =
        plan_and_figures(state.anatomies.get(state.bodies[slot].anatomy)).1.mind.dies_down_after_s;
    let ticks_down = if limit_s > 0.0 { incapacity::ticks_down(state, slot) } else { None };
    if ticks_down.is_some_and(|ticks| state.seconds_at(ticks) >= limit_s) {
        tissue.pending.dying.push(slot);
    }
    if cached.is_none() || stale || could_bleed != can_bleed(&state.bodies[slot]) {
        bleeding::update_flags(state, events, slot);
    }

    let body = &mut state.bodies[slot];
    if stale {
        body.summary = None;
    } else {
        let clotting = alive && summary.first_open.is_some();
        state.asleep[slot as usize] =
            !clotting && ticks_down.is_none() && body.blood == blood && body.physiology == before;
    }
    Ok(())
}

fn plan_and_figures(anatomy: &Anatomy) -> (&Plan, &Physiology) {
    (&anatomy.plan, anatomy.plan.physiology().expect("only such a body is stepped here"))
}

/// Whether a wound of fixed rate can bleed, and whether one that follows the pressure can.
fn can_bleed(body: &Body) -> [bool; 2] {
    let has_blood = body.death.is_none() && body.blood.volume_ml > 0.0;
    [has_blood, has_blood && body.physiology.pressure > 0.0]
}
