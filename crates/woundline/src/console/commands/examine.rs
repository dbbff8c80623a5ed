//! `examine`, and the fields that it shares with `expect`.

use serde_json::Value;
use woundline_core::{Name, Result};

use super::{Action, Scope, Session, Words, action};
use crate::{
    DamageType, PartId, PartInfo, Vitals, World,
    console::{
        Record,
        narrate::{label, manner},
        record::{counted, single},
        target::PartWord,
        words::Word,
    },
};

/// What a field can be compared with.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Flag,
    Number,
    Word(&'static [&'static str]),
}

pub(super) type Field<T> = (&'static str, Kind, fn(&T) -> Value);

pub(super) fn values<'a, T>(
    fields: &'a [Field<T>],
    of: &'a T,
) -> impl Iterator<Item = (&'static str, Value)> + 'a {
    fields.iter().map(move |(name, _, read)| (*name, read(of)))
}

/// A body, or a part that was spawned loose, which has no vitals.
pub(super) struct Whole {
    vitals: Option<Vitals>,
    parts: Vec<PartInfo>,
}

impl Whole {
    fn vital(&self, read: fn(&Vitals) -> f64) -> Value {
        self.vitals.as_ref().map_or(0.0, read).into()
    }

    fn count(&self, test: fn(&PartInfo) -> bool) -> Value {
        self.parts.iter().filter(|part| test(part)).count().into()
    }

    fn damage(&self) -> f32 {
        self.parts.iter().fold(0.0, |sum, part| sum + part.damage)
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
pub(super) const PART_FIELDS: &[Field<PartInfo>] = &[
    ("state", Kind::Word(&["attached", "loose", "gone"]), |info| {
        if info.part.attached { "attached" } else { "loose" }.into()
    }),
    ("perfused", Kind::Flag, |info| info.perfused.into()),
    ("starving", Kind::Flag, |info| info.starving.into()),
    ("bleeding", Kind::Flag, |info| info.bleeding.into()),
    ("damage", Kind::Number, |info| single(info.damage)),
    ("reserve_s", Kind::Number, |info| info.reserve_s.into()),
];

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Whole(Name),
    Part(PartWord),
}

impl Subject {
    pub(super) fn read(word: &Word, scope: &Scope<'_>) -> Result<Self> {
        match (scope.name(&word.text), scope.part(word)) {
            (Ok(name), _) => Ok(Self::Whole(name)),
            (_, Ok(part)) => Ok(Self::Part(part)),
            (Err(not_a_name), Err(not_a_part)) => {
                Err(if word.text.contains('.') { not_a_part } else { not_a_name })
            }
        }
    }
}

pub(super) fn whole(session: &Session<'_>, name: Name) -> Result<Whole> {
    let bodies = session.world.bodies()?;
    let (vitals, parts): (_, Vec<PartId>) = match bodies.find_body(&name) {
        Some(body) => (Some(bodies.vitals(body)?), bodies.parts(body)?.collect()),
        // What was spawned loose may have decayed to nothing, which is a finding and no error.
        None if session.console.spawned_loose.contains_key(&name) => {
            match session.find_parts(PartWord::Spawned(name))? {
                [_, Some(root)] => (None, bodies.subtree(root)?.collect()),
                _ => (None, Vec::new()),
            }
        }
        None => return Err(PartWord::Spawned(name).gone()),
    };
    Ok(Whole {
        vitals,
        parts: parts.into_iter().map(|part| bodies.part(part)).collect::<Result<_>>()?,
    })
}

pub(super) fn examine(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let subject = Subject::read(&words.required("NAME")?, scope)?;
    action(move |session| {
        let record = match subject {
            Subject::Whole(name) => describe_whole(session, name)?,
            Subject::Part(word) => {
                let info = session.world.bodies()?.part(session.part(word)?)?;
                let (owner, (fields, text)) = (
                    label(info.part.body_name, info.part.body),
                    describe_part(session.world, &info)?,
                );
                session
                    .record("part")
                    .saying(format!("{owner}.{}: {text}", info.part.name))
                    .with("body", owner)
                    .with_all(fields)
            }
        };
        session.reply.records.push(record);
        Ok(())
    })
}

fn describe_whole(session: &Session<'_>, name: Name) -> Result<Record> {
    let whole = whole(session, name)?;
    let parts = counted(whole.parts.len() as u64, "part");
    let mut text = match whole.vitals {
        None => format!("{name} is loose, with {parts}"),
        Some(vitals) => format!(
            "{name} is {}: {parts}, {} perfused, {:.0} damage\n    {:.0} mL of blood, {:.0} mL lost; pulse {:.0}; breathing {}",
            vitals.death.map_or(String::from("alive"), |cause| format!("dead {}", manner(cause))),
            vitals.perfused,
            vitals.damage,
            vitals.blood_ml,
            vitals.blood_lost_ml,
            vitals.heart_rate,
            vitals.breathing.name(),
        ),
    };
    let mut details = Vec::new();
    for info in &whole.parts {
        let (fields, state) = describe_part(session.world, info)?;
        if state != SOUND {
            text += &format!("\n    {:<11} {state}", info.part.name);
        }
        details.push(fields.into_iter().collect::<Value>());
    }
    let record =
        session.record("body").with("body", name.as_str()).with_all(values(BODY_FIELDS, &whole));
    Ok(record.with("part_details", details).saying(text))
}

const SOUND: &str = "sound";

fn describe_part(world: &World, info: &PartInfo) -> Result<(Vec<(&'static str, Value)>, String)> {
    let (bodies, part) = (world.bodies()?, info.part.id);
    let (mut wounds, mut by_layer) = (Vec::new(), Vec::new());
    for (layer, total) in bodies.layers(part)?.filter(|(_, total)| *total > 0.0) {
        by_layer.push(format!("{layer} {total:.1}"));
        for &kind in DamageType::ALL {
            let amount = bodies.damage(part, layer, kind)?;
            let fields = [
                ("layer", layer.name().into()),
                ("type", kind.name().into()),
                ("damage", single(amount)),
            ];
            wounds.extend((amount > 0.0).then(|| fields.into_iter().collect::<Value>()));
        }
    }
    let armour = world.shape_of(part)?.map(|shape| world.armour(shape)).transpose()?.flatten();
    let effects: Vec<String> = bodies.effects(part)?.map(|(name, _)| name.to_string()).collect();

    let mut notes = Vec::new();
    notes.extend((info.damage > 0.0).then(|| {
        format!("{:.0} of {:.0} damage ({})", info.damage, info.destroyed_at, by_layer.join(", "))
    }));
    let flags = [
        (!info.part.attached, "loose"),
        (info.part.attached && !info.perfused, "not perfused"),
        (info.starving, "starving"),
        (info.bleeding, "bleeding"),
    ];
    notes.extend(flags.into_iter().filter(|(set, _)| *set).map(|(_, note)| note.to_owned()));
    notes
        .extend(armour.map(|armour| format!("{} with {:.0} left", armour.kind, armour.durability)));
    notes.extend(effects.iter().cloned());
    notes.extend(world.weapon_in(part).map(|weapon| format!("holding a {}", weapon.name())));

    let mut fields = vec![("part", Value::from(info.part.name.as_str()))];
    fields.extend(values(PART_FIELDS, info));
    fields.extend([
        ("wounds", wounds.into()),
        ("effects", effects.into()),
        ("armour", armour.map(|armour| armour.kind.to_string()).into()),
    ]);
    Ok((fields, if notes.is_empty() { SOUND.to_owned() } else { notes.join(", ") }))
}
