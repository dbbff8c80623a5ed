//! One tick of a part: it takes the oxygen that it is offered, lives on its reserve if that is too
//! little, and starves once the reserve is gone.

use woundline_core::{Result, math, memory};

use crate::{
    anatomy::PartKind,
    fault,
    injury::{
        effect::{Effects, PendingHarm},
        loss::{LossKind, PendingLoss},
    },
    settings::Pools,
    state::{Part, Rhythm, State},
    values::{BodyEvent, DamageType, DeathCause, Event, Harm, Layer},
};

/// Shortfalls, and fractions of a beat, below this are only the rounding error of a sum of ticks.
pub(crate) const ROUNDING: f64 = 1e-9;

/// A starving heart fibrillates for this many times as long as it would beat.
const FIBRILLATION_LASTS: f32 = 4.0;

/// The oxygen that the blood brings each perfused part in one tick.
#[derive(Clone, Copy)]
pub(crate) struct OxygenOffer {
    pub(crate) amount: OfferAmount,
    /// What to blame if that is too little.
    pub(crate) limited_by: DeathCause,
}

#[derive(Clone, Copy)]
pub(crate) enum OfferAmount {
    /// In seconds of the part's own need.
    Even(f64),
    /// In seconds of the part's resting supply: for an ordinary part, and for a brain or heart.
    ByVessel([f64; 2]),
}

impl OxygenOffer {
    /// For a part that no blood reaches.
    pub(super) const CUT_OFF: Self = Self::nothing(DeathCause::BrainCutOff);

    pub(super) const fn nothing(limited_by: DeathCause) -> Self {
        Self { amount: OfferAmount::Even(0.0), limited_by }
    }

    fn seconds_for(&self, kind: &PartKind) -> f64 {
        match self.amount {
            OfferAmount::Even(seconds) => seconds,
            OfferAmount::ByVessel(seconds) => {
                seconds[usize::from(kind.is_spared_by_reflex())] * kind.supply_ratio
            }
        }
    }
}

/// The result of stepping some parts.
#[derive(Clone, Copy)]
pub(super) struct Uptake {
    pub(super) taken_mmol: f64,
    /// No part changed.
    pub(super) steady: bool,
}

/// What a tick leaves until every part has been stepped. It is empty between ticks.
pub(crate) struct Pending {
    pub(super) harms: Vec<PendingHarm>,
    pub(super) losses: Vec<PendingLoss>,
    /// The bodies that have been down for as long as their creature can be.
    pub(super) dying: Vec<u32>,
}

impl Pending {
    pub(crate) fn new(pools: &Pools) -> Result<Self> {
        Ok(Self {
            harms: memory::reserved(pools.attachment_capacity)?,
            losses: memory::reserved(pools.part_capacity)?,
            dying: memory::reserved(pools.capacity)?,
        })
    }
}

/// Steps parts for one tick, and lists those that starvation or an effect has finished off.
pub(crate) struct TissueStep<'a> {
    pub(super) effects: Effects<'a>,
    pub(super) pending: &'a mut Pending,
    /// The length of the step.
    pub(super) seconds: f64,
}

impl TissueStep<'_> {
    /// Steps `root` and all that is on it or in it, but for the parts that wait for a round.
    pub(super) fn step_tree(
        &mut self,
        state: &mut State,
        events: &mut Vec<Event>,
        root: u32,
        offer: OxygenOffer,
    ) -> Uptake {
        self.step_parts(state, events, root, offer, false)
    }

    /// Steps the parts that [`step_tree`](Self::step_tree) leaves out.
    pub(super) fn step_waiting(
        &mut self,
        state: &mut State,
        events: &mut Vec<Event>,
        root: u32,
        offer: OxygenOffer,
    ) {
        self.step_parts(state, events, root, offer, true);
    }

    /// A fault in one part does not stop the others.
    fn step_parts(
        &mut self,
        state: &mut State,
        events: &mut Vec<Event>,
        root: u32,
        offer: OxygenOffer,
        waiting: bool,
    ) -> Uptake {
        let mut total = Uptake { taken_mmol: 0.0, steady: true };
        let mut next = Some(root);
        while let Some(part) = next {
            next = state.next_in(root, part);
            if state.parts[part].waits != waiting {
                continue;
            }
            let offer = if state.parts[part].perfused { offer } else { OxygenOffer::CUT_OFF };
            let result = fault::isolate(|| self.step_part(state, events, part, offer));
            let was_faulted = std::mem::replace(&mut state.parts[part].faulted, result.is_err());
            total.steady &= result.as_ref().is_ok_and(|uptake| uptake.steady);
            match result {
                Ok(uptake) => total.taken_mmol += uptake.taken_mmol,
                Err(_) if was_faulted => {}
                Err(message) => events
                    .push(state.event(BodyEvent::Fault { part: state.part_ref(part), message })),
            }
        }
        total
    }

    fn step_part(
        &mut self,
        state: &mut State,
        events: &mut Vec<Event>,
        slot: u32,
        offer: OxygenOffer,
    ) -> Result<Uptake, String> {
        let (part, seconds) = (&mut state.parts[slot], self.seconds);
        let kind = state.anatomies.kind(part.kind);
        let reserve_before = fault::finite("the oxygen reserve", part.reserve_s)?;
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
        let damaged = starving && !deferred;
        let starved_to_death = damaged && starve(part, kind, -balance);

        let taken_mmol = taken_s * kind.need_mmol_per_s;
        let unchanged = !starving && was_starving.is_none() && part.reserve_s == reserve_before;
        if starving != was_starving.is_some() {
            let part = state.part_ref(slot);
            let kind = if starving {
                BodyEvent::Starving { part }
            } else {
                BodyEvent::StoppedStarving { part }
            };
            events.push(state.event(kind));
        }
        let had_effects = self.effects.run(state, events, &mut self.pending.harms, slot, seconds);
        if damaged || had_effects {
            let part = &state.parts[slot];
            let lost = LossKind::of(state.kind(slot), &part.damage, bone_before);
            if let Some(kind) = lost.or(starved_to_death.then_some(LossKind::Destroyed)) {
                let cause = part.starving.unwrap_or(DeathCause::Trauma);
                self.pending.losses.push(PendingLoss { part: state.part_id(slot), kind, cause });
            }
        }
        Ok(Uptake { taken_mmol, steady: unchanged && !had_effects })
    }
}

/// Deals a shortfall as `oxy` damage, and returns whether that has spent every layer that can starve.
/// A part that is mostly bone dies then, since its clamped damage may never reach the threshold.
fn starve(part: &mut Part, kind: &PartKind, shortfall_s: f64) -> bool {
    let amount = kind.starvation_per_s * shortfall_s as f32;
    let layers = || Layer::ALL.iter().filter(|layer| kind.factor(**layer, DamageType::Oxy) > 0.0);
    for layer in layers() {
        kind.inflict(&mut part.damage, Harm::new(*layer, DamageType::Oxy, amount));
    }
    let lasts = if part.rhythm == Rhythm::Fibrillating { FIBRILLATION_LASTS } else { 1.0 };
    if kind.arrests_at.is_some_and(|debt| part.damage.oxygen_debt() >= debt * lasts) {
        (part.rhythm, part.heart_bpm) = (Rhythm::Arrested, 0.0);
    }
    kind.clamped
        && layers().next().is_some()
        && layers().all(|layer| kind.is_spent(&part.damage, *layer))
}
