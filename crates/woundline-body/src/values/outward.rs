//! What an onlooker can tell of a body, for the clients that are not to read its state.
//!
//! Each value is built field by field, so that a new field fails the build until it is given a
//! place here. Figures are coarse, which also means that they are seldom sent again.

use serde::{Deserialize, Serialize};
use woundline_core::{Name, source::Source};

use super::{
    air::Air,
    condition::HeartRhythm,
    signs::Signs,
    vitals::{Breathing, Mind, PartInfo, Vitals},
    wound::{WoundInfo, WoundKind},
};

/// Rounds a share to tenths, but keeps a little apart from none.
fn tenths(share: f32) -> f32 {
    if share < 0.05 { 0.0 } else { ((share * 10.0 + 0.5) as u32) as f32 / 10.0 }
}

impl Vitals {
    /// With a neutral value for all that an onlooker cannot see.
    #[doc(hidden)]
    #[must_use]
    pub fn outward(&self) -> Self {
        Self {
            name: self.name,
            tag: self.tag,
            alive: self.alive,
            conscious: self.conscious,
            death: self.death,
            suspended: self.suspended,
            downed: self.downed,
            walking_speed: tenths(self.walking_speed),
            burned: tenths(self.burned),
            mind: if self.conscious { Mind::Clear } else { Mind::Unconscious },
            cpr: self.cpr,
            needle: self.needle,
            airway: self.airway,
            oxygen: self.oxygen,
            parts: 0,
            perfused: 0,
            oxygen_demand: 0.0,
            oxygen_mmol: 0.0,
            breathing: Breathing::Easy,
            damage: 0.0,
            blood_ml: 0.0,
            blood_lost_ml: 0.0,
            heart_rate: 0.0,
            blood_gained_ml: 0.0,
            bleeding_ml_per_min: 0.0,
            grip: 0.0,
            sight: 0.0,
            air: Air::default(),
            pain: 0.0,
            cardiac_output: None,
            mean_pressure: None,
            breath_rate: None,
            saturation: None,
            haemoglobin_g: None,
            core_temperature: None,
            pneumothorax: 0.0,
            infection: 0.0,
            sedation: 0.0,
            rhythm: HeartRhythm::Normal,
            chest_blood_ml: 0.0,
            pericardial_blood_ml: 0.0,
            fluid_lost_ml: 0.0,
            condition_bits: 0,
        }
    }
}

impl Signs {
    /// Without the rates, which take a medic's time to count.
    #[doc(hidden)]
    #[must_use]
    pub fn outward(self) -> Self {
        Self { pulse_rate: 0, breath_rate: 0, ..self }
    }
}

impl PartInfo {
    /// With its damage in quarters. `bleeds` is whether blood can be seen to flow from it.
    pub(crate) fn outward(self, bleeds: bool) -> Self {
        let quarters = (self.damage / self.destroyed_at * 4.0) as u8;
        Self {
            part: self.part,
            parent: self.parent,
            organ: self.organ,
            destroyed_at: self.destroyed_at,
            tourniquet: self.tourniquet,
            damage: f32::from(quarters) / 4.0 * self.destroyed_at,
            bleeding: bleeds,
            perfused: self.part.attached,
            starving: false,
            reserve_s: 0.0,
            heart_rate: None,
        }
    }
}

/// An ooze, a flow and a gush, in mL a minute. Each stands for up to three times as much.
const FLOWS: [f64; 4] = [0.0, 3.0, 30.0, 300.0];

/// A wound that shows, in a few bytes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct VisibleWound {
    kind: WoundKind,
    stump_of: Option<Name>,
    /// How many bits its size has, as a whole number.
    size_bits: u8,
    /// An index into `FLOWS`, and above that a bit each for dressed, tied and exit.
    flags: u8,
    place_cm: Option<[i32; 3]>,
}

impl VisibleWound {
    pub(crate) fn of(wound: &WoundInfo) -> Self {
        let flow =
            FLOWS[..3].iter().filter(|it| wound.bleeding_ml_per_min > **it * 3.0 + 0.1).count();
        let [dressed, tied, exit] = [wound.dressed, wound.tied, wound.exit].map(u8::from);
        Self {
            kind: wound.kind,
            stump_of: wound.stump_of,
            size_bits: (u32::BITS - (wound.size as u32).leading_zeros()) as u8,
            flags: flow as u8 | dressed << 2 | tied << 3 | exit << 4,
            place_cm: wound
                .place
                .map(|it| it.map(|m| woundline_core::math::floor(m * 100.0 + 0.5))),
        }
    }

    pub(crate) fn bleeds(&self) -> bool {
        self.flags & 3 != 0
    }

    /// As a wound on the part with this name.
    pub fn info(self, part: Name) -> WoundInfo {
        WoundInfo {
            kind: self.kind,
            part,
            stump_of: self.stump_of,
            size: (1_u64 << self.size_bits.min(32)) as f32 * 0.75,
            bleeding_ml_per_min: FLOWS[usize::from(self.flags & 3)],
            dressed: self.flags & 4 != 0,
            tied: self.flags & 8 != 0,
            exit: self.flags & 16 != 0,
            place: self.place_cm.map(|place| place.map(|cm| cm as f32 / 100.0)),
            count: 1,
            lost_ml: 0.0,
            source: Source::default(),
            opened_s: 0.0,
            structure: None,
        }
    }
}
