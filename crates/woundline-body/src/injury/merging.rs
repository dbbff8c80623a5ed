//! Merging wounds, so that a part has few and the pool has room.

use woundline_core::math;

use crate::{
    state::{Site, State, Wound, WoundList},
    values::WoundKind,
};

pub(crate) const MAX_WOUND_SIZE: f32 = 1e6;

/// Whether the sum of two wounds bleeds as the two would, and leaves the blame where it is.
pub(super) fn is_alike(old: &Wound, new: &Wound) -> bool {
    let traits = |wound: &Wound| {
        (
            wound.kind,
            wound.source.instigator,
            wound.dressed,
            wound.deep,
            wound.organs,
            wound.detail.structure,
            matches!(wound.detail.site, Site::Exit(_)),
        )
    };
    traits(old) == traits(new)
        && !(old.fixed_rate || new.fixed_rate || new.kind == WoundKind::Stump)
}

/// The wound that a new one merges into as a last resort. A fracture, a cut spine or a leak of air
/// has none, since it acts by its kind alone.
pub(super) fn nearest(state: &State, part: u32, new: &Wound) -> Option<u32> {
    let similarity = |old: &Wound| {
        [
            old.source.instigator == new.source.instigator,
            old.kind == new.kind,
            old.source.burst == new.source.burst,
        ]
    };
    let others = state.wounds_on(part).filter(|(_, old)| !old.fixed_rate && !old.leaks_air());
    let (at, _) = others.max_by_key(|(_, old)| similarity(old))?;
    (!matches!(new.kind, WoundKind::Fracture | WoundKind::Spinal | WoundKind::Pneumothorax))
        .then_some(at)
}

pub(super) fn absorb(older: &mut Wound, wound: &Wound) {
    older.size = math::min(older.size + wound.size, MAX_WOUND_SIZE);
    older.take_blame_of(wound);
    older.organs = older.organs.union(wound.organs);
    // A closed wound has nothing left to clot, so its clotting must not speed the other's.
    let clotting = |wound: &Wound| if wound.is_open() { wound.clot_rate } else { 0.0 };
    older.clot_rate = clotting(older) + clotting(wound);
    older.bleed_rate += wound.bleed_rate;
    older.dressed &= wound.dressed;
    older.tied &= wound.tied;
    older.cleaned &= wound.cleaned;
}

/// Merges each of a part's wounds into the first that is like it.
pub(super) fn merge_alike(state: &mut State, part: u32) {
    if state.merge_wounds(WoundList::Part(part), is_alike, |kept, other| absorb(kept, &other)) {
        state.wake(part);
    }
}
