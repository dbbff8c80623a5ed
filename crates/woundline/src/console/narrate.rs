//! The world's events as output. A record's fields come from the event's description, and its
//! sentence from `narrator`.

use serde_json::Value;
use woundline_ballistics::{BulletImpact, Detonation, Fired, ImpactKind, ThrownInfo};
use woundline_body::{ArmourFate, BodyEvent, BodyId, ItemFate, WoundKind};
use woundline_core::{
    describe::{self, BodyKey, DescribeEvent, Kind},
    source::{Source, SourceKind},
    text::printable,
};

use super::{
    phrases::{
        body_label, burst_label, condition_words, death_phrase, refused_note, source_fields,
        source_words, value_json,
    },
    record::{Record, XYZ, f32_json, plural},
};
use crate::{
    event::{Event, EventKind},
    world::World,
};

impl Record {
    /// The output for an event, or `None` for one that is too minor to report, such as damage to a
    /// tile.
    pub fn of_event(world: &World, event: &Event) -> Option<Self> {
        let (seconds, event) = (event.tick as f64 / world.settings().tick_rate(), &event.kind);
        narrator(event.event_type().name)?(Narration { world, seconds, event })
    }

    /// As [`of_event`](Self::of_event), but a hit on a body has a line even if it came through nothing.
    #[doc(hidden)]
    pub fn of_hit(world: &World, event: &Event) -> Option<Self> {
        let seconds = event.tick as f64 / world.settings().tick_rate();
        Self::of_event(world, event)
            .or_else(|| Narration { world, seconds, event: &event.kind }.list("is hit"))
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

/// What makes the record for a type of event. A test fails if any type has none.
fn narrator(event: &str) -> Option<fn(Narration<'_>) -> Option<Record>> {
    Some(match event {
        "tile_damaged" | "terrain_changed" | "level_damaged" | "level_changed" | "despawned"
        | "item_lost" => |_| None,
        "hit" => hit_through_cover,
        "explosion" => explosion,
        "blast" => blast,
        "shot" => shot,
        "impact" => impact,
        "thrown" => thrown,
        "armour_lost" => armour_lost,
        "weapon_lost" => weapon_lost,
        "wounded" => wounded,
        "wound_opened" => grave_wound,
        "track" => track,
        "downed" => downed,
        "died" => died,
        "wound_refused" => |it| it.list("has wounds dropped (raise `bodies.wound_capacity`)"),
        "fault" => fault,
        "bleeding" => |it| it.list("bleeds"),
        "stopped_bleeding" => |it| it.list("stops bleeding"),
        "starving" => |it| it.list_or_loose("starves of oxygen", "has loose parts starving"),
        "stopped_starving" => |it| it.list("has oxygen again"),
        "severed" => |it| it.list("has parts severed"),
        "destroyed" => |it| it.list_or_loose("has parts destroyed", "has loose parts destroyed"),
        "unconscious" => |it| it.line("falls UNCONSCIOUS"),
        "conscious" => |it| it.line("comes round"),
        "heart_stopped" => |it| it.line("has no heartbeat"),
        "heart_started" => |it| it.line("has a heartbeat again"),
        "breathing_stopped" => |it| it.line("stops breathing"),
        "breathing_started" => |it| it.line("breathes again"),
        "condition_began" => |it| condition(it, "now has"),
        "condition_ended" => |it| condition(it, "no longer has"),
        _ => return None,
    })
}

/// An event that is being turned into a record.
#[derive(Clone, Copy)]
struct Narration<'a> {
    world: &'a World,
    seconds: f64,
    event: &'a EventKind,
}

impl Narration<'_> {
    /// A record with the event's described fields, and no sentence yet.
    fn record(self) -> Record {
        let label = |body: BodyKey| body_label(body.name, body.id.map(BodyId::from_bits)).into();
        let mut fields = Vec::new();
        let event_type = self.event.describe(|field, value| match (field.kind, value) {
            (_, describe::Value::Body(body)) => fields.push(("body", label(body))),
            (_, describe::Value::Part(part)) => {
                fields.extend([("body", label(part.body)), ("part", part.name.as_str().into())]);
            }
            (_, describe::Value::Source(source)) => {
                fields.extend(source_fields(self.world, &source))
            }
            (Kind::Source, _) => {
                let names = source_fields(self.world, &Source::default());
                fields.extend(names.map(|(name, _)| (name, Value::Null)));
            }
            // No command takes a shape's id, so it would mean nothing to a reader.
            (Kind::Shape, _) => {}
            _ => fields.push((field.name, value_json(value))),
        });
        Record::new(self.seconds, event_type.name).with_all(fields)
    }

    /// "alice comes round".
    fn line(self, predicate: &str) -> Option<Record> {
        let record = self.record();
        let text = format!("{} {predicate}", record.text("body")?);
        Some(record.saying(text))
    }

    /// "alice bleeds: torso".
    fn list(self, predicate: &str) -> Option<Record> {
        self.list_item(predicate, |part| part.to_owned())
    }

    /// Like [`list`](Self::list), with another predicate for a part that is in no body.
    fn list_or_loose(self, attached: &str, loose: &str) -> Option<Record> {
        self.list(if self.record().flag("attached")? { attached } else { loose })
    }

    /// Like [`list`](Self::list), with the item made from the part's name.
    fn list_item(self, predicate: &str, item: impl FnOnce(&str) -> String) -> Option<Record> {
        let record = self.record();
        let (lead, item) =
            (format!("{} {predicate}", record.text("body")?), item(record.text("part")?));
        Some(record.listing(lead, item))
    }
}

/// This record and the next have released fields that differ from the description's.
fn explosion(Narration { seconds, event, .. }: Narration<'_>) -> Option<Record> {
    let EventKind::Explosion(detonation) = event else { return None };
    let Detonation { source, shards, secondary_shards, refused_shards, broken_tiles, .. } =
        *detonation;
    let [origin] = detonation.points();
    let cell = if origin.z().is_some() { "broken voxel" } else { "broken tile" };
    let mut text =
        format!("{} explodes at {origin:.1}: {}", burst_label(&source), plural(shards, "shard"));
    if broken_tiles > 0 {
        text += &format!(", and {secondary_shards} from {}", plural(broken_tiles, cell));
    }
    text += &refused_note(refused_shards);
    let record = Record::new(seconds, "explosion")
        .with("kind", source.weapon.as_str())
        .with("shards", shards)
        .with("burst", source.burst)
        .with_point(XYZ, origin)
        .with("secondary_shards", secondary_shards)
        .with("refused_shards", refused_shards)
        .with("broken_tiles", broken_tiles);
    Some(record.saying(text))
}

/// "alice feels the blast of bob's grenade #1: 41 kPa".
fn blast(it: Narration<'_>) -> Option<Record> {
    let EventKind::Blast { source, pressure_kpa, .. } = it.event else { return None };
    let digits = usize::from(*pressure_kpa < 9.95);
    it.line(&format!(
        "feels the blast of {}: {pressure_kpa:.digits$} kPa",
        source_words(it.world, source)?
    ))
}

fn shot(Narration { seconds, event, .. }: Narration<'_>) -> Option<Record> {
    let EventKind::Shot(fired) = event else { return None };
    let (Fired { source, power, chips, projectiles, refused, .. }, [origin, end]) =
        (*fired, fired.points());
    let (struck, ending) = match (fired.shape, fired.tile) {
        _ if refused > 0 => {
            ("nothing", format!("has {refused} refused (raise `projectiles.capacity`)"))
        }
        _ if projectiles > 0 => ("nothing", format!("sends {}", plural(projectiles, "projectile"))),
        (Some(_), _) => ("shape", format!("hits at {end:.1}")),
        _ if fired.element.is_some() => ("level", format!("strikes the level at {end:.1}")),
        (_, Some([x, y])) if chips > 0 => {
            ("tile", format!("strikes the tile {x},{y}, and throws {}", plural(chips, "chip")))
        }
        (_, Some([x, y])) => ("tile", format!("strikes the tile {x},{y}")),
        _ => ("nothing", String::from("meets nothing")),
    };
    let record = Record::new(seconds, "shot")
        .with("power", f32_json(power))
        .with("weapon", Some(source.weapon.as_str()).filter(|weapon| !weapon.is_empty()))
        .with("burst", source.burst)
        .with_point(XYZ, origin)
        .with_point(["end_x", "end_y", "end_z"], end)
        .with("struck", struck)
        .with("chips", chips)
        .with("projectiles", projectiles)
        .with("refused_projectiles", refused);
    let power =
        if projectiles + refused > 0 { String::new() } else { format!(", of power {power},") };
    let label = burst_label(&source);
    Some(record.saying(format!("{label}{power} is fired from {origin:.1} and {ending}")))
}

/// "rifle_762 #1 meets cover: enters wood at 42.0,11.6 (830 m/s)".
fn impact(it: Narration<'_>) -> Option<Record> {
    let EventKind::Impact(impact) = it.event else { return None };
    let (BulletImpact { kind, source, speed_mps, material, .. }, [point, ..]) =
        (*impact, impact.points());
    let material = it.world.materials().ok()?.get(material.index())?.name;
    let verb = match kind {
        ImpactKind::Entry => "enters",
        ImpactKind::Exit => "leaves",
        _ => "glances off",
    };
    let item = format!("{verb} {material} at {point:.1} ({speed_mps:.0} m/s)");
    let record = it.record().with("material_name", material.as_str());
    Some(record.listing(format!("{} meets cover", burst_label(&source)), item))
}

/// "alice is struck by what came through plank: leg_left". Its track tells of any other hit.
fn hit_through_cover(it: Narration<'_>) -> Option<Record> {
    let EventKind::Hit { hit, part: Some(_), .. } = it.event else { return None };
    hit.through.iter().next()?;
    it.list(&format!("is struck by what {}", hit.through))
}

fn thrown(it: Narration<'_>) -> Option<Record> {
    let EventKind::Thrown(thrown @ ThrownInfo { source, fuse_s, .. }) = it.event else {
        return None;
    };
    let [position, _] = thrown.points();
    let what = source_words(it.world, source)?;
    Some(
        it.record()
            .saying(format!("{what} is thrown from {position:.1}, with a fuse of {fuse_s:.1} s")),
    )
}

fn armour_lost(it: Narration<'_>) -> Option<Record> {
    let (EventKind::ArmourLost { armour, fate, .. }
    | EventKind::Body(BodyEvent::ArmourLost { armour, fate, .. })) = it.event
    else {
        return None;
    };
    let predicate = match fate {
        ArmourFate::WornOut => "wears out armour",
        ArmourFate::Dropped => "drops armour",
        _ => "loses armour",
    };
    it.list_item(predicate, |part| format!("{} on {part}", armour.kind))
}

fn weapon_lost(it: Narration<'_>) -> Option<Record> {
    let EventKind::WeaponLost { part, weapon, fate } = it.event else { return None };
    let verb = if *fate == ItemFate::Dropped { "drops" } else { "loses" };
    it.line(&format!("{verb} the {} in {}", weapon.name(), part.name))
}

fn wounded(it: Narration<'_>) -> Option<Record> {
    let EventKind::Body(BodyEvent::Wounded { damage, source, .. }) = it.event else { return None };
    let how = match source.kind {
        SourceKind::Blast => format!("is hit by the blast of {}", burst_label(source)),
        SourceKind::Shard => format!("is hit by shards of {}", burst_label(source)),
        SourceKind::Bullet => format!("is hit by {}", burst_label(source)),
        SourceKind::Debris => format!("steps on debris of {}", burst_label(source)),
        _ if !source.weapon.is_empty() => format!("is hit by {}", source.weapon),
        _ => String::from("is hurt"),
    };
    it.list_item(&how, |part| match *damage {
        ..0.05 => format!("{part} <0.1"),
        _ => format!("{part} {damage:.*}", usize::from(*damage < 9.95)),
    })
}

/// Lesser wounds come with every hit, and a stump with every lost part. Both are reported already.
fn grave_wound(it: Narration<'_>) -> Option<Record> {
    let EventKind::Body(BodyEvent::WoundOpened { kind, .. }) = it.event else { return None };
    let predicate = match kind {
        WoundKind::Arterial => "has an artery opened",
        WoundKind::Fracture => "has a bone broken",
        WoundKind::Spinal => "has the spine cut",
        WoundKind::Pneumothorax => "has air leaking into the chest",
        WoundKind::Embedded => "has shards embedded",
        _ => return None,
    };
    Some(it.list(predicate)?.renamed("grave_wound"))
}

/// "alice has a track from bob's rifle #1: torso > ribs > lung_left (412 J, came out)".
fn track(it: Narration<'_>) -> Option<Record> {
    let EventKind::Body(BodyEvent::Track { track, source, .. }) = it.event else { return None };
    let from = source_words(it.world, source).map_or(String::new(), |from| format!(" from {from}"));
    let path = Vec::from_iter(track.path.iter()).join(" > ");
    let end = match track.stopped_by {
        Some(armour) => format!(" (stopped by the {armour})"),
        // A burst of shards makes dozens of tracks, so only their paths are told.
        None if source.kind == SourceKind::Shard => String::new(),
        None if track.exit => format!(" ({:.0} J, came out)", track.energy_j),
        None => format!(" ({:.0} J)", track.energy_j),
    };
    let tracks = if source.kind == SourceKind::Shard { "tracks" } else { "a track" };
    it.list_item(&format!("has {tracks}{from}"), |_| path + &end)
}

fn condition(it: Narration<'_>, predicate: &str) -> Option<Record> {
    let EventKind::Body(
        BodyEvent::ConditionBegan { condition, .. } | BodyEvent::ConditionEnded { condition, .. },
    ) = it.event
    else {
        return None;
    };
    let record = it.record();
    let lead = format!("{} {predicate}", record.text("body")?);
    Some(record.listing(lead, condition_words(*condition)))
}

fn downed(it: Narration<'_>) -> Option<Record> {
    let EventKind::Body(BodyEvent::Downed { source, .. }) = it.event else { return None };
    it.line(&format!("is DOWN{}", blame_note(it.world, *source)))
}

fn blame_note(world: &World, source: Option<Source>) -> String {
    let chief = source.and_then(|source| source_words(world, &source));
    chief.map_or(String::new(), |source| format!(", from {source}"))
}

fn died(it: Narration<'_>) -> Option<Record> {
    let EventKind::Body(BodyEvent::Died { cause, source, .. }) = it.event else { return None };
    it.line(&format!("DIES {}{}", death_phrase(*cause), blame_note(it.world, *source)))
}

fn fault(it: Narration<'_>) -> Option<Record> {
    let record = it.record();
    let [body, part, message] = ["body", "part", "message"].map(|field| record.text(field));
    let text = format!("FAULT in {}.{}: {}", body?, part?, printable(message?));
    Some(record.saying(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_type_of_event_has_a_narrator() {
        for name in EventKind::types().map(|event_type| event_type.name) {
            assert!(narrator(name).is_some(), "give `{name}` an arm in `narrator`");
        }
    }
}
