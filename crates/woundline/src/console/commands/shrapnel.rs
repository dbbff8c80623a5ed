//! The `shrapnel_` commands. Their arguments come in any order.

use woundline_core::{Error, ErrorKind, Name, Result};

use super::{
    Action, Scope, Words, action,
    fields::{Field, Kind, values},
};
use crate::{
    Attack, Bodies, Explosion, Scatter, ShardInfo, World, WoundCounts,
    console::{
        Network, NetworkReport,
        narrate::refusals,
        record::{counted, single},
        target::Origin,
        words::Word,
    },
};

const DEFAULT_DEBRIS: u32 = 10;
const DEFAULT_HIGHLIGHT_S: f64 = 10.0;

/// In tiles a second.
const DEFAULT_FORCE: f32 = 10.0;

/// Fills a slot that the line has not yet filled.
pub(super) fn once<T>(slot: &mut Option<T>, value: T, what: &str) -> Result<()> {
    match slot.replace(value) {
        None => Ok(()),
        Some(_) => Err(Error::new(ErrorKind::Syntax, format!("the {what} is given twice"))),
    }
}

/// Reads a word that is none of the command's `own` words as its origin.
pub(super) fn read_origin<'a>(
    slot: &mut Option<Origin>,
    word: &Word,
    scope: &'a Scope<'_>,
    own: impl Iterator<Item = &'a str>,
) -> Result<()> {
    match scope.origin(word)? {
        Some(origin) => once(slot, origin, "origin"),
        None if word.is_number() => word.point().map(drop),
        None => Err(Error::unknown("word", &word.text, own.chain(scope.origin_words()))),
    }
}

pub(super) fn explode(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let kinds = scope.world.settings.ballistics.explosives();
    let (mut kind, mut origin, mut by, mut harmless, mut diagnose) =
        (None, None, None, false, false);
    while let Some(word) = words.optional() {
        if let Some(name) = kinds
            .clone()
            .find(|name| **name == word.text.as_str())
            .filter(|name| kind.is_none() || !scope.names.contains(*name))
        {
            once(&mut kind, *name, "kind")?;
        } else if word.text == "by" && words.peek().is_some() {
            once(&mut by, scope.name(&words.required("NAME")?.text)?, "attacker")?;
        } else if word.text == "-e" {
            harmless = true;
        } else if word.text == "-net" {
            diagnose = true;
        } else {
            read_origin(
                &mut origin,
                &word,
                scope,
                kinds.clone().map(Name::as_str).chain(["-e", "-net", "by"]),
            )?;
        }
    }
    action(move |session| {
        let explosion = Explosion::new(
            kind.as_deref().unwrap_or("mine"),
            session.locate(origin.unwrap_or(Origin::Cursor))?,
        );
        let explosion = if harmless {
            explosion.tile_damage(false).pressure(false).attack(Attack::default().mask(0))
        } else {
            explosion.attack(Attack::by(session.instigator(by)?))
        };
        session.world.explode(explosion)?;
        if diagnose {
            session.ask_network(NetworkReport::Diagnosis);
        }
        Ok(())
    })
}

pub(super) fn debris(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let materials = scope.world.settings.ballistics.shard_materials();
    let (mut count, mut force, mut material, mut origin) = (None, None, None, None);
    while let Some(word) = words.optional() {
        let named = materials.clone().find(|name| **name == word.text.as_str()).copied();
        if word.is_number() && count.is_none() {
            word.number("the count", 0.0..=woundline_ballistics::MAX_SHARDS.into())?;
            count = Some(word.whole("the count")?);
        } else if word.is_number() {
            once(&mut force, word.number("the force", 0.0..=1e5)? as f32, "force")?;
        } else if named.is_some() || word.text == "all" {
            once(&mut material, named, "material")?;
        } else {
            read_origin(
                &mut origin,
                &word,
                scope,
                materials.clone().map(Name::as_str).chain(["all"]),
            )?;
        }
    }
    action(move |session| {
        let speed =
            force.unwrap_or(DEFAULT_FORCE) * session.world.ballistics()?.frame().tile_size();
        let scatter = Scatter::new(
            session.locate(origin.unwrap_or(Origin::Cursor))?,
            count.unwrap_or(DEFAULT_DEBRIS),
            speed,
        );
        let burst = session
            .world
            .scatter(material.flatten().map_or(scatter, |material| scatter.material(&material)))?;
        let text = format!(
            "burst #{} throws {}{}",
            burst.number,
            counted(burst.shards, "shard"),
            refusals(burst.refused)
        );
        let record = session
            .record("debris")
            .with("burst", burst.number)
            .with("shards", burst.shards)
            .with("refused_shards", burst.refused);
        session.reply.records.push(record.saying(text));
        Ok(())
    })
}

fn solid_tiles(world: &World) -> u32 {
    world.terrain().map_or(0, |terrain| terrain.solid_tiles())
}

fn population(world: &World) -> (usize, u32) {
    world.bodies().map_or((0, 0), |bodies| (bodies.bodies().count(), bodies.part_count()))
}

fn wounds(world: &World) -> WoundCounts {
    world.bodies().map(Bodies::wound_counts).unwrap_or_default()
}

pub(super) const WORLD_FIELDS: &[Field<World>] = &[
    ("flying", Kind::Number, |world| world.shard_counts().flying.into()),
    ("stuck", Kind::Number, |world| world.shard_counts().stuck.into()),
    ("debris", Kind::Number, |world| world.shard_counts().debris.into()),
    ("particles", Kind::Number, |world| world.particle_counts().live.into()),
    ("solid_tiles", Kind::Number, |world| solid_tiles(world).into()),
    ("capacity", Kind::Number, |world| world.shard_counts().capacity.into()),
    ("evicted", Kind::Number, |world| world.shard_counts().evicted.into()),
    ("refused", Kind::Number, |world| world.shard_counts().refused.into()),
    ("particle_capacity", Kind::Number, |world| world.particle_counts().capacity.into()),
    ("particles_evicted", Kind::Number, |world| world.particle_counts().evicted.into()),
    ("effects_dropped", Kind::Number, |world| world.particle_counts().dropped_effects.into()),
    ("bodies", Kind::Number, |world| population(world).0.into()),
    ("parts", Kind::Number, |world| population(world).1.into()),
    ("wounds", Kind::Number, |world| wounds(world).held.into()),
    ("wounds_refused", Kind::Number, |world| wounds(world).refused.into()),
];

pub(super) fn status(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    let (mut shaders, mut full) = (false, false);
    while let Some(word) = words.optional() {
        match word.text.as_str() {
            "mat" => shaders = true,
            "full" => full = true,
            other => return Err(Error::unknown("word", other, ["mat", "full"])),
        }
    }
    action(move |session| {
        let world = &*session.world;
        let (counts, simd, role, pools) = (
            world.shard_counts(),
            world.simd_level().name(),
            session.network_role(),
            &world.settings.bodies,
        );
        let ((bodies, parts), held) = match session.console.network {
            Some(Network::Client { bodies, parts, wounds }) => ((bodies, parts), wounds),
            _ => (population(world), wounds(world).held),
        };
        let fields = values(WORLD_FIELDS, world).map(|(field, value)| match field {
            "bodies" => (field, bodies.into()),
            "parts" => (field, parts.into()),
            "wounds" => (field, held.into()),
            _ => (field, value),
        });
        let mut text = format!(
            "shards: {} flying, {} stuck, {} debris, of {} at most; {} gave way, {} refused\n    \
             {} solid tiles; {bodies} of {} bodies, {parts} of {} parts; {role}, on {simd}",
            counts.flying,
            counts.stuck,
            counts.debris,
            counts.capacity,
            counts.evicted,
            counts.refused,
            solid_tiles(world),
            pools.body_capacity(),
            pools.part_capacity(),
        );
        let mut record =
            session.record("status").with_all(fields).with("role", role).with("simd", simd);
        let (particles, highlight_s) =
            (world.particle_counts(), session.console.highlight_seconds(world));
        text += &format!(
            "\n    particles: {} of {} at most; {} gave way, {} effects dropped",
            particles.live, particles.capacity, particles.evicted, particles.dropped_effects
        );
        let refused = wounds(world).refused;
        text += &format!(
            "\n    wounds: {held} of {} at most; {refused} refused",
            pools.wound_capacity()
        );
        record = record.with("highlight_s", highlight_s);
        if highlight_s > 0.0 {
            text += &format!("\n    shards are highlighted for {highlight_s:.1} s more");
        }
        if shaders {
            let renderer = session.console.renderer;
            if renderer.is_none() {
                text += "\n    there is no renderer, so no shader to test";
            }
            record = record.with("renderer", renderer.as_deref().unwrap_or("none"));
        }
        if full {
            let settings = world.settings.to_toml();
            text = format!("{text}\n{}", settings.trim_end());
            record = record.with("settings", settings);
        }
        session.reply.records.push(record.saying(text));
        Ok(())
    })
}

pub(super) fn highlight(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    let seconds = words
        .optional()
        .map_or(Ok(DEFAULT_HIGHLIGHT_S), |word| word.number("the time", 0.0..=1e7))?;
    action(move |session| {
        session.console.highlight_until = session.world.seconds() + seconds;
        let text = if seconds > 0.0 {
            format!("shards are highlighted for {seconds} s")
        } else {
            String::from("shards are no longer highlighted")
        };
        session
            .reply
            .records
            .push(session.record("highlight").with("seconds", seconds).saying(text));
        Ok(())
    })
}

pub(super) fn list(_: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    action(|session| {
        let mut shards: Vec<ShardInfo> = session.world.shards().collect();
        shards.sort_unstable_by_key(|shard| shard.id);
        for ShardInfo {
            id,
            state,
            position: [x, y],
            velocity: [vx, vy],
            class,
            material,
            heat,
            ..
        } in shards
        {
            let text = format!(
                "shard {id}: {class} {material}, {} at {x:.2},{y:.2}, moving {vx:.1},{vy:.1}, heat {heat:.2}",
                state.name()
            );
            let numbers = [("x", x), ("y", y), ("vx", vx), ("vy", vy)]
                .map(|(field, value)| (field, single(value)));
            let record = session
                .record("shard")
                .with("id", id.to_string())
                .with_all(numbers)
                .with("state", state.name());
            let record = record
                .with("class", class.as_str())
                .with("material", material.as_str())
                .with("heat", single(heat));
            session.reply.records.push(record.saying(text));
        }
        Ok(())
    })
}

pub(super) fn clear(_: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    action(|session| session.world.clear_shards())
}
