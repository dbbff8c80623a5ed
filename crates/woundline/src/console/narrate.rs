//! The world's events as output.

use serde_json::Value;
use woundline_ballistics::{Detonation, Fired};
use woundline_body::{BodyEvent, BodyId, DeathCause, Faculty, ItemFate, PartRef, WoundKind};
use woundline_core::{
    Name,
    source::{Source, SourceKind},
};

use super::record::{Record, f32_json, plural};
use crate::{
    event::{ArmourFate, Event, EventKind},
    world::World,
};

impl Record {
    /// The output for an event, or `None` for one that is too small to tell, such as damage to a
    /// tile.
    pub fn of_event(world: &World, event: &Event) -> Option<Self> {
        let seconds = event.tick as f64 / world.settings().tick_rate();
        match &event.kind {
            EventKind::Explosion(detonation) => Some(explosion(seconds, detonation)),
            EventKind::Shot(fired) => Some(shot(seconds, fired)),
            EventKind::WeaponLost { part, weapon, fate, .. } => {
                let (verb, fate) = if *fate == ItemFate::Dropped {
                    ("drops", "dropped")
                } else {
                    ("loses", "destroyed")
                };
                let record = about(seconds, "weapon_lost", part)
                    .with("weapon", weapon.name().as_str())
                    .with("fate", fate);
                Some(record.saying(format!(
                    "{} {verb} the {} in {}",
                    owner(part),
                    weapon.name(),
                    part.name
                )))
            }
            EventKind::Body(event) => body_event(world, seconds, event),
            EventKind::ArmourLost { part: Some(part), armour, fate, .. } => {
                let verb = match fate {
                    ArmourFate::WornOut => "wears out armour",
                    ArmourFate::Dropped => "drops armour",
                    ArmourFate::Destroyed => "loses armour",
                };
                let record = about(seconds, "armour_lost", part)
                    .with("armour", armour.kind.as_str())
                    .with("fate", fate.name());
                Some(record.listing(
                    format!("{} {verb}", owner(part)),
                    format!("{} on {}", armour.kind, part.name),
                ))
            }
            _ => None,
        }
    }

    /// The last line of a run, with the world's hash.
    #[doc(hidden)]
    pub fn end(world: &World) -> Self {
        let hash = format!("{:016x}", world.hash());
        Self::new(world.seconds(), "end")
            .saying(format!("end, with hash {hash}"))
            .with("hash", hash)
    }
}

/// A body that the game did not name goes by its index.
pub(super) fn body_label(name: Name, body: Option<BodyId>) -> String {
    match body {
        _ if !name.is_empty() => name.to_string(),
        Some(body) => format!("body#{}", body.index()),
        None => String::from("loose"),
    }
}

fn owner(part: &PartRef) -> String {
    body_label(part.body_name, part.body)
}

fn about(seconds: f64, event: &'static str, part: &PartRef) -> Record {
    Record::new(seconds, event).with("body", owner(part)).with("part", part.name.as_str())
}

fn explosion(seconds: f64, detonation: &Detonation) -> Record {
    let Detonation {
        source,
        origin: [x, y],
        shards,
        secondary_shards,
        refused_shards,
        broken_tiles,
        ..
    } = *detonation;
    let mut text =
        format!("{} explodes at {x:.1},{y:.1}: {}", burst_label(&source), plural(shards, "shard"));
    if broken_tiles > 0 {
        text += &format!(", and {secondary_shards} from {}", plural(broken_tiles, "broken tile"));
    }
    text += &refused_note(refused_shards);
    Record::new(seconds, "explosion")
        .with("kind", source.weapon.as_str())
        .with("shards", shards)
        .with("burst", source.burst)
        .with("x", f32_json(x))
        .with("y", f32_json(y))
        .with("secondary_shards", secondary_shards)
        .with("refused_shards", refused_shards)
        .with("broken_tiles", broken_tiles)
        .saying(text)
}

fn shot(seconds: f64, fired: &Fired) -> Record {
    let Fired { source, power, origin: [x, y], end: [end_x, end_y], chips, .. } = *fired;
    let (struck, ending) = match (fired.shape, fired.tile) {
        (Some(_), _) => ("shape", format!("hits at {end_x:.1},{end_y:.1}")),
        (_, Some([x, y])) if chips > 0 => {
            ("tile", format!("strikes the tile {x},{y}, and throws {}", plural(chips, "chip")))
        }
        (_, Some([x, y])) => ("tile", format!("strikes the tile {x},{y}")),
        _ => ("nothing", String::from("meets nothing")),
    };
    Record::new(seconds, "shot")
        .with("power", f32_json(power))
        .with("weapon", Some(source.weapon.as_str()).filter(|weapon| !weapon.is_empty()))
        .with("burst", source.burst)
        .with_all(
            [("x", x), ("y", y), ("end_x", end_x), ("end_y", end_y)]
                .map(|(field, value)| (field, f32_json(value))),
        )
        .with("struck", struck)
        .with("chips", chips)
        .saying(format!(
            "{}, of power {power}, is fired from {x:.1},{y:.1} and {ending}",
            burst_label(&source)
        ))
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
    format!("{kind} #{}", source.burst.unwrap_or_default())
}

fn body_event(world: &World, seconds: f64, event: &BodyEvent) -> Option<Record> {
    let listed = |event: &'static str, part: &PartRef, verb: &str| {
        about(seconds, event, part)
            .with("attached", part.attached)
            .listing(format!("{} {verb}", owner(part)), part.name.to_string())
    };
    Some(match event {
        BodyEvent::Wounded { part, damage, source, .. } => {
            wound(world, seconds, part, *damage, source)
        }
        BodyEvent::Starving { part, .. } if part.attached => {
            listed("starving", part, "starves of oxygen")
        }
        BodyEvent::Starving { part, .. } => listed("starving", part, "has loose parts starving"),
        BodyEvent::Bleeding { part, .. } => listed("bleeding", part, "bleeds"),
        BodyEvent::Severed { part, .. } => listed("severed", part, "has parts severed"),
        BodyEvent::Destroyed { part, .. } if part.attached => {
            listed("destroyed", part, "has parts destroyed")
        }
        BodyEvent::Destroyed { part, .. } => listed("destroyed", part, "has loose parts destroyed"),
        BodyEvent::StoppedStarving { part, .. } => {
            listed("stopped_starving", part, "has oxygen again")
        }
        BodyEvent::StoppedBleeding { part, .. } => {
            listed("stopped_bleeding", part, "stops bleeding")
        }
        // The lesser kinds come with every hit, and a stump with every loss, which are told already.
        BodyEvent::WoundOpened {
            part,
            kind: kind @ (WoundKind::Arterial | WoundKind::Fracture | WoundKind::Embedded),
            source,
            ..
        } => {
            let verb = match kind {
                WoundKind::Arterial => "has an artery opened",
                WoundKind::Fracture => "has a bone broken",
                _ => "has shards embedded",
            };
            listed("grave_wound", part, verb)
                .with("kind", kind.name())
                .with_all(source_fields(world, source))
        }
        BodyEvent::FacultyLost { body, name, faculty, .. } => {
            faculty_change(seconds, body_label(*name, Some(*body)), *faculty, false)?
        }
        BodyEvent::FacultyRegained { body, name, faculty, .. } => {
            faculty_change(seconds, body_label(*name, Some(*body)), *faculty, true)?
        }
        BodyEvent::Died { body, name, cause, source, .. } => {
            let body = body_label(*name, Some(*body));
            let chief = source.and_then(|source| source_words(world, &source));
            let chief = chief.map_or(String::new(), |source| format!(", from {source}"));
            let record = Record::new(seconds, "died")
                .saying(format!("{body} DIES {}{chief}", death_phrase(*cause)))
                .with("body", body)
                .with("cause", cause.name());
            let blame = source_fields(world, &source.unwrap_or_default());
            record.with_all(
                blame.map(|(field, value)| (field, source.map_or(Value::Null, |_| value))),
            )
        }
        BodyEvent::Fault { part, message, .. } => {
            let text = format!(
                "FAULT in {}.{}: {}",
                owner(part),
                part.name,
                woundline_core::text::printable(message)
            );
            about(seconds, "fault", part).with("message", message.as_str()).saying(text)
        }
        _ => return None,
    })
}

fn faculty_change(seconds: f64, body: String, faculty: Faculty, regained: bool) -> Option<Record> {
    let (event, words) = match (faculty, regained) {
        (Faculty::Consciousness, false) => ("unconscious", " falls UNCONSCIOUS"),
        (Faculty::Consciousness, true) => ("conscious", " comes round"),
        (Faculty::Heartbeat, false) => ("heart_stopped", " has no heartbeat"),
        (Faculty::Heartbeat, true) => ("heart_started", " has a heartbeat again"),
        (Faculty::Breathing, false) => ("breathing_stopped", " stops breathing"),
        (Faculty::Breathing, true) => ("breathing_started", " breathes again"),
        _ => return None,
    };
    Some(Record::new(seconds, event).saying(format!("{body}{words}")).with("body", body))
}

/// The body whose number this is, or else the number. `None` for 0, which names nobody.
pub(super) fn attacker(world: &World, instigator: u64) -> Option<String> {
    let named = || {
        let Some(bodies) = &world.state.bodies else {
            return world.remote_names.get(&instigator).copied();
        };
        Some(bodies.vitals(bodies.find_tagged(instigator)?).ok()?.name)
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
    match (attacker(world, source.instigator), source.burst) {
        (Some(attacker), Some(_)) => Some(format!("{attacker}'s {}", burst_label(source))),
        (attacker, number) => attacker.or(number.map(|_| burst_label(source))),
    }
}

pub(super) fn death_phrase(cause: DeathCause) -> String {
    match cause {
        DeathCause::Killed => String::from("by command"),
        DeathCause::BrainCutOff => String::from("of a brain cut off from the blood"),
        other => format!("of {}", other.name().replace('_', " ")),
    }
}

fn wound(world: &World, seconds: f64, part: &PartRef, damage: f32, source: &Source) -> Record {
    let how = match source.kind {
        SourceKind::Blast => format!("is hit by the blast of {}", burst_label(source)),
        SourceKind::Shard => format!("is hit by shards of {}", burst_label(source)),
        SourceKind::Bullet => format!("is hit by {}", burst_label(source)),
        SourceKind::Debris => format!("steps on debris of {}", burst_label(source)),
        _ => String::from("is hurt"),
    };
    about(seconds, "wounded", part)
        .with("damage", f32_json(damage))
        .with_all(source_fields(world, source))
        .listing(
            format!("{} {how}", owner(part)),
            format!("{} {damage:.*}", part.name, usize::from(damage < 9.95)),
        )
}
