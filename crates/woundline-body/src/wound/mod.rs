//! Wounds: things on parts that bleed, hurt and heal, each with its source.

mod opening;
mod past;

use std::iter;

use serde::{Deserialize, Serialize};
use woundline_core::{
    Name, Result,
    source::{ShardId, Source, SourceKind},
};

use crate::{
    Bodies, PartId,
    anatomy::{PartKind, Physiology},
    keywords::keywords,
    state::{Holder, State, is_plausible},
};

keywords! {
    /// A kind of wound.
    WoundKind, "kind of wound" {
        /// From `slash` damage.
        Cut = "cut",
        /// From `puncture` damage.
        Puncture = "puncture",
        /// The part's main artery is open.
        Arterial = "arterial",
        /// From `crush` or `pressure` damage, or in an organ. No bandage reaches it.
        Internal = "internal",
        /// From `heat`, `cold`, `shock` or `acid` damage.
        Burn = "burn",
        /// A broken bone.
        Fracture = "fracture",
        /// Where another part was. It is on the part that remains.
        Stump = "stump",
        /// A shard that is still there. It does not heal until it is extracted.
        Embedded = "embedded",
    }
}

/// A wound at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WoundInfo {
    /// Its kind.
    pub kind: WoundKind,
    /// The name of the part that it was opened on.
    pub part: Name,
    /// For a stump, the part that is missing.
    pub stump_of: Option<Name>,
    /// In points of damage. It shrinks as the wound heals.
    pub size: f32,
    /// What it loses now, at the body's present pressure.
    pub bleeding_ml_per_min: f64,
    /// What it has lost.
    pub lost_ml: f64,
    /// What did it, and who. Of wounds that have merged, it is the first one's.
    pub source: Source,
    /// How many wounds have merged into this one.
    pub count: u32,
    /// The simulated time at which it was opened.
    pub opened_s: f64,
    /// Whether it is bandaged or, for a fracture, splinted.
    pub dressed: bool,
    /// Whether it is a stump with a tourniquet of its own.
    pub tied: bool,
}

/// The use of the pool of wounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WoundCounts {
    /// The wounds on parts, and those that are kept for autopsies.
    pub held: u32,
    /// Wounds that found neither room nor another on their part to merge with, ever.
    pub refused: u64,
}

/// A [`Source`] in less than half the room.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Blame {
    pub(crate) instigator: u64,
    tag: u64,
    shard: u64,
    burst: u32,
    weapon: u16,
    kind: SourceKind,
    /// Bit 0: there is a shard. Bit 1: there is a burst.
    present: u8,
}

impl Blame {
    pub(crate) fn new(source: Source, state: &mut State) -> Self {
        // A game that makes up names without end loses the later ones, and not its memory.
        let weapon =
            if state.names.len() < usize::from(u16::MAX) { source.weapon } else { Name::default() };
        Self {
            instigator: source.instigator,
            tag: source.tag,
            shard: source.shard.map_or(0, ShardId::to_bits),
            burst: source.burst.unwrap_or(0),
            weapon: state.intern(weapon).try_into().unwrap_or(u16::MAX),
            kind: source.kind,
            present: u8::from(source.shard.is_some()) | u8::from(source.burst.is_some()) << 1,
        }
    }

    pub(crate) fn is_valid(&self, state: &State) -> bool {
        self.weapon == u16::MAX || usize::from(self.weapon) < state.names.len()
    }

    pub(crate) fn source(&self, state: &State) -> Source {
        let mut source = Source::direct(self.instigator, self.tag);
        source.kind = self.kind;
        source.shard = (self.present & 1 != 0).then_some(ShardId::from_bits(self.shard));
        source.burst = (self.present & 2 != 0).then_some(self.burst);
        if self.weapon < u16::MAX {
            source.weapon = state.names[usize::from(self.weapon)];
        }
        source
    }
}

/// The vital organs whose failure a wound would answer for.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stakes(u8);

impl Stakes {
    pub(crate) const BRAIN: Self = Self(1);
    pub(crate) const HEART: Self = Self(2);
    pub(crate) const LUNG: Self = Self(4);

    fn of(kind: &PartKind) -> Self {
        Self(
            u8::from(kind.brain)
                | u8::from(kind.heart_bpm.is_some()) << 1
                | u8::from(kind.lung_mmol_per_s > 0.0) << 2,
        )
    }

    pub(crate) fn include(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Wound {
    pub(crate) next: Option<u32>,
    pub(crate) kind: WoundKind,
    /// Places among the names: of its part, and of the part that it is the stump of, or else its own.
    part_name: u32,
    lost_name: u32,
    pub(crate) size: f32,
    /// The size that it was dealt while its body lived.
    pub(crate) harm: f32,
    /// In mL a minute, bare and at resting pressure.
    pub(crate) rate: f64,
    /// What clotting takes off the rate each second.
    pub(crate) closing: f32,
    pub(crate) lost_ml: f64,
    pub(crate) blame: Blame,
    pub(crate) stakes: Stakes,
    opened_s: f32,
    pub(crate) count: u16,
    pub(crate) dressed: bool,
    pub(crate) tied: bool,
    /// It neither follows the pressure nor clots.
    pub(crate) fixed: bool,
    /// It is the stump of an organ, and so out of reach.
    pub(crate) deep: bool,
    /// Caches: whether its part is perfused, and the body's next open wound.
    #[serde(skip)]
    pub(crate) fed: bool,
    #[serde(skip)]
    pub(crate) next_open: Option<u32>,
}

impl Wound {
    /// The same wound in another pool, whose clock is `later_s` ahead.
    pub(crate) fn moved(&self, from: &State, into: &mut State, later_s: f64) -> Self {
        let [part_name, lost_name] =
            [self.part_name, self.lost_name].map(|name| into.intern(from.names[name as usize]));
        let blame = Blame::new(self.blame.source(from), into);
        Self { part_name, lost_name, blame, opened_s: self.opened_s + later_s as f32, ..*self }
    }

    pub(crate) fn is_valid(&self, state: &State) -> bool {
        (self.part_name.max(self.lost_name) as usize) < state.names.len()
            && self.blame.is_valid(state)
            && self.count > 0
            && [self.size, self.harm, self.closing, self.opened_s.abs()]
                .into_iter()
                .all(is_plausible)
            && [self.rate, self.lost_ml].into_iter().all(is_plausible)
    }

    /// The share of its rate that its dressing lets through.
    pub(crate) fn cover(&self, figures: &Physiology) -> f64 {
        if self.dressed { figures.wound(self.kind).dressed_bleeding } else { 1.0 }
    }

    /// In mL a minute, on a perfused part. `drive` is the pressure times the pacing.
    pub(crate) fn flow(&self, figures: &Physiology, drive: f64) -> f64 {
        let drive = if self.fixed { 1.0 } else { drive };
        if self.tied { 0.0 } else { self.rate * self.cover(figures) * drive }
    }

    pub(crate) fn ache(&self, figures: &Physiology) -> f64 {
        let figures = figures.wound(self.kind);
        f64::from(self.size) * figures.pain * if self.dressed { figures.dressed_pain } else { 1.0 }
    }
}

impl State {
    pub(crate) fn wound_chain(
        &self,
        first: Option<u32>,
    ) -> impl Iterator<Item = (u32, &Wound)> + Clone {
        iter::successors(first, |at| self.wounds[*at].next).map(|at| (at, &self.wounds[at]))
    }

    /// Oldest first.
    pub(crate) fn wounds_on(&self, part: u32) -> impl Iterator<Item = (u32, &Wound)> + Clone {
        self.wound_chain(self.parts[part].first_wound)
    }

    pub(crate) fn visit_wounds(&mut self, part: u32, mut visit: impl FnMut(&mut Wound)) {
        let mut next = self.parts[part].first_wound;
        while let Some(at) = next {
            visit(&mut self.wounds[at]);
            next = self.wounds[at].next;
        }
    }
}

impl Bodies {
    /// The wounds on a part, oldest first. In a body with a physiology, they account for all the
    /// blood that it is losing.
    pub fn wounds(&self, part: PartId) -> Result<impl Iterator<Item = WoundInfo>> {
        let part = self.part_slot(part)?;
        Ok(self
            .state
            .wounds_on(part)
            .map(move |(_, wound)| self.describe(wound, self.bleeding_of(part, wound))))
    }

    /// The use of the pool of wounds.
    pub fn wound_counts(&self) -> WoundCounts {
        WoundCounts { held: self.state.wounds.count(), refused: self.state.refused_wounds }
    }

    /// In mL a minute.
    pub(crate) fn bleeding_of(&self, part: u32, wound: &Wound) -> f64 {
        let Holder::Body(slot) = self.state.parts[part].holder else { return 0.0 };
        let (body, plan) = (&self.state.bodies[slot], self.plan(slot));
        if wound.rate == 0.0 || body.blood.volume_ml == 0.0 || !self.is_perfused(part) {
            return 0.0;
        }
        match plan.physiology() {
            Some(figures) if body.death.is_none() => {
                wound.flow(figures, body.inner.pressure * plan.pacing.bleeding)
            }
            None if self.survey(slot).heart_rate(1.0) > 0.0 => wound.rate,
            _ => 0.0,
        }
    }

    pub(crate) fn describe(&self, wound: &Wound, bleeding_ml_per_min: f64) -> WoundInfo {
        let name = |place: u32| self.state.names[place as usize];
        WoundInfo {
            kind: wound.kind,
            part: name(wound.part_name),
            stump_of: (wound.kind == WoundKind::Stump).then(|| name(wound.lost_name)),
            size: wound.size,
            bleeding_ml_per_min,
            lost_ml: wound.lost_ml,
            source: wound.blame.source(&self.state),
            count: wound.count.into(),
            opened_s: wound.opened_s.into(),
            dressed: wound.dressed,
            tied: wound.tied,
        }
    }
}
