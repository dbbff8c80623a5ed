//! `strike`: the game's own hit.

use woundline_body::{Aim, PartId, Side};
use woundline_core::{Error, ErrorKind, Result, source::Source};

use super::care::root_of;
use crate::console::{
    scope::Scope,
    session::{Action, Session, action},
    target::PartWord,
    words::{Word, Words},
};

pub(super) fn strike(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let target = read_target(&words.required("TARGET")?, scope)?;
    let blow = words.required("BLOW")?.among("blow", scope.world.settings().blows().copied())?;
    let side: Option<Side> = words.before_attacker().map(|word| word.text.parse()).transpose()?;
    let by = scope.attacker(words)?;
    action(move |session| {
        let (part, aim) = find_target(session, target, Aim::side(side.unwrap_or_default()))?;
        let (blow, pellets) = session.world.settings().blow(&blow)?;
        let blow = blow.source(Source::direct(session.instigator(by)?, 0));
        session.world.strike(part, blow, aim)?;
        for _ in 1..pellets {
            // The rest miss a target that the first have destroyed.
            let Ok((part, aim)) = find_target(session, target, aim) else { break };
            session.world.strike(part, blow, aim)?;
        }
        Ok(())
    })
}

/// A part, or a structure, which is written as a part is.
fn read_target(word: &Word, scope: &Scope<'_>) -> Result<PartWord> {
    let (owner, name) = match word.text.split_once('.') {
        Some((owner, name)) => (Some(scope.name(owner)?), name),
        None => (None, word.text.as_str()),
    };
    let structures = scope.structure_names();
    match (scope.part(word), structures.get(name)) {
        (Ok(part), _) => Ok(part),
        (_, Some(structure)) => Ok(PartWord::Of { owner, part: *structure }),
        _ => Err(Error::unknown(
            "part or structure",
            name,
            scope.part_names.candidates().union(&structures),
        )),
    }
}

/// One creature may have as a part what another has as a structure. The part comes first.
fn find_target(session: &Session<'_>, word: PartWord, aim: Aim) -> Result<(PartId, Aim)> {
    let [attached, outside] = session.find_parts(word)?;
    let (None, PartWord::Of { owner, part: name }) = (attached.or(outside), word) else {
        return Ok((session.part(word)?, aim));
    };
    let bodies = session.world.bodies()?;
    let root = match owner {
        Some(owner) if session.body(owner).is_err() => session.part(PartWord::Spawned(owner))?,
        Some(owner) => root_of(session, owner)?,
        None => bodies.parts(session.own_body("")?)?.next().ok_or_else(|| word.gone())?,
    };
    let creature = session.world.creature_of(root)?;
    let hosts =
        creature.anatomy().solids().filter(|solid| solid.name == name).map(|solid| solid.part);
    let (hosts, mut parts) = (Vec::from_iter(hosts), bodies.subtree(root)?);
    if parts.any(|part| bodies.kind_name(part).is_ok_and(|kind| hosts.contains(&kind)))
        && creature.anatomy().part_names().all(|part| *part != name)
    {
        return Ok((root, aim.at_structure(&name)));
    }
    let why = match hosts.first() {
        _ if creature.anatomy().part_names().any(|part| *part == name) => return Err(word.gone()),
        Some(host) => format!("`{word}` was in `{host}`, which is no longer attached"),
        None => format!("`{}` has no part or structure called `{name}`", creature.name()),
    };
    Err(Error::new(ErrorKind::NotApplicable, why))
}
