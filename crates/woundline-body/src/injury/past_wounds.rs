//! A body's past wounds: those that have healed or left with their parts. They are kept because
//! they may still be to blame for its death.

use super::blame;
use crate::state::{State, Wound, WoundList};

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
        let mut wound = state.free_wound(at);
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
    let Some(at) = state.bodies[body].history.past_wounds else { return false };
    state.bodies[body].history.past_wounds = state.free_wound(at).next;
    true
}

/// Merges a body's past wounds into one for each attacker and set of organs, which leaves every
/// attacker's share of the blame as it was. Each is named after the worst that it holds.
pub(super) fn fold(state: &mut State, body: u32) {
    let is_same = |old: &Wound, new: &Wound| old.organs == new.organs;
    state.merge_wounds(WoundList::Past(body), is_same, |kept, mut other| {
        if (other.lost_ml, other.size_dealt) > (kept.lost_ml, kept.size_dealt) {
            other.next = kept.next;
            std::mem::swap(kept, &mut other);
        }
        kept.take_blame_of(&other);
    });
}

pub(super) fn remember(state: &mut State, body: u32, wound: Wound) {
    state.bodies[body].compacted = false;
    if wound.lost_ml == 0.0 && wound.size_dealt == 0.0 {
        return;
    }
    let list = WoundList::Past(body);
    state.forget_acquittal(list);
    let many = state.wound_list(state.first_wound(list)).nth(MERGE_FROM - 1).is_some();
    let pool_is_full = state.wounds.room() == 0;
    let similarity = |old: &Wound| (old.part_name == wound.part_name, old.kind == wound.kind);
    let similar = state
        .wounds_by(list, wound.source.instigator)
        .filter(|(_, old)| old.organs == wound.organs)
        .filter(|(_, old)| pool_is_full || many && similarity(old) == (true, true))
        .max_by_key(|(_, old)| similarity(old));
    if let Some((at, _)) = similar {
        state.wounds[at].take_blame_of(&wound);
    } else if !pool_is_full {
        state.prepend_wound(list, Wound { bleed_rate: 0.0, ..wound });
    }
}
