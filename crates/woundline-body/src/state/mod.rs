//! The flat data that decides the future of bodies, and the ways to look it up and relink it. It
//! holds no rules. Links are slot numbers in the arenas, never pointers.

mod anatomies;
mod attachment;
mod body;
mod conditions;
mod directory;
mod index;
mod lists;
mod names;
mod part;
mod places;
mod summary;
mod track;
mod tree;
mod wound;
mod wound_lists;

use woundline_core::{Error, ErrorKind, Name, Result, arena::Arena, armour::Armour, memory};

use crate::{
    anatomy::{PartKind, Physiology, Plan},
    settings::Pools,
    values::{BodyEvent, BodyId, Event, PartId, PartRef},
};
use anatomies::Anatomies;
pub use attachment::*;
pub(crate) use body::*;
pub(crate) use conditions::*;
use directory::Directory;
use index::Index;
pub(crate) use names::*;
pub(crate) use part::*;
pub(crate) use summary::*;
pub(crate) use track::*;
pub(crate) use wound::*;

/// Every body, part and wound. A save holds all of it but the caches.
pub(crate) struct State {
    pub(crate) tick: u64,
    pub(crate) bodies: Arena<Body>,
    pub(crate) loose: Arena<LoosePart>,
    pub(crate) parts: Arena<Part>,
    pub(crate) attachments: Arena<Attachment>,
    pub(crate) wounds: Arena<Wound>,
    /// How many wounds have ever been dropped, for lack of both room and a wound to merge into.
    pub(crate) refused_wounds: u64,
    pub(crate) origins: Arena<Origin>,
    pub(crate) tracks: Arena<TrackRecord>,
    /// How many blows the game has struck. It keys the next one's random draws.
    pub(crate) strikes: u64,
    /// The names of parts and weapons, each once. Parts and wounds store an index into this.
    pub(crate) names: Names,
    /// Hashed by their digests, and saved as their files.
    pub(crate) anatomies: Anatomies,
    /// By body slot: the last tick changed nothing, so the next can skip the body. It is kept out
    /// of [`Body`] so that skipping one does not fetch it from memory.
    pub(crate) asleep: Vec<bool>,
    pub(crate) directory: Directory,
    /// A cache: the wounds by their list and attacker, in the order of that list.
    wounds_by_attacker: Index,
    /// By a part's slot, wrapped round: a guess at its last wound, which is checked before use.
    last_wounds: Vec<u32>,
    /// The metabolic rate, which turns ticks into seconds.
    ticks_per_s: f64,
}

impl State {
    /// Reserves all the memory that stepping will need.
    pub(crate) fn new(pools: &Pools) -> Result<Self> {
        Ok(Self {
            tick: 0,
            bodies: Arena::new(pools.capacity)?,
            loose: Arena::new(pools.part_capacity)?,
            parts: Arena::new(pools.part_capacity)?,
            attachments: Arena::new(pools.attachment_capacity)?,
            wounds: Arena::new(pools.wound_capacity)?,
            refused_wounds: 0,
            origins: Arena::new(pools.origin_capacity())?,
            tracks: Arena::new(pools.track_capacity())?,
            strikes: 0,
            names: Names::new()?,
            anatomies: Anatomies::default(),
            asleep: memory::reserved(pools.capacity)?,
            directory: Directory::new(pools)?,
            wounds_by_attacker: Index::new(pools.wound_capacity, pools.wound_capacity)?,
            last_wounds: vec![0; wound_lists::HINTS],
            ticks_per_s: pools.metabolic_rate,
        })
    }

    /// Becomes the same as a state that was made with the same settings, reusing its own memory.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        (self.tick, self.refused_wounds) = (other.tick, other.refused_wounds);
        self.bodies.copy_from(&other.bodies);
        self.loose.copy_from(&other.loose);
        self.parts.copy_from(&other.parts);
        self.attachments.copy_from(&other.attachments);
        self.wounds.copy_from(&other.wounds);
        self.origins.copy_from(&other.origins);
        self.tracks.copy_from(&other.tracks);
        self.strikes = other.strikes;
        self.names.copy_from(&other.names);
        self.anatomies.copy_from(&other.anatomies);
        self.asleep.clone_from(&other.asleep);
        self.directory.copy_from(&other.directory);
        self.wounds_by_attacker.copy_from(&other.wounds_by_attacker);
    }

    pub(crate) fn seconds_at(&self, tick: u64) -> f64 {
        tick as f64 / self.ticks_per_s
    }

    /// Stamps an event with the present tick.
    pub(crate) fn event(&self, kind: BodyEvent) -> Event {
        Event { tick: self.tick, kind }
    }

    pub(crate) fn body_slot(&self, body: BodyId) -> Result<u32> {
        let stale = || Error::new(ErrorKind::StaleId, "stale body id: the body is gone");
        self.bodies.resolve(body.0).ok_or_else(stale)
    }

    pub(crate) fn part_slot(&self, part: PartId) -> Result<u32> {
        let stale = || Error::new(ErrorKind::StaleId, "stale part id: the part is gone");
        self.parts.resolve(part.0).ok_or_else(stale)
    }

    pub(crate) fn body_id(&self, body: u32) -> BodyId {
        BodyId(self.bodies.key(body))
    }

    pub(crate) fn part_id(&self, part: u32) -> PartId {
        PartId(self.parts.key(part))
    }

    pub(crate) fn kind(&self, part: u32) -> &PartKind {
        self.anatomies.kind(self.parts[part].kind)
    }

    pub(crate) fn name(&self, part: u32) -> &Name {
        &self.names[self.parts[part].name as usize]
    }

    pub(crate) fn plan(&self, body: u32) -> &Plan {
        &self.anatomies.get(self.bodies[body].anatomy).plan
    }

    /// The figures that a part's wounds follow: those of its body, or of its own anatomy if it is
    /// loose.
    pub(crate) fn physiology_of(&self, part: u32) -> Option<&Physiology> {
        let part = &self.parts[part];
        match part.holder {
            Holder::Body(body) => self.plan(body).physiology(),
            Holder::Loose(_) => self.anatomies.of_kind(part.kind).0.plan.physiology(),
        }
    }

    pub(crate) fn owner(&self, holder: Holder) -> Owner {
        self.origins[self.origin_of(holder)].owner
    }

    pub(crate) fn part_ref(&self, part: u32) -> PartRef {
        let holder = self.parts[part].holder;
        self.part_ref_of(part, self.owner(holder), matches!(holder, Holder::Body(_)))
    }

    /// As [`part_ref`](Self::part_ref), for a part whose holder may already have been removed.
    pub(crate) fn part_ref_of(&self, part: u32, owner: Owner, attached: bool) -> PartRef {
        PartRef {
            id: self.part_id(part),
            name: *self.name(part),
            tag: self.parts[part].tag,
            attached,
            body: owner.body,
            body_name: owner.name,
            body_tag: owner.tag,
        }
    }

    /// The armour on a part.
    pub(crate) fn armour_on(&self, part: u32) -> Option<Armour> {
        let Worn { kind, durability } = self.parts[part].armour;
        (durability > 0.0).then(|| Armour::new(self.names[kind as usize], durability))
    }

    /// The error for a call that does not apply to a part. `why` follows the part's name.
    pub(crate) fn refusal(&self, part: u32, why: &str) -> Error {
        Error::new(ErrorKind::NotApplicable, format!("`{}` {why}", self.name(part)))
    }
}
