//! The one metabolic tick. The lungs fill the blood, parts draw on it, and the heart beats, in one
//! pass and with no other timer, so that consumption can never run just ahead of delivery.

use woundline_core::{Result, math, source::Source};

use crate::{
    anatomy::{CirculationModel, PartKind},
    bodies::Bodies,
    injury::{
        fault::{finite, isolate},
        loss::{LossKind, PendingLoss},
    },
    state::Rhythm,
    values::{BodyEvent, DamageType, DeathCause, Harm, Layer},
};

/// The volume of a millimole of gas at standard temperature and pressure.
pub(crate) const ML_PER_MMOL: f64 = 22.4;

/// Shortfalls and fractions of a beat below this are the rounding of a sum of ticks.
pub(crate) const ROUNDING: f64 = 1e-9;

/// What the blood brings each perfused part in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub(crate) amount: Amount,
    /// What to blame if that is too little.
    pub(crate) limited_by: DeathCause,
}

#[derive(Clone, Copy)]
pub(crate) enum Amount {
    /// In seconds of the part's own need.
    Even(f64),
    /// In seconds of its resting supply: for an ordinary part, and for a brain or heart.
    ByVessel([f64; 2]),
}

const NOTHING: Offer = Offer { amount: Amount::Even(0.0), limited_by: DeathCause::BrainCutOff };

impl Offer {
    fn seconds_for(&self, kind: &PartKind) -> f64 {
        match self.amount {
            Amount::Even(seconds) => seconds,
            Amount::ByVessel(seconds) => seconds[usize::from(kind.is_vital())] * kind.supply_ratio,
        }
    }
}

/// What stepping some parts did.
#[derive(Clone, Copy)]
pub(crate) struct Uptake {
    pub(crate) taken_mmol: f64,
    /// Nothing changed.
    pub(crate) steady: bool,
}

impl Bodies {
    /// Runs one metabolic tick on every body and loose part. It allocates nothing, unless the
    /// events outgrow their buffer or there is a fault to describe.
    pub fn step(&mut self) {
        self.state.tick += 1;
        let seconds = 1.0 / self.settings.metabolic_rate();
        for body in 0..self.state.bodies.end() {
            if !self.state.asleep[body as usize]
                && self.state.bodies.get(body).is_some_and(|body| !body.suspended)
            {
                self.step_body_in_isolation(body, seconds);
            }
        }
        for loose in 0..self.state.loose.end() {
            if let Some(root) = self.state.loose.get(loose).map(|loose| loose.root) {
                self.step_parts(root, NOTHING, seconds);
            }
        }
        for index in 0..self.pending_losses.len() {
            self.apply(self.pending_losses[index], Source::default());
        }
        self.pending_losses.clear();
    }

    fn step_body_in_isolation(&mut self, body: u32, seconds: f64) {
        let root = self.state.bodies[body].root;
        let fault = isolate(|| match (&self.state.plan(body).model, root) {
            (CirculationModel::Pressure(_), _) => self.step_by_pressure(body, seconds),
            (&CirculationModel::Pulse(circulation), Some(root)) => {
                self.step_by_pulse(body, root, &circulation, seconds)
            }
            (CirculationModel::Pulse(_), None) => Ok(()),
        })
        .err();
        let was_faulted = std::mem::replace(&mut self.state.bodies[body].faulted, fault.is_some());
        if let Some((message, root)) = fault.filter(|_| !was_faulted).zip(root) {
            self.emit(BodyEvent::Fault { part: self.state.part_ref(root), message });
        }
    }

    pub(crate) fn step_parts(&mut self, root: u32, offer: Offer, seconds: f64) -> Uptake {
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
                Err(message) => {
                    self.emit(BodyEvent::Fault { part: self.state.part_ref(part), message })
                }
            }
            next = self.state.next_in(root, part);
        }
        total
    }

    fn step_part(&mut self, slot: u32, offer: Offer, seconds: f64) -> Result<Uptake, String> {
        let part = &mut self.state.parts[slot];
        let kind = self.state.anatomies.kind(part.kind);
        let reserve_before = finite("the oxygen reserve", part.reserve_s)?;
        let bone_before = part.damage.on(Layer::Bone);
        let was_starving = part.starving;

        let offered_s = offer.seconds_for(kind);
        let balance = reserve_before + (offered_s - seconds);
        let taken_s = math::min(offered_s, seconds + (kind.reserve_s - reserve_before));
        let starving = balance < -ROUNDING && kind.need_mmol_per_s > 0.0;
        let deferred = starving && -balance < kind.starvation_step_s;
        if kind.need_mmol_per_s > 0.0 {
            part.reserve_s = if deferred { balance } else { balance.clamp(0.0, kind.reserve_s) };
        }
        part.starving = starving.then(|| was_starving.unwrap_or(offer.limited_by));

        let mut wasted = false;
        if starving && !deferred {
            let amount = kind.starvation_per_s * -balance as f32;
            let frail =
                || Layer::ALL.iter().filter(|layer| kind.factor(**layer, DamageType::Oxy) > 0.0);
            frail().for_each(|layer| {
                _ = kind.inflict(&mut part.damage, Harm::new(*layer, DamageType::Oxy, amount))
            });
            // Clamped damage might otherwise never reach the threshold in a part that is mostly bone.
            wasted = kind.clamped
                && frail().next().is_some()
                && frail().all(|layer| kind.is_spent(&part.damage, *layer));
            if kind.arrests_at.is_some_and(|debt| part.damage.oxygen_debt() >= debt) {
                (part.rhythm, part.heart_bpm) = (Rhythm::Arrested, 0.0);
            }
        }

        let taken_mmol = taken_s * kind.need_mmol_per_s;
        let unchanged = !starving && was_starving.is_none() && part.reserve_s == reserve_before;
        if starving != was_starving.is_some() {
            let part = self.state.part_ref(slot);
            self.emit(if starving {
                BodyEvent::Starving { part }
            } else {
                BodyEvent::StoppedStarving { part }
            });
        }
        let affected = self.run_effects(slot, seconds);
        if (starving && !deferred) || affected {
            let part = &self.state.parts[slot];
            if let Some(fate) = LossKind::of(self.state.kind(slot), &part.damage, bone_before)
                .or(wasted.then_some(LossKind::Destroyed))
            {
                let cause = part.starving.unwrap_or(DeathCause::Trauma);
                self.pending_losses.push(PendingLoss {
                    part: self.state.part_id(slot),
                    fate,
                    cause,
                });
            }
        }
        Ok(Uptake { taken_mmol, steady: unchanged && !affected })
    }

    pub(crate) fn set_bleeding(&mut self, slot: u32, bleeding: bool) {
        if std::mem::replace(&mut self.state.parts[slot].bleeding, bleeding) != bleeding {
            let part = self.state.part_ref(slot);
            self.emit(if bleeding {
                BodyEvent::Bleeding { part }
            } else {
                BodyEvent::StoppedBleeding { part }
            });
        }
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
            restless.state.bodies[a.index()].steady = false;
            ticks_asleep += u32::from(sleepy.state.bodies[a.index()].steady);
            assert_eq!(sleepy.hash(), restless.hash(), "tick {tick}");
        }
        assert!(ticks_asleep > 250, "{ticks_asleep}");
    }

    #[test]
    fn a_human_has_the_same_future_with_its_caches_dropped_in_every_tick() {
        let human = Anatomy::preset("human").unwrap();
        let settings = Settings::default().with_metabolic_rate(2.0).with_capacity(1, 16);
        let [mut cached, mut fresh] = [(); 2].map(|()| Bodies::new(&settings).unwrap());
        let body = [&mut cached, &mut fresh]
            .map(|bodies| bodies.spawn(&human, BodyDef::new()).unwrap())[0];
        let [arm, heart, head] =
            ["arm_left", "heart", "head"].map(|name| cached.find_part(body, name).unwrap());
        let cut = Harm::new(Layer::Muscle, DamageType::Slash, 15.0);
        let mut ticks_dormant = 0;
        for tick in 0..6000 {
            for bodies in [&mut cached, &mut fresh] {
                match tick {
                    50 => bodies.set_air(body, Air::Blocked).unwrap(),
                    90 => bodies.set_air(body, Air::default()).unwrap(),
                    2000 => bodies.set_heart_rate(heart, 0.0).unwrap(),
                    2100 => bodies.treat(heart, Treatment::Restart).unwrap(),
                    3000 => drop(bodies.hurt(arm, &[cut], Source::default()).unwrap()),
                    3100 => bodies.treat(arm, Treatment::Tourniquet).unwrap(),
                    3200 => bodies.undo_treatment(arm, Treatment::Tourniquet).unwrap(),
                    3300 => {
                        bodies.treat(arm, Treatment::Drug(Name::new("stimulant").unwrap())).unwrap()
                    }
                    5000 => bodies.sever(head).unwrap(),
                    _ => {}
                }
                bodies.step();
            }
            fresh.state.invalidate(state::Holder::Body(0));
            ticks_dormant += u32::from(cached.state.asleep[0]);
            assert_eq!(
                (cached.hash(), cached.events()),
                (fresh.hash(), fresh.events()),
                "tick {tick}"
            );
        }
        assert!(ticks_dormant > 1000 && !cached.vitals(body).unwrap().alive, "{ticks_dormant}");
    }
}
