//! How bodies, attackers and sources are written, as text and as JSON.

use serde_json::Value;
use woundline_body::{BodyId, Condition, DeathCause, Treatment, Vitals};
use woundline_core::{
    Name, describe,
    source::{Source, SourceKind},
};

use super::record::f32_json;
use crate::world::World;

/// A body that the game did not name goes by its index.
pub(super) fn body_label(name: Name, body: Option<BodyId>) -> String {
    match body {
        _ if !name.is_empty() => name.to_string(),
        Some(body) => format!("body#{}", body.index()),
        None => String::from("loose"),
    }
}

pub(super) fn refused_note(refused: u32) -> String {
    if refused == 0 {
        String::new()
    } else {
        format!(" ({refused} more did not fit; raise `shards.capacity`)")
    }
}

pub(super) fn burst_label(source: &Source) -> String {
    let unnamed = if source.kind == SourceKind::Bullet { "shot" } else { "burst" };
    let kind = if source.weapon.is_empty() { unnamed } else { &source.weapon };
    source.burst.map_or_else(|| kind.to_owned(), |number| format!("{kind} #{number}"))
}

/// The label of a source that has a number or a weapon's name.
pub(super) fn weapon_label(source: &Source) -> Option<String> {
    (source.burst.is_some() || !source.weapon.is_empty()).then(|| burst_label(source))
}

/// The body whose number this is, or else the number. `None` for 0, which names nobody.
pub(super) fn attacker(world: &World, instigator: u64) -> Option<String> {
    let named = || {
        let Some(bodies) = &world.state.bodies else {
            return world.remote_names.get(&instigator).copied();
        };
        Some(bodies.name_and_tag(bodies.find_tagged(instigator)?).ok()?.0)
            .filter(|name| !name.is_empty())
    };
    (instigator != 0)
        .then(|| named().map_or_else(|| format!("attacker#{instigator}"), |name| name.to_string()))
}

pub(super) fn source_fields(world: &World, source: &Source) -> [(&'static str, Value); 6] {
    [
        ("source", source.kind.name().into()),
        ("weapon", Some(source.weapon.as_str()).filter(|weapon| !weapon.is_empty()).into()),
        ("burst", source.burst.into()),
        ("shard", source.shard.map(|shard| shard.to_string()).into()),
        ("instigator", source.instigator.into()),
        ("by", attacker(world, source.instigator).into()),
    ]
}

/// "bob's mine #1", or `None` for a direct harm by nobody.
pub(super) fn source_words(world: &World, source: &Source) -> Option<String> {
    match (attacker(world, source.instigator), weapon_label(source)) {
        (Some(attacker), Some(weapon)) => Some(format!("{attacker}'s {weapon}")),
        (attacker, weapon) => attacker.or(weapon),
    }
}

/// "blocked airway".
pub(super) fn condition_words(condition: Condition) -> String {
    condition.name().replace('_', " ")
}

/// Each condition of a body, with how far it has gone: "haemothorax (640 mL), sedation (30%)".
pub(super) fn conditions_phrase(vitals: &Vitals) -> String {
    let percent = |share: f64| Some(format!("{:.0}%", 100.0 * share));
    let each = vitals.conditions().map(|condition| {
        let degree = match condition {
            Condition::Pneumothorax => percent(vitals.pneumothorax),
            Condition::Haemothorax => Some(format!("{:.0} mL", vitals.chest_blood_ml)),
            Condition::Tamponade => Some(format!("{:.0} mL", vitals.pericardial_blood_ml)),
            Condition::Anaemia => {
                vitals.haemoglobin_g.map(|grams| format!("{grams:.0} g of haemoglobin"))
            }
            Condition::Hypothermia | Condition::Hyperthermia => {
                vitals.core_temperature.map(|celsius| format!("{celsius:.1} °C"))
            }
            // A corpse loses its skin as it decays.
            Condition::Burns if vitals.alive => {
                percent(vitals.burned.into()).map(|share| share + " of the skin")
            }
            Condition::Infection => percent(vitals.infection),
            Condition::Sedation => percent(vitals.sedation),
            _ => None,
        };
        condition_words(condition) + &degree.map_or(String::new(), |degree| format!(" ({degree})"))
    });
    Vec::from_iter(each).join(", ")
}

/// "needle", "500 mL of saline".
pub(super) fn treatment_words(treatment: Treatment) -> String {
    match treatment {
        Treatment::Transfusion(ml) => format!("{ml} mL of blood"),
        Treatment::Fluid(fluid, ml) => format!("{ml} mL of {fluid}"),
        _ => treatment.to_string(),
    }
}

pub(super) fn death_phrase(cause: DeathCause) -> String {
    match cause {
        DeathCause::Killed => String::from("by command"),
        DeathCause::BrainCutOff => String::from("of a brain cut off from the blood"),
        DeathCause::Pneumothorax => String::from("of a tension pneumothorax"),
        DeathCause::Tamponade => String::from("of blood round the heart"),
        DeathCause::Overdose => String::from("of an overdose"),
        other => format!("of {}", other.name().replace('_', " ")),
    }
}

/// A described value as JSON. One that has several fields, or is only an id, gives null.
pub(super) fn value_json(value: describe::Value<'_>) -> Value {
    use describe::Value::*;
    match value {
        Flag(flag) => flag.into(),
        U32(number) => number.into(),
        U64(number) => number.into(),
        F32(number) => f32_json(number),
        F64(number) => number.into(),
        Name(name) => name.as_str().into(),
        Text(text) => text.into(),
        Names(names) => Value::from_iter(names.split_whitespace()),
        Word(word) => word.into(),
        Point(point) => Value::from_iter(point.coordinates().iter().copied().map(f32_json)),
        Tiles(rect) => Value::from_iter(rect),
        Voxels(area) => Value::from_iter(area),
        None | Source(_) | Shape(_) | Body(_) | Part(_) => Value::Null,
    }
}
