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

fn remember(state: &mut State, body: u32, wound: Wound) {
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
        let older = &mut state.wounds[at];
        older.lost_ml += wound.lost_ml;
        older.size_dealt += wound.size_dealt;
        older.count = older.count.saturating_add(wound.count);
    } else if !pool_is_full {
        let added = state.wounds.insert(Wound { next: first, bleed_rate: 0.0, ..wound }).index;
        state.bodies[body].history.past_wounds = Some(added);
    }
}
