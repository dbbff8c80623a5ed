//! The fields that `examine` shows and `expect` checks.

use serde_json::Value;
use woundline_body::internal::ROOM_PERCENT;

use crate::{Air, PartInfo, Vitals, WoundInfo, console::record::single};

/// What a field can be compared with.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Flag,
    Number,
    Word(&'static [&'static str]),
}

pub(super) type Field<T> = (&'static str, Kind, fn(&T) -> Value);

/// A field that this kind of body lacks is left out.
pub(super) fn values<'a, T>(
    fields: &'a [Field<T>],
    of: &'a T,
) -> impl Iterator<Item = (&'static str, Value)> + 'a {
    fields
        .iter()
        .map(move |(name, _, read)| (*name, read(of)))
        .filter(|(_, value)| !value.is_null())
}

/// A body, or a part that was spawned loose, which has no vitals.
pub(super) struct Whole {
    pub(super) vitals: Option<Vitals>,
    pub(super) parts: Vec<Examined>,
}

pub(super) struct Examined {
    pub(super) info: PartInfo,
    pub(super) wounds: Vec<WoundInfo>,
}

impl Whole {
    fn vital(&self, read: fn(&Vitals) -> f64) -> Value {
        self.vitals.as_ref().map_or(0.0, read).into()
    }

    fn measure(&self, read: fn(&Vitals) -> Option<f64>) -> Value {
        self.vitals.as_ref().and_then(read).into()
    }

    fn count(&self, test: fn(&PartInfo) -> bool) -> Value {
        self.parts.iter().filter(|part| test(&part.info)).count().into()
    }

    fn damage(&self) -> f32 {
        self.parts.iter().fold(0.0, |sum, part| sum + part.info.damage)
    }
}

const CAUSES: &[&str] =
    &["none", "trauma", "blood_loss", "heart_failure", "suffocation", "brain_cut_off", "killed"];

pub(super) const BODY_FIELDS: &[Field<Whole>] = &[
    ("alive", Kind::Flag, |whole| whole.vitals.is_some_and(|vitals| vitals.alive).into()),
    ("conscious", Kind::Flag, |whole| whole.vitals.is_some_and(|vitals| vitals.conscious).into()),
    ("parts", Kind::Number, |whole| whole.parts.len().into()),
    ("perfused", Kind::Number, |whole| whole.count(|part| part.perfused)),
    ("oxygen_demand", Kind::Number, |whole| whole.vital(|vitals| vitals.oxygen_demand)),
    ("damage", Kind::Number, |whole| single(whole.damage())),
    ("blood_ml", Kind::Number, |whole| whole.vital(|vitals| vitals.blood_ml)),
    ("blood_lost_ml", Kind::Number, |whole| whole.vital(|vitals| vitals.blood_lost_ml)),
    ("heart_rate", Kind::Number, |whole| whole.vital(|vitals| vitals.heart_rate)),
    ("oxygen_mmol", Kind::Number, |whole| whole.vital(|vitals| vitals.oxygen_mmol)),
    ("walking_speed", Kind::Number, |whole| {
        single(whole.vitals.map_or(0.0, |vitals| vitals.walking_speed))
    }),
    ("grip", Kind::Number, |whole| single(whole.vitals.map_or(0.0, |vitals| vitals.grip))),
    ("sight", Kind::Number, |whole| single(whole.vitals.map_or(0.0, |vitals| vitals.sight))),
    ("cardiac_output", Kind::Number, |whole| whole.measure(|vitals| vitals.cardiac_output)),
    ("mean_pressure", Kind::Number, |whole| whole.measure(|vitals| vitals.mean_pressure)),
    ("breath_rate", Kind::Number, |whole| whole.measure(|vitals| vitals.breath_rate)),
    ("saturation", Kind::Number, |whole| whole.measure(|vitals| vitals.saturation)),
    ("blood_gained_ml", Kind::Number, |whole| whole.vital(|vitals| vitals.blood_gained_ml)),
    ("bleeding_ml_per_min", Kind::Number, |whole| whole.vital(|vitals| vitals.bleeding_ml_per_min)),
    ("wound_count", Kind::Number, |whole| {
        whole.parts.iter().map(|part| part.wounds.len()).sum::<usize>().into()
    }),
    ("pain", Kind::Number, |whole| whole.vital(|vitals| vitals.pain)),
    ("cpr", Kind::Flag, |whole| whole.vitals.is_some_and(|vitals| vitals.cpr).into()),
    ("air", Kind::Word(&["room", "thin", "rich", "blocked", "vacuum"]), |whole| {
        whole.vitals.map(|vitals| air_word(vitals.air)).into()
    }),
    ("mind", Kind::Word(&["clear", "anxious", "confused", "lethargic", "unconscious"]), |whole| {
        whole.vitals.map_or("unconscious", |vitals| vitals.mind.name()).into()
    }),
    ("starving_parts", Kind::Number, |whole| whole.count(|part| part.starving)),
    ("bleeding_parts", Kind::Number, |whole| whole.count(|part| part.bleeding)),
    ("breathing", Kind::Word(&["none", "easy", "difficult", "suffocating"]), |whole| {
        whole.vitals.map_or("none", |vitals| vitals.breathing.name()).into()
    }),
    ("cause", Kind::Word(CAUSES), |whole| {
        whole.vitals.and_then(|vitals| vitals.death).map_or("none", |cause| cause.name()).into()
    }),
];

/// Of a part that is gone, only `state` has a value.
pub(super) const PART_FIELDS: &[Field<Examined>] = &[
    ("state", Kind::Word(&["attached", "loose", "gone"]), |part| {
        if part.info.part.attached { "attached" } else { "loose" }.into()
    }),
    ("perfused", Kind::Flag, |part| part.info.perfused.into()),
    ("starving", Kind::Flag, |part| part.info.starving.into()),
    ("bleeding", Kind::Flag, |part| part.info.bleeding.into()),
    ("damage", Kind::Number, |part| single(part.info.damage)),
    ("reserve_s", Kind::Number, |part| part.info.reserve_s.into()),
    ("tourniquet", Kind::Flag, |part| part.info.tourniquet.into()),
    ("wound_count", Kind::Number, |part| part.wounds.len().into()),
    ("bleeding_ml_per_min", Kind::Number, |part| {
        part.wounds.iter().fold(0.0, |sum, wound| sum + wound.bleeding_ml_per_min).into()
    }),
];

pub(super) fn air_word(air: Air) -> &'static str {
    match air {
        Air::Oxygen(percent) if percent < ROOM_PERCENT => "thin",
        Air::Oxygen(percent) if percent > ROOM_PERCENT => "rich",
        Air::Oxygen(_) => "room",
        Air::Vacuum => "vacuum",
        _ => "blocked",
    }
}
