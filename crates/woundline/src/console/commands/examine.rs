//! `examine`.

use serde_json::Value;
use woundline_body::{Air, Condition, DamageType, HeartRhythm, Mind, Vitals, WoundInfo, WoundKind};
use woundline_core::{Name, Result};

use super::fields::{
    ExaminedPart, PART_FIELDS, body_fields, examine_body, examine_part, values, vital,
};
use crate::{
    console::{
        phrases::{body_label, conditions_phrase, death_phrase, source_fields, source_words},
        record::{Record, f32_json, plural},
        scope::Scope,
        session::{Action, Session, action},
        target::Subject,
        words::Words,
    },
    world::World,
};

pub(super) fn examine(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let subject = Subject::read(&words.required("NAME")?, scope)?;
    action(move |session| {
        let record = match subject {
            Subject::Body(name) => describe_body(session, name)?,
            Subject::Part(word) => {
                let part = examine_part(session.world.bodies()?, session.part(word)?)?;
                let (owner, (fields, text)) = (
                    body_label(part.info.part.body_name, part.info.part.body),
                    describe_part(session.world, &part)?,
                );
                session
                    .record("part")
                    .saying(format!("{owner}.{}: {text}", part.info.part.name))
                    .with("body", owner)
                    .with_all(fields)
            }
        };
        session.reply.records.push(record);
        Ok(())
    })
}

fn describe_body(session: &Session<'_>, name: Name) -> Result<Record> {
    let body = examine_body(session, name)?;
    let parts = plural(body.parts.len() as u64, "part");
    let mut text = match body.vitals {
        None => format!("{name} is loose, with {parts}"),
        Some(vitals) => format!(
            "{name} is {}: {parts}, {} perfused, {:.0} damage\n    {}",
            vitals
                .death
                .map_or(String::from("alive"), |cause| format!("dead {}", death_phrase(cause))),
            vitals.perfused,
            vitals.damage,
            describe_vitals(&vitals),
        ),
    };
    let bodies = session.world.bodies()?;
    let doses = bodies.find_body(&name).map(|id| bodies.doses(id)).transpose()?;
    let doses: Vec<String> = doses.into_iter().flatten().map(|drug| drug.to_string()).collect();
    if !doses.is_empty() {
        text += &format!("; dosed with {}", doses.join(", "));
    }
    let (mut details, mut wounds) = (Vec::new(), Vec::new());
    for part in &body.parts {
        let (fields, state) = describe_part(session.world, part)?;
        if state != SOUND {
            text += &format!("\n    {:<11} {state}", part.info.part.name);
        }
        details.push(fields.into_iter().collect::<Value>());
        wounds.extend(
            part.wounds.iter().map(|wound| Value::from_iter(wound_fields(session.world, wound))),
        );
    }
    let conditions = body.vitals.into_iter().flat_map(|vitals| vitals.conditions());
    let fields = body_fields().map(|field| (field, body.value(field)));
    let record = session
        .record("body")
        .with("body", name.as_str())
        .with_all(fields.filter(|(_, value)| !value.is_null()));
    Ok(record
        .with("conditions", Value::from_iter(conditions.map(Condition::name)))
        .with("doses", doses)
        .with("wounds", wounds)
        .with("part_details", details)
        .saying(text))
}

fn describe_vitals(vitals: &Vitals) -> String {
    let Vitals {
        blood_ml,
        blood_lost_ml,
        bleeding_ml_per_min,
        heart_rate,
        pain,
        walking_speed,
        grip,
        sight,
        ..
    } = *vitals;
    let mut text = format!("{blood_ml:.0} mL of blood, {blood_lost_ml:.0} mL lost");
    if bleeding_ml_per_min >= 0.5 {
        text += &format!(", losing {bleeding_ml_per_min:.0} mL/min");
    }
    match (vitals.mean_pressure, vitals.cardiac_output, vitals.breath_rate, vitals.saturation) {
        (Some(_), ..) if !vitals.alive => {}
        (Some(pressure), Some(output), Some(breaths), Some(saturation)) => {
            let mind = if vitals.mind == Mind::Clear { "clear-headed" } else { vitals.mind.name() };
            text += &format!(
                "\n    pulse {heart_rate:.0}, {pressure:.0} mmHg, {output:.0} mL/min; {breaths:.0} breaths a minute, {saturation:.0}% saturated\
                 \n    {mind}; pain {pain:.2}, walking {walking_speed:.2}, grip {grip:.2}, sight {sight:.2}"
            );
        }
        _ => text += &format!("; pulse {heart_rate:.0}; breathing {}", vitals.breathing.name()),
    }
    if vitals.air != Air::default() {
        text += &format!("; air: {}", vital(vitals, "air").as_str().unwrap_or_default());
    }
    for (applies, note) in [
        (
            vitals.alive
                && vitals.mean_pressure.is_some()
                && vitals.rhythm == HeartRhythm::Asystole,
            "in asystole",
        ),
        (vitals.cpr, "under CPR"),
        (vitals.needle, "chest vented"),
        (vitals.airway, "airway held open"),
        (vitals.oxygen, "on oxygen"),
    ] {
        text.extend(applies.then(|| format!("; {note}")));
    }
    if vitals.condition_bits != 0 {
        text += &format!(
            "\n    {} {}",
            if vitals.alive { "has" } else { "had" },
            conditions_phrase(vitals)
        );
    }
    text
}

pub(super) fn wound_fields(
    world: &World,
    wound: &WoundInfo,
) -> impl Iterator<Item = (&'static str, Value)> {
    let own = [
        ("part", wound.part.as_str().into()),
        ("kind", wound.kind.name().into()),
        ("stump_of", wound.stump_of.map(|part| part.to_string()).into()),
        ("size", f32_json(wound.size)),
        ("bleeding_ml_per_min", wound.bleeding_ml_per_min.into()),
        ("lost_ml", wound.lost_ml.into()),
        ("count", wound.count.into()),
        ("opened_s", f32_json(wound.opened_s as f32)),
        ("dressed", wound.dressed.into()),
        ("tied", wound.tied.into()),
        ("structure", wound.structure.map(|name| name.to_string()).into()),
        ("place", wound.place.map(|place| Value::from_iter(place.map(f32_json))).into()),
        ("exit", wound.exit.into()),
    ];
    own.into_iter().chain(source_fields(world, &wound.source))
}

/// "puncture ×3", "fracture of ribs", "stump of leg_left".
pub(super) fn wound_words(wound: &WoundInfo) -> String {
    let mut words = if wound.exit { String::from("exit wound") } else { wound.kind.to_string() };
    if let Some(name) = wound.stump_of.or(wound.structure) {
        words += &format!(" of {name}");
    }
    if wound.count > 1 && wound.stump_of.is_none() {
        words += &format!(" ×{}", wound.count);
    }
    words
}

fn describe_wound(world: &World, wound: &WoundInfo) -> String {
    let mut notes = vec![wound_words(wound)];
    notes.extend(
        (wound.bleeding_ml_per_min >= 0.05)
            .then(|| format!("{:.1} mL/min", wound.bleeding_ml_per_min)),
    );
    notes.extend((wound.lost_ml >= 0.5).then(|| format!("{:.0} mL lost", wound.lost_ml)));
    let dressing = match wound.kind {
        WoundKind::Fracture => "splinted",
        WoundKind::Pneumothorax => "sealed",
        _ => "bandaged",
    };
    notes.extend(wound.dressed.then(|| dressing.to_owned()));
    notes.extend(wound.tied.then(|| String::from("tied off")));
    notes.extend(source_words(world, &wound.source).map(|source| format!("from {source}")));
    notes.join(", ")
}

const SOUND: &str = "sound";

fn describe_part(
    world: &World,
    examined: &ExaminedPart,
) -> Result<(Vec<(&'static str, Value)>, String)> {
    let info = &examined.info;
    let (bodies, part) = (world.bodies()?, info.part.id);
    let (mut harms, mut by_layer) = (Vec::new(), Vec::new());
    for (layer, total) in bodies.layers(part)?.filter(|(_, total)| *total > 0.0) {
        by_layer.push(format!("{layer} {total:.1}"));
        for &kind in DamageType::ALL {
            let amount = bodies.damage(part, layer, kind)?;
            let fields = [
                ("layer", layer.name().into()),
                ("type", kind.name().into()),
                ("damage", f32_json(amount)),
            ];
            harms.extend((amount > 0.0).then(|| fields.into_iter().collect::<Value>()));
        }
    }
    let armour = bodies.armour(part)?;
    let effects: Vec<String> = bodies.effects(part)?.map(|(name, _)| name.to_string()).collect();

    let mut notes = Vec::new();
    notes.extend((info.damage > 0.0).then(|| {
        format!("{:.0} of {:.0} damage ({})", info.damage, info.destroyed_at, by_layer.join(", "))
    }));
    let flags = [
        (!info.part.attached, "loose"),
        (info.part.attached && !info.perfused, "not perfused"),
        (info.tourniquet, "tourniquet"),
        (info.starving, "starving"),
        (info.bleeding, "bleeding"),
    ];
    notes.extend(flags.into_iter().filter(|(set, _)| *set).map(|(_, note)| note.to_owned()));
    notes
        .extend(armour.map(|armour| format!("{} with {:.0} left", armour.kind, armour.durability)));
    notes.extend(effects.iter().cloned());
    notes.extend(world.state.weapon_in(part).map(|weapon| format!("holding a {}", weapon.name())));

    let mut fields = vec![("part", Value::from(info.part.name.as_str()))];
    fields.extend(values(PART_FIELDS, examined));
    fields.extend([
        ("harms", harms.into()),
        (
            "wounds",
            examined
                .wounds
                .iter()
                .map(|wound| Value::from_iter(wound_fields(world, wound)))
                .collect(),
        ),
        ("effects", effects.into()),
        ("armour", armour.map(|armour| armour.kind.to_string()).into()),
    ]);
    let wounds: String = examined
        .wounds
        .iter()
        .map(|wound| format!("\n        {}", describe_wound(world, wound)))
        .collect();
    let summary = if !notes.is_empty() {
        notes.join(", ")
    } else if wounds.is_empty() {
        SOUND.to_owned()
    } else {
        String::from("wounded")
    };
    Ok((fields, summary + &wounds))
}
