//! The natural healing of damage and wounds, in a body with a physiology.

use woundline_core::math;

use crate::{
    anatomy::{PartKind, Physiology},
    conditions::SECONDS_PER_DAY,
    injury::past_wounds,
    state::{Body, State, Wound},
    values::{Damage, DamageType, Layer, WoundKind},
};

/// Only parts that have oxygen heal.
pub(super) fn heal_body(state: &mut State, body: u32, seconds: f64) {
    let Body { root: Some(root), anatomy, .. } = state.bodies[body] else { return };
    let (mut next, mut wounded) = (Some(root), false);
    while let Some(slot) = next {
        let (part, figures) =
            (&mut state.parts[slot], state.anatomies.get(anatomy).plan.physiology());
        if let Some(figures) = figures.filter(|_| part.perfused && part.starving.is_none()) {
            heal_damage(&mut part.damage, state.anatomies.kind(part.kind), figures, seconds);
            let mut link = part.first_wound;
            while let Some(at) = link {
                heal_wound(&mut state.wounds[at], figures, seconds);
                link = state.wounds[at].next;
            }
            past_wounds::retire(state, slot, |wound| wound.size == 0.0 && !wound.is_open());
        }
        wounded |= state.parts[slot].first_wound.is_some();
        next = state.next_in(root, slot);
    }
    // Until it has fully recovered, a body may yet die of a wound that left with its part.
    let Body { blood, history, .. } = &state.bodies[body];
    if !wounded && blood.volume_ml == state.plan(body).full_blood_ml && history.has_every_faculty()
    {
        past_wounds::forget_all(state, body);
    }
}

fn heal_wound(wound: &mut Wound, figures: &Physiology, seconds: f64) {
    if !wound.is_open() {
        let pace = match wound.kind {
            // A fracture without a splint heals at half the speed.
            WoundKind::Fracture if !wound.dressed => 0.5,
            WoundKind::Pneumothorax => figures.paces.pneumothorax,
            _ => 1.0,
        };
        let healed = figures.wound(wound.kind).heals_per_day * pace * seconds / SECONDS_PER_DAY;
        wound.size = math::max(wound.size - healed as f32, 0.0);
    }
}

fn heal_damage(damage: &mut Damage, kind: &PartKind, figures: &Physiology, seconds: f64) {
    if damage.is_none() {
        return;
    }
    let reversible = damage.oxygen_debt() <= figures.tissue.reversible as f32 * kind.destroyed_at;
    let repaid = if reversible {
        kind.starvation_per_s * (figures.tissue.recovery_pace * seconds) as f32
    } else {
        0.0
    };
    for &layer in Layer::ALL {
        damage.change(layer, DamageType::Oxy, -repaid * kind.factor(layer, DamageType::Oxy));
        let mut budget = kind.capacity[layer as usize]
            * (figures.tissue.capacity_per_day * seconds / SECONDS_PER_DAY) as f32;
        for &harm in DamageType::ALL {
            let healed = math::min(budget, damage.of(layer, harm));
            if healed > 0.0 {
                damage.change(layer, harm, -healed);
                budget -= healed;
            }
        }
    }
}
