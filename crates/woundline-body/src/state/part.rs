//! The state of a part, and of whatever holds it.

use woundline_core::Name;

use crate::values::{BodyId, Damage, DeathCause};

#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) kind: u32,
    pub(crate) name: u32,
    pub(crate) tag: u64,
    pub(crate) holder: Holder,
    pub(crate) parent: Option<u32>,
    pub(crate) first_child: Option<u32>,
    pub(crate) next_sibling: Option<u32>,
    pub(crate) first_attachment: Option<u32>,
    pub(crate) first_wound: Option<u32>,
    /// For a brain, the creature that it keeps alive.
    pub(crate) brain_of: Option<BodyId>,
    /// Stored oxygen, in seconds of the part's own need, so that a supply that just meets the need
    /// leaves it exactly unchanged. Below 0, it is a shortfall that is yet to be dealt as damage.
    pub(crate) reserve_s: f64,
    pub(crate) heart_bpm: f64,
    pub(crate) rhythm: Rhythm,
    pub(crate) tourniquet: bool,
    /// Why it is short of oxygen. This is judged at the onset, as later the heart has failed too.
    pub(crate) starving: Option<DeathCause>,
    pub(crate) bleeding: bool,
    /// Its last step failed, so another failure raises no second event.
    pub(crate) faulted: bool,
    /// A cache, rebuilt with its body's summary.
    pub(crate) perfused: bool,
    /// A cache too: no blood comes, and it starves so slowly that it is stepped only in rounds.
    pub(crate) waits: bool,
    pub(crate) damage: Damage,
    pub(crate) armour: Worn,
}

/// The armour on a part. A durability of 0 is none.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Worn {
    /// An index into the names.
    pub(crate) kind: u32,
    pub(crate) durability: f32,
}

/// What decides a heart's rate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rhythm {
    /// It follows the reflex, if the body has one.
    Free,
    /// The game has set its rate.
    Held,
    /// It has stopped for lack of oxygen.
    Arrested,
    /// It quivers, until it is shocked back or has starved.
    Fibrillating,
}

/// What owns the tree that a part is in: a slot among the bodies, or among the loose parts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holder {
    Body(u32),
    Loose(u32),
}

/// A part that is in no body and in no other part, with whatever is in it or on it.
#[derive(Clone, Copy)]
pub(crate) struct LoosePart {
    pub(crate) root: u32,
    pub(crate) origin: u32,
    /// The tick from which its lifetime counts, once it has one.
    pub(crate) since: Option<PackedTick>,
}

/// A tick in two halves, which need no padding. Every part has room reserved for one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PackedTick([u32; 2]);

impl PackedTick {
    pub(crate) fn new(tick: u64) -> Self {
        Self([tick as u32, (tick >> 32) as u32])
    }

    pub(crate) fn get(self) -> u64 {
        u64::from(self.0[0]) | u64::from(self.0[1]) << 32
    }
}

/// A reference-counted [`Owner`] that a body shares with the parts that it loses. It is made at
/// spawning, so that severing never needs a free slot, and lasts until the last of them is gone.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) owner: Owner,
    pub(crate) users: u32,
}

/// The body that a part is in or came from. It is a copy, since a loose part may outlast the body.
#[derive(Clone, Copy, Default)]
pub(crate) struct Owner {
    pub(crate) body: Option<BodyId>,
    pub(crate) name: Name,
    pub(crate) tag: u64,
}
