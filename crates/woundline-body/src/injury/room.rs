//! Making room in a full pool of wounds, so that the living never lose one.

use super::{blame, merging, past_wounds};
use crate::state::State;

/// Frees at least one slot if it can. It takes first from corpses, then from loose parts, and last
/// merges the wounds of the living where that changes neither their bleeding nor the blame.
pub(super) fn make_room(state: &mut State) {
    let is_full = |state: &State| state.wounds.room() == 0;
    for body in 0..state.bodies.end() {
        if is_full(state) && state.bodies.get(body).is_some_and(|body| body.death.is_some()) {
            compact(state, body);
        }
    }
    for loose in 0..state.loose.end() {
        let root = state.loose.get(loose).map(|loose| loose.root).filter(|_| is_full(state));
        if let Some(root) = root.filter(|root| blame::living_victim(state, *root).is_none()) {
            retire_all(state, root);
        }
    }
    for body in 0..state.bodies.end() {
        if is_full(state) && state.bodies.get(body).is_some() {
            compact(state, body);
        }
    }
}

fn compact(state: &mut State, body: u32) {
    if state.bodies[body].compacted {
        return;
    }
    if let Some(root) = state.bodies[body].root {
        if state.bodies[body].death.is_some() {
            retire_all(state, root);
        }
        let mut next = Some(root);
        while let Some(part) = next {
            merging::merge_alike(state, part);
            next = state.next_in(root, part);
        }
    }
    past_wounds::fold(state, body);
    state.bodies[body].compacted = true;
}

fn retire_all(state: &mut State, root: u32) {
    let mut next = Some(root);
    while let Some(part) = next {
        past_wounds::retire(state, part, |_| true);
        next = state.next_in(root, part);
    }
}
