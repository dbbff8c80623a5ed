//! The `physiology` and `pacing` tables of a creature file. `human.toml` explains each figure.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer, ser::SerializeTuple};
use woundline_core::{Result, check::Table, stable_order};

use crate::values::{WoundKind, dissociation, tension_for};

/// Defines a table of numbers, each with its valid range.
///
/// A figure that release 1 did not have is written `key: range => neutral`. A stored creature that
/// lacks it takes the neutral value, which must change nothing and is left out of hashes.
macro_rules! figures {
    ($($name:ident { $($key:ident: $range:expr $(=> $neutral:expr)?,)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $name {
            $(pub(crate) $key: f64,)*
        }

        impl Default for $name {
            /// NaN, which fails the check, stands for a figure that has no neutral value.
            fn default() -> Self {
                Self { $($key: [$($neutral,)? f64::NAN][0],)* }
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let neutral = Self::default();
                serialize_figures(&[$((stringify!($key), self.$key, neutral.$key)),*], out)
            }
        }

        impl $name {
            pub(super) fn check(&self, table: &Table) -> Result<()> {
                $(table.within(stringify!($key), self.$key, $range)?;)*
                Ok(())
            }
        }
    )*};
}

/// For hashing. Each figure comes as its key, its value and its neutral value.
fn serialize_figures<S: Serializer>(all: &[(&str, f64, f64)], out: S) -> Result<S::Ok, S::Error> {
    let mut out = out.serialize_tuple(all.len())?;
    for (key, value, neutral) in all {
        if neutral.is_nan() {
            out.serialize_element(value)?;
        } else if value != neutral {
            out.serialize_element(&(key, value))?;
        }
    }
    out.end()
}

figures! {
    Pacing {
        bleeding: 0.0..=1000.0,
        brain: 0.001..=1000.0,
        limbs: 0.001..=10_000.0,
    }
    BloodFigures {
        reference_volume_ml: 1.0..=1e9,
        volume_ml: 1.0..=1e9,
        output_ml_per_min: 0.0..=1e9,
        pressure_mmhg: 0.0..=1e4,
        pressure_lag_s: 0.0..=60.0,
        stressed: 0.01..=1.0,
        stroke_reserve: 1.0..=100.0,
        supply_ratio: 1.0..=1000.0,
        artery_per_ml: 0.0..=100.0,
        cpr_output: 0.0..=1.0,
        arrest_above: 0.0..=1.0,
        clots_below_ml_per_min: 0.001..=1e9,
        regrowth_ml_per_day: 0.0..=1e9,
        collapses_below: 0.0..=1.0 => 0.0,
        collapse_steepness: 1.0..=10.0 => 1.0,
        haemoglobin_g_per_ml: 0.0..=1.0 => 0.15,
    }
    Reflex {
        gain: 0.0..=100.0,
        lag_s: 0.1..=3600.0,
        veins: 0.0..=1.0,
        arteries: 0.0..=2.0,
        pulse_from_tone: 0.0..=10.0,
        pulse_from_pressure: 0.0..=10.0,
        pulse_from_hypoxia: 0.0..=10.0,
        pulse_from_pain: 0.0..=10.0,
        fastest_pulse: 1.0..=10.0,
        breaths_from_tone: 0.0..=10.0,
        breaths_from_pressure: 0.0..=10.0,
        breaths_from_hypoxia: 0.0..=10.0,
        breaths_from_pain: 0.0..=10.0,
        fastest_breaths: 1.0..=10.0,
        clamps_below: 0.0..=1.0 => 0.0,
    }
    Lungs {
        breaths_per_min: 0.01..=1000.0,
        saturation: 50.0..=98.5,
        gas_ml: 1.0..=1e9,
        oxygen_per_blood_ml: 0.0..=1000.0,
        stop_below: 0.0..=0.99,
        vacuum_venting: 0.0..=1000.0,
        shunt: 0.0..=1.0 => 0.0,
        reads_above: 0.0..=1.0 => 0.0,
    }
    MindFigures {
        anxious_above: 0.0..=1.0,
        confused_below: 0.0..=1.0,
        lethargic_below: 0.0..=1.0,
        wakes_below: 0.0..=1.0,
        coma_above: 0.0..=1.0,
        faints_above: 0.0..=1.0,
        pang: 0.0..=100.0,
        pang_s: 0.1..=3600.0,
        most_ache: 0.0..=1000.0,
        pain_hinders: 0.0..=1.0,
        fractured: 0.0..=1.0,
        splinted: 0.0..=1.0,
        dies_down_after_s: 0.0..=1e9 => 0.0,
        shock_hinders: 0.0..=1.0 => 0.0,
    }
    TissueFigures {
        capacity_per_day: 0.0..=1e6,
        reversible: 0.0..=1.0,
        recovery_pace: 0.0..=1000.0,
        artery_at: 0.0..=1000.0,
        fracture_at: 0.0..=1000.0,
        long_reserve_s: 0.0..=1e7 => 0.0,
        calm_per_s: 0.0..=0.01 => 0.0,
    }
    ConditionPaces {
        pneumothorax: 0.0..=1000.0 => 0.0,
        haemothorax: 0.0..=1000.0 => 0.0,
        tamponade: 0.0..=1000.0 => 0.0,
        blocked_airway: 0.0..=1000.0 => 0.0,
        anaemia: 0.0..=1000.0 => 0.0,
        fibrillation: 0.0..=1000.0 => 0.0,
        temperature: 0.0..=10_000.0 => 0.0,
        burns: 0.0..=10_000.0 => 0.0,
        infection: 0.0..=10_000.0 => 0.0,
        concussion: 0.0..=1000.0 => 0.0,
    }
    // With every pace at 0 only `core_c` is ever seen, so the other neutral values need only be valid.
    Course {
        chest_fills_s: 0.1..=1e9 => 1.0,
        lung_collapses_at: 0.01..=0.99 => 0.5,
        massive_ml: 1.0..=1e9 => 1.0,
        tamponade_ml: 1.0..=1e9 => 1.0,
        chokes_at: 0.001..=1e9 => 1.0,
        seep_s: 0.1..=1e9 => 1.0,
        fibrillates_at_shock: 0.001..=1e9 => 1.0,
        fibrillates_at_doses: 1.0..=1e9 => 1.0,
        core_c: -50.0..=100.0 => 37.0,
        comfortable_air_c: -273.0..=1000.0 => 0.0,
        comfortable_water_c: -10.0..=100.0 => 0.0,
        air_per_h: 0.0..=100.0 => 0.0,
        water_per_h: 0.0..=100.0 => 0.0,
        regulation_c_per_h: 0.0..=1000.0 => 0.0,
        slows_below_c: 0.1..=100.0 => 1.0,
        stops_below_c: 0.1..=100.0 => 1.0,
        stops_above_c: 0.1..=100.0 => 1.0,
        burn_ml_per_day: 0.0..=1e9 => 0.0,
        burn_leaks_days: 0.001..=1e6 => 1.0,
        intake_ml_per_day: 0.0..=1e9 => 0.0,
        infects_at: 0.001..=1e9 => 1.0,
        fever_c: 0.0..=100.0 => 0.0,
        knocks_out_at: 0.001..=1000.0 => 1.0,
        daze_s: 0.1..=1e9 => 1.0,
    }
    WoundFigures {
        size: 0.001..=1e6,
        least_size: 0.0..=1e6,
        ml_per_min: 0.0..=1e6,
        artery_share: 0.0..=1.0,
        clot_s: 0.1..=1e12,
        dressed_bleeding: 0.0..=1.0,
        pain: 0.0..=1000.0,
        dressed_pain: 0.0..=1.0,
        heals_per_day: 0.0..=1e9,
    }
}

/// For a kind of wound that is newer than a stored creature. It neither bleeds nor hurts.
const HARMLESS: WoundFigures = WoundFigures {
    size: 1.0,
    least_size: 0.0,
    ml_per_min: 0.0,
    artery_share: 0.0,
    clot_s: 1.0,
    dressed_bleeding: 1.0,
    pain: 0.0,
    dressed_pain: 1.0,
    heals_per_day: 1e9,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PhysiologyEntry {
    blood: BloodFigures,
    reflex: Reflex,
    lungs: Lungs,
    mind: MindFigures,
    tissue: TissueFigures,
    wounds: BTreeMap<WoundKind, WoundFigures>,
    #[serde(default)]
    conditions: ConditionPaces,
    #[serde(default)]
    course: Course,
}

/// The figures of a body that has a blood pressure.
#[derive(Debug)]
pub(crate) struct Physiology {
    pub(crate) blood: BloodFigures,
    pub(crate) reflex: Reflex,
    pub(crate) lungs: Lungs,
    pub(crate) mind: MindFigures,
    pub(crate) tissue: TissueFigures,
    pub(crate) paces: ConditionPaces,
    pub(crate) course: Course,
    /// Indexed by kind. It ends at the last kind in the file, so a new kind changes no old hash.
    wounds: Vec<WoundFigures>,
    /// This body's volume over the one that the figures are for.
    pub(crate) scale: f64,
    /// The pressure of oxygen in the lungs that gives the resting saturation, in mmHg.
    pub(crate) resting_tension: f64,
    /// The dissociation curve at `resting_tension`. Dividing by it gives exactly 1 at rest.
    pub(crate) resting_saturation: f64,
}

stable_order! {
    Physiology {
        blood, reflex, lungs, mind, tissue, wounds, scale, resting_tension, resting_saturation,
    } + later { paces, course };
}

impl Physiology {
    pub(super) fn new(entry: PhysiologyEntry, volume_ml: f64) -> Result<Self> {
        let PhysiologyEntry { blood, reflex, lungs, mind, tissue, wounds, conditions, course } =
            entry;
        let table = Table::new("physiology");
        blood.check(&table.child("blood"))?;
        reflex.check(&table.child("reflex"))?;
        lungs.check(&table.child("lungs"))?;
        mind.check(&table.child("mind"))?;
        tissue.check(&table.child("tissue"))?;
        conditions.check(&table.child("conditions"))?;
        course.check(&table.child("course"))?;
        wounds
            .iter()
            .try_for_each(|(kind, each)| each.check(&table.child("wounds").child(kind)))?;
        let known = wounds.keys().last().map_or(0, |last| *last as usize + 1);
        let figures_of = |kind| wounds.get(kind).copied().unwrap_or(HARMLESS);
        let resting_tension = tension_for(lungs.saturation / 100.0);
        Ok(Self {
            blood,
            reflex,
            lungs,
            mind,
            tissue,
            paces: conditions,
            course,
            wounds: WoundKind::ALL[..known].iter().map(figures_of).collect(),
            scale: volume_ml / blood.reference_volume_ml,
            resting_tension,
            resting_saturation: dissociation(resting_tension).0,
        })
    }

    pub(crate) fn wound(&self, kind: WoundKind) -> &WoundFigures {
        self.wounds.get(kind as usize).unwrap_or(&HARMLESS)
    }
}
