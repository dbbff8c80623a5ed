//! What enters and leaves the vessels other than whole blood: fluids, and the plasma that burns leak.

use woundline_core::math;

use super::SECONDS_PER_DAY;
use crate::{
    anatomy::{Physiology, Plan},
    settings::Fluid,
    state::{Body, Conditions, State, THICKEST, Wound},
    values::WoundKind,
};

/// The share of a burn's leak that a dressing leaves.
const DRESSED_LEAK: f64 = 0.5;

/// A share of the blood below this is rounded to none, so that the condition ends.
const TRACE: f64 = 1e-4;

/// Tissue makes up for thin blood by taking more from it, until a third of the haemoglobin is gone.
pub(crate) fn carrying(now: &Conditions) -> f64 {
    math::min(0.05 + 1.4 * now.concentration(), 1.0)
}

/// Gives as much of a fluid as there is room for, and returns that. Red cells can also take the
/// place of plasma in thin blood, which the body then sheds.
pub(crate) fn infuse(body: &mut Body, full_ml: f64, fluid: Fluid, ml: f64) -> f64 {
    let (volume_ml, concentration) = (body.blood.volume_ml, body.conditions.concentration());
    if concentration < math::min(fluid.red_cells, 1.0) {
        let spare_ml = volume_ml * (1.0 - concentration / math::min(fluid.red_cells, 1.0));
        seep(body, (volume_ml + ml - full_ml).clamp(0.0, spare_ml));
    }
    let (now, gained_ml) = (&mut body.conditions, body.blood.gain(ml, full_ml));
    if gained_ml > 0.0 {
        let new = gained_ml / body.blood.volume_ml;
        now.thinning =
            (now.thinning + new * (1.0 - fluid.red_cells - now.thinning)).clamp(THICKEST, 1.0);
        now.seeping = (now.seeping + new * (fluid.leaks - now.seeping)).clamp(0.0, 1.0);
    }
    gained_ml
}

/// Takes plasma out of the vessels, starting with what would have left anyway.
fn seep(body: &mut Body, ml: f64) {
    let (now, before_ml) = (&mut body.conditions, body.blood.volume_ml);
    let ml = math::min(ml, before_ml * (1.0 - now.concentration() / (1.0 - THICKEST)));
    if ml > 0.0 {
        let after_ml = before_ml - ml;
        let share = |of_ml: f64| if after_ml > 0.0 { of_ml / after_ml } else { 0.0 };
        now.thinning = math::max(1.0 - share(now.concentration() * before_ml), THICKEST);
        now.seeping = share(now.seeping * before_ml - ml).clamp(0.0, 1.0);
        (body.blood.volume_ml, now.seeped_ml) = (after_ml, now.seeped_ml + ml);
    }
}

/// The share of its body's skin that a part's burns cover, with each point counting `weight`.
pub(crate) fn burned_skin(
    state: &State,
    body: u32,
    part: u32,
    weight: impl Fn(&Wound) -> f64,
) -> f64 {
    let burns = state.wounds_on(part).filter(|(_, wound)| wound.kind == WoundKind::Burn);
    let (points, weighed) = burns.fold((0.0, 0.0), |(points, weighed), (_, wound)| {
        (points + f64::from(wound.size), weighed + f64::from(wound.size) * weight(wound))
    });
    if points == 0.0 || state.kind(part).organ {
        return 0.0;
    }
    let covered = math::min(points, f64::from(state.kind(part).largest_capacity()));
    covered * weighed / points / f64::from(state.plan(body).skin)
}

/// The share of a body's skin that would leak as its burns do, if it were freshly burned.
pub(super) fn leaking_skin(state: &State, body: u32) -> f64 {
    let Some(figures) = state.plan(body).physiology() else { return 0.0 };
    let days_per_s = figures.paces.burns / SECONDS_PER_DAY;
    let leak = |wound: &Wound| {
        let days = (state.seconds_at(state.tick) - f64::from(wound.opened_s)) * days_per_s;
        let fresh = (1.0 - days / figures.course.burn_leaks_days).clamp(0.0, 1.0);
        fresh * if wound.dressed { DRESSED_LEAK } else { 1.0 }
    };
    let perfused =
        state.subtree(state.bodies[body].root).filter(|part| state.parts[*part].perfused);
    perfused.fold(0.0, |sum, part| sum + burned_skin(state, body, part, leak))
}

/// One round: fluids seep away, burns leak, and the body makes up for what it can.
pub(super) fn shift(
    body: &mut Body,
    plan: &Plan,
    figures: &Physiology,
    burning: f64,
    seconds: f64,
) {
    let (paces, course, days) = (&figures.paces, &figures.course, seconds / SECONDS_PER_DAY);
    let seeping = body.conditions.seeping;
    let share = if seeping < TRACE {
        1.0
    } else {
        seconds * paces.anaemia / (course.seep_s + seconds * paces.anaemia)
    };
    seep(body, body.blood.volume_ml * seeping * share);
    if seeping < TRACE {
        body.conditions.seeping = 0.0;
    }

    let net_ml = (burning * course.burn_ml_per_day - course.intake_ml_per_day)
        * figures.scale
        * paces.burns
        * days;
    if net_ml > 0.0 {
        return seep(body, net_ml);
    }
    let lacking_ml = math::max(-body.conditions.thinning, 0.0) * body.blood.volume_ml;
    infuse(
        body,
        plan.full_blood_ml,
        Fluid { red_cells: 0.0, leaks: 0.0 },
        math::min(-net_ml, lacking_ml),
    );
    let renewed = figures.blood.regrowth_ml_per_day / figures.blood.volume_ml
        * math::max(paces.anaemia, 1.0)
        * days;
    let thinning = &mut body.conditions.thinning;
    *thinning -= if thinning.abs() < TRACE { *thinning } else { thinning.clamp(-renewed, renewed) };
}
