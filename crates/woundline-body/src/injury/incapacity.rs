//! When a body cannot act: it is dead, unconscious, cut off from its brain, paralysed, or limbless.

use super::blame::{self, Basis};
use crate::{
    anatomy::{PartKind, SolidKind, Structure},
    state::{Holder, State, VitalOrgans},
    values::{BodyEvent, DeathCause, Event, Faculty, WoundKind},
};

/// Whether none of its own brains is in it. An anatomy without a brain needs none.
pub(crate) fn is_cut_off(state: &State, body: u32) -> bool {
    let is_here = |brain: &u32| state.parts[*brain].holder == Holder::Body(body);
    state.plan(body).brains > 0 && !state.bodies[body].brains.iter().any(is_here)
}

/// The lengths of spine in a part, if they are cut.
pub(crate) fn cut_spines(state: &State, part: u32) -> impl Iterator<Item = &Structure> {
    let spines = state.kind(part).solid.of_kind(SolidKind::Spine);
    spines.filter(move |_| state.has_wound(part, |wound| wound.kind == WoundKind::Spinal))
}

/// Whether a cut in the spine paralyses this part, or one that it hangs from.
pub(crate) fn is_paralysed(state: &State, body: u32, part: u32) -> bool {
    let cuts = state.subtree(state.bodies[body].root).flat_map(|each| cut_spines(state, each));
    cuts.flat_map(|spine| &spine.paralyses)
        .any(|name| state.ancestors(part).any(|each| state.kind(each).name == *name))
}

fn is_paralysed_from_neck(state: &State, body: u32) -> bool {
    let mut parts = state.subtree(state.bodies[body].root);
    parts.any(|part| cut_spines(state, part).any(|spine| spine.stops_breath))
}

/// Whether it has lost every hand and foot. An anatomy without any needs none.
fn is_limbless(state: &State, body: u32) -> bool {
    let is_limb = |kind: &PartKind| kind.foot || kind.hand;
    !state.subtree(state.bodies[body].root).any(|part| is_limb(state.kind(part)))
        && state.plan(body).parts.iter().any(|kind| is_limb(kind) && !kind.spare)
}

pub(crate) fn is_down(state: &State, body: u32) -> bool {
    !state.bodies[body].is_conscious()
        || is_cut_off(state, body)
        || is_paralysed_from_neck(state, body)
        || is_limbless(state, body)
}

/// Call after any change to what [`is_down`] reads. It raises `Downed` if that has become true.
pub(crate) fn update(state: &mut State, events: &mut Vec<Event>, slot: u32) {
    let down = is_down(state, slot);
    if std::mem::replace(&mut state.bodies[slot].down, down) || !down {
        return;
    }
    let source = if state.bodies[slot].death.is_some() || state.plan(slot).physiology().is_none() {
        blame::chief_source(state, slot)
    } else {
        let basis =
            failure(state, slot).map_or(Basis::Size, |cause| Basis::of_failure(state, slot, cause));
        let chief = blame::named_culprit(state, slot, basis)
            .or_else(|| blame::chief_wound(state, slot, basis));
        chief.map(|source| source.unpack(&state.names))
    };
    let (body, name, tag) = (state.body_id(slot), state.bodies[slot].name, state.bodies[slot].tag);
    events.push(state.event(BodyEvent::Downed { body, name, tag, source }));
}

/// What keeps a living body down, as the cause that it would die of. `None` if it is only pain, or lost limbs.
pub(crate) fn failure(state: &State, body: u32) -> Option<DeathCause> {
    let brains =
        || state.bodies[body].brains.iter().map(|brain| (&state.parts[*brain], state.kind(*brain)));
    let coma_above = state.plan(body).physiology()?.mind.coma_above as f32;
    if is_cut_off(state, body) {
        Some(DeathCause::BrainCutOff)
    } else if brains().any(|(part, kind)| {
        part.damage.total() - part.damage.oxygen_debt() > coma_above * kind.destroyed_at
    }) {
        Some(DeathCause::Trauma)
    } else if is_paralysed_from_neck(state, body) {
        Some(DeathCause::Suffocation)
    } else {
        brains().find_map(|(part, _)| part.starving)
    }
}

/// The ticks for which a living body has been without its consciousness or its breath while down.
pub(crate) fn ticks_down(state: &State, body: u32) -> Option<u64> {
    let body = Some(&state.bodies[body]).filter(|body| body.down && body.death.is_none())?;
    let lost = [Faculty::Consciousness, Faculty::Breathing]
        .map(|each| body.history.lost_at[each as usize]);
    lost.into_iter().filter(|tick| *tick > 0).min().map(|tick| state.tick.saturating_sub(tick))
}

/// The organs whose failure a cut in this part's spine can cause.
pub(super) fn organs_below_spine(state: &State, part: u32) -> VitalOrgans {
    let mut spines = state.kind(part).solid.of_kind(SolidKind::Spine);
    if spines.any(|spine| spine.stops_breath) { VitalOrgans::LUNG } else { VitalOrgans::default() }
}
