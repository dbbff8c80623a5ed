//! Hurting and healing parts, and the ways in which they leave: severed, destroyed or despawned.

use woundline_core::{Error, ErrorKind, Result, math, source::Source};

use crate::{
    anatomy::PartKind,
    bodies::Bodies,
    state::{Holder, Owner},
    values::{
        BodyEvent, BodyId, Damage, DamageType, DeathCause, Harm, ItemFate, Layer, PartId, Severance,
    },
};

/// The share of its threshold that a forced severing always leaves a part.
const SEVERING_MARGIN: f32 = 0.001;

/// What new damage has condemned a part to.
#[derive(Clone, Copy)]
pub(crate) enum LossKind {
    Severed,
    Destroyed,
}

impl LossKind {
    /// Only fresh damage to a spent bone severs, so that a limb can be put back on.
    pub(crate) fn of(kind: &PartKind, damage: &Damage, bone_before: f32) -> Option<Self> {
        let bone = damage.on(Layer::Bone);
        if damage.total() >= kind.destroyed_at {
            Some(Self::Destroyed)
        } else if kind.severable && bone > bone_before && kind.is_spent(damage, Layer::Bone) {
            Some(Self::Severed)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PendingLoss {
    pub(crate) part: PartId,
    pub(crate) fate: LossKind,
    /// What its creature dies of, if the part is or holds the last brain.
    pub(crate) cause: DeathCause,
}

/// Whom a part is leaving. Taken first, as the holder itself may go with the part.
#[derive(Clone, Copy)]
struct Departure {
    owner: Owner,
    origin: u32,
    attached: bool,
    /// Who is to blame for the stump.
    source: Source,
}

impl Bodies {
    /// Deals one blow, and returns the damage taken after susceptibility. Harms to layers that the
    /// part lacks are skipped, so that one attack suits every part. In a body with a physiology, it
    /// opens [wounds](Self::wounds) by its types of damage. A part that the blow severs or destroys
    /// has left by the time this returns.
    pub fn hurt(&mut self, part: PartId, harms: &[Harm], source: Source) -> Result<f32> {
        let slot = self.state.part_slot(part)?;
        harms.iter().try_for_each(|harm| harm.check())?;
        let kind = self.state.anatomies.kind(self.state.parts[slot].kind);
        if harms
            .iter()
            .all(|harm| math::snap(harm.amount * kind.factor(harm.layer, harm.kind)) == 0.0)
        {
            return Ok(0.0);
        }
        let damage = &mut self.state.parts[slot].damage;
        let bone_before = damage.on(Layer::Bone);
        let taken = harms.iter().fold(0.0, |sum, harm| sum + kind.inflict(damage, *harm));
        let fate = LossKind::of(kind, damage, bone_before);
        self.state.wake(slot);
        self.emit(BodyEvent::Wounded { part: self.state.part_ref(slot), damage: taken, source });
        self.note_attack(slot, source);
        self.open_wounds_of_blow(slot, harms, source, fate.is_none());
        if let Some(fate) = fate {
            self.mark_decisive(slot);
            self.apply(PendingLoss { part, fate, cause: DeathCause::Trauma }, source);
        }
        Ok(taken)
    }

    /// Removes damage, never below 0. Susceptibility plays no part in healing, and wounds stay:
    /// [`treat`](Self::treat) those.
    pub fn heal(&mut self, part: PartId, harm: Harm) -> Result<()> {
        let part = self.state.part_slot(part)?;
        harm.check()?;
        self.state.parts[part].damage.change(harm.layer, harm.kind, -harm.amount);
        self.state.wake(part);
        Ok(())
    }

    /// Cuts a part off, or takes an organ out. Its bone is spent as far as that does not destroy
    /// it. It and each part beyond it become separate loose parts, with their organs.
    pub fn sever(&mut self, part: PartId) -> Result<()> {
        let part = self.state.part_slot(part)?;
        let (kind, state) = (self.state.kind(part), &self.state.parts[part]);
        let refusal = match (state.parent, state.holder) {
            (None, Holder::Loose(_)) => Some("is already loose"),
            (None, Holder::Body(_)) => Some("is the root of its body, and cannot be severed"),
            (Some(_), _) => (!kind.severable).then_some("cannot be severed"),
        };
        if let Some(why) = refusal {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                format!("`{}` {why}", self.state.name(part)),
            ));
        }
        let bone_left = kind.capacity[Layer::Bone as usize] - state.damage.on(Layer::Bone);
        let bearable = kind.destroyed_at * (1.0 - SEVERING_MARGIN) - state.damage.total();
        let spent = math::max(math::min(bone_left, bearable), 0.0);
        self.state.parts[part].damage.change(Layer::Bone, DamageType::Slash, spent);
        self.come_off(part, Severance::Cut, self.departure(part));
        Ok(())
    }

    /// Destroys a part with its organs. The parts on it fall off.
    pub fn destroy(&mut self, part: PartId) -> Result<()> {
        let part = self.state.part_slot(part)?;
        self.perish(part, DeathCause::Trauma, self.departure(part));
        Ok(())
    }

    /// Destroys a creature's brains, wherever they are. Killing the dead does nothing.
    pub fn kill(&mut self, body: BodyId) -> Result<()> {
        let body = self.state.body_slot(body)?;
        while let Some(&brain) = self.state.bodies[body].brains.first() {
            self.perish(brain, DeathCause::Killed, self.departure(brain));
        }
        self.die(body, DeathCause::Killed);
        Ok(())
    }

    /// Removes a body with its attached parts, without a death. Parts that it lost earlier stay.
    pub fn despawn(&mut self, body: BodyId) -> Result<()> {
        let body = self.state.body_slot(body)?;
        for brain in self.state.bodies[body].brains.take() {
            self.state.parts[brain].brain_of = None;
        }
        if let Some(root) = self.state.bodies[body].root {
            self.vanish(root, self.departure(root));
        }
        self.forget_past_wounds(body);
        let origin = self.state.bodies.remove(body).origin;
        self.state.leave_origin(origin);
        Ok(())
    }

    /// Removes a part with all that is on it or in it. A creature whose last brain goes dies.
    pub fn despawn_part(&mut self, part: PartId) -> Result<()> {
        let part = self.state.part_slot(part)?;
        self.vanish(part, self.departure(part));
        Ok(())
    }

    pub(crate) fn apply(&mut self, loss: PendingLoss, source: Source) {
        // An earlier loss in the same tick may have taken the part with it, or set it loose.
        let Some(part) = self.state.parts.resolve(loss.part.0) else { return };
        let from = Departure { source, ..self.departure(part) };
        match loss.fate {
            LossKind::Destroyed => self.perish(part, loss.cause, from),
            LossKind::Severed if self.state.parts[part].parent.is_some() => {
                self.come_off(part, Severance::Cut, from)
            }
            LossKind::Severed => {}
        }
    }

    fn departure(&self, part: u32) -> Departure {
        let holder = self.state.parts[part].holder;
        Departure {
            owner: self.state.owner(holder),
            origin: self.state.origin_of(holder),
            attached: matches!(holder, Holder::Body(_)),
            source: Source::default(),
        }
    }

    /// Cuts a part from one that stays.
    fn come_off(&mut self, part: u32, how: Severance, from: Departure) {
        if how != Severance::Carried {
            self.leave_stump(part, true, from.source);
        }
        self.set_loose(part, how, from);
    }

    fn set_loose(&mut self, part: u32, how: Severance, from: Departure) {
        let reference = self.state.part_ref_of(part, from.owner, from.attached);
        self.emit(BodyEvent::Severed { part: reference, how });
        self.lose_items(part, reference, ItemFate::Dropped);
        if let Some(body) = from.owner.body.filter(|_| from.attached) {
            self.copy_wounds_to_past(part, body.index());
        }
        if how != Severance::Carried {
            self.state.unlink(part);
            self.state.parts[part].tourniquet = false;
            let holder = self.state.add_loose(part, from.origin);
            self.state.set_holder(part, holder);
        }
        let mut next = self.state.parts[part].first_child;
        while let Some(child) = next {
            next = self.state.parts[child].next_sibling;
            let how =
                if self.state.kind(child).organ { Severance::Carried } else { Severance::Fell };
            self.come_off(child, how, from);
        }
    }

    /// Destroys a part on or in one that stays. Tissue that died of starvation does not bleed.
    fn perish(&mut self, part: u32, cause: DeathCause, from: Departure) {
        let torn = cause == DeathCause::Trauma;
        if torn || !self.state.kind(part).organ {
            self.leave_stump(part, torn, from.source);
        }
        self.break_up(part, cause, from);
    }

    fn break_up(&mut self, part: u32, cause: DeathCause, from: Departure) {
        let reference = self.state.part_ref_of(part, from.owner, from.attached);
        self.emit(BodyEvent::Destroyed { part: reference });
        self.lose_items(part, reference, ItemFate::Destroyed);
        self.retire_wounds(part, |_| true);
        while let Some(child) = self.state.parts[part].first_child {
            if self.state.kind(child).organ {
                self.break_up(child, cause, from);
            } else {
                self.set_loose(child, Severance::Fell, from);
            }
        }
        self.release(part, cause);
    }

    fn vanish(&mut self, part: u32, from: Departure) {
        let reference = self.state.part_ref_of(part, from.owner, from.attached);
        self.emit(BodyEvent::Despawned { part: reference });
        self.lose_items(part, reference, ItemFate::Destroyed);
        self.retire_wounds(part, |_| true);
        while let Some(child) = self.state.parts[part].first_child {
            self.vanish(child, from);
        }
        self.release(part, DeathCause::BrainCutOff);
    }

    /// Frees a part that has no children left.
    fn release(&mut self, part: u32, cause: DeathCause) {
        self.state.remove_attachments(part, |_| true);
        self.state.unlink(part);
        let mind = self.state.parts.remove(part).brain_of;
        if let Some(body) = mind.and_then(|body| self.state.bodies.resolve(body.0)) {
            self.state.invalidate(Holder::Body(body));
            self.state.bodies[body].brains.retain(|brain| *brain != part);
            if self.state.bodies[body].brains.is_empty() {
                self.die(body, cause);
            }
        }
    }

    fn die(&mut self, slot: u32, cause: DeathCause) {
        let body = &mut self.state.bodies[slot];
        if body.death.is_none() {
            body.death = Some(cause);
            body.history.died_at = self.state.tick;
            body.physiology = body.physiology.after_death();
            let (name, tag) = (body.name, body.tag);
            self.state.invalidate(Holder::Body(slot));
            let source = self.chief_source(slot);
            self.emit(BodyEvent::Died { body: self.state.body_id(slot), name, tag, cause, source });
        }
    }
}
