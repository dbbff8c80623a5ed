//! The fields that `examine` shows and `expect` checks.

use serde_json::Value;
use woundline_body::{Air, Bodies, PartId, PartInfo, Vitals, WoundInfo, internal::ROOM_PERCENT};
use woundline_core::{Name, Result};

use crate::console::{record::f32_json, session::Session, target::PartWord};

/// What a field can be compared with.
#[derive(Clone, Copy)]
pub(super) enum FieldKind {
    Flag,
    Number,
    Word(&'static [&'static str]),
}

pub(super) type Field<T> = (&'static str, FieldKind, fn(&T) -> Value);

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
pub(super) struct ExaminedBody {
    pub(super) vitals: Option<Vitals>,
    pub(super) parts: Vec<ExaminedPart>,
}

pub(super) struct ExaminedPart {
    pub(super) info: PartInfo,
    pub(super) wounds: Vec<WoundInfo>,
}

impl ExaminedBody {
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

pub(super) const BODY_FIELDS: &[Field<ExaminedBody>] = &[
    ("alive", FieldKind::Flag, |whole| whole.vitals.is_some_and(|vitals| vitals.alive).into()),
    ("conscious", FieldKind::Flag, |whole| {
        whole.vitals.is_some_and(|vitals| vitals.conscious).into()
    }),
    ("parts", FieldKind::Number, |whole| whole.parts.len().into()),
    ("perfused", FieldKind::Number, |whole| whole.count(|part| part.perfused)),
    ("oxygen_demand", FieldKind::Number, |whole| whole.vital(|vitals| vitals.oxygen_demand)),
    ("damage", FieldKind::Number, |whole| f32_json(whole.damage())),
    ("blood_ml", FieldKind::Number, |whole| whole.vital(|vitals| vitals.blood_ml)),
    ("blood_lost_ml", FieldKind::Number, |whole| whole.vital(|vitals| vitals.blood_lost_ml)),
    ("heart_rate", FieldKind::Number, |whole| whole.vital(|vitals| vitals.heart_rate)),
    ("oxygen_mmol", FieldKind::Number, |whole| whole.vital(|vitals| vitals.oxygen_mmol)),
    ("walking_speed", FieldKind::Number, |whole| {
        f32_json(whole.vitals.map_or(0.0, |vitals| vitals.walking_speed))
    }),
    ("grip", FieldKind::Number, |whole| f32_json(whole.vitals.map_or(0.0, |vitals| vitals.grip))),
    ("sight", FieldKind::Number, |whole| f32_json(whole.vitals.map_or(0.0, |vitals| vitals.sight))),
    ("cardiac_output", FieldKind::Number, |whole| whole.measure(|vitals| vitals.cardiac_output)),
    ("mean_pressure", FieldKind::Number, |whole| whole.measure(|vitals| vitals.mean_pressure)),
    ("breath_rate", FieldKind::Number, |whole| whole.measure(|vitals| vitals.breath_rate)),
    ("saturation", FieldKind::Number, |whole| whole.measure(|vitals| vitals.saturation)),
    ("blood_gained_ml", FieldKind::Number, |whole| whole.vital(|vitals| vitals.blood_gained_ml)),
    ("bleeding_ml_per_min", FieldKind::Number, |whole| {
        whole.vital(|vitals| vitals.bleeding_ml_per_min)
    }),
    ("wound_count", FieldKind::Number, |whole| {
        whole.parts.iter().map(|part| part.wounds.len()).sum::<usize>().into()
    }),
    ("pain", FieldKind::Number, |whole| whole.vital(|vitals| vitals.pain)),
    ("cpr", FieldKind::Flag, |whole| whole.vitals.is_some_and(|vitals| vitals.cpr).into()),
    ("air", FieldKind::Word(&["room", "thin", "rich", "blocked", "vacuum"]), |whole| {
        whole.vitals.map(|vitals| air_word(vitals.air)).into()
    }),
    (
        "mind",
        FieldKind::Word(&["clear", "anxious", "confused", "lethargic", "unconscious"]),
        |whole| whole.vitals.map_or("unconscious", |vitals| vitals.mind.name()).into(),
    ),
    ("starving_parts", FieldKind::Number, |whole| whole.count(|part| part.starving)),
    ("bleeding_parts", FieldKind::Number, |whole| whole.count(|part| part.bleeding)),
    ("breathing", FieldKind::Word(&["none", "easy", "difficult", "suffocating"]), |whole| {
        whole.vitals.map_or("none", |vitals| vitals.breathing.name()).into()
    }),
    ("cause", FieldKind::Word(CAUSES), |whole| {
        whole.vitals.and_then(|vitals| vitals.death).map_or("none", |cause| cause.name()).into()
    }),
];

/// Of a part that is gone, only `state` has a value.
pub(super) const PART_FIELDS: &[Field<ExaminedPart>] = &[
    ("state", FieldKind::Word(&["attached", "loose", "gone"]), |part| {
        if part.info.part.attached { "attached" } else { "loose" }.into()
    }),
    ("perfused", FieldKind::Flag, |part| part.info.perfused.into()),
    ("starving", FieldKind::Flag, |part| part.info.starving.into()),
    ("bleeding", FieldKind::Flag, |part| part.info.bleeding.into()),
    ("damage", FieldKind::Number, |part| f32_json(part.info.damage)),
    ("reserve_s", FieldKind::Number, |part| part.info.reserve_s.into()),
    ("tourniquet", FieldKind::Flag, |part| part.info.tourniquet.into()),
    ("wound_count", FieldKind::Number, |part| part.wounds.len().into()),
    ("bleeding_ml_per_min", FieldKind::Number, |part| {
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

pub(super) fn examine_part(bodies: &Bodies, part: PartId) -> Result<ExaminedPart> {
    Ok(ExaminedPart { info: bodies.part(part)?, wounds: bodies.wounds(part)?.collect() })
}

pub(super) fn examine_body(session: &Session<'_>, name: Name) -> Result<ExaminedBody> {
    let bodies = session.world.bodies()?;
    let (vitals, parts): (_, Vec<PartId>) = match bodies.find_body(&name) {
        Some(body) => (Some(bodies.vitals(body)?), bodies.parts(body)?.collect()),
        // A part that was spawned loose may have decayed. That is reported as 0 parts, not as an
        // error.
        None if session.console.spawned_loose.contains_key(&name) => {
            match session.find_parts(PartWord::Spawned(name))? {
                [_, Some(root)] => (None, bodies.subtree(root)?.collect()),
                _ => (None, Vec::new()),
            }
        }
        None => return Err(PartWord::Spawned(name).gone()),
    };
    Ok(ExaminedBody {
        vitals,
        parts: parts.into_iter().map(|part| examine_part(bodies, part)).collect::<Result<_>>()?,
    })
}
