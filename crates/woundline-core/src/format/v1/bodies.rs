//! Bodies, parts and wounds. Links between them are slot numbers.

use arrayvec::ArrayVec;

use super::common::Id;
use crate::{
    Name,
    format::codes::{Air, AttachmentKind, DeathCause, Rhythm, SourceKind, WoundKind},
};

/// The number of variants of [`Layer`].
pub const LAYERS: usize = 5;
/// The number of variants of [`DamageType`].
pub const DAMAGE_TYPES: usize = 11;

frozen! {
    struct Body {
        name: Name, tag: u64, anatomy: u32, origin: u32, root: Option<u32>,
        brains: ArrayVec<u32, 8>, death: Option<DeathCause>, suspended: bool, faulted: bool,
        air: Air, blood: Blood, physiology: PhysiologyState, history: History,
    }

    struct Blood { volume_ml: f64, lost_ml: f64, gained_ml: f64, oxygen_mmol: f64, beat: f64 }

    struct PhysiologyState {
        output: f64, pressure: f64, tone: f64, heart_rate_factor: f64, breath_rate_factor: f64,
        oxygen_tension: f64, pang: f64, pain: f64, since_healing_s: f64, cpr: bool,
    }

    /// `lost_at` is for consciousness, the heartbeat and breathing.
    struct History {
        past_wounds: Option<u32>, lost_at: [u64; 3], died_at: u64, last_attack: Option<PackedSource>,
    }

    struct PackedSource {
        instigator: u64, tag: u64, shard: u64, burst: u32, weapon: u16, kind: SourceKind, present: u8,
    }

    struct LoosePart { root: u32, origin: u32 }

    struct Origin { owner: Owner, users: u32 }

    struct Owner { body: Option<Id>, name: Name, tag: u64 }

    struct Part {
        kind: u32, name: u32, tag: u64, holder: Holder, parent: Option<u32>,
        first_child: Option<u32>, next_sibling: Option<u32>, first_attachment: Option<u32>,
        first_wound: Option<u32>, brain_of: Option<Id>, reserve_s: f64, heart_bpm: f64,
        rhythm: Rhythm, tourniquet: bool, starving: Option<DeathCause>, bleeding: bool,
        faulted: bool, damage: Damage,
    }

    enum Holder { Body(u32), Loose(u32) }

    /// `present` has the bit `layer * DAMAGE_TYPES + type` set for each of the amounts.
    struct Damage { present: u64, amounts: ArrayVec<f32, { LAYERS * DAMAGE_TYPES }> }

    struct Attachment { next: Option<u32>, kind: AttachmentKind }

    struct Wound {
        next: Option<u32>, kind: WoundKind, part_name: u32, stump_of: u32, size: f32,
        size_dealt: f32, bleed_rate: f64, clot_rate: f32, lost_ml: f64, source: PackedSource,
        organs: u8, opened_s: f32, count: u16, dressed: bool, tied: bool, fixed_rate: bool,
        deep: bool,
    }

    struct Harm { layer: Layer, kind: DamageType, amount: f32 }

    enum Layer { Muscle, Bone, Circulatory, Nerve, Organ }

    enum DamageType { Crush, Slash, Puncture, Pressure, Heat, Cold, Shock, Rad, Acid, Toxic, Oxy }
}
