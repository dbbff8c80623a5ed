//! Commands that act on bodies and parts.

use woundline_body::{Harm, Layer, PartId};
use woundline_core::{Error, ErrorKind, Name, Result, source::Source, text};

use super::setup::preset_part;
use crate::console::{
    scope::Scope,
    session::{Action, Session, action},
    target::PartWord,
    words::Words,
};

pub(super) fn set_heart_rate(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let heart = scope.part(&words.required("PART")?)?;
    let bpm =
        words.required("BPM")?.number("the heart rate", 0.0..=woundline_body::internal::MAX_BPM)?;
    action(move |session| session.world.set_heart_rate(session.part(heart)?, bpm))
}

pub(super) fn detach(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let (part, by) = (scope.part(&words.required("PART")?)?, scope.attacker(words)?);
    action(move |session| match (session.part(part)?, session.named_source(by)?) {
        (part, Some(source)) => session.world.sever_by(part, source),
        (part, None) => session.world.sever(part),
    })
}

pub(super) fn destroy(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let (part, by) = (scope.part(&words.required("PART")?)?, scope.attacker(words)?);
    action(move |session| match (session.part(part)?, session.named_source(by)?) {
        (part, Some(source)) => session.world.destroy_by(part, source),
        (part, None) => session.world.destroy(part),
    })
}

pub(super) fn attach(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let word = words.required("PRESET.PART")?;
    let names_a_preset = word
        .text
        .split_once('.')
        .is_some_and(|(owner, _)| !scope.names.contains(owner) || scope.is_creature_first(owner));
    if names_a_preset {
        let (creature, part) = preset_part(&word, scope)?;
        let parent = scope.part(&words.required("PART")?)?;
        return action(move |session| {
            session.world.attach_new(&creature, &part, session.part(parent)?).map(drop)
        });
    }
    let (part, parent) = (scope.part(&word)?, scope.part(&words.required("PART")?)?);
    action(move |session| {
        let [attached, outside] = session.find_parts(part)?;
        session
            .world
            .attach(outside.or(attached).ok_or_else(|| part.gone())?, session.part(parent)?)
    })
}

pub(super) fn rename(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let (part, name) = (scope.part(&words.required("PART")?)?, words.required("NAME")?.name()?);
    scope.part_names.insert(name);
    action(move |session| session.world.rename(session.part(part)?, name))
}

pub(super) fn hurt(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let ((part, harm), by) = (read_harm(words, scope)?, scope.attacker(words)?);
    action(move |session| {
        let part = with_layer(session, part, harm.layer)?;
        session.world.hurt(part, &[harm], Source::direct(session.instigator(by)?, 0)).map(drop)
    })
}

pub(super) fn heal(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let (part, harm) = read_harm(words, scope)?;
    action(move |session| session.world.heal(with_layer(session, part, harm.layer)?, harm))
}

fn read_harm(words: &mut Words, scope: &Scope<'_>) -> Result<(PartWord, Harm)> {
    let part = scope.part(&words.required("PART")?)?;
    let (layer, kind) =
        (words.required("LAYER")?.text.parse()?, words.required("TYPE")?.text.parse()?);
    Ok((
        part,
        Harm::new(layer, kind, words.required("AMOUNT")?.number("the amount", 0.0..=1e12)? as f32),
    ))
}

/// The library ignores a layer that a part lacks. A typed one is probably a mistake, so it is an
/// error here.
fn with_layer(session: &Session<'_>, word: PartWord, layer: Layer) -> Result<PartId> {
    let part = session.part(word)?;
    let layers: Vec<&str> =
        session.world.bodies()?.layers(part)?.map(|(layer, _)| layer.name()).collect();
    if !layers.contains(&layer.name()) {
        return Err(Error::new(
            ErrorKind::NotApplicable,
            format!("`{word}` has no {layer} layer, only {}", text::list(&layers)),
        ));
    }
    Ok(part)
}

pub(super) fn effect(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let part = scope.part(&words.required("PART")?)?;
    let effect =
        words.required("EFFECT")?.among("effect", scope.world.bodies()?.effect_names().copied())?;
    if let Some(word) = words.before_attacker() {
        word.among("word", ["off", "by"].map(Name::lookup).into_iter())?;
        return action(move |session| {
            session.world.remove_effect(session.part(part)?, &effect).map(drop)
        });
    }
    let by = scope.attacker(words)?;
    action(move |session| match (session.part(part)?, session.named_source(by)?) {
        (part, Some(source)) => session.world.add_effect_by(part, &effect, [0.0; 4], source),
        (part, None) => session.world.add_effect(part, &effect, [0.0; 4]),
    })
}

pub(super) fn kill(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let (name, by) = (scope.name(&words.required("NAME")?.text)?, scope.attacker(words)?);
    action(move |session| match (session.body(name)?, session.named_source(by)?) {
        (body, Some(source)) => session.world.kill_by(body, source),
        (body, None) => session.world.kill(body),
    })
}
