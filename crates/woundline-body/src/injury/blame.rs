//! Which wounds, and so which attackers, are to blame for a death or a collapse.

use woundline_core::{math, source::Source};

use crate::{
    state::{Holder, PackedSource, State, VitalOrgans, Wound, WoundList},
    values::{DeathCause, WoundKind},
};

/// A wound that never bled, such as a burn, counts as closed from this age.
const FRESH_S: f64 = 60.0;

/// A source, packed once for all the wounds of one attack.
pub(crate) struct Cause {
    pub(crate) source: Source,
    pub(crate) packed: PackedSource,
}

impl Cause {
    pub(crate) fn new(state: &mut State, source: Source) -> Self {
        Self { source, packed: PackedSource::new(source, &mut state.names) }
    }
}

/// What a body's wounds are weighed by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Basis {
    /// The blood that they lost and that was not given back.
    Blood,
    /// Their size, if they are in these organs or cut them off.
    Organs(VitalOrgans),
    Size,
    /// The size that is left of them, if they are burns.
    Burns,
    /// The same, if they can be infected.
    Infection,
}

impl Basis {
    pub(crate) fn of_failure(state: &State, body: u32, cause: DeathCause) -> Self {
        match cause {
            DeathCause::Suffocation if state.bodies[body].conditions.choking => {
                Self::Organs(VitalOrgans::AIRWAY)
            }
            DeathCause::BloodLoss | DeathCause::Killed => Self::Blood,
            DeathCause::Trauma | DeathCause::BrainCutOff => Self::Organs(VitalOrgans::BRAIN),
            DeathCause::HeartFailure | DeathCause::Tamponade | DeathCause::Overdose => {
                Self::Organs(VitalOrgans::HEART)
            }
            DeathCause::Suffocation | DeathCause::Pneumothorax => Self::Organs(VitalOrgans::LUNG),
            DeathCause::Hypothermia | DeathCause::Heatstroke => {
                Self::Organs(VitalOrgans::default())
            }
            DeathCause::Burns => Self::Burns,
            DeathCause::Sepsis => Self::Infection,
        }
    }

    /// For an autopsy. A body that the game killed keeps whatever blame it had.
    pub(crate) fn of_body(state: &State, body: u32) -> Self {
        let owes_blood = || all_wounds(state, body).any(|(_, wound)| wound.owed_ml() > 0.0);
        match state.bodies[body].death {
            Some(DeathCause::Killed) if !owes_blood() => Self::Size,
            cause => cause.map_or(Self::Blood, |cause| Self::of_failure(state, body, cause)),
        }
    }

    pub(crate) fn weight(self, wound: &Wound) -> f64 {
        match self {
            Self::Blood => wound.owed_ml(),
            Self::Organs(failed) if !wound.organs.intersects(failed) => 0.0,
            Self::Organs(_) | Self::Size => wound.size_dealt.into(),
            Self::Burns if wound.kind == WoundKind::Burn => wound.size.into(),
            Self::Infection if wound.can_fester() => wound.size.into(),
            Self::Burns | Self::Infection => 0.0,
        }
    }
}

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

pub(crate) fn living_victim(state: &State, part: u32) -> Option<u32> {
    victim(state, part).filter(|body| state.bodies[*body].death.is_none())
}

/// As [`living_victim`], unless the part is loose: whoever took a head keeps the kill.
pub(super) fn blamable_victim(state: &State, part: u32) -> Option<u32> {
    living_victim(state, part).filter(|_| matches!(state.parts[part].holder, Holder::Body(_)))
}

/// Call once before an attack harms a part. A body without a physiology has no wounds to blame, so
/// it remembers its last attacker.
pub(crate) fn begin_attack(state: &mut State, part: u32, source: Source) -> Cause {
    let cause = Cause::new(state, source);
    match blamable_victim(state, part) {
        Some(body) if state.plan(body).physiology().is_some() => acquit_closed_wounds(state, body),
        Some(body) => state.bodies[body].history.last_attack = Some(cause.packed),
        None => {}
    }
    cause
}

/// Call before anything new befalls a body. If it has survived its closed wounds so far, they take
/// no blame for what follows. They are not acquitted sooner, as it may yet die of them alone.
pub(crate) fn acquit_closed_wounds(state: &mut State, body: u32) {
    let (now_s, record) = (state.seconds_at(state.tick), &state.bodies[body]);
    let is_done = record.history.acquitted_at == Some(state.tick);
    if is_done || record.down || !record.history.has_every_faculty() {
        return;
    }
    state.visit_all_wounds(body, |wound| {
        if has_closed(wound, now_s) {
            (wound.size_dealt, wound.detail.repaid_ml) = (0.0, wound.lost_ml);
        }
    });
    state.bodies[body].history.acquitted_at = Some(state.tick);
}

fn has_closed(wound: &Wound, now_s: f64) -> bool {
    !wound.is_open()
        && !wound.leaks_air()
        && (wound.clot_rate > 0.0 || now_s - f64::from(wound.opened_s) > FRESH_S)
}

/// Call when an attack has opened or widened a wound.
pub(super) fn note_change(state: &mut State, at: u32) {
    if has_closed(&state.wounds[at], state.seconds_at(state.tick)) {
        state.forget_acquittal(WoundList::unpack(state.wounds[at].list));
    }
}

/// Call when a body has gained blood. Each wound is let off its share of what has come back.
pub(crate) fn repay_blood(state: &mut State, body: u32) {
    let missing_ml = state.plan(body).full_blood_ml - state.bodies[body].blood.volume_ml;
    let owed_ml: f64 = all_wounds(state, body).map(|(_, wound)| wound.owed_ml()).sum();
    // The margin is for rounding, as the body's total and the wounds' are summed apart.
    if owed_ml > missing_ml + 1e-6 {
        let kept = missing_ml / owed_ml;
        state.visit_all_wounds(body, |wound| {
            wound.detail.repaid_ml = wound.lost_ml - wound.owed_ml() * kept;
        });
    }
}

/// Whoever takes a part has the blame for every organ that goes with it. Returns those organs, for
/// its stump to record: the part's own wounds close as it leaves, and could then be acquitted.
pub(super) fn charge_with_organs(state: &mut State, part: u32, instigator: u64) -> VitalOrgans {
    let Some(body) = blamable_victim(state, part) else { return VitalOrgans::default() };
    let each = state.subtree(part).map(|each| state.kind(each)).map(|kind| {
        VitalOrgans::of(kind).union(if kind.vital {
            VitalOrgans::BRAIN
        } else {
            VitalOrgans::default()
        })
    });
    let organs = each.fold(VitalOrgans::default(), VitalOrgans::union);
    if organs == VitalOrgans::default() {
        return organs;
    }
    let acquit = |wound: &mut Wound| {
        if wound.source.instigator != instigator {
            wound.organs = wound.organs.without(organs);
        }
    };
    state.visit_all_wounds(body, acquit);
    state.visit_wounds(part, |wound| {
        if wound.source.instigator == instigator && wound.size_dealt > 0.0 {
            wound.organs = wound.organs.union(organs);
        }
    });
    organs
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
pub(crate) fn chief_wound(state: &State, body: u32, basis: Basis) -> Option<PackedSource> {
    let weighed = all_wounds(state, body).map(|(_, wound)| (wound, basis.weight(wound)));
    let blamed = weighed.filter(|(_, weight)| *weight > 0.0);
    let total_of = |attacker: u64| -> f64 {
        let parts = state.subtree(state.bodies[body].root).map(WoundList::Part);
        let lists = parts.chain([WoundList::Past(body)]);
        let theirs = lists.flat_map(|list| state.wounds_by(list, attacker));
        theirs.map(|(_, wound)| basis.weight(wound)).filter(|weight| *weight > 0.0).sum()
    };
    // Neighbouring wounds mostly have one attacker, whose total then need not be summed again.
    let mut last_total = None;
    let ranked = blamed.map(|(wound, weight)| {
        let attacker = wound.source.instigator;
        let known = last_total.filter(|(known, _)| *known == attacker);
        let (_, total) =
            *last_total.insert(known.unwrap_or_else(|| (attacker, total_of(attacker))));
        ((total, weight), wound)
    });
    let worst =
        ranked.reduce(|best, next| if math::max(best.0, next.0) == best.0 { best } else { next });
    worst.map(|(_, wound)| wound.source)
}

/// Who is to blame for a failure in place of any wound: whoever took the body's air or, if no wound
/// explains it, gave the last effect or dose that could have caused it.
pub(super) fn named_culprit(state: &State, slot: u32, basis: Basis) -> Option<PackedSource> {
    let body = &state.bodies[slot];
    let Basis::Organs(failed) = basis else { return None };
    let took_air = body.history.last_attack.filter(|_| failed != VitalOrgans::BRAIN);
    if failed == VitalOrgans::LUNG && (took_air.is_some() || body.air.can_suffocate()) {
        return took_air;
    }
    if all_wounds(state, slot).any(|(_, wound)| basis.weight(wound) > 0.0) {
        return None;
    }
    let attachments = state.subtree(body.root).flat_map(|part| state.attachments_on(part));
    let culprits = attachments.filter_map(|(at, _)| state.attachments[at].culprit);
    let gave = culprits.filter(|culprit| culprit.organs.intersects(failed)).last();
    gave.map(|culprit| culprit.source).or(took_air.filter(|_| body.air.can_suffocate()))
}

/// Who is most to blame for a death, or for the state of a living body.
pub(crate) fn chief_source(state: &State, slot: u32) -> Option<Source> {
    let named = state.bodies[slot].history.last_attack;
    let chief = match state.plan(slot).physiology() {
        None => named,
        Some(_) => named
            .filter(|_| state.bodies[slot].death.is_some())
            .or_else(|| chief_wound(state, slot, Basis::of_body(state, slot))),
    };
    chief.map(|source| source.unpack(&state.names))
}
