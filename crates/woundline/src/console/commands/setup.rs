//! Commands that put creatures in a scene and let time pass.

use woundline_body::BodyDef;
use woundline_core::{Error, ErrorKind, Name, Result, check, text::quote};

use crate::{
    console::{
        scope::Scope,
        session::{Action, Session, action},
        target::PartWord,
        words::{Word, Words},
    },
    creature::Creature,
};

const LANGUAGE_VERSION: u32 = 1;

/// About 116 days.
const LONGEST_WAIT_S: f64 = 1e7;

pub(super) fn version(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    check::version(words.required("NUMBER")?.whole("the version")?, LANGUAGE_VERSION)?;
    action(|_| Ok(()))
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
        session.world.spawn_at(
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
        let spawned = session.world.spawn_part_at(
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
        session.world.move_body_to(session.body(name)?, session.standing_point(Some(point))?)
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

pub(super) fn wind(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let wind = words.required("X,Y")?.point(scope.is_3d)?;
    action(move |session| session.world.set_wind_to(wind))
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
