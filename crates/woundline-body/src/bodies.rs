//! The pool of bodies: making it, its clock, its events and its hash.

use std::collections::BTreeMap;

use woundline_core::{
    Error, ErrorKind, Name, Result,
    arena::Arena,
    clock::{Advanced, Clock},
    digest::Digest,
    memory,
};

use crate::{
    Anatomy, BodyEvent, BodyId, EffectFn, Event, PartId, PartRef, Settings,
    anatomy::{PartKind, Physiology, Plan},
    injury::Doom,
    state::{Holder, Owner, State},
};

/// Room for the events of a busy tick, so that the buffer seldom has to grow.
const EVENT_ROOM: usize = 1024;

/// Every body and loose part of a game, on one metabolic clock.
///
/// Change them with the methods here, then call [`step`](Self::step) or
/// [`advance`](Self::advance), read [`events`](Self::events), and clear them. A method that
/// returns an error has changed nothing.
pub struct Bodies {
    pub(crate) settings: Settings,
    /// Each anatomy in use, with the index in `kinds` of its first part.
    pub(crate) anatomies: Vec<(Anatomy, u32)>,
    pub(crate) kinds: Vec<PartKind>,
    pub(crate) effect_code: BTreeMap<Name, EffectFn>,
    pub(crate) state: State,
    /// Parts that this tick has spent. They go once all are stepped, so none is stepped twice.
    pub(crate) doomed: Vec<Doom>,
    events: Vec<Event>,
    clock: Clock,
}

impl Bodies {
    /// Reserves the pools that `settings` asks for.
    pub fn new(settings: &Settings) -> Result<Self> {
        settings.check()?;
        let pools = &settings.bodies;
        let state = State {
            tick: 0,
            bodies: Arena::new(pools.capacity)?,
            loose: Arena::new(pools.part_capacity)?,
            parts: Arena::new(pools.part_capacity)?,
            attachments: Arena::new(pools.attachment_capacity)?,
            wounds: Arena::new(pools.wound_capacity)?,
            refused_wounds: 0,
            origins: Arena::new(pools.origin_capacity())?,
            // Room for every part and weapon of a large game, so that a new one costs no allocation.
            names: Vec::with_capacity(512),
            dormant: memory::reserved(pools.capacity)?,
        };
        Ok(Self {
            settings: settings.clone(),
            anatomies: Vec::new(),
            kinds: Vec::new(),
            effect_code: BTreeMap::new(),
            state,
            doomed: memory::reserved(pools.part_capacity)?,
            events: Vec::with_capacity(EVENT_ROOM),
            clock: Clock::default(),
        })
    }

    /// Runs the metabolic ticks that are due after `seconds` more of the game's time. After a
    /// stall it runs `bodies.max_catch_up_s` of them, and reports the rest as skipped.
    pub fn advance(&mut self, seconds: f64) -> Result<Advanced> {
        let rate = self.settings.metabolic_rate();
        let limit = (self.settings.bodies.max_catch_up_s * rate) as u64;
        let advanced = self.clock.advance(seconds, rate, limit.max(1))?;
        (0..advanced.ticks).for_each(|_| self.step());
        Ok(advanced)
    }

    /// How many metabolic ticks have run.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What has happened since [`clear_events`](Self::clear_events). None is ever dropped.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Forgets the events, and keeps their buffer.
    pub fn clear_events(&mut self) {
        self.events.clear();
    }

    /// A hash of everything that can affect the future, the same on every machine.
    pub fn hash(&self) -> u64 {
        let digest = Digest::default().value(&self.settings).value(&self.state);
        self.anatomies
            .iter()
            .fold(digest, |digest, (anatomy, _)| digest.word(anatomy.digest))
            .finish()
    }

    pub(crate) fn emit(&mut self, kind: BodyEvent) {
        self.events.push(Event { tick: self.state.tick, kind });
    }

    pub(crate) fn body_slot(&self, body: BodyId) -> Result<u32> {
        let stale = || Error::new(ErrorKind::StaleId, "stale body id: the body is gone");
        self.state.bodies.resolve(body.0).ok_or_else(stale)
    }

    pub(crate) fn part_slot(&self, part: PartId) -> Result<u32> {
        let stale = || Error::new(ErrorKind::StaleId, "stale part id: the part is gone");
        self.state.parts.resolve(part.0).ok_or_else(stale)
    }

    pub(crate) fn body_id(&self, body: u32) -> BodyId {
        BodyId(self.state.bodies.key(body))
    }

    pub(crate) fn part_id(&self, part: u32) -> PartId {
        PartId(self.state.parts.key(part))
    }

    pub(crate) fn kind(&self, part: u32) -> &PartKind {
        &self.kinds[self.state.parts[part].kind as usize]
    }

    pub(crate) fn name(&self, part: u32) -> &Name {
        &self.state.names[self.state.parts[part].name as usize]
    }

    pub(crate) fn plan(&self, body: u32) -> &Plan {
        &self.anatomies[self.state.bodies[body].anatomy as usize].0.plan
    }

    /// The figures that a part's wounds follow: its body's, or while it is loose its own anatomy's.
    pub(crate) fn physiology_over(&self, part: u32) -> Option<&Physiology> {
        let part = &self.state.parts[part];
        match part.holder {
            Holder::Body(body) => self.plan(body),
            Holder::Loose(_) => &self.anatomy_of(part.kind).0.plan,
        }
        .physiology()
    }

    /// The anatomy that a kind of part is from, and the kind's place in it.
    pub(crate) fn anatomy_of(&self, kind: u32) -> (&Anatomy, u32) {
        let later = self.anatomies.partition_point(|(_, first)| *first <= kind);
        let (anatomy, first) = &self.anatomies[later - 1];
        (anatomy, kind - first)
    }

    pub(crate) fn seconds_at(&self, tick: u64) -> f64 {
        tick as f64 / self.settings.metabolic_rate()
    }

    pub(crate) fn owner(&self, holder: Holder) -> Owner {
        self.state.origins[self.state.origin_of(holder)].owner
    }

    pub(crate) fn part_ref(&self, part: u32) -> PartRef {
        let holder = self.state.parts[part].holder;
        self.part_ref_of(part, self.owner(holder), matches!(holder, Holder::Body(_)))
    }

    /// For a part whose holder may already be gone.
    pub(crate) fn part_ref_of(&self, part: u32, owner: Owner, attached: bool) -> PartRef {
        PartRef {
            id: self.part_id(part),
            name: *self.name(part),
            tag: self.state.parts[part].tag,
            attached,
            body: owner.body,
            body_name: owner.name,
            body_tag: owner.tag,
        }
    }
}

impl std::fmt::Debug for Bodies {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bodies")
            .field("tick", &self.state.tick)
            .field("bodies", &self.state.bodies.count())
            .field("parts", &self.state.parts.count())
            .finish_non_exhaustive()
    }
}
