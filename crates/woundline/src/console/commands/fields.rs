//! The fields that `examine` shows and `expect` checks.

use serde_json::Value;
use woundline_body::{Bodies, DeathCause, PartId, PartInfo, Vitals, WoundInfo};
use woundline_core::{
    Name, Result,
    describe::{DescribeStruct, Kind},
};

use crate::console::{phrases::value_json, record::f32_json, session::Session, target::PartWord};

/// What a field can be compared with.
#[derive(Clone, Copy)]
pub(super) enum FieldKind {
    Flag,
    Number,
    Word(&'static [&'static str]),
    /// One of these, or `none`.
    WordOrNone(&'static [&'static str]),
    /// A creature's name, or `none`.
    NameOrNone,
}

pub(super) type Field<T> = (&'static str, FieldKind, fn(&T) -> Value);

/// The name and value of each field.
pub(super) fn values<'a, T>(
    fields: &'a [Field<T>],
    of: &'a T,
) -> impl Iterator<Item = (&'static str, Value)> + 'a {
    fields.iter().map(move |(name, _, read)| (*name, read(of)))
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
    fn count(&self, test: fn(&PartInfo) -> bool) -> Value {
        self.parts.iter().filter(|part| test(&part.info)).count().into()
    }

    /// The value of one of [`body_fields`], or null if this kind of body lacks it.
    pub(super) fn value(&self, field: &str) -> Value {
        match field {
            "parts" => self.parts.len().into(),
            "perfused" => self.count(|part| part.perfused),
            "starving_parts" => self.count(|part| part.starving),
            "bleeding_parts" => self.count(|part| part.bleeding),
            "damage" => f32_json(self.parts.iter().fold(0.0, |sum, part| sum + part.info.damage)),
            "wound_count" => self.parts.iter().map(|part| part.wounds.len()).sum::<usize>().into(),
            "cause" => {
                self.vitals.and_then(|vitals| vitals.death).map_or("none", DeathCause::name).into()
            }
            _ => self
                .vitals
                .map_or_else(|| vital_of_loose_part(field), |vitals| vital(&vitals, field)),
        }
    }
}

pub(super) fn vital(vitals: &Vitals, name: &str) -> Value {
    let mut found = Value::Null;
    vitals.describe(|field, value| {
        if field.name == name {
            found = value_json(value);
        }
    });
    found
}

fn vital_of_loose_part(name: &str) -> Value {
    let field = Vitals::FIELDS.iter().find(|field| field.name == name && !field.optional);
    match (name, field.map(|field| field.kind)) {
        ("mind", _) => "unconscious".into(),
        ("breathing", _) => "none".into(),
        (_, Some(Kind::Flag)) => false.into(),
        (_, Some(Kind::F32 | Kind::F64)) => 0.0.into(),
        _ => Value::Null,
    }
}

/// The order of the `body` record in release 1. Later vitals follow by themselves.
const RELEASED_ORDER: &str = "alive conscious parts perfused oxygen_demand damage blood_ml \
    blood_lost_ml heart_rate oxygen_mmol walking_speed grip sight cardiac_output mean_pressure \
    breath_rate saturation blood_gained_ml bleeding_ml_per_min wound_count pain cpr air mind \
    starving_parts bleeding_parts breathing cause";

/// The vitals that are not fields of the `body` record. `death` appears as `cause`, and the
/// bits as the list `conditions`.
const UNLISTED: [&str; 5] = ["name", "tag", "suspended", "death", "condition_bits"];

/// The names of the fields of the `body` record, in order.
pub(super) fn body_fields() -> impl Iterator<Item = &'static str> + Clone {
    let released = RELEASED_ORDER.split(' ');
    let is_later =
        |name: &&str| !RELEASED_ORDER.split(' ').chain(UNLISTED).any(|each| each == *name);
    released.chain(Vitals::FIELDS.iter().map(|field| field.name).filter(is_later))
}

/// What one of [`body_fields`] can be compared with.
pub(super) fn body_field_kind(name: &str) -> FieldKind {
    let vital = if name == "cause" { "death" } else { name };
    match Vitals::FIELDS.iter().find(|field| field.name == vital).map(|field| field.kind) {
        Some(Kind::Flag) => FieldKind::Flag,
        Some(Kind::Word(set)) if matches!(name, "cause" | "breathing") => {
            FieldKind::WordOrNone(set.words)
        }
        Some(Kind::Word(set)) => FieldKind::Word(set.words),
        _ => FieldKind::Number,
    }
}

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

pub(super) fn examine_part(bodies: &Bodies, part: PartId) -> Result<ExaminedPart> {
    Ok(ExaminedPart { info: bodies.part(part)?, wounds: bodies.wounds(part)?.collect() })
}

pub(super) fn examine_body(session: &Session<'_>, name: Name) -> Result<ExaminedBody> {
    let bodies = session.world.bodies()?;
    let (vitals, parts): (_, Vec<PartId>) = match bodies.find_body(&name) {
        Some(body) => (Some(bodies.vitals(body)?), bodies.parts(body)?.collect()),
        None => match session.find_parts(PartWord::Spawned(name))? {
            [_, Some(root)] => (None, bodies.subtree(root)?.collect()),
            // A part that was spawned loose may have decayed. That is reported as 0 parts, not as
            // an error.
            _ if session.console.spawned_loose.contains_key(&name) => (None, Vec::new()),
            _ => return Err(PartWord::Spawned(name).gone()),
        },
    };
    Ok(ExaminedBody {
        vitals,
        parts: parts.into_iter().map(|part| examine_part(bodies, part)).collect::<Result<_>>()?,
    })
}
