//! A body's past wounds: those that have healed or left with their parts. They are kept because
//! they may still be to blame for its death.

use super::blame;
use crate::state::{State, Wound};

/// From this many past wounds, a further one merges into a similar one.
const MERGE_FROM: usize = 16;

/// Takes the wounds that have `ended` off a part, and adds them to its victim's past.
pub(crate) fn retire(state: &mut State, part: u32, ended: impl Fn(&Wound) -> bool) {
    let (mut previous, mut next) = (None, state.parts[part].first_wound);
    while let Some(at) = next {
        next = state.wounds[at].next;
        if !ended(&state.wounds[at]) {
            previous = Some(at);
            continue;
        }
        match previous {
            Some(previous) => state.wounds[previous].next = next,
            None => state.parts[part].first_wound = next,
        }
        let mut wound = state.wounds.remove(at);
        if wound.size == 0.0 {
            wound.size_dealt = 0.0;
        }
        if let Some(body) = blame::victim(state, part) {
            remember(state, body, wound);
        }
        state.wake(part);
    }
}

/// For a part that leaves `body`: it keeps its wounds, and the body keeps the blame for them.
pub(super) fn copy_from_part(state: &mut State, part: u32, body: u32) {
    let mut next = state.parts[part].first_wound;
    while let Some(at) = next {
        let wound = state.wounds[at];
        state.wounds[at] = Wound { lost_ml: 0.0, size_dealt: 0.0, ..wound };
        state.wounds[at].detail.repaid_ml = 0.0;
        remember(state, body, wound);
        next = wound.next;
    }
}

pub(crate) fn forget_all(state: &mut State, body: u32) {
    while pop(state, body) {}
}

/// Frees the slot that retiring a wound of this part has just taken.
pub(super) fn forget_latest(state: &mut State, part: u32) {
    if let Some(body) = blame::victim(state, part) {
        pop(state, body);
    }
}

fn pop(state: &mut State, body: u32) -> bool {
    let first = &mut state.bodies[body].history.past_wounds;
    first.inspect(|at| *first = state.wounds.remove(*at).next).is_some()
}

/// Merges a body's past wounds into one for each attacker and set of organs, which leaves every
/// attacker's share of the blame as it was. Each is named after the worst that it holds.
pub(super) fn fold(state: &mut State, body: u32) {
    let mut next = state.bodies[body].history.past_wounds;
    while let Some(kept) = next {
        let mut previous = kept;
        while let Some(at) = state.wounds[previous].next {
            let group = |at: u32| (state.wounds[at].source.instigator, state.wounds[at].organs);
            if group(at) != group(kept) {
                previous = at;
                continue;
            }
            let mut other = state.wounds.remove(at);
            state.wounds[previous].next = other.next;
            let kept = &mut state.wounds[kept];
            if (other.lost_ml, other.size_dealt) > (kept.lost_ml, kept.size_dealt) {
                other.next = kept.next;
                std::mem::swap(kept, &mut other);
            }
            kept.take_blame_of(&other);
        }
        next = state.wounds[kept].next;
    }
}

pub(super) fn remember(state: &mut State, body: u32, wound: Wound) {
    state.bodies[body].compacted = false;
    if wound.lost_ml == 0.0 && wound.size_dealt == 0.0 {
        return;
    }
    let first = state.bodies[body].history.past_wounds;
    let past = state.wound_list(first);
    let (pool_is_full, many) = (state.wounds.room() == 0, past.clone().count() >= MERGE_FROM);
    let similarity = |old: &Wound| (old.part_name == wound.part_name, old.kind == wound.kind);
    let similar = past
        .filter(|(_, old)| old.source.instigator == wound.source.instigator)
        .filter(|(_, old)| old.organs == wound.organs)
        .filter(|(_, old)| pool_is_full || many && similarity(old) == (true, true))
        .max_by_key(|(_, old)| similarity(old));
    if let Some((at, _)) = similar {
        state.wounds[at].take_blame_of(&wound);
    } else if !pool_is_full {
        let added = state.wounds.insert(Wound { next: first, bleed_rate: 0.0, ..wound }).index;
        state.bodies[body].history.past_wounds = Some(added);
    }
}
