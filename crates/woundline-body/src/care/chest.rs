//! Letting air and blood out of a chest, and sealing it.

use woundline_core::Result;

use super::patient;
use crate::{
    circulation::summary,
    conditions::chest,
    state::{State, Wound},
};

pub(super) fn needle(state: &mut State, part: u32) -> Result<()> {
    let slot = patient::at_chest(state, part)?;
    let (summary, body) = (summary::of(state, slot), &mut state.bodies[slot]);
    let now = &mut body.conditions;
    if now.trapped_air + now.chest_ml + now.pericardial_ml == 0.0 && summary.air_leak == 0.0 {
        return Err(state.refusal(part, "is in a body with no air or blood in its chest"));
    }
    if now.needle && now.pericardial_ml == 0.0 {
        return Err(state.refusal(part, "is in a body whose chest is already vented"));
    }
    (now.chest_ml, now.pericardial_ml, now.needle) = (0.0, 0.0, true);
    let figures = state.anatomies.get(body.anatomy).plan.physiology();
    figures.into_iter().for_each(|figures| chest::vent(now, &summary, figures));
    Ok(())
}

pub(super) fn set_seal(state: &mut State, part: u32, sealed: bool) -> Result<()> {
    let body = patient::at_chest(state, part)?;
    let suits = |wound: &Wound| wound.leaks_air() && !wound.deep && wound.dressed != sealed;
    if !state.subtree(state.bodies[body].root).any(|each| state.has_wound(each, suits)) {
        let lacks = if sealed { "hole in its chest that sucks air" } else { "chest seal" };
        return Err(state.refusal(part, &format!("is in a body with no {lacks}")));
    }
    state.visit_all_wounds(body, |wound| {
        wound.dressed = if suits(wound) { sealed } else { wound.dressed }
    });
    Ok(())
}

/// Whether surgery on a part would find air or blood to clear out.
pub(super) fn needs_clearing(state: &State, part: u32) -> bool {
    patient::living(state, part).is_ok_and(|body| {
        let (now, kind) = (&state.bodies[body].conditions, state.kind(part));
        let is_there = state.is_chest(part) || kind.is_lung() || kind.is_heart();
        is_there && now.trapped_air + now.chest_ml + now.pericardial_ml > 0.0
    })
}

pub(super) fn clear(state: &mut State, part: u32) {
    if let Some(body) = patient::living(state, part).ok().filter(|_| needs_clearing(state, part)) {
        let now = &mut state.bodies[body].conditions;
        (now.trapped_air, now.chest_ml, now.pericardial_ml) = (0.0, 0.0, 0.0);
    }
}
