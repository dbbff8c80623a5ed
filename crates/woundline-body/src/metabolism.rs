//! The one metabolic tick. The lungs fill the blood, parts draw on it, and the heart beats, in that
//! order and with no other timer, so that consumption can never run just ahead of delivery.

use woundline_core::math;

use crate::{
    Bodies, BodyEvent, DamageType, DeathCause, Layer,
    anatomy::{Circulation, Plan},
    fault::{finite, isolate},
    injury::{Doom, Fate},
    state::{Blood, Supply},
};

/// The volume of a millimole of gas at standard temperature and pressure.
const ML_PER_MMOL: f64 = 22.4;

/// Shortfalls and fractions of a beat below this are the rounding of a sum of ticks.
const ROUNDING: f64 = 1e-9;

pub(crate) fn oxygen_capacity(circulation: &Circulation, blood_ml: f64) -> f64 {
    circulation.oxygen_per_blood_ml * blood_ml / ML_PER_MMOL
}

pub(crate) fn blood_factor(plan: &Plan, blood_ml: f64) -> f64 {
    math::min(1.0, blood_ml / (plan.circulation.full_flow_above * plan.full_blood_ml))
}

/// What the blood brings each perfused part in one tick.
#[derive(Clone, Copy)]
struct Offer {
    /// In seconds of the part's own need.
    seconds: f64,
    /// What to blame if that is too little.
    limited_by: DeathCause,
}

const NOTHING: Offer = Offer { seconds: 0.0, limited_by: DeathCause::BrainCutOff };

impl Offer {
    fn new(plan: &Plan, supply: &Supply, blood: &Blood, seconds: f64) -> Self {
        let cardiac = supply.bpm / plan.circulation.reference_bpm;
        let volume = blood_factor(plan, blood.volume_ml);
        let pumped = seconds * plan.circulation.supply_ratio * cardiac * volume;
        let covered = if pumped * supply.demand_mmol_per_s > blood.oxygen_mmol {
            blood.oxygen_mmol / supply.demand_mmol_per_s
        } else {
            pumped
        };
        let limited_by = if pumped >= seconds {
            DeathCause::Suffocation
        } else if volume < cardiac {
            DeathCause::BloodLoss
        } else {
            DeathCause::HeartFailure
        };
        Self { seconds: covered, limited_by }
    }
}

/// What stepping some parts did.
#[derive(Clone, Copy)]
struct Uptake {
    taken_mmol: f64,
    /// Nothing changed, and nothing can bleed.
    steady: bool,
}

impl Bodies {
    /// Runs one metabolic tick on every body and loose part. It allocates nothing, unless the
    /// events outgrow their buffer or there is a fault to describe.
    pub fn step(&mut self) {
        self.state.tick += 1;
        let seconds = 1.0 / self.settings.metabolic_rate();
        for body in 0..self.state.bodies.end() {
            if self.state.bodies.get(body).is_some_and(|body| !body.suspended) {
                self.step_body_in_isolation(body, seconds);
            }
        }
        for loose in 0..self.state.loose.end() {
            if let Some(root) = self.state.loose.get(loose).map(|loose| loose.root) {
                self.step_parts(root, NOTHING, seconds);
            }
        }
        for index in 0..self.doomed.len() {
            self.fulfil(self.doomed[index]);
        }
        self.doomed.clear();
    }

    fn step_body_in_isolation(&mut self, body: u32, seconds: f64) {
        let Some(root) = self.state.bodies[body].root else { return };
        let fault = isolate(|| self.step_body(body, root, seconds)).err();
        let was_faulted = std::mem::replace(&mut self.state.bodies[body].faulted, fault.is_some());
        if let Some(message) = fault.filter(|_| !was_faulted) {
            self.emit(BodyEvent::Fault { part: self.part_ref(root), message });
        }
    }

    fn step_body(&mut self, body: u32, root: u32, seconds: f64) -> Result<(), String> {
        let supply =
            self.state.bodies[body].supply.unwrap_or_else(|| self.derive_supply(body, root));
        let before = self.state.bodies[body].blood;
        let beat = before.beat + supply.bpm / 60.0 * seconds;
        let beats = f64::from((beat + ROUNDING) as u32);
        let mut blood = Blood { beat: beat - beats, ..before };
        if self.state.bodies[body].asleep {
            self.state.bodies[body].blood = blood;
            return Ok(());
        }

        let plan = self.plan(body);
        let circulation = plan.circulation;
        let breathed = finite("the oxygen in the blood", blood.oxygen_mmol)?
            + supply.lungs_mmol_per_s * seconds;
        let volume_ml = finite("the volume of blood", blood.volume_ml)?;
        blood.oxygen_mmol = math::min(breathed, oxygen_capacity(&circulation, volume_ml));

        let uptake = self.step_parts(root, Offer::new(plan, &supply, &blood, seconds), seconds);
        blood.oxygen_mmol = math::max(blood.oxygen_mmol - uptake.taken_mmol, 0.0);

        let flowing = supply.bpm > 0.0 && volume_ml > 0.0;
        if beats > 0.0 || !flowing {
            let ml_per_point = if flowing { beats * circulation.bleed_ml_per_point } else { 0.0 };
            let lost_ml = math::min(self.bleed(root, ml_per_point), volume_ml);
            blood.volume_ml -= lost_ml;
            blood.lost_ml += lost_ml;
            blood.oxygen_mmol =
                math::min(blood.oxygen_mmol, oxygen_capacity(&circulation, blood.volume_ml));
        }

        let state = &mut self.state.bodies[body];
        state.asleep = uptake.steady && blood.oxygen_mmol == before.oxygen_mmol;
        state.blood = blood;
        Ok(())
    }

    fn derive_supply(&mut self, body: u32, root: u32) -> Supply {
        let mut next = Some(root);
        while let Some(part) = next {
            self.state.parts[part].perfused = self.is_perfused(part);
            next = self.state.next_in(root, part);
        }
        let supply = self.survey(body);
        self.state.bodies[body].supply = Some(supply);
        supply
    }

    fn step_parts(&mut self, root: u32, offer: Offer, seconds: f64) -> Uptake {
        let mut total = Uptake { taken_mmol: 0.0, steady: true };
        let mut next = Some(root);
        while let Some(part) = next {
            let offer = if self.state.parts[part].perfused { offer } else { NOTHING };
            let result = isolate(|| self.step_part(part, offer, seconds));
            let was_faulted =
                std::mem::replace(&mut self.state.parts[part].faulted, result.is_err());
            total.steady &= result.as_ref().is_ok_and(|uptake| uptake.steady);
            match result {
                Ok(uptake) => total.taken_mmol += uptake.taken_mmol,
                Err(_) if was_faulted => {}
                Err(message) => self.emit(BodyEvent::Fault { part: self.part_ref(part), message }),
            }
            next = self.state.next_in(root, part);
        }
        total
    }

    fn step_part(&mut self, slot: u32, offer: Offer, seconds: f64) -> Result<Uptake, String> {
        let part = &mut self.state.parts[slot];
        let kind = &self.kinds[part.kind as usize];
        let reserve_before = finite("the oxygen reserve", part.reserve_s)?;
        let bone_before = part.damage.on(Layer::Bone);
        let was_starving = part.starving;

        let balance = reserve_before + (offer.seconds - seconds);
        let taken_s = math::min(offer.seconds, seconds + (kind.reserve_s - reserve_before));
        let starving = balance < -ROUNDING && kind.need_mmol_per_s > 0.0;
        if kind.need_mmol_per_s > 0.0 {
            part.reserve_s = balance.clamp(0.0, kind.reserve_s);
        }
        part.starving = starving.then(|| was_starving.unwrap_or(offer.limited_by));
        if starving {
            let amount = kind.starvation_per_s * -balance as f32;
            for &layer in Layer::ALL {
                part.damage.change(
                    layer,
                    DamageType::Oxy,
                    amount * kind.factor(layer, DamageType::Oxy),
                );
            }
        }
        part.bleeding &= part.damage.on(Layer::Circulatory) > 0.0;
        let taken_mmol = taken_s * kind.need_mmol_per_s;
        let unchanged = !starving && part.reserve_s == reserve_before;
        let sealed = part.damage.on(Layer::Circulatory) == 0.0;

        if starving && was_starving.is_none() {
            self.emit(BodyEvent::Starving { part: self.part_ref(slot) });
        }
        let affected = self.run_effects(slot, seconds);
        if starving || affected {
            let part = &self.state.parts[slot];
            if let Some(fate) = Fate::of(self.kind(slot), &part.damage, bone_before) {
                let cause = part.starving.unwrap_or(DeathCause::Trauma);
                self.doomed.push(Doom { part: self.part_id(slot), fate, cause });
            }
        }
        Ok(Uptake { taken_mmol, steady: unchanged && sealed && !affected })
    }

    /// Returns the millilitres that the perfused parts let out.
    fn bleed(&mut self, root: u32, ml_per_point: f64) -> f64 {
        let mut lost_ml = 0.0;
        let mut next = Some(root);
        while let Some(slot) = next {
            let part = &mut self.state.parts[slot];
            let points = if part.perfused { part.damage.on(Layer::Circulatory) } else { 0.0 };
            let ml = f64::from(points) * ml_per_point;
            let was_bleeding = std::mem::replace(&mut part.bleeding, ml > 0.0);
            if ml > 0.0 && !was_bleeding {
                self.emit(BodyEvent::Bleeding { part: self.part_ref(slot) });
            }
            lost_ml += ml;
            next = self.state.next_in(root, slot);
        }
        lost_ml
    }
}

#[cfg(test)]
mod tests {
    use crate::*;

    fn two_bodies() -> (Bodies, BodyId, BodyId) {
        let mut bodies = Bodies::new(&Settings::default()).unwrap();
        let classic = Anatomy::preset("classic").unwrap();
        let [a, b] = [(); 2].map(|()| bodies.spawn(&classic, BodyDef::new()).unwrap());
        (bodies, a, b)
    }

    fn faults(bodies: &Bodies) -> Vec<String> {
        let fault = |event: &Event| match &event.kind {
            BodyEvent::Fault { part, message } => Some(format!("{}: {message}", part.name)),
            _ => None,
        };
        bodies.events().iter().filter_map(fault).collect()
    }

    #[test]
    fn corrupt_numbers_fault_once_and_stop_nothing_else() {
        let (mut bodies, a, b) = two_bodies();
        let arm = bodies.find_part(b, "arm_left").unwrap();
        bodies.state.bodies[a.index()].blood.volume_ml = f64::NAN;
        bodies.state.parts[arm.index()].reserve_s = f64::INFINITY;
        bodies.destroy(bodies.find_part(b, "heart").unwrap()).unwrap();
        (0..51).for_each(|_| bodies.step());
        assert_eq!(
            faults(&bodies),
            ["torso: the volume of blood is NaN", "arm_left: the oxygen reserve is inf"]
        );
        assert!(!bodies.vitals(b).unwrap().alive);
    }

    #[test]
    fn sleeping_changes_no_result() {
        let [(mut sleepy, a, _), (mut restless, ..)] = [two_bodies(), two_bodies()];
        let arm = sleepy.find_part(a, "arm_left").unwrap();
        let heart = sleepy.find_part(a, "heart").unwrap();
        let cut = Harm::new(Layer::Circulatory, DamageType::Slash, 5.0);
        let mut ticks_asleep = 0;
        for tick in 0..400 {
            for bodies in [&mut sleepy, &mut restless] {
                match tick {
                    33 => drop(bodies.hurt(arm, &[cut], Source::default()).unwrap()),
                    71 => bodies.heal(arm, cut).unwrap(),
                    120 => bodies.set_heart_rate(heart, 5.0).unwrap(),
                    128 => bodies.set_heart_rate(heart, 77.0).unwrap(),
                    200 => bodies.add_effect(arm, "burning", [0.0; 4]).unwrap(),
                    _ => {}
                }
                bodies.step();
            }
            restless.state.bodies[a.index()].asleep = false;
            ticks_asleep += u32::from(sleepy.state.bodies[a.index()].asleep);
            assert_eq!(sleepy.hash(), restless.hash(), "tick {tick}");
        }
        assert!(ticks_asleep > 250, "{ticks_asleep}");
    }
}
