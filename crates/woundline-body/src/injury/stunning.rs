//! What a blow does to a whole body at once: concussion, and fibrillation from a current.

use woundline_core::math;

use super::blame::{self, Cause};
use crate::{
    state::{Holder, Rhythm, State, VitalOrgans},
    values::WoundKind,
};

/// A lesser blow, as a share of one that knocks out, is shrugged off.
const LEAST_DAZE: f64 = 0.2;

/// However hard the blow, its daze is at most that of this many.
const MOST_DAZE: f64 = 3.0;

/// The share of a current that reaches a heart from the part round it, and from any other.
const CURRENT_SHARES: [f64; 2] = [0.25, 0.1];

/// `blunt` and `shock` are the damage of those kinds that a part has just taken.
pub(super) fn stun(state: &mut State, part: u32, blunt: f32, shock: f32, cause: &Cause) {
    let Some(body) = blame::blamable_victim(state, part) else { return };
    let Some(figures) = state.plan(body).physiology() else { return };
    let (paces, course) = (&figures.paces, &figures.course);
    let current = f64::from(shock) * paces.fibrillation / course.fibrillates_at_shock;
    let daze = f64::from(blunt / state.kind(part).largest_capacity()) / course.knocks_out_at;
    let holds_brain = || state.organs(part).chain([part]).any(|each| state.kind(each).brain);
    if daze >= LEAST_DAZE && paces.concussion > 0.0 && holds_brain() {
        let total = &mut state.bodies[body].conditions.daze;
        // One blow is dealt to the head and then to the brain, and must not count twice.
        *total =
            math::min(math::max(*total, daze) + LEAST_DAZE * math::min(*total, daze), MOST_DAZE);
    }
    let is_struck = |state: &State, heart: u32| {
        let share = CURRENT_SHARES[usize::from(state.parts[heart].parent != Some(part))];
        heart == part || current * share >= 1.0
    };
    if current >= 1.0 && stop_hearts(state, body, Rhythm::Fibrillating, is_struck) {
        // The current's burn takes the blame for the heart.
        state.visit_wounds(part, |wound| {
            if wound.kind == WoundKind::Burn && wound.source.instigator == cause.source.instigator {
                wound.organs = wound.organs.union(VitalOrgans::HEART);
            }
        });
    }
}

/// Stops each beating heart of a body that `is_struck`, and returns whether there was any.
pub(crate) fn stop_hearts(
    state: &mut State,
    body: u32,
    rhythm: Rhythm,
    is_struck: impl Fn(&State, u32) -> bool,
) -> bool {
    let beats =
        |state: &State, part: u32| state.parts[part].heart_bpm > 0.0 && is_struck(state, part);
    let next =
        |state: &State| state.subtree(state.bodies[body].root).find(|part| beats(state, *part));
    let any = next(state).is_some();
    while let Some(heart) = next(state) {
        (state.parts[heart].rhythm, state.parts[heart].heart_bpm) = (rhythm, 0.0);
        state.invalidate(Holder::Body(body));
    }
    any
}
