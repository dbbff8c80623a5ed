//! The pressure model, which `human` uses. This is the order of its tick: drugs and conditions act,
//! blood circulates, parts draw on it, the lungs refill it, wounds bleed, faculties change, and the
//! round is run if it is due. `parallel` takes the quiet steps in the same order, so change both.

use woundline_core::Result;

use super::{
    bleeding, faculties,
    oxygen::GasExchange,
    physiology::{self, Inputs},
    rounds, summary,
    tissue::{OfferAmount, OxygenOffer, TissueStep},
};
use crate::{
    anatomy::{Anatomy, Physiology, Plan},
    conditions::{
        self, Factors, LETHARGIC, causes,
        drugs::{self, Dosing},
    },
    fault,
    injury::incapacity,
    settings::Settings,
    state::{Blood, Body, PartSummary, PhysiologyState, State},
    values::{Air, DeathCause, Event},
};

pub(super) fn step(
    state: &mut State,
    events: &mut Vec<Event>,
    tissue: &mut TissueStep<'_>,
    settings: &Settings,
    slot: u32,
) -> Result<(), String> {
    let tick_s = tissue.seconds;
    let Some(seconds) = rounds::step_length(&mut state.bodies[slot].physiology, tick_s) else {
        return Ok(());
    };
    tissue.seconds = seconds;
    let cached = state.bodies[slot].summary;
    let summary = &cached.unwrap_or_else(|| summary::rebuild(state, slot));
    let body = &state.bodies[slot];
    let (blood, before, could_bleed) = (body.blood, body.physiology, can_bleed(body));
    let alive = body.death.is_none();
    fault::finite("the volume of blood", blood.volume_ml)?;
    let sum = before.pressure + before.oxygen_tension + before.pang;
    fault::finite("the state of the circulation", sum)?;

    let is_ill = alive && summary.has_conditions;
    let (dosing, ill);
    let dosing = match summary.has_doses || summary.has_freed_doses {
        true => {
            dosing = take_doses(state, settings, slot, summary, seconds);
            &dosing
        }
        false => &Dosing::NONE,
    };
    let (factors, mut is_restless) = match is_ill {
        true => {
            ill = step_conditions(state, events, slot, (summary, dosing), seconds);
            (&ill.0, ill.1)
        }
        false => (&Factors::NONE, false),
    };
    let mut stale = match alive {
        true => live(state, events, tissue, slot, (summary, dosing, factors)),
        false => decay(state, events, tissue, slot, summary),
    };
    stale |= state.bodies[slot].summary.is_none();
    is_restless |= times_out(state, tissue, slot, factors) || stale || dosing.is_brief;

    let body = &mut state.bodies[slot];
    let has_rounds = summary.parts_wait
        || summary.has_doses
        || (alive && summary.needs_healing)
        || (is_ill && body.conditions.runs_its_course());
    if let Some(seconds) = has_rounds.then(|| rounds::count(&mut body.physiology, tick_s)).flatten()
    {
        tissue.seconds = seconds;
        rounds::run(state, events, tissue, slot, (summary, dosing));
        // A round changes no flow, so the flags can wait for the next step.
        is_restless |= state.bodies[slot].summary.take().is_none();
    }
    if cached.is_none() || stale || could_bleed != can_bleed(&state.bodies[slot]) {
        bleeding::update_flags(state, events, slot);
    }

    let body = &mut state.bodies[slot];
    if stale {
        body.summary = None;
    }
    if !is_restless {
        let figures = plan_and_figures(state.anatomies.get(body.anatomy)).1;
        let step = Stepped { blood, before, has_rounds, seconds };
        state.asleep[slot as usize] = settle(body, figures, summary, &step);
    }
    Ok(())
}

/// What a body was before its step, and how long that was.
pub(super) struct Stepped {
    pub(super) blood: Blood,
    pub(super) before: PhysiologyState,
    pub(super) has_rounds: bool,
    pub(super) seconds: f64,
}

/// Lets a calm body doze until its next round. Returns whether it is so steady that it can sleep.
#[inline]
pub(super) fn settle(
    body: &mut Body,
    figures: &Physiology,
    summary: &PartSummary,
    Stepped { blood, before, has_rounds, seconds }: &Stepped,
) -> bool {
    let alive = body.death.is_none();
    if body.blood.lost_ml != blood.lost_ml {
        return false;
    }
    if !has_rounds {
        let clotting = alive && summary.first_open.is_some();
        return !clotting && body.blood == *blood && body.physiology == *before;
    }
    if (!alive || body.history.has_every_faculty())
        && rounds::is_calm(before, &body.physiology, figures.tissue.calm_per_s * seconds)
    {
        body.physiology.dozed_s = Some(0.0);
    }
    false
}

/// It clears the body's summary if a dose has come or gone.
#[inline(never)]
fn take_doses(
    state: &mut State,
    settings: &Settings,
    slot: u32,
    summary: &PartSummary,
    seconds: f64,
) -> Dosing {
    let body = &state.bodies[slot];
    let Some(root) = body.root else { return Dosing::NONE };
    // Drugs travel with the blood, so in an arrest they neither take hold nor wear off.
    let is_moving = body.physiology.output > 0.0 || body.death.is_some();
    if summary.has_freed_doses {
        drugs::carry_to_root(state, root);
    }
    if is_moving && drugs::age(state, settings, root, seconds) {
        state.wake(root);
    }
    drugs::of(state, settings, root)
}

/// Returns what the drugs and conditions now do, and whether any has changed.
#[inline(never)]
fn step_conditions(
    state: &mut State,
    events: &mut Vec<Event>,
    slot: u32,
    (summary, dosing): (&PartSummary, &Dosing),
    seconds: f64,
) -> (Factors, bool) {
    let body = &mut state.bodies[slot];
    let (figures, before) =
        (plan_and_figures(state.anatomies.get(body.anatomy)).1, body.conditions);
    body.conditions.sedation = dosing.sedation;
    conditions::step(body, summary, figures, seconds);
    let factors = dosing.factors.with(&body.conditions, figures);
    let present = conditions::present(body, summary, figures, dosing);
    conditions::announce(state, events, slot, present);
    (factors, state.bodies[slot].conditions != before)
}

/// The step of a living body. Returns whether it has changed a part or closed a wound.
#[inline]
fn live(
    state: &mut State,
    events: &mut Vec<Event>,
    tissue: &mut TissueStep<'_>,
    slot: u32,
    (summary, dosing, factors): (&PartSummary, &Dosing, &Factors),
) -> bool {
    let (body, seconds) = (&mut state.bodies[slot], tissue.seconds);
    let (plan, figures) = plan_and_figures(state.anatomies.get(body.anatomy));
    let Circulated { mut offer, is_plenty, lungs } =
        circulate(body, (plan, figures), summary, factors, seconds);
    let mut used_mmol_per_s = body.root.map_or(0.0, |_| summary.demand_mmol_per_s);
    let mut stale = summary.parts_changing;
    if let Some(root) = body.root.filter(|_| summary.parts_changing || !is_plenty) {
        if summary.has_conditions {
            offer.limited_by =
                causes::explain(offer.limited_by, body, (plan, figures), summary, dosing);
        }
        let uptake = tissue.step_tree(state, events, root, offer);
        used_mmol_per_s = uptake.taken_mmol / seconds;
        stale |= !uptake.steady;
    }

    let body = &mut state.bodies[slot];
    let (plan, figures) = plan_and_figures(state.anatomies.get(body.anatomy));
    breathe(body, (plan, figures), lungs, used_mmol_per_s, seconds);
    let times = [seconds, seconds * factors.clotting];
    stale |= bleeding::bleed(body, &mut state.wounds, summary.first_open, plan, figures, times);
    faculties::update(state, events, slot, summary, factors.stupor);
    stale
}

/// What the first half of a living body's step finds.
pub(super) struct Circulated {
    offer: OxygenOffer,
    /// Every part is offered enough. If each has a full reserve too, stepping them would change nothing.
    pub(super) is_plenty: bool,
    pub(super) lungs: Lungs,
}

#[derive(Clone, Copy)]
pub(super) struct Lungs {
    air: Air,
    share: f64,
    /// The haemoglobin in each mL of blood, over the normal.
    concentration: f64,
}

#[inline]
pub(super) fn circulate(
    body: &mut Body,
    (plan, figures): (&Plan, &Physiology),
    summary: &PartSummary,
    factors: &Factors,
    seconds: f64,
) -> Circulated {
    let (air, concentration) = match summary.has_conditions {
        true => (body.conditions.breathed(body.air), body.conditions.concentration()),
        false => (body.air, 1.0),
    };
    // A body that has lost its root has no vessels to hold its blood.
    let blood_ml = body.root.map_or(0.0, |_| body.blood.volume_ml);
    let lung_share = physiology::lung_share(plan, summary, factors);
    let now = Inputs { plan, figures, summary, factors, air, lung_share, blood_ml, seconds };
    let offer = physiology::circulate(&mut body.physiology, &now);
    let [ordinary, vital] = summary.min_supply_ratios;
    let is_plenty = matches!(offer.amount,
        OfferAmount::ByVessel(offered) if offered[0] * ordinary >= seconds && offered[1] * vital >= seconds);
    Circulated { offer, is_plenty, lungs: Lungs { air, share: lung_share, concentration } }
}

/// Refills the blood from the lungs, once the parts have drawn on it.
#[inline]
pub(super) fn breathe(
    body: &mut Body,
    (plan, figures): (&Plan, &Physiology),
    Lungs { air, share, concentration }: Lungs,
    used_mmol_per_s: f64,
    seconds: f64,
) {
    let ventilation = physiology::ventilation(&body.physiology, share, air);
    let blood_ml = body.blood.volume_ml * concentration;
    let exchange = GasExchange { air, ventilation, used_mmol_per_s, blood_ml };
    body.physiology.oxygen_tension =
        exchange.apply(plan, figures, body.physiology.oxygen_tension, seconds);
}

/// The step of a corpse, most of whose parts wait for the round. Returns whether it changed any.
fn decay(
    state: &mut State,
    events: &mut Vec<Event>,
    tissue: &mut TissueStep<'_>,
    slot: u32,
    summary: &PartSummary,
) -> bool {
    if let Some(root) = state.bodies[slot].root.filter(|_| summary.parts_changing) {
        tissue.step_tree(state, events, root, OxygenOffer::nothing(DeathCause::HeartFailure));
    }
    summary.parts_changing
}

/// Lists a body as dying once it has been down for as long as its creature can be, unless it is
/// only asleep or dazed. Returns whether that time is running.
fn times_out(state: &State, tissue: &mut TissueStep<'_>, slot: u32, factors: &Factors) -> bool {
    let body = &state.bodies[slot];
    if !body.down {
        return false;
    }
    let limit_s = plan_and_figures(state.anatomies.get(body.anatomy)).1.mind.dies_down_after_s;
    let Some(ticks) = incapacity::ticks_down(state, slot).filter(|_| limit_s > 0.0) else {
        return false;
    };
    if state.seconds_at(ticks) >= limit_s
        && (factors.stupor < LETHARGIC || incapacity::failure(state, slot).is_some())
    {
        tissue.pending.dying.push(slot);
    }
    true
}

fn plan_and_figures(anatomy: &Anatomy) -> (&Plan, &Physiology) {
    (&anatomy.plan, anatomy.plan.physiology().expect("only such a body is stepped here"))
}

/// Whether a wound of fixed rate can bleed, and whether one that follows the pressure can.
pub(super) fn can_bleed(body: &Body) -> [bool; 2] {
    let has_blood = body.death.is_none() && body.blood.volume_ml > 0.0;
    [has_blood, has_blood && body.physiology.pressure > 0.0]
}
