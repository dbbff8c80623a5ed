//! The commands that throw, list and clear shards. Their arguments come in any order.

use woundline_ballistics::{Attack, Explosion, Scatter, ShardInfo};
use woundline_core::{Error, ErrorKind, Name, Result, point::Point};

use crate::console::{
    phrases::refused_note,
    record::{VELOCITY, XYZ, f32_json, plural},
    scope::Scope,
    session::{Action, action},
    state::NetworkReport,
    target::{Origin, read_origin, set_once},
    words::Words,
};

const DEFAULT_DEBRIS: u32 = 10;

const DEFAULT_HIGHLIGHT_S: f64 = 10.0;

/// In tiles a second.
const DEFAULT_FORCE: f32 = 10.0;

pub(super) fn explode(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let kinds = scope.world.settings().ballistics.explosives();
    let (mut kind, mut origin, mut by, mut harmless, mut diagnose) =
        (None, None, None, false, false);
    let mut toward = None;
    while let Some(word) = words.optional() {
        if let Some(name) = kinds
            .clone()
            .find(|name| **name == word.text.as_str())
            .filter(|name| kind.is_none() || !scope.names.contains(name))
            .filter(|_| origin.is_some() || !scope.shadows_built_in("explosives", &word))
        {
            set_once(&mut kind, *name, "kind")?;
        } else if word.text == "by" && words.peek().is_some() {
            set_once(&mut by, scope.name(&words.required("NAME")?.text)?, "attacker")?;
        } else if word.text == "toward" && (origin.is_some() || scope.origin(&word)?.is_none()) {
            read_origin(&mut toward, &words.required("POINT")?, scope, std::iter::empty())?;
        } else if word.text == "-e" {
            harmless = true;
        } else if word.text == "-net" {
            diagnose = true;
        } else {
            read_origin(
                &mut origin,
                &word,
                scope,
                kinds.clone().map(Name::as_str).chain(["-e", "-net", "by", "toward"]),
            )?;
        }
    }
    let kind = kind.unwrap_or(Name::lookup("mine"));
    if toward.is_some() && !scope.world.settings().ballistics.has_fan(&kind) {
        words.latest = words.span.clone();
        return Err(Error::new(
            ErrorKind::NotApplicable,
            format!("`{kind}` has no `fan`, so `toward` cannot aim it"),
        ));
    }
    action(move |session| {
        let origin = session.locate(origin.unwrap_or(Origin::Cursor))?;
        let mut explosion = Explosion::at(&kind, origin);
        if let Some(target) = toward {
            explosion = explosion.aimed(Point::new(
                session.middle_of(target)?.vec3() - origin.vec3(),
                session.world.is_3d(),
            ));
        }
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
    let materials = scope.world.settings().ballistics.shard_materials();
    let (mut count, mut force, mut material, mut origin) = (None, None, None, None);
    while let Some(word) = words.optional() {
        let named = materials.clone().find(|name| **name == word.text.as_str()).copied();
        let named =
            named.filter(|_| origin.is_some() || !scope.shadows_built_in("shard_materials", &word));
        if word.is_number() && count.is_none() {
            word.number("the count", 0.0..=woundline_ballistics::MAX_SHARDS.into())?;
            count = Some(word.whole("the count")?);
        } else if word.is_number() {
            set_once(&mut force, word.number("the force", 0.0..=1e5)? as f32, "force")?;
        } else if named.is_some() || word.text == "all" {
            set_once(&mut material, named, "material")?;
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
        let speed = force.unwrap_or(DEFAULT_FORCE) * session.world.state.ballistics()?.tile_size();
        let scatter = Scatter::of(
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
            plural(burst.shards, "shard"),
            refused_note(burst.refused)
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
        for shard @ ShardInfo { id, state, class, material, heat, mass_g, .. } in shards {
            let [position, velocity] = shard.points();
            let text = format!(
                "shard {id}: {class} {material} of {mass_g:.2} g, {} at {position:.2}, moving {velocity:.1}, heat {heat:.2}",
                state.name()
            );
            let record = session
                .record("shard")
                .with("id", id.to_string())
                .with_point(XYZ, position)
                .with_point(VELOCITY, velocity)
                .with("state", state.name());
            let record = record
                .with("class", class.as_str())
                .with("material", material.as_str())
                .with("heat", f32_json(heat))
                .with("mass_g", f32_json(mass_g));
            session.reply.records.push(record.saying(text));
        }
        let missiles = super::missiles::records(session);
        session.reply.records.extend(missiles);
        Ok(())
    })
}

pub(super) fn clear(_: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    action(|session| session.world.clear_shards())
}
