//! The stored form of each type that a file or a hash holds.

use woundline_core::{
    Result,
    format::{Storable, codes, v1, v2_medicine, v2_wounds},
    storable,
};

use crate::{
    state::{
        Attachment, AttachmentKind, Blood, Body, Conditions, Culprit, History, Holder, LoosePart,
        Origin, Owner, PackedSource, PackedTick, Part, PhysiologyState, Rhythm, Site, Step,
        TrackRecord, VitalOrgans, Worn, Wound, WoundDetail,
    },
    values::{
        Aim, Air, Approach, Assembly, Blow, BlowKind, BodyDef, BodyId, Damage, DamageType,
        DeathCause, Exposure, Harm, Layer, PartId, StepKind, Strength, TrackEnd, Treatment,
        WoundKind,
    },
};

storable! {
    newtype BodyId => v1::Id;
    newtype PartId => v1::Id;
    struct Body => v1::Body {
        name, tag, anatomy, origin, root, brains, death, suspended, faulted, air, blood, physiology,
        history,
    } - unstored { conditions, summary, steady, down, compacted };
    struct Blood => v1::Blood { volume_ml, lost_ml, gained_ml, oxygen_mmol, beat };
    struct PhysiologyState => v1::PhysiologyState {
        output, pressure, tone, heart_rate_factor, breath_rate_factor, oxygen_tension, pang, pain,
        since_healing_s, cpr,
    } - unstored { dozed_s };
    struct History => v1::History { past_wounds, lost_at, died_at, last_attack }
        - unstored { first_track, most_tracks, acquitted_at };
    struct PackedSource => v1::PackedSource {
        instigator, tag, shard, burst, weapon, kind, present,
    };
    struct LoosePart => v1::LoosePart { root, origin } - unstored { since };
    struct Origin => v1::Origin { owner, users };
    struct Owner => v1::Owner { body, name, tag };
    struct Part => v1::Part {
        kind, name, tag, holder, parent, first_child, next_sibling, first_attachment, first_wound,
        brain_of, reserve_s, heart_bpm, rhythm, tourniquet, starving, bleeding, faulted, damage,
    } - unstored { perfused, waits, armour };
    struct Attachment => v1::Attachment { next, kind } - unstored { culprit };
    struct Wound => v1::Wound {
        next, kind, part_name, stump_of, size, size_dealt, bleed_rate, clot_rate, lost_ml, source,
        organs, opened_s, count, dressed, tied, fixed_rate, deep,
    } - unstored { list, perfused, cavity, next_open, cleaned, detail };
    newtype VitalOrgans => u8;
    struct Harm => v1::Harm { layer, kind, amount };
    struct BodyDef => v1::BodyDef { name, tag, assembly, suspended };

    enum Holder => v1::Holder { Body(slot), Loose(slot) };
    enum Assembly => v1::Assembly { Whole, WithoutOrgans, RootOnly };
    enum Layer => v1::Layer { Muscle, Bone, Circulatory, Nerve, Organ };
    enum DamageType => v1::DamageType {
        Crush, Slash, Puncture, Pressure, Heat, Cold, Shock, Rad, Acid, Toxic, Oxy,
    };
    enum Rhythm => codes::Rhythm { Free, Held, Arrested, Fibrillating };
    enum Air => codes::Air { Oxygen(percent), Blocked, Vacuum };
    enum AttachmentKind => codes::AttachmentKind {
        Item(item), Effect { name, state }, Dose { drug, age_s },
    };
    enum DeathCause => codes::DeathCause {
        Trauma, BloodLoss, HeartFailure, Suffocation, BrainCutOff, Killed, Pneumothorax, Tamponade,
        Hypothermia, Heatstroke, Burns, Sepsis, Overdose,
    };
    enum WoundKind => codes::WoundKind {
        Cut, Puncture, Arterial, Internal, Burn, Fracture, Stump, Embedded, Spinal, Pneumothorax,
    };
    enum Treatment => codes::Treatment {
        Bandage, Tourniquet, Splint, Extract, Suture, Cpr, Restart, Transfusion(ml), Drug(name),
        Needle, ChestSeal, Airway, Oxygen, Defibrillate, Fluid(name, ml),
    };

    struct WoundDetail => v2_wounds::WoundDetail { site, structure, repaid_ml };
    enum Site => v2_wounds::Site { Unknown, Entry(point), Inside(point), Exit(point) };
    struct Worn => v2_wounds::Worn { kind, durability };
    struct Culprit => v2_wounds::Culprit { source, organs };
    struct TrackRecord => v2_wounds::Track { next, source, at_s, energy_j, end, armour, steps, lines }
        - unstored { through };
    struct Step => v2_wounds::Step { kind, structure, what };
    enum StepKind => codes::StepKind { Entered, Crossed, Broke, Opened, Cut, Bruised };
    enum TrackEnd => codes::TrackEnd { Exited, Lodged, Spent, Stopped };
    struct Blow => v2_wounds::Blow {
        kind, strength, width_m, heat, distance_m, embeds, breaks_bone, source,
    } - unstored { through };
    enum BlowKind => codes::BlowKind { Bullet, Fragment, Blade, Club, Bite, Fall, Blast, Debris };
    enum Strength => v2_wounds::Strength {
        Physical { mass_kg, speed_mps }, Points { points, depth_m },
        Tumbling { mass_kg, speed_mps, after_m },
    };
    struct Aim => v2_wounds::Aim { approach, structure };
    enum Approach => v2_wounds::Approach { Side(side), Line { point, direction } };

    struct Conditions => v2_medicine::Conditions {
        trapped_air, chest_ml, pericardial_ml, thinning, seeping, seeped_ml, warmth_c, infection,
        daze, sedation, exposure, announced, choking, fibrillated, needle, airway, oxygen,
    };
    enum Exposure => codes::Exposure { None, Air(celsius), Water(celsius) };
}

storable!(@impl PackedTick, u64, |live| live.get(), |stored| Self::new(stored));

// Another layer or type would move the bits of `present`, which would then need converting.
const _: () = assert!(Layer::ALL.len() == v1::LAYERS && DamageType::ALL.len() == v1::DAMAGE_TYPES);

impl Storable for Damage {
    type Stored = v1::Damage;

    fn to_stored(&self) -> v1::Damage {
        let Self { present, amounts } = self;
        v1::Damage { present: *present, amounts: amounts.iter().copied().collect() }
    }

    fn from_stored(v1::Damage { present, amounts }: v1::Damage) -> Result<Self> {
        Ok(Self { present, amounts: amounts.as_slice().into() })
    }
}
