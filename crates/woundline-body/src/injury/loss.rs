//! Losing a part by severing, destruction or despawning, and the death that may follow.

use woundline_core::{Result, math, source::Source};

use super::{
    blame::{self, Basis},
    incapacity, opening, past_wounds,
};
use crate::{
    anatomy::PartKind,
    state::{AttachmentKind, Holder, Owner, PackedSource, PackedTick, State, VitalOrgans, Worn},
    values::{
        ArmourFate, BodyEvent, Condition, Damage, DamageType, DeathCause, Event, ItemFate, Layer,
        PartId, PartRef, Severance,
    },
};

/// A forced severing stops this share short of the damage that would destroy the part.
const SEVERING_MARGIN: f32 = 0.001;

#[derive(Clone, Copy)]
pub(crate) enum LossKind {
    Severed,
    Destroyed,
}

impl LossKind {
    /// How a part with this damage is lost, if it is. Only fresh damage to a spent bone severs, so
    /// that a severed limb can be attached again.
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

/// A part that has taken too much damage, and has not yet been removed.
#[derive(Clone, Copy)]
pub(crate) struct PendingLoss {
    pub(crate) part: PartId,
    pub(crate) kind: LossKind,
    /// What its creature dies of, if the part is or holds the last brain.
    pub(crate) cause: DeathCause,
}

impl PendingLoss {
    /// `source` is whoever took the part, or `None` if it starved or the game named nobody.
    pub(crate) fn apply(self, state: &mut State, events: &mut Vec<Event>, source: Option<Source>) {
        // An earlier loss in the same tick may have taken the part with it, or set it loose.
        let Some(part) = state.parts.resolve(self.part.0) else { return };
        if matches!(self.kind, LossKind::Severed) && state.parts[part].parent.is_none() {
            return;
        }
        let victim = blame::living_victim(state, part);
        let is_vital = |each: u32| {
            state.kind(each).vital && matches!(state.parts[each].holder, Holder::Body(_))
        };
        let is_fatal = state.subtree(part).any(is_vital);
        let organs = source.map(|source| blame::charge_with_organs(state, part, source.instigator));
        let blame = (source.unwrap_or_default(), organs.unwrap_or_default());
        let mut removal = Removal { blame, ..Removal::of(state, events, part) };
        match self.kind {
            LossKind::Destroyed => removal.destroy(part, self.cause),
            LossKind::Severed => removal.sever(part, Severance::Cut),
        }
        match victim {
            Some(body) if is_fatal => end_life(state, events, body, self.cause),
            Some(body) => incapacity::update(state, events, body),
            None => {}
        }
    }
}

/// The game takes a part, in the name of `source` if it gives one.
fn take(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    kind: LossKind,
    source: Option<Source>,
) {
    match (source, blame::living_victim(state, part)) {
        (Some(source), _) => _ = blame::begin_attack(state, part, source),
        (None, Some(body)) => {
            blame::acquit_closed_wounds(state, body);
            // Nobody took these organs, so whoever had wounded them has no blame for their loss.
            blame::charge_with_organs(state, part, 0);
        }
        (None, None) => {}
    }
    PendingLoss { part: state.part_id(part), kind, cause: DeathCause::Trauma }
        .apply(state, events, source);
}

pub(crate) fn sever(
    state: &mut State,
    events: &mut Vec<Event>,
    slot: u32,
    source: Option<Source>,
) -> Result<()> {
    let (kind, part) = (state.kind(slot), &state.parts[slot]);
    let why_not = match (part.parent, part.holder) {
        (None, Holder::Loose(_)) => Some("is already loose"),
        (None, Holder::Body(_)) => Some("is the root of its body, and cannot be severed"),
        (Some(_), _) => (!kind.severable).then_some("cannot be severed"),
    };
    if let Some(why) = why_not {
        return Err(state.refusal(slot, why));
    }
    let bone_left = kind.capacity[Layer::Bone as usize] - part.damage.on(Layer::Bone);
    let bearable = kind.destroyed_at * (1.0 - SEVERING_MARGIN) - part.damage.total();
    let spent = math::max(math::min(bone_left, bearable), 0.0);
    state.parts[slot].damage.change(Layer::Bone, DamageType::Slash, spent);
    take(state, events, slot, LossKind::Severed, source);
    Ok(())
}

pub(crate) fn destroy(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    source: Option<Source>,
) {
    take(state, events, part, LossKind::Destroyed, source);
}

/// Without a source, the body keeps the blame that it has.
pub(crate) fn kill(state: &mut State, events: &mut Vec<Event>, body: u32, source: Option<Source>) {
    if state.bodies[body].death.is_some() {
        return;
    }
    blame::acquit_closed_wounds(state, body);
    if let Some(source) = source {
        state.bodies[body].history.last_attack = Some(PackedSource::new(source, &mut state.names));
    }
    end_life(state, events, body, DeathCause::Killed);
}

/// Destroys a creature's brains without a wound, so that it dies of `cause`.
pub(crate) fn end_life(state: &mut State, events: &mut Vec<Event>, body: u32, cause: DeathCause) {
    while let Some(&brain) = state.bodies[body].brains.first() {
        Removal::of(state, events, brain).destroy_with_organs(brain, cause);
    }
    die(state, events, body, cause);
}

/// Despawns the loose parts that came from a body, but none that holds another's living brain.
fn despawn_pieces(state: &mut State, events: &mut Vec<Event>, body: u32) {
    for root in state.pieces([state.bodies[body].origin]) {
        if blame::living_victim(state, root).is_none() {
            despawn_part(state, events, root);
        }
    }
}

/// Despawns each loose part that has lain for `life_ticks`, unless it holds a living brain.
pub(crate) fn expire_loose_parts(state: &mut State, events: &mut Vec<Event>, life_ticks: u64) {
    for slot in 0..state.loose.end() {
        let Some(loose) = state.loose.get_mut(slot) else { continue };
        let (root, since) =
            (loose.root, loose.since.get_or_insert(PackedTick::new(state.tick - 1)).get());
        if state.tick.saturating_sub(since) >= life_ticks
            && blame::living_victim(state, root).is_none()
        {
            despawn_part(state, events, root);
        }
    }
}

pub(crate) fn despawn_body(
    state: &mut State,
    events: &mut Vec<Event>,
    body: u32,
    with_pieces: bool,
) {
    // Releasing its brains first keeps their removal from counting as a death.
    for brain in state.bodies[body].brains.take() {
        state.parts[brain].brain_of = None;
    }
    if let Some(root) = state.bodies[body].root {
        Removal::of(state, events, root).despawn(root);
    }
    if with_pieces {
        despawn_pieces(state, events, body);
    }
    while let Some(track) = state.bodies[body].history.first_track {
        state.bodies[body].history.first_track = state.tracks.remove(track).next;
    }
    past_wounds::forget_all(state, body);
    state.remove_body(body);
}

pub(crate) fn despawn_part(state: &mut State, events: &mut Vec<Event>, part: u32) {
    let victim = blame::living_victim(state, part);
    Removal::of(state, events, part).despawn(part);
    victim.into_iter().for_each(|body| incapacity::update(state, events, body));
}

/// The removal of one part and all that is on it or in it. It notes their owner at the start, since
/// their holder may be gone before the last event is raised.
struct Removal<'a> {
    state: &'a mut State,
    events: &'a mut Vec<Event>,
    owner: Owner,
    origin: u32,
    attached: bool,
    /// Who is to blame for the stumps, and the organs whose loss the first must record.
    blame: (Source, VitalOrgans),
}

impl<'a> Removal<'a> {
    fn of(state: &'a mut State, events: &'a mut Vec<Event>, part: u32) -> Self {
        let holder = state.parts[part].holder;
        let (owner, origin) = (state.owner(holder), state.origin_of(holder));
        let attached = matches!(holder, Holder::Body(_));
        Self { state, events, owner, origin, attached, blame: Default::default() }
    }

    fn leave_stump(&mut self, part: u32, bleeds: bool) {
        let (source, organs) = (self.blame.0, std::mem::take(&mut self.blame.1));
        if !opening::leave_stump(self.state, self.events, part, bleeds, (source, organs)) {
            opening::record_loss(self.state, part, source, organs);
        }
    }

    /// Cuts a part from a parent that goes on existing, and so gets a stump.
    fn sever(&mut self, part: u32, how: Severance) {
        if how != Severance::Carried {
            self.leave_stump(part, true);
        }
        self.set_loose(part, how);
    }

    fn set_loose(&mut self, part: u32, how: Severance) {
        self.announce(part, ItemFate::Dropped, |part| BodyEvent::Severed { part, how });
        if let Some(body) = self.owner.body.filter(|_| self.attached) {
            past_wounds::copy_from_part(self.state, part, body.index());
        }
        if how != Severance::Carried {
            self.state.unlink(part);
            self.state.parts[part].tourniquet = false;
            let holder = self.state.add_loose(part, self.origin);
            self.state.set_holder(part, holder);
        }
        let mut next = self.state.parts[part].first_child;
        while let Some(child) = next {
            next = self.state.parts[child].next_sibling;
            let organ = self.state.kind(child).organ;
            self.sever(child, if organ { Severance::Carried } else { Severance::Fell });
        }
    }

    /// Destroys a part whose parent goes on existing. Tissue that starved to death does not bleed.
    fn destroy(&mut self, part: u32, cause: DeathCause) {
        let torn = cause == DeathCause::Trauma;
        if torn || !self.state.kind(part).organ {
            self.leave_stump(part, torn);
        }
        if torn && self.state.physiology_of(part).is_some() {
            opening::leave_leak(self.state, self.events, part, self.blame.0);
        }
        self.destroy_with_organs(part, cause);
    }

    fn destroy_with_organs(&mut self, part: u32, cause: DeathCause) {
        self.announce(part, ItemFate::Destroyed, |part| BodyEvent::Destroyed { part });
        past_wounds::retire(self.state, part, |_| true);
        while let Some(child) = self.state.parts[part].first_child {
            if self.state.kind(child).organ {
                self.destroy_with_organs(child, cause);
            } else {
                self.set_loose(child, Severance::Fell);
            }
        }
        self.free(part, cause);
    }

    fn despawn(&mut self, part: u32) {
        self.announce(part, ItemFate::Destroyed, |part| BodyEvent::Despawned { part });
        past_wounds::retire(self.state, part, |_| true);
        while let Some(child) = self.state.parts[part].first_child {
            self.despawn(child);
        }
        self.free(part, DeathCause::BrainCutOff);
    }

    /// Raises the event of a part's leaving, and takes its items and armour off it with an event for each.
    fn announce(&mut self, slot: u32, fate: ItemFate, event: impl FnOnce(PartRef) -> BodyEvent) {
        let part = self.state.part_ref_of(slot, self.owner, self.attached);
        let items = self.state.items_on(slot).map(|item| BodyEvent::ItemLost { part, item, fate });
        self.events
            .extend([event(part)].into_iter().chain(items).map(|kind| self.state.event(kind)));
        self.state.remove_attachments(slot, |kind| matches!(kind, AttachmentKind::Item(_)));
        if let Some(armour) = self.state.armour_on(slot) {
            self.state.parts[slot].armour = Worn::default();
            let fate =
                if fate == ItemFate::Dropped { ArmourFate::Dropped } else { ArmourFate::Destroyed };
            self.events.push(self.state.event(BodyEvent::ArmourLost { part, armour, fate }));
        }
    }

    /// Frees the slot of a part that has no children left. A creature whose last brain it was dies.
    fn free(&mut self, part: u32, cause: DeathCause) {
        let state = &mut *self.state;
        state.remove_attachments(part, |_| true);
        state.unlink(part);
        let brain_of = state.parts.remove(part).brain_of;
        if let Some(body) = brain_of.and_then(|body| state.bodies.resolve(body.0)) {
            state.invalidate(Holder::Body(body));
            state.bodies[body].brains.retain(|brain| *brain != part);
            if state.bodies[body].brains.is_empty() {
                die(state, self.events, body, cause);
            }
        }
    }
}

fn die(state: &mut State, events: &mut Vec<Event>, slot: u32, cause: DeathCause) {
    if state.bodies[slot].death.is_some() {
        return;
    }
    if state.plan(slot).physiology().is_some() && cause != DeathCause::Killed {
        let culprit = blame::named_culprit(state, slot, Basis::of_failure(state, slot, cause));
        state.bodies[slot].history.last_attack = culprit;
    }
    let body = &mut state.bodies[slot];
    body.death = Some(cause);
    body.history.died_at = state.tick;
    if body.conditions.fibrillated {
        body.conditions.announced |= Condition::Fibrillation.bit();
    }
    body.physiology = body.physiology.after_death();
    let (name, tag, was_down) = (body.name, body.tag, std::mem::replace(&mut body.down, true));
    state.invalidate(Holder::Body(slot));
    let (body, source) = (state.body_id(slot), blame::chief_source(state, slot));
    if !was_down {
        events.push(state.event(BodyEvent::Downed { body, name, tag, source }));
    }
    events.push(state.event(BodyEvent::Died { body, name, tag, cause, source }));
}
