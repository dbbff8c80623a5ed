//! One tick of a body with a physiology: blood circulates, parts draw on it, wounds bleed and clot,
//! and the body keeps or loses its faculties.

use woundline_core::{Result, arena::Arena, math};

use super::{
    drugs::DrugFactors,
    healing::{ROUND_S, SECONDS_PER_DAY},
    oxygen::Exchange,
    physiology::Conditions,
    tick::{Amount, Offer, ROUNDING},
};
use crate::{
    anatomy::{Physiology, Plan},
    bodies::Bodies,
    injury::fault::finite,
    state::{Body, PartSummary, Wound},
    values::{BodyEvent, DeathCause, Faculty},
};

/// The share of `faints_above` that pain must fall to before the body comes round.
const COMES_ROUND: f64 = 0.95;

const NO_FLOW: Offer = Offer { amount: Amount::Even(0.0), limited_by: DeathCause::HeartFailure };

impl Body {
    /// Whether a wound of fixed rate can bleed, and whether one that follows the pressure can.
    fn leakiness(&self) -> [bool; 2] {
        let wet = self.death.is_none() && self.blood.volume_ml > 0.0;
        [wet, wet && self.physiology.pressure > 0.0]
    }
}

impl Bodies {
    pub(crate) fn step_by_pressure(&mut self, slot: u32, seconds: f64) -> Result<(), String> {
        let cached = self.state.bodies[slot].summary;
        let supply = cached.unwrap_or_else(|| self.rebuild_summary(slot));
        let body = &self.state.bodies[slot];
        let (blood, physiology, leakiness) = (body.blood, body.physiology, body.leakiness());
        let (alive, root) = (body.death.is_none(), body.root);
        finite("the volume of blood", blood.volume_ml)?;
        finite(
            "the state of the circulation",
            physiology.pressure + physiology.oxygen_tension + physiology.pang,
        )?;

        let drugs = match root {
            Some(root) if supply.has_doses => self.age_doses(root, seconds),
            _ => DrugFactors::NONE,
        };
        let offer = if alive { self.circulate(slot, &supply, drugs, seconds) } else { NO_FLOW };

        // While every part is full and is offered enough, stepping each would change none.
        let plenty = matches!(offer.amount, Amount::ByVessel(offered)
            if offered[0] * supply.min_supply_ratios[0] >= seconds && offered[1] * supply.min_supply_ratios[1] >= seconds);
        let mut used_mmol_per_s = if root.is_some() { supply.demand_mmol_per_s } else { 0.0 };
        let mut stale = supply.parts_changing || supply.has_doses;
        if let Some(root) = root.filter(|_| supply.parts_changing || !plenty) {
            let uptake = self.step_parts(root, offer, seconds);
            used_mmol_per_s = uptake.taken_mmol / seconds;
            stale |= !uptake.steady;
        }

        let mut closed = false;
        if alive {
            let plan = &self.state.anatomies.get(self.state.bodies[slot].anatomy).plan;
            let figures = plan.physiology().expect("only such a body is stepped here");
            let body = &mut self.state.bodies[slot];
            let ventilation = body.physiology.ventilation(plan, &supply, body.air);
            let exchange =
                Exchange { air: body.air, ventilation, used_mmol_per_s, blood_ml: blood.volume_ml };
            body.physiology.oxygen_tension =
                exchange.apply(plan, figures, physiology.oxygen_tension, seconds);
            closed = bleed(
                body,
                &mut self.state.wounds,
                plan,
                figures,
                &supply,
                [seconds, seconds * drugs.clotting],
            );
            self.keep_faculties(slot, &supply);
            stale |= supply.needs_healing && self.mend_when_due(slot, seconds);
        }
        if cached.is_none() || closed || stale || leakiness != self.state.bodies[slot].leakiness() {
            self.announce_bleeding(slot);
        }

        let body = &mut self.state.bodies[slot];
        if stale || closed {
            body.summary = None;
        } else {
            self.state.asleep[slot as usize] = !(alive && supply.first_open.is_some())
                && body.blood == blood
                && body.physiology == physiology;
        }
        Ok(())
    }

    fn circulate(
        &mut self,
        slot: u32,
        supply: &PartSummary,
        drugs: DrugFactors,
        seconds: f64,
    ) -> Offer {
        let body = &mut self.state.bodies[slot];
        let plan = &self.state.anatomies.get(body.anatomy).plan;
        let figures = plan.physiology().expect("only such a body is stepped here");
        // The blood of a body that has lost its root is nowhere.
        let blood_ml = body.root.map_or(0.0, |_| body.blood.volume_ml);
        body.physiology.circulate(&Conditions {
            plan,
            figures,
            supply,
            drugs,
            air: body.air,
            blood_ml,
            seconds,
        })
    }

    fn mend_when_due(&mut self, slot: u32, seconds: f64) -> bool {
        let waited_s = &mut self.state.bodies[slot].physiology.since_healing_s;
        *waited_s += seconds;
        let due = *waited_s + ROUNDING >= ROUND_S;
        if due {
            let seconds = std::mem::take(waited_s);
            self.mend(slot, seconds);
        }
        due
    }

    fn keep_faculties(&mut self, slot: u32, supply: &PartSummary) {
        let (body, plan) = (&self.state.bodies[slot], self.state.plan(slot));
        let faints_above = plan.physiology().map_or(1.0, |figures| figures.mind.faints_above);
        let awake = if body.history.has(Faculty::Consciousness) {
            supply.brain_works && body.physiology.pain <= faints_above
        } else {
            supply.brain_recovered && body.physiology.pain <= faints_above * COMES_ROUND
        };
        for (faculty, present) in [
            (Faculty::Heartbeat, plan.hearts == 0 || supply.heart_rate(1.0) > 0.0),
            (Faculty::Breathing, body.physiology.breath_rate_factor > 0.0),
            (Faculty::Consciousness, awake),
        ] {
            let body = &mut self.state.bodies[slot];
            if body.history.has(faculty) != present {
                body.history.lost_at[faculty as usize] = if present { 0 } else { self.state.tick };
                let (name, tag, body) = (body.name, body.tag, self.state.body_id(slot));
                self.emit(if present {
                    BodyEvent::FacultyRegained { body, name, tag, faculty }
                } else {
                    BodyEvent::FacultyLost { body, name, tag, faculty }
                });
            }
        }
    }

    fn announce_bleeding(&mut self, body: u32) {
        let Some(root) = self.state.bodies[body].root else { return };
        let mut next = Some(root);
        while let Some(part) = next {
            let bleeding =
                self.state.wounds_on(part).any(|(_, wound)| self.bleeding_of(part, wound) > 0.0);
            self.set_bleeding(part, bleeding);
            next = self.state.next_in(root, part);
        }
    }
}

/// Bleeds and clots the open wounds, or else makes new blood. Says whether a wound closed.
fn bleed(
    body: &mut Body,
    wounds: &mut Arena<Wound>,
    plan: &Plan,
    figures: &Physiology,
    supply: &PartSummary,
    [seconds, clotting_s]: [f64; 2],
) -> bool {
    let Body { blood, physiology, .. } = body;
    let (pace, lost_before, mut closed) = (plan.pacing.bleeding, blood.lost_ml, false);
    let mut next = supply.first_open;
    while let Some(at) = next {
        let wound = &mut wounds[at];
        if wound.perfused {
            wound.lost_ml +=
                blood.spill(wound.flow(figures, physiology.pressure * pace) * seconds / 60.0);
        }
        // A strong flow washes its clot away. It is judged without pressure or tourniquet, as
        // the clot must hold when both are back to normal.
        let each = wound.bleed_rate * wound.dressing_factor(figures) / f64::from(wound.count);
        let grip =
            math::max(1.0 - each / (figures.blood.clots_below_ml_per_min * figures.scale), 0.0);
        wound.bleed_rate = math::max(
            wound.bleed_rate - f64::from(wound.clot_rate) * grip * pace * clotting_s,
            0.0,
        );
        closed |= wound.bleed_rate == 0.0;
        next = wound.next_open;
    }
    if blood.lost_ml == lost_before && physiology.pressure > 0.0 {
        let grown_ml =
            figures.blood.regrowth_ml_per_day * figures.scale * seconds / SECONDS_PER_DAY;
        blood.gain(grown_ml, plan.full_blood_ml);
    }
    closed
}
