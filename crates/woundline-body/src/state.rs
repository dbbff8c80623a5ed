//! The flat data that decides the future of bodies. Links are slot numbers, never pointers.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use woundline_core::{Name, arena::Arena, define_id, math};

use crate::{
    Air, DeathCause, anatomy::MAX_BRAINS, attachment::Attachment, autopsy::Record, damage::Damage,
    physiology::Inner, supply::Supply, wound::Wound,
};

define_id! {
    /// A creature. It lasts through death and the loss of every part, until it is despawned.
    BodyId
}

define_id! {
    /// A limb or organ. It keeps its id when it is severed or attached again.
    PartId
}

/// Whether a stored amount could be real. Sums and products of such amounts stay finite.
pub(crate) fn is_plausible(amount: impl Into<f64>) -> bool {
    (0.0..=1e18).contains(&amount.into())
}

#[derive(Serialize)]
pub(crate) struct State {
    pub(crate) tick: u64,
    pub(crate) bodies: Arena<Body>,
    pub(crate) loose: Arena<Loose>,
    pub(crate) parts: Arena<Part>,
    pub(crate) attachments: Arena<Attachment>,
    pub(crate) wounds: Arena<Wound>,
    /// Wounds that found neither room nor another to merge with, ever.
    pub(crate) refused_wounds: u64,
    pub(crate) origins: Arena<Origin>,
    /// The names of parts and weapons, each once, so that a user carries four bytes and not the text.
    pub(crate) names: Vec<Name>,
    /// By body: the last tick changed nothing, so the next would not either. It lies apart from
    /// the bodies so that passing over one does not fetch it from memory.
    #[serde(skip)]
    pub(crate) dormant: Vec<bool>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Body {
    pub(crate) name: Name,
    pub(crate) tag: u64,
    pub(crate) anatomy: u32,
    pub(crate) origin: u32,
    pub(crate) root: Option<u32>,
    /// The brains that keep it alive, wherever they are.
    pub(crate) brains: ArrayVec<u32, MAX_BRAINS>,
    pub(crate) death: Option<DeathCause>,
    pub(crate) suspended: bool,
    pub(crate) faulted: bool,
    pub(crate) air: Air,
    pub(crate) blood: Blood,
    /// Stays at rest in a body without a physiology.
    pub(crate) inner: Inner,
    pub(crate) record: Record,
    /// `None` from a change of the parts until the next tick derives it again.
    #[serde(skip)]
    pub(crate) supply: Option<Supply>,
    /// The last tick changed nothing but the beat, so the next would not either.
    #[serde(skip)]
    pub(crate) asleep: bool,
}

/// `f64`, since one tick's change to a slow sum is lost in an `f32`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Blood {
    pub(crate) volume_ml: f64,
    pub(crate) lost_ml: f64,
    pub(crate) gained_ml: f64,
    /// The pool of a body without a physiology.
    pub(crate) oxygen_mmol: f64,
    /// How far such a body's next heartbeat has come, from 0 to 1.
    pub(crate) beat: f64,
}

impl Blood {
    pub(crate) fn is_valid(&self, full_ml: f64) -> bool {
        (0.0..=full_ml).contains(&self.volume_ml)
            && self.beat.abs() <= 1.0
            && [self.lost_ml, self.gained_ml, self.oxygen_mmol].into_iter().all(is_plausible)
    }

    /// Lets out what there is of `ml`, and returns that.
    pub(crate) fn spill(&mut self, ml: f64) -> f64 {
        let ml = math::min(ml, self.volume_ml);
        (self.volume_ml, self.lost_ml) = (self.volume_ml - ml, self.lost_ml + ml);
        ml
    }

    /// Takes in what fits of `ml`, and returns that.
    pub(crate) fn gain(&mut self, ml: f64, full_ml: f64) -> f64 {
        let volume_ml = math::min(self.volume_ml + ml, full_ml);
        let ml = volume_ml - self.volume_ml;
        (self.volume_ml, self.gained_ml) = (volume_ml, self.gained_ml + ml);
        ml
    }
}

/// A part that is in no body and in no other part, with whatever is in it or on it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Loose {
    pub(crate) root: u32,
    pub(crate) origin: u32,
}

/// What a body shares with all its loose pieces. It is made at spawning, so that severing never
/// needs room, and lasts until the last of them is gone.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) owner: Owner,
    pub(crate) users: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Rhythm {
    /// Follows the reflex, if the body has one.
    Free,
    Held,
    Arrested,
}

/// The body that a part is in or came from, by value, as a loose part may outlast it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Owner {
    pub(crate) body: Option<BodyId>,
    pub(crate) name: Name,
    pub(crate) tag: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Holder {
    Body(u32),
    Loose(u32),
}

#[derive(Clone, Serialize, Deserialize)]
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
    /// For a brain, the creature that lives in it.
    pub(crate) mind: Option<BodyId>,
    /// In seconds of the part's own need, which makes a supply that just meets the need exact.
    /// Below 0, it is a shortfall that is yet to be dealt as damage.
    pub(crate) reserve_s: f64,
    pub(crate) heart_bpm: f64,
    pub(crate) rhythm: Rhythm,
    pub(crate) tourniquet: bool,
    /// Why it is short of oxygen, judged at the onset: by the end the heart has failed too.
    pub(crate) starving: Option<DeathCause>,
    pub(crate) bleeding: bool,
    pub(crate) faulted: bool,
    #[serde(skip)]
    pub(crate) perfused: bool,
    pub(crate) damage: Damage,
}
