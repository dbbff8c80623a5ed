//! Which wounds, and so which attackers, are to blame for a death.

use woundline_core::{math, source::Source};

use crate::{
    state::{Holder, PackedSource, State, VitalOrgans, Wound},
    values::DeathCause,
};

/// The body that a wound to this part harms: the one that it is in, or the one whose brain it holds.
pub(super) fn victim(state: &State, part: u32) -> Option<u32> {
    match state.parts[part].holder {
        Holder::Body(body) => Some(body),
        Holder::Loose(_) => {
            let body = state.subtree(part).find_map(|each| state.parts[each].brain_of)?;
            state.bodies.resolve(body.0)
        }
    }
}

pub(super) fn living_victim(state: &State, part: u32) -> Option<u32> {
    victim(state, part).filter(|body| state.bodies[*body].death.is_none())
}

/// A body without a physiology has no wounds to blame, so it remembers its last attacker.
pub(super) fn note_attack(state: &mut State, part: u32, source: Source) {
    let victim = living_victim(state, part);
    if let Some(body) = victim.filter(|body| state.plan(*body).physiology().is_none()) {
        state.bodies[body].history.last_attack = Some(PackedSource::new(source, &mut state.names));
    }
}

/// For a part that is lost to a blow: its wounds take the blame for every organ that goes with it.
pub(super) fn charge_with_organs(state: &mut State, part: u32) {
    if living_victim(state, part).is_some() {
        let each = state.subtree(part).map(|each| VitalOrgans::of(state.kind(each)));
        let organs = each.fold(VitalOrgans::default(), VitalOrgans::union);
        state.visit_wounds(part, |wound| wound.organs = wound.organs.union(organs));
    }
}

/// A wound's weight in the blame for a death of this cause. `None` is for a body that lives.
pub(crate) fn weight(wound: &Wound, cause: Option<DeathCause>) -> f64 {
    let failed = match cause {
        None | Some(DeathCause::BloodLoss) => return wound.lost_ml,
        Some(DeathCause::Killed) => return 0.0,
        Some(DeathCause::Trauma | DeathCause::BrainCutOff) => VitalOrgans::BRAIN,
        Some(DeathCause::HeartFailure) => VitalOrgans::HEART,
        Some(DeathCause::Suffocation) => VitalOrgans::LUNG,
    };
    if wound.organs.intersects(failed) { wound.size_dealt.into() } else { 0.0 }
}

/// The wounds on a body, each with its part, and then its past ones.
pub(crate) fn all_wounds(
    state: &State,
    body: u32,
) -> impl Iterator<Item = (Option<u32>, &Wound)> + Clone {
    let body = &state.bodies[body];
    let on_part = |part| state.wounds_on(part).map(move |(_, wound)| (Some(part), wound));
    let past = state.wound_list(body.history.past_wounds).map(|(_, wound)| (None, wound));
    state.subtree(body.root).flat_map(on_part).chain(past)
}

/// The source of the worst wound of the attacker with the most blame. It agrees with the autopsy,
/// but does not allocate, since it runs in the tick.
pub(crate) fn chief_source(state: &State, slot: u32) -> Option<Source> {
    let body = &state.bodies[slot];
    if state.plan(slot).physiology().is_none() {
        let last = body.history.last_attack.filter(|_| body.death != Some(DeathCause::Killed));
        return last.map(|source| source.unpack(&state.names));
    }
    let weighed = all_wounds(state, slot).map(|(_, wound)| (wound, weight(wound, body.death)));
    let blamed = weighed.filter(|(_, weight)| *weight > 0.0);
    let ranked = blamed.clone().map(|(wound, weight)| {
        let attacker = wound.source.instigator;
        let theirs = blamed.clone().filter(|(other, _)| other.source.instigator == attacker);
        ((theirs.map(|(_, weight)| weight).sum::<f64>(), weight), wound)
    });
    let (_, worst) = ranked
        .reduce(|best, next| if math::max(best.0, next.0) == best.0 { best } else { next })?;
    Some(worst.source.unpack(&state.names))
}
