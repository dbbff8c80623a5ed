//! What time mends in a body with a physiology.

use woundline_core::math;

use crate::{
    anatomy::{PartKind, Physiology},
    bodies::Bodies,
    values::{Damage, DamageType, Layer, WoundKind},
};

/// Healing comes in rounds of this length, as a tick's worth would be lost in an `f32`.
pub(crate) const ROUND_S: f64 = 5.0;

pub(crate) const SECONDS_PER_DAY: f64 = 86_400.0;

impl Bodies {
    /// Only parts that have oxygen heal.
    pub(crate) fn mend(&mut self, body: u32, seconds: f64) {
        let Some(root) = self.state.bodies[body].root else { return };
        let (mut next, mut wounded) = (Some(root), false);
        while let Some(slot) = next {
            let plan = &self.state.anatomies.get(self.state.bodies[body].anatomy).plan;
            let part = &mut self.state.parts[slot];
            if let Some(figures) =
                plan.physiology().filter(|_| part.perfused && part.starving.is_none())
            {
                mend_tissue(
                    &mut part.damage,
                    self.state.anatomies.kind(part.kind),
                    figures,
                    seconds,
                );
                let mut link = part.first_wound;
                while let Some(at) = link {
                    let wound = &mut self.state.wounds[at];
                    link = wound.next;
                    if wound.bleed_rate == 0.0 {
                        // A bone that can move knits at half the speed.
                        let pace = if wound.kind == WoundKind::Fracture && !wound.dressed {
                            0.5
                        } else {
                            1.0
                        };
                        let healed = figures.wound(wound.kind).heals_per_day * pace * seconds
                            / SECONDS_PER_DAY;
                        wound.size = math::max(wound.size - healed as f32, 0.0);
                    }
                }
                self.retire_wounds(slot, |wound| wound.size == 0.0 && wound.bleed_rate == 0.0);
            }
            wounded |= self.state.parts[slot].first_wound.is_some();
            next = self.state.next_in(root, slot);
        }
        let state = &self.state.bodies[body];
        // A body that is failing may yet die of a wound that left with its part.
        let well = state.blood.volume_ml == self.state.plan(body).full_blood_ml
            && state.history.has_every_faculty();
        if well && !wounded {
            self.forget_past_wounds(body);
        }
    }
}

fn mend_tissue(damage: &mut Damage, kind: &PartKind, figures: &Physiology, seconds: f64) {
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
