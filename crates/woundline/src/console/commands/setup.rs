//! Commands that set a scene up and let time pass.

use woundline_ballistics::{Geometry, ShapeDef, TileRect};
use woundline_body::BodyDef;
use woundline_core::{
    Error, ErrorKind, Name, Result, check, digest::Digest, math::Vec2, text::quote,
};

use crate::{
    console::{
        names::Places,
        record::Record,
        scope::Scope,
        session::{Action, Session, action},
        target::PartWord,
        words::{Word, Words},
    },
    creature::Creature,
    map::Map,
};

const LANGUAGE_VERSION: u32 = 1;

/// About 116 days.
const LONGEST_WAIT_S: f64 = 1e7;

pub(super) fn version(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    check::version(words.required("NUMBER")?.whole("the version")?, LANGUAGE_VERSION)?;
    action(|_| Ok(()))
}

pub(super) fn map(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    scope.places = Some(Places::new(Vec::new()));
    if words.peek().is_some_and(|word| Map::is_tiled_file(&word.text)) {
        let path = words.required("FILE")?.typed;
        let map = Map::from_tiled(&path, &mut scope.read_file)?;
        map.warnings(scope.world.terrain()?)?;
        scope.places = Some(Places::new(map.places_in(scope.world.state.ballistics()?.frame())));
        return action(move |session| {
            let warnings = map.warnings(session.world.terrain()?)?;
            session.world.load_map(&map)?;
            session.reply.records = warnings.iter().map(|each| warning(session, each)).collect();
            Ok(())
        });
    }
    let (width, height) =
        (words.required("W")?.whole("the width")?, words.required("H")?.whole("the height")?);
    words.latest = words.span.clone();
    woundline_ballistics::check_map_size(width, height)?;
    action(move |session| session.world.new_map(width, height))
}

fn warning(session: &Session<'_>, warning: &Error) -> Record {
    let place = warning.location();
    session
        .record("warning")
        .with("message", warning.message())
        .with("file", place.and_then(|place| place.file.as_deref()))
        .with("line", place.map(|place| place.line))
        .saying(format!("warning: {warning}"))
}

pub(super) fn fill(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let materials = scope.world.terrain()?.materials().iter().map(|material| material.name);
    let material = words.required("MATERIAL")?.among("material", materials)?;
    let rect = TileRect::between(
        scope.tile(&words.required("X0,Y0")?)?,
        scope.tile(&words.required("X1,Y1")?)?,
    );
    action(move |session| session.world.fill(rect, &material))
}

pub(super) fn cover(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = words.required("NAME")?.name()?;
    // The name is kept as the shape's tag, so that it outlasts a save.
    let tag = Digest::default().value(&name).finish();
    let find = move |session: &Session<'_>| {
        session.world.state.ballistics().map(|each| each.find_cover(tag))
    };
    let word = words.required("MATERIAL")?;
    if word.text == "off" && words.peek().is_none() {
        let unknown =
            move || Error::new(ErrorKind::StaleId, format!("there is no cover called `{name}`"));
        return action(move |session| {
            session.world.remove_shape(find(session)?.ok_or_else(unknown)?)
        });
    }
    let materials = scope.world.terrain()?.materials().iter().map(|material| material.name);
    let material = word.among("material", materials)?;
    let first = Vec2::from(scope.point(&words.required("X0,Y0")?)?);
    let second = Vec2::from(scope.point(&words.required("X1,Y1")?)?);
    let (centre, size) = (first.midpoint(second).into(), (second - first).abs().into());
    let def =
        ShapeDef::new(Geometry::Box { centre, size, angle: 0.0 }).material(&material).tag(tag);
    action(move |session| match find(session)? {
        Some(shape) => session.world.redefine_shape(shape, def),
        None => session.world.add_shape(def).map(drop),
    })
}

pub(super) fn temperature(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    let celsius = words.required("C")?.number("the temperature", -273.15..=10_000.0)?;
    action(move |session| session.world.set_temperature(celsius as f32))
}

pub(super) fn spawn(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = words.required("NAME")?.name()?;
    let creature = match words.peek() {
        Some(word)
            if word.text.ends_with(".toml")
                || scope.is_creature_first(&word.text)
                || !(word.is_point() || word.is_number() || scope.has_place(word)) =>
        {
            scope.creature(&words.required("PRESET")?)?
        }
        _ => scope.default_creature(),
    };
    let point = words.optional().map(|word| scope.point(&word)).transpose()?;
    scope.names.insert(name);
    action(move |session| {
        check_unused(session, name)?;
        let tag = session.unused_tag()?;
        session.world.spawn(
            &creature,
            session.standing_point(point)?,
            BodyDef::new().name(name).tag(tag),
        )?;
        session.console.latest_tag = tag;
        session.console.tag_names.insert(tag, name);
        Ok(())
    })
}

pub(super) fn spawn_part(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = words.required("NAME")?.name()?;
    let (creature, part) = preset_part(&words.required("PRESET.PART")?, scope)?;
    let point = words.optional().map(|word| scope.point(&word)).transpose()?;
    scope.names.insert(name);
    action(move |session| {
        check_unused(session, name)?;
        let spawned = session.world.spawn_part(
            &creature,
            &part,
            session.standing_point(point)?,
            BodyDef::new().name(name),
        )?;
        session.console.spawned_loose.insert(name, spawned);
        Ok(())
    })
}

pub(super) fn preset_part(word: &Word, scope: &Scope<'_>) -> Result<(Creature, Name)> {
    let Some((preset, part)) = word.text.split_once('.') else {
        let why = format!(
            "{} names no preset; write PRESET.PART, such as `human.arm_left`",
            quote(&word.typed)
        );
        return Err(Error::new(ErrorKind::Syntax, why));
    };
    let creature = scope.creature_named(preset)?;
    let known = scope
        .part_name(part)
        .ok()
        .and_then(|part| Some((scope.creature_with(preset, part)?, part)));
    known.ok_or_else(|| Error::unknown("part", part, creature.anatomy().part_names()))
}

fn check_unused(session: &Session<'_>, name: Name) -> Result<()> {
    if session.spawned_loose(name).is_some() || session.world.bodies()?.find_body(&name).is_some() {
        return Err(Error::new(
            ErrorKind::NotApplicable,
            format!("the name `{name}` is already in use"),
        ));
    }
    Ok(())
}

pub(super) fn despawn(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let word = words.required("NAME")?;
    let target = scope
        .names
        .get(&word.text)
        .map_or_else(|| scope.part(&word), |name| Ok(PartWord::Spawned(name)))?;
    let with_pieces = words.flag("pieces")?;
    action(move |session| match target {
        PartWord::Spawned(name) if with_pieces => {
            session.world.despawn_with_pieces(session.body(name)?)
        }
        PartWord::Spawned(name) if session.body(name).is_ok() => {
            session.world.despawn(session.body(name)?)
        }
        part if with_pieces => {
            let why = format!("`pieces` goes with a whole body, and `{part}` is a part");
            Err(Error::new(ErrorKind::NotApplicable, why))
        }
        part => session.world.despawn_part(session.part(part)?),
    })
}

pub(super) fn move_body(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let (name, point) =
        (scope.name(&words.required("NAME")?.text)?, scope.point(&words.required("X,Y")?)?);
    action(move |session| {
        session.world.move_body(session.body(name)?, session.standing_point(Some(point))?)
    })
}

pub(super) fn wear(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = scope.name(&words.required("NAME")?.text)?;
    let kinds = Vec::from_iter(scope.world.settings().armour().copied());
    let kind = words.required("ITEM")?.among("armour", kinds.into_iter())?;
    action(move |session| session.world.wear(session.body(name)?, &kind))
}

pub(super) fn cursor(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let point = scope.point(&words.required("X,Y")?)?;
    action(move |session| {
        session.console.cursor = Some(session.standing_point(Some(point))?);
        Ok(())
    })
}

pub(super) fn wind(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    let wind = words.required("X,Y")?.point()?;
    action(move |session| session.world.set_wind(wind))
}

pub(super) fn wait(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let seconds = words.required("SECONDS")?.number("the time to wait", 0.0..=LONGEST_WAIT_S)?;
    scope.seconds += seconds;
    action(move |session| {
        let rate = session.world.settings().tick_rate();
        session.reply.wait_ticks = session.console.clock.advance(seconds, rate, u64::MAX)?.ticks;
        Ok(())
    })
}
