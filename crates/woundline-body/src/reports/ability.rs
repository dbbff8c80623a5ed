//! How well a body can still walk, grip and see, judged by its feet, hands and eyes.

use woundline_core::math;

use super::readings::Readings;
use crate::{anatomy::PartKind, injury::incapacity, state::State, values::WoundKind};

/// The brain's supply, over its resting one, at which shock begins to hinder, and does so fully.
const SHOCK: [f64; 2] = [0.9, 0.3];

/// Each from 0 to 1.
pub(super) fn walking_grip_and_sight(
    state: &State,
    slot: u32,
    readings: Option<&Readings<'_>>,
) -> [f32; 3] {
    let body = &state.bodies[slot];
    if incapacity::is_cut_off(state, slot) {
        return [0.0; 3];
    }
    let walking = ability(state, slot, |kind| kind.foot);
    let grip = ability(state, slot, |kind| kind.hand);
    let sight = ability(state, slot, |kind| kind.eye);
    match readings {
        None => [walking, grip, sight],
        Some(_) if !body.is_conscious() => [0.0; 3],
        Some(&Readings { figures, factors, brain_supply, .. }) => {
            let shock = ((SHOCK[0] - brain_supply) / (SHOCK[0] - SHOCK[1])).clamp(0.0, 1.0);
            let left = (1.0 - figures.mind.pain_hinders * body.physiology.pain)
                * (1.0 - figures.mind.shock_hinders * shock)
                * math::max(1.0 - factors.stupor, 0.0);
            [walking * left as f32, grip * left as f32, sight]
        }
    }
}

/// The mean over the anatomy's parts that `provides` picks. A missing one counts 0.
fn ability(state: &State, body: u32, provides: fn(&PartKind) -> bool) -> f32 {
    let wanted = state.plan(body).parts.iter().filter(|kind| provides(kind) && !kind.spare).count();
    let present = state.subtree(state.bodies[body].root).filter(|part| provides(state.kind(*part)));
    let has_cut = state
        .subtree(state.bodies[body].root)
        .any(|part| incapacity::cut_spines(state, part).next().is_some());
    let sum = present
        .filter(|part| !(has_cut && incapacity::is_paralysed(state, body, *part)))
        .fold(0.0, |sum, part| sum + state.kind(part).efficiency * usability(state, body, part));
    if wanted == 0 { 1.0 } else { math::min(sum / wanted as f32, 1.0) }
}

/// With a physiology, a part is only as usable as the worst part of its limb.
fn usability(state: &State, body: u32, part: u32) -> f32 {
    let health = |part: u32| state.kind(part).health(&state.parts[part].damage);
    let Some(figures) = state.plan(body).physiology() else { return health(part) };
    if !state.is_in_its_place(part) {
        return 0.0;
    }
    let own_usability = |each: u32| {
        let fracture = state.wounds_on(each).find(|(_, wound)| wound.kind == WoundKind::Fracture);
        let bone = match fracture {
            None => 1.0,
            Some((_, wound)) if wound.dressed => figures.mind.splinted,
            Some(_) => figures.mind.fractured,
        };
        let numb = state.parts[each].starving.is_some();
        health(each) * bone as f32 * if numb { 0.5 } else { 1.0 }
    };
    let limb = state.ancestors(part).filter(|each| state.parts[*each].parent.is_some());
    // An organ is judged alone: a fractured skull does not weaken an eye.
    let length = if state.kind(part).organ { 1 } else { usize::MAX };
    limb.take(length).map(own_usability).fold(1.0, math::min)
}
