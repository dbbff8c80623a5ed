//! The state of a wound, which bleeds, hurts and heals, and remembers who made it.

use woundline_core::{Name, math};

use super::names::PackedSource;
use crate::{
    anatomy::{PartKind, Physiology},
    values::{WoundKind, is_plausible},
};

#[derive(Clone, Copy)]
pub(crate) struct Wound {
    /// The next on its part, or among its body's past wounds.
    pub(crate) next: Option<u32>,
    /// A cache: the [packed](WoundList::pack) list that it is in.
    pub(crate) list: u32,
    pub(crate) kind: WoundKind,
    /// The index among the names of the part that it was opened on.
    pub(crate) part_name: u32,
    /// For a stump, the index of the missing part's name. Otherwise the same as `part_name`.
    pub(crate) stump_of: u32,
    pub(crate) size: f32,
    /// The size that was dealt while its body lived, which is its weight in the blame.
    pub(crate) size_dealt: f32,
    /// In mL a minute, undressed and at resting pressure. The wound is open while this is above 0.
    pub(crate) bleed_rate: f64,
    /// What clotting takes off `bleed_rate` each second, at best.
    pub(crate) clot_rate: f32,
    pub(crate) lost_ml: f64,
    pub(crate) source: PackedSource,
    /// It takes blame for a death by the failure of any of these.
    pub(crate) organs: VitalOrgans,
    pub(crate) opened_s: f32,
    /// How many wounds have merged into this one.
    pub(crate) count: u16,
    pub(crate) dressed: bool,
    /// It is a stump with a tourniquet of its own.
    pub(crate) tied: bool,
    /// The game set its rate, so it neither follows the pressure nor clots.
    pub(crate) fixed_rate: bool,
    /// It is in an organ or is the stump of one, so no bandage or tourniquet reaches it.
    pub(crate) deep: bool,
    /// Surgery has cleaned it, so that it breeds no infection.
    pub(crate) cleaned: bool,
    /// Caches, rebuilt with the body's summary: whether its part is perfused, where its blood
    /// goes, and the body's next open wound.
    pub(crate) perfused: bool,
    pub(crate) cavity: Option<Cavity>,
    pub(crate) next_open: Option<u32>,
    pub(crate) detail: WoundDetail,
}

/// A space in which a wound's blood gathers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cavity {
    Chest,
    Pericardium,
}

/// The wounds on a part, or a body's past wounds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WoundList {
    Part(u32),
    Past(u32),
}

impl WoundList {
    /// In half the memory. No pool is large enough to need the top bit of a slot.
    pub(crate) fn pack(self) -> u32 {
        match self {
            Self::Part(part) => part << 1,
            Self::Past(body) => body << 1 | 1,
        }
    }

    pub(crate) fn unpack(packed: u32) -> Self {
        if packed & 1 == 0 { Self::Part(packed >> 1) } else { Self::Past(packed >> 1) }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct WoundDetail {
    pub(crate) site: Site,
    /// The index among the names of the structure that it is in.
    pub(crate) structure: Option<u16>,
    /// The part of `lost_ml` that no longer counts in the blame.
    pub(crate) repaid_ml: f64,
}

/// Where a wound is, in its part's frame.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Site {
    #[default]
    Unknown,
    Entry([f32; 3]),
    Inside([f32; 3]),
    Exit([f32; 3]),
}

impl Site {
    pub(crate) fn point(self) -> Option<[f32; 3]> {
        match self {
            Self::Unknown => None,
            Self::Entry(point) | Self::Inside(point) | Self::Exit(point) => Some(point),
        }
    }
}

impl Wound {
    pub(crate) fn is_valid(&self, names: &[Name]) -> bool {
        (self.part_name.max(self.stump_of) as usize) < names.len()
            && self.source.is_valid(names)
            && self.count > 0
            && [self.size, self.size_dealt, self.clot_rate, self.opened_s.abs()]
                .into_iter()
                .all(is_plausible)
            && [self.bleed_rate, self.lost_ml, self.detail.repaid_ml].into_iter().all(is_plausible)
            && self.detail.structure.is_none_or(|name| usize::from(name) < names.len())
    }

    /// The blood that it lost and that still counts in the blame.
    pub(crate) fn owed_ml(&self) -> f64 {
        math::max(self.lost_ml - self.detail.repaid_ml, 0.0)
    }

    /// Adds another wound's share of the blame to its own.
    pub(crate) fn take_blame_of(&mut self, other: &Self) {
        self.lost_ml += other.lost_ml;
        self.detail.repaid_ml += other.detail.repaid_ml;
        self.size_dealt += other.size_dealt;
        self.count = self.count.saturating_add(other.count);
    }

    pub(crate) fn is_open(&self) -> bool {
        self.bleed_rate > 0.0
    }

    /// Whether dirt can have got into it. A wound inside counts only if it is in a structure.
    pub(crate) fn can_fester(&self) -> bool {
        !self.cleaned
            && match self.kind {
                WoundKind::Fracture | WoundKind::Spinal | WoundKind::Pneumothorax => false,
                WoundKind::Internal => self.detail.structure.is_some(),
                _ => true,
            }
    }

    pub(crate) fn leaks_air(&self) -> bool {
        self.kind == WoundKind::Pneumothorax && self.size > 0.0
    }

    /// The share of its bleeding that its dressing lets through.
    pub(crate) fn dressing_factor(&self, figures: &Physiology) -> f64 {
        if self.dressed { figures.wound(self.kind).dressed_bleeding } else { 1.0 }
    }

    /// In mL a minute, on a perfused part. `paced_pressure` is the body's pressure times its
    /// `pacing.bleeding`.
    pub(crate) fn flow(&self, figures: &Physiology, paced_pressure: f64) -> f64 {
        let factor = if self.fixed_rate { 1.0 } else { paced_pressure };
        if self.tied { 0.0 } else { self.bleed_rate * self.dressing_factor(figures) * factor }
    }

    /// Its lasting pain.
    pub(crate) fn ache(&self, figures: &Physiology) -> f64 {
        let figures = figures.wound(self.kind);
        f64::from(self.size) * figures.pain * if self.dressed { figures.dressed_pain } else { 1.0 }
    }
}

/// A set of the kinds of organ whose failure can kill, as bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct VitalOrgans(pub(crate) u8);

impl VitalOrgans {
    pub(crate) const BRAIN: Self = Self(1);
    pub(crate) const HEART: Self = Self(2);
    pub(crate) const LUNG: Self = Self(4);
    /// Only wounds have this, and no part that is lost.
    pub(crate) const AIRWAY: Self = Self(8);

    pub(crate) fn of(kind: &PartKind) -> Self {
        Self(
            u8::from(kind.brain)
                | u8::from(kind.heart_bpm.is_some()) << 1
                | u8::from(kind.lung_mmol_per_s > 0.0) << 2,
        )
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
