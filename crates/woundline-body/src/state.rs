//! The flat data that decides the future of bodies. Links are slot numbers, never pointers.

use arrayvec::ArrayVec;
use serde::Serialize;
use woundline_core::{Name, arena::Arena, define_id};

use crate::{DeathCause, anatomy::MAX_BRAINS, attachment::Attachment, damage::Damage};

define_id! {
    /// A creature. It lasts through death and the loss of every part, until it is despawned.
    BodyId
}

define_id! {
    /// A limb or organ. It keeps its id when it is severed or attached again.
    PartId
}

#[derive(Serialize)]
pub(crate) struct State {
    pub(crate) tick: u64,
    pub(crate) bodies: Arena<Body>,
    pub(crate) loose: Arena<Loose>,
    pub(crate) parts: Arena<Part>,
    pub(crate) attachments: Arena<Attachment>,
    /// Part names, each once, so that a part carries four bytes and not the text.
    pub(crate) names: Vec<Name>,
}

#[derive(Serialize)]
pub(crate) struct Body {
    pub(crate) name: Name,
    pub(crate) tag: u64,
    pub(crate) anatomy: u32,
    pub(crate) root: Option<u32>,
    /// The brains that keep it alive, wherever they are.
    pub(crate) brains: ArrayVec<u32, MAX_BRAINS>,
    pub(crate) death: Option<DeathCause>,
    pub(crate) suspended: bool,
    pub(crate) faulted: bool,
    pub(crate) blood: Blood,
    /// `None` from a change of the parts until the next tick derives it again.
    #[serde(skip)]
    pub(crate) supply: Option<Supply>,
    /// The last tick changed nothing but the beat, so the next would not either.
    #[serde(skip)]
    pub(crate) asleep: bool,
}

/// `f64`, since one tick's change to a slow sum is lost in an `f32`.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Blood {
    pub(crate) volume_ml: f64,
    pub(crate) lost_ml: f64,
    pub(crate) oxygen_mmol: f64,
    /// How far the next heartbeat has come, from 0 to 1.
    pub(crate) beat: f64,
}

/// What follows from a body's parts and how they are joined.
#[derive(Clone, Copy, Default)]
pub(crate) struct Supply {
    pub(crate) parts: u32,
    pub(crate) perfused: u32,
    pub(crate) demand_mmol_per_s: f64,
    pub(crate) lungs_mmol_per_s: f64,
    pub(crate) bpm: f64,
}

/// A part that is in no body and in no other part, with whatever is in it or on it.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Loose {
    pub(crate) root: u32,
    pub(crate) owner: Owner,
}

/// The body that a part is in or came from, by value, as a loose part may outlast it.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Owner {
    pub(crate) body: Option<BodyId>,
    pub(crate) name: Name,
    pub(crate) tag: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Holder {
    Body(u32),
    Loose(u32),
}

#[derive(Serialize)]
pub(crate) struct Part {
    pub(crate) kind: u32,
    pub(crate) name: u32,
    pub(crate) tag: u64,
    pub(crate) holder: Holder,
    pub(crate) parent: Option<u32>,
    pub(crate) first_child: Option<u32>,
    pub(crate) next_sibling: Option<u32>,
    pub(crate) first_attachment: Option<u32>,
    /// For a brain, the creature that lives in it.
    pub(crate) mind: Option<BodyId>,
    /// In seconds of the part's own need, which makes a supply that just meets the need exact.
    pub(crate) reserve_s: f64,
    pub(crate) heart_bpm: f64,
    /// Why it is short of oxygen, judged at the onset: by the end the heart has failed too.
    pub(crate) starving: Option<DeathCause>,
    pub(crate) bleeding: bool,
    pub(crate) faulted: bool,
    #[serde(skip)]
    pub(crate) perfused: bool,
    pub(crate) damage: Damage,
}
